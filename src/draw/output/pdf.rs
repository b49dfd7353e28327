//! A scene as one page of PDF, set in the Courier that every reader has.

use std::prelude::rust_2024::*;

use pdf_writer::{Content, Finish, Name, Pdf, Ref, Str, TextStr};

use super::grouped;
use crate::draw::DrawError;
use crate::draw::palette::Color;
use crate::draw::scene::{Rect, Scene, Text};

/// Points for each unit of the scene, unless that passes the longest side that readers show.
const POINTS: f32 = 0.75;
const LONGEST: f32 = 14400.0;

/// The width of each of Courier's characters, in ems.
const ADVANCE: f32 = 0.6;

/// Regular, then bold.
const FONTS: [Name<'static>; 2] = [Name(b"Courier"), Name(b"Courier-Bold")];

pub(in crate::draw) fn render(scene: &Scene) -> Result<Vec<u8>, DrawError> {
    let unit = POINTS.min(LONGEST / scene.width.max(scene.height) as f32);
    let [width, height] = [scene.width, scene.height].map(|side| side as f32 * unit);
    let mut content = Content::new();
    content.transform([unit, 0.0, 0.0, -unit, 0.0, height]);
    draw_shapes(&mut content, scene);
    draw_texts(&mut content, scene)?;

    let [catalog, pages, page, stream, info, regular, bold] = [1, 2, 3, 4, 5, 6, 7].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let mut sheet = pdf.page(page);
    sheet.parent(pages).media_box(pdf_writer::Rect::new(0.0, 0.0, width, height)).contents(stream);
    sheet.resources().fonts().pairs(FONTS.into_iter().zip([regular, bold]));
    sheet.finish();
    for (name, font) in FONTS.into_iter().zip([regular, bold]) {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.document_info(info).title(TextStr(&scene.title));
    pdf.stream(stream, &content.finish());
    Ok(pdf.finish())
}

fn draw_shapes(content: &mut Content, scene: &Scene) {
    let trace = |content: &mut Content, rects: Vec<Rect>| {
        for Rect { x, y, width, height } in rects {
            content.rect(x as f32, y as f32, width as f32, height as f32);
        }
    };
    for (color, rects) in grouped(scene.fills.iter().copied()) {
        let [red, green, blue] = fractions(color);
        trace(content.set_fill_rgb(red, green, blue), rects);
        content.fill_nonzero();
    }
    for (pen, rects) in grouped(scene.strokes.iter().copied()) {
        let [red, green, blue] = fractions(pen.color);
        trace(content.set_stroke_rgb(red, green, blue).set_line_width(pen.width as f32), rects);
        content.stroke();
    }
}

fn draw_texts(content: &mut Content, scene: &Scene) -> Result<(), DrawError> {
    content.begin_text();
    for (font, texts) in grouped(scene.texts.iter().map(|text| (text.font, text))) {
        let ([red, green, blue], size) = (fractions(font.color), font.size as f32);
        content.set_fill_rgb(red, green, blue).set_font(FONTS[usize::from(font.bold)], size);
        for Text { x, y, text, .. } in texts {
            let bytes = text.chars().map(latin_1).collect::<Result<Vec<_>, _>>()?;
            let before =
                bytes.len() as f32 * ADVANCE * size * [0.0, 0.5, 1.0][font.anchor as usize];
            let (x, y) = (*x as f32, *y as f32);
            // The page is flipped, so that y runs down as in the scene, and each text flips back.
            content.set_text_matrix(if font.turned {
                [0.0, -1.0, -1.0, 0.0, x, y + before]
            } else {
                [1.0, 0.0, 0.0, -1.0, x - before, y]
            });
            content.show(Str(&bytes));
        }
    }
    content.end_text();
    Ok(())
}

fn fractions(color: Color) -> [f32; 3] {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

/// WinAnsi agrees with Latin-1 on everything but control characters, and a scene has none.
fn latin_1(character: char) -> Result<u8, DrawError> {
    u8::try_from(character).map_err(|_| DrawError::NotInFont { character })
}
