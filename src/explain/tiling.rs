//! The steps of divides and products, which are a complement and then a composition.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::narration;

use super::page::Page;
use super::{complement, composition};
use crate::{Error, ErrorKind, IntTuple, Layout, Tiler};

type Steps = dyn Fn(&mut Page, &Layout, &Layout) -> Result<Layout, Error>;

/// Applies `steps` as a tiler directs. `beyond` says what becomes of a mode that it lacks.
pub(super) fn by_mode(
    page: &mut Page,
    layout: &Layout,
    tiler: &Tiler,
    beyond: &str,
    steps: &Steps,
) -> Result<(), Error> {
    if let Some(right) = tiler.to_layout() {
        return steps(page, layout, &right).map(drop);
    }
    if *tiler == Tiler::KEEP {
        page.step(format!("`_` leaves {layout} as it is."));
        return Ok(());
    }
    let (found, rank) = (tiler.modes().count(), layout.rank());
    if found > rank {
        page.step(format!("{tiler} has {found} modes, but {layout} has only {rank}."));
        return layout.composition_by(tiler).map(drop);
    }
    let mut tilers = tiler.modes();
    for (number, mode) in layout.modes().enumerate() {
        match tilers.next() {
            Some(tiler) => page
                .with_details(format!("Mode {number}, {mode}, with {tiler}:"), |page| {
                    by_mode(page, &mode, &tiler, beyond, steps)
                })?,
            None => page.step(format!("Mode {number}, {mode}, is beyond the tiler and {beyond}.")),
        }
    }
    Ok(())
}

pub(super) fn divide(page: &mut Page, layout: &Layout, tile: &Layout) -> Result<Layout, Error> {
    let (result, size) = (layout.logical_divide(tile), layout.size() as i64);
    let rest = page
        .with_details(format!("The tiles start at complement({tile}, {size})."), |page| {
            complement::steps(page, tile, Some(&size.into()))
        });
    if let Err(ErrorKind::LostElement { index, .. }) = result.map_err(|error| error.kind()) {
        page.step(format!("No tile holds element {index}, which lies in that hole."));
        return result;
    }
    let pair = Layout::from_modes(&[*tile, rest?])?;
    if pair.size() > layout.size() && pair.try_cosize()? > layout.size() {
        page.step(format!(
            "The tiles reach {} elements of {size}, so the last overhangs the end.",
            pair.try_cosize()?
        ));
    }
    page.with_details(format!("Compose {layout} with (tile, starts) = {pair}."), |page| {
        composition::steps(page, layout, &pair)
    })?;
    result
}

pub(super) fn product(page: &mut Page, block: &Layout, copies: &Layout) -> Result<Layout, Error> {
    let result = block.logical_product(copies);
    let (lowest, highest) = copies.offset_range()?;
    let bound = IntTuple::flat(&[block.size() as i64, highest - lowest + 1])?.product()?;
    let places = page.with_details(
        format!("The free places for copies are complement({block}, {bound})."),
        |page| complement::steps(page, block, Some(&bound.into())),
    )?;
    page.with_details(format!("Compose those places, {places}, with {copies}."), |page| {
        composition::steps(page, &places, copies)
    })?;
    page.step(format!("Pair the block with its copies: {}.", result?));
    result
}

/// The last step of the zipped, tiled and flat forms.
pub(super) fn regroup(page: &mut Page, logical: &Layout, result: Option<&Layout>) {
    if result.is_some_and(|result| result != logical) {
        page.step(format!("That makes {logical}, whose leaves are then regrouped."));
    }
}

pub(super) fn paired_product(
    page: &mut Page,
    block: &Layout,
    copies: &Layout,
    raked: bool,
) -> Result<(), Error> {
    Tiler::layout(copies)?;
    if block.rank() != copies.rank() {
        page.step("The operand of lower rank is padded with modes 1:0.".into());
    }
    product(page, block, copies)?;
    let pair = if raked { "(copies, block)" } else { "(block, copies)" };
    page.step(format!("Each mode takes its own part of both, as {pair}."));
    Ok(())
}

pub(super) fn tile_to_shape(
    page: &mut Page,
    block: &Layout,
    shape: &IntTuple,
    order: Option<&IntTuple>,
) -> Result<(), Error> {
    Layout::column_major(shape)?;
    if block.rank() > shape.rank() {
        page.step(format!(
            "{block} has {} modes, but {shape} has only {}.",
            block.rank(),
            shape.rank()
        ));
        return Ok(());
    }
    let copies = narration::copies(block, shape, order, |step| page.tell(step))?;
    page.step(format!("The rest is a blocked product with the copies {copies}."));
    paired_product(page, block, &copies, false)
}
