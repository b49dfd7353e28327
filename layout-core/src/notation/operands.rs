//! Reading the operands of a call as the kinds that its operation wants.

use super::{Evaluated, Expr, Node, Op, Scope};
use crate::analysis::{Access, Hardware};
use crate::base::error::Blame;
use crate::in_place::List;
use crate::limits::{MAX_ACCESSES, MAX_LEAVES};
use crate::tree::{Slot, Symbols, Tree};
use crate::{Coord, Error, ErrorKind, IntTuple, Layout, Swizzle, Tiler};

/// The operands of one call, evaluated on demand.
pub(super) struct Operands<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) op: Op,
    pub(super) exprs: &'a [Expr<'a>],
}

/// A list of mode numbers.
pub(super) type Counts = List<usize, MAX_LEAVES>;

/// The accesses of a search for a swizzle.
pub(super) type Accesses = List<Access, MAX_ACCESSES>;

impl Operands<'_> {
    /// Says that operand `index` is not what the operation can take.
    #[cold]
    const fn refuse(&self, index: usize, error: Error) -> Error {
        let (name, expr) = (&self.op.signature().names[0], &self.exprs[index]);
        let error = error.at(expr.leaf_span(error.blame));
        let called_by_name = name.as_bytes()[0].is_ascii_lowercase();
        if called_by_name && error.operation().is_none() { error.during(name, &[]) } else { error }
    }

    const fn accept<T: Copy>(&self, index: usize, result: Result<T, Error>) -> Result<T, Error> {
        if let Err(error) = result { Err(self.refuse(index, error)) } else { result }
    }

    const fn known<T: Copy>(&self, index: usize, value: T, symbolic: bool) -> Result<T, Error> {
        if symbolic {
            Err(self.refuse(index, Error::new(ErrorKind::NeedsValue)))
        } else {
            Ok(value)
        }
    }

    pub(super) const fn symbols(&self) -> Symbols<'_> {
        self.scope.symbols
    }

    pub(super) const fn value(&self, index: usize) -> Result<Evaluated, Error> {
        self.scope.evaluate(&self.exprs[index])
    }

    pub(super) const fn symbolic_layout(&self, index: usize) -> Result<Layout, Error> {
        // Most operands of a recorded call take this shortcut, which spares rustc several calls.
        if let Node::Written(modes, prefix) = self.exprs[index].node {
            return Layout::from_literal(modes, prefix);
        }
        match tri!(self.scope.evaluate(self.exprs[index].ungrouped())) {
            Evaluated::Swizzle(_) if matches!(self.op, Op::Swizzled | Op::ByteSwizzled) => {
                refuse!(SecondSwizzle, Blame::Operand(1))
            }
            Evaluated::Layout(layout) if layout.is_symbolic => {
                let settled = layout.require_settled(self.levels(index), self.symbols());
                tri!(self.accept(index, settled));
                Ok(layout)
            }
            value => self.accept(index, self.scope.to_layout(&value)),
        }
    }

    /// How many brackets deep the operation tells the modes of operand `index` apart. Those that
    /// take a tiler see to that themselves.
    const fn levels(&self, index: usize) -> usize {
        use Op::*;
        match (self.op, index) {
            (Size | Cosize | Shape | Stride | Get, 0) => self.exprs.len() - 1,
            (Rank, 0) => self.exprs.len(),
            (Select | Take | Group | Replace | Append | Prepend, 0) => 1,
            (Zip, 0) => 2,
            (Depth | Unflatten, 0) => usize::MAX,
            (Coalesce, 0) if self.exprs.len() > 1 => self.depth_of(1),
            (Slice | SliceAndOffset | Dice, 1) => self.depth_of(0),
            _ => 0,
        }
    }

    const fn depth_of(&self, index: usize) -> usize {
        if let Ok(coordinate) = self.symbolic_coord(index) { coordinate.depth() } else { 0 }
    }

    pub(super) const fn layout(&self, index: usize) -> Result<Layout, Error> {
        let layout = tri!(self.symbolic_layout(index));
        self.known(index, layout, layout.is_symbolic)
    }

    pub(super) const fn symbolic_tiler(&self, index: usize) -> Result<Tiler, Error> {
        if let Node::Written(modes, prefix @ None) = self.exprs[index].node {
            return Ok(Tiler(tri!(Layout::from_literal(modes, prefix)).tree));
        }
        let tiler = tri!(self.accept(index, tri!(self.value(index)).to_tiler()));
        tri!(self.symbols().require_extents(&tiler.0));
        Ok(tiler)
    }

    pub(super) const fn symbolic_tuple(&self, index: usize) -> Result<IntTuple, Error> {
        let tuple = match (tri!(self.value(index)), self.op, index) {
            // A layout in place of a coordinate is more likely two operands swapped than its shape.
            (
                value @ Evaluated::Layout(_),
                Op::Crd2idx | Op::Idx2crd | Op::Crd2flat | Op::Crd2crd | Op::ElemLess,
                0,
            ) => return Err(self.refuse(index, value.mismatch("a coordinate first"))),
            // These are no shapes, so the shape of a layout cannot stand for them.
            (value @ Evaluated::Layout(_), Op::Ordered | Op::CeilDiv, 1)
            | (value @ Evaluated::Layout(_), Op::TileToShape | Op::TileToCover, 2) => {
                return Err(self.refuse(index, value.mismatch("a tuple")));
            }
            (Evaluated::Layout(layout), op, _)
                if !matches!(op, Op::Pair | Op::Basis | Op::Scale) =>
            {
                layout.shape()
            }
            (value, ..) => tri!(self.accept(index, value.to_tuple())),
        };
        if !matches!(self.op, Op::Pair | Op::Basis | Op::Scale) {
            each!(i in 0, tuple.0.len => {
                if tuple.0.slots[i].basis.is_coordinate() {
                    return Err(self.refuse(index, Error::new(ErrorKind::CoordinateStride)));
                }
            });
        }
        Ok(tuple)
    }

    pub(super) const fn tuple(&self, index: usize) -> Result<IntTuple, Error> {
        let tuple = tri!(self.symbolic_tuple(index));
        self.known(index, tuple, tuple.0.is_symbolic())
    }

    pub(super) const fn symbolic_coord(&self, index: usize) -> Result<Coord, Error> {
        self.accept(index, tri!(self.value(index)).to_coord())
    }

    pub(super) const fn int(&self, index: usize) -> Result<i64, Error> {
        match tri!(self.value(index)) {
            Evaluated::Int(value) => Ok(value),
            Evaluated::Tuple(tuple) if tuple.0.root().is_leaf() && tuple.0.is_symbolic() => {
                self.known(index, 0, true)
            }
            value => Err(self.refuse(index, value.mismatch("an integer"))),
        }
    }

    pub(super) const fn count(&self, index: usize) -> Result<usize, Error> {
        match tri!(self.int(index)) {
            value @ ..0 => Err(self.refuse(index, Error::new(ErrorKind::Negative { value }))),
            value => self.accept(index, crate::layout::to_usize(value)),
        }
    }

    pub(super) const fn counts(&self, first: usize) -> Result<Counts, Error> {
        let mut counts = List { items: [0; MAX_LEAVES], len: self.exprs.len() - first };
        if counts.len > MAX_LEAVES {
            refuse!(TooManyLeaves);
        }
        each!(i in 0, counts.len => { counts.items[i] = tri!(self.count(first + i)) });
        Ok(counts)
    }

    pub(super) const fn accesses(&self, first: usize) -> Result<Accesses, Error> {
        let (blank, found) =
            (Access::new(&Layout::EMPTY, 0, Hardware::Nvidia), (self.exprs.len() - first) / 3);
        if found > MAX_ACCESSES {
            refuse!(AccessCount { found });
        }
        let mut accesses = List { items: [blank; MAX_ACCESSES], len: found };
        each!(i in 0, found => {
            let index = first + 3 * i;
            let bits = super::operations::width(tri!(self.int(index + 1)));
            let hardware = tri!(Hardware::numbered(tri!(self.count(index + 2))));
            accesses.items[i] =
                Access::new(&tri!(self.layout(index)), tri!(self.accept(index + 1, bits)), hardware);
        });
        Ok(accesses)
    }

    pub(super) const fn swizzle(&self, index: usize) -> Result<Swizzle, Error> {
        self.accept(index, tri!(self.value(index)).to_swizzle())
    }

    /// `make_layout`: of one shape, of a shape and a stride, or of its modes.
    pub(super) const fn make_layout(&self) -> Result<Layout, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        if let [first, second] = self.exprs {
            let first = tri!(self.scope.evaluate(first.ungrouped()));
            let second = tri!(self.scope.evaluate(second.ungrouped()));
            if let (Ok(shape), Ok(stride)) = (first.to_tuple(), second.to_tuple()) {
                return Layout::new(&shape, &stride);
            }
            tri!(self.push_mode(0, &first, &mut tree));
            tri!(self.push_mode(1, &second, &mut tree));
        } else {
            each!(i in 0, self.exprs.len() => {
                let value = tri!(self.scope.evaluate(self.exprs[i].ungrouped()));
                if let (Ok(shape), 1) = (value.to_tuple(), self.exprs.len()) {
                    return Layout::column_major_in(&shape, self.symbols());
                }
                tri!(self.push_mode(i, &value, &mut tree));
            });
        }
        tree.close();
        during!("make_layout"(), Layout::from_tree(&tree, None))
    }

    const fn push_mode(
        &self,
        index: usize,
        value: &Evaluated,
        tree: &mut Tree,
    ) -> Result<(), Error> {
        let mode = tri!(self.accept(index, self.scope.to_layout(value)));
        tri!(during!("make_layout"(mode.shown()), mode.require_plain(index as u8)));
        tree.push_part(mode.tree.root());
        Ok(())
    }
}

