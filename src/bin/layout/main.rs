//! The `layout` program. Each subcommand is a module with its `Arguments` and a `run`.

mod atom;
mod atoms;
mod banks;
mod draw;
mod emit;
mod eval;
mod explain;
mod failure;
mod figures;
mod info;
mod names;
mod swizzle;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use failure::Failure;

/// CuTe's layout algebra, checked.
///
/// Exit status 0 is success, 1 a refused input, 2 a wrong call.
#[derive(Parser)]
#[command(name = "layout", version)]
enum Command {
    Atom(atom::Arguments),
    Atoms(atoms::Arguments),
    Banks(banks::Arguments),
    Draw(Box<draw::Arguments>),
    Emit(emit::Arguments),
    Eval(eval::Arguments),
    Explain(explain::Arguments),
    Info(info::Arguments),
    Swizzle(swizzle::Arguments),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match Command::parse() {
        Command::Atom(arguments) => atom::run(&arguments, &mut out),
        Command::Atoms(arguments) => atoms::run(&arguments, &mut out),
        Command::Banks(arguments) => banks::run(&arguments, &mut out),
        Command::Draw(arguments) => draw::run(&arguments, &mut out),
        Command::Emit(arguments) => emit::run(&arguments, &mut out),
        Command::Eval(arguments) => eval::run(&arguments, &mut out),
        Command::Explain(arguments) => explain::run(&arguments, &mut out),
        Command::Info(arguments) => info::run(&arguments, &mut out),
        Command::Swizzle(arguments) => swizzle::run(&arguments, &mut out),
    };
    let flushed = out.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
