//! Tiles that may overhang, with a predicate that says which of their elements exist.

#![allow(unsafe_code)]

use core::fmt;

use layout_core::each;

use super::cut::{cut, require_unswizzled, thread_place};
use super::expression::{Composed, Fixed, Own, Places, Share, TILE};
use super::reshape::require_inside;
use super::tiler::Threads;
use crate::tensor::algorithms::{check_sizes, check_static_sizes};
use crate::tensor::derived::{ComposeOf, FixOf, PartitionOf};
use crate::tensor::{
    Borrowed, Selector, Storage, StorageMut, Tensor, TensorError, TensorMut, TensorRef,
};
use crate::typed::ON_GPU;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::AllKnown;
use crate::typed::expression::part::{Typed, require};
use crate::{AnyLayout, Static, StaticLayout};

/// The most modes of a [`TileShape`](crate::tensor::TileShape).
pub(crate) const AXES: usize = 4;

/// A tile of a fixed shape that may overhang its tensor, or a part of such a tile. It comes from
/// [`Tensor::masked_tile`] and [`Tensor::cover`].
///
/// [`get`](Self::get) gives `None` for an element outside the tensor: the edge predicate. Most tiles
/// have none, and [`full`](Self::full) gives those as a plain tensor, which checks nothing for each
/// element. `C` is a static layout that says where in the tile each element is.
///
/// ```
/// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
/// let (data, m, n) = (Vec::from_iter(0..35), 5_usize, 7_usize);
/// let matrix = Tensor::new(&data, layout!((?m,?n):(?n,1))?)?;
/// let corner = matrix.masked_tile(TileShape::<4, 4>, [1, 1])?;
/// assert!(corner.full().is_none());
/// assert_eq!((corner.get([0, 2]), corner.get([0, 3])), (Some(&34), None));
///
/// let mine = corner.partition(layout!((2,2):(2,1)), 0)?;
/// assert_eq!([0, 1, 2, 3].map(|i| mine.get(i)), [Some(&32), None, Some(&34), None]);
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
// The invariant: the tensor's own holds for each coordinate whose place is below `room`. The layout
// and the places have modes of the same sizes.
#[derive(Clone, Copy)]
pub struct Masked<S, L, C> {
    pub(super) tile: Tensor<S, L>,
    /// From a coordinate here to how far it lies from `origin`. No stride is negative.
    pub(super) places: C,
    pub(super) origin: [usize; AXES],
    /// How much of the tensor lies from `origin` on. It need not count what is beyond the tile.
    pub(super) room: [u32; AXES],
}

impl<S: Storage, L: AnyLayout, C: StaticLayout> Masked<S, L, C> {
    /// The coordinate that its first element has in the tensor, or would have. It has an entry for
    /// each mode of that.
    #[inline(always)]
    pub fn origin<const RANK: usize>(&self) -> [usize; RANK] {
        keep_call_site!();
        const { assert!(RANK <= AXES, "a masked tile has at most four modes") };
        core::array::from_fn(|axis| self.origin[axis])
    }

    /// The number of coordinates, whether or not their elements exist.
    #[inline(always)]
    pub fn size(&self) -> usize {
        C::SIZE
    }

    /// The element at `coordinate`, or `None` if that lies outside the tensor or this part.
    #[inline(always)]
    pub fn get<P: Selector>(&self, coordinate: P) -> Option<&S::Element> {
        let position = self.find(coordinate)?;
        // SAFETY: the element exists.
        Some(unsafe { self.tile.base().add(position).as_ref() })
    }

    #[inline(always)]
    fn find(&self, coordinate: impl Selector) -> Option<usize> {
        let sum = coordinate.find(self.tile.layout())?;
        self.is_within(coordinate.place(&self.places)).then(|| self.tile.place(sum))
    }

    /// [`find`](Self::find) in a loop over all indices. Unrolled, the sum is a constant times each
    /// stride, which a GPU adds to an address in one instruction if it was not cut to 32 bits.
    #[inline(always)]
    fn find_in_turn(&self, index: usize) -> Option<usize> {
        let (layout, (swizzle, start)) = (self.tile.layout(), self.tile.layout().swizzle_stage());
        if !ON_GPU || swizzle.bits() > 0 || start != 0 {
            return self.find(index);
        }
        let exists = self.is_within(self.places.coord_at_index(index));
        exists.then(|| self.tile.place(layout.signed_at_index(index)))
    }

    #[inline(always)]
    pub(super) fn is_within(&self, place: [usize; AXES]) -> bool {
        let mut within = true;
        each!(axis in 0, AXES => { within &= (place[axis] as u32) < self.room[axis] });
        within
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.is_within(self.places.coord_at_index(C::SIZE - 1))
    }

