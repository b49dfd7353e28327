//! `layout banks` and `layout swizzle`.

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::{Lines, Report, Result, counted};
use crate::analysis::{
    Access, Analysis, BankConflicts, Padding, Phase, bank_conflicts, best_swizzle, linear_swizzle,
};
use crate::{IntTuple, Layout, Map};

/// The worst bank conflict of an `access` to `smem`, the lanes that collide, and a better swizzle.
///
/// # Errors
/// As for [`bank_conflicts`].
pub fn banks(
    smem: &Layout,
    element_bits: u32,
    access: &Access,
) -> Result<Report<impl Serialize + use<>>> {
    map_banks(&Map::new(smem), element_bits, access)
}

/// [`banks`] for a composed layout too. A better swizzle is sought only for a layout.
///
/// # Errors
/// The same.
pub fn map_banks(
    smem: &Map,
    element_bits: u32,
    access: &Access,
) -> Result<Report<impl Serialize + use<>>> {
    let (Access { tv, bits, hardware, .. }, mut text) = (access, Lines::default());
    let found = Analysis::of(smem)?.bank_conflicts(tv, element_bits, *bits, *hardware)?;
    let BankConflicts { degree, worst, widest_access_bits, .. } = found;
    text.add("degree", in_words(degree));
    text.add("widest access", format!("{widest_access_bits} bits"));
    let mut at_bank = Vec::new();
    if degree > 1 {
        text.add("worst phase", place(&worst));
        text.add("colliding lanes", worst.colliding);
        let (threads, extents) = (tv.mode(0)?.size(), smem.shape().product_each()?);
        for lane in worst.at_bank.iter() {
            let thread = worst.warp * hardware.lanes() + lane;
            let index = tv.try_signed_at_index(thread + worst.value * threads)?;
            let coordinate = IntTuple::int(index).idx2crd(&extents)?.to_string();
            let offset = smem.try_signed_at_index(index as usize)?;
            let line = format!("lane {lane:>2}: offset {offset} at {coordinate}");
            let label = if at_bank.is_empty() { "fullest bank" } else { "" };
            text.add(label, format!("bank {}, {line}", worst.bank));
            at_bank.push(object! { lane, thread, coordinate, offset });
        }
        let choice = smem
            .as_layout()
            .and_then(|tile| best_swizzle(&tile.unswizzled(), element_bits, &[*access]).ok());
        if let Some(choice) = choice.filter(|choice| choice.degree < degree) {
            text.add("better", format!("{} has degree {}", choice.layout, choice.degree));
        }
    }
    let (worst, conflict_free) = (phase(&worst).figures, degree == 1);
    Ok(text.beside(object! { degree, conflict_free, widest_access_bits, worst, at_bank }))
}

/// One of the [`bank_phases`](crate::analysis::bank_phases), as a line of `layout banks --phases`.
pub fn phase(phase: &Phase) -> Report<impl Serialize + use<>> {
    let Phase { warp, value, lanes, degree, bank, colliding, .. } = *phase;
    let [lanes, colliding] = [lanes, colliding].map(|lanes| Vec::from_iter(lanes.iter()));
    let figures = object! { warp, value, lanes, degree, bank, colliding };
    Report { figures, text: format!("{}: degree {degree}\n", place(phase)) }
}

/// The simplest swizzle for `tile`, what it does for each access, and any padding or bit
/// matrix that does better.
///
/// # Errors
/// As for [`best_swizzle`].
pub fn swizzle(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<Report<impl Serialize + use<>>> {
    let (choice, mut text) = (best_swizzle(tile, element_bits, accesses)?, Lines::default());
    let layout = text.add("layout", choice.layout.to_string());
    text.add("degree", in_words(choice.degree));
    let (cosize, mut each) = (text.add("cosize", choice.layout.try_cosize()?), Vec::new());
    for &Access { tv, bits: access_bits, hardware, .. } in accesses {
        let on = |layout| bank_conflicts(layout, &tv, element_bits, access_bits, hardware);
        let (plain_degree, after) = (on(tile)?.degree, on(&choice.layout)?);
        let BankConflicts { degree, widest_access_bits, .. } = after;
        let line = format!("was {plain_degree}; up to {widest_access_bits} bits wide: {tv}");
        text.add(if each.is_empty() { "accesses" } else { "" }, format!("degree {degree}, {line}"));
        let (tv, hardware) = (tv.to_string(), hardware.name());
        each.push(object! { tv, access_bits, hardware, plain_degree, degree, widest_access_bits });
    }
    let padding = choice.padding.map(|Padding { elements, layout, degree, .. }| {
        let count = counted(elements as u64, "element");
        text.add("padding", format!("{count} a row gives degree {degree}: {layout}"));
        object! { elements, layout: layout.to_string(), degree }
    });
    let (degree, conflict_free) = (choice.degree, choice.degree == 1);
    if padding.is_none() && !conflict_free {
        text.add("padding", "none does better");
    }
    let linear = (!conflict_free)
        .then(|| text.known("linear", linear_swizzle(tile, element_bits, accesses)));
    let linear = linear.transpose()?.flatten().flatten().map(|map| map.to_string());
    linear
        .iter()
        .for_each(|map| _ = text.add("linear", format!("a bit matrix gives degree 1: {map}")));
    let (swizzle, accesses) = (choice.swizzle.to_string(), each);
    Ok(text.beside(
        object! { layout, swizzle, degree, conflict_free, cosize, accesses, padding, linear },
    ))
}

fn place(phase: &Phase) -> String {
    format!("warp {}, from value {}, lanes {}", phase.warp, phase.value, phase.lanes)
}

fn in_words(ways: usize) -> String {
    if ways == 1 { "1 (conflict-free)".into() } else { format!("{ways} ({ways}-way conflict)") }
}
