//! The grid of tiles that covers a tensor of any size.

#![allow(unsafe_code)]

use core::fmt;
use core::iter::FusedIterator;

use layout_core::lower::Strides;
use layout_core::notation::op;
use layout_core::text::Text;
use layout_core::{each, say};

use super::cut::{cut, start_at};
use super::expression::{Kept, Own, REST, ShapeOf, Starts};
use super::masked::{AXES, Masked};
use crate::tensor::derived::TileOf;
use crate::tensor::error::refusal;
use crate::tensor::{Borrowed, StaticTiler, Storage, Tensor, TensorError};
use crate::typed::Addressing;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::part::{Typed, require};
use crate::typed::expression::syntax::Call;
use crate::{AnyLayout, Error};

/// The layout that sends each coordinate of a tile to itself.
type Identity<T> = Typed<Call<op::Identity, (ShapeOf<T>,)>>;

/// A tile of `L` by the shape `T`.
type MaskedTile<S, L, T> = Masked<S, TileOf<L, T>, Identity<T>>;

impl<S: Storage, L: AnyLayout> Tensor<S, L> {
    /// One tile of a grid that covers the tensor, even if it overhangs. `shape` has an extent for each
    /// mode.
    ///
    /// # Laws
    /// With `<m,n>` as the shape, `masked_tile(.., [i, j]).get([r, c])` is
    /// `self.get([i*m + r, j*n + c])` for each `r < m` and `c < n`.
    ///
    /// # Errors
    /// If the tile lies wholly outside the tensor, or its own offsets overflow. A wrong rank, or a
    /// divide that fails or depends on the run-time integers, stops the build.
    #[inline(always)]
    pub fn masked_tile<T: StaticTiler, const RANK: usize>(
        self,
        shape: T,
        tile: [usize; RANK],
    ) -> Result<MaskedTile<S, L, T>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_grid::<L, T>(RANK) };
        let grid = Grid::new(self, shape)?;
        let mut index = [0; AXES];
        each!(axis in 0, RANK.min(AXES) => { index[axis] = tile[axis] });
        let start = grid.start(index);
        // Made before the one branch, since for a GPU LLVM would not carry what it knows past that.
        // SAFETY: it is the only tile taken, and is dropped unused unless it is in a checked grid.
        let masked = unsafe { grid.tile(index, start.unwrap_or(0)) };
        if start.is_some() & grid.check().is_ok() {
            return Ok(masked);
        }
        layout_core::cold_path();
        Err(refusal!(grid.why_not(index)))
    }

    /// All [masked tiles](Self::masked_tile), of which an empty tensor has none. They share no
    /// element, so those of a mutable tensor can go to different threads.
    ///
    /// They follow memory: the first mode varies fastest where the type tells that its stride is the
    /// smaller, and otherwise the last.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
    /// let (data, m, n) = (vec![1; 1000 * 301], 1000_usize, 301_usize);
    /// let matrix = Tensor::new(&data, layout!((?m,?n):(?n,1))?)?;
    /// let mut sum = 0;
    /// for tile in matrix.cover(TileShape::<8, 8>)? {
    ///     tile.for_each(|element| sum += element);
    /// }
    /// assert_eq!(sum, 301_000);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`masked_tile`](Self::masked_tile).
    #[inline(always)]
    pub fn cover<T: StaticTiler>(self, shape: T) -> Result<Cover<S, L, T>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_grid::<L, T>(T::RANK) };
        let grid = Grid::new(self, shape)?;
        grid.check()?;
        let left = grid.count(0) * grid.count(1) * grid.count(2) * grid.count(3);
        Ok(Cover { grid, next: [0; AXES], left })
    }
}

/// Stops the build unless `T`, and a coordinate of so many `entries`, have the rank of `L`.
#[track_caller]
const fn require_grid<L: AnyLayout, T: StaticTiler>(entries: usize) {
    let rank = if let Some(rank) = L::STATIC_RANK { rank } else { T::RANK };
    if rank != T::RANK || entries != rank {
        let mut text = Text::new();
        let (what, found) = if rank != T::RANK {
            ("the tile's shape", T::RANK)
        } else {
            ("the coordinate", entries)
        };
        say!(text, "{} has {} entries, but there are {} modes", what, found, rank);
        text.panic();
    }
    require::<Kept<L, T, usize, REST>, Typed<Kept<L, T, usize, REST>>>();
    assert!(
        !matches!(Identity::<T>::STATIC_SIZE, Some(size) if size > u32::MAX as usize),
        "a masked tile has at most 4294967295 elements"
    );
}

/// Whether the type tells that the first stride is smaller than the last.
pub(super) const fn first_is_fastest<L: AnyLayout>() -> bool {
    let Strides { len, stride, .. } = match (L::STATIC, L::FORM) {
        (Some(layout), _) => Strides::of(layout),
        (_, Some(form)) => form.factors(),
        _ => return false,
    };
    len > 0 && stride[0].abs() < stride[len - 1].abs()
}

/// A tensor as tiles, which have not been handed out.
struct Grid<S, L: AnyLayout, T: StaticTiler> {
    /// Only ever a pattern: its elements are not touched through it.
    first: Tensor<S, TileOf<L, T>>,
    starts: Typed<Starts<L, T, usize, REST>>,
    extents: [usize; AXES],
    shape: T,
}

