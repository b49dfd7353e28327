//! The tools whose text is read, each with a table of its calls.
//!
//! A row is `names signature`, and then ` = ` and the notation, unless that is the same call with
//! its operands in this order. The first row that fits is taken. A name that starts with `.` is a
//! member of `self`. One with `first.` or `second.` is that result of a call that gives a pair, and
//! one with `iterator.` is what that iterator puts before a tensor's layout.
//!
//! | in a signature | | in the notation | |
//! |---|---|---|---|
//! | `[, x]` | may be left out | `?x` | lone words in it are run-time integers |
//! | `*x` | all the operands | `*x` | the entries of a list |
//! | `'text` | exactly this text | `#x` | the bits of an element type |
//! | | | `%x` | a mode, from the end of the first operand if negative |
//! | | | `^x` | the inverse of a permutation |
//! | | | `&x` | a layout, also of a shape, or of a shape and its strides |
//! | | | `!x` | a tensor without its origin |

use core::fmt;

use super::search::contains;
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
            "cpasync" | "nvgpu" | "tcgen05" | "warp" | "warpgroup" => Self::CuteDsl,
            "flir" | "fly" | "flydsl" | "fx" => Self::FlyDsl,
            "pycute" => Self::PyCute,
            "tensor_layouts" | "tl" => Self::TensorLayouts,
            _ => return None,
        })
    }

    /// The tool whose constructors are in a text without modules. tensor-layouts has pycute's.
    #[inline]
    pub(super) fn of_words(text: &str) -> Option<Self> {
        let mojo = contains(text, &["IntTuple(", "UNKNOWN_VALUE", "Layout.", "_major["])
            .then_some(Self::Mojo);
        mojo.or(text.contains("Layout(").then_some(Self::PyCute))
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
make_layout|make_ordered_layout(shape, 'LayoutLeft) = column_major(shape)
make_layout|make_ordered_layout(shape, 'GenColMajor) = column_major(shape)
make_layout|make_ordered_layout(shape, 'LayoutRight) = row_major(shape)
make_layout|make_ordered_layout(shape, 'GenRowMajor) = row_major(shape)
tile_to_shape(block, shape, 'LayoutLeft) = tile_to_shape(block, shape)
tile_to_shape(block, shape, 'GenColMajor) = tile_to_shape(block, shape)
tile_to_shape(block, shape, 'LayoutRight) = tile_to_shape(block, shape, suffix_product(product_each(shape)))
tile_to_shape(block, shape, 'GenRowMajor) = tile_to_shape(block, shape, suffix_product(product_each(shape)))
compact_col_major|compute_col_major_strides(shape) = stride(column_major(shape))
compact_row_major|compute_row_major_strides(shape) = stride(row_major(shape))
compact_order(shape, order) = stride(make_ordered_layout(shape, order))
make_basis_like(shape) = stride(make_identity_layout(shape))
crd2idx(crd, shape, stride) = crd2idx(crd, shape:stride)
idx2crd(idx, shape, stride) = offset2crd(idx, shape:stride)
group|group_modes<begin, '-1>(x) = group(x, begin, rank(x))
take<begin, '-1>(x) = take(x, begin, rank(x))
zip(a, b) = zip(make_layout(a, b))
tuple_cat(a, b) = concat(a, b)
flatten_to_tuple(x) = flatten(x)
front(x) = get(flatten(x), 0)
tuple_size|tuple_size_v|rank_v<value> = rank(value)
tuple_element|tuple_element_t<index, tuple> = get(tuple, index)
recast_layout<old, new>(layout) = recast_layout(layout, #old, #new)
first.slice_and_offset(coord, src) = slice(coord, !src)
second.slice_and_offset(coord, src) = slice_offset(coord, src)
decltype|print_layout|print_tensor|print_latex|int|int32_t|int64_t|size_t|uint32_t(value) = value
print|printf(value) = value
print(value, 'flush=True) = value
static_cast<'int>(value) = value
static_cast<'int32_t>(value) = value
static_cast<'int64_t>(value) = value
static_cast<'size_t>(value) = value
static_cast<'uint32_t>(value) = value
size_v<value> = size(value)
cosize_v<value> = cosize(value)
sizeof_bits|sizeof_bits_v<type> = #type
sizeof(type) = ceil_div(#type, 8)
layout(tensor) = !tensor
make_tensor<type>(*layout) = &layout
make_tensor_like<[type]>(tensor) = make_layout_like(!tensor)
make_fragment_like<type>(tensor) = make_fragment_like(!tensor)
make_identity_tensor(shape) = make_identity_layout(?shape)
make_coord_tensor(layout) = layout
tile_to_mma_shape(atom, mma[, order]) = tiled_divide(tile_to_shape(atom, replace(replace(take(mma, 1, rank(mma)), (get(mma, 0, 0), get(mma, 1)), 0), (get(mma, 0, 1), get(mma, 2)), 1), order), product_each(get(mma, 0)))
inner_partition(tensor, tiler, coord) = local_tile(tensor, tiler, coord)
outer_partition(tensor, tiler, coord) = get(slice_and_offset((coord, _), zipped_divide(tensor, tiler)), 0)
domain_offset(coord, tensor) = get(slice_and_offset((coord, _), select(group(tensor, 0, rank(tensor)), 0, 0)), 0)
iterator.make_inttuple_iter|iterator.make_coord|iterator.make_int_tuple(*start) = origin(start) o
iterator.counting_iterator|iterator.make_counting_iterator<[type]>(start) = origin(start) o
Swizzle<bits, base> = Sw<bits, base, bits>
get_nonswizzle_portion(layout) = unswizzled(layout)
get_swizzle_portion(layout) = swizzle_of(layout)
as_position_independent_swizzle_tensor(tensor) = as_position_independent_swizzle_layout(tensor)
Layout_K_INTER_Atom<type> = upcast(Sw<0,4,3> o smem_ptr[1b] o (8,128):(128,1), #type)
Layout_K_SW32_Atom<type> = upcast(Sw<1,4,3> o smem_ptr[1b] o (8,256):(256,1), #type)
Layout_K_SW64_Atom<type> = upcast(Sw<2,4,3> o smem_ptr[1b] o (8,512):(512,1), #type)
Layout_K_SW128_Atom<type> = upcast(Sw<3,4,3> o smem_ptr[1b] o (8,1024):(1024,1), #type)
Layout_MN_INTER_Atom<type> = upcast(Sw<0,4,3> o smem_ptr[1b] o (128,8):(1,128), #type)
Layout_MN_SW32_Atom<type> = upcast(Sw<1,4,3> o smem_ptr[1b] o (256,8):(1,256), #type)
Layout_MN_SW64_Atom<type> = upcast(Sw<2,4,3> o smem_ptr[1b] o (512,8):(1,512), #type)
Layout_MN_SW128_Atom<type> = upcast(Sw<3,4,3> o smem_ptr[1b] o (1024,8):(1,1024), #type)
Layout_MN_SW128_32B_Atom<type> = upcast(Sw<2,5,2> o smem_ptr[1b] o (1024,4):(1,1024), #type)
MMA_Atom|MMA_Traits|Copy_Traits<atom> = atom
TiledMMA<atom, layout[, tile]> = make_tiled_mma(atom, layout, tile)
TiledCopy<atom, layout, tiler> = make_tiled_from_tv(atom, layout, tiler)
make_tiled_copy_impl(atom, layout, tiler) = make_tiled_from_tv(atom, layout, tiler)
.get_layoutS_TV|.get_layoutD_TV|.get_layoutA_TV|.get_layoutB_TV|.get_layoutC_TV|.get_thr_layout_vmnk()
.TiledLayout_TV|.Tiler_MN()
.get_slice|.get_thread_slice(thread)
.partition_S|.partition_D|.partition_A|.partition_B|.partition_C|.retile|.retile_S|.retile_D(tensor)
.partition_fragment_A|.partition_fragment_B|.partition_fragment_C(tensor)
partition_shape_C(mma, shape) = shape(partition_fragment_C(mma, shape))
.ALayout|.LayoutA_TV = self.a
.BLayout|.LayoutB_TV = self.b
.CLayout|.LayoutC_TV = self.c
.SrcLayout|.BitLayoutSrc = self.src<1>
.DstLayout|.BitLayoutDst = self.dst<1>
.RefLayout|.BitLayoutRef = self.ref<1>
.ValLayoutSrc = self.src
.ValLayoutDst = self.dst
.ValLayoutRef = self.ref
.Shape_MNK|.shape_mnk = tile_shape(make_tiled_mma(self))
.ThrID = self.thread_ids
.value|.type = self
.layout = !self
.shape|.stride|.size|.cosize|.rank|.depth|.max_alignment<[mode]>()
.apply(offset) = crd2idx(0, self o offset o 1:0)
.with_shape(shape) = composition(self, column_major(shape))
.with_shape(*shape) = composition(self, column_major((shape)))
.compose(tiler) = composition(self, tiler)
.compose(*modes) = composition(self, <modes>)
.tile(tiler) = tiled_divide(self, tiler)
.tile(*modes) = tiled_divide(self, <modes>)
.get_hier_coord(offset) = offset2crd(offset, self)
.get_flat_coord(offset) = idx2crd(crd2flat(offset2crd(offset, self), self), product_each(self))
.get_1d_coord(offset) = crd2flat(offset2crd(offset, self), self)";

const CUTE_DSL: &str = "\
slice_(src, coord) = slice(coord, src)
slice(src, coord) = slice(coord, src)
dice(src, dicer) = dice(dicer, src)
recast_layout(new_type_bits, old_type_bits, src_layout) = recast_layout(src_layout, old_type_bits, new_type_bits)
recast_layout<new, old>(src) = recast_layout(src, old, new)
group_modes(input, begin, 'None) = group(input, %begin, rank(input))
group_modes(input, begin, end) = group(input, %begin, %end)
group_modes(input, begin) = group(input, %begin, rank(input))
append|prepend(input, elem[, up_to_rank])
append_ones(t[, up_to_rank]) = append(t, 1:0, up_to_rank)
prepend_ones(t[, up_to_rank]) = prepend(t, 1:0, up_to_rank)
size|rank(a[, mode])
cosize(a[, mode]) = cosize(!a, *mode)
size_in_bytes(dtype, layout) = ceil_div(product((cosize(layout), #dtype)), 8)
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
first.make_layout_tv(thr_layout, val_layout) = product_each(raked_product(thr_layout, val_layout))
second.make_layout_tv(thr_layout, val_layout) = make_layout_tv(thr_layout, val_layout)
make_ordered_layout(shape, order) = make_ordered_layout(?shape, order)
make_identity_layout|make_identity_tensor(shape) = make_identity_layout(?shape)
make_rmem_tensor|make_fragment(layout_or_shape, dtype) = &layout_or_shape
make_rmem_tensor_like(src[, dtype]) = make_layout_like(!src)
iterator.recast_ptr(ptr, swizzle_, dtype) = swizzle_ o smem_ptr[#dtype b] o
make_swizzle(b, m, s) = S<b, m, s>
crd2idx(coord, layout)
idx2crd(idx, shape)
ceil_div(input, tiler)
assume(src, divby) = divby * safe_div(?src, divby)
is_congruent(a, b) = congruent(a, b)
is_weakly_congruent(a, b) = weakly_congruent(a, b)
Int32|Int64|const_expr(value) = value
tuple|list(value) = value
len(value) = rank(value)
prod(value) = product(value)
make_mma_atom(op) = op
make_tiled_mma(op_or_atom, atom_layout_mnk[, permutation_mnk])
make_tiled_mma(op_or_atom[, atom_layout_mnk][, permutation_mnk]) = make_tiled_mma(op_or_atom, (1, 1, 1), permutation_mnk)
make_tiled_copy_tv(atom, thr_layout, val_layout) = make_tiled_copy(atom, thr_layout, val_layout)
make_tiled_copy(atom, layout_tv, tiler_mn) = make_tiled_from_tv(atom, layout_tv, tiler_mn)
.partition_shape_C(shape_mn) = shape(partition_fragment_C(self, shape_mn))
.layout_tv_tiled = TiledLayout_TV(self)
.tiler_mn = Tiler_MN(self)
.layout_src_tv_tiled = get_layoutS_TV(self)
.layout_dst_tv_tiled = get_layoutD_TV(self)
.tv_layout_A_tiled = get_layoutA_TV(self)
.tv_layout_B_tiled = get_layoutB_TV(self)
.tv_layout_C_tiled = get_layoutC_TV(self)
.thr_layout_vmnk = get_thr_layout_vmnk(self)
.layout_src_tv = self.src
.layout_dst_tv = self.dst
.tv_layout_A = self.a
.tv_layout_B = self.b
.tv_layout_C = self.c
.thr_id = self.thread_ids
.width = #self";

const FLY_DSL: &str = "\
slice(src, coord) = slice(coord, src)
dice(src, coord) = dice(coord, src)
idx2crd(index, layout) = offset2crd(index, layout)
get_flat_coord(index, layout) = idx2crd(crd2flat(offset2crd(index, layout), layout), product_each(layout))
get_1d_coord(index, layout) = crd2flat(offset2crd(index, layout), layout)
recast_layout(layout, old_type_bits, new_type_bits)
tile_to_shape(block, trg_shape, ord_shape) = tile_to_cover(block, trg_shape, ord_shape)
complement(layout[, codomain_size])
coalesce(layout[, pattern])
logical_divide|zipped_divide|tiled_divide|flat_divide(layout, divisor)
select(int_tuple, indices) = select(int_tuple, *indices)
group(int_tuple, begin, '-1) = group(int_tuple, begin, rank(int_tuple))
take|group(int_tuple, begin, end)
append|prepend(base, elem[, n])
block_product(layout, tiler) = blocked_product(layout, tiler)
get_(int_tuple, mode) = get(int_tuple, *mode)
get_shape(layout) = shape(layout)
get_stride(layout) = stride(layout)
get_layout(memref) = !memref
int_tuple_product(int_tuple) = product(int_tuple)
int_tuple_product_each(int_tuple) = product_each(int_tuple)
make_composed_layout(inner, outer) = (inner o outer)
get_scalar|make_int_tuple|static(value) = value
SwizzleType.get(mask, base, shift) = Sw<mask, base, shift>";

const MOJO: &str = "\
Layout.row_major(shape) = row_major(?shape)
Layout.row_major(*extents) = row_major((?extents))
Layout.col_major(shape) = column_major(?shape)
Layout.col_major(*extents) = column_major((?extents))
row_major<*extents> = row_major((?extents))
col_major<*extents> = column_major((?extents))
IndexList<size>(*entries) = (?entries)
Index(*entries) = (?entries)
MakeLayoutList|LayoutList(*modes) = <modes>
coalesce(layout, 'keep_rank=True) = coalesce(layout, product_each(layout))
.value(index) = get(self, index)";

const PYCUTE: &str = "\
slice_(crd, trg) = slice(crd, trg)
dice_(crd, trg) = dice(crd, trg)
complement(layout[, max_idx])
complement(A[, extend])
coalesce|filter(layout[, profile])
coalesce_z(A) = coalesce_x(A)
recast(layout, scale) = upcast(layout, scale)
make_tensor(layout) = &layout
identity_tensor(shape) = make_identity_layout(?shape)
Swizzle(bits, base, shift) = Sw<bits, base, shift>
V(value) = value";

const TENSOR_LAYOUTS: &str = "\
replace(layout, idx, new_layout) = replace(layout, new_layout, idx)
slice_modes(crd, trg) = slice(crd, trg)
dice_modes(crd, layout) = dice(crd, layout)
crd2offset(coord, shape, stride) = crd2idx(coord, shape:stride)
make_ordered_layout(shape, order) = make_ordered_layout(shape, ^order)
tile_to_shape(layout, target_shape[, order]) = tile_to_cover(layout, target_shape, ^order)
complement(layout[, cosize_bound])
group(layout, start, end)
upcast|downcast(layout, n)
.squeeze()";
