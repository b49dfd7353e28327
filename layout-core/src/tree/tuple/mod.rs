//! Nested tuples of integers: shapes, strides and coordinates.

mod arithmetic;
mod coordinates;

pub(crate) use coordinates::Digits;

use crate::Error;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::text::Text;
use crate::tree::{Integer, Shown, Side, Slot, Tree};

/// An integer, or a nested tuple of integers, such as `((2,4),8)`.
///
/// ```
/// # use layout_core::IntTuple;
/// let shape = IntTuple::nested(&[[2, 4].into(), 8.into()])?;
/// assert_eq!(shape.to_string(), "((2,4),8)");
/// assert_eq!(shape.product_each()?, IntTuple::from([8, 8]));
/// assert_eq!(shape.leaves().sum::<i64>(), 14);
/// # Ok::<(), layout_core::Error>(())
/// ```
// Inside the evaluator a leaf can also be `1@0` or `?m`. A stride keeps the former.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntTuple(pub(crate) Tree);

impl IntTuple {
    /// A bare integer.
    pub const fn int(value: i64) -> Self {
        Self(Tree::of(Slot::new(value, 0)))
    }

    /// A tuple of integers.
    ///
    /// # Errors
    /// If there are more than [`MAX_LEAVES`].
    pub const fn flat(values: &[i64]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, values.len() => { tree.push(Slot::new(values[i], 0)) });
        tree.close();
        Ok(Self(tri!(tree.finish())))
    }

    /// A tuple of tuples.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits), or if a mode is the empty tuple.
    pub const fn nested(modes: &[Self]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, modes.len() => { tree.push_part(modes[i].0.root()) });
        tree.close();
        Ok(Self(tri!(tree.finish())))
    }

    /// The value, if this is a bare integer.
    pub const fn as_int(&self) -> Option<i64> {
        let slot = &self.0.slots[0];
        let plain = self.0.root().is_leaf() && slot.basis.0 == 0 && slot.extent_symbol.is_none();
        if plain { Some(slot.extent) } else { None }
    }

    /// The number of modes. A bare integer has one.
    pub const fn rank(&self) -> usize {
        self.0.root().rank()
    }

    /// The deepest nesting, which is 0 for a bare integer.
    pub const fn depth(&self) -> usize {
        self.0.root().depth()
    }

    /// One mode.
    ///
    /// # Errors
    /// If there is no such mode.
    pub const fn mode(&self, mode: usize) -> Result<Self, Error> {
        Ok(Self(tri!(self.0.root().mode(mode)).to_tree()))
    }

    /// The modes, in order.
    pub fn modes(
        &self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<> {
        let tuple = *self;
        (0..self.rank()).map(move |mode| unwrap!(tuple.mode(mode)))
    }

    /// Integer number `index`, whatever the nesting.
    pub const fn leaf(&self, index: usize) -> Option<i64> {
        if index < self.0.len { Some(self.0.slots[index].extent) } else { None }
    }

    /// The integers, whatever the nesting. Folds and maxima are this iterator's.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator {
        self.0.as_slice().iter().map(|slot| slot.extent)
    }

    /// The same nesting with `f` applied to each integer, from left to right.
    #[must_use]
    pub fn map(&self, mut f: impl FnMut(i64) -> i64) -> Self {
        let mut tree = self.0;
        tree.slots[..tree.len].iter_mut().for_each(|slot| slot.extent = f(slot.extent));
        Self(tree)
    }

    /// The same nesting with `f` applied to each pair of integers.
    ///
    /// # Errors
    /// Unless the tuples are [`congruent`](Self::congruent).
    pub fn zip_map(&self, other: &Self, mut f: impl FnMut(i64, i64) -> i64) -> Result<Self, Error> {
        self.require_congruent(other)?;
        let mut others = other.leaves();
        Ok(self.map(|value| others.next().map_or(value, |other| f(value, other))))
    }

    /// The modes of `self`, then those of `other`.
    ///
    /// # Errors
    /// If that makes more than [`MAX_LEAVES`].
    pub const fn concat(&self, other: &Self) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        tree.push_modes(self.0.root());
        tree.push_modes(other.0.root());
        tree.close();
        Ok(Self(tri!(tree.finish())))
    }

    /// The integers in one flat tuple. A bare integer stays bare.
    #[must_use]
    pub const fn flatten(&self) -> Self {
        Self(self.0.flattened())
    }

    /// The integers, nested as `profile` is.
    ///
    /// # Errors
    /// Unless both have equally many.
    pub const fn unflatten(&self, profile: &Self) -> Result<Self, Error> {
        Ok(Self(tri!(self.0.nested_like(&profile.0))))
    }

    /// Whether both nest alike.
    pub const fn congruent(&self, other: &Self) -> bool {
        self.0.root().is_congruent(other.0.root())
    }

    /// Whether `finer` nests as `self` does, with any of the integers replaced by tuples.
    pub const fn weakly_congruent(&self, finer: &Self) -> bool {
        self.0.root().match_leaves(finer.0.root()).is_ok()
    }

    /// Whether `finer` is `self` with integers replaced by tuples of the same size, so that every
    /// coordinate of `self` is one of `finer`.
    ///
    /// ```
    /// # use layout_core::IntTuple;
    /// assert!(IntTuple::int(24).compatible(&[4, 6].into()));
    /// assert!(!IntTuple::from([4, 6]).compatible(&24.into()));
    /// ```
    pub const fn compatible(&self, finer: &Self) -> bool {
        let Ok(matches) = self.0.root().match_leaves(finer.0.root()) else { return false };
        each!(i in 0, self.0.len => {
            if !matches!(matches[i].size(), Ok(size) if size == self.0.slots[i].extent) {
                return false;
            }
        });
        true
    }

    pub(crate) const fn of(value: Integer) -> Self {
        Self(Tree::of(Slot::of(value, Integer::Known(0))))
    }

    pub(crate) const fn require_congruent(&self, other: &Self) -> Result<(), Error> {
        if !self.congruent(other) {
            refuse!(UnlikeTuples { first: self.0.len, second: other.0.len }, Blame::Operand(1));
        }
        Ok(())
    }

    /// Refuses what cannot be an extent, blaming it as a leaf of `operand`.
    pub(crate) const fn require_shape(&self, operand: u8) -> Result<(), Error> {
        each!(i in 0, self.0.len => {
            tri!(self.0.slots[i].require_extent(Blame::Extent(operand, i as u8)));
        });
        Ok(())
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown::Tuple(self.0.root())
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        self.0.root().write(Side::Tuple, None, text);
    }
}

