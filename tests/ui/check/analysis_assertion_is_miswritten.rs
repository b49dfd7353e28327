use layout_dsl::{assert_conflict_free, assert_injective};

assert_conflict_free!((32,32):(33,1), (32,32):(1,32), 32, 32);
assert_conflict_free!((32,32):(33,1), (32,32):(1,32), 32, 32, cdna3);
assert_injective!((?rows,32):(33,1));

fn main() {}
