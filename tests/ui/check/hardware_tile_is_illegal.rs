use layout_dsl::atoms::{Operand, SM90_64x128x16_F32F16F16_SS as ATOM};
use layout_dsl::hardware::{Descriptors, Tma, TmaOptions};
use layout_dsl::tiled::{Partition, TiledMma};
use layout_dsl::{IntTuple, Layout, layout, unwrap};

const PADDED: Layout = layout!((128,64):(65,1)).to_layout();
const MMA: TiledMma = unwrap!(TiledMma::new(ATOM.atom(), &layout!(2:1).to_layout()));
const PARTS: Partition = unwrap!(MMA.partition(Operand::A, &PADDED));

const NARROW: Layout = layout!(Sw<2,3,3> o (128,64):(64,1)).to_layout();
const B: Descriptors = unwrap!(Descriptors::for_atom(ATOM.atom(), Operand::B, &NARROW, 0));

const ODD_ROWS: Layout = layout!((1000,1001):(1001,1)).to_layout();
const SHARED: Layout = layout!(Sw<3,3,3> o (128,64):(64,1)).to_layout();
const TILE: IntTuple = SHARED.shape();
const LOAD: Tma = unwrap!(Tma::new(&ODD_ROWS, &SHARED, &TILE, TmaOptions::load(16)));

fn main() {}
