//! The result of an expression that the library itself writes, for a part of a tensor.
//!
//! Its constants never fail. If they did, each use of the part would add its own note to the error.
//! The method that takes the part reports the mistake once, with [`require`], at the user's line.

use layout_core::notation::{Expr, Node as Syntax, Scope};
use layout_core::text::Text;
use layout_core::{ErrorKind, say};

use super::{Kind, Node, inputs_of};
use crate::typed::counts::Uncounted;
use crate::typed::static_layout::Spec;
use crate::{Error, Layout};

/// The layout of a part. rustc prints this name when a part is passed where a declared layout is
/// wanted, so the name is the advice.
#[derive(Clone, Copy, Debug)]
pub struct UseWithLayoutToNameThisPart<N>(pub(super) N);

/// The type of the part with the expression `N`.
pub(crate) type Typed<N> = <<N as Node>::Kind as Kind>::Layout<N>;

/// The same, with a run-time layout in place of a mixed one.
pub(crate) type Erased<N> = <<<N as Node>::Kind as Kind>::Erased as Kind>::Layout<N>;

impl<N: Node> UseWithLayoutToNameThisPart<N> {
    const STATIC: Option<&'static Layout> = const {
        &match Scope::EMPTY.layout(&N::EXPR) {
            Ok(layout) if !N::IS_REFUSED => Some(layout),
            _ => None,
        }
    }
    .as_ref();
}

impl<N: Node> Spec for UseWithLayoutToNameThisPart<N> {
    const EXPR: Expr<'static> = Expr::new(Syntax::Layout(if let Some(layout) = Self::STATIC {
        layout
    } else {
        &Layout::EMPTY
    }));
    const IS_REFUSED: bool = Self::STATIC.is_none();
    type Counts = Uncounted;
    type Age = <N::Age as super::age::Age>::Started;
}

impl<N: Node> Node for UseWithLayoutToNameThisPart<N> {
    type Kind = N::Kind;
    type Age = N::Age;
    const EXPR: Expr<'static> = N::EXPR;
    const IS_NARROW: bool = N::IS_NARROW;
    const IS_REFUSED: bool = N::IS_REFUSED || crate::Mixed::<Self>::FORM.is_none();
    inputs_of!(@values node => node.0 => N);
}

/// Stops the build unless the part with the expression `N` exists as the type `Part`.
#[track_caller]
pub(crate) const fn require<N: Node, Part: Node>() {
    if N::IS_REFUSED || !Part::IS_REFUSED {
        return;
    }
    let mut text = Text::new();
    match N::EXPR.form(N::INPUTS) {
        Err(error) => word(&error, &mut text),
        Ok(_) => text.push(
            "the layout of this part depends on the values of the run-time integers, so no type can \
             hold it: promise what they are multiples of, as in `?n{div=8}`, or take the part of \
             `into_run_time()`",
        ),
    }
    text.panic()
}

const fn word(error: &Error, text: &mut Text) {
    match (error.kind(), error.operation()) {
        (ErrorKind::RankMismatch { found, expected }, None) => {
            say!(text, "the coordinate has {} entries, but there are {} modes", found, expected);
        }
        _ => error.write(text),
    }
}
