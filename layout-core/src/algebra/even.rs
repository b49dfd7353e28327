//! The commonest compositions and divides, in which all numbers are small and known and every step is
//! even. Then the no-carry rule is only that the steps taken in each mode stay inside it, so one short
//! pass gives what the walk would. Anything else, and every refusal, is left to the walk.

use crate::base::checked::ceil_div;
use crate::limits::MAX_LEAVES;
use crate::tree::{Part, Role, SMALL, Slot, Tree, small_slot};

/// The most coalesced leaves on the left. It is low so that there is little to clear.
const MODES: usize = 8;

/// Appends `left o right` as one mode, or nothing if it is not of this kind.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn push(out: &mut Tree, left: Part<'_>, right: Part<'_>) -> bool {
    let mut pass = Pass { len: out.len, out, modes: NO_MODES };
    if !(pass.coalesce(left) && pass.push_part(right)) {
        return false;
    }
    pass.out.extend_to(pass.len);
    true
}

/// Appends `(tile, rest)` likewise, if the leaves of the tile nest without a hole.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn push_divided(out: &mut Tree, layout: Part<'_>, tile: Part<'_>) -> bool {
    let mut pass = Pass { len: out.len, out, modes: NO_MODES };
    if !(pass.coalesce(layout) && pass.push_part(tile)) {
        return false;
    }
    let (mut size, mut pending) = (1, 0_u64);
    each!(i in layout.start, layout.end => { size *= layout.slots[i].extent });
    each!(i in tile.start, tile.end => { pending |= ((tile.slots[i].stride != 0) as u64) << i });

    let (rest, mut span, mut leaves) = (pass.len, 1, 0);
    loop {
        // The gap below the leaf with the least stride, or after all leaves, up to the size.
        let (mut next, mut stride) = (tile.end, i64::MAX);
        each!(i in tile.start, tile.end => {
            if pending >> i & 1 != 0 && tile.slots[i].stride < stride {
                (next, stride) = (i, tile.slots[i].stride);
            }
        });
        if stride != span {
            let count = if pending == 0 { ceil_div(size, span) } else { stride / span };
            if pending != 0 && count * span != stride
                || count > 1
                    && (count > SMALL || span > SMALL || !pass.push_leaf(count, span, 0, 0))
            {
                return false;
            }
            leaves += (count > 1) as u8;
        }
        if pending == 0 {
            break;
        }
        (pending, span) = (pending ^ 1 << next, stride * tile.slots[next].extent);
    }
    if leaves == 0 && !pass.push_leaf(1, 0, 0, 0) {
        return false;
    }
    let len = pass.len;
    out.slots[rest].open += (leaves > 1) as u8;
    out.slots[len - 1].close += (leaves > 1) as u8 + 1;
    out.open();
    out.extend_to(len);
    true
}

/// A coalesced leaf of the left operand.
#[derive(Clone, Copy)]
struct Mode {
    extent: i64,
    stride: i64,
    /// The extent, less the steps taken so far.
    room: i64,
}

const NO_MODES: [Mode; MODES] = [Mode { extent: 0, stride: 0, room: 0 }; MODES];

/// A result that is written past the end of `out`, up to `len`. Each step says whether it could be taken.
struct Pass<'a> {
    out: &'a mut Tree,
    len: usize,
    modes: [Mode; MODES],
}

