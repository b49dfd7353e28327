use layout_dsl::layout;

fn main() {
    let (a, b) = (layout!((6,2):(1,7)), layout!((3,2):(2,3)));
    let _ = layout!(&a o &b);
}
