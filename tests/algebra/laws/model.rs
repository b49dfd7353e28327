//! What a layout means, from its leaves alone and in arithmetic that cannot overflow.

use std::collections::BTreeSet;

use layout_dsl::{Basis, IntTuple, Layout, Swizzle};

/// The offset, and then the entries `@0`, `@1`, `@0@2` and `@1@2` of a coordinate.
pub(super) type Value = [i128; 5];

/// Layouts up to this size are enumerated.
pub(super) const SMALL: usize = 600;

fn place(basis: Basis) -> usize {
    basis.index(0).map_or(0, |index| 1 + index + basis.index(1).unwrap_or(0))
}

pub(super) fn swizzled(swizzle: Swizzle, x: i128) -> i128 {
    let (base, shift) = (swizzle.base() as i32, swizzle.shift());
    let field = x >> (base + shift.max(0)) & ((1 << swizzle.bits()) - 1);
    x ^ field << (base + (-shift).max(0))
}

/// The swizzle and the inner offset of `layout`, applied to `x`. A swizzle on bytes acts on bytes.
pub(super) fn prefixed(layout: &Layout, x: i128) -> i128 {
    let x = x + i128::from(layout.swizzle_offset());
    let Some(swizzle) = layout.swizzle() else { return x };
    let bits = layout.swizzle_element_bits().map_or(8, i128::from);
    // The bits from 70 up stay, and leaving them out makes room for the address in bits.
    let low = x.rem_euclid(1 << 70);
    x - low + (swizzled(swizzle, low * bits / 8) * 8 + low * bits % 8) / bits
}

/// The value before any swizzle. The last leaf extends, and `L(-x) = -L(x)`.
pub(super) fn linear(layout: &Layout, mut index: i128) -> Value {
    let (mut value, count) = (Value::default(), layout.leaf_count());
    for (i, leaf) in layout.leaves().enumerate() {
        let extent = if i + 1 == count { i128::MAX } else { leaf.extent.into() };
        value[place(leaf.basis)] += index % extent * i128::from(leaf.stride);
        index /= extent;
    }
    value
}

pub(super) fn value(layout: &Layout, index: i128) -> Value {
    let mut value = linear(layout, index);
    value[0] = prefixed(layout, value[0]);
    value
}

pub(super) fn offset(layout: &Layout, index: i128) -> i128 {
    value(layout, index)[0]
}

pub(super) fn sum(left: Value, right: Value) -> Value {
    std::array::from_fn(|i| left[i] + right[i])
}

/// What `crd2idx` gave, in the model's form.
pub(super) fn value_of(tuple: &IntTuple) -> Value {
    let mut value = Value::default();
    let skip = usize::from(tuple.depth() > 0);
    value[skip..].iter_mut().zip(tuple.leaves()).for_each(|(entry, leaf)| *entry = leaf.into());
    value
}

pub(super) fn size(layout: &Layout) -> i128 {
    layout.leaves().map(|leaf| i128::from(leaf.extent)).product()
}

/// Every index below a small `size`, or both ends and a scattering of a large one.
pub(super) fn below(size: i128) -> Vec<i128> {
    if size <= SMALL as i128 {
        return (0..size).collect();
    }
    let scattered = (1..24).map(|i| i * 0x9e37_79b9_7f4a_7c15 % size);
    (0..6).chain(size - 6..size).chain(scattered).collect()
}

pub(super) fn indices(layout: &Layout) -> Vec<i128> {
    below(size(layout))
}

/// All the offsets, if there are few.
pub(super) fn image(layout: &Layout) -> Option<BTreeSet<i128>> {
    (layout.size() <= SMALL).then(|| indices(layout).iter().map(|&i| offset(layout, i)).collect())
}

#[track_caller]
pub(super) fn assert_same_function(left: &Layout, right: &Layout) {
    assert_eq!(size(left), size(right), "{left} and {right}");
    for i in indices(left) {
        assert_eq!(value(left, i), value(right, i), "{left} and {right} at {i}");
    }
}

/// The leaves in a fixed order, without those of extent 1.
pub(super) fn sorted_leaves(layout: &Layout) -> Vec<(i64, i64, usize)> {
    let leaves = layout.leaves().filter(|leaf| leaf.extent > 1);
    let mut leaves: Vec<_> =
        leaves.map(|leaf| (leaf.extent, leaf.stride, place(leaf.basis))).collect();
    leaves.sort_unstable();
    leaves
}
