//! Layouts as types: what `layout!` gives, and what its expansion is made of.

mod any;
mod counts;
mod finish;
mod fixed;
mod forward;
mod macros;
mod map;
mod mixed;
mod recorded;
mod spelled;
mod table;
mod written;

pub use any::AnyLayout;
pub use counts::SizedLayout;
pub use fixed::{Static, StaticLayout};
pub use map::AnyMap;
pub(crate) use map::Staged;
pub use mixed::Mixed;
pub(crate) use recorded::{AllKnown, Kind, Named, Node, Unknown};

/// What expansions name. It is not supported API.
pub(crate) mod expansion {
    pub use core::marker::PhantomData;

    pub use layout_core::notation::{Op, op};

    pub use super::counts::{Byte, Counts, Uncounted, size_byte};
    pub use super::finish::{Checked, Computed, declared, finish, proved, symbolic};
    pub use super::fixed::{Spec, type_and_value::*};
    pub use super::recorded::{
        Angle, Call, Chain, Count, Free, Input, Int, Name, constant, integer, operand,
    };
    pub use super::spelled::*;
    pub use super::table::Table;
    pub use super::written::{Leaf, Sw, Written};
    pub use crate::tensor::TileShape;
    pub use crate::{Layout, Mixed, StaticLayout};
}
