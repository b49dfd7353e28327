use layout_dsl::layout;

layout! { type A = (4,6):(1,10); }

fn main() {
    let _ = layout!(A o 5:5);
}
