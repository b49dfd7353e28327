//! Operations on whole tensors. Each checks its operands, and hands them to the engine.

#![allow(unsafe_code)]

use core::ops::{Add, Mul};
use core::ptr::NonNull;

use super::engine::{self, Convert, Pair, Read, Write};
use super::error::expect;
use super::storage::sealed::RawBorrowed;
use super::{Shared, Storage, StorageMut, Tensor, TensorError, TensorRef};
use crate::numeric::{Conversion, Numeric, NumericError};
use crate::typed::Addressing;
use crate::typed::call_site::keep_call_site;
use crate::{AnyLayout, AnyMap};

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
    /// Copies each element of `source` to the same 1-D coordinate here, whatever the two layouts.
    ///
    /// Runs that are contiguous on both sides move as blocks, and modes that cross go through
    /// cache-sized tiles and vector registers. Two static layouts are planned while compiling.
    /// Nothing is allocated.
    ///
    /// # Laws
    /// Afterwards `self[i] == source[i]` for each `i`, and the rest of the storage is as it was.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let rows = Tensor::new([1, 2, 3, 4, 5, 6], layout!((2,3):(3,1)))?;
    /// let mut columns = Tensor::new([0; 6], layout!((2,3):(1,2)))?;
    /// columns.copy_from(&rows)?;
    /// assert_eq!(columns.data(), [1, 4, 2, 5, 3, 6]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the sizes differ. With two static layouts, that stops the build.
    #[inline]
    pub fn copy_from<R, M>(&mut self, source: &Tensor<R, M>) -> Result<(), TensorError>
    where
        T: Copy,
        R: Storage<Element = T>,
        M: AnyMap,
    {
        keep_call_site!();
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        // SAFETY: the sizes are equal.
        unsafe { engine::copy(source, &self.view_mut()) };
        Ok(())
    }

    /// [`copy_from`](Self::copy_from), converting each number as [`convert_slice`](crate::numeric::convert_slice)
    /// does, in one pass over memory.
    ///
    /// ```
    /// # use layout_dsl::{layout, numeric::Conversion, tensor::Tensor};
    /// let rows = Tensor::new([1.5_f32, 2.0, -3.0, 400.0], layout!((2,2):(2,1)))?;
    /// let mut columns = Tensor::new([0_i8; 4], layout!((2,2):(1,2)))?;
    /// columns.convert_from(&rows, Conversion::SATURATING)?;
    /// assert_eq!(columns.data(), [1, -3, 2, 127]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the sizes differ, or an element [does not convert](Numeric::try_to_with). Nothing is written
    /// then, so floats that become integers are read twice.
    #[inline]
    pub fn convert_from<U: Numeric, R: Storage<Element = U>, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        how: Conversion,
    ) -> Result<(), NumericError>
    where
        T: Numeric,
    {
        keep_call_site!();
        const { check_static_sizes::<M, L>() };
        if source.size() != self.size() {
            return Err(NumericError::WrongLength { expected: source.size(), found: self.size() });
        }
        if const { U::IS_FLOAT && T::IS_INTEGER } {
            let mut trial = Convert::<T, U>::new(None, how);
            // SAFETY: the trial only reads the source.
            unsafe { Pair { src: source, dst: source }.zip(&mut trial) };
            trial.result?;
        }
        let dst = &self.view_mut();
        // SAFETY: the sizes are equal, `dst` is borrowed exclusively, and numbers are `Send` and `Sync`.
        unsafe {
            Pair { src: source, dst }.zip_in_parallel(Convert::new(Some(dst.base().as_ptr()), how))
        };
        Ok(())
    }

    /// Sets every element to `value`. The storage between them stays as it is.
    #[inline]
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.map_in_place(|element| element.clone_from(&value));
    }

    /// Sets every element to the default value, which for numbers is zero.
    #[inline]
    pub fn clear(&mut self)
    where
        T: Clone + Default,
    {
        self.fill(T::default());
    }

    /// Calls `f` on each element, in no promised order. It follows memory, where
    /// [`iter_mut`](Self::iter_mut) follows the 1-D coordinate.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let mut rows = Tensor::new([1.0_f32, -2.0, -3.0, 4.0], layout!((2,2):(2,1)))?;
    /// rows.map_in_place(|x| *x = x.max(0.0));
    /// assert_eq!(rows.data(), [1.0, 0.0, 0.0, 4.0]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    #[inline]
    pub fn map_in_place(&mut self, mut f: impl FnMut(&mut T)) {
        let dst = &self.view_mut();
        let mut visitor = Write::<T, (), _>::new(dst, |element, ()| f(element));
        // SAFETY: the sizes are equal, and `dst` is borrowed exclusively.
        unsafe { Pair { src: &dst.hollow(), dst }.zip(&mut visitor) };
    }

    /// Sets each element to `f` of the element of `source` at the same 1-D coordinate, in no promised
    /// order. Between layouts that cross it is faster than [`zip_with`](Self::zip_with), since `f` can
    /// be given copies that were transposed in registers.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let pixels = Tensor::new([0_u8, 51, 102, 255], layout!((2,2):(2,1)))?;
    /// let mut planes = Tensor::new([0.0; 4], layout!((2,2):(1,2)))?;
    /// planes.map_from(&pixels, |byte| f32::from(byte) / 255.0)?;
    /// assert_eq!(planes.data(), [0.0, 0.4, 0.2, 1.0]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`zip_with`](Self::zip_with).
    #[inline]
    pub fn map_from<U: Copy, R: Storage<Element = U>, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        mut f: impl FnMut(U) -> T,
    ) -> Result<(), TensorError> {
        keep_call_site!();
        const { check_static_sizes::<M, L>() };
        self.zip_copies(source, |to, &from| *to = f(from))
    }

    /// [`zip_with`](Self::zip_with), for an `f` that does not look at the address of its source.
    #[inline(always)]
    fn zip_copies<U: Copy, R: Storage<Element = U>, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        f: impl FnMut(&mut T, &U),
    ) -> Result<(), TensorError> {
        check_sizes(source.size(), self.size())?;
        let dst = &self.view_mut();
        // SAFETY: the sizes are equal, `dst` is borrowed exclusively, and the source is `Copy`.
        unsafe { Pair { src: source, dst }.zip(&mut Write::<T, U, _, true>::new(dst, f)) };
        Ok(())
    }

    /// Calls `f` on each element and the element of `source` at the same 1-D coordinate, in no
    /// promised order. The element types may differ, so this also converts.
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
        f: impl FnMut(&mut T, &R::Element),
    ) -> Result<(), TensorError> {
        keep_call_site!();
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        let dst = &self.view_mut();
        // SAFETY: the sizes are equal, and `dst` is borrowed exclusively.
        unsafe { Pair { src: source, dst }.zip(&mut Write::<_, _, _>::new(dst, f)) };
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
        keep_call_site!();
        const { check_static_sizes::<M, L>() };
        if beta == T::default() {
            self.zip_copies(x, move |y, &x| *y = alpha * x)
        } else {
            self.zip_copies(x, move |y, &x| *y = alpha * x + beta * *y)
        }
    }

    /// Folds `source` into this tensor along each mode whose extent here is 1: CuTe's
    /// `logical_reduce`. The elements here are the initial values. Each gets its sources by rising 1-D
    /// coordinate, so a sum of floats has the same bits whatever the strides; the order among them is
    /// not promised. To reduce to a single value, use [`fold`](Self::fold).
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
    #[inline]
    pub fn reduce_from<R: Storage, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        f: impl FnMut(&mut T, &R::Element),
    ) -> Result<(), TensorError> {
        check_folds(source, self)?;
        let dst = &self.view_mut();
        // SAFETY: the modes fit, and `dst` is borrowed exclusively.
        unsafe { Pair { src: source, dst }.reduce(&mut Write::<_, _, _>::new(dst, f)) };
        Ok(())
    }
}

