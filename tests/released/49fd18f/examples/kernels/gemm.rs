//! A CUDA GEMM on f16 with f32 sums: `cp.async` into swizzled stages, `ldmatrix`, `mma.sync`.

use layout_dsl::analysis::{Access, Hardware, conflict_free};
use layout_dsl::atoms::{
    MmaAtom, Operand, SM75_U32x4_LDSM_N as LDMATRIX, SM80_16x8x16_F32F16F16F32_TN as MMA,
    SM80_CP_ASYNC_CACHEGLOBAL_ZFILL_16B as CP_ASYNC,
};
use layout_dsl::emit::{Code, Expr, Indexer, Language};
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{Layout, SymbolicLayout, layout};

use crate::source::{Result, Source};

/// The most shared memory that any card gives one block.
const MAX_SHARED_BYTES: usize = 227 << 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gemm {
    /// The M, N and K of one block's tile.
    pub(crate) tile: [usize; 3],
    /// Warps along M and N.
    pub(crate) warps: [usize; 2],
    /// Tiles along K that shared memory holds.
    pub(crate) stages: usize,
    /// An m16n8k16 instruction from f16 to f32.
    pub(crate) atom: MmaAtom,
}

impl Default for Gemm {
    fn default() -> Self {
        Self { tile: [128, 128, 64], warps: [2, 2], stages: 3, atom: *MMA.atom() }
    }
}

impl Gemm {
    pub(crate) fn cuda(&self) -> Result<String> {
        self.check()?;
        let Self { tile: [m, n, k], warps: [warps_m, warps_n], stages, atom } = *self;
        // Two atoms along N for each warp, so that one `ldmatrix.x4` fills whole fragments of B.
        let warps = Layout::column_major(&[warps_m as i64, warps_n as i64].into())?;
        let mma = TiledMma::with_tile(&atom, &warps, [16 * warps_m, 16 * warps_n, 16])?;
        // Neighbouring threads copy neighbouring 16 bytes of a row.
        let copiers = Layout::row_major(&[(mma.threads() * 8 / k) as i64, k as i64 / 8].into())?;
        let fill = TiledCopy::new(CP_ASYNC.atom(), 16, &copiers, &layout!((1, 8)))?;

        let title = format!(
            "f16 GEMM: {m} x {n} x {k} tiles, {warps_m} x {warps_n} warps, {stages} stages."
        );
        let mut source = Source::new(Language::C, &title);
        source.text("#include <stdint.h>\n");
        source.constants(&[
            ("TILE_M", m),
            ("TILE_N", n),
            ("TILE_K", k),
            ("THREADS", mma.threads()),
            ("STEPS", k / atom.k()),
            ("STAGES", stages),
            ("B_START", 2 * m * k),
            ("STAGE_BYTES", 2 * (m + n) * k),
            ("SHARED_BYTES", 2 * (m + n) * k * stages),
        ]);
        matrix_offset(&mut source)?;
        let columns =
            fill.partition_source(&Layout::identity(fill.tile())?)?.thread_layout().component(1)?;
        source.index("copy_column", &["thread"], columns)?;
        input(&mut source, &mma, &fill, Operand::A, [m, k])?;
        input(&mut source, &mma, &fill, Operand::B, [n, k])?;
        output(&mut source, &mma, [m, n])?;
        source.text(
            &include_str!("text/gemm_instructions.cu")
                .replace("$COPY", CP_ASYNC.atom().instruction())
                .replace("$LOAD", LDMATRIX.atom().instruction())
                .replace("$MMA", atom.instruction()),
        );
        source.text(include_str!("text/gemm.cu"));
        Ok(source.finish())
    }

    /// What the kernel's text assumes. Whether the tiles divide is for the partitions to say.
    fn check(&self) -> Result<()> {
        let Self { tile: [m, n, k], warps: [warps_m, warps_n], stages, .. } = *self;
        let warps = warps_m.saturating_mul(warps_n);
        let bytes = [k, stages, 2].into_iter().fold(m.saturating_add(n), usize::saturating_mul);
        let problem = if !(1..=32).contains(&warps) {
            format!("a block has 1 to 32 warps, not {warps_m} x {warps_n}")
        } else if stages < 2 {
            format!("the pipeline needs at least 2 stages, not {stages}")
        } else if bytes > MAX_SHARED_BYTES {
            format!(
                "the stages take {bytes} bytes of shared memory, and the limit is {MAX_SHARED_BYTES}"
            )
        } else if !k.is_multiple_of(32) || !(256 * warps).is_multiple_of(k) {
            format!(
                "the tile's K is {k}, and must be a multiple of 32 that divides {}",
                256 * warps
            )
        } else {
            return Ok(());
        };
        Err(format!("cannot generate the GEMM: {problem}").into())
    }
}

