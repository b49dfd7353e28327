//! Transposing a 32 x 32 f32 tile: who collides, and how wide an access each cure still allows.

use layout_dsl::analysis::{Access, Hardware, bank_conflicts, best_swizzle};
use layout_dsl::{Error, Layout};

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    let rows: Layout = "(32,32):(32,1)".parse()?;
    let columns: Layout = "(32,32):(1,32)".parse()?;

    for (tile, degree, widest_bits) in [
        ("(32,32):(32,1)", 32, 128),
        ("(32,32):(33,1)", 1, 32),
        ("Sw<5,0,5> o (32,32):(32,1)", 1, 32),
        ("Sw<3,0,5> o (32,32):(32,1)", 4, 32),
        ("Sw<2,0,5> o (32,32):(32,1)", 8, 32),
    ] {
        let smem = tile.parse()?;
        let write = bank_conflicts(&smem, &rows, 32, 32, Hardware::Nvidia)?;
        let read = bank_conflicts(&smem, &columns, 32, 32, Hardware::Nvidia)?;
        assert_eq!((write.degree, read.degree, read.widest_access_bits), (1, degree, widest_bits));
        let (bank, lanes) = (read.worst.bank, read.worst.at_bank);
        println!(
            "{tile:<27} degree {degree:>2}, up to {widest_bits:>3} bits, bank {bank}: lanes {lanes}"
        );
    }

    let accesses = [rows, columns].map(|tv| Access::new(&tv, 32, Hardware::Nvidia));
    let choice = best_swizzle(&"(32,32):(32,1)".parse()?, 32, &accesses)?;
    assert_eq!(choice.swizzle.to_string(), "Sw<5,0,5>");
    assert_eq!((choice.degree, choice.layout.cosize(), choice.layout.at([3, 5])), (1, 1024, 102));
    Ok(())
}
