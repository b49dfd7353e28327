//! A layout's offset as a sum of terms, in a form that the optimiser folds to straight-line code.
//!
//! The plan is a constant and its evaluator is unrolled, so inlining leaves only the terms in use:
//! no loop, no table and, but for run-time extents, no division.

use super::{BitField, Form, Integers};
use crate::algebra::Skip;
use crate::limits::MAX_LEAVES;
use crate::tree::{Part, SMALL, Slot, Symbol, Tree, small_slot};
use crate::{Error, Layout};

/// Group 0 is that of plain strides, and each leaf can have another.
const MAX_GROUPS: usize = MAX_LEAVES + 1;

/// Term `i` adds `(coordinate[mode] / divisor & mask) % modulus * scale` to the sum of its `group`.
///
/// With an `extent_symbol` the modulus is multiplied by that, and the later terms of the mode go on
/// with the quotient. Each group's sum is multiplied by its `stride_symbol`, once, and added to its
/// `axis` of the result.
///
/// These are arrays of integers, with 0 for "none", and not one array of structs and enums: rustc
/// checks such an array in a constant at once, and anything else field by field.
#[derive(Clone, Copy, Debug)]
pub struct OffsetPlan {
    len: usize,
    mode: [u8; MAX_LEAVES],
    divisor: [i64; MAX_LEAVES],
    mask: [i64; MAX_LEAVES],
    modulus: [i64; MAX_LEAVES],
    scale: [i64; MAX_LEAVES],
    /// Its number plus one.
    extent_symbol: [u8; MAX_LEAVES],
    group: [u8; MAX_LEAVES],
    groups: usize,
    axis: [u8; MAX_GROUPS],
    /// Its number plus one.
    stride_symbol: [u8; MAX_GROUPS],
    offset: i64,
    source_mask: i64,
    shift_down: u32,
    shift_up: u32,
}

/// What a method returns, which not every layout can give.
#[derive(Clone, Copy, Debug)]
pub enum Returns {
    /// A `usize`.
    Unsigned,
    /// An `i64`.
    Signed,
    /// The same before the swizzle and its offset.
    Unswizzled,
    /// So many `usize`.
    Coordinates(usize),
}

impl OffsetPlan {
    const EMPTY: Self = Self {
        len: 0,
        mode: [0; MAX_LEAVES],
        divisor: [1; MAX_LEAVES],
        mask: [-1; MAX_LEAVES],
        modulus: [0; MAX_LEAVES],
        scale: [0; MAX_LEAVES],
        extent_symbol: [0; MAX_LEAVES],
        group: [0; MAX_LEAVES],
        groups: 1,
        stride_symbol: [0; MAX_GROUPS],
        axis: [0; MAX_GROUPS],
        offset: 0,
        source_mask: 0,
        shift_down: 0,
        shift_up: 0,
    };

    /// The plan for a coordinate of `rank` integers, or with none for a 1-D coordinate.
    ///
    /// # Panics
    /// If the rank is wrong or the layout does not have such values: a compile error.
    #[track_caller]
    pub const fn new(layout: &Layout, rank: Option<usize>, returns: Returns) -> Self {
        let mut plan = Self::EMPTY;
        if let Err(error) = plan.fill(layout, rank, returns) {
            let name = match (returns, rank) {
                (Returns::Unsigned, Some(_)) => &"at",
                (Returns::Unsigned, None) => &"at_index",
                (Returns::Signed | Returns::Unswizzled, Some(_)) => &"signed_at",
                (Returns::Signed | Returns::Unswizzled, None) => &"signed_at_index",
                (Returns::Coordinates(_), Some(_)) => &"coord_at",
                (Returns::Coordinates(_), None) => &"coord_at_index",
            };
            error.during(name, &[layout.shown()]).panic();
        }
        plan
    }

    /// The same for a layout with run-time integers, if its form is known. One whose rank depends
    /// on the values has a plan only for the rank of its form.
    #[track_caller]
    pub const fn of_form(
        form: Option<&Form>,
        rank: Option<usize>,
        returns: Returns,
    ) -> Option<Self> {
        match (form, rank) {
            (Some(form), Some(rank)) if form.may_shrink() && rank != form.symbolic().rank() => None,
            (Some(form), _) => Some(Self::new(&form.symbolic().layout, rank, returns)),
            (None, _) => None,
        }
    }

