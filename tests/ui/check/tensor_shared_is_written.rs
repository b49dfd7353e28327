use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let mut matrix = Tensor::new(&[0; 4], layout!((2,2):(2,1))).unwrap();
    matrix.fill(1);
}
