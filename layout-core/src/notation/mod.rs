//! One grammar, one table of operations and one evaluator, for the macro, for rustc's const
//! evaluator and for run time. Only [`Value`] is supported API.
//!
//! Text or the macro's tokens become [`Token`]s, [`parse`] makes an [`Expr`] of them, and
//! [`Scope::evaluate`] gives its value. Where an operand is a name, the macro emits the `Expr` as a
//! constant instead, for rustc to evaluate.

#[macro_use]
mod table;

mod across_axes;
mod beyond;
mod blame;
mod evaluate;
mod evaluated;
mod expr;
mod form;
mod lexer;
mod literal;
mod on_maps;
mod operands;
mod operations;
mod parser;
mod pasted;
mod promise;
mod read;
#[cfg(feature = "serde")]
mod serde;
mod signature;
mod token;
mod tuples;
mod value;

pub use evaluate::{Input, Scope};
pub use evaluated::Evaluated;
pub use expr::{Expr, Foreign, Node};
pub use lexer::tokenize;
pub use literal::{LiteralLeaf, LiteralSwizzle};
pub use operations::{Op, op};
pub use parser::{Dialect, Lookup, NODE_SLACK, Name, Parsed, TiledCall, parse};
pub use pasted::{Statement, Tool, statements};
pub use read::{Source, read_from, read_text};
pub use signature::{Gives, Signature, Wants};
pub use token::{Token, TokenKind};
pub use value::{FromNotation, Value};

pub use crate::base::error::Span;
pub use crate::tree::Promise;
