//! The named inputs and outputs of a linear layout.

use layout_core::text::Text;
use layout_core::{each, say, tri};

use crate::Error;
use crate::limits::{MAX_LINEAR_BITS, MAX_LINEAR_DIMS};

/// The name of an input or an output. Axes always stand in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// The number of a value within its thread.
    Register,
    /// The number of a thread within its warp.
    Lane,
    /// The number of a warp within its block.
    Warp,
    /// A place in memory, in elements.
    Offset,
    /// The number of a block within its cluster.
    Block,
    /// A dimension of the tensor, below [`MAX_LINEAR_DIMS`].
    Dim(u8),
}

const HARDWARE: [Axis; 5] = [Axis::Register, Axis::Lane, Axis::Warp, Axis::Offset, Axis::Block];
pub(super) const SLOTS: usize = HARDWARE.len() + MAX_LINEAR_DIMS;
const NAMES: [&str; SLOTS] = [
    "register", "lane", "warp", "offset", "block", "dim0", "dim1", "dim2", "dim3", "dim4", "dim5",
    "dim6", "dim7",
];

impl Axis {
    /// Its name in text, such as `lane` or `dim1`.
    #[inline]
    pub const fn name(self) -> &'static str {
        if self.slot() < SLOTS { NAMES[self.slot()] } else { "dim" }
    }

    #[inline]
    pub(super) const fn slot(self) -> usize {
        match self {
            Self::Register => 0,
            Self::Lane => 1,
            Self::Warp => 2,
            Self::Offset => 3,
            Self::Block => 4,
            Self::Dim(number) => HARDWARE.len() + number as usize,
        }
    }

    #[inline]
    pub(super) const fn in_slot(slot: usize) -> Self {
        if slot < HARDWARE.len() {
            HARDWARE[slot]
        } else {
            Self::Dim((slot - HARDWARE.len()) as u8)
        }
    }

    #[inline]
    pub(super) const fn dim(number: usize) -> Result<Self, Error> {
        if number >= MAX_LINEAR_DIMS {
            refuse!(TooManyModes { found: number + 1, limit: MAX_LINEAR_DIMS });
        }
        Ok(Self::Dim(number as u8))
    }
}

/// The inputs or the outputs of a linear layout: axes, each with a power of two as its extent.
///
/// A point has a value on each axis. As one integer, its *index*, it has the bits of the first
/// axis lowest. For the dimensions of a tensor that is CuTe's 1-D coordinate. An axis that is
/// missing counts as one of extent 1.
///
/// ```
/// use layout_dsl::linear::{Axes, Axis};
///
/// let threads = Axes::new(&[(Axis::Lane, 32), (Axis::Register, 4)])?;
/// assert_eq!(threads.to_string(), "(register=4,lane=32)");
/// assert_eq!(threads.index(&[(Axis::Lane, 5), (Axis::Register, 1)])?, 21);
/// assert_eq!(threads.value(21, Axis::Lane), 5);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axes([Option<u8>; SLOTS]);

impl Axes {
    /// No axis, and so one point.
    pub const NONE: Self = Self([None; SLOTS]);

    /// These axes with these extents, in any order.
    ///
    /// # Errors
    /// If an axis comes twice, an extent is no power of two, or past the [limits](crate::limits).
    #[inline]
    pub const fn new(extents: &[(Axis, u64)]) -> Result<Self, Error> {
        let mut axes = Self::NONE;
        each!(i in 0, extents.len() => { axes = tri!(axes.and(extents[i].0, extents[i].1)) });
        Ok(axes)
    }

    /// The dimensions of a tensor of this shape.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    #[inline]
    pub const fn dims(shape: &[u64]) -> Result<Self, Error> {
        let mut axes = Self::NONE;
        each!(i in 0, shape.len() => { axes = tri!(axes.and(tri!(Axis::dim(i)), shape[i])) });
        Ok(axes)
    }

    /// These and a new one.
    #[inline]
    pub(super) const fn and(self, axis: Axis, extent: u64) -> Result<Self, Error> {
        if self.contains(axis) {
            refuse!(RepeatedAxis { axis: axis.name() });
        }
        if extent > 1 << MAX_LINEAR_BITS {
            refuse!(TooManyBits);
        }
        if !extent.is_power_of_two() {
            refuse!(NotPowerOfTwo { extent: extent as i64 });
        }
        self.with_bits(axis, extent.ilog2())
    }

    #[inline]
    pub(super) const fn with_bits(mut self, axis: Axis, bits: u32) -> Result<Self, Error> {
        if let Axis::Dim(number) = axis {
            tri!(Axis::dim(number as usize));
        }
        if (self.total_bits() - self.bits(axis)) as usize + bits as usize > MAX_LINEAR_BITS {
            refuse!(TooManyBits);
        }
        self.0[axis.slot()] = Some(bits as u8);
        Ok(self)
    }

