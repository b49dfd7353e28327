//! The snippets of `README.md`.

#[test]
fn snippet_1() {
    use layout_dsl::{assert_conflict_free, layout, offsets};

    let matrix = layout!((4,8):(1,4));
    assert_eq!(matrix.at([2, 3]), 14);

    layout! {
        type Atom = Sw<3,3,3> o (8,64):(64,1);
        type Smem = tile_to_shape(Atom, (128,64));
        type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));
    }
    static TABLE: [u16; Smem::SIZE] = offsets!(u16, Smem);
    assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia); // f16, 128-bit reads
}
