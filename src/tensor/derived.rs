//! The layout types of a tensor's parts. Each is a zero-sized [`Static`](crate::Static) layout when
//! all its operands are static, and a run-time [`Layout`](crate::Layout) otherwise. A part of a
//! composed layout has the type of the whole.

use super::recipes::{Composed, Derived, Divided, Inner, Kept, Outer, Recast, Sliced};
use super::tiler::Threads;
use crate::typed::Staged;

/// The layout of the map `L` that its parts are cut from.
pub(super) type Of<L> = <L as Staged>::Inner;

/// The result of a recipe, under the further stages of `L`.
pub(super) type Part<L, R> = <L as Staged>::With<Derived<R>>;

/// The layout of [`slice`](super::Tensor::slice) by the selector `P`.
pub type SliceLayout<L, P> = Part<L, Kept<Sliced<Of<L>, P>>>;

/// The layout of [`local_tile`](super::Tensor::local_tile) by the tiler `T` and the selector `P`.
pub type TileLayout<L, T, P = usize> = Part<L, Kept<Inner<Of<L>, T, P>>>;

/// The layout of [`outer_partition`](super::Tensor::outer_partition) by the tiler `T` and the selector `P`.
pub type OuterLayout<L, T, P = usize> = Part<L, Kept<Outer<Of<L>, T, P>>>;

/// The layout of [`local_partition`](super::Tensor::local_partition) by the thread layout `M`.
pub type PartitionLayout<L, M> = OuterLayout<L, Threads<M>>;

/// The layout of [`zipped_divide`](super::Tensor::zipped_divide) by the tiler `T`.
pub type DividedLayout<L, T> = Part<L, Divided<Of<L>, T>>;

/// The layout of [`composition`](super::Tensor::composition) with `M`.
pub type CompositionLayout<L, M> = Part<L, Composed<Of<L>, M>>;

/// The layout of [`recast`](super::Tensor::recast) from `T` to `U`.
pub type RecastLayout<L, T, U> = Derived<Recast<L, T, U>>;
