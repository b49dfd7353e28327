//! Giving run-time integers their values.
//!
//! The small steps are always inlined. A mixed layout runs them on a constant table, and so gets a
//! few comparisons and no call; [`SymbolicLayout::bind`] runs the same ones in a loop.

use super::{Layout, SymbolicLayout};
use crate::Error;
use crate::limits::{MAX_DERIVED, MAX_INPUTS};
use crate::tree::{Basis, Derived, Integer, Role, Symbol, SymbolTable};

/// The value of each symbol, by its number.
type SymbolValues = [i64];

impl Integer {
    /// The value, where it is known not to overflow.
    #[inline(always)]
    pub(crate) const fn value(self, values: &SymbolValues) -> i64 {
        match self {
            Self::Known(value) => value,
            Self::RunTime(factor, symbol) => factor.wrapping_mul(values[symbol.0 as usize]),
        }
    }

    #[inline(always)]
    pub(crate) const fn checked_value(self, values: &SymbolValues) -> Result<i64, Error> {
        match self {
            Self::Known(value) => Ok(value),
            Self::RunTime(1, symbol) => Ok(values[symbol.0 as usize]),
            Self::RunTime(factor, symbol) => Ok(mul_inline!(factor, values[symbol.0 as usize])),
        }
    }
}

impl Derived {
    /// The value, once [`check`](Self::check) has passed.
    #[inline(always)]
    pub(crate) const fn value(self, values: &SymbolValues) -> i64 {
        match self {
            Self::Product(left, right) => {
                values[left.0 as usize].wrapping_mul(values[right.0 as usize])
            }
            Self::CeilDiv(dividend, divisor) => {
                // Neither is negative, so the sum fits. A divisor is at least 1, which the compiler cannot see.
                let (dividend, divisor) =
                    (dividend.value(values) as u64, divisor.value(values) as u64);
                let divisor = if divisor == 0 { 1 } else { divisor };
                (dividend.wrapping_add(divisor - 1) / divisor) as i64
            }
            Self::ExactDiv(dividend, divisor) if divisor.count_ones() == 1 => {
                dividend.value(values) >> divisor.trailing_zeros()
            }
            Self::ExactDiv(dividend, divisor) => dividend.value(values) / divisor,
        }
    }

    #[inline(always)]
    pub(crate) const fn check(self, values: &SymbolValues) -> Result<(), Error> {
        match self {
            Self::Product(left, right) => {
                mul_inline!(values[left.0 as usize], values[right.0 as usize]);
            }
            Self::CeilDiv(dividend, divisor) => {
                tri!(dividend.checked_value(values));
                tri!(divisor.checked_value(values));
            }
            Self::ExactDiv(dividend, divisor) => {
                let dividend = tri!(dividend.checked_value(values));
                if dividend % divisor != 0 {
                    refuse_inline!(NotDivisible { dividend, divisor });
                }
            }
        }
        Ok(())
    }
}

impl SymbolTable {
    /// Refuses a value for an input. `i64::MIN` stands for one that does not fit.
    #[inline(always)]
    pub(crate) const fn check_input(&self, input: usize, value: i64) -> Result<(), Error> {
        let facts = self.inputs[input];
        let least = if facts.counts { !facts.promise.may_be_zero as i64 } else { -i64::MAX };
        if value >= least {
            Ok(())
        } else if value == i64::MIN {
            refuse_inline!(IntegerRange)
        } else {
            refuse_inline!(BadExtent { extent: value })
        }
    }
}

impl SymbolicLayout {
    /// The layout for these inputs, by number.
    pub(crate) const fn bound(&self, inputs: &[i64]) -> Result<Layout, Error> {
        let mut layout = tri!(self.filled_in(inputs));
        tri!(layout.shape().require_shape(0));
        tri!(layout.seal());
        Ok(layout)
    }

    /// The leaves for these inputs, unsealed. An extent may be 0, so it is fit only for printing.
    pub(crate) const fn filled_in(&self, inputs: &[i64]) -> Result<Layout, Error> {
        let (table, mut values, mut layout) =
            (&self.table, [0; MAX_INPUTS + MAX_DERIVED], self.layout);
        each!(i in 0, table.input_count => {
            tri!(table.check_input(i, inputs[i]));
            values[i] = inputs[i];
        });
        each!(i in 0, table.derived_count => {
            tri!(table.derived[i].check(&values));
            values[Symbol::derived(i).0 as usize] = table.derived[i].value(&values);
        });
        each!(i in 0, layout.tree.len => {
            let slot = &mut layout.tree.slots[i];
            slot.set_count(Integer::Known(tri!(slot.count().checked_value(&values))));
            if let (Role::Rest | Role::Compact, 0 | 1) = (slot.role, slot.extent) {
                slot.set_stride(0, Basis::OFFSET);
            }
            slot.set_stride(tri!(slot.step().checked_value(&values)), slot.basis);
            slot.role = Role::Plain;
        });
        layout.tree.nesting = crate::tree::Nesting::Settled;
        Ok(layout)
    }
}
