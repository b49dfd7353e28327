//! Values that no single layout holds: composed layouts, tuple origins and strides across axes.
//!
//! They are twice the size of a layout, and each step of the evaluator copies its value. So the
//! evaluator refuses them, and only then is the expression gone through again here.

use super::across_axes::has_sums;
use super::operands::Operands;
use super::operations::width;
use super::{Evaluated, Expr, Node, Op, Scope, Value};
use crate::analysis::{Hardware, Transfer, map_collision, map_vector_width};
use crate::limits::{MAX_LEAVES, MAX_NESTING};
use crate::text::Text;
use crate::tree::{Prefix, Shown, Symbols};
use crate::{Error, ErrorKind, Layout, Map};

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
    const fn with_entry(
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

    /// A refused call, whose operands all have values.
    const fn call(self, expr: &Expr<'_>, of: &Operands<'_>, error: Error) -> Result<Value, Error> {
        use Op::*;
        let place = matches!(
            of.op,
            Crd2idx | Slice | SliceAndOffset | SliceOffset | Dice | Swizzled | ByteSwizzled
        ) as usize;
        let Ok(subject) = of.map(place) else { return Err(error) };
        match of.made_of(&subject) {
            Ok(None) => {}
            Ok(Some(map)) => return Ok(Value::of_map(&map)),
            // The first refusal names the operands and the place.
            Err(later)
                if matches!(
                    (later.kind(), error.kind()),
                    (ErrorKind::Swizzled, ErrorKind::Swizzled)
                ) =>
            {
                return Err(error);
            }
            Err(error) => return Err(error),
        }
        if let Some(answer) = tri!(of.asked_of(&subject)) {
            return Ok(answer);
        }
        let is_product = matches!(
            of.op,
            LogicalProduct
                | ZippedProduct
                | TiledProduct
                | FlatProduct
                | BlockedProduct
                | RakedProduct
                | TileToShape
                | TileToCover
        );
        let is_cut = matches!(
            of.op,
            Composition
                | LogicalDivide
                | ZippedDivide
                | TiledDivide
                | FlatDivide
                | LocalTile
                | LocalPartition
        );
        let is_arranged = matches!(
            of.op,
            Size | Rank
                | Depth
                | Shape
                | Get
                | Select
                | Take
                | Group
                | Flatten
                | Unflatten
                | Replace
                | Append
                | Prepend
                | Zip
                | Squeeze
                | Coalesce
                | Filter
                | FilterZeros
                | Slice
                | SliceAndOffset
                | Dice
        );
        // These only choose and arrange coordinates, so the stages stay as they are.
        let mut part = Err(error);
        if subject.as_layout().is_none() && (is_product || is_cut || is_arranged) {
            let op = if let Slice = of.op { SliceAndOffset } else { of.op };
            let call = Expr { node: Node::Call(op, of.exprs), ..*expr };
            part = self.with_entry(&call, place, &Ok(Value::Layout(*subject.innermost())));
        }
        let part = match part {
            Ok(answer @ (Value::Int(_) | Value::Tuple(_))) => return Ok(answer),
            Ok(part) => tri!(Scope::EMPTY.map(&Expr::new(Node::Value(&part)))),
            Err(_) if is_cut && subject.is_by_axis() => {
                return Ok(Value::of_map(&tri!(of.by_axis(1))));
            }
            Err(error) => return Err(error),
        };
        let result = tri!(subject.around(&part));
        // Directions that depend on each other could put two copies in one place.
        if is_product
            && subject.turns_axes()
            && tri!(map_collision(&result)).is_some()
            && tri!(map_collision(&part)).is_none()
        {
            refuse!(WrongOperand {
                expected: "strides in independent directions",
                found: "some that put two copies in one place"
            });
        }
        Ok(Value::of_map(&result))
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

impl Operands<'_> {
    pub(super) const fn map(&self, index: usize) -> Result<Map, Error> {
        self.scope.map(&self.exprs[index])
    }

    /// `error` with this call and its operands, in place of the parts that they were taken into.
    #[cold]
    const fn worded(&self, mut error: Error) -> Error {
        let (name, mut texts, mut is_whole) =
            (&self.op.signature().names[0], [const { Text::new() }; 3], true);
        let count = if self.exprs.len() < texts.len() { self.exprs.len() } else { texts.len() };
        each!(i in 0, count => {
            let Ok(value) = self.scope.value(self.exprs[i].ungrouped()) else { return error };
            value.write(&mut texts[i]);
            if let (Value::Map(_) | Value::Placed(_), Ok(map)) = (value, self.map(i)) {
                is_whole = false;
                if let ErrorKind::NoSingleLayout | ErrorKind::SeveralAxes = error.kind() {
                    error = map.mismatch();
                }
            }
        });
        if !name.as_bytes()[0].is_ascii_lowercase() || is_whole && error.operation().is_some() {
            return error;
        }
        let shown = [
            Shown::Text(texts[0].as_str()),
            Shown::Text(texts[1].as_str()),
            Shown::Text(texts[2].as_str()),
        ];
        error.during(name, shown.split_at(if count == self.exprs.len() { count } else { 0 }).0)
    }

    /// The result of an operation that has a rule of its own for maps.
    const fn made_of(&self, subject: &Map) -> Result<Option<Map>, Error> {
        use Op::*;
        Ok(Some(tri!(match (self.op, subject.as_layout()) {
            (ToMap, _) => Ok(*subject),
            (Origin, _) => subject.shifted(&tri!(self.tuple(1))),
            (Swizzled | ByteSwizzled, _) => {
                let mut swizzle = tri!(self.swizzle(0));
                if let ByteSwizzled = self.op {
                    swizzle = tri!(Prefix::on_bytes(swizzle, tri!(self.int(3)), 0)).on_elements;
                }
                subject.under(swizzle, tri!(self.int(2)))
            }
            (Xor, Some(layout)) => layout.xor(),
            (Composed, _) =>
                subject.after(&tri!(tri!(self.right(subject)).shifted(&tri!(self.tuple(2))))),
            (Composition, _) if self.symbolic_tiler(1).is_err() =>
                subject.after(&tri!(self.right(subject))),
            (RightInverse | LeftInverse, _) => subject.inverse(matches!(self.op, LeftInverse)),
            (Component, _) => subject.component(tri!(self.count(1))),
            (LayoutAdd | MakeLayout, _) => self.by_axis(self.exprs.len()),
            (Append | Prepend | Replace, _)
                if subject.is_by_axis() || tri!(self.map(1)).is_by_axis() =>
                self.by_axis(2),
            (
                LogicalProduct | ZippedProduct | TiledProduct | FlatProduct | BlockedProduct
                | RakedProduct,
                _,
            ) if matches!(self.map(1), Ok(copies) if copies.turns_axes() && !copies.has_tuple_origin()) =>
                self.by_axis(2),
            (SliceAndOffset, Some(layout)) =>
                tri!(layout.slice_and_offset(&tri!(self.symbolic_coord(0)))).to_map(),
            (LocalTile | LocalPartition, Some(layout)) => {
                let last =
                    if self.exprs.len() > 3 { Some(tri!(self.symbolic_coord(3))) } else { None };
                let part = if let LocalTile = self.op {
                    let (tiler, at) = (tri!(self.symbolic_tiler(1)), tri!(self.symbolic_coord(2)));
                    layout.local_tile(&tiler, &at, last.as_ref())
                } else {
                    layout.local_partition(&tri!(self.layout(1)), tri!(self.int(2)), last.as_ref())
                };
                if let Ok(part) = part { part.to_map() } else { return Ok(None) }
            }
            _ => return Ok(None),
        })))
    }

    /// The right operand of a composition, where a swizzle alone acts on the coordinates of `left`.
    const fn right(&self, left: &Map) -> Result<Map, Error> {
        let Ok(swizzle) = self.swizzle(1) else { return self.map(1) };
        Map::new(&tri!(Layout::column_major(&left.innermost().shape()))).under(swizzle, 0)
    }

    /// The answer to a question about the values of a map.
    const fn asked_of(&self, subject: &Map) -> Result<Option<Value>, Error> {
        use Op::*;
        Ok(Some(match (self.op, self.exprs.len()) {
            (Crd2idx, _) => {
                Evaluated::of_tuple(tri!(subject.crd2idx(&tri!(self.tuple(0))))).to_value()
            }
            (Coshape, _) => Evaluated::of_tuple(tri!(subject.coshape())).to_value(),
            (Cosize, 1) => Value::Int(tri!(subject.try_cosize()) as i64),
            (IsInjective, _) => Value::Bool(tri!(map_collision(subject)).is_none()),
            (VectorWidth, 1) => Value::Int(tri!(map_vector_width(subject, None)) as i64),
            (VectorWidth, _) => {
                Value::Int(tri!(map_vector_width(subject, Some(&tri!(self.map(1))))) as i64)
            }
            (BankConflicts, _) => Value::Int(tri!(self.bank_conflicts(subject)) as i64),
            _ => return Ok(None),
        }))
    }

    const fn bank_conflicts(&self, tile: &Map) -> Result<usize, Error> {
        let (element_bits, access_bits) =
            (tri!(width(tri!(self.int(2)))), tri!(width(tri!(self.int(3)))));
        let transfer = Transfer { tile: *tile, tv: tri!(self.map(1)), element_bits, access_bits };
        Ok(tri!(transfer.bank_conflicts(tri!(Hardware::numbered(tri!(self.count(4)))))).degree)
    }
}

impl Value {
    /// As the simplest kind of value that holds it.
    const fn of_map(map: &Map) -> Self {
        let map = map.simplified();
        match (map.as_layout(), map.to_placed()) {
            (Some(layout), _) => Self::Layout(*layout),
            (_, Ok(placed)) => Self::Placed(placed),
            _ => Self::Map(map),
        }
    }
}