/// The one leaf of a bare integer, which may be `n@i` or `?n`.
const fn single(value: &IntTuple) -> Result<Slot, Error> {
    if !value.0.root().is_leaf() {
        refuse!(WrongOperand { expected: "an integer", found: "a tuple" });
    }
    Ok(value.0.slots[0])
}

/// `stride@index`.
pub(super) const fn in_coordinate(stride: &IntTuple, index: i64) -> Result<IntTuple, Error> {
    let slot = tri!(single(stride));
    let basis = tri!(slot.basis.within(index));
    Ok(IntTuple(Tree::of(if slot.extent == 0 { slot } else { Slot { basis, ..slot } })))
}

/// `factor*value`, of which only the second may have a basis.
pub(super) const fn scaled(
    factor: &IntTuple,
    value: &IntTuple,
    symbols: Symbols<'_>,
) -> Result<IntTuple, Error> {
    let (factor, mut slot) = (tri!(single(factor)), tri!(single(value)));
    if factor.basis.is_coordinate() {
        refuse!(CoordinateStride, Blame::Operand(0));
    }
    slot.set_count(tri!(symbols.mul(factor.count(), slot.count())));
    Ok(IntTuple(Tree::of(if slot.extent == 0 { Slot::new(0, 0) } else { slot })))
}
