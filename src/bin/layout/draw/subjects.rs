//! From an expression and the options to the picture that they ask for.

use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{self, Atom, Entry};
use layout_dsl::draw::{Banks, Grid, OffsetColors, Picture, ThreadColors, Threads};

use super::arguments::{Arguments, ColorBy, Labels};
use super::atoms;
use crate::failure::{Failure, evaluate, evaluate_shape, evaluate_tv};

const GRID_OPTIONS: [&str; 10] = [
    "color-by",
    "modulo",
    "color-layout",
    "palette",
    "labels",
    "values",
    "slice",
    "nested",
    "transpose",
    "before-after",
];

pub(super) fn picture(arguments: &Arguments, subject: &str) -> Result<Picture, Failure> {
    let layout = match evaluate(subject) {
        Ok(layout) => layout,
        Err(failure) => match catalogue::find(subject).map(Entry::atom) {
            Ok(Atom::Mma(atom)) => return atoms::mma(arguments, &atom),
            Ok(Atom::Copy(atom)) => return atoms::copy(arguments, &atom),
            Ok(Atom::Smem(atom)) => {
                let layout = atom.layout(atoms::element_bits(arguments)?)?;
                if arguments.hardware.is_none() {
                    arguments.allow_only(
                        "a shared-memory atom",
                        &[&GRID_OPTIONS[..], &["element-bits"]].concat(),
                    )?;
                    return Ok(grid(arguments, &layout)?.draw()?);
                }
                layout
            }
            Err(error) if is_name(subject) => return Err(Failure::refused(error)),
            _ => return Err(failure),
        },
    };
    if let Some(hardware) = arguments.hardware {
        arguments.allow_only("banks", &["hardware", "element-bits", "before-after"])?;
        let element_bits = arguments.element_bits.or(Layout::swizzle_element_bits(&layout));
        let element_bits = element_bits.ok_or(Failure::usage("banks need --element-bits"))?;
        let mut banks = Banks::new(&layout, element_bits, hardware).detail(arguments.detail());
        if let Some(access) = &arguments.access {
            let access = evaluate_tv(access, &layout, Some(element_bits))?;
            banks = banks.access(&access, arguments.access_bits.unwrap_or(element_bits));
        }
        return Ok(if arguments.before_after { banks.before_and_after() } else { banks }.draw()?);
    }
    if let Some(tile) = &arguments.tile {
        let tile = evaluate_shape(tile)?;
        arguments.allow_only("a thread-value layout", &["color-by", "tile", "to", "thread-ids"])?;
        let mut threads = match optional(&arguments.to)? {
            Some(destination) => Threads::copy(&layout, &destination, &tile),
            None => Threads::new(&layout, &tile),
        };
        if let Some(ids) = optional(&arguments.thread_ids)? {
            threads = threads.thread_ids(&ids);
        }
        return finish(arguments, threads, 32);
    }
    if arguments.element_bits.is_some() {
        return Err(Failure::usage("banks need --hardware as well, such as `--hardware nvidia`"));
    }
    arguments.allow_only("a grid of offsets", &GRID_OPTIONS)?;
    Ok(grid(arguments, &layout)?.draw()?)
}

/// Whether text that is neither a layout nor an atom was more likely meant as an atom.
fn is_name(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic) && !text.contains(['(', ','])
}

pub(super) fn gemm(arguments: &Arguments, subjects: &[String]) -> Result<Picture, Failure> {
    let [a, b, c] = subjects else {
        let count = subjects.len();
        return Err(Failure::usage(format!("--gemm takes the 3 layouts A, B and C, not {count}")));
    };
    arguments.allow_only("--gemm", &["color-by", "modulo", "palette", "labels"])?;
    let [a, b, c] = [a, b, c].map(|operand| grid(arguments, &evaluate(operand)?));
    Ok(Grid::gemm(&a?, &b?, &c?)?)
}

fn grid<'a>(arguments: &'a Arguments, layout: &Layout) -> Result<Grid<'a>, Failure> {
    let colors = match (arguments.color_by, arguments.modulo, optional(&arguments.color_layout)?) {
        (None, None, None) => {
            arguments.palette.clone().map_or(OffsetColors::Auto, OffsetColors::Palette)
        }
        (_, Some(count), _) => OffsetColors::Modulo(count),
        (_, _, Some(colors)) => OffsetColors::Layout(Box::new(colors)),
        (Some(ColorBy::Offset), ..) => OffsetColors::Offset,
        (Some(ColorBy::Row), ..) => OffsetColors::Row,
        (Some(ColorBy::Column), ..) => OffsetColors::Column,
        (Some(ColorBy::None), ..) => OffsetColors::Plain,
        (Some(ColorBy::Thread | ColorBy::Value | ColorBy::Warp), ..) => {
            return Err(Failure::usage("colours by thread, value or warp need --tile or an atom"));
        }
    };
    let mut grid = Grid::new(layout).colors(colors).detail(arguments.detail());
    grid = match (&arguments.values, arguments.labels) {
        (Some(values), _) => grid.values(values),
        (_, Some(Labels::Index)) => grid.labels(|index| index),
        (_, Some(Labels::None)) => grid.labels(|_| ""),
        (_, Some(Labels::Offset) | None) => grid,
    };
    if let Some(coordinate) = &arguments.slice {
        grid = grid.slice(&evaluate(coordinate)?);
    }
    grid = arguments.highlight.into_iter().fold(grid, Grid::highlight);
    grid = arguments.background.into_iter().fold(grid, Grid::background);
    grid = if arguments.nested { grid.nested() } else { grid };
    grid = if arguments.transpose { grid.transposed() } else { grid };
    Ok(if arguments.before_after { grid.before_and_after() } else { grid })
}

/// Draws threads that form warps of `lanes`.
pub(super) fn finish(
    arguments: &Arguments,
    threads: Threads,
    lanes: usize,
) -> Result<Picture, Failure> {
    let threads = match arguments.color_by {
        None => threads,
        Some(ColorBy::Thread) => threads.colors(ThreadColors::Thread),
        Some(ColorBy::Value) => threads.colors(ThreadColors::Value),
        Some(ColorBy::Warp) => threads.colors(ThreadColors::Warp { lanes }),
        Some(_) => return Err(Failure::usage("threads are coloured by thread, value or warp")),
    };
    Ok(threads.detail(arguments.detail()).draw()?)
}

pub(super) fn optional(expression: &Option<String>) -> Result<Option<Layout>, Failure> {
    expression.as_deref().map(evaluate).transpose()
}
