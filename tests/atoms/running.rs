//! Atoms run on the CPU.

use layout_dsl::atoms::catalogue::{Atom, Kind, Query};
use layout_dsl::atoms::*;
use layout_dsl::numeric::*;

/// A column-major matrix as the threads' fragments.
fn deal<T: Copy>(atom: &MmaAtom, operand: Operand, matrix: &[T]) -> Vec<T> {
    let (layout, values) = (atom.layout(operand), atom.values(operand));
    let is_shared = atom.copies(operand) == atom.threads();
    let threads = if is_shared { 1 } else { atom.threads() };
    (0..threads * values).map(|i| matrix[layout.at([i / values, i % values])]).collect()
}

/// Runs the atom on small whole numbers, for which every order of summing gives the same.
fn equals_a_plain_product<A: Numeric, B: Numeric, C: Numeric>(name: &str) {
    let (atom, mut random) = (name.parse::<MmaAtom>().unwrap(), fastrand::Rng::with_seed(7));
    let ([m, n, k], blocks) = (atom.shape(), atom.blocks());
    let mut matrix = |size| (0..size * blocks).map(|_| random.i32(0..=3)).collect::<Vec<_>>();
    let (mut a, b, c) = (matrix(m * k), matrix(n * k), matrix(m * n));
    for (i, element) in a.iter_mut().enumerate() {
        *element *= i32::from(!atom.is_sparse() || (i % m + i / m) % 2 == 0);
    }
    let product = |i: usize| {
        let (row, column, block) = (i % m, i / m % n, i / (m * n));
        let term = |j| a[row + m * j + m * k * block] * b[column + n * j + n * k * block];
        c[i] + (0..k).map(term).sum::<i32>()
    };
    let expected: Vec<_> = (0..c.len()).map(product).collect();
    fn typed<T: Numeric>(atom: &MmaAtom, operand: Operand, matrix: &[i32]) -> Vec<T> {
        deal(atom, operand, matrix).into_iter().map(Numeric::to).collect()
    }
    let mut d = typed::<C>(&atom, Operand::C, &c);
    atom.run(&typed::<A>(&atom, Operand::A, &a), &typed::<B>(&atom, Operand::B, &b), &mut d)
        .unwrap();
    assert_eq!(d, typed::<C>(&atom, Operand::C, &expected), "{name}");
}

#[test]
fn every_f16_atom_equals_a_plain_product() {
    let query =
        Query::new().element(Operand::A, DType::Float16).element(Operand::C, DType::Float32);
    // Of a family, the smallest member of each form.
    for entry in query.entries().filter(|&entry| entry.family().next() == Some(entry)) {
        equals_a_plain_product::<Float16, Float16, f32>(&entry.name());
    }
}

#[test]
fn other_types_equal_a_plain_product() {
    equals_a_plain_product::<Int4, Uint4, i32>("SM80_16x8x64_S32S4U4S32_TN");
    equals_a_plain_product::<Int4, Int4, i32>("RDNA4_16x16x16_I32I4I4_WMMA_W64");
    equals_a_plain_product::<f64, f64, f64>("CDNA3_4x4x4_F64F64F64_MFMA");
    equals_a_plain_product::<f32, f32, f32>("CDNA_16x16x1_F32F32F32_MFMA");
    equals_a_plain_product::<TFloat32, TFloat32, f32>("SM90_64x8x16_F32TF32TF32_RS_TN_SPARSE");
    equals_a_plain_product::<Float4E2M1FN, Float6E3M2FN, Float16>(
        "SM120_16x8x32_F16E2M1E3M2F16_TN",
    );
}

