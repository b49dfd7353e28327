//! Finding atoms at run time, and the extent of the families.

use std::collections::HashSet;

use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{self, Atom, Kind, Query};
use layout_dsl::atoms::*;
use layout_dsl::numeric::DType;

use crate::vendors::table;

fn name(text: &str) -> String {
    catalogue::find(text).map_or_else(|error| error.to_string(), |entry| entry.name().to_string())
}

fn count(query: Query<'_>) -> usize {
    query.entries().count()
}

#[test]
fn names_are_unique_in_any_case() {
    let mut seen = HashSet::new();
    for entry in catalogue::entries() {
        assert!(seen.insert(entry.name().to_lowercase()), "{entry:?}");
    }
}

#[test]
fn only_the_families_have_atoms_that_the_vendor_tables_lack() {
    let files =
        ["mma_nvidia.tsv", "mma_amd.tsv", "mma_intel.tsv", "copy_nvidia.tsv", "smem_nvidia.tsv"];
    let listed: HashSet<_> =
        files.iter().flat_map(|file| table(file)).map(|row| row["name"].clone()).collect();
    for entry in catalogue::entries().filter(|entry| entry.family().nth(1).is_none()) {
        let name = entry.name();
        // The tests of Blackwell count the last two kinds.
        let others = ["UniversalCopy_", "SM100_TMEM_", "SM100_UTCCP_"];
        assert!(
            listed.contains(&*name) || others.iter().any(|start| name.starts_with(start)),
            "{name}"
        );
    }
}

#[test]
fn families_have_the_members_that_the_hardware_has() {
    // CuTe has 2112 wgmma atoms, and lacks those of one bit: SS and RS for 18 values of N.
    assert_eq!(count(Query::new().instruction("wgmma")), 2112 + 2 * 18);
    // Each kind has SS and TS, dense and sparse. One CTA, then two: M values times N values.
    let (floats, integers) = (2 * 32 + 2 * 16, 2 * 18 + 2 * 8);
    let scaled = 2 * (32 + 2 * 16) + 2 * (32 + 16);
    for (kind, expected) in [
        ("kind::tf32", 4 * floats),
        ("kind::f16", 3 * 4 * floats),
        ("kind::f8f6f4", 50 * 4 * floats),
        ("kind::i8", 4 * 4 * integers),
        ("kind::mxf8f6f4", 25 * scaled),
        ("kind::mxf4", 3 * scaled),
    ] {
        assert_eq!(
            count(Query::new().architecture("sm_100a").instruction(kind)),
            expected,
            "{kind}"
        );
    }
    assert_eq!(count(Query::new().architecture("sm_103a")), 3 * 3 * 16);
    for missing in [
        "SM90_64x40x32_S32S8S8_SS_TN",
        "SM90_64x264x16_F32F16F16_SS",
        "SM100_128x16x32_S32S8S8_2x1SM_SS",
        "SM100_64x128x32_F32E4M3E4M3_UE8M0_VS32_SS",
        "SM100_128x128x64_F32E4M3E4M3_UE8M0_VS64_2x1SM_SS_SPARSE",
    ] {
        assert!(catalogue::find(missing).is_err(), "{missing}");
    }
}

#[test]
fn random_members_are_found_and_cover_their_operands() {
    let mut random = fastrand::Rng::with_seed(5);
    for entry in random.choose_multiple(Query::new().kind(Kind::Mma).entries(), 100) {
        assert_eq!(catalogue::find(&entry.name().to_lowercase()), Ok(entry));
        let Atom::Mma(atom) = entry.atom() else { panic!("{entry:?}") };
        let types = Operand::ALL.map(|operand| atom.element(operand));
        let layouts = [atom.a(), atom.b(), atom.c()];
        let checked =
            MmaAtom::new("", "", atom.shape(), types, atom.thread_ids(), layouts).unwrap();
        assert_eq!(checked.blocks(), atom.blocks(), "{atom}");
    }
}

#[test]
fn text_as_people_paste_it_is_found() {
    let expected = "SM80_16x8x16_F32F16F16F32_TN";
    for text in [
        "\u{feff} sm80_16X8X16_f32f16f16f32_tn\r\n",
        "cute::SM80_16x8x16_F32F16F16F32_TN",
        "\"mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32\"",
        "MMA.SYNC.ALIGNED.M16N8K16.ROW.COL.F32.F16.F16.F32;",
    ] {
        assert_eq!(name(text), expected);
    }
    assert_eq!(name("v_mfma_f32_32x32x64_f8f6f4  cbsz:4\tblgp:1"), "CDNA3P_32x32x64_F32F4BF8_MFMA");
}

