//! `layout swizzle`.

use std::io::Write;

use layout_dsl::Layout;
use layout_dsl::analysis::{Access, bank_conflicts, best_swizzle};
use serde_json::json;

use crate::failure::{Failure, evaluate_for, evaluate_tv};
use crate::figures::{Figures, counted, degree};

/// Find the simplest swizzle that frees a tile's accesses of bank conflicts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout swizzle '(128,64):(64,1)' --element-bits 16 \\
      --access '((8,16),(8,8)):((1024,1),(128,16))' 128 nvidia \\
      --access '((16,2),(8,8,4)):((1,1024),(128,16,2048))' 128 nvidia
  layout swizzle '(32,32):(32,1)' -e 32 --access '(32,32):(1,32)' 32 nvidia --json")]
pub(crate) struct Arguments {
    /// The tile in shared memory, without a swizzle
    tile: String,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// A thread-value layout, the width of its instructions, and nvidia, cdna3_read, cdna3_write or
    /// cdna4_read. Give it once for each way in which the tile is read or written
    #[arg(long, required = true, num_args = 3, value_names = ["TV", "BITS", "HARDWARE"])]
    access: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let element_bits = arguments.element_bits;
    let tile: Layout = evaluate_for(&arguments.tile, Some(element_bits))?;
    let accesses =
        arguments.access.as_chunks().0.iter().map(|words| access(words, &tile, element_bits));
    let accesses = accesses.collect::<Result<Vec<_>, _>>()?;
    let choice = best_swizzle(&tile, element_bits, &accesses)?;

    let (mut figures, mut each) = (Figures::default(), Vec::new());
    figures.both("layout", choice.layout.to_string()).field("swizzle", choice.swizzle.to_string());
    figures.field("degree", choice.degree).line("degree", degree(choice.degree));
    figures.field("conflict_free", choice.degree == 1).both("cosize", choice.layout.try_cosize()?);
    for Access { tv, bits, hardware, .. } in &accesses {
        let before = bank_conflicts(&tile, tv, element_bits, *bits, *hardware)?.degree;
        let after = bank_conflicts(&choice.layout, tv, element_bits, *bits, *hardware)?;
        let (after, widest) = (after.degree, after.widest_access_bits);
        figures.line(
            if each.is_empty() { "accesses" } else { "" },
            format!("degree {after}, was {before}; up to {widest} bits wide: {tv}"),
        );
        each.push(json!({
            "tv": tv.to_string(),
            "access_bits": bits,
            "hardware": hardware.name(),
            "plain_degree": before,
            "degree": after,
            "widest_access_bits": widest,
        }));
    }
    let padding = choice.padding.map(|padding| {
        let (layout, elements) =
            (padding.layout.to_string(), counted(padding.elements as u64, "element"));
        figures
            .line("padding", format!("{elements} a row gives degree {}: {layout}", padding.degree));
        json!({"elements": padding.elements, "layout": layout, "degree": padding.degree})
    });
    if padding.is_none() && choice.degree > 1 {
        figures.line("padding", "none does better");
    }
    figures.field("accesses", each).field("padding", padding);
    Ok(figures.write(arguments.json, out)?)
}

fn access(
    [tv, bits, hardware]: &[String; 3],
    tile: &Layout,
    element_bits: u32,
) -> Result<Access, Failure> {
    let wrong = |reason| Failure::usage(format!("in --access TV BITS HARDWARE, {reason}"));
    let bits = bits.trim().parse().map_err(|_| wrong(format!("{bits:?} is no number of bits")))?;
    let hardware = hardware.parse().map_err(|error| wrong(format!("{error}")))?;
    Ok(Access::new(&evaluate_tv(tv, tile, Some(element_bits))?, bits, hardware))
}
