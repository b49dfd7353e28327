use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let _ = Tensor::new(&mut vec![0.0; 4], layout!((4,8):(1,0)));
}
