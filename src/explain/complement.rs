//! The steps of a complement.

use std::format;
use std::prelude::rust_2024::*;

use super::page::{Page, offsets, text};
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
        let order = Vec::from_iter(leaves.iter().map(text)).join(", ");
        page.step(format!(
            "{layout} has the offsets {covered}. Its leaves by rising stride are {order}."
        ));
    }
    let mut span = 1_i128;
    for leaf in &leaves {
        let (name, stride) = (text(leaf), i128::from(leaf.stride));
        if stride < span {
            let fault = if stride < 0 {
                "runs backwards".into()
            } else {
                format!("steps inside the span {span} that is filled so far")
            };
            page.step(format!("{name} {fault}, so no copies can fit round it."));
            return result;
        }
        let (count, next) = (stride / span, stride * i128::from(leaf.extent));
        let gap = match count {
            1 => format!("{name} leaves no gap"),
            _ => format!(
                "{name} leaves room for {count} copies of the span {span}, which gives {count}:{span}"
            ),
        };
        let hole = if stride % span == 0 {
            String::new()
        } else {
            format!(", and leaves a hole at {}", count * span)
        };
        page.step(format!("{gap}{hole}. The span becomes {next}."));
        span = next;
    }
    let size = match bound {
        Some(bound) => bound.product()?.into(),
        None => layout.try_cosize()? as i128,
    };
    // The count is read from the result, since a shape as the bound rounds up mode by mode.
    let last = result?.leaves().find(|leaf| i128::from(leaf.stride) == span && leaf.extent > 1);
    page.step(match last {
        Some(leaf) => format!(
            "The bound {size} takes {} copies of the span {span}, which gives {}.",
            leaf.extent,
            text(&leaf)
        ),
        None => format!("The span {span} reaches the bound {size}, so nothing follows."),
    });
    result
}
