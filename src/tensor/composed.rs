//! The checks of a tensor whose map is composed, which its strides alone do not settle.

use layout_core::analysis::map_collision;

use super::TensorError;
use crate::Map;

/// Refuses `map` unless each position lies in `len` elements, and if they must be `distinct`, is
/// that of one coordinate.
#[inline]
pub(super) fn check_map(map: &Map, len: usize, distinct: bool) -> Result<(), TensorError> {
    let inside = |(lowest, highest): (i64, i64)| match usize::try_from(highest) {
        _ if lowest < 0 => Err(TensorError::NegativePosition { lowest }),
        Ok(last) if last < len => Ok(()),
        _ => Err(TensorError::ShortStorage { highest, len }),
    };
    inside(map.bounds()?).or_else(|_| inside(map.offset_range()?))?;
    match distinct.then(|| map_collision(map)).transpose()?.flatten() {
        Some((first, second)) => {
            Err(TensorError::Overlap { first: first as usize, second: second as usize })
        }
        None => Ok(()),
    }
}
