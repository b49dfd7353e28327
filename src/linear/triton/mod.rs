//! Triton's layouts: reading them as Gluon and the IR print them, and writing ours as Gluon.

mod distributed;
mod shared;
mod syntax;
mod tile;

use std::format;
use std::prelude::rust_2024::*;

use shared::Shape;
use syntax::Fields;

use super::{Axes, Axis, LinearLayout};
use crate::Error;

impl LinearLayout {
    /// One of Triton's layouts, as Gluon's source or `repr` has it or as the IR prints it, after any
    /// lines that define its aliases. Most are patterns that fit any tensor, so they need a `shape`
    /// unless the text is a tensor's type.
    ///
    /// # Laws
    /// The bases are those of Triton 3.9's `to_linear_layout`. `block` is left out if it has none.
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let gluon = "SwizzledSharedLayout(vec=2, per_phase=1, max_phase=2, order=[1, 0])";
    /// let shared = LinearLayout::from_triton(gluon, Some(&[2, 4]))?;
    /// assert_eq!(shared.to_string(), "offset=[[0,1],[0,2],[1,2]]");
    ///
    /// let ir = "#shared = #ttg.swizzled_shared<{vec = 2, perPhase = 1, maxPhase = 2, order = [1, 0]}>
    ///           !ttg.memdesc<2x4xf16, #shared, #smem>";
    /// assert_eq!(LinearLayout::from_triton(ir, None)?, shared);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is no such layout or not linear, or if the shape is missing or does not suit it. The
    /// error has the place.
    pub fn from_triton(text: &str, shape: Option<&[u64]>) -> Result<Self, Error> {
        let subject = syntax::subject(text)?;
        let (record, typed) = subject.typed()?;
        let read = || {
            if shape.zip(typed).is_some_and(|(given, typed)| !typed.ends_with(given)) {
                refuse!(WrongOperand {
                    expected: "the shape in the type, or none",
                    found: "another shape"
                });
            }
            if record.name.to_ascii_lowercase().contains("shared") {
                return shared::read(record, shape.map_or(Shape::OfType(typed), Shape::Given));
            }
            distributed::read(record, typed.or(shape).map(Axes::dims).transpose()?)
        };
        read().map_err(|error| error.at(record.span))
    }

    /// Whether `text` is meant for [`from_triton`](Self::from_triton), and not as CuTe's notation.
    pub fn is_triton(text: &str) -> bool {
        let is_class = |word: &str| {
            let stem = word.strip_suffix("Layout").unwrap_or_default();
            let starts =
                ["Blocked", "Slice", "DotOperand", "Distributed", "NVMMA", "AMD", "SharedLinear"];
            starts.iter().any(|start| stem.starts_with(start)) || stem.ends_with("Shared")
        };
        let called = text.split('(').rev().skip(1).map(|before| before.trim_end());
        let mut names = called
            .filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
        ["#ttg.", "#ttng.", "#triton_gpu.", "!ttg."].iter().any(|mark| text.contains(mark))
            || text.contains("tensor<") && text.contains(", #")
            || names.any(is_class)
    }

    /// The Gluon call that makes this layout.
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let shared: LinearLayout = "offset=[[0,1],[1,1]]".parse()?;
    /// assert_eq!(shared.to_gluon()?, "SharedLinearLayout(offset_bases=[[0, 1], [1, 1]], block_bases=[])");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless it goes from registers or from `offset` to every element of a tensor.
    pub fn to_gluon(&self) -> Result<String, Error> {
        if !self.outputs.are_dims() || !self.is_surjective() {
            refuse!(
                "to_gluon",
                WrongOperand {
                    expected: "a layout that reaches every element of a tensor",
                    found: "other outputs"
                }
            );
        }
        let [register, lane, warp, offset, block] =
            [Axis::Register, Axis::Lane, Axis::Warp, Axis::Offset, Axis::Block]
                .map(|input| Vec::from_iter(self.bases(input).map(Vec::from_iter)));
        if self.is_distributed() {
            let threads =
                format!("lane_bases={lane:?}, warp_bases={warp:?}, block_bases={block:?}");
            let shape = extents(self.outputs);
            return Ok(format!(
                "DistributedLinearLayout(reg_bases={register:?}, {threads}, shape={shape:?})"
            ));
        }
        if offset.is_empty() || !self.is_shared() {
            refuse!(
                "to_gluon",
                WrongOperand {
                    expected: "a layout from registers or from offsets",
                    found: "other inputs"
                }
            );
        }
        Ok(format!("SharedLinearLayout(offset_bases={offset:?}, block_bases={block:?})"))
    }
}

fn extents(shape: Axes) -> Vec<u64> {
    shape.iter().map(|dim| shape.extent(dim)).collect()
}

/// The `shape` that a pattern of this `rank` is fitted to.
fn needed(shape: Option<Axes>, rank: usize) -> Result<Axes, Error> {
    match shape {
        Some(shape) if shape.count() == rank => Ok(shape),
        Some(shape) => refuse!(RankMismatch { found: shape.count(), expected: rank }),
        None => refuse!(NeedsShape),
    }
}

/// The layout whose `fields` list the bases of these `inputs`. Without any, it has this `rank`.
fn listed(fields: &Fields<'_, '_>, inputs: &[Axis], rank: usize) -> Result<LinearLayout, Error> {
    let mut lists = Vec::new();
    for &input in inputs {
        let bases = fields.optional(input.name()).map_or(Ok(Vec::new()), |list| list.bases())?;
        if input != Axis::Block || !bases.is_empty() {
            lists.push((input, bases));
        }
    }
    let first = lists.iter().flat_map(|(_, bases)| bases).next();
    tile::of_bases(&lists, first.map_or(rank, Vec::len))
}
