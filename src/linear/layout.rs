//! The value: building it, and asking it for a point.

use layout_core::{each, tri};

use super::axes::SLOTS;
use super::span::combination;
use super::{Axes, Axis};
use crate::Error;
use crate::limits::MAX_LINEAR_BITS;

/// A function from named inputs to named outputs in which each input bit alone reaches one point,
/// its *basis*, and several bits reach the XOR of their bases.
///
/// A layout in registers goes from `register`, `lane` and `warp` to the dimensions of a tensor, and
/// one in shared memory from `offset`. A basis of zeros means that an element is held twice.
///
/// It is plain data of about 500 bytes, and every operation is a `const fn`. Its text lists the
/// bases of each input. The outputs follow after `->` unless they are the dimensions of the
/// smallest tensor that holds the bases. Two layouts are equal when their text is.
///
/// ```
/// use layout_dsl::linear::{Axis, LinearLayout};
///
/// let shared: LinearLayout = "offset=[[0,1],[0,2],[1,1],[2,2]]".parse()?;
/// assert_eq!(shared.at(&[(Axis::Offset, 7)])?, [1, 2]);
/// assert_eq!(shared.inverse()?.to_string(), "dim0=[[5],[10]];dim1=[[1],[2]]->(offset=16)");
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinearLayout {
    pub(super) inputs: Axes,
    pub(super) outputs: Axes,
    /// Zero past the last input bit.
    pub(super) columns: [u64; MAX_LINEAR_BITS],
}

impl LinearLayout {
    /// No inputs and no outputs, which a [`product`](Self::product) leaves out.
    pub const EMPTY: Self = Self::zero(Axes::NONE, Axes::NONE);

    /// The layout that sends every input to the point 0.
    #[inline]
    pub const fn zero(inputs: Axes, outputs: Axes) -> Self {
        Self { inputs, outputs, columns: [0; MAX_LINEAR_BITS] }
    }

    /// The layout that hands the value of one `input` to one `output`.
    ///
    /// # Errors
    /// If the `extent` is no power of two.
    #[inline]
    pub const fn identity(extent: u64, input: Axis, output: Axis) -> Result<Self, Error> {
        let inputs = tri!(Axes::NONE.and(input, extent));
        let mut layout = Self::zero(inputs, tri!(Axes::NONE.and(output, extent)));
        each!(bit in 0, layout.len() => { layout.columns[bit] = 1 << bit });
        Ok(layout)
    }

    /// The layout with these bases for each input, over a tensor of this `shape`.
    ///
    /// ```
    /// use layout_dsl::linear::{Axis, LinearLayout};
    ///
    /// let pairs = LinearLayout::new(&[(Axis::Register, &[[0, 1]]), (Axis::Lane, &[[1, 0]])], [2, 2])?;
    /// assert_eq!(pairs.to_string(), "register=[[0,1]];lane=[[1,0]]");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Axes::new`], or if a basis lies outside the shape.
    #[inline]
    pub const fn new<const RANK: usize>(
        bases: &[(Axis, &[[u64; RANK]])],
        shape: [u64; RANK],
    ) -> Result<Self, Error> {
        let mut layout = Self::zero(Axes::NONE, tri!(Axes::dims(&shape)));
        each!(i in 0, bases.len() => {
            tri!(layout.add_input(bases[i].0));
            each!(bit in 0, bases[i].1.len() => { tri!(layout.push(bases[i].0, &bases[i].1[bit])) });
        });
        Ok(layout)
    }

    /// The layout with these [`columns`](Self::columns).
    ///
    /// # Errors
    /// Unless there is one for each input bit, and each is the index of an output.
    #[inline]
    pub const fn from_columns(inputs: Axes, outputs: Axes, columns: &[u64]) -> Result<Self, Error> {
        let mut layout = Self::zero(inputs, outputs);
        if columns.len() != layout.len() {
            refuse!(ColumnCount { found: columns.len(), expected: layout.len() });
        }
        each!(bit in 0, columns.len() => {
            let (value, extent) = (columns[bit], outputs.size());
            if value >= extent {
                refuse!(OutsideAxis { axis: "the output", value, extent });
            }
            layout.columns[bit] = value;
        });
        Ok(layout)
    }

    /// Adds an input without bits.
    #[inline]
    pub(super) const fn add_input(&mut self, input: Axis) -> Result<(), Error> {
        self.inputs = tri!(self.inputs.and(input, 1));
        Ok(())
    }

