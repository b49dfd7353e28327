//! Tiles and partitions.

#![allow(unsafe_code)]

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::cut::{Cut, Half, check_part, divide_evenly, thread_index};
use super::derived::{DividedLayout, OuterLayout, Part, PartitionLayout, TileLayout};
use super::recipes::{
    Cutting, Derived, Divided, Inner, Kept, Known, Outer, Partitioned, Places, Recipe, Starts,
    TypedCut, derive,
};
use super::tiler::Threads;
use super::{AnyTiler, Borrowed, Selector, Storage, Tensor, TensorError};
use crate::typed::Kind;
use crate::{AnyLayout, AnyMap};

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// One tile: the modes of the tiler, then those of the grid of tiles that `tile` leaves free
    /// or does not reach. With a static layout and tiler, the result is static.
    ///
    /// # Laws
    /// With `<m,n>` as the tiler, `local_tile(.., [i, j])[[r, c]]` is `self[[i*m + r, j*n + c]]`.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
    /// let data: Vec<i32> = (0..48).collect();
    /// let matrix = Tensor::new(&data, layout!((8,6):(6,1)))?;
    /// assert_eq!(matrix.local_tile(TileShape::<4, 3>, [1, 1])?[[0, 0]], 27);
    ///
    /// let row_of_tiles = matrix.local_tile(TileShape::<4, 3>, (1, ..))?;
    /// assert_eq!(row_of_tiles.layout().to_string(), "(4,3,2):(6,1,3)");
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the divide fails, if there is no such tile, or if this tile overhangs the tensor. For
    /// those at the edges there are [`chunks`](Self::chunks) and [`CoordTensor`](super::CoordTensor).
    #[inline]
    #[doc(alias = "inner_partition")]
    pub fn local_tile<T: AnyTiler, P: Selector>(
        self,
        tiler: T,
        tile: P,
    ) -> Result<Tensor<S, TileLayout<L, T, P>>, TensorError>
    where
        S: Borrowed,
    {
        // Named here so that a compile error points at the caller.
        let _ = Inner::<L::Inner, T, P>::CUT;
        self.partition::<T, P, true>(tiler, tile)
    }

    /// The element at one `place` of every tile.
    ///
    /// # Laws
    /// With `<m,n>` as the tiler, `outer_partition(.., [r, c])[[i, j]]` is `self[[i*m + r, j*n + c]]`.
    ///
    /// # Errors
    /// If the divide fails, if a tile has no such place, or if that of some tile overhangs.
    #[inline]
    pub fn outer_partition<T: AnyTiler, P: Selector>(
        self,
        tiler: T,
        place: P,
    ) -> Result<Tensor<S, OuterLayout<L, T, P>>, TensorError>
    where
        S: Borrowed,
    {
        let _ = Outer::<L::Inner, T, P>::CUT;
        self.partition::<T, P, false>(tiler, place)
    }

    /// The elements of one thread, when a layout from places to thread numbers is repeated over the
    /// tensor: the [`outer_partition`](Self::outer_partition) at the thread's place.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let data: Vec<i32> = (0..16).collect();
    /// let matrix = Tensor::new(&data, layout!((4,4):(4,1)))?;
    /// let mine = matrix.local_partition(layout!((2,2):(2,1)), 1)?; // the place (0,1)
    /// assert!(mine.iter().eq(&[1, 9, 3, 11]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`outer_partition`](Self::outer_partition), or if no place has this thread.
    #[inline]
    pub fn local_partition<M: AnyLayout>(
        self,
        threads: M,
        thread: usize,
    ) -> Result<Tensor<S, PartitionLayout<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        let _ = Outer::<L::Inner, Threads<M>, usize>::CUT;
        let place = match Places::<M>::KNOWN.map(M::Kind::layout::<Known<Places<M>>>) {
            Some(places) if thread < places.size() => places.signed_at_index(thread) as usize,
            _ => thread_index(&threads.to_layout(), thread)?,
        };
        self.outer_partition(Threads(threads), place)
    }

    #[inline]
    #[allow(clippy::type_complexity, reason = "the callers have names for it")]
    fn partition<T: AnyTiler, P: Selector, const INNER: bool>(
        self,
        tiler: T,
        selector: P,
    ) -> Result<Tensor<S, Part<L, Kept<Partitioned<L::Inner, T, P, INNER>>>>, TensorError>
    where
        S: Borrowed,
    {
        let half = Partitioned::<L::Inner, T, P, INNER>::HALF;
        let cut = TypedCut::<Partitioned<L::Inner, T, P, INNER>>::new(|| {
            Cut::partition(&self.inner().to_layout(), &tiler.to_tiler()?, half, P::FREE)
        })?;
        let moved = selector.locate(&cut.starts)?;
        if !cut.exact {
            check_part(&self.inner().to_layout(), &tiler.to_tiler()?, half, selector, S::WRITABLE)?;
        }
        // SAFETY: an exact divide permutes the coordinates, any other was just checked, and `self` is consumed.
        Ok(unsafe { self.part(cut.kept, moved) })
    }

    /// All tiles, in the order of their 1-D coordinate in the grid. They share no element, so those
    /// of a mutable tensor can go to different threads.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
    /// let mut data = [0; 8];
    /// let tiles = Tensor::new(&mut data, layout!((2,4):(4,1)))?.tiles(TileShape::<2, 2>)?;
    /// std::thread::scope(|scope| {
    ///     for (number, mut tile) in tiles.enumerate() {
    ///         scope.spawn(move || tile.fill(number));
    ///     }
    /// });
    /// assert_eq!(data, [0, 0, 1, 1, 0, 0, 1, 1]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`zipped_divide`](Self::zipped_divide).
    #[inline]
    pub fn tiles<T: AnyTiler>(self, tiler: T) -> Result<Tiles<S, L, T>, TensorError>
    where
        S: Borrowed,
    {
        let _ = Divided::<L::Inner, T>::KNOWN;
        let cut = TypedCut::<Inner<L::Inner, T, usize>>::new(|| {
            Cut::partition(&self.inner().to_layout(), &tiler.to_tiler()?, Half::Rest, None)
        })?;
        let count = cut.starts.size();
        if !cut.exact {
            return Err(TensorError::UnevenTiles {
                covered: cut.kept.size() * count,
                size: self.size(),
            });
        }
        // SAFETY: the first tile of an exact divide, and `self` is consumed.
        let first = unsafe { self.part(cut.kept, 0) };
        Ok(Tiles { first, starts: cut.starts, indices: 0..count })
    }

    /// The same elements by (place in a tile, tile).
    ///
    /// # Errors
    /// If the divide fails, or some tile overhangs. With static operands, that stops the build.
    #[inline]
    pub fn zipped_divide<T: AnyTiler>(
        self,
        tiler: T,
    ) -> Result<Tensor<S, DividedLayout<L, T>>, TensorError>
    where
        S: Borrowed,
    {
        let _ = Divided::<L::Inner, T>::KNOWN;
        let layout = derive::<Divided<L::Inner, T>>(|| {
            divide_evenly(&self.inner().to_layout(), &tiler.to_tiler()?)
        })?;
        // SAFETY: an exact divide permutes the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }
}

