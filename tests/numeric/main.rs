//! Number types, conversions, vectors, pointers and packed tensors.

#[path = "../support/vectors.rs"]
mod vectors;

#[macro_use]
mod types;

mod formats;
mod interop;
mod lanes;
mod pointers;
mod promotion;
mod samples;
mod scalars;
mod slices;
mod tensors;
