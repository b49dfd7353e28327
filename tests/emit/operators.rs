//! Every operator, on variables that are multiples or lie below others, at every point.

use std::sync::LazyLock;

use fastrand::Rng;
use layout_dsl::Swizzle;
use layout_dsl::emit::{Divisor, Expr, Language, Predicate};

use crate::cases::points;
use crate::floor::assert_floors;

pub(crate) const TABLE: [i64; 8] = [5, 0, 9, 2, 7, 7, 1, 4];
const ENTRIES: [&str; 8] = [
    "pages[0]", "pages[1]", "pages[2]", "pages[3]", "pages[4]", "pages[5]", "pages[6]", "pages[7]",
];

pub(crate) const NAMES: [&str; 5] = ["x", "s", "ld", "n", "k"];

pub(crate) static VARIABLES: LazyLock<[Expr; 5]> = LazyLock::new(|| {
    let n = Expr::variable("n", 1..=4).unwrap();
    let [x, s] = [("x", 0..8), ("s", -2..2)].map(|(name, all)| Expr::variable(name, all).unwrap());
    [x, s, Expr::multiple("ld", 1..=13, 4).unwrap(), n.clone(), Expr::below("k", n).unwrap()]
});

pub(crate) fn table(index: Expr) -> Expr {
    Expr::load("pages", index, 0..10).unwrap()
}

/// A random condition, and its values at the `points` by plain arithmetic.
pub(crate) fn condition(rng: &mut Rng, depth: u32, points: &[Vec<i64>]) -> (Predicate, Vec<bool>) {
    fn each<T: Copy>(xs: &[T], ys: &[T], f: fn(T, T) -> bool) -> Vec<bool> {
        xs.iter().zip(ys).map(|(&x, &y)| f(x, y)).collect()
    }
    if depth > 0 && rng.bool() {
        let [(p, ps), (q, qs)] = [(); 2].map(|()| condition(rng, depth - 1, points));
        return match rng.u8(..3) {
            0 => (p.and(&q), each(&ps, &qs, |p, q| p && q)),
            1 => (p.or(&q), each(&ps, &qs, |p, q| p || q)),
            _ => (!p, each(&ps, &qs, |p, _| !p)),
        };
    }
    let [(x, xs), (y, ys)] = [depth, rng.u32(..=depth)].map(|depth| formula(rng, depth, points));
    match rng.u8(..5) {
        0 | 1 => (x.less_than(y), each(&xs, &ys, |x, y| x < y)),
        2 | 3 => (x.at_least(y), each(&xs, &ys, |x, y| x >= y)),
        _ => (x.equals(y), each(&xs, &ys, |x, y| x == y)),
    }
}

/// A random formula, and its values at the `points` by plain arithmetic.
pub(crate) fn formula(rng: &mut Rng, depth: u32, points: &[Vec<i64>]) -> (Expr, Vec<i64>) {
    let constant = |rng: &mut Rng| {
        let value = *rng.choice(&[0, 1, 1, 2, 2, 3, 4, 4, 4, 6, 7, 8, 8, 16, 21, -1, -4]).unwrap();
        (Expr::from(value), vec![value; points.len()])
    };
    if depth == 0 {
        let number = rng.usize(..VARIABLES.len());
        return (VARIABLES[number].clone(), points.iter().map(|point| point[number]).collect());
    }
    let (left, xs) = formula(rng, depth - 1, points);
    let inner = rng.u32(..depth);
    let (right, ys) = if rng.bool() { constant(rng) } else { formula(rng, inner, points) };
    let swizzle =
        Swizzle::new(rng.u32(1..3), rng.u32(..3), if rng.bool() { 2 } else { -2 }).unwrap();
    let (expr, apply): (_, &dyn Fn(i64, i64) -> i64) = match rng.u8(..24) {
        0..4 => (&left + right, &|x, y| x + y),
        4 => (&left - right, &|x, y| x - y),
        5..9 => (&left * right, &|x, y| x * y),
        9 | 10 => (&left / right, &|x, y| x / y),
        11 | 12 => (&left % right, &|x, y| x % y),
        13 => (&left ^ right, &|x, y| x ^ y),
        14 => (&left & right, &|x, y| x & y),
        15 => (&left | right, &|x, y| x | y),
        16 => (&left << right, &|x, y| x << y),
        17 => (&left >> right, &|x, y| x >> y),
        18 => (left.min(right), &|x, y| x.min(y)),
        19 => (left.max(right), &|x, y| x.max(y)),
        20 => (left.ceil_div(right), &|x, y| (x + y - 1) / y),
        21 => (left.swizzled(swizzle), &|x, _| swizzle.apply(x)),
        22 => (table(&left & 7), &|x, _| TABLE[(x & 7) as usize]),
        _ => {
            let (test, holds) = condition(rng, inner, points);
            let values = (0..points.len()).map(|at| if holds[at] { xs[at] } else { ys[at] });
            return (test.select(left, right), values.collect());
        }
    };
    match expr.range() {
        Ok(_) => (expr, xs.into_iter().zip(ys).map(|(x, y)| apply(x, y)).collect()),
        Err(_) => (left, xs),
    }
}

