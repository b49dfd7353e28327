//! Element types, and the atoms that C++ and the CuTe DSL make of them, by the catalogue's names.

use core::fmt::Arguments;

use super::brackets::find;
use super::calls::{by_row, operands};
use super::search::{contains, integer, is_digit, is_listed, split};
use super::{Call, Rewriter, Rewritten, Tokens, kinds, span_of};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Word};
use crate::notation::{Token, Value};

/// The element types whose names do not give their width.
const ELEMENT_BITS: [(i64, &str); 8] = [
    (1, "bool"),
    (4, "float_e2m1_t"),
    (6, "float_e2m3_t float_e3m2_t"),
    (8, "char float_e4m3_t float_e5m2_t float_ue4m3_t float_ue8m0_t"),
    (16, "__half half half_t short"),
    (32, "__half2 __nv_bfloat162 float float1 half2 int int1 nv_bfloat162 uint1 unsigned"),
    (64, "double float2 int2 long size_t uint2"),
    (128, "double2 float4 int4 uint4"),
];

/// The width of `half_t`, `uint128_t`, `bf16`, `f8E4M3FN` or `Float16`.
#[inline]
pub(super) fn element_bits(name: &str) -> Option<i64> {
    for (bits, names) in &ELEMENT_BITS {
        if is_listed(names, name) {
            return Some(*bits);
        }
    }
    let (kind, rest) = split(name, |c| !is_digit(c));
    let (bits, rest) = split(rest, is_digit);
    let kinds = "BF BFloat F Float I Int TF TFloat U UInt Uint __nv_bfloat __nv_fp bf bfloat f float \
        i int nv_bfloat si tf tfloat u ui uint";
    // `__nv_fp8x2_e4m3` holds two.
    match integer(bits)? {
        bits @ (1 | 2 | 4 | 6 | 8 | 16 | 32 | 64 | 128)
            if is_listed(kinds, kind) && !rest.contains('x') =>
        {
            Some(bits)
        }
        _ => None,
    }
}

/// The width of the type that `tokens` spell or name.
#[inline]
pub(super) fn type_bits<'t>(
    to: &mut Rewriter<'_, 't>,
    tokens: Tokens<'_, 't>,
) -> Result<i64, Error> {
    let scope = to.definitions;
    let tokens = to.resolve(tokens);
    let bits = match kinds(tokens) {
        [Word("signed" | "unsigned"), Word(name), End]
        | [Word(name @ "long"), Word("long" | "int"), End]
        | [Word(name), End, _] => element_bits(name),
        [
            Word(
                name @ ("int_bit_t" | "uint_bit_t" | "int_byte_t" | "uint_byte_t"
                | "integer_subbyte"),
            ),
            Symbol('<'),
            _,
        ] => {
            let count = to.number(to.call(tokens)?.operand(0))?;
            count.checked_mul(if name.ends_with("byte_t") { 8 } else { 1 })
        }
        [Word("complex"), Symbol('<'), Word(part)] => element_bits(part).map(|bits| 2 * bits),
        _ => None,
    };
    to.definitions = scope;
    bits.ok_or(to.expected("an element type, such as half_t or Float16", tokens))
}

