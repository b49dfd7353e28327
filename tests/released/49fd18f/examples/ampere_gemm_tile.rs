//! A 128 x 64 f16 tile in Ampere's shared memory: give both accesses, and get the swizzle.

use layout_dsl::{assert_conflict_free, assert_functionally_equal, layout};

layout! {
    /// One row is 128 bytes, exactly the 32 banks.
    type RowMajor = (128,64):(64,1);
    /// 128 threads write 16 bytes at a time.
    type Fill = ((8,16),(8,8)):((1024,1),(128,16));
    /// In `ldmatrix.x4`, lane `t` addresses row `t % 16` and column `8 * (t / 16)`.
    type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));

    type Smem = conflict_free(RowMajor, 16, Fill, 128, nvidia, Ldmatrix, 128, nvidia);
}

// The build fails if a change to any of these layouts brings a conflict back.
assert_conflict_free!(Smem, Fill, 16, 128, nvidia);
assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia);
assert_functionally_equal!(Smem, tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64)));

#[cfg_attr(test, test)]
fn main() {
    assert_eq!(layout!(bank_conflicts(RowMajor, Fill, 16, 128, nvidia)), 1);
    assert_eq!(layout!(bank_conflicts(RowMajor, Ldmatrix, 16, 128, nvidia)), 8);
    assert_eq!(layout!(bank_conflicts(Sw<2,3,3> o RowMajor, Ldmatrix, 16, 128, nvidia)), 2);

    // Padding cures it too, but takes an eighth more memory.
    assert_eq!(layout!(bank_conflicts((128,64):(72,1), Ldmatrix, 16, 128, nvidia)), 1);
    assert_eq!((Smem::COSIZE, layout!(cosize((128,64):(72,1)))), (8192, 9208));

    let smem = Smem::new();
    assert_eq!([[1, 0], [7, 8], [9, 17]].map(|at| smem.at(at)), [72, 496, 601]);
    println!("{smem}");
}
