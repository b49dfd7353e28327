use layout_dsl::math::{self, Fastmath, RoundingMode};

fn main() {
    let _ = math::with((Fastmath, RoundingMode::Up)).add(1.0, 2.0);
}
