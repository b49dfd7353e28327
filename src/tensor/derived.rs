//! The layout types of a tensor's parts, for a field or a signature. `impl AnyLayout` often does too.
//!
//! Each is a zero-sized [`Static`](crate::Static) layout when all its operands are static. Otherwise
//! those that end in `Of` are [`Mixed`](crate::Mixed), unless an operand is a run-time
//! [`Layout`](crate::Layout), and those that end in `Layout` are a run-time one. A part of a composed
//! layout has the type of the whole.

use super::parts::expression::{
    Composed, Divided, Fixed, Flipped, Kept, REST, Recast, Resized, Share, Swapped, TILE,
};
use super::parts::tiler::Threads;
use crate::typed::Staged;
use crate::typed::expression::part::{Erased, Typed};

/// The layout of the map `L` that its parts are cut from.
type Of<L> = <L as Staged>::Inner;

/// The layout `Part` under the further stages of `L`.
type Under<L, Part> = <L as Staged>::With<Part>;

/// The layout of [`tile`](super::Tensor::tile) by the tiler `T` and the selector `P`.
pub type TileOf<L, T, P = usize> = Under<L, Typed<Kept<Of<L>, T, P, REST>>>;

/// The layout of [`partition`](super::Tensor::partition) by the thread layout `M`.
pub type PartitionOf<L, M> = Under<L, Typed<Share<Of<L>, M>>>;

/// The layout of [`fix`](super::Tensor::fix) by the selector `P`.
pub type FixOf<L, P> = Under<L, Typed<Fixed<Of<L>, P>>>;

/// The layout of [`compose`](super::Tensor::compose) with `M`.
pub type ComposeOf<L, M> = Under<L, Typed<Composed<Of<L>, M>>>;

/// The layout of [`range`](super::Tensor::range) and [`split`](super::Tensor::split).
pub type RangeOf<L, const MODE: usize> = Under<L, Typed<Resized<Of<L>, MODE>>>;

/// The layout of [`swap`](super::Tensor::swap) and [`transpose`](super::Tensor::transpose).
pub type SwapOf<L, const A: usize = 0, const B: usize = 1> = Under<L, Typed<Swapped<Of<L>, A, B>>>;

/// The layout of [`flip`](super::Tensor::flip).
pub type FlipOf<L, const MODE: usize> = Under<L, Typed<Flipped<Of<L>, MODE>>>;

/// The layout of [`cast`](super::Tensor::cast) from `T` to `U`.
pub type CastOf<L, T, U> = Typed<Recast<L, T, U>>;

/// The layout of [`slice`](super::Tensor::slice) by the selector `P`.
pub type SliceLayout<L, P> = Under<L, Erased<Fixed<Of<L>, P>>>;

/// The layout of [`local_tile`](super::Tensor::local_tile) by the tiler `T` and the selector `P`.
pub type TileLayout<L, T, P = usize> = Under<L, Erased<Kept<Of<L>, T, P, REST>>>;

/// The layout of [`outer_partition`](super::Tensor::outer_partition) by the tiler `T` and the selector `P`.
pub type OuterLayout<L, T, P = usize> = Under<L, Erased<Kept<Of<L>, T, P, TILE>>>;

/// The layout of [`local_partition`](super::Tensor::local_partition) by the thread layout `M`.
pub type PartitionLayout<L, M> = OuterLayout<L, Threads<M>>;

/// The layout of [`zipped_divide`](super::Tensor::zipped_divide) by the tiler `T`.
pub type DividedLayout<L, T> = Under<L, Erased<Divided<Of<L>, T>>>;

/// The layout of [`composition`](super::Tensor::composition) with `M`.
pub type CompositionLayout<L, M> = Under<L, Erased<Composed<Of<L>, M>>>;

/// The layout of [`recast`](super::Tensor::recast) from `T` to `U`.
pub type RecastLayout<L, T, U> = Erased<Recast<L, T, U>>;
