//! Layouts with integers that are not known yet.

use crate::base::checked::ceil_div;
use crate::limits::{MAX_INPUT_NAMES, MAX_INPUTS};
use crate::text::Text;
use crate::tree::{Basis, Role, Slot};
use crate::{Error, Layout, Quote, Swizzle};

/// A layout with run-time integers, such as `(?m,?n):(?ld,1)`, before their values are known. It is
/// what a kernel generator emits code from.
///
/// The notation applies to it every operation whose result it can state without the values:
/// regrouping, slicing, swizzling, by-mode divides, and composition where the extents that matter
/// are known.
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolicLayout {
    pub(crate) layout: Layout,
    pub(crate) names: InputNames,
}

/// An extent or a stride of a [`SymbolicLayout`]. Inputs count from 0 by first appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum SymbolicInt {
    /// A number known now.
    Known(i64),
    /// A stride of `factor` times an `input`.
    Scaled { input: usize, factor: i64 },
    /// An extent of an `input` over `divisor`, rounded up.
    Divided { input: usize, divisor: i64 },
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    pub(crate) fn adopt(&mut self, other: &SymbolicLayout) -> Result<Layout, Error> {
        let (mut numbers, mut layout) = ([0; MAX_INPUTS], other.layout);
        for (number, name) in numbers.iter_mut().zip(other.inputs()) {
            *number = self.number(name)?;
        }
        for slot in &mut layout.tree.slots[..layout.tree.len] {
            slot.input = slot.input.map(|input| numbers[usize::from(input)]);
            if let Some(input) = slot.basis.input() {
                slot.basis = Basis::of_input(numbers[usize::from(input)]);
            }
        }
        Ok(layout)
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
    /// Unless each input has one value and each value an input; if an extent is below 1; or if the
    /// layout overflows.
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
        if given.contains(&Some(i64::MIN)) {
            refuse!(IntegerRange);
        }
        self.layout.bind(&given.map(Option::unwrap_or_default))
    }

    /// The leaves, whatever the nesting.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = SymbolicLeaf> + ExactSizeIterator {
        self.layout.tree.as_slice().iter().map(|slot| SymbolicLeaf {
            extent: slot.input.map_or(SymbolicInt::Known(slot.extent), |input| {
                SymbolicInt::Divided { input: input.into(), divisor: slot.extent }
            }),
            stride: slot.basis.input().map_or(SymbolicInt::Known(slot.stride), |input| {
                SymbolicInt::Scaled { input: input.into(), factor: slot.stride }
            }),
            basis: if slot.basis.is_coordinate() { slot.basis } else { Basis::OFFSET },
        })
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
        Ok(Self { layout: tri!(self.layout.mode(mode)), names: self.names })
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

    fn write(&self, text: &mut Text) {
        let mut names = [""; MAX_INPUTS];
        names.iter_mut().zip(self.inputs()).for_each(|(slot, name)| *slot = name);
        self.layout.write_named(&names, text);
    }
}

crate::display_by_write!(SymbolicLayout, Debug);

impl From<Layout> for SymbolicLayout {
    fn from(layout: Layout) -> Self {
        Self { layout, names: InputNames::NONE }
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

impl Layout {
    pub(crate) const fn bind(&self, values: &[i64]) -> Result<Self, Error> {
        let mut tree = self.tree;
        each!(i in 0, tree.len => { tri!(tree.slots[i].bind(values)) });
        self.with_tree(&tree)
    }
}

impl Slot {
    const fn bind(&mut self, values: &[i64]) -> Result<(), Error> {
        if let Some(input) = self.basis.input() {
            self.set_stride(mul!(self.stride, values[input as usize]), Basis::OFFSET);
        }
        if let Some(input) = self.input.take() {
            let extent = values[input as usize];
            if extent < 1 {
                refuse!(BadExtent { extent });
            }
            self.extent = ceil_div(extent, self.extent);
        }
        if let (Role::Rest, 1) = (self.role, self.extent) {
            self.set_stride(0, Basis::OFFSET);
        }
        self.role = Role::Plain;
        Ok(())
    }
}
