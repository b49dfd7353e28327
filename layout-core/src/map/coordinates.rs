//! Maps whose values are coordinates.

use super::chain::Term;
use super::{ByAxis, Map};
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Shown};
use crate::{Error, ErrorKind, IntTuple, Layout, Placed};

impl Map {
    /// Whether its values are tuples: it has strides such as `1@0`, or a tuple as its origin.
    pub const fn has_coordinate_strides(&self) -> bool {
        self.innermost.has_coordinates || self.chain.gives_coordinates()
    }

    /// Whether it is one layout of coordinates, perhaps with an origin or strides across the axes.
    pub(crate) const fn is_by_axis(&self) -> bool {
        self.has_coordinate_strides() && self.chain.len == self.chain.term(0).is_some() as usize
    }

    /// Whether some stride lies along several axes.
    pub(crate) const fn turns_axes(&self) -> bool {
        matches!(self.chain.term(0), Some(Term { from: Some(_), .. }))
    }

    pub(crate) const fn has_tuple_origin(&self) -> bool {
        let mut number = 0;
        while let Some(Term { from: Some(_), .. }) = self.chain.term(number) {
            number += 1;
        }
        self.chain.term(number).is_some()
    }

    /// Says why it is no `Layout`.
    pub(crate) const fn as_no_layout(&self) -> Error {
        Error::new(if self.turns_axes() {
            ErrorKind::SeveralAxes
        } else {
            ErrorKind::NoSingleLayout
        })
    }

    /// Says why an operation that takes only layouts refuses it.
    pub(crate) const fn mismatch(&self) -> Error {
        let found = match self.is_by_axis() {
            true if self.has_tuple_origin() => "one with a tuple as its origin",
            true => "one with a stride along several axes",
            false => "a composed one",
        };
        Error::new(ErrorKind::WrongOperand { expected: "a single layout", found })
    }

    /// The value, an integer or a tuple, at a coordinate of any nesting.
    ///
    /// ```
    /// # use layout_core::Map;
    /// let sheared: Map = "origin(0,10) o (4,3):(1@0,1@0+1@1)".parse()?;
    /// assert_eq!(sheared.crd2idx(&[1, 2].into())?.to_string(), "(3,12)");
    /// assert_eq!(sheared.component(0)?.to_string(), "(4,3):(1,1)");
    /// assert_eq!(sheared.coshape()?.to_string(), "(6,13)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Layout::crd2idx`].
    pub const fn crd2idx(&self, coordinate: &IntTuple) -> Result<IntTuple, Error> {
        if self.chain.len == 0 {
            return self.innermost.crd2idx(coordinate);
        }
        if !self.has_coordinate_strides() {
            let sum = tri!(self.innermost.crd2idx(coordinate)).0.slots[0].extent;
            return Ok(IntTuple::int(tri!(self.chain.try_apply(sum))));
        }
        let ((values, inner), mut numbers) = (tri!(self.split()), [0; MAX_LEAVES]);
        let coordinate =
            if let Some(inner) = inner { tri!(inner.crd2idx(coordinate)) } else { *coordinate };
        each!(axis in 0, values.len => {
            numbers[axis] = tri!(tri!(values.entry(axis)).crd2idx(&coordinate)).0.slots[0].extent;
        });
        values.tuple(&numbers)
    }

    /// The map that gives entry `axis` of this one's values.
    ///
    /// # Errors
    /// If those are integers.
    pub const fn component(&self, axis: usize) -> Result<Self, Error> {
        match self.as_layout() {
            Some(layout) => Ok(Self::new(&tri!(layout.component(axis)))),
            None => during!(
                "component"(Shown::Text(self.text().as_str()), Shown::Ints(&[axis])),
                self.project(axis)
            ),
        }
    }

    const fn project(&self, axis: usize) -> Result<Self, Error> {
        if !self.has_coordinate_strides() {
            refuse!(WrongOperand { expected: "coordinate strides", found: "an integer" });
        }
        let (values, inner) = tri!(self.split());
        values.component(axis).after(inner.as_ref())
    }

