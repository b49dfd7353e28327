//! The steps of a complement.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::narration;

use super::page::{Page, joined, offsets, text};
use crate::{Error, IntTuple, Layout};

pub(super) fn steps(
    page: &mut Page,
    layout: &Layout,
    bound: Option<&IntTuple>,
) -> Result<Layout, Error> {
    let result = bound.map_or_else(|| layout.complement(), |bound| layout.complement_to(bound));
    let mut leaves =
        Vec::from_iter(layout.leaves().filter(|leaf| leaf.extent > 1 && leaf.stride != 0));
    leaves.sort_by_key(|leaf| leaf.stride);
    let covered = offsets(layout)?;
    if leaves.len() > 1 {
        let order = joined(leaves.into_iter().map(text), ", ");
        page.step(format!(
            "{layout} has the offsets {covered}. Its leaves by rising stride are {order}."
        ));
    }
    let Ok(span) = narration::gaps(layout, |step| page.tell(step)) else { return result };
    let size = bound.map_or_else(|| Ok(layout.try_cosize()? as i64), IntTuple::product)?;
    // The count is read from the result, since a shape as the bound rounds up mode by mode.
    let last = result?.leaves().find(|leaf| leaf.stride == span && leaf.extent > 1);
    page.step(match last {
        Some(leaf) => format!(
            "The bound {size} takes {} copies of the span {span}, which gives {}.",
            leaf.extent,
            text(leaf)
        ),
        None => format!("The span {span} reaches the bound {size}, so nothing follows."),
    });
    result
}
