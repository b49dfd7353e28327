//! Values that no single layout holds: composed layouts, and tuple origins.
//!
//! They are twice the size of a layout, and each step of the evaluator copies its value. So the
//! evaluator refuses them, and only then is the expression gone through again here.

use super::operands::Operands;
use super::{Evaluated, Expr, Node, Op, Scope, Value};
use crate::limits::MAX_LEAVES;
use crate::tree::{Prefix, Symbols};
use crate::{Error, ErrorKind, IntTuple, Layout, Map, Placed, Stage, Swizzle};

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

    /// The value of an expression that the evaluator refused with `error`.
    #[cold]
    pub(super) const fn beyond(mut self, expr: &Expr<'_>, error: Error) -> Result<Value, Error> {
        use ErrorKind::{NoSingleLayout, NoSum, SecondSwizzle, SwizzleOnRight, Swizzled};
        if !matches!(
            error.kind(),
            NoSingleLayout | NoSum | SecondSwizzle | SwizzleOnRight | Swizzled
        ) {
            return Err(error);
        }
        self.symbols = Symbols::NONE;
        let expr = expr.ungrouped();
        let entries = match expr.node {
            Node::Value(value) => return Ok(*value),
            Node::Tuple(entries) | Node::Angle(entries) | Node::Call(_, entries) => entries,
            _ => return Err(error),
        };
        let inner = self.within(expr);
        if let Node::Call(op @ (Op::Composition | Op::Crd2idx), exprs @ [_, sum]) = expr.node
            && let Node::Call(Op::LayoutAdd, terms) = sum.node
            && let NoSum = error.kind()
        {
            let terms = Operands { scope: inner.within(sum), op: Op::LayoutAdd, exprs: terms };
            return Operands { scope: inner, op, exprs }.of_sum(&terms);
        }
        each!(i in 0, entries.len() => {
            if !matches!(entries[i].node, Node::Value(_)) && let Err(error) = inner.evaluate(&entries[i]) {
                return self.with_entry(expr, i, &tri!(inner.beyond(&entries[i], error)));
            }
        });
        let Node::Call(op, exprs) = expr.node else { return Err(error) };
        match self.call(expr, &Operands { scope: inner, op, exprs }, error) {
            Err(error) => Err(error.at(expr.span)),
            value => value,
        }
    }

    /// The value of a tuple, tiler or call with another entry at `index`.
    const fn with_entry(self, expr: &Expr<'_>, index: usize, new: &Value) -> Result<Value, Error> {
        let (Node::Tuple(old) | Node::Angle(old) | Node::Call(_, old)) = expr.node else {
            unreachable!()
        };
        let mut list = [Expr::BLANK; MAX_LEAVES + 1];
        if old.len() > list.len() {
            refuse!(TooManyLeaves);
        }
        each!(i in 0, old.len() => { list[i] = old[i] });
        list[index].node = Node::Value(new);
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
        let subject = tri!(of.any(place));
        match (of.op, &subject) {
            (Origin, _) => subject.shifted(&tri!(of.tuple(1))),
            (Swizzled | ByteSwizzled, _) => {
                let mut swizzle = tri!(of.swizzle(0));
                if let ByteSwizzled = of.op {
                    swizzle = tri!(Prefix::on_bytes(swizzle, tri!(of.int(3)), 0)).on_elements;
                }
                subject.under(swizzle, tri!(of.int(2)))
            }
            (Xor, Value::Layout(layout)) => Ok(Value::of_map(&tri!(layout.xor()))),
            (Composed, _) => subject.after(&tri!(tri!(of.any(1)).shifted(&tri!(of.tuple(2))))),
            (Composition, _) if of.symbolic_tiler(1).is_err() => subject.after(&tri!(of.any(1))),
            (RightInverse | LeftInverse, Value::Layout(layout)) => {
                let (outer, inner) = tri!(layout.inverse_parts(matches!(of.op, LeftInverse)));
                let back = IntTuple::int(-layout.swizzle_offset());
                Value::Layout(outer).after(&tri!(Value::Layout(inner).shifted(&back)))
            }
            (SliceAndOffset, Value::Layout(layout)) => {
                Value::of_placed(&tri!(layout.slice_and_offset(&tri!(of.symbolic_coord(0)))))
            }
            (LocalTile | LocalPartition, Value::Layout(layout)) => {
                let last = if of.exprs.len() > 3 { Some(tri!(of.symbolic_coord(3))) } else { None };
                Value::of_placed(&tri!(if let LocalTile = of.op {
                    let (tiler, at) = (tri!(of.symbolic_tiler(1)), tri!(of.symbolic_coord(2)));
                    layout.local_tile(&tiler, &at, last.as_ref())
                } else {
                    layout.local_partition(&tri!(of.layout(1)), tri!(of.int(2)), last.as_ref())
                }))
            }
            (Crd2idx, Value::Placed(placed)) => {
                Ok(Evaluated::of_tuple(tri!(placed.crd2idx(&tri!(of.tuple(0))))).to_value())
            }
            (Crd2idx, Value::Map(map)) => {
                let sum = tri!(map.innermost().crd2idx(&tri!(of.tuple(0)))).0.slots[0].extent;
                Ok(Value::Int(tri!(map.chain().try_apply(sum))))
            }
            (Cosize, Value::Map(map)) if of.exprs.len() == 1 => {
                Ok(Value::Int(tri!(map.try_cosize()) as i64))
            }
            (IsInjective, Value::Map(map)) => {
                Ok(Value::Bool(tri!(crate::analysis::map_collision(map)).is_none()))
            }
            // These only choose and arrange coordinates.
            (
                Size | Rank | Depth | Shape | Get | Select | Take | Group | Flatten | Unflatten
                | Replace | Append | Prepend | Zip | Squeeze | Coalesce | Filter | FilterZeros
                | Slice | SliceAndOffset | Dice | LocalTile | LocalPartition | Composition
                | LogicalDivide | ZippedDivide | TiledDivide | FlatDivide | LogicalProduct
                | ZippedProduct | TiledProduct | FlatProduct | BlockedProduct | RakedProduct
                | TileToShape | TileToCover | IsInjective,
                Value::Map(_) | Value::Placed(_),
            ) => {
                let op = if let Slice = of.op { SliceAndOffset } else { of.op };
                let call = Expr { node: Node::Call(op, of.exprs), ..*expr };
                let innermost = Value::Layout(tri!(subject.innermost()));
                subject.around(&tri!(self.with_entry(&call, place, &innermost)))
            }
            _ => Err(error),
        }
    }
}

