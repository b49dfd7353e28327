//! Tensors that allocate their own storage.

use std::vec::Vec;

use super::validity::{Reach, check_distinct};
use super::{Tensor, TensorError};
use crate::{AnyLayout, AnyMap};

/// The offset and the number of elements that a new tensor with this layout needs.
pub(super) fn room_for<L: AnyMap>(layout: &L) -> Result<(usize, usize), TensorError> {
    if layout.inner().size() == 0 {
        return Ok((0, 0));
    }
    let map = layout.to_map()?;
    let (offset, highest) = if L::IS_LAYOUT || map.as_layout().is_some() {
        check_distinct(map.innermost())?;
        let offset = Reach::new(map.innermost(), 0)?.room;
        (offset, Reach::new(map.innermost(), offset)?.highest)
    } else {
        (0, map.offset_range().or_else(|_| map.bounds())?.1.max(0))
    };
    Ok((
        offset as usize,
        usize::try_from(highest).map_or(usize::MAX, |last| last.saturating_add(1)),
    ))
}

/// `vec![value; elements]`, or a refusal where that would abort.
pub(super) fn copies<T: Clone>(value: T, elements: usize) -> Result<Vec<T>, TensorError> {
    let mut data = Vec::new();
    data.try_reserve_exact(elements)
        .map_err(|_| TensorError::OutOfMemory { elements, bytes: size_of::<T>() })?;
    data.resize(elements, value);
    Ok(data)
}

impl<T: Clone, L: AnyMap> Tensor<Vec<T>, L> {
    /// A tensor that owns just enough copies of `value`. A layout with negative strides gets the
    /// offset that it needs.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if there is not enough memory.
    pub fn filled(layout: L, value: T) -> Result<Self, TensorError> {
        let (offset, elements) = room_for(&layout)?;
        Self::with_offset(copies(value, elements)?, layout, offset)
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
