//! What a plan is for, the checks of its layouts, and the choice among the ways to convert.

use core::fmt;
use std::prelude::rust_2024::*;

use layout_core::analysis::Hardware;

use super::holding::Holding;
use super::shuffles::Shuffles;
use super::span::{Span, numbers};
use super::stage::Stage;
use super::trip::Trip;
use super::{Conversion, Cost, Plan, PlanError};
use crate::linear::{Axis, LinearLayout};

/// The most bytes that one thread may hold. Hardware has about 1,024.
pub const MAX_REGISTER_BYTES: usize = 4096;

/// The most [instructions](Cost::instructions) in a plan, which is not a loop.
pub const MAX_INSTRUCTIONS: usize = 1 << 15;

/// The instructions and the banks that a plan may count on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gpu {
    /// NVIDIA's from sm_75 on, with `ldmatrix`.
    Sm80,
    /// NVIDIA's from sm_90 on, with `stmatrix` too.
    Sm90,
    /// AMD CDNA 3 (MI300), with waves of 64 lanes.
    Cdna3,
    /// AMD RDNA 3 (RX 7000), in waves of 32 lanes.
    Rdna3,
}

impl Gpu {
    /// Its name, such as `sm90`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sm80 => "sm80",
            Self::Sm90 => "sm90",
            Self::Cdna3 => "cdna3",
            Self::Rdna3 => "rdna3",
        }
    }

    /// The threads in a warp or wave.
    pub const fn lanes(self) -> usize {
        self.reads().lanes()
    }

    /// Whether it runs CUDA, and not HIP.
    pub const fn is_nvidia(self) -> bool {
        matches!(self.reads(), Hardware::Nvidia)
    }

    const fn reads(self) -> Hardware {
        match self {
            Self::Sm80 | Self::Sm90 => Hardware::Nvidia,
            Self::Cdna3 => Hardware::Cdna3Read,
            Self::Rdna3 => Hardware::Rdna3Read,
        }
    }

    pub(super) const fn lane_bits(self) -> usize {
        self.lanes().ilog2() as usize
    }

    /// A basis of the lanes that shared memory serves together. A store whose phases are not
    /// published is taken to have those of a load.
    pub(super) fn phase(self, is_store: bool, bits: u32) -> impl Iterator<Item = u64> {
        let own = if is_store && self == Self::Cdna3 { Hardware::Cdna3Write } else { self.reads() };
        let lanes = own.first_phase(bits).or(self.reads().first_phase(bits)).unwrap_or(&[0]);
        (0..lanes.len().ilog2()).map(|bit| lanes[1 << bit].into())
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Makes plans for one GPU and one width of elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Planner {
    pub(super) gpu: Gpu,
    pub(super) element_bits: u32,
    scratch_bytes: usize,
}

impl Planner {
    /// Its plans use no more shared memory than a block gets without asking: 48 KiB, or AMD's 64.
    pub const fn new(gpu: Gpu, element_bits: u32) -> Self {
        Self { gpu, element_bits, scratch_bytes: if gpu.is_nvidia() { 48 << 10 } else { 64 << 10 } }
    }

    /// The same with at most so many `bytes` of shared memory. A larger tile moves in several
    /// rounds. With 0, elements can move only within a warp.
    #[must_use]
    pub const fn with_scratch(self, bytes: usize) -> Self {
        Self { scratch_bytes: bytes, ..self }
    }

    /// Plans to move a tile from the `source` layout to the `target`.
    ///
    /// # Laws
    /// Each register of each thread gets the element that the target names. No access to shared
    /// memory has a bank conflict.
    ///
    /// # Errors
    /// Unless both are layouts in registers with the same shape, warps and blocks, and with the GPU's
    /// lanes; if the source lacks an element; without the scratch memory that it needs; past the limits.
    pub fn convert(
        &self,
        source: &LinearLayout,
        target: &LinearLayout,
    ) -> Result<Conversion, PlanError> {
        let (from, to) = (self.holding("source", source)?, self.holding("target", target)?);
        if source.outputs() != target.outputs() {
            return Err(PlanError::Shapes { source: source.outputs(), target: target.outputs() });
        }
        if from.threads.len() != to.threads.len() {
            let [source, target] = [source, target].map(|side| side.inputs().extent(Axis::Warp));
            return Err(PlanError::Warps { source, target });
        }
        if source.columns_of(Axis::Block) != target.columns_of(Axis::Block) {
            return Err(PlanError::Blocks);
        }
        let inputs = [Axis::Register, Axis::Lane, Axis::Warp];
        let held = Span::of(&inputs.map(|input| source.columns_of(input)));
        for input in inputs {
            if let Some((_, number)) =
                numbers(target.columns_of(input)).find(|pair| !held.contains(pair.0))
            {
                return Err(PlanError::NotHeld { input: input.name(), number });
            }
        }
        let stages = Vec::from_iter(self.route(&from, &to)?);
        Plan::new(*self, source, target, stages, Holding::of(target, self.element_bits))
            .map(Conversion)
    }

    /// The distinct bytes of a `layout`, once it is checked.
    pub(super) fn holding(
        &self,
        what: &'static str,
        layout: &LinearLayout,
    ) -> Result<Holding, PlanError> {
        if !matches!(self.element_bits, 8 | 16 | 32 | 64) {
            return Err(PlanError::ElementBits { found: self.element_bits });
        }
        if !layout.is_distributed() || !layout.outputs().are_dims() {
            return Err(PlanError::NotInRegisters { what });
        }
        let (extent, bytes) =
            (|input| layout.inputs().extent(input), u64::from(self.element_bits / 8));
        let (found, lanes) = (extent(Axis::Lane), self.gpu.lanes() as u64);
        if found != lanes {
            return Err(PlanError::Lanes { what, found, gpu: self.gpu.name(), lanes });
        }
        for (what, found, limit) in [
            ("threads", lanes * extent(Axis::Warp), 1024),
            ("registers in a thread", extent(Axis::Register), MAX_REGISTER_BYTES as u64 / bytes),
            ("elements", layout.outputs().size(), 1 << 60),
        ] {
            if found > limit {
                return Err(PlanError::TooLarge { what, found, limit });
            }
        }
        Ok(Holding::of(layout, self.element_bits).distinct())
    }

    /// The cheapest stage after which each thread has what the `target` needs. Shuffles win a tie.
    pub(super) fn route(
        &self,
        source: &Holding,
        target: &Holding,
    ) -> Result<Option<Stage>, PlanError> {
        if source.covers(target, 0) {
            return Ok(None);
        }
        let (lane_bits, needed) = (self.gpu.lane_bits(), self.element_bits as usize / 8);
        let shuffles =
            source.covers(target, lane_bits).then(|| Shuffles::new(source, target, lane_bits));
        let trip = (self.scratch_bytes >= needed)
            .then(|| Trip::best(source, target, self.gpu, self.scratch_bytes));
        let ways =
            [shuffles.map(Stage::Shuffles), trip.flatten().map(|trip| Stage::Trip(Box::new(trip)))];
        let best = ways.into_iter().flatten().min_by_key(|stage| Cost::of([stage]).instructions());
        best.map(Some).ok_or(PlanError::Scratch { found: self.scratch_bytes, needed })
    }
}
