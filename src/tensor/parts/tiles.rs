//! Tiles and partitions.

#![allow(unsafe_code)]

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use layout_core::notation::op;

use super::cut::{check_even, cut, is_exact, require_unswizzled, start, thread_place};
use super::expression::{Divided, Kept, Own, Places, REST, RunTime, Share, Starts, TILE, derive};
use super::tiler::Threads;
use crate::tensor::derived::{
    DividedLayout, OuterLayout, PartitionLayout, PartitionOf, TileLayout, TileOf,
};
use crate::tensor::error::expect;
use crate::tensor::{AnyTiler, Borrowed, Selector, Storage, Tensor, TensorError};
use crate::typed::Addressing;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::operands::AsIs;
use crate::typed::expression::part::{Erased, Typed, require};
use crate::typed::expression::syntax::Call;
use crate::typed::expression::{Kind, Node};
use crate::{AnyLayout, AnyMap, StaticLayout};

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// One tile: the modes of the tiler, then those of the grid of tiles that `tile` leaves free
    /// or does not reach. Its type keeps all that is static, and its value is a pointer, an offset
    /// and the run-time integers of the whole.
    ///
    /// # Laws
    /// With `<m,n>` as the tiler, `tile(.., [i, j])[[r, c]]` is `self[[i*m + r, j*n + c]]`.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
    /// let (data, m, n) = (Vec::from_iter(0..48), 8_usize, 6_usize);
    /// let matrix = Tensor::new(&data, layout!((?m,?n):(?n,1))?)?;
    /// let tile = matrix.tile(TileShape::<4, 3>, [1, 1])?;
    /// assert_eq!((tile[[0, 0]], size_of_val(&tile)), (27, 40));
    ///
    /// let row_of_tiles = matrix.tile(TileShape::<4, 3>, (1, ..))?;
    /// assert_eq!(row_of_tiles.layout().to_string(), "(4,3,2):(6,1,3)");
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such tile, or it overhangs the tensor: for those at the edges there are
    /// [`masked_tile`](Self::masked_tile) and [`cover`](Self::cover). An empty tensor refuses tiles
    /// whose own offsets overflow. A divide that fails or depends on the run-time integers, or a
    /// coordinate of too many entries, stops the build.
    #[inline(always)]
    pub fn tile<T: AnyTiler, P: Selector>(
        self,
        tiler: T,
        tile: P,
    ) -> Result<Tensor<S, TileOf<L, T, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        // Each method makes its checks in its own body, so that a compile error points at the caller.
        const {
            require::<Kept<L::Inner, T, P, REST>, Typed<Kept<L::Inner, T, P, REST>>>();
            assert!(
                T::IS_BLOCKS
                    || Typed::<Kept<L::Inner, T, P, REST>>::FORM.is_none()
                    || is_exact::<L::Inner, T>(),
                "whether a layout tiles this tensor evenly depends on the run-time integers: tile it by a \
                 `TileShape`, or use `local_tile`"
            );
        }
        self.piece::<Own<Kept<L::Inner, T, P, REST>>, T, P, REST>(tiler, tile)
    }

    /// The elements of one thread, when a layout from places to thread numbers is repeated over the
    /// tensor. Its type keeps all that is static, as that of a [`tile`](Self::tile) does.
    ///
    /// # Laws
    /// If `threads` has the shape `(m,n)` and gives `thread` at `[r, c]`, then
    /// `partition(threads, thread)[[i, j]]` is `self[[i*m + r, j*n + c]]`.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let (data, ld) = (Vec::from_iter(0..16), 4_usize);
    /// let matrix = Tensor::new(&data, layout!((4,4):(?ld,1))?)?;
    /// let mine = matrix.partition(layout!((2,2):(2,1)), 1)?; // the place (0,1)
    /// assert!(mine.iter().eq(&[1, 9, 3, 11]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If no place has this thread, or its place in some repeat overhangs the tensor. A divide that
    /// fails or depends on the run-time integers stops the build, and so do threads with a swizzle:
    ///
    /// ```compile_fail
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let _ = Tensor::new(&[0; 8], layout!(8:1)).unwrap().partition(layout!(Sw<1,0,1> o 4:1), 2);
    /// ```
    #[inline(always)]
    pub fn partition<M: StaticLayout>(
        self,
        threads: M,
        thread: usize,
    ) -> Result<Tensor<S, PartitionOf<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            require_unswizzled::<M>();
            require::<Places<M>, Typed<Places<M>>>();
            require::<Share<L::Inner, M>, Typed<Share<L::Inner, M>>>();
        }
        self.piece::<Own<Share<L::Inner, M>>, _, _, TILE>(
            Threads(threads),
            thread_place(&threads, thread)?,
        )
    }

    /// [`tile`](Self::tile), with a run-time [`Layout`](crate::Layout) unless the layout and the tiler
    /// are static. It takes any divide, but a run-time layout is 1 KB and much slower to index.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
    /// let data: Vec<i32> = (0..48).collect();
    /// let matrix = Tensor::new(&data, layout!((8,6):(6,1)))?;
    /// assert_eq!(matrix.local_tile(TileShape::<4, 3>, [1, 1])?[[0, 0]], 27);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the divide fails, if there is no such tile, or if this tile overhangs the tensor. For
    /// those at the edges there are [`chunks`](Self::chunks) and [`CoordTensor`](crate::tensor::CoordTensor).
    #[inline(always)]
    #[doc(alias = "inner_partition")]
    pub fn local_tile<T: AnyTiler, P: Selector>(
        self,
        tiler: T,
        tile: P,
    ) -> Result<Tensor<S, TileLayout<L, T, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Kept<L::Inner, T, P, REST>, Erased<Kept<L::Inner, T, P, REST>>>() };
        self.piece::<RunTime<Kept<L::Inner, T, P, REST>>, T, P, REST>(tiler, tile)
    }

    /// The element at one `place` of every tile.
    ///
    /// # Laws
    /// With `<m,n>` as the tiler, `outer_partition(.., [r, c])[[i, j]]` is `self[[i*m + r, j*n + c]]`.
    ///
    /// # Errors
    /// If the divide fails, if a tile has no such place, or if that of some tile overhangs.
    #[inline(always)]
    pub fn outer_partition<T: AnyTiler, P: Selector>(
        self,
        tiler: T,
        place: P,
    ) -> Result<Tensor<S, OuterLayout<L, T, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Kept<L::Inner, T, P, TILE>, Erased<Kept<L::Inner, T, P, TILE>>>() };
        self.piece::<RunTime<Kept<L::Inner, T, P, TILE>>, T, P, TILE>(tiler, place)
    }

    /// [`partition`](Self::partition) by any thread layout, with a run-time [`Layout`](crate::Layout)
    /// unless both are static: the [`outer_partition`](Self::outer_partition) at the thread's place.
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
    #[inline(always)]
    pub fn local_partition<M: AnyLayout>(
        self,
        threads: M,
        thread: usize,
    ) -> Result<Tensor<S, PartitionLayout<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            require_unswizzled::<M>();
            require::<Places<M>, Erased<Places<M>>>();
            require::<Share<L::Inner, M>, Erased<Share<L::Inner, M>>>();
        }
        self.piece::<RunTime<Share<L::Inner, M>>, _, _, TILE>(
            Threads(threads),
            thread_place(&threads, thread)?,
        )
    }

    /// The part that `selector` picks from one `HALF` of the divide, as the kind `K` types it.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "the callers have names for it")]
    pub(super) fn piece<K: Kind, T: AnyTiler, P: Selector, const HALF: usize>(
        self,
        tiler: T,
        selector: P,
    ) -> Result<Tensor<S, L::With<K::Layout<Kept<L::Inner, T, P, HALF>>>>, TensorError>
    where
        S: Borrowed,
    {
        let (kept, starts) = cut::<K, _, T, P, HALF>(self.inner(), &tiler)?;
        let moved = start::<_, T, P, HALF>(self.inner(), &tiler, &starts, selector, S::WRITABLE)?;
        // SAFETY: `start` refuses a part that overhangs or repeats an element, and `self` is consumed.
        Ok(unsafe { self.part(kept, moved) })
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
    #[inline(always)]
    pub fn tiles<T: AnyTiler>(self, tiler: T) -> Result<Tiles<S, L, T>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_even::<L::Inner, T>() };
        let (kept, starts) = cut::<RunTime<Kept<L::Inner, T, usize, REST>>, _, T, usize, REST>(
            self.inner(),
            &tiler,
        )?;
        check_even(kept.size().saturating_mul(starts.size()), self.size())?;
        // SAFETY: the first tile of an exact divide, and `self` is consumed.
        let first = unsafe { self.part(kept, 0) };
        Ok(Tiles { first, starts, indices: 0..starts.size() })
    }

    /// The same elements by (place in a tile, tile).
    ///
    /// # Errors
    /// If the divide fails, or some tile overhangs. With static operands, that stops the build.
    #[inline(always)]
    pub fn zipped_divide<T: AnyTiler>(
        self,
        tiler: T,
    ) -> Result<Tensor<S, DividedLayout<L, T>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_even::<L::Inner, T>() };
        let node = Call(op::ZippedDivide, (AsIs(*self.inner()), tiler.node()));
        let layout = derive::<RunTime<Divided<L::Inner, T>>, _>(node, || {
            Ok(self.inner().try_to_layout()?.zipped_divide_by(&tiler.to_tiler()?)?)
        })?;
        check_even(layout.size(), self.size())?;
        // SAFETY: an exact divide permutes the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }
}

/// Stops the build if the types tell that `T` does not divide `L` evenly.
#[track_caller]
const fn require_even<L: AnyLayout, T: AnyTiler>() {
    require::<Divided<L, T>, Erased<Divided<L, T>>>();
    if let (Some(covered), Some(layout)) = (Erased::<Divided<L, T>>::STATIC_SIZE, L::STATIC) {
        expect(check_even(covered, layout.size()));
    }
}

/// The tiles of a tensor, from [`Tensor::tiles`].
#[must_use = "iterators are lazy"]
pub struct Tiles<S, L: AnyMap, T: AnyTiler> {
    /// Only ever a pattern: its elements are not touched through it.
    first: Tensor<S, TileLayout<L, T>>,
    starts: Erased<Starts<L::Inner, T, usize, REST>>,
    indices: Range<usize>,
}

impl<S: Borrowed, L: AnyMap, T: AnyTiler> Tiles<S, L, T> {
    #[inline]
    fn take_tile(
        &mut self,
        pick: impl FnOnce(&mut Range<usize>) -> Option<usize>,
    ) -> Option<Tensor<S, TileLayout<L, T>>> {
        let moved = self.starts.sum_at_index(pick(&mut self.indices)?);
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
