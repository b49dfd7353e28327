//! The laws of tiled MMAs and copies, by enumeration, and what they refuse.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use layout_dsl::Layout;
use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::catalogue;
use layout_dsl::tiled::{Partition, TiledCopy, TiledError, TiledMma};

use crate::tiled::{copy_atom, layout, mma_atom};

const AMPERE: &str = "SM80_16x8x16_F32F16F16F32_TN";

/// A compact layout of these extents, with its strides in a random order.
fn shuffled(rng: &mut Rng, extents: &[usize]) -> Layout {
    let mut order: Vec<usize> = (0..extents.len()).collect();
    rng.shuffle(&mut order);
    let (mut strides, mut span) = (vec![0; extents.len()], 1);
    for mode in order {
        strides[mode] = span;
        span *= extents[mode] as i64;
    }
    Layout::flat(&extents.iter().map(|&extent| extent as i64).collect::<Vec<_>>(), &strides)
        .unwrap()
}

fn column_major([rows, columns]: [usize; 2]) -> Layout {
    layout(&format!("({rows},{columns})"))
}

/// Each thread's offsets, in order.
fn shares(partition: &Partition) -> Vec<Vec<usize>> {
    let offsets: Vec<usize> =
        partition.layout().offsets().unwrap().map(|offset| offset as usize).collect();
    let threads = partition.thread_layout().size();
    (0..threads)
        .map(|thread| offsets[thread..].iter().step_by(threads).copied().collect())
        .collect()
}

/// Up to `most` atoms along each axis, and `repeats` of those in a permuted tile.
fn random_mma(rng: &mut Rng, name: &str, most: [usize; 3], repeats: [usize; 3]) -> TiledMma {
    let (atom, counts) = (mma_atom(name), most.map(|most| rng.usize(1..=most)));
    let order = [0, 1, 2].map(|i| shuffled(rng, &[atom.shape()[i], counts[i], repeats[i]]));
    let atoms = shuffled(rng, &counts);
    TiledMma::with_permutation(&atom, &atoms, order.each_ref().map(Some)).unwrap()
}

#[test]
fn the_operands_of_each_instruction_meet_and_every_product_is_taken_once() {
    let mut rng = Rng::with_seed(5);
    let cases = [
        (AMPERE, [3, 2, 2]),
        ("SM70_8x8x4_F32F16F16F32_NT", [2, 2, 2]),
        ("SM80_8x8x4_F64F64F64F64_TN", [3, 3, 2]),
        ("CDNA3_16x16x16_F32F16F16_MFMA", [2, 1, 2]),
        ("RDNA3_16x16x16_F32F16F16_WMMA", [1, 3, 1]),
    ];
    for (name, most) in cases.into_iter().cycle().take(20) {
        let repeats = [(); 3].map(|()| rng.usize(1..=2));
        let (atom, mma) = (mma_atom(name), random_mma(&mut rng, name, most, repeats));
        let shares = Operand::ALL.map(|operand| {
            shares(&mma.partition(operand, &column_major(mma.operand_tile(operand))).unwrap())
        });
        // The (row, column) in the tile of each element of one instruction's operand.
        let gather = |operand: Operand, copy: usize, repeat: usize| {
            let ([rows, columns], values) = (atom.operand_shape(operand), atom.values(operand));
            let (mut places, height) = (vec![(0, 0); rows * columns], mma.operand_tile(operand)[0]);
            for (i, element) in atom.layout(operand).offsets().unwrap().enumerate() {
                let thread =
                    mma.thread_layout().at_index(i % atom.threads() + atom.threads() * copy);
                let index = shares[operand as usize][thread][i / atom.threads() + values * repeat];
                places[element as usize] = (index % height, index / height);
            }
            places
        };
        let ([m, n, k], [tile_m, tile_n, tile_k], [rm, rn, rk]) =
            (atom.shape(), mma.tile(), repeats);
        let mut taken = vec![0; tile_m * tile_n * tile_k];
        for copy in 0..mma.thread_layout().size() / atom.threads() {
            for (i, j, l) in (0..rm * rn * rk).map(|r| (r % rm, r / rm % rn, r / rm / rn)) {
                let (a, b) = (gather(A, copy, i + rm * l), gather(B, copy, j + rn * l));
                let c = gather(C, copy, i + rm * j);
                for (x, y, z) in (0..m * n * k).map(|e| (e % m, e / m % n, e / m / n)) {
                    let ((row, depth), (column, other_depth)) = (a[x + m * z], b[y + n * z]);
                    assert_eq!((c[x + m * y], depth), ((row, column), other_depth), "{mma:?}");
                    taken[row + tile_m * (column + tile_n * depth)] += 1;
                }
            }
        }
        assert!(taken.iter().all(|&count| count == 1), "{mma:?}");
    }
}

