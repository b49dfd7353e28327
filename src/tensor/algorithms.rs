//! Element-wise algorithms and reductions.

#![allow(unsafe_code)]

use core::ops::{Add, Mul};

use super::error::expect;
use super::walk::Walk;
use super::{Storage, StorageMut, Tensor, TensorError};
use crate::{AnyLayout, AnyMap, Layout};

/// Refuses operands of different sizes.
#[inline]
pub(super) const fn check_sizes(source: usize, destination: usize) -> Result<(), TensorError> {
    if source == destination {
        Ok(())
    } else {
        Err(TensorError::SizeMismatch { source, destination })
    }
}

/// [`check_sizes`] while compiling, if the types tell both. Each public method evaluates it in its own body, since
/// rustc names only the direct caller of a function whose constant fails.
#[track_caller]
pub(super) const fn check_static_sizes<M: AnyMap, L: AnyMap>() {
    if let (Some(source), Some(destination)) = (M::Inner::STATIC_SIZE, L::Inner::STATIC_SIZE) {
        expect(check_sizes(source, destination));
    }
}

impl<T, S: StorageMut<Element = T>, L: AnyMap> Tensor<S, L> {
    /// Sets every element to `value`. The storage between them stays as it is.
    #[inline]
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        if crate::typed::ON_GPU || self.size() <= 256 {
            return self.iter_mut().for_each(|element| element.clone_from(&value));
        }
        // The order is free, so follow memory.
        let (layout, base) = (self.inner().to_layout(), self.base_mut());
        Walk::new(&layout.sort().unwrap_or(layout), self.offset()).for_each(|step| {
            // SAFETY: sorting the leaves keeps the set of positions, and `self` is borrowed exclusively.
            unsafe { base.offset(self.walked(step)).as_mut() }.clone_from(&value);
        });
    }

    /// Sets every element to the default value, which for numbers is zero.
    #[inline]
    pub fn clear(&mut self)
    where
        T: Clone + Default,
    {
        self.fill(T::default());
    }

    /// Calls `f` on each element and the element of `source` at the same 1-D coordinate. The element
    /// types may differ, so this also converts.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let bytes = Tensor::new([1_u8, 2, 3, 4], layout!((2,2):(2,1)))?;
    /// let mut floats = Tensor::new([0.0; 4], layout!((2,2):(1,2)))?;
    /// floats.zip_with(&bytes, |float, &byte| *float = f32::from(byte))?;
    /// assert_eq!(floats.data(), [1.0, 3.0, 2.0, 4.0]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the sizes differ. With two static layouts, that stops the build.
    #[inline]
    pub fn zip_with<R: Storage, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        mut f: impl FnMut(&mut T, &R::Element),
    ) -> Result<(), TensorError> {
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        let mut others = source.iter();
        self.iter_mut().for_each(|element| {
            if let Some(other) = others.next() {
                f(element, other);
            }
        });
        Ok(())
    }

    /// `self = alpha * x + beta * self`. If `beta` is zero the old values are not read, so that a
    /// NaN among them does no harm.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let mut y = Tensor::new([1.0, 2.0], layout!(2:1))?;
    /// y.axpby(10.0, &Tensor::new([3.0, 4.0], layout!(2:1))?, 2.0)?;
    /// assert_eq!(y.data(), [32.0, 44.0]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`zip_with`](Self::zip_with).
    ///
    /// # Panics
    /// Where the elements' own `*` or `+` does, as on integer overflow in a debug build.
    #[inline]
    pub fn axpby<R, M>(&mut self, alpha: T, x: &Tensor<R, M>, beta: T) -> Result<(), TensorError>
    where
        T: Copy + Default + PartialEq + Add<Output = T> + Mul<Output = T>,
        R: Storage<Element = T>,
        M: AnyMap,
    {
        const { check_static_sizes::<M, L>() };
        if beta == T::default() {
            self.zip_with(x, |y, &x| *y = alpha * x)
        } else {
            self.zip_with(x, |y, &x| *y = alpha * x + beta * *y)
        }
    }

    /// Folds `source` into this tensor along each mode whose extent here is 1: CuTe's
    /// `logical_reduce`. The elements here are the initial values. To reduce to a single value, fold
    /// [`iter`](Self::iter).
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let scores = Tensor::new([1, 5, 2, 7, 0, 3], layout!((2,3):(3,1)))?;
    /// let mut row_max = Tensor::new([i32::MIN; 2], layout!((2,1):(1,0)))?;
    /// row_max.reduce_from(&scores, |max, &score| *max = score.max(*max))?;
    /// assert_eq!(row_max.data(), [5, 7]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the ranks differ, or a mode here is neither of extent 1 nor as long as in `source`.
    pub fn reduce_from<R: Storage, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        mut f: impl FnMut(&mut T, &R::Element),
    ) -> Result<(), TensorError> {
        if source.size() == 0 {
            return Ok(());
        }
        let spread = broadcast(&self.inner().try_to_layout()?, &source.inner().to_layout())?;
        let (walk, base) = (Walk::new(&spread, self.offset()), self.base_mut());
        for (step, element) in walk.zip(source) {
            // SAFETY: broadcasting adds no position, and only one reference lives at a time.
            f(unsafe { base.offset(self.walked(step)).as_mut() }, element);
        }
        Ok(())
    }
}

/// `layout` with each mode of extent 1 repeated to the extent that it has in `like`.
fn broadcast(layout: &Layout, like: &Layout) -> Result<Layout, TensorError> {
    if layout.rank() != like.rank() {
        return Err(TensorError::RankMismatch { found: layout.rank(), expected: like.rank() });
    }
    let mut spread = *layout;
    for (mode, (own, other)) in layout.modes().zip(like.modes()).enumerate() {
        match (other.size(), own.size()) {
            (source, destination) if source == destination => {}
            (source, 1) => spread = spread.replace(&Layout::strided(source as i64, 0)?, mode)?,
            (source, destination) => {
                return Err(TensorError::ExtentMismatch { mode, source, destination });
            }
        }
    }
    Ok(spread)
}
