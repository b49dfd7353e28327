//! Evaluating an expression before its run-time integers have values.

use core::cell::Cell;

use super::{Evaluated, Expr, Scope};
use crate::layout::InputNames;
use crate::lower::Form;
use crate::tree::{Role, SymbolTable, Symbols};
use crate::{Error, ErrorKind, Layout, SymbolicLayout};

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Anything,
    /// A layout, which a shape or a count stands for too.
    Layout,
}

impl Expr<'_> {
    /// The value with each `?` as a symbol, and what the symbols mean.
    pub(super) const fn with_symbols(
        &self,
        wanted: Wanted,
    ) -> (Result<Evaluated, Error>, SymbolTable) {
        let table = Cell::new(SymbolTable::EMPTY);
        let scope = Scope::symbolic(Symbols(Some(&table)));
        let mut value = match wanted {
            Wanted::Anything => scope.result(self),
            Wanted::Layout => match scope.layout(self) {
                Ok(layout) => Ok(Evaluated::Layout(layout)),
                Err(error) => Err(error),
            },
        };
        if let Ok(Evaluated::Layout(layout @ Layout { is_symbolic: false, .. })) = &mut value {
            // It may leave as a `Layout`, whose leaves are all plain.
            each!(i in 0, layout.tree.len => { layout.tree.slots[i].role = Role::Plain });
        }
        (value, table.get())
    }

    /// What is known of this layout over so many `inputs`, or none if that depends on their values.
    ///
    /// # Errors
    /// If it is wrong whatever they are.
    pub const fn form(&self, inputs: usize) -> Result<Option<Form>, Error> {
        if inputs > crate::limits::MAX_INPUTS {
            refuse!(TooManyInputs);
        }
        match self.with_symbols(Wanted::Layout) {
            (Ok(Evaluated::Layout(layout)), table) if !table.is_unsettled => {
                Ok(Form::new(SymbolicLayout { layout, table, names: InputNames::nameless(inputs) }))
            }
            (Err(error), table) if is_final(&error, &table) => Err(error),
            _ => Ok(None),
        }
    }

    /// Refuses an expression of any kind that is wrong whatever the values of its inputs.
    ///
    /// # Errors
    /// That refusal.
    pub const fn check(&self) -> Result<(), Error> {
        match self.with_symbols(Wanted::Anything) {
            (Err(error), table) if is_final(&error, &table) => Err(error),
            _ => Ok(()),
        }
    }
}

/// Whether no values of the inputs could overturn a refusal. A run-time stride can join two modes
/// into one, and a composition that would cross between them is then right.
const fn is_final(error: &Error, table: &SymbolTable) -> bool {
    use ErrorKind::{NeedsValue, TooManyDerived};
    !error.is_uneven()
        && !table.is_unsettled
        && !matches!(error.kind(), NeedsValue | TooManyDerived)
}
