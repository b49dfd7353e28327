//! The canonical text of a run-time integer.

use super::{Derived, Integer, Promise, Symbol, SymbolTable};
use crate::text::Text;

/// The names of the inputs by number, and the symbols that are made of them.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) inputs: &'a [&'a str],
    pub(crate) table: &'a SymbolTable,
}

impl Integer {
    /// Without names, a run-time integer is a bare `?`.
    pub(crate) const fn write(self, names: Option<Names<'_>>, text: &mut Text) {
        match (self, names) {
            (Self::Known(value), _) => text.push_int(value),
            (Self::RunTime(..), None) => text.push("?"),
            (Self::RunTime(factor, symbol), Some(names)) if names.cover(self) => {
                names.write_product(factor, symbol, text);
            }
            (Self::RunTime(factor, symbol), Some(names)) => {
                names.write_nameless(factor, symbol, text)
            }
        }
    }
}

impl<'a> Names<'a> {
    /// Whether each input of `value` has a name.
    const fn cover(self, value: Integer) -> bool {
        let inputs = self.table.inputs_of(value);
        each!(i in 0, self.table.input_count => {
            if inputs >> i & 1 == 1 && self.inputs[i].is_empty() {
                return false;
            }
        });
        true
    }

    /// `?`, with a divisor where one was promised, as the CuTe DSL prints it.
    const fn write_nameless(self, factor: i64, symbol: Symbol, text: &mut Text) {
        let (factors, mut multiple) = (self.table.factors(symbol), 1);
        each!(i in 0, factors.len => {
            if self.table.promised_part(factors.symbols[i]).is_some() {
                multiple = factor.abs();
            }
        });
        let may_be_zero = matches!(self.table.least(Integer::RunTime(1, symbol)), Some(0));
        text.push("?");
        Promise { multiple, may_be_zero }.write(text);
    }

    const fn write_product(self, mut factor: i64, symbol: Symbol, text: &mut Text) {
        let mut factors = self.table.factors(symbol);
        each!(i in 0, factors.len => {
            if let Some((whole, divisor)) = self.table.promised_part(factors.symbols[i])
                && factor % divisor == 0
            {
                (factors.symbols[i], factor) = (whole, factor / divisor);
            }
        });
        say!(text, if factor == 1 { "" } else { "{}*" }, factor);
        // By name, since the numbers of symbols depend on the expression that made them.
        each!(done in 0, factors.len => {
            let mut first = done;
            each!(i in done + 1, factors.len => {
                if precedes(self.first_name(factors.symbols[i]), self.first_name(factors.symbols[first])) {
                    first = i;
                }
            });
            text.push(if done == 0 { "" } else { "*" });
            self.write_factor(factors.symbols[first], text);
            factors.symbols[first] = factors.symbols[done];
        });
    }

    const fn first_name(self, symbol: Symbol) -> &'a str {
        self.inputs[self.table.inputs_of(Integer::RunTime(1, symbol)).trailing_zeros() as usize]
    }

    /// A symbol that is no product.
    const fn write_factor(self, symbol: Symbol, text: &mut Text) {
        let (function, dividend, divisor) = match self.table.definition(symbol) {
            Some(Derived::CeilDiv(dividend, divisor)) => ("ceil_div", dividend, divisor),
            Some(Derived::ExactDiv(whole, divisor)) => ("safe_div", whole, Integer::Known(divisor)),
            _ => {
                say!(text, "?{}", self.inputs[symbol.0 as usize]);
                return self.table.inputs[symbol.0 as usize].promise.write(text);
            }
        };
        say!(text, "{}(", function);
        dividend.write(Some(self), text);
        text.push(",");
        divisor.write(Some(self), text);
        text.push(")");
    }
}

impl Promise {
    const fn write(self, text: &mut Text) {
        if self.multiple > 1 {
            text.push("{div=");
            text.push_int(self.multiple);
            text.push(if self.may_be_zero { ",min=0}" } else { "}" });
        } else if self.may_be_zero {
            text.push("{min=0}");
        }
    }
}

const fn precedes(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return *a < *b;
        }
        (left, right) = (left_rest, right_rest);
    }
    !right.is_empty()
}
