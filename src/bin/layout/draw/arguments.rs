//! The options of `layout draw`.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use layout_dsl::analysis::Hardware;
use layout_dsl::atoms::Operand;
use layout_dsl::draw::Detail;

use crate::failure::{Result, usage};
use crate::linear::TensorShape;
use crate::one_of;

const GRID: &str = "Offsets";
const THREADS: &str = "Threads and atoms";

/// Draw a layout, its banks, its threads or an atom
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout draw '(4,8):(1,4)'
  layout draw '((2,4),(4,2)):((1,8),(2,32))' --nested -o nested.svg
  layout draw 'Sw<3,3,3> o (8,64):(64,1)' --before-after -o swizzle.png
  layout draw '(32,32):(32,1)' --element-bits 32 --hardware nvidia \\
      --access '(32,32):(1,32)' --access-bits 32 -o banks.png
  layout draw '((4,8),(2,2)):((32,1),(16,8))' --tile '(16,8)'
  layout draw SM80_16x8x16_F32F16F16F32_TN --atom-layout '(2,2)' -o tiled.svg
  layout draw SM100_64x64x16_F32F16F16_SS --tensor-memory --tile '(128,128)' -o tmem.svg
  layout draw SM75_U32x4_LDSM_N --element-bits 16 -o ldmatrix.tex")]
pub(crate) struct Draw {
    /// A layout expression or the name of an atom. Several are drawn side by side
    #[arg(required = true, value_name = "EXPR")]
    pub(super) subjects: Vec<String>,
    #[command(flatten)]
    pub(super) shape: TensorShape,
    /// Write a .svg, .png, .pdf, .tex or .txt file, and no table to the terminal
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Replace the title
    #[arg(long, allow_hyphen_values = true)]
    pub(super) title: Option<String>,
    /// What the colours tell
    #[arg(long, value_name = "WHAT")]
    pub(super) color_by: Option<ColorBy>,
    /// Number every cell of a large picture, in place of an overview and a corner
    #[arg(long, conflicts_with_all = ["rows", "columns"])]
    full: bool,
    /// The rows to enlarge, such as 16..32
    #[arg(long, value_name = "RANGE", value_parser = range)]
    rows: Option<Range<usize>>,
    /// The columns to enlarge
    #[arg(long, value_name = "RANGE", value_parser = range)]
    columns: Option<Range<usize>>,
    /// How many of several pictures stand in a row
    #[arg(long, value_name = "COUNT")]
    pub(super) per_row: Option<NonZeroUsize>,
    /// Pixels of a PNG for each unit of the SVG [default: 2, or 1 if large]
    #[arg(long, requires = "output")]
    pub(super) scale: Option<f32>,

