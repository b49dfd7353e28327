//! A layout's offset as a sum of terms, in a form that the optimiser folds to straight-line code.
//!
//! The plan is a constant and its evaluator is unrolled, so inlining leaves only the terms in use:
//! no loop, no table and, but for run-time extents, no division.

use super::BitField;
use super::Pattern;
use crate::algebra::Skip;
use crate::limits::{MAX_INPUTS, MAX_LEAVES};
use crate::notation::{Expr, Node};
use crate::tree::{Part, Slot, Tree};
use crate::{Error, Layout};

/// Term `i` adds `(coordinate[mode] / divisor & mask) % modulus * scale` to `sums[axis]`.
///
/// With an `input`, the modulus is that input over `modulus`, rounded up, and the later terms of the
/// mode go on with the quotient. Arrays of integers are what rustc checks fastest in a constant.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    len: usize,
    mode: [u8; MAX_LEAVES],
    divisor: [i64; MAX_LEAVES],
    mask: [i64; MAX_LEAVES],
    /// 0 for none.
    modulus: [i64; MAX_LEAVES],
    scale: [i64; MAX_LEAVES],
    /// The input's number plus one, or 0.
    input: [u8; MAX_LEAVES],
    /// A coordinate's number; for offsets 0, or the number of a run-time stride plus one.
    axis: [u8; MAX_LEAVES],
    offset: i64,
    source_mask: i64,
    shift_down: u32,
    shift_up: u32,
}

/// What a method returns, which not every layout can give.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    /// A `usize`.
    Unsigned,
    /// An `i64`.
    Signed,
    /// So many `usize`.
    Coordinates(usize),
}

