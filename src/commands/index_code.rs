//! `layout emit`.

use core::fmt::Display;
use core::ops::RangeInclusive;
use std::format;
use std::prelude::rust_2024::*;

use crate::emit::{EmitError, Expr, Indexer, IntType, Language, Target};

/// The options of `layout emit`. The default is an expression in the 1-D coordinate `i`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexCode {
    /// The name of a function to define, in place of an expression or statements.
    pub function: Option<String>,
    /// Names for the coordinate: one for each mode, or one alone for the 1-D coordinate.
    pub coordinates: Vec<String>,
    /// The values of run-time integers, by name. One value alone makes a constant.
    pub ranges: Vec<(String, RangeInclusive<i64>)>,
    /// The extents for [`Indexer::tiled`], or none to index the whole layout.
    pub tile: Vec<i64>,
    /// The one type to compute in.
    pub int_type: Option<IntType>,
    /// Whether to [assume](Indexer::assume_32_bits) that the layout's integers fit 32 bits.
    pub assume_32_bits: bool,
}

impl IndexCode {
    /// The source text for the layout of `indexer`. A function gets `title` as a comment above it.
    ///
    /// # Errors
    /// Where the [`Indexer`] refuses an option, or `language` cannot hold the values.
    pub fn write(
        &self,
        mut indexer: Indexer,
        title: impl Display,
        language: Language,
    ) -> Result<String, EmitError> {
        for (name, values) in &self.ranges {
            indexer = match values.start() == values.end() {
                true => indexer.with_input(name, *values.start())?,
                false => indexer.with_range(name, values.clone())?,
            };
        }
        let indexer = if self.assume_32_bits { indexer.assume_32_bits() } else { indexer };
        let text = indexer.written(language, |indexer| self.source(indexer, language))?;
        let marker = if language.is_python() { "#" } else { "//" };
        Ok(if self.function.is_some() { format!("{marker} {title}\n{text}") } else { text })
    }

    fn source(&self, indexer: &Indexer, language: Language) -> Result<String, EmitError> {
        let target = self.int_type.map_or(language.into(), |int| Target::only(language, int));
        let index = indexer.unused_name("i");
        let names = Vec::from_iter(self.coordinates.iter().map(|name| name.trim()));
        let names = if names.is_empty() { &[index.as_str()] } else { &names[..] };
        let (code, mut parameters) = match &self.tile[..] {
            [] => indexer.variables(names).and_then(|all| Ok((indexer.code(&all)?, all)))?,
            tile => indexer.tiled(tile, names)?,
        };
        let Some(name) = &self.function else {
            let offset = match &parameters[..] {
                _ if !self.tile.is_empty() => None,
                [index] => indexer.at_index(index).ok(),
                coordinate => indexer.at(coordinate).ok(),
            };
            let statements = || Ok(code.to_statements(target)?.join("\n"));
            return offset.map_or_else(statements, |offset| offset.to_source(target));
        };
        let varies = |value: &&Expr| value.sum().is_ok_and(|sum| sum.as_atom().is_some());
        parameters.extend(indexer.inputs().map(|(_, value)| value).filter(varies).cloned());
        code.to_function(name, parameters, target)
    }
}
