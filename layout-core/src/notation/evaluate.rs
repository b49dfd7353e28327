//! The evaluator.

use super::operands::Operands;
use super::{Evaluated, Expr, Node, Promise, Value};
use crate::limits::MAX_INPUTS;
use crate::tree::{Nesting, Role, Slot, Symbols, Tree};
use crate::{Coord, Error, IntTuple, Layout, Map, SymbolicLayout, Tiler};

/// What stands for a `?` or a `&value` at run time.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// An integer.
    Int(i64),
    /// A layout.
    Layout(&'a Layout),
    /// A map that is no layout.
    Map(&'a Map),
}

/// The inputs of an expression.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    inputs: &'a [Input<'a>],
    first_input: usize,
    /// Where an input that has no value becomes a symbol.
    pub(super) symbols: Symbols<'a>,
    /// Whether the expression is part of a larger one.
    is_operand: bool,
    /// The refused expressions around it that wait for their values.
    pub(super) held: u8,
}

/// What the brackets of a tuple turned out to hold.
struct Contents {
    tilers: bool,
    free: bool,
}

impl<'a> Scope<'a> {
    /// No inputs.
    pub const EMPTY: Self = Self::new(&[]);

    /// The inputs, by number.
    pub const fn new(inputs: &'a [Input<'a>]) -> Self {
        Self { inputs, first_input: 0, symbols: Symbols::NONE, is_operand: false, held: 0 }
    }

    pub(super) const fn symbolic(symbols: Symbols<'a>) -> Self {
        Self { symbols, ..Self::EMPTY }
    }

    /// The value of `expr`.
    ///
    /// # Errors
    /// If an operation is refused.
    pub const fn evaluate(mut self, expr: &Expr<'_>) -> Result<Evaluated, Error> {
        let is_operand = self.is_operand;
        (self.first_input, self.is_operand) = (self.first_input + expr.first_input as usize, true);
        let mut result = match expr.node {
            Node::Int(value) => return Ok(Evaluated::Int(value)),
            Node::Layout(layout) => return Ok(Evaluated::Layout(*layout)),
            Node::Call(op, exprs) => op.apply(&Operands { scope: self, op, exprs }),
            Node::Tuple(entries) => self.brackets(entries, false),
            Node::Angle(entries) => self.brackets(entries, true),
            _ => self.operand(expr.node),
        };
        if let (Ok(value), Some(_table)) = (&result, self.symbols.0)
            && let Err(error) = self.note(value, is_operand)
        {
            result = Err(error);
        }
        if let Err(error) = result { Err(error.at(expr.guilty_span(error.blame))) } else { result }
    }

    /// The value of a whole expression, in which composed layouts may stand on the way.
    ///
    /// # Errors
    /// If an operation is refused, or the result is itself composed.
    pub const fn result(self, expr: &Expr<'_>) -> Result<Evaluated, Error> {
        let result = self.evaluate(expr);
        if let Err(error) = result { self.recovered(expr, error) } else { result }
    }

    const fn recovered(self, expr: &Expr<'_>, error: Error) -> Result<Evaluated, Error> {
        match tri!(self.beyond(expr, error)).evaluated() {
            Err(_) => Err(error),
            value => value,
        }
    }

    /// The scope of the entries of `expr`.
    pub(super) const fn within(self, expr: &Expr<'_>) -> Self {
        Self { first_input: self.first_input + expr.first_input as usize, ..self }
    }

    /// The value of `expr` where a layout is wanted.
    ///
    /// # Errors
    /// If an operation is refused, or the value is neither a layout nor a shape.
    pub const fn layout(self, expr: &Expr<'_>) -> Result<Layout, Error> {
        let mut value = self.evaluate(expr.ungrouped());
        if let Err(error) = value {
            value = self.recovered(expr, error);
        }
        match self.to_layout(&tri!(value)) {
            Err(error) => Err(error.at(expr.leaf_span(error.blame))),
            layout => layout,
        }
    }

    /// `value` as an operand that must be a layout.
    ///
    /// # Errors
    /// If it is neither a layout nor a shape.
    pub const fn to_layout(self, value: &Evaluated) -> Result<Layout, Error> {
        if let Evaluated::Tuple(shape) = value {
            tri!(self.symbols.require_extents(&shape.0));
        }
        value.to_layout(self.symbols)
    }

    /// Records what a result asks of the run-time integers, and refuses an operand whose very rank
    /// depends on them.
    const fn note(self, value: &Evaluated, is_operand: bool) -> Result<(), Error> {
        let (Evaluated::Layout(Layout { tree, .. }) | Evaluated::Tiler(Tiler(tree))) = value else {
            return Ok(());
        };
        match tree.nesting {
            Nesting::MayShrink if is_operand => refuse!(NeedsValue),
            // Picking a mode or a leaf of it could pick something else than with the values.
            Nesting::MayMerge if is_operand => self.symbols.unsettle(),
            _ => {}
        }
        self.symbols.require_extents(tree)
    }

    /// An expression that has no parts to evaluate.
    const fn operand(self, node: Node<'_>) -> Result<Evaluated, Error> {
        Ok(match node {
            Node::Written(modes, swizzle) => {
                Evaluated::Layout(tri!(Layout::from_literal(modes, swizzle)))
            }
            Node::Free => Evaluated::Coord(Coord::FREE),
            Node::Input(number, promise) => {
                return self.input(self.first_input + number as usize, promise);
            }
            Node::Again(back, promise) => {
                return self.input(self.first_input.wrapping_sub(back as usize), promise);
            }
            Node::Form(form) => {
                // The mixed layout is its form, whatever its own expression would have given.
                let mut layout = tri!(self.import(form.symbolic()));
                layout.tree.nesting = Nesting::Settled;
                Evaluated::Layout(layout)
            }
            Node::Value(Value::Symbolic(value)) => Evaluated::Layout(tri!(self.import(value))),
            Node::Value(value) => return value.evaluated(),
            _ => refuse!(NeedsValue),
        })
    }

    const fn input(self, number: usize, promise: Promise) -> Result<Evaluated, Error> {
        if number >= MAX_INPUTS {
            refuse!(TooManyInputs);
        }
        if promise.multiple < 1 {
            refuse!(NotPositive { value: promise.multiple });
        }
        if number >= self.inputs.len() {
            return Ok(Evaluated::Tuple(IntTuple::of(tri!(self.symbols.input(number, promise)))));
        }
        Ok(match self.inputs[number] {
            Input::Int(i64::MIN) => refuse!(IntegerRange),
            Input::Int(dividend) if dividend % promise.multiple != 0 => {
                refuse!(NotDivisible { dividend, divisor: promise.multiple })
            }
            Input::Int(value) => Evaluated::Int(value),
            Input::Layout(layout) => Evaluated::Layout(*layout),
            Input::Map(map) => return Err(map.as_no_layout()),
        })
    }

    pub(super) const fn input_map(self, number: u8) -> Option<&'a Map> {
        match self.inputs.split_at_checked(self.first_input + number as usize) {
            Some((_, [Input::Map(map), ..])) => Some(map),
            _ => None,
        }
    }

    /// `other` on the inputs from the next on: their values, or our symbols for them.
    const fn import(self, other: &SymbolicLayout) -> Result<Layout, Error> {
        let (table, first) = (&other.table, self.first_input);
        if self.symbols.0.is_none() {
            let mut values = [0; MAX_INPUTS];
            each!(i in 0, table.input_count => {
                let Evaluated::Int(value) = tri!(self.input(first + i, Promise::NONE)) else {
                    refuse!(NeedsValue)
                };
                values[i] = value;
            });
            return other.bound(&values);
        }
        tri!(self.symbols.import_inputs(table, first));
        let mut tree = other.layout.tree;
        each!(i in 0, tree.len => {
            let slot = &mut tree.slots[i];
            slot.set_count(tri!(self.symbols.import(slot.count(), table, first)));
            slot.set_step(tri!(self.symbols.import(slot.step(), table, first)), slot.basis);
        });
        other.layout.with_tree(&tree)
    }

    /// Builds a tiler, and makes a tuple of it if it holds only integers and `_`.
    const fn brackets(self, entries: &[Expr<'_>], angle: bool) -> Result<Evaluated, Error> {
        let (mut tree, mut contents) = (Tree::EMPTY, Contents { tilers: angle, free: false });
        tri!(self.push_entries(entries, &mut tree, &mut contents));
        if contents.tilers {
            return Ok(Evaluated::Tiler(tri!(Tiler::checked(&tree))));
        }
        each!(i in 0, tree.len => {
            let slot = &mut tree.slots[i];
            (slot.angle, slot.stride) = (0, 0);
            if let Role::Count = slot.role {
                slot.role = Role::Plain;
            }
        });
        let tree = tri!(tree.finish());
        Ok(if contents.free {
            Evaluated::Coord(Coord(tree))
        } else {
            Evaluated::Tuple(IntTuple(tree))
        })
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
            Evaluated::Int(value) => out.push(Slot::new(*value, 0).to_count()),
            Evaluated::Tuple(tuple) => out.push_counts(tuple.0.root()),
            Evaluated::Coord(coordinate) => {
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
