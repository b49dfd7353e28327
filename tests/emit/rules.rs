//! Each rule of the simplifier on both sides of its condition, which random formulas seldom reach.

use layout_dsl::emit::{EmitError, Expr, Language, MAX_EXPR_DEPTH};

use crate::cases::points;

/// Checks a formula's C text, and its value at every point against the same tokens on `i64`.
macro_rules! assert_rule {
    ($($name:ident in $values:expr),+ => $formula:expr, $text:literal) => {{
        let expr: Expr = {
            $(let $name = &Expr::variable(stringify!($name), $values).unwrap();)+
            $formula
        };
        assert_eq!(expr.to_source(Language::C).unwrap(), $text);
        for point in points(&[$($values),+]) {
            let [$($name),+] = point[..] else { unreachable!() };
            let values = [$((stringify!($name), $name)),+];
            assert_eq!(expr.evaluate(&values), Ok($formula), "{} at {values:?}", $text);
            assert!(expr.range().unwrap().contains(&$formula), "{} at {values:?}", $text);
        }
    }};
}

#[test]
fn a_remainder_is_dropped_only_within_one_round() {
    assert_rule!(x in 0..3, d in 3..6 => x % d, "x");
    assert_rule!(x in 0..4, d in 3..6 => x % d, "x % d");
    assert_rule!(x in 8..16 => x % 8, "x - 8");
    assert_rule!(x in 8..17 => x % 8, "x & 7");
}

#[test]
fn nested_fields_merge_only_if_their_moduli_divide() {
    assert_rule!(x in 0..60 => x % 12 / 3, "(x / 3) & 3");
    assert_rule!(x in 0..60 => x % 10 / 3, "x % 10 / 3");
    assert_rule!(x in 0..60 => x % 12 % 3, "x % 3");
    assert_rule!(x in 0..60 => x % 10 % 3, "x % 10 % 3");
}

#[test]
fn no_negative_part_is_divided_alone() {
    assert_rule!(x in -5..5, y in 2..5 => (y * 3 + x) / 3, "(y * 3 + x) / 3");
    assert_rule!(x in -5..5, y in 2..5 => (y * 3 + x) % 3, "(y * 3 + x) % 3");
    assert_rule!(x in 0..9, y in 3..6 => (y * 3 + x - 7) / 3, "y + (x + 2) / 3 - 3");
    assert_rule!(x in 0..3, y in -5..5, z in 2..4 => (z * 12 + y * 3 + x) / 12, "(z * 12 + y * 3 + x) / 12");
}

#[test]
fn a_low_digit_is_left_out_of_a_quotient() {
    assert_rule!(x in 0..3, y in 0..20 => (y * 3 + x) / 6, "y >> 1");
    assert_rule!(x in 0..4, y in 0..20 => (y * 3 + x) / 6, "(y * 3 + x) / 6");
    assert_rule!(x in 0..3, y in 0..20 => (y * 3 + x) % 6, "(y & 1) * 3 + x");
}

#[test]
fn digits_join_only_with_their_own_neighbours() {
    assert_rule!(x in 0..60 => x % 3 + x / 3 % 5 * 3, "x % 15");
    assert_rule!(x in 0..60 => x % 3 + x / 3 % 5 * 4, "x / 3 % 5 * 4 + x % 3");
    assert_rule!(x in 0..9, d in 1..4 => x % d + x / d * d, "x");
    assert_rule!(x in 0..9, d in 1..4 => x % d + x / d * d * 2, "x / d * d * 2 + x % d");
    assert_rule!(x in 0..9, d in 1..4, e in 1..4 => x % d + x / d * e, "x / d * e + x % d");
    assert_rule!(x in 0..9, d in 1..4, e in 1..4 => x % d + x / e * d, "x / e * d + x % d");
    assert_rule!(x in 0..9, y in 0..9, d in 1..4 => x % d + y / d * d, "y / d * d + x % d");
}

#[test]
fn terms_that_an_xor_cannot_change_stay_outside_it() {
    assert_rule!(x in -4..4 => (x + 1) ^ (x + 1), "0");
    assert_rule!(x in 0..4, y in 0..4, z in 0..4 => (z * 4 + x) ^ y, "z * 4 + (x ^ y)");
    assert_rule!(x in 0..4, y in 0..4, z in 0..4 => y ^ (z * 4 + x), "z * 4 + (x ^ y)");
    assert_rule!(x in 0..4, y in 0..4, z in 0..4 => (x * 4 + z) ^ (y * 4), "z + ((x << 2) ^ (y << 2))");
    assert_rule!(x in 0..4, y in 0..4, z in 0..5 => (x * 4 + z) ^ (y * 4), "(x * 4 + z) ^ (y << 2)");
    assert_rule!(x in 0..4, y in -2..2, z in 0..4 => (z * 4 + x) ^ y, "(z * 4 + x) ^ y");
}

#[test]
fn a_sum_is_as_deep_as_its_deepest_term() {
    let (i, j) = (Expr::variable("i", 0..99).unwrap(), Expr::variable("j", 1..99).unwrap());
    let nested = (0..MAX_EXPR_DEPTH).fold(i, |inner, _| (inner + &j) / &j);
    assert_eq!(nested.range(), Err(EmitError::TooLarge));
}
