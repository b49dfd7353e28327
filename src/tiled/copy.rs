//! A copy atom repeated over threads and values.

use layout_core::{each, tri};

use super::steps::{divide, require_one_to_one, require_rank, require_whole_tiles, step, tuple};
use super::{Partition, TiledError, TiledMma};
use crate::atoms::{CopyAtom, Operand, ownership::mode_size};
use crate::limits::MAX_LEAVES;
use crate::{IntTuple, Layout, Tiler};

/// A copy atom repeated over a tile: CuTe's `make_tiled_copy`.
///
/// An instruction such as `ldmatrix` hands data from one thread to another, so the source and the
/// destination are partitioned apart.
///
/// ```
/// # #[cfg(feature = "nvidia")] {
/// use layout_dsl::atoms::SM80_CP_ASYNC_CACHEGLOBAL_16B as CP_ASYNC;
/// use layout_dsl::tiled::TiledCopy;
///
/// let copy = TiledCopy::new(CP_ASYNC.atom(), 16, &"(16,8):(8,1)".parse()?, &"(1,8)".parse()?)?;
/// let global = copy.partition_source(&"(128,64):(4096,1)".parse()?)?;
/// assert_eq!(global.slice(77)?.to_string(), "((8,1),8,1):((1,0),65536,0)");
/// assert_eq!(global.vector_width(), 8);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_tiled_copy")]
pub struct TiledCopy {
    tile: IntTuple,
    /// Where the tile's rows and columns lie in a tensor.
    tiler: Tiler,
    /// The thread-value layout of the atom's reference side, which is the one in registers.
    pub(super) tv: Layout,
    source_tv: Layout,
    destination_tv: Layout,
    atom_values: usize,
    /// Set if the tile is only a part of an MMA's.
    of_mma: Option<MmaValues>,
}

/// How a thread's values of an MMA's tile make up the smaller tiles of a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct MmaValues {
    /// The values of one instruction, and its repeats along M and N.
    counts: [usize; 3],
    /// From (value of the copy, its tile along M, along N) to a position among those.
    order: Layout,
}

impl TiledCopy {
    /// `atom` on elements of `element_bits`, over the tile of [`Layout::thread_value`].
    ///
    /// # Errors
    /// As for [`Layout::thread_value`] and [`from_tv`](Self::from_tv).
    pub const fn new(
        atom: &CopyAtom,
        element_bits: u32,
        threads: &Layout,
        values: &Layout,
    ) -> Result<Self, TiledError> {
        tri!(require_one_to_one("thread layout", threads));
        tri!(require_one_to_one("value layout", values));
        let (tile, tv) = step!(Layout::thread_value(threads, values));
        Self::from_tv(atom, element_bits, &tile, &tv)
    }

    /// The copy that fills the registers of an operand of `mma`, or stores them.
    ///
    /// # Laws
    /// Its partition of the side in registers has the elements of `mma.partition(operand, ..)`, in
    /// the order that [`retile`](Self::retile) gives the fragment.
    ///
    /// # Errors
    /// As for [`from_tv`](Self::from_tv).
    #[doc(alias = "make_tiled_copy_A", alias = "make_tiled_copy_B", alias = "make_tiled_copy_C")]
    pub const fn for_mma(
        atom: &CopyAtom,
        element_bits: u32,
        mma: &TiledMma,
        operand: Operand,
    ) -> Result<Self, TiledError> {
        let tile = tri!(tuple(&mma.operand_tile(operand)));
        Self::from_tv(atom, element_bits, &tile, &tri!(mma.tv(operand)))
    }

