//! Products and quotients of shapes.

use super::IntTuple;
use crate::Error;
use crate::base::checked::ceil_div;
use crate::tree::{Integer, Part, Shown, Slot, Symbols, Tree};

/// How a divisor is spread over the leaves of a shape.
#[derive(Clone, Copy)]
enum Division {
    /// What is left of each leaf; leaf and divisor must divide one way or the other.
    Quotient,
    /// What the divisor takes of each leaf.
    Taken,
    /// What is left, rounded up.
    Ceiling,
}

impl IntTuple {
    /// The product of all the integers.
    ///
    /// # Errors
    /// On overflow, as with every operation here.
    pub const fn product(&self) -> Result<i64, Error> {
        during!("product"(self.shown()), self.0.root().size())
    }

    /// The product of each mode, as a flat tuple.
    ///
    /// # Errors
    /// On overflow.
    pub const fn product_each(&self) -> Result<Self, Error> {
        self.product_each_in(Symbols::NONE)
    }

    pub(crate) const fn product_each_in(&self, symbols: Symbols<'_>) -> Result<Self, Error> {
        let (mut modes, mut tree) = (self.0.root().modes(), Tree::EMPTY);
        tree.open();
        while let Some(mode) = modes.next() {
            let size = tri!(during!("product_each"(self.shown()), symbols.size(mode)));
            tree.push(Slot::of(size, Integer::Known(0)));
        }
        tree.close();
        Ok(Self(tree))
    }

    /// The sum of the products of corresponding integers.
    ///
    /// # Errors
    /// Unless the tuples are congruent.
    pub const fn inner_product(&self, other: &Self) -> Result<i64, Error> {
        tri!(during!("inner_product"(self.shown(), other.shown()), self.require_congruent(other)));
        let mut sum = 0;
        each!(i in 0, self.0.len => {
            sum = add!(sum, mul!(self.0.slots[i].extent, other.0.slots[i].extent));
        });
        Ok(sum)
    }

    /// Each integer times the product of the mode of `factors` in its place.
    ///
    /// # Errors
    /// Unless `self` is [weakly congruent](Self::weakly_congruent) to `factors`.
    pub const fn elem_scale(&self, factors: &Self) -> Result<Self, Error> {
        let matches = self.0.root().match_leaves(factors.0.root());
        let matches = tri!(during!("elem_scale"(self.shown(), factors.shown()), matches));
        let mut tree = self.0;
        each!(i in 0, tree.len => {
            tree.slots[i].extent = mul!(tree.slots[i].extent, tri!(matches[i].size()));
        });
        Ok(Self(tree))
    }

    /// Each integer replaced by `init` times the product of those before it.
    ///
    /// ```
    /// # use layout_core::IntTuple;
    /// let shape = IntTuple::from([3, 2, 4]);
    /// assert_eq!(shape.prefix_product(1)?, IntTuple::from([1, 3, 6]));
    /// assert_eq!(shape.suffix_product(1)?, IntTuple::from([8, 4, 1]));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On overflow.
    pub const fn prefix_product(&self, init: i64) -> Result<Self, Error> {
        during!("prefix_product"(self.shown(), Shown::Int(init)), self.running_product(init, false))
    }

    /// Each integer replaced by `init` times the product of those after it.
    ///
    /// # Errors
    /// On overflow.
    pub const fn suffix_product(&self, init: i64) -> Result<Self, Error> {
        during!("suffix_product"(self.shown(), Shown::Int(init)), self.running_product(init, true))
    }

    const fn running_product(&self, init: i64, backwards: bool) -> Result<Self, Error> {
        let (mut tree, mut product, mut previous) = (self.0, init, 1);
        each!(step in 0, tree.len => {
            let i = if backwards { tree.len - 1 - step } else { step };
            product = mul!(product, previous);
            (previous, tree.slots[i].extent) = (tree.slots[i].extent, product);
        });
        Ok(Self(tree))
    }

    /// What is left of this shape when `divisor` is divided out of it from left to right. Tuples
    /// go mode by mode.
    ///
    /// # Laws
    /// Where the divisor divides the size, `shape_div` times `shape_mod` is the shape, leaf by leaf.
    ///
    /// ```
    /// # use layout_core::IntTuple;
    /// let shape = IntTuple::from([6, 2]);
    /// assert_eq!(shape.shape_div(&3.into())?, IntTuple::from([2, 2]));
    /// assert_eq!(shape.shape_mod(&3.into())?, IntTuple::from([3, 1]));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a leaf and what is left of the divisor do not divide one way or the other.
    pub const fn shape_div(&self, divisor: &Self) -> Result<Self, Error> {
        during!(
            "shape_div"(self.shown(), divisor.shown()),
            self.divide(divisor, Division::Quotient, Symbols::NONE)
        )
    }

