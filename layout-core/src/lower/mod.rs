//! Layouts as straight-line arithmetic, for the static and mixed types of `layout-dsl`. None of it
//! is supported API.

/// Runs `body` for each `index` below `len`, which is at most 32, without a loop. Where `len` is a
/// constant, inlining leaves only the turns that are taken.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    ($index:ident < $len:expr => $body:block) => {
        unrolled!($index, $len, $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($index:ident, $len:expr, $body:block, $($number:literal)*) => {
        'done: {
            $(
                let $index: usize = $number;
                if $index == $len {
                    break 'done;
                }
                $body
            )*
        }
    };
}

/// A debug build folds nothing, so the copies would only take long to compile.
#[cfg(debug_assertions)]
macro_rules! unrolled {
    ($index:ident < $len:expr => $body:block) => {
        each!($index in 0, $len => $body)
    };
}

const _: () = assert!(crate::limits::MAX_LEAVES == 32 && crate::limits::MAX_INPUTS == 32);

mod bounds;
mod field;
mod form;
mod plan;
mod strides;
mod table;

pub use bounds::{mode_sizes, sum_at_index, sum_inside};
pub use field::BitField;
pub use form::{Form, Integers, Outline};
pub use plan::{OffsetPlan, Returns};
pub use strides::Strides;
pub use table::{Blocks, LOW_ENTRIES};

pub use crate::algebra::{Cut, Half, tiled_axes};
