use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let matrix = Tensor::new([0; 4], layout!((2,2):(2,1))).unwrap();
    let _ = matrix.slice((0, ..));
}
