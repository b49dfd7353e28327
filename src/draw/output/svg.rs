//! A scene as SVG.

use std::fmt::{self, Write};

use super::grouped;
use crate::draw::palette::PAPER;
use crate::draw::scene::{Rect, Scene, Text};

const FONTS: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace";

pub(in crate::draw) struct Svg<'a>(pub(in crate::draw) &'a Scene);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scene { title, width, height, fills, strokes, texts, .. } = self.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" role="img">"#
        )?;
        writeln!(f, "<title>{}</title>", Escaped(title))?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#{PAPER}"/>"##)?;

        // Smoothed edges would leave seams between the dots of an overview.
        writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
        for (color, rects) in grouped(fills.iter().copied()) {
            writeln!(f, r##"<path fill="#{color}" d="{}"/>"##, Outlines(&rects))?;
        }
        for (pen, rects) in grouped(strokes.iter().copied()) {
            let (color, width, path) = (pen.color, pen.width, Outlines(&rects));
            writeln!(
                f,
                r##"<path fill="none" stroke="#{color}" stroke-width="{width}" d="{path}"/>"##
            )?;
        }
        writeln!(f, "</g>")?;

        for (font, texts) in grouped(texts.iter().map(|text| (text.font, text))) {
            let (size, color) = (font.size, font.color);
            let anchor = ["start", "middle", "end"][font.anchor as usize];
            let weight = if font.bold { r#" font-weight="bold""# } else { "" };
            writeln!(
                f,
                r##"<g font-size="{size}" fill="#{color}" text-anchor="{anchor}"{weight}>"##
            )?;
            for Text { x, y, text, .. } in texts {
                write!(f, r#"<text x="{x}" y="{y}""#)?;
                if font.turned {
                    write!(f, r#" transform="rotate(-90 {x} {y})""#)?;
                }
                writeln!(f, ">{}</text>", Escaped(text))?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

/// The data of a path round each rectangle.
struct Outlines<'a>(&'a [Rect]);

impl fmt::Display for Outlines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&Rect { x, y, width, height }| match (width, height) {
            (_, 0) => write!(f, "M{x} {y}h{width}"),
            (0, _) => write!(f, "M{x} {y}v{height}"),
            _ => write!(f, "M{x} {y}h{width}v{height}H{x}z"),
        })
    }
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(c),
        })
    }
}
