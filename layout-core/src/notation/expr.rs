//! The syntax tree. It borrows its children, so it can be a constant or live on the stack.

use super::{Gives, LiteralSwizzle, Op, Promise, Span, Value};
use crate::Layout;
use crate::lower::Form;

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// What it is.
    pub node: Node<'a>,
    /// Where it is.
    pub span: Span,
    /// Added to the number of every input in it, so that it can be an operand unchanged.
    pub first_input: u8,
}

/// The kinds of expression. `shape:stride`, `n@i` and swizzles are calls.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// An integer, or the number of a keyword.
    Int(i64),
    /// `_`.
    Free,
    /// A run-time integer or layout, by number.
    Input(u8, Promise),
    /// The run-time integer so many before the next, once more.
    Again(u8, Promise),
    /// `(..)`.
    Tuple(&'a [Expr<'a>]),
    /// `<..>`.
    Angle(&'a [Expr<'a>]),
    /// An operation and its operands.
    Call(Op, &'a [Expr<'a>]),
    /// An extent, a stride and the bits of its basis, in the type of a written-out layout.
    Leaf(i64, i64, u64),
    /// A written-out layout: tuples of leaves, and its swizzle. rustc checks every field of a
    /// constant each time another refers to it, and this has far fewer than a `Layout`.
    Written(&'a Expr<'a>, &'a Option<LiteralSwizzle>),
    /// A layout that was evaluated before.
    Layout(&'a Layout),
    /// A mixed layout, whose inputs are the next ones.
    Form(&'a Form),
    /// What a name in text stands for.
    Value(&'a Value),
    /// Rust code, which the macro finds again by the span.
    Foreign(Foreign),
}

/// The kinds of Rust code in a macro call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// A layout type or a `usize` constant, as its place decides.
    Name,
    /// `{ expr }`.
    Constant,
    /// `&value`.
    Value,
}

impl<'a> Expr<'a> {
    /// What to fill a buffer with.
    pub const BLANK: Self = Self::new(Node::Free);

    /// An expression without a place.
    pub const fn new(node: Node<'a>) -> Self {
        Self { node, span: Span::NONE, first_input: 0 }
    }

    /// This expression with `count` inputs before its own.
    #[must_use]
    pub const fn after_inputs(mut self, count: usize) -> Self {
        self.first_input = self.first_input.saturating_add(count as u8);
        self
    }

    /// What a call or a name gives.
    pub const fn gives(&self) -> Option<Gives> {
        match self.node {
            Node::Call(op, _) => Some(op.signature().gives),
            Node::Value(
                Value::Layout(_) | Value::Symbolic(_) | Value::Map(_) | Value::Placed(_),
            ) => Some(Gives::Layout),
            Node::Value(Value::Swizzle(_)) => Some(Gives::Swizzle),
            Node::Value(Value::Int(_) | Value::Tuple(_) | Value::Coord(_)) => Some(Gives::Tuple),
            _ => None,
        }
    }

    /// Without parentheses that cannot be a shape, and so only group.
    pub const fn ungrouped(&self) -> &Self {
        let Node::Tuple([inner]) = self.node else { return self };
        let inner = inner.ungrouped();
        match (inner.node, inner.gives()) {
            (
                Node::Layout(_)
                | Node::Written(..)
                | Node::Form(_)
                | Node::Angle(_)
                | Node::Value(Value::Tiler(_))
                | Node::Foreign(Foreign::Value),
                _,
            )
            | (_, Some(Gives::Layout | Gives::Swizzle)) => inner,
            _ => self,
        }
    }
}
