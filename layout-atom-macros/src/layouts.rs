//! Evaluates and checks each distinct layout of a table once.

use std::collections::HashMap;

use layout_core::Layout;

use crate::scope::Fault;

/// A layout that a table uses.
pub(crate) struct Known {
    pub(crate) text: String,
    pub(crate) layout: Layout,
    /// Its threads, and the `n` for which it reaches exactly `0..n`, if it is a thread-value layout.
    pub(crate) cover: Option<(usize, usize)>,
}

#[derive(Default)]
pub(crate) struct Layouts {
    known: HashMap<String, Known>,
    /// The layouts that constants need as types, by their canonical text.
    typed: HashMap<String, usize>,
    /// Their declarations.
    pub(crate) types: String,
}

impl Layouts {
    pub(crate) fn get(&mut self, expression: &str) -> Result<&Known, Fault> {
        if !self.known.contains_key(expression) {
            let layout: Layout =
                expression.parse().map_err(|error| format!("in `{expression}`: {error}"))?;
            let known = Known { text: layout.to_string(), layout, cover: cover(&layout) };
            self.known.insert(expression.into(), known);
        }
        Ok(&self.known[expression])
    }

    /// A tuple of the types of layouts in canonical text, each by an alias.
    pub(crate) fn tuple(&mut self, texts: &[String]) -> String {
        let mut aliases = String::new();
        for text in texts {
            let next = self.typed.len();
            let number = *self.typed.entry(text.clone()).or_insert(next);
            if number == next {
                self.types += &format!("type L{number} = {text};");
            }
            aliases += &format!("L{number},");
        }
        format!("({aliases})")
    }
}

impl Known {
    /// Requires that the thread-value layout of `key` has the `threads`, and reaches exactly `0..size`.
    pub(crate) fn require(&self, key: &str, threads: usize, size: usize) -> Result<(), Fault> {
        let rule = "must neither skip an element nor repeat one, except by a stride of 0";
        let fault = match self.cover {
            Some(cover) if cover == (threads, size) => return Ok(()),
            Some((n, _)) if n != threads => format!("has {n} threads, but `threads` has {threads}"),
            Some((_, reach)) => format!("reaches {reach} elements, but the operand has {size}"),
            None => format!("must be (thread, value), and {rule}"),
        };
        Err(format!("`{key}` = {} {fault}", self.text))
    }
}

fn cover(layout: &Layout) -> Option<(usize, usize)> {
    let moving = layout.leaves().filter(|leaf| leaf.extent > 1 && leaf.stride != 0);
    let mut leaves = Vec::from_iter(moving.map(|leaf| (leaf.stride, leaf.extent)));
    leaves.sort();
    let reach =
        leaves.iter().try_fold(1, |n, &(stride, extent)| (stride == n).then(|| n * extent))?;
    let is_plain = layout.rank() == 2 && layout.swizzle().is_none();
    is_plain.then_some((layout.mode(0).ok()?.size(), reach as usize))
}
