//! The text of a linear layout. It is read by a `const fn`, which is how `layout!` takes it.
//!
//! ```text
//! layout  = [input {";" input} [";"]] ["->" "(" [output {"," output}] ")"]
//! input   = axis "=" "[" [basis {"," basis}] "]"
//! basis   = "[" [integer {"," integer}] "]"
//! output  = [axis "="] integer
//! ```

use core::str::FromStr;

use layout_core::notation::Span;
use layout_core::text::Text;
use layout_core::{display_by_write, each, say, tri};

use super::axes::SLOTS;
use super::layout::bit_length;
use super::{Axes, Axis, LinearLayout};
use crate::limits::MAX_TEXT;
use crate::{Error, ErrorKind, Quote};

/// `?` that marks the text from `start` to what was read last.
macro_rules! since {
    ($reader:ident, $start:expr, $result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error.at(Span::new($start, $reader.end))),
        }
    };
}

impl LinearLayout {
    /// [`FromStr`] for a `const fn`.
    ///
    /// # Errors
    /// If it is not the text of a linear layout. The error has the place.
    #[inline]
    pub const fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_TEXT {
            refuse!(TextTooLong);
        }
        // The outputs come last, or are known only from all the bases, so those are read twice.
        let (mut reader, mut reach) = (Reader::new(text), Reach { bits: [0; SLOTS], rank: None });
        tri!(reader.inputs(&mut reach, None));
        let mut outputs = Axes::NONE;
        if reader.eat(b"->") {
            outputs = tri!(reader.outputs());
        } else if reader.end == 0 {
            return Err(reader.unexpected(AN_AXIS));
        } else if let Some(rank) = reach.rank {
            each!(i in 0, rank => {
                outputs = tri!(outputs.with_bits(tri!(Axis::dim(i)), reach.bits[i]));
            });
        }
        if reader.next < text.len() {
            return Err(reader.unexpected("`;`, `->` or the end"));
        }
        let mut layout = Self::zero(Axes::NONE, outputs);
        tri!(Reader::new(text).inputs(&mut reach, Some(&mut layout)));
        Ok(layout)
    }

    #[inline]
    const fn write(&self, text: &mut Text) {
        let mut number = 0;
        while let Some(input) = self.inputs.get(number) {
            say!(text, if number > 0 { ";{}=[" } else { "{}=[" }, input.name());
            let columns = self.columns_of(input);
            each!(bit in 0, columns.len() => {
                text.push(if bit > 0 { ",[" } else { "[" });
                let mut place = 0;
                while let Some(output) = self.outputs.get(place) {
                    say!(text, if place > 0 { ",{}" } else { "{}" }, self.outputs.value(columns[bit], output));
                    place += 1;
                }
                text.push("]");
            });
            text.push("]");
            number += 1;
        }
        if self.len() == 0 || !self.outputs.are_dims() || !self.outputs.equals(&self.reach()) {
            text.push("->");
            self.outputs.write(text);
        }
    }
}

impl FromStr for LinearLayout {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

display_by_write!(LinearLayout, Debug);
display_by_write!(Axes, Debug);

const AN_AXIS: &str = "register, lane, warp, offset, block or dim0 to dim7";

/// The length of the bases, and the bits that each of their entries needs.
struct Reach {
    bits: [u32; SLOTS],
    rank: Option<usize>,
}

struct Reader<'a> {
    text: &'a str,
    /// Where the last token ended, and where the next starts.
    end: usize,
    next: usize,
}

impl<'a> Reader<'a> {
    #[inline]
    const fn new(text: &'a str) -> Self {
        let mut reader = Self { text, end: 0, next: 0 };
        reader.advance(0);
        reader
    }

