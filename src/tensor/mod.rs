//! Tensors: memory seen through a layout.
//!
//! A [`Tensor`] borrows or owns its elements, over a static, mixed or run-time layout, swizzled or
//! not, or over [any other map](crate::AnyMap). Safe code can neither reach outside it nor get two
//! `&mut` to one element.
//!
//! | to | use |
//! |---|---|
//! | make one | [`Tensor::new`], [`Tensor::with_offset`], `Tensor::zeros` |
//! | reach elements | indexing, [`Tensor::get`], [`Tensor::iter`], [`Tensor::iter_mut`] |
//! | take a part | [`Tensor::tile`], [`Tensor::partition`], [`Tensor::fix`], [`Tensor::range`], [`Tensor::compose`] |
//! | rearrange | [`Tensor::transpose`], [`Tensor::swap`], [`Tensor::flip`], [`Tensor::cast`], [`Tensor::with_layout`] |
//! | share out work | [`Tensor::cover`], [`Tensor::split`], [`Tensor::tiles`], [`Tensor::chunks`] |
//! | pack elements bit to bit | [`PackedTensor`] |
//! | handle edges | [`Tensor::masked_tile`], [`Masked`], [`CoordTensor`] |
//! | compute | [`Tensor::copy_from`], [`Tensor::convert_from`], [`Tensor::map_in_place`], [`Tensor::zip_with`], [`Tensor::reduce_from`], [`gemm`] |
//!
//! ```
//! use layout_dsl::layout;
//! use layout_dsl::tensor::{Tensor, TileShape};
//!
//! let data: Vec<u16> = (0..16 * 128).collect();
//! let matrix = Tensor::new(&data, layout!((16,128):(128,1)))?;
//! let mut shared = Tensor::new([0; 512], layout!(Sw<3,3,3> o (8,64):(64,1)))?;
//! shared.copy_from(&matrix.tile(TileShape::<8, 64>, [1, 1])?)?;
//! assert_eq!(shared[[1, 0]], matrix[[9, 64]]);
//! assert_eq!(shared.data()[72], matrix[[9, 64]]);
//! # Ok::<(), layout_dsl::tensor::TensorError>(())
//! ```

mod algorithms;
#[cfg(feature = "std")]
mod allocate;
mod base;
mod composed;
mod coordinate;
pub mod derived;
mod element;
mod engine;
mod error;
mod gemm;
mod identity;
mod iter;
#[cfg(feature = "ndarray")]
mod ndarray;
mod packed;
#[cfg(feature = "rayon")]
mod parallel;
mod parts;
mod print;
mod storage;
mod validity;
mod vectors;
mod walk;

pub use base::{Tensor, TensorMut, TensorRef};
pub use coordinate::{Coordinate, Selector};
pub use error::TensorError;
pub use gemm::gemm;
pub use identity::CoordTensor;
pub use iter::{Iter, IterMut};
pub use packed::{PackedTensor, Place};
pub use parts::{AnyTiler, Chunks, Cover, Masked, Plain, StaticTiler, Tiles};
pub use storage::{Borrowed, IntoStorage, Owned, Shared, Storage, StorageMut, Unique};

pub use crate::typed::TileShape;
