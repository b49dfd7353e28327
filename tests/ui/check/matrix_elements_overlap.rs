use layout_dsl::unwrap;
use layout_dsl::Layout;
use layout_dsl::matrix::RowMajorInterleaved;

pub const WEIGHTS: Layout = unwrap!(RowMajorInterleaved::<4>::new(12).to_layout([6, 6]));

fn main() {}