#[test]
fn a_matching_copy_puts_each_element_in_the_register_that_the_mma_reads() {
    let mut rng = Rng::with_seed(6);
    let atoms =
        ["SM75_U32x4_LDSM_N", "SM75_U16x8_LDSM_T", "SM75_U32x1_LDSM_N", "UniversalCopy_16b"];
    for (round, name) in atoms.into_iter().cycle().take(24).enumerate() {
        let (atom, operand) = (copy_atom(name), Operand::ALL[round % 3]);
        let repeats = [rng.usize(1..=2), 2, rng.usize(1..=2)];
        let mma = random_mma(&mut rng, AMPERE, [2, 2, 2], repeats);
        let [rows, columns] = mma.operand_tile(operand).map(|extent| extent * rng.usize(1..=2));
        let stages = rng.usize(1..=2);
        let tensor = shuffled(&mut rng, &[rows, columns, stages]);
        let copy = TiledCopy::for_mma(&atom, 16, &mma, operand).unwrap();
        let fragment = mma.fragment(operand, &tensor).unwrap();
        let retiled = copy.retile(&fragment).unwrap();
        let destination = copy.partition_destination(&tensor).unwrap();
        assert_eq!(
            retiled.shape().product_each(),
            destination.value_layout().shape().product_each()
        );

        let (source, destination) =
            (shares(&copy.partition_source(&tensor).unwrap()), shares(&destination));
        let wanted = shares(&mma.partition(operand, &tensor).unwrap());
        let [from, to] = [atom.source(), atom.destination()].map(|side| side.upcast(16).unwrap());
        let (lanes, values) = (atom.threads(), to.size() / atom.threads());
        let reads = from.size() / lanes;
        // Of lanes that give the same address, the hardware reads the first.
        let giver: HashMap<_, _> = (0..from.size()).rev().map(|i| (from.at_index(i), i)).collect();
        for thread in 0..copy.threads() {
            let mut registers = vec![usize::MAX; fragment.size()];
            for value in 0..retiled.size() {
                let i = giver[&to.at([thread % lanes, value % values])];
                let element =
                    source[thread / lanes * lanes + i % lanes][value / values * reads + i / lanes];
                assert_eq!(element, destination[thread][value]);
                registers[retiled.at_index(value)] = element;
            }
            let held: Vec<_> = fragment.offsets().unwrap().map(|i| registers[i as usize]).collect();
            assert_eq!(held, wanted[thread], "{name} for {operand} of {mma:?}");
        }
    }
}

#[test]
fn threads_take_blocks_of_values() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..60 {
        let [tm, tn, vm, vn] = [(); 4].map(|()| rng.usize(1..=5));
        let (threads, values) = (shuffled(&mut rng, &[tm, tn]), shuffled(&mut rng, &[vm, vn]));
        let (tile, tv) = Layout::thread_value(&threads, &values).unwrap();
        assert_eq!(tile.to_string(), format!("({},{})", tm * vm, tn * vn));
        for index in 0..tv.size() {
            let (row, column) = (index % (tm * vm), index / (tm * vm));
            let owner = [threads.at([row / vm, column / vn]), values.at([row % vm, column % vn])];
            assert_eq!(tv.at(owner), index);
        }
    }
}

