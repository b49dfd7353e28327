//! The rules of tensor maps and of `cp.async.bulk.tensor`.

use layout_core::{causes, say};

causes! {
    /// The rule that a copy by TMA would break. Dimensions are the tensor map's, innermost first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum TmaError, const fn write(text) {
        ElementWidth { bits: u32 } => "its elements have {bits} bits, and must have 4, 8, 16, 32 or 64";
        NarrowType { element_bits: u32, type_bits: u32 } =>
            "elements of {element_bits} bits cannot move as a narrower type of {type_bits}";
        UnevenType { elements: i64, multiple: i64 } =>
            "dimension 0 has {elements} elements, and this data type needs a multiple of {multiple}";
        NotStrided => "the global layout must have plain strides and no swizzle";
        TileRank { tile: usize, global: usize } =>
            "the tile has {tile} modes where the global layout has {global}";
        UnevenTile { tile: i64, extent: i64 } =>
            "a tile's extent of {tile} does not fit a nested global extent of {extent}: one must \
             divide the other";
        SharedShape { shared: usize, tile: usize } =>
            "the shared layout has {shared} elements where the tile has {tile}";
        SharedOverlap => "the shared layout puts two elements in one place";
        GlobalOverlap => "the store would write one global element twice, through a stride of 0";
        NoBox =>
            "the shared layout needs a stride of 1 on the first elements of a global mode, since \
             TMA writes whole rows";
        /// The global stride, if it is known, of the elements that are neighbours in shared memory.
        InnerStride { stride: Option<i64> } => {
            text.push("neighbours in shared memory are ");
            match stride {
                Some(stride) => say!(text, "{} elements", stride),
                None => text.push("a run-time stride"),
            }
            text.push(" apart in global memory, and must be 1: TMA does not transpose or gather");
        };
        Rank { found: usize } =>
            "it needs {found} dimensions, and a tensor map has 5; those from the fifth on fold \
             into one only if their extents and strides are static and tiles do not overhang them";
        BoxExtent { dimension: usize, extent: i64 } =>
            "the box has {extent} elements in dimension {dimension}, and the limit is 256; use a \
             smaller tile, or nest that global mode as (256, the rest)";
        InnerBox { bits: i64 }
            if bits % 8 != 0 => "a row of the box has {bits} bits, and needs a multiple of 16 bytes";
            else => "a row of the box has {} bytes, and needs a multiple of 16", bits / 8;
        SwizzleSpan { bytes: i64, span: usize }
            if bytes > span as i64 =>
                "a row of the box has {bytes} bytes, which is more than the swizzle's {span}; lay \
                 the tile out in strips of {span} bytes";
            else =>
                "a row of the box has {bytes} bytes, and the hardware would pad it to the swizzle's \
                 {span}; use a narrower swizzle";
        /// A box would start `bits` into the tile's memory.
        BoxStart { bits: i64 } =>
            "a box would start at byte {} of shared memory, which must be a multiple of 128 and not \
             negative", bits / 8;
        Multicast { ctas: usize } => "it is multicast to {ctas} CTAs, and a cluster has 1 to 16";
        UnevenMulticast { ctas: usize, dimension: usize, extent: i64 } =>
            "the box does not split evenly among {ctas} CTAs: dimension {dimension} has {extent} \
             elements";
        Extent { dimension: usize, extent: i64 } =>
            "dimension {dimension} has {extent} elements, and the limit is 2^32";
        /// The global stride of a `dimension` is so many `bits`.
        Stride { dimension: usize, bits: i64 } => {
            let (amount, unit) = if bits % 8 == 0 { (bits / 8, "bytes") } else { (bits, "bits") };
            say!(text, "the stride of dimension {} is {} {}, and must be ", dimension, amount, unit);
            text.push(match bits {
                0..0x800_0000_0000 => "a multiple of 16 bytes; pad the rows of the global tensor",
                _ => "at least 0 and under 2^40 bytes",
            });
        };
        UnevenLeaf { extent: i64, tile: i64 } =>
            "a nested global extent is {extent}, and must be a multiple of the tile's {tile}, or a \
             tile would run on into the next";
        NeedsValues => "the global layout has run-time integers; `bind` them first";
        LeafCount { found: usize, leaves: usize } =>
            "the tile is named by {found} indices, and needs one for each of the {leaves} global leaves";
        Coordinate { dimension: usize, value: i64 } =>
            "coordinate {dimension} would be {value}, and an instruction takes 32 bits with a sign";
    }
}

layout_core::error_by_write!(TmaError);

/// Returns that cause as a `HardwareError`.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::hardware::HardwareError::Tma($crate::hardware::TmaError::$($cause)*))
    };
}

pub(super) use refuse;
