//! Vectors of `Boolean`, which choose among lanes.

use super::shape::coordinate;
use super::{LaneIndex, Vector, VectorShape};
use crate::numeric::{Boolean, Element};

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// Compares lane by lane, with a vector or a scalar.
    ///
    /// ```
    /// use layout_dsl::numeric::Vector;
    ///
    /// let v = Vector::new([-1.0_f32, 2.0]);
    /// assert_eq!(v.compare(0.0, f32::gt).select(v, v * 0.5).to_array(), [-0.5, 2.0]);
    /// ```
    #[inline]
    pub fn compare(
        self,
        other: impl Into<Self>,
        test: impl Fn(&T, &T) -> bool,
    ) -> Vector<Boolean, S> {
        self.zip_map(other.into(), |a, b| Boolean::new(test(&a, &b)))
    }
}

impl<S: VectorShape> Vector<Boolean, S> {
    /// True where each index is below its bound, as at the edge of a matrix. A bound beyond the
    /// extent covers all of it, and a negative one none.
    ///
    /// ```
    /// use layout_dsl::numeric::{Boolean, Shape2, Vector};
    ///
    /// let mask = Vector::<Boolean, Shape2<2, 3>>::create_mask([1, 2]);
    /// assert_eq!(mask.to::<u8>().to_array(), [[1, 1, 0], [0, 0, 0]]);
    /// ```
    pub fn create_mask(bounds: impl LaneIndex<S>) -> Self {
        let bounds = bounds.indices();
        Self::from_fn(|lane| {
            let at = coordinate::<S>(lane);
            Boolean::new((3 - S::EXTENTS.len()..3).all(|dim| (at[dim] as i64) < bounds[dim]))
        })
    }

    /// Whether any lane is true.
    #[inline]
    pub fn any(self) -> bool {
        self.to_elements().contains(&Boolean::TRUE)
    }

    /// Whether every lane is true.
    #[inline]
    pub fn all(self) -> bool {
        !self.to_elements().contains(&Boolean::FALSE)
    }

    /// The lanes of `if_true` where this is true and of `if_false` elsewhere: the DSL's `where`.
    #[inline]
    pub fn select<T: Element>(
        self,
        if_true: Vector<T, S>,
        if_false: impl Into<Vector<T, S>>,
    ) -> Vector<T, S> {
        let choices = [if_false.into(), if_true];
        Vector::from_fn(|i| choices[usize::from(self.to_elements()[i].get())].to_elements()[i])
    }
}
