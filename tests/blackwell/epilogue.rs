//! Accumulators on their way through `stmatrix`.

use fastrand::Rng;
use layout_dsl::atoms::{Names, Operand};
use layout_dsl::tiled::{TiledCopy, TiledMma};

use crate::{copy, layout, mma, size};

/// Runs the atom from the retiled registers, and expects each element at its own coordinate.
#[test]
fn each_accumulator_is_stored_at_its_coordinate() {
    let mut random = Rng::with_seed(6);
    for _ in 0..24 {
        let (atom, atoms) = match random.bool() {
            true => (
                format!("SM90_64x{}x16_F32F16F16_SS", 16 * random.usize(1..4)),
                ["1", "2", "(1,2)"],
            ),
            false => ("SM80_16x8x16_F32F16F16F32_TN".into(), ["(2,2)", "4", "(1,2):(0,1)"]),
        };
        let (atom, atoms) = (mma(&atom), layout(atoms[random.usize(..3)]));
        let [m, n, k] = TiledMma::new(&atom, &atoms).unwrap().tile();
        let [m, n] = [m * random.usize(1..3), n * 2];
        let tiled = TiledMma::with_tile(&atom, &atoms, [m, n, k]).unwrap();
        let names = ["U32x4_STSM_N", "U32x2_STSM_N", "U32x1_STSM_N", "U16x8_STSM_T"];
        let stmatrix = copy(&format!("SM90_{}", names[random.usize(..4)]));
        let store = TiledCopy::for_accumulator(&stmatrix, 16, &tiled).unwrap();
        let values = stmatrix.bits() / 32 / 16;
        assert_eq!(store.source_tv().size(), tiled.threads() * values);

        let tensor = layout(&format!("({m},{})", n * random.usize(1..3)));
        let owned = *tiled.partition(Operand::C, &tensor).unwrap().layout();
        let registers = store.retile(&tiled.fragment(Operand::C, &tensor).unwrap()).unwrap();
        let rows = store.partition_destination(&tensor).unwrap();
        assert!((1..3).all(|mode| size(&registers, mode) == size(rows.value_layout(), mode)));
        for warp in 0..tiled.threads() / 32 {
            for i in 0..registers.size() / values {
                let held = |at: usize| {
                    owned
                        .at([32 * warp + at / values, registers.at_index(i * values + at % values)])
                };
                let mut stored = [u16::MAX; 32 * 8];
                stmatrix
                    .run(&Vec::from_iter((0..32 * values).map(|at| held(at) as u16)), &mut stored)
                    .unwrap();
                for (at, &element) in stored.iter().enumerate().take(32 * values) {
                    let place = rows.layout().at([32 * warp + at / 8, 8 * i + at % 8]);
                    assert_eq!(usize::from(element), place, "{} {}", atom.name(), stmatrix.name());
                }
            }
        }
    }
}

#[test]
fn the_call_is_read_as_text() {
    let text = "get_layoutS_TV(make_tiled_copy_C_atom(SM90_U32x4_STSM_N<16>, \
                make_tiled_mma(SM90_64x128x16_F32F16F16_SS)))";
    let found: layout_dsl::Layout = Names::default().evaluate(text).unwrap();
    assert_eq!((found.size(), found.at([5, 7])), (64 * 16, 9 + 64 * 11));
}
