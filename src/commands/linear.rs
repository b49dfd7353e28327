//! `layout linear`, and how the other commands take a linear layout.

use std::format;
use std::prelude::rust_2024::*;

use serde::{Serialize, Serializer};

use super::{Lines, Report, Result, counted};
use crate::atoms::{NameError, Names};
use crate::linear::{Axes, Axis};
use crate::{Error, ErrorKind, IntTuple, LinearLayout, Map};

/// The linear layout that `text` states by its bases or as Triton does, over a tensor of this
/// `shape`. There is none if the text is meant as CuTe's notation.
///
/// # Errors
/// If the text is refused, or the shape does not suit it.
pub fn stated_linear(text: &str, shape: Option<&IntTuple>) -> Result<Option<LinearLayout>> {
    let (name, bases) = text.split_once('=').unwrap_or_default();
    let is_list_of_lists = |rest: &str| {
        rest.trim_start()
            .strip_prefix('[')
            .is_some_and(|inner| inner.trim_start().starts_with(['[', ']']))
    };
    let is_axis = |name: &str| format!("{name}=[]").parse::<LinearLayout>().is_ok();
    let has_bases = is_list_of_lists(bases) && is_axis(name);
    if !has_bases && !LinearLayout::is_triton(text) {
        return Ok(None);
    }
    let shape = shape.map(Axes::of_shape).transpose()?;
    if LinearLayout::is_triton(text) {
        let extents = shape.map(|shape| Vec::from_iter(shape.iter().map(|dim| shape.extent(dim))));
        return LinearLayout::from_triton(text, extents.as_deref()).map(Some);
    }
    let layout: LinearLayout = text.parse()?;
    match (shape, layout.outputs().count()) {
        (Some(shape), expected @ 1..) if shape.count() != expected => {
            Err(Error::new(ErrorKind::RankMismatch { found: shape.count(), expected }))
        }
        (Some(shape), _) => layout.with_outputs(shape).map(Some),
        (None, _) => Ok(Some(layout)),
    }
}

/// The linear layout of any `text`: a [stated](stated_linear) one, or else one in the notation. With
/// a `shape` that is a thread-value layout for warps of so many `lanes`, and without one a tile in
/// memory, which goes from `offset` as Triton's do if it is a bijection.
///
/// # Errors
/// If the text is refused, or is not linear.
pub fn read_linear(
    names: &Names,
    text: &str,
    shape: Option<&IntTuple>,
    lanes: u64,
) -> core::result::Result<LinearLayout, NameError> {
    if let Some(layout) = stated_linear(text, shape)? {
        return Ok(layout);
    }
    let map: Map = names.evaluate(text).map_err(|error| match text.parse::<LinearLayout>() {
        Err(as_bases) if text.contains("=[[") => as_bases.into(),
        _ => error,
    })?;
    Ok(match shape {
        Some(shape) => LinearLayout::from_thread_values(&map, shape, lanes)?,
        None => LinearLayout::from_map(&map).map(|tile| tile.inverse().unwrap_or(tile))?,
    })
}

/// The bases of `layout`, how often it holds each element, and its forms in CuTe and in Gluon.
pub fn linear(layout: &LinearLayout) -> Report<impl Serialize + use<>> {
    let (inputs, outputs, mut text) = (layout.inputs(), layout.outputs(), Lines::default());
    let canonical = text.add("layout", layout.to_string());
    let bases = ByAxis::of(inputs, |input| {
        let bases = Vec::from_iter(layout.bases(input).map(Vec::from_iter));
        let listed =
            Vec::from_iter(bases.iter().map(|basis| format!("{basis:?}").replace(' ', "")));
        text.add(
            input.name(),
            format!("{:<3} {}", inputs.extent(input), listed.join(" ")).trim_end(),
        );
        bases
    });
    text.add(if outputs.are_dims() { "shape" } else { "outputs" }, outputs);
    let (reached, copies) = (1_u64 << layout.rank(), inputs.size() >> layout.rank());
    let often = if copies == 1 { "once".into() } else { counted(copies, "time") };
    text.add(
        "reaches",
        format!("{reached} of {}, each {often}", counted(outputs.size(), "element")),
    );
    let label = if layout.is_distributed() { "thread-value" } else { "cute" };
    let cute = layout.to_cute().ok().map(|map| text.add(label, map.to_string()));
    let gluon = layout.to_gluon().ok().map(|call| text.add("gluon", call));
    let outputs = ByAxis::of(outputs, |output| outputs.extent(output));
    text.beside(object! { layout: canonical, bases, outputs, reached, copies, cute, gluon })
}

/// An object with a key for each axis, in their order.
struct ByAxis<T>(Vec<(&'static str, T)>);

impl<T> ByAxis<T> {
    fn of(axes: Axes, mut value: impl FnMut(Axis) -> T) -> Self {
        Self(axes.iter().map(|axis| (axis.name(), value(axis))).collect())
    }
}

impl<T: Serialize> Serialize for ByAxis<T> {
    fn serialize<S: Serializer>(&self, to: S) -> core::result::Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