    /// Gives `input` a new highest bit, whose `basis` has a value for each output.
    #[inline]
    pub(super) const fn push(&mut self, input: Axis, basis: &[u64]) -> Result<(), Error> {
        if basis.len() != self.outputs.count() {
            refuse!(RankMismatch { found: basis.len(), expected: self.outputs.count() });
        }
        let (mut column, mut number) = (0, 0);
        while let Some(output) = self.outputs.get(number) {
            (column, number) =
                (column | tri!(self.outputs.place(output, basis[number])), number + 1);
        }
        self.push_column(input, column)
    }

    #[inline]
    pub(super) const fn push_column(&mut self, input: Axis, mut column: u64) -> Result<(), Error> {
        let place = self.inputs.first_bit(input) + self.inputs.bits(input);
        self.inputs = tri!(self.inputs.with_bits(input, self.inputs.bits(input) + 1));
        each!(bit in place as usize, self.len() => {
            (self.columns[bit], column) = (column, self.columns[bit]);
        });
        Ok(())
    }

    /// The number of input bits.
    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.inputs.total_bits() as usize
    }

    /// The inputs.
    #[inline]
    pub const fn inputs(&self) -> Axes {
        self.inputs
    }

    /// The outputs.
    #[inline]
    pub const fn outputs(&self) -> Axes {
        self.outputs
    }

    /// The bit matrix: for each bit of an input's [index](Axes), the index of its basis.
    #[inline]
    pub const fn columns(&self) -> &[u64] {
        self.columns.split_at(self.len()).0
    }

    /// The [`columns`](Self::columns) of one input, from its lowest bit.
    #[inline]
    pub const fn columns_of(&self, input: Axis) -> &[u64] {
        let rest = self.columns.split_at(self.inputs.first_bit(input) as usize).1;
        rest.split_at(self.inputs.bits(input) as usize).0
    }

    /// The bases of one input, each with a value for every output.
    #[inline]
    pub fn bases(&self, input: Axis) -> impl Iterator<Item = impl Iterator<Item = u64>> {
        let outputs = self.outputs;
        let basis = move |column| outputs.iter().map(move |axis| outputs.value(column, axis));
        self.columns_of(input).iter().copied().map(basis)
    }

    /// The index of the output for the [index](Axes) of an input. Bits past the inputs' are ignored.
    #[inline]
    pub const fn apply(&self, index: u64) -> u64 {
        combination(&self.columns, index)
    }

    /// The value of each output, for these values of the inputs and 0 for the others.
    ///
    /// # Errors
    /// As for [`Axes::index`], or unless there are `RANK` outputs.
    #[inline]
    pub const fn at<const RANK: usize>(&self, point: &[(Axis, u64)]) -> Result<[u64; RANK], Error> {
        if RANK != self.outputs.count() {
            refuse!(RankMismatch { found: RANK, expected: self.outputs.count() });
        }
        let index = self.apply(tri!(self.inputs.index(point)));
        let (mut values, mut number) = ([0; RANK], 0);
        while let Some(output) = self.outputs.get(number) {
            (values[number], number) = (self.outputs.value(index, output), number + 1);
        }
        Ok(values)
    }

    /// The same bases among other `outputs`, such as those of a larger tensor.
    ///
    /// # Errors
    /// If a basis lies outside them.
    #[inline]
    pub const fn with_outputs(&self, outputs: Axes) -> Result<Self, Error> {
        let mut layout = Self { outputs, ..*self };
        each!(bit in 0, self.len() => {
            layout.columns[bit] = tri!(outputs.adopt(self.columns[bit], &self.outputs));
        });
        Ok(layout)
    }

    /// The same bit matrix between other axes, which renames, splits or joins them.
    ///
    /// # Errors
    /// As for [`from_columns`](Self::from_columns).
    #[inline]
    pub const fn reshape(&self, inputs: Axes, outputs: Axes) -> Result<Self, Error> {
        Self::from_columns(inputs, outputs, self.columns())
    }

    /// `==` for a `const fn`.
    #[inline]
    pub const fn equals(&self, other: &Self) -> bool {
        each!(bit in 0, self.len() => {
            if self.columns[bit] != other.columns[bit] {
                return false;
            }
        });
        self.inputs.equals(&other.inputs) && self.outputs.equals(&other.outputs)
    }

    /// The outputs, each cut down to the least extent that holds the bases.
    #[inline]
    pub(super) const fn reach(&self) -> Axes {
        let (mut all, mut reach) = (0, self.outputs);
        each!(bit in 0, self.len() => { all |= self.columns[bit] });
        each!(slot in 0, SLOTS => {
            let (axis, value) = (Axis::in_slot(slot), self.outputs.value(all, Axis::in_slot(slot)));
            if reach.contains(axis) && let Ok(less) = reach.with_bits(axis, bit_length(value)) {
                reach = less;
            }
        });
        reach
    }
}

#[inline]
pub(super) const fn bit_length(value: u64) -> u32 {
    u64::BITS - value.leading_zeros()
}
