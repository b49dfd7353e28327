//! The steps of a composition.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::narration;

use super::page::{Page, apply, first_indices, joined, offsets};
use crate::{Error, ErrorKind, Layout, Leaf};

pub(super) fn steps(page: &mut Page, left: &Layout, right: &Layout) -> Result<Layout, Error> {
    let (result, modes) = (left.composition(right), left.coalesce_x());
    if right.has_coordinate_strides() {
        page.step(format!("Each leaf of {right} walks the mode of {left} that its `@` names."));
        return result;
    }
    page.coalesce(left, &modes);
    for leaf in right.leaves() {
        let alone = Layout::strided(leaf.extent, leaf.stride)?;
        let piece = left.composition(&alone);
        let visits = format!("{alone} visits {} in {modes}", offsets(&alone)?);
        match piece {
            Ok(piece) if modes.leaf_count() == 1 || leaf.extent == 1 || leaf.stride <= 0 => {
                page.step(format!("{visits}, which gives {piece}."));
            }
            _ => page.with_details(format!("{visits}."), |page| {
                if leaf.stride > 0 {
                    // A refusal is told as a step.
                    let _ = narration::walk(&modes, leaf, |step| page.tell(step));
                }
                match piece {
                    Ok(piece) if !is_walk_right(&modes, leaf, &piece) => {
                        show_values(page, left, &alone);
                        page.step(format!("The walk does not give these, but {piece} has them."));
                    }
                    Ok(piece) if piece.leaf_count() > 1 => page.step(format!("Together: {piece}.")),
                    Ok(_) => {}
                    Err(_) => show_values(page, left, &alone),
                }
            }),
        }
        if piece.is_err() {
            return result;
        }
    }
    match result.map_err(|error| error.kind()) {
        Ok(_) if right.leaf_count() == 1 => {}
        Ok(result) if modes.leaf_count() == 1 => page.step(format!("Together: {result}.")),
        Ok(result) => {
            page.step(format!("Nothing is lost to a carry between modes, so the pieces add up to {result}."));
        }
        Err(ErrorKind::Carry { index, .. }) => carry(page, left, right, index)?,
        Err(ErrorKind::PossibleCarry { boundary }) => page.step(format!(
            "A sum of these positions can carry across the end of a mode at {boundary}, and there are too many to see whether the carries cancel."
        )),
        _ => {}
    }
    result
}

/// Whether the leaves that the walk tells of are those of `piece`.
fn is_walk_right(modes: &Layout, leaf: Leaf, piece: &Layout) -> bool {
    use narration::Step::{EndsIn, GoesRound, LastMode};
    let mut told = Vec::new();
    let _ = narration::walk(modes, leaf, |step| {
        if let EndsIn { piece, .. } | GoesRound { piece, .. } | LastMode { piece, .. } = step {
            told.push(piece);
        }
    });
    piece.leaves().eq(told)
}

fn show_values(page: &mut Page, left: &Layout, right: &Layout) {
    if let Ok(values) =
        apply(right, &first_indices(right)).and_then(|positions| apply(left, &positions))
    {
        page.step(format!("The values there are {}.", joined(values, ", ")));
    }
}

/// The coordinate at which the pieces do not add up.
fn carry(page: &mut Page, left: &Layout, right: &Layout, index: i64) -> Result<(), Error> {
    let mut rest = index;
    let positions = right.leaves().map(|leaf| {
        let digit = rest % leaf.extent;
        rest /= leaf.extent;
        digit * leaf.stride
    });
    let positions = Vec::from_iter(positions.filter(|&position| position != 0));
    let sum = |terms: &[i64]| {
        let total: i128 = terms.iter().map(|&term| i128::from(term)).sum();
        format!("{} = {total}", joined(terms, " + "))
    };
    let (pieces, wanted) = (apply(left, &positions)?, apply(left, &[positions.iter().sum()])?[0]);
    page.with_details(
        format!("A layout adds up its pieces, which goes wrong at index {index}."),
        |page| {
            page.step(format!(
                "The position there is {}, where {left} is {wanted}.",
                sum(&positions)
            ));
            page.step(format!(
                "The pieces give {}, since they miss the carry from one mode into the next.",
                sum(&pieces)
            ));
        },
    );
    Ok(())
}

/// The law, at the first coordinates.
pub(super) fn check(
    page: &mut Page,
    left: &Layout,
    right: &Layout,
    result: &Layout,
) -> Result<(), Error> {
    let indices = first_indices(right);
    let positions = apply(right, &indices)?;
    let (wanted, got) = (apply(left, &positions)?, apply(result, &indices)?);
    page.table(
        "Check:",
        &[("i", indices), ("B(i)", positions), ("A(B(i))", wanted), ("R(i)", got)],
    );
    Ok(())
}
