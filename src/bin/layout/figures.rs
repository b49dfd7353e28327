//! What the commands that report figures share: one list of them, printed as text or as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::{Map, Value};

/// Figures for a program, and lines for a person.
#[derive(Default)]
pub(crate) struct Figures {
    object: Map<String, Value>,
    lines: Vec<(&'static str, String)>,
}

impl Figures {
    /// Adds a field to the JSON.
    pub(crate) fn field(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.object.insert(key.into(), value.into());
        self
    }

    /// Adds a line to the text.
    pub(crate) fn line(&mut self, label: &'static str, text: impl Display) -> &mut Self {
        self.lines.push((label, text.to_string()));
        self
    }

    /// Adds a figure to both. Its key is its label, with `_` for each space.
    pub(crate) fn both(&mut self, label: &'static str, value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        match &value {
            Value::Bool(truth) => self.line(label, if *truth { "yes" } else { "no" }),
            Value::String(text) => self.line(label, text),
            other => self.line(label, other),
        };
        self.field(&label.replace(' ', "_"), value)
    }

    pub(crate) fn write(self, json: bool, out: &mut impl Write) -> io::Result<()> {
        if json {
            return writeln!(out, "{}", Value::Object(self.object));
        }
        let width = self.lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        self.lines.iter().try_for_each(|(label, text)| writeln!(out, "{label:width$}  {text}"))
    }
}

/// A degree in words.
pub(crate) fn degree(degree: usize) -> String {
    if degree == 1 {
        "1 (conflict-free)".into()
    } else {
        format!("{degree} ({degree}-way conflict)")
    }
}

/// `count` and `noun`, in the plural unless there is one.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
