use layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN as ATOM;
use layout_dsl::numeric::{BFloat16, Float16, Numeric};

fn main() {
    let (a, b) = ([[BFloat16::ONE; 8]; 32], [[Float16::ONE; 4]; 32]);
    ATOM.run(&a, &b, &mut [[0.0; 4]; 32]).unwrap();
}
