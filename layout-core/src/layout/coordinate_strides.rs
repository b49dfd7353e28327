//! Layouts whose values are coordinates.

use super::{Layout, to_i64, to_usize};
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Slot, Tree};
use crate::tree::{Digits, Shown};
use crate::{Error, IntTuple};

impl Layout {
    /// Whether its strides are coordinates such as `1@0`, and its values tuples.
    pub const fn has_coordinate_strides(&self) -> bool {
        self.has_coordinates
    }

    /// Refuses strides that cannot be added, and says whether they are coordinates.
    pub(super) const fn check_bases(&self) -> Result<bool, Error> {
        let (mut found, mut nested) = (false, false);
        each!(i in 0, self.tree.len => {
            let basis = self.tree.slots[i].basis;
            if basis.is_coordinate() {
                (found, nested) = (true, nested || basis.inner().0 != 0);
                each!(j in 0, self.tree.len => {
                    let other = &self.tree.slots[j];
                    // The 0 of an origin stands for a tuple of zeros too.
                    let is_enclosed = self.tree.slots[i].stride != 0 && basis.encloses(other.basis);
                    if is_enclosed || other.moves() && !other.basis.is_coordinate() {
                        refuse!(MixedStrides, Blame::Stride(1, j as u8));
                    }
                });
            }
        });
        if nested {
            // Each level has an entry for every index up to its highest, which can be too many.
            tri!(self.coprofile());
        }
        Ok(found)
    }

    /// The value of a layout with coordinate strides, as `N` integers: the position that an edge
    /// predicate tests. Nested entries need [`crd2idx`](Self::crd2idx).
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let tiles: Layout = "zipped_divide(make_identity_layout((10,7)), <4,3>)".parse()?;
    /// assert_eq!(tiles.coord_at([1, 8]), [9, 6]);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Panics
    /// Where [`try_coord_at`](Self::try_coord_at) fails.
    #[track_caller]
    pub const fn coord_at<const RANK: usize, const N: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> [usize; N] {
        unwrap!(self.try_coord_at(coordinate))
    }

    /// [`coord_at`](Self::coord_at) for a 1-D coordinate.
    ///
    /// # Panics
    /// Where [`try_coord_at_index`](Self::try_coord_at_index) fails.
    #[track_caller]
    pub const fn coord_at_index<const N: usize>(&self, index: usize) -> [usize; N] {
        unwrap!(self.try_coord_at_index(index))
    }

    /// [`coord_at`](Self::coord_at), checked.
    ///
    /// # Errors
    /// On a wrong rank or overflow, or unless every stride is `n@i` with `n >= 0` and `i < N`.
    pub const fn try_coord_at<const RANK: usize, const N: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> Result<[usize; N], Error> {
        let value = match self.split_modes(&coordinate) {
            Ok(digits) => self.axes(&digits),
            Err(error) => Err(error),
        };
        during!("coord_at"(self.shown(), Shown::Ints(&coordinate)), value)
    }

    /// [`coord_at_index`](Self::coord_at_index), checked.
    ///
    /// # Errors
    /// On overflow, or unless every stride is `n@i` with `n >= 0` and `i < N`.
    pub const fn try_coord_at_index<const N: usize>(
        &self,
        index: usize,
    ) -> Result<[usize; N], Error> {
        let mut digits = [0; MAX_LEAVES];
        self.tree.root().split_index(tri!(to_i64(index)), &mut digits);
        during!("coord_at_index"(self.shown(), Shown::Ints(&[index])), self.axes(&digits))
    }

    const fn axes<const N: usize>(&self, digits: &Digits) -> Result<[usize; N], Error> {
        tri!(self.require_axes(N));
        let mut value = [0; N];
        each!(axis in 0, N => {
            let basis = tri!(Basis::OFFSET.within(axis as i64));
            value[axis] = tri!(to_usize(tri!(self.tree.root().component(digits, basis))));
        });
        Ok(value)
    }

