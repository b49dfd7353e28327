use layout_dsl::layout;

fn main() {
    let _ = layout!((4,(2,0)):(1,(4,8)));
}
