//! Tensors that allocate their own storage.

use std::vec::Vec;

use super::validity::{Reach, check_distinct};
use super::{Tensor, TensorError};
use crate::{AnyLayout, AnyMap, Layout};

/// The offset and the number of elements that a new tensor with this layout needs.
pub(super) fn room_for(layout: &Layout) -> Result<(usize, usize), TensorError> {
    check_distinct(layout)?;
    let offset = Reach::new(layout, 0)?.room;
    let last = usize::try_from(Reach::new(layout, offset)?.highest);
    Ok((offset as usize, last.map_or(usize::MAX, |last| last.saturating_add(1))))
}

impl<T: Clone, L: AnyMap> Tensor<Vec<T>, L> {
    /// A tensor that owns just enough copies of `value`. A layout with negative strides gets the
    /// offset that it needs.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if there is not enough memory.
    pub fn filled(layout: L, value: T) -> Result<Self, TensorError> {
        if layout.inner().size() == 0 {
            return Self::with_offset(Vec::new(), layout, 0);
        }
        let (offset, elements) = match layout.to_map()? {
            map if L::IS_LAYOUT || map.as_layout().is_some() => room_for(map.innermost())?,
            map => {
                let (_, highest) = map.offset_range().or_else(|_| map.bounds())?;
                (
                    0,
                    usize::try_from(highest.max(0))
                        .map_or(usize::MAX, |last| last.saturating_add(1)),
                )
            }
        };
        let mut data = Vec::new();
        data.try_reserve_exact(elements)
            .map_err(|_| TensorError::OutOfMemory { elements, bytes: size_of::<T>() })?;
        data.resize(elements, value);
        Self::with_offset(data, layout, offset)
    }

    /// [`filled`](Self::filled) with the default value, which for numbers is zero.
    ///
    /// # Errors
    /// As for [`filled`](Self::filled).
    pub fn zeros(layout: L) -> Result<Self, TensorError>
    where
        T: Default,
    {
        Self::filled(layout, T::default())
    }
}
