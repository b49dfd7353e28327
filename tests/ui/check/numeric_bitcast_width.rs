use layout_dsl::numeric::{Float16, Numeric};

fn main() {
    let _ = 1.0_f32.bitcast::<Float16>();
}