    /// The [cosize](Self::try_cosize) of each entry of the values; for integers, the cosize itself.
    ///
    /// # Errors
    /// Where that fails.
    pub const fn coshape(&self) -> Result<IntTuple, Error> {
        if !self.has_coordinate_strides() {
            return Ok(IntTuple::int(tri!(self.try_cosize()) as i64));
        }
        let ((values, inner), mut highest) = (tri!(self.split()), [0; MAX_LEAVES]);
        each!(axis in 0, values.len => {
            highest[axis] = tri!(tri!(values.entry_after(axis, inner.as_ref())).try_cosize()) as i64 - 1;
        });
        let mut shape = tri!(values.tuple(&highest));
        each!(i in 0, shape.0.len => { shape.0.slots[i].extent += 1 });
        Ok(shape)
    }

    /// The origin and the layout, if it has nothing more than those.
    ///
    /// # Errors
    /// If it is composed, or a stride lies along several axes.
    pub const fn to_placed(&self) -> Result<Placed, Error> {
        match self.as_layout() {
            Some(layout) if layout.element_swizzle().bits() > 0 => {
                Ok(Placed { origin: IntTuple::int(0), layout: *layout })
            }
            Some(layout) => {
                let origin = IntTuple::int(layout.swizzle_offset());
                Ok(Placed { origin, layout: layout.unswizzled() })
            }
            None if self.is_by_axis() && !self.turns_axes() => {
                Ok(Placed { origin: tri!(tri!(self.split()).0.origin()), layout: self.innermost })
            }
            None => Err(self.as_no_layout()),
        }
    }

    /// The axes along which its values can be other than 0.
    #[doc(hidden)]
    #[inline]
    pub fn axes(&self) -> Result<impl Iterator<Item = Basis> + use<>, Error> {
        let values = self.split()?.0;
        Ok((0..values.len).map(move |axis| values.basis(axis)))
    }

    /// The integer that its values have along one axis.
    #[doc(hidden)]
    #[inline]
    pub fn entry(&self, axis: Basis) -> Result<Self, Error> {
        (0..axis.depth()).filter_map(|level| axis.index(level)).try_fold(*self, |map, index| {
            if map.has_coordinate_strides() { map.component(index) } else { Ok(map) }
        })
    }

    /// Its values as 1-D coordinates of `shape`, within whose modes they must lie. Without a shape,
    /// as integers that differ just where the values do.
    pub(crate) const fn flattened(&self, shape: Option<&IntTuple>) -> Result<Self, Error> {
        let ((values, inner), mut span) = (tri!(self.split()), 1);
        let mut indices = ByAxis::zero(&values.shape);
        each!(axis in 0, values.len => {
            let entry = tri!(values.entry_after(axis, inner.as_ref()));
            let mut weight = span;
            if let Some(shape) = shape {
                let (low, high) = tri!(entry.offset_range());
                let mode = tri!(shape.0.root().along(values.basis(axis)));
                let (index, size) = (if low < 0 { low } else { high }, tri!(mode.size()));
                if index < 0 || index >= size {
                    refuse!(OutsideMode { index, size });
                }
                weight = 1;
                each!(leaf in 0, mode.start => { weight *= shape.0.slots[leaf].extent });
            } else {
                let (low, high) = tri!(entry.bounds());
                span = mul!(span, add!(add!(high, -low), 1));
            }
            tri!(indices.add(&tri!(ByAxis::of(&tri!(values.entry(axis)))), weight, None));
        });
        indices.after(inner.as_ref())
    }
}

impl ByAxis {
    pub(crate) const fn entry_after(&self, axis: usize, inner: Option<&Map>) -> Result<Map, Error> {
        let entry = Map::new(&tri!(self.entry(axis)));
        if let Some(inner) = inner { inner.before(&entry) } else { Ok(entry) }
    }
}

impl Placed {
    /// The same function as a `Map`, which pictures, analyses and the emitter take.
    ///
    /// # Errors
    /// If the origin does not nest as the layout's values do.
    pub const fn to_map(&self) -> Result<Map, Error> {
        Map::new(&self.layout).shifted(&self.origin)
    }

    /// `outer o self` for an integer origin, if no carry lies between that and the layout's steps.
    pub(super) const fn through(&self, outer: &Layout) -> Result<Self, Error> {
        let steps = tri!(self.origin.as_steps());
        let both = tri!(outer.composition(&tri!(Layout::from_modes(&[self.layout, steps]))));
        let (both, origin) = tri!(both.domain_offset(&tri!(IntTuple::flat(&[0, 1]))));
        Ok(Self { origin, layout: tri!(both.mode(0)) })
    }
}
