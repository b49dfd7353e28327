//! Applying an operation mode by mode, as a tiler directs, and regrouping what it gives.

use super::{blocks, composition, divide, exact, product, unsettled};
use crate::base::error::Blame;
use crate::tree::{Nesting, Part, Role, Shown, Slot, Symbols, Tree};
use crate::{Error, ErrorKind, Layout};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Compose,
    Divide,
    Product,
    /// The same from the values, once the walk has refused them.
    ComposeExactly,
    DivideExactly,
    ProductExactly,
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

impl Grouping {
    /// Whether several tiles (`half` 0) or rests (`half` 1) stand without brackets of their own.
    pub(super) const fn spreads(self, half: usize) -> bool {
        matches!((self, half), (Self::Flat, _) | (Self::Tiled, 1))
    }
}

/// One of the operations that take a tiler.
#[derive(Clone, Copy)]
pub(super) struct Tiled {
    pub(super) name: &'static &'static str,
    pub(super) action: Action,
    pub(super) grouping: Grouping,
}

impl Tiled {
    /// `shown` is the operand whose leaves are `tiler`. A layout is 1 KB, so the error is worded
    /// here: a caller that looked at the result would copy it again.
    pub(super) const fn apply(
        &self,
        layout: &Layout,
        tiler: &Tree,
        shown: Shown<'_>,
        symbols: Symbols<'_>,
    ) -> Result<Layout, Error> {
        let mut out = Layout { tree: Tree::EMPTY, ..Layout::EMPTY };
        match out.fill(layout, tiler.root(), self.action, self.grouping, symbols) {
            Ok(()) => Ok(out),
            Err(error) => self.refused(error, layout, tiler, shown),
        }
    }

    #[cold]
    const fn refused(
        &self,
        mut error: Error,
        layout: &Layout,
        tiler: &Tree,
        shown: Shown<'_>,
    ) -> Result<Layout, Error> {
        let may_exist = error.is_uneven() || matches!(error.kind(), ErrorKind::CoordinateStride);
        let action = match self.action {
            _ if !may_exist || layout.is_symbolic || tiler.is_symbolic() => None,
            Action::Compose => Some(Action::ComposeExactly),
            Action::Divide => Some(Action::DivideExactly),
            Action::Product => Some(Action::ProductExactly),
            _ => None,
        };
        if let Some(action) = action {
            return Self { action, ..*self }.apply(layout, tiler, shown, Symbols::NONE);
        }
        if let Action::Divide | Action::DivideExactly = self.action {
            error = divide::suggest_by_mode(error, layout, tiler.root());
        }
        Err(error.during(self.name, &[layout.shown(), shown]))
    }

    pub(super) const fn apply_layout(
        &self,
        layout: &Layout,
        right: &Layout,
    ) -> Result<Layout, Error> {
        if let Some(_prefix) = right.prefix {
            if let Action::Compose = self.action
                && let Some(result) = layout.after_swizzled(right)
            {
                return Ok(result);
            }
            let error = Error::new(ErrorKind::SwizzleOnRight).blame(Blame::Operand(1));
            return Err(error.during(self.name, &[layout.shown(), right.shown()]));
        }
        self.apply(layout, &right.tree, right.shown(), Symbols::NONE)
    }
}

