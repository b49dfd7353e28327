//! The legal tile that a refusal offers.

use layout_core::each;

use super::operand::MAX_ROWS;
use super::tile_error::Canonical;
use super::{Major, OperandFormat, SHARED_BYTES, SharedOperand, SwizzleMode, TileError, TileFlaw};
use crate::Layout;
use crate::atoms::ownership::mode_size;

impl SharedOperand {
    pub(super) const fn refusal(self, flaw: TileFlaw, tile: &Layout) -> TileError {
        flaw.offering(self.nearest(tile, [mode_size(tile, 0), mode_size(tile, 1)]))
    }

    /// The legal tile that keeps the most of `layout`, with `shape` rounded up to whole instructions.
    pub(super) const fn nearest(mut self, layout: &Layout, shape: [usize; 2]) -> Option<Canonical> {
        if self.format.require_type().is_err() {
            self.format.major = Major::K;
        }
        let limit = 8 * SHARED_BYTES as usize;
        if self.format.require_type().is_err() || shape[0] > limit || shape[1] > limit {
            return None;
        }
        let OperandFormat { major, element_bits, .. } = self.format;
        let is_whole = shape[0] == self.shape[0];
        self.shape[0] = match self.shape[0] {
            rows @ 1..=MAX_ROWS => rows.next_multiple_of(self.row_multiple()),
            _ => MAX_ROWS,
        };
        let rows = if is_whole { self.shape[0] } else { shape[0].next_multiple_of(self.shape[0]) };
        let shape = [rows, shape[1].next_multiple_of(self.shape[1])];
        let modes = SwizzleMode::for_operand(major, element_bits);
        each!(i in 0, modes.len() + 1 => {
            let mode = match (i, SwizzleMode::find(layout, element_bits)) {
                (0, Ok(SwizzleMode::None) | Err(_)) => continue,
                (0, Ok(own)) => own,
                // Rows that the tile would not fill waste memory, unless the user chose them.
                _ if self.group(modes[i - 1], major.mode()).0 > shape[major.mode()] && i < modes.len() => continue,
                _ => modes[i - 1],
            };
            if let Ok(tile) = mode.tile(major, shape, element_bits) && self.split(&tile, 0).is_ok() {
                return Some(Canonical { mode, major, shape: [shape[0] as u32, shape[1] as u32], element_bits });
            }
        });
        None
    }
}
