//! Tiled MMAs and copies against what C++ CuTe prints.

use std::collections::HashMap;

use layout_dsl::Layout;
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::tiled::{Partition, TiledCopy, TiledMma};

use crate::vectors;

pub(crate) fn layout(text: &str) -> Layout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub(crate) fn mma_atom(name: &str) -> MmaAtom {
    name.parse().unwrap()
}

pub(crate) fn copy_atom(name: &str) -> CopyAtom {
    match name.strip_prefix("UniversalCopy_") {
        Some(bits) => CopyAtom::universal(bits.trim_end_matches('b').parse().unwrap()).unwrap(),
        None => name.parse().unwrap(),
    }
}

type Row<'a> = HashMap<&'a str, &'a str>;

fn operand(name: &str) -> Operand {
    Operand::ALL.into_iter().find(|operand| operand.name() == name).unwrap()
}

/// The entries of `[32,(8,2):(2,1),_]`.
fn permutation(text: &str) -> [Option<Layout>; 3] {
    let mut depth = 0;
    let mut entries = text.trim_matches(['[', ']']).split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    [(); 3].map(|()| entries.next().filter(|entry| *entry != "_").map(layout))
}

fn tiled_mma(row: &Row<'_>) -> TiledMma {
    let order = permutation(row["permutation"]);
    let order = [order[0].as_ref(), order[1].as_ref(), order[2].as_ref()];
    TiledMma::with_permutation(&mma_atom(row["atom"]), &layout(row["thr_layout"]), order).unwrap()
}

fn check_partition(row: &Row<'_>, partition: &Partition) {
    let thread = row["thread"].parse().unwrap();
    assert_eq!(partition.slice(thread).unwrap().to_string(), row["partition"], "{row:?}");
    assert_eq!(partition.slice_offset(thread).unwrap().to_string(), row["offset"], "{row:?}");
    for (value, offset) in row["first"].split(',').enumerate() {
        assert_eq!(partition.layout().signed_at([thread, value]).to_string(), offset, "{row:?}");
    }
}

fn check_mma(row: &Row<'_>) {
    let (mma, operand) = (tiled_mma(row), operand(row["operand"]));
    let [m, n, k] = mma.tile();
    assert_eq!(format!("({m},{n},{k})"), row["tile"], "{row:?}");
    assert_eq!(mma.thread_layout().to_string(), row["thr_vmnk"], "{row:?}");
    check_partition(row, &mma.partition(operand, &layout(row["tensor"])).unwrap());

    // Known exception (C of mma15): with atoms along K, CuTe's `tv` of C leaves the tile.
    let (tv, printed) = (mma.tv(operand).unwrap(), layout(row["tv"]));
    let [rows, columns] = mma.operand_tile(operand);
    if printed.cosize() <= rows * columns {
        return assert_eq!(tv, printed, "{row:?}");
    }
    assert_eq!((tv.size(), tv.cosize()), (printed.size(), rows * columns), "{row:?}");
    let inside = (0..tv.size()).filter(|&i| printed.at_index(i) < rows * columns);
    inside.for_each(|i| assert_eq!(tv.at_index(i), printed.at_index(i), "{row:?}"));
}

fn check_copy(row: &Row<'_>, rows: &[Row<'_>]) {
    let (atom, bits) = (copy_atom(row["atom"]), row["elem_bits"].parse().unwrap());
    let copy = match row["kind"].strip_prefix("copy_") {
        Some(name) => {
            let mma = tiled_mma(rows.iter().find(|other| other["case"] == row["of_mma"]).unwrap());
            TiledCopy::for_mma(&atom, bits, &mma, operand(name))
        }
        None => TiledCopy::new(&atom, bits, &layout(row["thr_layout"]), &layout(row["val_layout"])),
    };
    let (copy, tensor) = (copy.unwrap(), layout(row["tensor"]));
    let (tv, partition) = match row["operand"] {
        "S" => (copy.source_tv(), copy.partition_source(&tensor)),
        _ => (copy.destination_tv(), copy.partition_destination(&tensor)),
    };
    assert_eq!(copy.tile().to_string(), row["tile"], "{row:?}");
    assert_eq!(tv.to_string(), row["tv"], "{row:?}");
    check_partition(row, &partition.unwrap());
}

#[test]
fn every_row_of_the_tiled_table() {
    let table = vectors::rows("atoms/tiled.tsv");
    let (header, rows) = table.split_first().unwrap();
    let rows: Vec<Row<'_>> = rows
        .iter()
        .map(|row| header.iter().zip(row).map(|(name, cell)| (&**name, &**cell)).collect())
        .collect();
    assert!(!rows.is_empty());
    for row in &rows {
        if row["kind"] == "mma" { check_mma(row) } else { check_copy(row, &rows) }
    }
}
