//! Every atom against what the vendors' own tools and manuals give.

use std::collections::HashMap;

use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{self, Atom};
use layout_dsl::atoms::{Arithmetic, AtomError, CopyAtom, Evidence, MmaAtom, Operand, SmemAtom};
use layout_dsl::numeric::DType;

use crate::vectors;

pub(crate) type Row = HashMap<String, String>;

pub(crate) fn table(file: &str) -> Vec<Row> {
    let rows = vectors::rows(&format!("atoms/{file}"));
    assert!(rows.len() > 1, "{file} has no rows");
    rows[1..].iter().map(|row| rows[0].iter().cloned().zip(row.iter().cloned()).collect()).collect()
}

fn dtype(name: &str) -> DType {
    match name {
        "b1" => DType::Boolean,
        "s4" | "iu4" => DType::Int4,
        "u4" => DType::Uint4,
        "s8" | "iu8" => DType::Int8,
        "u8" => DType::Uint8,
        "s16" => DType::Int16,
        "s32" => DType::Int32,
        "e2m1" => DType::Float4E2M1FN,
        "e2m3" => DType::Float6E2M3FN,
        "e3m2" => DType::Float6E3M2FN,
        "e4m3" => DType::Float8E4M3FN,
        "e5m2" => DType::Float8E5M2,
        "e4m3fnuz" => DType::Float8E4M3FNUZ,
        "e5m2fnuz" => DType::Float8E5M2FNUZ,
        "f16" => DType::Float16,
        "bf16" => DType::BFloat16,
        "tf32" | "xf32" => DType::TFloat32,
        "f32" => DType::Float32,
        "f64" | "c64" | "gc64" => DType::Float64,
        _ => panic!("unknown type {name}"),
    }
}

fn note<'a>(row: &'a Row, key: &str) -> Option<&'a str> {
    row["notes"].split("; ").find_map(|note| note.strip_prefix(key))
}

/// Known exceptions: other copies of the table go by the name, where `ptxas` has an earlier target.
fn first_target(row: &Row) -> &str {
    let has = |part: &&str| row["instruction"].contains(part);
    let turing = ["m16n8k8.row.col.f16.f16", "m16n8k8.row.col.f32.f16", "m8n8k16", "m8n8k32"];
    match &*row["arch"] {
        "sm_80" if turing.iter().any(has) || ["m8n8k128", "xor"].iter().all(has) => "sm_75",
        "sm_100a" if has(&"f32x2") => "sm_100",
        listed => listed,
    }
}

