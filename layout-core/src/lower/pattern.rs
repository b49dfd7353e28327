//! What is known of a layout with run-time integers before their values are.

use crate::layout::InputNames;
use crate::notation::{Expr, Node, Scope};
use crate::{Error, ErrorKind, Layout, SymbolicLayout, Value};

/// A symbolic layout whose inputs are known by number alone.
#[derive(Clone, Copy, Debug)]
pub struct Pattern(pub(super) Layout);

impl Pattern {
    /// The pattern of `expr`, or none if its form depends on the values of the inputs.
    ///
    /// # Errors
    /// If it is wrong whatever they are.
    pub const fn of(expr: &Expr<'_>) -> Result<Option<Self>, Error> {
        if has_unsettled_operand(expr) {
            return Ok(None);
        }
        match Scope::SYMBOLIC.layout(expr) {
            Ok(layout) => Ok(Some(Self(layout))),
            Err(error) if Self::may_pass_at_run_time(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Refuses an expression of any kind that is wrong whatever the values of its inputs.
    ///
    /// # Errors
    /// That refusal.
    pub const fn check(expr: &Expr<'_>) -> Result<(), Error> {
        match Scope::SYMBOLIC.evaluate(expr) {
            Err(error) if !Self::may_pass_at_run_time(&error) && !has_unsettled_operand(expr) => {
                Err(error)
            }
            _ => Ok(()),
        }
    }

    /// Whether the values of the inputs could overturn a refusal. A run-time stride can join two
    /// modes into one, and a composition that would cross between them is then right.
    const fn may_pass_at_run_time(error: &Error) -> bool {
        use ErrorKind::{Carry, NeedsValue, PossibleCarry, UnevenCount, UnevenStep};
        matches!(
            error.kind(),
            NeedsValue
                | UnevenStep { .. }
                | UnevenCount { .. }
                | Carry { .. }
                | PossibleCarry { .. }
        )
    }

    /// The layout for these inputs.
    ///
    /// # Errors
    /// If an extent is below 1, or it overflows.
    pub const fn bind(&self, inputs: &[i64]) -> Result<Layout, Error> {
        self.0.bind(inputs)
    }

    /// The number of modes.
    pub const fn rank(&self) -> usize {
        self.0.rank()
    }

    /// The size, unless an extent is an input.
    pub const fn size(&self) -> Option<usize> {
        if self.0.tree.root().size().is_ok() { Some(self.0.size()) } else { None }
    }

    /// A bit for each input that is a stride.
    pub const fn stride_inputs(&self) -> u64 {
        let mut inputs = 0;
        each!(i in 0, self.0.tree.len => {
            if let Some(input) = self.0.tree.slots[i].basis.input() {
                inputs |= 1 << input;
            }
        });
        inputs
    }

    /// As a public value, with so many inputs.
    pub fn to_symbolic(&self, inputs: usize) -> Result<SymbolicLayout, Error> {
        let mut names = InputNames::NONE;
        (0..inputs).try_for_each(|_| names.number("").map(drop))?;
        Ok(SymbolicLayout { layout: self.0, names })
    }
}

/// Whether an operand, at any depth, has nesting that the values could change. Picking a mode or a
/// leaf of it could then pick something else than with the values written out.
const fn has_unsettled_operand(expr: &Expr<'_>) -> bool {
    let (Node::Tuple(operands) | Node::Angle(operands) | Node::Call(_, operands)) = expr.node
    else {
        return false;
    };
    each!(i in 0, operands.len() => {
        if let Node::Call(..) = operands[i].node
            && let Ok(Value::Layout(layout)) = Scope::SYMBOLIC.evaluate(&operands[i])
            && layout.tree.may_merge
        {
            return true;
        }
        if has_unsettled_operand(&operands[i]) {
            return true;
        }
    });
    false
}
