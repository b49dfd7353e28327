//! Stages that a producer fills and consumers empty, each with an `mbarrier` for either direction.

use layout_dsl::emit::Expr;
use layout_dsl::emit::module::{Bind, Function, Pointer, Value};
use layout_dsl::numeric::DType::Uint64;

use super::Written;

pub(super) struct Ring {
    stages: usize,
    full: Pointer,
    empty: Pointer,
}

/// Where one side is. It counts through two rounds, since a barrier tells its phases apart by parity.
pub(super) struct Turn<'a> {
    ring: &'a Ring,
    count: Expr,
}

impl Ring {
    /// A stage is full after one arrival, and empty after so many `releases`. The block must pass a
    /// barrier before it uses the ring.
    pub(super) fn new(f: &mut Function, stages: usize, releases: usize) -> Written<Self> {
        let (full, empty) =
            (f.shared("full", Uint64, stages, 8)?, f.shared("empty", Uint64, stages, 8)?);
        f.when(&f.thread().equals(0), |f| {
            for (barriers, arrivals) in [(&full, 1), (&empty, releases)] {
                let init = format!("mbarrier.init.shared::cta.b64 [%0], {arrivals};");
                (0..stages)
                    .try_for_each(|i| f.asm(&init, [Bind::read(barriers.offset(i).address())]))?;
            }
            f.asm("fence.mbarrier_init.release.cluster; fence.proxy.async.shared::cta;", [])
        })?;
        Ok(Self { stages, full, empty })
    }

    pub(super) fn first_turn(&self, f: &mut Function) -> Written<Turn<'_>> {
        Ok(Turn { ring: self, count: f.counter("turn", 2 * self.stages, 1, 0)? })
    }
}

impl Turn<'_> {
    pub(super) fn stage(&self) -> Expr {
        &self.count % self.ring.stages
    }

    pub(super) fn full(&self) -> Value {
        self.ring.full.offset(self.stage()).address()
    }

    pub(super) fn empty(&self) -> Value {
        self.ring.empty.offset(self.stage()).address()
    }

    pub(super) fn await_full(&self, f: &mut Function) -> Written {
        wait(f, self.full(), &self.count / self.ring.stages)
    }

    /// A new barrier lets a wait for parity 1 pass, so the first round finds every stage empty.
    pub(super) fn await_empty(&self, f: &mut Function) -> Written {
        wait(f, self.empty(), Expr::from(1) - &self.count / self.ring.stages)
    }

    pub(super) fn release(&self, f: &mut Function) -> Written {
        f.asm("mbarrier.arrive.shared::cta.b64 _, [%0];", [Bind::read(self.empty())])
    }

    pub(super) fn advance(&self, f: &mut Function) -> Written {
        f.rotate(&self.count)
    }

    pub(super) fn previous(&self) -> Self {
        let turns = 2 * self.ring.stages;
        Self { ring: self.ring, count: (&self.count + (turns - 1)) % turns }
    }
}

fn wait(f: &mut Function, barrier: Value, parity: Expr) -> Written {
    f.asm(
        "{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra AGAIN; }",
        [Bind::read(barrier), Bind::read(parity)],
    )
}
