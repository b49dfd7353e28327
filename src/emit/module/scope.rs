//! The names that a statement can use, and the text of what uses them.

use std::collections::HashMap;
use std::format;
use std::prelude::rust_2024::*;

use super::{Dialect, ModuleError, Pointer, Result};
use crate::emit::print::names::{check_name, is_word};
use crate::emit::{EmitError, Expr, Predicate};

/// What the printed text names by itself.
const OURS: [&str; 7] =
    ["dynamic_shared", "stream", "status", "blocks", "parameters", "Parameters", "zero_"];

#[derive(Clone, Debug)]
pub(super) struct Scope {
    pub(super) dialect: Dialect,
    /// Every name so far, and whether it can still be used. No name is given twice, so that what
    /// has outlived its block cannot come to mean something else.
    names: HashMap<String, bool>,
    open: Vec<String>,
    /// The last number that each name was given to tell it apart.
    numbers: HashMap<String, usize>,
}

impl Scope {
    pub(super) fn new(dialect: Dialect) -> Self {
        let names = OURS.map(|name| (name.into(), false)).into();
        Self { dialect, names, open: Vec::new(), numbers: HashMap::new() }
    }

    /// Declares exactly this name.
    pub(super) fn declare(&mut self, name: &str) -> Result {
        check_name(name, self.dialect.language())?;
        if self.names.contains_key(name) {
            return Err(EmitError::DuplicateName { name: name.into() }.into());
        }
        self.names.insert(name.into(), true);
        self.open.push(name.into());
        Ok(())
    }

    /// Declares this name, with a number after it if it is taken.
    pub(super) fn fresh(&mut self, wish: &str) -> Result<String> {
        let (mut name, number) = (wish.to_string(), self.numbers.entry(wish.into()).or_default());
        while self.names.contains_key(&name) {
            *number += 1;
            name = format!("{wish}_{number}");
        }
        self.declare(&name).map(|()| name)
    }

    pub(super) fn mark(&self) -> usize {
        self.open.len()
    }

    /// Ends the names that came after the `mark`.
    pub(super) fn close(&mut self, mark: usize) {
        self.names.extend(self.open.drain(mark..).map(|name| (name, false)));
    }

    pub(super) fn name<'a>(&self, name: &'a str) -> Result<&'a str> {
        match self.names.get(name) {
            Some(true) => Ok(name),
            _ => Err(ModuleError::OutOfScope { name: name.into() }),
        }
    }

    pub(super) fn index(&self, index: &Expr) -> Result<String> {
        self.checked(index.to_source(self.dialect.language())?)
    }

    pub(super) fn index_type(&self, index: &Expr) -> Result<&'static str> {
        let language = self.dialect.language();
        Ok(index.int_type(language)?.name(language))
    }

    pub(super) fn condition(&self, condition: &Predicate) -> Result<String> {
        self.checked(condition.to_source(self.dialect.language())?)
    }

    /// In printed index code, a word is a variable or a table unless it is called or reserved.
    fn checked(&self, text: String) -> Result<String> {
        let is_end = |letter| !is_word(letter);
        for piece in text.split_inclusive(is_end).filter(|piece| !piece.ends_with('(')) {
            let word = piece.trim_end_matches(is_end);
            let is_name = word.starts_with(|first: char| !first.is_ascii_digit());
            if is_name
                && self.name(word).is_err()
                && check_name(word, self.dialect.language()).is_ok()
            {
                self.name(word)?;
            }
        }
        Ok(text)
    }

    /// The start of the pointer's buffer, as an array of the pointer's elements.
    pub(super) fn base(&self, pointer: &Pointer) -> Result<String> {
        let name = self.name(&pointer.buffer.name)?;
        if pointer.buffer.declared == Some(pointer.element) {
            return Ok(name.into());
        }
        self.dialect.require_c("a cast of a pointer")?;
        let constant = if pointer.buffer.is_writable { "" } else { "const " };
        Ok(format!("(({constant}{} *){name})", self.dialect.type_name(pointer.element)?))
    }

    pub(super) fn pointer(&self, pointer: &Pointer) -> Result<String> {
        self.dialect.require_c("a pointer")?;
        pointer.require_inside(1)?;
        Ok(format!("&{}[{}]", self.base(pointer)?, self.index(&pointer.offset)?))
    }
}
