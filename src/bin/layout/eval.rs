//! `layout eval` and `layout explain`.

use std::io::{self, BufRead, BufReader, Read, Write};

use layout_dsl::Value;
use layout_dsl::commands::stated_linear;
use layout_dsl::explain::Explanation;
use layout_dsl::limits::MAX_TEXT;

use crate::failure::Result;
use crate::{evaluate, linear, names, read, warn};

/// Print the canonical result of an expression
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout eval 'zipped_divide((8,6):(6,1), <4,3>)'
  layout eval 'tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64))'
  layout eval 'tile_to_shape(Layout_K_SW128_Atom<16>, (128,64))'
  layout eval 'right_inverse(SM80_16x8x16_F32F16F16F32_TN.a)'
  layout eval - < expressions.txt")]
pub(crate) struct Eval {
    /// The expression, or `-` for one result per line of standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,
}

impl Eval {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        match &*self.expression {
            "-" => run_lines(out),
            text => Ok(match linear::stated(text, None)? {
                Some(layout) => writeln!(out, "{layout}"),
                None => writeln!(out, "{}", evaluate::<Value>(text, None)?),
            }?),
        }
    }
}

/// Show the steps of a composition, complement, inverse, divide or product, or of its refusal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout explain '(6,2):(8,2) o (4,3):(3,1)'
  layout explain 'zipped_divide((8,6):(6,1), <4,3>)'
  layout explain 'composition((4,2):(1,10), (3,2):(1,2))'")]
pub(crate) struct Explain {
    /// The expression
    #[arg(allow_hyphen_values = true)]
    expression: String,
}

impl Explain {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let text = &self.expression;
        let worked = read::<Value, Explanation>(text, None, |names| names.evaluate(text))?;
        write!(out, "{}", worked.steps())?;
        let result = worked.result().map_err(|error| error.marked(text).to_string())?;
        Ok(writeln!(out, "Result: {result}")?)
    }
}

/// Answers every line, and fails at the end if any was refused.
fn run_lines(out: &mut impl Write) -> Result {
    let mut input = BufReader::new(io::stdin().lock());
    let (mut line, mut answered, mut refused) = (Vec::new(), 0_u64, 0_u64);
    let names = names(None);
    let unreadable = |error| format!("cannot read standard input: {error}");
    while read_line(&mut input, &mut line).map_err(unreadable)? {
        let text = String::from_utf8_lossy(&line);
        let is_cut = line.len() > MAX_TEXT;
        // A carriage return alone ends a line too.
        for text in text.split(|character| character == '\r' && !is_cut) {
            let content = text.trim_start_matches('\u{feff}').trim();
            if content.starts_with('#') || content.is_empty() && !is_cut {
                continue;
            }
            let value = match stated_linear(text, None).transpose() {
                Some(layout) => in_words(layout),
                None => {
                    warn::<Value>(&names, text);
                    in_words(names.evaluate::<Value>(text))
                }
            };
            (answered, refused) = (answered + 1, refused + u64::from(value.is_err()));
            match value {
                Ok(value) => writeln!(out, "{value}")?,
                Err(error) => writeln!(out, "error: {error}")?,
            }
        }
        // Whoever sends a line at a time waits for its answer.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
    }
    if refused > 0 {
        Err(format!("{refused} of {answered} expressions were refused"))?;
    }
    Ok(())
}

fn in_words(result: Result<impl ToString, impl ToString>) -> Result<String, String> {
    result.map(|value| value.to_string()).map_err(|error| error.to_string())
}

/// Reads a line, of which it keeps only enough to see that it is too long.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(MAX_TEXT as u64 + 1).read_until(b'\n', line)?;
    if line.len() > MAX_TEXT && line.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}
