//! The evaluator.

use super::operands::Operands;
use super::{Expr, Node, Value};
use crate::limits::MAX_INPUTS;
use crate::tree::{Role, Slot, Tree};
use crate::{Coord, Error, IntTuple, Layout, Tiler};

/// What stands for a `?` or a `&value` at run time.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// An integer.
    Int(i64),
    /// A layout.
    Layout(&'a Layout),
}

/// The inputs of an expression.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    inputs: &'a [Input<'a>],
    first_input: usize,
}

/// What the brackets of a tuple turned out to hold.
struct Contents {
    tilers: bool,
    free: bool,
}

impl<'a> Scope<'a> {
    /// No inputs: each `?` stays a symbol.
    pub const SYMBOLIC: Self = Self::new(&[]);

    /// The inputs, by number.
    pub const fn new(inputs: &'a [Input<'a>]) -> Self {
        Self { inputs, first_input: 0 }
    }

    /// The value of `expr`. A symbolic layout comes as a [`Value::Layout`].
    ///
    /// # Errors
    /// If an operation is refused.
    pub const fn evaluate(mut self, expr: &Expr<'_>) -> Result<Value, Error> {
        self.first_input += expr.first_input as usize;
        let result = match expr.node {
            Node::Int(value) => Ok(Value::Int(value)),
            Node::Value(value) => Ok(*value),
            Node::Layout(layout) => Ok(Value::Layout(*layout)),
            Node::Written(modes, prefix) => Ok(Value::Layout(Layout::from_written(modes, prefix))),
            Node::Free => Ok(Value::Coord(Coord::FREE)),
            Node::Input(number) => self.input(self.first_input + number as usize),
            Node::Tuple(entries) => self.brackets(entries, false),
            Node::Angle(entries) => self.brackets(entries, true),
            Node::Call(op, exprs) => op.apply(&Operands { scope: self, op, exprs }),
            Node::Leaf(..) | Node::Foreign(_) => Err(Error::new(crate::ErrorKind::NeedsValue)),
        };
        if let Err(error) = result { Err(error.at(expr.guilty_span(error.blame))) } else { result }
    }

    /// The value of `expr` where a layout is wanted.
    ///
    /// # Errors
    /// If an operation is refused, or the value is neither a layout nor a shape.
    pub const fn layout(self, expr: &Expr<'_>) -> Result<Layout, Error> {
        match tri!(self.evaluate(expr.ungrouped())).to_layout() {
            Err(error) => Err(error.at(expr.leaf_span(error.blame))),
            layout => layout,
        }
    }

    const fn input(self, number: usize) -> Result<Value, Error> {
        if number >= MAX_INPUTS {
            refuse!(TooManyInputs);
        }
        if number >= self.inputs.len() {
            let symbol = Slot { input: Some(number as u8), ..Slot::new(1, 0) };
            return Ok(Value::Tuple(IntTuple(Tree::of(symbol))));
        }
        Ok(match self.inputs[number] {
            Input::Int(i64::MIN) => refuse!(IntegerRange),
            Input::Int(value) => Value::Int(value),
            Input::Layout(layout) => Value::Layout(*layout),
        })
    }

    /// Builds a tiler, and makes a tuple of it if it holds only integers and `_`.
    const fn brackets(self, entries: &[Expr<'_>], angle: bool) -> Result<Value, Error> {
        let (mut tree, mut contents) = (Tree::EMPTY, Contents { tilers: angle, free: false });
        tri!(self.push_entries(entries, &mut tree, &mut contents));
        if contents.tilers {
            return Ok(Value::Tiler(tri!(Tiler::checked(&tree))));
        }
        each!(i in 0, tree.len => {
            let slot = &mut tree.slots[i];
            (slot.angle, slot.stride) = (0, 0);
            if let Role::Count = slot.role {
                slot.role = Role::Plain;
            }
        });
        let tree = tri!(tree.finish());
        Ok(if contents.free { Value::Coord(Coord(tree)) } else { Value::Tuple(IntTuple(tree)) })
    }

    const fn push_entries(
        self,
        entries: &[Expr<'_>],
        out: &mut Tree,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        out.open_angle();
        each!(i in 0, entries.len() => {
            match entries[i].node {
                Node::Int(value) => out.push(Slot::new(value, 0).to_count()),
                _ => tri!(self.push_entry(&entries[i], out, contents)),
            }
        });
        out.close();
        Ok(())
    }

    const fn push_entry(
        self,
        entry: &Expr<'_>,
        out: &mut Tree,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        match &tri!(self.evaluate(entry)) {
            Value::Int(value) => out.push(Slot::new(*value, 0).to_count()),
            Value::Tuple(tuple) => out.push_counts(tuple.0.root()),
            Value::Coord(coordinate) => {
                contents.free = true;
                out.push_counts(coordinate.0.root());
            }
            value => match value.to_tiler() {
                Ok(tiler) => {
                    contents.tilers = true;
                    out.push_part(tiler.0.root());
                }
                Err(error) => return Err(error.at(entry.span)),
            },
        }
        Ok(())
    }
}
