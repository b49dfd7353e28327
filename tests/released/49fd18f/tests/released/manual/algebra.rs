//! The snippets of `docs/algebra.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::{Layout, layout};

    fn main() -> Result<(), layout_dsl::Error> {
    let matrix: Layout = "(8,6):(6,1)".parse()?;
    let tiles = matrix.zipped_divide_by(&"<4,3>".parse()?)?;
    assert_eq!(tiles, layout!(zipped_divide((8,6):(6,1), <4,3>)));
    assert_eq!(tiles.to_string(), "((4,3),(2,2)):((6,1),(24,3))");
    Ok(())
    }
    main()
}
