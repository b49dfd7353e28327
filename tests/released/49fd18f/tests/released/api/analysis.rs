//! The module `analysis`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::str::FromStr;
use layout_dsl::{Error, IntTuple, Layout, Swizzle, analysis};
use layout_dsl::analysis::{Access, AliasingProfile, BankConflicts, Coalescing, Footprint, GapProfile, GlobalMemory,
    Hardware, Lanes, Padding, Permutation, Phase, Phases, Request, SwizzleChoice};
use crate::api::Auto;

fn coalescing(tile: &Layout, tv: &Layout, element_bits: u32, access_bits: u32, memory: GlobalMemory)
        -> Result<Coalescing, Error> {
    analysis::coalescing(tile, tv, element_bits, access_bits, memory)
}
fn global_requests(tile: &Layout, tv: &Layout, element_bits: u32, access_bits: u32, memory: GlobalMemory)
        -> Result<impl Iterator<Item = Request> + use<>, Error> {
    analysis::global_requests(tile, tv, element_bits, access_bits, memory)
}
const fn bank_conflicts(smem: &Layout, tv: &Layout, element_bits: u32, access_bits: u32, hardware: Hardware)
        -> Result<BankConflicts, Error> {
    analysis::bank_conflicts(smem, tv, element_bits, access_bits, hardware)
}
const fn bank_phases(smem: &Layout, tv: &Layout, element_bits: u32, access_bits: u32, hardware: Hardware)
        -> Result<Phases, Error> {
    analysis::bank_phases(smem, tv, element_bits, access_bits, hardware)
}
const fn best_swizzle(tile: &Layout, element_bits: u32, accesses: &[Access]) -> Result<SwizzleChoice, Error> {
    analysis::best_swizzle(tile, element_bits, accesses)
}
const fn conflict_free(tile: &Layout, element_bits: u32, accesses: &[Access]) -> Result<Layout, Error> {
    analysis::conflict_free(tile, element_bits, accesses)
}
const fn contiguity(layout: &Layout) -> Result<usize, Error> { analysis::contiguity(layout) }
const fn functionally_equal(first: &Layout, second: &Layout) -> Result<bool, Error> {
    analysis::functionally_equal(first, second)
}
const fn is_bijective(layout: &Layout) -> Result<bool, Error> { analysis::is_bijective(layout) }
const fn is_injective(layout: &Layout) -> Result<bool, Error> { analysis::is_injective(layout) }
const fn is_surjective(layout: &Layout) -> Result<bool, Error> { analysis::is_surjective(layout) }
const fn is_surjective_onto(layout: &Layout, size: usize) -> Result<bool, Error> {
    analysis::is_surjective_onto(layout, size)
}
const fn thread_vector_width(tile: &Layout, tv: &Layout) -> Result<usize, Error> {
    analysis::thread_vector_width(tile, tv)
}
const fn vector_width(layout: &Layout) -> Result<usize, Error> { analysis::vector_width(layout) }
fn from_f2_matrix(columns: &[u64], shape: &IntTuple) -> Result<Layout, Error> {
    analysis::from_f2_matrix(columns, shape)
}
fn to_f2_matrix(layout: &Layout) -> Result<Vec<u64>, Error> { analysis::to_f2_matrix(layout) }
fn fixed_points(layout: &Layout) -> Result<Vec<usize>, Error> { analysis::fixed_points(layout) }
fn image(layout: &Layout) -> Result<Vec<i64>, Error> { analysis::image(layout) }
fn offset_table(layout: &Layout) -> Result<BTreeMap<i64, Vec<usize>>, Error> { analysis::offset_table(layout) }
fn thread_strides(tile: &Layout, tv: &Layout) -> Result<Vec<BTreeSet<i64>>, Error> {
    analysis::thread_strides(tile, tv)
}
fn aliasing_profile(layout: &Layout) -> Result<AliasingProfile, Error> { analysis::aliasing_profile(layout) }
fn footprint(layout: &Layout) -> Result<Footprint, Error> { analysis::footprint(layout) }
fn gap_profile(layout: &Layout) -> Result<GapProfile, Error> { analysis::gap_profile(layout) }