fn ampere() -> TiledMma {
    TiledMma::with_tile(&mma_atom(AMPERE), &layout("(2,2)"), [32, 32, 16]).unwrap()
}

#[test]
fn swizzled_and_coordinate_partitions_name_the_same_elements() {
    let places = ampere().partition(A, &layout("make_identity_layout((64,64))")).unwrap();
    for text in [
        "Sw<3,3,3> o 64 o (64,64):(64,1)",
        "Sw<3,4,3> o smem_ptr[16b] o (64,64):(64,1)",
        "(64,64):(-70,1)",
    ] {
        let tensor = layout(text);
        let partition = ampere().partition(A, &tensor).unwrap();
        for thread in [0, 37, 127] {
            let start = partition.slice_offset(thread).unwrap().as_int().unwrap();
            let share = partition.slice(thread).unwrap();
            for value in 0..share.size() {
                let wanted = tensor.signed_at::<2>(places.layout().coord_at([thread, value]));
                assert_eq!(start + share.signed_at_index(value), wanted);
            }
        }
    }
    assert_eq!(places.slice_offset(37).unwrap().to_string(), "(17,2)");
}

#[test]
fn the_vector_width_is_the_widest_that_enumeration_allows() {
    let atom = copy_atom("UniversalCopy_16b");
    let copy = TiledCopy::new(&atom, 16, &layout("(4,2):(2,1)"), &layout("(1,8)")).unwrap();
    let tensors = [
        "(8,16):(16,1)",
        "(8,16):(20,1)",
        "(8,16):(17,1)",
        "(8,16):(1,8)",
        "Sw<2,1,3> o (8,16):(16,1)",
        "Sw<1,3,3> o 4 o (8,16):(16,1)",
    ];
    for text in tensors {
        let partition = copy.partition_source(&layout(text)).unwrap();
        let is_vector = |run: &[usize]| {
            run[0].is_multiple_of(run.len()) && run.windows(2).all(|pair| pair[1] == pair[0] + 1)
        };
        let fits =
            |&n: &usize| shares(&partition).iter().all(|share| share.chunks(n).all(is_vector));
        assert_eq!(
            Some(partition.vector_width()),
            [16, 8, 4, 2, 1].into_iter().find(fits),
            "{text}"
        );
    }
}

#[test]
fn fragments_have_a_register_for_each_value() {
    let fragment =
        |operand, tensor| ampere().fragment(operand, &layout(tensor)).unwrap().to_string();
    assert_eq!(fragment(A, "(64,32):(32,1)"), "((2,2,2),2,2):((1,2,4),16,8)");
    assert_eq!(fragment(A, "(64,32):(0,1)"), "((2,2,2),2,2):((1,2,4),8,16)");
    assert_eq!(fragment(C, "(64,32):(32,1)"), "((2,2),2,2):((1,2),4,8)");
}

#[test]
fn the_grid_leaves_out_unused_lanes() {
    let mma = TiledMma::new(&mma_atom("SM70_8x8x4_F32F16F16F32_NT"), &layout("(2,1)")).unwrap();
    let cells: Vec<_> = mma.grid(C).unwrap().collect();
    let places: HashSet<_> = cells.iter().map(|cell| (cell.row, cell.column)).collect();
    assert_eq!((mma.threads(), cells.len(), places.len()), (32, 128, 128));
    assert!(cells.iter().all(|cell| cell.thread % 16 < 8));
}

