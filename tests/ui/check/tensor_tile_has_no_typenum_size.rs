use layout_dsl::tensor::{Tensor, TensorRef, TileShape};
use layout_dsl::{SizedLayout, layout};

fn sized<L: SizedLayout>(_: TensorRef<f32, L>) {}

fn main() {
    let matrix = Tensor::new(&[0.0; 64], layout!((8,8):(8,1))).unwrap();
    sized(matrix.tile(TileShape::<4, 4>, [1, 1]).unwrap());
}
