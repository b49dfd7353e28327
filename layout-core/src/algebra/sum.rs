//! Two layouts over one domain.

use crate::base::checked::gcd;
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
        let sum = match Self::from_modes(&[self.coalesce(), other.coalesce()]) {
            Ok(both) => both.diagonal(),
            error => error,
        };
        during!("layout_add"(self.shown(), other.shown()), sum)
    }

    /// The values of a layout of two modes where both have the same coordinate.
    const fn diagonal(&self) -> Result<Self, Error> {
        let left = tri!(tri!(self.tree.root().mode(0)).size());
        if self.size / left != left {
            refuse!(SizesDiffer { left, right: self.size / left });
        }
        match self.composition(&tri!(Self::strided(left, left + 1))) {
            Ok(sum) => Ok(sum.coalesce()),
            Err(error)
                if error.is_uneven()
                    && !matches!(
                        error.kind(),
                        ErrorKind::PossibleCarry { .. } | ErrorKind::SeveralAxes
                    ) =>
            {
                refuse!(NoSum)
            }
            error => error,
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
