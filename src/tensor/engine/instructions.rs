//! Which vector instructions the processor has.

/// The instructions that kernels may use. Each set of an architecture includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instructions {
    #[allow(dead_code, reason = "with NEON, only tests ask for it")]
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    Avx2,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    Avx512,
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(miri)
    ))]
    Neon,
}

impl Instructions {
    /// The best set that this processor has. Without `std`, that the build enables.
    #[inline]
    #[allow(unreachable_code, reason = "NEON needs no detection")]
    pub(super) fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        {
            use crate::processor::has;
            if has!("avx2") {
                return if has!("avx512bw") { Self::Avx512 } else { Self::Avx2 };
            }
        }
        #[cfg(all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little",
            not(miri)
        ))]
        return Self::Neon;
        Self::Portable
    }

    /// Every set that this processor has.
    #[cfg(test)]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let between = match Self::detect() {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Self::Avx512 => Some(Self::Avx2),
            _ => None,
        };
        [Self::Portable, Self::detect()].into_iter().chain(between)
    }
}
