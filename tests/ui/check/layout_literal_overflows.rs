use layout_dsl::layout;

fn main() {
    let _ = layout!(4:9223372036854775808);
}
