//! A tensor dealt out among threads.

use layout_core::{gcd, tri};

use super::TiledError;
use super::steps::step;
use crate::{Coord, IntTuple, Layout};

/// Which elements of a tensor each thread has: a layout from (thread, value) to the tensor's offsets.
///
/// The values are grouped as `(one instruction, repeats in mode 0, repeats in mode 1, ..)`, followed
/// by the tensor's further modes. Partition an identity layout to get coordinates for an edge test.
///
/// # Laws
/// Without a swizzle, `layout()(t, v) = thread_layout()(t) + value_layout()(v)`. With or without one,
/// `layout()(t, v) = slice_offset(t) + slice(t)(v)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    layout: Layout,
    threads: Layout,
    values: Layout,
}

impl Partition {
    /// Joins plain `threads` and `values` behind the swizzle of `tensor`.
    pub(super) const fn new(
        threads: &Layout,
        values: &Layout,
        tensor: &Layout,
    ) -> Result<Self, TiledError> {
        let layout = step!(tensor.restrided(&step!(Layout::from_modes(&[*threads, *values]))));
        Ok(Self { layout, threads: *threads, values: *values })
    }

    /// (thread, value) to offset, with the tensor's swizzle. It takes the place of the tensor's own
    /// layout: `Tensor::new(&data, partition.layout())` is the data by thread and value.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Where each thread's share starts, before any swizzle.
    pub const fn thread_layout(&self) -> &Layout {
        &self.threads
    }

    /// The steps from that start to a thread's values, before any swizzle. All threads share them.
    pub const fn value_layout(&self) -> &Layout {
        &self.values
    }

    /// The share of one thread. Under a swizzle it includes its own start, as in [`Layout::slice`].
    ///
    /// # Errors
    /// If there is no such thread.
    pub const fn slice(&self, thread: usize) -> Result<Layout, TiledError> {
        Ok(step!(step!(self.layout.slice(&tri!(self.coordinate(thread)))).mode(0)))
    }

    /// Where that share starts: an offset, a coordinate for an identity layout, or 0 under a swizzle.
    ///
    /// # Errors
    /// If there is no such thread.
    pub const fn slice_offset(&self, thread: usize) -> Result<IntTuple, TiledError> {
        Ok(step!(self.layout.slice_offset(&tri!(self.coordinate(thread)))))
    }

    const fn coordinate(&self, thread: usize) -> Result<Coord, TiledError> {
        let threads = self.threads.size();
        if thread >= threads {
            return Err(TiledError::NoSuchThread { thread, threads });
        }
        Ok(step!(Coord::flat(&[Some(thread as i64), None])))
    }

    /// The widest vector, in elements, that can move every thread's values in their order.
    ///
    /// A copy atom that addresses memory needs at least its own number of values here. Partitioning
    /// does not demand that, since it also serves registers and coordinates.
    ///
    /// # Laws
    /// With `n` the result, each run of `n` values from a multiple of `n` has consecutive offsets
    /// from a multiple of `n`.
    pub const fn vector_width(&self) -> usize {
        match (self.values.coalesce().leaf(0), self.layout.max_alignment()) {
            (Some(run), Ok(alignment)) if run.stride == 1 => {
                gcd(run.extent, alignment as i64) as usize
            }
            _ => 1,
        }
    }
}
