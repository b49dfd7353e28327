//! Each element is written, and is fetched, where the layouts say. A wrong field must break that.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{Atom, Query};
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::hardware::{
    InstructionDescriptor, Major, ScaleTile, SwizzleMode, TmemAddress, TmemFill, TmemLayout,
};
use layout_dsl::tiled::TmemCopy;

use crate::model::{self, Place};
use crate::{copy, layout, mma, size};

fn place(address: TmemAddress) -> Place {
    (address.lane as usize, address.column as usize, address.bit as usize)
}

fn coordinates<const N: usize>(extents: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    (0..extents.iter().product()).map(move |mut index: usize| {
        extents.map(|extent| {
            let digit = index % extent;
            index /= extent;
            digit
        })
    })
}

/// An atom, and its accumulator as (row, column, stage).
fn accumulator(random: &mut Rng, widest: usize) -> (MmaAtom, TmemLayout) {
    loop {
        let (m, pair) = [(64, ""), (128, ""), (128, "_2x1SM"), (256, "_2x1SM")][random.usize(..4)];
        let n =
            random.usize(1..=widest / 16) * if pair.is_empty() && random.bool() { 8 } else { 16 };
        let (k, tail) = if random.usize(..4) == 0 { (32, "_SPARSE") } else { (16, "") };
        let (c, from) = (["F32", "F16"][random.usize(..2)], ["SS", "SS", "TS"][random.usize(..3)]);
        let atom = mma(&format!("SM100_{m}x{n}x{k}_{c}F16F16{pair}_{from}{tail}"));
        let tile = TmemLayout::accumulator(&atom, [m * random.usize(1..4), n * random.usize(1..3)]);
        if let Ok(staged) = tile.and_then(|tile| tile.staged(random.usize(1..3))) {
            return (atom, staged);
        }
    }
}

#[test]
fn an_mma_writes_each_sum_where_the_accumulator_has_it() {
    let mut random = Rng::with_seed(1);
    for _ in 0..36 {
        let (atom, accumulator) = accumulator(&mut random, 96);
        let (matrix, steps) = (accumulator.matrix().unwrap(), accumulator.steps().unwrap());
        let (ctas, [m, n, _]) = (atom.threads(), atom.shape());
        let mut seen = HashSet::new();
        for [i, j, stage] in coordinates([0, 1, 2].map(|mode| size(&steps, mode))) {
            let address = steps.at([i, j, stage]);
            assert!(atom.name().contains("_SS") || address >> 16 == 0, "D must start where A does");
            for [row, column] in coordinates([m / ctas, n]) {
                let written = model::result([m, n], ctas, atom.is_sparse(), address, [row, column]);
                let own = matrix.at([i * m / ctas + row, j * n + column, stage]).unwrap();
                assert_eq!(written, Some(place(own)), "{} {accumulator}", atom.name());
                assert!(seen.insert(own));
            }
        }
        let used = seen.iter().map(|place| place.column + 1).max().unwrap();
        assert_eq!(accumulator.columns(), used);
        let asked = TmemLayout::allocate([&accumulator]).unwrap().columns;
        assert!(
            asked.is_power_of_two() && asked >= used.max(32) && (asked == 32 || asked / 2 < used)
        );
    }
}

/// Whether the registers hold the elements that the partition says, each once, when `wrong` is added
/// to the address and the half split.
fn moves_each_element(atom: &CopyAtom, tensor: &TmemLayout, wrong: [usize; 2]) -> bool {
    let tiled = TmemCopy::new(atom, tensor).unwrap();
    let indices =
        tiled.partition(&Layout::column_major(&tensor.layout().shape()).unwrap()).unwrap();
    let (values, bits) = (size(indices.value_layout(), 0), tensor.element_bits() as usize);
    let half_split = atom.half_split().map_or(0, |column| column as usize + wrong[1]);
    let mut seen = vec![false; tensor.layout().size()];
    let counts = [values, 128, tiled.addresses().size() / 4];
    assert_eq!(counts.iter().product::<usize>(), seen.len());
    coordinates(counts).all(|[value, thread, instruction]| {
        let address = tiled.addresses().at_index(thread / 32 + 4 * instruction) + wrong[0];
        let index = indices.layout().at([thread, value + values * instruction]);
        let bit = tensor.layout().at_index(index) * bits;
        let moved = model::register(atom.instruction(), half_split, address, thread, value * bits);
        moved == Some((bit >> 21, bit >> 5 & 0xffff, bit % 32))
            && !std::mem::replace(&mut seen[index], true)
    })
}

