//! Where operands live and how they are packed, against what the vendors' manuals give.

use layout_dsl::atoms::Storage::{
    GlobalMemory, Registers, SharedMemory, TensorMemory, TileRegister,
};
use layout_dsl::atoms::catalogue::{self, Atom, Entry};
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};

#[test]
fn each_operand_lives_where_the_name_and_the_instruction_say() {
    for atom in
        catalogue::entries().filter(|entry| entry.family().next() == Some(*entry)).map(Entry::atom)
    {
        match atom {
            Atom::Mma(atom) => {
                let (name, instruction) = (atom.name(), atom.instruction());
                let a = [("_SS", SharedMemory), ("_TS", TensorMemory)]
                    .into_iter()
                    .find(|(form, _)| name.contains(form));
                let a = a.map_or(Registers, |(_, storage)| storage);
                let expected = match &instruction[..3] {
                    "wgm" => [a, SharedMemory, Registers],
                    "tcg" => [a, SharedMemory, TensorMemory],
                    "tdp" => [TileRegister; 3],
                    _ => [Registers; 3],
                };
                assert_eq!(Operand::ALL.map(|operand| atom.storage(operand)), expected, "{name}");
                for (operand, storage) in Operand::ALL.into_iter().zip(expected) {
                    let slots = atom.packing(operand).map(|packing| packing.values_per_register());
                    let fills = slots.map(|slots| atom.values(operand) % slots == 0);
                    assert_eq!(fills, (storage == Registers).then_some(true), "{name} {operand}");
                }
            }
            Atom::Copy(atom) => {
                let expected = match &atom.instruction()[..2] {
                    "cp" => Some([GlobalMemory, SharedMemory]),
                    "ld" => Some([SharedMemory, Registers]),
                    "st" => Some([Registers, SharedMemory]),
                    "tc" => match &atom.instruction()["tcgen05.".len()..][..2] {
                        "ld" => Some([TensorMemory, Registers]),
                        "st" => Some([Registers, TensorMemory]),
                        _ => Some([SharedMemory, TensorMemory]),
                    },
                    "sh" | "mo" => Some([Registers; 2]),
                    _ => None,
                };
                assert_eq!(atom.storage(), expected, "{}", atom.name());
            }
            _ => {}
        }
    }
    assert_eq!(CopyAtom::universal(32).unwrap().storage(), None);
}

#[test]
fn values_have_the_slots_that_the_instruction_gives_them() {
    for (name, operand, expected) in [
        ("SM80_16x8x16_F16F16F16F16_TN", Operand::C, [32, 16, 0]),
        ("SM80_8x8x4_F64F64F64F64_TN", Operand::A, [64, 64, 0]),
        ("SM120_16x8x32_F32E2M1E3M2F32_TN", Operand::A, [32, 8, 2]),
        ("SM120_16x8x32_F32E2M1E3M2F32_TN", Operand::B, [32, 8, 0]),
        ("SM120_16x8x64_F32E2M1E2M1F32_TN_UE8M0_VS32", Operand::A, [32, 4, 0]),
        ("RDNA3_16x16x16_F16F16F16_WMMA", Operand::C, [32, 32, 0]),
        ("RDNA4_16x16x16_F16F16F16_WMMA", Operand::C, [32, 16, 0]),
        ("XeHPC_8x16x32_I32I8I8_DPAS", Operand::A, [16, 8, 0]),
    ] {
        let packing = name.parse::<MmaAtom>().unwrap().packing(operand).unwrap();
        assert_eq!([packing.register_bits, packing.slot_bits, packing.shift], expected, "{name}");
    }
}

#[test]
fn an_operand_of_a_new_atom_that_all_threads_see_is_in_shared_memory() {
    let known: MmaAtom = "SM90_64x8x16_F32F16F16_RS".parse().unwrap();
    let (types, layouts) =
        (Operand::ALL.map(|o| known.element(o)), Operand::ALL.map(|o| known.layout(o)));
    let own = MmaAtom::new("own", "", known.shape(), types, known.thread_ids(), layouts).unwrap();
    assert_eq!(
        Operand::ALL.map(|operand| own.storage(operand)),
        [Registers, SharedMemory, Registers]
    );
}
