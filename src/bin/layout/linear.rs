//! `layout linear`, and linear layouts as the operands of other commands.

use std::io::Write;

use layout_dsl::atoms::NameError;
use layout_dsl::{ErrorKind, IntTuple, LinearLayout, Map, commands};

use crate::failure::{Result, usage};
use crate::{names, print, shape, warn};

/// Give a layout's bases over bits, and its forms in CuTe and in Triton's Gluon
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout linear 'BlockedLayout([1, 4], [8, 4], [4, 1], [1, 0])' --shape '(64,64)'
  layout linear 'tensor<8x32xf16, #ttg.swizzled_shared<{vec = 8, perPhase = 2, maxPhase = 4, order = [1, 0]}>>'
  layout linear SM80_16x8x16_F32F16F16F32_TN.c --shape '(16,8)' --json
  layout linear 'Sw<3,3,3> o (8,64):(64,1)'")]
pub(crate) struct Linear {
    /// Bases, one of Triton's layouts, a thread-value layout with --shape, or a tile without it
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// The shape of the tensor
    #[arg(long)]
    shape: Option<String>,
    /// The lanes of a warp, for a thread-value layout
    #[arg(long, default_value = "32")]
    lanes: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Linear {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let shape = self.shape.as_deref().map(shape).transpose()?;
        let (names, text) = (names(None), &self.text);
        warn::<Map>(&names, text);
        let layout = commands::read_linear(&names, text, shape.as_ref(), self.lanes);
        print(commands::linear(&layout.map_err(|error| worded(error, text))?), self.json, out)
    }
}

pub(crate) fn stated(text: &str, shape: Option<&IntTuple>) -> Result<Option<LinearLayout>> {
    Ok(commands::stated_linear(text, shape).map_err(|error| worded(error.into(), text))?)
}

/// The refusal of `text` as a linear layout, with its place marked or with the option that it lacks.
pub(crate) fn worded(error: NameError, text: &str) -> String {
    match &error {
        NameError::Notation(cause) if cause.kind() == ErrorKind::NeedsShape => {
            format!("{error}, as in --shape '(64,64)'")
        }
        _ => error.marked(text).to_string(),
    }
}

/// The option of each command that takes a linear layout in place of CuTe's.
#[derive(clap::Args)]
pub(crate) struct TensorShape {
    /// The shape of the tensor, for one of Triton's layouts that does not carry it
    #[arg(long)]
    shape: Option<String>,
}

impl TensorShape {
    pub(crate) fn stated(&self, text: &str) -> Result<Option<LinearLayout>> {
        let shape = self.shape.as_deref().map(shape).transpose()?;
        let is_own = |shape: IntTuple| {
            let own = names(None).evaluate::<Map>(text);
            own.is_ok_and(|own| own.shape().product_each() == shape.product_each())
        };
        match stated(text, shape.as_ref())? {
            None if !shape.is_none_or(is_own) => {
                Err(usage("a layout in CuTe's notation has its own shape, so leave out --shape"))
            }
            layout => Ok(layout),
        }
    }

    /// `text`, or the CuTe form of the linear layout that it states.
    pub(crate) fn in_notation(&self, text: &str) -> Result<String> {
        Ok(match self.stated(text)? {
            Some(layout) => layout.to_cute()?.to_string(),
            None => text.into(),
        })
    }
}
