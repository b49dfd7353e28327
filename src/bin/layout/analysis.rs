//! `layout info`, `layout banks` and `layout swizzle`.

use std::io::Write;

use layout_dsl::ErrorKind::{MisalignedVector, PartialVector, SplitVector};
use layout_dsl::analysis::{Access, Analysis, Hardware};
use layout_dsl::limits::MAX_ANALYSIS_STEPS;
use layout_dsl::{Error, Map, commands};

use crate::failure::{Result, usage};
use crate::linear::TensorShape;
use crate::{evaluate, evaluate_tv, print};

/// Describe a layout: size, cosize, injectivity, gaps and vector width
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout info '(128,64):(72,1)'
  layout info 'Layout_K_SW128_Atom<16>' --json
  layout info '(32,32):(4096,1)' --tv '(32,32):(1,32)' --element-bits 32 --access-bits 128")]
pub(crate) struct Info {
    /// The layout
    #[arg(allow_hyphen_values = true)]
    expression: String,
    #[command(flatten)]
    shape: TensorShape,
    /// A thread-value layout over it, for its threads' vector width
    #[arg(long)]
    tv: Option<String>,
    /// The width of an element, for the coalescing of --tv in NVIDIA's global memory
    #[arg(short, long, value_name = "BITS", requires_all = ["tv", "access_bits"])]
    element_bits: Option<u32>,
    /// The width of each thread's instruction, from 8 to 256
    #[arg(short, long, value_name = "BITS", requires = "element_bits")]
    access_bits: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let map: Map = evaluate(&self.shape.in_notation(&self.expression)?, self.element_bits)?;
        let tv =
            self.tv.map(|tv| evaluate_tv(&tv, map.innermost(), self.element_bits)).transpose()?;
        let bits = self.element_bits.zip(self.access_bits);
        print(commands::info(&map, tv.as_ref(), bits)?, self.json, out)
    }
}

/// Find the worst bank conflict of an access to shared memory, and the lanes that collide
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout banks '(32,32):(32,1)' '(32,32):(1,32)' --element-bits 32 --access-bits 32 --hardware nvidia
  layout banks '(64,32):(32,1)' '((16,4),(8,4)):((1,512),(64,16))' -e 16 -a 128 --hardware cdna3_read --json
  layout banks 'Layout_K_SW64_Atom o <8,8>' SM80_16x8x8_F32F16F16F32_TN.b -e 16 -a 32 --hardware nvidia")]
pub(crate) struct Banks {
    /// The tile in shared memory
    smem: String,
    /// The thread-value layout, from (thread, value) to a 1-D coordinate of the tile
    tv: String,
    #[command(flatten)]
    shape: TensorShape,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// The width of each thread's instruction, from 8 to 128
    #[arg(short, long, value_name = "BITS")]
    access_bits: u32,
    /// nvidia, cdna3_read, cdna3_write, cdna4_read, rdna3_read or rdna4_read
    #[arg(long)]
    hardware: Hardware,
    /// List every phase of every warp and instruction instead, one a line
    #[arg(long)]
    phases: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Banks {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let Self { element_bits, access_bits, hardware, json, .. } = self;
        let smem: Map = evaluate(&self.shape.in_notation(&self.smem)?, Some(element_bits))?;
        commands::check_operand(&self.tv, &smem)?;
        let tv = evaluate_tv(&self.tv, smem.innermost(), Some(element_bits))?;
        let analysis = Analysis::of(smem)?;
        let hint = |error: Error| match (error.kind(), analysis.thread_vector_width(tv)) {
            (MisalignedVector { .. } | PartialVector { .. } | SplitVector { .. }, Ok(width)) => {
                format!(
                    "{error}\n  the widest legal access is {} bits",
                    width * element_bits as usize
                )
            }
            _ => error.to_string(),
        };
        if !self.phases {
            let access = Access::of(&tv, access_bits, hardware);
            return print(commands::banks(&smem, element_bits, &access).map_err(hint)?, json, out);
        }
        if tv.size() > MAX_ANALYSIS_STEPS {
            Err(format!(
                "cannot list the phases of {} elements: the limit is {MAX_ANALYSIS_STEPS}; \
                 without --phases the worst one is found at once",
                tv.size()
            ))?;
        }
        let mut all =
            analysis.bank_phases(tv, element_bits, access_bits, hardware).map_err(hint)?;
        all.try_for_each(|phase| print(commands::phase(&phase), json, out))
    }
}

/// Find the simplest swizzle that frees a tile's accesses of bank conflicts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout swizzle '(128,64):(64,1)' --element-bits 16 \\
      --access '((8,16),(8,8)):((1024,1),(128,16))' 128 nvidia \\
      --access '((16,2),(8,8,4)):((1,1024),(128,16,2048))' 128 nvidia
  layout swizzle '(32,32):(32,1)' -e 32 --access '(32,32):(1,32)' 32 nvidia --json")]
pub(crate) struct Swizzle {
    /// The tile in shared memory. A swizzle in front of it is replaced
    tile: String,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// A thread-value layout, the width of its instructions, and nvidia, cdna3_read, cdna3_write,
    /// cdna4_read, rdna3_read or rdna4_read.
    /// Give it once for each way in which the tile is read or written
    #[arg(long, required = true, num_args = 3, value_names = ["TV", "BITS", "HARDWARE"])]
    access: Vec<String>,
    /// Choose only among the layouts of the tile's shape that TMA, wgmma and tcgen05.mma can use
    #[arg(long)]
    hardware_modes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Swizzle {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let (tile, mut accesses): (Map, _) =
            (evaluate(&self.tile, Some(self.element_bits))?, Vec::new());
        let wrong = |reason| usage(format!("in --access TV BITS HARDWARE, {reason}"));
        for [tv, bits, hardware] in self.access.as_chunks().0 {
            let number = bits.trim().parse();
            let bits = number.map_err(|_| wrong(format!("{bits:?} is no number of bits")))?;
            let hardware = hardware.parse().map_err(|error| wrong(format!("{error}")))?;
            let tv = evaluate_tv(tv, tile.innermost(), Some(self.element_bits))?;
            accesses.push(Access::of(&tv, bits, hardware));
        }
        if self.hardware_modes {
            let accesses = accesses.iter().map(Access::as_layout).collect::<Option<Vec<_>>>();
            let accesses =
                accesses.ok_or("--hardware-modes takes accesses that are single layouts")?;
            let report = commands::swizzle_mode(tile.innermost(), self.element_bits, &accesses)?;
            return print(report, self.json, out);
        }
        print(commands::swizzle(&tile, self.element_bits, &accesses)?, self.json, out)
    }
}
