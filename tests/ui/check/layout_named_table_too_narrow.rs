use layout_dsl::{layout, offsets};

layout! { type Tile = (16,17):(17,1); }
static TABLE: [u8; Tile::SIZE] = offsets!(u8, Tile);

fn main() {}
