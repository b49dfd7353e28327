use layout_dsl::numeric::{Dim, ReduceOp, Vector};

fn main() {
    let _ = Vector::new([[1, 2], [3, 4]]).reduce_dims(ReduceOp::Add, Dim::<2>);
}
