//! Index code from layouts, in C (and so CUDA and HIP), Rust, WGSL, Python and Triton.
//!
//! An [`Indexer`] applies a layout to [`Expr`]s, which know their ranges and simplify themselves.
//! An expression or a [`Predicate`] is written alone; [`Code`] writes several as statements or as
//! a function. Every operation gets a type that is proved to hold its values, or is refused.
//! [`Peer`] writes the layout itself for another library.
//!
//! ```
//! use layout_dsl::emit::{Indexer, Language};
//! use layout_dsl::layout;
//!
//! let tile = Indexer::new(layout!(tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64))));
//! let offset = tile.at(tile.variables(&["r", "c"])?)?;
//! assert_eq!(offset.to_source(Language::C)?, "r * 64 + (c ^ ((r & 7) << 3))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
// An expression passes through `sum` and `simplify` (its normal form), `graph` (machine
// operations), `listing` (statements), `writer` (types) and `syntax` (text).

mod error;
mod expr;
mod lower;
pub mod module;
mod print;
pub mod shim;
#[cfg(feature = "nvidia")]
mod tensor_map;

pub use error::EmitError;
pub use expr::divisor::Divisor;
pub use expr::predicate::Predicate;
pub use expr::value::{Expr, MAX_EXPR_DEPTH, MAX_EXPR_SIZE};
pub use lower::indexer::Indexer;
pub use lower::schedule::{TileOrder, split_k};
pub use print::code::Code;
pub use print::peer::Peer;
pub use print::target::{IntType, Language, Target};