    /// The copy of the accumulators of `mma` with the smallest tile: one instruction of each thread.
    ///
    /// An epilogue uses it to send the accumulators through a buffer that is narrower than the MMA's
    /// tile, one piece after the other.
    ///
    /// ```
    /// # #[cfg(feature = "nvidia")] {
    /// use layout_dsl::atoms::{Operand, SM90_64x128x16_F32F16F16_SS as ATOM, SM90_U32x4_STSM_N};
    /// use layout_dsl::tiled::{TiledCopy, TiledMma};
    ///
    /// let mma = TiledMma::new(ATOM.atom(), &"2".parse()?)?;
    /// let store = TiledCopy::for_accumulator(SM90_U32x4_STSM_N.atom(), 16, &mma)?;
    /// assert_eq!(store.tile().to_string(), "(128,16)");
    /// let registers = store.retile(&mma.fragment(Operand::C, &"(128,128)".parse()?)?)?;
    /// assert_eq!(registers.to_string(), "((8,1),1,8):((1,0),0,8)");
    /// // A buffer of 32 columns takes two of those eight instructions at a time.
    /// let buffer = "Sw<2,4,3> o smem_ptr[16b] o (128,32):(32,1)".parse()?;
    /// let rows = store.partition_destination(&buffer)?;
    /// assert_eq!(rows.value_layout().to_string(), "((8,1),1,2):((1,0),0,16)");
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Laws
    /// As for [`for_mma`](Self::for_mma).
    ///
    /// # Errors
    /// As for [`from_tv`](Self::from_tv).
    #[doc(alias = "make_tiled_copy_C_atom")]
    pub const fn for_accumulator(
        atom: &CopyAtom,
        element_bits: u32,
        mma: &TiledMma,
    ) -> Result<Self, TiledError> {
        let (shape, all) = (mma.operand_tile(Operand::C), tri!(mma.tv(Operand::C)));
        let (threads, found) = (mode_size(&all, 0), mode_size(&all, 1));
        let values = mode_size(&tri!(in_elements(atom.reference(), element_bits)), 1);
        if !found.is_multiple_of(values) {
            return Err(TiledError::UnevenValues { found, atom: values });
        }
        let first = step!(tri!(divide(&all, &[threads, values])).mode(0));
        let mut copy = tri!(Self::around(atom, element_bits, &shape, &first));

        let tile = step!(Layout::column_major(&tri!(tuple(&shape))));
        let starts = step!(tri!(copy.tiles(&tile)).mode(1));
        let holders = step!(step!(all.plain_right_inverse()).composition(&starts));
        let positions = step!(Layout::flat(&[threads as i64, found as i64], &[0, 1]));
        let one = step!(Layout::flat(&[values as i64, 1], &[1, 0]));
        let order = step!(step!(positions.composition(&holders)).prepend(&one));
        let own = tri!(mma.fragment(Operand::C, &tile));
        let counts = [mode_size(&own, 0), mode_size(&own, 1), mode_size(&own, 2)];
        copy.of_mma = Some(MmaValues { counts, order });
        Ok(copy)
    }

    /// The copy whose tile is just the cells that `tv` reaches in a tensor of this `shape`.
    pub(super) const fn around(
        atom: &CopyAtom,
        element_bits: u32,
        shape: &[usize],
        tv: &Layout,
    ) -> Result<Self, TiledError> {
        let (whole, rank) = (tri!(tuple(shape)), shape.len());
        let (mut modes, mut extents) = ([Tiler::KEEP; MAX_LEAVES], [1; MAX_LEAVES]);
        each!(mode in 0, rank => {
            let mut strides = [0; MAX_LEAVES];
            strides[mode] = 1;
            let coordinate = step!(Layout::new(&whole, &tri!(tuple(strides.split_at(rank).0))));
            let along = step!(step!(coordinate.composition(tv)).filter().sort()).coalesce();
            (modes[mode], extents[mode]) = (step!(Tiler::layout(&along)), along.size());
        });
        let tiler = step!(Tiler::by_mode(modes.split_at(rank).0));
        let tiles = step!(step!(Layout::column_major(&whole)).zipped_divide_by(&tiler));
        let tv = step!(step!(tiles.right_inverse()).composition(tv));
        let tile = tri!(tuple(extents.split_at(rank).0));
        Ok(Self { tiler, ..tri!(Self::from_tv(atom, element_bits, &tile, &tv)) })
    }

