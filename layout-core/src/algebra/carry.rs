//! The no-carry rule, which decides whether a walked composition is right.
//!
//! A layout is additive over any sum of steps that carries across none of its boundaries, the
//! running products of its extents. So the result is right if each leaf's stride is the left
//! operand's value at its step, and the steps together cannot carry. Where they can, the values decide.

use crate::base::checked::gcd;
use crate::base::error::Blame;
use crate::limits::{MAX_EXACT_STEPS, MAX_LEAVES};
use crate::tree::{Basis, Part, Slot, Tree};
use crate::tree::{Digits, Shown};
use crate::{Error, ErrorKind};

/// For each leaf of a result, how far one coordinate moves in the left operand.
pub(super) struct Steps {
    /// The result's first leaf in the output.
    pub(super) start: usize,
    pub(super) step: [i64; MAX_LEAVES],
    /// The bits of the basis that names the mode it moves in.
    pub(super) target: [u64; MAX_LEAVES],
    /// Whether the walk rounded somewhere, so that a stride may not be the value at its step.
    pub(super) uneven: bool,
}

impl Steps {
    pub(super) const fn record(&mut self, leaf: usize, step: i64, target: Basis) {
        if leaf < MAX_LEAVES {
            (self.step[leaf], self.target[leaf]) = (step, target.0);
        }
    }
}

/// Checks the leaves of `out` that move in `target`, whose coalesced leaves are `left`.
pub(super) const fn check(
    left: Part<'_>,
    target: Basis,
    out: &Tree,
    steps: &Steps,
) -> Result<(), Error> {
    let suspect = Suspect { left, target, out, steps };
    if steps.uneven {
        each!(i in steps.start, out.len => {
            let mut digits = [0; MAX_LEAVES];
            digits[i] = if suspect.step(i) == 0 { 0 } else { 1 };
            tri!(suspect.compare(&digits));
        });
    }
    let mut boundary = 1;
    each!(j in left.start + 1, left.end => {
        boundary *= left.slots[j - 1].extent;
        // By sign: how far the steps add up within the boundary, and whether one jumps it.
        let (mut sums, mut jumps) = ([0, 0], [false, false]);
        each!(i in steps.start, out.len => {
            let (slot, step) = (&out.slots[i], steps.step[i]);
            if steps.target[i] == target.0 && (slot.extent > 1 || slot.extent_symbol.is_some()) {
                let (sign, magnitude) = if step < 0 { (1, -step) } else { (0, step) };
                if magnitude < boundary {
                    sums[sign] += (slot.extent - 1) * magnitude;
                } else {
                    sums[sign] += (slot.extent - 1) * (magnitude % boundary);
                    jumps[sign] = true;
                }
            }
        });
        let ([up, down], [jumps_up, jumps_down]) = (sums, jumps);
        if let Some(_symbol) = left.slots[j - 1].extent_symbol {
            // The boundary is only known to be at least this, so no step may reach it.
            if up >= boundary || down >= boundary || jumps_up || jumps_down {
                refuse!(NeedsValue);
            }
            break;
        }
        if up >= boundary || down >= boundary || up > 0 && jumps_down || down > 0 && jumps_up {
            return suspect.decide(boundary);
        }
    });
    Ok(())
}

/// A result that may be wrong somewhere.
struct Suspect<'a> {
    left: Part<'a>,
    target: Basis,
    out: &'a Tree,
    steps: &'a Steps,
}

