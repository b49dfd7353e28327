//! A transpose through shared memory, so that a warp reads a row and writes a row.

use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef};
use layout_dsl::{AnyLayout, layout};

use crate::{Thread, Threads};

layout! {
    /// What one block transposes.
    pub type Tile = <32,32>;
    /// The tile in shared memory. The swizzle spreads each column over all 32 banks, as each row is.
    pub type Staging = Sw<5,0,5> o (32,32):(32,1);
}

/// `to[[c, r]] = from[[r, c]]`. The grid covers `from`.
///
/// # Errors
/// If the block's tile lies wholly outside a matrix.
#[inline(always)]
pub fn transpose(
    thread: &impl Thread,
    from: TensorRef<f32, impl AnyLayout>,
    to: TensorMut<f32, impl AnyLayout>,
    mut shared: TensorMut<f32, Staging>,
) -> Result<(), TensorError> {
    let ([row, column], me) = (thread.block(), thread.index());
    let from = from.masked_tile(Tile::new(), [row, column])?.partition(Threads::new(), me)?;
    let mut to = to.masked_tile(Tile::new(), [column, row])?.partition(Threads::new(), me)?;

    let mut registers = Tensor::from_array([0.0; 8], layout!(8:1));
    from.load(&mut registers)?;
    shared.view_mut().partition(Threads::new(), me)?.copy_from(&registers)?;
    thread.sync();
    registers.copy_from(&shared.view().transpose()?.partition(Threads::new(), me)?)?;
    to.store(&registers)
}