    /// The copy in which `tv` maps (thread, value) to the column-major index in `tile`. Where the
    /// atom hands data between threads, `tv` describes the side in registers.
    ///
    /// # Errors
    /// If the atom would split an element, if the threads or a thread's values are not a multiple of
    /// the atom's, or if `tv` misses a cell of the tile or leaves it.
    pub const fn from_tv(
        atom: &CopyAtom,
        element_bits: u32,
        tile: &IntTuple,
        tv: &Layout,
    ) -> Result<Self, TiledError> {
        tri!(require_rank("thread-value layout", tv, 2, 2));
        let tile = step!(tile.product_each());
        let size = step!(Layout::column_major(&tile)).size();
        let (reached, (first, last)) =
            (step!(tv.plain_right_inverse()).size(), step!(tv.offset_range()));
        if first < 0 {
            return Err(TiledError::NegativeIndex { index: first });
        }
        if reached != size || last as usize + 1 != size {
            return Err(TiledError::TileNotCovered { size, reached, last: last as usize });
        }

        let reference = tri!(in_elements(atom.reference(), element_bits));
        let (atom_threads, atom_values) = (mode_size(&reference, 0), mode_size(&reference, 1));
        if !mode_size(tv, 0).is_multiple_of(atom_threads) {
            return Err(TiledError::UnevenThreads { found: mode_size(tv, 0), atom: atom_threads });
        }
        if !mode_size(tv, 1).is_multiple_of(atom_values) {
            return Err(TiledError::UnevenValues { found: mode_size(tv, 1), atom: atom_values });
        }
        let by_atom = tri!(divide(tv, &[atom_threads, atom_values]));
        let holder = step!(reference.right_inverse());
        let source = tri!(in_elements(atom.source(), element_bits));
        let source_tv = tri!(side(&by_atom, &holder, &source));
        let destination = tri!(in_elements(atom.destination(), element_bits));
        let destination_tv = tri!(side(&by_atom, &holder, &destination));
        let mut extents = [1; MAX_LEAVES];
        let tiler = step!(Tiler::shape(&tri!(tuple(leaves(&tile, &mut extents)))));
        Ok(Self { tile, tiler, tv: *tv, source_tv, destination_tv, atom_values, of_mma: None })
    }

    /// Where the tile lies in a tensor. Only that of [`for_accumulator`](Self::for_accumulator), or of
    /// a copy of tensor memory, can skip rows or columns.
    #[doc(alias = "Tiler_MN")]
    pub const fn tiler(&self) -> &Tiler {
        &self.tiler
    }

    /// The extents of the tile.
    pub const fn tile(&self) -> &IntTuple {
        &self.tile
    }

    /// The number of threads.
    pub const fn threads(&self) -> usize {
        mode_size(&self.tv, 0)
    }

    /// From (thread, value) to the column-major index in the tile that it reads.
    #[doc(alias = "get_layoutS_TV")]
    pub const fn source_tv(&self) -> &Layout {
        &self.source_tv
    }

    /// From (thread, value) to the column-major index in the tile that it writes.
    #[doc(alias = "get_layoutD_TV")]
    pub const fn destination_tv(&self) -> &Layout {
        &self.destination_tv
    }

    /// What each thread reads of `tensor`. Its first mode of values is (values of one instruction,
    /// instructions in one tile), and the others count tiles.
    ///
    /// # Laws
    /// Running the atom from this partition to that of the destination moves each element to its own
    /// coordinate.
    ///
    /// # Errors
    /// If the tensor is not made of whole tiles, or its own modes do not split evenly among them.
    #[doc(alias = "partition_S")]
    pub const fn partition_source(&self, tensor: &Layout) -> Result<Partition, TiledError> {
        self.partition(&self.source_tv, tensor)
    }

