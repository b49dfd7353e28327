//! A first tour: write a layout, tile and swizzle it, fill a table, and see a refusal.

use layout_dsl::{ErrorKind, Layout, layout, offsets};

const ROWS: usize = 128;

layout! {
    /// Eight rows of f16, swizzled so that a column touches every bank.
    type Atom = Sw<3,3,3> o (8,64):(64,1);
    type Smem = tile_to_shape(Atom, (ROWS, 64));
    /// Which element each of 32 threads holds, in its 8 values.
    type Threads = ((16,2),8):((1,1024),128);
    type ByThread = composition(Smem, Threads);
}

static TABLE: [u16; Smem::SIZE] = offsets!(u16, Smem);

#[cfg_attr(test, test)]
fn main() -> Result<(), layout_dsl::Error> {
    let matrix = layout!((4,8):(1,4));
    let (bytes, offset) = (size_of_val(&matrix), matrix.at([2, 3]));
    println!("{matrix} takes {bytes} bytes, and (2,3) is at {offset}");
    assert_eq!((bytes, offset), (0, 2 + 3 * 4));

    let tiles = layout!(zipped_divide(&matrix, <2,4>));
    println!("in 2 x 4 tiles: {tiles}");
    assert_eq!(tiles.to_string(), "((2,4),(2,2)):((1,4),(2,16))");

    println!("\nshared memory: {}", Smem::new());
    println!("its column 0 starts {:?}", &TABLE[..4]);
    // Each row starts 64 further on, and the swizzle moves it by 8 more.
    assert_eq!(TABLE[..4], [0, 72, 144, 216]);

    let first = ByThread::new().at([17, 0]);
    println!("thread 17 reads from {first}");
    assert_eq!(first, Smem::new().at([1, 8]));

    let (m, n): (usize, usize) = (1000, 300);
    let blocks = layout!(zipped_divide((?m,?n):(?n,1), <128,64>))?;
    println!("\na run-time matrix in tiles: {blocks}");
    assert_eq!(blocks.to_string(), "((128,64),(8,5)):((300,1),(38400,64))");

    // In `layout!` this is a compile error. C++ CuTe returns (3,2):(2,3), which is wrong.
    let (a, b): (Layout, Layout) = ("(6,2):(1,7)".parse()?, "(3,2):(2,3)".parse()?);
    let refusal = a.composition(&b).expect_err("no layout has these offsets");
    println!("\n{refusal}");
    assert!(matches!(refusal.kind(), ErrorKind::Carry { got: 7, wanted: 8, .. }));
    Ok(())
}
