//! What the builder writes, run on the shim, and what it refuses.

use layout_dsl::atoms::CDNA3_16x16x16_F32F16F16_MFMA as MFMA;
use layout_dsl::atoms::{CopyAtom, SM75_U32x4_LDSM_N, SM80_CP_ASYNC_CACHEGLOBAL_16B as CP_ASYNC};
use layout_dsl::emit::Expr;
use layout_dsl::emit::module::{
    Bind, Dialect, Function, Matrix, Module, ModuleError, Space, Tile, Value,
};
use layout_dsl::emit::shim::Program;
use layout_dsl::layout;
use layout_dsl::numeric::DType::{self, Float32, Int32, Uint16};
use layout_dsl::numeric::{BFloat16, Element, Float16};
use layout_dsl::tiled::TiledCopy;

use crate::{Result, assert_fails};

/// A copy of a matrix into one of other extents gives its elements, zeros past them, and nothing else.
#[test]
fn a_copy_stays_within_both_matrices() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(3);
    let vector = CopyAtom::universal(128)?;
    let tiled = |atom| TiledCopy::new(atom, 16, &layout!((8,4):(4,1)), &layout!((1, 8)));
    for (first, unit) in [(&vector, 1), (&vector, 8), (CP_ASYNC.atom(), 1), (CP_ASYNC.atom(), 8)] {
        let mut module = Module::new(Dialect::Cuda, "");
        let mut f = module.kernel("pad", 32)?;
        let (from, to) = (f.input("from", Uint16, 16)?, f.output("to", Uint16, 16)?);
        let given = [f.integer("rows", 0..=16)?, f.multiple("columns", unit, 0..=32)?];
        let wanted = [f.integer("height", 0..=16)?, f.multiple("width", unit, 0..=32)?];
        let shared =
            Tile::new(&f.shared("tile", Uint16, 512, 16)?, &layout!(Sw<2,3,3> o (16,32):(32,1)))?;
        f.copy(
            (first, &tiled(first)?),
            &Matrix::row_major(&from, given, 32).tile([16, 32], [0, 0]),
            &shared,
        )?;
        f.commit_copies()?;
        f.await_copies(0)?;
        f.copy(
            (&vector, &tiled(&vector)?),
            &shared,
            &Matrix::row_major(&to, wanted, 32).tile([16, 32], [0, 0]),
        )?;
        module.add(f)?;
        let program = Program::cuda(&module.to_string(), "pad")?;
        for _ in 0..12 {
            let [rows, height] = [(); 2].map(|()| rng.usize(0..=16));
            let [columns, width] = [(); 2].map(|()| rng.usize(0..=32) / unit * unit);
            let (from, mut to) = (Vec::from_iter(1..=rows as u16 * 32), vec![999_u16; 512]);
            let numbers = [rows, columns, height, width].map(Into::into);
            program.run([(&from).into(), (&mut to).into()].into_iter().chain(numbers))?;
            let expected = (0..512).map(|i| match (i / 32, i % 32) {
                (row, column) if row >= height || column >= width => 999,
                (row, column) if row >= rows || column >= columns => 0,
                _ => from[i],
            });
            assert_eq!(to, Vec::from_iter(expected), "{rows} x {columns} into {height} x {width}");
        }
    }
    Ok(())
}

#[test]
fn conversions_round_as_the_number_types_do() -> Result<()> {
    fn check<T: Element>(round: fn(f32) -> f32) -> Result<()> {
        let mut module = Module::new(Dialect::Cuda, "");
        let mut halve = module.function("halve", 256)?;
        let x = halve.reference("x", Some(Float32), 4, Space::Global, true)?;
        halve.set(&x.at(0), (x.at(0) / 2.0).to(T::DTYPE).to(Float32))?;
        module.add(halve)?;
        let mut f = module.kernel("all", 256)?;
        let x = f.output("x", Float32, 4)?;
        f.repeat("i", 16, |f, i| f.call("halve", &[&x.offset(i * 256 + f.thread())], &[]))?;
        module.add(f)?;
        let mut rng = fastrand::Rng::with_seed(5);
        let given = Vec::from_iter(
            (0..4096).map(|_| rng.i32(-4096..4096) as f32 * 2_f32.powi(rng.i32(-36..8))),
        );
        let mut x = given.clone();
        Program::cuda(&module.to_string(), "all")?.run([(&mut x).into()])?;
        assert_eq!(x, Vec::from_iter(given.iter().map(|x| round(x / 2.0))));
        Ok(())
    }
    check::<Float16>(|x| Float16::from_f32(x).to_f32())?;
    check::<BFloat16>(|x| BFloat16::from_f32(x).to_f32())
}

#[test]
fn a_launcher_prepares_a_divisor_and_checks_its_range() -> Result<()> {
    let mut module = Module::new(Dialect::Hip, "A title */ stays \\\ntext\r}");
    let mut f = module.kernel("divide", 64)?;
    let (x, n) = (f.output("x", Int32, 4)?, f.divisor("n", 1..=1000)?);
    f.set(&x.at(f.thread()), Value::from(f.thread() * 999 / n).to(Int32))?;
    module.add(f)?;
    let (program, mut x) = (Program::hip(&module.to_string(), "divide")?, vec![0; 64]);
    for n in [1, 7, 64, 1000] {
        program.run([(&mut x).into(), n.into()])?;
        assert_eq!(x, Vec::from_iter((0..64).map(|thread| thread * 999 / n)));
    }
    assert_fails(program.run([(&mut x).into(), 1001.into()]), "invalid value");
    Ok(())
}

