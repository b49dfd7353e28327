//! What C++ CuTe gives.

use layout_dsl::hardware::{
    Architecture, Major, MatrixDescriptor, OperandFormat, SwizzleMode, Tma, TmaDataType, TmaOptions,
};
use layout_dsl::{IntTuple, Layout, SymbolicLayout};

use crate::fetching::Case;
use crate::moving::{Program, expected};
use crate::{layout, vectors};

fn rows(name: &str) -> impl Iterator<Item = Vec<String>> {
    let rows = vectors::rows(&format!("hopper/{name}.tsv"));
    assert!(rows.len() > 1);
    rows.into_iter().skip(1)
}

fn operand(row: &[String]) -> Case {
    let architecture = if row[0] == "sm90" { Architecture::Sm90 } else { Architecture::Sm100 };
    let major = if row[1] == "k" { Major::K } else { Major::Mn };
    let (format, tile) =
        (OperandFormat::new(architecture, major, row[2].parse().unwrap()), layout(&row[3]));
    Case { tile, format, rows: tile.mode(0).unwrap().size(), address: row[4].parse().unwrap() }
}

#[test]
fn descriptors_are_cutes_and_read_back() {
    for row in rows("smem_descriptors") {
        let case @ Case { tile, format, rows, address } = operand(&row);
        let found = MatrixDescriptor::new(&tile, format, address);
        assert_eq!(
            found.map_or("error".into(), |found| found.to_string()),
            row[5],
            "{row:?}: {found:?}"
        );
        let Ok(found) = found else { continue };
        assert!(case.fetches(found.bits(), [0; 3]), "{row:?}");
        let logged = MatrixDescriptor::from_bits(format.architecture, found.bits()).unwrap();
        let (back, address) = logged.layout(format.major, format.element_bits, rows).unwrap();
        assert_eq!(
            MatrixDescriptor::new(&back, format, address as u32),
            Ok(found),
            "{row:?}: {back}"
        );
    }
}

#[test]
fn descriptors_that_no_instruction_can_use_are_refused() {
    for row in rows("smem_descriptors_doubtful") {
        let Case { tile, format, address, .. } = operand(&row);
        assert!(MatrixDescriptor::new(&tile, format, address).is_err(), "{row:?}");
    }
}

/// The row's copy. Where CuTe did not know the integers, neither does the plan.
fn copy(row: &[String]) -> Option<Tma> {
    let mut options = TmaOptions::multicast(row[0].parse().unwrap(), row[4].parse().unwrap());
    if row[13].contains("recast") {
        let types =
            [TmaDataType::Uint16, TmaDataType::Uint32, TmaDataType::Uint64, TmaDataType::TFloat32];
        options = options.moved_as(
            types.into_iter().find(|own| own.name().eq_ignore_ascii_case(&row[10])).unwrap(),
        );
    }
    let (global, shared, tile) =
        (layout(&row[1]), layout(&row[2]), row[3].parse::<IntTuple>().unwrap());
    if row[11] == "static" {
        return Tma::new(&global, &shared, &tile, options).ok();
    }
    let hidden = |tuple: IntTuple, known| {
        tuple.map(|value| if value == known { 1 } else { 2 }).to_string().replace('2', "?")
    };
    let late: SymbolicLayout =
        format!("{}:{}", hidden(global.shape(), 0), hidden(global.stride(), 1)).parse().unwrap();
    let values = global
        .shape()
        .leaves()
        .chain(global.stride().leaves().filter(|&stride| stride != 1))
        .map(|value| ("", value))
        .collect::<Vec<_>>();
    Tma::symbolic(&late, &shared, &tile, options).ok()?.bind(&values).ok()
}

fn assert_moves_first_and_last_tile(tma: &Tma, global: &Layout, row: &[String]) {
    let extents = Vec::from_iter((0..).map_while(|leaf| Some(tma.tile_step(leaf)?.extent)));
    assert_eq!(extents.iter().product::<i64>() as usize, tma.shared().size());
    let last =
        Vec::from_iter(global.leaves().zip(&extents).map(|(leaf, tile)| (leaf.extent - 1) / tile));
    for tile in [vec![0; last.len()], last] {
        assert!(
            Program::of(tma, &tile).run() == Some(expected(global, tma.shared(), &extents, &tile)),
            "{row:?}"
        );
    }
}

fn tuple(values: &[impl ToString]) -> String {
    format!("({})", Vec::from_iter(values.iter().map(ToString::to_string)).join(","))
}

#[test]
fn tensor_maps_are_cutes_and_move_the_tile() {
    for row in rows("tma") {
        let Some(tma) = copy(&row) else {
            assert_eq!(row[5], "error", "{row:?}");
            continue;
        };
        assert_moves_first_and_last_tile(&tma, &layout(&row[1]), &row);
        // Only CuTe's merging spoils such a row.
        if row[5] == "error" && row[13].contains("merged") {
            continue;
        }
        let (map, mode) = (tma.tensor_map().unwrap(), tma.swizzle_mode());
        let swizzle = if mode == SwizzleMode::None { 0 } else { mode.span() };
        let found = [
            tuple(map.dims()),
            tuple(map.strides()),
            tuple(map.box_extents()),
            swizzle.to_string(),
            tma.instructions().to_string(),
        ];
        assert_eq!(found, row[5..10], "{row:?}");
    }
}

#[test]
fn tensor_maps_that_would_not_copy_the_tile_are_refused_or_mended() {
    for row in rows("tma_doubtful") {
        assert_eq!(copy(&row).is_some(), row[13].contains("merged"), "{row:?}");
        if let Some(tma) = copy(&row) {
            assert_moves_first_and_last_tile(&tma, &layout(&row[1]), &row);
        }
    }
}
