//! A thread-value layout turned round: who holds each element of a tile.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{format, iter, vec};

use crate::draw::model::wrap;
use crate::draw::{DrawError, MAX_OWNERS};
use crate::{Layout, Map};

/// The most characters in a line of a cell, and the most lines.
const LINE_LENGTH: usize = 16;
const LINE_COUNT: usize = 8;

const NONE: u32 = u32::MAX;

/// For each element, a chain through the 1-D coordinates of the thread-value layout.
pub(super) struct Owners {
    pub(super) threads: usize,
    pub(super) values: usize,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Owners {
    /// Refuses a tile that repeats an element, or lacks one that a thread holds.
    pub(super) fn new(thread_values: &Map, tile: &Layout) -> Result<Self, DrawError> {
        tile.try_at_index(0)?;
        let (size, span) = (thread_values.size(), tile.try_cosize()?);
        let elements = size.max(span).max(tile.size());
        if elements > MAX_OWNERS {
            return Err(DrawError::TooManyOwners { elements });
        }
        let mut in_tile = vec![false; span];
        for offset in tile.offsets()?.map(|offset| offset as usize) {
            if core::mem::replace(&mut in_tile[offset], true) {
                return Err(DrawError::TileOverlap { offset });
            }
        }
        let threads = thread_values.innermost().modes().next().map_or(1, |mode| mode.size());
        let (mut first, mut next) = (vec![NONE; span], Vec::with_capacity(size));
        for (index, offset) in thread_values.offsets()?.enumerate() {
            let Some(element) = usize::try_from(offset).ok().filter(|&at| at < span && in_tile[at])
            else {
                let (thread, value) = (index % threads, index / threads);
                return Err(DrawError::OutsideTile { thread, value, offset });
            };
            next.push(core::mem::replace(&mut first[element], index as u32));
        }
        Ok(Self { threads, values: size / threads, first, next })
    }

    /// Each (thread, value) that holds an element.
    pub(super) fn of(&self, element: usize) -> impl Iterator<Item = (usize, usize)> {
        let link = |index: u32| (index != NONE).then_some(index as usize);
        let chain =
            iter::successors(link(self.first[element]), move |&index| link(self.next[index]));
        chain.map(|index| (index % self.threads, index / self.threads))
    }
}

/// The text of a cell that names each of its (thread, value), which come in rising order.
pub(super) fn label(owners: &[(usize, usize)]) -> String {
    let mut threads_by_values = BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for held in owners.chunk_by(|a, b| a.0 == b.0) {
        let values = held.iter().map(|&(_, value)| value).collect();
        threads_by_values.entry(values).or_default().push(held[0].0);
    }
    let mut groups = Vec::from_iter(threads_by_values);
    groups.sort_by_key(|(_, threads)| threads[0]);
    let parts = groups.iter().map(|(values, threads)| [list('T', threads), list('V', values)]);
    let parts: Vec<String> = match groups.len() {
        1 => parts.flatten().collect(),
        _ => parts.map(|pair| pair.join(" ")).collect(),
    };
    let mut lines = Vec::from_iter(parts.iter().flat_map(|part| wrap(part, LINE_LENGTH)));
    let total = format!("... of {}", owners.len());
    if lines.len() > LINE_COUNT {
        lines.splice(LINE_COUNT - 1.., [total.as_str()]);
    }
    lines.join("\n")
}

/// Rising numbers, with `0-3` for a range and `0,4..28` for equal steps.
pub(super) fn list(prefix: char, mut numbers: &[usize]) -> String {
    let mut items = Vec::new();
    while let [first, rest @ ..] = numbers {
        let step = rest.first().map_or(0, |second| second - first);
        let steps = numbers.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
        let (item, taken) = match (step, steps, numbers[steps]) {
            (1, 2.., last) => (format!("{first}-{last}"), steps + 1),
            (_, 3.., last) => (format!("{first},{}..{last}", first + step), steps + 1),
            _ => (first.to_string(), 1),
        };
        items.push(item);
        numbers = &numbers[taken..];
    }
    format!("{prefix}{}", items.join(","))
}
