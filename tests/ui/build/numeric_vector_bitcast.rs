use layout_dsl::numeric::{Float16, Vector};

fn main() {
    let _ = Vector::new([0_u32; 4]).bitcast::<Float16, 4>();
}
