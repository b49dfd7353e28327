use layout_dsl::layout;

layout! {
    type A = (6,2):(1,7);
    type B = (3,2):(2,3);
    type Unused = composition(A, B);
}

fn main() {}
