//! Products and quotients of run-time integers. Equal ones get the same symbol.

use core::cell::Cell;

use super::{Derived, Integer, Promise, Symbol, SymbolTable};
use crate::Error;
use crate::base::checked::ceil_div;
use crate::limits::{MAX_DERIVED, MAX_INPUTS, MAX_LEAVES};
use crate::tree::{Part, Tree};

/// The table that an evaluation adds to. Without one, whatever needs a new symbol is refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symbols<'a>(pub(crate) Option<&'a Cell<SymbolTable>>);

/// Runs a method of the table that may add to it.
macro_rules! with_table {
    ($symbols:expr, $method:ident($($argument:expr),*)) => {{
        let Some(cell) = $symbols.0 else { refuse!(NeedsValue) };
        let mut table = cell.get();
        let result = table.$method($($argument),*);
        cell.replace(table);
        result
    }};
}

impl Symbols<'_> {
    /// For operands without run-time integers.
    pub(crate) const NONE: Self = Self(None);

    pub(crate) const fn input(self, number: usize, promise: Promise) -> Result<Integer, Error> {
        with_table!(self, input(number, promise))
    }

    pub(crate) const fn mul(self, left: Integer, right: Integer) -> Result<Integer, Error> {
        let symbol = match (left.symbol(), right.symbol()) {
            (Some(left), Some(right)) => Some(tri!(with_table!(self, product(left, right)))),
            (None, symbol) | (symbol, None) => symbol,
        };
        Ok(Integer::new(mul!(left.factor(), right.factor()), symbol))
    }

    /// The product of the extents.
    pub(crate) const fn size(self, part: Part<'_>) -> Result<Integer, Error> {
        let mut size = Integer::ONE;
        each!(i in part.start, part.end => { size = tri!(self.mul(size, part.slots[i].count())) });
        Ok(size)
    }

    /// The quotient, if it is whole whatever the values are.
    pub(crate) const fn quotient(
        self,
        dividend: Integer,
        divisor: Integer,
    ) -> Result<Option<Integer>, Error> {
        if dividend.factor() % divisor.factor() != 0 {
            return Ok(None);
        }
        let factor = dividend.factor() / divisor.factor();
        match (dividend.symbol(), divisor.symbol()) {
            (symbol, None) => Ok(Some(Integer::new(factor, symbol))),
            (None, Some(_)) => Ok(None),
            (Some(whole), Some(part)) => with_table!(self, without(factor, whole, part)),
        }
    }

    /// The quotient of two extents, rounded up.
    pub(crate) const fn ceil_div(
        self,
        dividend: Integer,
        divisor: Integer,
    ) -> Result<Integer, Error> {
        if let (Integer::Known(dividend), Integer::Known(divisor)) = (dividend, divisor) {
            return Ok(Integer::Known(ceil_div(dividend, divisor)));
        }
        tri!(self.require_extent(dividend));
        if !tri!(self.require_extent(divisor)) {
            refuse!(NeedsValue);
        }
        match (tri!(self.quotient(dividend, divisor)), tri!(self.quotient(divisor, dividend))) {
            (Some(quotient), _) => Ok(quotient),
            (_, Some(_)) => Ok(Integer::ONE),
            _ => with_table!(self, rounded(dividend, divisor)),
        }
    }

    /// `dividend / divisor`. Values that leave a remainder are refused, now or when they are given.
    pub(crate) const fn exact_div(self, dividend: Integer, divisor: i64) -> Result<Integer, Error> {
        match (tri!(self.quotient(dividend, Integer::Known(divisor))), dividend) {
            (Some(quotient), _) => Ok(quotient),
            (_, Integer::Known(dividend)) => refuse!(NotDivisible { dividend, divisor }),
            _ => with_table!(self, define(Derived::ExactDiv(dividend, divisor))),
        }
    }

    /// Notes that `extent` must be positive, and says whether it then surely is not 0.
    pub(crate) const fn require_extent(self, extent: Integer) -> Result<bool, Error> {
        if let Integer::Known(_) = extent { Ok(true) } else { with_table!(self, count(extent)) }
    }

    /// [`require_extent`](Self::require_extent) for each extent of `tree`.
    pub(crate) const fn require_extents(self, tree: &Tree) -> Result<(), Error> {
        each!(i in 0, tree.len => {
            if let Some(_symbol) = tree.slots[i].extent_symbol {
                tri!(self.require_extent(tree.slots[i].count()));
            }
        });
        Ok(())
    }

    /// Whether `value` is at least 1 for all values that are accepted.
    pub(crate) const fn is_positive(self, value: Integer) -> bool {
        value.factor() > 0
            && match (value, self.0) {
                (Integer::Known(_), _) => true,
                (_, Some(table)) => matches!(table.get().least(value), Some(1)),
                (_, None) => false,
            }
    }

    /// Notes that the result may not be the one that the values would give, though it is right.
    pub(crate) const fn unsettle(self) {
        if let Some(cell) = self.0 {
            cell.replace(SymbolTable { is_unsettled: true, ..cell.get() });
        }
    }

    /// Whether that was noted.
    pub(crate) const fn is_unsettled(self) -> bool {
        matches!(self.0, Some(cell) if cell.get().is_unsettled)
    }

    /// An integer of another `table`, whose inputs are ours from `first_input` on.
    pub(crate) const fn import(
        self,
        value: Integer,
        table: &SymbolTable,
        first_input: usize,
    ) -> Result<Integer, Error> {
        let Integer::RunTime(factor, symbol) = value else { return Ok(value) };
        let unit = tri!(match table.definition(symbol) {
            None => Ok(Integer::RunTime(1, Symbol(symbol.0 + first_input as u8))),
            Some(Derived::Product(left, right)) => self.mul(
                tri!(self.import(Integer::RunTime(1, left), table, first_input)),
                tri!(self.import(Integer::RunTime(1, right), table, first_input)),
            ),
            Some(Derived::CeilDiv(dividend, divisor)) => self.ceil_div(
                tri!(self.import(dividend, table, first_input)),
                tri!(self.import(divisor, table, first_input)),
            ),
            Some(Derived::ExactDiv(dividend, divisor)) => {
                self.exact_div(tri!(self.import(dividend, table, first_input)), divisor)
            }
        });
        self.mul(Integer::Known(factor), unit)
    }

    /// Takes over what another `table` knows of its inputs.
    pub(crate) const fn import_inputs(
        self,
        table: &SymbolTable,
        first_input: usize,
    ) -> Result<(), Error> {
        with_table!(self, adopt(table, first_input))
    }
}

