//! An f32 transpose through a swizzled tile of shared memory, in CUDA and in WGSL.

use layout_dsl::analysis::{Access, Hardware, conflict_free};
use layout_dsl::atoms::CopyAtom;
use layout_dsl::emit::module::{Dialect, Matrix, Module, Tile};
use layout_dsl::numeric::DType::Float32;
use layout_dsl::tiled::TiledCopy;
use layout_dsl::{Layout, layout};

use crate::Result;

/// `side` is that of the square tile: 32 or 64. The latter fills WebGPU's default 16 KiB.
pub(crate) fn cuda(side: u8) -> Result<String> {
    generate(side.into(), Dialect::Cuda, "transpose", i32::MAX.into())
}

/// WGSL computes in 32 bits, which the emitter can prove enough only for smaller extents.
pub(crate) fn wgsl(side: u8) -> Result<String> {
    generate(side.into(), Dialect::Wgsl, "main", u16::MAX.into())
}

fn generate(side: usize, dialect: Dialect, name: &str, max_extent: i64) -> Result<String> {
    // Each of eight warps takes 32 neighbours in a row, of the source and then of the target.
    let one = CopyAtom::universal(32)?;
    let copy = TiledCopy::new(&one, 32, &layout!((8,32):(32,1)), &layout!((1, 1)))?;
    let shape = [side as i64; 2].into();
    let cells = Layout::column_major(&shape)?;
    let shares = [copy.partition_source(&cells)?, copy.partition_source(&cells.select(&[1, 0])?)?];
    let accesses = shares.map(|share| Access::new(share.layout(), 32, Hardware::Nvidia));
    let swizzled = conflict_free(&Layout::row_major(&shape)?, 32, &accesses)?;

    let title = format!(
        "Transposes a row-major f32 matrix with extents from 1 to {max_extent}, in a grid of\n\
         ceil(columns / {side}) x ceil(rows / {side}) blocks. The two matrices must not overlap."
    );
    let mut module = Module::new(dialect, &title);
    let mut f = module.kernel(name, copy.threads())?;
    let (matrix, transposed) =
        (f.input("matrix", Float32, 4)?, f.output("transposed", Float32, 4)?);
    let (rows, columns) =
        (f.integer("rows", 1..=max_extent)?, f.integer("columns", 1..=max_extent)?);
    let [right, down] = f.grid([columns.ceil_div(side), rows.ceil_div(side)])?;
    let from =
        Matrix::row_major(&matrix, [&rows, &columns], &columns).tile([side; 2], [&down, &right]);
    let to =
        Matrix::row_major(&transposed, [&columns, &rows], &rows).tile([side; 2], [&right, &down]);
    let tile = f.shared("tile", Float32, swizzled.size(), 4)?;

    // Through registers, so that all loads start before the first is needed.
    let held =
        f.fragment("held", Float32, &Layout::column_major(&shares[0].value_layout().shape())?)?;
    f.copy((&one, &copy), &from, &held)?;
    f.copy((&one, &copy), &held, &Tile::new(&tile, &swizzled)?)?;
    f.barrier();
    f.copy((&one, &copy), &Tile::new(&tile, &swizzled.select(&[1, 0])?)?, &to)?;
    module.add(f)?;
    Ok(module.to_string())
}
