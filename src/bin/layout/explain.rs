//! `layout explain`.

use std::io::Write;

use layout_dsl::explain::explain;

use crate::failure::Failure;
use crate::names;

/// Show the steps of a composition, complement, inverse, divide or product, or of its refusal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout explain '(6,2):(8,2) o (4,3):(3,1)'
  layout explain 'zipped_divide((8,6):(6,1), <4,3>)'
  layout explain 'composition((4,2):(1,10), (3,2):(1,2))'")]
pub(crate) struct Arguments {
    /// The expression
    #[arg(allow_hyphen_values = true)]
    expression: String,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let text = &names::expand(&arguments.expression, None).map_err(Failure::Refused)?;
    let marked = |error: layout_dsl::Error| Failure::refused(error.marked(text));
    let explanation = explain(text).map_err(marked)?;
    write!(out, "{}", explanation.steps())?;
    Ok(writeln!(out, "Result: {}", explanation.result().map_err(marked)?)?)
}