impl Slot {
    pub(crate) const fn require_extent(&self, blame: Blame) -> Result<(), Error> {
        if self.basis.0 != 0 {
            refuse!(CoordinateStride, blame);
        }
        if self.extent < 1 {
            if self.extent_symbol.is_some() {
                refuse!(NeedsValue, blame);
            }
            refuse!(BadExtent { extent: self.extent }, blame);
        }
        Ok(())
    }
}

impl Tree {
    pub(crate) const fn flattened(&self) -> Self {
        if self.root().is_leaf() {
            return *self;
        }
        let mut flat = Self::EMPTY;
        flat.open();
        each!(i in 0, self.len => { flat.push(self.slots[i]) });
        flat.close();
        flat
    }

    pub(crate) const fn nested_like(&self, profile: &Self) -> Result<Self, Error> {
        if self.len != profile.len {
            refuse!(RankMismatch { found: profile.len, expected: self.len }, Blame::Operand(1));
        }
        let mut tree = *self;
        each!(i in 0, self.len => {
            (tree.slots[i].open, tree.slots[i].close) = (profile.slots[i].open, profile.slots[i].close);
        });
        Ok(tree)
    }
}

crate::display_by_write!(IntTuple, Debug);

impl From<i64> for IntTuple {
    fn from(value: i64) -> Self {
        Self::int(value)
    }
}

/// An array of more than [`MAX_LEAVES`] does not compile.
impl<const N: usize> From<[i64; N]> for IntTuple {
    fn from(values: [i64; N]) -> Self {
        const { assert!(N <= MAX_LEAVES, "a tuple has at most 32 leaves") };
        unwrap!(Self::flat(&values))
    }
}

impl PartialEq<i64> for IntTuple {
    fn eq(&self, other: &i64) -> bool {
        self.as_int() == Some(*other)
    }
}
