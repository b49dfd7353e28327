use layout_dsl::layout;

layout! { type Composed = Sw<1,0,1> o Sw<3,3,3> o 512:1; }

fn main() {}
