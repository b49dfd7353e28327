//! Strides along several axes at once: reading them, and running an operation on each axis apart.

use super::beyond::copied;
use super::operands::Operands;
use super::{Expr, Node, Op, Scope};
use crate::limits::MAX_LEAVES;
use crate::map::ByAxis;
use crate::tree::{Slot, Tree};
use crate::{Error, IntTuple, Layout, Map};

/// Whether `layout` is a shape and strides, of which some are sums such as `1@0+1@1`.
pub(super) const fn has_sums(layout: &Expr<'_>) -> bool {
    matches!(layout.node, Node::Call(Op::Pair | Op::MakeLayout, [_, strides]) if has_sum(strides))
}

const fn has_sum(strides: &Expr<'_>) -> bool {
    let Node::Tuple(entries) = strides.node else {
        return matches!(strides.node, Node::Call(Op::Sum, _));
    };
    each!(i in 0, entries.len() => {
        if has_sum(&entries[i]) {
            return true;
        }
    });
    false
}

impl Scope<'_> {
    /// `shape:strides`, where some strides are sums.
    pub(super) const fn across_axes(
        self,
        shape: &Expr<'_>,
        strides: &Expr<'_>,
    ) -> Result<Map, Error> {
        let shape = tri!(tri!(self.evaluate(shape)).to_tuple());
        let (mut values, mut zeros) = (ByAxis::zero(&shape.0), Tree::EMPTY);
        tri!(self.push_strides(strides, &mut values, &mut zeros));
        // For its refusal of a bad extent, or of strides that nest otherwise.
        if let Err(error) = Layout::new(&shape, &IntTuple(tri!(zeros.finish()))) {
            return Err(error.named(&"make_layout"));
        }
        values.to_map()
    }

    /// Gives the next leaves of `values` their strides, and `zeros` a 0 in the place of each.
    const fn push_strides(
        self,
        strides: &Expr<'_>,
        values: &mut ByAxis,
        zeros: &mut Tree,
    ) -> Result<(), Error> {
        let (inner, first) = (self.within(strides), zeros.len);
        let (terms, scope) = match strides.node {
            Node::Tuple(entries) => {
                zeros.open();
                each!(i in 0, entries.len() => { tri!(inner.push_strides(&entries[i], values, zeros)) });
                zeros.close();
                return Ok(());
            }
            Node::Call(Op::Sum, terms) => (terms, inner),
            _ => (core::slice::from_ref(strides), self),
        };
        each!(i in 0, terms.len() => {
            let term = tri!(tri!(scope.evaluate(&terms[i])).to_tuple()).0;
            if i == 0 {
                zeros.push_part(term.root());
                tri!(zeros.check_built());
            }
            each!(leaf in 0, term.len => {
                let Slot { extent: stride, basis, .. } = term.slots[leaf];
                tri!(values.add_stride(first + leaf, stride, basis));
            });
        });
        Ok(())
    }
}

impl Operands<'_> {
    /// The operation on each entry of the values of its first `count` operands. Their origins add up.
    pub(super) const fn by_axis(&self, count: usize) -> Result<Map, Error> {
        let (list, mut axes, mut sum) = (tri!(copied(self.exprs)), ByAxis::ZERO, ByAxis::ZERO);
        if count > MAX_LEAVES {
            refuse!(TooManyLeaves);
        }
        each!(i in 0, count => {
            let times = match (self.op, i, self.exprs.len()) {
                // With a rank, the mode comes as often as it takes to reach that.
                (Op::Append | Op::Prepend, 1, 3) => {
                    tri!(self.count(2)).saturating_sub(tri!(self.map(0)).innermost().rank())
                }
                _ => 1,
            };
            tri!(axes.add_axes(&tri!(self.values(i)), times as i64));
        });
        each!(axis in 0, if axes.len == 0 { 1 } else { axes.len } => {
            let (mut entries, basis) = ([Layout::EMPTY; MAX_LEAVES], axes.basis(axis));
            each!(i in 0, count => { entries[i] = tri!(tri!(self.values(i)).strides_along(basis)) });
            let mut list = list;
            each!(i in 0, count => { list[i].node = Node::Layout(&entries[i]) });
            let call = Expr::new(Node::Call(self.op, list.split_at(self.exprs.len()).0));
            tri!(sum.add(&tri!(ByAxis::of(&tri!(self.scope.layout(&call)))), 1, Some(basis)));
        });
        tri!(sum.add_origin(&tri!(axes.origin())));
        sum.to_map()
    }

    const fn values(&self, index: usize) -> Result<ByAxis, Error> {
        let map = tri!(self.map(index));
        match map.split() {
            Ok((values, None)) => Ok(values),
            Err(error) if map.as_layout().is_some() => Err(error),
            _ => Err(map.mismatch()),
        }
    }
}
