use layout_dsl::math::{self, Approx, Ftz};

fn main() {
    let _ = math::with(Ftz).sin(1.0);
    let _ = math::with((Approx, Ftz)).add(1.0, 2.0);
}
