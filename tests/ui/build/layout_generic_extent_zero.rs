use layout_dsl::layout;

fn rows<const M: usize>() -> usize {
    layout!((M,8):(8,1)).size()
}

fn main() {
    rows::<0>();
}
