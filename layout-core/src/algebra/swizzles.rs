//! Swizzles that meet each other, stand on the right, or are inverted.

use crate::base::error::Blame;
use crate::layout::smear;
use crate::tree::{Prefix, Shown, Slot};
use crate::{Error, IntTuple, Layout, Placed, Swizzle};

impl Swizzle {
    /// The one swizzle that equals `inner` followed by `self`.
    ///
    /// ```
    /// # use layout_core::Swizzle;
    /// assert_eq!(Swizzle::new(1, 5, 3)?.composition(Swizzle::new(2, 3, 3)?), Swizzle::new(3, 3, 3));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none: the shifts differ, or the fields do not join into one.
    pub const fn composition(self, inner: Self) -> Result<Self, Error> {
        let source = self.source_mask() ^ inner.source_mask();
        let target = self.target_mask() ^ inner.target_mask();
        let independent = self.source_mask() & inner.target_mask() == 0;
        let result = if self.bits() == 0
            || inner.bits() == 0
            || self.shift() == inner.shift() && independent
        {
            Self::from_masks(source, target)
        } else {
            Err(Error::new(crate::ErrorKind::BadMasks { source, target }))
        };
        during!("compose_swizzles"(Shown::Swizzle(self), Shown::Swizzle(inner)), result)
    }
}

impl Layout {
    /// `swizzle o offset o self`, if that takes only one swizzle.
    pub(crate) const fn reswizzled(&self, swizzle: Swizzle, offset: i64) -> Result<Self, Error> {
        let (own, layout) = (self.element_swizzle(), self.unswizzled());
        match swizzle.composition(own) {
            Ok(both) if own.bits() == 0 || offset == 0 => {
                let offset = add!(offset, self.swizzle_offset());
                if both.bits() > 0 {
                    return layout.swizzled(both, offset);
                }
                Placed { origin: IntTuple::int(offset), layout }.to_layout()
            }
            _ => refuse!(SecondSwizzle),
        }
    }

    /// Whether the swizzle changes no offset, since none has a bit that it reads.
    const fn is_idly_swizzled(&self) -> bool {
        let source = self.element_swizzle().source_mask();
        source == 0 || self.lowest == 0 && smear(self.highest) & source == 0
    }

    /// The length of the aligned blocks that the swizzle keeps each offset in.
    const fn swizzle_block(&self) -> i64 {
        smear(self.element_swizzle().target_mask()) + 1
    }

    /// Refuses a swizzle unless the offsets are, in some order, those without it.
    pub(super) const fn require_same_image(&self) -> Result<(), Error> {
        let (swizzle, run) =
            (self.element_swizzle(), tri!(self.unswizzled().max_alignment()) as i64);
        let mut is_same = self.swizzle_offset() == 0;
        each!(bit in 0, if run % self.swizzle_block() == 0 { 0 } else { swizzle.bits() as usize } => {
            let read = 1 << (swizzle.source_mask().trailing_zeros() as usize + bit);
            let flipped = swizzle.apply(read) ^ read;
            is_same &= self.lowest == 0 && (self.is_always_clear(read) || self.is_free(flipped));
        });
        if is_same { Ok(()) } else { refuse!(Swizzled, Blame::Operand(0)) }
    }

    /// How far the leaves, but for one that is left `out`, reach within a period of `bit`.
    const fn reach_below(&self, bit: i64, out: usize) -> i128 {
        let mut reach = 0;
        each!(i in 0, self.tree.len => {
            let Slot { extent, stride, .. } = self.tree.slots[i];
            reach += if i == out { 0 } else { (extent - 1) as i128 * stride.rem_euclid(2 * bit) as i128 };
        });
        reach
    }

    const fn is_always_clear(&self, bit: i64) -> bool {
        self.reach_below(bit, usize::MAX) < bit as i128
    }

    /// Whether one leaf alone counts through `bit`, so that each offset is there with it and without.
    const fn is_free(&self, bit: i64) -> bool {
        let flat = self.unswizzled().filter();
        each!(i in 0, flat.tree.len => {
            let Slot { extent, stride, .. } = flat.tree.slots[i];
            if stride > 0 && bit % stride == 0 && extent % (2 * bit / stride) == 0 {
                return flat.reach_below(bit, i) < stride as i128;
            }
        });
        false
    }

