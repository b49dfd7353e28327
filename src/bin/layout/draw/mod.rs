//! `layout draw`.

mod arguments;
mod atoms;
mod subjects;

use std::env;
use std::io::{self, IsTerminal, Write};

pub(crate) use arguments::Arguments;
use layout_dsl::draw::{DrawError, Picture};

use crate::failure::Failure;

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut picture = match &arguments.subjects[..] {
        subjects if arguments.gemm => subjects::gemm(arguments, subjects)?,
        [subject] => subjects::picture(arguments, subject)?,
        subjects => {
            let pictures = subjects.iter().map(|subject| subjects::picture(arguments, subject));
            let per_row = arguments.per_row.map_or(usize::MAX, usize::from);
            Picture::rows_of(per_row, pictures.collect::<Result<Vec<_>, _>>()?)
        }
    };
    if let Some(title) = &arguments.title {
        picture = picture.title(title);
    }
    if let Some(scale) = arguments.scale {
        picture = picture.png_scale(scale);
    }
    match &arguments.output {
        Some(path) => picture.save(path)?,
        None if wants_color() => out.write_all(picture.to_ansi().as_bytes())?,
        None => write!(out, "{picture}")?,
    }
    Ok(())
}

fn wants_color() -> bool {
    let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdout().is_terminal() && !is_declined && !is_dumb
}

impl From<DrawError> for Failure {
    fn from(error: DrawError) -> Self {
        Self::refused(error)
    }
}
