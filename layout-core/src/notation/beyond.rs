//! Values that no single layout holds: composed layouts, tuple origins and strides across axes.
//!
//! They are twice the size of a layout, and each step of the evaluator copies its value. So the
//! evaluator refuses them, and only then is the expression gone through again here.

use super::across_axes::has_sums;
use super::operands::Operands;
use super::{Expr, Node, Scope, Value};
use crate::limits::{MAX_LEAVES, MAX_NESTING};
use crate::tree::Symbols;
use crate::{Error, ErrorKind, Map};

impl Scope<'_> {
    /// The value of `expr`, of any kind.
    ///
    /// # Errors
    /// If an operation is refused.
    pub const fn value(self, expr: &Expr<'_>) -> Result<Value, Error> {
        match self.evaluate(expr) {
            Ok(value) => Ok(value.to_value()),
            Err(error) => self.beyond(expr, error),
        }
    }

    /// The value of `expr` where a map is wanted.
    ///
    /// # Errors
    /// If an operation is refused, or the value is no layout, shape or map.
    pub const fn map(self, expr: &Expr<'_>) -> Result<Map, Error> {
        match tri!(self.value(expr.ungrouped())) {
            Value::Map(map) => Ok(map),
            Value::Placed(placed) => placed.to_map(),
            value => Ok(Map::new(&tri!(tri!(value.evaluated()).to_layout(Symbols::NONE)))),
        }
    }

    /// The value of an expression that the evaluator refused with `error`. Each refused entry gets its
    /// value first, which stays on the stack; the rest is apart, so that little else does.
    #[cold]
    pub(super) const fn beyond(mut self, expr: &Expr<'_>, error: Error) -> Result<Value, Error> {
        use ErrorKind::{NoSingleLayout, SecondSwizzle, SeveralAxes, SwizzleOnRight, Swizzled};
        if !matches!(
            error.kind(),
            NoSingleLayout | SeveralAxes | SecondSwizzle | SwizzleOnRight | Swizzled
        ) {
            return Err(error);
        } else if self.held as usize > MAX_NESTING {
            refuse!(TextTooDeep);
        }
        (self.symbols, self.held) = (Symbols::NONE, self.held + 1);
        let expr = expr.ungrouped();
        if let Node::Tuple(entries) | Node::Angle(entries) | Node::Call(_, entries) = expr.node
            && !has_sums(expr)
        {
            let inner = self.within(expr);
            each!(i in 0, entries.len() => {
                if !matches!(entries[i].node, Node::Value(_)) && let Err(error) = inner.evaluate(&entries[i]) {
                    return self.with_entry(expr, i, &inner.beyond(&entries[i], error));
                }
            });
        }
        self.settled(expr, error)
    }

    /// A refused expression, whose entries all have values.
    const fn settled(self, expr: &Expr<'_>, error: Error) -> Result<Value, Error> {
        let scope = self.within(expr);
        match expr.node {
            Node::Value(value) => Ok(*value),
            Node::Input(number, _) => {
                if let Some(map) = scope.input_map(number) {
                    Ok(Value::Map(*map))
                } else {
                    Err(error)
                }
            }
            Node::Call(_, [shape, strides]) if has_sums(expr) => {
                match scope.across_axes(shape, strides) {
                    Ok(map) => Ok(Value::of_map(&map)),
                    Err(error) => Err(error.at(expr.guilty_span(error.blame))),
                }
            }
            Node::Call(op, exprs) => match self.call(expr, &Operands { scope, op, exprs }, error) {
                Err(error) => Err(Operands { scope, op, exprs }.worded(error).at(expr.span)),
                value => value,
            },
            _ => Err(error),
        }
    }

    /// The value of a tuple, tiler or call with another entry at `index`.
    pub(super) const fn with_entry(
        self,
        expr: &Expr<'_>,
        index: usize,
        new: &Result<Value, Error>,
    ) -> Result<Value, Error> {
        let (Node::Tuple(old) | Node::Angle(old) | Node::Call(_, old)) = expr.node else {
            unreachable!()
        };
        let mut list = tri!(copied(old));
        list[index].node = match new {
            Ok(value) => Node::Value(value),
            Err(error) => return Err(*error),
        };
        let list = list.split_at(old.len()).0;
        let node = match expr.node {
            Node::Call(op, _) => Node::Call(op, list),
            Node::Angle(_) => Node::Angle(list),
            _ => Node::Tuple(list),
        };
        self.value(&Expr { node, ..*expr })
    }
}

pub(super) const fn copied<'a>(entries: &[Expr<'a>]) -> Result<[Expr<'a>; MAX_LEAVES + 1], Error> {
    let mut list = [Expr::BLANK; MAX_LEAVES + 1];
    if entries.len() > list.len() {
        refuse!(TooManyLeaves);
    }
    each!(i in 0, entries.len() => { list[i] = entries[i] });
    Ok(list)
}

impl Value {
    /// As the simplest kind of value that holds it as it stands.
    #[doc(hidden)]
    pub const fn of_map(map: &Map) -> Self {
        match (map.as_layout(), map.to_placed()) {
            (Some(layout), _) => Self::Layout(*layout),
            (_, Ok(placed)) => Self::Placed(placed),
            _ => Self::Map(*map),
        }
    }
}
