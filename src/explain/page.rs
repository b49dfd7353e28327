//! Numbered steps, with their details indented under them.

use std::format;
use std::prelude::rust_2024::*;

use crate::{Error, Layout, Leaf};

/// How many values of a layout a step lists.
const SAMPLE: usize = 12;

pub(super) struct Page {
    text: String,
    steps: usize,
    depth: usize,
}

impl Page {
    pub(super) fn new(heading: &str, operands: impl IntoIterator<Item = String>) -> Self {
        let operands = String::from_iter(operands.into_iter().map(|line| format!("  {line}\n")));
        Self { text: format!("{heading}\n{operands}"), steps: 0, depth: 0 }
    }

    pub(super) fn into_text(self) -> String {
        self.text + "\n"
    }

    pub(super) fn step(&mut self, text: String) {
        self.steps += usize::from(self.depth == 0);
        let margin = match self.depth {
            0 => format!("{:>2}. ", self.steps),
            depth => "  ".repeat(depth + 2),
        };
        self.text.push_str(&format!("{margin}{text}\n"));
    }

    /// A step, and under it those that `details` adds.
    pub(super) fn with_details<T>(
        &mut self,
        text: String,
        details: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.step(text);
        self.depth += 1;
        let result = details(self);
        self.depth -= 1;
        result
    }

    /// Says that `layout` is taken as `coalesced`, if that has fewer leaves.
    pub(super) fn coalesce(&mut self, layout: &Layout, coalesced: &Layout) {
        if coalesced.leaf_count() < layout.leaf_count() {
            self.step(format!("Coalesce {layout} to {coalesced}, which is the same function."));
        }
    }

    /// A step with named rows of values under it.
    pub(super) fn table(&mut self, text: &str, rows: &[(&str, Vec<i64>)]) {
        let names = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let values = rows.iter().flat_map(|(_, values)| values);
        let width = values.map(|value| value.to_string().len()).max().unwrap_or(0);
        self.with_details(text.into(), |page| {
            for (name, values) in rows {
                let values =
                    String::from_iter(values.iter().map(|value| format!(" {value:>width$}")));
                page.step(format!("{name:<names$} {values}"));
            }
        });
    }
}

/// The first 1-D coordinates of a layout.
pub(super) fn first_indices(layout: &Layout) -> Vec<i64> {
    (0..layout.size().min(SAMPLE) as i64).collect()
}

/// The values of a layout at these 1-D coordinates, which must not be negative.
pub(super) fn apply(layout: &Layout, indices: &[i64]) -> Result<Vec<i64>, Error> {
    indices.iter().map(|&index| layout.try_signed_at_index(index as usize)).collect()
}

/// The offsets of a layout, or the first few and the last.
pub(super) fn offsets(layout: &Layout) -> Result<String, Error> {
    let values = layout.offsets()?;
    if layout.size() <= SAMPLE {
        return Ok(joined(values, ", "));
    }
    let last = layout.try_signed_at_index(layout.size() - 1)?;
    Ok(format!("{} .. {last}", joined(values.take(4), ", ")))
}

pub(super) fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// `extent:stride`, with its `@` if it has any.
pub(super) fn text(leaf: Leaf) -> String {
    format!("{}:{}{}", leaf.extent, leaf.stride, leaf.basis)
}
