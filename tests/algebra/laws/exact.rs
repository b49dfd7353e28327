//! No wrong result and no needless refusal, against a search of every finer shape.

use layout_dsl::{Error, ErrorKind, Layout};

use super::model::{Value, indices, offset, size, sum, value};
use super::random::{Random, check};

/// Whether some layout of this size has these values: every ordered factorisation is tried.
fn is_layout(values: &[Value]) -> bool {
    let on_one_axis = |value: &Value| value.iter().filter(|&&entry| entry != 0).count() <= 1;
    values.len() == 1
        || (2..=values.len()).filter(|extent| values.len().is_multiple_of(*extent)).any(|extent| {
            let even = |(i, got): (usize, &Value)| {
                let steps = values[1].map(|entry| entry * (i % extent) as i128);
                *got == sum(steps, values[i / extent * extent])
            };
            on_one_axis(&values[1])
                && values.iter().enumerate().all(even)
                && is_layout(&Vec::from_iter(values.iter().step_by(extent).copied()))
        })
}

/// Whether a layout with the shape of `b`, or a finer one, has the values of `a` after `b`.
fn composes(a: &Layout, b: &Layout) -> bool {
    let along = |extent: i64, stride: i64| {
        Vec::from_iter((0..extent).map(|digit| value(a, (digit * stride).into())))
    };
    let leaves = Vec::from_iter(b.leaves().map(|leaf| along(leaf.extent, leaf.stride)));
    let adds_up = |index: i128| {
        let (mut rest, mut total) = (index as usize, Value::default());
        for values in &leaves {
            (total, rest) = (sum(total, values[rest % values.len()]), rest / values.len());
        }
        total == value(a, offset(b, index))
    };
    leaves.iter().all(|values| is_layout(values)) && (0..size(b)).all(adds_up)
}

#[track_caller]
fn assert_exact(a: &Layout, b: &Layout, result: Result<Layout, Error>) {
    match result {
        Ok(result) => super::composition::assert_composes(a, b, &result),
        Err(error) => {
            assert!(!composes(a, b), "needless: {error}");
            assert!(error.to_string().contains("at coordinate "), "{error}");
        }
    }
}

/// Small numbers without a pattern. The second run has negative strides.
fn rough(random: &mut Random, most: usize, basis: &[&str]) -> Layout {
    let (count, lowest) = (random.rng.usize(1..=most), if random.extreme { -9 } else { 0 });
    let extents =
        Vec::from_iter((0..count).map(|_| random.pick(&["1", "2", "2", "3", "4", "5", "6", "8"])));
    let stride = |_| format!("{}{}", random.rng.i64(lowest..20), random.pick(basis));
    let strides = Vec::from_iter((0..count).map(stride));
    random.read(format!("({}):({})", extents.join(","), strides.join(","))).unwrap()
}

/// Runs `law` on 5,600 cases.
fn often(law: impl Fn(&mut Random)) {
    check([100, 100], |random| {
        (0..7).for_each(|_| law(random));
        Some(())
    });
}

#[test]
fn a_composition_is_refused_only_if_no_layout_has_its_values() {
    often(|random| {
        let basis: &[&str] = if random.one_in(5) { &["@0", "@1"] } else { &[""] };
        let (a, b) = (rough(random, 3, basis), rough(random, 2, &[""]));
        assert_exact(&a, &b, a.composition(&b));
    });
}

#[test]
fn a_divide_is_refused_only_if_no_layout_has_its_values() {
    often(|random| {
        let (a, tile) = (rough(random, 3, &[""]), rough(random, 1, &[""]));
        if let Ok(pair) = Layout::strided(size(&a) as i64, 1).unwrap().logical_divide(&tile) {
            assert_exact(&a, &pair, a.logical_divide(&tile));
        }
    });
}

#[test]
fn a_product_is_refused_only_if_no_layout_has_its_values() {
    often(|random| {
        let (block, copies) = (rough(random, 2, &[""]), rough(random, 2, &[""]));
        if let Ok(endless) =
            block.complement_to(&(1 << 20).into()).or(block.complement_to(&(1 << 19).into()))
        {
            assert_exact(
                &endless,
                &copies,
                block.logical_product(&copies).and_then(|both| both.mode(1)),
            );
        }
    });
}

#[test]
fn a_sum_is_refused_only_if_no_layout_has_its_values() {
    often(|random| {
        let a = rough(random, 3, &[""]);
        let shape = a.select(&Vec::from_iter((0..a.rank()).rev())).unwrap().shape();
        let b = Layout::new(&shape, &shape.map(|_| random.rng.i64(0..4))).unwrap();
        let values = Vec::from_iter((0..size(&a)).map(|i| sum(value(&a, i), value(&b, i))));
        match a.layout_add(&b) {
            Ok(both) => assert!(indices(&a).iter().all(|&i| value(&both, i) == values[i as usize])),
            Err(error) => {
                assert!(error.kind() == ErrorKind::NoSum && !is_layout(&values), "{error}")
            }
        }
    });
}

#[test]
fn strides_that_do_not_nest_often_have_a_left_inverse() {
    check([70, 25], |random| {
        let a = rough(random, 2, &[""]);
        let inverse = a.left_inverse().ok()?;
        for i in indices(&a) {
            let back = offset(&inverse, offset(&a, i));
            assert!(
                (0..size(&a)).contains(&back) && offset(&a, back) == offset(&a, i),
                "{inverse}"
            );
        }
        Some(())
    });
}

#[test]
fn only_past_the_limit_of_work_is_a_composition_undecided() {
    // The carries into the second and third modes cancel, except at every thousand millionth step.
    let a: Layout = "(2,1000000000,2):(1,3,2999999999)".parse().unwrap();
    let b: Layout = "(100000,2):(1000000001,-2000000000)".parse().unwrap();
    let error = a.composition(&b).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::PossibleCarry { .. }), "{error}");
}
