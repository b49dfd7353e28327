//! No wrong result and no needless refusal, against a search of every finer shape.

use layout_dsl::{Error, ErrorKind, Layout, Map, Swizzle};

use super::model::{Value, indices, offset, size, sum, swizzled, value};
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

/// Whether a layout of this `shape`, or a finer one, has the value `at` each 1-D coordinate.
fn has_layout(shape: &Layout, at: impl Fn(i128) -> Value) -> bool {
    let leaves = Vec::from_iter(shape.leaves().scan(1, |weight, leaf| {
        let step = std::mem::replace(weight, *weight * i128::from(leaf.extent));
        Some(Vec::from_iter((0..leaf.extent.into()).map(|digit| at(digit * step))))
    }));
    let adds_up = |index: i128| {
        let (mut rest, mut total) = (index as usize, Value::default());
        for values in &leaves {
            (total, rest) = (sum(total, values[rest % values.len()]), rest / values.len());
        }
        total == at(index)
    };
    leaves.iter().all(|values| is_layout(values)) && (0..size(shape)).all(adds_up)
}

pub(super) fn composes(a: &Layout, b: &Layout) -> bool {
    has_layout(b, |index| value(a, offset(b, index)))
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

/// Whether the linear equations `rows`, each ending in its right side, have a solution in integers.
fn is_solvable(mut rows: Vec<Vec<i128>>) -> bool {
    let (count, mut done) = (rows[0].len() - 1, 0);
    for i in 0..rows.len() {
        // Column operations leave one unknown in this row, whose value then follows.
        for other in done + 1..count {
            while rows[i][other] != 0 {
                let times = rows[i][done] / rows[i][other];
                rows.iter_mut().for_each(|row| {
                    (row[done], row[other]) = (row[other], row[done] - times * row[other])
                });
            }
        }
        let (factor, wanted) = (if done < count { rows[i][done] } else { 0 }, rows[i][count]);
        if wanted != 0 && (factor == 0 || wanted % factor != 0) {
            return false;
        } else if factor != 0 {
            rows.iter_mut().for_each(|row| row[count] -= row[done] * (wanted / factor));
            done += 1;
        }
    }
    true
}

/// Whether a layout sends each of the `offsets` to its place among them. Such a layout is a sum of
/// multiples of `offset / boundary`, and its `boundaries` so far may go on by any factor.
fn is_invertible(offsets: &[i128], boundaries: &[i128]) -> bool {
    let row = |(&offset, index): (&i128, i128)| {
        Vec::from_iter(boundaries.iter().map(|size| offset / size).chain([index]))
    };
    let (last, highest) = (boundaries[boundaries.len() - 1], *offsets.iter().max().unwrap());
    is_solvable(offsets.iter().zip(0..).map(row).collect())
        || (2..=highest / last)
            .any(|factor| is_invertible(offsets, &[boundaries, &[last * factor]].concat()))
}

#[test]
fn a_left_inverse_that_is_said_not_to_exist_does_not() {
    check([8, 8], |random| {
        let [m, n] = [(); 2].map(|()| random.rng.i64(2..6));
        let [s, t] = [(); 2].map(|()| random.rng.i64(2..10));
        let a: Layout = random.read(format!("({m},{n}):({s},{t})"))?;
        let error = a.left_inverse().err()?;
        assert!(error.to_string().contains("at coordinate"), "{error}");
        let ErrorKind::NoInverse { .. } = error.kind() else { return None };
        assert!(
            !is_invertible(&Vec::from_iter((0..size(&a)).map(|i| offset(&a, i))), &[1]),
            "{error}"
        );
        Some(())
    });
}

#[test]
fn swizzles_stay_composed_only_if_no_swizzled_layout_has_their_values() {
    let fields = (0..4).flat_map(|bits| {
        (0..6).flat_map(move |base| (-6..=6).map(move |shift| (bits, base, shift)))
    });
    let all = fields.filter_map(|(bits, base, shift)| Swizzle::new(bits, base, shift).ok());
    let all = Vec::from_iter(all.filter(|swizzle| swizzle.period() <= 128));
    check([77, 95], |random| {
        let [first, second] = [(); 2].map(|()| random.pick(&all));
        let [a, b] = [(); 2]
            .map(|()| random.pick(&["16:1", "(4,4):(4,1)", "(2,8):(8,1)", "(3,4):(4,1)", "12:2"]));
        let outer = if random.extreme { first.to_string() } else { a.into() };
        let map: Map = random.read(format!("{outer} o 0 o {second} o {b}")).unwrap();
        let values = Vec::from_iter(map.offsets().unwrap().map(i128::from));
        let fits = |&swizzle: &Swizzle| {
            let plain = |index: i128| swizzled(swizzle, values[index as usize]);
            has_layout(map.innermost(), |index| [plain(index) - plain(0), 0, 0, 0, 0])
        };
        assert!(map.as_layout().is_some() || !all.iter().any(fits), "{map}");
        map.as_layout().map(|_| ())
    });
}
