//! Tensors of coordinates, which say where a tile's elements are and which of them exist.

use layout_core::lower::{Cut, Half};

use super::algorithms::check_sizes;
use super::parts::cut::{compose_inside, cut_values, fix_values, thread_index, thread_tiler};
use super::parts::tiler::tuple;
use super::walk::Walk;
use super::{AnyTiler, Selector, Storage, StorageMut, Tensor, TensorError};
use crate::{AnyLayout, AnyMap, Layout};

/// CuTe's identity tensor: its element at each coordinate of a shape is that coordinate.
///
/// Tile it as you would the data. It has no storage, so its tiles may overhang, and an element that
/// lies outside the shape reads as `None`: the edge predicate.
///
/// ```
/// # use layout_dsl::{Layout, layout, tensor::{CoordTensor, Tensor}};
/// let matrix = Tensor::filled(Layout::row_major(&[1000, 300].into())?, 1.0_f32)?;
/// let corner = CoordTensor::identity([1000, 300])?.local_tile([128, 64], [7, 4])?;
/// assert_eq!(corner.at([0, 0])?, Some([896, 256]));
/// assert_eq!(corner.iter().flatten().count(), 104 * 44);
///
/// let mut tile = Tensor::zeros(layout!(Sw<3,3,3> o (128,64):(64,1)))?;
/// corner.load(&matrix, &mut tile)?;
/// assert_eq!((tile[[103, 43]], tile[[103, 44]]), (1.0, 0.0));
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CoordTensor<const RANK: usize> {
    /// Each stride is 0 or a positive `n@i` with `i < RANK`, and each value fits `usize`.
    layout: Layout,
    origin: [usize; RANK],
    bounds: [usize; RANK],
}

impl<const RANK: usize> CoordTensor<RANK> {
    /// The coordinates of a tensor whose modes have these extents: CuTe's `make_identity_tensor`.
    ///
    /// # Errors
    /// If an extent is 0, or their product does not fit `i64`.
    pub fn identity(extents: [usize; RANK]) -> Result<Self, TensorError> {
        let layout = Layout::identity(&tuple(&extents)?)?;
        Ok(Self { layout, origin: [0; RANK], bounds: extents })
    }

    /// The layout, whose strides are coordinates. Its values count from [`origin`](Self::origin).
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The first element, whether or not it lies within the bounds.
    pub fn origin(&self) -> [usize; RANK] {
        self.origin
    }

    /// The extents that were given to [`identity`](Self::identity).
    pub fn bounds(&self) -> [usize; RANK] {
        self.bounds
    }

    /// The element that `selector` fixes, or `None` if it lies outside the bounds. A free mode counts as 0.
    ///
    /// # Errors
    /// If the selector has the wrong rank, or is outside this tensor's own shape.
    pub fn at(&self, selector: impl Selector) -> Result<Option<[usize; RANK]>, TensorError> {
        Ok(self.within_bounds(self.start(&self.layout, selector)?))
    }

