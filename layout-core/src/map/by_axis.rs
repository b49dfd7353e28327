//! A layout as one list of integer strides for each axis of its values.
//!
//! A `Layout` gives each leaf one axis. Here a leaf can step along several, so that any two such
//! functions can be added. Integer values are the case of the one axis [`Basis::OFFSET`].

use super::chain::{Chain, Term};
use super::refinement::Refinement;
use super::{Map, Stage};
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Slot, Tree};
use crate::{Error, IntTuple, Layout, Placed};

#[derive(Clone, Copy)]
pub(crate) struct ByAxis {
    /// Only its extents and brackets count.
    pub(crate) shape: Tree,
    /// In the order of the values' entries.
    axes: [Axis; MAX_LEAVES],
    pub(crate) len: usize,
}

#[derive(Clone, Copy)]
struct Axis {
    basis: Basis,
    origin: i64,
    strides: [i64; MAX_LEAVES],
}

impl Axis {
    const ZERO: Self = Self { basis: Basis::OFFSET, origin: 0, strides: [0; MAX_LEAVES] };

    /// `factor` times this axis of one `side`, in the `common` shape.
    const fn refined(&self, common: &Refinement, side: usize, factor: i64) -> Result<Self, Error> {
        let mut refined =
            Self { origin: mul!(self.origin, factor), basis: self.basis, ..Self::ZERO };
        each!(leaf in 0, common.shape.len => {
            let (whole, step) = common.pieces[leaf][side];
            refined.strides[leaf] = mul!(mul!(self.strides[whole], step), factor);
        });
        Ok(refined)
    }
}

impl ByAxis {
    /// What a sum starts from. It takes the shape of the first term.
    pub(crate) const ZERO: Self = Self::zero(&Tree::EMPTY);

    pub(crate) const fn zero(shape: &Tree) -> Self {
        Self { shape: *shape, axes: [Axis::ZERO; MAX_LEAVES], len: 0 }
    }

    /// A layout that may have an origin, but no swizzle.
    pub(crate) const fn of(layout: &Layout) -> Result<Self, Error> {
        if layout.element_swizzle().bits() > 0 {
            refuse!(Swizzled);
        }
        let mut values = Self::zero(&layout.tree);
        tri!(values.add_origin(&IntTuple::int(layout.swizzle_offset())));
        each!(leaf in 0, layout.tree.len => {
            let Slot { stride, basis, .. } = layout.tree.slots[leaf];
            if basis.is_coordinate() == layout.has_coordinates {
                tri!(values.add_stride(leaf, stride, basis));
            }
        });
        Ok(values)
    }

    pub(crate) const fn basis(&self, axis: usize) -> Basis {
        self.axes[axis].basis
    }

    pub(crate) const fn stride(&self, axis: usize, leaf: usize) -> i64 {
        self.axes[axis].strides[leaf]
    }

    /// The entry of the values along `axis`, with its origin.
    pub(crate) const fn entry(&self, axis: usize) -> Result<Layout, Error> {
        let (Axis { origin, strides, .. }, mut tree) = (&self.axes[axis], self.shape);
        each!(leaf in 0, tree.len => { tree.slots[leaf].set_stride(strides[leaf], Basis::OFFSET) });
        Placed { origin: IntTuple::int(*origin), layout: tri!(Layout::from_tree(&tree, None)) }
            .to_layout()
    }

    pub(crate) const fn without_origin(mut self) -> Self {
        each!(axis in 0, self.len => { self.axes[axis].origin = 0 });
        self
    }

    /// The strides of the entry along `basis`, which are all 0 if there is none.
    pub(crate) const fn strides_along(mut self, basis: Basis) -> Result<Layout, Error> {
        self.axes[0] = *tri!(self.axis(basis));
        self.without_origin().entry(0)
    }

    /// Takes on the axes of `other` and adds its origin so many `times`, whatever its shape.
    pub(crate) const fn add_axes(&mut self, other: &Self, times: i64) -> Result<(), Error> {
        each!(axis in 0, other.len => {
            let own = tri!(self.axis(other.basis(axis)));
            own.origin = add!(own.origin, mul!(other.axes[axis].origin, times));
        });
        Ok(())
    }

    /// The entry `index` of the values, which may be a tuple itself.
    pub(super) const fn component(&self, index: usize) -> Self {
        let mut part = Self::zero(&self.shape);
        each!(axis in 0, self.len => {
            if matches!(self.basis(axis).index(0), Some(outermost) if outermost == index) {
                part.axes[part.len] = Axis { basis: self.basis(axis).inner(), ..self.axes[axis] };
                part.len += 1;
            }
        });
        part
    }

