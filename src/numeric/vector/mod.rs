//! Register values of several lanes.

mod by_layout;
mod index;
mod masks;
mod operators;
mod reduce;
mod shape;

use core::fmt;

pub use index::{LaneIndex, LaneRanges};
use layout_core::text::Text;
use layout_core::{each, say};
pub use reduce::{Dim, Dims, ReduceOp};
use shape::{Lanes, coordinate, lane_at, padded, refuse};
pub use shape::{Shape1, Shape2, Shape3, VectorShape};

use super::slice::check_length;
use super::{Conversion, DType, Element, Integer, Numeric, NumericError, SameWidth};
use crate::typed::or_fail;

/// An immutable value of several lanes, of rank 1 to 3 and row-major, as a thread holds in registers.
///
/// `+ - * / %` work lane by lane, with a vector of the same type or with a scalar, which is first
/// [converted](Numeric::to). Integer lanes wrap, and also have `& | ^ !`.
///
/// ```
/// use layout_dsl::numeric::{Dim, Float16, ReduceOp, Vector};
///
/// let v = Vector::new([[1.0_f32, 2.0, 3.0], [4.0, 5.0, 6.0]]);
/// assert_eq!(v[[1, -1]], 6.0);
/// assert_eq!((v * 2 - 1).reduce_dims(ReduceOp::Add, Dim::<1>), Vector::new([9.0, 27.0]));
/// assert_eq!(v.to::<Float16>().to_string(), "[[1, 2, 3], [4, 5, 6]]");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Vector<T: Element, S: VectorShape>(S::Array<T>);

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// The vector with these lanes: an array, nested once for each further dimension.
    #[inline]
    pub const fn new<A>(lanes: A) -> Self
    where
        A: Lanes<Element = T, Shape = S>,
        S: VectorShape<Array<T> = A>,
    {
        let _ = S::NUMEL;
        Self(lanes)
    }

    /// The vector whose lane `i`, counted in row-major order, is `lane(i)`.
    #[inline]
    pub fn from_fn(lane: impl FnMut(usize) -> T) -> Self {
        let _ = S::NUMEL;
        Self(S::build(lane))
    }

    /// `value` in every lane: the DSL's `full`.
    #[inline]
    pub fn splat(value: T) -> Self {
        Self::from_fn(|_| value)
    }

    /// The type of a lane.
    pub const fn dtype(&self) -> DType {
        T::DTYPE
    }

    /// The extents, slowest first.
    pub const fn shape(&self) -> &'static [usize] {
        S::EXTENTS
    }

    /// The number of lanes.
    pub const fn numel(&self) -> usize {
        S::NUMEL
    }

    /// All lanes, in row-major order.
    #[inline]
    pub fn to_elements(&self) -> &[T] {
        S::flat(&self.0)
    }

    /// The lanes as nested arrays.
    #[inline]
    pub const fn to_array(self) -> S::Array<T> {
        self.0
    }

    /// Applies `f` to each lane.
    #[inline]
    pub fn map<U: Element>(self, mut f: impl FnMut(T) -> U) -> Vector<U, S> {
        Vector::from_fn(|i| f(self.to_elements()[i]))
    }

    /// Applies `f` to each lane and the same lane of `other`.
    #[inline]
    pub fn zip_map<U: Element, V: Element>(
        self,
        other: Vector<U, S>,
        mut f: impl FnMut(T, U) -> V,
    ) -> Vector<V, S> {
        Vector::from_fn(|i| f(self.to_elements()[i], other.to_elements()[i]))
    }

    /// The same lanes in the same order, in another shape. Unequal sizes stop the build.
    #[inline]
    pub fn reshape<R: VectorShape>(self) -> Vector<T, R> {
        const {
            if S::NUMEL != R::NUMEL {
                refuse::<S, R>("reshape", "the number of lanes must stay");
            }
        }
        Vector::from_fn(|i| self.to_elements()[i])
    }

    /// Repeats the vector along its extents of 1 and along new leading dimensions, as NumPy does.
    /// Any other change of shape stops the build.
    ///
    /// ```
    /// use layout_dsl::numeric::{Shape2, Vector};
    ///
    /// let column = Vector::new([[1], [2]]);
    /// assert_eq!(column.broadcast_to::<Shape2<2, 3>>().to_array(), [[1, 1, 1], [2, 2, 2]]);
    /// ```
    #[inline]
    pub fn broadcast_to<R: VectorShape>(self) -> Vector<T, R> {
        const {
            let (from, to) = (padded::<S>(), padded::<R>());
            each!(dim in 0, 3 => {
                if from[dim] != 1 && from[dim] != to[dim] || S::EXTENTS.len() > R::EXTENTS.len() {
                    refuse::<S, R>("broadcast", "from the right, each extent must stay or be 1");
                }
            });
        }
        Vector::from_fn(|i| self.to_elements()[lane_at::<S>(coordinate::<R>(i))])
    }

    /// The same bits as `N` lanes of another type, lane 0 in the lowest bits. Unequal totals stop
    /// the build.
    ///
    /// ```
    /// use layout_dsl::numeric::{Float16, Vector};
    ///
    /// let halves = Vector::new([0x4000_3c00_u32]).bitcast::<Float16, 2>();
    /// assert_eq!(halves.to::<f32>().to_array(), [1.0, 2.0]);
    /// ```
    #[inline]
    pub fn bitcast<U: Element, const N: usize>(self) -> Vector<U, Shape1<N>> {
        let (from, to) = const { (T::DTYPE.width() as usize, U::DTYPE.width() as usize) };
        const { check_total_bits(S::NUMEL, T::DTYPE.width(), N, U::DTYPE.width()) };
        Vector::from_fn(|i| {
            let start = i * to;
            let parts = (start / from..(start + to).div_ceil(from)).map(|lane| {
                let code = self.to_elements()[lane].to_code();
                code << (lane * from).saturating_sub(start) >> start.saturating_sub(lane * from)
            });
            U::from_code(parts.fold(0, |code, part| code | part))
        })
    }
}