    /// Give each leaf of a nested mode its own coordinates and borders
    #[arg(long, help_heading = GRID)]
    pub(super) nested: bool,
    /// Mark a slice, such as '(_,2)'
    #[arg(long, value_name = "COORD", help_heading = GRID)]
    pub(super) slice: Option<String>,
    /// Put mode 0 across and mode 1 down
    #[arg(long, help_heading = GRID)]
    pub(super) transpose: bool,
    /// Draw a swizzled layout without its swizzle and with it
    #[arg(long, help_heading = GRID)]
    pub(super) before_after: bool,
    /// Colour by the offset modulo this
    #[arg(long, value_name = "COUNT", conflicts_with = "color_by", help_heading = GRID)]
    pub(super) modulo: Option<usize>,
    /// Colour by the values of another layout of the same size
    #[arg(long, value_name = "EXPR", conflicts_with_all = ["color_by", "modulo"], help_heading = GRID)]
    pub(super) color_layout: Option<String>,
    /// Colour by the offset in these colours, such as 77aadd,ee8866
    #[arg(long, value_name = "COLORS", value_delimiter = ',', value_parser = color)]
    #[arg(conflicts_with_all = ["color_by", "modulo", "color_layout"], help_heading = GRID)]
    pub(super) palette: Option<Vec<[u8; 3]>>,
    /// The colour of the slice's cells, such as ffdf70
    #[arg(long, value_name = "COLOR", value_parser = color, requires = "slice", help_heading = GRID)]
    pub(super) highlight: Option<[u8; 3]>,
    /// The colour of the cells outside the slice
    #[arg(long, value_name = "COLOR", value_parser = color, requires = "slice", help_heading = GRID)]
    pub(super) background: Option<[u8; 3]>,
    /// What a cell shows
    #[arg(long, value_name = "WHAT", help_heading = GRID)]
    pub(super) labels: Option<Labels>,
    /// Show these values, by offset, such as a,b,c,d
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(conflicts_with = "labels", help_heading = GRID)]
    pub(super) values: Option<Vec<String>>,
    /// Line up three layouts as A (M,K), B (N,K) and C (M,N)
    #[arg(long, conflicts_with = "per_row", help_heading = GRID)]
    pub(super) gemm: bool,

    /// Colour by the banks of nvidia, cdna3_read, cdna3_write, cdna4_read, rdna3_read or rdna4_read
    #[arg(long, help_heading = "Banks")]
    pub(super) hardware: Option<Hardware>,
    /// The width of an element, for banks, tensor memory, a copy atom or a shared-memory atom
    #[arg(short, long, value_name = "BITS", help_heading = "Banks")]
    pub(super) element_bits: Option<u32>,
    /// Mark the worst phase of this thread-value layout
    #[arg(long, value_name = "TV", requires = "hardware", help_heading = "Banks")]
    pub(super) access: Option<String>,
    /// The width of one access [default: one element]
    #[arg(short, long, value_name = "BITS", requires = "access", help_heading = "Banks")]
    pub(super) access_bits: Option<u32>,

    /// Draw EXPR in the lanes and columns of tensor memory; for a tcgen05 atom, its accumulator or its A
    #[arg(long, help_heading = "Tensor memory")]
    pub(super) tensor_memory: bool,

    /// Draw the boxes in which TMA moves EXPR from this global layout
    #[arg(long, value_name = "GMEM", requires_all = ["tile", "element_bits"], help_heading = "TMA")]
    pub(super) tma: Option<String>,
    /// The CTAs that share that load
    #[arg(long, value_name = "CTAS", requires = "tma", help_heading = "TMA")]
    pub(super) multicast: Option<usize>,

    /// Read EXPR as a thread-value layout of this tile, such as '(16,8)'; the (M,N,K) of a tiled MMA; or the tile of --tma
    #[arg(long, value_name = "SHAPE", help_heading = THREADS)]
    pub(super) tile: Option<String>,
    /// Draw a copy from EXPR to this thread-value layout
    #[arg(long, value_name = "TV", requires = "tile", help_heading = THREADS)]
    pub(super) to: Option<String>,
    /// Name each logical thread by this layout
    #[arg(long, value_name = "EXPR", requires = "tile", help_heading = THREADS)]
    pub(super) thread_ids: Option<String>,
    /// Draw one operand of an MMA alone
    #[arg(long, ignore_case = true, help_heading = THREADS)]
    #[arg(value_parser = one_of(["a", "b", "c"], &Operand::ALL))]
    pub(super) operand: Option<Operand>,
    /// Repeat an MMA atom along M, N and K, such as '(2,2,1)'
    #[arg(long, value_name = "EXPR", help_heading = THREADS)]
    pub(super) atom_layout: Option<String>,
    /// Repeat a copy atom over threads laid out like this
    #[arg(
        long,
        value_name = "EXPR",
        requires = "value_layout",
        help_heading = THREADS
    )]
    pub(super) thread_layout: Option<String>,
    /// The values of each thread of that copy
    #[arg(
        long,
        value_name = "EXPR",
        requires = "thread_layout",
        help_heading = THREADS
    )]
    pub(super) value_layout: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ColorBy {
    Offset,
    Row,
    Column,
    None,
    Thread,
    Value,
    Warp,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Labels {
    Offset,
    Index,
    None,
}

fn range(text: &str) -> Result<Range<usize>, &'static str> {
    let ends = text.split_once("..").map(|(start, end)| (start.trim().parse(), end.trim().parse()));
    let Some((Ok(start), Ok(end))) = ends else { return Err("expected a range such as 16..32") };
    Ok(start..end)
}

fn color(text: &str) -> Result<[u8; 3], &'static str> {
    let digits = text.trim().trim_start_matches('#');
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(rgb),
        _ => Err("expected six hexadecimal digits, such as ffdf70"),
    }
}

impl Draw {
    pub(super) fn detail(&self) -> Detail {
        match (self.rows.clone(), self.columns.clone()) {
            _ if self.full => Detail::Full,
            (None, None) => Detail::Auto,
            (rows, columns) => Detail::Window { rows, columns },
        }
    }

    /// Refuses any option that a picture of `subject` would ignore. `allowed` has spaces between names.
    pub(super) fn allow_only(&self, subject: &str, allowed: &str) -> Result {
        macro_rules! given {
            ($($flag:ident)*; $($option:ident)*) => {
                [$((stringify!($flag), self.$flag),)* $((stringify!($option), self.$option.is_some())),*]
            };
        }
        let options = given!(nested transpose before_after tensor_memory; color_by slice modulo color_layout palette
            labels values hardware element_bits tile to thread_ids operand atom_layout thread_layout);
        let mut given = options.into_iter().filter(|one| one.1).map(|one| one.0.replace('_', "-"));
        match given.find(|name| !allowed.split(' ').any(|own| own == name)) {
            Some(name) => Err(usage(format!("--{name} does not apply to {subject}"))),
            None => Ok(()),
        }
    }
}
