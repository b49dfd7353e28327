layout_dsl::layout! { pub type Strided = <4:2, 8>; }

fn main() {}
