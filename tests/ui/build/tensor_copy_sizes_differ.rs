use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let source = Tensor::new([0; 36], layout!((4,9):(9,1))).unwrap();
    let _ = Tensor::new([0; 32], layout!((4,8):(8,1))).unwrap().copy_from(&source);
}
