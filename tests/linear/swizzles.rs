use fastrand::Rng;
use layout_dsl::analysis::{Access, Analysis, Hardware, best_swizzle, linear_swizzle};
use layout_dsl::{Layout, Map};

use crate::floor::assert_floors;
use crate::for_cases;

/// Threads that take the `bits` of an index in any order, with the lowest as one vector.
fn access(
    random: &mut Rng,
    bits: usize,
    element_bits: u32,
    access_bits: u32,
    hardware: Hardware,
) -> Access {
    let (vector, lanes) =
        ((access_bits / element_bits).ilog2() as usize, hardware.lanes().ilog2() as usize);
    let mut steps = Vec::from_iter((0..bits).map(|bit| 1 << bit));
    random.shuffle(&mut steps[vector..]);
    let threads = Vec::from_iter(steps.drain(vector..vector + lanes));
    let modes = [threads, steps].map(|steps| Layout::flat(&vec![2; steps.len()], &steps).unwrap());
    Access::new(&Layout::from_modes(&modes).unwrap(), access_bits, hardware)
}

fn degree(smem: &Map, element_bits: u32, accesses: &[Access]) -> usize {
    let smem = Analysis::of(smem).unwrap();
    let of = |one: &Access| {
        smem.bank_conflicts(one.tv, element_bits, one.bits, one.hardware).unwrap().degree
    };
    accesses.iter().map(of).max().unwrap()
}

#[test]
fn any_two_accesses_of_one_width_are_freed() {
    let (tile, mut beyond_swizzles) = (Layout::flat(&[64, 32], &[1, 64]).unwrap(), 0);
    for_cases(60, |random| {
        let (hardware, bits) = [
            (Hardware::Nvidia, 32),
            (Hardware::Nvidia, 128),
            (Hardware::Cdna3Read, 128),
            (Hardware::Cdna4Read, 128),
        ][random.usize(..4)];
        let accesses = [0, 1].map(|_| access(random, 11, 16, bits, hardware));
        let smem = linear_swizzle(&tile, 16, &accesses).unwrap().unwrap();
        assert_eq!(degree(&smem, 16, &accesses), 1, "{smem}");
        assert!(Analysis::of(smem).unwrap().is_bijective().unwrap(), "{smem}");
        beyond_swizzles += usize::from(best_swizzle(&tile, 16, &accesses).unwrap().degree > 1);
    });
    assert_floors([beyond_swizzles], [20]);
}

/// A tile of 64 words has one bit above the banks, so a matrix is as good as the offset that it
/// sends there, and that must be no XOR of the offsets of a warp.
#[test]
fn it_gives_up_only_where_no_matrix_serves() {
    let (tile, mut counts) = (Layout::strided(64, 1).unwrap(), [0, 0]);
    for_cases(200, |random| {
        let accesses = Vec::from_iter((0..random.u8(1..6)).map(|_| {
            let one = access(random, 6, 32, 32, Hardware::Nvidia);
            let mixed = format!("Sw<1,{},{}> o {}", random.u8(..3), random.u8(1..4), one.tv);
            Access::new(&mixed.parse().unwrap(), 32, Hardware::Nvidia)
        }));
        let is_apart =
            |step| accesses.iter().all(|one| (0..32).all(|lane| one.tv.at_index(lane) != step));
        let found = linear_swizzle(&tile, 32, &accesses).unwrap();
        assert_eq!(found.is_some(), (1..64).any(is_apart), "{accesses:?}");
        counts[usize::from(found.is_some())] += 1;
    });
    assert_floors(counts, [3, 100]);
}

#[test]
fn a_tile_need_not_be_a_power_of_two() {
    let tile = "(96,32):(32,1)".parse().unwrap();
    let accesses = ["(32,96):(96,1)", "(32,96):(1,32)", "((8,4),4):((384,8),96)"]
        .map(|tv| Access::new(&tv.parse().unwrap(), 32, Hardware::Nvidia));
    let smem = linear_swizzle(&tile, 32, &accesses).unwrap().unwrap();
    assert_eq!((degree(&smem, 32, &accesses), smem.try_cosize()), (1, Ok(96 * 32)));
}

#[test]
fn a_negative_shift_is_found_where_it_does_better() {
    // Bits 7 and 10 are too far apart for one field, but each comes with a bit within the word.
    let bytes = Access::new(&"((2,2,8),1):((129,1026,16),0)".parse().unwrap(), 8, Hardware::Nvidia);
    let choice = best_swizzle(&Layout::strided(2048, 1).unwrap(), 8, &[bytes]).unwrap();
    assert_eq!((choice.swizzle.to_string(), choice.degree), ("Sw<2,0,-2>".into(), 1));
    assert_eq!(degree(&Map::new(&choice.layout), 8, &[bytes]), 1);
}
