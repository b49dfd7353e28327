//! The snippets of `docs/pictures.md`.

// Only compiled, as in the manual: it writes a file.
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::draw::{Grid, Picture};
    use layout_dsl::layout;

    let tiles = layout!(((2,4),(4,2)):((1,8),(2,32)));
    let nested = Grid::new(&tiles).nested().draw()?;
    let column = Grid::new(&tiles).slice(&"(_,5)".parse()?).draw()?;
    Picture::row([nested, column]).title("Tiles of 2 x 4").save("tiles.svg")?;
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn snippet_2() -> Result<(), impl std::fmt::Debug> {
    let worked = layout_dsl::explain::explain("zipped_divide((8,6):(6,1), <4,3>)")?;
    assert!(worked.steps().contains("The tiles start at complement(4:1, 8)."));
    assert_eq!(worked.result()?.to_string(), "((4,3),(2,2)):((6,1),(24,3))");
    Ok::<(), layout_dsl::Error>(())
}
