//! The pattern of one block, and how Triton fits it to a tensor.

use std::prelude::rust_2024::*;
use std::vec;

use super::syntax::Fields;
use crate::Error;
use crate::linear::layout::bit_length;
use crate::linear::{Axes, Axis, LinearLayout};

/// The fields by which Triton stated a cluster before it had `cga_layout`.
macro_rules! cluster_fields {
    ($($more:literal)?) => { concat!("ctas_per_cga, cta_split_num, cta_order" $(, ", ", $more)?) };
}
pub(super) use cluster_fields;

/// A layout that grows a factor at a time, each above the earlier ones.
pub(super) struct Tile(pub(super) LinearLayout);

impl Tile {
    /// One element of a tensor of this `rank`.
    pub(super) fn new(inputs: &[Axis], rank: usize) -> Result<Self, Error> {
        let inputs = inputs.iter().try_fold(Axes::NONE, |axes, &input| axes.and(input, 1))?;
        Ok(Self(LinearLayout::zero(inputs, Axes::dims(&vec![1; rank])?)))
    }

    /// Lets `input` take `count` steps along `dim`.
    pub(super) fn steps(
        &mut self,
        input: Axis,
        count: u64,
        dim: usize,
    ) -> Result<&mut Self, Error> {
        self.0 = self.0.product(&LinearLayout::identity(count.max(1), input, Axis::dim(dim)?)?)?;
        Ok(self)
    }

    /// Lets `input` hold `count` copies of what it has so far.
    pub(super) fn copies(&mut self, input: Axis, count: u64) -> Result<&mut Self, Error> {
        self.0 = self.0.product(&LinearLayout::zero(Axes::new(&[(input, count)])?, Axes::NONE))?;
        Ok(self)
    }

    /// Lets `input` step along each dimension in `order`. Along `repeated` it holds copies instead.
    pub(super) fn spread(
        &mut self,
        input: Axis,
        counts: &[u64],
        order: &[usize],
        repeated: Option<usize>,
    ) -> Result<&mut Self, Error> {
        for &dim in order {
            if repeated == Some(dim) {
                self.copies(input, counts[dim])?;
            } else {
                self.steps(input, counts[dim], dim)?;
            }
        }
        Ok(self)
    }

    /// Lets `input` repeat the tile until it covers `shape` along each of `dims`.
    pub(super) fn fill(
        &mut self,
        input: Axis,
        shape: Axes,
        dims: &[usize],
    ) -> Result<&mut Self, Error> {
        for &dim in dims {
            let axis = Axis::dim(dim)?;
            self.steps(input, shape.extent(axis) >> self.0.outputs.bits(axis), dim)?;
        }
        Ok(self)
    }

    /// Makes the tile no larger than `shape`. What lay outside holds copies of what lies inside.
    pub(super) fn cut(&mut self, shape: Axes) -> Result<&mut Self, Error> {
        let old = self.0.outputs;
        let new = old
            .iter()
            .try_fold(old, |new, dim| new.with_bits(dim, old.bits(dim).min(shape.bits(dim))))?;
        let wrapped = |column| {
            old.iter()
                .map(move |dim| (old.value(column, dim) % new.extent(dim)) << new.first_bit(dim))
        };
        let columns = Vec::from_iter(self.0.columns().iter().map(|&column| wrapped(column).sum()));
        self.0 = LinearLayout::from_columns(self.0.inputs, new, &columns)?;
        Ok(self)
    }

    /// Keeps only the registers whose number `is_kept`, or that hold an element of their own.
    pub(super) fn drop_copies(
        &mut self,
        is_kept: impl Fn(usize) -> bool,
    ) -> Result<&mut Self, Error> {
        let (registers, inputs) = (self.0.inputs.bits(Axis::Register), self.0.inputs);
        let stays = |&(bit, &column): &(usize, &u64)| {
            column != 0 || bit >= registers as usize || is_kept(bit)
        };
        let columns = Vec::from_iter(
            self.0.columns().iter().enumerate().filter(stays).map(|(_, &column)| column),
        );
        let inputs = inputs
            .with_bits(Axis::Register, registers + columns.len() as u32 - inputs.total_bits())?;
        self.0 = LinearLayout::from_columns(inputs, self.0.outputs, &columns)?;
        Ok(self)
    }
}

/// How the blocks of a cluster share a tensor.
pub(super) struct Cluster {
    blocks: LinearLayout,
    /// The shape of the tensor, and of each block's part.
    pub(super) whole: Axes,
    pub(super) part: Axes,
}

impl Cluster {
    /// That of a layout's `fields`. Along `repeated`, every block has all of the tensor.
    pub(super) fn of(
        fields: &Fields<'_, '_>,
        shape: Axes,
        repeated: Option<usize>,
    ) -> Result<Self, Error> {
        let rank = shape.count();
        let mut blocks = Tile::new(&[Axis::Block], rank)?;
        if let Some(bases) = fields.optional("cga_layout") {
            blocks.0 = of_bases(&[(Axis::Block, bases.bases()?)], rank)?;
        } else if let Some(counts) = fields.optional("ctas_per_cga") {
            let (counts, splits) =
                (counts.powers(rank)?, fields.get("cta_split_num")?.powers(rank)?);
            for dim in fields.get("cta_order")?.order(rank)? {
                let copies = (counts[dim] / splits[dim]).max(1);
                blocks.steps(Axis::Block, splits[dim], dim)?.copies(Axis::Block, copies)?;
            }
        }
        let split = repeated.map_or(Ok(shape), |dim| shape.with_bits(Axis::dim(dim)?, 0))?;
        let blocks = blocks.cut(split)?.0;
        let part = shape.iter().try_fold(shape, |part, dim| {
            part.with_bits(dim, shape.bits(dim) - blocks.outputs.bits(dim))
        })?;
        Ok(Self { blocks, whole: shape, part })
    }

    /// The whole layout, in which each block has this `tile`.
    pub(super) fn holding(&self, tile: &Tile) -> Result<LinearLayout, Error> {
        if self.blocks.len() == 0 { Ok(tile.0) } else { tile.0.product(&self.blocks) }
    }
}

/// The layout with these bases, over the smallest tensor that holds them.
pub(super) fn of_bases(
    inputs: &[(Axis, Vec<Vec<u64>>)],
    rank: usize,
) -> Result<LinearLayout, Error> {
    let all = || inputs.iter().flat_map(|(_, bases)| bases);
    let extent =
        |dim| 1 << bit_length(all().filter_map(|basis| basis.get(dim).copied()).max().unwrap_or(0));
    let mut layout =
        LinearLayout::zero(Axes::NONE, Axes::dims(&Vec::from_iter((0..rank).map(extent)))?);
    for (input, bases) in inputs {
        layout.add_input(*input)?;
        bases.iter().try_for_each(|basis| layout.push(*input, basis))?;
    }
    Ok(layout)
}
