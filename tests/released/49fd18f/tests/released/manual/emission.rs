//! The snippets of `docs/emission.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::emit::{Code, Expr, Indexer, Language};
    use layout_dsl::{SymbolicLayout, layout};

    let threads = Indexer::new(layout!(
        composition(make_identity_layout((128,64)), ((8,16),8):((1024,1),16))
    ));
    let [row, column] = threads.coord_at(threads.variables(&["thread", "step"])?)?;

    let global = Indexer::new("(?m,64):(?ld,1)".parse::<SymbolicLayout>()?)
        .with_input("ld", Expr::variable("ld", 64..=65_536)?)?;
    let shared = Indexer::new(layout!(Sw<3,3,3> o (128,64):(64,1)));

    let code = Code::new()
        .value("row", &row)
        .value("from", global.at([&row, &column])?)
        .value("to", shared.at([&row, &column])?)
        .predicate("live", &global.contains([&row, &column])?);
    assert_eq!(code.to_statements(Language::C)?, [
        "const int row = step * 16 + (thread >> 3);",
        "const int to = step * 1024 + ((thread << 3) ^ (thread & 56));",
        "const int from = row * ld + (thread & 7) * 8;",
        "const int live = row < m;",
    ]);
    Ok::<(), Box<dyn std::error::Error>>(())
}