/// The PTX ISA's fragment formulas, which owe nothing to the tables.
#[test]
fn m16n8k16_follows_the_ptx_formulas() {
    use std::array::from_fn;
    let (a, b) = (|m: usize, k: usize| (m * 3 + k) % 7, |n: usize, k: usize| (n + k * k) % 5);
    let half = |value: usize| (value as u32).to::<Float16>();
    let column = |lane: usize, i: usize| lane % 4 * 2 + i % 2;
    let row = |lane: usize, i: usize| lane / 4 + 8 * (i / 2 % 2);
    let a_held: [[_; 8]; 32] =
        from_fn(|l| from_fn(|i| half(a(row(l, i), column(l, i) + 8 * (i / 4)))));
    let b_held: [[_; 4]; 32] = from_fn(|l| from_fn(|i| half(b(l / 4, column(l, i) + 8 * (i / 2)))));
    let mut d = [[0.0; 4]; 32];
    SM80_16x8x16_F32F16F16F32_TN.run(&a_held, &b_held, &mut d).unwrap();
    let sum = |m, n| (0..16).map(|k| a(m, k) * b(n, k)).sum::<usize>() as f32;
    assert_eq!(d, from_fn(|l| from_fn(|i| sum(row(l, i), column(l, i)))));
}

#[test]
fn integers_wrap_saturate_or_count_bits() {
    let (a, b) = ([[127; 4]; 32], [[-128; 4]; 32]);
    let (mut wrapped, mut stopped) = ([[i32::MIN; 2]; 32], [[i32::MIN + 1; 2]; 32]);
    SM80_8x8x16_S32S8S8S32_TN.run(&a, &b, &mut wrapped).unwrap();
    SM80_8x8x16_S32S8S8S32_TN_SATURATE.run(&a, &b, &mut stopped).unwrap();
    assert_eq!((wrapped[0][0], stopped[31][1]), (i32::MIN.wrapping_sub(16 * 127 * 128), i32::MIN));

    let bits = |ones| [std::array::from_fn::<_, 32, _>(|i| Boolean::new(i < ones)); 32];
    let (mut xor, mut and) = ([[1; 2]; 32], [[1; 2]; 32]);
    SM80_8x8x128_S32U1U1S32_TN_XORPOPC.run(&bits(10), &bits(3), &mut xor).unwrap();
    SM80_8x8x128_S32U1U1S32_TN_ANDPOPC.run(&bits(10), &bits(3), &mut and).unwrap();
    assert_eq!((xor, and), ([[1 + 4 * 7; 2]; 32], [[1 + 4 * 3; 2]; 32]));
}

#[test]
fn narrow_floats_round_once_and_f32_at_every_step() {
    // In f16, 2048 + 1 is 2048.
    let mut c = [[Float16::from_f32(2048.0); 4]; 32];
    SM80_16x8x8_F16F16F16F16_TN
        .run(&[[Float16::ONE; 4]; 32], &[[Float16::ONE; 2]; 32], &mut c)
        .unwrap();
    assert_eq!(c[0][0].to_f32(), 2056.0);
    let mut c = [[16_777_216.0; 4]; 64];
    CDNA3_16x16x4_F32F32F32_MFMA.run(&[[1.0]; 64], &[[1.0]; 64], &mut c).unwrap();
    assert_eq!(c[0][0], 16_777_216.0);
}

#[test]
fn complex_atoms_multiply_complex_numbers() {
    // Four times (1 + 2i)(3 + 5i), which is -7 + 11i.
    let (a, b) = ([[[1.0, 2.0]]; 32], [[[3.0, 5.0]]; 32]);
    let (mut plain, mut gauss) = ([[[0.0; 2]; 2]; 32], [[[0.0; 3]; 2]; 32]);
    SM80_8x8x4_C64C64C64C64_TN.run(&a, &b, &mut plain).unwrap();
    SM80_8x8x4_GC64C64C64GC64_TN.run(&a, &b, &mut gauss).unwrap();
    let [t0, t1, t2] = gauss[9][1];
    assert_eq!([plain[9][1], [t0 - t1, t2 - t0 - t1]], [[-28.0, 44.0]; 2]);
}