    /// The part of this shape that [`shape_div`](Self::shape_div) takes away.
    ///
    /// # Errors
    /// As for [`shape_div`](Self::shape_div).
    pub const fn shape_mod(&self, divisor: &Self) -> Result<Self, Error> {
        during!(
            "shape_mod"(self.shown(), divisor.shown()),
            self.divide(divisor, Division::Taken, Symbols::NONE)
        )
    }

    /// [`shape_div`](Self::shape_div) that rounds up instead of refusing: the number of tiles.
    /// Modes beyond the divisor's are kept.
    ///
    /// # Errors
    /// If an entry is below 1, or the divisor does not fit the nesting.
    pub const fn ceil_div(&self, divisor: &Self) -> Result<Self, Error> {
        self.ceil_div_in(divisor, Symbols::NONE)
    }

    pub(crate) const fn ceil_div_in(
        &self,
        divisor: &Self,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let quotient = self.divide(divisor, Division::Ceiling, symbols);
        during!("ceil_div"(self.shown(), divisor.shown()), quotient)
    }

    const fn divide(
        &self,
        divisor: &Self,
        division: Division,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        tri!(self.require_shape(0));
        tri!(divisor.require_shape(1));
        let mut result = self.0;
        tri!(divide(self.0.root(), divisor.0.root(), division, symbols, &mut result));
        Ok(Self(result))
    }

    /// Each integer divided by its counterpart in `divisor`.
    ///
    /// # Errors
    /// If a division is not exact, or the shapes are not congruent.
    pub const fn safe_div(&self, divisor: &Self) -> Result<Self, Error> {
        self.safe_div_in(divisor, Symbols::NONE)
    }

    pub(crate) const fn safe_div_in(
        &self,
        divisor: &Self,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        during!("safe_div"(self.shown(), divisor.shown()), self.by_leaf(divisor, false, symbols))
    }

    /// Each integer rounded up to a multiple of its counterpart in `multiple`.
    ///
    /// # Errors
    /// Unless the shapes are congruent.
    pub const fn round_up(&self, multiple: &Self) -> Result<Self, Error> {
        self.round_up_in(multiple, Symbols::NONE)
    }

    pub(crate) const fn round_up_in(
        &self,
        multiple: &Self,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        during!("round_up"(self.shown(), multiple.shown()), self.by_leaf(multiple, true, symbols))
    }

    const fn by_leaf(
        &self,
        other: &Self,
        round_up: bool,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        tri!(self.require_congruent(other));
        tri!(other.require_shape(1));
        let mut tree = self.0;
        each!(i in 0, tree.len => {
            let (dividend, divisor) = (tree.slots[i].count(), other.0.slots[i].extent);
            tree.slots[i].set_count(match dividend {
                _ if !round_up => tri!(symbols.exact_div(dividend, divisor)),
                Integer::Known(value) => {
                    Integer::Known(add!(value, (divisor - value.rem_euclid(divisor)) % divisor))
                }
                _ => {
                    let divisor = Integer::Known(divisor);
                    tri!(symbols.mul(divisor, tri!(symbols.ceil_div(dividend, divisor))))
                }
            });
        });
        Ok(Self(tree))
    }
}

const fn divide(
    shape: Part<'_>,
    divisor: Part<'_>,
    division: Division,
    symbols: Symbols<'_>,
    result: &mut Tree,
) -> Result<(), Error> {
    let ceiling = matches!(division, Division::Ceiling);
    if !shape.is_leaf() && !divisor.is_leaf() {
        let (found, expected) = (divisor.rank(), shape.rank());
        if found > expected || found < expected && !ceiling {
            refuse!(RankMismatch { found, expected });
        }
        let (mut shapes, mut divisors) = (shape.modes(), divisor.modes());
        while let (Some(shape), Some(divisor)) = (shapes.next(), divisors.next()) {
            tri!(divide(shape, divisor, division, symbols, result));
        }
        return Ok(());
    }
    if ceiling {
        let mut rest = tri!(symbols.size(divisor));
        each!(i in shape.start, shape.end => {
            result.slots[i].set_count(tri!(symbols.ceil_div(shape.slots[i].count(), rest)));
            if i + 1 < shape.end {
                rest = tri!(symbols.ceil_div(rest, shape.slots[i].count()));
            }
        });
        return Ok(());
    }
    let mut rest = tri!(divisor.size());
    each!(i in shape.start, shape.end => {
        let extent = shape.slots[i].extent;
        if extent % rest != 0 && rest % extent != 0 {
            refuse!(NeitherDivides { left: extent, right: rest });
        }
        result.slots[i].extent = match division {
            Division::Taken if extent < rest => extent,
            Division::Taken => rest,
            _ => ceil_div(extent, rest),
        };
        rest = ceil_div(rest, extent);
    });
    Ok(())
}