/// The symbols of a product that are no products themselves, in rising order.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    pub(crate) symbols: [Symbol; MAX_LEAVES],
    pub(crate) len: usize,
}

impl Factors {
    const NONE: Self = Self { symbols: [Symbol(0); MAX_LEAVES], len: 0 };

    const fn add(&mut self, symbol: Symbol, table: &SymbolTable) -> Result<(), Error> {
        if let Some(Derived::Product(left, right)) = table.definition(symbol) {
            tri!(self.add(left, table));
            return self.add(right, table);
        }
        if self.len == MAX_LEAVES {
            refuse!(TooManyDerived);
        }
        let mut at = self.len;
        while at > 0 && self.symbols[at - 1].0 > symbol.0 {
            (self.symbols[at], at) = (self.symbols[at - 1], at - 1);
        }
        (self.symbols[at], self.len) = (symbol, self.len + 1);
        Ok(())
    }

    /// What is left of these once `part` is taken out, if it is among them.
    const fn without(&self, part: &Self) -> Option<Self> {
        let (mut rest, mut taken) = (Self::NONE, 0);
        each!(i in 0, self.len => {
            if taken < part.len && part.symbols[taken].0 == self.symbols[i].0 {
                taken += 1;
            } else {
                (rest.symbols[rest.len], rest.len) = (self.symbols[i], rest.len + 1);
            }
        });
        if taken == part.len { Some(rest) } else { None }
    }
}

impl SymbolTable {
    pub(crate) const fn factors(&self, symbol: Symbol) -> Factors {
        let mut factors = Factors::NONE;
        // They fitted when the product was defined.
        unwrap!(factors.add(symbol, self));
        factors
    }

