//! `layout convert`.

use std::io::Write;

use layout_dsl::convert::Gpu::{self, Cdna3, Rdna3, Sm80, Sm90};
use layout_dsl::convert::{PlanError, Planner};
use layout_dsl::emit::module::Dialect;
use layout_dsl::linear::Axis;
use layout_dsl::{Map, commands};

use crate::failure::Result;
use crate::linear::worded;
use crate::{names, one_of, print, shape, warn};

/// Plan to move a tile from one layout in registers to another, or write that as a device function
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout convert SM80_16x8x16_F32F16F16F32_TN.c '(32,4):(4,1)' --shape '(16,8)' --element-bits 32
  layout convert 'BlockedLayout([1,8],[4,8],[4,1],[1,0])' 'BlockedLayout([8,1],[8,4],[1,4],[0,1])' \\
      --shape '(64,64)' --element-bits 16 --scratch 4096 --lang cuda --name transpose")]
pub(crate) struct Convert {
    /// The layout that the threads have: bases, one of Triton's, or a thread-value layout
    #[arg(allow_hyphen_values = true)]
    source: String,
    /// The layout that they need
    #[arg(allow_hyphen_values = true)]
    target: String,
    /// The shape of the tile, unless one of the layouts states it
    #[arg(long)]
    shape: Option<String>,
    /// The width of an element: 8, 16, 32 or 64
    #[arg(short, long, value_name = "N")]
    element_bits: u32,
    /// The most shared memory to use. With 0, elements stay within their warps [default: 49152, or AMD's 65536]
    #[arg(long, value_name = "BYTES")]
    scratch: Option<usize>,
    /// The GPU [default: sm90; cdna3 for 64 lanes; otherwise rdna3 for HIP]
    #[arg(long, ignore_case = true, value_parser = one_of(["sm80", "sm90", "cdna3", "rdna3"], &[Sm80, Sm90, Cdna3, Rdna3]))]
    arch: Option<Gpu>,
    /// Write the plan as a device function in this language
    #[arg(long, ignore_case = true, value_parser = one_of(["cuda", "hip"], &[Dialect::Cuda, Dialect::Hip]))]
    lang: Option<Dialect>,
    /// The function's name
    #[arg(long, default_value = "convert", requires = "lang")]
    name: String,
    /// Print JSON
    #[arg(long, conflicts_with = "lang")]
    json: bool,
}

impl Convert {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let shape = self.shape.as_deref().map(shape).transpose()?;
        let (names, texts) = (names(None), [&*self.source, &self.target]);
        texts.iter().for_each(|text| warn::<Map>(&names, text));
        let [source, target] =
            commands::read_conversion(&names, texts, shape.as_ref(), self.arch, self.lang);
        let source = source.map_err(|error| worded(error, &self.source))?;
        let target = target.map_err(|error| worded(error, &self.target))?;
        let gpu = self
            .arch
            .unwrap_or(commands::default_gpu(source.inputs().extent(Axis::Lane), self.lang));
        let planner = Planner::new(gpu, self.element_bits);
        let planner = self.scratch.map_or(planner, |bytes| planner.with_scratch(bytes));
        let plan = planner.convert(&source, &target).map_err(|error| match (error, shape) {
            (PlanError::NotInRegisters { .. }, None) => {
                format!("{error}\n  a thread-value layout needs its tile's shape, as in --shape '(64,64)'")
            }
            _ => error.to_string(),
        })?;
        match self.lang {
            Some(dialect) => {
                Ok(write!(out, "{}", commands::conversion_code(&plan, dialect, &self.name)?)?)
            }
            None => print(commands::convert(&plan), self.json, out),
        }
    }
}