/// The last word of the path that `tokens` spell or name, as `SMEM` of `OperandSource.SMEM`.
#[inline]
fn last_word<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> &'t str {
    let scope = to.definitions;
    let mut path = to.resolve(tokens);
    to.definitions = scope;
    while let [Word(_), Symbol('.')] = kinds(path) {
        path = &path[2..];
    }
    if let [Word(word), End] = kinds(path) { word } else { "" }
}

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let [Word(name), open] = kinds(tokens) else { return Ok(None) };
    if let Some(kind) =
        name.strip_prefix("Layout_").and_then(|name| name.strip_suffix("_Atom_Bits"))
    {
        let bit = Token { kind: Word("uint1b_t"), ..tokens[0] };
        return tile(to, format_args!("{kind}"), &[bit], tokens).map(|()| Some(&tokens[1..]));
    }
    let (Symbol('<' | '('), Ok(call)) = (open, to.call(tokens)) else { return Ok(None) };
    let (first, span) = (call.operand(0), call.name.span.to(call.close));
    match name {
        // With a width, it is the notation's.
        _ if matches!(kinds(call.contents), [Int(_), End]) && open == Symbol('<') => {
            return Ok(None);
        }
        "UniversalCopy" => {
            let bits = type_bits(to, first)?;
            to.write(format_args!("UniversalCopy_{bits}b"), span)?;
        }
        _ if name.starts_with("SM80_CP_ASYNC") => {
            let bytes = type_bits(to, first)? / 8;
            to.write(format_args!("{name}_{bytes}B"), span)?;
        }
        // The major modes change none of a wgmma's layouts.
        _ if name.starts_with("SM90_64x") || name.starts_with("MMA_64x") => {
            to.write(format_args!("SM90_{}", name.split_once('_').unwrap_or_default().1), span)?;
        }
        "UniversalFMA" | "MmaUniversalOp" => to.push(Word("UniversalFMA"), span)?,
        "Layout_INTER_Atom" | "Layout_SW32_Atom" | "Layout_SW64_Atom" | "Layout_SW128_Atom" => {
            let [element, major] = call.require("Layout_SW128_Atom<type, major>")?;
            let major = last_word(to, major);
            tile(to, format_args!("{major}_{}", &name[7..name.len() - 5]), element, tokens)?;
        }
        "make_smem_layout_atom" => {
            let [kind, element, ..] =
                operands(to, call, "make_smem_layout_atom(kind, element_type)")?;
            let name = last_word(to, kind);
            tile(to, format_args!("{name}"), element, kind)?;
        }
        "Copy_Atom" | "make_copy_atom" => copy(to, call)?,
        "LdMatrix8x8x16bOp" | "StMatrix8x8x16bOp" => {
            let [transpose, count, ..] = operands(to, call, "([transpose, num_matrices])")?;
            let is_transposed = !transpose.is_empty() && to.number(transpose)? != 0;
            let count = if count.is_empty() { 1 } else { i128::from(to.number(count)?) };
            let (bits, count, order) =
                if is_transposed { (16, 2 * count, 'T') } else { (32, count, 'N') };
            let (arch, kind) = if name.starts_with('L') { (75, "LDSM") } else { (90, "STSM") };
            to.write(format_args!("SM{arch}_U{bits}x{count}_{kind}_{order}"), span)?;
        }
        "MmaF16BF16Op" | "MmaFP8Op" | "MmaTF32Op" | "MmaF8Op" | "MmaI8Op" => mma(to, name, call)?,
        _ => return Ok(None),
    }
    Ok(Some(call.rest))
}

/// The shared-memory tile of a `kind` such as `K_SW128`, which is written at `place`.
#[inline]
fn tile<'t>(
    to: &mut Rewriter<'_, 't>,
    kind: Arguments<'_>,
    element: Tokens<'_, 't>,
    place: Tokens<'_, 't>,
) -> Result<(), Error> {
    let (start, span) = (to.len, place.first().map_or(to.end.span, |token| token.span));
    to.write(format_args!("Layout_{kind}_Atom"), span)?;
    to.len = start;
    let is_known = by_row(to, None, &[], to.out[start], [Some(Call::of(element)), None], span)?;
    is_known.then_some(()).ok_or(to.expected("a kind such as K_SW128, and an element type", place))
}

/// A copy atom with the width of its elements.
#[inline]
fn copy<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let usage = "make_copy_atom(op, copy_internal_type[, num_bits_per_copy])";
    let [op, element, moved, ..] = operands(to, call, usage)?;
    let (bits, scope, span) = (type_bits(to, element)?, to.definitions, span_of(op));
    let moved = if moved.is_empty() { bits } else { to.number(moved)? };
    let written = to.resolve(op);
    match kinds(written) {
        // The layouts of these are for one element, however many the copy then takes at once.
        [Word(name)]
            if name == "DefaultCopy"
                || name == "CopyUniversalOp"
                || name.starts_with("AutoVectorizingCopy") =>
        {
            to.write(format_args!("UniversalCopy_{moved}b"), span)?;
        }
        [Word("CopyG2SOp")] => {
            let cache = if Call::of(written).mentions("GLOBAL") { "GLOBAL" } else { "ALWAYS" };
            to.write(format_args!("SM80_CP_ASYNC_CACHE{cache}_{}B", moved / 8), span)?;
        }
        _ => to.sequence(written)?,
    }
    to.definitions = scope;
    to.push_all(&[Symbol('<'), Int(bits), Symbol('>')], span_of(element))
}

