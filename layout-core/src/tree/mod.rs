//! The one representation behind tuples, coordinates, layouts and tilers: a fixed array of
//! leaves, each with the number of brackets that open before it and close after it.

mod basis;
mod coord;
mod part;
mod prefix;
mod print;
mod run_time;
mod shown;
mod tuple;

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

pub use basis::Basis;
pub use coord::Coord;
pub(crate) use part::Part;
pub(crate) use prefix::Prefix;
pub(crate) use print::Side;
pub use run_time::Promise;
pub(crate) use run_time::{Derived, Integer, Names, Symbol, SymbolTable, Symbols};
pub(crate) use shown::Shown;
pub(crate) use tuple::Digits;
pub use tuple::IntTuple;

use crate::Error;
use crate::limits::MAX_LEAVES;

/// What a slot stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    /// `extent:stride` in a layout, or the number `extent` in a tuple.
    Plain,
    /// A bare integer in a tiler. Its stride is the compact one.
    Count,
    /// `_`.
    Free,
    /// A run-time number of tiles, whose stride becomes 0 if it turns out to be 1.
    Rest,
    /// The same for a run-time extent of a compact layout, but what is cut from it keeps the stride.
    Compact,
    /// A leaf of extent 1, whose stride would be another if the values merged what it was cut from.
    Loose,
}

/// How far known values for a tree's run-time integers could change its nesting. They never change
/// its value at a 1-D coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nesting {
    Settled,
    /// They could merge leaves that a composition left apart.
    MayMerge,
    /// They could merge or drop leaves of a coalesced list, and so change the rank.
    MayShrink,
}

/// One leaf with its brackets.
///
/// Its [`count`](Self::count) and [`step`](Self::step) are each an [`Integer`], stored apart as a
/// factor and a symbol: as enums they would make a layout half as large again. Only operations that
/// the notation gives run-time operands need look at the symbols.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub(crate) extent: i64,
    pub(crate) stride: i64,
    pub(crate) basis: Basis,
    pub(crate) extent_symbol: Option<Symbol>,
    pub(crate) stride_symbol: Option<Symbol>,
    pub(crate) role: Role,
    pub(crate) open: u8,
    pub(crate) close: u8,
    /// How many of the opening brackets, the outer ones, are a tiler's `<`.
    pub(crate) angle: u8,
}

impl Slot {
    /// `1:0`.
    pub(crate) const UNIT: Self = Self::new(1, 0);
    pub(crate) const FREE: Self = Self { role: Role::Free, ..Self::new(0, 0) };

    pub(crate) const fn new(extent: i64, stride: i64) -> Self {
        let (basis, role) = (Basis::OFFSET, Role::Plain);
        let (extent_symbol, stride_symbol, open, close, angle) = (None, None, 0, 0, 0);
        Self { extent, stride, basis, extent_symbol, stride_symbol, role, open, close, angle }
    }

    pub(crate) const fn of(count: Integer, step: Integer) -> Self {
        let (extent_symbol, stride_symbol) = (count.symbol(), step.symbol());
        Self { extent_symbol, stride_symbol, ..Self::new(count.factor(), step.factor()) }
    }

    /// The extent, or in a tuple the number.
    #[inline(always)]
    pub(crate) const fn count(&self) -> Integer {
        Integer::new(self.extent, self.extent_symbol)
    }

    /// The stride, which counts in the `basis`.
    #[inline(always)]
    pub(crate) const fn step(&self) -> Integer {
        Integer::new(self.stride, self.stride_symbol)
    }

    pub(crate) const fn set_count(&mut self, count: Integer) {
        (self.extent, self.extent_symbol) = (count.factor(), count.symbol());
    }

    pub(crate) const fn set_step(&mut self, step: Integer, basis: Basis) {
        (self.stride, self.stride_symbol) = (step.factor(), step.symbol());
        self.basis = if self.stride == 0 { Basis::OFFSET } else { basis };
    }

    pub(crate) const fn is_free(&self) -> bool {
        matches!(self.role, Role::Free)
    }

    /// Whether its coordinate changes the result.
    pub(crate) const fn moves(&self) -> bool {
        self.stride != 0 && (self.extent > 1 || self.extent_symbol.is_some())
    }

    pub(crate) const fn is_symbolic(&self) -> bool {
        self.extent_symbol.is_some() || self.stride_symbol.is_some()
    }

    pub(crate) const fn set_stride(&mut self, stride: i64, basis: Basis) {
        (self.stride, self.stride_symbol) = (stride, None);
        self.basis = if stride == 0 { Basis::OFFSET } else { basis };
    }
}

/// No product of two numbers up to this overflows, nor a sum of a few such.
pub(crate) const SMALL: i64 = 1 << 30;

/// The pattern of a leaf of offsets whose extent and stride are known, not negative and [`SMALL`].
/// Arithmetic on those needs no checks, and a pattern is the cheapest test for rustc's const evaluator.
macro_rules! small_slot {
    ($extent:ident, $stride:ident $(, $field:ident: $pattern:pat)*) => {
        $crate::tree::Slot {
            extent: $extent @ 1..=$crate::tree::SMALL,
            stride: $stride @ 0..=$crate::tree::SMALL,
            basis: $crate::tree::Basis(0),
            extent_symbol: None,
            stride_symbol: None,
            $($field: $pattern,)*
            ..
        }
    };
}

pub(crate) use small_slot;

/// What went wrong while building. It is reported once, at the end, so that pushing cannot fail.
#[derive(Clone, Copy)]
enum Defect {
    None,
    Full,
    EmptyMode,
}

