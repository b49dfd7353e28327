//! Shares large slices among rayon's threads, with the feature `rayon`.

use crate::numeric::NumericError;

/// Runs `work` on matching parts of two slices of one length, and gives the earliest part's error.
#[inline]
pub(super) fn share<T: Sync, U: Send>(
    from: &[T],
    to: &mut [U],
    work: &(impl Fn(&[T], &mut [U]) -> Result<(), NumericError> + Sync),
) -> Result<(), NumericError> {
    #[cfg(feature = "rayon")]
    if size_of_val(from).max(size_of_val(to)) >= crate::processor::LEAST_SHARED_BYTES
        && rayon_core::current_num_threads() > 1
    {
        let middle = (from.len() / 2).next_multiple_of(64);
        let ((from, from_rest), (to, to_rest)) = (from.split_at(middle), to.split_at_mut(middle));
        let (first, second) =
            rayon_core::join(|| share(from, to, work), || share(from_rest, to_rest, work));
        return first.and(second);
    }
    work(from, to)
}
