//! The snippets of `docs/analysis.md`.

#[test]
fn snippet_1() {
    use layout_dsl::{assert_conflict_free, layout};

    layout! {
        type Fill = ((8,16),(8,8)):((1024,1),(128,16));
        type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));
        type Smem = conflict_free((128,64):(64,1), 16, Fill, 128, nvidia, Ldmatrix, 128, nvidia);
    }
    assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia);

    assert_eq!(Smem::new().to_string(), "Sw<3,3,3> o 0 o (128,64):(64,1)");
    assert_eq!(layout!(bank_conflicts((128,64):(64,1), Ldmatrix, 16, 128, nvidia)), 8);
}

#[test]
fn snippet_2() {
    use layout_dsl::analysis::{Hardware, bank_conflicts};

    let tile = "(64,32):(32,1)".parse().unwrap();
    let operand = "((16,4),(8,4)):((1,512),(64,16))".parse().unwrap();
    let report = bank_conflicts(&tile, &operand, 16, 128, Hardware::Cdna3Read).unwrap();
    assert_eq!((report.degree, report.widest_access_bits), (2, 128));
    assert_eq!(report.worst.colliding.to_string(), "0-3, 20-23");
}
