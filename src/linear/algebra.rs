//! Composition, products, inverses and division, by Gaussian elimination over bits.

use layout_core::{each, tri};

use super::axes::SLOTS;
use super::span::Span;
use super::{Axes, Axis, LinearLayout};
use crate::limits::MAX_LINEAR_BITS;
use crate::{Error, ErrorKind};

impl LinearLayout {
    /// `self` after `inner`, whose outputs meet its inputs by name.
    ///
    /// # Laws
    /// Each point goes where `self` sends the point that `inner` gives for it.
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let shared: LinearLayout = "offset=[[0,1],[1,1]]".parse()?;
    /// let held: LinearLayout = "register=[[1,0]];lane=[[0,1]]".parse()?;
    /// let addresses = shared.inverse()?.compose(&held)?;
    /// assert_eq!(addresses.to_string(), "register=[[3]];lane=[[1]]->(offset=4)");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `inner` reaches a point outside the inputs.
    #[inline]
    pub const fn compose(&self, inner: &Self) -> Result<Self, Error> {
        let (mut both, meets) =
            (Self::zero(inner.inputs, self.outputs), self.inputs.equals(&inner.outputs));
        each!(bit in 0, inner.len() => {
            let column = inner.columns[bit];
            both.columns[bit] = match if meets { Ok(column) } else { self.inputs.adopt(column, &inner.outputs) } {
                Ok(index) => self.apply(index),
                Err(error) => return Err(error.named(&"compose")),
            };
        });
        Ok(both)
    }

    /// Copies of `self`, arranged as `outer` says: Triton's `*`. On each input and output that they
    /// share, `self` has the low bits and `outer` the high ones.
    ///
    /// # Laws
    /// With `n` as the extent of an axis in `self`, the input `x + n * y` gives the output
    /// `self(x) + n * outer(y)` on every axis.
    ///
    /// ```
    /// use layout_dsl::linear::{Axis, LinearLayout};
    ///
    /// let vector = LinearLayout::identity(4, Axis::Register, Axis::Dim(0))?;
    /// let threads = LinearLayout::identity(2, Axis::Lane, Axis::Dim(0))?;
    /// let both = vector.product(&threads)?;
    /// assert_eq!(both.to_string(), "register=[[1],[2]];lane=[[4]]");
    /// assert_eq!(both.divide_left(&vector)?.to_string(), "register=[];lane=[[1]]");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// Past [`MAX_LINEAR_BITS`].
    #[inline]
    pub const fn product(&self, outer: &Self) -> Result<Self, Error> {
        let inputs = tri!(joined(&self.inputs, &outer.inputs));
        let outputs = tri!(joined(&self.outputs, &outer.outputs));
        let (mut both, mut next) = (Self::zero(inputs, outputs), 0);
        each!(slot in 0, SLOTS => {
            let (low, high) = (self.columns_of(Axis::in_slot(slot)), outer.columns_of(Axis::in_slot(slot)));
            each!(bit in 0, low.len() => { both.columns[next + bit] = tri!(outputs.adopt(low[bit], &self.outputs)) });
            next += low.len();
            each!(bit in 0, high.len() => {
                let mut number = 0;
                while let Some(axis) = outer.outputs.get(number) {
                    let value = outer.outputs.value(high[bit], axis) << self.outputs.bits(axis);
                    both.columns[next + bit] |= value << outputs.first_bit(axis);
                    number += 1;
                }
            });
            next += high.len();
        });
        Ok(both)
    }

    /// The layout whose [`product`](Self::product) with `tile` on its left is `self`. There is one
    /// if an instruction with the layout `tile` can move `self` piece by piece.
    ///
    /// # Laws
    /// `tile.product(&self.divide_left(tile)?)` is `self`, but for axes of extent 1.
    ///
    /// # Errors
    /// If there is none. The error names the first bit at fault.
    #[inline]
    pub const fn divide_left(&self, tile: &Self) -> Result<Self, Error> {
        let inputs = tri!(parted(&self.inputs, &tile.inputs));
        let outputs = tri!(parted(&self.outputs, &tile.outputs));
        let (mut rest, mut next) = (Self::zero(inputs, outputs), 0);
        each!(slot in 0, SLOTS => {
            let input = Axis::in_slot(slot);
            let (own, low) = (self.columns_of(input), tile.columns_of(input));
            each!(bit in 0, own.len() => {
                let (mut number, is_low) = (0, bit < low.len());
                while let Some(axis) = self.outputs.get(number) {
                    let value = self.outputs.value(own[bit], axis);
                    let (within, above) = (value % tile.outputs.extent(axis), value >> tile.outputs.bits(axis));
                    if if is_low { value != tile.outputs.value(low[bit], axis) } else { within != 0 } {
                        refuse!("divide_left", NoFactor { axis: input.name(), bit });
                    }
                    if !is_low {
                        rest.columns[next] |= above << outputs.first_bit(axis);
                    }
                    number += 1;
                }
                next += !is_low as usize;
            });
        });
        Ok(rest)
    }

