//! The `layout` program: arguments and printing. What a command computes is in the library.

mod analysis;
mod atoms;
mod completions;
mod convert;
mod descriptors;
mod draw;
mod emit;
mod eval;
mod failure;
mod linear;
mod prompt;
mod script;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard};

use clap::CommandFactory;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use failure::Result;
use layout_dsl::atoms::{NameError, Names};
use layout_dsl::commands::{Report, warnings};
use layout_dsl::{FromNotation, Layout, Map, Tool};

/// CuTe's layout algebra, checked.
///
/// Without a command, at a terminal, it opens a prompt.
/// Exit status 0 is success, 1 a refused input, 2 a wrong call.
#[derive(clap::Parser)]
#[command(name = "layout", version)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    /// The tool that printed the layouts, or whose source they are, where its meaning differs
    #[arg(long, global = true, value_name = "TOOL", ignore_case = true)]
    #[arg(value_parser = one_of(Tool::ALL.iter().map(|tool| tool.name()), Tool::ALL))]
    from: Option<Tool>,
    /// A script whose names the expressions may use. It can be given several times
    #[arg(long, global = true, value_name = "FILE")]
    names: Vec<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    Atom(atoms::Atom),
    Atoms(atoms::Atoms),
    Banks(analysis::Banks),
    Completions(completions::Completions),
    Convert(convert::Convert),
    Descriptor(descriptors::Descriptor),
    Draw(Box<draw::Draw>),
    Emit(emit::Emit),
    Eval(eval::Eval),
    Explain(eval::Explain),
    Info(analysis::Info),
    Linear(linear::Linear),
    Run(script::Run),
    Swizzle(analysis::Swizzle),
    Tma(descriptors::Tma),
}

impl Command {
    fn run(self, out: &mut impl Write) -> Result {
        match self {
            Command::Atom(command) => command.run(out),
            Command::Atoms(command) => command.run(out),
            Command::Banks(command) => command.run(out),
            Command::Completions(command) => command.run(out),
            Command::Convert(command) => command.run(out),
            Command::Descriptor(command) => command.run(out),
            Command::Draw(command) => command.run(out),
            Command::Emit(command) => command.run(out),
            Command::Eval(command) => command.run(out),
            Command::Explain(command) => command.run(out),
            Command::Info(command) => command.run(out),
            Command::Linear(command) => command.run(out),
            Command::Run(command) => command.run(out),
            Command::Swizzle(command) => command.run(out),
            Command::Tma(command) => command.run(out),
        }
    }
}

impl Program {
    fn run(self, out: &mut impl Write) -> Result {
        *session() = self.from.into_iter().fold(Names::default(), Names::read_as);
        for file in &self.names {
            script::run_file(file, &mut io::sink())?;
        }
        match self.command {
            Some(command) => command.run(out),
            None if io::stdin().is_terminal() && io::stdout().is_terminal() => prompt::run(out),
            None => {
                let help = Self::command().render_help();
                Err(failure::usage(format!(
                    "give a command; the prompt needs a terminal\n\n{help}"
                )))
            }
        }
    }
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = failure::arguments::<Program>().run(out);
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

/// What holds for every text that a command reads: `--from`, and the names that scripts defined.
fn session() -> MutexGuard<'static, Names> {
    static NAMES: Mutex<Names> = Mutex::new(Names::new(None));
    NAMES.try_lock().expect("nothing that holds the names asks for them again")
}

fn names(element_bits: Option<u32>) -> Names {
    session().clone().with_element_bits(element_bits)
}

/// Says so on standard error if `text` may mean another `T` than it is read as.
fn warn<T: FromNotation + Display>(names: &Names, text: &str) {
    for warning in warnings::<T>(names, text) {
        // A warning that cannot be written must not cost the result.
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
}

/// What `reader` makes of an argument with the names. It is warned of as a `T`, and marked if refused.
fn read<T: FromNotation + Display, U>(
    text: &str,
    element_bits: Option<u32>,
    reader: impl FnOnce(&Names) -> Result<U, NameError>,
) -> Result<U> {
    let names = names(element_bits);
    warn::<T>(&names, text);
    reader(&names).map_err(|error| error.marked(text).to_string().into())
}

/// An argument in the notation, in which atoms may be named and need not repeat the `element_bits`.
fn evaluate<T: FromNotation + Display>(text: &str, element_bits: Option<u32>) -> Result<T> {
    read::<T, T>(text, element_bits, |names| names.evaluate(text))
}

/// A shape, which may also be written `64,32` or `64x32`.
fn shape<T: FromNotation + Display>(text: &str) -> Result<T> {
    let bare = || evaluate(&format!("({})", text.replace('x', ",")), None);
    let wrapped = || evaluate(&format!("({text})"), None);
    evaluate(text, None).or_else(|failure| wrapped().or_else(|_| bare()).map_err(|_| failure))
}

fn evaluate_tv(text: &str, tile: &Layout, element_bits: Option<u32>) -> Result<Map> {
    if let Some(layout) = linear::stated(text, Some(&tile.shape()))? {
        return Ok(layout.to_thread_values()?);
    }
    read::<Map, _>(text, element_bits, |names| names.thread_values(text, tile))
}

/// An option that takes one of `words`, for the value in the same place.
fn one_of<T: Copy + Send + Sync>(
    words: impl IntoIterator<Item = &'static str>,
    values: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let words = Vec::from_iter(words);
    PossibleValuesParser::new(&words).map(move |word| {
        let place = words.iter().position(|own| own.eq_ignore_ascii_case(&word));
        values[place.expect("clap checked it")]
    })
}