impl Layout {
    pub(super) const fn fill(
        &mut self,
        layout: &Self,
        tiler: Part<'_>,
        action: Action,
        grouping: Grouping,
        symbols: Symbols<'_>,
    ) -> Result<(), Error> {
        self.prefix = layout.prefix;
        if layout.is_symbolic
            && unsettled::looks_inside(
                layout.tree.root(),
                tiler,
                !matches!(grouping, Grouping::Logical),
            )
            && symbols.is_unsettled()
        {
            refuse!(NeedsValue);
        }
        if matches!(action, Action::Divide) && blocks::applies(layout, tiler) {
            tri!(blocks::push(&mut self.tree, &layout.tree, tiler, grouping));
        } else if let Grouping::Logical = grouping {
            tri!(push_applied(&mut self.tree, layout.tree.root(), tiler, action, symbols));
        } else {
            let mut logical = Tree::EMPTY;
            tri!(push_applied(&mut logical, layout.tree.root(), tiler, action, symbols));
            tri!(logical.check_built());
            self.tree.nesting = logical.nesting;
            tri!(push_regrouped(&mut self.tree, logical.root(), tiler, grouping));
            if let Nesting::MayMerge = logical.nesting
                && !tiler.is_by_mode()
                && unsettled::spreads_a_list(logical.root(), grouping)
            {
                self.tree.nesting = Nesting::MayShrink;
            }
        }
        self.seal()
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn push_applied(
    out: &mut Tree,
    layout: Part<'_>,
    tiler: Part<'_>,
    action: Action,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    if tiler.is_by_mode() {
        return push_by_mode(out, layout, tiler, action, symbols);
    }
    match (tiler.first(), action) {
        (Slot { role: Role::Free, .. }, _) => out.push_part(layout),
        // As a right operand of a composition, 1 is `1:1`; as a tile it is the compact `1:0`.
        (Slot { role: Role::Count, stride: 0, .. }, Action::Compose) => {
            return composition::push(out, layout, Tree::of(Slot::new(1, 1)).root(), symbols);
        }
        (_, Action::Compose) => return composition::push(out, layout, tiler, symbols),
        (_, Action::Divide) => return divide::push(out, layout, tiler, symbols),
        (_, Action::Product) => return product::push(out, layout, tiler),
        (_, Action::ComposeExactly) => return exact::push(out, layout, tiler),
        (_, Action::DivideExactly) => return exact::push_divided(out, layout, tiler),
        (_, Action::ProductExactly) => return exact::push_repeated(out, layout, tiler),
    }
    Ok(())
}

const fn push_by_mode(
    out: &mut Tree,
    layout: Part<'_>,
    tiler: Part<'_>,
    action: Action,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    let (mut modes, mut tilers, mut index) = (layout.modes(), tiler.modes(), 0);
    out.open();
    while let Some(mode_tiler) = tilers.next() {
        let Some(mode) = modes.next() else {
            refuse!(TooManyModes { found: tiler.rank(), limit: index }, Blame::Operand(1));
        };
        if let Err(error) = push_applied(out, mode, mode_tiler, action, symbols) {
            return Err(error.in_mode(index));
        }
        index += 1;
    }
    while let (false, Some(mode)) =
        (matches!(action, Action::Compose | Action::ComposeExactly), modes.next())
    {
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
        if grouping.spreads(half) && out.leaves_from(start).rank() > 1 {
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
    ($(#[$doc:meta])* $name:ident, $by:ident $(= $by_in:ident)?, $text:literal, $action:ident, $grouping:ident) => {
        impl $crate::Layout {
            $(#[$doc])*
            pub const fn $name(&self, right: &Self) -> Result<Self, $crate::Error> {
                use $crate::algebra::by_mode::{Action, Grouping, Tiled};
                Tiled { name: &$text, action: Action::$action, grouping: Grouping::$grouping }
                    .apply_layout(self, right)
            }

            #[doc = concat!("[`", $text, "`](Self::", $text, ") by a tiler, mode by mode.")]
            ///
            /// # Errors
            /// The same, or if the tiler has more modes than the layout.
            pub const fn $by(&self, tiler: &$crate::Tiler) -> Result<Self, $crate::Error> {
                use $crate::algebra::by_mode::{Action, Grouping, Tiled};
                Tiled { name: &$text, action: Action::$action, grouping: Grouping::$grouping }
                    .apply(self, &tiler.0, tiler.shown(), $crate::tree::Symbols::NONE)
            }

            $(pub(crate) const fn $by_in(
                &self,
                tiler: &$crate::Tiler,
                symbols: $crate::tree::Symbols<'_>,
            ) -> Result<Self, $crate::Error> {
                use $crate::algebra::by_mode::{Action, Grouping, Tiled};
                Tiled { name: &$text, action: Action::$action, grouping: Grouping::$grouping }
                    .apply(self, &tiler.0, tiler.shown(), symbols)
            })?
        }
    };
}

pub(super) use tiled_operation;
