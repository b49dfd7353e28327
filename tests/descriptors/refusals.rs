//! What is refused, in which words, and the choice of a mode.

use layout_dsl::analysis::{Access, Hardware, best_swizzle};
use layout_dsl::atoms::{MmaAtom, Operand, SmemAtom};
use layout_dsl::hardware::Architecture::{Sm90, Sm100};
use layout_dsl::hardware::{
    Descriptors, Major, MatrixDescriptor, OperandFormat, SwizzleMode, Tma, TmaOptions,
};
use layout_dsl::tiled::{TiledError, TiledMma};

use crate::layout;

const SW128: &str = "Sw<3,4,3> o smem_ptr[16b] o";

fn atom(name: &str) -> MmaAtom {
    name.parse().unwrap()
}

fn partition(name: &str, operand: Operand, tile: &str) -> Result<(), TiledError> {
    TiledMma::new(&atom(name), &layout("1"))?.partition(operand, &layout(tile)).map(drop)
}

#[test]
fn a_partition_refuses_a_padded_tile_and_offers_a_legal_one() {
    let error =
        partition("SM90_64x128x16_F32F16F16_SS", Operand::A, "(128,64):(65,1)").unwrap_err();
    assert_eq!(
        error.to_string(),
        "the hardware cannot use this shared-memory layout: element 1 along MN is at offset 65, and \
         with this swizzle and major the hardware fetches it from 8; the nearest legal layout is the \
         K-major Sw<3,4,3> o smem_ptr[16b] o (128,64):(64,1)"
    );
}

#[test]
fn a_partition_checks_only_what_a_descriptor_must_express() {
    let (hopper, blackwell) =
        ("SM90_64x128x16_F32F16F16_RS", "SM100_256x256x16_F32F16F16_2x1SM_SS");
    for (name, operand, tile, is_legal) in [
        (hopper, Operand::A, "(128,64):(65,1)", true),
        (hopper, Operand::B, "(128,64):(72,1)", false),
        (hopper, Operand::B, "Sw<3,3,3> o (128,64):(64,1)", true),
        (hopper, Operand::B, "Sw<2,3,3> o (128,64):(64,1)", false),
        (hopper, Operand::B, "Sw<3,3,3> o (128,64,2):(64,1,8200)", false),
        (hopper, Operand::B, "Sw<3,3,3> o ((64,2),64):((1,4096),64)", true),
        (hopper, Operand::B, "(128,64):(1@0,1@1)", true),
        (hopper, Operand::B, "(128,64):(4097,1)", true),
        (blackwell, Operand::A, "(256,64):(72,1)", true),
        (blackwell, Operand::A, "(256,64):(65,1)", false),
        (blackwell, Operand::A, "Sw<3,3,3> o (256,64):(64,1)", true),
    ] {
        assert_eq!(partition(name, operand, tile).is_ok(), is_legal, "{name} {operand} {tile}");
    }
}

#[test]
fn an_atom_gives_its_operands_their_width_and_shape() {
    for (name, operand, tile, steps) in [
        (
            "SM100_256x256x16_F32F16F16_2x1SM_SS",
            Operand::B,
            "Sw<3,3,3> o (128,64):(64,1)",
            "(1,4):(0,2)",
        ),
        (
            "SM90_64x64x32_F32F16F16_SS_SPARSE",
            Operand::A,
            "Sw<3,3,3> o (64,64):(64,1)",
            "(1,4):(0,2)",
        ),
        (
            "SM90_64x64x32_F32F16F16_SS_SPARSE",
            Operand::B,
            "Sw<3,3,3> o (64,64):(64,1)",
            "(1,2):(0,4)",
        ),
        (
            "SM100_128x128x32_F32E2M1E2M1_SS",
            Operand::A,
            "Sw<3,4,3> o (128,128):(128,1)",
            "(1,4):(0,2)",
        ),
        (
            "SM100_128x128x64_F32E2M1E2M1_UE4M3_VS16_SS",
            Operand::A,
            "Sw<3,5,3> o (128,256):(256,1)",
            "(1,4):(0,2)",
        ),
    ] {
        let all = Descriptors::for_atom(&atom(name), operand, &layout(tile), 0);
        assert_eq!(all.unwrap().steps().to_string(), steps, "{name}");
    }
    let from_registers = Descriptors::for_atom(
        &atom("SM90_64x64x16_F32F16F16_RS"),
        Operand::A,
        &layout("(64,16)"),
        0,
    );
    assert!(
        from_registers.unwrap_err().to_string().contains("does not read A through a descriptor")
    );
}

