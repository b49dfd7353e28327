use layout_dsl::layout;

const M: usize = 4;
layout! { type Tile = (M,8):(1,M); }

fn main() {
    Tile::new().at([1]);
}