impl<S: Borrowed, L: AnyLayout, T: StaticTiler> Grid<S, L, T> {
    #[inline(always)]
    fn new(tensor: Tensor<S, L>, shape: T) -> Result<Self, TensorError> {
        if tensor.rank() != T::RANK {
            return Err(TensorError::RankMismatch { found: T::RANK, expected: tensor.rank() });
        }
        let (kept, starts) =
            cut::<Own<Kept<L, T, usize, REST>>, L, T, usize, REST>(tensor.layout(), &shape)?;
        let sizes = tensor.layout().mode_sizes();
        // SAFETY: nothing is reached through it, and `tensor` is consumed.
        let first = unsafe { tensor.relaid(kept, 0) };
        Ok(Self { first, starts, extents: [sizes[0], sizes[1], sizes[2], sizes[3]], shape })
    }

    /// Refuses a tile whose own offsets overflow, as they can where it is larger than the tensor.
    #[inline(always)]
    fn check(&self) -> Result<(), Error> {
        self.first.layout().recheck()
    }

    /// Why there is no tile at `index`.
    #[inline(always)]
    fn why_not(&self, index: [usize; AXES]) -> TensorError {
        let axis = (0..T::RANK).find(|&axis| index[axis] >= self.count(axis)).unwrap_or(0);
        let outside = TensorError::OutOfRange {
            mode: Some(axis),
            index: index[axis],
            extent: self.count(axis),
        };
        self.check().map_or_else(TensorError::from, |()| outside)
    }

    /// The number of tiles along an axis.
    #[inline(always)]
    fn count(&self, axis: usize) -> usize {
        if axis < T::RANK { self.extents[axis].div_ceil(self.shape.block(axis)) } else { 1 }
    }

    /// Where the tile at `index` starts, if it is in the grid.
    #[inline(always)]
    fn start(&self, [a, b, c, d]: [usize; AXES]) -> Option<i64> {
        match T::RANK {
            1 => self.starts.sum_inside([a]),
            2 => self.starts.sum_inside([a, b]),
            3 => self.starts.sum_inside([a, b, c]),
            _ => self.starts.sum_inside([a, b, c, d]),
        }
    }

    /// # Safety
    /// Unless the result goes unused, the grid is checked, `start` is that of `index`, and no tile is
    /// taken twice.
    #[inline(always)]
    unsafe fn tile(&self, index: [usize; AXES], start: i64) -> MaskedTile<S, L, T> {
        let (mut origin, mut room) = ([0; AXES], [1; AXES]);
        each!(axis in 0, T::RANK => {
            origin[axis] = index[axis].wrapping_mul(self.shape.block(axis));
            let left = self.extents[axis].wrapping_sub(origin[axis]);
            room[axis] = if L::IS_NARROW { left } else { left.min(self.shape.block(axis)) } as u32;
        });
        // SAFETY: an element below `room` has a coordinate of the tensor, which no other tile has.
        let tile = unsafe { self.first.relaid(*self.first.layout(), start) };
        Masked { tile, places: crate::Static::Static, origin, room }
    }
}

/// The tiles that cover a tensor, from [`Tensor::cover`].
#[must_use = "iterators are lazy"]
pub struct Cover<S, L: AnyLayout, T: StaticTiler> {
    grid: Grid<S, L, T>,
    next: [usize; AXES],
    left: usize,
}

impl<S: Borrowed, L: AnyLayout, T: StaticTiler> Cover<S, L, T> {
    /// The axes, from the one that varies fastest.
    #[inline(always)]
    fn axis(step: usize) -> usize {
        if const { first_is_fastest::<L>() } { step } else { T::RANK - 1 - step }
    }

    /// The next `count` tiles, or all if there are fewer, and the others. Two threads can take them.
    pub fn split_at(mut self, count: usize) -> (Self, Self) {
        // SAFETY: nothing is reached through it, and `self` skips the tiles that the other grid gives.
        let pattern = unsafe { self.grid.first.relaid(*self.grid.first.layout(), 0) };
        let grid = Grid { first: pattern, ..self.grid };
        let first = Self { grid, next: self.next, left: count.min(self.left) };
        self.skip_tiles(count);
        (first, self)
    }

    fn skip_tiles(&mut self, count: usize) {
        self.left = self.left.saturating_sub(count);
        let mut carry = count;
        each!(step in 0, if self.left == 0 { 0 } else { T::RANK } => {
            let axis = Self::axis(step);
            let (sum, count) = (self.next[axis] + carry, self.grid.count(axis));
            (self.next[axis], carry) = (sum % count, sum / count);
        });
    }
}

impl<S: Borrowed, L: AnyLayout, T: StaticTiler> Iterator for Cover<S, L, T> {
    type Item = MaskedTile<S, L, T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let start = start_at(&self.grid.starts, T::RANK, |axis| self.next[axis]);
        // SAFETY: `next` is in the grid while tiles are left, and moves on below.
        let tile = unsafe { self.grid.tile(self.next, start) };
        each!(step in 0, T::RANK => {
            let axis = Self::axis(step);
            self.next[axis] += 1;
            if self.next[axis] < self.grid.count(axis) || step + 1 == T::RANK {
                break;
            }
            layout_core::cold_path();
            self.next[axis] = 0;
        });
        Some(tile)
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.skip_tiles(n);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<S: Borrowed, L: AnyLayout, T: StaticTiler> ExactSizeIterator for Cover<S, L, T> {}

impl<S: Borrowed, L: AnyLayout, T: StaticTiler> FusedIterator for Cover<S, L, T> {}

impl<S, L: AnyLayout, T: StaticTiler> fmt::Debug for Cover<S, L, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cover").field("left", &self.left).finish_non_exhaustive()
    }
}