#[test]
fn a_descriptor_names_the_rule() {
    for (tile, address, words) in [
        (
            format!("{SW128} (64,16):(64,1)"),
            128,
            "starts on bytes 128..160 of the swizzle's pattern",
        ),
        (format!("{SW128} (64,16):(64,1)"), 112, "bytes 112..144"),
        (format!("{SW128} (64,16):(64,1)"), 8, "starts at byte 8, which must be a multiple of 16"),
        ("Sw<3,3,3> o (64,16):(64,1)".into(), 32, "byte 32, which must be a multiple of 1024"),
        (format!("{SW128} (64,16):(64,1)"), 261120, "reaches byte 269215"),
        (
            format!("{SW128} ((8,8),16):((64,576),1)"),
            0,
            "576 elements apart, which must be a multiple of 1024",
        ),
        (format!("{SW128} ((8,2),16):((64,-512),1)"), 1024, "-512 elements apart"),
        (format!("{SW128} ((8,2),16):((64,4611686018427387904),1)"), 0, "reaches byte"),
        ("Sw<3,4,3> o (64,16):(64,1)".into(), 0, "its swizzle is Sw<3,5,3>"),
        ("Sw<3,4,3> o smem_ptr[8b] o (64,16):(64,1)".into(), 0, "says smem_ptr[8b]"),
        ("(4611686018427387904,1):(0,0)".into(), 0, "up to 256"),
        ("(64,16):(1@0,1@1)".into(), 0, "count coordinates"),
    ] {
        let error =
            MatrixDescriptor::new(&layout(&tile), OperandFormat::new(Sm90, Major::K, 16), address);
        assert!(error.unwrap_err().to_string().contains(words), "{tile}: {}", error.unwrap_err());
    }
    let of_blackwell = MatrixDescriptor::from_bits(Sm90, 0x4000_4040_0001_0000).unwrap_err();
    assert!(of_blackwell.to_string().contains("bit 46 is set; sm100 sets that bit"));
    assert!(MatrixDescriptor::from_bits(Sm100, 0x6000_4040_0001_0000).is_err());
}

#[test]
fn a_copy_names_the_rule() {
    let (load, rows) = (TmaOptions::load(16), "(4096,1024):(1024,1)");
    for (global, shared, tile, options, words) in [
        ("(99,99):(99,1)", "(8,64):(64,1)", "(8,64)", load, "dimension 1 is 198 bytes"),
        ("(99,64):(-64,1)", "(8,64):(64,1)", "(8,64)", load, "at least 0 and under 2^40"),
        (rows, "(8,64):(1,8)", "(8,64)", load, "1024 elements apart in global memory"),
        (rows, "(8,64):(64,1)", "(64,8)", load, "has 8 elements where the tile has 64"),
        (rows, "(8,64):(0,1)", "(8,64)", load, "two elements in one place"),
        (rows, "(8,64):(128,2)", "(8,64)", load, "needs a stride of 1"),
        (rows, "(8,64,2):(64,1,520)", "(8,64)", load, "start at byte 1040"),
        (rows, "(8,64,1):(64,1,0)", "(8,64,1)", load, "3 modes where the global layout has 2"),
        (rows, "(1024,256):(256,1)", "(1024,256)", load, "reaches byte 524286"),
        (rows, "(8,64):(64,1)", "(8,64)", TmaOptions::multicast(16, 3), "among 3 CTAs"),
        (rows, "(8,64):(64,1)", "(8,64)", TmaOptions::multicast(16, 0), "1 to 16"),
        (rows, "(8,64):(64,1)", "(8,64)", TmaOptions::load(12), "have 12 bits"),
        ("(64,64):(0,1)", "(8,64):(64,1)", "(8,64)", TmaOptions::store(16), "twice"),
        (
            "((12,4),64):((64,1024),1)",
            "(8,64):(64,1)",
            "(8,64)",
            load,
            "8 does not fit a nested global extent of 12",
        ),
        ("(63,64):(1,64)", "(32,8):(1,32)", "(32,8)", TmaOptions::load(4), "63 elements"),
    ] {
        let error =
            Tma::new(&layout(global), &layout(shared), &tile.parse().unwrap(), options).map(drop);
        assert!(error.unwrap_err().to_string().contains(words), "{shared}: {}", error.unwrap_err());
    }
}

