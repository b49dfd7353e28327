use layout_dsl::{layout, unwrap};
use layout_dsl::view::TensorView;

const COLUMNS: TensorView = unwrap!(TensorView::new(&[4, 6])?.permute(&[1, 0])?.reshape(&[4, 6]));
layout! { pub type Columns = &COLUMNS; }

fn main() {}
