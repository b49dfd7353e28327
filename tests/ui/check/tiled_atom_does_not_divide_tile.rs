use layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN as ATOM;
use layout_dsl::{layout, unwrap};
use layout_dsl::tiled::TiledMma;

layout! { type Warps = (2,2); }
const MMA: TiledMma = unwrap!(TiledMma::with_tile(ATOM.atom(), Warps::LAYOUT, [32, 24, 16]));

fn main() {
    println!("{}", MMA.threads());
}
