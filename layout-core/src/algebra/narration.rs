//! What the operations do on their way, told by their own code, for `layout_dsl::explain` to word.
//! It is not supported API.

use super::{complement, composition};
use crate::tree::{Slot, Tree};
use crate::{Error, IntTuple, Layout, Leaf};

/// Defines a `const fn`, and from the same body a twin that also takes a listener, to which it hands
/// the [`Step`] of each `tell!`. In the `const fn` a `tell!` is nothing at all, so that it costs
/// nothing even in the const evaluator, which could not fold a test away.
macro_rules! narrated {
    (
        $(#[$attribute:meta])*
        $visibility:vis const fn $name:ident / $twin:ident($($parameters:tt)*) -> $result:ty $body:block
    ) => {
        $(#[$attribute])*
        $visibility const fn $name($($parameters)*) -> $result {
            macro_rules! tell {
                ($step:expr) => {};
            }
            $body
        }

        pub(super) fn $twin(
            $($parameters)*,
            listener: &mut impl FnMut($crate::algebra::narration::Step),
        ) -> $result {
            use $crate::algebra::narration::Step;
            macro_rules! tell {
                ($step:expr) => {
                    listener($step)
                };
            }
            $body
        }
    };
}

pub(super) use narrated;

/// One thing that an operation does, or fails to do. A `piece` is the leaf of the result that it gives.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Step {
    /// In a composition, a `step` passes over `mode`, and is a step of `beyond` after it.
    PassesOver { mode: Leaf, step: i64, beyond: i64 },
    /// A `step` passes over `mode`, and is no multiple of its extent.
    UnevenStep { mode: Leaf, step: i64 },
    /// The steps that are left all fit in `mode`.
    EndsIn { mode: Leaf, step: i64, piece: Leaf },
    /// Only `fit` of the `count` steps fit in `mode`, and they make no whole rounds.
    UnevenCount { mode: Leaf, step: i64, count: i64, fit: i64 },
    /// The steps go through `mode` in so many `rounds`.
    GoesRound { mode: Leaf, step: i64, piece: Leaf, rounds: i64 },
    /// The last `mode` takes the steps that are left.
    LastMode { mode: Leaf, step: i64, piece: Leaf },
    /// In a complement, `leaf` runs backwards or steps inside the `span` so far.
    NoRoom { leaf: Leaf, span: i64 },
    /// `count` copies of the `span` so far fit below the stride of `leaf`, and it becomes `next`.
    Gap { leaf: Leaf, span: i64, count: i64, next: i64 },
    /// In a right inverse, `leaf` extends the run of offsets to `run`.
    Continues { leaf: Weighted, run: i64 },
    /// `leaf` does not start where the `run` ends.
    LeftOut { leaf: Weighted, run: i64 },
    /// In a left inverse, `leaf` has a negative stride.
    Backwards { leaf: Weighted },
    /// `leaf` has stride 0.
    Idle { leaf: Weighted },
    /// The stride of `leaf` is no multiple of that of `previous`.
    NoMultiple { leaf: Weighted, previous: Weighted },
    /// `leaf` steps inside `previous`.
    Inside { leaf: Weighted, previous: Weighted },
    /// `previous` has `count` places below the stride of `leaf`.
    Places { leaf: Weighted, previous: Weighted, count: i64 },
    /// `leaf` has the largest stride.
    LastLeaf { leaf: Weighted },
    /// In `tile_to_shape`, `mode` has `size`, and fills `target` if there is a `count`.
    Repeats { mode: usize, size: i64, target: i64, count: Option<i64> },
}

pub use super::inverse::Weighted;

/// Walks one `leaf` of a composition's right operand over the coalesced left operand, `modes`.
///
/// # Errors
/// Where the walk is refused.
pub fn walk(modes: &Layout, leaf: Leaf, mut listener: impl FnMut(Step)) -> Result<(), Error> {
    let (mut out, mut walk, leaf) =
        (Tree::EMPTY, composition::Walk::new(0), Slot::new(leaf.extent, leaf.stride));
    composition::tell_walk(&mut out, &mut walk.steps, modes.tree.root(), &leaf, 0, &mut listener)
}

/// Finds the gaps of a complement, and gives the span after the last.
///
/// # Errors
/// Where the complement is refused for its leaves.
pub fn gaps(layout: &Layout, mut listener: impl FnMut(Step)) -> Result<i64, Error> {
    let mut out = Tree::EMPTY;
    Ok(complement::tell_gaps(&mut out, layout.tree.root(), 0, &mut listener)?.span)
}

/// The leaves in the order in which both inverses take them.
///
/// # Errors
/// If it has a swizzle or coordinate strides.
#[inline]
pub fn inverse_order(layout: &Layout) -> Result<impl Iterator<Item = Weighted>, Error> {
    layout.by_rising_stride().map(|(leaves, count)| leaves.into_iter().take(count))
}

/// [`Layout::right_inverse`].
///
/// # Errors
/// The same.
pub fn right_inverse(layout: &Layout, mut listener: impl FnMut(Step)) -> Result<Layout, Error> {
    layout.tell_right_inverse(&mut listener)
}

/// [`Layout::left_inverse`].
///
/// # Errors
/// The same.
pub fn left_inverse(layout: &Layout, mut listener: impl FnMut(Step)) -> Result<Layout, Error> {
    layout.tell_left_inverse(&mut listener)
}

/// The layout of the copies with which [`Layout::tile_to_shape`] fills `shape`.
///
/// # Errors
/// If no whole copies do.
pub fn copies(
    block: &Layout,
    shape: &IntTuple,
    order: Option<&IntTuple>,
    mut listener: impl FnMut(Step),
) -> Result<Layout, Error> {
    block.tell_copies(
        shape,
        order,
        super::product::Fit::Exact,
        crate::tree::Symbols::NONE,
        &mut listener,
    )
}
