//! Running atoms on the CPU. Fragments lie thread after thread: value `v` of thread `t` is at
//! `t * values + v`.

mod copy;
mod mma;
mod product;

use super::AtomError;
use crate::Layout;

/// For each (thread, value) of a layout that an atom holds, its index in the operand.
#[inline]
fn owners(layout: &Layout, threads: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    let offsets = layout.offsets().expect("an atom's layouts have plain strides");
    offsets.enumerate().map(move |(i, index)| (i % threads, i / threads, index as usize))
}

#[inline]
fn require_length(
    operand: &'static str,
    found: usize,
    threads: usize,
    values: usize,
) -> Result<(), AtomError> {
    let error = AtomError::FragmentSize { operand, found, threads, values };
    if found == threads * values { Ok(()) } else { Err(error) }
}
