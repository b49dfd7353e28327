//! What each operation does where an operand or the result is a `Map`.

use super::operands::Operands;
use super::operations::width;
use super::{Evaluated, Expr, Node, Op, Scope, Value, Wants};
use crate::analysis::{Hardware, Transfer, map_collision, map_vector_width, proofs};
use crate::text::Text;
use crate::tree::{Prefix, Shown};
use crate::{Error, ErrorKind, Layout, Map};

/// What an operation does that only chooses and arranges coordinates, and so acts on the innermost
/// layout of a map.
enum Effect {
    Arranges,
    /// Its steps may carry, and then lie along several axes.
    Cuts,
    Repeats,
}

impl Effect {
    const fn of(op: Op) -> Option<Self> {
        use Op::*;
        Some(match op {
            Size | Rank | Depth | Shape | Get | Select | Take | Group | Flatten | Unflatten
            | Replace | Append | Prepend | Zip | Squeeze | Coalesce | Filter | FilterZeros
            | Slice | SliceAndOffset | Dice => Self::Arranges,
            Composition | LogicalDivide | ZippedDivide | TiledDivide | FlatDivide | LocalTile
            | LocalPartition => Self::Cuts,
            LogicalProduct | ZippedProduct | TiledProduct | FlatProduct | BlockedProduct
            | RakedProduct | TileToShape | TileToCover => Self::Repeats,
            _ => return None,
        })
    }
}

impl Scope<'_> {
    /// A refused call, whose operands all have values.
    pub(super) const fn call(
        self,
        expr: &Expr<'_>,
        of: &Operands<'_>,
        error: Error,
    ) -> Result<Value, Error> {
        use Op::*;
        let wanted = of.op.signature().operands;
        each!(i in 0, if of.exprs.len() < wanted.len() { of.exprs.len() } else { wanted.len() } => {
            // Where a shape is wanted, a map stands for its own, as a layout does.
            if let Wants::Tuple | Wants::SymbolicTuple = wanted[i]
                && let Node::Value(Value::Map(_) | Value::Placed(_)) = of.exprs[i].node
            {
                return self.with_entry(expr, i, &Ok(Value::Layout(*tri!(of.map(i)).innermost())));
            }
        });
        let place = matches!(
            of.op,
            Crd2idx | Slice | SliceAndOffset | SliceOffset | Dice | Swizzled | ByteSwizzled
        ) as usize;
        let Ok(subject) = of.map(place) else { return Err(error) };
        if let Some(map) = tri!(of.made_of(&subject)) {
            return Ok(Value::of_map(&map.simplified()));
        } else if let Some(answer) = tri!(of.asked_of(&subject)) {
            return Ok(answer);
        }
        let Some(effect) = Effect::of(of.op) else { return Err(error) };
        let mut part = Err(error);
        if subject.as_layout().is_none() {
            let op = if let Slice = of.op { SliceAndOffset } else { of.op };
            let call = Expr { node: Node::Call(op, of.exprs), ..*expr };
            part = self.with_entry(&call, place, &Ok(Value::Layout(*subject.innermost())));
        }
        let part = match part {
            Ok(answer @ (Value::Int(_) | Value::Tuple(_))) => return Ok(answer),
            Ok(part) => tri!(Scope::EMPTY.map(&Expr::new(Node::Value(&part)))),
            Err(_) if matches!(effect, Effect::Cuts) && subject.is_by_axis() => {
                return Ok(Value::of_map(&tri!(of.by_axis(1))));
            }
            Err(error) => return Err(error),
        };
        let result = tri!(subject.around(&part));
        // The copies may reach past an outer layout, or lie along directions that depend on each other.
        if matches!(effect, Effect::Repeats)
            && let distinct = Map::new(&part.innermost().filter())
            && tri!(map_collision(&distinct)).is_none()
            && tri!(map_collision(&tri!(subject.around(&distinct)))).is_some()
        {
            refuse!(WrongOperand {
                expected: "stages that keep the copies apart",
                found: "some that give two coordinates one value"
            });
        }
        Ok(Value::of_map(&result))
    }
}

impl Operands<'_> {
    pub(super) const fn map(&self, index: usize) -> Result<Map, Error> {
        self.scope.map(&self.exprs[index])
    }

    /// `error` with this call and its operands, in place of the parts that they were taken into.
    #[cold]
    pub(super) const fn worded(&self, mut error: Error) -> Error {
        let (name, mut texts) = (&self.op.signature().names[0], [const { Text::new() }; 3]);
        let count = if self.exprs.len() < texts.len() { self.exprs.len() } else { texts.len() };
        each!(i in 0, count => {
            let Ok(value) = self.scope.value(self.exprs[i].ungrouped()) else { return error };
            value.write(&mut texts[i]);
            if let (Value::Map(_) | Value::Placed(_), Ok(map)) = (value, self.map(i))
                && let ErrorKind::NoSingleLayout | ErrorKind::SeveralAxes = error.kind()
            {
                error = map.mismatch();
            }
        });
        // An analysis has more operands than fit here, and names its own.
        let is_worded = count < self.exprs.len()
            && error.operation().is_some()
            && Effect::of(self.op).is_none()
            && !matches!(self.op, Op::MakeLayout);
        if is_worded || !name.as_bytes()[0].is_ascii_lowercase() {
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
            (Unswizzled, None) if subject.is_by_axis() =>
                tri!(subject.split()).0.without_origin().to_map(),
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
            (Append | Prepend | Replace, _) if matches!(subject.split(), Ok((_, None))) =>
                self.by_axis(2),
            (op, _)
                if matches!(Effect::of(op), Some(Effect::Repeats))
                    && self.has_sums_for_copies() =>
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

    const fn has_sums_for_copies(&self) -> bool {
        matches!(self.map(1), Ok(copies) if copies.turns_axes() && !copies.has_tuple_origin())
    }

    /// The right operand of a composition, where a swizzle alone acts on the coordinates of `left`.
    const fn right(&self, left: &Map) -> Result<Map, Error> {
        let Ok(swizzle) = self.swizzle(1) else {
            // A shape would go mode by mode, which leaves no place for the offset.
            if let Ok(shape @ Evaluated::Tuple(_)) = self.value(1) {
                return Err(shape.mismatch("a layout after the offset"));
            }
            return self.map(1);
        };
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
            (BankConflicts | AssertConflictFree, _) => return self.about_banks(subject),
            (AssertInjective, _) => Value::Bool(tri!(proofs::assert_injective(subject))),
            _ => return Ok(None),
        }))
    }

    const fn about_banks(&self, tile: &Map) -> Result<Option<Value>, Error> {
        let (element_bits, access_bits) =
            (tri!(width(tri!(self.int(2)))), tri!(width(tri!(self.int(3)))));
        let transfer = Transfer { tile: *tile, tv: tri!(self.map(1)), element_bits, access_bits };
        let hardware = tri!(Hardware::numbered(tri!(self.count(4))));
        Ok(Some(match self.op {
            Op::BankConflicts => Value::Int(tri!(transfer.bank_conflicts(hardware)).degree as i64),
            _ => Value::Bool(tri!(proofs::assert_conflict_free(&transfer, hardware))),
        }))
    }
}
