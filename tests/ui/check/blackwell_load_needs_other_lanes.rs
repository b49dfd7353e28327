use layout_dsl::atoms::{SM100_64x64x16_F32F16F16_SS as MMA, SM100_TMEM_LOAD_32dp32b8x as LOAD};
use layout_dsl::{hardware::TmemLayout, tiled::TmemCopy, unwrap};

const SUMS: TmemLayout = unwrap!(TmemLayout::accumulator(MMA.atom(), [64, 64]));
const EPILOGUE: TmemCopy = unwrap!(TmemCopy::new(LOAD.atom(), &SUMS));

fn main() {
    println!("{}", EPILOGUE.addresses());
}
