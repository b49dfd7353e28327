use layout_dsl::{StaticLayout, layout};

fn first(layout: impl StaticLayout) -> usize {
    layout.at([0, 0, 0])
}

fn main() {
    first(layout!((4,8):(1,4)));
}
