//! Regrouping a tuple, which gives a tuple as in CuTe. As a column-major layout, a regrouped shape
//! would tile the 1-D index, and a regrouped stride would mean nothing.

use super::{Expr, Foreign, Gives, Node, Op};
use crate::limits::MAX_LEAVES;
use crate::tree::{Shown, Slot};
use crate::{Error, IntTuple, Layout};

impl Op {
    /// The form of this operation that suits the operands. It goes by their syntax, since a macro
    /// must know the kind of a result without the values.
    pub(super) fn for_operands(self, operands: &[Expr<'_>]) -> Self {
        let (on_tuples, subject, others) = match (self, operands) {
            (Self::Rank, [subject, ..]) => (Self::TupleRank, subject, None),
            (Self::Depth, [subject, ..]) => (Self::TupleDepth, subject, None),
            (Self::Crd2idx, [_, subject]) => (Self::Crd2flat, subject, None),
            (Self::Slice, [_, subject]) => (Self::TupleSlice, subject, None),
            (Self::Dice, [_, subject]) => (Self::TupleDice, subject, None),
            (Self::Get, [subject, ..]) => (Self::TupleGet, subject, None),
            (Self::Select, [subject, ..]) => (Self::TupleSelect, subject, None),
            (Self::Take, [subject, ..]) => (Self::TupleTake, subject, None),
            (Self::Group, [subject, ..]) => (Self::TupleGroup, subject, None),
            (Self::Flatten, [subject]) => (Self::TupleFlatten, subject, None),
            (Self::Unflatten, [subject, _]) => (Self::TupleUnflatten, subject, None),
            (Self::Zip, [subject]) => (Self::TupleZip, subject, None),
            (Self::Replace, [subject, new, ..]) => (Self::TupleReplace, subject, Some(new)),
            (Self::Append, [subject, new, ..]) => (Self::TupleAppend, subject, Some(new)),
            (Self::Prepend, [subject, new, ..]) => (Self::TuplePrepend, subject, Some(new)),
            _ => return self,
        };
        // Beside a tuple, a name is a constant, as in `append((M, N), STAGES)`.
        let fits =
            |new: &Expr<'_>| is_tuple(new) || matches!(new.node, Node::Foreign(Foreign::Name));
        if is_tuple(subject) && others.is_none_or(fits) { on_tuples } else { self }
    }
}

fn is_tuple(expr: &Expr<'_>) -> bool {
    let expr = expr.ungrouped();
    matches!(expr.gives(), Some(Gives::Tuple | Gives::Count))
        || matches!(
            expr.node,
            Node::Int(_) | Node::Input(..) | Node::Tuple(_) | Node::Foreign(Foreign::Constant)
        )
}

/// Runs a method of `Layout` on one or two tuples.
macro_rules! regroup {
    ($name:literal, $tuple:ident $(, $new:ident)? => $method:ident($($argument:expr),*)) => {{
        use $crate::notation::tuples::{numbered, picked};
        let result = tri!(numbered(&$tuple, 0)).$method($(&tri!(numbered(&$new, 1)),)? $($argument),*);
        picked(&$name, &[$tuple $(, $new)?], result)
    }};
}

pub(super) use regroup;

/// A layout that nests as `tuple` does, and whose strides say which leaf of which operand each is.
pub(super) const fn numbered(tuple: &IntTuple, operand: usize) -> Result<Layout, Error> {
    let mut tree = tuple.0;
    each!(i in 0, tree.len => {
        let Slot { open, close, .. } = tree.slots[i];
        tree.slots[i] = Slot { open, close, ..Slot::new(1, (operand * MAX_LEAVES + i) as i64) };
    });
    Layout::from_tree(&tree, None)
}

/// The leaves of `tuples` in the places that their numbers have in `result`.
pub(super) const fn picked(
    name: &'static &str,
    tuples: &[IntTuple],
    result: Result<Layout, Error>,
) -> Result<IntTuple, Error> {
    let mut tree = match result {
        Ok(layout) => layout.tree,
        Err(error) => return Err(error.during(name, &[Shown::Tuple(tuples[0].0.root())])),
    };
    each!(i in 0, tree.len => {
        let Slot { stride, open, close, .. } = tree.slots[i];
        let (operand, leaf) = (stride as usize / MAX_LEAVES, stride as usize % MAX_LEAVES);
        tree.slots[i] = Slot { open, close, ..tuples[operand].0.slots[leaf] };
    });
    Ok(IntTuple(tree))
}