each!(Coalescing {
    fn fields(this: This) -> (u64, u64, u64, u64, u64, Request) {
        let Coalescing { requests, sectors, lines, bytes_requested, bytes_moved, worst, .. } = this; (requests, sectors, lines, bytes_requested, bytes_moved, worst)
    }
    fn efficiency(this: &This) -> f64 { this.efficiency() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(GlobalMemory {
    fn fields(this: This) -> (u32, u32, u32) {
        let GlobalMemory { lanes, sector_bytes, line_bytes, .. } = this; (lanes, sector_bytes, line_bytes)
    }
    const fn NVIDIA() -> This { This::NVIDIA }
    const fn new(lanes: u32, sector_bytes: u32, line_bytes: u32) -> This { This::new(lanes, sector_bytes, line_bytes) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Request {
    fn fields(this: This) -> (u64, u64, u64, u64, u64, u64) {
        let Request { warp, value, sectors, lines, bytes_requested, bytes_moved, .. } = this; (warp, value, sectors, lines, bytes_requested, bytes_moved)
    }
    fn efficiency(this: &This) -> f64 { this.efficiency() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Access {
    fn fields(this: This) -> (Layout, u32, Hardware) {
        let Access { tv, bits, hardware, .. } = this; (tv, bits, hardware)
    }
    const fn new(tv: &Layout, bits: u32, hardware: Hardware) -> This { This::new(tv, bits, hardware) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(BankConflicts {
    fn fields(this: This) -> (usize, Phase, u32) {
        let BankConflicts { degree, worst, widest_access_bits, .. } = this; (degree, worst, widest_access_bits)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Hardware {
    fn variants(this: This) {
        match this {
            This::Nvidia | This::Cdna3Read | This::Cdna3Write | This::Cdna4Read => {}
            _ => {}
        }
    }
    const fn ALL() -> &'static [This] { This::ALL }
    const fn name(this: This) -> &'static str { this.name() }
    const fn lanes(this: This) -> usize { this.lanes() }
    const fn banks(this: This) -> usize { this.banks() }
    const fn bank(this: This, offset: i64, element_bits: u32) -> usize { this.bank(offset, element_bits) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error> + Auto {
        this
    }
});

each!(Lanes {
    const fn contains(this: This, lane: usize) -> bool { this.contains(lane) }
    const fn len(this: This) -> usize { this.len() }
    const fn is_empty(this: This) -> bool { this.is_empty() }
    fn iter(this: This) -> impl DoubleEndedIterator<Item = usize> + Clone { this.iter() }
    fn traits(this: This) -> impl Clone + Copy + Default + PartialEq + Eq + Hash + Display + Debug + Auto { this }
});

each!(Padding {
    fn fields(this: This) -> (usize, Layout, usize) {
        let Padding { elements, layout, degree, .. } = this; (elements, layout, degree)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Phase {
    fn fields(this: This) -> (usize, usize, Lanes, usize, usize, Lanes, Lanes) {
        let Phase { warp, value, lanes, degree, bank, at_bank, colliding, .. } = this; (warp, value, lanes, degree, bank, at_bank, colliding)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Phases {
    fn traits(this: This) -> impl Clone + Debug + Iterator<Item = Phase> + FusedIterator + Auto { this }
});

each!(SwizzleChoice {
    fn fields(this: This) -> (Swizzle, Layout, usize, Option<Padding>) {
        let SwizzleChoice { swizzle, layout, degree, padding, .. } = this; (swizzle, layout, degree, padding)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Permutation {
    fn new(layout: &Layout) -> Result<This, Error> { This::new(layout) }
    fn cycles(this: &This) -> impl ExactSizeIterator<Item = &[usize]> + Clone { this.cycles() }
    fn order(this: &This) -> Option<u128> { this.order() }
    fn is_even(this: &This) -> bool { this.is_even() }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(AliasingProfile {
    fn fields(this: This) -> BTreeMap<u64, u64> { let AliasingProfile { ways, .. } = this; ways }
    fn worst(this: &This) -> u64 { this.worst() }
    fn aliased_offsets(this: &This) -> u64 { this.aliased_offsets() }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Footprint {
    fn fields(this: This) -> (u64, u64, i64, i64) {
        let Footprint { size, distinct, lowest, highest, .. } = this; (size, distinct, lowest, highest)
    }
    const fn span(this: &This) -> u64 { this.span() }
    const fn holes(this: &This) -> u64 { this.holes() }
    fn reuse(this: &This) -> f64 { this.reuse() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(GapProfile {
    fn fields(this: This) -> (BTreeMap<u64, u64>, BTreeMap<u64, u64>) {
        let GapProfile { runs, gaps, .. } = this; (runs, gaps)
    }
    fn run_count(this: &This) -> u64 { this.run_count() }
    fn largest_gap(this: &This) -> u64 { this.largest_gap() }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Auto { this }
});
