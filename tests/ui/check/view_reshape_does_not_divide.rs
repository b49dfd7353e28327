use layout_dsl::unwrap;
use layout_dsl::view::TensorView;

pub const HEADS: TensorView =
    unwrap!(TensorView::new(&[128, 24, 64])?.reshape_dim(1, &[5, -1])?.permute(&[0, 2, 1, 3]));

fn main() {}
