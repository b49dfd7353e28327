//! `layout banks` and `layout swizzle`.

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::{Lines, Report, Result, counted};
use crate::analysis::{
    Access, Analysis, BankConflicts, Padding, Phase, best_swizzle, linear_swizzle,
};
use crate::{IntTuple, Map, Swizzle};

/// The worst bank conflict of an `access` to `smem`, the lanes that collide, and a better swizzle.
///
/// # Errors
/// As for [`bank_conflicts`](crate::analysis::bank_conflicts).
pub fn banks(
    smem: &Map,
    element_bits: u32,
    access: &Access<Map>,
) -> Result<Report<impl Serialize + use<>>> {
    let (Access { tv, hardware, .. }, mut text) = (access, Lines::default());
    let found = conflicts(smem, element_bits, access)?;
    let BankConflicts { degree, worst, widest_access_bits, .. } = found;
    text.add("degree", in_words(degree));
    text.add("widest access", format!("{widest_access_bits} bits"));
    let mut at_bank = Vec::new();
    if degree > 1 {
        text.add("worst phase", place(&worst));
        text.add("colliding lanes", worst.colliding);
        let (threads, extents) = (tv.innermost().mode(0)?.size(), smem.shape().product_each()?);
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
        if let Ok(better) = Analysis::of(smem)?.best_swizzle(element_bits, &[*access])
            && let least = conflicts(&better, element_bits, access)?.degree
            && least < degree
        {
            text.add("better", format!("{better} has degree {least}"));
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
/// matrix that does better. It takes the place of a swizzle that is applied last. The other two are
/// sought only where the rest is a plain layout, and so is each access.
///
/// # Errors
/// As for [`best_swizzle`].
pub fn swizzle(
    tile: &Map,
    element_bits: u32,
    accesses: &[Access<Map>],
) -> Result<Report<impl Serialize + use<>>> {
    let (best, mut text) =
        (Analysis::of(tile)?.best_swizzle(element_bits, accesses)?, Lines::default());
    let (swizzle, plain) = best.split_swizzle().unwrap_or((Swizzle::IDENTITY, best));
    let after = accesses.iter().map(|access| conflicts(&best, element_bits, access));
    let after = after.collect::<Result<Vec<_>>>()?;
    let degree = after.iter().map(|found| found.degree).max().unwrap_or(1);
    let layout = text.add("layout", best.to_string());
    text.add("degree", in_words(degree));
    let (cosize, mut each) = (text.add("cosize", best.try_cosize()?), Vec::new());
    for (access, BankConflicts { degree, widest_access_bits, .. }) in accesses.iter().zip(after) {
        let (plain_degree, tv) =
            (conflicts(tile, element_bits, access)?.degree, access.tv.to_string());
        let line = format!("was {plain_degree}; up to {widest_access_bits} bits wide: {tv}");
        text.add(if each.is_empty() { "accesses" } else { "" }, format!("degree {degree}, {line}"));
        let (access_bits, hardware) = (access.bits, access.hardware.name());
        each.push(object! { tv, access_bits, hardware, plain_degree, degree, widest_access_bits });
    }
    let rest = plain.as_layout().filter(|tile| degree > 1 && tile.swizzle().is_none());
    let (mut padding, mut linear) = (None, None);
    if let Some((tile, accesses)) =
        rest.zip(accesses.iter().map(Access::as_layout).collect::<Option<Vec<_>>>())
    {
        padding = best_swizzle(tile, element_bits, &accesses)?.padding;
        text.add(
            "padding",
            padding.map_or(
                "none does better".into(),
                |Padding { elements, layout, degree, .. }| {
                    format!(
                        "{} a row gives degree {degree}: {layout}",
                        counted(elements as u64, "element")
                    )
                },
            ),
        );
        linear = text.known("linear", linear_swizzle(tile, element_bits, &accesses))?.flatten();
        linear.inspect(|map| _ = text.add("linear", format!("a bit matrix gives degree 1: {map}")));
    }
    let padding = padding.map(|Padding { elements, layout, degree, .. }| object! { elements, layout: layout.to_string(), degree });
    let (swizzle, linear) = (swizzle.to_string(), linear.map(|map| map.to_string()));
    let (conflict_free, accesses) = (degree == 1, each);
    Ok(text.beside(
        object! { layout, swizzle, degree, conflict_free, cosize, accesses, padding, linear },
    ))
}

fn conflicts(tile: &Map, element_bits: u32, access: &Access<Map>) -> Result<BankConflicts> {
    Analysis::of(tile)?.bank_conflicts(access.tv, element_bits, access.bits, access.hardware)
}

fn place(phase: &Phase) -> String {
    format!("warp {}, from value {}, lanes {}", phase.warp, phase.value, phase.lanes)
}

fn in_words(ways: usize) -> String {
    if ways == 1 { "1 (conflict-free)".into() } else { format!("{ways} ({ways}-way conflict)") }
}