#[inline]
fn mma_type<'t>(to: &mut Rewriter<'_, 't>, element: Tokens<'_, 't>) -> Result<&'static str, Error> {
    Ok(match last_word(to, element) {
        "Float16" => "F16",
        "BFloat16" => "BF16",
        "Float32" => "F32",
        "TFloat32" => "TF32",
        "Float8E4M3FN" => "E4M3",
        "Float8E5M2" => "E5M2",
        "Int8" => "S8",
        "Uint8" => "U8",
        "Int32" => "S32",
        _ => return Err(to.expected("an element type of an MMA, such as Float16", element)),
    })
}

/// An MMA of the DSL for a warp or, with the source of A, for a warpgroup.
#[inline]
fn mma<'t>(to: &mut Rewriter<'_, 't>, name: &str, call: Call<'_, 't>) -> Result<(), Error> {
    let word = |name| [Token { kind: Word(name), ..call.name }];
    let (tf32, float) = (word("TFloat32"), word("Float32"));
    let [a, b, sum, shape, source] = match (name, call.count()) {
        ("MmaTF32Op", 1) => [&tf32[..], &tf32, &float, operands(to, call, "(shape_mnk)")?[0], &[]],
        (_, ..=3) => {
            let [ab, sum, shape, ..] = operands(to, call, "(ab_dtype, acc_dtype, shape_mnk)")?;
            [ab, ab, sum, shape, &[]]
        }
        // Those of tcgen05 also have a `cta_group`.
        ("MmaF16BF16Op", _) => {
            let usage =
                "(ab_dtype, acc_dtype, instruction_shape, a_src, a_major_mode, b_major_mode)";
            let [ab, sum, shape, source, ..] = operands(to, call, usage)?;
            [ab, ab, sum, shape, source]
        }
        _ => {
            let usage = "(a_dtype, b_dtype, acc_dtype, instruction_shape, a_src, a_major_mode, b_major_mode)";
            let [a, b, sum, shape, source, ..] = operands(to, call, usage)?;
            [a, b, sum, shape, source]
        }
    };
    let (a, b, sum) = (mma_type(to, a)?, mma_type(to, b)?, mma_type(to, sum)?);
    let span = call.name.span.to(call.close);
    let wrong = to.expected("the instruction's (M, N, K)", shape);
    let Value::Tuple(shape) = to.evaluate(shape)? else { return Err(wrong) };
    let [m, n, k] = shape.0.as_slice() else { return Err(wrong) };
    let (m, n, k) = (m.extent, n.extent, k.extent);
    let (arch, major) =
        if a.ends_with("F16") { (80, "") } else { (if a == "TF32" { 80 } else { 89 }, "_TN") };
    match (source, last_word(to, source)) {
        ([], _) => to.write(format_args!("SM{arch}_{m}x{n}x{k}_{sum}{a}{b}{sum}_TN"), span),
        (_, from @ ("RMEM" | "SMEM")) => {
            to.write(format_args!("SM90_{m}x{n}x{k}_{sum}{a}{b}_{}S{major}", &from[..1]), span)
        }
        _ => Err(to.expected("`OperandSource.SMEM` or `RMEM`", source)),
    }
}

/// If `X.part` was written from `start`, where `X` is an atom with a width or is tiled from one,
/// makes that the notation's `ATOM.part<width>`.
#[inline]
pub(super) fn part(to: &mut Rewriter<'_, '_>, start: usize) -> Result<(), Error> {
    let (written, span) = (&to.out[start..to.len], span_of(&to.out[start..to.len]));
    let mut atom = written;
    while matches!(kinds(atom), [Word(name), Symbol('(')] if contains(name, &["make_tiled_", "_slice"]))
    {
        atom = &atom[2..];
    }
    let Some(dot) = find(written, Symbol('.')) else { return Ok(()) };
    let (member, bits) = match (kinds(atom), kinds::<6>(&written[dot..])) {
        ([_, open, _], _) if atom.len() == written.len() && (open, dot) != (Symbol('<'), 4) => {
            return Ok(());
        }
        (_, [_, member, Symbol('<'), bits, Symbol('>'), End])
        | ([_, Symbol('<'), bits], [_, member @ Word("src" | "dst" | "ref"), End, ..]) => {
            (member, Some(bits))
        }
        (_, [_, member, End, ..]) => (member, None),
        _ => return Ok(()),
    };
    let atom = atom[0];
    to.len = start;
    to.copy(atom)?;
    to.push_all(&[Symbol('.'), member], span)?;
    bits.map_or(Ok(()), |bits| to.push_all(&[Symbol('<'), bits, Symbol('>')], span))
}
