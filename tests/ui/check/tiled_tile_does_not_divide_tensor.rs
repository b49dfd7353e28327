use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
use layout_dsl::{layout, unwrap};
use layout_dsl::tiled::{Partition, TiledMma};

layout! { type Warps = (4,1); type Smem = (96,64):(64,1); }
const MMA: TiledMma = unwrap!(TiledMma::new(ATOM.atom(), Warps::LAYOUT));
const A: Partition = unwrap!(MMA.partition(Operand::A, Smem::LAYOUT));

fn main() {
    println!("{}", A.layout());
}
