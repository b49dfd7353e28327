//! Dealing a tile out among threads.

use crate::base::error::Blame;
use crate::{Error, IntTuple, Layout};

impl Layout {
    /// The tile that threads cover when each takes a block of values, and the layout from (thread,
    /// value) to the column-major index in it.
    ///
    /// `threads` maps a block's position to its thread, and `values` a position in a block to its value.
    ///
    /// # Laws
    /// The element at `value position + block position * block shape`, mode by mode, belongs to thread
    /// `threads(block position)` as its value `values(value position)`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let (tile, tv) = Layout::thread_value(&"(16,8):(8,1)".parse()?, &"(1,8)".parse()?)?;
    /// assert_eq!(tile.to_string(), "(16,64)");
    /// assert_eq!(tv.to_string(), "((8,16),8):((128,1),16)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one of the two has a swizzle, or does not give every number below its size once.
    #[doc(alias = "make_layout_tv")]
    pub const fn thread_value(threads: &Self, values: &Self) -> Result<(IntTuple, Self), Error> {
        during!("make_layout_tv"(threads.shown(), values.shown()), Self::dealt(threads, values))
    }

    const fn dealt(threads: &Self, values: &Self) -> Result<(IntTuple, Self), Error> {
        tri!(threads.require_numbering(0));
        tri!(values.require_numbering(1));
        let owners = tri!(threads.raked_product(values));
        let by_thread =
            tri!(Self::column_major(&tri!(IntTuple::flat(&[threads.size, values.size]))));
        let tv = tri!(tri!(owners.right_inverse()).composition(&by_thread));
        Ok((tri!(owners.shape().product_each()), tv))
    }

    /// Refuses a layout that does not give each of `0..size` once.
    const fn require_numbering(&self, operand: u8) -> Result<(), Error> {
        tri!(self.require_plain(operand));
        let offset = tri!(self.plain_right_inverse()).size;
        if offset < self.size {
            refuse!(NoCoordinate { offset }, Blame::Operand(operand));
        }
        Ok(())
    }
}
