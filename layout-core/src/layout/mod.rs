//! The run-time layout value: its invariants, its queries and its text.

mod bind;
mod build;
mod collision;
mod coordinate_strides;
mod iter;
mod offsets;
mod range;
mod regroup;
mod slice;
mod swizzled;
mod symbolic;
mod tiler;

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

pub use collision::collision_within;
pub(crate) use collision::{Sums, collision};
pub use iter::Offsets;
pub(crate) use range::smear;
pub(crate) use symbolic::InputNames;
pub use symbolic::{DerivedInt, SymbolicInt, SymbolicLayout, SymbolicLeaf};
pub use tiler::Tiler;

use crate::base::error::Blame;
use crate::limits::MAX_DEPTH;
use crate::text::Text;
use crate::tree::{Basis, Names, Prefix, SMALL, Shown, Slot, Tree, small_slot};
use crate::{Error, IntTuple};

/// A function from coordinates to offsets, `shape:stride`, with or without a swizzle in front.
///
/// It is plain data of about 1 KB and never allocates. Every operation is a `const fn` that gives
/// the right layout or an [`Error`]: besides the causes that each lists, overflow and the
/// [`limits`](crate::limits). Extents are at least 1, and the size and every offset fit `i64`.
///
/// Two layouts are equal when their text is. Operations that take a tiler come in pairs:
/// `composition` takes a layout and `composition_by` a [`Tiler`](crate::Tiler).
///
/// ```
/// # use layout_core::Layout;
/// let matrix: Layout = "(8,6):(6,1)".parse()?;
/// assert_eq!(matrix.at([2, 3]), 15);
/// let tiles = matrix.zipped_divide_by(&"<4,3>".parse()?)?;
/// assert_eq!(tiles.to_string(), "((4,3),(2,2)):((6,1),(24,3))");
/// # Ok::<(), layout_core::Error>(())
/// ```
// Inside this crate a leaf can be symbolic. Such a value leaves it only as a `SymbolicLayout`.
#[derive(Clone, Copy)]
pub struct Layout {
    pub(crate) tree: Tree,
    pub(crate) prefix: Option<Prefix>,
    pub(crate) size: i64,
    /// The extremes of the offsets before the prefix.
    pub(crate) lowest: i64,
    pub(crate) highest: i64,
    pub(crate) has_coordinates: bool,
    pub(crate) is_symbolic: bool,
}

/// One `extent:stride` of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Leaf {
    /// The number of coordinates, at least 1.
    pub extent: i64,
    /// The step between neighbouring coordinates.
    pub stride: i64,
    /// What the stride counts: [`Basis::OFFSET`], or the `@0` of `1@0`.
    pub basis: Basis,
}

impl Layout {
    /// `():()`, the layout of rank 0: one element, at offset 0.
    pub const EMPTY: Self = Self {
        tree: Tree::EMPTY,
        prefix: None,
        size: 1,
        lowest: 0,
        highest: 0,
        has_coordinates: false,
        is_symbolic: false,
    };

    /// Checks the invariants of a layout whose tree was just built in place.
    pub(crate) const fn seal(&mut self) -> Result<(), Error> {
        tri!(self.tree.check_built());
        if !self.measure_small() {
            tri!(self.measure());
        }
        let Some(prefix) = self.prefix else { return Ok(()) };
        if prefix.is_origin && prefix.offset == 0 {
            self.prefix = None;
        }
        prefix.check(self)
    }

