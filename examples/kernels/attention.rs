//! A fused attention forward pass on f16. Plans move every operand and reduce the softmax's rows, so
//! nothing here names a swizzle, a shuffle or an `ldmatrix`.

use layout_dsl::atoms::Operand::{A, B, C};
use layout_dsl::atoms::{CopyAtom, SM80_16x8x16_F32F16F16F32_TN as MMA};
use layout_dsl::convert::{Conversion, Gpu, Planner};
use layout_dsl::emit::module::{
    Dialect, Function, Matrix, Module, ModuleError, Pointer, Tile, Value,
};
use layout_dsl::emit::{Expr, Indexer};
use layout_dsl::numeric::DType::{self, Float16, Float32, Uint8};
use layout_dsl::tiled::{Partition, TiledCopy, TiledMma};
use layout_dsl::{IntTuple, Layout, LinearLayout, Map, layout};

use crate::Result;

/// The queries of a block, and the keys of one turn of its loop.
const ROWS: usize = 64;

type Written = std::result::Result<(), ModuleError>;

/// One thread's registers for a tile, and which elements they are.
struct Held {
    tile: Tile,
    layout: LinearLayout,
}

impl Held {
    /// `share` is a partition of the 1-D coordinates of a tile of this `shape`.
    fn new(
        f: &mut Function,
        name: &str,
        element: DType,
        share: &Partition,
        shape: &IntTuple,
    ) -> Result<Self> {
        let tile =
            f.fragment(name, element, &Layout::column_major(&share.value_layout().shape())?)?;
        Ok(Self {
            tile,
            layout: LinearLayout::from_thread_values(&Map::new(share.layout()), shape, 32)?,
        })
    }

    fn registers(&self) -> &Pointer {
        self.tile.pointer()
    }

    fn at(&self, register: usize) -> Value {
        self.registers().at(register)
    }
}

