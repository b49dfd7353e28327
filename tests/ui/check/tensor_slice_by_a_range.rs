use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let matrix = Tensor::new(&[0.0; 64], layout!((8,8):(8,1))).unwrap();
    let _ = matrix.slice((1..3, ..));
}