    /// [`measure`](Self::measure), if all numbers are small enough that nothing can be wrong.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn measure_small(&mut self) -> bool {
        const DEEPEST: u8 = MAX_DEPTH as u8;
        let (mut i, mut size, mut highest, mut depth) = (0, 1, 0, 0);
        while i < self.tree.len {
            let slot = self.tree.slots[i];
            let small_slot!(extent, stride, open: open @ ..=DEEPEST, close: close) = slot else {
                return false;
            };
            depth += open;
            let (..=SMALL, ..=DEEPEST) = (size, depth) else { return false };
            depth -= close;
            size *= extent;
            highest += (extent - 1) * stride;
            i += 1;
        }
        (self.size, self.lowest, self.highest) = (size, 0, highest);
        (self.has_coordinates, self.is_symbolic) = (false, false);
        true
    }

    /// Works out all that is stored beside the leaves and the prefix.
    #[inline(never)]
    const fn measure(&mut self) -> Result<(), Error> {
        // Each factor is below 2^63 and the size is checked at every step, so `u128` holds these.
        let (mut size, mut down, mut up, mut depth) = (1_i64, 0_u128, 0_u128, 0);
        let (mut i, mut unusual, mut has_factor) = (0, false, false);
        while i < self.tree.len {
            let Slot { extent, stride, basis, extent_symbol, stride_symbol, open, close, .. } =
                self.tree.slots[i];
            depth += open as usize;
            if depth > MAX_DEPTH {
                refuse!(TooDeep);
            }
            depth -= close as usize;
            if stride == i64::MIN {
                refuse!(IntegerRange, Blame::Stride(1, i as u8));
            }
            i += 1;
            #[allow(
                clippy::redundant_pattern_matching,
                reason = "a call is slow in the const evaluator"
            )]
            let is_symbolic = matches!(stride_symbol, Some(_));
            unusual |= basis.0 != 0 || is_symbolic;
            if let Some(_symbol) = extent_symbol {
                (unusual, has_factor) = (true, has_factor || extent > 1);
                continue;
            }
            size = mul!(size, extent);
            if stride >= 0 {
                up += (extent - 1) as u64 as u128 * stride as u64 as u128;
            } else {
                down += (extent - 1) as u64 as u128 * -stride as u64 as u128;
            }
        }
        if up + down >= i64::MAX as u128 {
            return Err(self.span_overflow());
        }
        (self.size, self.lowest, self.highest) = (size, -(down as i64), up as i64);
        (self.has_coordinates, self.is_symbolic) = (false, false);
        if unusual {
            self.is_symbolic = self.tree.is_symbolic();
            self.has_coordinates = tri!(self.check_bases());
        }
        if has_factor { self.check_factors() } else { Ok(()) }
    }

    /// Refuses run-time extents that overflow at their least, since the algebra counts with their
    /// factors as it does with known extents.
    const fn check_factors(&self) -> Result<(), Error> {
        let (mut size, mut span) = (1, 1);
        each!(i in 0, self.tree.len => {
            let Slot { extent, stride, .. } = self.tree.slots[i];
            (size, span) = (mul!(size, extent), add!(span, mul!(extent - 1, stride.abs())));
        });
        Ok(())
    }

    /// The sum or product at which the span passes 64 bits.
    #[cold]
    const fn span_overflow(&self) -> Error {
        let mut plain = self.tree;
        each!(i in 0, plain.len => {
            let Slot { extent, stride, extent_symbol, .. } = plain.slots[i];
            plain.slots[i] = Slot::new(if extent_symbol.is_some() { 1 } else { extent }, stride);
        });
        match plain.root().span() {
            Err(error) => error,
            Ok(_) => Error::new(crate::ErrorKind::IntegerRange),
        }
    }

    pub(crate) const fn from_tree(tree: &Tree, prefix: Option<Prefix>) -> Result<Self, Error> {
        let mut layout = Self { tree: *tree, prefix, ..Self::EMPTY };
        tri!(layout.seal());
        Ok(layout)
    }

    /// Other leaves under this layout's swizzle.
    pub(crate) const fn with_tree(&self, tree: &Tree) -> Result<Self, Error> {
        Self::from_tree(tree, self.prefix)
    }

    /// A copy. Static and mixed layouts give their run-time value by the same name.
    #[must_use]
    pub const fn to_layout(&self) -> Self {
        *self
    }

    /// The number of coordinates: the product of the extents.
    #[inline]
    #[track_caller]
    pub const fn size(&self) -> usize {
        unwrap!(to_usize(self.size))
    }

    /// The number of modes. A bare `s:d` has one.
    pub const fn rank(&self) -> usize {
        self.tree.root().rank()
    }

    /// The deepest nesting, which is 0 for a bare `s:d`.
    pub const fn depth(&self) -> usize {
        self.tree.root().depth()
    }

    /// The extents.
    pub const fn shape(&self) -> IntTuple {
        let mut tree = self.tree;
        each!(i in 0, tree.len => {
            let Slot { extent, extent_symbol, open, close, .. } = tree.slots[i];
            tree.slots[i] = Slot { extent_symbol, open, close, ..Slot::new(extent, 0) };
        });
        IntTuple(tree)
    }

    /// The strides. A coordinate stride keeps its `@`, which the tuple's arithmetic does not read.
    pub const fn stride(&self) -> IntTuple {
        let mut tree = self.tree;
        each!(i in 0, tree.len => {
            let Slot { stride, basis, stride_symbol: extent_symbol, open, close, .. } = tree.slots[i];
            tree.slots[i] = Slot { basis, extent_symbol, open, close, ..Slot::new(stride, 0) };
        });
        IntTuple(tree)
    }

    /// The number of leaves.
    pub const fn leaf_count(&self) -> usize {
        self.tree.len
    }

    /// Leaf number `index`, whatever the nesting. The first varies fastest.
    pub const fn leaf(&self, index: usize) -> Option<Leaf> {
        if index < self.tree.len { Some(self.tree.slots[index].to_leaf()) } else { None }
    }

    /// The leaves, whatever the nesting.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = Leaf> + ExactSizeIterator {
        self.tree.as_slice().iter().map(|slot| slot.to_leaf())
    }

    /// `==` for a `const fn`.
    pub const fn equals(&self, other: &Self) -> bool {
        self.tree.equals(&other.tree)
            && match (self.prefix, other.prefix) {
                (None, None) => true,
                (Some(left), Some(right)) => left.equals(right),
                _ => false,
            }
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown::Layout(&self.prefix, &self.tree)
    }

    #[doc(hidden)]
    pub const fn write(&self, text: &mut Text) {
        self.write_named(None, text);
    }

    pub(crate) const fn write_named(&self, names: Option<Names<'_>>, text: &mut Text) {
        if let Some(prefix) = self.prefix {
            prefix.write(text);
        }
        self.tree.root().write_layout(names, text);
    }
}

impl Slot {
    pub(crate) const fn to_leaf(self) -> Leaf {
        Leaf { extent: self.extent, stride: self.stride, basis: self.basis }
    }
}

pub(crate) const fn to_usize(value: i64) -> Result<usize, Error> {
    if value < 0 {
        refuse!(Negative { value });
    }
    if value as u64 > isize::MAX as u64 {
        refuse!(IntegerRange);
    }
    Ok(value as usize)
}

pub(crate) const fn to_i64(value: usize) -> Result<i64, Error> {
    if value as u64 > i64::MAX as u64 {
        refuse!(IntegerRange);
    }
    Ok(value as i64)
}

crate::display_by_write!(Layout, Debug);

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree && self.prefix == other.prefix
    }
}

impl Eq for Layout {}

/// An order for keys of maps and for sorting. It says nothing about sizes or offsets.
impl Ord for Layout {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.tree, self.prefix).cmp(&(&other.tree, other.prefix))
    }
}

impl PartialOrd for Layout {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.tree, self.prefix).hash(state);
    }
}
