//! A copy, one tile for each block.

use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef};
use layout_dsl::{AnyLayout, layout};

use crate::{Thread, Threads};

layout! {
    /// What one block copies.
    pub type Tile = <32,64>;
}

/// `to[[r, c]] = from[[r, c]]`, for two matrices of one shape.
///
/// # Errors
/// If the block's tile lies wholly outside them.
#[inline(always)]
pub fn copy(
    thread: &impl Thread,
    from: TensorRef<f32, impl AnyLayout>,
    to: TensorMut<f32, impl AnyLayout>,
) -> Result<(), TensorError> {
    let (block, me) = (thread.block(), thread.index());
    let from = from.masked_tile(Tile::new(), block)?.partition(Threads::new(), me)?;
    let mut to = to.masked_tile(Tile::new(), block)?.partition(Threads::new(), me)?;

    // Both skip the elements that lie past an edge.
    let mut registers = Tensor::from_array([0.0; 16], layout!(16:1));
    from.load(&mut registers)?;
    to.store(&registers)
}
