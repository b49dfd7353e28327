//! Applying an operation mode by mode, as a tiler directs, and regrouping what it gives.

use super::{composition, divide, product};
use crate::error::Blame;
use crate::tree::{Part, Role, Slot, Tree};
use crate::{Error, Layout};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Compose,
    Divide,
    Product,
}

/// How the (tile, rest) pairs of a divide or product are arranged.
#[derive(Clone, Copy)]
pub(super) enum Grouping {
    /// Each pair where its mode was.
    Logical,
    /// `((tiles..),(rests..))`.
    Zipped,
    /// `((tiles..),rests..)`.
    Tiled,
    /// `(tiles..,rests..)`.
    Flat,
}

impl Layout {
    #[inline]
    pub(super) const fn by_tiler(
        &self,
        tiler: &Tree,
        action: Action,
        grouping: Grouping,
    ) -> Result<Self, Error> {
        // A layout is 1 KB, so it is built where it is returned.
        let mut result = Ok(Self::EMPTY);
        if let Ok(out) = &mut result
            && let Err(error) = out.fill(self, tiler.root(), action, grouping)
        {
            let divides = matches!(action, Action::Divide);
            result = Err(if divides {
                divide::suggest_by_mode(error, self, tiler.root())
            } else {
                error
            });
        }
        result
    }

    const fn fill(
        &mut self,
        layout: &Self,
        tiler: Part<'_>,
        action: Action,
        grouping: Grouping,
    ) -> Result<(), Error> {
        self.prefix = layout.prefix;
        if let Grouping::Logical = grouping {
            tri!(push_applied(&mut self.tree, layout.tree.root(), tiler, action));
        } else {
            let mut logical = Tree::EMPTY;
            tri!(push_applied(&mut logical, layout.tree.root(), tiler, action));
            tri!(logical.check_built());
            self.tree.may_merge = logical.may_merge;
            tri!(push_regrouped(&mut self.tree, logical.root(), tiler, grouping));
        }
        self.seal()
    }

    pub(super) const fn by_layout(
        &self,
        right: &Self,
        action: Action,
        grouping: Grouping,
    ) -> Result<Self, Error> {
        if let Some(_prefix) = right.prefix {
            refuse!(SwizzleOnRight, Blame::Operand(1));
        }
        self.by_tiler(&right.tree, action, grouping)
    }
}

const fn push_applied(
    out: &mut Tree,
    layout: Part<'_>,
    tiler: Part<'_>,
    action: Action,
) -> Result<(), Error> {
    if tiler.is_by_mode() {
        return push_by_mode(out, layout, tiler, action);
    }
    match (tiler.first(), action) {
        (Slot { role: Role::Free, .. }, _) => out.push_part(layout),
        // As a right operand of a composition, 1 is `1:1`; as a tile it is the compact `1:0`.
        (Slot { role: Role::Count, stride: 0, .. }, Action::Compose) => {
            return composition::push(out, layout, Tree::of(Slot::new(1, 1)).root());
        }
        (_, Action::Compose) => return composition::push(out, layout, tiler),
        (_, Action::Divide) => return divide::push(out, layout, tiler),
        (_, Action::Product) => return product::push(out, layout, tiler),
    }
    Ok(())
}

const fn push_by_mode(
    out: &mut Tree,
    layout: Part<'_>,
    tiler: Part<'_>,
    action: Action,
) -> Result<(), Error> {
    let (mut modes, mut tilers, mut index) = (layout.modes(), tiler.modes(), 0);
    out.open();
    while let Some(mode_tiler) = tilers.next() {
        let Some(mode) = modes.next() else {
            refuse!(TooManyModes { found: tiler.rank(), limit: index }, Blame::Operand(1));
        };
        if let Err(error) = push_applied(out, mode, mode_tiler, action) {
            return Err(error.in_mode(index));
        }
        index += 1;
    }
    while let (Action::Divide | Action::Product, Some(mode)) = (action, modes.next()) {
        out.push_part(mode);
    }
    out.close();
    Ok(())
}

const fn push_regrouped(
    out: &mut Tree,
    logical: Part<'_>,
    tiler: Part<'_>,
    grouping: Grouping,
) -> Result<(), Error> {
    out.open();
    each!(half in 0, 2 => {
        let start = out.len;
        tri!(push_half(out, logical, tiler, half));
        tri!(out.check_built());
        let spread = matches!((grouping, half), (Grouping::Flat, _) | (Grouping::Tiled, 1));
        if spread && out.leaves_from(start).rank() > 1 {
            out.slots[start].open -= 1;
            out.slots[out.len - 1].close -= 1;
        }
    });
    out.close();
    Ok(())
}

/// Appends the tiles (`half` 0) or the rests (`half` 1) of a logical divide or product.
const fn push_half(
    out: &mut Tree,
    logical: Part<'_>,
    tiler: Part<'_>,
    half: usize,
) -> Result<(), Error> {
    if tiler.is_by_mode() {
        let (mut modes, mut tilers) = (logical.modes(), tiler.modes());
        out.open();
        while let Some(mode) = modes.next() {
            match tilers.next() {
                Some(tiler) => tri!(push_half(out, mode, tiler, half)),
                None if half == 1 => out.push_part(mode),
                None => {}
            }
        }
        out.close();
    } else if !tiler.first().is_free() || logical.rank() == 2 {
        // Under `_`, CuTe reads a mode of rank 2 as a (tile, rest) pair.
        out.push_part(tri!(logical.mode(half)));
    } else if half == 0 {
        out.push(Slot::UNIT);
    } else {
        out.push_part(logical);
    }
    Ok(())
}

/// Defines an operation on a layout and its `_by` twin on a tiler.
macro_rules! tiled_operation {
    ($(#[$doc:meta])* $name:ident, $by:ident, $text:literal, $action:ident, $grouping:ident) => {
        impl $crate::Layout {
            $(#[$doc])*
            pub const fn $name(&self, right: &Self) -> Result<Self, $crate::Error> {
                use $crate::algebra::by_mode::{Action, Grouping};
                let result = self.by_layout(right, Action::$action, Grouping::$grouping);
                during!($text(self.shown(), right.shown()), result)
            }

            #[doc = concat!("[`", $text, "`](Self::", $text, ") by a tiler, mode by mode.")]
            ///
            /// # Errors
            /// The same, or if the tiler has more modes than the layout.
            pub const fn $by(&self, tiler: &$crate::Tiler) -> Result<Self, $crate::Error> {
                use $crate::algebra::by_mode::{Action, Grouping};
                let result = self.by_tiler(&tiler.0, Action::$action, Grouping::$grouping);
                during!($text(self.shown(), tiler.shown()), result)
            }
        }
    };
}

pub(super) use tiled_operation;
