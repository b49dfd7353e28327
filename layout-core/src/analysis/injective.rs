//! Whether two coordinates share an offset.
//!
//! They do when some steps along the leaves, not all 0, add up to nothing. The search takes the
//! largest stride first, and tries only steps that the smaller strides can undo, both in distance
//! and in remainder. A leaf that clears the span of those before it is settled at once.

use super::Work;
use crate::algebra::gcd;
use crate::limits::MAX_LEAVES;
use crate::tree::Basis;
use crate::{Error, Layout};

/// Whether every coordinate has a value of its own. Coordinate strides are allowed.
///
/// ```
/// # use layout_core::analysis::is_injective;
/// assert!(is_injective(&"(3,2):(2,3)".parse()?)?);
/// assert!(!is_injective(&"(4,3):(2,3)".parse()?)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If many leaves interleave so that the search passes
/// [`MAX_ANALYSIS_STEPS`](crate::limits::MAX_ANALYSIS_STEPS).
pub const fn is_injective(layout: &Layout) -> Result<bool, Error> {
    if let Ok(span) = layout.tree.root().span()
        && span < tri!(layout.tree.root().size())
    {
        return Ok(false);
    }
    Ok(tri!(during!("is_injective"(layout.shown()), collision(layout))).is_none())
}

/// Two 1-D coordinates with the same value, the lower first.
pub(super) const fn collision(layout: &Layout) -> Result<Option<(i64, i64)>, Error> {
    let (slots, mut index) = (&layout.tree.slots, 1);
    each!(i in 0, layout.tree.len => {
        if slots[i].extent > 1 && slots[i].stride == 0 {
            return Ok(Some((0, index)));
        }
        index *= slots[i].extent;
    });
    let mut work = Work(0);
    each!(i in 0, layout.tree.len => {
        let mut first_of_basis = true;
        each!(j in 0, i => { first_of_basis &= slots[j].basis.0 != slots[i].basis.0 });
        if !first_of_basis {
            continue;
        }
        let mut sums = Sums::new(layout, slots[i].basis);
        each!(top in 1, sums.len => {
            let highest = sums.leaves[top].extent - 1;
            if tri!(sums.solve(top, 0, (1, highest), true, &mut work)) {
                return Ok(Some(sums.coordinates(top)));
            }
        });
    });
    Ok(None)
}

#[derive(Clone, Copy)]
struct Term {
    extent: i128,
    /// The magnitude of the stride.
    stride: i128,
    /// The 1-D coordinates in one step, negative if the stride is.
    index: i64,
    /// The furthest that the leaves before it go, and the divisor that their strides share.
    reach: i128,
    divisor: i128,
    /// The steps along it in the solution.
    steps: i64,
}

/// The moving leaves of one basis, by rising stride.
pub(super) struct Sums {
    leaves: [Term; MAX_LEAVES],
    len: usize,
}

impl Sums {
    pub(super) const fn new(layout: &Layout, basis: Basis) -> Self {
        let mut term = Term { extent: 1, stride: 0, index: 0, reach: 0, divisor: 0, steps: 0 };
        let mut sums = Self { leaves: [term; MAX_LEAVES], len: 0 };
        let (order, mut indices) = (layout.tree.order_by_stride(), [1; MAX_LEAVES]);
        each!(i in 1, layout.tree.len => {
            indices[i] = indices[i - 1] * layout.tree.slots[i - 1].extent;
        });
        each!(step in 0, layout.tree.len => {
            let slot = &layout.tree.slots[order[step]];
            if slot.moves() && slot.basis.0 == basis.0 {
                term = Term {
                    extent: slot.extent as i128,
                    stride: slot.stride.abs() as i128,
                    index: indices[order[step]] * slot.stride.signum(),
                    reach: term.reach + (term.extent - 1) * term.stride,
                    divisor: gcd(term.divisor as i64, term.stride as i64) as i128,
                    steps: 0,
                };
                sums.leaves[sums.len] = term;
                sums.len += 1;
            }
        });
        sums
    }

    /// Whether some coordinate lies `distance` above the lowest offset.
    pub(super) const fn reaches(&mut self, distance: i128, work: &mut Work) -> Result<bool, Error> {
        let Some(top) = self.len.checked_sub(1) else { return Ok(distance == 0) };
        self.solve(top, distance, (0, self.leaves[top].extent - 1), false, work)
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
        let Term { stride, reach, divisor, .. } = self.leaves[top];
        let near = -(reach - target).div_euclid(stride);
        let far = (target + if signed { reach } else { 0 }).div_euclid(stride);
        least = if near > least { near } else { least };
        most = if far < most { far } else { most };
        if least > most || top == 0 {
            self.leaves[top].steps = least as i64;
            return Ok(least <= most);
        }
        let Some((remainder, cycle)) = congruence(stride, target, divisor) else {
            return Ok(false);
        };
        let (mut steps, next) =
            (least + (remainder - least).rem_euclid(cycle), self.leaves[top - 1].extent - 1);
        while steps <= most {
            // Each try runs Euclid's algorithm, and so costs several steps.
            tri!(work.spend(8));
            let range = (if signed { -next } else { 0 }, next);
            if tri!(self.solve(top - 1, target - steps * stride, range, signed, work)) {
                self.leaves[top].steps = steps as i64;
                return Ok(true);
            }
            steps += cycle;
        }
        Ok(false)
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

/// The solutions of `factor * x = target` modulo `modulus`: one of them, and their distance.
const fn congruence(factor: i128, target: i128, modulus: i128) -> Option<(i128, i128)> {
    let (mut common, mut rest, mut inverse, mut next) = (factor, modulus, 1, 0);
    while rest != 0 {
        let quotient = common / rest;
        (common, rest, inverse, next) = (rest, common % rest, next, inverse - quotient * next);
    }
    if target % common != 0 {
        return None;
    }
    let cycle = modulus / common;
    Some((target / common % cycle * inverse % cycle, cycle))
}
