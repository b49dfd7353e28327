//! `layout emit`.

use std::io::Write;
use std::ops::RangeInclusive;

use layout_dsl::commands::IndexCode;
use layout_dsl::emit::IntType::{self, I32, I64, U32, U64};
use layout_dsl::emit::{EmitError, Indexer, Language, Peer};
use layout_dsl::{Map, SymbolicLayout};

use crate::failure::Result;
use crate::linear::TensorShape;
use crate::{evaluate, one_of};

/// Write a layout's index code, or the layout itself for another library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout emit '(4,8):(8,1)' --lang c --name f
  layout emit 'Sw<3,3,3> o (128,64):(64,1)' --coords r,c --inline
  layout emit '(?m,?n):(?n,1)' --tile 128,64 --coords r,c --range m=1..=4096 --range n=1..=4096
  layout emit 'zipped_divide((8,6):(6,1), <4,3>)' --lang cute")]
pub(crate) struct Emit {
    /// The layout. Each run-time integer, such as `?n`, becomes a parameter
    #[arg(allow_hyphen_values = true)]
    expression: String,
    #[command(flatten)]
    shape: TensorShape,
    /// What to write
    #[arg(long, value_enum, default_value = "c", ignore_case = true)]
    lang: Lang,
    /// The function's name
    #[arg(long, default_value = "offset")]
    name: String,
    /// Names for the coordinate: one for each mode, or one alone for the 1-D coordinate [default: i]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    coords: Vec<String>,
    /// The values of a run-time integer, as in n=1..=4096, or n=300 for a constant [default: up to 2^31 - 1]
    #[arg(long, value_name = "NAME=RANGE", value_parser = named_range)]
    range: Vec<(String, RangeInclusive<i64>)>,
    /// Index within tiles of these extents, one for each mode, and give the edge predicate too
    #[arg(long, value_delimiter = ',', value_name = "EXTENTS", value_parser = extent)]
    tile: Vec<i64>,
    /// Compute in this type alone, or refuse [default: the narrowest that holds each value]
    #[arg(long, value_name = "TYPE")]
    #[arg(value_parser = one_of(["i32", "u32", "i64", "u64"], &[I32, U32, I64, U64]))]
    int: Option<IntType>,
    /// Assume that the layout's sizes, strides and offsets are below 2^31, so that 32 bits are enough
    #[arg(long)]
    assume_32_bits: bool,
    /// Write no function: only the expression, or statements if there are several results
    #[arg(long, conflicts_with = "name")]
    inline: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    /// C, which is valid as C++, CUDA and HIP
    #[value(aliases = ["c++", "cpp", "cuda", "hip"])]
    C,
    /// Rust
    #[value(alias = "rs")]
    Rust,
    /// WGSL
    Wgsl,
    /// Plain Python
    #[value(alias = "py")]
    Python,
    /// Triton
    Triton,
    /// The layout as a C++ CuTe type
    Cute,
    /// The layout as a CuTe DSL call
    CuteDsl,
    /// The layout as a tensor-layouts call
    TensorLayouts,
}

impl Emit {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let expression = self.shape.in_notation(&self.expression)?;
        // A composed layout has no run-time integers, and its shape is that of its innermost layout.
        let (layout, map): (SymbolicLayout, _) = match evaluate(&expression, None) {
            Ok(layout) => (layout, None),
            Err(failure) => {
                let map: Map = evaluate(&expression, None).map_err(|_| failure)?;
                (map.innermost().into(), Some(map))
            }
        };
        let mut code = IndexCode::default();
        (code.coordinates, code.ranges, code.tile) = (self.coords, self.range, self.tile);
        (code.int_type, code.assume_32_bits) = (self.int, self.assume_32_bits);
        let is_plain = code == IndexCode::default();
        code.function = (!self.inline).then_some(self.name);
        let reason = "--coords, --range, --tile, --int and --assume-32-bits are for index code";
        let for_peer = |peer: Peer| match is_plain {
            true => Ok(map.map_or_else(|| peer.write(layout), |map| peer.write_map(map))?),
            false => Err(format!("{reason}, and {peer} gets the layout").into()),
        };
        let source = |language| source(&code, &layout, map.as_ref(), language);
        let text = match self.lang {
            Lang::C => source(Language::C),
            Lang::Rust => source(Language::Rust),
            Lang::Wgsl => source(Language::Wgsl),
            Lang::Python => source(Language::Python),
            Lang::Triton => source(Language::Triton),
            Lang::Cute => for_peer(Peer::Cute),
            Lang::CuteDsl => for_peer(Peer::CuteDsl),
            Lang::TensorLayouts => for_peer(Peer::TensorLayouts),
        };
        Ok(writeln!(out, "{}", text?.trim_end())?)
    }
}

fn source(
    code: &IndexCode,
    of: &SymbolicLayout,
    map: Option<&Map>,
    to: Language,
) -> Result<String> {
    let (rank, found) = (of.rank(), code.tile.len());
    if found != 0 && found != rank {
        Err(format!("--tile needs an extent for each of the {rank} modes, and has {found}"))?;
    }
    let text = match map {
        Some(map) => code.write(Indexer::of(map)?, map, to),
        None => code.write(Indexer::new(*of), of, to),
    };
    text.map_err(|error| match error {
        EmitError::DoesNotFit { .. } | EmitError::Overflow { .. } if of.inputs().count() > 0 => {
            format!("{error}\n  --range bounds a run-time integer, as in n=1..=4096, and --assume-32-bits the whole layout").into()
        }
        _ => error.into(),
    })
}

fn named_range(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    let integer = |text: &str| {
        text.trim().parse::<i64>().map_err(|error| format!("{text:?} is no integer: {error}"))
    };
    let (name, values) = text.split_once('=').ok_or("write it as in n=1..=4096 or n=300")?;
    let values = match (values.split_once("..="), values.split_once("..")) {
        (Some((low, high)), _) => integer(low)?..=integer(high)?,
        (_, Some((low, high))) => integer(low)?..=integer(high)?.saturating_sub(1),
        _ => integer(values)?..=integer(values)?,
    };
    Ok((name.trim().trim_start_matches('?').to_owned(), values))
}

fn extent(text: &str) -> Result<i64, &'static str> {
    // clap has split the list already, so its brackets are on the first and the last.
    let digits = text.trim().trim_start_matches(['(', '<']).trim_end_matches([')', '>']);
    let extent = digits.trim().parse().ok().filter(|&extent| extent > 0);
    extent.ok_or("write positive integers with commas between them, as in 128,64")
}
