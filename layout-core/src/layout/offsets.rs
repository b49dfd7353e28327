//! From coordinates to offsets, and back.

use super::{Layout, to_i64, to_usize};
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Digits, Part, Prefix, Shown, Symbol};
use crate::{Error, IntTuple};

impl Layout {
    /// The offset of a coordinate with one integer for each mode. Past the end of a mode, its last
    /// leaf extends.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(4,(2,4)):(8,(4,1))".parse()?;
    /// assert_eq!(layout.at([2, 3]), 21);
    /// assert_eq!(layout.at_index(14), 21);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Panics
    /// Where [`try_at`](Self::try_at) fails.
    #[track_caller]
    pub const fn at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> usize {
        unwrap!(self.try_at(coordinate))
    }

    /// The offset of a 1-D coordinate, in which the first leaf varies fastest.
    ///
    /// # Panics
    /// Where [`try_at_index`](Self::try_at_index) fails.
    #[track_caller]
    pub const fn at_index(&self, index: usize) -> usize {
        unwrap!(self.try_at_index(index))
    }

    /// [`at`](Self::at), checked.
    ///
    /// # Errors
    /// On a wrong rank or overflow, and for a layout with negative or coordinate strides.
    pub const fn try_at<const RANK: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> Result<usize, Error> {
        during!(
            "at"(self.shown(), Shown::Ints(&coordinate)),
            self.unsigned(self.by_mode(&coordinate))
        )
    }

    /// [`at_index`](Self::at_index), checked.
    ///
    /// # Errors
    /// On overflow, and for a layout with negative or coordinate strides.
    pub const fn try_at_index(&self, index: usize) -> Result<usize, Error> {
        let offset = self.by_index(tri!(to_i64(index)));
        during!("at_index"(self.shown(), Shown::Ints(&[index])), self.unsigned(offset))
    }