impl Operands<'_> {
    /// A composition with a sum, or a value of it. No layout holds a sum whose strides lie along
    /// several axes at once, so its two `terms` stay apart until the end.
    const fn of_sum(&self, terms: &Operands<'_>) -> Result<Value, Error> {
        let (first, second) = (tri!(terms.layout(0)), tri!(terms.layout(1)));
        let both = tri!(Layout::from_modes(&[first, second]));
        if let Op::Composition = self.op {
            return Ok(Value::Layout(tri!(
                tri!(tri!(self.layout(0)).composition(&both)).diagonal()
            )));
        }
        let index = tri!(tri!(self.tuple(0)).crd2flat(&first.shape()));
        Ok(Evaluated::of_tuple(tri!(both.crd2idx(&tri!(IntTuple::flat(&[index, index])))))
            .to_value())
    }

    /// An operand of any kind, in which a shape is a layout.
    const fn any(&self, index: usize) -> Result<Value, Error> {
        Ok(match tri!(self.scope.value(self.exprs[index].ungrouped())) {
            Value::Int(_) | Value::Tuple(_) => Value::Layout(tri!(self.layout(index))),
            value => value,
        })
    }
}

impl Value {
    const fn of_map(map: &Map) -> Self {
        if let Some(layout) = map.as_layout() { Self::Layout(*layout) } else { Self::Map(*map) }
    }

    const fn of_placed(placed: &Placed) -> Result<Self, Error> {
        match (placed.to_layout(), placed.origin.as_int()) {
            (Ok(layout), _) => Ok(Self::Layout(layout)),
            (_, Some(start)) => Self::Layout(placed.layout).under(Swizzle::IDENTITY, start),
            _ => {
                // Refuses an origin that does not nest as the values do.
                tri!(Layout::from_modes(&[tri!(placed.origin.as_steps()), placed.layout]));
                let origin = tri!(placed.crd2idx(&IntTuple::int(0)));
                Ok(Self::Placed(Placed { origin, layout: placed.layout }))
            }
        }
    }

