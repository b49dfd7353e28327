use layout_dsl::layout;

layout! { type Composed = 512:3 o Sw<3,3,3> o 512:1; }

fn main() {}
