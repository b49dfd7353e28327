//! Copies between layouts.
//!
//! [`plan`] reduces two layouts to loops around one kernel: block moves ([`cells`]), register
//! transposes ([`transpose`], `avx2`) or the interleaving of a few planes ([`weave`]). The kernels
//! work on bytes, so they are compiled once, whatever the element types.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod avx2;
mod bypass;
mod cells;
mod execute;
mod modes;
mod plan;
mod relay;
#[cfg(test)]
mod tests;
mod tiles;
mod transpose;
mod weave;

use execute::Instructions;
use plan::CopyPlan;

use super::algorithms::{check_sizes, check_static_sizes};
use super::{Storage, StorageMut, Tensor, TensorError};
use crate::{AnyLayout, AnyMap};

/// Static copies of up to this many elements become straight-line code.
const UNROLLED_SIZE: usize = 64;

impl<S: StorageMut<Element: Copy>, L: AnyMap> Tensor<S, L> {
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
        R: Storage<Element = S::Element>,
        M: AnyMap,
    {
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        let element = size_of::<S::Element>();
        if element == 0 || self.size() == 0 {
            return Ok(());
        }
        if const {
            matches!(
                (M::Inner::STATIC_SIZE, L::Inner::STATIC_SIZE),
                (Some(_), Some(..=UNROLLED_SIZE))
            ) || crate::typed::ON_GPU
        } {
            (0..self.size()).for_each(|index| self[index] = source[index]);
            return Ok(());
        }
        let known = const {
            &match (M::Inner::STATIC, L::Inner::STATIC) {
                (Some(src), Some(dst)) => {
                    CopyPlan::new([src, dst], [0, 0], size_of::<S::Element>())
                }
                _ => None,
            }
        };
        let offsets = [source.offset(), self.offset()];
        let moved = offsets.map(|offset| (offset as isize).wrapping_mul(element as isize));
        let planned;
        let (plan, moved) = match known {
            Some(plan) if plan.holds_when_moved(moved) => (Some(plan), moved),
            _ if !L::IS_LAYOUT || !M::IS_LAYOUT => (None, moved),
            _ => {
                planned = CopyPlan::new(
                    [&source.inner().to_layout(), &self.inner().to_layout()],
                    offsets,
                    element,
                );
                (planned.as_ref(), [0, 0])
            }
        };
        match plan {
            // SAFETY: the plan names just the elements of the two tensors. Those of `self` are all
            // different, and its exclusive borrow keeps them apart from those of `source`.
            Some(plan) => unsafe {
                plan.run(
                    source.as_ptr().cast(),
                    self.as_mut_ptr().cast(),
                    moved,
                    Instructions::detect(),
                );
            },
            None => self.iter_mut().zip(source).for_each(|(to, from)| *to = *from),
        }
        Ok(())
    }
}
