use layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN as ATOM;
use layout_dsl::numeric::{Float16, Numeric};

fn main() {
    let fragments = [[Float16::ONE; 4]; 32];
    ATOM.run(&fragments, &fragments, &mut [[0.0; 4]; 32]).unwrap();
}
