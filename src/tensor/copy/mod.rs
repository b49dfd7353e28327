#![allow(dead_code)]
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod avx2;
mod cells;
mod execute;
mod modes;
mod plan;
#[cfg(test)]
mod tests;
mod tiles;
mod transpose;
mod weave;
