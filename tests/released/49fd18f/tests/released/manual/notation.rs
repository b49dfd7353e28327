//! The snippets of `docs/notation.md`.

#[test]
fn snippet_1() {
    use layout_dsl::Layout;

    let layout: Layout = "Swizzle(3, 3, 3) ∘ (_8, _64) : (_64, _1)".parse().unwrap();
    assert_eq!(layout.to_string(), "Sw<3,3,3> o 0 o (8,64):(64,1)");
}

#[test]
fn snippet_2() {
    use layout_dsl::{StaticLayout, layout, offsets};

    const BM: usize = 128;
    layout! {
        pub type Atom = Sw<3,3,3> o (8,64):(64,1);
        pub type Smem = tile_to_shape(Atom, (BM, 64));
        pub type Padded<const M: usize, const N: usize> = (M,N):({ N + 1 },1);
    }
    static TABLE: [u16; Smem::SIZE] = offsets!(u16, Smem);
    const ROWS: usize = layout!(size(Smem, 0));

    fn in_tiles<L: StaticLayout, const T: usize>() -> impl StaticLayout {
        layout!(zipped_divide(L, (T, T)))
    }
    assert_eq!((TABLE[1], ROWS), (72, 128));
    assert_eq!(in_tiles::<Padded<4, 4>, 2>().to_string(), "((2,2),(2,2)):((5,1),(10,2))");
}

#[test]
fn snippet_3() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::layout;

    fn main() -> Result<(), layout_dsl::Error> {
    let (m, n): (usize, usize) = (1000, 300);
    let tiles = layout!(zipped_divide((?m,?n):(?n,1), <128,64>))?;
    let by_thread = layout!(get(&tiles, 0) o ((8,16),(8,8)):((1024,1),(128,16)))?;
    assert_eq!(tiles.at([0, 7 + 8 * 4]) + by_thread.at([9, 3]), 269056 + 311);

    // The identity layout, divided alike, says which elements lie inside the matrix.
    let positions = layout!(zipped_divide(make_identity_layout((?m,?n)), <128,64>))?;
    let [row, column] = positions.coord_at([128 * 44, 8 * 4]);
    assert!(row < m && column >= n);
    Ok(())
    }
    main()
}
