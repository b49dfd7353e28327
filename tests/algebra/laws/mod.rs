//! Each operation's law, checked on seeded random operands against a model in `i128`.
//!
//! Every law runs on small operands, at all coordinates, and on extreme ones, at a sample. Set
//! `LAYOUT_LAW_CASES` for a longer run. A `?` skips a case, so none stands inside an assertion.

mod across_axes;
mod carries;
mod casts;
mod closure;
mod composed;
mod composition;
mod coordinates;
mod derived;
mod exact;
mod inverses;
mod model;
mod random;
mod refusals;
mod regrouping;
mod swizzles;
mod symbolic;
mod text;
mod tiling;
mod tuples;
