use layout_dsl::matrix::ColumnMajorInterleaved;

fn main() {
    let _ = ColumnMajorInterleaved::<0>::new(8);
}
