//! XOR strides as an expression.

use std::collections::BTreeMap;

use crate::Layout;
use crate::emit::{EmitError, Expr};

/// The value of `xor(strides)` at `index`. The bits that move by the same distance, which are one
/// diagonal of the bit matrix, share a mask and a shift.
pub(super) fn value_at(strides: &Layout, index: &Expr) -> Result<Expr, EmitError> {
    let bits = (i64::BITS - index.range()?.end().max(&0).leading_zeros()) as i32;
    let (mut diagonals, mut first) = (BTreeMap::<i32, i64>::new(), 0);
    for (number, leaf) in strides.leaves().enumerate() {
        let is_last = number + 1 == strides.leaf_count();
        let end = if is_last { bits } else { bits.min(first + leaf.extent.ilog2() as i32) };
        for row in (0..63).filter(|row| leaf.stride >> row & 1 == 1 && first < end) {
            *diagonals.entry(row - first).or_default() |=
                (first..end).map(|bit| 1 << bit).sum::<i64>();
        }
        first = end;
    }
    let moved = |(distance, mask): (i32, i64)| match distance {
        0.. => (index & mask) << distance,
        _ => (index & mask) >> -distance,
    };
    diagonals.into_iter().map(moved).fold(Expr::from(0), |value, term| value ^ term).checked()
}