    /// The same as a plain tensor, if all of its elements exist.
    #[inline(always)]
    pub fn full(&self) -> Option<TensorRef<'_, S::Element, L>> {
        self.is_full().then(|| self.tile.view())
    }

    /// A predicated load: `tile[i] = self[i]` wherever that exists. The other elements of `tile` stay.
    ///
    /// # Errors
    /// If the sizes differ. With a static size, that stops the build.
    #[inline(always)]
    pub fn load<R, M>(&self, tile: &mut Tensor<R, M>) -> Result<(), TensorError>
    where
        R: StorageMut<Element = S::Element>,
        S::Element: Copy,
        M: AnyLayout,
    {
        keep_call_site!();
        const { check_static_sizes::<C, M>() };
        // A GPU predicates each access at little cost, and a second path would double the code.
        if !ON_GPU && let Some(full) = self.full() {
            return tile.copy_from(&full);
        }
        check_sizes(C::SIZE, tile.size())?;
        each!(index in 0, C::SIZE => {
            if let Some(position) = self.find_in_turn(index) {
                // SAFETY: the element exists.
                tile[index] = unsafe { self.tile.base().add(position).read() };
            }
        });
        Ok(())
    }

    /// As [`Tensor::partition`]. The threads must divide the tile, but not the tensor.
    ///
    /// # Errors
    /// The same.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is masked")]
    pub fn partition<M: StaticLayout>(
        self,
        threads: M,
        thread: usize,
    ) -> Result<Masked<S, PartitionOf<L, M>, PartitionOf<C, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            require_unswizzled::<M>();
            require::<Places<M>, Typed<Places<M>>>();
            require::<Share<L, M>, Typed<Share<L, M>>>();
            require::<Share<C, M>, Typed<Share<C, M>>>();
        }
        let (tiler, place) = (Threads(threads), thread_place(&threads, thread)?);
        let (places, starts) = cut::<AllKnown, C, _, usize, TILE>(&self.places, &tiler)?;
        let tile = self.tile.piece::<Own<Share<L, M>>, _, usize, TILE>(tiler, place)?;
        Ok(Masked::moved(tile, places, self.origin, self.room, starts.coord_at_index(place)))
    }

    /// As [`Tensor::fix`].
    ///
    /// # Errors
    /// The same.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is masked")]
    pub fn fix<P: Selector>(
        self,
        selector: P,
    ) -> Result<Masked<S, FixOf<L, P>, FixOf<C, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Fixed<C, P>, Typed<Fixed<C, P>>>() };
        let tile = self.tile.fixed::<Own<Fixed<L, P>>, P>(selector)?;
        Ok(Masked::moved(
            tile,
            Static::Static,
            self.origin,
            self.room,
            selector.place(&self.places),
        ))
    }

    /// As [`Tensor::compose`], with a layout that is a tuple and has no negative stride.
    ///
    /// # Errors
    /// The same.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is masked")]
    pub fn compose<M: StaticLayout>(
        self,
        inner: M,
    ) -> Result<Masked<S, ComposeOf<L, M>, ComposeOf<C, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            // A bare one could be split into modes in one way for the elements, and another for their places.
            assert!(
                M::LAYOUT.depth() > 0,
                "a masked tile is composed with a tuple: write `(8):(1)` for `8:1`"
            );
            require_inside::<C, M, Typed<Composed<C, M>>>(S::WRITABLE);
            require::<Composed<L, M>, Typed<Composed<L, M>>>();
        }
        let tile = self.tile.composed::<Own<Composed<L, M>>, M>(inner)?;
        Ok(Masked { tile, places: Static::Static, origin: self.origin, room: self.room })
    }

    /// A part that starts `by` further on than `origin`.
    #[inline(always)]
    fn moved(
        tile: Tensor<S, L>,
        places: C,
        mut origin: [usize; AXES],
        mut room: [u32; AXES],
        by: [usize; AXES],
    ) -> Self {
        each!(axis in 0, AXES => {
            (origin[axis], room[axis]) = (origin[axis] + by[axis], room[axis].saturating_sub(by[axis] as u32));
        });
        Self { tile, places, origin, room }
    }
}

impl<S: StorageMut, L: AnyLayout, C: StaticLayout> Masked<S, L, C> {
    /// [`get`](Self::get), for writing.
    #[inline(always)]
    pub fn get_mut<P: Selector>(&mut self, coordinate: P) -> Option<&mut S::Element> {
        let position = self.find(coordinate)?;
        // SAFETY: the element exists, and `self` is borrowed exclusively.
        Some(unsafe { self.tile.base_mut().add(position).as_mut() })
    }

    /// [`full`](Self::full), for writing.
    #[inline(always)]
    pub fn full_mut(&mut self) -> Option<TensorMut<'_, S::Element, L>> {
        if self.is_full() { Some(self.tile.view_mut()) } else { None }
    }

    /// This tile, borrowed, so that taking a part does not consume it.
    #[inline(always)]
    pub fn view_mut(&mut self) -> Masked<crate::tensor::Unique<'_, S::Element>, L, C> {
        Masked {
            tile: self.tile.view_mut(),
            places: self.places,
            origin: self.origin,
            room: self.room,
        }
    }

    /// A predicated store: `self[i] = tile[i]` wherever the former exists.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    #[inline(always)]
    pub fn store<R, M>(&mut self, tile: &Tensor<R, M>) -> Result<(), TensorError>
    where
        R: Storage<Element = S::Element>,
        S::Element: Copy,
        M: AnyLayout,
    {
        keep_call_site!();
        const { check_static_sizes::<M, C>() };
        if !ON_GPU && let Some(mut full) = self.full_mut() {
            return full.copy_from(tile);
        }
        check_sizes(tile.size(), C::SIZE)?;
        each!(index in 0, C::SIZE => {
            if let Some(position) = self.find_in_turn(index) {
                // SAFETY: the element exists, and `self` is borrowed exclusively.
                unsafe { self.tile.base_mut().add(position).write(tile[index]) };
            }
        });
        Ok(())
    }
}

impl<S: Storage, L: AnyLayout, C: StaticLayout> fmt::Debug for Masked<S, L, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Masked")
            .field("layout", self.tile.layout())
            .field("origin", &self.origin)
            .field("is_full", &self.is_full())
            .finish_non_exhaustive()
    }
}
