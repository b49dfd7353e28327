use layout_dsl::{Layout, LinearLayout, layout, offsets, unwrap};

use crate::values;

const SHARED: LinearLayout = layout!(offset = [[0, 1], [0, 2], [1, 1], [2, 2]]);
const HELD: LinearLayout = layout!(register=[[1,0]]; lane=[[0,1],[3,2],[2,0]] -> (4,4));
const ADDRESSES: LinearLayout = unwrap!(SHARED.inverse()?.compose(&HELD));
static TABLE: [u8; 16] = offsets!(u8, linear(ADDRESSES));

const TILE: Layout = unwrap!(SHARED.inverse()?.to_layout());
layout! { type Smem = tile_to_shape(&TILE, (8,4)); }

#[test]
fn constants_and_tables_take_linear_layouts() {
    assert_eq!(Vec::from_iter(TABLE.map(u64::from)), values(&ADDRESSES));
    assert_eq!(offsets!(i128, lane = [[3], [1]]), [0, 3, 1, 2]);
    assert_eq!(Smem::new().at([5, 1]), 20);
    assert_eq!(layout!(xor((16,16):(1,17))).to_string(), "Sw<4,0,4> o 0 o (16,16):(1,16)");
    assert_eq!(layout!(xor((4,4):(7,1))).signed_at([3, 1]), 7 ^ 14 ^ 1);
}
