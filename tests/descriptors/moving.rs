//! Each element lands where its layouts say.

use std::collections::BTreeMap;

use fastrand::Rng;
use layout_dsl::hardware::{Tma, TmaDataType, TmaOptions};
use layout_dsl::{IntTuple, Layout};

use crate::model::{Map, Pattern};
use crate::{cases, layout};

/// The arguments for the driver, and the coordinates and shared address of each instruction.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    map: Map,
    instructions: Vec<(Vec<i64>, i64)>,
    element_bits: i64,
}

/// From each place in shared memory to the global one, which is none outside the tensor.
type Moves = BTreeMap<i64, Option<i64>>;

impl Program {
    pub(crate) fn of(tma: &Tma, tile: &[i64]) -> Self {
        let (map, origin) = (tma.tensor_map().unwrap(), tma.origin(tile).unwrap());
        let signed = |list: &[u64]| Vec::from_iter(list.iter().map(|&value| value as i64));
        let map = Map {
            bits: map.data_type().bits().into(),
            dims: signed(map.dims()),
            strides: signed(map.strides()),
            boxed: map.box_extents().iter().map(|&extent| extent.into()).collect(),
            pattern: Pattern::numbered(map.swizzle_mode() as usize),
        };
        let instructions = (0..tma.instructions() * tma.ctas()).map(|number| {
            let own = tma.instruction(number / tma.ctas(), number % tma.ctas()).unwrap();
            let at = own.coordinates().iter().zip(origin).map(|(&a, b)| i64::from(a + b));
            (at.collect(), own.shared_offset().into())
        });
        Self { map, instructions: instructions.collect(), element_bits: tma.element_bits().into() }
    }

    /// What moves, in elements, unless an instruction faults or two write one place.
    pub(crate) fn run(&self) -> Option<Moves> {
        let (mut moves, bits) = (Moves::new(), self.element_bits);
        for (coordinates, address) in &self.instructions {
            for (shared, global) in self.map.moves(coordinates, *address)? {
                for part in 0..self.map.bits / bits {
                    if moves
                        .insert(shared / bits + part, global.map(|bit| bit / bits + part))
                        .is_some()
                    {
                        return None;
                    }
                }
            }
        }
        Some(moves)
    }
}

/// What should move for the tile that has these `extents` along the global leaves.
pub(crate) fn expected(global: &Layout, shared: &Layout, extents: &[i64], tile: &[i64]) -> Moves {
    let leaves = Vec::from_iter(global.leaves());
    let source = |mut index: i64| {
        let mut sum = 0;
        for ((leaf, extent), number) in leaves.iter().zip(extents).zip(tile) {
            let at = number * extent + index % extent;
            sum += (0..leaf.extent).contains(&at).then_some(at * leaf.stride)?;
            index /= extent;
        }
        Some(sum)
    };
    shared
        .offsets()
        .unwrap()
        .zip(0..extents.iter().product())
        .map(|(place, index)| (place, source(index)))
        .collect()
}

struct Case {
    global: Layout,
    shared: Layout,
    extents: Vec<i64>,
    options: TmaOptions,
    /// Which tile, at times one past an edge.
    tile: Vec<i64>,
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let (bits, rank) = (4_i64 << rng.u32(..5), [1, 2, 2, 3, 3, 4, 6, 7][rng.usize(..8)]);
        let modes = [
            ("0,4,3", 16 << rng.u32(..4)),
            ("1,4,3", 32),
            ("2,4,3", 64),
            ("3,4,3", 128),
            ("2,5,2", 128),
        ];
        let (swizzle, span) = modes[rng.usize(..5)];
        let (row, chunk) = (span * 8 / bits, 128 / bits);
        // For each mode, its part in the atom and its repeats. Mode `order[0]` is contiguous.
        let mut order = Vec::from_iter(0..rank);
        rng.shuffle(&mut order);
        let (mut parts, mut repeats) = (vec![1; rank], vec![1; rank]);
        for (place, &mode) in order.iter().enumerate() {
            parts[mode] = [row, [8, 8, 4, 3][rng.usize(..4)], rng.i64(1..3)][place.min(2)];
            repeats[mode] = if place < 3 { rng.i64(1..3) } else { 1 };
        }
        let (mut inner, mut outer, mut next) = (vec![0; rank], vec![0; rank], 1);
        for &mode in &order {
            (inner[mode], next) = (next, next * parts[mode]);
        }
        let mut shuffled = order.clone();
        rng.shuffle(&mut shuffled);
        for &mode in &shuffled {
            next += [0, 0, 0, 0, 1024 / bits, chunk][rng.usize(..6)];
            (outer[mode], next) = (next, next * repeats[mode]);
        }
        let pairs = |a: &[i64], b: &[i64]| {
            Vec::from_iter(a.iter().zip(b).map(|(a, b)| format!("({a},{b})"))).join(",")
        };
        let shared = format!(
            "Sw<{swizzle}> o smem_ptr[{bits}b] o ({}):({})",
            pairs(&parts, &repeats),
            pairs(&inner, &outer)
        );

