//! The table of operations, by name, which serves the macro, rustc and run time alike.

use super::operands::{Counts, Operands, in_coordinate, scaled};
use super::tuples::{numbered, picked, regroup};
use super::{Evaluated, Gives, Signature, Wants};
use crate::algebra::Half;
use crate::analysis::{self, Hardware, Transfer, proofs};
use crate::tree::{Integer, Shown, Symbols};
use crate::{Error, IntTuple, Layout, Map, Placed, Swizzle};

/// Keeps others from adding operations, whose types could then be subtypes of each other.
#[allow(unreachable_pub)]
pub trait Sealed {}

operations! {
    symbols;

    // With a syntax of their own.
    Pair ":" (shape: SymbolicTuple, stride: SymbolicTuple) -> Layout = Layout::new(&shape, &stride);
    Basis "@" (stride: SymbolicTuple, index: Int) -> Tuple = in_coordinate(&stride, index);
    Sum "+" (_terms: Rest) -> Tuple = Err(Error::new(crate::ErrorKind::SeveralAxes));
    Scale "*" (factor: SymbolicTuple, value: SymbolicTuple) -> Tuple = scaled(&factor, &value, symbols);
    Swizzle "Sw" (bits: Int, base: Int, shift: Int) -> Swizzle = Swizzle::checked(bits, base, shift);
    Swizzled "Sw o" (swizzle: Swizzle, layout: SymbolicLayout, offset: Int) -> Layout =
        layout.swizzled(swizzle, offset);
    ByteSwizzled "Sw o smem_ptr" (swizzle: Swizzle, layout: SymbolicLayout, offset: Int, bits: Int) -> Layout =
        layout.byte_swizzled(swizzle, tri!(width(bits)), offset);
    Origin "Origin o" (layout: SymbolicLayout, origin: Tuple) -> Layout = Placed { origin, layout }.to_layout();
    Composed "A o k o" (layout: SymbolicLayout, tiler: SymbolicTiler, offset: Tuple) -> Layout =
        match layout.composition_in(&tiler, symbols) {
            _ if !offset.0.is_origin() => refuse!(NoSingleLayout),
            Err(error) if error.is_uneven() && !layout.is_symbolic && tiler.to_layout().is_some() => refuse!(NoSingleLayout),
            result => result,
        };

    // Constructors.
    ToMap "to_map" (layout: SymbolicLayout) -> Layout = Ok(layout);
    MakeLayout "make_layout" (modes: Rest) -> Layout = modes.make_layout();
    ColumnMajor "column_major" (shape: SymbolicTuple) -> Layout = Layout::column_major_in(&shape, symbols);
    RowMajor "row_major" (shape: SymbolicTuple) -> Layout = Layout::row_major_in(&shape, symbols);
    Ordered "make_ordered_layout" (shape: SymbolicTuple, order: Tuple) -> Layout = Layout::ordered_in(&shape, &order, symbols);
    Identity "make_identity_layout" (shape: SymbolicTuple) -> Layout = Layout::identity(&shape);
    CompactLike "make_layout_like" (layout: Layout) -> Layout = layout.compact_like();
    FragmentLike "make_fragment_like" (layout: Layout) -> Layout = layout.fragment_like();
    ThreadValue "make_layout_tv" (threads: Layout, values: Layout) -> Layout =
        Ok(tri!(Layout::thread_value(&threads, &values)).1);
    DomainDistribute "domain_distribute" (shape: Tuple, count: Int) -> Layout =
        Layout::domain_distribute(&shape, count);

    // Queries.
    Size "size" (layout: SymbolicLayout; path: Counts) -> Size = size(&tri!(part(&"size", &layout, path)), symbols);
    Cosize "cosize" (layout: SymbolicLayout; path: Counts) -> Count = tri!(part(&"cosize", &layout, path)).try_cosize();
    Rank "rank" (layout: SymbolicLayout; path: Counts) -> Count = Ok(tri!(part(&"rank", &layout, path)).rank());
    Depth "depth" (layout: SymbolicLayout; path: Counts) -> Count = Ok(tri!(part(&"depth", &layout, path)).depth());
    Shape "shape" (layout: SymbolicLayout; path: Counts) -> Tuple = Ok(tri!(part(&"shape", &layout, path)).shape());
    Stride "stride" (layout: SymbolicLayout; path: Counts) -> Tuple = Ok(tri!(part(&"stride", &layout, path)).stride());
    Coshape "coshape" (layout: Layout) -> Tuple = layout.coshape();
    Coprofile "coprofile" (layout: Layout) -> Tuple = layout.coprofile();
    MaxAlignment "max_alignment" (layout: Layout) -> Count = layout.max_alignment();

    // Coordinates and slices.
    Crd2idx "crd2idx" "crd2offset" (coordinate: Tuple, layout: Layout) -> Tuple = layout.crd2idx(&coordinate);
    Idx2crd "idx2crd" (coordinate: Tuple, shape: Tuple) -> Tuple = coordinate.idx2crd(&shape);
    Crd2flat "crd2flat" (coordinate: Tuple, shape: Tuple) -> Tuple = int(coordinate.crd2flat(&shape));
    Crd2crd "crd2crd" (coordinate: Tuple, target: Tuple, source: Tuple) -> Tuple = coordinate.crd2crd(&target, &source);
    Offset2crd "offset2crd" (offset: Int, layout: Layout) -> Tuple = layout.offset2crd(offset);
    Slice "slice" (coordinate: SymbolicCoord, layout: SymbolicLayout) -> Layout = layout.slice(&coordinate);
    Dice "dice" (coordinate: SymbolicCoord, layout: SymbolicLayout) -> Layout = layout.dice(&coordinate);
    SliceOffset "slice_offset" (coordinate: SymbolicCoord, layout: Layout) -> Tuple =
        if coordinate.0.is_symbolic() { refuse!(NeedsValue) } else { layout.slice_offset(&coordinate) };
    SliceAndOffset "slice_and_offset" (coordinate: SymbolicCoord, layout: SymbolicLayout) -> Layout =
        tri!(layout.slice_and_offset(&coordinate)).to_layout();
    LocalTile "local_tile" (layout: SymbolicLayout, tiler: SymbolicTiler, coordinate: SymbolicCoord; projection: SymbolicCoord) -> Layout =
        tri!(layout.local_tile_in(&tiler, &coordinate, projection.as_ref(), symbols)).to_layout();
    LocalPartition "local_partition" (layout: SymbolicLayout, threads: Layout, thread: Int; projection: SymbolicCoord) -> Layout =
        tri!(layout.local_partition_in(&threads, thread, projection.as_ref(), symbols)).to_layout();

    // Regrouping.
    Get "get" "mode" (layout: SymbolicLayout, path: Counts) -> Layout = layout.get(path.as_slice());
    Select "select" (layout: SymbolicLayout, modes: Counts) -> Layout = layout.select(modes.as_slice());
    Take "take" (layout: SymbolicLayout, begin: Count, end: Count) -> Layout = layout.take(begin, end);
    Group "group" "group_modes" (layout: SymbolicLayout, begin: Count, end: Count) -> Layout = layout.group(begin, end);
    Flatten "flatten" (layout: SymbolicLayout) -> Layout = Ok(layout.flatten());
    Unflatten "unflatten" (layout: SymbolicLayout, profile: Tuple) -> Layout = layout.unflatten(&profile);
    Replace "replace" (layout: SymbolicLayout, new: SymbolicLayout, mode: Count) -> Layout = layout.replace(&new, mode);
    Append "append" (layout: SymbolicLayout, mode: SymbolicLayout; rank: Count) -> Layout =
        if let Some(rank) = rank { layout.append_to_rank(&mode, rank) } else { layout.append(&mode) };
    Prepend "prepend" (layout: SymbolicLayout, mode: SymbolicLayout; rank: Count) -> Layout =
        if let Some(rank) = rank { layout.prepend_to_rank(&mode, rank) } else { layout.prepend(&mode) };
    Zip "zip" (layout: SymbolicLayout) -> Layout = layout.zip();
    Squeeze "squeeze" (layout: Layout) -> Layout = Ok(layout.squeeze());
    Sort "sort" (layout: Layout) -> Layout = layout.sort();
    Component "component" (layout: SymbolicLayout, axis: Count) -> Layout = layout.component(axis);

    // The same on a tuple, which stays one. `Op::for_operands` chooses these.
    TupleRank "rank" (tuple: SymbolicTuple; path: Counts) -> Count = Ok(tri!(tuple_part(&"rank", tuple, path)).rank());
    TupleDepth "depth" (tuple: SymbolicTuple; path: Counts) -> Count = Ok(tri!(tuple_part(&"depth", tuple, path)).depth());
    TupleSlice "slice" (coordinate: SymbolicCoord, tuple: SymbolicTuple) -> Tuple =
        regroup!("slice", tuple => slice(&coordinate));
    TupleDice "dice" (coordinate: SymbolicCoord, tuple: SymbolicTuple) -> Tuple =
        regroup!("dice", tuple => dice(&coordinate));
    TupleGet "get" (tuple: SymbolicTuple, path: Counts) -> Tuple = regroup!("get", tuple => get(path.as_slice()));
    TupleSelect "select" (tuple: SymbolicTuple, modes: Counts) -> Tuple = regroup!("select", tuple => select(modes.as_slice()));
    TupleTake "take" (tuple: SymbolicTuple, begin: Count, end: Count) -> Tuple = regroup!("take", tuple => take(begin, end));
    TupleGroup "group" (tuple: SymbolicTuple, begin: Count, end: Count) -> Tuple = regroup!("group", tuple => group(begin, end));
    TupleFlatten "flatten" (tuple: SymbolicTuple) -> Tuple = Ok(tuple.flatten());
    TupleUnflatten "unflatten" (tuple: SymbolicTuple, profile: Tuple) -> Tuple = tuple.unflatten(&profile);
    TupleZip "zip" (tuple: SymbolicTuple) -> Tuple = regroup!("zip", tuple => zip());
    TupleReplace "replace" (tuple: SymbolicTuple, new: SymbolicTuple, mode: Count) -> Tuple =
        regroup!("replace", tuple, new => replace(mode));
    TupleAppend "append" (tuple: SymbolicTuple, mode: SymbolicTuple; rank: Count) -> Tuple =
        if let Some(rank) = rank { regroup!("append", tuple, mode => append_to_rank(rank)) } else { regroup!("append", tuple, mode => append()) };
    TuplePrepend "prepend" (tuple: SymbolicTuple, mode: SymbolicTuple; rank: Count) -> Tuple =
        if let Some(rank) = rank { regroup!("prepend", tuple, mode => prepend_to_rank(rank)) } else { regroup!("prepend", tuple, mode => prepend()) };

    // The algebra.
    Coalesce "coalesce" (layout: SymbolicLayout; profile: Tuple) -> Layout =
        layout.coalesce_in(if let Some(profile) = &profile { profile } else { &WHOLE }, symbols);
    CoalesceX "coalesce_x" (layout: Layout) -> Layout = Ok(layout.coalesce_x());
    Filter "filter" (layout: Layout; profile: Tuple) -> Layout =
        if let Some(profile) = profile { layout.filter_by(&profile) } else { Ok(layout.filter()) };
    FilterZeros "filter_zeros" (layout: Layout) -> Layout = Ok(layout.filter_zeros());
    Composition "composition" "compose" (layout: SymbolicLayout, tiler: SymbolicTiler) -> Layout =
        layout.composition_in(&tiler, symbols);
    Complement "complement" (layout: SymbolicLayout; bound: SymbolicTuple) -> Layout = complement(&layout, bound.as_ref(), symbols);
    LogicalDivide "logical_divide" (layout: SymbolicLayout, tiler: SymbolicTiler) -> Layout = layout.logical_divide_in(&tiler, symbols);
    ZippedDivide "zipped_divide" (layout: SymbolicLayout, tiler: SymbolicTiler) -> Layout = layout.zipped_divide_in(&tiler, symbols);
    TiledDivide "tiled_divide" (layout: SymbolicLayout, tiler: SymbolicTiler) -> Layout = layout.tiled_divide_in(&tiler, symbols);
    FlatDivide "flat_divide" (layout: SymbolicLayout, tiler: SymbolicTiler) -> Layout = layout.flat_divide_in(&tiler, symbols);
    LogicalProduct "logical_product" (layout: Layout, tiler: SymbolicTiler) -> Layout = layout.logical_product_by(&tiler);
    ZippedProduct "zipped_product" (layout: Layout, tiler: SymbolicTiler) -> Layout = layout.zipped_product_by(&tiler);
    TiledProduct "tiled_product" (layout: Layout, tiler: SymbolicTiler) -> Layout = layout.tiled_product_by(&tiler);
    FlatProduct "flat_product" (layout: Layout, tiler: SymbolicTiler) -> Layout = layout.flat_product_by(&tiler);
    BlockedProduct "blocked_product" (block: Layout, copies: SymbolicLayout) -> Layout = block.blocked_product(&copies);
    RakedProduct "raked_product" (block: Layout, copies: SymbolicLayout) -> Layout = block.raked_product(&copies);
    TileToShape "tile_to_shape" (block: Layout, shape: SymbolicTuple; order: Tuple) -> Layout =
        block.tile_to_shape_in(&shape, order.as_ref(), symbols);
    TileToCover "tile_to_cover" (block: Layout, shape: SymbolicTuple; order: Tuple) -> Layout =
        block.tile_to_cover_in(&shape, order.as_ref(), symbols);
    RightInverse "right_inverse" (layout: Layout) -> Layout = layout.right_inverse();
    LeftInverse "left_inverse" (layout: Layout) -> Layout = layout.left_inverse();
    LayoutAdd "layout_add" (first: Layout, second: Layout) -> Layout = first.layout_add(&second);
    CommonDomain "greatest_common_domain" (first: Tuple, second: Tuple) -> Layout =
        Layout::greatest_common_domain(&first, &second);
    Nullspace "nullspace" (layout: Layout) -> Layout = Ok(layout.nullspace());
    MaxCommonLayout "max_common_layout" (first: Layout, second: Layout) -> Layout = first.max_common_layout(&second);
    MaxCommonVector "max_common_vector" (first: Layout, second: Layout) -> Count = first.max_common_vector(&second);
    Upcast "upcast" (layout: SymbolicLayout, factor: Int) -> Layout = layout.upcast_in(factor, symbols);
    Downcast "downcast" (layout: SymbolicLayout, factor: Int) -> Layout = layout.downcast(factor);
    Recast "recast_layout" "recast" (layout: SymbolicLayout, from_bits: Int, to_bits: Int) -> Layout =
        layout.recast_in(tri!(width(from_bits)), tri!(width(to_bits)), symbols);

    // The parts of a tensor, which text cannot name.
    Kept "Tensor::part" (layout: SymbolicLayout, selector: SymbolicCoord, half: Count, tiler: SymbolicTiler) -> Layout =
        Ok(tri!(layout.cut_in(&tiler, Half::numbered(half), &selector, symbols)).kept);
    Starts "Tensor::part" (layout: SymbolicLayout, selector: SymbolicCoord, half: Count, tiler: SymbolicTiler) -> Layout =
        Ok(tri!(layout.cut_in(&tiler, Half::numbered(half), &selector, symbols)).starts);
    Fixed "Tensor::slice" (layout: SymbolicLayout, selector: SymbolicCoord) -> Layout = layout.fixed(&selector);
    Resized "Tensor::range" (layout: SymbolicLayout, mode: Count, extent: SymbolicTuple) -> Layout =
        layout.resized(mode, &extent);
    Swapped "Tensor::swap" (layout: SymbolicLayout, first: Count, second: Count) -> Layout = layout.swapped(first, second);
    Flipped "Tensor::flip" (layout: SymbolicLayout, mode: Count) -> Layout = layout.flipped(mode);

    // Swizzles.
    MakeSwizzle "make_swizzle" (source_mask: Int, target_mask: Int) -> Swizzle = Swizzle::from_masks(source_mask, target_mask);
    ComposeSwizzles "compose_swizzles" (outer: Swizzle, inner: Swizzle) -> Swizzle = outer.composition(inner);
    Xor "xor" (layout: Layout) -> Layout =
        if let Some(layout) = tri!(layout.xor()).as_layout() { Ok(*layout) } else { refuse!(NoSingleLayout) };
    SwizzleOf "swizzle_of" (layout: SymbolicLayout) -> Swizzle = Ok(layout.element_swizzle());
    Unswizzled "unswizzled" (layout: SymbolicLayout) -> Layout = Ok(layout.unswizzled());
    OnElements "as_position_independent_swizzle_layout" (layout: SymbolicLayout) -> Layout =
        Ok(layout.as_position_independent_swizzle_layout());
    OnBytes "as_byte_swizzle_layout" (layout: SymbolicLayout, element_bits: Int) -> Layout =
        layout.as_byte_swizzle_layout(tri!(width(element_bits)));
    SwizzleAlignment "swizzle_alignment" (layout: SymbolicLayout) -> Count =
        crate::layout::to_usize(layout.swizzle_alignment() as i64);

    // Analysis.
    IsInjective "is_injective" (layout: Layout) -> Bool = analysis::is_injective(&layout);
    IsSurjective "is_surjective" (layout: Layout; size: Count) -> Bool =
        if let Some(size) = size { analysis::is_surjective_onto(&layout, size) } else { analysis::is_surjective(&layout) };
    IsBijective "is_bijective" "is_contiguous" (layout: Layout) -> Bool = analysis::is_bijective(&layout);
    FunctionallyEqual "functionally_equal" (first: Layout, second: Layout) -> Bool = analysis::functionally_equal(&first, &second);
    Contiguity "contiguity" (layout: Layout; path: Counts) -> Count = analysis::contiguity(&tri!(part(&"contiguity", &layout, path)));
    VectorWidth "vector_width" (layout: SymbolicLayout; tv: Layout) -> Count =
        analysis::sure_vector_width(&layout, tv.as_ref(), symbols);
    BankConflicts "bank_conflicts" (smem: Layout, tv: Layout, element_bits: Int, access_bits: Int, hardware: [Hardware::KEYWORD]) -> Count =
        Ok(tri!(analysis::bank_conflicts(&smem, &tv, tri!(width(element_bits)), tri!(width(access_bits)), tri!(Hardware::numbered(hardware)))).degree);
    BestSwizzle "best_swizzle" (tile: Layout, element_bits: Int, tv: Accesses) -> Swizzle =
        Ok(tri!(analysis::best_swizzle(&tile, tri!(width(element_bits)), tv.as_slice())).swizzle);
    ConflictFree "conflict_free" (tile: Layout, element_bits: Int, tv: Accesses) -> Layout =
        analysis::conflict_free(&tile, tri!(width(element_bits)), tv.as_slice());

    // Assertions.
    AssertConflictFree "assert_conflict_free" (smem: Layout, tv: Layout, element_bits: Int, access_bits: Int, hardware: [Hardware::KEYWORD]) -> Bool =
        proofs::assert_conflict_free(&Transfer::new(&smem, &tv, tri!(width(element_bits)), tri!(width(access_bits))), tri!(Hardware::numbered(hardware)));
    AssertVectorizable "assert_vectorizable" (layout: Layout, element_bits: Int, access_bits: Int; tv: Layout) -> Bool =
        proofs::assert_vectorizable(&layout, tri!(width(element_bits)), tri!(width(access_bits)), tv.as_ref());
    AssertInjective "assert_injective" (layout: Layout) -> Bool = proofs::assert_injective(&Map::new(&layout));
    AssertBijective "assert_bijective" (layout: Layout) -> Bool = proofs::assert_bijective(&"assert_bijective", &layout);
    AssertFunctionallyEqual "assert_functionally_equal" (first: Layout, second: Layout) -> Bool =
        proofs::assert_functionally_equal(&first, &second);

    // Shapes.
    Congruent "congruent" (first: Tuple, second: Tuple) -> Bool = Ok(first.congruent(&second));
    WeaklyCongruent "weakly_congruent" (shape: Tuple, finer: Tuple) -> Bool = Ok(shape.weakly_congruent(&finer));
    Compatible "compatible" (shape: Tuple, finer: Tuple) -> Bool = Ok(shape.compatible(&finer));
    EvenlyDivides "evenly_divides" (shape: Tuple, tiler: SymbolicTiler) -> Bool =
        if tiler.0.is_symbolic() { refuse!(NeedsValue) } else { Ok(shape.evenly_divides(&tiler)) };
    ElemLess "elem_less" (coordinate: Tuple, bounds: Tuple) -> Bool = coordinate.elem_less(&bounds);
    Product "product" (tuple: SymbolicTuple) -> Tuple =
        Ok(IntTuple::of(tri!(during!("product"(tuple.shown()), symbols.size(tuple.0.root())))));
    ProductEach "product_each" (tuple: SymbolicTuple) -> Tuple = tuple.product_each_in(symbols);
    InnerProduct "inner_product" (first: Tuple, second: Tuple) -> Tuple = int(first.inner_product(&second));
    ElemScale "elem_scale" (tuple: Tuple, factors: Tuple) -> Tuple = tuple.elem_scale(&factors);
    PrefixProduct "prefix_product" (tuple: Tuple; init: Int) -> Tuple = tuple.prefix_product(or_one(init));
    SuffixProduct "suffix_product" (tuple: Tuple; init: Int) -> Tuple = tuple.suffix_product(or_one(init));
    ShapeDiv "shape_div" (shape: Tuple, divisor: Tuple) -> Tuple = shape.shape_div(&divisor);
    ShapeMod "shape_mod" (shape: Tuple, divisor: Tuple) -> Tuple = shape.shape_mod(&divisor);
    CeilDiv "ceil_div" (shape: SymbolicTuple, divisor: SymbolicTuple) -> Tuple = shape.ceil_div_in(&divisor, symbols);
    SafeDiv "safe_div" (tuple: SymbolicTuple, divisor: Tuple) -> Tuple = tuple.safe_div_in(&divisor, symbols);
    RoundUp "round_up" (tuple: SymbolicTuple, multiple: Tuple) -> Tuple = tuple.round_up_in(&multiple, symbols);
    Concat "concat" (first: SymbolicTuple, second: SymbolicTuple) -> Tuple = first.concat(&second);
}

