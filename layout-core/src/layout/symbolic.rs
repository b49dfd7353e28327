//! Layouts with integers that are not known yet.

use crate::limits::{MAX_INPUT_NAMES, MAX_INPUTS};
use crate::text::Text;
use crate::tree::{Basis, Derived, Integer, Names, SymbolTable};
use crate::{Error, Layout, Quote, Swizzle};

/// A layout with run-time integers, such as `(?m,?n):(?ld,1)`, before their values are known. It is
/// what a kernel generator emits code from.
///
/// The notation applies to it every operation whose result it can state without the values:
/// compact layouts, regrouping, slicing, swizzling, by-mode divides, repeating a block, and
/// composition, `coalesce`, `complement` and casts where what matters is known. `?n{div=8}` says
/// that an input is a multiple of 8, and `?n{min=0}` that an extent may be empty.
///
/// Its text reads back as the same function of the named inputs, but `==` also compares their order
/// and whatever the text leaves out, such as an input that a slice dropped.
///
/// ```
/// # use layout_core::SymbolicLayout;
/// let tiles: SymbolicLayout = "zipped_divide((?m,?n):(?n,1), <128,64>)".parse()?;
/// assert_eq!(
///     tiles.to_string(),
///     "((128,64),(ceil_div(?m,128),ceil_div(?n,64))):((?n,1),(128*?n,64))"
/// );
/// let bound = tiles.bind(&[("m", 1000), ("n", 300)])?;
/// assert_eq!(bound.to_string(), "((128,64),(8,5)):((300,1),(38400,64))");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolicLayout {
    pub(crate) layout: Layout,
    pub(crate) table: SymbolTable,
    pub(crate) names: InputNames,
}

/// An extent or a stride of a [`SymbolicLayout`]. Inputs count from 0 by first appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum SymbolicInt {
    /// A number known now.
    Known(i64),
    /// `factor` times an `input`.
    Scaled { input: usize, factor: i64 },
    /// An extent of an `input` over `divisor`, rounded up.
    Divided { input: usize, divisor: i64 },
    /// `factor` times the integer that [`SymbolicLayout::derived`] defines under this `index`.
    Derived { index: usize, factor: i64 },
}

/// How a [`SymbolicInt::Derived`] follows from simpler integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DerivedInt {
    /// The product of the two.
    Product(SymbolicInt, SymbolicInt),
    /// The first over the second, rounded up. The second is positive, and the first not negative.
    CeilDiv(SymbolicInt, SymbolicInt),
    /// The first over the second, which is positive and divides it.
    ExactDiv(SymbolicInt, i64),
}

/// One `extent:stride` of a [`SymbolicLayout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SymbolicLeaf {
    /// The number of coordinates.
    pub extent: SymbolicInt,
    /// The step between neighbouring coordinates.
    pub stride: SymbolicInt,
    /// What the stride counts: [`Basis::OFFSET`], or the `@0` of `1@0`.
    pub basis: Basis,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct InputNames {
    /// Each name is ended by a space.
    bytes: [u8; MAX_INPUT_NAMES + 1],
    len: u8,
    count: u8,
}

impl InputNames {
    pub(crate) const NONE: Self = Self { bytes: [0; MAX_INPUT_NAMES + 1], len: 0, count: 0 };

    /// The number of the input with this name. Each one without a name is new.
    pub(crate) fn number(&mut self, name: &str) -> Result<u8, Error> {
        if let Some(known) = self.iter().position(|known| known == name && !name.is_empty()) {
            return Ok(known as u8);
        }
        let (start, end) = (self.len as usize, self.len as usize + name.len());
        if self.count as usize == MAX_INPUTS {
            refuse!(TooManyInputs);
        } else if end > MAX_INPUT_NAMES {
            refuse!(InputNamesTooLong);
        }
        self.bytes[start..end].copy_from_slice(name.as_bytes());
        self.bytes[end] = b' ';
        (self.len, self.count) = (end as u8 + 1, self.count + 1);
        Ok(self.count - 1)
    }

