//! Two layouts over one domain.

use crate::base::checked::gcd;
use crate::base::error::Blame;
use crate::tree::{Slot, Tree};
use crate::{Error, ErrorKind, IntTuple, Layout};

impl Layout {
    /// The coalesced layout whose values are the sums of those of two layouts of one size.
    ///
    /// # Laws
    /// With `r = a.layout_add(&b)?`: `r(i) = a(i) + b(i)` for each `i < a.size()`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let (a, b): (Layout, Layout) = ("(2,5):(1,2)".parse()?, "(2,5):(5,1)".parse()?);
    /// assert_eq!(a.layout_add(&b)?.to_string(), "(2,5):(6,3)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the sizes differ, one has a swizzle, or no layout has those values. The notation also adds
    /// layouts with origins, and gives a [`Map`](crate::Map) where a stride lies along several axes.
    pub const fn layout_add(&self, other: &Self) -> Result<Self, Error> {
        let sum = self.coalesce().sum(&other.coalesce());
        during!("layout_add"(self.shown(), other.shown()), sum)
    }

    const fn sum(&self, other: &Self) -> Result<Self, Error> {
        let (left, right) = (self.size, other.size);
        tri!(self.require_plain(0));
        tri!(other.require_plain(1));
        if left != right {
            refuse!(SizesDiffer { left, right });
        }
        let common = tri!(Self::greatest_common_domain(&self.shape(), &other.shape()));
        if common.size == left && !self.has_coordinates && !other.has_coordinates {
            let (mut tree, other) =
                (tri!(self.composition(&common)).tree, tri!(other.composition(&common)));
            each!(i in 0, tree.len => {
                tree.slots[i].stride = add!(tree.slots[i].stride, other.tree.slots[i].stride);
            });
            return Ok(tri!(Self::from_tree(&tree, None)).coalesce());
        }
        // Where the leaves do not line up, the carries may still cancel on the diagonal of both.
        let both = tri!(Self::from_modes(&[*self, *other]));
        match both.composition(&tri!(Self::strided(left, left + 1))) {
            Ok(sum) => Ok(sum.coalesce()),
            Err(error) => Err(match error.kind() {
                ErrorKind::PossibleCarry { .. } | ErrorKind::SeveralAxes => error,
                _ if error.is_uneven() => error.with_kind(ErrorKind::NoSum),
                _ => error,
            }
            .blame(Blame::Call)),
        }
    }

    /// The 1-D coordinates that split into whole leaves in both shapes: a leaf for each factor that
    /// the two have in the same place.
    ///
    /// # Laws
    /// It is the same for both orders, and any layout of either shape composes with it.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let common = Layout::greatest_common_domain(&[6, 35].into(), &[15, 14].into())?;
    /// assert_eq!(common.to_string(), "(3,7):(1,30)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an extent is below 1.
    pub const fn greatest_common_domain(
        first: &IntTuple,
        second: &IntTuple,
    ) -> Result<Self, Error> {
        let (first, second) = (tri!(Self::column_major(first)), tri!(Self::column_major(second)));
        let mut tree = Tree::EMPTY;
        tree.open();
        // Each leaf holds the factors between its stride and its span, and two share what lies
        // between the least multiple of both strides and the greatest divisor of both spans.
        each!(i in 0, first.tree.len => {
            each!(j in 0, second.tree.len => {
                let (a, b) = (&first.tree.slots[i], &second.tree.slots[j]);
                let end = gcd(a.extent * a.stride, b.extent * b.stride);
                if a.moves() && b.moves() && end % a.stride == 0 && end % b.stride == 0 {
                    let start = a.stride / gcd(a.stride, b.stride) * b.stride;
                    if start < end {
                        tree.push(Slot::new(end / start, start));
                    }
                }
            });
        });
        if tree.len == 0 {
            tree.push(Slot::UNIT);
        }
        tree.close();
        Self::from_tree(&tree, None)
    }
}
