//! Drawing one entry of a legend.

use std::prelude::rust_2024::*;

use super::table::outline;
use super::{Anchor, Font, Rect, Scene};
use crate::draw::model::{Key, width};
use crate::draw::palette::{BLANK, Color, INK, RAMP_STEPS};

const HEIGHT: i64 = 16;

pub(super) fn draw(key: &Key, room: i64) -> Scene {
    let mut scene = Scene::default();
    let sample = Rect { x: 0, y: 0, width: 30, height: HEIGHT };
    match key {
        Key::Swatches { meaning, swatches } => {
            scene.paragraph(meaning, Font::NOTE, room);
            let font = Font::TICK;
            let longest = swatches.iter().map(|(_, label)| width(label)).max().unwrap_or(0);
            let pitch = font.span(longest).max(13) + 7;
            // Rows of a power of two keep the tints of a hue together.
            let (top, per_row) = (scene.height + 1, 1 << (room / pitch).max(1).ilog2());
            for (i, (color, label)) in (0..).zip(swatches) {
                let (x, y) = (i % per_row * pitch, top + i / per_row * (HEIGHT + 1));
                scene.fill(*color, Rect { x, y, width: pitch - 1, height: HEIGHT });
                scene.write(
                    x + pitch / 2,
                    y + HEIGHT / 2,
                    Font { color: color.ink(), ..font },
                    label,
                );
            }
        }
        Key::Ramp { meaning, lowest, highest } => {
            scene.write(0, HEIGHT / 2, Font::NOTE, meaning);
            scene.write(scene.width + 12, HEIGHT / 2, Font::NOTE, &lowest.to_string());
            let left = scene.width + 5;
            for step in 0..RAMP_STEPS {
                let rect = Rect { x: left + 2 * step as i64, y: 2, width: 2, height: HEIGHT - 4 };
                scene.fill(Color::ramp(step), rect);
            }
            let font = Font { anchor: Anchor::Start, ..Font::NOTE };
            scene.write(scene.width + 5, HEIGHT / 2, font, &highest.to_string());
        }
        Key::Mark { meaning, mark } => {
            scene.fill(BLANK, sample);
            outline(&mut scene, *mark, sample);
            scene.place(caption(meaning, room - 38), 38, 0);
        }
        Key::Sample { meaning, color } => {
            scene.fill(*color, sample);
            scene.place(caption(meaning, room - 38), 38, 0);
        }
        Key::Joined { meaning } => {
            scene.fill(Color::category(0, 8), Rect { width: 44, ..sample });
            scene.write(22, HEIGHT / 2, Font { color: INK, ..Font::TICK }, "V0 V1");
            scene.place(caption(meaning, room - 52), 52, 0);
        }
    }
    scene
}

fn caption(text: &str, room: i64) -> Scene {
    let mut scene = Scene::default();
    scene.paragraph(text, Font::NOTE, room);
    scene
}
