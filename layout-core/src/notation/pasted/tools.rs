//! The tools whose text is read, each with a table of its calls.
//!
//! A row is `names signature`, and then ` = ` and the notation, unless that is the same call with
//! its operands in this order. The first row that fits is taken. A name that starts with `.` is a
//! member of `self`.
//!
//! | in a signature | | in the notation | |
//! |---|---|---|---|
//! | `[, x]` | may be left out | `?x` | lone words in it are run-time integers |
//! | `*x` | all the operands | `*x` | the entries of a list |
//! | `Word` | exactly this word | `#x` | the bits of an element type |
//! | | | `%x` | a mode, from the end of the first operand if negative |

use core::fmt;

use crate::notation::{Dialect, FromNotation, Source, read_from};
use crate::{Error, Swizzle};

/// A tool that printed a text, or in whose language it is written.
///
/// Most pasted text shows where it is from. Some is also legal notation, and means something else
/// there, so its tool must be named.
///
/// ```
/// # use layout_core::{Tool, Value};
/// let text = "((3, 5):(-1, 1))";
/// assert_eq!(text.parse::<Value>()?.to_string(), "<(3,5):(-1,1)>");
/// assert_eq!(Tool::Mojo.read::<Value>(text)?.to_string(), "(3,5):(?,1)");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tool {
    /// C++ CuTe.
    Cute,
    /// The CuTe DSL, and its dialect of MLIR.
    CuteDsl,
    /// AMD's FlyDSL, and its dialect of MLIR.
    FlyDsl,
    /// Mojo's `layout` package.
    Mojo,
    /// PyCuTe.
    PyCute,
    /// tensor-layouts.
    TensorLayouts,
}

impl Tool {
    /// Every tool.
    pub const ALL: &[Self] =
        &[Self::Cute, Self::CuteDsl, Self::FlyDsl, Self::Mojo, Self::PyCute, Self::TensorLayouts];

    /// Its name for the program's `--from`, such as `cute-dsl`.
    pub const fn name(self) -> &'static str {
        ["cute", "cute-dsl", "flydsl", "mojo", "pycute", "tensor-layouts"][self as usize]
    }

    /// What `text.parse()` gives, but with this tool's meaning wherever the notation has another.
    ///
    /// # Errors
    /// Where parsing fails.
    pub fn read<T: FromNotation>(self, text: &str) -> Result<T, Error> {
        let source = Source { tool: Some(self), element_bits: None };
        read_from(text, source, Dialect::Text, T::from_parsed)
    }

    /// The tool that a Python module belongs to.
    #[inline]
    pub(super) fn of_module(name: &str) -> Option<Self> {
        Some(match name {
            "core" | "cute" | "cute_nvgpu" | "cutlass" => Self::CuteDsl,
            "nvgpu" | "tcgen05" | "warpgroup" | "SmemLayoutAtomKind" => Self::CuteDsl,
            "flir" | "fly" | "flydsl" | "fx" => Self::FlyDsl,
            "pycute" => Self::PyCute,
            "tensor_layouts" | "tl" => Self::TensorLayouts,
            _ => return None,
        })
    }

    pub(super) const fn calls(self) -> &'static str {
        [CUTE, CUTE_DSL, FLY_DSL, MOJO, PYCUTE, TENSOR_LAYOUTS][self as usize]
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Swizzle {
    /// The bytes in a row of the `wgmma` or `tcgen05` tile that has this swizzle on its addresses.
    #[doc(hidden)]
    pub const fn tile_row_bytes(self) -> Option<i64> {
        match (self.bits(), self.base(), self.shift()) {
            (bits @ ..=3, 4, 3) => Some(16 << bits),
            (2, 5, 2) => Some(128),
            _ => None,
        }
    }
}