    /// What each thread writes of `tensor`, grouped as in [`partition_source`](Self::partition_source).
    ///
    /// # Errors
    /// The same.
    #[doc(alias = "partition_D")]
    pub const fn partition_destination(&self, tensor: &Layout) -> Result<Partition, TiledError> {
        self.partition(&self.destination_tv, tensor)
    }

    const fn partition(&self, tv: &Layout, tensor: &Layout) -> Result<Partition, TiledError> {
        let tiles = tri!(self.tiles(tensor));
        let tile = step!(step!(tiles.mode(0)).composition(tv));
        let values = step!(step!(tiles.mode(1)).prepend(&step!(tile.mode(1))));
        Partition::new(&step!(tile.mode(0)), &values, tensor)
    }

    /// `(one tile, the tiles)` of `tensor`, without its swizzle.
    const fn tiles(&self, tensor: &Layout) -> Result<Layout, TiledError> {
        let mut extents = [1; MAX_LEAVES];
        let extents = leaves(&self.tile, &mut extents);
        tri!(require_whole_tiles(tensor, extents));
        let tiles = step!(tensor.unswizzled().zipped_divide_by(&self.tiler));
        // A tile that skips rows spans more than it has.
        each!(mode in 0, extents.len() => {
            let spanned = extents[mode] * step!(tiles.get(&[1, mode])).size();
            let extent = mode_size(tensor, mode);
            if spanned != extent {
                return Err(TiledError::UnevenTensor { mode, extent, tile: spanned });
            }
        });
        Ok(tiles)
    }

    /// The registers of `fragment`, regrouped as this copy's partitions are, whether they are its
    /// source or its destination. The fragment is `(values, repeats in mode 0, in mode 1, ..)`, as
    /// [`TiledMma::fragment`] gives it.
    ///
    /// ```
    /// # #[cfg(feature = "nvidia")] {
    /// use layout_dsl::atoms::{Operand, SM75_U32x4_LDSM_N, SM80_16x8x16_F32F16F16F32_TN as ATOM};
    /// use layout_dsl::tiled::{TiledCopy, TiledMma};
    ///
    /// let mma = TiledMma::with_tile(ATOM.atom(), &"(2,2)".parse()?, [32, 32, 16])?;
    /// let registers = mma.fragment(Operand::B, &"(128,64):(64,1)".parse()?)?;
    /// assert_eq!(registers.to_string(), "((2,2),8,4):((1,2),16,4)");
    /// // One `ldmatrix.x4` fills the B registers of two instructions.
    /// let load = TiledCopy::for_mma(SM75_U32x4_LDSM_N.atom(), 16, &mma, Operand::B)?;
    /// assert_eq!(load.retile(&registers)?.to_string(), "(((4,2),1),4,4):(((1,16),0),32,4)");
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the fragment has too few modes, or is not made of whole tiles of this copy.
    #[doc(alias = "retile_S", alias = "retile_D")]
    pub const fn retile(&self, fragment: &Layout) -> Result<Layout, TiledError> {
        let rank = self.tile.rank();
        tri!(require_rank("fragment", fragment, rank + 1, MAX_LEAVES));
        if let Some(values) = &self.of_mma {
            return values.retile(fragment);
        }
        let (leading, values) = (mode_size(fragment, 0), step!(self.tv.mode(1)));
        if !values.size().is_multiple_of(leading) {
            let copy = values.size();
            return Err(TiledError::UnevenFragment { mode: 0, extent: leading, copy });
        }

        // Past the fragment's first mode, each leaf of the copy's values repeats along one mode of
        // the tile. It becomes the next digit of the fragment's mode for those repeats.
        let count = values.size() / leading;
        let repeats =
            step!(values.composition(&step!(Layout::strided(count as i64, leading as i64))));
        let repeats = step!(step!(Layout::identity(&self.tile)).composition(&repeats));
        let (mut taken, mut strides) = ([1; MAX_LEAVES], [0; MAX_LEAVES]);
        let mut span = leading as i64;
        taken[0] = leading;
        each!(mode in 1, rank + 1 => {
            let along = step!(repeats.component(mode - 1));
            each!(index in 0, along.leaf_count() => {
                if let Some(leaf) = along.leaf(index) && leaf.stride != 0 {
                    strides[index] = span;
                    span *= leaf.extent;
                    taken[mode] *= leaf.extent as usize;
                }
            });
            let extent = mode_size(fragment, mode);
            if !extent.is_multiple_of(taken[mode]) {
                return Err(TiledError::UnevenFragment { mode, extent, copy: taken[mode] });
            }
        });
        let strides = step!(IntTuple::flat(strides.split_at(repeats.leaf_count()).0));
        let repeats =
            step!(Layout::new(&repeats.shape(), &step!(strides.unflatten(&repeats.shape()))));
        let order =
            step!(Layout::from_modes(&[step!(Layout::strided(leading as i64, 1)), repeats]));
        let order =
            step!(order.logical_divide(&step!(Layout::strided(self.atom_values as i64, 1))));

        let tiles = tri!(divide(fragment, taken.split_at(rank + 1).0));
        let one_tile = step!(step!(tiles.mode(0)).composition(&order));
        Ok(step!(step!(tiles.mode(1)).replace(&one_tile.unswizzled(), 0)))
    }
}

