//! Integers that are known only at run time.
//!
//! An extent or a stride is an [`Integer`]: a known number, or a known factor times a [`Symbol`]. A
//! symbol is an input such as `?m`, or a product or quotient that a [`SymbolTable`] defines. An
//! input that is a multiple of 8 enters the algebra as 8 times its eighth, so no operation needs a
//! notion of divisibility beyond the factor.

mod arithmetic;
mod print;

pub(crate) use arithmetic::Symbols;
pub(crate) use print::Names;

use crate::limits::{MAX_DERIVED, MAX_INPUTS};

/// The inputs by number, and after [`MAX_INPUTS`] the derived integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub(crate) u8);

/// The value of an extent or a stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Integer {
    Known(i64),
    /// A factor, which is not 0, times the symbol.
    RunTime(i64, Symbol),
}

/// What the user says of an input, as in `?n{div=8}`. It is checked when the value is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Promise {
    /// The input is a multiple of this.
    pub multiple: i64,
    /// As an extent it may be 0: `{min=0}`.
    pub may_be_zero: bool,
}

/// How a symbol follows from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Derived {
    Product(Symbol, Symbol),
    /// The quotient of two extents, rounded up.
    CeilDiv(Integer, Integer),
    /// A quotient that must leave no remainder.
    ExactDiv(Integer, i64),
}

/// What is known of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct InputFacts {
    pub(crate) promise: Promise,
    /// Whether some extent is made of it, so that it must be positive.
    pub(crate) counts: bool,
}

/// The meaning of each symbol of one expression, and so what their values must satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SymbolTable {
    pub(crate) inputs: [InputFacts; MAX_INPUTS],
    pub(crate) input_count: usize,
    pub(crate) derived: [Derived; MAX_DERIVED],
    pub(crate) derived_count: usize,
    /// Whether some step could have gone another way with the values written in.
    pub(crate) is_unsettled: bool,
}

impl Symbol {
    #[inline(always)]
    pub(crate) const fn derived(index: usize) -> Self {
        Self((MAX_INPUTS + index) as u8)
    }

    pub(crate) const fn input(self) -> Option<usize> {
        if (self.0 as usize) < MAX_INPUTS { Some(self.0 as usize) } else { None }
    }

    /// With input `i` as input `numbers[i]`.
    pub(crate) fn renumbered(self, numbers: &[u8]) -> Self {
        self.input().map_or(self, |input| Self(numbers[input]))
    }

    /// `==` for a `const fn`.
    pub(crate) const fn same(left: Option<Self>, right: Option<Self>) -> bool {
        match (left, right) {
            (Some(left), Some(right)) => left.0 == right.0,
            _ => left.is_none() && right.is_none(),
        }
    }
}

impl Integer {
    pub(crate) const ONE: Self = Self::Known(1);

    #[inline(always)]
    pub(crate) const fn new(factor: i64, symbol: Option<Symbol>) -> Self {
        match symbol {
            Some(symbol) if factor != 0 => Self::RunTime(factor, symbol),
            _ => Self::Known(factor),
        }
    }

    #[inline(always)]
    pub(crate) const fn factor(self) -> i64 {
        let (Self::Known(factor) | Self::RunTime(factor, _)) = self;
        factor
    }

    #[inline(always)]
    pub(crate) const fn symbol(self) -> Option<Symbol> {
        if let Self::RunTime(_, symbol) = self { Some(symbol) } else { None }
    }

    /// `==` for a `const fn`.
    pub(crate) const fn equals(self, other: Self) -> bool {
        self.factor() == other.factor() && Symbol::same(self.symbol(), other.symbol())
    }
}

impl Derived {
    const fn symbols(self) -> [Option<Symbol>; 2] {
        match self {
            Self::Product(left, right) => [Some(left), Some(right)],
            Self::CeilDiv(dividend, divisor) => [dividend.symbol(), divisor.symbol()],
            Self::ExactDiv(dividend, _) => [dividend.symbol(), None],
        }
    }
}

impl Promise {
    /// That of a plain `?n`.
    pub const NONE: Self = Self { multiple: 1, may_be_zero: false };
}

impl InputFacts {
    /// Each mention of the input can only narrow this.
    const UNSEEN: Self =
        Self { promise: Promise { multiple: 1, may_be_zero: true }, counts: false };
}

impl SymbolTable {
    pub(crate) const EMPTY: Self = Self {
        inputs: [InputFacts::UNSEEN; MAX_INPUTS],
        input_count: 0,
        derived: [Derived::Product(Symbol(0), Symbol(0)); MAX_DERIVED],
        derived_count: 0,
        is_unsettled: false,
    };

    /// With input `i` as input `numbers[i]`.
    pub(crate) fn renumbered(&self, numbers: &[u8]) -> Self {
        let mut table = Self { inputs: Self::EMPTY.inputs, input_count: 0, ..*self };
        for (facts, &number) in self.inputs[..self.input_count].iter().zip(numbers) {
            table.inputs[usize::from(number)] = *facts;
            table.input_count = table.input_count.max(usize::from(number) + 1);
        }
        let symbol = |symbol: Symbol| symbol.renumbered(numbers);
        let integer = |value: Integer| Integer::new(value.factor(), value.symbol().map(symbol));
        for derived in &mut table.derived[..self.derived_count] {
            *derived = match *derived {
                Derived::Product(left, right) => Derived::Product(symbol(left), symbol(right)),
                Derived::CeilDiv(left, right) => Derived::CeilDiv(integer(left), integer(right)),
                Derived::ExactDiv(left, right) => Derived::ExactDiv(integer(left), right),
            };
        }
        table
    }

    /// An input has none.
    pub(crate) const fn definition(&self, symbol: Symbol) -> Option<Derived> {
        match symbol.input() {
            Some(_) => None,
            None => Some(self.derived[symbol.0 as usize - MAX_INPUTS]),
        }
    }

    /// The input of which `symbol` is the promised part, as `?n{div=8}` is 8 times its eighth.
    pub(crate) const fn promised_part(&self, symbol: Symbol) -> Option<(Symbol, i64)> {
        if let Some(Derived::ExactDiv(Integer::RunTime(1, whole), divisor)) =
            self.definition(symbol)
            && let Some(input) = whole.input()
            && self.inputs[input].promise.multiple == divisor
        {
            return Some((whole, divisor));
        }
        None
    }

    /// A bit for each input that `value` is made of.
    pub(crate) const fn inputs_of(&self, value: Integer) -> u64 {
        let Some(symbol) = value.symbol() else { return 0 };
        let Some(derived) = self.definition(symbol) else { return 1 << symbol.0 };
        let [left, right] = derived.symbols();
        self.inputs_of(Integer::new(1, left)) | self.inputs_of(Integer::new(1, right))
    }

    /// The least that `value` can be in units of its factor: 1, or 0 if it is made of extents that
    /// may be empty, or none if it could be negative.
    pub(crate) const fn least(&self, value: Integer) -> Option<i64> {
        let (inputs, mut least) = (self.inputs_of(value), 1);
        each!(i in 0, self.input_count => {
            match self.inputs[i] {
                _ if inputs >> i & 1 == 0 => {}
                InputFacts { counts: false, .. } => return None,
                InputFacts { promise, .. } => least &= !promise.may_be_zero as i64,
            }
        });
        Some(least)
    }
}