    const fn fill(
        &mut self,
        layout: &Layout,
        rank: Option<usize>,
        returns: Returns,
    ) -> Result<(), Error> {
        match returns {
            Returns::Unsigned => tri!(layout.require_unsigned()),
            Returns::Signed | Returns::Unswizzled if layout.has_coordinates => {
                refuse!(CoordinateStride)
            }
            Returns::Signed | Returns::Unswizzled => {}
            Returns::Coordinates(count) => tri!(layout.require_axes(count)),
        }
        if size_of::<usize>() < size_of::<i64>() {
            tri!(crate::layout::to_usize(layout.size));
            tri!(crate::layout::to_usize(layout.span()));
        }
        if let (Some(prefix), Returns::Unsigned | Returns::Signed) = (layout.prefix, returns) {
            let shift = prefix.on_elements.shift();
            (self.offset, self.source_mask) = (prefix.offset, prefix.on_elements.source_mask());
            *if shift < 0 { &mut self.shift_up } else { &mut self.shift_down } =
                shift.unsigned_abs();
        }
        let Some(found) = rank else {
            self.push_mode(layout.tree.root(), 0);
            return Ok(());
        };
        let (mut modes, mut expected) = (layout.tree.root().modes(), 0);
        while let Some(mode) = modes.next() {
            self.push_mode(mode, expected as u8);
            expected += 1;
        }
        if found != expected {
            refuse!(RankMismatch { found, expected });
        }
        Ok(())
    }

    const fn push_mode(&mut self, part: Part<'_>, mode: u8) {
        if !self.push_bit_fields(part, mode) {
            self.push_terms(part, mode);
        }
    }

    /// [`push_terms`](Self::push_terms) in a third of the steps, if the extents are small powers of
    /// two. Then the fields never overlap, and merging those that move equally far coalesces too.
    const fn push_bit_fields(&mut self, part: Part<'_>, mode: u8) -> bool {
        let (mut moves, first) = ([0; MAX_LEAVES], self.len);
        let (mut i, mut len, mut weight) = (part.start, first, 1);
        while i < part.end {
            let (small_slot!(extent, stride), ..=SMALL) = (part.slots[i], weight) else {
                return false;
            };
            let mut mask = extent - 1;
            i += 1;
            if i == part.end {
                mask = -1;
            } else if extent & mask != 0 {
                return false;
            }
            if stride != 0 && mask != 0 {
                let (mut term, moved) = (first, SMALL / weight * stride);
                moves[len] = moved;
                while moves[term] != moved {
                    term += 1;
                }
                if term < len {
                    self.mask[term] |= mask * (weight / self.divisor[term]);
                } else {
                    self.mode[term] = mode;
                    self.group[term] = 0;
                    self.divisor[term] = weight;
                    self.mask[term] = mask;
                    self.scale[term] = stride;
                    len += 1;
                }
            }
            weight *= extent;
        }
        self.len = len;
        true
    }

    const fn push_terms(&mut self, part: Part<'_>, mode: u8) {
        let mut leaves = Tree::EMPTY;
        leaves.push_coalesced(part, Skip::InnerUnits);
        // Terms from `first` on read the same integer, in which this leaf has the given weight.
        let (mut first, mut weight) = (self.len, 1);
        each!(i in 0, leaves.len => {
            let Slot { extent, stride, basis, extent_symbol, stride_symbol, .. } = leaves.slots[i];
            let (last, term) = (i + 1 == leaves.len, self.len);
            (self.mode[term], self.divisor[term], self.scale[term]) = (mode, weight, stride);
            self.mask[term] = -1;
            self.group[term] = match (basis.0, stride_symbol) {
                (0, None) => 0,
                _ => self.group_of(basis.0.saturating_sub(1) as u8, stride_symbol),
            };
            if let (Some(symbol), false) = (extent_symbol, last) {
                (self.extent_symbol[term], self.modulus[term]) = (symbol.0 + 1, extent);
                (self.len, first, weight) = (term + 1, term + 1, 1);
                continue;
            }
            if stride != 0 {
                if !last && extent & (extent - 1) != 0 {
                    self.modulus[term] = extent;
                    self.len += 1;
                } else {
                    self.push_field(first, if last { -1 } else { extent - 1 });
                }
            }
            if !last {
                weight *= extent;
            }
        });
    }

    const fn group_of(&mut self, axis: u8, symbol: Option<Symbol>) -> u8 {
        let symbol = if let Some(symbol) = symbol { symbol.0 + 1 } else { 0 };
        each!(group in 0, self.groups => {
            if self.axis[group] == axis && self.stride_symbol[group] == symbol {
                return group as u8;
            }
        });
        (self.axis[self.groups], self.stride_symbol[self.groups]) = (axis, symbol);
        self.groups += 1;
        self.groups as u8 - 1
    }

