//! A 64 x 32 f16 tile in the LDS of AMD's MI300, where reads and writes have different phases.

use layout_dsl::analysis::{Hardware, bank_conflicts};
use layout_dsl::{Error, assert_conflict_free, layout};

layout! {
    type RowMajor = (64,32):(32,1);
    /// 256 threads write 128 bits each.
    type Fill = ((4,64),8):((512,1),64);
    /// For the 16 x 16 matrix instructions, lane `t` reads row `t % 16` from column `8 * (t / 16)`.
    type Operand = ((16,4),(8,4)):((1,512),(64,16));

    /// One swizzled bit is enough for MI300.
    type Mi300 = conflict_free(RowMajor, 16, Fill, 128, cdna3_write, Operand, 128, cdna3_read);
    /// The usual swizzle also suits the 64 banks of MI350.
    type Usual = Sw<2,3,3> o RowMajor;
}

assert_conflict_free!(Usual, Fill, 16, 128, cdna3_write);
assert_conflict_free!(Usual, Operand, 16, 128, cdna3_read);
assert_conflict_free!(Usual, Operand, 16, 128, cdna4_read);

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    let read = bank_conflicts(RowMajor::LAYOUT, Operand::LAYOUT, 16, 128, Hardware::Cdna3Read)?;
    assert_eq!((read.degree, read.worst.lanes.to_string()), (2, "0-3, 20-23".into()));

    // NVIDIA's phases would predict another degree, and the padding that cures them does not help.
    assert_eq!(layout!(bank_conflicts(RowMajor, Operand, 16, 128, nvidia)), 4);
    assert_eq!(layout!(bank_conflicts((64,32):(40,1), Operand, 16, 128, nvidia)), 1);
    assert_eq!(layout!(bank_conflicts((64,32):(40,1), Operand, 16, 128, cdna3_read)), 2);

    assert_eq!(Mi300::new().to_string(), "Sw<1,4,2> o 0 o (64,32):(32,1)");
    println!("lanes {} collide, and in {} none do", read.worst.colliding, Mi300::new());
    Ok(())
}
