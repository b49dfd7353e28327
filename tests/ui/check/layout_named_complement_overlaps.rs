use layout_dsl::layout;

const STEP: usize = 2;
layout! { type Rest = complement((4,2):(1,STEP)); }

fn main() {}