fn loads_and_stores() -> Vec<CopyAtom> {
    let entries = ["tcgen05.ld", "tcgen05.st"].map(|word| Query::new().instruction(word).entries());
    let atoms = entries.into_iter().flatten().map(|entry| entry.atom());
    atoms.filter_map(|atom| if let Atom::Copy(atom) = atom { Some(atom) } else { None }).collect()
}

#[test]
fn each_shape_of_load_and_store_pairs_registers_with_the_right_cells() {
    for atom in loads_and_stores().into_iter().filter(|atom| atom.bits() <= 16384) {
        let columns = atom.tensor_memory().unwrap().mode(0).unwrap().cosize().div_ceil(32);
        let (text, bits) = match atom.name().ends_with("_16b") {
            true => (format!("(128,{columns}):(131072,2)"), 16),
            false => (format!("(128,{columns}):(65536,1)"), 32),
        };
        let tensor = TmemLayout::new(&layout(&text), bits).unwrap();
        assert!(moves_each_element(&atom, &tensor, [0, 0]), "{atom}");
        assert!(!moves_each_element(&atom, &tensor, [1, 0]));
        assert!(!moves_each_element(&atom, &tensor, [16 << 16, 0]));
        assert!(atom.half_split().is_none() || !moves_each_element(&atom, &tensor, [0, 1]));
    }
}