impl Pass<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn coalesce(&mut self, left: Part<'_>) -> bool {
        // `next` is the stride that would continue the last mode.
        let (mut i, mut len, mut next) = (left.start, 0, -1);
        while i < left.end {
            let slot = left.slots[i];
            let small_slot!(extent, stride, role: Role::Plain) = slot else { return false };
            i += 1;
            if extent == 1 && i < left.end {
                continue;
            }
            if stride == next {
                let mode = &mut self.modes[len - 1];
                mode.extent *= extent;
                mode.room = mode.extent;
            } else if len < MODES {
                self.modes[len] = Mode { extent, stride, room: extent };
                len += 1;
            } else {
                return false;
            }
            next = extent * stride;
        }
        if len > 0 {
            // A layout goes on along its last mode.
            let last = &mut self.modes[len - 1];
            (last.extent, last.room) = (i64::MAX, i64::MAX);
        }
        len > 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn push_part(&mut self, right: Part<'_>) -> bool {
        let (mut i, mut open) = (right.start, right.open);
        while i < right.end {
            let slot = right.slots[i];
            let small_slot!(extent, stride, role: Role::Plain | Role::Count) = slot else {
                return false;
            };
            if i > right.start {
                open = slot.open;
            }
            i += 1;
            let close = if i == right.end { right.close } else { slot.close };
            if extent == 1 && stride != 0 || !self.push_leaf(extent, stride, open, close) {
                return false;
            }
        }
        right.start < right.end
    }

    /// Writes what `count:step` becomes, inside so many brackets.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn push_leaf(
        &mut self,
        mut count: i64,
        mut step: i64,
        mut open: u8,
        mut close: u8,
    ) -> bool {
        let (mut j, mut is_cut) = (0, false);
        loop {
            let mode = &mut self.modes[j];
            let (extent, mut fit) = (mode.extent, count);
            j += 1;
            if step >= extent {
                if step % extent != 0 {
                    return false;
                }
                step /= extent;
                continue;
            }
            if (count - 1) * step >= extent {
                fit = extent / step;
                if fit * step != extent || count % fit != 0 {
                    return false;
                }
                if !is_cut {
                    is_cut = true;
                    open += 1;
                    close += 1;
                }
            }
            mode.room -= (fit - 1) * step;
            let (1.., ..MAX_LEAVES) = (mode.room, self.len) else { return false };
            let slot = &mut self.out.slots[self.len];
            *slot = Slot::UNIT;
            slot.extent = fit;
            slot.stride = step * mode.stride;
            slot.open = open;
            self.len += 1;
            if fit == count {
                slot.close = close;
                return true;
            }
            count /= fit;
            step = 1;
            open = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{composition::push_walked, divide::push_pair};
    use super::*;
    use crate::Layout;
    use crate::tree::Symbols;

    #[test]
    fn it_gives_what_the_walk_gives() {
        let mut state = 1_u64;
        let mut pick = |choices: &[i64]| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            choices[(state >> 33) as usize % choices.len()]
        };
        let mut layout = || {
            let mut tree = Tree::EMPTY;
            tree.open();
            for _ in 0..pick(&[1, 2, 3]) {
                let start = tree.len;
                for _ in 0..pick(&[1, 1, 2]) {
                    let extent = pick(&[1, 2, 2, 2, 3, 4, 4, 6, 8, SMALL]);
                    tree.push(Slot::new(extent, pick(&[0, 1, 1, 2, 3, 4, 6, 8, 16, 48, SMALL])));
                }
                tree.end_list(start);
            }
            tree.close();
            Layout::from_tree(&tree, None)
        };
        let (mut composed, mut divided) = (0, 0);
        for _ in 0..40_000 {
            let (Ok(left), Ok(right)) = (layout(), layout()) else { continue };
            let (a, b) = (left.tree.root(), right.tree.root());
            let agrees = |quick: Tree, right: Part<'_>| {
                let mut walked = Tree::EMPTY;
                push_walked(&mut walked, a, right, Symbols::NONE).is_ok() && walked == quick
            };
            let mut quick = Tree::EMPTY;
            if push(&mut quick, a, b) {
                composed += 1;
                assert!(agrees(quick, b), "{left} o {right}");
            }
            let (mut quick, mut pair) = (Tree::EMPTY, Tree::EMPTY);
            if push_divided(&mut quick, a, b) {
                divided += 1;
                let has_pair = push_pair(&mut pair, a, b, Symbols::NONE).is_ok();
                assert!(has_pair && agrees(quick, pair.root()), "{left} divided by {right}");
            }
        }
        assert!(composed > 4000 && divided > 2000, "{composed} and {divided} cases");
    }
}
