//! A reduction halves its axis within threads and warps, converts once so that what the other warps
//! have of it lies within each warp, and goes on halving.

use std::prelude::rust_2024::*;

use super::holding::{Holding, WORD};
use super::span::{Span, combination, intersection, numbers, untagged};
use super::stage::{Fold, Stage};
use super::{Cost, Plan, PlanError, Planner, Reduction};
use crate::linear::{Axes, Axis, LinearLayout};

/// A reduction so far.
#[derive(Clone)]
struct Progress {
    held: Holding,
    /// A basis of what is left of the axis.
    axis: Vec<u64>,
    stages: Vec<Stage>,
    /// The number of bytes that a fold must leave in a thread, as bits.
    least: usize,
    lane_bits: usize,
}

impl Planner {
    /// Plans to combine the elements of a tile along the dimension `axis`, by an operation that is
    /// associative and commutative.
    ///
    /// The [target](Plan::target) is `source` without that dimension, and without registers that
    /// would repeat others. So every thread gets the result for each row that it has a part of.
    ///
    /// # Laws
    /// Each element counts once, however often it is held. All copies of a result are combined in
    /// the same pairs, so they are equal even in floating point.
    ///
    /// ```
    /// use layout_dsl::convert::{Gpu, Planner};
    ///
    /// let sums = "register=[[0,1],[8,0]];lane=[[0,2],[0,4],[1,0],[2,0],[4,0]]".parse()?;
    /// let rows = Planner::new(Gpu::Sm80, 32).reduce(&sums, 1)?;
    /// assert_eq!(rows.target().to_string(), "register=[[8]];lane=[[0],[0],[1],[2],[4]]");
    /// assert_eq!(rows.run(&[1.0_f32; 128], |a, b| a + b)?, [8.0; 64]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`convert`](Self::convert), or unless a block holds the whole of that dimension.
    pub fn reduce(&self, source: &LinearLayout, axis: usize) -> Result<Reduction, PlanError> {
        let (held, outputs) = (self.holding("source", source)?, source.outputs());
        let dimension =
            outputs.get(axis).ok_or(PlanError::NoSuchAxis { axis, rank: outputs.count() })?;
        let (first, bits) = (outputs.first_bit(dimension), outputs.bits(dimension));
        let shift = (self.element_bits / 8).ilog2();
        let along = Vec::from_iter((0..bits).map(|bit| 1 << (first + bit + shift)));
        if let Some(byte) = Span::of(&[&held.registers, &held.threads]).first_outside(&along) {
            return Err(PlanError::AxisNotHeld { axis, index: byte >> (first + shift) });
        }
        let mask = !along.iter().sum::<u64>();
        let result = held.map(|byte| byte & mask).distinct();
        let (least, lane_bits) = (WORD.max(shift as usize), self.gpu.lane_bits());
        let start = Progress { held, axis: along, stages: Vec::new(), least, lane_bits };

        let mut ways = Vec::new();
        for scatters in [false, true] {
            let mut near = start.clone();
            near.fold_within_warps(scatters);
            for into_lanes in
                [false, true].into_iter().take(if near.axis.is_empty() { 1 } else { 2 })
            {
                let mut way = near.clone();
                if !way.axis.is_empty() {
                    way.follow(self, &way.gathered(&result, into_lanes))?;
                    way.fold_within_warps(scatters);
                }
                way.follow(&self.with_scratch(0), &result)?;
                ways.push(way.stages);
            }
        }
        let stages = ways.into_iter().min_by_key(|stages| Cost::of(stages).instructions());
        let (target, results) = sliced(source, dimension)
            .unwrap_or_else(|_| unreachable!("it is smaller than the source"));
        let plan = Plan::new(*self, source, &target, stages.unwrap_or_default(), result)?;
        Ok(Reduction { plan, results })
    }
}

