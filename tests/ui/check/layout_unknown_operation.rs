use layout_dsl::layout;

fn main() {
    let _ = layout!(logical_devide(8:1, 2));
}
