//! The snippets of `docs/pasting.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::{Layout, layout};

    let printed: Layout = "gmem_ptr[16b](0x7f3a00000000) o (_8,_64):(_64,_1)".parse()?;
    let declared = layout!("Layout<Shape<_8,_64>, Stride<_64,_1>>");
    assert_eq!(printed, declared.to_layout());

    let merged: Layout = r#"coalesce(!cute.layout<"(2,4):(1,2)">)"#.parse()?;
    assert_eq!(merged.to_string(), "8:1");
    Ok::<(), layout_dsl::Error>(())
}
