//! Checks and small steps that tiled MMAs and tiled copies share.

use layout_core::{each, tri};

use super::TiledError;
use crate::atoms::ownership::mode_size;
use crate::{IntTuple, Layout, Tiler, limits::MAX_LEAVES};

/// `?` on a step of the algebra.
macro_rules! step {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err($crate::tiled::TiledError::Layout(error)),
        }
    };
}

pub(super) use step;

pub(super) const fn tuple(extents: &[usize]) -> Result<IntTuple, TiledError> {
    let mut wide = [0; MAX_LEAVES];
    each!(i in 0, extents.len() => { wide[i] = extents[i] as i64 });
    Ok(step!(IntTuple::flat(wide.split_at(extents.len()).0)))
}

/// `(one tile, the tiles)`.
pub(super) const fn divide(layout: &Layout, tile: &[usize]) -> Result<Layout, TiledError> {
    Ok(step!(layout.zipped_divide_by(&step!(Tiler::shape(&tri!(tuple(tile)))))))
}

/// Refuses a layout that does not give each of `0..size` once.
pub(super) const fn require_one_to_one(
    what: &'static str,
    layout: &Layout,
) -> Result<(), TiledError> {
    let (size, missing) = (layout.size(), step!(layout.plain_right_inverse()).size());
    if missing < size { Err(TiledError::NotOneToOne { what, size, missing }) } else { Ok(()) }
}

pub(super) const fn require_rank(
    what: &'static str,
    layout: &Layout,
    least: usize,
    most: usize,
) -> Result<(), TiledError> {
    let found = layout.rank();
    if found < least || found > most {
        Err(TiledError::Rank { what, found, least, most })
    } else {
        Ok(())
    }
}

/// Refuses a tensor whose leading modes are not whole tiles. CuTe would run past its end.
pub(super) const fn require_whole_tiles(tensor: &Layout, tile: &[usize]) -> Result<(), TiledError> {
    tri!(require_rank("tensor", tensor, tile.len(), MAX_LEAVES));
    each!(mode in 0, tile.len() => {
        let extent = mode_size(tensor, mode);
        if !extent.is_multiple_of(tile[mode]) {
            return Err(TiledError::UnevenTensor { mode, extent, tile: tile[mode] });
        }
    });
    Ok(())
}
