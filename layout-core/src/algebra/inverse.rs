//! From offsets back to 1-D coordinates.

use super::axes::Along;
use super::coalesce::Skip;
use super::narration::narrated;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Slot, Tree};
use crate::{Error, Layout};

/// A coalesced leaf, with how far it moves the 1-D coordinate.
#[derive(Clone, Copy, Debug)]
pub struct Weighted {
    /// Its extent.
    pub extent: i64,
    /// Its stride.
    pub stride: i64,
    /// The product of the extents before it.
    pub weight: i64,
}

impl Layout {
    narrated! {
        /// The coordinates of the offsets 0, 1, 2 and so on, as far as this layout has them in a row.
        /// With coordinate strides there is one mode for each axis.
        ///
        /// # Laws
        /// With `r = a.right_inverse()?`: `a(r(i)) = i` for each `i < r.size()`.
        ///
        /// ```
        /// # use layout_core::Layout;
        /// let layout: Layout = "(4,8):(8,1)".parse()?;
        /// assert_eq!(layout.right_inverse()?.to_string(), "(8,4):(4,1)");
        /// # Ok::<(), layout_core::Error>(())
        /// ```
        ///
        /// # Errors
        /// If it has an origin, or a swizzle with which the inverse is a [`Map`](crate::Map).
        pub const fn right_inverse / tell_right_inverse(&self) -> Result<Self, Error> {
            if let Some(_prefix) = self.prefix {
                return during!("right_inverse"(self.shown()), self.swizzled_inverse(false));
            } else if self.has_coordinates {
                return during!("right_inverse"(self.shown()), self.by_axis(Along::RightInverse));
            }
            let (leaves, count) = tri!(during!("right_inverse"(self.shown()), self.by_rising_stride()));
            let (mut tree, mut span) = (Tree::EMPTY, 1);
            each!(i in 0, count => {
                if leaves[i].stride == span {
                    tree.push_merged(0, Slot::new(leaves[i].extent, leaves[i].weight));
                    span *= leaves[i].extent;
                    tell!(Step::Continues { leaf: leaves[i], run: span });
                } else {
                    tell!(Step::LeftOut { leaf: leaves[i], run: span });
                }
            });
            tree.end_list(0);
            Self::from_tree(&tree, None)
        }
    }

    /// [`right_inverse`](Self::right_inverse), which refuses a swizzle and coordinate strides.
    #[doc(hidden)]
    pub const fn plain_right_inverse(&self) -> Result<Self, Error> {
        if self.prefix.is_some() || self.has_coordinates {
            tri!(during!("right_inverse"(self.shown()), self.by_rising_stride()));
        }
        self.right_inverse()
    }

    /// A layout that sends each offset of this one back to a coordinate that has it.
    ///
    /// # Laws
    /// With `r = a.left_inverse()?`: `a(r(a(i))) = a(i)`, so `r(a(i)) = i` if `a` is injective.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let padded: Layout = "(4,8):(1,5)".parse()?;
    /// assert_eq!(padded.left_inverse()?.to_string(), "(5,8):(1,4)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a stride is negative, or the inverse of a swizzle is a [`Map`](crate::Map). Where the
    /// leaves do not nest, if two coordinates share an offset, no layout is an inverse, or
    /// [`MAX_SEARCH_STEPS`](crate::limits::MAX_SEARCH_STEPS) do not decide that.
    pub const fn left_inverse(&self) -> Result<Self, Error> {
        let mut inverse = self.nested_inverse();
        if let Err(refusal) = inverse {
            inverse = during!("left_inverse"(self.shown()), self.searched_inverse(refusal));
        }
        inverse
    }

    narrated! {
        /// The left inverse of leaves that nest, each a multiple of the span of the smaller ones.
        pub(crate) const fn nested_inverse / tell_left_inverse(&self) -> Result<Self, Error> {
            if let Some(_prefix) = self.prefix {
                return self.swizzled_inverse(true);
            } else if self.has_coordinates {
                return self.by_axis(Along::LeftInverse);
            }
            let (leaves, count) = tri!(self.by_rising_stride());
            // The leaf before the first stands for the offsets below the smallest stride.
            let (mut tree, mut previous) = (Tree::EMPTY, Weighted { extent: 1, stride: 1, weight: 0 });
            each!(i in 0, count => {
                let stride = leaves[i].stride;
                if stride < 0 {
                    tell!(Step::Backwards { leaf: leaves[i] });
                    refuse!(NegativeStride { stride }, Blame::Operand(0));
                }
                if stride == 0 {
                    tell!(Step::Idle { leaf: leaves[i] });
                    continue;
                }
                if stride % previous.stride != 0 {
                    tell!(Step::NoMultiple { leaf: leaves[i], previous });
                    refuse!(NotDivisible { dividend: stride, divisor: previous.stride }, Blame::Operand(0));
                }
                if stride / previous.stride < previous.extent {
                    tell!(Step::Inside { leaf: leaves[i], previous });
                    let span = mul!(previous.extent, previous.stride);
                    refuse!(Overlap { stride, span }, Blame::Operand(0));
                }
                if stride > previous.stride {
                    tree.push_merged(0, Slot::new(stride / previous.stride, previous.weight));
                    tell!(Step::Places { leaf: leaves[i], previous, count: stride / previous.stride });
                }
                previous = leaves[i];
            });
            let extent =
                if previous.weight == 0 { tri!(self.tree.root().size()) } else { previous.extent };
            tree.push_merged(0, Slot::new(extent, previous.weight));
            tell!(Step::LastLeaf { leaf: Weighted { extent, ..previous } });
            tree.end_list(0);
            Self::from_tree(&tree, None)
        }
    }

    /// Equal strides fall as CuTe's exchange sort leaves them, which shows in a right inverse.
    pub(super) const fn by_rising_stride(&self) -> Result<([Weighted; MAX_LEAVES], usize), Error> {
        tri!(self.require_plain(0));
        tri!(self.tree.root().require_offsets());
        let (mut flat, mut weight) = (Tree::EMPTY, 1);
        flat.push_coalesced(self.tree.root(), Skip::Units);
        let mut leaves = [Weighted { extent: 1, stride: 0, weight: 0 }; MAX_LEAVES];
        each!(i in 0, flat.len => {
            let Slot { extent, stride, .. } = flat.slots[i];
            leaves[i] = Weighted { extent, stride, weight };
            weight *= extent;
        });
        each!(i in 0, flat.len => {
            each!(j in i + 1, flat.len => {
                if leaves[j].stride < leaves[i].stride {
                    leaves.swap(i, j);
                }
            });
        });
        Ok((leaves, flat.len))
    }

    /// The 1-D coordinates that move only along leaves of stride 0.
    ///
    /// # Laws
    /// With `n = a.nullspace()`: `a(n(i)) = a(0)` for each `i < n.size()`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!("(2,2,2):(1,0,2)".parse::<Layout>()?.nullspace().to_string(), "2:2");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    #[must_use]
    pub const fn nullspace(&self) -> Self {
        let (mut tree, mut weight) = (Tree::EMPTY, 1);
        each!(i in 0, self.tree.len => {
            let Slot { extent, stride, .. } = self.tree.slots[i];
            if stride == 0 {
                tree.push(Slot::new(extent, if extent == 1 { 0 } else { weight }));
            }
            weight *= extent;
        });
        tree.end_list(0);
        unwrap!(Self::from_tree(&tree, None))
    }
}