#[test]
fn refusals_name_their_numbers() {
    #[track_caller]
    fn refused<T: std::fmt::Debug>(result: Result<T, TiledError>, wanted: &str) {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
    let (atom, one, ldmatrix) = (mma_atom(AMPERE), layout("1"), copy_atom("SM75_U32x4_LDSM_N"));
    refused(
        TiledMma::with_tile(&atom, &layout("(2,2)"), [32, 24, 16]),
        "N is 24, and must be a positive multiple of 16",
    );
    refused(TiledMma::with_tile(&atom, &one, [16, 8, 0]), "K is 0");
    refused(TiledMma::with_tile(&atom, &one, [usize::MAX - 15, 8, 16]), "and the limit is");
    let (single, huge) = (mma_atom("SM100_128x256x16_F32F16F16_SS"), layout("4611686018427387904"));
    refused(
        TiledMma::with_permutation(&single, &huge, [Some(&layout("128")), None, None]),
        "M is 128",
    );
    refused(TiledMma::new(&atom, &layout("(2,2):(1,1)")), "each of 0..4 once, and never gives 2");
    refused(TiledMma::new(&atom, &layout("(2,2,2,2)")), "rank is 4, and must be at most 3");
    refused(TiledMma::new(&atom, &layout("4611686018427387904")), "overflow");
    refused(
        TiledMma::with_permutation(&atom, &one, [Some(&layout("16:2")), None, None]),
        "permutation",
    );
    refused(
        TiledMma::new(&mma_atom("CDNA3_32x32x4_F32F16F16_MFMA"), &one),
        "2 independent products",
    );
    refused(
        TiledMma::new(&mma_atom("SM70_8x8x4_F32F16F16F32_NT"), &layout("3")),
        "3 atoms of 8 threads",
    );
    refused(ampere().partition(A, &layout("(64,24)")), "mode 1 has 24 elements");
    refused(ampere().partition(A, &layout("512")), "rank is 1, and must be at least 2");
    refused(ampere().partition(A, &layout("(32,16)")).unwrap().slice(128), "threads are 0..128");

    let narrow = TiledMma::new(&atom, &layout("(2,2)")).unwrap();
    refused(
        TiledCopy::for_mma(&ldmatrix, 16, &narrow, B),
        "4 values of a tile, and needs a multiple of the 8",
    );
    refused(TiledCopy::new(&ldmatrix, 16, &layout("16"), &layout("8")), "16 threads");
    refused(
        TiledCopy::for_mma(&copy_atom("SM75_U16x8_LDSM_T"), 32, &ampere(), A),
        "runs of 16 bits",
    );
    refused(TiledCopy::for_mma(&ldmatrix, 0, &ampere(), A), "elements of 0 bits");
    refused(
        TiledCopy::from_tv(&ldmatrix, 16, &[16, 32].into(), &layout("(32,8)")),
        "all 512 cells",
    );
    refused(
        TiledCopy::from_tv(&ldmatrix, 16, &[16, 16].into(), &layout("(32,8):(1,-32)")),
        "cell -224",
    );
    let load = TiledCopy::for_mma(&ldmatrix, 16, &ampere(), B).unwrap();
    refused(load.retile(&layout("(4,3,2)")), "mode 1 has 3 repeats");
    refused(load.retile(&layout("(3,2,2)")), "mode 0 has 3 values");
}

#[test]
fn atoms_of_all_vendors_tile_and_cover_their_operands() {
    let atoms = catalogue::Query::new().kind(catalogue::Kind::Mma).entries();
    let small = atoms.filter(|entry| entry.shape().is_some_and(|[_, n, _]| n <= 32));
    for entry in small.step_by(3) {
        let catalogue::Atom::Mma(atom) = entry.atom() else { unreachable!() };
        let result = TiledMma::new(&atom, &layout("(2,2):(2,1)"));
        assert_eq!(result.is_ok(), atom.blocks() == 1, "{}", atom.name());
        for (mma, operand) in result.iter().flat_map(|mma| Operand::ALL.map(|each| (mma, each))) {
            let (tv, [rows, columns]) = (mma.tv(operand).unwrap(), mma.operand_tile(operand));
            assert_eq!([tv.right_inverse().unwrap().size(), tv.cosize()], [rows * columns; 2]);
        }
    }
}
