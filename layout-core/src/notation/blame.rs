//! From the operand or leaf that an error blames to the smallest guilty text.

use super::{Expr, Node, Op, Span};
use crate::base::error::Blame;

/// How a search for a leaf stands.
enum Search {
    Found(Span),
    /// So many leaves are still to be passed.
    Pass(u8),
    /// The leaves come out of an operation, and are not in the text.
    Hidden,
}

impl Expr<'_> {
    /// The place to mark for an error in evaluating this expression itself.
    #[cold]
    pub(super) const fn guilty_span(&self, blame: Blame) -> Span {
        let Node::Call(_, operands) = self.node else { return self.leaf_span(blame) };
        match blame {
            Blame::Operand(index) | Blame::Extent(index, _) | Blame::Stride(index, _)
                if (index as usize) < operands.len()
                    && !operands[index as usize].span.is_none() =>
            {
                operands[index as usize].leaf_span(blame)
            }
            _ => self.span,
        }
    }

    /// The place to mark for an error in this expression as an operand.
    #[cold]
    pub(super) const fn leaf_span(&self, blame: Blame) -> Span {
        let search = match blame {
            Blame::Extent(_, leaf) => self.find_leaf(leaf, 0),
            Blame::Stride(_, leaf) => self.find_leaf(leaf, 1),
            Blame::Call | Blame::Operand(_) => Search::Hidden,
        };
        if let Search::Found(span) = search { span } else { self.span }
    }

    /// Finds a leaf of a tuple, or on one `side` of a layout's colon.
    const fn find_leaf(&self, mut leaf: u8, side: usize) -> Search {
        match self.node {
            Node::Int(_)
            | Node::Free
            | Node::Input(..)
            | Node::Call(Op::Basis | Op::Sum | Op::Scale, _) => {
                if leaf == 0 {
                    Search::Found(self.span)
                } else {
                    Search::Pass(leaf - 1)
                }
            }
            Node::Tuple(entries) | Node::Angle(entries) => {
                each!(i in 0, entries.len() => {
                    match entries[i].find_leaf(leaf, side) {
                        Search::Pass(rest) => leaf = rest,
                        done => return done,
                    }
                });
                Search::Pass(leaf)
            }
            Node::Call(Op::Pair, operands) => operands[side].find_leaf(leaf, side),
            Node::Call(Op::Swizzled | Op::ByteSwizzled, operands) => {
                operands[1].find_leaf(leaf, side)
            }
            Node::Call(Op::Origin, operands) => operands[0].find_leaf(leaf, side),
            _ => Search::Hidden,
        }
    }
}