    /// Refuses a layout whose values are not `count` unsigned integers.
    pub(crate) const fn require_axes(&self, count: usize) -> Result<(), Error> {
        tri!(self.require_plain(0));
        each!(i in 0, self.tree.len => {
            let slot = &self.tree.slots[i];
            let expected = "flat coordinate strides such as 1@0";
            match (slot.basis.depth(), slot.basis.index(0)) {
                _ if slot.stride == 0 => {}
                _ if slot.stride < 0 => refuse!(NegativeStride { stride: slot.stride }),
                (1, Some(axis)) if axis < count => {}
                (1, Some(axis)) => refuse!(TooManyModes { found: axis + 1, limit: count }),
                (0, _) => refuse!(WrongOperand { expected, found: "an integer stride" }),
                _ => refuse!(WrongOperand { expected, found: "a nested one" }),
            }
        });
        Ok(())
    }

    pub(super) const fn coordinate_value(&self, digits: &Digits) -> Result<IntTuple, Error> {
        let mut value = Tree::EMPTY;
        tri!(self.push_entry(Basis::OFFSET, digits, &mut value));
        Ok(IntTuple(tri!(value.finish())))
    }

    const fn push_entry(&self, basis: Basis, digits: &Digits, out: &mut Tree) -> Result<(), Error> {
        let mut entries = 0;
        each!(i in 0, self.tree.len => {
            let inner = self.tree.slots[i].basis;
            if let (true, Some(index)) = (basis.encloses(inner), inner.index(basis.depth())) {
                entries = if index < entries { entries } else { index + 1 };
            }
        });
        if entries == 0 {
            out.push(Slot::new(tri!(self.tree.root().component(digits, basis)), 0));
            return Ok(());
        }
        out.open();
        each!(index in 0, entries => { tri!(self.push_entry(tri!(basis.entry(index)), digits, out)) });
        out.close();
        Ok(())
    }

    /// The [`cosize`](Self::cosize) along each coordinate of the values; for integer strides, the
    /// cosize itself.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(4,2,8):(1@1,4@1,2@0)".parse()?;
    /// assert_eq!(layout.coshape()?.to_string(), "(15,8)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On overflow, and for a swizzled layout where [`try_cosize`](Self::try_cosize) fails.
    pub const fn coshape(&self) -> Result<IntTuple, Error> {
        if !self.has_coordinates {
            return Ok(IntTuple::int(tri!(self.try_cosize()) as i64));
        }
        let mut digits = [0; MAX_LEAVES];
        each!(i in 0, self.tree.len => {
            digits[i] = (self.tree.slots[i].extent - 1) * self.tree.slots[i].stride.signum();
        });
        let mut shape = tri!(self.coordinate_value(&digits));
        each!(i in 0, shape.0.len => { shape.0.slots[i].extent += 1 });
        Ok(shape)
    }

    /// The nesting of the values, as a tuple of zeros.
    ///
    /// # Errors
    /// If that tuple would pass the [`limits`](crate::limits).
    pub const fn coprofile(&self) -> Result<IntTuple, Error> {
        self.coordinate_value(&[0; MAX_LEAVES])
    }

    /// The layout that gives entry `axis` of this one's values.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(4,8):(1@1,2@0)".parse()?;
    /// assert_eq!(layout.component(0)?.to_string(), "(4,8):(0,2)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has integer strides.
    pub const fn component(&self, axis: usize) -> Result<Self, Error> {
        during!("component"(self.shown(), Shown::Ints(&[axis])), self.project(axis))
    }

    const fn project(&self, axis: usize) -> Result<Self, Error> {
        let mut tree = self.tree;
        each!(i in 0, tree.len => {
            let slot = &mut tree.slots[i];
            match slot.basis.index(0) {
                Some(index) if index == axis => slot.basis = slot.basis.inner(),
                None if slot.moves() => {
                    refuse!(WrongOperand { expected: "coordinate strides", found: "an integer" });
                }
                _ => slot.set_stride(0, Basis::OFFSET),
            }
        });
        self.with_tree(&tree)
    }
}
