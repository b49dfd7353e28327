//! Why the hardware cannot use a layout in shared memory, and what it could use.

use layout_core::text::Text;
use layout_core::{causes, say};

use super::{Architecture, HardwareError, Major, SHARED_BYTES, SwizzleMode};
use crate::{Layout, Swizzle};

causes! {
    /// The rule that a layout in shared memory breaks. Rows run along M or N, and columns along K.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum TileFlaw, const fn write(text) {
        Rank { found: usize } => "its rank is {found}, and it needs one mode for M or N and one for K";
        CoordinateStrides => "its strides count coordinates, not elements";
        ElementWidth { bits: u32, allowed: &'static str } =>
            "its elements have {bits} bits, and must have {allowed}";
        OtherElement { stated: u32, given: u32 } =>
            "it says smem_ptr[{stated}b], and its elements have {given} bits";
        /// The swizzle, as it acts on byte addresses.
        Swizzle { on_bytes: Swizzle } => {
            let (b, m, s) = (on_bytes.bits(), on_bytes.base(), on_bytes.shift());
            say!(text, "on byte addresses its swizzle is Sw<{},{},{}>, ", b, m, s);
            text.push("and the hardware has Sw<1,4,3>, Sw<2,4,3>, Sw<3,4,3> and, on sm100, Sw<2,5,2>");
        };
        SplitByte => "its swizzle moves parts of a byte";
        /// `architecture` does not read such elements MN-major.
        Transposed { architecture: Architecture, bits: u32 } => {
            say!(text, "its {}-bit elements are MN-major, which ", bits);
            text.push(match architecture {
                Architecture::Sm90 => "wgmma allows only for 16 bits",
                Architecture::Sm100 => "tcgen05.mma allows only for 8, 16 and 32 bits",
            });
        };
        WideChunks => "Sw<2,5,2> is only for MN-major elements of 32 bits on sm100";
        NeedsWideChunks => "MN-major elements of 32 bits need the swizzle Sw<2,5,2>";
        Rows { found: usize, multiple: usize } =>
            "one instruction takes a multiple of {multiple} along M or N, up to 256, and this has \
             {found}";
        Depth { found: usize, expected: usize } =>
            "one instruction takes {expected} along K, and this has {found}";
        Uneven { axis: &'static str, extent: usize, unit: usize } =>
            "its {extent} elements along {axis} do not split into even parts of {unit}";
        /// Element `index` along `axis` is `found` elements after the first.
        Stride { axis: &'static str, index: usize, found: i64, expected: i64 } =>
            "element {index} along {axis} is at offset {found}, and with this swizzle and major \
             the hardware fetches it from {expected}";
        /// The distance `between` two parts, in elements.
        Step { between: &'static str, elements: i64, multiple_bytes: i64 } =>
            "its {between} are {elements} elements apart, which must be a multiple of \
             {multiple_bytes} bytes and not negative";
        Start { bit: i64, multiple_bytes: i64 }
            if bit % 8 != 0 => "it starts inside a byte, and must start on a multiple of {multiple_bytes}";
            else => "it starts at byte {}, which must be a multiple of {multiple_bytes}", bit / 8;
        /// An instruction would read up to byte `end` of a swizzle pattern.
        InsidePattern { start: i64, end: i64, span: i64, period: i64 } =>
            "an instruction starts on bytes {start}..{end} of the swizzle's pattern, and must stay \
             within the pattern's first row of {span}; put the tile on a multiple of {period} bytes";
        OutOfReach { byte: i64 } =>
            "it reaches byte {byte}, and shared-memory addresses are 0..{}", SHARED_BYTES;
    }
}

/// A layout in shared memory that the hardware cannot use: the rule, and the nearest layout that
/// keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileError {
    flaw: TileFlaw,
    nearest: Option<Canonical>,
}

/// The arguments of [`SwizzleMode::tile`], which are smaller than its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Canonical {
    pub(super) mode: SwizzleMode,
    pub(super) major: Major,
    pub(super) shape: [u32; 2],
    pub(super) element_bits: u32,
}

impl TileFlaw {
    pub(super) const fn offering(self, nearest: Option<Canonical>) -> TileError {
        let nearest = match self {
            Self::Start { .. } | Self::InsidePattern { .. } | Self::OutOfReach { .. } => None,
            _ => nearest,
        };
        TileError { flaw: self, nearest }
    }

    pub(super) const fn alone(self) -> HardwareError {
        HardwareError::Tile(self.offering(None))
    }
}

impl TileError {
    /// The rule that is broken.
    pub const fn flaw(&self) -> TileFlaw {
        self.flaw
    }

    /// A legal layout for the tile's first two modes. It keeps the shape, the major and the swizzle
    /// wherever they are legal. There is none if only the address is wrong.
    pub const fn nearest(&self) -> Option<Layout> {
        let Some(Canonical { mode, major, shape: [rows, depth], element_bits }) = self.nearest
        else {
            return None;
        };
        match mode.tile(major, [rows as usize, depth as usize], element_bits) {
            Ok(layout) => Some(layout),
            Err(_) => None,
        }
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        text.push("the hardware cannot use this shared-memory layout: ");
        self.flaw.write(text);
        if let (Some(layout), Some(Canonical { major, .. })) = (self.nearest(), self.nearest) {
            say!(text, "; the nearest legal layout is the {}-major ", major.axis());
            layout.write(text);
        }
    }
}

layout_core::error_by_write!(TileError);