#[test]
fn scales_apply_to_their_span_of_a_row() {
    let atom = SM120_16x8x64_F32E2M1E2M1F32_TN_UE8M0_VS32.atom();
    let ones = [Float4E2M1FN::ONE; 1024];
    let power = |exponent: usize| (1_u32 << exponent).to::<Float8E8M0FNU>();
    let scale_a: Vec<_> = (0..32).map(|i| power(i % 16 * (i / 16))).collect();
    let scale_b: Vec<_> = (0..16).map(|i| power(i % 8 * (1 - i / 8))).collect();
    let mut d = [0.0_f32; 128];
    atom.run_scaled(&ones, &ones[..512], &mut d, &scale_a, &scale_b).unwrap();
    let expected: Vec<_> =
        (0..128).map(|i| 32.0 * ((1 << (i % 16)) + (1 << (i / 16))) as f32).collect();
    assert_eq!(d[..], deal(atom, Operand::C, &expected));

    let error = atom.run_scaled(&ones, &ones[..512], &mut d, &scale_a, &scale_a).unwrap_err();
    assert_eq!(reason(error), "B has 32 scale factors, but needs 8 rows of 2");
    let error = atom.run(&ones, &ones[..512], &mut d).unwrap_err();
    assert_eq!(reason(error), "it is block-scaled, so give its factors to `run_scaled`");
}

fn reason(error: AtomError) -> String {
    error.to_string().strip_prefix("cannot run the atom: ").unwrap().into()
}

#[test]
fn wrong_fragments_are_refused_and_change_nothing() {
    let (atom, mut d) = (RDNA3_16x16x16_F32F16F16_WMMA.atom(), [1.0_f32; 256]);
    let (mut a, b) = ([Float16::ONE; 512], [Float16::ONE; 512]);
    let error = atom.run(&[1.0_f32; 512], &b, &mut d).unwrap_err();
    assert_eq!(reason(error), "A must be of Float16, not of Float32");
    let error = atom.run(&a, &b[..16], &mut d).unwrap_err();
    assert_eq!(reason(error), "B has 16 elements, but the atom has 32 threads of 16 values");
    a[17 * 16 + 2] = Float16::ZERO;
    let error = atom.run(&a, &b, &mut d).unwrap_err();
    assert_eq!(reason(error), "threads 1 and 17 must hold the same value for element (1,2) of A");
    assert_eq!(d, [1.0; 256]);

    let (ones, mut d) = ([Float8E4M3FN::ONE; 32], [[0.0; 4]; 32]);
    let b = [[Float8E4M3FN::ONE; 16]; 32];
    let error = SM120_16x8x64_F32E4M3E4M3F32_TN_SPARSE.run(&[ones; 32], &b, &mut d).unwrap_err();
    assert_eq!(reason(error), "in row 0 of the sparse A, half of the columns 0..4 must be zero");
}

#[test]
fn lanes_that_are_not_read_may_hold_anything() {
    let mut a = [[TFloat32::ONE]; 16];
    a[8..].fill([TFloat32::MAX]);
    let mut d = [[0.0]; 16];
    XeHPC_1x16x8_F32TF32TF32_DPAS.run(&a, &[[TFloat32::ONE; 8]; 16], &mut d).unwrap();
    assert_eq!(d, [[8.0]; 16]);
}

