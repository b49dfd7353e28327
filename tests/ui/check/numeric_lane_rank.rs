use layout_dsl::numeric::Vector;

fn main() {
    let _ = Vector::new([[1, 2], [3, 4]])[1];
}
