use layout_dsl::{SizedLayout, layout};

fn copy<A: SizedLayout, B: SizedLayout<Size = A::Size>>(_: A, _: B) {}

fn main() {
    copy(layout!(2:1), layout!(3:1));
}
