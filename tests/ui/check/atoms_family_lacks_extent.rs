use layout_dsl::atoms::{Tcgen05, Wgmma};
use layout_dsl::numeric::Float16;

fn integer_n(_: Wgmma<64, 40, 32, i32, i8, i8>) {}

fn one_cta_m(_: Tcgen05<256, 128, 16, f32, Float16, Float16>) {}

fn main() {}
