use layout_dsl::layout;

fn main() {
    let _ = layout!(complement((4,2):(1,2), 16));
}
