use layout_dsl::layout;
use layout_dsl::view::TensorView;

const COLUMNS: TensorView = TensorView::new(&[4, 6]).permute(&[1, 0]).reshape(&[4, 6]);
layout! { pub type Columns = &COLUMNS; }

fn main() {}
