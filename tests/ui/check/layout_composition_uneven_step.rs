use layout_dsl::layout;

fn main() {
    let _ = layout!((4,6):(1,10) o (2,5):(1,5));
}
