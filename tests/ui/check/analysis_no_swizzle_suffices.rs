layout_dsl::layout! {
    type Smem = conflict_free((32,33):(33,1), 32, ((8,4),(4,8)):((1,32),(8,128)), 32, nvidia);
}

fn main() {}