#[test]
fn simplifying_keeps_values_ranges_and_multiples() {
    let mut all = points(&[0..8, -2..2, 4..13, 1..5, 0..4]);
    all.retain(|point| point[2] % 4 == 0 && point[4] < point[3]);
    let (mut rng, mut compound) = (Rng::with_seed(11), 0);
    let rounds = std::env::var("LAYOUT_LAW_CASES").map_or(800, |count| count.parse().unwrap());
    for round in 0..rounds {
        let (expr, values) = formula(&mut rng, 2 + round % 4, &all);
        let (test, holds) = condition(&mut rng, 1 + round % 3, &all);
        compound += usize::from(expr.to_source(Language::Python).unwrap().contains(' '));
        // What was proved is checked everywhere. Evaluating lowers anew, so it takes a sample.
        let range = expr.range().unwrap();
        assert!(values.iter().all(|value| range.contains(value)), "{expr:?}");
        for unit in (2..=16).filter(|&unit| expr.is_multiple_of(unit)) {
            assert!(values.iter().all(|value| value % unit == 0), "{expr:?} by {unit}");
        }
        assert!(test.as_bool().is_none_or(|all| !holds.contains(&!all)), "round {round}");
        for at in (0..8).map(|_| rng.usize(..all.len())) {
            let given = NAMES.into_iter().zip(all[at].clone());
            let given = Vec::from_iter(given.chain(ENTRIES.into_iter().zip(TABLE)));
            assert_eq!(expr.evaluate(&given), Ok(values[at]), "{round}: {expr:?} at {given:?}");
            assert_eq!(test.evaluate(&given), Ok(holds[at]), "{round}: {test:?} at {given:?}");
        }
    }
    assert_floors([compound], [550]);
}

#[test]
fn divisibility_and_relations_are_used() {
    let [x, _, ld, n, k] = &*VARIABLES;
    let text = |expr: Expr| expr.to_source(Language::C).unwrap();
    for (expr, wanted) in [
        ((x * (n * 8)) & 7, "0"),
        ((x * ld + k) % 4, "k"),
        ((x * ld + k) / 4, "x * (ld >> 2)"),
        (x * (n * 8) / 8, "x * n"),
        (ld.ceil_div(4) * 4, "ld"),
        ((x * n + k) / n, "x"),
        ((x * n + k) % n, "k"),
        ((x + n) % n, "x % n"),
        (x % n % n, "x % n"),
        (k.min(n - 1), "k"),
        ((x * 4) | k, "x * 4 + k"),
        (x & -4, "x & 4"),
    ] {
        assert_eq!(text(expr), wanted);
    }
    let tile = Expr::below("tile", x.ceil_div(4)).unwrap();
    for (test, wanted) in [
        ((x % n).less_than(n), Some(true)),
        ((x % ld).less_than(n), None),
        ((x / n * n).less_than(x + 1), Some(true)),
        ((x / n * n + n).at_least(x + 1), Some(true)),
        ((x / n * n + n).at_least(x + 2), None),
        (x.min(n).less_than(n + 1), Some(true)),
        (k.at_least(n), Some(false)),
        ((&tile * 4).less_than(x), Some(true)),
        ((&tile * 4 + 1).less_than(x), None),
        ((x * 2 + 1).equals(ld), Some(false)),
    ] {
        assert_eq!(test.as_bool(), wanted, "{test:?}");
    }
    assert_eq!((x * 4 + 3).less_than(ld), (x * 4).less_than(ld));
    assert_ne!((x * 4 + 4).less_than(ld), (x * 4).less_than(ld));
}

#[test]
fn a_prepared_divisor_divides_every_dividend() {
    let (most, mut rng) = (i64::from(i32::MAX), Rng::with_seed(12));
    let (x, n) = (Expr::variable("x", 0..=most).unwrap(), Divisor::new("n", 1..=most).unwrap());
    let (quotient, remainder) = (&x / n.value(), &x % n.value());
    assert!(!remainder.to_source(Language::C).unwrap().contains(['/', '%']));
    let powers = (1..=31).flat_map(|bit| [-1, 0, 1].map(|near| ((1 << bit) + near).min(most)));
    for n_value in powers.chain((0..100).map(|_| rng.i64(1..=most) >> rng.u8(..20) | 1)) {
        let [multiplier, shift] = n.prepare(n_value).unwrap();
        // The error grows with the dividend, and matters most just below a multiple.
        let last = most / n_value * n_value;
        for x in [0, n_value - 1, n_value, last - 1, last, most] {
            let given =
                [("x", x), ("n", n_value), ("n_multiplier", multiplier), ("n_shift", shift)];
            assert_eq!(quotient.evaluate(&given), Ok(x / n_value), "{given:?}");
            assert_eq!(remainder.evaluate(&given), Ok(x % n_value), "{given:?}");
        }
    }
    assert_eq!(((x + 1) / n.value()).to_source(Language::Python).unwrap(), "(x + 1) // n");
}
