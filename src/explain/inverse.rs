//! The steps of the two inverses.

use std::format;
use std::prelude::rust_2024::*;

use super::page::{Page, apply, first_indices, text};
use crate::{Error, Layout, Leaf};

/// The coalesced leaves by rising stride, each with its step in the 1-D coordinate.
fn weighted(page: &mut Page, layout: &Layout) -> Result<Vec<(Leaf, i64)>, Error> {
    layout.offsets()?;
    let (flat, mut weight) = (layout.coalesce(), 1);
    if flat.leaf_count() < layout.leaf_count() {
        page.step(format!("Coalesce {layout} to {flat}, which is the same function."));
    }
    let mut leaves = Vec::from_iter(flat.leaves().map(|leaf| {
        weight *= leaf.extent;
        (leaf, weight / leaf.extent)
    }));
    // The inverses' own exchange sort, which decides between equal strides.
    for i in 0..leaves.len() {
        for j in i + 1..leaves.len() {
            if leaves[j].0.stride < leaves[i].0.stride {
                leaves.swap(i, j);
            }
        }
    }
    let list =
        Vec::from_iter(leaves.iter().map(|(leaf, weight)| format!("{} by {weight}", text(leaf))));
    page.step(format!(
        "The leaves by rising stride, and how each moves the 1-D coordinate: {}.",
        list.join(", ")
    ));
    Ok(leaves)
}

pub(super) fn right(
    page: &mut Page,
    layout: &Layout,
    result: Option<&Layout>,
) -> Result<(), Error> {
    let mut reached = 1;
    for (leaf, weight) in weighted(page, layout)? {
        let (name, extent) = (text(&leaf), leaf.extent);
        if leaf.stride == reached {
            reached *= extent;
            page.step(format!(
                "{name} extends the run of offsets to 0..{reached}, which gives {extent}:{weight}."
            ));
        } else {
            page.step(format!("{name} does not continue the run 0..{reached}, and is left out."));
        }
    }
    let Some(result) = result else { return Ok(()) };
    let indices = first_indices(result);
    let coordinates = apply(result, &indices)?;
    let back = apply(layout, &coordinates)?;
    page.table("Check:", &[("i", indices), ("R(i)", coordinates), ("A(R(i))", back)]);
    Ok(())
}

pub(super) fn left(page: &mut Page, layout: &Layout, result: Option<&Layout>) -> Result<(), Error> {
    let (mut extent, mut stride, mut weight) = (1, 1, 0);
    for (leaf, next_weight) in weighted(page, layout)? {
        let (name, next) = (text(&leaf), leaf.stride);
        let fault = match next {
            0 => {
                page.step(format!(
                    "{name} does not move the offset, so its coordinate is taken as 0."
                ));
                continue;
            }
            ..0 => Some("runs backwards".into()),
            _ if next % stride != 0 => {
                Some(format!("has a stride that is no multiple of {stride}"))
            }
            _ if next / stride < extent => Some(format!("steps inside {extent}:{stride}")),
            _ => None,
        };
        if let Some(fault) = fault {
            page.step(format!(
                "{name} {fault}, so dividing by the strides does not find the coordinate."
            ));
            return Ok(());
        }
        let count = next / stride;
        match weight {
            0 if count == 1 => {}
            0 => page.step(format!("No leaf steps by less than {next}, which gives {count}:0.")),
            _ => page.step(format!("{extent}:{stride} has {count} places below the stride {next}, which gives {count}:{weight}.")),
        }
        (extent, stride, weight) = (leaf.extent, next, next_weight);
    }
    if weight > 0 {
        page.step(format!("{extent}:{stride} is the last leaf, which gives {extent}:{weight}."));
    }
    let Some(result) = result else { return Ok(()) };
    let indices = first_indices(layout);
    let offsets = apply(layout, &indices)?;
    let back = apply(result, &offsets)?;
    page.table("Check:", &[("i", indices), ("A(i)", offsets), ("R(A(i))", back)]);
    Ok(())
}
