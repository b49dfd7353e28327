//! A warpgroup's sums go to C in pieces: as f16 through `stmatrix` into one of two buffers, while TMA
//! stores the other.

use layout_dsl::Layout;
use layout_dsl::emit::module::{Bind, Function, Module, Pointer, Value};
use layout_dsl::emit::{Expr, Predicate};
use layout_dsl::hardware::{Major, SwizzleMode, TmaOptions};
use layout_dsl::numeric::DType::{Float16, Uint32};

use super::transfer::{Global, Transfer};
use super::{WARPGROUP, Written};
use crate::Result;

/// The width of a piece: one row of the widest swizzle.
pub(super) const COLUMNS: usize = 64;

pub(super) struct Epilogue {
    pub(super) piece: Layout,
    pub(super) pieces: usize,
    buffers: Transfer,
}

impl Epilogue {
    /// For so many warpgroups, each with a part of C of this shape.
    pub(super) fn new(
        builder: (&mut Module, &mut Function),
        c: &Global<'_>,
        [rows, columns]: [usize; 2],
        groups: usize,
    ) -> Result<Self> {
        let piece = SwizzleMode::widest(Major::K, [rows, COLUMNS], 16)?.tile(
            Major::K,
            [rows, COLUMNS],
            16,
        )?;
        let buffers = Transfer::new(builder, c, &piece, 2 * groups, TmaOptions::store(16))?;
        Ok(Self { piece, pieces: columns / COLUMNS, buffers })
    }

    /// Stores the part at a position among such parts. `fill` writes a piece to a buffer.
    pub(super) fn store(
        &self,
        f: &mut Function,
        group: &Expr,
        [row, column]: [&Expr; 2],
        fill: impl Fn(&mut Function, usize, &Pointer) -> Written,
    ) -> Written {
        let meet = |f: &mut Function| {
            f.asm(&format!("bar.sync %0, {WARPGROUP};"), [Bind::read(group + 1)])
        };
        for piece in 0..self.pieces {
            // After an odd number of pieces, the next part starts in the buffer that was used last.
            let (buffer, pending) =
                (group * 2 + piece % 2, usize::from(piece > 0 || self.pieces.is_multiple_of(2)));
            f.when(&is_leader(f), |f| {
                f.asm(&format!("cp.async.bulk.wait_group.read {pending};"), [])
            })?;
            meet(f)?;
            fill(f, piece, &self.buffers.stage(&buffer).cast(Float16)?)?;
            f.asm("fence.proxy.async.shared::cta;", [])?;
            meet(f)?;
            f.when(&is_leader(f), |f| {
                self.buffers.start(f, &[row, &(column * self.pieces + piece)], &buffer, None)?;
                f.asm("cp.async.bulk.commit_group;", [])
            })?;
        }
        Ok(())
    }

    /// Shared memory must outlast the stores that read it.
    pub(super) fn finish(f: &mut Function) -> Written {
        f.when(&is_leader(f), |f| f.asm("cp.async.bulk.wait_group 0;", []))
    }
}

fn is_leader(f: &Function) -> Predicate {
    (f.thread() % WARPGROUP).equals(0)
}

/// Rounds two sums into the first two `halves`. As volatile text, it stays after the wait for the sums.
pub(super) fn pack(f: &mut Function, halves: &Pointer, [low, high]: [Value; 2]) -> Written {
    let operands = [Bind::write(&halves.cast(Uint32)?.at(0)), Bind::read(high), Bind::read(low)];
    f.asm("cvt.rn.f16x2.f32 %0, %1, %2;", operands)
}
