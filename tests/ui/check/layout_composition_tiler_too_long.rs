use layout_dsl::layout;

fn main() {
    let _ = layout!(composition((4,8):(1,4), <2,2,2>));
}
