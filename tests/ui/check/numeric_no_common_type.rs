use layout_dsl::numeric::{Float8E4M3FN, Float8E5M2, Numeric, Promote};

fn main() {
    let _ = Float8E4M3FN::ONE.promote(Float8E5M2::ONE);
}
