//! The one representation behind tuples, coordinates, layouts and tilers: a fixed array of
//! leaves, each with the number of brackets that open before it and close after it.

mod basis;
mod coord;
mod part;
mod prefix;
mod print;
mod shown;
mod tuple;

use core::hash::{Hash, Hasher};

pub use basis::Basis;
pub use coord::Coord;
pub(crate) use part::Part;
pub(crate) use prefix::Prefix;
pub(crate) use print::{Names, Side};
pub(crate) use shown::Shown;
pub(crate) use tuple::Digits;
pub use tuple::IntTuple;

use crate::Error;
use crate::limits::MAX_LEAVES;

/// What a slot stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// `extent:stride` in a layout, or the number `extent` in a tuple.
    Plain,
    /// A bare integer in a tiler. Its stride is the compact one.
    Count,
    /// `_`.
    Free,
    /// A run-time number of tiles, whose stride becomes 0 if it turns out to be 1.
    Rest,
}

/// One leaf with its brackets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    /// With an `input`, the extent is that input divided by this and rounded up.
    pub(crate) extent: i64,
    pub(crate) stride: i64,
    pub(crate) basis: Basis,
    pub(crate) input: Option<u8>,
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
        Self { extent, stride, basis, input: None, role, open: 0, close: 0, angle: 0 }
    }

    pub(crate) const fn is_free(&self) -> bool {
        matches!(self.role, Role::Free)
    }

    /// Whether its coordinate changes the result.
    pub(crate) const fn moves(&self) -> bool {
        self.stride != 0 && (self.extent > 1 || self.input.is_some())
    }

    pub(crate) const fn is_symbolic(&self) -> bool {
        self.input.is_some() || self.basis.input().is_some()
    }

    pub(crate) const fn set_stride(&mut self, stride: i64, basis: Basis) {
        self.stride = stride;
        self.basis = if stride == 0 { Basis::OFFSET } else { basis };
    }
}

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
    /// Whether known values for its run-time integers could give it fewer leaves.
    pub(crate) may_merge: bool,
    pending: u8,
    pending_angles: u8,
    defect: Defect,
}

impl Tree {
    pub(crate) const EMPTY: Self = Self {
        slots: [Slot::new(0, 0); MAX_LEAVES],
        len: 0,
        may_merge: false,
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
            if continues && last.basis.0 == slot.basis.0 {
                let extent = last.extent as i128 * slot.extent as i128;
                // A product past 64 bits stays apart, for the size check to report.
                if matches!((last.input, slot.input), (None, None)) && extent <= i64::MAX as i128 {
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
        each!(i in 0, self.len => {
            if self.slots[i].is_symbolic() {
                return true;
            }
        });
        false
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

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}
