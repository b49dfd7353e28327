//! The module `tiled`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use layout_dsl::{Error, IntTuple, Layout};
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::tiled::{GridCell, Partition, TiledCopy, TiledError, TiledMma};
use crate::api::Auto;

each!(TiledCopy {
    const fn new(atom: &CopyAtom, element_bits: u32, threads: &Layout, values: &Layout) -> Result<This, TiledError> {
        This::new(atom, element_bits, threads, values)
    }
    const fn for_mma(atom: &CopyAtom, element_bits: u32, mma: &TiledMma, operand: Operand) -> Result<This, TiledError> {
        This::for_mma(atom, element_bits, mma, operand)
    }
    const fn from_tv(atom: &CopyAtom, element_bits: u32, tile: &IntTuple, tv: &Layout) -> Result<This, TiledError> {
        This::from_tv(atom, element_bits, tile, tv)
    }
    const fn tile(this: &This) -> &IntTuple { this.tile() }
    const fn threads(this: &This) -> usize { this.threads() }
    const fn source_tv(this: &This) -> &Layout { this.source_tv() }
    const fn destination_tv(this: &This) -> &Layout { this.destination_tv() }
    const fn partition_source(this: &This, tensor: &Layout) -> Result<Partition, TiledError> {
        this.partition_source(tensor)
    }
    const fn partition_destination(this: &This, tensor: &Layout) -> Result<Partition, TiledError> {
        this.partition_destination(tensor)
    }
    const fn retile(this: &This, fragment: &Layout) -> Result<Layout, TiledError> { this.retile(fragment) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(TiledError {
    fn variants(this: This) {
        match this {
            This::Layout(a) => { let _: Error = a; }
            This::NotOneToOne { what, size, missing } => { let _: (&'static str, usize, usize) = (what, size, missing); }
            This::Rank { what, found, least, most } => { let _: (&'static str, usize, usize, usize) = (what, found, least, most); }
            This::UnevenTile { axis, tile, atom, atoms } => { let _: (char, usize, usize, usize) = (axis, tile, atom, atoms); }
            This::HugeTile { tile } => { let _: usize = tile; }
            This::Blocks { blocks } => { let _: usize = blocks; }
            This::ThreadGaps { atoms, threads } => { let _: (usize, usize) = (atoms, threads); }
            This::UnevenTensor { mode, extent, tile } => { let _: (usize, usize, usize) = (mode, extent, tile); }
            This::UnevenThreads { found, atom } => { let _: (usize, usize) = (found, atom); }
            This::UnevenValues { found, atom } => { let _: (usize, usize) = (found, atom); }
            This::SplitElement { element_bits, run_bits } => { let _: (u32, usize) = (element_bits, run_bits); }
            This::TileNotCovered { size, reached, last } => { let _: (usize, usize, usize) = (size, reached, last); }
            This::NegativeIndex { index } => { let _: i64 = index; }
            This::UnevenFragment { mode, extent, copy } => { let _: (usize, usize, usize) = (mode, extent, copy); }
            This::NoSuchThread { thread, threads } => { let _: (usize, usize) = (thread, threads); }
            _ => {}
        }
    }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + std::error::Error
            + From<Error> + Auto {
        this
    }
});

each!(GridCell {
    fn fields(this: This) -> (usize, usize, usize, usize) {
        let GridCell { row, column, thread, value, .. } = this; (row, column, thread, value)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(TiledMma {
    const fn new(atom: &MmaAtom, atom_layout: &Layout) -> Result<This, TiledError> { This::new(atom, atom_layout) }
    const fn with_tile(atom: &MmaAtom, atom_layout: &Layout, tile: [usize; 3]) -> Result<This, TiledError> {
        This::with_tile(atom, atom_layout, tile)
    }
    const fn with_permutation(atom: &MmaAtom, atom_layout: &Layout, permutation: [Option<&Layout>; 3])
            -> Result<This, TiledError> {
        This::with_permutation(atom, atom_layout, permutation)
    }
    const fn tile(this: &This) -> [usize; 3] { this.tile() }
    const fn operand_tile(this: &This, operand: Operand) -> [usize; 2] { this.operand_tile(operand) }
    const fn threads(this: &This) -> usize { this.threads() }
    const fn thread_layout(this: &This) -> &Layout { this.thread_layout() }
    const fn tv(this: &This, operand: Operand) -> Result<Layout, TiledError> { this.tv(operand) }
    const fn partition(this: &This, operand: Operand, tensor: &Layout) -> Result<Partition, TiledError> {
        this.partition(operand, tensor)
    }
    const fn fragment(this: &This, operand: Operand, tensor: &Layout) -> Result<Layout, TiledError> {
        this.fragment(operand, tensor)
    }
    fn grid(this: &This, operand: Operand) -> Result<impl Iterator<Item = GridCell> + use<>, TiledError> {
        this.grid(operand)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Partition {
    const fn layout(this: &This) -> &Layout { this.layout() }
    const fn thread_layout(this: &This) -> &Layout { this.thread_layout() }
    const fn value_layout(this: &This) -> &Layout { this.value_layout() }
    const fn slice(this: &This, thread: usize) -> Result<Layout, TiledError> { this.slice(thread) }
    const fn slice_offset(this: &This, thread: usize) -> Result<IntTuple, TiledError> { this.slice_offset(thread) }
    const fn vector_width(this: &This) -> usize { this.vector_width() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});
