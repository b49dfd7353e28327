use layout_dsl::layout;
use layout_dsl::tensor::{Tensor, TensorRef, TileShape};

layout! { type Tile = (4,4):(8,1); }

fn sum(tile: TensorRef<f32, Tile>) -> f32 {
    tile.iter().sum()
}

fn main() {
    let matrix = Tensor::new(&[0.0; 64], layout!((8,8):(8,1))).unwrap();
    sum(matrix.tile(TileShape::<4, 4>, [1, 1]).unwrap());
}