/// Refuses a reduction unless each mode of `destination` has extent 1 or that of `source`.
#[inline(always)]
pub(super) fn check_folds<R: Storage, M: AnyMap, S: Storage, L: AnyMap>(
    source: &Tensor<R, M>,
    destination: &Tensor<S, L>,
) -> Result<(), TensorError> {
    if destination.rank() != source.rank() {
        return Err(TensorError::RankMismatch {
            found: destination.rank(),
            expected: source.rank(),
        });
    }
    let (like, own) = (source.inner().mode_sizes(), destination.inner().mode_sizes());
    layout_core::each!(mode in 0, source.rank() => {
        if own[mode] != 1 && own[mode] != like[mode] {
            return Err(TensorError::ExtentMismatch { mode, source: like[mode], destination: own[mode] });
        }
    });
    Ok(())
}

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// Folds the elements into one value, in no promised order. It follows memory, where folding
    /// [`iter`](Self::iter) follows the 1-D coordinate.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let scores = Tensor::new([1, 5, 2, 7, 0, 3], layout!((2,3):(3,1)))?;
    /// assert_eq!(scores.fold(0, |sum, score| sum + score), 18);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    #[inline]
    pub fn fold<B>(&self, initial: B, mut f: impl FnMut(B, &S::Element) -> B) -> B {
        let mut visitor = Read::new(self.as_ptr(), initial, |_| false, |value, x, &()| f(value, x));
        // SAFETY: the sizes are equal.
        unsafe { Pair { src: &self.hollow(), dst: self }.zip(&mut visitor) };
        visitor.into_value()
    }

    /// The same positions with nothing in them: the source of an operation that has none.
    #[inline(always)]
    pub(super) fn hollow(&self) -> TensorRef<'static, (), L> {
        // SAFETY: storage of `()` has every position.
        unsafe {
            Tensor::from_parts(
                Shared::from_base(NonNull::dangling()),
                *self.layout(),
                self.offset(),
            )
        }
    }
}

/// Tensors are equal when their modes have the same sizes and their elements are equal, whatever
/// their strides and storage. Elements are compared in no promised order.
impl<S: Storage, L: AnyMap, R: Storage, M: AnyMap> PartialEq<Tensor<R, M>> for Tensor<S, L>
where
    S::Element: PartialEq<R::Element>,
{
    #[inline]
    fn eq(&self, other: &Tensor<R, M>) -> bool {
        if self.rank() != other.rank() {
            return false;
        }
        let (own, others) = (self.inner().mode_sizes(), other.inner().mode_sizes());
        layout_core::each!(mode in 0, self.rank() => {
            if own[mode] != others[mode] {
                return false;
            }
        });
        // Without a branch for each element, the comparisons are vectorised.
        let mut visitor =
            Read::new(self.as_ptr(), true, |equal| !equal, |equal, a, b| equal & (a == b));
        // SAFETY: the sizes are equal.
        unsafe { Pair { src: other, dst: self }.zip(&mut visitor) };
        visitor.into_value()
    }
}

impl<S: Storage<Element: Eq>, L: AnyMap> Eq for Tensor<S, L> {}