impl MmaValues {
    const fn retile(&self, fragment: &Layout) -> Result<Layout, TiledError> {
        each!(mode in 0, 3 => {
            let (extent, copy) = (mode_size(fragment, mode), self.counts[mode]);
            if mode == 0 && extent != copy {
                return Err(TiledError::OtherFragment { found: extent, expected: copy });
            }
            if !extent.is_multiple_of(copy) {
                return Err(TiledError::UnevenFragment { mode, extent, copy });
            }
        });
        let tiles = tri!(divide(&fragment.unswizzled(), &self.counts));
        let one = step!(step!(tiles.mode(0)).composition(&self.order));
        let mut all = step!(step!(tiles.mode(1)).replace(&step!(one.mode(0)), 0));
        each!(mode in 1, 3 => {
            let both = step!(Layout::from_modes(&[step!(one.mode(mode)), step!(all.mode(mode))]));
            all = step!(all.replace(&both.coalesce(), mode));
        });
        Ok(all)
    }
}

const fn leaves<'a>(tile: &IntTuple, room: &'a mut [usize; MAX_LEAVES]) -> &'a [usize] {
    let mut count = 0;
    while let Some(extent) = tile.leaf(count) {
        room[count] = extent as usize;
        count += 1;
    }
    room.split_at(count).0
}

/// One of an atom's (thread, bit) layouts as (thread, element).
const fn in_elements(bits: &Layout, element_bits: u32) -> Result<Layout, TiledError> {
    let run_bits = match step!(bits.mode(1)).coalesce().leaf(0) {
        Some(leaf) if leaf.stride == 1 => leaf.extent as usize,
        _ => 1,
    };
    if element_bits == 0 || !run_bits.is_multiple_of(element_bits as usize) {
        return Err(TiledError::SplitElement { element_bits, run_bits });
    }
    Ok(step!(bits.upcast(element_bits as i64)))
}

/// The tile's thread-value layout for one side of the atom. `by_atom` is that of the reference
/// side as (one atom, its repeats), and `holder` finds an element's (thread, value) on that side.
const fn side(by_atom: &Layout, holder: &Layout, atom: &Layout) -> Result<Layout, TiledError> {
    let one = step!(step!(by_atom.mode(0)).composition(&step!(holder.composition(atom))));
    let pair = step!(step!(Layout::from_modes(&[one, step!(by_atom.mode(1))])).zip());
    let profile = step!(IntTuple::nested(&[IntTuple::int(1), step!(IntTuple::flat(&[1, 1]))]));
    Ok(step!(pair.coalesce_by(&profile)))
}