/// `layout` without one `dimension` and with distinct registers, and where its own registers went.
fn sliced(
    layout: &LinearLayout,
    dimension: Axis,
) -> Result<(LinearLayout, Vec<u64>), crate::Error> {
    let (inputs, outputs) = (layout.inputs(), layout.outputs());
    let (first, bits) = (outputs.first_bit(dimension), outputs.bits(dimension));
    let columns = layout
        .columns()
        .iter()
        .map(|column| (column % (1 << first)) | column >> (first + bits) << first);
    let columns = Vec::from_iter(columns);
    let (all, others) = columns.split_at(inputs.bits(Axis::Register) as usize);
    let registers = Span::basis(all);
    let place = Span::numbered(&registers);
    let extent =
        |input| if input == Axis::Register { 1 << registers.len() } else { inputs.extent(input) };
    let inputs = Axes::new(&Vec::from_iter(inputs.iter().map(|input| (input, extent(input)))))?;
    let shape = outputs.iter().filter(|&own| own != dimension).map(|own| outputs.extent(own));
    let outputs = Axes::dims(&Vec::from_iter(shape))?;
    let sliced = LinearLayout::from_columns(inputs, outputs, &[&registers, others].concat())?;
    Ok((sliced, all.iter().map(|&column| place.tag(column)).collect()))
}

impl Holding {
    fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        let all = |bytes: &[u64]| bytes.iter().map(|&byte| change(byte)).collect();
        Self { registers: all(&self.registers), threads: all(&self.threads) }
    }
}

impl Progress {
    /// Two lanes can both compute all that they share. Or it `scatters`: each computes half, which
    /// halves this fold's shuffles and all later ones, and they exchange their results at the end.
    fn fold_within_warps(&mut self, scatters: bool) {
        while let Some(&step) = intersection(&self.held.registers, &self.axis).last() {
            let registers = Span::of(&[&[step]]).extend(&self.held.registers);
            self.fold(step, Holding { registers, ..self.held.clone() }, step, 0);
        }
        loop {
            let Holding { mut registers, mut threads } = self.held.clone();
            let lanes = &threads[..self.lane_bits];
            let Some(&step) = intersection(&[&registers, lanes].concat(), &self.axis).first()
            else {
                return;
            };
            let lane = Span::tagged(untagged(&registers).chain(numbers(lanes))).tag(step);
            let partner = |threads: &[u64]| step ^ combination(threads, lane);
            if scatters
                && registers.len() > self.least
                && let Some(half) = registers.pop()
                && Span::of(&[&registers]).contains(partner(&threads))
            {
                threads[lane.ilog2() as usize] ^= half;
            }
            let partner = partner(&threads);
            self.fold(step, Holding { registers, threads }, partner, lane);
        }
    }

    fn fold(&mut self, step: u64, kept: Holding, partner: u64, lane: u64) {
        let merged = |byte: u64| byte.min(byte ^ step);
        self.held = kept.map(merged);
        self.axis = Span::basis(&Vec::from_iter(self.axis.iter().copied().map(merged)));
        self.stages.push(Stage::Fold(Fold { kept, partner, lane, result: self.held.clone() }));
    }

    /// The `result`, with the rest of the axis in further registers, or in lanes that are copies.
    fn gathered(&self, result: &Holding, into_lanes: bool) -> Holding {
        let (mut all, mut rest) = (result.clone(), self.axis.iter());
        let mut distinct = Span::of(&[&result.registers]);
        for lane in all.threads[..self.lane_bits].iter_mut().filter(|_| into_lanes) {
            if !distinct.insert(*lane) {
                *lane ^= rest.next().unwrap_or(&0);
            }
        }
        all.registers.extend(rest);
        all
    }

    fn follow(&mut self, planner: &Planner, target: &Holding) -> Result<(), PlanError> {
        self.stages.extend(planner.route(&self.held, target)?);
        self.held = target.clone();
        Ok(())
    }
}