    /// `self o right` for a swizzled `right`, if this layout only moves the swizzle's bits.
    pub(super) const fn after_swizzled(&self, right: &Self) -> Option<Self> {
        let (swizzle, plain) = (right.element_swizzle(), self.unswizzled());
        let (mut source, mut target, mut shift) = (0, 0, None);
        let is_idle = right.is_idly_swizzled();
        if right.swizzle_offset() != 0 || !is_idle && right.lowest < 0 {
            return None;
        }
        let reach = right.highest | (right.swizzle_block() - 1);
        each!(bit in 0, if is_idle { 0 } else { swizzle.bits() as usize } => {
            let read = 1 << (swizzle.source_mask().trailing_zeros() as usize + bit);
            let changed = swizzle.apply(read) ^ read;
            let (Some(read), Some(changed)) = (plain.moved_bit(read, reach), plain.moved_bit(changed, reach)) else {
                return None;
            };
            let distance = read.trailing_zeros() as i32 - changed.trailing_zeros() as i32;
            if matches!(shift, Some(shift) if shift != distance) {
                return None;
            }
            (source, target, shift) = (source | read, target | changed, Some(distance));
        });
        let (Ok(moved), Ok(mut layout)) =
            (Swizzle::from_masks(source, target), plain.composition(&right.unswizzled()))
        else {
            return None;
        };
        if moved.bits() == 0 {
            layout.prefix = self.prefix;
            return if layout.seal().is_ok() { Some(layout) } else { None };
        }
        layout.prefix = Some(Prefix::on_elements(moved, 0));
        match layout.reswizzled(self.element_swizzle(), self.swizzle_offset()) {
            Ok(layout) => Some(layout),
            Err(_) => None,
        }
    }

    /// The one bit of the offset that `bit` of a 1-D coordinate up to `reach` sets, and nothing else does.
    const fn moved_bit(&self, bit: i64, reach: i64) -> Option<i64> {
        let Ok(around) = Self::flat(&[2, bit, reach / (2 * bit) + 1], &[bit, 1, 2 * bit]) else {
            return None;
        };
        let Ok(image) = self.composition(&around) else { return None };
        let moved = image.tree.slots[0].stride;
        if image.has_coordinates || moved < 1 || moved.count_ones() != 1 || moved >= 1 << 62 {
            return None;
        }
        if image.reach_below(moved, 0) < moved as i128 { Some(moved) } else { None }
    }

    /// The inverse of the strides, and the swizzle on the offsets that it can take.
    pub(crate) const fn inverse_parts(&self, is_left: bool) -> Result<(Self, Self), Error> {
        let (plain, block, swizzle) =
            (self.unswizzled(), self.swizzle_block(), self.element_swizzle());
        let outer = tri!(if is_left { plain.left_inverse() } else { plain.right_inverse() });
        let offset = self.swizzle_offset();
        let size = match outer.size {
            _ if offset < 0 || offset > 0 && !is_left => refuse!(Swizzled, Blame::Operand(0)),
            size if offset == 0 && smear(size - 1) & swizzle.source_mask() == 0 => size,
            size if is_left => add!(add!(size - 1, offset) | (block - 1), 1),
            size if size >= block => size / block * block,
            // The swizzle changes nothing below the first bit that it reads.
            _ => 1 << swizzle.source_mask().trailing_zeros(),
        };
        Ok((outer, tri!(tri!(Self::strided(size, 1)).swizzled(swizzle, 0))))
    }

    /// The inverse of a swizzled layout, if that is one too.
    pub(super) const fn swizzled_inverse(&self, is_left: bool) -> Result<Self, Error> {
        let (outer, inner) = tri!(self.inverse_parts(is_left));
        match outer.after_swizzled(&inner) {
            Some(inverse) if self.swizzle_offset() == 0 => Ok(inverse),
            _ => refuse!(NoSingleLayout),
        }
    }
}
