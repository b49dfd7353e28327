//! Gluon's calls and the IR's attributes, which are both names with lists of fields.

use std::prelude::rust_2024::*;
use std::rc::Rc;

use layout_core::notation::Span;

use crate::limits::{MAX_NESTING, MAX_TEXT};
use crate::{Error, ErrorKind, Quote};

/// A value and its text.
#[derive(Clone)]
pub(super) struct Value<'t> {
    kind: Kind<'t>,
    text: &'t str,
    span: Span,
}

#[derive(Clone)]
enum Kind<'t> {
    Int(u64),
    List(Rc<[Value<'t>]>),
    Record(Rc<Record<'t>>),
    /// A tensor's type, with its shape and its layout.
    Type(Rc<[u64]>, Rc<Value<'t>>),
    /// `true`, `None`, or a name that nothing defines.
    Word,
}

/// `Name(field, key=field)` or `#ttg.name<{key = field}>`.
pub(super) struct Record<'t> {
    pub(super) name: &'t str,
    pub(super) span: Span,
    fields: Vec<(Option<Value<'t>>, Value<'t>)>,
}

/// A [`Record`] whose fields have been matched with its parameters.
pub(super) struct Fields<'r, 't> {
    record: &'r Record<'t>,
    bound: Vec<(&'static str, &'r Value<'t>)>,
}

/// Whether `key` is one of the `|`-separated `names`, in snake case or camel case.
fn is_among(key: &str, names: &str) -> bool {
    let letters = |name: &str| Vec::from_iter(name.bytes().filter(|&byte| byte != b'_'));
    names.split('|').any(|name| letters(name).eq_ignore_ascii_case(&letters(key)))
}

impl<'t> Record<'t> {
    /// Binds the fields as Python would. `usage` lists the parameters in Gluon's order, and
    /// `others` those that only the IR or an earlier version has. `|` separates synonyms.
    pub(super) fn bind(
        &self,
        usage: &'static str,
        others: &'static str,
    ) -> Result<Fields<'_, 't>, Error> {
        let mut bound = Vec::new();
        for (position, (key, value)) in self.fields.iter().enumerate() {
            let names = match key {
                Some(key) => usage
                    .split(", ")
                    .chain(others.split(", "))
                    .find(|names| is_among(key.text, names)),
                None => usage.split(", ").nth(position),
            };
            let culprit = key.as_ref().unwrap_or(value);
            let names = names.ok_or_else(|| culprit.unexpected(usage))?;
            if bound.iter().any(|&(earlier, _)| earlier == names) {
                return Err(culprit.unexpected("each field once"));
            }
            bound.push((names, value));
        }
        Ok(Fields { record: self, bound })
    }

    pub(super) fn unexpected(&self, expected: &'static str) -> Error {
        syntax(expected, self.name, self.span)
    }
}

impl<'r, 't> Fields<'r, 't> {
    pub(super) fn optional(&self, name: &str) -> Option<&'r Value<'t>> {
        let found = self.bound.iter().find(|(names, _)| names.split('|').any(|own| own == name));
        found.map(|&(_, value)| value).filter(|value| value.text != "None")
    }

    pub(super) fn get(&self, name: &'static str) -> Result<&'r Value<'t>, Error> {
        let missing = ErrorKind::WrongOperand { expected: name, found: "no such field" };
        self.optional(name).ok_or(Error::new(missing).at(self.record.span))
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Error> {
        self.optional(name).map_or(Ok(false), |value| match value.text {
            "true" | "True" => Ok(true),
            "false" | "False" => Ok(false),
            _ => Err(value.unexpected("true or false")),
        })
    }
}

impl<'t> Value<'t> {
    pub(super) fn unexpected(&self, expected: &'static str) -> Error {
        syntax(expected, self.text, self.span)
    }

    /// The integer, if it is as `expected`.
    pub(super) fn int_where(
        &self,
        expected: &'static str,
        is_right: impl Fn(u64) -> bool,
    ) -> Result<u64, Error> {
        match self.kind {
            Kind::Int(value) if is_right(value) => Ok(value),
            _ => Err(self.unexpected(expected)),
        }
    }

    pub(super) fn power(&self) -> Result<u64, Error> {
        self.int_where("a power of two", u64::is_power_of_two)
    }

    pub(super) fn list(&self) -> Result<&[Self], Error> {
        let Kind::List(entries) = &self.kind else { return Err(self.unexpected("a list")) };
        Ok(entries)
    }

    /// A list with an entry for each of `rank` dimensions.
    fn per_dim(&self, rank: usize) -> Result<&[Self], Error> {
        match self.list()? {
            entries if entries.len() == rank => Ok(entries),
            entries => {
                Err(Error::new(ErrorKind::RankMismatch { found: entries.len(), expected: rank })
                    .at(self.span))
            }
        }
    }

    pub(super) fn powers(&self, rank: usize) -> Result<Vec<u64>, Error> {
        self.per_dim(rank)?.iter().map(Self::power).collect()
    }

    /// Every dimension once.
    pub(super) fn order(&self, rank: usize) -> Result<Vec<usize>, Error> {
        self.per_dim(rank)?.iter().try_fold(Vec::new(), |mut order, entry| {
            let is_new = |dim| dim < rank as u64 && !order.contains(&(dim as usize));
            order.push(entry.int_where("each dimension once, from 0", is_new)? as usize);
            Ok(order)
        })
    }

    pub(super) fn bases(&self) -> Result<Vec<Vec<u64>>, Error> {
        let entry = |entry: &Self| entry.int_where("a coordinate", |value| value < 1 << 62);
        self.list()?.iter().map(|basis| basis.list()?.iter().map(entry).collect()).collect()
    }

    pub(super) fn record(&self) -> Result<&Record<'t>, Error> {
        match &self.kind {
            Kind::Record(record) => Ok(record),
            Kind::Word => {
                Err(self.unexpected("a layout, or an alias whose definition is pasted before it"))
            }
            _ => Err(self.unexpected("one of Triton's layouts")),
        }
    }

    /// The layout, and the shape if this is a tensor's type.
    pub(super) fn typed(&self) -> Result<(&Record<'t>, Option<&[u64]>), Error> {
        match &self.kind {
            Kind::Type(shape, layout) => Ok((layout.record()?, Some(shape))),
            _ => Ok((self.record()?, None)),
        }
    }
}

fn syntax(expected: &'static str, found: &str, span: Span) -> Error {
    Error::new(ErrorKind::Syntax { expected, found: Quote::start_of(found) }).at(span)
}

/// The one value that `text` is about: what follows the definitions, or else the only layout among
/// them that no other uses.
pub(super) fn subject(text: &str) -> Result<Value<'_>, Error> {
    if text.len() > MAX_TEXT {
        refuse!(TextTooLong);
    }
    let mut reader = Reader { text, next: 0, end: 0, depth: 0, deepest: 0, aliases: Vec::new() };
    reader.advance(0);
    while reader.definition() {}
    if !reader.rest().is_empty() {
        let value = reader.value()?;
        reader.eat(",");
        return if reader.rest().is_empty() {
            Ok(value)
        } else {
            Err(reader.unexpected("the end"))
        };
    }
    let is_layout = |alias: &&Alias<'_>| match &alias.value {
        Ok(value) => value.typed().is_ok(),
        Err(_) => true,
    };
    let mut unused = reader
        .aliases
        .iter()
        .filter(|alias| !alias.is_used && !alias.name.starts_with("#loc"))
        .filter(is_layout);
    match (unused.next(), unused.next()) {
        (Some(only), None) => only.value.clone(),
        _ => {
            Err(reader.unexpected("a last line with the alias or the tensor's type that is meant"))
        }
    }
}

struct Alias<'t> {
    name: &'t str,
    /// A refusal counts only if the alias is used, since a module defines much else.
    value: Result<Value<'t>, Error>,
    /// How deep the value nests, with the aliases in it.
    depth: usize,
    is_used: bool,
}

