use std::collections::BTreeSet;

use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::draw::{Detail, DrawError, Threads};
use layout_dsl::tiled::{TiledCopy, TiledMma};

use crate::threads::owners;
use crate::{Svg, gallery, layout, rows};

fn mma(name: &str) -> MmaAtom {
    name.parse().unwrap()
}

#[test]
fn m16n8k16_is_drawn_as_the_ptx_manual_gives_it() {
    let picture = Threads::mma_atom(&mma("SM80_16x8x16_F32F16F16F32_TN")).unwrap().draw().unwrap();
    // Sixteen lines of B, then sixteen with A, a row number and C.
    let lines = rows(&picture);
    for (lane, value) in (0..32).flat_map(|lane| (0..8).map(move |value| (lane, value))) {
        let (group, pair, label) =
            (lane / 4, 2 * (lane % 4) + value % 2, format!("T{lane}/V{value}"));
        let m = group + 8 * (value / 2 % 2);
        assert_eq!(lines[16 + m][pair + 8 * (value / 4)], label, "A");
        if value < 4 {
            assert_eq!(lines[pair + 8 * (value / 2)][group], label, "B");
            assert_eq!(lines[16 + m][17 + pair], label, "C");
        }
    }
    let svg = Svg::of(&picture);
    assert!(
        ["M", "N", "K", "joined cells are one 32-bit register"].iter().all(|text| svg.has(text))
    );
    // Value 0 of thread 0 is in the corner of each operand.
    let corners = Vec::from_iter(svg.texts.iter().filter(|text| text.2 == "T0"));
    let (b, a, c) = (corners[0], corners[4], corners[12]);
    assert!(b.0 == c.0 && b.1 < c.1 && a.1 == c.1 && a.0 < c.0);
}

#[test]
fn quad_pairs_blocks_and_shared_memory_operands() {
    let text = |name| Threads::mma_atom(&mma(name)).unwrap().draw().unwrap().to_string();
    let volta = text("SM70_8x8x4_F32F16F16F32_TN");
    assert!(volta.contains("T19/V3") && !volta.contains("T4/"));
    let blocks = text("CDNA_16x16x1_F32F32F32_MFMA");
    assert!(blocks.contains("block 3") && blocks.contains("T63/V15"));
    assert!(text("SM90_64x8x32_F16F16F16_RS_SPARSE").contains("count the zeros"));
    let hopper = text("SM90_64x64x16_F32F16F16_SS");
    assert!(hopper.contains("T0-127/V64") && hopper.contains("M 0..16 of 64"), "{hopper}");
}

#[test]
fn a_tiled_mma_agrees_with_its_grid() {
    let tiled = TiledMma::new(&mma("SM80_16x8x8_F32F16F16F32_TN"), &layout("(2,2)")).unwrap();
    for operand in Operand::ALL {
        let threads = Threads::tiled_mma(&tiled).unwrap().operand(operand).detail(Detail::Full);
        let mut drawn = BTreeSet::new();
        for (row, cells) in rows(&threads.draw().unwrap()).iter().enumerate() {
            for (column, label) in cells.iter().enumerate() {
                drawn.extend(owners(label).into_iter().map(|owner| (row, column, owner)));
            }
        }
        let wanted = tiled
            .grid(operand)
            .unwrap()
            .map(|cell| (cell.row, cell.column, (cell.thread, cell.value)));
        assert_eq!(drawn, wanted.collect(), "{operand}");
    }
}

#[test]
fn ldmatrix_deals_each_row_to_a_quad() {
    let atom: CopyAtom = "SM75_U32x4_LDSM_N".parse().unwrap();
    let text = Threads::copy_atom(&atom, 16).unwrap().draw().unwrap().to_string();
    let ninth = Vec::from_iter(text.lines().filter(|line| line.starts_with("  9 │")));
    let ninth = ninth.concat().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(ninth.contains("T9/V0 T9/V1") && ninth.contains("T4/V2 T4/V3 T5/V2"), "{text}");
    assert!(matches!(
        Threads::copy_atom(&atom, 64),
        Err(DrawError::SplitElement { .. } | DrawError::Layout(_))
    ));

    let wide = CopyAtom::universal(32).unwrap();
    let tiled = TiledCopy::new(&wide, 16, &layout("(2,2):(2,1)"), &layout("(1,2)")).unwrap();
    let lines = rows(&Threads::tiled_copy(&tiled).unwrap().draw().unwrap());
    assert_eq!(lines[1][..4], ["T2/V0", "T2/V1", "T3/V0", "T3/V1"]);
}

#[test]
fn elements_wider_than_a_register_are_not_joined() {
    let atom = CopyAtom::universal(128).unwrap();
    for (bits, last) in [(64, "T0/V1"), (128, "T0/V0")] {
        let picture = Threads::copy_atom(&atom, bits).unwrap().draw().unwrap();
        assert_eq!(rows(&picture).concat().last().unwrap(), last);
        assert!(!Svg::of(&picture).has("joined cells are one 32-bit word"));
    }
}

#[test]
fn the_gallery_is_what_its_example_writes() {
    for (name, picture) in gallery::pictures().unwrap() {
        let path = format!("{}/docs/gallery/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        let kept = std::fs::read_to_string(path).unwrap();
        assert!(kept.lines().eq(picture.to_svg().lines()), "{name}: run the example `gallery`");
    }
}
