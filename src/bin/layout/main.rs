//! The `layout` program: arguments and printing. What a command computes is in the library.

mod analysis;
mod atoms;
mod draw;
mod emit;
mod eval;
mod failure;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use failure::Result;
use layout_dsl::atoms::Names;
use layout_dsl::commands::Report;
use layout_dsl::{FromNotation, Layout};

/// CuTe's layout algebra, checked.
///
/// Exit status 0 is success, 1 a refused input, 2 a wrong call.
#[derive(clap::Parser)]
#[command(name = "layout", version)]
enum Command {
    Atom(atoms::Atom),
    Atoms(atoms::Atoms),
    Banks(analysis::Banks),
    Draw(Box<draw::Draw>),
    Emit(emit::Emit),
    Eval(eval::Eval),
    Explain(eval::Explain),
    Info(analysis::Info),
    Swizzle(analysis::Swizzle),
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match failure::arguments() {
        Command::Atom(command) => command.run(out),
        Command::Atoms(command) => command.run(out),
        Command::Banks(command) => command.run(out),
        Command::Draw(command) => command.run(out),
        Command::Emit(command) => command.run(out),
        Command::Eval(command) => command.run(out),
        Command::Explain(command) => command.run(out),
        Command::Info(command) => command.run(out),
        Command::Swizzle(command) => command.run(out),
    };
    let flushed = out.flush().map_err(Into::into);
    result.and(flushed).map_or_else(failure::report, |()| ExitCode::SUCCESS)
}

fn print(report: Report<impl serde::Serialize>, json: bool, out: &mut impl Write) -> Result {
    if !json {
        return Ok(write!(out, "{report}")?);
    }
    serde_json::to_writer(&mut *out, &report).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// An argument in the notation, in which atoms may be named and need not repeat the `element_bits`.
fn evaluate<T: FromNotation>(text: &str, element_bits: Option<u32>) -> Result<T> {
    Names::new(element_bits).evaluate(text).map_err(|error| error.marked(text).to_string().into())
}

fn evaluate_tv(text: &str, tile: &Layout, element_bits: Option<u32>) -> Result<Layout> {
    let tv = Names::new(element_bits).thread_values(text, tile);
    tv.map_err(|error| error.marked(text).to_string().into())
}

/// An option that takes one of `words`, for the value in the same place.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    words: [&'static str; N],
    values: [T; N],
) -> impl TypedValueParser<Value = T> {
    let place = move |word: String| words.iter().position(|own| own.eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(words).map(move |word| values[place(word).expect("clap checked it")])
}
