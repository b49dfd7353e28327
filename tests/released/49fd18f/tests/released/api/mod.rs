//! A use of each public item, listed from the release's rustdoc JSON. To compile is to pass.
//!
//! Each function passes arguments of the released types and returns the released type, so a parameter may become more
//! general, and a result may not change. It is `const` where the item is. A `match` without `_` and a pattern without
//! `..` show what users could list in full.

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Repeats the items in braces, with each of the types as `This`.
macro_rules! each {
    ($($type:ty),+ $items:block) => {$(
        const _: () = {
            type This = $type;
            $items
        };
    )+};
}

mod algebra;
mod analysis;
mod atom_constants;
mod atoms;
mod draw;
mod emit;
mod math;
mod matrix;
mod numeric;
mod paths;
mod promotion;
mod sealed_bounds;
mod tensor;
mod tiled;
mod typed;
mod view;

/// The traits that a private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

// One each of `Static`, `Mixed`, `Mma` and `Copier`, whose parameters users cannot name.
layout_dsl::layout! {
    type Matrix = (4,8):(8,1);
    type Ragged = (?m,8):(8,1);
}
type SomeMma = layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN;
type SomeCopy = layout_dsl::atoms::SM75_U32x4_LDSM_N;
