//! A finished plan: its figures, its explanation, and its run on the CPU.

use core::fmt;
use core::ops::Deref;
use std::prelude::rust_2024::*;

use super::holding::Holding;
use super::span::combination;
use super::stage::Stage;
use super::{Cost, Gpu, MAX_INSTRUCTIONS, PlanError, Planner, Program, Step, lower};
use crate::linear::{Axis, LinearLayout};
use crate::numeric::Element;

/// What conversions and reductions share. It prints as an explanation, with a line for each stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    planner: Planner,
    source: LinearLayout,
    target: LinearLayout,
    stages: Vec<Stage>,
    /// The target, in the source's numbers for bytes.
    ending: Holding,
}

/// A [`Plan`] that moves a tile, from [`Planner::convert`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversion(pub(super) Plan);

/// A [`Plan`] that combines a tile along an axis, from [`Planner::reduce`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reduction {
    pub(super) plan: Plan,
    /// The register of the result for each bit of a register of the source.
    pub(super) results: Vec<u64>,
}

impl Plan {
    pub(super) fn new(
        planner: Planner,
        source: &LinearLayout,
        target: &LinearLayout,
        stages: Vec<Stage>,
        ending: Holding,
    ) -> Result<Self, PlanError> {
        match Cost::of(&stages).instructions() {
            ..=MAX_INSTRUCTIONS => {
                Ok(Self { planner, source: *source, target: *target, stages, ending })
            }
            found => Err(PlanError::TooManyInstructions { found, limit: MAX_INSTRUCTIONS }),
        }
    }

    /// The layout that it starts from.
    pub fn source(&self) -> &LinearLayout {
        &self.source
    }

    /// The layout that it ends in.
    pub fn target(&self) -> &LinearLayout {
        &self.target
    }

    /// The GPU that it is for.
    pub fn gpu(&self) -> Gpu {
        self.planner.gpu
    }

    /// The width of an element.
    pub fn element_bits(&self) -> u32 {
        self.planner.element_bits
    }

    /// The threads of a block, all of which must take part.
    pub fn threads(&self) -> usize {
        1 << self.ending.threads.len()
    }

    /// The number of elements in one thread, in the source and in the target.
    pub fn registers(&self) -> [usize; 2] {
        [&self.source, &self.target].map(|layout| layout.inputs().extent(Axis::Register) as usize)
    }

    /// Its instructions and its scratch memory.
    pub fn cost(&self) -> Cost {
        Cost::of(&self.stages)
    }

    /// Its steps, one for each instruction.
    pub fn program(&self) -> Program {
        let source = Holding::of(&self.source, self.element_bits());
        lower::unroll(self.planner, source, &self.stages, &self.ending)
    }

    fn execute<T: Element>(
        &self,
        values: &[T],
        combine: impl Fn(T, T) -> T,
    ) -> Result<Vec<T>, PlanError> {
        let ([taken, given], expected_bits) = (self.registers(), self.element_bits());
        let (found, bits, expected) = (values.len(), T::DTYPE.width(), taken * self.threads());
        if (found, bits) != (expected, expected_bits) {
            return Err(PlanError::Values { found, bits, expected, expected_bits });
        }
        let size = bits as usize / 8;
        let read = |bytes: &[u8]| {
            T::from_code(bytes.iter().rfold(0, |code, &byte| code << 8 | u128::from(byte)))
        };
        let write = |value: T| value.to_code().to_le_bytes().into_iter().take(size);
        let threads = values.chunks(taken).map(|own| own.iter().copied().flat_map(write).collect());
        let results =
            self.program().run(threads.collect(), self.cost().shared_bytes, |left, right| {
                let pairs = left.chunks(size).zip(right.chunks(size));
                pairs.flat_map(|(left, right)| write(combine(read(left), read(right)))).collect()
            });
        Ok(results.iter().flat_map(|own| own.chunks(size).take(given).map(read)).collect())
    }
}

impl Conversion {
    /// Runs its steps on the CPU. The `values` are the registers of the first thread, then those of
    /// the second, and so on. So are the results.
    ///
    /// # Errors
    /// Unless there is a value of the right width for each register of each thread.
    pub fn run<T: Element>(&self, values: &[T]) -> Result<Vec<T>, PlanError> {
        self.execute(values, |value, _| value)
    }
}

impl Reduction {
    /// As [`Conversion::run`], with the operation that it reduces by.
    ///
    /// # Errors
    /// The same.
    pub fn run<T: Element>(
        &self,
        values: &[T],
        combine: impl Fn(T, T) -> T,
    ) -> Result<Vec<T>, PlanError> {
        self.execute(values, combine)
    }

    /// The register of the result that this `register` of the source goes into, in every thread.
    pub fn result_of(&self, register: usize) -> usize {
        combination(&self.results, register as u64) as usize
    }
}

impl Deref for Conversion {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.0
    }
}

impl Deref for Reduction {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.stages.is_empty() {
            return self.stages.iter().try_for_each(|stage| writeln!(f, "{stage}"));
        }
        let Program { inputs, steps, outputs, .. } = self.program();
        f.write_str(match &steps[..] {
            [] if outputs.into_iter().eq(0..inputs) => "nothing moves\n",
            [] => "rename registers\n",
            _ if steps.iter().all(|step| matches!(step, Step::Permute { .. })) => {
                "permute bytes within each thread\n"
            }
            _ => "select registers within each thread, by its number\n",
        })
    }
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plan.fmt(f)
    }
}