/// `depth` is the length of a head's vectors: 16, 32, 64 or 128.
pub(crate) fn cuda(depth: usize) -> Result<String> {
    let (atom, vector) = (MMA.atom(), CopyAtom::universal(128)?);
    // Each of four warps has 16 queries. In memory, neighbouring threads take neighbouring 16 bytes.
    let mma = TiledMma::new(atom, &layout!((4, 1)))?;
    let copiers =
        Layout::row_major(&[(mma.threads() * 8 / depth) as i64, depth as i64 / 8].into())?;
    let copy = TiledCopy::new(&vector, 16, &copiers, &layout!((1, 8)))?;

    let title = format!(
        "O = softmax(scale * Q * transpose(K)) * V for each head, in f16 with f32 sums. All are dense:\n\
         Q and O are heads x queries x {depth}, and K and V heads x keys x {depth}."
    );
    let mut module = Module::new(Dialect::Cuda, &title);
    let mut f = module.kernel("attention", mma.threads())?;
    let (q, k, v) =
        (f.input("q", Float16, 16)?, f.input("k", Float16, 16)?, f.input("v", Float16, 16)?);
    let (o, heads) = (f.output("o", Float16, 16)?, f.integer("heads", 1..1 << 20)?);
    let (queries, keys) = (f.integer("queries", 1..1 << 24)?, f.integer("keys", 1..1 << 24)?);
    let scale = f.scalar("scale", Float32)?;
    let [down, head] = f.grid([queries.ceil_div(ROWS), heads])?;
    let part = |pointer: &Pointer, rows: &Expr, number: &Expr| {
        let matrix = Matrix::row_major(
            &pointer.offset(&head * rows * depth),
            [rows.clone(), depth.into()],
            depth,
        );
        matrix.tile([ROWS, depth], [number.clone(), 0.into()])
    };

    let [tall, square] = [depth, ROWS].map(|columns| IntTuple::from([ROWS as i64, columns as i64]));
    let (cells, pairs) = (Layout::column_major(&tall)?, Layout::column_major(&square)?);
    let mut held = |name, element, share, shape| Held::new(&mut f, name, element, &share, shape);
    let rows = held("rows", Float16, copy.partition_source(&cells)?, &tall)?;
    let q_held = held("q_held", Float16, mma.partition(A, &cells)?, &tall)?;
    let k_held = held("k_held", Float16, mma.partition(B, &cells)?, &tall)?;
    let v_held = held("v_held", Float16, mma.partition(B, &cells.select(&[1, 0])?)?, &tall)?;
    let scores = held("scores", Float32, mma.partition(C, &pairs)?, &square)?;
    let rounded = held("rounded", Float16, mma.partition(C, &pairs)?, &square)?;
    let weights = held("weights", Float16, mma.partition(A, &pairs)?, &square)?;
    let sums = held("sums", Float32, mma.partition(C, &cells)?, &tall)?;
    let result = held("result", Float16, mma.partition(C, &cells)?, &tall)?;
    let pair_of = Indexer::new(*mma.partition(C, &pairs)?.layout());

    let plan =
        |from: &Held, to: &Held| Planner::new(Gpu::Sm80, 16).convert(&from.layout, &to.layout);
    let (to_q, to_k, to_v) = (plan(&rows, &q_held)?, plan(&rows, &k_held)?, plan(&rows, &v_held)?);
    let (to_weights, to_rows) = (plan(&rounded, &weights)?, plan(&result, &rows)?);
    let along = |held: &Held| Planner::new(Gpu::Sm80, 32).with_scratch(0).reduce(&held.layout, 1);
    let (by_row, sums_by_row) = (along(&scores)?, along(&sums)?);
    assert_eq!(by_row.target(), sums_by_row.target());
    let ([score_count, row_count], [sum_count, _]) = (by_row.registers(), sums_by_row.registers());

    // K and V have a buffer each, so that the barrier of one also frees the other.
    let mut buffer = |name| f.shared(name, Uint8, 2 * ROWS * depth, 16);
    let (k_scratch, v_scratch) = (buffer("k_scratch")?, buffer("v_scratch")?);
    let fetch = |f: &mut Function, from: Tile, plan: &Conversion, to: &Held, scratch| -> Written {
        f.copy((&vector, &copy), &from, &rows.tile)?;
        f.convert(plan, rows.registers(), to.registers(), Some(scratch))
    };
    let mut for_each_row = |name| f.registers(name, Float32, row_count);
    let (peak, total, reduced) =
        (for_each_row("peak")?, for_each_row("total")?, for_each_row("reduced")?);
    let larger = |a: Value, b: Value| Value::call(Float32, "fmaxf", [a, b]);
    let exp = |x: Value| Value::call(Float32, "expf", [x]);

    fetch(&mut f, part(&q, &queries, &down), &to_q, &q_held, &v_scratch)?;
    (0..row_count).try_for_each(|row| f.set(&peak.at(row), f32::NEG_INFINITY))?;
    f.repeat("turn", keys.ceil_div(ROWS), |f, turn| {
        fetch(f, part(&k, &keys, turn), &to_k, &k_held, &k_scratch)?;
        (0..score_count).try_for_each(|i| f.set(&scores.at(i), 0.0))?;
        (0..depth / atom.k()).try_for_each(|step| f.multiply(atom, [&q_held.tile, &k_held.tile, &scores.tile], step))?;
        for i in 0..score_count {
            let key = turn * ROWS + pair_of.at([f.thread(), i.into()])? / ROWS;
            f.set(&scores.at(i), Value::select(&key.less_than(&keys), scores.at(i) * &scale, f32::NEG_INFINITY))?;
        }

        f.comment("The softmax so far is relative to each row's peak. A new peak shrinks what came before.");
        f.reduce(&by_row, scores.registers(), &reduced, None, larger)?;
        for row in 0..row_count {
            let higher = f.variable("higher", larger(peak.at(row), reduced.at(row)))?;
            let shrink = f.variable("shrink", exp(peak.at(row) - &higher))?;
            f.set(&peak.at(row), higher)?;
            let own = (0..sum_count).filter(|&i| sums_by_row.result_of(i) == row).map(|i| sums.at(i));
            own.chain([total.at(row)]).try_for_each(|place| f.set(&place, &place * &shrink))?;
        }
        for i in 0..score_count {
            f.set(&scores.at(i), exp(scores.at(i) - peak.at(by_row.result_of(i))))?;
            f.set(&rounded.at(i), scores.at(i).to(Float16))?;
        }
        f.reduce(&by_row, scores.registers(), &reduced, None, |a, b| a + b)?;
        (0..row_count).try_for_each(|row| f.set(&total.at(row), total.at(row) + reduced.at(row)))?;

        f.convert(&to_weights, rounded.registers(), weights.registers(), None)?;
        fetch(f, part(&v, &keys, turn), &to_v, &v_held, &v_scratch)?;
        (0..ROWS / atom.k()).try_for_each(|step| f.multiply(atom, [&weights.tile, &v_held.tile, &sums.tile], step))
    })?;

    for i in 0..sum_count {
        f.set(&result.at(i), (sums.at(i) / total.at(sums_by_row.result_of(i))).to(Float16))?;
    }
    f.convert(&to_rows, result.registers(), rows.registers(), Some(&k_scratch))?;
    f.copy((&vector, &copy), &rows.tile, &part(&o, &queries, &down))?;
    module.add(f)?;
    Ok(module.to_string())
}