/// Nested leaves, and the builder of the same. No leaves at all is the empty tuple.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    pub(crate) slots: [Slot; MAX_LEAVES],
    pub(crate) len: usize,
    pub(crate) nesting: Nesting,
    pending: u8,
    pending_angles: u8,
    defect: Defect,
}

impl Tree {
    pub(crate) const EMPTY: Self = Self {
        slots: [Slot::new(0, 0); MAX_LEAVES],
        len: 0,
        nesting: Nesting::Settled,
        pending: 0,
        pending_angles: 0,
        defect: Defect::None,
    };

    pub(crate) const fn of(slot: Slot) -> Self {
        let mut tree = Self::EMPTY;
        tree.push(slot);
        tree
    }

    pub(crate) const fn as_slice(&self) -> &[Slot] {
        self.slots.split_at(self.len).0
    }

    pub(crate) const fn open(&mut self) {
        self.pending += 1;
    }

    pub(crate) const fn open_angle(&mut self) {
        self.pending += 1;
        self.pending_angles += 1;
    }

    pub(crate) const fn close(&mut self) {
        if self.pending == 0 {
            if let Defect::None = self.defect {
                self.slots[self.len - 1].close += 1;
            }
            return;
        }
        self.pending -= 1;
        self.pending_angles = 0;
        if (self.len > 0 || self.pending > 0) && matches!(self.defect, Defect::None) {
            self.defect = Defect::EmptyMode;
        }
    }

    /// Appends a leaf, without the brackets that it had elsewhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn push(&mut self, mut slot: Slot) {
        if self.len == MAX_LEAVES {
            self.defect = Defect::Full;
        } else {
            (slot.open, slot.angle, slot.close) = (self.pending, self.pending_angles, 0);
            self.slots[self.len] = slot;
            self.len += 1;
        }
        (self.pending, self.pending_angles) = (0, 0);
    }

    /// Appends the leaves up to `len`, which were written in place with their own brackets.
    pub(crate) const fn extend_to(&mut self, len: usize) {
        self.slots[self.len].open += self.pending;
        (self.len, self.pending) = (len, 0);
    }

    /// Appends a leaf with brackets of its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn push_nested(&mut self, slot: Slot, open: u8, close: u8) {
        self.pending += open;
        self.push(slot);
        self.add_closes(close);
    }

    pub(crate) const fn add_closes(&mut self, count: u8) {
        if let Defect::None = self.defect {
            self.slots[self.len - 1].close += count;
        }
    }

    pub(crate) const fn add_opens(&mut self, count: u8) {
        self.pending += count;
    }

    /// Appends `part` as one mode.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn push_part(&mut self, part: Part<'_>) {
        if part.is_empty() {
            self.open();
            self.close();
        }
        each!(i in part.start, part.end => {
            self.pending_angles += part.angles_at(i);
            self.push_nested(part.slots[i], part.opens_at(i), part.closes_at(i));
        });
    }

    /// Appends each mode of `part`.
    pub(crate) const fn push_modes(&mut self, part: Part<'_>) {
        let mut modes = part.modes();
        while let Some(mode) = modes.next() {
            self.push_part(mode);
        }
    }

    /// Appends a leaf to the list that began at `start`, or extends the leaf that it continues.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn push_merged(&mut self, start: usize, slot: Slot) {
        if self.len > start {
            let last = &mut self.slots[self.len - 1];
            let continues = last.extent as i128 * last.stride as i128 == slot.stride as i128;
            if continues
                && last.basis.0 == slot.basis.0
                && Symbol::same(last.stride_symbol, slot.stride_symbol)
            {
                let extent = last.extent as i128 * slot.extent as i128;
                // A product past 64 bits stays apart, for the size check to report.
                if matches!((last.extent_symbol, slot.extent_symbol), (None, None))
                    && extent <= i64::MAX as i128
                {
                    last.extent = extent as i64;
                    return;
                }
            }
        }
        self.push(slot);
    }

    /// Makes one mode of the leaves pushed since `start`: `1:0`, a bare leaf or a flat tuple.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn end_list(&mut self, start: usize) {
        if self.len == start {
            self.push(Slot::UNIT);
        } else if self.len > start + 1 {
            self.slots[start].open += 1;
            self.slots[self.len - 1].close += 1;
        }
    }

    /// Reports a leaf that did not fit or a mode that was empty.
    pub(crate) const fn check_built(&self) -> Result<(), Error> {
        match self.defect {
            Defect::None => Ok(()),
            Defect::Full => refuse!(TooManyLeaves),
            Defect::EmptyMode => refuse!(EmptyMode),
        }
    }

    /// The finished tree, if it is within the limits.
    pub(crate) const fn finish(&self) -> Result<Self, Error> {
        tri!(self.check_built());
        if self.root().depth() > crate::limits::MAX_DEPTH {
            refuse!(TooDeep);
        }
        Ok(*self)
    }

    pub(crate) const fn is_symbolic(&self) -> bool {
        self.root().is_symbolic()
    }

    /// `==` for a `const fn`.
    pub(crate) const fn equals(&self, other: &Self) -> bool {
        if !self.root().is_congruent(other.root()) {
            return false;
        }
        each!(i in 0, self.len => {
            let (a, b) = (&self.slots[i], &other.slots[i]);
            if a.extent != b.extent || a.stride != b.stride || a.basis.0 != b.basis.0 {
                return false;
            }
        });
        true
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl Eq for Tree {}

impl Ord for Tree {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_slice().cmp(other.as_slice())
    }
}

impl PartialOrd for Tree {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}