fn matrix_offset(source: &mut Source) -> Result<()> {
    let layout: SymbolicLayout = "(?rows,?columns):(?stride,1)".parse()?;
    let [row, column, stride] =
        ["row", "column", "stride"].map(|name| Expr::variable(name, 0..1 << 31));
    let (row, column, stride) = (row?, column?, stride?);
    let offset = Indexer::new(layout).with_input("stride", &stride)?.at([&row, &column])?;
    let code = Code::new().value("offset", offset);
    source.function("matrix_offset", &[row, column, stride], &layout.to_string(), &code)
}

/// The way of A or B from global memory through one stage to the registers.
fn input(
    source: &mut Source,
    mma: &TiledMma,
    fill: &TiledCopy,
    operand: Operand,
    [rows, depth]: [usize; 2],
) -> Result<()> {
    let shape = [rows as i64, depth as i64].into();
    let load = TiledCopy::for_mma(LDMATRIX.atom(), 16, mma, operand)?;

    // This fails unless some swizzle leaves both accesses without a bank conflict.
    let cells = Layout::column_major(&shape)?;
    let accesses = [fill.partition_destination(&cells)?, load.partition_source(&cells)?];
    let accesses = accesses.map(|partition| Access::new(partition.layout(), 128, Hardware::Nvidia));
    let stage = conflict_free(&Layout::row_major(&shape)?, 16, &accesses)?;

    let places = *fill.partition_source(&Layout::identity(&shape)?)?.layout();
    let writes = *fill.partition_destination(&stage)?.layout();
    let reads = *load.partition_source(&stage)?.layout();
    // The registers of one step along K, each of which holds two values.
    let fragment = mma.fragment(operand, &Layout::row_major(&[rows as i64, 16].into())?)?;
    let (registers, loaded) = (fragment.upcast(2)?, load.retile(&fragment)?.upcast(2)?);

    let (upper, lower) = (operand.name(), operand.name().to_lowercase());
    source.constants(&[
        (&format!("{upper}_COPIES"), writes.get(&[1, 1])?.size()),
        (&format!("{upper}_LOADS"), loaded.mode(1)?.size()),
        (&format!("{upper}_REGISTERS"), registers.size()),
    ]);
    let mut index = |name, parameters: &[_], layout| {
        source.index(&format!("{lower}_{name}"), parameters, layout)
    };
    index("row", &["thread", "copy"], layout!(slice((_, (0, _, 0)), component(&places, 0)))?)?;
    index("write", &["thread", "copy"], layout!(slice((_, (0, _, 0)), &writes))?)?;
    index("read", &["thread", "load", "step"], layout!(slice((_, (0, _, _)), &reads))?)?;
    index("loaded", &["matrix", "load"], loaded.take(0, 2)?)?;
    index("operand", &["repeat"], registers.mode(1)?)
}

/// The accumulators, and their places in the tile of C.
fn output(source: &mut Source, mma: &TiledMma, [m, n]: [usize; 2]) -> Result<()> {
    let shape = [m as i64, n as i64].into();
    if mma.partition(Operand::C, &Layout::row_major(&shape)?)?.vector_width() < 2 {
        return Err("cannot generate the GEMM: it stores pairs, and this atom's C has none".into());
    }
    let tile = Layout::identity(&shape)?;
    let (places, sums) =
        (*mma.partition(Operand::C, &tile)?.layout(), mma.fragment(Operand::C, &tile)?);
    let (along_m, along_n) = (sums.mode(1)?.size(), sums.mode(2)?.size());
    source.constants(&[("C_VALUES", sums.size()), ("MMAS_M", along_m), ("MMAS_N", along_n)]);
    source.index("c_operand", &["i", "j"], sums.take(1, 3)?)?;
    source.index("c_row", &["thread", "value"], places.component(0)?)?;
    source.index("c_column", &["thread", "value"], places.component(1)?)
}
