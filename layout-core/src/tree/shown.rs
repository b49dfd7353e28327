//! Writing operands into an error, which keeps only their text.

use super::{Part, Prefix, Side, Tree};
use crate::text::Text;
use crate::{Error, Swizzle};

/// An operand, borrowed for printing.
#[derive(Clone, Copy)]
pub(crate) enum Shown<'a> {
    Int(i64),
    /// Notation that is already written.
    Text(&'a str),
    Ints(&'a [usize]),
    Tuple(Part<'a>),
    /// Two coordinates, with `:` between them.
    Both(Part<'a>, Part<'a>),
    Tiler(Part<'a>),
    Layout(&'a Option<Prefix>, &'a Tree),
    Swizzle(Swizzle),
}

impl Shown<'_> {
    const fn write(self, text: &mut Text) {
        match self {
            Self::Int(value) => text.push_int(value),
            Self::Text(written) => text.push(written),
            Self::Ints(values) => each!(i in 0, values.len() => {
                say!(text, if i == 0 { "{}" } else { ",{}" }, values[i]);
            }),
            Self::Tuple(part) => part.write(Side::Tuple, None, text),
            Self::Both(first, second) => {
                first.write(Side::Tuple, None, text);
                text.push(":");
                second.write(Side::Tuple, None, text);
            }
            Self::Tiler(part) => part.write_tiler(text),
            Self::Layout(prefix, tree) => {
                if let Some(prefix) = prefix {
                    prefix.write(text);
                }
                tree.root().write_layout(None, text);
            }
            Self::Swizzle(swizzle) => swizzle.write(text),
        }
    }
}

impl Error {
    /// Attaches the coordinate of a carry, or the tiler that was probably meant.
    #[cold]
    #[inline(never)]
    pub(crate) const fn with_note(mut self, note: Shown<'_>) -> Self {
        let mut text = Text::new();
        note.write(&mut text);
        self.set_note(text.as_str());
        self
    }

    /// Names the operation, in place of any that it was built from.
    #[cold]
    #[inline(never)]
    pub(crate) const fn during(mut self, name: &'static &str, operands: &[Shown<'_>]) -> Self {
        self = self.named(name);
        each!(i in 0, operands.len() => {
            let (mut text, mut later) = (Text::new(), Text::new());
            operands[i].write(&mut text);
            each!(j in i + 1, operands.len() => { operands[j].write(&mut later) });
            self.push_operand(text.as_str(), operands.len() - 1 - i, later.as_str().len());
        });
        self
    }
}
