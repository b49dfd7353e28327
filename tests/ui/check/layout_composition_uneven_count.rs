use layout_dsl::layout;

fn main() {
    let _ = layout!(composition((4,3):(3,1), 6:1));
}
