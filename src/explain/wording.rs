//! The text of each step that an operation tells.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::narration::{Step, Weighted};

use super::page::{Page, text};

/// `extent:stride`.
pub(super) fn name(leaf: Weighted) -> String {
    format!("{}:{}", leaf.extent, leaf.stride)
}

/// Why a left inverse stops at `leaf`.
fn stuck(leaf: Weighted, fault: &str) -> String {
    format!("{} {fault}, so dividing by the strides does not find the coordinate.", name(leaf))
}

impl Page {
    pub(super) fn tell(&mut self, step: Step) {
        self.step(sentence(step));
        if let Step::GoesRound { mode, step, .. } = step
            && mode.extent % step != 0
        {
            self.step(format!(
                "But {step} does not divide {}, so each round starts at another place in it.",
                mode.extent
            ));
        }
    }
}

fn sentence(step: Step) -> String {
    match step {
        Step::PassesOver { mode, step, beyond } => format!(
            "A step of {step} passes over {}, and is a step of {beyond} beyond it.",
            text(mode)
        ),
        Step::UnevenStep { mode, step } => format!(
            "A step of {step} passes over {}, but is no multiple of {}: each lands at another place in it.",
            text(mode),
            mode.extent
        ),
        Step::EndsIn { mode, step, piece } => {
            let (mode, count, piece) = (text(mode), piece.extent, text(piece));
            format!("{mode} holds the {count} steps of {step}, which gives {piece}.")
        }
        Step::UnevenCount { mode, step, count, fit } => format!(
            "{} holds {fit} of the steps of {step}, but {count} is no multiple of {fit}: the last round is not whole.",
            text(mode)
        ),
        Step::GoesRound { mode, step, piece, rounds } => {
            let (mode, fit, piece) = (text(mode), piece.extent, text(piece));
            format!(
                "{mode} holds {fit} of the steps of {step}, which gives {piece}, for {rounds} rounds."
            )
        }
        Step::LastMode { mode, step, piece } => {
            let (mode, count, piece) = (text(mode), piece.extent, text(piece));
            format!(
                "{mode} is the last mode and takes the {count} steps of {step}, which gives {piece}."
            )
        }
        Step::NoRoom { leaf, .. } if leaf.stride < 0 => {
            format!("{} runs backwards, so no copies can fit round it.", text(leaf))
        }
        Step::NoRoom { leaf, span } => format!(
            "{} steps inside the span {span} that is filled so far, so no copies can fit round it.",
            text(leaf)
        ),
        Step::Gap { leaf, span, count, next } => {
            let gap = match count {
                1 => "no gap".into(),
                _ => format!(
                    "room for {count} copies of the span {span}, which gives {count}:{span}"
                ),
            };
            let hole = match count * span {
                end if end == leaf.stride => String::new(),
                end => format!(", and leaves a hole at {end}"),
            };
            format!("{} leaves {gap}{hole}. The span becomes {next}.", text(leaf))
        }
        Step::Continues { leaf: leaf @ Weighted { extent, weight, .. }, run } => format!(
            "{} extends the run of offsets to 0..{run}, which gives {extent}:{weight}.",
            name(leaf)
        ),
        Step::LeftOut { leaf, run } => {
            format!("{} does not continue the run 0..{run}, and is left out.", name(leaf))
        }
        Step::Backwards { leaf } => stuck(leaf, "runs backwards"),
        Step::Idle { leaf } => {
            format!("{} does not move the offset, so its coordinate is taken as 0.", name(leaf))
        }
        Step::NoMultiple { leaf, previous } => {
            stuck(leaf, &format!("has a stride that is no multiple of {}", previous.stride))
        }
        Step::Inside { leaf, previous } => stuck(leaf, &format!("steps inside {}", name(previous))),
        Step::Places { leaf, previous: Weighted { weight: 0, .. }, count } => {
            format!("No leaf steps by less than {}, which gives {count}:0.", leaf.stride)
        }
        Step::Places { leaf: Weighted { stride, .. }, previous, count } => format!(
            "{} has {count} places below the stride {stride}, which gives {count}:{}.",
            name(previous),
            previous.weight
        ),
        Step::LastLeaf { leaf: Weighted { extent, weight: 0, .. } } => {
            format!("No leaf moves the offset, which gives {extent}:0.")
        }
        Step::LastLeaf { leaf: leaf @ Weighted { extent, weight, .. } } => {
            format!("{} is the last leaf, which gives {extent}:{weight}.", name(leaf))
        }
        Step::Repeats { mode, size, target, count: Some(count) } => {
            format!(
                "Mode {mode} has size {size}, which goes into {target} with a count of {count}."
            )
        }
        Step::Repeats { mode, size, target, count: None } => {
            format!("Mode {mode} has size {size}, and whole copies of that do not make {target}.")
        }
    }
}
