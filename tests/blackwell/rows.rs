//! What C++ CuTe prints.

use std::collections::HashMap;

use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{Atom, Query};
use layout_dsl::atoms::{MmaAtom, Operand};
use layout_dsl::hardware::{InstructionDescriptor, Major, ScaleTile, ScaledFormat, TmemLayout};
use layout_dsl::tiled::{TiledCopy, TiledMma, TmemCopy};

use crate::{copy, layout, mma, vectors};

type Row = HashMap<String, String>;

fn table(file: &str) -> Vec<Row> {
    let rows = vectors::rows(&format!("hopper/{file}.tsv"));
    assert!(rows.len() > 1, "{file} has no rows");
    rows[1..].iter().map(|row| rows[0].iter().cloned().zip(row.iter().cloned()).collect()).collect()
}

fn pair(text: &str) -> [usize; 2] {
    [0, 1].map(|mode| crate::size(&layout(text), mode))
}

#[test]
fn copy_atoms() {
    for row in table("tmem") {
        let atom = copy(&row["name"]);
        let block = atom.tensor_memory().unwrap();
        let layouts =
            [atom.thread_ids(), atom.source(), atom.destination(), atom.reference(), &block];
        let expected = ["threads", "src", "dst", "ref", "val_id"].map(|key| row[key].clone());
        assert_eq!(layouts.map(Layout::to_string), expected, "{atom}");
        assert_eq!(
            (atom.instruction(), atom.half_split()),
            (&*row["ptx"], row["half_split"].parse().ok())
        );
        assert_eq!(atom.bits(), crate::size(atom.reference(), 1), "{atom}");
    }
    let count = |word| Query::new().instruction(word).entries().count();
    assert_eq!(["tcgen05.ld", "tcgen05.st", "tcgen05.cp"].map(count), [74, 74, 12]);
}

#[test]
fn accumulators() {
    for row in table("tmem_accumulators") {
        let (c, pair_mark) =
            (row["c"].to_uppercase(), if row["ctas"] == "2" { "_2x1SM" } else { "" });
        let atom = mma(&format!("SM100_{}x{}x16_{c}F16F16{pair_mark}_SS", row["m"], row["n"]));
        let found = TmemLayout::accumulator(&atom, pair(&row["tile"])).unwrap();
        assert_eq!(found.to_string(), row["layout"], "{row:?}");
    }
}

/// The atom of a row of descriptors.
fn described(row: &Row) -> MmaAtom {
    let is_sparse = row["options"].contains("sparse");
    let (k, span) = match &*row["kind"] {
        "tf32" => (8, 0),
        "f16" => (16, 0),
        "mxf4" => (64, 32),
        "mxf4nvf4" => (64, 16),
        _ => (32, 32),
    };
    let [k, span] = [k, span].map(|dense| dense << usize::from(is_sparse));
    let scale =
        if row["scale"] == "-" { String::new() } else { format!("_{}_VS{span}", row["scale"]) };
    let (pair, tail) =
        (if row["m"] == "256" { "_2x1SM" } else { "" }, if is_sparse { "_SPARSE" } else { "" });
    let [m, n, a, b, c] = ["m", "n", "a", "b", "c"].map(|key| &row[key]);
    mma(&format!("SM100_{m}x{n}x{k}_{c}{a}{b}{scale}{pair}_SS{tail}"))
}

#[test]
fn instruction_descriptors() {
    for row in table("instruction_descriptors") {
        let majors =
            ["a_major", "b_major"].map(|key| if row[key] == "k" { Major::K } else { Major::Mn });
        let (mut found, mut ids) = (InstructionDescriptor::new(&described(&row), majors), [0; 2]);
        for option in row["options"].split(',') {
            found = found.and_then(|found| match (option, option.split_once('=')) {
                ("negate_a", _) => found.negated(Operand::A),
                ("negate_b", _) => found.negated(Operand::B),
                ("saturate", _) => found.saturating(),
                (_, Some((name @ ("sfa_id" | "sfb_id"), id))) => {
                    ids[usize::from(name == "sfb_id")] = id.parse().unwrap();
                    found.with_scale_ids(ids)
                }
                ("-" | "sparse", _) => Ok(found),
                _ => panic!("{row:?}"),
            });
        }
        assert_eq!(found.map(|found| found.to_string()), Ok(row["descriptor"].clone()), "{row:?}");
    }
}

