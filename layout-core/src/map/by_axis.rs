//! A layout as one list of integer strides for each axis of its values.
//!
//! A `Layout` gives each leaf one axis. Here a leaf can step along several, so that any two such
//! functions can be added. Integer values are the case of the one axis [`Basis::OFFSET`].

use super::chain::{Chain, Term};
use super::{Map, Stage};
use crate::base::checked::gcd;
use crate::base::text::Text;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Part, Side, Slot, Tree};
use crate::{Error, IntTuple, Layout, Placed};

/// It leaves room in a map's text for the stages before it.
const LONGEST_TEXT: usize = 4096;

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
            each!(back in 0, self.len - place => { self.axes[self.len - back] = self.axes[self.len - back - 1] });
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
        let mut common = Refinement { shape: Tree::EMPTY, pieces: [[(0, 0); 2]; MAX_LEAVES] };
        tri!(common.push([self.shape.root(), other.shape.root()]));
        self.shape = tri!(common.shape.finish());
        each!(axis in 0, self.len => { self.axes[axis] = tri!(common.refined(&self.axes[axis], 0, 1)) });
        each!(axis in 0, other.len => {
            let term = tri!(common.refined(&other.axes[axis], 1, factor));
            let sum = tri!(self.axis(if let Some(basis) = along { basis } else { term.basis }));
            sum.origin = add!(sum.origin, term.origin);
            each!(leaf in 0, common.shape.len => { sum.strides[leaf] = add!(sum.strides[leaf], term.strides[leaf]) });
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
                    (_, is_kept) = (tri!(result.add(&one, factor, Some(to))), false);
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

    /// The greatest common divisor of a leaf's strides, and how many of them are not 0.
    const fn scale(&self, leaf: usize) -> (i64, usize) {
        let (mut scale, mut count) = (0, 0);
        each!(axis in 0, self.len => {
            let stride = self.axes[axis].strides[leaf];
            (scale, count) = (gcd(scale, stride.abs()), count + (stride != 0) as usize);
        });
        (scale, count)
    }

    /// The leaves that step along one axis, with 0 as the stride of the others and no origin.
    pub(crate) const fn straight(&self) -> Tree {
        let mut tree = self.shape;
        each!(leaf in 0, tree.len => {
            tree.slots[leaf].set_stride(0, Basis::OFFSET);
            each!(axis in 0, if self.scale(leaf).1 == 1 { self.len } else { 0 } => {
                if let stride @ (..=-1 | 1..) = self.axes[axis].strides[leaf] {
                    tree.slots[leaf].set_stride(stride, self.basis(axis));
                }
            });
        });
        tree
    }

    /// The same function in normal form. Each direction across the axes gets an axis of the innermost
    /// layout, one of its own if that is spare, which the last stage turns.
    pub(crate) const fn to_map(self) -> Result<Map, Error> {
        // What is built here can then be taken apart without fail.
        let mut is_used = [0; MAX_LEAVES];
        each!(axis in 0, self.len => {
            let entry = tri!(self.entry(axis));
            is_used[axis] = (entry.span() > 1 || entry.swizzle_offset() != 0) as i64;
        });
        // For its refusal of axes that cannot be added.
        tri!(self.tuple(&is_used));
        let (origin, mut tree, mut chain) = (tri!(self.origin()), self.straight(), Chain::EMPTY);
        let mut spare = origin.rank() as i64;
        each!(leaf in 0, tree.len => {
            let ((scale, 2..), 0) = (self.scale(leaf), tree.slots[leaf].stride) else { continue };
            let from = match self.unused_axis(&tree, leaf) {
                Some(basis) => basis,
                None => (tri!(Basis::OFFSET.within(spare)), spare += 1).0,
            };
            each!(axis in 0, self.len => {
                if let factor @ (..=-1 | 1..) = self.axes[axis].strides[leaf] / scale {
                    tri!(chain.push_term(Term { from: Some(from), factor, to: self.basis(axis) }));
                }
            });
            each!(later in leaf, tree.len => {
                if let Some(stride) = self.multiple(later, leaf) {
                    tree.slots[later].set_stride(stride, from);
                }
            });
        });
        let layout = tri!(Layout::from_tree(&tree, None));
        if let (0, Ok(layout)) = (chain.len, Placed { origin, layout }.to_layout()) {
            return Ok(Map::new(&layout));
        }
        let mut text = Text::new();
        self.write(&mut text);
        if text.as_str().len() > LONGEST_TEXT {
            refuse!(TooManyLeaves);
        }
        let steps = tri!(origin.as_steps());
        each!(i in 0, if origin.0.is_origin() { 0 } else { steps.tree.len } => {
            let Slot { stride: factor, basis: to, .. } = steps.tree.slots[i];
            tri!(chain.push_term(Term { from: None, factor, to }));
        });
        Ok(Map { innermost: layout, chain })
    }

    /// The last axis that `leaf` steps along, and no stride of `tree` does.
    const fn unused_axis(&self, tree: &Tree, leaf: usize) -> Option<Basis> {
        let mut found = None;
        each!(axis in 0, self.len => {
            let mut is_spare = self.axes[axis].strides[leaf] != 0;
            each!(other in 0, tree.len => { is_spare &= tree.slots[other].basis.0 != self.basis(axis).0 });
            if is_spare {
                found = Some(self.basis(axis));
            }
        });
        found
    }

    /// How many of the shortest steps in the direction of the leaf `of` make the stride of `leaf`.
    const fn multiple(&self, leaf: usize, of: usize) -> Option<i64> {
        let (scale @ 1.., unit) = (self.scale(leaf).0, self.scale(of).0) else { return None };
        let (mut forward, mut backward) = (true, true);
        each!(axis in 0, self.len => {
            let (own, other) = (self.axes[axis].strides[leaf] / scale, self.axes[axis].strides[of] / unit);
            (forward, backward) = (forward && own == other, backward && own == -other);
        });
        match (forward, backward) {
            (true, _) => Some(scale),
            (_, true) => Some(-scale),
            _ => None,
        }
    }

    /// These values at the 1-D coordinates that `inner` gives, if there is one.
    pub(crate) const fn after(&self, inner: Option<&Map>) -> Result<Map, Error> {
        let outer = tri!(self.to_map());
        if let Some(inner) = inner { inner.before(&outer) } else { Ok(outer) }
    }

    pub(super) const fn write(&self, text: &mut Text) {
        if let Ok(origin) = self.origin()
            && !origin.0.is_origin()
        {
            origin.write_as_origin(text);
        }
        let shape = self.shape.root();
        shape.write(Side::Shape, None, text);
        text.push(if shape.is_empty() { ":()" } else { ":" });
        each!(leaf in 0, shape.end => {
            shape.write_before(leaf, text);
            let mut is_first = true;
            each!(axis in 0, self.len => {
                if let stride @ (..=-1 | 1..) = self.axes[axis].strides[leaf] {
                    say!(text, if is_first || stride < 0 { "{}" } else { "+{}" }, stride);
                    self.basis(axis).write(text);
                    is_first = false;
                }
            });
            text.push(if is_first { "0" } else { "" });
            shape.write_after(leaf, text);
        });
    }
}

/// The coarsest shape that is finer than two others.
struct Refinement {
    shape: Tree,
    /// For each of its leaves and each of the two: the leaf that it is cut from, and the steps of
    /// that in one of its own.
    pieces: [[(usize, i64); 2]; MAX_LEAVES],
}

impl Refinement {
    /// Keeps the brackets as deep as the two agree in the sizes of their modes.
    const fn push(&mut self, parts: [Part<'_>; 2]) -> Result<(), Error> {
        let (left, right) = (tri!(parts[0].size()), tri!(parts[1].size()));
        if left != right {
            refuse!(SizesDiffer { left, right });
        }
        let mut is_alike = !parts[0].is_leaf() && !parts[1].is_leaf();
        is_alike &= parts[0].rank() == parts[1].rank();
        each!(i in 0, if is_alike { parts[0].rank() } else { 0 } => {
            is_alike &= tri!(tri!(parts[0].mode(i)).size()) == tri!(tri!(parts[1].mode(i)).size());
        });
        if !is_alike {
            return self.push_leaves(parts);
        }
        self.shape.open();
        each!(i in 0, parts[0].rank() => { tri!(self.push([tri!(parts[0].mode(i)), tri!(parts[1].mode(i))])) });
        self.shape.close();
        Ok(())
    }

    const fn push_leaves(&mut self, parts: [Part<'_>; 2]) -> Result<(), Error> {
        let (start, mut pieces) = (self.shape.len, [(parts[0].start, 1), (parts[1].start, 1)]);
        loop {
            let mut left = [1; 2];
            each!(side in 0, 2 => {
                let (part, (leaf, step)) = (parts[side], &mut pieces[side]);
                while *leaf + 1 < part.end && *step == part.slots[*leaf].extent {
                    (*leaf, *step) = (*leaf + 1, 1);
                }
                left[side] = if part.is_empty() { 1 } else { part.slots[*leaf].extent / *step };
            });
            let extent = gcd(left[0], left[1]);
            if extent != left[0] && extent != left[1] {
                refuse!(NoSum);
            } else if extent == 1 && self.shape.len > start {
                self.shape.end_list(start);
                return Ok(());
            }
            self.shape.push(Slot::new(extent, 0));
            tri!(self.shape.check_built());
            self.pieces[self.shape.len - 1] = pieces;
            (pieces[0].1, pieces[1].1) = (pieces[0].1 * extent, pieces[1].1 * extent);
        }
    }

    /// `factor` times an `axis` of one `side`.
    const fn refined(&self, axis: &Axis, side: usize, factor: i64) -> Result<Axis, Error> {
        let mut refined =
            Axis { origin: mul!(axis.origin, factor), basis: axis.basis, ..Axis::ZERO };
        each!(leaf in 0, self.shape.len => {
            let (whole, step) = self.pieces[leaf][side];
            refined.strides[leaf] = mul!(mul!(axis.strides[whole], step), factor);
        });
        Ok(refined)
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
