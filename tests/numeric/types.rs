//! Runs generic checks on types that are named in a file or a list.

use layout_dsl::numeric::RoundingMode;

pub(crate) const MODES: [RoundingMode; 5] = {
    use RoundingMode::*;
    [NearestEven, NearestAway, Zero, Up, Down]
};

/// Evaluates `$body` with `$T` as each float that Rust lacks.
macro_rules! each_narrow_float {
    ($T:ident => $body:expr) => {
        each!($T in [
            TFloat32 Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN
            Float8E4M3FNU Float8E4M3FNUZ Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN
            Float4E2M1FN
        ] => $body)
    };
}

macro_rules! each {
    ($T:ident in [$($type:ident)*] => $body:expr) => {{
        $({
            type $T = $type;
            $body;
        })*
    }};
}

/// The rows of a vector file, without its header.
pub(crate) fn table(name: &str) -> Vec<Vec<String>> {
    let rows = crate::vectors::rows(name).split_off(1);
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}

pub(crate) fn hex(text: &str) -> u128 {
    u128::from_str_radix(text, 16).unwrap()
}
