use layout_dsl::math;

fn main() {
    let _ = math::exp(1_i32);
}
