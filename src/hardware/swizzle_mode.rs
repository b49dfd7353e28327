//! The swizzles that TMA, `wgmma` and `tcgen05.mma` have, and the tiles that go with them.

use layout_core::analysis::{Access, bank_conflicts};
use layout_core::{each, tri};

use super::error::step;
use super::{CHUNK_BYTES, HardwareError, SHARED_BYTES, TileFlaw, clamped};
use crate::atoms::ownership::mode_size;
use crate::{Layout, Swizzle, unwrap};

/// Along which mode of an (M or N, K) tile neighbours are neighbours in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Major {
    /// Along K, the second mode.
    K,
    /// Along M or N, the first mode.
    Mn,
}

impl Major {
    /// `Mn` if the first mode of `tile` starts with a stride of 1, and otherwise `K`.
    pub const fn of(tile: &Layout) -> Self {
        match tile.unswizzled().mode(0) {
            Ok(rows) if matches!(rows.coalesce().leaf(0), Some(leaf) if leaf.stride == 1) => {
                Self::Mn
            }
            _ => Self::K,
        }
    }

    /// The contiguous mode.
    pub(super) const fn mode(self) -> usize {
        matches!(self, Self::K) as usize
    }

    pub(super) const fn axis(self) -> &'static str {
        AXES[self.mode()]
    }
}

pub(super) const AXES: [&str; 2] = ["MN", "K"];

/// A swizzle that the hardware has. It permutes chunks within rows of [`span`](Self::span) bytes.
///
/// ```
/// use layout_dsl::hardware::{Major, SwizzleMode};
///
/// let mode = SwizzleMode::widest(Major::K, [128, 32], 16)?;
/// assert_eq!(mode, SwizzleMode::Bytes64);
/// let tile = mode.tile(Major::K, [128, 32], 16)?;
/// assert_eq!(tile.to_string(), "Sw<2,4,3> o smem_ptr[16b] o (128,32):(32,1)");
/// # Ok::<(), layout_dsl::hardware::HardwareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SwizzleMode {
    /// No swizzle, which CuTe calls `INTER`.
    None,
    /// `Sw<1,4,3>` on byte addresses.
    Bytes32,
    /// `Sw<2,4,3>`.
    Bytes64,
    /// `Sw<3,4,3>`.
    Bytes128,
    /// `Sw<2,5,2>`: rows of 128 bytes in chunks of 32, which sm100 has for MN-major `tf32`.
    Bytes128Atom32,
}

/// The result of [`SwizzleMode::best`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ModeChoice {
    /// The mode.
    pub mode: SwizzleMode,
    /// Its [tile](SwizzleMode::tile).
    pub layout: Layout,
    /// The worst degree of any access to `layout`. 1 is conflict-free.
    pub degree: usize,
}

