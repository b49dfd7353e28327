//! `layout emit`.

use std::io::Write;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use layout_dsl::SymbolicLayout;
use layout_dsl::emit::{Code, EmitError, Expr, Indexer, IntType, Language, Peer, Target};

use crate::failure::{Failure, evaluate};

/// Write a layout's index code, or the layout itself for another library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout emit '(4,8):(8,1)' --lang c --name f
  layout emit 'Sw<3,3,3> o (128,64):(64,1)' --coords r,c --inline
  layout emit '(?m,?n):(?n,1)' --tile 128,64 --coords r,c --range m=1..=4096 --range n=1..=4096
  layout emit 'zipped_divide((8,6):(6,1), <4,3>)' --lang cute")]
pub(crate) struct Arguments {
    /// The layout. Each run-time integer, such as `?n`, becomes a parameter
    #[arg(allow_hyphen_values = true)]
    expression: String,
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
    #[arg(long, value_enum, value_name = "TYPE")]
    int: Option<Int>,
    /// Write no function: only the expression, or statements if there are several results
    #[arg(long, conflicts_with = "name")]
    inline: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    /// C, which is valid as C++, CUDA and HIP
    #[value(aliases = ["c++", "cpp", "cuda", "hip"])]
    C,
    /// Rust
    #[value(alias = "rs")]
    Rust,
    /// WGSL
    Wgsl,
    /// Python, which is valid in Triton
    #[value(aliases = ["py", "triton"])]
    Python,
    /// The layout as a C++ CuTe type
    Cute,
    /// The layout as a CuTe DSL call
    CuteDsl,
    /// The layout as a tensor-layouts call
    TensorLayouts,
}

#[derive(Clone, Copy, ValueEnum)]
enum Int {
    I32,
    U32,
    I64,
    U64,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let layout: SymbolicLayout = evaluate(&arguments.expression)?;
    let text = match arguments.lang {
        Lang::C => source(arguments, &layout, Language::C),
        Lang::Rust => source(arguments, &layout, Language::Rust),
        Lang::Wgsl => source(arguments, &layout, Language::Wgsl),
        Lang::Python => source(arguments, &layout, Language::Python),
        Lang::Cute => for_peer(arguments, &layout, Peer::Cute),
        Lang::CuteDsl => for_peer(arguments, &layout, Peer::CuteDsl),
        Lang::TensorLayouts => for_peer(arguments, &layout, Peer::TensorLayouts),
    };
    Ok(writeln!(out, "{}", text?.trim_end())?)
}

fn source(arguments: &Arguments, layout: &SymbolicLayout, to: Language) -> Result<String, Failure> {
    let (rank, found) = (layout.rank(), arguments.tile.len());
    if found != 0 && found != rank {
        let reason =
            format!("--tile needs an extent for each of the {rank} modes, and has {found}");
        return Err(Failure::refused(reason));
    }
    index_code(arguments, layout, to).map_err(|error| match error {
        EmitError::DoesNotFit { .. } | EmitError::Overflow { .. }
            if layout.inputs().count() > 0 =>
        {
            Failure::refused(format!(
                "{error}\n  --range bounds a run-time integer, as in n=1..=4096"
            ))
        }
        _ => Failure::refused(error),
    })
}

fn for_peer(arguments: &Arguments, layout: &SymbolicLayout, peer: Peer) -> Result<String, Failure> {
    let Arguments { coords, range, tile, int, .. } = arguments;
    if !(coords.is_empty() && range.is_empty() && tile.is_empty() && int.is_none()) {
        return Err(Failure::refused(format!(
            "--coords, --range, --tile and --int are for index code, and {peer} gets the layout"
        )));
    }
    peer.write(*layout).map_err(Failure::refused)
}