/// The tiles of a tensor, from [`Tensor::tiles`].
#[must_use = "iterators are lazy"]
pub struct Tiles<S, L: AnyMap, T: AnyTiler> {
    /// Only ever a pattern: its elements are not touched through it.
    first: Tensor<S, TileLayout<L, T>>,
    starts: Derived<Starts<Inner<L::Inner, T, usize>>>,
    indices: Range<usize>,
}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> Tiles<S, L, T> {
    #[inline]
    fn take_tile(
        &mut self,
        pick: impl FnOnce(&mut Range<usize>) -> Option<usize>,
    ) -> Option<Tensor<S, TileLayout<L, T>>> {
        let moved = self.starts.signed_at_index(pick(&mut self.indices)?);
        // SAFETY: `pick` takes each index out of the range once, and the tiles are disjoint.
        Some(unsafe { self.first.relaid(*self.first.layout(), moved) })
    }
}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> Iterator for Tiles<S, L, T> {
    type Item = Tensor<S, TileLayout<L, T>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.take_tile(Range::next)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.take_tile(|indices| indices.nth(n))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> DoubleEndedIterator for Tiles<S, L, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.take_tile(Range::next_back)
    }
}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> ExactSizeIterator for Tiles<S, L, T> {}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> FusedIterator for Tiles<S, L, T> {}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> fmt::Debug for Tiles<S, L, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles")
            .field("layout", self.first.layout())
            .field("indices", &self.indices)
            .finish_non_exhaustive()
    }
}
