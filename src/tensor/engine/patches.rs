//! Puts a nest in memory order, and cuts it into patches: rows of runs that are visited with one call.

#![allow(unsafe_code)]

use core::ops::ControlFlow;

use super::instructions::Instructions;
use super::modes::{Mode, Step};
use super::nest::{Nest, Starts};
use super::visitors::{Converter, Visitor};

/// The elements of a patch whose operands agree. A visitor that is done stops after so many.
pub(super) const PATCH: usize = 4096;

/// Where the source and the destination are.
pub(super) struct Memory {
    pub(super) bases: [*const u8; 2],
    /// The bytes of an element.
    pub(super) widths: [usize; 2],
    /// The bytes of all the elements of both.
    pub(super) bytes: usize,
    /// Whether a patch may have a copy of the source, in the order of the destination.
    pub(super) may_stage: bool,
    /// What may be done instead of visiting.
    pub(super) converter: Option<Converter>,
}

/// Runs along `inner`, one for each step of `outer`, from the positions `at`.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) source: *const u8,
    pub(super) at: [isize; 2],
    pub(super) inner: Mode,
    pub(super) outer: Mode,
}

pub(super) type Visit<'a> = dyn FnMut(&Patch) -> ControlFlow<()> + 'a;

/// Hands `visit` patches that make up `nest`, until it breaks.
///
/// # Safety
/// If the source may be staged, the nest's are its positions, and its elements can be read and copied.
/// A converter is for these two sides, of which the destination can be written.
#[cfg_attr(debug_assertions, inline)]
pub(super) unsafe fn for_each_patch(
    nest: &mut Nest,
    memory: &Memory,
    visit: &mut Visit,
) -> ControlFlow<()> {
    // A reduction's source is the larger side.
    let mut inner =
        nest.modes.take_nearest(if nest.modes.folds() { Step::Source } else { Step::Destination });
    let mut outer = nest.modes.take_nearest(Step::Source);
    nest.close();

    let crosses =
        !inner.folds() && !outer.folds() && outer.src != 0 && outer.src.abs() < inner.src.abs();
    let is_dense = outer.dst == inner.extent as isize;
    let stages = memory.may_stage
        && crosses
        && matches!(memory.widths[0], 1 | 2 | 4 | 8)
        && (inner.dst, outer.src.abs()) == (1, 1)
        && (inner.extent >= 16 || is_dense);
    let is_thin = inner.extent < 8 && outer.extent >= 4 * inner.extent;
    let turns = !stages && is_thin && !(inner.folds() && outer.folds());
    if turns {
        (inner, outer) = (outer, inner);
    }
    if stages && outer.src < 0 {
        outer.reverse(&mut nest.src.start, &mut nest.dst.start);
    }

    let converter =
        memory.converter.filter(|_| stages && outer.extent >= 64 && memory.widths[1] <= 8);
    for at in Starts::new(&nest.src, &nest.dst) {
        let sheet = Patch { source: memory.bases[0], at, inner, outer };
        if let Some(converter) = converter {
            // SAFETY: the caller vouches for the converter.
            unsafe { sheet.converted(memory, converter) };
        } else if stages {
            // SAFETY: the caller vouches for the source.
            unsafe { sheet.staged(memory, visit) }?;
        } else if turns || crosses && outer.extent < 8 {
            // A few runs go over the same lines.
            sheet.cut(PATCH / 4, outer.extent, visit)?;
        } else if crosses {
            sheet.in_squares(memory, visit)?;
        } else {
            sheet.cut(PATCH, (PATCH / inner.extent).max(1), visit)?;
        }
    }
    ControlFlow::Continue(())
}

impl Patch {
    /// At most `steps` of `rows` runs, from step `step` of row `row`.
    #[inline(always)]
    pub(super) fn part(&self, [step, row]: [usize; 2], [steps, rows]: [usize; 2]) -> Self {
        Self {
            source: self.source,
            at: self.outer.moved(self.inner.moved(self.at, step), row),
            inner: Mode { extent: steps.min(self.inner.extent - step), ..self.inner },
            outer: Mode { extent: rows.min(self.outer.extent - row), ..self.outer },
        }
    }

    /// Visits parts of at most `steps` by `rows`, along the runs first.
    #[inline]
    pub(super) fn cut(&self, steps: usize, rows: usize, visit: &mut Visit) -> ControlFlow<()> {
        for row in (0..self.outer.extent).step_by(rows) {
            for step in (0..self.inner.extent).step_by(steps) {
                visit(&self.part([step, row], [steps, rows]))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Hands each run to `visitor`.
    ///
    /// # Safety
    /// As for [`Visitor::run`], and the processor has `instructions`.
    #[inline(always)]
    pub(super) unsafe fn visit<V: Visitor>(&self, visitor: &mut V, instructions: Instructions) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        if instructions != Instructions::Portable {
            #[target_feature(enable = "avx2")]
            unsafe fn with_avx2<V: Visitor>(patch: &Patch, visitor: &mut V) {
                // SAFETY: the contract is passed on unchanged.
                unsafe { patch.by_steps::<V, true>(visitor) }
            }
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(self, visitor) };
        }
        let _ = instructions;
        // SAFETY: the contract is passed on unchanged.
        unsafe { self.by_steps::<V, { !cfg!(target_arch = "x86_64") }>(visitor) }
    }

    /// Makes the common steps constants, so that their loops are vectorised. Those of reversed and
    /// interleaved sources need instructions that can `SHUFFLE`.
    ///
    /// # Safety
    /// As for [`Visitor::run`].
    #[inline(always)]
    unsafe fn by_steps<V: Visitor, const SHUFFLE: bool>(&self, visitor: &mut V) {
        let Self { source, at, inner, outer } = *self;
        macro_rules! rows {
            ($src:expr, $dst:expr) => {
                layout_core::each!(row in 0, outer.extent => {
                    let along = Mode { extent: inner.extent, src: $src, dst: $dst };
                    // SAFETY: the caller vouches for the patch, and these are its steps.
                    unsafe { visitor.run(source.cast(), outer.moved(at, row), along) };
                })
            };
        }
        let shuffles = const { SHUFFLE && matches!(size_of::<V::Source>(), 1..=8) };
        match (inner.src, inner.dst) {
            (1, 1) => rows!(1, 1),
            (1, 0) if shuffles => rows!(1, 0),
            (0, 1) if shuffles => rows!(0, 1),
            (-1, 1) if shuffles => rows!(-1, 1),
            (2, 1) if shuffles => rows!(2, 1),
            (3, 1) if shuffles => rows!(3, 1),
            (4, 1) if shuffles => rows!(4, 1),
            (src, dst) => rows!(src, dst),
        }
    }
}
