use layout_dsl::numeric::Pointer;
use layout_dsl::numeric::space::{Gmem, Smem};

fn main() {
    let _ = Pointer::<f32, Gmem>::new(0).unwrap().to_space::<Smem>();
}
