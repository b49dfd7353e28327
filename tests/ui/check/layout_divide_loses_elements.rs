use layout_dsl::layout;

fn main() {
    let _ = layout!(logical_divide(12:1, (2,2):(1,3)));
}