struct Reader<'t> {
    text: &'t str,
    /// Where the last token ended, and where the next starts.
    end: usize,
    next: usize,
    depth: usize,
    deepest: usize,
    aliases: Vec<Alias<'t>>,
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.next..]
    }

    /// Passes a token, and the spaces, invisible marks and comments after it.
    fn advance(&mut self, length: usize) {
        (self.end, self.next) = (self.next + length, self.next + length);
        loop {
            let rest = self
                .rest()
                .trim_start_matches(|c: char| c.is_whitespace() || layout_core::is_invisible(c));
            self.next = self.text.len() - rest.len();
            if !rest.starts_with("//") && !rest.starts_with("# ") {
                return;
            }
            self.next += rest.find(['\n', '\r']).unwrap_or(rest.len());
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    fn expect(&mut self, token: &str, expected: &'static str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// The number or dotted name at the front, with its `#` or `!`.
    fn word(&self) -> &'t str {
        let (rest, is_inner) =
            (self.rest(), |c: char| c.is_ascii_alphanumeric() || "_.".contains(c));
        let unmarked = rest.strip_prefix(['#', '!']).unwrap_or(rest);
        &rest[..rest.len() - unmarked.trim_start_matches(is_inner).len()]
    }

    fn take_word(&mut self) -> Value<'t> {
        let (start, word) = (self.next, self.word());
        self.advance(word.len());
        self.since(start, Kind::Word)
    }

    fn since(&self, start: usize, kind: Kind<'t>) -> Value<'t> {
        Value { kind, text: &self.text[start..self.end], span: Span::new(start, self.end) }
    }

    fn unexpected(&self, expected: &'static str) -> Error {
        let length = self.word().len().max(self.rest().chars().next().map_or(0, char::len_utf8));
        syntax(expected, &self.rest()[..length], Span::new(self.next, self.next + length))
    }

    /// `key =` or Python's `key: type =`, if that is next.
    fn key(&mut self) -> Option<Value<'t>> {
        let (before, key) = ((self.end, self.next), self.take_word());
        if self.eat(":") {
            self.take_word();
        }
        if !key.text.is_empty() && self.eat("=") {
            return Some(key);
        }
        (self.end, self.next) = before;
        None
    }

    /// Reads a definition, if one is next.
    fn definition(&mut self) -> bool {
        let Some(Value { text: name, .. }) = self.key() else { return false };
        (self.depth, self.deepest) = (0, 0);
        let value = self.value();
        if value.is_err() {
            self.advance(self.rest().find(['\n', '\r']).unwrap_or(self.rest().len()));
        }
        self.eat(";");
        self.aliases.push(Alias { name, value, depth: self.deepest, is_used: false });
        self.depth = 0;
        true
    }

    fn reach(&mut self, depth: usize) -> Result<(), Error> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_NESTING {
            return Err(Error::new(ErrorKind::TextTooDeep).at(Span::new(self.next, self.next)));
        }
        Ok(())
    }

    fn value(&mut self) -> Result<Value<'t>, Error> {
        self.depth += 1;
        self.reach(self.depth)?;
        let (start, word) = (self.next, self.word());
        let name = word.rsplit(['.', '#', '!']).next().unwrap_or(word);
        let kind = if word.is_empty() {
            let close =
                if self.eat("(") { ")" } else { self.expect("[", "a value").map(|()| "]")? };
            Kind::List(self.fields(close)?.into_iter().map(|(_, entry)| entry).collect())
        } else if word.starts_with(|c: char| c.is_ascii_digit()) {
            let value = word.parse().map_err(|_| self.unexpected("an integer below 2^64"))?;
            self.take_word();
            Kind::Int(value)
        } else {
            let span = self.take_word().span;
            match name {
                "tensor" | "memdesc" if self.eat("<") => self.tensor_type()?,
                // How Triton prints a constant of a kernel.
                "constexpr" if self.rest().starts_with(['[', '(']) => match self.value()?.list()? {
                    [only] => only.kind.clone(),
                    _ => return Err(syntax("one constant", word, span)),
                },
                _ if name.starts_with("Padded") || name.starts_with("padded") => {
                    return Err(syntax(
                        "a layout without padding, which is not linear",
                        name,
                        span,
                    ));
                }
                _ if self.eat("(") => {
                    Kind::Record(Record { name, span, fields: self.fields(")")? }.into())
                }
                _ if self.eat("<") => {
                    self.expect("{", "`{`")?;
                    let mut fields = self.fields("}")?;
                    self.eat(",");
                    fields.extend(self.fields(">")?);
                    Kind::Record(Record { name, span, fields }.into())
                }
                _ => match self.aliases.iter_mut().rfind(|alias| alias.name == word) {
                    Some(alias) => {
                        alias.is_used = true;
                        let (kind, depth) = (alias.value.clone()?.kind, alias.depth);
                        self.reach(self.depth + depth).map(|()| kind)?
                    }
                    None => Kind::Word,
                },
            }
        };
        self.depth -= 1;
        Ok(self.since(start, kind))
    }

    /// The values up to `close`, each with its key if it has one.
    fn fields(&mut self, close: &str) -> Result<Vec<(Option<Value<'t>>, Value<'t>)>, Error> {
        let mut fields = Vec::new();
        while !self.eat(close) {
            fields.push((if close == "]" { None } else { self.key() }, self.value()?));
            if !self.rest().starts_with(close) {
                self.expect(",", "`,` or the closing bracket")?;
            }
        }
        Ok(fields)
    }

    /// What follows the `<` of `tensor<16x8xf16, #layout>`.
    fn tensor_type(&mut self) -> Result<Kind<'t>, Error> {
        let extents = self.word().split('x').map_while(|extent| extent.parse().ok());
        let (shape, mut depth) = (extents.collect(), 0);
        // The element's type may have brackets and commas, as `!tt.ptr<f16, 1>` has.
        let element = self.rest().find(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            depth < 0 || depth == 0 && c == ','
        });
        self.advance(element.unwrap_or(self.rest().len()));
        self.expect(",", "`,` and the tensor's layout")?;
        let layout = self.value()?;
        while self.eat(",") {
            self.take_word();
        }
        self.expect(">", "`>`")?;
        Ok(Kind::Type(shape, layout.into()))
    }
}
