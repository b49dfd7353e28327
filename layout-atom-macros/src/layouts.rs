//! Evaluates and checks each distinct layout of a table once.

use std::collections::HashMap;

use layout_core::Layout;

use crate::scope::Fault;

/// A layout that a table uses.
pub(crate) struct Known {
    pub(crate) text: String,
    layout: Layout,
    /// Its threads, and the `n` for which it reaches exactly `0..n`, if it is a thread-value layout.
    cover: Option<(usize, usize)>,
}

#[derive(Default)]
pub(crate) struct Layouts {
    known: HashMap<String, Known>,
    /// The layouts that constants need as types, by their canonical text.
    typed: HashMap<String, usize>,
    pub(crate) types: Vec<String>,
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

    pub(crate) fn size(&mut self, expression: &str) -> Result<usize, Fault> {
        Ok(self.get(expression)?.layout.size())
    }

    /// The number of elements that a thread-value layout reaches.
    pub(crate) fn reach(&mut self, key: &str, text: &str, threads: usize) -> Result<usize, Fault> {
        match self.get(text)?.cover {
            Some((found, reach)) if found == threads => Ok(reach),
            Some((found, _)) => {
                Err(format!("`{key}` = {text} has {found} threads, but `threads` has {threads}"))
            }
            None => Err(format!(
                "`{key}` = {text} must be (thread, value), and must neither skip an element nor \
                 repeat one, except by a stride of 0"
            )),
        }
    }

    /// Requires that a thread-value layout reaches exactly `0..elements`.
    pub(crate) fn require(
        &mut self,
        key: &str,
        text: &str,
        threads: usize,
        elements: usize,
    ) -> Result<(), Fault> {
        match self.reach(key, text, threads)? {
            reach if reach == elements => Ok(()),
            reach => Err(format!(
                "`{key}` = {text} reaches {reach} elements, but the operand has {elements}"
            )),
        }
    }

    /// A tuple of the layouts' types, each by an alias.
    pub(crate) fn tuple(&mut self, texts: &[String]) -> Result<String, Fault> {
        let mut aliases = Vec::new();
        for text in texts {
            if !self.typed.contains_key(text) {
                let layout = self.get(text)?.text.clone();
                self.typed.insert(text.clone(), self.types.len());
                self.types.push(layout);
            }
            aliases.push(format!("L{}", self.typed[text]));
        }
        Ok(format!("({})", aliases.join(", ")))
    }
}

fn cover(layout: &Layout) -> Option<(usize, usize)> {
    let mut leaves: Vec<_> =
        layout.leaves().filter(|leaf| leaf.extent > 1 && leaf.stride != 0).collect();
    leaves.sort_by_key(|leaf| leaf.stride);
    let step =
        |reach, leaf: &layout_core::Leaf| (leaf.stride == reach).then(|| reach * leaf.extent);
    let reach = leaves.iter().try_fold(1, step)?;
    let is_plain = layout.rank() == 2 && layout.swizzle().is_none();
    is_plain.then_some((layout.mode(0).ok()?.size(), reach as usize))
}