#[test]
fn a_copy_delivers_each_byte_where_its_layouts_say() {
    let mut random = fastrand::Rng::with_seed(3);
    for entry in Query::new().kind(Kind::Copy).entries() {
        let Atom::Copy(atom) = entry.atom() else { panic!("{entry:?}") };
        if ["_SU", "MOVM", "UTCCP"].iter().any(|part| atom.name().contains(part))
            || atom.bits() > 4096
        {
            continue;
        }
        let block: Vec<_> = (0..atom.bits() / 8).map(|_| random.u8(1..)).collect();
        // A thread that repeats an earlier one is unused, and holds zeros.
        let deal = |layout: &layout_dsl::Layout| {
            let (bytes, mut unseen) = (layout.size() / atom.threads() / 8, block.clone());
            let at = |i: usize| layout.at([i / bytes, i % bytes * 8]) / 8;
            (0..layout.size() / 8).map(|i| std::mem::take(&mut unseen[at(i)])).collect::<Vec<_>>()
        };
        let mut received = vec![0; atom.destination().size() / 8];
        atom.run(&deal(atom.source()), &mut received).unwrap();
        assert_eq!(received, deal(atom.destination()), "{atom}");
    }
}

#[test]
fn movmatrix_transposes_and_sub_byte_loads_widen() {
    let (matrix, mut moved) = (Vec::from_iter(0..64_u16), [0; 64]);
    SM75_U32x1_MOVM_T.run(&matrix, &mut moved).unwrap();
    assert!((0..64).all(|i| moved[i] == matrix[i % 8 * 8 + i / 8]));

    // Lane 1 addresses row 1, whose 16 elements go to lanes 4 to 7.
    let (mut rows, mut bytes) = ([0xff_u8; 32 * 16], [0; 32 * 4]);
    rows[16..24].copy_from_slice(&0xfedc_ba98_7654_3210_u64.to_le_bytes());
    SM100_SU4_DU8x16_x1_LDSM_N.run(&rows, &mut bytes).unwrap();
    assert!(bytes[16..32].iter().copied().eq(0..16));
    let packed: u128 = (0..16).map(|i| (i + 40) << (6 * i)).sum();
    rows[16..32].copy_from_slice(&packed.to_le_bytes());
    SM100_SU6_DU8x16_x1_LDSM_N.run(&rows, &mut bytes).unwrap();
    assert!(bytes[16..32].iter().copied().eq(40..56));

    let error = SM75_U32x1_MOVM_T.run(&[0_u64; 16], &mut [0; 16]).unwrap_err();
    assert_eq!(reason(error), "a thread's 32 bits are no whole number of 64-bit elements");
}

#[test]
fn gfx90a_flushes_subnormals_and_other_targets_keep_them() {
    use layout_dsl::atoms::{
        CDNA_32x32x8_F32F16F16_MFMA as OLD, CDNA3_32x32x8_F32F16F16_MFMA as NEW,
    };
    use layout_dsl::numeric::{BFloat16, Float16};

    let first = |atom: &MmaAtom, a: f32, b: f32, c: f32| {
        let ([a, b], mut c) = ([a, b].map(|x| vec![Float16::from_f32(x); 256]), vec![c; 1024]);
        atom.run(&a, &b, &mut c).map(|()| c[0]).unwrap()
    };
    let (tiny, least) = (2.0_f32.powi(-15), 2.0_f32.powi(-14));
    for (atom, kept) in [(*OLD.atom(), 0.0), (OLD.on("gfx908").unwrap(), 1.0), (*NEW.atom(), 1.0)] {
        assert_eq!(first(&atom, tiny, 1.0, 0.0), kept * 8.0 * tiny);
        assert_eq!(first(&atom, 1.0, tiny, 0.0), kept * 8.0 * tiny);
        assert_eq!(first(&atom, 0.0, 0.0, 1e-40), kept * 1e-40);
        assert_eq!(first(&atom, least, 1.0, 0.0), 8.0 * least);
    }
    assert_eq!(OLD.on("gfx942"), None);
    // Normal inputs whose sum is subnormal.
    let atom: MmaAtom = "v_mfma_f32_32x32x8bf16_1k".parse().unwrap();
    let (small, mut c) = (vec![BFloat16::from_f32(2.0_f32.powi(-70)); 256], vec![0.0_f32; 1024]);
    atom.run(&small, &small, &mut c).unwrap();
    assert_eq!(c[0], 0.0);
}