impl SwizzleMode {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::None, Self::Bytes32, Self::Bytes64, Self::Bytes128, Self::Bytes128Atom32];

    /// The swizzle on byte addresses.
    pub const fn swizzle(self) -> Swizzle {
        unwrap!(match self {
            Self::Bytes128Atom32 => Swizzle::new(2, 5, 2),
            _ => Swizzle::new(self as u32, 4, 3),
        })
    }

    /// The bytes in a row of the pattern: 16 without a swizzle, or 32, 64 or 128.
    pub const fn span(self) -> usize {
        1 << (self.swizzle().bits() + self.swizzle().base())
    }

    /// The rows that a descriptor takes as one group.
    pub(super) const fn rows(self) -> usize {
        1 << self.swizzle().shift()
    }

    /// The bytes after which the pattern repeats, and so what a tile's address must be a multiple of.
    pub const fn alignment(self) -> usize {
        if let Self::None = self { CHUNK_BYTES as usize } else { self.span() * self.rows() }
    }

    /// The mode of `layout`, whose swizzle may be on bytes or on elements.
    ///
    /// # Errors
    /// If the hardware has no such swizzle, or the layout is for elements of another width.
    pub const fn of(layout: &Layout, element_bits: u32) -> Result<Self, HardwareError> {
        match Self::find(layout, element_bits) {
            Ok(mode) => Ok(mode),
            Err(flaw) => Err(flaw.alone()),
        }
    }

    pub(super) const fn find(layout: &Layout, element_bits: u32) -> Result<Self, TileFlaw> {
        tri!(require_width(element_bits));
        if layout.has_coordinate_strides() {
            return Err(TileFlaw::CoordinateStrides);
        }
        if let Some(stated) = layout.swizzle_element_bits()
            && stated != element_bits
        {
            return Err(TileFlaw::OtherElement { stated, given: element_bits });
        }
        if layout.element_swizzle().bits() == 0 {
            return Ok(Self::None);
        }
        let Ok(layout) = layout.as_byte_swizzle_layout(element_bits) else {
            return Err(TileFlaw::SplitByte);
        };
        let on_bytes = layout.swizzle().expect("it had one on elements");
        each!(i in 0, Self::ALL.len() => {
            let own = Self::ALL[i].swizzle();
            if own.source_mask() == on_bytes.source_mask() && own.target_mask() == on_bytes.target_mask() {
                return Ok(Self::ALL[i]);
            }
        });
        Err(TileFlaw::Swizzle { on_bytes })
    }

    /// The widest mode in which an MMA can read a tile of this `shape`, (M or N, K).
    ///
    /// # Errors
    /// If there is none, since the tile is not made of whole rows of any.
    pub const fn widest(
        major: Major,
        shape: [usize; 2],
        element_bits: u32,
    ) -> Result<Self, HardwareError> {
        let modes = Self::for_operand(major, element_bits);
        each!(i in 0, modes.len() => {
            match modes[i].require_whole_rows(major, shape, element_bits) {
                Ok(()) => return Ok(modes[i]),
                Err(flaw) if i + 1 == modes.len() => return Err(flaw.alone()),
                Err(_) => {}
            }
        });
        unreachable!()
    }

    /// The modes in which an MMA reads such elements, from the widest.
    pub(super) const fn for_operand(major: Major, element_bits: u32) -> &'static [Self] {
        match (major, element_bits) {
            (Major::Mn, 32) => &[Self::Bytes128Atom32],
            _ => &[Self::Bytes128, Self::Bytes64, Self::Bytes32, Self::None],
        }
    }

    const fn require_whole_rows(
        self,
        major: Major,
        shape: [usize; 2],
        element_bits: u32,
    ) -> Result<(), TileFlaw> {
        tri!(require_width(element_bits));
        let row = self.span() * 8 / element_bits as usize;
        each!(mode in 0, 2 => {
            let (extent, unit) = (shape[mode], if mode == major.mode() { row } else { self.rows() });
            if extent == 0 || !extent.is_multiple_of(unit) {
                return Err(TileFlaw::Uneven { axis: AXES[mode], extent, unit });
            }
        });
        Ok(())
    }

    /// A tile of this `shape`, (M or N, K), that an MMA can read in this mode and that TMA fills in
    /// the fewest instructions: strips one row wide, each running the length of the other mode. A
    /// tile narrower than a row is the start of one strip.
    ///
    /// # Errors
    /// Unless the tile is made of whole groups of rows, and fits shared memory.
    pub const fn tile(
        self,
        major: Major,
        shape: [usize; 2],
        element_bits: u32,
    ) -> Result<Layout, HardwareError> {
        let (along, across) = (shape[major.mode()], shape[1 - major.mode()]);
        let is_narrow = (along as u128 * element_bits as u128) < self.span() as u128 * 8;
        let unit = if is_narrow { Self::None } else { self };
        if let Err(flaw) = unit.require_whole_rows(major, shape, element_bits) {
            return Err(flaw.alone());
        }
        let row = self.span() * 8 / element_bits as usize;
        let bytes =
            (along.div_ceil(row) as i128 * self.span() as i128).saturating_mul(across as i128);
        if bytes > SHARED_BYTES as i128 {
            return Err(TileFlaw::OutOfReach { byte: clamped(bytes - 1) }.alone());
        }
        let (along, across, row) = (along as i64, across as i64, row as i64);
        let mut modes = [step!(Layout::strided(across, row)); 2];
        modes[major.mode()] = step!(grouped(along, row, 1, row * across));
        Ok(step!(step!(Layout::from_modes(&modes)).byte_swizzled(self.swizzle(), element_bits, 0)))
    }

    /// [`best_swizzle`](crate::analysis::best_swizzle) held to the hardware: the mode whose
    /// [tile](Self::tile), with the shape and the major of `tile`, has the fewest bank conflicts.
    /// Among equals the widest wins.
    ///
    /// ```
    /// use layout_dsl::analysis::{Access, Hardware};
    /// use layout_dsl::hardware::SwizzleMode;
    ///
    /// let ldmatrix = Access::new(&"((16,2),(8,8,4)):((1,1024),(128,16,2048))".parse()?, 128, Hardware::Nvidia);
    /// let choice = SwizzleMode::best(&"(128,64):(64,1)".parse()?, 16, &[ldmatrix])?;
    /// assert_eq!((choice.mode, choice.degree), (SwizzleMode::Bytes128, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no mode fits the tile, or [`bank_conflicts`](crate::analysis::bank_conflicts) refuses an
    /// access in every mode that does.
    pub const fn best(
        tile: &Layout,
        element_bits: u32,
        accesses: &[Access],
    ) -> Result<ModeChoice, HardwareError> {
        if tile.rank() != 2 {
            return Err(TileFlaw::Rank { found: tile.rank() }.alone());
        }
        let (major, shape) = (Major::of(tile), [mode_size(tile, 0), mode_size(tile, 1)]);
        let modes = Self::for_operand(major, element_bits);
        let mut best = tri!(Self::widest(major, shape, element_bits)).score(
            major,
            shape,
            element_bits,
            accesses,
        );
        each!(i in 0, modes.len() => {
            if !matches!(best, Ok(ModeChoice { degree: 1, .. }))
                && modes[i].require_whole_rows(major, shape, element_bits).is_ok()
                && let Ok(choice) = modes[i].score(major, shape, element_bits, accesses)
                && !matches!(&best, Ok(best) if best.degree <= choice.degree)
            {
                best = Ok(choice);
            }
        });
        best
    }

    const fn score(
        self,
        major: Major,
        shape: [usize; 2],
        element_bits: u32,
        accesses: &[Access],
    ) -> Result<ModeChoice, HardwareError> {
        let (layout, mut degree) = (tri!(self.tile(major, shape, element_bits)), 1);
        each!(i in 0, accesses.len() => {
            let Access { tv, bits, hardware, .. } = &accesses[i];
            let found = step!(bank_conflicts(&layout, tv, element_bits, *bits, *hardware));
            degree = if found.degree > degree { found.degree } else { degree };
        });
        Ok(ModeChoice { mode: self, layout, degree })
    }
}

const fn require_width(bits: u32) -> Result<(), TileFlaw> {
    if bits.is_power_of_two() && bits <= 64 {
        return Ok(());
    }
    Err(TileFlaw::ElementWidth { bits, allowed: "a power of two up to 64" })
}

/// `extent` elements that are `stride` apart, in groups of `group` that are `step` apart.
pub(super) const fn grouped(
    extent: i64,
    group: i64,
    stride: i64,
    step: i64,
) -> Result<Layout, crate::Error> {
    if extent <= group || step == group * stride {
        Layout::strided(extent, stride)
    } else {
        Layout::flat(&[group, extent / group], &[stride, step])
    }
}