#[test]
fn a_new_atom_has_descriptors_if_it_is_a_wgmma() {
    let known = atom("SM90_64x64x16_F32F16F16_SS");
    let tile = layout(&format!("{SW128} (64,64):(64,1)"));
    let descriptors = |atom: &MmaAtom| Descriptors::for_atom(atom, Operand::B, &tile, 0);
    let own = |instruction| {
        let (types, layouts) =
            (Operand::ALL.map(|o| known.element(o)), Operand::ALL.map(|o| known.layout(o)));
        MmaAtom::new("own", instruction, known.shape(), types, known.thread_ids(), layouts).unwrap()
    };
    assert_eq!(descriptors(&own(known.instruction())).unwrap(), descriptors(&known).unwrap());
    assert!(descriptors(&own("wg")).unwrap_err().to_string().contains("does not read B"));
}

#[test]
fn the_modes_are_cutes_atoms_and_the_widest_fills_its_rows() {
    for (mode, name) in SwizzleMode::ALL.iter().zip(["INTER", "SW32", "SW64", "SW128", "SW128_32B"])
    {
        let tile =
            format!("Layout_MN_{name}_Atom").parse::<SmemAtom>().unwrap().layout(32).unwrap();
        let shape = [0, 1].map(|mode| tile.mode(mode).unwrap().size());
        assert_eq!(mode.tile(Major::Mn, shape, 32), Ok(tile));
    }
    let widest =
        |major, shape, bits| SwizzleMode::widest(major, shape, bits).ok().map(SwizzleMode::span);
    assert_eq!(
        [8, 48, 96, 192, 12].map(|k| widest(Major::K, [64, k], 16)),
        [Some(16), Some(32), Some(64), Some(128), None]
    );
    assert_eq!((widest(Major::Mn, [96, 16], 16), widest(Major::Mn, [16, 8], 32)), (Some(64), None));
}

#[test]
fn the_search_held_to_the_modes_gives_a_tile_that_the_hardware_reads() {
    // Columns of single words, which only a swizzle that the hardware lacks frees of conflicts.
    let (tile, columns) =
        (layout("(32,32):(32,1)"), [Access::new(&layout("(32,32):(1,32)"), 32, Hardware::Nvidia)]);
    assert!(SwizzleMode::of(&best_swizzle(&tile, 32, &columns).unwrap().layout, 32).is_err());
    let choice = SwizzleMode::best(&tile, 32, &columns).unwrap();
    assert_eq!((choice.mode, choice.degree), (SwizzleMode::Bytes128, 4));
    assert!(
        Descriptors::new(&choice.layout, OperandFormat::new(Sm90, Major::K, 32), 32, 0).is_ok()
    );
    // A phase reads 4 rows of 32 bytes, which collide in any wider mode.
    let blocks =
        [Access::new(&layout("((2,4,4),(4,2,4)):((128,1,256),(32,4,8))"), 128, Hardware::Nvidia)];
    let choice = SwizzleMode::best(&tile, 32, &blocks).unwrap();
    assert_eq!((choice.mode, choice.degree), (SwizzleMode::Bytes32, 1));
}