/// No row here fits a call of the notation, so this table serves any text.
const CUTE: &str = "\
make_layout|make_ordered_layout(shape, LayoutLeft) = column_major(shape)
make_layout|make_ordered_layout(shape, GenColMajor) = column_major(shape)
make_layout|make_ordered_layout(shape, LayoutRight) = row_major(shape)
make_layout|make_ordered_layout(shape, GenRowMajor) = row_major(shape)
tile_to_shape(block, shape, LayoutLeft) = tile_to_shape(block, shape)
tile_to_shape(block, shape, GenColMajor) = tile_to_shape(block, shape)
tile_to_shape(block, shape, LayoutRight) = tile_to_shape(block, shape, suffix_product(product_each(shape)))
tile_to_shape(block, shape, GenRowMajor) = tile_to_shape(block, shape, suffix_product(product_each(shape)))
crd2idx(crd, shape, stride) = crd2idx(crd, shape:stride)
idx2crd(idx, shape, stride) = offset2crd(idx, shape:stride)
recast_layout<old, new>(layout) = recast_layout(layout, #old, #new)
decltype|print|print_layout|print_tensor|print_latex|layout|int(value) = value
static_cast<type>(value) = value
size_v<value> = size(value)
cosize_v<value> = cosize(value)
rank_v<value> = rank(value)
sizeof_bits|sizeof_bits_v<type> = #type
sizeof(type) = ceil_div(#type, 8)
make_identity_tensor(shape) = make_identity_layout(?shape)
get_nonswizzle_portion(layout) = unswizzled(layout)
get_swizzle_portion(layout) = swizzle_of(layout)
as_position_independent_swizzle_tensor(tensor) = as_position_independent_swizzle_layout(tensor)
Layout_K_INTER_Atom|K_INTER<type> = upcast(Sw<0,4,3> o smem_ptr[1b] o (8,128):(128,1), #type)
Layout_K_SW32_Atom|K_SW32<type> = upcast(Sw<1,4,3> o smem_ptr[1b] o (8,256):(256,1), #type)
Layout_K_SW64_Atom|K_SW64<type> = upcast(Sw<2,4,3> o smem_ptr[1b] o (8,512):(512,1), #type)
Layout_K_SW128_Atom|K_SW128<type> = upcast(Sw<3,4,3> o smem_ptr[1b] o (8,1024):(1024,1), #type)
Layout_MN_INTER_Atom|MN_INTER<type> = upcast(Sw<0,4,3> o smem_ptr[1b] o (128,8):(1,128), #type)
Layout_MN_SW32_Atom|MN_SW32<type> = upcast(Sw<1,4,3> o smem_ptr[1b] o (256,8):(1,256), #type)
Layout_MN_SW64_Atom|MN_SW64<type> = upcast(Sw<2,4,3> o smem_ptr[1b] o (512,8):(1,512), #type)
Layout_MN_SW128_Atom|MN_SW128<type> = upcast(Sw<3,4,3> o smem_ptr[1b] o (1024,8):(1,1024), #type)
Layout_MN_SW128_32B_Atom|MN_SW128_32B<type> = upcast(Sw<2,5,2> o smem_ptr[1b] o (1024,4):(1,1024), #type)
MMA_Atom|MMA_Traits|Copy_Traits<atom> = atom
Copy_Atom<op, type> = op<#type>
TiledMMA<atom, layout[, tile]> = make_tiled_mma(atom, layout, tile)
.get_layoutS_TV|.get_layoutD_TV|.get_layoutA_TV|.get_layoutB_TV|.get_layoutC_TV|.get_thr_layout_vmnk()
.get_slice|.get_thread_slice(thread)
.partition_S|.partition_D|.partition_A|.partition_B|.partition_C|.retile_S|.retile_D(tensor)
.partition_fragment_A|.partition_fragment_B|.partition_fragment_C(tensor)
.ALayout|.LayoutA_TV = self.a
.BLayout|.LayoutB_TV = self.b
.CLayout|.LayoutC_TV = self.c
.SrcLayout = self.src<1>
.DstLayout = self.dst<1>
.RefLayout = self.ref<1>
.ThrID = self.thread_ids
.layout|.value|.type = self
.shape = shape(self)
.stride = stride(self)
.size = size(self)
.with_shape(shape) = composition(self, column_major(shape))
.with_shape(*shape) = composition(self, column_major((shape)))
.compose(tiler) = composition(self, tiler)
.compose(*modes) = composition(self, <modes>)
.tile(tiler) = tiled_divide(self, tiler)
.tile(*modes) = tiled_divide(self, <modes>)
.get_hier_coord(offset) = offset2crd(offset, self)";

const CUTE_DSL: &str = "\
slice_(src, coord) = slice(coord, src)
dice(src, dicer) = dice(dicer, src)
recast_layout(new_type_bits, old_type_bits, src_layout) = recast_layout(src_layout, old_type_bits, new_type_bits)
recast_layout<new, old>(src) = recast_layout(src, old, new)
group_modes(input, begin, end) = group(input, %begin, %end)
group_modes(input, begin) = group(input, %begin, rank(input))
append|prepend(input, elem[, up_to_rank])
append_ones(t[, up_to_rank]) = append(t, 1:0, up_to_rank)
prepend_ones(t[, up_to_rank]) = prepend(t, 1:0, up_to_rank)
size|cosize|rank(a[, mode])
get|select|shape(input[, mode])
coalesce(input[, target_profile])
complement(input, cotarget)
composition(lhs, rhs)
logical_divide|zipped_divide|tiled_divide|flat_divide(target, tiler)
logical_product|zipped_product|tiled_product|flat_product|blocked_product|raked_product(block, tiler)
tile_to_shape(atom, trg_shape[, order]) = tile_to_cover(atom, trg_shape, order)
local_tile(input, tiler, coord[, proj])
local_partition(target, tiler, index[, proj])
make_layout_tv(thr_layout, val_layout)
make_ordered_layout(shape, order) = make_ordered_layout(?shape, order)
make_identity_layout|make_identity_tensor(shape) = make_identity_layout(?shape)
make_swizzle(b, m, s) = S<b, m, s>
crd2idx(coord, layout)
idx2crd(idx, shape)
ceil_div(input, tiler)
is_congruent(a, b) = congruent(a, b)
is_weakly_congruent(a, b) = weakly_congruent(a, b)
Int32|Int64|const_expr(value) = value
.width = #self";

const FLY_DSL: &str = "\
slice(src, coord) = slice(coord, src)
dice(src, coord) = dice(coord, src)
idx2crd(index, layout) = offset2crd(index, layout)
recast_layout(layout, old_type_bits, new_type_bits)
tile_to_shape(block, trg_shape, ord_shape) = tile_to_cover(block, trg_shape, ord_shape)
complement(layout[, codomain_size])
coalesce(layout[, pattern])
select(int_tuple, indices) = select(int_tuple, *indices)
take|group(int_tuple, begin, end)
append|prepend(base, elem[, n])
block_product(layout, tiler) = blocked_product(layout, tiler)
get_(int_tuple, mode) = get(int_tuple, *mode)
get_shape(layout) = shape(layout)
get_stride(layout) = stride(layout)
make_composed_layout(inner, outer) = (inner o outer)
get_layout|get_scalar|make_int_tuple|static(value) = value
SwizzleType.get(mask, base, shift) = Sw<mask, base, shift>";

const MOJO: &str = "\
Layout.row_major(shape) = row_major(?shape)
Layout.row_major(*extents) = row_major((?extents))
Layout.col_major(shape) = column_major(?shape)
Layout.col_major(*extents) = column_major((?extents))
MakeLayoutList|LayoutList(*modes) = <modes>
.cosize = cosize(self)
.rank = rank(self)";

const PYCUTE: &str = "\
slice_(crd, trg) = slice(crd, trg)
complement(layout[, max_idx])
coalesce|filter(layout[, profile])
F2(bits) = bits";

const TENSOR_LAYOUTS: &str = "\
replace(layout, idx, new_layout) = replace(layout, new_layout, idx)
slice_modes(crd, trg) = slice(crd, trg)
dice_modes(crd, layout) = dice(crd, layout)
crd2offset(coord, shape, stride) = crd2idx(coord, shape:stride)
complement(layout[, cosize_bound])
group(layout, start, end)
upcast|downcast(layout, n)";
