//! `layout draw`.

mod arguments;
mod subjects;

use std::env;
use std::io::{self, IsTerminal, Write};

pub(crate) use arguments::Draw;
use layout_dsl::draw::Picture;

use crate::failure::Result;

/// The most cells of all subjects together. Each takes about half a kilobyte to write out.
const MAX_CELLS: usize = 1 << 20;

impl Draw {
    pub(crate) fn run(&self, out: &mut impl Write) -> Result {
        let mut picture = match &self.subjects[..] {
            _ if self.gemm => self.gemm()?,
            [subject] => self.picture(subject)?,
            _ => self.several()?,
        };
        picture = self.title.as_deref().into_iter().fold(picture, Picture::title);
        picture = self.scale.into_iter().fold(picture, Picture::png_scale);
        match &self.output {
            Some(path) => Ok(picture.save(path)?),
            None if wants_color() => Ok(out.write_all(picture.to_ansi().as_bytes())?),
            None => Ok(write!(out, "{picture}")?),
        }
    }

    fn several(&self) -> Result<Picture> {
        let (mut pictures, mut cells) = (Vec::new(), 0);
        for (subject, count) in self.subjects.iter().zip(1..) {
            let picture = self.picture(subject)?;
            cells += picture.cell_count();
            if cells > MAX_CELLS {
                let limit = format!("the limit for one picture is {MAX_CELLS}");
                Err(format!(
                    "cannot draw the {cells} cells of the first {count} subjects: {limit}"
                ))?;
            }
            pictures.push(picture);
        }
        Ok(Picture::rows_of(self.per_row.map_or(usize::MAX, usize::from), pictures))
    }
}

fn wants_color() -> bool {
    let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdout().is_terminal() && !is_declined && !is_dumb
}
