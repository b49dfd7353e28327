//! Expressions evaluate to what they stand for, within the range that they claim.

use fastrand::Rng;
use layout_dsl::emit::{Expr, Indexer, Language};
use layout_dsl::{IntTuple, Layout, Swizzle};

use crate::floor::assert_floors;
use crate::random;

#[track_caller]
fn assert_value(expr: &Expr, values: &[(&str, i64)], wanted: i64, what: &dyn std::fmt::Debug) {
    assert_eq!(expr.evaluate(values), Ok(wanted), "{what:?} as {expr:?} at {values:?}");
    assert!(expr.range().unwrap().contains(&wanted), "the range of {expr:?} lacks {wanted}");
}

#[test]
fn an_offset_is_the_layouts_at_any_coordinate() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..600 {
        let strides = random::any_strides(&mut rng);
        let layout = random::layout(&mut rng, strides);
        let (indexer, names) = (Indexer::new(layout), ["a", "b", "c", "d", "e", "f", "g"]);
        // Half as long again, since the last leaf extends.
        let sizes: Vec<i64> = layout.modes().map(|mode| mode.size() as i64 * 3 / 2).collect();
        let variables = names.iter().zip(&sizes).map(|(name, &n)| Expr::variable(name, 0..n));
        let offset = indexer.at(variables.map(Result::unwrap)).unwrap();
        for _ in 0..12 {
            let coordinate: Vec<i64> = sizes.iter().map(|&size| rng.i64(0..size)).collect();
            let wanted = layout.crd2idx(&IntTuple::flat(&coordinate).unwrap()).unwrap();
            let values: Vec<_> = names.into_iter().zip(coordinate).collect();
            assert_value(&offset, &values, wanted.as_int().unwrap(), &layout);
        }
    }
}

#[test]
fn a_layout_applies_to_the_value_of_another() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..600 {
        let strides = random::any_strides(&mut rng);
        let outer = random::layout(&mut rng, strides);
        let inner = random::layout(&mut rng, random::Strides::Small).unswizzled();
        let index = Expr::variable("i", 0..inner.size() as i64).unwrap();
        let index = Indexer::new(inner).at_index(index).unwrap();
        let offset = Indexer::new(outer).at_index(index).unwrap();
        for i in (0..12).map(|_| rng.usize(..inner.size())) {
            let wanted = outer.signed_at_index(inner.at_index(i));
            assert_value(&offset, &[("i", i as i64)], wanted, &(outer, inner));
        }
    }
}

#[test]
fn run_time_integers_give_the_bound_layout() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..400 {
        let layout = random::symbolic(&mut rng);
        let mut indexer = Indexer::new(layout);
        for name in layout.inputs() {
            indexer = indexer.with_input(name, Expr::variable(name, 1..=9).unwrap()).unwrap();
        }
        let offset = indexer.at_index(&indexer.variables(&["i"]).unwrap()[0]).unwrap();
        for _ in 0..12 {
            let inputs: Vec<i64> = layout.inputs().map(|_| rng.i64(1..=9)).collect();
            let bound = layout.bind(&Vec::from_iter(layout.inputs().zip(inputs.clone()))).unwrap();
            let i = if rng.u8(..4) == 0 { bound.size() - 1 } else { rng.usize(..bound.size()) };
            let values: Vec<_> = layout.inputs().zip(inputs).chain([("i", i as i64)]).collect();
            assert_value(&offset, &values, bound.signed_at_index(i), &layout);
        }
    }
}

#[test]
fn coordinate_strides_give_coordinates() {
    let tiles: Layout = "zipped_divide(make_identity_layout((10,7)), <4,3>)".parse().unwrap();
    let index = Expr::variable("i", 0..tiles.size() as i64).unwrap();
    let entries: [Expr; 2] = Indexer::new(tiles).coord_at_index(index).unwrap();
    for i in 0..tiles.size() {
        for (entry, wanted) in entries.iter().zip(tiles.coord_at_index::<2>(i)) {
            assert_value(entry, &[("i", i as i64)], wanted as i64, &tiles);
        }
    }
}

/// The variables of [`formula`], and their ranges.
pub(crate) const VARIABLES: [(&str, i64, i64); 4] =
    [("a", 0, 7), ("b", 0, 95), ("c", -9, 20), ("d", 1, 6)];

pub(crate) fn sample(rng: &mut Rng) -> [i64; 4] {
    VARIABLES.map(|(_, low, high)| [low, high, rng.i64(low..=high)][rng.usize(..6).min(2)])
}

/// A random formula, and its values at the `points` by plain arithmetic.
pub(crate) fn formula(rng: &mut Rng, depth: u32, points: &[[i64; 4]]) -> (Expr, Vec<i64>) {
    let constant = |rng: &mut Rng| {
        let value = *rng.choice(&[1, 2, 2, 3, 4, 4, 6, 8, 8, 12, 16, 32, 64]).unwrap();
        (Expr::from(value), vec![value; points.len()])
    };
    if depth == 0 {
        let number = rng.usize(..5);
        let Some(&(name, low, high)) = VARIABLES.get(number) else { return constant(rng) };
        let values = points.iter().map(|point| point[number]);
        return (Expr::variable(name, low..=high).unwrap(), values.collect());
    }
    let (left, xs) = formula(rng, depth - 1, points);
    let (operator, inner) = (rng.u8(..10), rng.u32(..depth));
    let is_constant = (3..8).contains(&operator) && rng.u8(..5) > 0;
    let (right, ys) = if is_constant { constant(rng) } else { formula(rng, inner, points) };
    let swizzle = Swizzle::new(2, rng.u32(..3), if rng.bool() { 2 } else { -3 }).unwrap();
    let (expr, apply): (_, &dyn Fn(i64, i64) -> i64) = match operator {
        0 | 1 => (&left + right, &|x, y| x + y),
        2 => (&left - right, &|x, y| x - y),
        3 | 4 => (&left * right, &|x, y| x * y),
        5 | 6 => (&left / right, &|x, y| x / y),
        7 => (&left % right, &|x, y| x % y),
        8 => (&left ^ right, &|x, y| x ^ y),
        _ => (left.swizzled(swizzle), &|x, _| swizzle.apply(x)),
    };
    match expr.range() {
        Ok(_) => (expr, xs.into_iter().zip(ys).map(|(x, y)| apply(x, y)).collect()),
        Err(_) => (left, xs),
    }
}

#[test]
fn simplifying_keeps_values_and_comparisons() {
    let (mut rng, mut compound) = (Rng::with_seed(4), 0);
    for round in 0..1500 {
        let points: Vec<_> = (0..6).map(|_| sample(&mut rng)).collect();
        let (left, xs) = formula(&mut rng, 2 + round % 6, &points);
        let (right, ys) = formula(&mut rng, 2, &points);
        // A refused operator is left out of a formula, so refusing all would leave only leaves.
        let text = left.to_source(Language::Python);
        compound += usize::from(text.is_ok_and(|text| text.contains(' ')));
        let between = left.at_least(3).and(&left.less_than(&right));
        for ((point, x), y) in points.iter().zip(xs).zip(ys) {
            let values: Vec<_> = VARIABLES.iter().map(|(name, ..)| *name).zip(*point).collect();
            assert_value(&left, &values, x, &round);
            assert_eq!(between.evaluate(&values), Ok(3 <= x && x < y), "{between:?} {values:?}");
        }
    }
    assert_floors([compound], [1300]);
}