#[test]
fn a_tiled_load_or_store_is_right_or_refused() {
    let (mut random, atoms, mut accepted) = (Rng::with_seed(2), loads_and_stores(), 0);
    for case in 0..400 {
        let (_, mut tensor) = accumulator(&mut random, 32);
        if case % 4 == 0 {
            let names = [
                "64x64x16_F32F16F16_TS",
                "128x64x32_F32E4M3E4M3_TS",
                "128x64x8_F32TF32TF32_2x1SM_TS",
            ];
            let atom = mma(&format!("SM100_{}", names[random.usize(..3)]));
            tensor =
                TmemLayout::operand_a(&atom, [atom.m(), atom.k() * random.usize(1..5)]).unwrap();
        }
        let tensor = if random.bool() { tensor.matrix().unwrap() } else { tensor };
        let atom = &atoms[random.usize(..atoms.len())];
        if TmemCopy::new(atom, &tensor).is_ok() {
            accepted += 1;
            assert!(moves_each_element(atom, &tensor, [0, 0]), "{} {tensor}", atom.name());
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn the_narrowest_load_fits_every_accumulator() {
    let mut random = Rng::with_seed(3);
    for _ in 0..200 {
        let (atom, tensor) = accumulator(&mut random, 256);
        let tail = if tensor.element_bits() == 16 { "_16b" } else { "" };
        let load = copy(&format!("SM100_TMEM_LOAD_16dp128b1x{tail}"));
        for tensor in [tensor, tensor.matrix().unwrap()] {
            assert_eq!(TmemCopy::new(&load, &tensor).err(), None, "{} {tensor}", atom.name());
        }
    }
}

/// For each byte of tensor memory, the address in shared memory that it comes from.
fn filled(text: &str, fill: &TmemFill, wrong: u64) -> HashMap<Place, usize> {
    let mut memory = HashMap::new();
    for i in 0..fill.steps().size() {
        let descriptor = fill.first().bits() + fill.steps().at_index(i) as u64 + wrong;
        model::copy(text, descriptor, fill.addresses().at_index(i), &mut memory);
    }
    memory
}

#[test]
fn a_fill_moves_each_element_to_its_coordinate() {
    let mut random = Rng::with_seed(4);
    // The rows' lanes, and those of the copies.
    let shapes = [
        ("128dp256bit", "128:1", "1:0"),
        ("128dp128bit", "128:1", "1:0"),
        ("2x64dp128bitlw0213", "64:1", "2:64"),
        ("2x64dp128bitlw0123", "(32,2):(1,64)", "2:32"),
        ("4x32dp128bit", "32:1", "4:32"),
    ];
    for case in 0..25 {
        let (name, rows, copies) = shapes[case % shapes.len()];
        let atom = copy(&format!("SM100_UTCCP_{name}_{}cta", random.usize(1..3)));
        let (bits, mode) = (8 << random.u32(..3), SwizzleMode::ALL[random.usize(..4)]);
        let depth = mode.span().max(32) * random.usize(1..3) * 8 / bits as usize;
        let lanes = |text| {
            Layout::strided(128, (1 << 21) / i64::from(bits)).unwrap().composition(&layout(text))
        };
        let (rows, copies) = (lanes(rows).unwrap(), lanes(copies).unwrap());
        let target = Layout::from_modes(&[rows, layout(&format!("{depth}:1")), copies]).unwrap();
        let target = TmemLayout::new(&target, bits).unwrap();
        let tile = mode.tile(Major::K, [rows.size(), depth], bits).unwrap();
        let shared = tile.append(&layout(&format!("{}:0", copies.size()))).unwrap();
        let address = 1024 * random.usize(..64);
        let fill = TmemFill::new(&atom, &shared, &target, address as u32).unwrap();
        let arrives = |wrong| {
            let memory = filled(atom.instruction(), &fill, wrong);
            assert_eq!(memory.len() * 8, shared.size() * bits as usize);
            coordinates([rows.size(), depth, copies.size()]).all(|at| {
                memory[&place(target.at(at).unwrap())]
                    == address + shared.at(at) * bits as usize / 8
            })
        };
        assert!(arrives(0), "{name} {shared}");
        assert!(!arrives(1) && !arrives(8 << 32), "{name} {shared}");
    }
}

#[test]
fn an_mma_finds_the_scale_of_each_block() {
    let mut random = Rng::with_seed(5);
    let kinds =
        [(32, "E4M3E4M3_UE8M0", 32), (64, "E2M1E2M1_UE8M0", 32), (64, "E2M1E2M1_UE4M3", 16)];
    for case in 0..36 {
        let ((k, types, span), n) = (kinds[case % 3], 16 * random.usize(1..=16));
        let (m, pair) = if random.bool() { (128, "") } else { (256, "_2x1SM") };
        let (x, tail) = if random.usize(..4) == 0 { (2, "_SPARSE") } else { (1, "") };
        let (k, span) = (k * x, span * x);
        let atom = mma(&format!("SM100_{m}x{n}x{k}_F32{types}_VS{span}{pair}_SS{tail}"));
        let (operand, rows) = if random.bool() { (Operand::A, 128) } else { (Operand::B, n) };
        let (depth, address) = (4 * span * random.usize(1..5), 16 * random.usize(..1000));
        let tile = ScaleTile::new(&atom, operand, depth).unwrap();
        let memory = filled(
            "tcgen05.cp.cta_group::1.32x128b.warpx4",
            &tile.fill(address as u32).unwrap(),
            0,
        );
        assert_eq!(memory.len(), 4 * tile.shared().cosize());
        let descriptor = InstructionDescriptor::new(&atom, [Major::K; 2]).unwrap();
        let finds = |wrong: [usize; 2]| {
            coordinates([depth / k, 4, rows, k / span]).all(|[step, warp, row, index]| {
                let (start, id) = tile.at(step).unwrap();
                let bits = descriptor.with_scale_ids([id; 2]).unwrap().bits() as usize;
                let id = bits >> if operand == Operand::A { 29 } else { 4 } & 3;
                let place =
                    model::scale(start as usize + wrong[0], id ^ wrong[1], warp, row, index);
                memory.get(&place)
                    == Some(&(address + tile.shared().at([row, step * k + index * span])))
            })
        };
        assert!(finds([0, 0]), "{} {operand} {depth}", atom.name());
        assert!(!finds([1, 0]) && !finds([0, 2]));
    }
}
