//! Emitted code: what it looks like, what it refuses, and what it computes once compiled.

mod laws;
mod random;
