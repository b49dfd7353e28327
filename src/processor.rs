//! What loops over slices and over tensors both need to know of the processor.

/// Fewer bytes than this are done before another thread has woken.
#[cfg(feature = "rayon")]
pub(crate) const LEAST_SHARED_BYTES: usize = 2 << 20;

/// Whether the processor has all these features. Without `std`, whether the build promises them.
#[cfg(target_arch = "x86_64")]
macro_rules! has {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        let available = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(feature = "std"))]
        let available = [$(cfg!(target_feature = $feature)),*].into_iter().all(|is_on| is_on);
        available
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use has;
