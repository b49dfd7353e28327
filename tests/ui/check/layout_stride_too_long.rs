use layout_dsl::layout;

fn main() {
    let _ = layout!((4,8):(1,4,32));
}
