use layout_dsl::atoms::Wgmma;
use layout_dsl::numeric::{BFloat16, Float16};

fn main() {
    Wgmma::<64, 128, 16, Float16, BFloat16, BFloat16>::new();
}
