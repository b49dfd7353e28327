//! The steps of the two inverses.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::narration;

use super::page::{Page, apply, first_indices};
use super::wording::name;
use crate::{Error, Layout};

/// Lists the coalesced leaves in the order in which they are taken.
fn order(page: &mut Page, layout: &Layout) -> Result<(), Error> {
    let leaves = narration::inverse_order(layout)?;
    page.coalesce(layout, &layout.coalesce());
    let list = Vec::from_iter(leaves.map(|leaf| format!("{} by {}", name(leaf), leaf.weight)));
    if !list.is_empty() {
        page.step(format!(
            "The leaves by rising stride, and how each moves the 1-D coordinate: {}.",
            list.join(", ")
        ));
    }
    Ok(())
}

pub(super) fn right(page: &mut Page, layout: &Layout) -> Result<(), Error> {
    order(page, layout)?;
    let result = &narration::right_inverse(layout, |step| page.tell(step))?;
    let indices = first_indices(result);
    let coordinates = apply(result, &indices)?;
    let back = apply(layout, &coordinates)?;
    page.table("Check:", &[("i", indices), ("R(i)", coordinates), ("A(R(i))", back)]);
    Ok(())
}

pub(super) fn left(page: &mut Page, layout: &Layout) -> Result<(), Error> {
    order(page, layout)?;
    let result = &narration::left_inverse(layout, |step| page.tell(step)).or_else(|_| {
        let found = layout.left_inverse()?;
        page.step(format!("A search of the shapes, solving for their strides, finds {found}."));
        Ok::<_, Error>(found)
    })?;
    let indices = first_indices(layout);
    let offsets = apply(layout, &indices)?;
    let back = apply(result, &offsets)?;
    page.table("Check:", &[("i", indices), ("A(i)", offsets), ("R(A(i))", back)]);
    Ok(())
}
