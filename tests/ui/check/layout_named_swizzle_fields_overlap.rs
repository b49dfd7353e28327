use layout_dsl::layout;

const SHIFT: usize = 2;
layout! { type Smem = Sw<3,3,SHIFT> o (8,64):(64,1); }

fn main() {}