    /// Whether `axis` is among them.
    #[inline]
    pub const fn contains(&self, axis: Axis) -> bool {
        axis.slot() < SLOTS && self.0[axis.slot()].is_some()
    }

    /// The number of axes.
    #[inline]
    pub const fn count(&self) -> usize {
        let mut count = 0;
        each!(slot in 0, SLOTS => { count += self.0[slot].is_some() as usize });
        count
    }

    /// Axis `number`, counted from 0.
    #[inline]
    pub const fn get(&self, mut number: usize) -> Option<Axis> {
        each!(slot in 0, SLOTS => {
            match (self.0[slot], number) {
                (None, _) => {}
                (_, 0) => return Some(Axis::in_slot(slot)),
                _ => number -= 1,
            }
        });
        None
    }

    /// The axes in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Axis> + Clone + use<> {
        let axes = *self;
        (0..SLOTS).map(Axis::in_slot).filter(move |&axis| axes.contains(axis))
    }

    /// The number of bits of `axis`.
    #[inline]
    pub const fn bits(&self, axis: Axis) -> u32 {
        match axis.slot() {
            slot @ ..SLOTS => self.bits_between(slot, slot + 1),
            _ => 0,
        }
    }

    /// The extent of `axis`.
    #[inline]
    pub const fn extent(&self, axis: Axis) -> u64 {
        1 << self.bits(axis)
    }

    /// The lowest bit of an index that belongs to `axis`.
    #[inline]
    pub const fn first_bit(&self, axis: Axis) -> u32 {
        self.bits_between(0, if axis.slot() < SLOTS { axis.slot() } else { SLOTS })
    }

    /// The number of bits of an index.
    #[inline]
    pub const fn total_bits(&self) -> u32 {
        self.bits_between(0, SLOTS)
    }

    #[inline]
    const fn bits_between(&self, start: usize, end: usize) -> u32 {
        let mut sum = 0;
        each!(slot in start, end => { if let Some(bits) = self.0[slot] { sum += bits as u32 } });
        sum
    }

    /// The number of points.
    #[inline]
    pub const fn size(&self) -> u64 {
        1 << self.total_bits()
    }

    /// The index of the point with these values, and 0 on every other axis.
    ///
    /// # Errors
    /// If an axis comes twice, or a value is not below its extent.
    #[inline]
    pub const fn index(&self, point: &[(Axis, u64)]) -> Result<u64, Error> {
        let (mut index, mut seen) = (0, Self::NONE);
        each!(i in 0, point.len() => {
            seen = tri!(seen.and(point[i].0, 1));
            index |= tri!(self.place(point[i].0, point[i].1));
        });
        Ok(index)
    }

    /// The index of the point that has `value` on `axis` alone.
    #[inline]
    pub(super) const fn place(&self, axis: Axis, value: u64) -> Result<u64, Error> {
        if value >= self.extent(axis) {
            refuse!(OutsideAxis { axis: axis.name(), value, extent: self.extent(axis) });
        }
        Ok(value << self.first_bit(axis))
    }

    /// The value on `axis` of the point with this `index`.
    #[inline]
    pub const fn value(&self, index: u64, axis: Axis) -> u64 {
        index >> self.first_bit(axis) & (self.extent(axis) - 1)
    }

    /// The index here of the point that has `index` among the `others`.
    #[inline]
    pub(super) const fn adopt(&self, index: u64, others: &Self) -> Result<u64, Error> {
        let (mut own, mut rest) = (0, index);
        each!(slot in 0, SLOTS => {
            let Some(bits) = others.0[slot] else { continue };
            own |= tri!(self.place(Axis::in_slot(slot), rest & ((1 << bits) - 1)));
            rest >>= bits;
        });
        Ok(own)
    }

    /// Whether they are `dim0`, `dim1` and so on, without a gap.
    #[inline]
    pub const fn are_dims(&self) -> bool {
        each!(number in 0, self.count() => {
            if !self.contains(Axis::Dim(number as u8)) {
                return false;
            }
        });
        true
    }

    /// `==` for a `const fn`.
    #[inline]
    pub const fn equals(&self, other: &Self) -> bool {
        each!(slot in 0, SLOTS => {
            match (self.0[slot], other.0[slot]) {
                (Some(own), Some(other)) if own == other => {}
                (None, None) => {}
                _ => return false,
            }
        });
        true
    }

    #[inline]
    pub(crate) const fn write(&self, text: &mut Text) {
        text.push("(");
        let mut number = 0;
        while let Some(axis) = self.get(number) {
            text.push(if number > 0 { "," } else { "" });
            if !self.are_dims() {
                say!(text, "{}=", axis.name());
            }
            say!(text, "{}", self.extent(axis));
            number += 1;
        }
        text.push(")");
    }
}
