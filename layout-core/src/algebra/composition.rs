//! CuTe's walk of one layout over another. `carry` decides whether what it gives is right.

use super::by_mode::tiled_operation;
use super::carry::{self, Steps};
use super::coalesce::Skip;
use super::even;
use super::narration::narrated;
use crate::Error;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Nesting, Part, Role, Slot, Symbols, Tree};

tiled_operation! {
    /// The layout of `self` applied to the offsets of `right`, which may reach past `self`'s end.
    /// A tiler drops the modes beyond its own.
    ///
    /// # Laws
    /// With `r = a.composition(&b)?`: `b.shape().compatible(&r.shape())`, and `r(i) = a(b(i))` for
    /// each `i < b.size()`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let a: Layout = "(6,2):(8,2)".parse()?;
    /// assert_eq!(a.composition(&"(4,3):(3,1)".parse()?)?.to_string(), "((2,2),3):((24,2),8)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no layout with the shape of `right`, or a finer one, has those values, or deciding that
    /// takes more than [`MAX_EXACT_STEPS`](crate::limits::MAX_EXACT_STEPS).
    composition, composition_by = composition_in, "composition", Compose, Logical
}

/// Appends `left o right` as one mode.
pub(super) const fn push(
    out: &mut Tree,
    left: Part<'_>,
    right: Part<'_>,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    if even::push(out, left, right) { Ok(()) } else { push_walked(out, left, right, symbols) }
}

#[inline(never)]
pub(super) const fn push_walked(
    out: &mut Tree,
    left: Part<'_>,
    right: Part<'_>,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    let mut walk = Walk::new(out.len);
    tri!(walk.run(out, left, right, symbols));
    walk.check(out, left)
}

/// The state of one composition. Its result is the leaves of the output from `steps.start` on.
pub(super) struct Walk {
    /// The coalesced mode of the left operand that `target` names, unless that is the operand as it
    /// stands. Clearing and filling a tree takes an eighth of a composition's time.
    pub(super) coalesced: Option<Tree>,
    target: Option<Basis>,
    /// Whether the right operand's strides name several modes.
    several_targets: bool,
    pub(super) steps: Steps,
}

impl Walk {
    pub(super) const fn new(start: usize) -> Self {
        let (step, target) = ([0; MAX_LEAVES], [0; MAX_LEAVES]);
        let steps = Steps { start, step, target, uneven: false };
        Self { coalesced: None, target: None, several_targets: false, steps }
    }

    /// Appends what CuTe would give, right or not.
    pub(super) const fn run(
        &mut self,
        out: &mut Tree,
        left: Part<'_>,
        right: Part<'_>,
        symbols: Symbols<'_>,
    ) -> Result<(), Error> {
        if right.is_empty() {
            out.push_part(right);
        }
        each!(i in right.start, right.end => {
            let (leaf, start) = (&right.slots[i], out.len);
            out.add_opens(right.opens_at(i));
            if leaf.stride == 0 {
                out.push(Slot { extent_symbol: leaf.extent_symbol, ..Slot::new(leaf.extent, 0) });
            } else {
                if !matches!(self.target, Some(target) if target.0 == leaf.basis.0) {
                    tri!(self.aim(left, leaf.basis));
                }
                let walked = if let Some(tree) = &self.coalesced { tree.root() } else { left };
                tri!(walk_leaf(out, &mut self.steps, walked, leaf, i as u8));
                if let Some(_symbol) = leaf.stride_symbol {
                    tri!(out.check_built());
                    let step = tri!(symbols.mul(leaf.step(), walked.first().step()));
                    out.slots[start].set_step(step, walked.first().basis);
                }
            }
            tri!(out.check_built());
            out.end_list(start);
            out.add_closes(right.closes_at(i));
        });
        Ok(())
    }

    /// Coalesces the mode of `left` that strides of this basis walk.
    pub(super) const fn aim(&mut self, mut left: Part<'_>, target: Basis) -> Result<(), Error> {
        if target.0 != 0 {
            (left, self.several_targets) = (tri!(left.along(target)), true);
        }
        self.target = Some(target);
        if target.0 == 0 && left.is_coalesced() {
            self.coalesced = None;
            return Ok(());
        }
        self.coalesced = Some(Tree::EMPTY);
        if let Some(tree) = &mut self.coalesced {
            tree.push_coalesced(left, Skip::InnerUnits);
            if tree.len == 0 {
                tree.push(Slot::UNIT);
            }
        }
        Ok(())
    }

    /// Applies the no-carry rule to each mode that was walked.
    pub(super) const fn check(&mut self, out: &Tree, left: Part<'_>) -> Result<(), Error> {
        if !self.several_targets {
            return self.check_target(out, left, Basis::OFFSET);
        }
        each!(i in self.steps.start, out.len => {
            let target = Basis(self.steps.target[i]);
            tri!(self.aim(left, target));
            tri!(self.check_target(out, left, target));
        });
        Ok(())
    }

    const fn check_target(&self, out: &Tree, left: Part<'_>, target: Basis) -> Result<(), Error> {
        match (self.target, &self.coalesced) {
            // Every stride was 0, so nothing moves.
            (None, _) => Ok(()),
            (_, Some(tree)) => carry::check(tree.root(), target, out, &self.steps),
            (_, None) => carry::check(left, target, out, &self.steps),
        }
    }
}