/// The vectors have no row with these fields, so they are compared with the tables of the PTX ISA.
#[test]
fn the_other_fields_of_an_instruction_descriptor() {
    let new = |atom: &MmaAtom| InstructionDescriptor::new(atom, [Major::K; 2]).unwrap();
    assert_eq!(new(&mma("SM103_256x64x96_F32E2M1E2M1_UE4M3_VS16_2x1SM_SS")).bits(), 0x9010_0480);
    let sparse = new(&mma("SM100_128x64x32_F32F16F16_SS_SPARSE"));
    assert_eq!(sparse.with_sparsity_selector(1).unwrap().bits(), 0x0810_0015);
    for entry in Query::new().instruction("tcgen05.mma").n(64).entries() {
        let Atom::Mma(atom) = entry.atom() else { panic!("{entry:?}") };
        let reserved = if atom.block_scale().is_some() { 0x0700_004b } else { 0xe080_004b };
        assert_eq!(new(&atom).bits() & reserved, 0, "{atom}");
    }
}

#[test]
fn scales_in_global_memory() {
    for row in table("block_scale") {
        let shape = ["mn", "k", "l"].map(|key| row[key].parse().unwrap());
        for format in
            ScaledFormat::ALL.iter().filter(|format| format.span().to_string() == row["vector"])
        {
            let found = format.global_layout(shape).unwrap();
            let found = [format.chunk().to_string(), found.to_string(), found.cosize().to_string()];
            assert_eq!(found, ["atom", "layout", "cosize"].map(|key| row[key].clone()));
        }
    }
}

/// Modes are compared as functions, since CuTe groups their leaves in its own way.
#[test]
fn tiled_copies_and_scale_tiles() {
    let by_mode = |layout: Layout| layout.map_modes(|mode| Ok(mode.coalesce())).unwrap();
    for line in include_str!("cute.tsv").lines().skip(2) {
        let [what, atom, other, argument, tensor, start, expected] =
            Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}")
        };
        let (atom, expected) = (mma(atom), layout(expected));
        let partition = match what {
            "C_atom" => {
                let tiled = TiledMma::new(&atom, &layout(argument)).unwrap();
                let store = TiledCopy::for_accumulator(&copy(other), 16, &tiled).unwrap();
                store.partition_destination(&layout(tensor))
            }
            "tmem_copy" => {
                let accumulator = TmemLayout::accumulator(&atom, pair(argument)).unwrap();
                TmemCopy::new(&copy(other), &accumulator).unwrap().partition(&layout(tensor))
            }
            "A" => {
                let found = TmemLayout::operand_a(&atom, pair(argument)).unwrap();
                assert_eq!(by_mode(*found.layout()), by_mode(expected), "{line}");
                continue;
            }
            _ => {
                let operand = if other == "A" { Operand::A } else { Operand::B };
                let tile = ScaleTile::new(&atom, operand, argument.parse().unwrap()).unwrap();
                let found = match what {
                    "shared_scales" => *tile.shared(),
                    // CuTe has the copies behind the rows.
                    _ => tile.tensor_memory().layout().select(&[0, 2, 1]).unwrap(),
                };
                assert_eq!(found.coalesce(), expected.coalesce(), "{line}");
                continue;
            }
        };
        let partition = partition.unwrap();
        assert_eq!(by_mode(partition.slice(77).unwrap()), by_mode(expected), "{line}");
        assert_eq!(partition.slice_offset(77).unwrap().to_string(), start, "{line}");
    }
}

#[test]
fn the_longest_calls_run_in_constants() {
    use layout_dsl::atoms::{
        SM90_64x256x16_F32F16F16_SS as WGMMA, SM90_U32x4_STSM_N as STORE,
        SM100_128x128x64_F32E2M1E2M1_UE4M3_VS16_SS as SCALED,
    };
    use layout_dsl::{hardware::TmemFill, unwrap};

    const FILL: TmemFill = unwrap!(ScaleTile::new(SCALED.atom(), Operand::B, 256)?.fill(1024));
    const MMA: TiledMma = unwrap!(TiledMma::new(WGMMA.atom(), &unwrap!(Layout::strided(2, 1))));
    const COPY: TiledCopy = unwrap!(TiledCopy::for_accumulator(STORE.atom(), 16, &MMA));
    assert_eq!([FILL.first().to_string(), FILL.steps().to_string()], ["0000400800000040", "4:32"]);
    assert_eq!(COPY.tile().to_string(), "(128,16)");
}
