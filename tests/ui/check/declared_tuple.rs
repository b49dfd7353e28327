layout_dsl::layout! { pub type Mk = select((128,64,32), 0, 2); }

fn main() {}
