//! Composition, and what its refusals claim.

use layout_dsl::{ErrorKind, IntTuple, Layout};

use super::model::{Value, indices, linear, offset, prefixed, sum, value};
use super::random::check;

#[track_caller]
pub(super) fn assert_composes(a: &Layout, b: &Layout, result: &Layout) {
    assert!(b.shape().compatible(&result.shape()), "{result} has not the shape of {b}");
    for i in indices(b) {
        assert_eq!(value(result, i), value(a, offset(b, i)), "{result} at {i}");
    }
}

#[test]
fn a_composition_applies_one_layout_to_the_other() {
    check([63, 67], |random| {
        let (a, b) = (random.any(), random.plain());
        assert_composes(&a, &b, &a.composition(&b).ok()?);
        Some(())
    });
}

#[test]
fn a_tiler_composes_mode_by_mode_and_drops_the_rest() {
    check([94, 74], |random| {
        let a = random.any();
        let (tiler, entries) = random.tiler(&a)?;
        let result = a.composition_by(&tiler).ok()?;
        assert_eq!(result.rank(), entries.len());
        for ((mode, got), entry) in a.modes().zip(result.modes()).zip(entries) {
            entry.map_or_else(|| assert_eq!(got, mode), |b| assert_composes(&mode, &b, &got));
        }
        Some(())
    });
}

#[test]
fn coordinate_strides_on_the_right_walk_the_modes_that_they_name() {
    check([75, 63], |random| {
        let (a, b) = (random.any(), random.on_bases(&["@0", "@1"]));
        let result = a.composition(&b).ok()?;
        for i in indices(&b) {
            let modes = a
                .modes()
                .zip(&linear(&b, i)[1..3])
                .map(|(mode, &at)| linear(&mode, at))
                .collect::<Vec<_>>();
            let mut expected = modes.into_iter().fold(Value::default(), sum);
            expected[0] = prefixed(&a, expected[0]);
            assert_eq!(value(&result, i), expected, "{result} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_carry_is_reported_at_a_coordinate_where_the_sum_of_the_modes_is_wrong() {
    // These count refusals, so they leave room for a composition that accepts more.
    check([30, 15], |random| {
        let a = random.plain();
        let (b, error) = (0..4).find_map(|_| {
            let b = random.plain();
            let error = a.composition(&b).err()?;
            matches!(error.kind(), ErrorKind::Carry { .. }).then_some((b, error))
        })?;
        let ErrorKind::Carry { index, position, got, wanted } = error.kind() else {
            unreachable!()
        };
        assert!((0..b.size() as i64).contains(&index) && got != wanted, "{error}");
        assert_eq!(offset(&b, index.into()), position.into(), "{error}");
        assert_eq!(offset(&a, position.into()), wanted.into(), "{error}");
        let sizes = b.shape().product_each().unwrap();
        let by_mode = IntTuple::int(index).idx2crd(&sizes).unwrap().to_string();
        // A message cuts long tuples short, and gives the coordinate of a bare leaf as an integer.
        let named = by_mode.len() > 30 || b.depth() == 0 || error.to_string().contains(&by_mode);
        assert!(named, "{by_mode} is not in: {error}");
        Some(())
    });
}
