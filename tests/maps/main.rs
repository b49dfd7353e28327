//! Composed layouts in tensors, analyses, pictures and emitted code, against a list of their values.

mod analysis;
mod output;
mod tensors;
mod values;

use fastrand::Rng;
use layout_dsl::{ComposedLayout, Layout, Map, Swizzle};

/// Two outer stages, of which the layout and the innermost one may have a swizzle of their own.
type Nested = ComposedLayout<Swizzle, ComposedLayout<Layout, Layout>>;

struct Case {
    nested: Nested,
    map: Map,
    /// By 1-D coordinate, from the parts alone.
    values: Vec<i64>,
    shape: [usize; 2],
}

fn layout(text: &str) -> Layout {
    text.parse().unwrap()
}

fn swizzle(random: &mut Rng) -> Swizzle {
    let bits = random.u32(0..3);
    let shift = random.i32(bits as i32..4) * if random.u8(..4) == 0 { -1 } else { 1 };
    Swizzle::new(bits, random.u32(0..3), shift).unwrap()
}

/// Most are compact in some order. The others have any strides.
fn matrix(random: &mut Rng, [rows, columns]: [i64; 2]) -> Layout {
    let strides = match random.u8(..8) {
        0..3 => [1, rows],
        3..6 => [columns, 1],
        6 => [columns + 1, 1],
        _ => [random.i64(-2..9), random.i64(-2..9)],
    };
    let plain = Layout::flat(&[rows, columns], &strides).unwrap();
    if random.bool() { plain } else { plain.swizzled(swizzle(random), 0).unwrap() }
}

/// The values of `nested` when `start` is added to the sum of its innermost strides.
fn values(nested: &Nested, start: i64) -> Vec<i64> {
    let ComposedLayout { outer: middle, offset, inner } = nested.inner;
    let [first, second] = [0, 1].map(|leaf| middle.leaf(leaf).unwrap());
    let value = |sum: i64| {
        let index = offset + inner.element_swizzle().apply(start + sum);
        let sum = index % first.extent * first.stride + index / first.extent * second.stride;
        nested.outer.apply(nested.offset + middle.element_swizzle().apply(sum))
    };
    inner.unswizzled().offsets().unwrap().map(value).collect()
}

/// Checks seeded cases, of which `check` must find at least `floor` in a hundred to be of use.
fn for_cases(floor: usize, mut check: impl FnMut(&Case, &mut Rng) -> bool) {
    let (mut random, mut useful) = (Rng::with_seed(12), 0);
    for _ in 0..500 {
        let shape = [[2, 3, 4, 8], [2, 4, 6, 8]].map(|extents| extents[random.usize(..4)]);
        let (inner, outer) =
            (matrix(&mut random, shape), matrix(&mut random, [shape[1], shape[0]]));
        let [first, last] = [[0, 0, 0, 1, -3], [0, 0, 0, 4, 5]].map(|some| some[random.usize(..5)]);
        let inner = ComposedLayout { outer, offset: first, inner };
        let nested = ComposedLayout { outer: swizzle(&mut random), offset: last, inner };
        let (map, values) = (nested.to_map().unwrap(), values(&nested, 0));
        let case = Case { nested, map, values, shape: shape.map(|extent| extent as usize) };
        useful += usize::from(check(&case, &mut random));
    }
    assert!(useful >= 5 * floor, "only {useful} of 500 cases were of use");
}

fn sorted_set(values: &[i64]) -> Vec<i64> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(values.iter().copied()))
}
