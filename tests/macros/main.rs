//! `layout!` and `offsets!`, as a user writes them.

#![forbid(unsafe_code)]

mod declarations;
mod expressions;
mod mixed;
mod offsets;
mod pasted;
mod tables;
