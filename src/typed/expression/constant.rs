//! The parts of an expression in a declaration, where it is a constant and not a type.

use layout_core::notation::{Expr, Node, Op};

use super::operands::{Named, constant};
use crate::Layout;
use crate::typed::static_layout::Spec;

/// `_`.
pub const FREE_EXPR: Expr<'static> = Expr::new(Node::Free);

/// A literal or `{ constant }`.
pub const fn int_expr(value: i64) -> Expr<'static> {
    Expr::new(Node::Int(value))
}

/// A `usize` constant.
#[track_caller]
pub const fn count_expr(value: usize) -> Expr<'static> {
    int_expr(constant(value as i128, value > 0))
}

/// A layout type or a `TileShape`.
pub const fn name_expr<L: Named>() -> Expr<'static> {
    <L::NamedSpec as Spec>::EXPR
}

/// What a constant's `to_layout` gave, which for a view is a `Result`.
#[derive(Debug)]
pub struct Converted<T>(pub T);

impl Converted<Layout> {
    /// The layout.
    pub const fn layout(self) -> Layout {
        self.0
    }
}

/// A layout constant.
pub const fn layout_expr(layout: &Layout) -> Expr<'_> {
    Expr::new(Node::Layout(layout))
}

/// `(..)`.
pub const fn tuple_expr<'a>(entries: &'a [Expr<'a>]) -> Expr<'a> {
    Expr::new(Node::Tuple(entries))
}

/// `<..>`.
pub const fn angle_expr<'a>(entries: &'a [Expr<'a>]) -> Expr<'a> {
    Expr::new(Node::Angle(entries))
}

/// A call.
pub const fn call_expr<'a>(op: Op, operands: &'a [Expr<'a>]) -> Expr<'a> {
    Expr::new(Node::Call(op, operands))
}