    /// `other`, with its inputs numbered as those of the same names are here.
    pub(crate) fn adopt(&mut self, other: &SymbolicLayout) -> Result<SymbolicLayout, Error> {
        let (mut numbers, mut layout) = ([0; MAX_INPUTS], other.layout);
        for (number, name) in numbers.iter_mut().zip(other.inputs()) {
            *number = self.number(name)?;
        }
        for slot in &mut layout.tree.slots[..layout.tree.len] {
            slot.extent_symbol = slot.extent_symbol.map(|symbol| symbol.renumbered(&numbers));
            slot.stride_symbol = slot.stride_symbol.map(|symbol| symbol.renumbered(&numbers));
        }
        Ok(SymbolicLayout { layout, table: other.table.renumbered(&numbers), names: *self })
    }

    /// So many inputs without a name.
    pub(crate) const fn nameless(count: usize) -> Self {
        let mut names = Self { len: count as u8, count: count as u8, ..Self::NONE };
        each!(i in 0, count => { names.bytes[i] = b' ' });
        names
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        str::from_utf8(&self.bytes[..self.len as usize]).unwrap_or_default().split_terminator(' ')
    }
}

impl SymbolicLayout {
    /// The names of the inputs, in the order of the expression that made it. A bare `?` has the
    /// empty name.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.names.iter()
    }

    /// The layout for these values of the inputs, by name. Those with the empty name go in order.
    ///
    /// # Laws
    /// An operation gives the function that it gives with the values written in. It can have more
    /// leaves, since known values can merge two that stay apart here.
    ///
    /// # Errors
    /// Unless each input has one value and each value an input; if an extent is below 1; if a value
    /// is no multiple of what it must be; or if the layout overflows.
    pub fn bind(&self, values: &[(&str, i64)]) -> Result<Layout, Error> {
        let mut given = [None; MAX_INPUTS];
        for &(name, value) in values {
            let mut places = self.inputs().zip(&mut given);
            match places.find(|(input, given)| *input == name && given.is_none()) {
                Some((_, given)) => *given = Some(value),
                None => refuse!(SpareValue { name: Quote::of(name) }),
            }
        }
        if let Some((name, _)) = self.inputs().zip(given).find(|(_, given)| given.is_none()) {
            refuse!(MissingValue { name: Quote::of(name) });
        }
        self.bound(&given.map(Option::unwrap_or_default))
    }

    /// The leaves, whatever the nesting.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = SymbolicLeaf> + ExactSizeIterator {
        self.layout.tree.as_slice().iter().map(|slot| SymbolicLeaf {
            extent: self.public_extent(slot.count()),
            stride: self.public(slot.step()),
            basis: slot.basis,
        })
    }

    /// What a [`SymbolicInt::Derived`] stands for. It names only smaller indices.
    ///
    /// ```
    /// # use layout_core::{DerivedInt, SymbolicInt, SymbolicLayout};
    /// let batch: SymbolicLayout = "row_major((?b,?m,?n))".parse()?;
    /// assert_eq!(batch.to_string(), "(?b,?m,?n):(?m*?n,?n,1)");
    /// let Some(SymbolicInt::Derived { index, .. }) = batch.leaves().map(|leaf| leaf.stride).next()
    /// else {
    ///     panic!("the first stride is a product")
    /// };
    /// assert!(matches!(batch.derived(index), Some(DerivedInt::Product(..))));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    pub fn derived(&self, index: usize) -> Option<DerivedInt> {
        Some(match *self.table.derived[..self.table.derived_count].get(index)? {
            Derived::Product(left, right) => DerivedInt::Product(
                self.public(Integer::RunTime(1, left)),
                self.public(Integer::RunTime(1, right)),
            ),
            Derived::CeilDiv(left, right) => {
                DerivedInt::CeilDiv(self.public(left), self.public(right))
            }
            Derived::ExactDiv(left, right) => DerivedInt::ExactDiv(self.public(left), right),
        })
    }

    /// The 8 of `?n{div=8}` for input number `input`, and 1 for any other.
    pub fn multiple(&self, input: usize) -> i64 {
        self.table.inputs.get(input).map_or(1, |facts| facts.promise.multiple)
    }

    /// The least value of input number `input`, if an extent is made of it: 1, or 0 for `?n{min=0}`.
    pub fn minimum(&self, input: usize) -> Option<i64> {
        let facts = self.table.inputs.get(input).filter(|facts| facts.counts)?;
        Some(i64::from(!facts.promise.may_be_zero))
    }

    fn public(&self, value: Integer) -> SymbolicInt {
        let Integer::RunTime(factor, symbol) = value else {
            return SymbolicInt::Known(value.factor());
        };
        match (symbol.input(), self.table.promised_part(symbol)) {
            (Some(input), _) => SymbolicInt::Scaled { input, factor },
            (_, Some((whole, divisor))) if factor % divisor == 0 => {
                self.public(Integer::RunTime(factor / divisor, whole))
            }
            _ => SymbolicInt::Derived { index: usize::from(symbol.0) - MAX_INPUTS, factor },
        }
    }

    fn public_extent(&self, extent: Integer) -> SymbolicInt {
        use SymbolicInt::{Divided, Known, Scaled};
        match self.public(extent) {
            Scaled { input, factor: 1 } => Divided { input, divisor: 1 },
            whole @ SymbolicInt::Derived { index, factor: 1 } => match self.derived(index) {
                Some(
                    DerivedInt::CeilDiv(Scaled { input, factor: 1 }, Known(divisor))
                    | DerivedInt::ExactDiv(Scaled { input, factor: 1 }, divisor),
                ) => Divided { input, divisor },
                _ => whole,
            },
            other => other,
        }
    }

    /// The number of modes.
    pub const fn rank(&self) -> usize {
        self.layout.rank()
    }

    /// The deepest nesting, which is 0 for a bare `s:d`.
    pub const fn depth(&self) -> usize {
        self.layout.depth()
    }

    /// One mode, with the same inputs and swizzle.
    ///
    /// # Errors
    /// If there is no such mode.
    pub const fn mode(&self, mode: usize) -> Result<Self, Error> {
        Ok(Self { layout: tri!(self.layout.mode(mode)), ..*self })
    }

    /// As [`Layout::swizzle`].
    pub const fn swizzle(&self) -> Option<Swizzle> {
        self.layout.swizzle()
    }

    /// As [`Layout::swizzle_element_bits`].
    pub const fn swizzle_element_bits(&self) -> Option<u32> {
        self.layout.swizzle_element_bits()
    }

    /// As [`Layout::element_swizzle`].
    pub const fn element_swizzle(&self) -> Swizzle {
        self.layout.element_swizzle()
    }

    /// As [`Layout::swizzle_offset`].
    pub const fn swizzle_offset(&self) -> i64 {
        self.layout.swizzle_offset()
    }

    pub(crate) fn write(&self, text: &mut Text) {
        let mut names = [""; MAX_INPUTS];
        names.iter_mut().zip(self.inputs()).for_each(|(slot, name)| *slot = name);
        self.layout.write_named(Some(Names { inputs: &names, table: &self.table }), text);
    }
}

crate::display_by_write!(SymbolicLayout, Debug);

impl From<Layout> for SymbolicLayout {
    fn from(layout: Layout) -> Self {
        Self { layout, table: SymbolTable::EMPTY, names: InputNames::NONE }
    }
}

impl From<&Layout> for SymbolicLayout {
    fn from(layout: &Layout) -> Self {
        Self::from(*layout)
    }
}

impl From<&Self> for SymbolicLayout {
    fn from(layout: &Self) -> Self {
        *layout
    }
}