const fn check_total_bits(lanes: usize, width: u32, new_lanes: usize, new_width: u32) {
    let (total, new_total) = (lanes * width as usize, new_lanes * new_width as usize);
    if total != new_total {
        let mut text = Text::new();
        say!(text, "cannot bitcast {} lanes of {} bits ", lanes, width);
        say!(text, "to {} lanes of {} bits: ", new_lanes, new_width);
        say!(text, "the total of {} bits would become {}", total, new_total);
        text.panic();
    }
}

impl<T: Numeric, S: VectorShape> Vector<T, S> {
    /// [Converts](Numeric::to) scalars into the lanes, in row-major order.
    ///
    /// # Errors
    /// If there is not one for each lane, or one does not convert.
    ///
    /// ```
    /// use layout_dsl::numeric::{BFloat16, Shape1, Vector};
    ///
    /// let v = Vector::<BFloat16, Shape1<2>>::from_elements(&[1, 257])?;
    /// assert_eq!(v.to_string(), "[1, 256]");
    /// # Ok::<(), layout_dsl::numeric::NumericError>(())
    /// ```
    pub fn from_elements<U: Numeric>(scalars: &[U]) -> Result<Self, NumericError> {
        check_length(S::NUMEL, scalars.len())?;
        Vector::<U, S>::from_fn(|i| scalars[i]).try_to()
    }

    /// [`Numeric::to`] on each lane.
    ///
    /// # Panics
    /// Where [`try_to`](Self::try_to) fails.
    #[inline]
    #[track_caller]
    pub fn to<U: Numeric>(self) -> Vector<U, S> {
        self.to_with(Conversion::PLAIN)
    }

    /// [`Numeric::to_with`] on each lane.
    ///
    /// # Panics
    /// Where [`try_to_with`](Self::try_to_with) fails.
    #[inline]
    #[track_caller]
    pub fn to_with<U: Numeric>(self, how: Conversion) -> Vector<U, S> {
        or_fail!(self.try_to_with(how))
    }

    /// [`Numeric::try_to`] on each lane.
    ///
    /// # Errors
    /// That of the first lane that does not convert.
    #[inline]
    pub fn try_to<U: Numeric>(self) -> Result<Vector<U, S>, NumericError> {
        self.try_to_with(Conversion::PLAIN)
    }

    /// [`Numeric::try_to_with`] on each lane.
    ///
    /// # Errors
    /// That of the first lane that does not convert.
    #[inline]
    pub fn try_to_with<U: Numeric>(self, how: Conversion) -> Result<Vector<U, S>, NumericError> {
        Vector::try_from_fn(|i| self.to_elements()[i].try_to_with(how))
    }
}

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// [`from_fn`](Self::from_fn), giving the first error if there is one.
    #[inline]
    pub(super) fn try_from_fn<E>(mut lane: impl FnMut(usize) -> Result<T, E>) -> Result<Self, E> {
        let mut first_error = None;
        let vector = Self::from_fn(|i| {
            lane(i).unwrap_or_else(|error| {
                first_error.get_or_insert(error);
                T::default()
            })
        });
        first_error.map_or(Ok(vector), Err)
    }
}

impl<T: Integer, S: VectorShape> Vector<T, S> {
    /// Rereads the lanes as the signed or unsigned integer `U` of the same width.
    ///
    /// ```
    /// use layout_dsl::numeric::Vector;
    ///
    /// assert_eq!(Vector::new([-1_i8, 1]).with_signedness::<u8>().to_array(), [255, 1]);
    /// ```
    #[inline]
    pub fn with_signedness<U: Integer>(self) -> Vector<U, S>
    where
        T: SameWidth<U>,
    {
        self.map(T::bitcast)
    }
}

impl<T: Element, S: VectorShape> PartialEq for Vector<T, S> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Element + Eq, S: VectorShape> Eq for Vector<T, S> {}

/// All bits zero.
impl<T: Element, S: VectorShape> Default for Vector<T, S> {
    fn default() -> Self {
        Self::splat(T::default())
    }
}

/// [`splat`](Self::splat).
impl<T: Element, S: VectorShape> From<T> for Vector<T, S> {
    #[inline]
    fn from(value: T) -> Self {
        Self::splat(value)
    }
}

/// Nested brackets. Width and precision apply to each lane.
impl<T: Element, S: VectorShape> fmt::Display for Vector<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_nested(self.to_elements(), S::EXTENTS, f)
    }
}

fn write_nested<T: Element>(
    lanes: &[T],
    extents: &[usize],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let [extent, inner @ ..] = extents else { return fmt::Display::fmt(&lanes[0], f) };
    for (i, part) in lanes.chunks(lanes.len() / extent).enumerate() {
        f.write_str(if i == 0 { "[" } else { ", " })?;
        write_nested(part, inner, f)?;
    }
    f.write_str("]")
}