fn check_mma(row: &Row) {
    let name = &row["name"];
    let atom: MmaAtom = name.parse().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!((atom.name(), atom.instruction()), (&**name, &*row["instruction"]));
    let also = if row["notes"].contains("also assembles for gfx950") { ",gfx950" } else { "" };
    assert_eq!(atom.architectures().join(","), first_target(row).to_owned() + also, "{name}");
    assert_eq!(
        atom.shape(),
        ["m", "n", "k"].map(|key| row[key].parse::<usize>().unwrap()),
        "{name}"
    );
    assert_eq!(atom.blocks(), row.get("blocks").map_or(1, |text| text.parse().unwrap()), "{name}");
    assert_eq!(atom.thread_ids().to_string(), row["thr_id"], "{name}");
    assert_eq!(row["d_type"], row["c_type"], "{name}");
    for (operand, key) in Operand::ALL.into_iter().zip(["a", "b", "c"]) {
        assert_eq!(atom.element(operand), dtype(&row[&format!("{key}_type")]), "{name} {key}");
        assert_eq!(atom.layout(operand).to_string(), row[key], "{name} {key}");
    }
    let is_read =
        ["read:", "analogy:", "corrected"].iter().any(|word| row["source"].contains(word));
    let evidence = if is_read { Evidence::Manual } else { Evidence::VendorTool };
    assert_eq!(atom.evidence(), evidence, "{name}");

    let arithmetic = match (&*row["d_type"], &*row["instruction"]) {
        ("c64", _) => Arithmetic::Complex,
        ("gc64", _) => Arithmetic::GaussianComplex,
        (_, text) if text.ends_with(".satfinite") => Arithmetic::Saturating,
        (_, text) if text.ends_with(".xor.popc") => Arithmetic::XorPopcount,
        (_, text) if text.ends_with(".and.popc") => Arithmetic::AndPopcount,
        _ => Arithmetic::Plain,
    };
    assert_eq!(
        (atom.arithmetic(), atom.is_sparse()),
        (arithmetic, name.ends_with("_SPARSE")),
        "{name}"
    );

    let (text, scale) =
        (|layout: Option<Layout>| layout.map(|l| l.to_string()), atom.block_scale());
    assert_eq!(text(atom.metadata().copied()).as_deref(), note(row, "e="), "{name}");
    assert_eq!(text(scale.and_then(|scale| scale.a)).as_deref(), note(row, "sfa="), "{name}");
    assert_eq!(text(scale.and_then(|scale| scale.b)).as_deref(), note(row, "sfb="), "{name}");
    let span = name.split('_').find_map(|part| part.strip_prefix("VS")?.parse().ok());
    let element =
        if name.contains("_UE4M3_") { DType::Float8E4M3FNU } else { DType::Float8E8M0FNU };
    assert_eq!(scale.map(|scale| (scale.element, scale.span)), span.map(|span| (element, span)));
}

#[test]
fn nvidia_mma() {
    table("mma_nvidia.tsv").iter().for_each(check_mma);
}

#[test]
fn amd_mma() {
    table("mma_amd.tsv").iter().for_each(check_mma);
}

#[test]
fn intel_mma() {
    table("mma_intel.tsv").iter().for_each(check_mma);
}

#[test]
fn copies() {
    for row in table("copy_nvidia.tsv") {
        let atom: CopyAtom = row["name"].parse().unwrap();
        let layouts = [atom.thread_ids(), atom.source(), atom.destination(), atom.reference()];
        assert_eq!(
            layouts.map(Layout::to_string),
            ["thr_id", "src", "dst", "ref"].map(|key| row[key].clone()),
            "{atom}"
        );
        assert_eq!(
            (atom.instruction(), atom.architectures()),
            (&*row["instruction"], &[&*row["arch"]][..])
        );
    }
}

#[test]
fn shared_memory_tiles() {
    for row in table("smem_nvidia.tsv") {
        let atom: SmemAtom = row["name"].parse().unwrap();
        let layout = atom.layout(row["elem_bits"].parse().unwrap()).unwrap();
        assert_eq!(layout.to_string(), row["layout"]);
        let in_cpp = format!("UMMA::{}<uint{}_t>{{}}", row["name"], row["elem_bits"]);
        assert_eq!(in_cpp.parse(), Ok(layout));
        assert_eq!(
            (atom.architectures().join(","), atom.is_k_major()),
            (row["arch"].clone(), row["major"] == "K")
        );
        let on_elements: Layout = row["element_layout"].parse().unwrap();
        assert!(layout.offsets().unwrap().eq(on_elements.offsets().unwrap()), "{layout}");
    }
}

#[test]
fn tensor_layouts_names_give_the_real_atom_or_name_the_nearest() {
    for row in table("names.tsv") {
        match catalogue::find(&row["name"]) {
            Ok(entry) => {
                assert_ne!(row["verdict"], "no_instruction", "{entry:?}");
                assert_eq!(*entry.name(), row["row"]);
                assert_eq!(matches!(entry.atom(), Atom::Mma(_)), row["kind"] == "mma");
            }
            Err(AtomError::NoInstruction { nearest, .. }) => {
                assert_eq!((&*row["verdict"], nearest), ("no_instruction", &*row["row"]));
                assert!(catalogue::find(nearest).is_ok());
            }
            Err(error) => panic!("{error}"),
        }
    }
}
