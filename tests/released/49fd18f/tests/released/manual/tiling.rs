//! The snippets of `docs/tiling.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
    use layout_dsl::{layout, tiled::TiledMma};

    // 2 x 2 warps, each with two atoms along N.
    let mma = TiledMma::with_tile(ATOM.atom(), &layout!((2,2)), [32, 32, 16])?;
    let a = mma.partition(Operand::A, &layout!((128,64):(64,1)))?;
    assert_eq!(a.slice(101)?.to_string(), "((2,2,2),4,4):((1,512,8),2048,16)");
    assert_eq!(a.layout().at([101, 0]), 1090);

    // An identity layout gives coordinates, for the test at a matrix's edge.
    let places = mma.partition(Operand::A, &layout!(make_identity_layout((128,64))))?;
    assert_eq!(places.layout().coord_at([101, 0]), [17, 2]);
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn snippet_2() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::atoms::{Operand, SM75_U32x4_LDSM_N, SM80_16x8x16_F32F16F16F32_TN as ATOM};
    use layout_dsl::{layout, tiled::{TiledCopy, TiledMma}};

    let mma = TiledMma::with_tile(ATOM.atom(), &layout!((2,2)), [32, 32, 16])?;
    let load = TiledCopy::for_mma(SM75_U32x4_LDSM_N.atom(), 16, &mma, Operand::B)?;
    let shared = layout!(Sw<3,3,3> o (128,64):(64,1));

    let rows = load.partition_source(&shared)?;
    assert_eq!(rows.vector_width(), 8); // Each lane addresses 16 whole, aligned bytes.
    let registers = load.retile(&mma.fragment(Operand::B, &shared)?)?;
    assert_eq!(registers.to_string(), "(((4,2),1),4,4):(((1,16),0),32,4)");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn snippet_3() {
    use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
    use layout_dsl::tiled::{Partition, TiledMma};
    use layout_dsl::{Layout, layout, unwrap};

    layout! { type Warps = (4,1); type Tile = (128,64):(64,1); }
    const MMA: TiledMma = unwrap!(TiledMma::new(ATOM.atom(), Warps::LAYOUT));
    const SHARES: Partition = unwrap!(MMA.partition(Operand::C, Tile::LAYOUT));
    const OWNED: Layout = *SHARES.layout();
    const FRAGMENT: Layout = unwrap!(MMA.fragment(Operand::C, Tile::LAYOUT));
    layout! { type Owned = &OWNED; type Fragment = &FRAGMENT; }

    let sums = [0.0_f32; Fragment::SIZE];
    assert_eq!((sums.len(), Owned::new().at([5, 3])), (64, 579));
}
