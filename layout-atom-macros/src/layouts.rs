//! Evaluates and checks each distinct layout of a table once.

use std::collections::HashMap;

use layout_core::Layout;

use crate::scope::Fault;

/// A layout that a table uses.
pub(crate) struct Known {
    pub(crate) text: String,
    pub(crate) size: usize,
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
            let known =
                Known { text: layout.to_string(), size: layout.size(), cover: cover(&layout) };
            self.known.insert(expression.into(), known);
        }
        Ok(&self.known[expression])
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

/// The `n` for which the thread-value layout of `key` reaches exactly `0..n`, which must be the
/// operand's `size` if that is known.
pub(crate) fn reach(
    key: &str,
    known: &Known,
    threads: usize,
    size: Option<usize>,
) -> Result<usize, Fault> {
    let rule = "must neither skip an element nor repeat one, except by a stride of 0";
    let fault = |fault| Err(format!("`{key}` = {} {fault}", known.text));
    match known.cover.map(|(own, reach)| (own, reach, size.unwrap_or(reach))) {
        None => fault(format!("must be (thread, value), and {rule}")),
        Some((own, reach, size)) if own == threads && reach == size => Ok(reach),
        Some((own, reach, size)) if own == threads => {
            fault(format!("reaches {reach} elements, but the operand has {size}"))
        }
        Some((own, ..)) => fault(format!("has {own} threads, but `threads` has {threads}")),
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
