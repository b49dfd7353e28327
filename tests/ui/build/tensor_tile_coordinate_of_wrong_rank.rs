use layout_dsl::layout;
use layout_dsl::tensor::{Tensor, TileShape};

fn main() {
    let n = std::env::args().count();
    let matrix = Tensor::new(&[0.0; 64], layout!((?n,?n):(?n,1)).unwrap()).unwrap();
    let _ = matrix.tile(TileShape::<4, 4>, [1, 1, 1]);
}
