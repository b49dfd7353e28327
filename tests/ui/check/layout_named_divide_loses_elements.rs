use layout_dsl::layout;

const N: usize = 12;
layout! { type Tiles = logical_divide(N:1, (2,2):(1,3)); }

fn main() {}
