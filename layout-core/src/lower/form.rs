//! What is known of a mixed layout while compiling, and the little that is left for run time.
//!
//! A form is a constant, and the methods that take values are inlined. So they leave a few
//! multiplications and comparisons, and no call.

use super::Strides;
use crate::limits::{MAX_INPUTS, MAX_LEAVES};
use crate::text::Text;
use crate::tree::{Derived, Integer, Nesting, Role, Symbol};
use crate::{Error, IntTuple, Layout, SymbolicLayout};

/// The most derived integers that a form works out, as that is unrolled.
const MAX_WORKED_OUT: usize = 32;

/// The values of the inputs, and then of the integers that are derived from them.
pub type Integers = [i64; MAX_INPUTS + MAX_WORKED_OUT];

/// `tri!`, with the error made anew. All but its kind is then a constant, so that LLVM can tell a
/// refusal from a success even for a GPU, where it threads few jumps.
macro_rules! pass {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(Error::inline(error.kind())),
        }
    };
}

/// A symbolic layout whose inputs are known by number alone.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    symbolic: SymbolicLayout,
    /// For each leaf.
    mode: [u8; MAX_LEAVES],
}

/// A layout that may have an extent of 0, and so is good only for looking at.
#[derive(Clone, Copy)]
pub struct Outline(Layout);

impl Form {
    pub(crate) const fn new(symbolic: SymbolicLayout) -> Option<Self> {
        let (mut modes, mut mode, mut rank) =
            (symbolic.layout.tree.root().modes(), [0; MAX_LEAVES], 0);
        while let Some(part) = modes.next() {
            each!(i in part.start, part.end => { mode[i] = rank });
            rank += 1;
        }
        if symbolic.table.derived_count > MAX_WORKED_OUT {
            None
        } else {
            Some(Self { symbolic, mode })
        }
    }

    /// As a public value.
    pub const fn symbolic(&self) -> &SymbolicLayout {
        &self.symbolic
    }

    /// Whether the values cannot change its nesting.
    pub const fn is_settled(&self) -> bool {
        matches!(self.symbolic.layout.tree.nesting, Nesting::Settled)
    }

    /// Whether the values can change its rank, as they can after `coalesce`.
    pub const fn may_shrink(&self) -> bool {
        matches!(self.symbolic.layout.tree.nesting, Nesting::MayShrink)
    }

    /// The size, unless an extent is a run-time integer.
    pub const fn static_size(&self) -> Option<usize> {
        let layout = &self.symbolic.layout;
        if layout.tree.root().size().is_ok() { Some(layout.size()) } else { None }
    }

    /// Whether an extent can be 0.
    pub const fn may_be_empty(&self) -> bool {
        let (tree, mut empty) = (&self.symbolic.layout.tree, false);
        each!(i in 0, tree.len => {
            empty |= !matches!(self.symbolic.table.least(tree.slots[i].count()), Some(1..));
        });
        empty
    }

    /// Whether its values are coordinates.
    pub const fn has_coordinate_strides(&self) -> bool {
        self.symbolic.layout.has_coordinates
    }

    /// Whether each number in it fits 32 bits without a sign.
    pub const fn has_narrow_constants(&self) -> bool {
        let (layout, swizzle) = (&self.symbolic.layout, self.symbolic.element_swizzle());
        let mut bits = layout.swizzle_offset() | (swizzle.period() - 1) | layout.size;
        each!(i in 0, layout.tree.len => { bits |= layout.tree.slots[i].extent | layout.tree.slots[i].stride });
        bits >> 32 == 0 && swizzle.shift().unsigned_abs() < 32
    }

    /// A bit for each leaf whose stride can be negative, given one for each input that can.
    pub const fn signed_strides(&self, signed_inputs: u64) -> u64 {
        let (tree, table, mut leaves) = (&self.symbolic.layout.tree, &self.symbolic.table, 0);
        each!(i in 0, table.derived_count => {
            if matches!(table.derived[i], Derived::ExactDiv(dividend, _) if dividend.factor() < 0) {
                return u64::MAX;
            }
        });
        each!(i in 0, tree.len => {
            let step = tree.slots[i].step();
            let is_signed = table.inputs_of(step) & signed_inputs != 0 && table.least(step).is_none();
            leaves |= ((is_signed || step.factor() < 0) as u64) << i;
        });
        leaves
    }