    /// As a map.
    ///
    /// # Errors
    /// If it is no layout or composed layout.
    #[doc(hidden)]
    pub const fn to_map(&self) -> Result<Map, Error> {
        match self {
            Self::Map(map) => Ok(*map),
            _ => Ok(Map::new(&tri!(tri!(self.evaluated()).to_layout(Symbols::NONE)))),
        }
    }

    /// As a layout with an origin, which may be 0.
    ///
    /// # Errors
    /// If it is no layout.
    #[doc(hidden)]
    pub const fn to_placed(&self) -> Result<Placed, Error> {
        if let Self::Placed(placed) = self {
            return Ok(*placed);
        }
        let layout = tri!(tri!(self.evaluated()).to_layout(Symbols::NONE));
        Ok(match layout.element_swizzle().bits() {
            0 => Placed {
                origin: IntTuple::int(layout.swizzle_offset()),
                layout: layout.unswizzled(),
            },
            _ => Placed { origin: IntTuple::int(0), layout },
        })
    }

    const fn innermost(&self) -> Result<Layout, Error> {
        Ok(if let Self::Map(map) = self { *map.innermost() } else { tri!(self.to_placed()).layout })
    }

    /// `swizzle o offset o self`.
    const fn under(&self, swizzle: Swizzle, offset: i64) -> Result<Self, Error> {
        Ok(Self::of_map(&tri!(tri!(self.to_map()).under(swizzle, offset))))
    }

    /// `origin o self`.
    const fn shifted(&self, origin: &IntTuple) -> Result<Self, Error> {
        match (self, origin.as_int()) {
            (_, Some(0)) => Ok(*self),
            (Self::Map(_), Some(start)) => self.under(Swizzle::IDENTITY, start),
            _ => {
                let placed = tri!(self.to_placed());
                Self::of_placed(&Placed { origin: tri!(origin.plus(&placed.origin)), ..placed })
            }
        }
    }

    /// This value with what an operation made of its [`innermost`](Self::innermost) layout.
    const fn around(&self, part: &Self) -> Result<Self, Error> {
        match (self, part) {
            (_, Self::Int(_) | Self::Bool(_) | Self::Tuple(_)) => Ok(*part),
            (Self::Placed(placed), _) => part.shifted(&placed.origin),
            // Stage by stage, as its text is read, since the new part may compose where the old did not.
            _ => {
                let (chain, mut value, mut number) = (tri!(self.to_map()).chain(), *part, 0);
                while let Some((offset, stage)) = chain.stage(number) {
                    value = tri!(match stage {
                        Stage::Swizzle(swizzle) => value.under(swizzle, offset),
                        Stage::Xor(strides) =>
                            match tri!(value.to_map()).under_xor(&strides, offset) {
                                Ok(map) => Ok(Self::Map(map)),
                                Err(error) => Err(error),
                            },
                        Stage::Layout(outer) =>
                            Self::Layout(outer).after(&tri!(value.shifted(&IntTuple::int(offset)))),
                    });
                    number += 1;
                }
                Ok(value)
            }
        }
    }

    /// `self o right`, worked out if it can be, and else kept as a function.
    const fn after(&self, right: &Self) -> Result<Self, Error> {
        let Self::Layout(outer @ Layout { prefix: None, .. }) = self else {
            return self
                .around(&tri!(Self::Layout(tri!(self.innermost()).unswizzled()).after(right)));
        };
        let right = match right {
            Self::Swizzle(swizzle) => {
                Self::Layout(tri!(tri!(Layout::column_major(&outer.shape())).swizzled(*swizzle, 0)))
            }
            _ => *right,
        };
        if let Ok(placed) = right.to_placed() {
            if placed.layout.prefix.is_some() {
                if let Ok(layout) = outer.composition(&placed.layout) {
                    return Ok(Self::Layout(layout));
                }
            } else if let Ok(placed) = placed.through(outer) {
                return Self::of_placed(&placed);
            } else if placed.layout.has_coordinates {
                return self.after(&Self::Layout(tri!(placed.flattened(&outer.shape()))));
            }
        }
        Ok(Self::of_map(&tri!(tri!(right.to_map()).before(&Map::new(outer)))))
    }
}