    #[inline]
    const fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().split_at(self.next).1
    }

    /// Passes a token, and the spaces and invisible marks after it.
    #[inline]
    const fn advance(&mut self, length: usize) {
        (self.end, self.next) = (self.next + length, self.next + length);
        loop {
            self.next += match self.rest() {
                [b'\t'..=b'\r' | b' ', ..] => 1,
                [0xc2, 0xa0 | 0xad, ..] => 2,
                [0xe2, 0x80, 0x80..=0x8f | 0xaf, ..]
                | [0xe2, 0x81, 0xa0, ..]
                | [0xef, 0xbb, 0xbf, ..] => 3,
                _ => return,
            };
        }
    }

    /// The length of the word or number at the front.
    #[inline]
    const fn word(&self) -> usize {
        let (rest, mut length) = (self.rest(), 0);
        while length < rest.len() && (rest[length].is_ascii_alphanumeric() || rest[length] == b'_')
        {
            length += 1;
        }
        length
    }

    #[inline]
    const fn eat(&mut self, token: &[u8]) -> bool {
        let found = matches!(self.rest().split_at_checked(token.len()), Some((front, _)) if front.eq_ignore_ascii_case(token));
        if found {
            self.advance(token.len());
        }
        found
    }

    #[inline]
    const fn unexpected(&self, expected: &'static str) -> Error {
        let (rest, mut length) = (self.text.split_at(self.next).1, self.word());
        while length < rest.len() && (length == 0 || !rest.is_char_boundary(length)) {
            length += 1;
        }
        let found = Quote::start_of(rest.split_at(length).0);
        Error::new(ErrorKind::Syntax { expected, found })
            .at(Span::new(self.next, self.next + length))
    }

    #[inline]
    const fn expect(&mut self, token: &[u8], expected: &'static str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// Passes the comma after an entry of a list, which may be left out before its end.
    #[inline]
    const fn comma(&mut self, close: u8) -> Result<(), Error> {
        match self.rest() {
            [next, ..] if *next == close => Ok(()),
            _ => self.expect(b",", if close == b']' { "`,` or `]`" } else { "`,` or `)`" }),
        }
    }

    /// `axis =`.
    #[inline]
    const fn axis(&mut self) -> Result<Axis, Error> {
        each!(slot in 0, SLOTS => {
            let name = Axis::in_slot(slot).name();
            if self.word() == name.len() && self.eat(name.as_bytes()) {
                tri!(self.expect(b"=", "`=`"));
                return Ok(Axis::in_slot(slot));
            }
        });
        Err(self.unexpected(AN_AXIS))
    }

    #[inline]
    const fn integer(&mut self) -> Result<u64, Error> {
        let digits = self.text.split_at(self.next).1.split_at(self.word()).0;
        let Ok(value) = u64::from_str_radix(digits, 10) else {
            return Err(self.unexpected("an integer from 0 to 2^63"));
        };
        self.advance(digits.len());
        Ok(value)
    }

    /// Notes the `reach` of the bases, and adds them to a `layout` whose outputs are known.
    #[inline]
    const fn inputs(
        &mut self,
        reach: &mut Reach,
        mut layout: Option<&mut LinearLayout>,
    ) -> Result<(), Error> {
        while self.word() > 0 {
            let (start, input) = (self.next, tri!(self.axis()));
            if let Some(layout) = &mut layout {
                since!(self, start, layout.add_input(input));
            }
            tri!(self.expect(b"[", "a list of bases, as in [[0,1],[2,0]]"));
            while !self.eat(b"]") {
                let (start, mut basis, mut rank) = (self.next, [0; SLOTS], 0);
                tri!(self.expect(b"[", "a basis, as in [0,1]"));
                while !self.eat(b"]") {
                    if rank == SLOTS {
                        return Err(self.unexpected("`]`"));
                    }
                    basis[rank] = tri!(self.integer());
                    if bit_length(basis[rank]) > reach.bits[rank] {
                        reach.bits[rank] = bit_length(basis[rank]);
                    }
                    rank += 1;
                    tri!(self.comma(b']'));
                }
                if reach.rank.is_none() {
                    reach.rank = Some(rank);
                }
                if let Some(layout) = &mut layout {
                    since!(self, start, layout.push(input, basis.split_at(rank).0));
                }
                tri!(self.comma(b']'));
            }
            if !self.eat(b";") {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    const fn outputs(&mut self) -> Result<Axes, Error> {
        let (mut outputs, mut first_free) = (Axes::NONE, 0);
        tri!(self.expect(b"(", "the outputs, as in (16,8) or (offset=128)"));
        while !self.eat(b")") {
            let start = self.next;
            let axis = match self.rest() {
                [letter, ..] if letter.is_ascii_alphabetic() => tri!(self.axis()),
                _ => since!(self, start, Axis::dim(outputs.count())),
            };
            // The entries of a basis follow this order, so another would be misread.
            if axis.slot() < first_free {
                (self.next, self.end) = (start, start);
                return Err(self.unexpected("each output once, in the order register, lane, warp, offset, block, dim0, dim1"));
            }
            let extent = tri!(self.integer());
            (outputs, first_free) =
                (since!(self, start, outputs.and(axis, extent)), axis.slot() + 1);
            tri!(self.comma(b')'));
        }
        Ok(outputs)
    }
}
