//! The finished picture, and the formats it can be written in.

use std::fmt;
use std::path::Path;
use std::prelude::rust_2024::*;

use super::DrawError;
use super::model::{Key, Part, printable};
use super::output::{file, latex, svg, terminal};
use super::scene::Scene;

/// A finished picture, to combine with others or to write out. It prints as a table of plain text.
#[derive(Clone, PartialEq)]
#[must_use]
pub struct Picture {
    pub(super) title: String,
    /// Lines under the title.
    pub(super) notes: Vec<String>,
    pub(super) parts: Vec<Part>,
    pub(super) per_row: usize,
    pub(super) legend: Vec<Key>,
    #[cfg(feature = "png")]
    pub(super) png_scale: Option<f32>,
}

impl Picture {
    pub(super) fn new(title: String, parts: Vec<Part>, per_row: usize, legend: Vec<Key>) -> Self {
        Self {
            title,
            notes: Vec::new(),
            parts,
            per_row,
            legend,
            #[cfg(feature = "png")]
            png_scale: None,
        }
    }

    /// Pictures side by side.
    pub fn row(pictures: impl IntoIterator<Item = Self>) -> Self {
        Self::rows_of(usize::MAX, pictures)
    }

    /// Pictures one under another.
    pub fn column(pictures: impl IntoIterator<Item = Self>) -> Self {
        Self::rows_of(1, pictures)
    }

    /// Pictures in rows of `count`. A legend that they all have is shown once.
    ///
    /// ```
    /// # use layout_dsl::draw::{Grid, Picture};
    /// let by_columns = Grid::new(&"(2,3):(1,2)".parse()?).draw()?;
    /// let by_rows = Grid::new(&"(2,3):(3,1)".parse()?).draw()?;
    /// let both = Picture::rows_of(2, [by_columns, by_rows]).title("Two orders");
    /// assert!(both.to_svg().contains("Two orders"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If `count` is 0.
    #[track_caller]
    pub fn rows_of(count: usize, pictures: impl IntoIterator<Item = Self>) -> Self {
        assert!(count > 0, "cannot set pictures in rows of 0: a row holds at least 1");
        let mut pictures = Vec::from_iter(pictures);
        let mut legend = pictures.first().map_or_else(Vec::new, |first| first.legend.clone());
        legend.retain(|key| pictures.iter().all(|picture| picture.legend.contains(key)));
        for picture in &mut pictures {
            picture.legend.retain(|key| !legend.contains(key));
        }
        let parts = pictures.into_iter().map(Part::Picture).collect();
        Self::new(String::new(), parts, count, legend)
    }

    /// Replaces the title. An empty one takes no room.
    pub fn title(self, title: &str) -> Self {
        Self { title: printable(title), ..self }
    }

    /// Adds a line of small type under the title.
    pub fn note(mut self, note: &str) -> Self {
        self.notes.push(printable(note));
        self
    }

    /// The number of its cells, an overview's dots included, which tells the work to write it out.
    pub fn cell_count(&self) -> usize {
        let cells = |part: &Part| match part {
            Part::Table(table) => {
                table.panels.iter().flatten().map(|panel| panel.cells.len()).sum()
            }
            Part::Picture(picture) => picture.cell_count(),
        };
        self.parts.iter().map(cells).sum()
    }

    /// An SVG document, in which the numbers are text that can be searched and copied.
    pub fn to_svg(&self) -> String {
        svg::Svg(&Scene::of(self)).to_string()
    }

    /// Sets the pixels of a PNG for each unit of the SVG. It is 2 otherwise, or 1 for a large one.
    #[cfg(feature = "png")]
    pub fn png_scale(self, scale: f32) -> Self {
        Self { png_scale: Some(scale), ..self }
    }

    /// A PNG file. Its font is built in, so it needs none installed.
    ///
    /// # Errors
    /// If it would have no pixels, or more than [`MAX_PIXELS`](super::MAX_PIXELS).
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        super::output::png::render(&Scene::of(self), self.png_scale)
    }

    /// A PDF of one page that fits the picture. Its text is Courier, and can be searched.
    ///
    /// # Errors
    /// If a title or label has a character beyond Latin-1.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self) -> Result<Vec<u8>, DrawError> {
        super::output::pdf::render(&Scene::of(self))
    }

    /// Prints the SVG between the marks that make evcxr, Jupyter's Rust kernel, show it inline. That
    /// kernel calls it on the value of a cell.
    pub fn evcxr_display(&self) {
        std::println!("EVCXR_BEGIN_CONTENT image/svg+xml\n{}EVCXR_END_CONTENT", self.to_svg());
    }

    /// A LaTeX document of the `standalone` class that draws it with TikZ.
    pub fn to_latex(&self) -> String {
        latex::Latex(&Scene::of(self)).to_string()
    }

    /// The table that it prints as, in 24-bit terminal colours. Neither has the overview.
    pub fn to_ansi(&self) -> String {
        terminal::render(self, true)
    }

    /// Writes a file in the format that its ending names: `.svg`, `.png`, `.pdf`, `.tex` or `.txt`.
    /// An earlier file is replaced all at once, so a failure leaves it whole.
    ///
    /// # Errors
    /// For another ending, a picture that the format refuses, or a file that cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), DrawError> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let contents = match ending.to_str() {
            Some("svg") => self.to_svg().into_bytes(),
            #[cfg(feature = "png")]
            Some("png") => self.to_png()?,
            #[cfg(feature = "pdf")]
            Some("pdf") => self.to_pdf()?,
            Some("tex") => self.to_latex().into_bytes(),
            Some("txt") => self.to_string().into_bytes(),
            _ => return Err(DrawError::UnknownFormat { path: path.into() }),
        };
        file::replace(path, &contents).map_err(|error| DrawError::Write {
            path: path.into(),
            kind: error.kind(),
            reason: error.to_string(),
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::render(self, false))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}