    /// [`at`](Self::at) for a layout whose strides may be negative.
    ///
    /// # Panics
    /// Where [`try_signed_at`](Self::try_signed_at) fails.
    #[track_caller]
    pub const fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        unwrap!(self.try_signed_at(coordinate))
    }

    /// [`at_index`](Self::at_index) for a layout whose strides may be negative.
    ///
    /// # Panics
    /// Where [`try_signed_at_index`](Self::try_signed_at_index) fails.
    #[track_caller]
    pub const fn signed_at_index(&self, index: usize) -> i64 {
        unwrap!(self.try_signed_at_index(index))
    }

    /// [`signed_at`](Self::signed_at), checked.
    ///
    /// # Errors
    /// On a wrong rank or overflow, and for a layout with coordinate strides.
    pub const fn try_signed_at<const RANK: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> Result<i64, Error> {
        during!("signed_at"(self.shown(), Shown::Ints(&coordinate)), self.by_mode(&coordinate))
    }

    /// [`signed_at_index`](Self::signed_at_index), checked.
    ///
    /// # Errors
    /// On overflow, and for a layout with coordinate strides.
    pub const fn try_signed_at_index(&self, index: usize) -> Result<i64, Error> {
        during!(
            "signed_at_index"(self.shown(), Shown::Ints(&[index])),
            self.by_index(tri!(to_i64(index)))
        )
    }

    /// The value at a coordinate of any form, in which an integer may stand for a whole tuple. It is
    /// an integer, or a tuple if the layout has coordinate strides.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(4,(2,4)):(8,(4,1))".parse()?;
    /// assert_eq!(layout.crd2idx(&"(2,(1,1))".parse()?)?, 21);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the coordinate has a tuple of the wrong length, or one where the shape has an integer.
    pub const fn crd2idx(&self, coordinate: &IntTuple) -> Result<IntTuple, Error> {
        let value = match self.tree.root().split_coordinate(&coordinate.0) {
            Ok(digits) => self.value(&digits),
            Err(error) => Err(error),
        };
        during!("crd2idx"(coordinate.shown(), self.shown()), value)
    }

    pub(super) const fn value(&self, digits: &Digits) -> Result<IntTuple, Error> {
        if self.has_coordinates {
            return self.coordinate_value(digits);
        }
        Ok(IntTuple::int(tri!(self.offset(digits))))
    }

    const fn offset(&self, digits: &Digits) -> Result<i64, Error> {
        if self.has_coordinates {
            refuse!(CoordinateStride);
        }
        let offset = tri!(self.tree.root().component(digits, Basis::OFFSET));
        match self.prefix {
            Some(prefix) => Ok(prefix.on_elements.apply(add!(prefix.offset, offset))),
            None => Ok(offset),
        }
    }

    pub(crate) const fn by_index(&self, index: i64) -> Result<i64, Error> {
        let mut digits = [0; MAX_LEAVES];
        self.tree.root().split_index(index, &mut digits);
        self.offset(&digits)
    }

    const fn by_mode(&self, coordinate: &[usize]) -> Result<i64, Error> {
        self.offset(&tri!(self.split_modes(coordinate)))
    }

    pub(super) const fn split_modes(&self, coordinate: &[usize]) -> Result<Digits, Error> {
        let (mut modes, mut digits, mut rank) = (self.tree.root().modes(), [0; MAX_LEAVES], 0);
        while let Some(mode) = modes.next() {
            if rank < coordinate.len() {
                mode.split_index(tri!(to_i64(coordinate[rank])), &mut digits);
            }
            rank += 1;
        }
        if rank != coordinate.len() {
            refuse!(RankMismatch { found: coordinate.len(), expected: rank });
        }
        Ok(digits)
    }

    const fn unsigned(&self, offset: Result<i64, Error>) -> Result<usize, Error> {
        tri!(self.require_unsigned());
        to_usize(tri!(offset))
    }

    /// Refuses a layout whose values are not all `usize`.
    pub(crate) const fn require_unsigned(&self) -> Result<(), Error> {
        if self.has_coordinates {
            refuse!(CoordinateStride);
        }
        each!(i in 0, self.tree.len => {
            if let number @ ..0 = self.tree.slots[i].stride {
                refuse!(SignedLayout { number });
            }
        });
        if let Some(Prefix { offset: number @ ..0, .. }) = self.prefix {
            refuse!(SignedLayout { number });
        }
        Ok(())
    }

    /// The coordinate, with one integer for each leaf, that has this offset. Leaves of stride 0
    /// get 0.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let padded: Layout = "(4,8):(9,1)".parse()?;
    /// assert_eq!(padded.offset2crd(21)?.to_string(), "(2,3)");
    /// assert!(padded.offset2crd(8).is_err());
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or the leaves overlap or interleave.
    pub const fn offset2crd(&self, offset: i64) -> Result<IntTuple, Error> {
        during!("offset2crd"(Shown::Int(offset), self.shown()), self.locate(offset))
    }

    const fn locate(&self, offset: i64) -> Result<IntTuple, Error> {
        tri!(self.tree.root().require_offsets());
        let (order, mut coordinate, mut span) = (self.tree.order_by_stride(), self.shape(), 1);
        each!(step in 0, self.tree.len => {
            let slot = &self.tree.slots[order[step]];
            if slot.moves() && slot.stride.abs() < span {
                refuse!(Overlap { stride: slot.stride, span });
            }
            span += (slot.extent - 1) * slot.stride.abs();
        });
        let inner = self.element_swizzle().apply(offset) as i128;
        let mut rest = inner - (self.swizzle_offset() + self.lowest) as i128;
        each!(step in 0, self.tree.len => {
            let i = order[self.tree.len - 1 - step];
            let slot = &self.tree.slots[i];
            let digit = if slot.moves() { rest / slot.stride.abs() as i128 } else { 0 };
            if rest < 0 || digit >= slot.extent as i128 {
                refuse!(NoCoordinate { offset });
            }
            rest -= digit * slot.stride.abs() as i128;
            coordinate.0.slots[i].extent =
                if slot.stride < 0 { slot.extent - 1 - digit as i64 } else { digit as i64 };
        });
        if rest != 0 {
            refuse!(NoCoordinate { offset });
        }
        Ok(coordinate)
    }
}

impl Part<'_> {
    /// The sum of digit times stride over the leaves of one basis.
    pub(crate) const fn component(self, digits: &Digits, basis: Basis) -> Result<i64, Error> {
        self.coefficient(digits, basis, None)
    }

    /// The same for the leaves whose strides are multiples of `symbol`, in units of it.
    pub(crate) const fn coefficient(
        self,
        digits: &Digits,
        basis: Basis,
        symbol: Option<Symbol>,
    ) -> Result<i64, Error> {
        let mut sum = 0;
        each!(i in self.start, self.end => {
            if self.slots[i].basis.0 == basis.0 && Symbol::same(self.slots[i].stride_symbol, symbol) {
                sum = add!(sum, mul!(digits[i], self.slots[i].stride));
            }
        });
        Ok(sum)
    }
}
