//! Random layouts, and tensors whose elements are their own positions.

use fastrand::Rng;
use layout_dsl::tensor::{Storage, Tensor};
use layout_dsl::{AnyLayout, Layout, Swizzle};

pub(crate) fn parse(text: &str) -> Layout {
    text.parse().unwrap()
}

/// One to three modes of one or two leaves, with any small strides.
pub(crate) fn wild(rng: &mut Rng) -> Layout {
    let leaves: Vec<_> = (0..rng.usize(1..5)).map(|_| (rng.i64(1..5), rng.i64(-4..14))).collect();
    dress(&leaves, rng)
}

/// A one-to-one layout: these extents in a random order in memory, some padded or reversed.
pub(crate) fn distinct(extents: &[i64], rng: &mut Rng) -> Layout {
    let mut order: Vec<usize> = (0..extents.len()).collect();
    rng.shuffle(&mut order);
    let (mut leaves, mut span) = (vec![(0, 0); extents.len()], 1);
    for leaf in order {
        leaves[leaf] = (extents[leaf], if rng.u8(..7) == 0 { -span } else { span });
        span = span * extents[leaf] + [0, 0, 0, 1, 4][rng.usize(..5)];
    }
    dress(&leaves, rng)
}

pub(crate) fn small_distinct(rng: &mut Rng) -> Layout {
    let extents: Vec<i64> =
        (0..rng.usize(1..4)).map(|_| [1, 2, 3, 4, 4, 5, 6, 8][rng.usize(..8)]).collect();
    distinct(&extents, rng)
}

/// Nests some leaves, and sometimes adds a swizzle.
fn dress(leaves: &[(i64, i64)], rng: &mut Rng) -> Layout {
    let (extents, strides): (Vec<_>, Vec<_>) = leaves.iter().copied().unzip();
    let mut layout = Layout::flat(&extents, &strides).unwrap();
    if leaves.len() == 1 && rng.bool() {
        layout = layout.mode(0).unwrap();
    } else if leaves.len() > 1 && rng.u8(..3) == 0 {
        let begin = rng.usize(..leaves.len() - 1);
        layout = layout.group(begin, begin + 2).unwrap();
    }
    if rng.u8(..3) == 0 {
        let bits = rng.u32(1..3);
        let shift = (bits + rng.u32(..2)) as i32 * if rng.u8(..4) == 0 { -1 } else { 1 };
        let swizzle = Swizzle::new(bits, rng.u32(..5), shift).unwrap();
        layout = layout.swizzled(swizzle, [0, 0, 4, 5][rng.usize(..4)]).unwrap();
    }
    layout
}

/// A tensor on just enough storage, each of whose elements is its position there.
pub(crate) fn numbered(layout: Layout) -> Tensor<Vec<u32>> {
    let mut tensor = Tensor::zeros(layout).unwrap();
    tensor.data_mut().iter_mut().zip(0..).for_each(|(element, position)| *element = position);
    tensor
}

/// The elements by 1-D index, after checking that both ways to iterate agree with it.
#[track_caller]
pub(crate) fn elements<S: Storage<Element = u32>, L: AnyLayout>(tensor: &Tensor<S, L>) -> Vec<u32> {
    let indexed: Vec<u32> = (0..tensor.size()).map(|index| tensor[index]).collect();
    assert!(tensor.iter().eq(&indexed), "{tensor:?}");
    let (mut iter, mut folded) = (tensor.iter(), Vec::new());
    folded.extend(iter.next());
    assert_eq!(iter.len(), indexed.len() - 1);
    iter.for_each(|&element| folded.push(element));
    assert_eq!(folded, indexed, "{tensor:?}");
    indexed
}

pub(crate) fn extents(layout: &Layout) -> Vec<usize> {
    layout.modes().map(|mode| mode.size()).collect()
}

/// The coordinate, with one integer for each extent, of a 1-D index.
pub(crate) fn digits(mut index: usize, extents: &[usize]) -> Vec<usize> {
    let digit = |extent: &usize| {
        let digit = index % extent;
        index /= extent;
        digit
    };
    extents.iter().map(digit).collect()
}

pub(crate) fn all_different(mut values: Vec<u32>) -> bool {
    values.sort_unstable();
    values.windows(2).all(|pair| pair[0] != pair[1])
}