/// The mode at `path`, or the whole layout, for the operation of this `name` to ask about.
const fn part(name: &'static &str, layout: &Layout, path: Option<Counts>) -> Result<Layout, Error> {
    let Some(path) = path else { return Ok(*layout) };
    let mut mode = layout.get(path.as_slice());
    if let Err(error) = &mut mode {
        *error = error.during(name, &[layout.shown(), Shown::Ints(path.as_slice())]);
    }
    mode
}

const fn tuple_part(
    name: &'static &str,
    tuple: IntTuple,
    path: Option<Counts>,
) -> Result<IntTuple, Error> {
    let Some(path) = path else { return Ok(tuple) };
    picked(name, &[tuple], tri!(numbered(&tuple, 0)).get(path.as_slice()))
}

const fn size(layout: &Layout, symbols: Symbols<'_>) -> Result<Integer, Error> {
    let size = tri!(during!("size"(layout.shown()), symbols.size(layout.tree.root())));
    tri!(crate::layout::to_usize(size.factor()));
    Ok(size)
}

/// What stands in for the optional operand of `coalesce`.
const WHOLE: IntTuple = IntTuple::int(1);

const fn complement(
    layout: &Layout,
    bound: Option<&IntTuple>,
    symbols: Symbols<'_>,
) -> Result<Layout, Error> {
    match bound {
        Some(bound) if !layout.is_symbolic && !bound.0.is_symbolic() => layout.complement_to(bound),
        None if !layout.is_symbolic => layout.complement(),
        _ => during!("complement"(layout.shown()), layout.run_time_complement(bound, symbols)),
    }
}

const fn int(value: Result<i64, Error>) -> Result<IntTuple, Error> {
    Ok(IntTuple::int(tri!(value)))
}

const fn or_one(value: Option<i64>) -> i64 {
    if let Some(value) = value { value } else { 1 }
}

/// A number of bits.
pub(super) const fn width(value: i64) -> Result<u32, Error> {
    match value {
        ..1 => refuse!(NotPositive { value }),
        0x1_0000_0000.. => refuse!(IntegerRange),
        _ => Ok(value as u32),
    }
}
