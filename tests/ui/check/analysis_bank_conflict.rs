layout_dsl::assert_conflict_free!((32,32):(32,1), (32,32):(1,32), 32, 32, nvidia);

fn main() {}
