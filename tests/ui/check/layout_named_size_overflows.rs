use layout_dsl::layout;

const N: usize = 1 << 32;
layout! { type Huge = (N,N):(1,1); }

fn main() {}
