//! Layouts as types: what `layout!` gives, and what its expansion is made of.

mod addressing;
mod any;
pub(crate) mod call_site;
mod counts;
mod device;
pub(crate) mod expression;
mod formless;
mod forward;
mod macros;
mod map;
mod mixed;
mod static_layout;
mod table;
mod tile_shape;

pub(crate) use addressing::Addressing;
pub use any::AnyLayout;
pub use counts::SizedLayout;
pub(crate) use device::{ON_GPU, fail, or_fail};
pub use map::AnyMap;
pub(crate) use map::Staged;
pub use mixed::Mixed;
pub use static_layout::{Static, StaticLayout};
pub use tile_shape::TileShape;

/// What expansions name. It is not supported API, but it is safe: see `Spec` and `Vouched`.
pub(crate) mod expansion {
    pub use core::marker::PhantomData;

    pub use layout_core::notation::{Expr, Node as Syntax, Op, op};

    pub use super::counts::{Byte, Counts, Uncounted, declared_rank, size_byte};
    pub use super::expression::age::{New, TooOld, operand};
    pub use super::expression::constant::*;
    pub use super::expression::literal::{Leaf, Sw, Written};
    pub use super::expression::operands::{
        Again, Count, Free, Input, Int, Name, Promised, constant, integer,
    };
    pub use super::expression::result::{Checked, Computed, declared, finish, proved, symbolic};
    pub use super::expression::syntax::{Angle, Call, Chain, Settled};
    pub use super::static_layout::{Spec, type_and_value::*};
    pub use super::table::{Table, table_length};
    pub use super::{Mixed, StaticLayout, TileShape};
}
