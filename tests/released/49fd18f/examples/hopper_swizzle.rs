//! A K-major f16 tile with Hopper's 128-byte swizzle, which acts on byte addresses.

use layout_dsl::{assert_conflict_free, assert_functionally_equal, layout};

layout! {
    /// The atom is defined in bits. The swizzle counts bytes, so `upcast` leaves it as it is.
    type Atom = upcast(Sw<3,4,3> o smem_ptr[1b] o (8,1024):(1024,1), 16);
    type Stages = tile_to_shape(Atom, (128,64,3));
    type Stage = slice((_,_,0), Stages);
    type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));
    /// The same numbers on element offsets look alike, and are another layout.
    type Trap = Sw<3,4,3> o (128,64):(64,1);
}

// On element offsets, a stage is Ampere's tile.
assert_functionally_equal!(Stage, Sw<3,3,3> o (128,64):(64,1));
assert_conflict_free!(Stage, Ldmatrix, 16, 128, nvidia);

#[cfg_attr(test, test)]
fn main() {
    let stages = Stages::new().to_string();
    assert_eq!(
        stages,
        "Sw<3,4,3> o smem_ptr[16b] o ((8,16),(64,1),(1,3)):((64,512),(1,0),(0,8192))"
    );

    let on_elements = layout!(as_position_independent_swizzle_layout(Atom));
    assert_eq!(on_elements.to_string(), "Sw<3,3,3> o 0 o (8,64):(64,1)");
    let on_bytes = layout!(as_byte_swizzle_layout(&on_elements, 16));
    assert_eq!(on_bytes.to_string(), "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)");

    assert_eq!((Stage::new().at([1, 0]), Trap::new().at([1, 0])), (72, 64));
    assert_eq!(layout!(bank_conflicts(Trap, Ldmatrix, 16, 128, nvidia)), 2);

    // From a base 128 bytes past the alignment, (0,0) lands 8 elements past the base.
    let alignment = layout!(swizzle_alignment(Stages));
    let misaligned = layout!(Sw<3,4,3> o smem_ptr[16b] o 64 o (8,64):(64,1));
    assert_eq!((alignment, misaligned.at([0, 0])), (1024, 64 + 8));
    println!("{stages}, from a base aligned to {alignment} bytes");
}
