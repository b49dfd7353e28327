//! NVIDIA CuTe's layout algebra for stable Rust, at compile time.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod numeric;
