//! The tiles in which `wgmma` and `tcgen05.mma` read shared memory.

use layout_core::tri;

use crate::{Error, Layout, Swizzle};

/// A canonical shared-memory tile of `wgmma` and `tcgen05.mma`, for elements of any width.
///
/// Coordinates are (M or N, K), and the swizzle acts on byte addresses. An instruction need not
/// accept every tile for every type: `wgmma` takes MN-major tiles only of 16-bit elements.
///
/// ```
/// # #[cfg(feature = "nvidia")] {
/// let atom: layout_dsl::atoms::SmemAtom = "Layout_K_SW128_Atom".parse()?;
/// let tile = atom.layout(16)?;
/// assert_eq!(tile.to_string(), "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)");
/// let on_elements = tile.as_position_independent_swizzle_layout();
/// assert_eq!(on_elements.to_string(), "Sw<3,3,3> o 0 o (8,64):(64,1)");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SmemAtom {
    pub(super) name: &'static str,
    pub(super) architectures: &'static [&'static str],
    pub(super) is_k_major: bool,
    /// B, M and S.
    pub(super) swizzle: [u8; 3],
    pub(super) rows: i64,
    pub(super) row_bits: i64,
}

impl SmemAtom {
    /// CuTe's name, which is also that of its type.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The targets that read it.
    pub const fn architectures(&self) -> &'static [&'static str] {
        self.architectures
    }

    /// Whether neighbours along K are neighbours in memory.
    pub const fn is_k_major(&self) -> bool {
        self.is_k_major
    }

    /// The tile of elements of `element_bits` bits.
    ///
    /// # Errors
    /// Unless such elements divide the 16 bytes that the hardware moves as one.
    pub const fn layout(&self, element_bits: u32) -> Result<Layout, Error> {
        let [b, m, s] = self.swizzle;
        let swizzle = tri!(Swizzle::new(b as _, m as _, s as _));
        let (rows, row) = (self.rows, self.row_bits);
        let bits = if self.is_k_major {
            Layout::flat(&[rows, row], &[row, 1])
        } else {
            Layout::flat(&[row, rows], &[1, row])
        };
        tri!(tri!(bits).byte_swizzled(swizzle, 1, 0)).upcast(element_bits as i64)
    }
}