fn index_code(
    arguments: &Arguments,
    layout: &SymbolicLayout,
    language: Language,
) -> Result<String, EmitError> {
    let target = arguments.int.map_or(language.into(), |int| {
        let int_type = [IntType::I32, IntType::U32, IntType::I64, IntType::U64][int as usize];
        Target::only(language, int_type)
    });
    let mut indexer = Indexer::new(*layout);
    for (name, values) in &arguments.range {
        let variable = Expr::variable(name, values.clone())?;
        let value =
            if values.start() == values.end() { (*values.start()).into() } else { variable };
        indexer = indexer.with_input(name, value)?;
    }
    let index = unused_name("i", &indexer);
    let names: Vec<&str> = arguments.coords.iter().map(|name| name.trim()).collect();
    let names = if names.is_empty() { &[index.as_str()] } else { &names[..] };
    let (code, mut parameters) = if arguments.tile.is_empty() {
        let coordinate = indexer.variables(names)?;
        (indexer.code(&coordinate)?, coordinate)
    } else {
        tiled(&indexer, &arguments.tile, names)?
    };
    if arguments.inline {
        let offset = match &parameters[..] {
            _ if !arguments.tile.is_empty() => None,
            [index] => indexer.at_index(index).ok(),
            coordinate => indexer.at(coordinate).ok(),
        };
        return match offset {
            Some(offset) => offset.to_source(target),
            None => Ok(code.to_statements(target)?.join("\n")),
        };
    }
    let varies = |value: &&Expr| value.range().is_ok_and(|values| values.start() < values.end());
    parameters.extend(indexer.inputs().map(|(_, value)| value).filter(varies).cloned());
    let function = code.to_function(&arguments.name, parameters, target)?;
    let marker = if language == Language::Python { "#" } else { "//" };
    Ok(format!("{marker} {layout}\n{function}"))
}

/// The value and the predicate of an element of a tile, and the variables that say which.
fn tiled(indexer: &Indexer, tile: &[i64], names: &[&str]) -> Result<(Code, Vec<Expr>), EmitError> {
    let sizes = indexer.mode_sizes();
    let (mut variables, mut within) = (Vec::new(), Vec::new());
    if let [index] = names {
        let size = tile.iter().fold(Expr::from(1), |size, &extent| size * extent);
        let mut rest = Expr::variable(index, 0..*size.range()?.end())?;
        variables.push(rest.clone());
        for &extent in tile {
            within.push(&rest % extent);
            rest = rest / extent;
        }
    } else if names.len() == tile.len() {
        for (name, &extent) in names.iter().zip(tile) {
            variables.push(Expr::variable(name, 0..extent)?);
        }
        within.clone_from(&variables);
    } else {
        return Err(EmitError::RankMismatch { found: names.len(), expected: tile.len() });
    }
    let mut coordinate = Vec::new();
    for (mode, (size, &extent)) in sizes.iter().zip(tile).enumerate() {
        let count = *size.ceil_div(extent).range()?.end();
        let number = Expr::variable(&unused_name(&format!("tile{mode}"), indexer), 0..count)?;
        coordinate.push(&number * extent + &within[mode]);
        variables.push(number);
    }
    Ok((indexer.code(&coordinate)?.predicate("live", &indexer.contains(&coordinate)?), variables))
}

/// `name`, with as many `_` after it as it takes to differ from the run-time integers.
fn unused_name(name: &str, indexer: &Indexer) -> String {
    let mut name = name.to_owned();
    while indexer.inputs().any(|(taken, _)| taken == name) {
        name.push('_');
    }
    name
}

fn named_range(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    let integer = |text: &str| {
        text.trim().parse::<i64>().map_err(|error| format!("{text:?} is no integer: {error}"))
    };
    let (name, values) = text.split_once('=').ok_or("write it as in n=1..=4096 or n=300")?;
    let values = match values.split_once("..") {
        None => integer(values)?..=integer(values)?,
        Some((low, high)) => match high.strip_prefix('=') {
            Some(high) => integer(low)?..=integer(high)?,
            None => integer(low)?..=integer(high)?.saturating_sub(1),
        },
    };
    Ok((name.trim().trim_start_matches('?').to_owned(), values))
}

fn extent(text: &str) -> Result<i64, &'static str> {
    // clap has split the list already, so its brackets are on the first and the last.
    let digits = text.trim().trim_start_matches(['(', '<']).trim_end_matches([')', '>']);
    let extent = digits.trim().parse().ok().filter(|&extent| extent > 0);
    extent.ok_or("write positive integers with commas between them, as in 128,64")
}
