//! An f32 transpose through a swizzled tile of shared memory, in CUDA and in WGSL.

use layout_dsl::analysis::{Access, Hardware, conflict_free};
use layout_dsl::atoms::CopyAtom;
use layout_dsl::emit::{Code, Expr, Indexer, Language};
use layout_dsl::tiled::TiledCopy;
use layout_dsl::{Layout, SymbolicLayout, layout};

use crate::source::{Result, Source};

/// `side` is that of the square tile: 32 or 64. The latter fills WebGPU's default 16 KiB.
pub(crate) fn cuda(side: u8) -> Result<String> {
    generate(side.into(), Language::C, i32::MAX.into(), include_str!("text/transpose.cu"))
}

/// WGSL computes in 32 bits, which the emitter can prove enough only for smaller extents.
pub(crate) fn wgsl(side: u8) -> Result<String> {
    generate(side.into(), Language::Wgsl, u16::MAX.into(), include_str!("text/transpose.wgsl"))
}

fn generate(side: i64, language: Language, max_extent: i64, kernel: &str) -> Result<String> {
    if ![32, 64].contains(&side) {
        return Err(format!(
            "cannot generate the transpose: the tile's side is 32 or 64, not {side}"
        )
        .into());
    }
    // Each of eight warps takes 32 neighbours in a row, of the source and then of the target.
    let copy =
        TiledCopy::new(&CopyAtom::universal(32)?, 32, &layout!((8,32):(32,1)), &layout!((1, 1)))?;
    let share = |tile: Layout| copy.partition_source(&tile).map(|partition| *partition.layout());
    let shape = [side, side].into();
    let cells = Layout::column_major(&shape)?;
    let accesses = [share(cells)?, share(cells.select(&[1, 0])?)?];
    let accesses = accesses.map(|tv| Access::new(&tv, 32, Hardware::Nvidia));
    let tile = conflict_free(&Layout::row_major(&shape)?, 32, &accesses)?;

    let mut source =
        Source::new(language, &format!("f32 transpose through {side} x {side} tiles."));
    let (threads, values) = (copy.threads(), tile.size() / copy.threads());
    source.constants(&[("TILE", side as usize), ("THREADS", threads), ("VALUES", values)]);
    source.index("tile_write", &["thread", "value"], share(tile)?)?;
    source.index("tile_read", &["thread", "value"], share(tile.select(&[1, 0])?)?)?;

    let places = Indexer::new(share(Layout::identity(&shape)?)?);
    let owner = places.variables(&["thread", "value"])?;
    let [row, column] = places.coord_at(&owner)?;
    let block = |name| Expr::variable(name, 0..=max_extent / side);
    let extent = |name| Expr::variable(name, 1..=max_extent);
    let (down, right, rows, columns) =
        (block("down")?, block("right")?, extent("rows")?, extent("columns")?);
    let matrix = Indexer::new("(?rows,?columns):(?columns,1)".parse::<SymbolicLayout>()?);
    let matrix = matrix.with_input("rows", &rows)?.with_input("columns", &columns)?;
    let place = [&down * side + row, &right * side + column];
    let code = Code::new()
        .value("offset", matrix.at(&place)?)
        .predicate("live", &matrix.contains(&place)?);
    let comment = "A thread's element of the tile at (down, right) of a row-major matrix.";
    source.function(
        "element",
        &[owner, vec![down, right, rows, columns]].concat(),
        comment,
        &code,
    )?;
    source.text(kernel);
    Ok(source.finish())
}