    /// The layout from the outputs back to the inputs.
    ///
    /// # Laws
    /// Composed with `self` in either order, it leaves every point as it is.
    ///
    /// # Errors
    /// Unless every output is reached exactly once.
    #[inline]
    pub const fn inverse(&self) -> Result<Self, Error> {
        if self.inputs.size() != self.outputs.size() || !self.is_injective() {
            return Err(self.not_invertible());
        }
        Ok(self.pseudo_inverse())
    }

    #[inline]
    pub(super) const fn not_invertible(&self) -> Error {
        let (inputs, outputs, reached) =
            (self.inputs.size(), self.outputs.size(), 1 << self.rank());
        Error::new(ErrorKind::NotInvertible { inputs, outputs, reached }).named(&"inverse")
    }

    /// For each output that is reached, the input with the lowest index that reaches it.
    ///
    /// # Laws
    /// With `p` as the result, `self∘p∘self` is `self` and `p∘self∘p` is `p`. So it is a left inverse
    /// of an injective layout, and a right inverse of a surjective one.
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let held_twice: LinearLayout = "lane=[[0],[1]]".parse()?;
    /// assert_eq!(held_twice.pseudo_inverse().to_string(), "dim0=[[2]]->(lane=4)");
    /// assert_eq!(held_twice.kernel().to_string(), "dim0=[[1]]->(lane=4)");
    /// assert_eq!(held_twice.image().to_string(), "dim0=[[1]]");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn pseudo_inverse(&self) -> Self {
        let (image, mut back) = (self.eliminate().0, Self::zero(self.outputs, self.inputs));
        each!(bit in 0, back.len() => { back.columns[bit] = image.reduce(1 << bit).1 });
        back
    }

    /// The inputs that go to the point 0, as an injective layout from `dim0`. Two inputs hold the
    /// same element just if their XOR is among them.
    #[must_use]
    #[inline]
    pub const fn kernel(&self) -> Self {
        Self::spanned(&self.eliminate().1, self.inputs)
    }

    /// The outputs that are reached, as an injective layout from `dim0`. Layouts that reach the same
    /// outputs have equal images.
    #[must_use]
    #[inline]
    pub const fn image(&self) -> Self {
        Self::spanned(&self.eliminate().0, self.outputs)
    }

    /// The number of independent bases: 2^rank outputs are reached.
    #[inline]
    pub const fn rank(&self) -> u32 {
        let (mut image, mut rank) = (Span::EMPTY, 0);
        each!(bit in 0, self.len() => { rank += image.insert(self.columns[bit]) as u32 });
        rank
    }

    /// Whether no output is reached twice.
    #[inline]
    pub const fn is_injective(&self) -> bool {
        self.rank() == self.inputs.total_bits()
    }

    /// Whether every output is reached.
    #[inline]
    pub const fn is_surjective(&self) -> bool {
        self.rank() == self.outputs.total_bits()
    }

    /// The image and the kernel.
    #[inline]
    const fn eliminate(&self) -> (Span, Span) {
        let (mut image, mut kernel) = (Span::EMPTY, Span::EMPTY);
        each!(bit in 0, self.len() => {
            if let Some(idle) = image.insert_tagged(self.columns[bit], 1 << bit) {
                kernel.insert(idle);
            }
        });
        (image, kernel)
    }

    /// The points of `space` in rising order. Its basis is reduced, and so the only one.
    #[inline]
    const fn spanned(space: &Span, outputs: Axes) -> Self {
        let mut layout = Self::zero(const { crate::unwrap!(Axes::dims(&[1])) }, outputs);
        each!(bit in 0, MAX_LINEAR_BITS => {
            if space.0[bit].0 != 0 {
                let lower = space.reduce(space.0[bit].0 ^ 1 << bit).0;
                crate::unwrap!(layout.push_column(Axis::Dim(0), 1 << bit | lower));
            }
        });
        layout
    }
}

/// The axes of both, with the product of their extents.
#[inline]
const fn joined(low: &Axes, high: &Axes) -> Result<Axes, Error> {
    let (mut both, mut number) = (*low, 0);
    while let Some(axis) = high.get(number) {
        (both, number) = (tri!(both.with_bits(axis, low.bits(axis) + high.bits(axis))), number + 1);
    }
    Ok(both)
}

/// The axes of `whole`, with the quotient of their extents.
#[inline]
const fn parted(whole: &Axes, low: &Axes) -> Result<Axes, Error> {
    let (mut rest, mut number) = (*whole, 0);
    while let Some(axis) = low.get(number) {
        let (value, extent) = (low.extent(axis) - 1, whole.extent(axis));
        if value >= extent {
            refuse!("divide_left", OutsideAxis { axis: axis.name(), value, extent });
        }
        if whole.contains(axis) {
            rest = tri!(rest.with_bits(axis, whole.bits(axis) - low.bits(axis)));
        }
        number += 1;
    }
    Ok(rest)
}