    /// Finishes the next term as a bit field, or adds its bits to a term that moves as far.
    const fn push_field(&mut self, first: usize, mask: i64) {
        let term = self.len;
        macro_rules! field {
            ($term:expr, $mask:expr) => {
                BitField {
                    divisor: self.divisor[$term] as i128,
                    mask: $mask as i128,
                    scale: self.scale[$term] as i128,
                }
            };
        }
        each!(other in first, term => {
            if self.modulus[other] == 0
                && self.group[other] == self.group[term]
                && let Some(both) = field!(other, self.mask[other]).merged(field!(term, mask))
            {
                self.mask[other] = both.mask as i64;
                return;
            }
        });
        self.mask[term] = mask;
        self.len += 1;
    }
}

/// A part of a coordinate as an `$int`, which it can overflow as an operator would.
macro_rules! narrowed {
    ($field:expr, $int:ty) => {{
        let field = $field;
        #[cfg(debug_assertions)]
        assert!(field as u128 <= <$int>::MAX as u128, "attempt to index with overflow");
        field as $int
    }};
}

/// Defines the evaluators for one type of result, which split coordinates in the type `index`. They
/// overflow as that type's operators do. A debug build calls them, since it could not fold what it
/// inlined.
macro_rules! evaluators {
    ($int:ty, $index:ty: $($offset:ident)?, $sums:ident, $swizzle:ident) => {
        impl OffsetPlan {
            $(
                /// The offset of a layout without run-time integers.
                #[cfg_attr(debug_assertions, inline)]
                #[cfg_attr(not(debug_assertions), inline(always))]
                pub const fn $offset<const RANK: usize>(&self, coordinate: [usize; RANK]) -> $int {
                    let mut sum = 0;
                    unrolled!(i < self.len => {
                        let whole = coordinate[if RANK == 1 { 0 } else { self.mode[i] as usize }];
                        sum += narrowed!(self.field(i, whole), $int) * self.scale[i] as $int;
                    });
                    self.$swizzle(sum)
                }
            )?

            /// The result along each axis, which for offsets is one.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn $sums<const RANK: usize, const AXES: usize>(
                &self,
                mut coordinate: [$index; RANK],
                values: &Integers,
            ) -> [$int; AXES] {
                #[cfg_attr(not(debug_assertions), inline(always))]
                const fn take(plan: &OffsetPlan, term: usize, whole: &mut $index, values: &Integers) -> $index {
                    let field = (*whole / plan.divisor[term] as $index) & plan.mask[term] as $index;
                    match (plan.modulus[term] as $index, plan.extent_symbol[term] as usize) {
                        (0, _) => field,
                        (modulus, 0) => field % modulus,
                        (factor, symbol) => {
                            let extent = factor * values[symbol - 1] as $index;
                            *whole = field / extent;
                            field % extent
                        }
                    }
                }
                let (mut groups, mut sums) = ([0; MAX_GROUPS], [0; AXES]);
                unrolled!(i < self.len => {
                    let field = take(self, i, &mut coordinate[self.mode[i] as usize], values);
                    groups[self.group[i] as usize] += narrowed!(field, $int) * self.scale[i] as $int;
                });
                if AXES == 0 {
                    return sums;
                }
                sums[0] = groups[0];
                unrolled!(i < self.groups - 1 => {
                    sums[self.axis[i + 1] as usize] += match self.stride_symbol[i + 1] as usize {
                        0 => groups[i + 1],
                        symbol => groups[i + 1] * values[symbol - 1] as $int,
                    };
                });
                sums[0] = self.$swizzle(sums[0]);
                sums
            }

            #[inline(always)]
            const fn $swizzle(&self, sum: $int) -> $int {
                let offset = self.offset as $int + sum;
                offset ^ (offset & self.source_mask as $int) >> self.shift_down << self.shift_up
            }
        }
    };
}

evaluators!(usize, usize: unsigned, unsigned_sums, swizzle_unsigned);
evaluators!(i64, usize: signed, signed_sums, swizzle_signed);
evaluators!(u32, u32: , narrow_sums, swizzle_narrow);

impl OffsetPlan {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn field(&self, term: usize, whole: usize) -> usize {
        let field = (whole / self.divisor[term] as usize) & self.mask[term] as usize;
        if self.modulus[term] == 0 { field } else { field % self.modulus[term] as usize }
    }
}
