//! Fetches the next tile while one is worked on.

/// The bytes of a cache line.
pub(super) const LINE: usize = 64;

/// Asks for the lines of one side of a tile, a row at a time and in address order.
pub(super) struct Prefetch {
    row: *const u8,
    row_bytes: usize,
    stride: isize,
    rows: usize,
    /// Bytes worked on that no request has matched yet.
    credit: usize,
}

impl Prefetch {
    pub(super) const NONE: Self = Self::new(core::ptr::null(), 0, 0, 0);

    #[inline(always)]
    pub(super) const fn new(row: *const u8, row_bytes: usize, stride: isize, rows: usize) -> Self {
        Self { row, row_bytes, stride, rows, credit: 0 }
    }

    /// Keeps pace with a kernel that has just done `bytes`.
    #[inline(always)]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.credit += bytes;
        while self.rows > 0 && self.credit >= self.row_bytes {
            let misalignment = self.row.addr() % LINE;
            let mut at = 0;
            while at < self.row_bytes + misalignment {
                prefetch(self.row.wrapping_add(at));
                at += LINE;
            }
            self.row = self.row.wrapping_offset(self.stride);
            self.rows -= 1;
            self.credit -= self.row_bytes;
        }
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch(address: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    // SAFETY: the target has SSE, and a prefetch of any address is only a hint.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch of any address is only a hint.
    unsafe {
        core::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    let _ = address;
}
