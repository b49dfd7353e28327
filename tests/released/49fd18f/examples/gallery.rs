//! Writes one picture of each kind: `cargo run --features draw,nvidia --example gallery`.
//!
//! The arguments are the folder, `docs/gallery` unless given, and the ending, `svg` unless given.

use std::error::Error;
use std::path::PathBuf;

use layout_dsl::Layout;
use layout_dsl::analysis::Hardware;
use layout_dsl::atoms::{CopyAtom, MmaAtom};
use layout_dsl::draw::{Banks, Grid, Picture, Threads};
use layout_dsl::tiled::TiledMma;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().unwrap_or("docs/gallery".into()));
    let ending = arguments.next().unwrap_or("svg".into());
    std::fs::create_dir_all(&folder)?;
    for (name, picture) in pictures()? {
        picture.save(folder.join(name).with_extension(&ending))?;
    }
    Ok(())
}

/// Each picture, with the name of its file.
pub(crate) fn pictures() -> Result<Vec<(&'static str, Picture)>, Box<dyn Error>> {
    let layout = str::parse::<Layout>;
    let grid = |text| layout(text).map(|layout| Grid::new(&layout));

    let orders = Picture::row([
        grid("(4,8):(1,4)")?.draw()?,
        grid("(4,8):(8,1)")?.draw()?,
        grid("(4,(2,4)):(2,(1,8))")?.draw()?,
    ]);
    let nested = grid("((2,2,2),(2,3,2)):((1,4,24),(2,8,48))")?.nested();
    let slice = grid("((2,3),(4,2)):((1,8),(2,24))")?.slice(&"((1,_),(_,0))".parse()?);
    let swizzle = grid("Sw<3,3,3> o (8,64):(64,1)")?.before_and_after();
    let overview = grid("blocked_product((16,32):(32,1), (8,4):(4,1))")?;
    let gemm = Grid::gemm(&grid("(4,3):(3,1)")?, &grid("(6,3):(1,6)")?, &grid("(4,6):(6,1)")?)?;

    // Each lane of an `ldmatrix` addresses one row of 16 bytes.
    let (tile, rows) = (layout("Sw<3,3,3> o (8,64):(64,1)")?, layout("(8,(8,8)):(1,(8,64))")?);
    let banks = Banks::new(&tile, 16, Hardware::Nvidia).access(&rows, 128).before_and_after();

    let shared = Threads::new(&layout("((4,2,2),(2,2)):((8,0,1),(4,2))")?, &layout("(4,8)")?);
    let mma: MmaAtom = "SM80_16x8x16_F32F16F16F32_TN".parse()?;
    let tiled = TiledMma::new(&"SM80_8x8x4_F64F64F64F64_TN".parse()?, &layout("(2,2)")?)?;
    let ldmatrix: CopyAtom = "SM75_U16x4_LDSM_T".parse()?;

    Ok(vec![
        ("orders", orders),
        ("nested", nested.draw()?),
        ("slice", slice.draw()?),
        ("swizzle", swizzle.draw()?),
        ("overview", overview.draw()?),
        ("gemm", gemm),
        ("banks", banks.draw()?),
        ("thread-values", shared.draw()?),
        ("mma", Threads::mma_atom(&mma)?.draw()?),
        ("tiled-mma", Threads::tiled_mma(&tiled)?.draw()?),
        ("copy", Threads::copy_atom(&ldmatrix, 16)?.draw()?),
    ])
}