#[test]
fn refusals_name_the_way_out() {
    for (text, message) in [
        (
            "SM100_64x64x16_F16BF16BF16_SS",
            "SM100_64x64x16_F16BF16BF16_SS is not a real instruction: bf16 inputs need an f32 \
             accumulator; the nearest real atom is SM100_64x64x16_F32BF16BF16_SS",
        ),
        (
            "SM90_64x100x16_F32F16F16_SS",
            "there is no atom named `SM90_64x100x16_F32F16F16_SS`; the nearest is \
             SM90_64x96x16_F32F16F16_SS",
        ),
        (
            "SM80_16x8x16_F32F16F16F32",
            "there is no atom named `SM80_16x8x16_F32F16F16F32`; the nearest is \
             SM80_16x8x16_F32F16F16F32_TN",
        ),
        ("", "there is no atom named ``"),
        ("pi\n{M}\u{1b}", "there is no atom named `pi {M} `"),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16",
            "2 atoms have this instruction; name one, such as SM90_64x8x16_F32F16F16_SS",
        ),
    ] {
        assert_eq!(name(text), message);
    }
    assert!(name(&"é".repeat(100_000)).len() < 200);
    let error = "SM75_U32x4_LDSM_N".parse::<MmaAtom>().unwrap_err();
    assert_eq!(error.to_string(), "SM75_U32x4_LDSM_N is a copy atom, not an MMA atom");
    assert!(size_of::<AtomError>() < 128);
}

#[test]
fn queries_combine_their_conditions() {
    let query =
        Query::new().architecture("SM80").m(16).n(8).k(16).element(Operand::A, DType::Float16);
    let names: Vec<_> = query.entries().map(|entry| entry.name().to_string()).collect();
    assert_eq!(names, ["SM80_16x8x16_F16F16F16F16_TN", "SM80_16x8x16_F32F16F16F32_TN"]);
    assert_eq!(count(query.element(Operand::C, DType::Float32)), 1);
    assert_eq!(count(query.kind(Kind::Copy)), 0);
    assert_eq!(count(Query::new().architecture("sm_90").kind(Kind::Copy).name("stsm")), 6);
    assert_eq!(count(Query::new().architecture("gfx90")), 0);
    assert_eq!(count(Query::new().architecture("gfx908")), 20);
}

#[test]
fn summaries_show_threads_values_and_broadcast() {
    assert_eq!(
        RDNA3_16x16x16_F32F16F16_WMMA.to_string(),
        "RDNA3_16x16x16_F32F16F16_WMMA
  instruction  v_wmma_f32_16x16x16_f16
  targets      gfx1100
  threads      32, with ids 32:1
  M x N x K    16 x 16 x 16
  A            ((16,2),16):((1,0),16)
               16 x Float16 per thread; 2 threads hold each element
  B            ((16,2),16):((1,0),16)
               16 x Float16 per thread; 2 threads hold each element
  C            ((16,2),8):((16,1),2)
               8 x Float32 per thread
  note         Every group of 16 lanes must hold the same A and B."
    );
}

#[test]
fn coverage_is_what_enumeration_finds() {
    for entry in Query::new().name("DNA").entries() {
        let Atom::Mma(atom) = entry.atom() else { panic!("{entry:?}") };
        for operand in Operand::ALL {
            let elements = atom.operand_shape(operand).iter().product::<usize>() * atom.blocks();
            assert_eq!(Coverage::new(atom.layout(operand), elements), Ok(atom.coverage(operand)));
        }
    }
    let coverage = Coverage::new(&"(2,2,2):(3,0,-1)".parse().unwrap(), 3).unwrap();
    assert_eq!((&coverage.missing[..], &coverage.outside[..]), (&[1][..], &[-1, 3][..]));
    assert_eq!((coverage.duplicates(), coverage.utilization()), (4, 0.5));
    assert!(Coverage::new(&"1099511627776:1".parse().unwrap(), 4).is_err());
}

#[test]
fn a_users_atom_must_fit_its_shape() {
    let layout = |text: &str| text.parse::<Layout>().unwrap();
    let make = |shape, a: &str| {
        let (other, types) = (layout("(2,2):(1,2)"), [DType::Float32; 3]);
        let made =
            MmaAtom::new("mine", "", shape, types, &layout("2:1"), [&layout(a), &other, &other]);
        made.map_or_else(|error| error.to_string(), |atom| atom.name().into())
    };
    assert_eq!(make([2, 2, 2], "(2,2):(2,1)"), "mine");
    for (shape, a, reason) in [
        ([2, 2, 2], "(2,2):(0,1)", "A reaches 2 elements, but the operand has 4"),
        ([2, 2, 2], "(2,2):(1,1)", "A skips or repeats elements"),
        ([2, 2, 2], "(2,2):(-1,2)", "the layout of A"),
        ([2, 2, 2], "(4,1):(1,0)", "A has 4 threads, but the thread ids have 2"),
        ([2, 2, 2], "4:1", "A must have two modes"),
        ([2, 2, 2], "(2,2):(1@0,1@1)", "A must have two modes"),
        ([3, 1, 2], "(2,2):(1,2)", "C reaches 4 elements, but the operand has 6"),
        ([2, 2, 0], "(2,2):(1,2)", "shape 2x2x0"),
        ([2, 2, usize::MAX], "(2,2):(1,2)", "size must fit"),
    ] {
        assert!(make(shape, a).contains(reason), "{}", make(shape, a));
    }
}
