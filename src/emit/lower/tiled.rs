//! Indexing within tiles that may overhang the layout.

use std::format;
use std::prelude::rust_2024::*;

use crate::emit::{Code, EmitError, Expr, Indexer};

impl Indexer {
    /// The [`code`](Self::code) for an element of a tile with an extent for each mode, followed by
    /// the edge predicate `live`; and its variables. Those are the `names` within the tile, as for
    /// [`variables`](Self::variables), and then the tile's numbers `tile0`, `tile1`.
    ///
    /// ```
    /// # use layout_dsl::{layout, emit::{Indexer, Language}};
    /// let (code, _) = Indexer::new(layout!(1000:1)).tiled(&[128], &["i"])?;
    /// assert_eq!(code.to_statements(Language::Python)?, ["offset = tile0 * 128 + i", "live = offset < 1000"]);
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    ///
    /// # Errors
    /// On a wrong number of extents or names, an extent below 1, or a name that is no identifier.
    pub fn tiled(&self, tile: &[i64], names: &[&str]) -> Result<(Code, Vec<Expr>), EmitError> {
        let (sizes, mut coordinate) = (self.mode_sizes(), Vec::new());
        let (whole, expected) = (tile.iter().fold(Expr::from(1), |size, &n| size * n), sizes.len());
        let counts = match (tile.len(), names.len()) {
            (found, _) if found != expected => Err(EmitError::RankMismatch { found, expected })?,
            (_, 1) => &[*whole.range()?.end()],
            (_, found) if found != expected => Err(EmitError::RankMismatch { found, expected })?,
            _ => tile,
        };
        let variables = names.iter().zip(counts).map(|(name, &n)| Expr::variable(name, 0..n));
        let mut variables = variables.collect::<Result<Vec<_>, _>>()?;
        let mut rest = (names.len() == 1).then(|| variables[0].clone());
        for (mode, (size, &extent)) in sizes.iter().zip(tile).enumerate() {
            let within = rest.as_ref().map_or_else(|| variables[mode].clone(), |i| i % extent);
            rest = rest.map(|rest| rest / extent);
            let count = *size.ceil_div(extent).range()?.end();
            let number = Expr::variable(&self.unused_name(&format!("tile{mode}")), 0..count)?;
            coordinate.push(&number * extent + within);
            variables.push(number);
        }
        Ok((self.code(&coordinate)?.predicate("live", &self.contains(&coordinate)?), variables))
    }
}
