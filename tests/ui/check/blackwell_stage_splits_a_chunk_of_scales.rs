use layout_dsl::atoms::{Operand, SM100_128x128x64_F32E2M1E2M1_UE8M0_VS32_SS as MMA};
use layout_dsl::{hardware::ScaleTile, unwrap};

const SCALES: ScaleTile = unwrap!(ScaleTile::new(MMA.atom(), Operand::A, 64));

fn main() {
    println!("{}", SCALES.shared());
}
