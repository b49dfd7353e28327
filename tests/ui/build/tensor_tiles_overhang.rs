use layout_dsl::layout;
use layout_dsl::tensor::{Tensor, TileShape};

fn main() {
    let _ = Tensor::new(&[0; 70], layout!((10,7):(7,1))).unwrap().tiles(TileShape::<4, 7>);
}
