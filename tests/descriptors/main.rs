//! Matrix descriptors and tensor maps, against C++ CuTe's answers and against models of the hardware.

#[allow(dead_code, reason = "there is no kernel here to inspect")]
#[path = "../support/nvcc.rs"]
mod nvcc;
#[path = "../support/vectors.rs"]
mod vectors;

mod fetching;
mod host_code;
mod model;
mod moving;
mod refusals;
mod rows;

use layout_dsl::Layout;

fn layout(text: &str) -> Layout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn cases() -> u64 {
    std::env::var("LAYOUT_LAW_CASES").map_or(400, |count| count.parse().unwrap())
}
