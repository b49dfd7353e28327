//! What the commands of the `layout` program compute, for use without the program.
//!
//! ```
//! let report = layout_dsl::commands::info(&"(128,64):(72,1)".parse()?, None, None)?;
//! assert!(report.to_string().contains("gaps          127 of length 8\n"));
//! assert_eq!(serde_json::to_value(&report)?["cosize"], 9208);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `layout eval` and `layout explain` are [`Names::evaluate`](crate::atoms::Names::evaluate).

#![allow(non_camel_case_types, reason = "`object!` names each inferred type after its key")]

/// A value that serialises as an object of these keys, written as a struct's fields are. The keys of
/// each `..object` after a `;` join them, unless it is `None`.
macro_rules! object {
    ($($key:ident $(: $value:expr)?),* $(,)? $(; $(..$more:ident),+)?) => {{
        #[derive(serde::Serialize)]
        struct Object<$($key,)* $($($more),+)?> {
            $($key: $key,)*
            $($(#[serde(flatten)] $more: $more),+)?
        }
        Object { $($key $(: $value)?,)* $($($more),+)? }
    }};
}

mod atoms;
mod banks;
mod convert;
#[cfg(feature = "nvidia")]
mod descriptors;
mod index_code;
mod info;
mod linear;
mod prompt;
mod script;
mod warnings;

use std::prelude::rust_2024::*;
use std::{fmt, format};

pub use atoms::{atom, atoms};
pub use banks::{banks, phase, swizzle};
pub use convert::{conversion_code, convert, default_gpu, read_conversion};
#[cfg(feature = "nvidia")]
pub use descriptors::{check_operand, decoded_descriptor, descriptor, swizzle_mode, tma};
pub use index_code::IndexCode;
pub use info::info;
pub use linear::{linear, read_linear, stated_linear};
pub use prompt::{arguments, completions, help, operations};
pub use script::{ScriptError, Step, is_unfinished, script};
pub use warnings::warnings;

type Result<T> = core::result::Result<T, crate::Error>;
type Label = &'static str;

/// The answer of a command. It prints as the program's text, and serialises as its `--json`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Report<T> {
    figures: T,
    #[serde(skip)]
    text: String,
}

impl<T> fmt::Display for Report<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The text of a report, as lines whose labels make a column.
#[derive(Default)]
struct Lines(Vec<(Label, String)>);

impl Lines {
    /// Adds a line, and hands its `value` on to the figures.
    fn add<T: fmt::Display>(&mut self, label: Label, value: T) -> T {
        self.0.push((label, value.to_string()));
        value
    }

    fn beside<T>(self, figures: T) -> Report<T> {
        let width = self.0.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let lines = self.0.iter().map(|(label, text)| format!("{label:width$}  {text}\n"));
        Report { figures, text: lines.collect() }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// `count` and `noun`, in the plural unless there is one.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