    /// The known extents and strides, for comparing them.
    pub const fn factors(&self) -> Strides {
        let (tree, mut factors) = (&self.symbolic.layout.tree, Strides::of(&self.symbolic.layout));
        each!(i in 0, tree.len => {
            // Any stride that is worked out is taken to be a long one.
            if tree.slots[i].stride_symbol.is_some() {
                factors.stride[i] = i64::MAX;
            }
        });
        factors
    }

    /// How many elements surely lie side by side wherever the leaves of stride 1 start.
    pub const fn contiguous_run(&self) -> i64 {
        self.symbolic.layout.contiguous_run()
    }

    /// The layout for these inputs.
    ///
    /// # Errors
    /// Where [`check`](Self::check) fails, or if an extent is 0.
    pub const fn bind(&self, inputs: &Integers) -> Result<Layout, Error> {
        self.symbolic.bound(inputs)
    }

    /// The leaves for these inputs.
    ///
    /// # Errors
    /// Where [`check`](Self::check) fails.
    pub const fn outline(&self, inputs: &Integers) -> Result<Outline, Error> {
        Ok(Outline(tri!(self.symbolic.filled_in(inputs))))
    }

    /// Refuses inputs that give no layout. All the methods below rely on this having passed.
    ///
    /// `exact` has `i64::MIN` for an input that does not fit. `values` are the inputs as later code
    /// reads them, so that the optimiser carries over what the checks show. `signed` is from
    /// [`signed_strides`](Self::signed_strides).
    ///
    /// # Errors
    /// If an extent is too small, a promise is broken, or the size or an offset overflows.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn check(
        &self,
        exact: &Integers,
        mut values: Integers,
        signed: u64,
    ) -> Result<(), Error> {
        let (layout, table) = (&self.symbolic.layout, &self.symbolic.table);
        unrolled!(i < table.input_count => {
            if exact[i] == i64::MIN {
                refuse_inline!(IntegerRange);
            }
        });
        unrolled!(i < table.input_count => { pass!(table.check_input(i, values[i])) });
        unrolled!(i < table.derived_count => {
            pass!(table.derived[i].check(&values));
            values[Symbol::derived(i).0 as usize] = table.derived[i].value(&values);
        });
        let (mut size, mut reach) = (1, [1, 0]);
        unrolled!(i < layout.tree.len => { pass!(self.check_extent(i, &values, &mut size)) });
        unrolled!(i < layout.tree.len => { pass!(self.check_stride(i, &values, signed, &mut reach)) });
        let (span, lowest, start) = (reach[0] - 1, reach[1], layout.swizzle_offset());
        if size_of::<usize>() < size_of::<i64>() && (size | span) > isize::MAX as i64 {
            refuse_inline!(IntegerRange);
        }
        match (start.checked_add(lowest + span), start.checked_add(lowest)) {
            (Some(_), Some(-0x7fff_ffff_ffff_ffff..)) => Ok(()),
            _ => refuse_inline!(SumOverflow { left: start, right: span }),
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn check_extent(
        &self,
        leaf: usize,
        values: &Integers,
        size: &mut i64,
    ) -> Result<(), Error> {
        let extent = pass!(self.symbolic.layout.tree.slots[leaf].count().checked_value(values));
        // An empty mode does not excuse the others.
        let (left, right) = (*size, if extent == 0 { 1 } else { extent });
        let Some(product) = left.checked_mul(right) else {
            refuse_inline!(ProductOverflow { left, right })
        };
        *size = product;
        Ok(())
    }

    /// Adds a leaf to the count of offsets from the lowest to the highest, and to the lowest.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn check_stride(
        &self,
        leaf: usize,
        values: &Integers,
        signed: u64,
        reach: &mut [i64; 2],
    ) -> Result<(), Error> {
        let slot = &self.symbolic.layout.tree.slots[leaf];
        let extent = slot.count().value(values);
        if extent <= 1 && !matches!(slot.role, Role::Plain | Role::Loose) {
            return Ok(());
        }
        let stride = pass!(slot.step().checked_value(values));
        let is_negative = signed >> leaf & 1 == 1 && stride < 0;
        let left = if extent == 0 { 0 } else { extent - 1 };
        let right = if is_negative { -stride } else { stride };
        let Some(length) = left.checked_mul(right) else {
            refuse_inline!(ProductOverflow { left, right })
        };
        let Some(count) = reach[0].checked_add(length) else {
            refuse_inline!(SumOverflow { left: reach[0], right: length })
        };
        *reach = [count, reach[1] - if is_negative { length } else { 0 }];
        Ok(())
    }

    /// Refuses a layout that [`OffsetPlan::narrow_sums`](super::OffsetPlan) cannot work out.
    ///
    /// # Errors
    /// If a stride is negative, or where [`check_narrow_parts`](Self::check_narrow_parts) fails.
    #[inline(always)]
    pub const fn check_narrow(&self, values: &Integers) -> Result<(), Error> {
        let strides = self.strides(values);
        each!(i in 0, strides.len => {
            if strides.stride[i] < 0 {
                refuse_inline!(NegativeStride { stride: strides.stride[i] });
            }
        });
        self.check_narrow_parts(values)
    }

    /// Refuses a layout unless `narrow_sums` can work out each part of it that has
    /// [narrow constants](Self::has_narrow_constants). A part can flip a mode, and can leave out the
    /// swizzle's offset or an empty mode, so none of those excuses anything.
    ///
    /// # Errors
    /// If the run-time part of a stride is negative, or the size or an offset does not fit `u32`.
    #[inline(always)]
    pub const fn check_narrow_parts(&self, values: &Integers) -> Result<(), Error> {
        let (strides, start) = (self.strides(values), self.symbolic.swizzle_offset());
        let (mut size, mut span) = (1, 0);
        each!(i in 0, strides.len => {
            let sign = self.symbolic.layout.tree.slots[i].stride.signum();
            let stride = strides.stride[i].wrapping_mul(sign);
            if stride < 0 {
                refuse_inline!(NegativeStride { stride });
            }
            let extent = if strides.extent[i] == 0 { 1 } else { strides.extent[i] };
            (size, span) = (size * extent, span + (extent - 1) * stride);
        });
        let highest = if start > 0 { span.saturating_add(start) } else { span };
        let value = if highest > size { highest } else { size };
        if value > u32::MAX as i64 { refuse_inline!(Beyond32Bits { value }) } else { Ok(()) }
    }

    /// Works out the derived integers from the inputs.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn derive(&self, values: &mut Integers) {
        let table = &self.symbolic.table;
        unrolled!(i < table.derived_count => {
            values[Symbol::derived(i).0 as usize] = table.derived[i].value(values);
        });
    }

    /// The size of each mode. The last takes in any modes beyond it.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn sizes<const RANK: usize>(&self, values: &Integers) -> [usize; RANK] {
        let (tree, mut sizes) = (&self.symbolic.layout.tree, [1_usize; RANK]);
        unrolled!(i < if RANK == 0 { 0 } else { tree.len } => {
            let mode = if (self.mode[i] as usize) < RANK { self.mode[i] as usize } else { RANK - 1 };
            sizes[mode] *= tree.slots[i].count().value(values) as usize;
        });
        sizes
    }

    /// The extents and strides.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn strides(&self, values: &Integers) -> Strides {
        let tree = &self.symbolic.layout.tree;
        let mut strides = Strides { len: tree.len, ..Strides::NONE };
        unrolled!(i < tree.len => {
            strides.extent[i] = tree.slots[i].count().value(values);
            strides.stride[i] = tree.slots[i].step().value(values);
        });
        strides
    }

    /// Whether these values leave each leaf of a coalesced list in its place, as they do if it is empty.
    #[inline]
    pub const fn keeps_leaves(&self, values: &Integers) -> bool {
        let (Strides { len, extent, stride, .. }, slots) =
            (self.strides(values), &self.symbolic.layout.tree.slots);
        each!(i in 0, len => {
            let follows = i > 0 && slots[i - 1].close == 0 && slots[i].open == 0;
            if matches!(slots[i].count(), Integer::RunTime(..)) && extent[i] == 1
                || follows && extent[i - 1].wrapping_mul(stride[i - 1]) == stride[i]
            {
                return self.sizes::<1>(values)[0] == 0;
            }
        });
        true
    }
}

impl From<Layout> for Outline {
    fn from(layout: Layout) -> Self {
        Self(layout)
    }
}

#[allow(missing_docs, reason = "each is that of `Layout`")]
impl Outline {
    pub const fn depth(&self) -> usize {
        self.0.depth()
    }

    pub const fn shape(&self) -> IntTuple {
        self.0.shape()
    }

    pub const fn stride(&self) -> IntTuple {
        self.0.stride()
    }

    const fn write(&self, text: &mut Text) {
        self.0.write(text);
    }
}

crate::display_by_write!(Outline, Debug);