#[test]
fn a_product_needs_all_the_threads_of_its_atom() {
    let product = |threads| {
        let (atom, mut f) = (MFMA.atom(), Module::new(Dialect::Hip, "").kernel("k", threads)?);
        let input = f.fragment("a", DType::Float16, &layout!((4, 1, 1)))?;
        let sums = f.fragment("c", Float32, &layout!((4, 1, 1)))?;
        f.multiply(atom, [&input, &input, &sums], 0)
    };
    assert_eq!(product(64), Ok(()));
    assert_fails(product(32), "it takes 64 threads, and the block has 32");
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    type Mistake = fn(&mut Function) -> std::result::Result<(), ModuleError>;
    fn copy(
        f: &mut Function,
        atom: &CopyAtom,
        stride: Expr,
        rows: usize,
    ) -> std::result::Result<(), ModuleError> {
        let tiled = TiledCopy::new(atom, 16, &layout!((8,4):(4,1)), &layout!((1, 8)))?;
        let from = Matrix::row_major(&f.input("x", Uint16, 16)?, [64, 32], stride);
        let to = Tile::new(&f.shared("s", Uint16, 256, 16)?, &layout!((8,32):(32,1)))?;
        f.copy((atom, &tiled), &from.tile([rows, 32], [0, 0]), &to)
    }
    let mistakes: [(Mistake, &str); 19] = [
        (
            |f| {
                let tiled =
                    TiledCopy::new(CP_ASYNC.atom(), 16, &layout!((8,4):(4,1)), &layout!((1, 8)))?;
                let from = Tile::new(&f.shared("s", Uint16, 256, 16)?, &layout!((8,32):(32,1)))?;
                let to = f.fragment("r", Uint16, &layout!((8, 1, 1)))?;
                f.copy((SM75_U32x4_LDSM_N.atom(), &tiled), &from, &to)
            },
            "made of another atom",
        ),
        (
            |f| f.variable("x", (0..99).fold(Value::from(1.0), |x, _| &x + &x)).map(drop),
            "too large",
        ),
        (|f| f.counter("c", 3, 8, 4).map(drop), "not proved to be a multiple of 8"),
        (|f| f.input("x", Float32, 4).and_then(|x| f.set(&x.at(0), 1.0)), "cannot write to `x`"),
        (
            |f| f.output("x", Int32, 4).and_then(|x| f.set(&x.at(0), 1.0)),
            "cannot use Float32 as Int32",
        ),
        (|f| f.output("x", Float32, 2).map(drop), "alignment of `x` is 2"),
        (|f| f.integer("n", 0..9).and(f.integer("n", 0..9)).map(drop), "name `n` for two"),
        (
            |f| f.registers("r", Float32, 4).and_then(|r| f.set(&r.at(4), 1.0)),
            "byte 19 of `r`, which has 16",
        ),
        (
            |f| f.registers("r", Float32, 32).and_then(|r| f.set(&r.at(f.thread()), 1.0)),
            "with a variable",
        ),
        (|f| f.shared("s", DType::Int4, 4, 4).map(drop), "values of Int4"),
        (
            |f| f.counter("c", 3, 1, 0).and_then(|c| f.assign(&c, &c + 1)),
            "`c` is 3, and must be in 0..=2",
        ),
        (|f| f.grid([f.thread() + 1]).map(drop), "`thread` is not declared here"),
        (
            |f| {
                let mut kept = Expr::from(0);
                f.repeat("i", 4, |_, i| {
                    kept = i.clone();
                    Ok(())
                })?;
                f.repeat("i", 4, |f, _| f.define("late", kept).map(drop))
            },
            "`i` is not declared here",
        ),
        (|f| f.asm("x %0, %1;", [Bind::read(1.0)]), "there is no operand 1"),
        (|f| f.asm("x;", [Bind::read(1.0)]), "does not use operand 0"),
        (
            |f| {
                f.output("x", Float32, 16)
                    .and_then(|x| f.copy_vector(&x.offset(f.thread() * 2), &x, 4))
            },
            "16 bytes of `x`",
        ),
        (
            |f| f.integer("ld", 32..99).and_then(|ld| copy(f, CP_ASYNC.atom(), ld, 8)),
            "16 bytes of `x`",
        ),
        (
            |f| copy(f, CP_ASYNC.atom(), 32.into(), 16),
            "[2, 1] of the copy's tiles, and the target [1, 1]",
        ),
        (|f| copy(f, SM75_U32x4_LDSM_N.atom(), 32.into(), 8), "SM75_U32x4_LDSM_N"),
    ];
    for (mistake, reason) in mistakes {
        assert_fails(mistake(&mut Module::new(Dialect::Cuda, "").kernel("k", 32).unwrap()), reason);
    }
}