impl Suspect<'_> {
    /// The step of a leaf that moves in the target, or 0.
    const fn step(&self, leaf: usize) -> i64 {
        let moves = self.steps.target[leaf] == self.target.0 && self.out.slots[leaf].extent > 1;
        if moves { self.steps.step[leaf] } else { 0 }
    }

    /// Fails at the first wrong value among the likely coordinates.
    #[cold]
    const fn search(&self, boundary: i64) -> Result<(), Error> {
        let (start, end) = (self.steps.start, self.out.len);
        each!(sign in 0, 2 => {
            // Just enough steps of one sign to reach the boundary.
            let (mut digits, mut missing) = ([0; MAX_LEAVES], boundary);
            each!(i in start, end => {
                let part = self.step(i) * (1 - 2 * sign as i64) % boundary;
                if part > 0 && missing > 0 {
                    let (needed, most) = ((missing - 1) / part + 1, self.out.slots[i].extent - 1);
                    digits[i] = if needed < most { needed } else { most };
                    missing -= digits[i] * part;
                }
            });
            tri!(self.compare(&digits));
        });
        each!(i in start, end => {
            each!(j in start, end => {
                if self.step(i) > 0 && self.step(j) < 0 {
                    let mut digits = [0; MAX_LEAVES];
                    (digits[i], digits[j]) = (1, 1);
                    tri!(self.compare(&digits));
                }
            });
        });
        Ok(())
    }

    /// Compares every value, or one period of them, since the carries may cancel.
    #[cold]
    const fn decide(&self, boundary: i64) -> Result<(), Error> {
        tri!(self.search(boundary));
        let (start, end, left) = (self.steps.start, self.out.len, self.left);
        if left.is_symbolic() || self.out.leaves_from(start).is_symbolic() {
            refuse!(NeedsValue);
        }
        let (mut last, mut signs, mut counts) = (1, [false; 2], [1; MAX_LEAVES]);
        each!(j in left.start + 1, left.end => { last *= left.slots[j - 1].extent });
        each!(i in start, end => { signs[(self.step(i) < 0) as usize] |= self.step(i) != 0 });
        each!(i in start, end => {
            // Whole multiples of the last boundary add up, as long as no sum changes its sign.
            let (period, mut digits) = (last / gcd(last, self.step(i).abs()), [0; MAX_LEAVES]);
            counts[i] = if self.step(i) == 0 { 1 } else { self.out.slots[i].extent };
            if period < counts[i] && !(signs[0] && signs[1]) {
                (counts[i], digits[i]) = (period, period);
                tri!(self.compare(&digits));
            }
        });
        let mut digits = [0; MAX_LEAVES];
        each!(_step in 0, MAX_EXACT_STEPS => {
            let mut i = start;
            while digits[i] + 1 == counts[i] {
                (digits[i], i) = (0, i + 1);
                if i == end {
                    return Ok(());
                }
            }
            digits[i] += 1;
            tri!(self.compare(&digits));
        });
        refuse!(PossibleCarry { boundary }, Blame::Operand(1))
    }

    /// Fails if the result is wrong at this coordinate.
    const fn compare(&self, digits: &Digits) -> Result<(), Error> {
        let (result, mut position) = (self.out.leaves_from(self.steps.start), 0);
        each!(i in result.start, result.end => { position += digits[i] * self.steps.step[i] });
        let mut left_digits = [0; MAX_LEAVES];
        self.left.split_index(position, &mut left_digits);
        each!(j in self.left.start, self.left.end => {
            let Slot { basis, stride_symbol, .. } = self.left.slots[j];
            let wanted = tri!(self.left.coefficient(&left_digits, basis, stride_symbol));
            let got = tri!(result.coefficient(digits, basis, stride_symbol));
            if got != wanted {
                let index = tri!(flat_index(result, digits));
                let error = Error::new(ErrorKind::Carry { index, position, got, wanted });
                let coordinate = by_mode(result, digits);
                return Err(error.blame(Blame::Operand(1)).with_note(Shown::Tuple(coordinate.root())));
            }
        });
        Ok(())
    }
}

const fn flat_index(part: Part<'_>, digits: &Digits) -> Result<i64, Error> {
    let (mut index, mut i) = (0, part.end);
    while i > part.start {
        i -= 1;
        index = add!(mul!(index, part.slots[i].extent), digits[i]);
    }
    Ok(index)
}

/// The coordinate with one integer for each mode.
pub(super) const fn by_mode(part: Part<'_>, digits: &Digits) -> Tree {
    let (mut modes, mut tuple) = (part.modes(), Tree::EMPTY);
    tuple.open();
    while let Some(mode) = modes.next() {
        tuple.push(Slot::new(if let Ok(index) = flat_index(mode, digits) { index } else { 0 }, 0));
    }
    tuple.close();
    tuple
}
