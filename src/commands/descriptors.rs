//! `layout descriptor`, `layout tma`, and `layout swizzle` held to the hardware's modes.

use core::fmt::Display;
use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::{Lines, Report, counted};
use crate::analysis::Access;
use crate::atoms::Names;
use crate::hardware::{
    Descriptors, HardwareError, Major, MatrixDescriptor, OperandFormat, SwizzleMode, Tma,
};
use crate::{Layout, Map};

type Result<T> = core::result::Result<T, HardwareError>;

/// The descriptor of one instruction's operand. With the instruction's M or N as `rows`, `smem` is a
/// whole tile, and the report has the steps to its other instructions and stages.
///
/// # Errors
/// As for [`MatrixDescriptor::new`] or [`Descriptors::new`].
pub fn descriptor(
    smem: &Layout,
    format: OperandFormat,
    address: u32,
    rows: Option<usize>,
) -> Result<Report<impl Serialize + use<>>> {
    let all = rows.map(|rows| Descriptors::new(smem, format, rows, address)).transpose()?;
    let first =
        all.map_or_else(|| MatrixDescriptor::new(smem, format, address), |all| Ok(all.first()))?;
    let mut text = Lines::default();
    let fields = fields(first, &mut text);
    let steps = all.map(|all| text.add("steps", all.steps().to_string()));
    Ok(text.beside(object! { steps; ..fields }))
}

/// The layout that a descriptor describes, for an instruction whose M or N is `rows`.
///
/// # Errors
/// As for [`MatrixDescriptor::from_bits`] and [`MatrixDescriptor::layout`].
pub fn decoded_descriptor(
    bits: u64,
    format: OperandFormat,
    rows: usize,
) -> Result<Report<impl Serialize + use<>>> {
    let descriptor = MatrixDescriptor::from_bits(format.architecture, bits)?;
    let (layout, address) = descriptor.layout(format.major, format.element_bits, rows)?;
    let mut text = Lines::default();
    let fields = fields(descriptor, &mut text);
    let (layout, address) =
        (text.add("layout", layout.to_string()), text.add("at address", address));
    Ok(text.beside(object! { layout, address; ..fields }))
}

fn fields(descriptor: MatrixDescriptor, text: &mut Lines) -> impl Serialize + use<> {
    let digits = text.add("descriptor", descriptor.to_string());
    let start = text.add("start", descriptor.start());
    let leading_offset = text.add("leading offset", descriptor.leading_offset());
    let stride_offset = text.add("stride offset", descriptor.stride_offset());
    let swizzle = swizzle_bytes(descriptor.swizzle_mode(), text);
    object! { descriptor: digits, start, leading_offset, stride_offset, swizzle }
}

/// The check of `layout banks` for a `tv` that names an operand which its atom reads through a
/// descriptor. All threads of such an operand see the same element, which would pass for a broadcast.
///
/// # Errors
/// If `tv` is such a name, and `smem` is a layout that has no descriptor.
pub fn check_operand(tv: &str, smem: &Map) -> Result<()> {
    let named = Names::operand(tv).zip(smem.as_layout());
    match named.map(|((atom, operand), smem)| Descriptors::for_atom(&atom, operand, smem, 0)) {
        Some(Err(error @ HardwareError::Tile(_))) => Err(error),
        _ => Ok(()),
    }
}

/// A number, or the formula of one that is known only at run time.
#[derive(Serialize)]
#[serde(untagged)]
enum Figure {
    Known(u64),
    RunTime(String),
}

/// The tensor map of a copy, its instructions, and what its barrier expects.
///
/// # Errors
/// As for [`Tma::instruction`].
pub fn tma(tma: &Tma) -> Result<Report<impl Serialize + use<>>> {
    let (mut text, (dims, strides)) = (Lines::default(), tma.formulas());
    let mut figures = |label, formulas: Vec<String>| {
        text.add(label, tuple(&formulas));
        let figure = |text: String| text.parse().map_or(Figure::RunTime(text), Figure::Known);
        Vec::from_iter(formulas.into_iter().map(figure))
    };
    let (dims, strides) = (figures("dims", dims), figures("strides", strides));
    text.add("box", tuple(tma.box_extents()));
    let swizzle = swizzle_bytes(tma.swizzle_mode(), &mut text);
    let data_type = text.add("data type", tma.data_type().name());
    let (shared_alignment, global_alignment) = (tma.shared_alignment(), tma.global_alignment());
    text.add(
        "alignment",
        format!("{shared_alignment} bytes in shared memory, {global_alignment} in global"),
    );
    let barrier_bytes = text.add("barrier bytes", tma.barrier_bytes());

    let mut tile_steps = Vec::new();
    for (leaf, own) in (0..).map_while(|leaf| Some((leaf, tma.tile_step(leaf)?))) {
        let (extent, dimension, step) = (own.extent, own.dimension, own.step);
        let line = format!(
            "{} along global leaf {leaf}: add {step} to coordinate {dimension}",
            counted(extent as u64, "element")
        );
        text.add(if leaf == 0 { "next tile" } else { "" }, line);
        tile_steps.push(object! { extent, dimension, step });
    }
    let (instructions, ptx, mut boxes) = (tma.instructions(), tma.ptx(), Vec::new());
    text.add("instructions", format!("{instructions} of {ptx}"));
    for (cta, index) in
        (0..tma.ctas()).flat_map(|cta| (0..instructions).map(move |index| (cta, index)))
    {
        let instruction = tma.instruction(index, cta)?;
        let (coordinates, shared_offset) =
            (instruction.coordinates().to_vec(), instruction.shared_offset());
        let issuer = if tma.ctas() > 1 { format!("CTA {cta}: ") } else { String::new() };
        text.add(
            "",
            format!("{issuer}coordinates {}, shared byte {shared_offset}", tuple(&coordinates)),
        );
        boxes.push(object! { cta, coordinates, shared_offset });
    }
    Ok(text.beside(object! {
        dims, strides, r#box: tma.box_extents().to_vec(), swizzle, instructions, data_type,
        shared_alignment, global_alignment, barrier_bytes, tile_steps, ptx, boxes,
    }))
}

/// The hardware's swizzle mode in which a tile of this shape has the fewest bank conflicts.
///
/// # Errors
/// As for [`SwizzleMode::best`].
pub fn swizzle_mode(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<Report<impl Serialize + use<>>> {
    let (choice, mut text) = (SwizzleMode::best(tile, element_bits, accesses)?, Lines::default());
    let layout = text.add("layout", choice.layout.to_string());
    let major = text.add("major", if Major::of(tile) == Major::K { "k" } else { "mn" });
    let swizzle_bytes = swizzle_bytes(choice.mode, &mut text);
    let (degree, swizzle) =
        (text.add("degree", choice.degree), choice.layout.element_swizzle().to_string());
    Ok(text.beside(
        object! { layout, major, swizzle, swizzle_bytes, degree, conflict_free: degree == 1 },
    ))
}

/// The swizzle as the driver names it: its span, or 0 for none.
fn swizzle_bytes(mode: SwizzleMode, text: &mut Lines) -> usize {
    let bytes = if mode == SwizzleMode::None { 0 } else { mode.span() };
    text.add(
        "swizzle",
        if bytes == 0 { "none".into() } else { format!("{bytes} bytes, {}", mode.swizzle()) },
    );
    bytes
}

fn tuple(items: &[impl Display]) -> String {
    format!("({})", Vec::from_iter(items.iter().map(ToString::to_string)).join(","))
}
