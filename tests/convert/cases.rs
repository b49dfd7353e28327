//! Triton's conversions, seeded random ones, and the right results.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use layout_dsl::LinearLayout;
use layout_dsl::convert::{Conversion, Gpu, Plan, Planner, Reduction};
use layout_dsl::linear::{Axes, Axis};

use crate::vectors;

/// Each row's plan under Triton's scratch limit, with Triton's instructions and that limit.
pub(crate) fn triton() -> Vec<(Conversion, usize, usize)> {
    let plan = |row: &Vec<String>| {
        let [source, target] =
            [3, 4].map(|field| format!("{}->{}", row[field], row[1]).parse().unwrap());
        let number = |field: usize| row[field].parse::<usize>().unwrap();
        let planner = Planner::new(Gpu::Sm90, number(2) as u32).with_scratch(number(9));
        let plan =
            planner.convert(&source, &target).unwrap_or_else(|error| panic!("{row:?}: {error}"));
        (plan, (5..9).map(number).sum(), number(9))
    };
    vectors::rows("linear/conversions.tsv")[1..].iter().map(plan).collect()
}

/// A layout as lists of bases.
#[derive(Clone)]
struct Bases {
    registers: Vec<u64>,
    threads: Vec<u64>,
}

impl Bases {
    /// Deals out the bits of a tile, with copies where they are too few.
    fn random(rng: &mut Rng, tile_bits: usize, thread_bits: usize) -> Self {
        let mut all = Vec::from_iter((0..tile_bits).map(|bit| 1 << bit));
        all.resize(tile_bits.max(thread_bits) + rng.usize(..5).saturating_sub(2), 0);
        rng.shuffle(&mut all);
        Self { registers: all.split_off(thread_bits), threads: all }
    }

    /// Exchanges or XORs a few bases among the registers and so many low bits of a thread.
    fn stirred(&self, rng: &mut Rng, bits: usize) -> Self {
        let (mut all, near) =
            ([&self.registers[..], &self.threads].concat(), self.registers.len() + bits);
        for _ in 0..if near > 1 { rng.usize(..6) } else { 0 } {
            let (first, second, any) =
                (rng.usize(..near), rng.usize(..near), rng.usize(..all.len()));
            match rng.u8(..4) {
                0 if any != first => all[any] ^= all[first],
                _ => all.swap(first, second),
            }
        }
        Self { threads: all.split_off(self.registers.len()), registers: all }
    }

    fn layout(&self, gpu: Gpu, shape: &[u64]) -> LinearLayout {
        let (lanes, threads) = (gpu.lanes() as u64, 1 << self.threads.len());
        let inputs = [
            (Axis::Register, 1 << self.registers.len()),
            (Axis::Lane, lanes),
            (Axis::Warp, threads / lanes),
        ];
        let columns = [&self.registers[..], &self.threads].concat();
        LinearLayout::from_columns(
            Axes::new(&inputs).unwrap(),
            Axes::dims(shape).unwrap(),
            &columns,
        )
        .unwrap()
    }
}

/// A planner with any width and scratch limit, and a tile of up to 2^`most` elements for it.
fn start(rng: &mut Rng, gpu: Gpu, most: usize) -> (Planner, Bases, Vec<u64>) {
    let (tile_bits, thread_bits) =
        (rng.usize(3..=most), gpu.lanes().ilog2() as usize + rng.usize(..3));
    let bits = 8 << rng.u32(..4);
    let planner = match rng.bool() {
        true => Planner::new(gpu, bits),
        false => Planner::new(gpu, bits)
            .with_scratch((bits as usize / 8) << tile_bits >> rng.usize(..=tile_bits.min(5))),
    };
    let mut source = Bases::random(rng, tile_bits, thread_bits);
    if rng.u8(..3) == 0 {
        source = source.stirred(rng, thread_bits);
    }
    let rows = rng.usize(..=tile_bits);
    (planner, source, vec![1 << rows, 1 << (tile_bits - rows)])
}

pub(crate) fn conversion(rng: &mut Rng, gpu: Gpu, most: usize) -> Conversion {
    let (mut planner, source, shape) = start(rng, gpu, most);
    let (tile_bits, lane_bits) =
        ((shape[0] * shape[1]).ilog2() as usize, gpu.lanes().ilog2() as usize);
    let mut target = match rng.u8(..6) {
        0 => source.stirred(rng, 0),
        1 | 2 => {
            planner = planner.with_scratch(0);
            source.stirred(rng, lane_bits).stirred(rng, lane_bits)
        }
        3 => source.stirred(rng, source.threads.len()),
        _ => Bases::random(rng, tile_bits, source.threads.len()),
    };
    // Some targets need only a part of the tile.
    match rng.u8(..8) {
        0 => drop(target.registers.pop()),
        1 => target.threads[rng.usize(..lane_bits)] = 0,
        2 => target.threads[rng.usize(..lane_bits)] = target.registers.pop().unwrap_or(0),
        _ => {}
    }
    let [source, target] = [source, target].map(|bases| bases.layout(gpu, &shape));
    planner
        .convert(&source, &target)
        .unwrap_or_else(|error| panic!("{source} to {target}: {error}"))
}

pub(crate) fn reduction(rng: &mut Rng, gpu: Gpu, most: usize) -> (Reduction, usize) {
    let ((planner, source, shape), axis) = (start(rng, gpu, most), rng.usize(..2));
    (planner.reduce(&source.layout(gpu, &shape), axis).unwrap(), axis)
}

/// The 1-D coordinate in each register of each thread.
pub(crate) fn held(layout: &LinearLayout) -> impl Iterator<Item = u64> {
    (0..layout.inputs().size()).map(|index| layout.apply(index))
}

/// The elements of a tile, and what a plan must make of them. A reduction adds, and wraps.
pub(crate) fn data(plan: &Plan, axis: Option<usize>, rng: &mut Rng) -> [Vec<u64>; 2] {
    let (outputs, mask) = (plan.source().outputs(), u64::MAX >> (64 - plan.element_bits()));
    let tile = Vec::from_iter((0..outputs.size()).map(|_| rng.u64(..) & mask));
    let mut results = HashMap::<u64, u64>::new();
    for cell in BTreeSet::from_iter(held(plan.source())) {
        let place = axis.map_or(cell, |axis| outputs.value(cell, Axis::Dim(1 - axis as u8)));
        let sum = results.entry(place).or_default();
        *sum = sum.wrapping_add(tile[cell as usize]) & mask;
    }
    [
        held(plan.source()).map(|cell| tile[cell as usize]).collect(),
        held(plan.target()).map(|cell| results[&cell]).collect(),
    ]
}

/// Evaluates `$body` with `$type` as the unsigned integer of so many `$bits`.
macro_rules! with_width {
    ($bits:expr, $type:ident => $body:expr) => {
        match $bits {
            8 => {
                type $type = u8;
                $body
            }
            16 => {
                type $type = u16;
                $body
            }
            32 => {
                type $type = u32;
                $body
            }
            _ => {
                type $type = u64;
                $body
            }
        }
    };
}
pub(crate) use with_width;