    /// The elements by rising 1-D coordinate, with `None` for those outside the bounds.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<[usize; RANK]>> + Clone + use<RANK> {
        let this = *self;
        let mut axes: [Walk; RANK] = core::array::from_fn(|axis| {
            let along = self.layout.component(axis).unwrap_or_else(|error| error.panic());
            Walk::new(&along, self.origin[axis] as i64)
        });
        (0..self.layout.size()).map(move |_| {
            this.within_bounds(
                axes.each_mut().map(|axis| axis.next().map_or(usize::MAX, isize::cast_unsigned)),
            )
        })
    }

    /// Whether every element lies within the bounds, so that no predicate is needed.
    pub fn is_interior(&self) -> bool {
        matches!(self.at(self.layout.size() - 1), Ok(Some(_)))
    }

    /// As [`Tensor::slice`].
    ///
    /// # Errors
    /// If the selector has the wrong rank or is out of range.
    pub fn slice<P: Selector>(&self, selector: P) -> Result<Self, TensorError> {
        self.part(&Cut { kept: fix_values::<P>(&self.layout)?, starts: self.layout }, selector)
    }

    /// As [`Tensor::local_tile`], but the tile may overhang.
    ///
    /// # Errors
    /// If the divide fails, or there is no such tile.
    pub fn local_tile<P: Selector>(
        &self,
        tiler: impl AnyTiler,
        tile: P,
    ) -> Result<Self, TensorError> {
        self.part(&cut_values::<P>(&self.layout, &tiler.to_tiler()?, Half::Rest)?, tile)
    }

    /// As [`Tensor::outer_partition`], but the part may overhang.
    ///
    /// # Errors
    /// If the divide fails, or a tile has no such place.
    pub fn outer_partition<P: Selector>(
        &self,
        tiler: impl AnyTiler,
        place: P,
    ) -> Result<Self, TensorError> {
        self.part(&cut_values::<P>(&self.layout, &tiler.to_tiler()?, Half::Tile)?, place)
    }

    /// As [`Tensor::local_partition`], but the part may overhang.
    ///
    /// # Errors
    /// If the divide fails, or there is no such thread.
    pub fn local_partition(
        &self,
        threads: impl AnyLayout,
        thread: usize,
    ) -> Result<Self, TensorError> {
        let threads = threads.try_to_layout()?;
        self.outer_partition(thread_tiler(&threads)?, thread_index(&threads, thread)?)
    }

    /// As [`Tensor::composition`].
    ///
    /// # Errors
    /// If the composition fails, or `inner` leaves this tensor's own shape or has a negative stride.
    pub fn composition(&self, inner: impl AnyLayout) -> Result<Self, TensorError> {
        self.with(compose_inside(&self.layout, &inner.try_to_layout()?)?, self.origin)
    }

    /// A predicated load: `tile[i] = whole[self[i]]` wherever `self[i]` exists. The other elements
    /// of `tile` stay as they are.
    ///
    /// # Errors
    /// If the extents of `whole` are not the bounds, or `tile` has another size than this tensor.
    pub fn load<T: Clone>(
        &self,
        whole: &Tensor<impl Storage<Element = T>, impl AnyMap>,
        tile: &mut Tensor<impl StorageMut<Element = T>, impl AnyMap>,
    ) -> Result<(), TensorError> {
        self.check_bounds(&whole.inner().try_to_layout()?)?;
        check_sizes(self.layout.size(), tile.size())?;
        for (element, coordinate) in tile.iter_mut().zip(self.iter()) {
            if let Some(source) = coordinate.and_then(|coordinate| whole.get(coordinate)) {
                element.clone_from(source);
            }
        }
        Ok(())
    }

    /// A predicated store: `whole[self[i]] = tile[i]` wherever `self[i]` exists.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn store<T: Clone>(
        &self,
        tile: &Tensor<impl Storage<Element = T>, impl AnyMap>,
        whole: &mut Tensor<impl StorageMut<Element = T>, impl AnyMap>,
    ) -> Result<(), TensorError> {
        self.check_bounds(&whole.inner().try_to_layout()?)?;
        check_sizes(tile.size(), self.layout.size())?;
        for (element, coordinate) in tile.iter().zip(self.iter()) {
            if let Some(target) = coordinate.and_then(|coordinate| whole.get_mut(coordinate)) {
                target.clone_from(element);
            }
        }
        Ok(())
    }

    fn check_bounds(&self, whole: &Layout) -> Result<(), TensorError> {
        if whole.rank() != RANK {
            return Err(TensorError::RankMismatch { found: whole.rank(), expected: RANK });
        }
        let extents = whole.modes().map(|mode| mode.size());
        match extents.zip(self.bounds).enumerate().find(|(_, (extent, bound))| extent != bound) {
            Some((mode, (extent, bound))) => Err(TensorError::WrongBounds { mode, extent, bound }),
            None => Ok(()),
        }
    }

    fn within_bounds(&self, coordinate: [usize; RANK]) -> Option<[usize; RANK]> {
        coordinate
            .iter()
            .zip(&self.bounds)
            .all(|(index, bound)| index < bound)
            .then_some(coordinate)
    }

    /// The origin, moved by the value of `starts` at `selector`.
    fn start(
        &self,
        starts: &Layout,
        selector: impl Selector,
    ) -> Result<[usize; RANK], TensorError> {
        let index = selector.locate(&Layout::column_major(&starts.shape())?)?;
        let moved: [usize; RANK] = starts.try_coord_at_index(index as usize)?;
        Ok(core::array::from_fn(|axis| self.origin[axis].saturating_add(moved[axis])))
    }

    fn part(&self, cut: &Cut, selector: impl Selector) -> Result<Self, TensorError> {
        self.with(cut.kept, self.start(&cut.starts, selector)?)
    }

    fn with(&self, layout: Layout, origin: [usize; RANK]) -> Result<Self, TensorError> {
        // The furthest element must fit too.
        let furthest: [usize; RANK] = layout.try_coord_at_index(layout.size() - 1)?;
        tuple(&core::array::from_fn::<_, RANK, _>(|axis| {
            origin[axis].saturating_add(furthest[axis])
        }))?;
        Ok(Self { layout, origin, ..*self })
    }
}