    const fn input(&mut self, number: usize, promise: Promise) -> Result<Integer, Error> {
        if number >= MAX_INPUTS {
            refuse!(TooManyInputs);
        }
        if number >= self.input_count {
            self.input_count = number + 1;
        }
        self.inputs[number].promise.may_be_zero &= promise.may_be_zero;
        let whole = Integer::RunTime(1, Symbol(number as u8));
        if promise.multiple == 1 {
            return Ok(whole);
        }
        self.inputs[number].promise.multiple = promise.multiple;
        let part = tri!(self.define(Derived::ExactDiv(whole, promise.multiple)));
        Ok(Integer::new(promise.multiple, part.symbol()))
    }

    const fn adopt(&mut self, other: &Self, first_input: usize) -> Result<(), Error> {
        each!(i in 0, other.input_count => {
            tri!(self.input(first_input + i, other.inputs[i].promise));
            self.inputs[first_input + i].counts |= other.inputs[i].counts;
        });
        Ok(())
    }

    const fn count(&mut self, extent: Integer) -> Result<bool, Error> {
        // A negative factor would need a negative input.
        if extent.factor() < 1 {
            refuse!(NeedsValue);
        }
        let inputs = self.inputs_of(extent);
        each!(i in 0, self.input_count => { self.inputs[i].counts |= inputs >> i & 1 == 1 });
        Ok(matches!(self.least(extent), Some(1)))
    }

    const fn product(&mut self, left: Symbol, right: Symbol) -> Result<Symbol, Error> {
        let mut wanted = self.factors(left);
        tri!(wanted.add(right, self));
        each!(i in 0, self.derived_count => {
            let symbol = Symbol::derived(i);
            if let Some(Factors { len: 0, .. }) = self.factors(symbol).without(&wanted) {
                return Ok(symbol);
            }
        });
        self.push(Derived::Product(left, right))
    }

    const fn without(
        &mut self,
        factor: i64,
        whole: Symbol,
        part: Symbol,
    ) -> Result<Option<Integer>, Error> {
        let Some(rest) = self.factors(whole).without(&self.factors(part)) else { return Ok(None) };
        let mut product = None;
        each!(i in 0, rest.len => {
            product = Some(match product {
                Some(product) => tri!(self.product(product, rest.symbols[i])),
                None => rest.symbols[i],
            });
        });
        Ok(Some(Integer::new(factor, product)))
    }

    const fn rounded(&mut self, dividend: Integer, divisor: Integer) -> Result<Integer, Error> {
        // Rounding up twice is rounding up once.
        if let (Integer::RunTime(1, symbol), Integer::Known(second)) = (dividend, divisor)
            && let Some(Derived::CeilDiv(whole, Integer::Known(first))) = self.definition(symbol)
        {
            return self.define(Derived::CeilDiv(whole, Integer::Known(mul!(first, second))));
        }
        self.define(Derived::CeilDiv(dividend, divisor))
    }

    /// The symbol of a quotient.
    const fn define(&mut self, quotient: Derived) -> Result<Integer, Error> {
        each!(i in 0, self.derived_count => {
            let is_same = match (self.derived[i], quotient) {
                (Derived::CeilDiv(a, b), Derived::CeilDiv(c, d)) => a.equals(c) && b.equals(d),
                (Derived::ExactDiv(a, b), Derived::ExactDiv(c, d)) => a.equals(c) && b == d,
                _ => false,
            };
            if is_same {
                return Ok(Integer::RunTime(1, Symbol::derived(i)));
            }
        });
        Ok(Integer::RunTime(1, tri!(self.push(quotient))))
    }

    /// How many `?` it takes to write this. Its limit bounds every walk through the table.
    const fn mentions(&self, derived: Derived) -> usize {
        let (symbols, mut count) = (derived.symbols(), 0);
        each!(i in 0, 2 => {
            if let Some(symbol) = symbols[i] {
                count += if let Some(inner) = self.definition(symbol) { self.mentions(inner) } else { 1 };
            }
        });
        count
    }

    const fn push(&mut self, derived: Derived) -> Result<Symbol, Error> {
        if self.derived_count == MAX_DERIVED || self.mentions(derived) > MAX_INPUTS {
            refuse!(TooManyDerived);
        }
        self.derived[self.derived_count] = derived;
        self.derived_count += 1;
        Ok(Symbol::derived(self.derived_count - 1))
    }
}
