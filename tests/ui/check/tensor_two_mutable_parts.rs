use layout_dsl::{layout, tensor::Tensor};

fn main() {
    let mut matrix = Tensor::new([0; 4], layout!((2,2):(2,1))).unwrap();
    let mut row = matrix.view_mut().slice((0, ..)).unwrap();
    let mut column = matrix.view_mut().slice((.., 0)).unwrap();
    std::mem::swap(&mut row[0], &mut column[0]);
}
