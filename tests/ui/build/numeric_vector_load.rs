use layout_dsl::numeric::{Shape2, Vector};
use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let tile = Tensor::new([0; 8], layout!((2,4):(4,1))).unwrap();
    let _ = Vector::<i32, Shape2<4, 2>>::load(&tile);
}
