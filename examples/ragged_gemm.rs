//! Generates a CUDA kernel for a batch of GEMMs of different sizes, and tests it on the CPU.
//!
//! Problem `p` is `C = A * transpose(B)` with the m, n and k in row `p` of `sizes`, any of which may
//! be 0. The problems' matrices lie one after another, without padding rows; the rows of A, B and C
//! where each starts are in `starts`.

use std::error::Error;

use layout_dsl::atoms::Operand::{A, B, C};
use layout_dsl::atoms::{
    CopyAtom, SM75_U32x4_LDSM_N as LDMATRIX, SM80_16x8x16_F32F16F16F32_TN as MMA,
    SM80_CP_ASYNC_CACHEGLOBAL_ZFILL_16B as CP_ASYNC,
};
use layout_dsl::emit::module::{Dialect, Matrix, Module, Tile};
use layout_dsl::emit::shim::Program;
use layout_dsl::layout;
use layout_dsl::numeric::{DType, Float16};
use layout_dsl::tiled::{TiledCopy, TiledMma};

const SIDE: usize = 64;

pub(crate) fn generate() -> Result<String, Box<dyn Error>> {
    let mma = TiledMma::with_tile(MMA.atom(), &layout!((2, 2)), [32, 32, 16])?;
    let fill = TiledCopy::new(CP_ASYNC.atom(), 16, &layout!((16,8):(8,1)), &layout!((1, 8)))?;
    let (plain, swizzled) = (layout!((64,64):(64,1)), layout!(Sw<3,3,3> o (64,64):(64,1)));

    let mut module = Module::new(Dialect::Cuda, "A batch of f16 GEMMs of different sizes.");
    let mut f = module.kernel("ragged_gemm", mma.threads())?;
    let (a, b) = (f.input("a", DType::Float16, 16)?, f.input("b", DType::Float16, 16)?);
    let (c, any) = (f.output("c", DType::Float32, 8)?, || 1..1 << 30);
    let (sizes, starts) = (f.input("sizes", DType::Int32, 4)?, f.input("starts", DType::Int32, 4)?);
    let (problems, most_m) = (f.integer("problems", 1..1 << 16)?, f.integer("most_m", any())?);
    // The strides are the most that any k and any n can be.
    let (ld, ldc) = (f.multiple("ld", 8, any())?, f.multiple("ldc", 2, any())?);
    let [down, right, problem] = f.grid([most_m.ceil_div(SIDE), ldc.ceil_div(SIDE), problems])?;

    let mut size = |name, at| f.define(name, sizes.load(&problem * 3 + at, 0..1 << 30)?);
    let (m, n, k) = (size("m", 0)?, size("n", 1)?, size("k", 2)?);
    let start = |at: usize| starts.load(&problem * 2 + at, 0..1 << 31);
    let c = Matrix::row_major(&c.offset(start(0)? * &ldc), [&m, &n], &ldc);
    let mut inputs = Vec::new();
    for (operand, pointer, rows, block) in [(A, a, &m, &down), (B, b, &n, &right)] {
        let matrix =
            Matrix::row_major(&pointer.offset(start(operand as usize)? * &ld), [rows, &k], &ld);
        let shared = Tile::new(&f.shared("tile", DType::Float16, SIDE * SIDE, 128)?, &swizzled)?;
        let held = f.fragment("held", DType::Float16, &mma.fragment(operand, &plain)?)?;
        inputs.push((
            matrix,
            block,
            shared,
            TiledCopy::for_mma(LDMATRIX.atom(), 16, &mma, operand)?,
            held,
        ));
    }
    let sums = f.fragment("sums", DType::Float32, &mma.fragment(C, &plain)?)?;
    let pair = CopyAtom::universal(64)?;
    let store = TiledCopy::for_mma(&pair, 32, &mma, C)?;

    f.when(&(&down * SIDE).less_than(&m).and(&(&right * SIDE).less_than(&n)), |f| {
        f.repeat("along", k.ceil_div(SIDE), |f, along| {
            for (matrix, block, shared, ..) in &inputs {
                f.copy((CP_ASYNC.atom(), &fill), &matrix.tile([SIDE; 2], [block, along]), shared)?;
            }
            f.commit_copies()?;
            f.await_copies(0)?;
            f.barrier();
            for (.., shared, load, held) in &inputs {
                f.copy((LDMATRIX.atom(), load), shared, held)?;
            }
            f.barrier();
            let operands = [&inputs[0].4, &inputs[1].4, &sums];
            (0..SIDE / 16).try_for_each(|step| f.multiply(MMA.atom(), operands, step))
        })?;
        f.copy((&pair, &store), &sums, &c.tile([SIDE; 2], [&down, &right]))
    })?;
    module.add(f)?;
    Ok(module.to_string())
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let problems = [[70, 33, 131], [0, 5, 8], [1, 1, 1], [64, 65, 64], [3, 4, 0]];
    let (most_m, ld, ldc) = (70, 136, 66);
    // Small integers, so that every sum is exact. Padding holds NaNs, which would spoil any sum.
    let (mut a, mut b, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for [m, n, k] in problems {
        for (matrix, rows, salt) in [(&mut a, m, 5), (&mut b, n, 11)] {
            starts.push((matrix.len() / ld) as i32);
            let value =
                |at: usize| if at % ld < k { (at * at / salt % 9) as f32 - 4.0 } else { f32::NAN };
            matrix.extend((0..rows * ld).map(value).map(Float16::from_f32));
        }
    }
    let sizes: Vec<i32> = problems.as_flattened().iter().map(|&size| size as i32).collect();
    let mut c = vec![0.5_f32; a.len() / ld * ldc];

    let buffers = [(&a).into(), (&b).into(), (&mut c).into(), (&sizes).into(), (&starts).into()];
    let numbers = [problems.len(), most_m, ld, ldc].map(Into::into);
    let run =
        Program::cuda(&generate()?, "ragged_gemm")?.run(buffers.into_iter().chain(numbers))?;
    assert_eq!(run.bank_conflicts, 0);

    for ([m, n, k], start) in problems.into_iter().zip(starts.chunks(2)) {
        for (row, column) in (0..m * ldc).map(|at| (start[0] as usize + at / ldc, at % ldc)) {
            let other = start[1] as usize + column;
            let term = |i: usize| a[row * ld + i].to_f32() * b[other * ld + i].to_f32();
            let expected = if column < n { (0..k).map(term).sum() } else { 0.5 };
            assert_eq!(c[row * ldc + column], expected, "({row},{column}) of {m} x {n} x {k}");
        }
    }
    println!("multiplied {problems:?} on the CPU");
    Ok(())
}
