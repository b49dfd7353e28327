use layout_dsl::unwrap;
use layout_dsl::view::{Buffer, TensorView};

const TILE: TensorView = unwrap!(TensorView::in_buffer(Buffer::Sbuf, &[128, 512]));
pub const SWAPPED: TensorView = unwrap!(TILE.rearrange("p (h w) -> h p w", &[("h", 32)]));

fn main() {}
