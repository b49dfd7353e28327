//! The operations that run a caller's function on rayon's threads.

#![allow(unsafe_code)]

use super::algorithms::{check_folds, check_sizes, check_static_sizes};
use super::engine::{Pair, Write};
use super::{Storage, StorageMut, Tensor, TensorError};
use crate::AnyMap;

/// With the feature `rayon`. Operations of less than 2 MiB stay on the calling thread.
impl<T: Send, S: StorageMut<Element = T>, L: AnyMap> Tensor<S, L> {
    /// [`map_in_place`](Self::map_in_place) on the threads of the current rayon pool.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let mut matrix = Tensor::filled(layout!((1024,1024):(1024,1)), 9.0_f32)?;
    /// matrix.par_map_in_place(|x| *x = x.sqrt());
    /// assert_eq!(matrix[[1000, 7]], 3.0);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    pub fn par_map_in_place(&mut self, f: impl Fn(&mut T) + Sync) {
        let dst = &self.view_mut();
        let visitor = Write::<T, (), _>::new(dst, |element, ()| f(element));
        // SAFETY: as in `map_in_place`, and the bounds allow the threads.
        unsafe { Pair { src: &dst.hollow(), dst }.zip_in_parallel(visitor) };
    }

    /// [`zip_with`](Self::zip_with) on the threads of the current rayon pool.
    ///
    /// # Errors
    /// The same.
    pub fn par_zip_with<R: Storage<Element: Sync>, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        f: impl Fn(&mut T, &R::Element) + Sync,
    ) -> Result<(), TensorError> {
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        let dst = &self.view_mut();
        // SAFETY: as in `zip_with`, and the bounds allow the threads.
        unsafe { Pair { src: source, dst }.zip_in_parallel(Write::<_, _, _>::new(dst, &f)) };
        Ok(())
    }

    /// [`reduce_from`](Self::reduce_from) on the threads of the current rayon pool. Only the modes that
    /// are kept are shared out, so the result has the same bits.
    ///
    /// # Errors
    /// The same.
    pub fn par_reduce_from<R: Storage<Element: Sync>, M: AnyMap>(
        &mut self,
        source: &Tensor<R, M>,
        f: impl Fn(&mut T, &R::Element) + Sync,
    ) -> Result<(), TensorError> {
        check_folds(source, self)?;
        let dst = &self.view_mut();
        // SAFETY: as in `reduce_from`, and the bounds allow the threads.
        unsafe { Pair { src: source, dst }.reduce_in_parallel(Write::<_, _, _>::new(dst, &f)) };
        Ok(())
    }
}
