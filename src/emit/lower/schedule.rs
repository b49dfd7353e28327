//! Which block works on which tile.

use crate::emit::Expr;

/// An order for the tiles of a matrix, in which blocks that run together share rows and columns of
/// their operands in the cache.
///
/// # Laws
/// The blocks below [`blocks`](Self::blocks) reach every tile once. Any that are left over get a
/// column past the last, and must do nothing.
///
/// ```
/// # use layout_dsl::emit::{Expr, TileOrder};
/// let (order, tiles) = (TileOrder::Grouped(2), [3, 4].map(Expr::from));
/// let block = Expr::below("block", order.blocks(&tiles))?;
/// let [row, column] = order.tile(&block, &tiles);
/// let at = |n| Ok::<_, layout_dsl::emit::EmitError>([row.evaluate(&[("block", n)])?, column.evaluate(&[("block", n)])?]);
/// assert_eq!([at(0)?, at(1)?, at(2)?, at(8)?, at(9)?], [[0, 0], [1, 0], [0, 1], [2, 0], [2, 1]]);
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileOrder {
    /// Bands of so many rows, each walked column by column, as in Triton's matrix product. The last
    /// band may be lower, so no block is left over.
    Grouped(u32),
    /// Strips of so many columns, each walked row by row, as in CUTLASS's block swizzle. The last
    /// strip is as wide as the others, which saves a division and leaves blocks over.
    Swizzled(u32),
}

impl TileOrder {
    /// The number of blocks to launch for so many rows and columns of tiles.
    pub fn blocks(self, [rows, columns]: &[Expr; 2]) -> Expr {
        match self {
            Self::Grouped(_) => rows * columns,
            Self::Swizzled(width) => rows * columns.ceil_div(width) * width,
        }
    }

    /// The row and the column of the tile of `block`. They hold an error if there can be no tiles.
    pub fn tile(self, block: &Expr, [rows, columns]: &[Expr; 2]) -> [Expr; 2] {
        match self {
            Self::Grouped(height) => {
                let band = columns * height;
                let (first, within) = (block / &band * height, block % &band);
                let height = match rows.is_multiple_of(height.into()) {
                    true => height.into(),
                    false => (rows - &first).min(height).max(1),
                };
                [first + &within % &height, within / height]
            }
            Self::Swizzled(width) => {
                let line = block / width;
                [&line % rows, line / rows * width + block % width]
            }
        }
    }
}

/// The first of the `steps` along K that `part` of `parts` takes, and the one after its last.
///
/// # Laws
/// The parts follow one another from 0 to `steps`, and their lengths differ by at most 1.
///
/// ```
/// # use layout_dsl::emit::{Expr, split_k};
/// let [start, end] = split_k(Expr::variable("part", 0..4)?, 4, 10);
/// assert_eq!([start.evaluate(&[("part", 1)])?, end.evaluate(&[("part", 1)])?], [2, 5]);
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
pub fn split_k(part: impl Into<Expr>, parts: impl Into<Expr>, steps: impl Into<Expr>) -> [Expr; 2] {
    let (parts, steps) = (parts.into(), steps.into());
    let before = part.into() * &steps;
    [&before / &parts, (before + steps) / parts]
}
