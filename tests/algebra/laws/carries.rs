//! The no-carry rule on operands that are dense in carries, which general ones are not.

use layout_dsl::{ErrorKind, Layout};

use super::composition::assert_composes;
use super::model::{indices, offset, size};
use super::random::{Random, check};

/// Two or three leaves of these extents and strides.
fn flat(random: &mut Random, extents: &[i64], strides: &[i64]) -> Layout {
    let count = random.pick(&[2, 3]);
    let [extents, strides] =
        [extents, strides].map(|choices| Vec::from_iter((0..count).map(|_| random.pick(choices))));
    random.read(Layout::flat(&extents, &strides).unwrap().to_string()).unwrap()
}

/// Whether `a` after `b` is the sum of `a` after each leaf of `b`, as it is if a layout has it.
fn is_additive(a: &Layout, b: &Layout) -> bool {
    indices(b).into_iter().all(|index| {
        let (mut rest, mut sum) = (index, 0);
        for leaf in b.leaves() {
            sum += offset(a, rest % i128::from(leaf.extent) * i128::from(leaf.stride));
            rest /= i128::from(leaf.extent);
        }
        sum == offset(a, offset(b, index))
    })
}

#[test]
fn tiny_operands_compose_rightly_or_get_a_witness_if_there_is_one() {
    check([53, 46], |random| {
        let (up, down, both) =
            ([0, 1, 1, 2, 3, 4, 8], [0, -1, -1, -2, -3, -4, -5], [-5, -4, -2, -1, 1, 2, 4]);
        // Huge numbers are of no use here, so the second run tries negative strides instead.
        let strides = if random.extreme { random.pick(&[down, both]) } else { up };
        let a = flat(random, &[1, 2, 2, 3, 4], &[0, 1, 2, 3, 4, 6]);
        let b = flat(random, &[1, 2, 2, 3, 4], &strides);
        let result = a.composition(&b).inspect_err(|error| {
            let is_unproved = matches!(error.kind(), ErrorKind::PossibleCarry { .. });
            assert!(!is_unproved || is_additive(&a, &b), "{error}");
        });
        assert_composes(&a, &b, &result.ok()?);
        Some(())
    });
}

#[test]
fn a_carry_is_found_however_far_from_the_origin() {
    let a: Layout = "(4096,4):(1,5000)".parse().unwrap();
    check([100, 100], |random| {
        let strides = random.pick(&[[1, 2, 3], [-1, -2, -3]]);
        let b = flat(random, &[600, 700, 1024, 1025], &strides);
        let carries = offset(&b, size(&b) - 1).abs() >= 4096;
        match a.composition(&b).map_err(|error| error.kind()) {
            Err(ErrorKind::Carry { index, wanted, .. }) => {
                assert!(carries && offset(&a, offset(&b, index.into())) == wanted.into());
            }
            result => assert!(!carries && result == Ok(b), "{result:?}"),
        }
        Some(())
    });
    let borrow = a.composition(&"(4096,2):(-1,4096)".parse().unwrap()).unwrap_err();
    assert!(matches!(borrow.kind(), ErrorKind::Carry { position: 4095, .. }), "{borrow}");
}

#[test]
fn a_common_vector_of_tiny_operands_counts_up_in_both() {
    check([82, 82], |random| {
        let a = flat(random, &[2, 3, 4], &[0, 1, 1, 2, 3, 4]);
        let b = flat(random, &[2, 3, 4], &[0, 1, 1, 2, 3, 4]);
        let run = a.max_common_layout(&b).ok()?;
        for i in indices(&run) {
            assert_eq!([&a, &b].map(|layout| offset(layout, offset(&run, i))), [i; 2], "{run}");
        }
        Some(())
    });
}
