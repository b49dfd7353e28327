use layout_dsl::layout;

fn main() {
    layout!((4,8):(1,4)).at([1, 2, 3]);
}
