use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let matrix = Tensor::new([0; 32], layout!((4,8):(8,1))).unwrap();
    println!("{}", matrix[[1, 2, 3]]);
}