narrated! {
    /// Appends the leaves that one leaf of the right operand becomes, and records their steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn walk_leaf / tell_walk(
        out: &mut Tree,
        steps: &mut Steps,
        left: Part<'_>,
        leaf: &Slot,
        index: u8
    ) -> Result<(), Error> {
        let (start, last) = (out.len, left.end - 1);
        // Only a single leaf takes every step evenly.
        if let (Some(_symbol), true) = (leaf.stride_symbol, last > left.start) {
            refuse!(NeedsValue);
        }
        // `magnitude` counts in the current mode of the left operand, `step` in the whole of it.
        let (sign, mut count, mut step) =
            (if leaf.stride < 0 { -1 } else { 1 }, leaf.extent, leaf.stride);
        let mut magnitude = sign * step;
        each!(j in left.start, last => {
            let mode = &left.slots[j];
            let extent = mode.extent;
            // Of a run-time extent only its factor is sure, so the steps must end within that.
            if let Some(_symbol) = mode.extent_symbol
                && (magnitude >= extent || (count - 1) * magnitude >= extent)
            {
                refuse!(NeedsValue);
            }
            if magnitude >= extent {
                let (rounds, uneven) = (magnitude / extent, magnitude % extent != 0);
                if uneven && sign > 0 {
                    tell!(Step::UnevenStep { mode: mode.to_leaf(), step: magnitude });
                    refuse!(UnevenStep { step: magnitude, extent }, Blame::Stride(1, index));
                }
                // The no-carry rule must know how often an uneven step is taken.
                if let (true, Some(_symbol)) = (uneven, leaf.extent_symbol) {
                    refuse!(NeedsValue);
                }
                steps.uneven |= uneven;
                tell!(Step::PassesOver { mode: mode.to_leaf(), step: magnitude, beyond: rounds });
                magnitude = rounds + uneven as i64;
                continue;
            }
            if let Some(_symbol) = leaf.extent_symbol {
                refuse!(NeedsValue);
            }
            if count > 1 {
                let ends_here = (count - 1) * magnitude < extent;
                let fit = if ends_here { count } else { (extent - 1) / magnitude + 1 };
                if !ends_here && count % fit != 0 {
                    let step = sign * magnitude;
                    tell!(Step::UnevenCount { mode: mode.to_leaf(), step, count, fit });
                    refuse!(UnevenCount { count, step, extent, fit }, Blame::Extent(1, index));
                }
                steps.record(out.len, step, leaf.basis);
                let stride = mul!(sign * magnitude, mode.stride);
                out.push(Slot { extent: fit, stride, extent_symbol: None, role: Role::Plain, ..*mode });
                if ends_here {
                    tell!(Step::EndsIn { mode: mode.to_leaf(), step: magnitude, piece: piece(out) });
                    return Ok(());
                }
                steps.uneven |= fit * magnitude != extent;
                if may_continue(mode, &left.slots[j + 1]) {
                    out.nesting = Nesting::MayMerge;
                }
                count /= fit;
                step *= fit;
                tell!(Step::GoesRound { mode: mode.to_leaf(), step: magnitude, piece: piece(out), rounds: count });
            }
            magnitude = 1;
        });
        if count > 1 || out.len == start {
            let mode = &left.slots[last];
            let role = match (mode.role, leaf.role) {
                (Role::Plain, Role::Plain) if count > 1 => Role::Plain,
                // Its stride may yet change, and a leaf cut from it could not follow.
                (Role::Rest, _) | (Role::Loose, Role::Rest) => refuse!(NeedsValue),
                (_, Role::Rest) => Role::Rest,
                (Role::Loose, _) if count > 1 || leaf.extent_symbol.is_some() => refuse!(NeedsValue),
                _ if count > 1 => Role::Plain,
                (Role::Loose, _) => Role::Loose,
                _ if last > left.start && leaf.extent_symbol.is_none() && may_continue(&left.slots[last - 1], mode) => Role::Loose,
                _ => Role::Plain,
            };
            steps.record(out.len, step, leaf.basis);
            out.push(Slot {
                extent: count,
                stride: mul!(sign * magnitude, mode.stride),
                extent_symbol: leaf.extent_symbol,
                role,
                ..*mode
            });
            tell!(Step::LastMode { mode: mode.to_leaf(), step: magnitude, piece: piece(out) });
        }
        Ok(())
    }
}

/// The leaf that the walk has just given.
fn piece(out: &Tree) -> crate::Leaf {
    out.slots[out.len - 1].to_leaf()
}

/// Whether some values of the run-time integers make one leaf of these two neighbours.
pub(super) const fn may_continue(first: &Slot, second: &Slot) -> bool {
    match (first.stride_symbol, second.stride_symbol, second.extent_symbol) {
        (None, None, None) => false,
        // No multiple of the first's span is a known stride that the span does not divide.
        (Some(_), None, None) => {
            second.stride as i128 % (first.extent as i128 * first.stride as i128) == 0
        }
        _ => true,
    }
}
