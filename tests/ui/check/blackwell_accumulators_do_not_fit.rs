use layout_dsl::atoms::SM100_128x256x16_F32F16F16_SS as MMA;
use layout_dsl::{hardware::TmemLayout, unwrap};

const SUMS: TmemLayout = unwrap!(TmemLayout::accumulator(MMA.atom(), [128, 256])?.staged(3));

fn main() {
    println!("{SUMS}");
}
