//! A scene as PNG, by way of its SVG.

use std::prelude::rust_2024::*;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::svg::Svg;
use crate::draw::scene::Scene;
use crate::draw::{DrawError, MAX_PIXELS};

/// DejaVu Sans Mono, whatever is installed.
struct BuiltInFont;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);

impl FontResolver for BuiltInFont {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.weight() > 500 { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let file =
            if key == BOLD { dejavu::sans_mono::bold() } else { dejavu::sans_mono::regular() };
        Some(FontData::new(file, 0))
    }
}

pub(in crate::draw) fn render(scene: &Scene, scale: Option<f32>) -> Result<Vec<u8>, DrawError> {
    let is_large = scene.width.saturating_mul(scene.height) > MAX_PIXELS as i64 / 16;
    let scale = scale.unwrap_or(if is_large { 1.0 } else { 2.0 });
    let [width, height] =
        [scene.width, scene.height].map(|side| (side as f32 * scale).ceil() as u64);
    let refusal = DrawError::BadImageSize { width, height };
    if width.max(1).saturating_mul(height.max(1)) > MAX_PIXELS as u64 {
        return Err(refusal);
    }
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or(refusal.clone())?;
    let resolvers = Resolvers { font: &BuiltInFont, ..Resolvers::default() };
    // The SVG is our own, so only its size can be refused.
    let tree = Tree::from_str(&Svg(scene).to_string(), &Options::default(), &resolvers)
        .map_err(|_| refusal.clone())?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|_| refusal)
}