impl Plan {
    const EMPTY: Self = Self {
        len: 0,
        mode: [0; MAX_LEAVES],
        divisor: [1; MAX_LEAVES],
        mask: [-1; MAX_LEAVES],
        modulus: [0; MAX_LEAVES],
        scale: [0; MAX_LEAVES],
        input: [0; MAX_LEAVES],
        axis: [0; MAX_LEAVES],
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
    const fn new(layout: &Layout, rank: Option<usize>, values: Values) -> Self {
        let mut plan = Self::EMPTY;
        if let Err(error) = plan.fill(layout, rank, values) {
            let name = match (values, rank) {
                (Values::Unsigned, Some(_)) => &"at",
                (Values::Unsigned, None) => &"at_index",
                (Values::Signed, Some(_)) => &"signed_at",
                (Values::Signed, None) => &"signed_at_index",
                (Values::Coordinates(_), Some(_)) => &"coord_at",
                (Values::Coordinates(_), None) => &"coord_at_index",
            };
            error.during(name, &[layout.shown()]).panic();
        }
        plan
    }

    /// The same for the expression of a static layout.
    #[track_caller]
    pub const fn of_static(expr: &Expr<'_>, rank: Option<usize>, values: Values) -> Self {
        match expr.node {
            Node::Written(modes, prefix) => {
                Self::new(&Layout::from_written(modes, prefix), rank, values)
            }
            Node::Layout(layout) => Self::new(layout, rank, values),
            _ => unreachable!(),
        }
    }

    /// The same for a layout with run-time integers, if its form is known.
    #[track_caller]
    pub const fn of_pattern(
        pattern: &Option<Pattern>,
        rank: Option<usize>,
        values: Values,
    ) -> Option<Self> {
        if let Some(pattern) = pattern { Some(Self::new(&pattern.0, rank, values)) } else { None }
    }

    const fn fill(
        &mut self,
        layout: &Layout,
        rank: Option<usize>,
        values: Values,
    ) -> Result<(), Error> {
        match values {
            Values::Unsigned => tri!(layout.require_unsigned()),
            Values::Signed if layout.has_coordinate_strides() => refuse!(CoordinateStride),
            Values::Signed => {}
            Values::Coordinates(count) => tri!(layout.require_axes(count)),
        }
        if size_of::<usize>() < size_of::<i64>() {
            tri!(crate::layout::to_usize(layout.size));
            tri!(crate::layout::to_usize(layout.span()));
        }
        if let Some(prefix) = layout.prefix {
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
        let mut leaves = Tree::EMPTY;
        leaves.push_coalesced(part, Skip::InnerUnits);
        // Terms from `first` on read the same integer, in which this leaf has the given weight.
        let (mut first, mut weight) = (self.len, 1);
        each!(i in 0, leaves.len => {
            let Slot { extent, stride, basis, input, .. } = leaves.slots[i];
            let (last, term) = (i + 1 == leaves.len, self.len);
            let axis = match basis.0 {
                0 => 0,
                _ if basis.is_coordinate() => basis.0 as u8 - 1,
                _ => basis.0 as u8 + 1,
            };
            (self.mode[term], self.divisor[term]) = (mode, weight);
            (self.scale[term], self.axis[term]) = (stride, axis);
            if let (Some(input), false) = (input, last) {
                (self.input[term], self.modulus[term]) = (input + 1, extent);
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
                && self.axis[other] == self.axis[term]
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

/// Runs `body` for each `index` below `len`, which is at most 32, without a loop.
macro_rules! unrolled {
    ($index:ident < $len:expr => $body:block) => {
        unrolled!($index, $len, $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($index:ident, $len:expr, $body:block, $($number:literal)*) => {
        'done: {
            $(
                let $index = $number;
                if $index == $len {
                    break 'done;
                }
                $body
            )*
        }
    };
}

const _: () = assert!(MAX_LEAVES == 32 && MAX_INPUTS == 32);

/// A part of a coordinate as an `$int`, which it can overflow as an operator would.
macro_rules! narrowed {
    ($field:expr, $int:ty) => {{
        let field = $field;
        #[cfg(debug_assertions)]
        assert!(field as u128 <= <$int>::MAX as u128, "attempt to index with overflow");
        field as $int
    }};
}

/// Defines the evaluators for one type of result. They overflow as that type's operators do. A debug
/// build calls them, since it could not fold what it inlined.
macro_rules! evaluators {
    ($int:ty: $fixed:ident, $sums:ident, $mixed:ident, $swizzle:ident) => {
        impl Plan {
            /// The offset of a layout without run-time integers.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn $fixed<const RANK: usize>(&self, coordinate: [usize; RANK]) -> $int {
                let mut sum = 0;
                unrolled!(i < self.len => {
                    let whole = coordinate[if RANK == 1 { 0 } else { self.mode[i] as usize }];
                    sum += narrowed!(self.field(i, whole), $int) * self.scale[i] as $int;
                });
                self.$swizzle(sum)
            }

            /// The sum for each axis.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn $sums<const RANK: usize, const AXES: usize>(
                &self,
                mut coordinate: [usize; RANK],
                inputs: &[i64; MAX_INPUTS],
            ) -> [$int; AXES] {
                let mut sums = [0; AXES];
                unrolled!(i < self.len => {
                    let field = self.take(i, &mut coordinate[self.mode[i] as usize], inputs);
                    sums[self.axis[i] as usize] += narrowed!(field, $int) * self.scale[i] as $int;
                });
                sums
            }

            /// The offset of a layout with so many run-time integers, each multiplied once.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn $mixed<const RANK: usize>(
                &self,
                coordinate: [usize; RANK],
                inputs: &[i64; MAX_INPUTS],
                count: usize,
            ) -> $int {
                let sums: [$int; MAX_INPUTS + 1] = self.$sums(coordinate, inputs);
                let mut sum = sums[0];
                unrolled!(i < count => { sum += sums[i + 1] * inputs[i] as $int });
                self.$swizzle(sum)
            }

            #[inline(always)]
            const fn $swizzle(&self, sum: $int) -> $int {
                let offset = self.offset as $int + sum;
                offset ^ (offset & self.source_mask as $int) >> self.shift_down << self.shift_up
            }
        }
    };
}

evaluators!(usize: unsigned, unsigned_sums, mixed_unsigned, swizzle_unsigned);
evaluators!(i64: signed, signed_sums, mixed_signed, swizzle_signed);

impl Plan {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn field(&self, term: usize, whole: usize) -> usize {
        let field = (whole / self.divisor[term] as usize) & self.mask[term] as usize;
        if self.modulus[term] == 0 { field } else { field % self.modulus[term] as usize }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn take(&self, term: usize, whole: &mut usize, inputs: &[i64; MAX_INPUTS]) -> usize {
        if self.input[term] == 0 {
            return self.field(term, *whole);
        }
        let input = inputs[self.input[term] as usize - 1] as usize;
        let (rest, extent) =
            (*whole / self.divisor[term] as usize, input.div_ceil(self.modulus[term] as usize));
        *whole = rest / extent;
        rest % extent
    }
}
