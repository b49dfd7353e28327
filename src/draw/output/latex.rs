//! A scene as a LaTeX document that draws it with TikZ.

use std::fmt::{self, Write};

use super::grouped;
use crate::draw::scene::{Rect, Scene, Text};

/// Points for each unit of the scene, unless that passes TeX's largest length.
const POINTS: f64 = 0.75;
const LONGEST: f64 = 14000.0;

const PREAMBLE: &str = r"\documentclass{standalone}
\usepackage{fix-cm}
\usepackage{tikz}
\begin{document}
\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=0pt]";

pub(in crate::draw) struct Latex<'a>(pub(in crate::draw) &'a Scene);

impl fmt::Display for Latex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scene = self.0;
        let unit = POINTS.min(LONGEST / scene.width.max(scene.height) as f64);
        let points = |length: i64| (length as f64 * unit * 100.0).round() / 100.0;
        let rectangle = |f: &mut fmt::Formatter<'_>, command: &str, rect: Rect| {
            let Rect { x, y, width, height } = rect;
            let [x, y, width, height] = [x, y, width, height].map(points);
            writeln!(f, r"\{command} ({x},{y}) rectangle +({width},{height});")
        };
        writeln!(f, "{PREAMBLE}")?;
        rectangle(
            f,
            "useasboundingbox",
            Rect { x: 0, y: 0, width: scene.width, height: scene.height },
        )?;
        for (color, rects) in grouped(scene.fills.iter().copied()) {
            writeln!(f, r"\definecolor{{paint}}{{HTML}}{{{color}}}")?;
            rects.into_iter().try_for_each(|rect| rectangle(f, "fill[paint]", rect))?;
        }
        for (pen, rects) in grouped(scene.strokes.iter().copied()) {
            writeln!(f, r"\definecolor{{paint}}{{HTML}}{{{}}}", pen.color)?;
            writeln!(f, r"\tikzset{{pen/.style={{paint,line width={}pt}}}}", points(pen.width))?;
            rects.into_iter().try_for_each(|rect| rectangle(f, "draw[pen]", rect))?;
        }
        for (font, texts) in grouped(scene.texts.iter().map(|text| (text.font, text))) {
            // Computer Modern is narrower than the font that the scene was measured for.
            let size = (points(font.size) * 11.0).round().max(1.0) / 10.0;
            let anchor = ["base west", "base", "base east"][font.anchor as usize];
            let weight = if font.bold { r"\bfseries" } else { "" };
            let angle = if font.turned { 90 } else { 0 };
            writeln!(f, r"\definecolor{{paint}}{{HTML}}{{{}}}", font.color)?;
            writeln!(
                f,
                r"\tikzset{{type/.style={{text=paint,anchor={anchor},rotate={angle},font=\fontsize{{{size}}}{{{size}}}\ttfamily{weight}}}}}"
            )?;
            for Text { x, y, text, .. } in texts {
                writeln!(
                    f,
                    r"\node[type] at ({},{}) {{{}}};",
                    points(*x),
                    points(*y),
                    Escaped(text)
                )?;
            }
        }
        writeln!(f, "\\end{{tikzpicture}}\n\\end{{document}}")
    }
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' => {
                write!(f, r"\symbol{{{}}}", u32::from(c))
            }
            // A backtick would make a ligature with the character before it.
            '`' => f.write_str("{}`"),
            '×' => f.write_str(r"$\times$"),
            char::REPLACEMENT_CHARACTER => f.write_char('?'),
            _ => f.write_char(c),
        })
    }
}
