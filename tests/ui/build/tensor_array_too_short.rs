use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let _ = Tensor::new(&[0.0; 31], layout!((4,8):(1,4)));
}
