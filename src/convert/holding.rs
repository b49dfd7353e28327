//! Which bytes of a tile each thread has.

use std::prelude::rust_2024::*;

use super::span::Span;
use crate::linear::{Axis, LinearLayout};

/// The bits that number a byte within a register of 32 bits.
pub(super) const WORD: usize = 2;

/// A layout in registers whose unit is a byte, so that all widths of elements are planned alike.
/// The number of a byte is the 1-D coordinate of its element, followed by its place in that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Holding {
    pub(super) registers: Vec<u64>,
    /// The lanes, and then the warps.
    pub(super) threads: Vec<u64>,
}

impl Holding {
    pub(super) fn of(layout: &LinearLayout, element_bits: u32) -> Self {
        let shift = (element_bits / 8).ilog2();
        let columns = |input| layout.columns_of(input).iter().map(move |column| column << shift);
        Self {
            registers: (0..shift).map(|bit| 1 << bit).chain(columns(Axis::Register)).collect(),
            threads: columns(Axis::Lane).chain(columns(Axis::Warp)).collect(),
        }
    }

    /// The same without the registers that repeat others.
    pub(super) fn distinct(&self) -> Self {
        Self { registers: Span::basis(&self.registers), threads: self.threads.clone() }
    }

    /// What each bit of a thread's number changes, if it is to hold the `other` threads' bytes.
    pub(super) fn differences(&self, other: &[u64]) -> Vec<u64> {
        self.threads.iter().zip(other).map(|(own, other)| own ^ other).collect()
    }

    /// The number of selects in a row that choose a register for these `threads`.
    pub(super) fn selects(&self, threads: &[u64]) -> usize {
        Span::basis(&self.differences(threads)).len()
    }

    /// Whether the `target` needs only what is held within each group of threads that differ in
    /// so many low `bits`: by a thread alone, or by a warp.
    pub(super) fn covers(&self, target: &Self, bits: usize) -> bool {
        let near = Span::of(&[&self.registers, &self.threads[..bits]]);
        near.contains_all(&target.registers)
            && near.contains_all(&self.differences(&target.threads))
    }

    /// The number of words that its registers fill.
    pub(super) fn words(&self) -> usize {
        1 << self.registers.len().saturating_sub(WORD)
    }
}

/// Finds a byte that a thread of one holding and a thread of another both have.
pub(super) struct Meeting(Span);

impl Meeting {
    pub(super) fn new(first: &[u64], second: &[u64]) -> Self {
        Self(Span::projection(second, first))
    }

    /// A byte that differs from `first` by the first's registers, and from `second` by the second's.
    pub(super) fn at(&self, first: u64, second: u64) -> Option<u64> {
        self.0.contains(first ^ second).then(|| first ^ self.0.tag(first ^ second))
    }
}