        let extents = Vec::from_iter(parts.iter().zip(&repeats).map(|(a, b)| a * b));
        let (mut sizes, mut strides, mut tile, mut next) =
            (vec![0; rank], vec![0; rank], vec![0; rank], 1);
        if rng.bool() {
            rng.shuffle(&mut order[1..]);
        }
        for &mode in &order {
            let whole = extents[mode];
            sizes[mode] =
                [whole, whole, parts[mode], 3 * whole, rng.i64(1..3 * whole)][rng.usize(..5)];
            strides[mode] = if next > 1 && rng.u8(..12) == 0 { 0 } else { next };
            next =
                (next * sizes[mode] + chunk - 1) / chunk * chunk + [0, 0, 0, chunk][rng.usize(..4)];
            tile[mode] = rng.i64(0..(sizes[mode] + whole - 1) / whole);
        }
        let options = match rng.u8(..6) {
            0 => TmaOptions::store(bits as u32),
            1 => TmaOptions::load(bits as u32).moved_as(TmaDataType::Uint64),
            2 | 3 => TmaOptions::multicast(bits as u32, rng.usize(2..5)),
            _ => TmaOptions::load(bits as u32),
        };
        Self {
            global: Layout::flat(&sizes, &strides).unwrap(),
            shared: layout(&shared),
            extents,
            options,
            tile,
        }
    }

    fn plan(&self) -> Option<Tma> {
        Tma::new(&self.global, &self.shared, &IntTuple::flat(&self.extents).unwrap(), self.options)
            .ok()
    }

    /// With every extent, and every stride but 1, known only at run time.
    fn plan_late(&self) -> Option<Tma> {
        let (mut shape, mut stride, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for leaf in self.global.leaves() {
            shape.push("?");
            values.push(("", leaf.extent));
        }
        for leaf in self.global.leaves() {
            stride.push(if leaf.stride == 1 { "1" } else { "?" });
            values.extend(Some(("", leaf.stride)).filter(|_| leaf.stride != 1));
        }
        let global = format!("({}):({})", shape.join(","), stride.join(",")).parse().unwrap();
        let tma = Tma::symbolic(
            &global,
            &self.shared,
            &IntTuple::flat(&self.extents).unwrap(),
            self.options,
        )
        .ok()?;
        assert!(tma.tensor_map().is_err());
        tma.bind(&values).ok()
    }

    fn expected(&self) -> Option<Moves> {
        Some(expected(&self.global, &self.shared, &self.extents, &self.tile))
    }
}

#[test]
fn every_element_moves_once_between_its_two_places() {
    let mut accepted = [0; 2];
    for seed in 0..cases() {
        let case = Case::random(&mut Rng::with_seed(seed));
        for (count, tma) in accepted.iter_mut().zip([case.plan(), case.plan_late()]) {
            let Some(tma) = tma else { continue };
            let (program, moved) =
                (Program::of(&tma, &case.tile), case.shared.size() as u32 * tma.element_bits() / 8);
            assert!(
                program.run() == case.expected(),
                "seed {seed}: {} to {} at {:?} by {program:?}",
                case.global,
                case.shared,
                case.tile
            );
            assert_eq!(tma.barrier_bytes(), if tma.ptx().contains("mbarrier") { moved } else { 0 });
            *count += 1;
        }
    }
    assert!(accepted.iter().all(|count| count * 5 > cases()), "{accepted:?}");
}

#[test]
fn a_wrong_field_moves_other_elements() {
    let mistakes: [fn(&mut Program); 7] = [
        |program| program.map.dims[0] += 1,
        |program| program.map.dims[1] -= 1,
        |program| program.map.strides[0] += 16,
        |program| program.map.boxed[1] -= 1,
        |program| program.map.pattern.chunk ^= 48,
        |program| program.instructions[1].0[1] += 1,
        |program| program.instructions[2].1 += 128,
    ];
    // The last tile of a ragged matrix, in which every field counts.
    let (global, shared) = (
        layout("(100,200):(208,1)"),
        layout("Sw<3,4,3> o smem_ptr[16b] o (64,(64,2)):(64,(1,4096))"),
    );
    let tma = Tma::new(&global, &shared, &[64, 128].into(), TmaOptions::multicast(16, 2)).unwrap();
    let (right, wanted) =
        (Program::of(&tma, &[1, 1]), Some(expected(&global, &shared, &[64, 128], &[1, 1])));
    assert!(right.run() == wanted);
    for (number, mistake) in mistakes.iter().enumerate() {
        let mut wrong = right.clone();
        mistake(&mut wrong);
        assert!(wrong.run() != wanted, "mistake {number} went unseen");
    }
    // In any copy, the box and an address count.
    for case in (0..cases() / 4).map(|seed| Case::random(&mut Rng::with_seed(seed))) {
        let Some(right) = case.plan().map(|tma| Program::of(&tma, &case.tile)) else { continue };
        let mut wrong = [right.clone(), right];
        wrong[0].map.boxed[0] *= 2;
        wrong[1].instructions[0].1 += 128;
        assert!(wrong.iter().all(|wrong| wrong.run() != case.expected()));
    }
}
