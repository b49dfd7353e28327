//! Whether two coordinates share an offset.
//!
//! They do when some steps along the leaves, not all 0, add up to nothing. The search takes the
//! largest stride first, and tries only steps that the smaller strides can undo, both in distance
//! and in remainder. A leaf that clears the span of those before it is settled at once.

use crate::base::Work;
use crate::base::checked::gcd;
use crate::limits::{MAX_ANALYSIS_STEPS, MAX_LEAVES};
use crate::tree::Basis;
use crate::{Error, Layout};

/// The steps that one try counts as, since it divides 128-bit numbers several times.
const TRY_STEPS: usize = 8;

/// Two 1-D coordinates with the same value, the lower first.
pub(crate) const fn collision(layout: &Layout) -> Result<Option<(i64, i64)>, Error> {
    collision_within(layout, MAX_ANALYSIS_STEPS / TRY_STEPS)
}

/// The same, for a caller that can afford fewer `tries`. Writable tensors rest on it.
///
/// # Errors
/// If they run out.
pub const fn collision_within(layout: &Layout, tries: usize) -> Result<Option<(i64, i64)>, Error> {
    let (slots, mut index) = (&layout.tree.slots, 1);
    each!(i in 0, layout.tree.len => {
        if slots[i].extent > 1 && slots[i].stride == 0 {
            return Ok(Some((0, index)));
        }
        index *= slots[i].extent;
    });
    let mut work = Work(MAX_ANALYSIS_STEPS - tries * TRY_STEPS);
    each!(i in 0, layout.tree.len => {
        let mut first_of_basis = true;
        each!(j in 0, i => { first_of_basis &= slots[j].basis.0 != slots[i].basis.0 });
        if !first_of_basis {
            continue;
        }
        let mut sums = Sums::new(layout, slots[i].basis);
        each!(top in 1, sums.len => {
            let Term { last, stride, reach, .. } = sums.leaves[top];
            if stride <= reach && tri!(sums.solve(top, 0, (1, last as i128), true, &mut work)) {
                return Ok(Some(sums.coordinates(top)));
            }
        });
    });
    Ok(None)
}

#[derive(Clone, Copy)]
struct Term {
    /// Its last coordinate.
    last: i64,
    /// The magnitude of the stride.
    stride: i64,
    /// The 1-D coordinates in one step, negative if the stride is.
    index: i64,
    /// The furthest that the leaves before it go.
    reach: i64,
    /// The steps along it in the solution.
    steps: i64,
    /// Worked out when the search first needs it, which most layouts never do.
    residues: Residues,
}

/// Which steps along a leaf leave a multiple of the divisor that the strides before it share: for a
/// target of `n * common`, `n * inverse` and each `cycle` more. No other target has any.
#[derive(Clone, Copy)]
struct Residues {
    /// 0 until it is known.
    common: i64,
    inverse: i64,
    cycle: i64,
}

/// The moving leaves of one basis, by rising stride.
pub(crate) struct Sums {
    leaves: [Term; MAX_LEAVES],
    len: usize,
}

impl Sums {
    pub(crate) const fn new(layout: &Layout, basis: Basis) -> Self {
        let residues = Residues { common: 0, inverse: 0, cycle: 0 };
        let mut term = Term { last: 0, stride: 0, index: 0, reach: 0, steps: 0, residues };
        let mut sums = Self { leaves: [term; MAX_LEAVES], len: 0 };
        let (order, mut indices) = (layout.tree.order_by_stride(), [1; MAX_LEAVES]);
        each!(i in 1, layout.tree.len => {
            indices[i] = indices[i - 1] * layout.tree.slots[i - 1].extent;
        });
        each!(step in 0, layout.tree.len => {
            let slot = &layout.tree.slots[order[step]];
            if slot.moves() && slot.basis.0 == basis.0 {
                term = Term {
                    last: slot.extent - 1,
                    stride: slot.stride.abs(),
                    index: indices[order[step]] * slot.stride.signum(),
                    reach: term.reach + term.last * term.stride,
                    ..term
                };
                sums.leaves[sums.len] = term;
                sums.len += 1;
            }
        });
        sums
    }

    /// Whether some coordinate lies `distance` above the lowest offset.
    pub(crate) const fn reaches(&mut self, distance: i128, work: &mut Work) -> Result<bool, Error> {
        let Some(top) = self.len.checked_sub(1) else { return Ok(distance == 0) };
        self.solve(top, distance, (0, self.leaves[top].last as i128), false, work)
    }

    /// Looks for steps along the leaves up to `top` that add up to `target`. Those along `top` lie
    /// within `least..=most`, and the others may go backwards if `signed`.
    const fn solve(
        &mut self,
        top: usize,
        target: i128,
        (mut least, mut most): (i128, i128),
        signed: bool,
        work: &mut Work,
    ) -> Result<bool, Error> {
        let (stride, reach) = (self.leaves[top].stride as i128, self.leaves[top].reach as i128);
        let near = -(reach - target).div_euclid(stride);
        let far = (target + if signed { reach } else { 0 }).div_euclid(stride);
        least = if near > least { near } else { least };
        most = if far < most { far } else { most };
        if least > most || top == 0 {
            self.leaves[top].steps = least as i64;
            return Ok(least <= most);
        }
        let Residues { common, inverse, cycle } = self.residues(top);
        if target % common as i128 != 0 {
            return Ok(false);
        }
        let (cycle, next) = (cycle as i128, self.leaves[top - 1].last as i128);
        let remainder = target / common as i128 % cycle * inverse as i128;
        let mut steps = least + (remainder - least).rem_euclid(cycle);
        while steps <= most {
            tri!(work.spend(TRY_STEPS));
            let range = (if signed { -next } else { 0 }, next);
            if tri!(self.solve(top - 1, target - steps * stride, range, signed, work)) {
                self.leaves[top].steps = steps as i64;
                return Ok(true);
            }
            steps += cycle;
        }
        Ok(false)
    }

    /// Euclid's algorithm, on the stride of leaf `top` and the divisor of those before it.
    const fn residues(&mut self, top: usize) -> Residues {
        if self.leaves[top].residues.common == 0 {
            let mut divisor = 0;
            each!(i in 0, top => { divisor = gcd(divisor, self.leaves[i].stride) });
            let (mut common, mut rest, mut inverse, mut next) =
                (self.leaves[top].stride, divisor, 1, 0);
            while rest != 0 {
                // The factors alternate in sign and grow to at most `divisor`, so they fit.
                (common, rest, inverse, next) =
                    (rest, common % rest, next, inverse - common / rest * next);
            }
            self.leaves[top].residues = Residues { common, inverse, cycle: divisor / common };
        }
        self.leaves[top].residues
    }

    /// The coordinate of the solution's forward steps, and that of its backward steps.
    const fn coordinates(&self, top: usize) -> (i64, i64) {
        let (mut forward, mut backward) = (0, 0);
        each!(i in 0, top + 1 => {
            let moved = self.leaves[i].steps * self.leaves[i].index;
            if moved > 0 { forward += moved } else { backward -= moved }
        });
        if forward < backward { (forward, backward) } else { (backward, forward) }
    }
}