    const fn axis(&mut self, basis: Basis) -> Result<&mut Axis, Error> {
        let mut place = 0;
        while place < self.len && self.basis(place).precedes(basis) {
            place += 1;
        }
        if place == self.len || self.basis(place).0 != basis.0 {
            if self.len == MAX_LEAVES {
                refuse!(TooManyLeaves);
            }
            each!(back in 0, self.len - place => {
                self.axes[self.len - back] = self.axes[self.len - back - 1];
            });
            (self.axes[place], self.len) = (Axis { basis, ..Axis::ZERO }, self.len + 1);
        }
        Ok(&mut self.axes[place])
    }

    pub(crate) const fn add_stride(
        &mut self,
        leaf: usize,
        stride: i64,
        basis: Basis,
    ) -> Result<(), Error> {
        if stride != 0 {
            let strides = &mut tri!(self.axis(basis)).strides;
            strides[leaf] = add!(strides[leaf], stride);
        }
        Ok(())
    }

    /// The zeros of a tuple still say how many entries the values have.
    pub(crate) const fn add_origin(&mut self, origin: &IntTuple) -> Result<(), Error> {
        let steps = tri!(origin.as_steps());
        each!(i in 0, if origin.0.is_origin() { 0 } else { steps.tree.len } => {
            let axis = tri!(self.axis(steps.tree.slots[i].basis));
            axis.origin = add!(axis.origin, steps.tree.slots[i].stride);
        });
        Ok(())
    }

    /// Adds `factor` times the values of `other`: each along its own axis, or all `along` one.
    pub(crate) const fn add(
        &mut self,
        other: &Self,
        factor: i64,
        along: Option<Basis>,
    ) -> Result<(), Error> {
        if self.len == 0 {
            self.shape = other.shape;
        }
        let common = tri!(Refinement::of(&self.shape, &other.shape));
        self.shape = common.shape;
        each!(axis in 0, self.len => { self.axes[axis] = tri!(self.axes[axis].refined(&common, 0, 1)) });
        each!(axis in 0, other.len => {
            let term = tri!(other.axes[axis].refined(&common, 1, factor));
            let sum = tri!(self.axis(if let Some(basis) = along { basis } else { term.basis }));
            sum.origin = add!(sum.origin, term.origin);
            each!(leaf in 0, common.shape.len => {
                sum.strides[leaf] = add!(sum.strides[leaf], term.strides[leaf]);
            });
        });
        Ok(())
    }

    /// The values as the last stage of `chain` makes them.
    pub(super) const fn through(&self, chain: &Chain) -> Result<Self, Error> {
        let mut result = Self::zero(&self.shape);
        each!(axis in 0, self.len => {
            let (mut one, mut number, mut is_kept) = (Self { len: 1, ..result }, 0, true);
            one.axes[0] = self.axes[axis];
            while let Some(Term { from, factor, to }) = chain.term(number) {
                if matches!(from, Some(from) if from.0 == self.basis(axis).0) {
                    tri!(result.add(&one, factor, Some(to)));
                    is_kept = false;
                }
                number += 1;
            }
            if is_kept {
                tri!(result.add(&one, 1, None));
            }
        });
        let mut number = 0;
        while let Some(Term { from, factor, to }) = chain.term(number) {
            if from.is_none() {
                let axis = tri!(result.axis(to));
                axis.origin = add!(axis.origin, factor);
            }
            number += 1;
        }
        Ok(result)
    }

    /// The value that has these `numbers` along the axes.
    pub(super) const fn tuple(&self, numbers: &[i64; MAX_LEAVES]) -> Result<IntTuple, Error> {
        let mut tree = Tree::EMPTY;
        each!(axis in 0, self.len => {
            tree.push(Slot { basis: self.basis(axis), ..Slot::new(2, numbers[axis]) });
        });
        tree.end_list(0);
        let steps = tri!(Layout::from_tree(&tree, None));
        steps.crd2idx(&IntTuple::int(steps.size - 1))
    }

    pub(crate) const fn origin(&self) -> Result<IntTuple, Error> {
        let mut origins = [0; MAX_LEAVES];
        each!(axis in 0, self.len => { origins[axis] = self.axes[axis].origin });
        self.tuple(&origins)
    }
}

impl Map {
    /// The layout that is applied last, and the map whose values it takes, if it is not the innermost.
    ///
    /// # Errors
    /// If a swizzle or XOR strides come last.
    pub(crate) const fn split(&self) -> Result<(ByAxis, Option<Self>), Error> {
        let (chain, mut count) = (&self.chain, self.chain.len);
        if chain.term(0).is_some() {
            count -= 1;
        }
        let (layout, inner) = match chain.stage(count.wrapping_sub(1)) {
            None => (self.innermost, None),
            Some((offset, Stage::Layout(layout))) => {
                let inner = tri!(Self::from_chain(&self.innermost, &chain.first(count - 1)));
                (layout, Some(tri!(inner.shifted(&IntTuple::int(offset)))))
            }
            Some(_) => refuse!(Swizzled),
        };
        Ok((tri!(tri!(ByAxis::of(&layout)).through(chain)), inner))
    }
}
