//! Tensor memory as a layout, and where `tcgen05.mma` keeps its operands in it.

use core::fmt;

use layout_core::{each, gcd, tri};

use super::HardwareError;
use super::error::{require_index, step};
use super::tcgen05_error::{refuse, repeats};
use crate::atoms::ownership::mode_size;
use crate::atoms::{MmaAtom, Operand, Storage};
use crate::limits::MAX_LEAVES;
use crate::{IntTuple, Layout};

pub(crate) const LANES: u32 = 128;
pub(super) const COLUMNS: u32 = 512;
const COLUMN_BITS: i64 = 32;
/// The bits from one lane's address to the next one's.
pub(crate) const LANE_BITS: i64 = COLUMN_BITS << 16;
/// The lanes that one warp can reach.
pub(crate) const WARP_LANES: i64 = 32;

/// A place in tensor memory, counted from the start of an allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TmemAddress {
    /// From 0 to 127.
    pub lane: u32,
    /// From 0 to 511.
    pub column: u32,
    /// The element's lowest bit among the column's 32.
    pub bit: u32,
}

impl TmemAddress {
    /// What an instruction adds to the allocation's address: `65536 lane + column`.
    pub const fn bits(self) -> u32 {
        self.lane << 16 | self.column
    }
}

/// A layout that lies within tensor memory: 128 lanes of 512 columns of 32 bits.
///
/// Offsets count elements, as in CuTe. For 32-bit elements they are addresses, so a stride of 65536
/// is one lane; for 16-bit elements a lane is twice that.
///
/// ```
/// use layout_dsl::atoms::SM100_64x128x16_F32F16F16_SS as ATOM;
/// use layout_dsl::hardware::TmemLayout;
///
/// let accumulator = TmemLayout::accumulator(ATOM.atom(), [64, 128])?;
/// assert_eq!(accumulator.to_string(), "(((16,4),128),1,1):(((65536,2097152),1),0,0)");
/// // With M = 64, each warp's 32 lanes hold 16 rows.
/// let place = accumulator.matrix()?.at([17, 5])?;
/// assert_eq!((place.lane, place.column), (33, 5));
/// # Ok::<(), layout_dsl::hardware::HardwareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TmemLayout {
    layout: Layout,
    element_bits: u32,
    columns: u32,
}

/// The result of [`TmemLayout::allocate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TmemAllocation<const N: usize> {
    /// The operand of `tcgen05.alloc` and `tcgen05.dealloc`: a power of two from 32 to 512.
    pub columns: u32,
    /// The first column of each tensor, which is what to add to its addresses.
    pub starts: [u32; N],
}

/// How one CTA's rows of an instruction are spread over the lanes.
#[derive(Clone, Copy)]
enum DataPath {
    /// 128 rows, one in each lane.
    Full,
    /// 64 rows, in 16 lanes of each 32.
    Half,
    /// 64 rows, in lanes 0 to 63 and again in the others.
    Twice,
}

impl DataPath {
    const fn of(atom: &MmaAtom) -> Self {
        match (atom.m() / atom.threads(), atom.threads()) {
            (128, _) => Self::Full,
            (_, 2) if !atom.is_sparse() => Self::Twice,
            _ => Self::Half,
        }
    }

    const fn rows(self, lane: i64) -> Result<Layout, crate::Error> {
        match self {
            Self::Full => Layout::strided(128, lane),
            Self::Half => Layout::flat(&[16, 4], &[lane, WARP_LANES * lane]),
            Self::Twice => Layout::strided(64, lane),
        }
    }
}

impl TmemLayout {
    /// `layout`, in elements of `element_bits`.
    ///
    /// # Errors
    /// If an element lies outside tensor memory, the layout has a swizzle or a negative stride, or the
    /// width is not 4, 8, 16 or 32.
    pub const fn new(layout: &Layout, element_bits: u32) -> Result<Self, HardwareError> {
        if !matches!(element_bits, 4 | 8 | 16 | 32) {
            refuse!(ElementWidth { bits: element_bits });
        }
        if layout.swizzle().is_some() || layout.has_coordinate_strides() {
            refuse!(NotPlain);
        }
        // These sums are at most the layout's last offset, which fits.
        let (per_lane, mut lane, mut last, mut i) = (LANE_BITS / element_bits as i64, 0, 0, 0);
        while let Some(leaf) = layout.leaf(i) {
            if leaf.extent > 1 && leaf.stride < 0 {
                refuse!(NotPlain);
            }
            lane += (leaf.extent - 1) * (leaf.stride / per_lane);
            last += (leaf.extent - 1) * (leaf.stride % per_lane);
            i += 1;
        }
        let column = last / (COLUMN_BITS / element_bits as i64);
        if lane >= LANES as i64 || column >= COLUMNS as i64 {
            refuse!(Outside { lane: lane as u64, column: column as u64 });
        }
        Ok(Self { layout: *layout, element_bits, columns: column as u32 + 1 })
    }

    /// One CTA's share of the accumulator of an M x N `tile`, as `((M, N) of one instruction, repeats
    /// along M, along N)`. The tile's M counts both CTAs of a pair. Each element has a column to
    /// itself, even if it has 16 bits.
    ///
    /// | rows of one CTA | lanes |
    /// |---|---|
    /// | 128 | row `r` is lane `r` |
    /// | 64, of one CTA or a sparse atom | the first 16 of each 32. The second repeat takes the others, unless A is in tensor memory |
    /// | 64, of a pair | 0 to 63 for the first half of N, and the others for the second |
    ///
    /// # Errors
    /// If the atom is no `tcgen05.mma`, or the tile is not whole instructions or does not fit.
    #[doc(alias = "make_fragment_C")]
    pub const fn accumulator(atom: &MmaAtom, tile: [usize; 2]) -> Result<Self, HardwareError> {
        if !matches!(atom.storage(Operand::C), Storage::TensorMemory) {
            refuse!(WrongAtom { expected: "tcgen05.mma" });
        }
        let counts = [tri!(repeats("M", tile[0], atom.m())), tri!(repeats("N", tile[1], atom.n()))];
        let (bits, path, n) =
            (atom.element(Operand::C).width(), DataPath::of(atom), atom.n() as i64);
        let (lane, column) = (LANE_BITS / bits as i64, COLUMN_BITS / bits as i64);
        let (columns, width) = match path {
            DataPath::Twice => (Layout::flat(&[n / 2, 2], &[column, 64 * lane]), n / 2),
            _ => (Layout::strided(n, column), n),
        };
        // A and D must start at the same lane, and one A serves every repeat along N.
        let shares_columns = matches!(path, DataPath::Half)
            && matches!(atom.storage(Operand::A), Storage::SharedMemory)
            && (counts[0] % 2 == 0 || counts[0] == 1 && counts[1] % 2 == 0);
        let one = step!(Layout::from_modes(&[step!(path.rows(lane)), step!(columns)]));
        Self::repeated(&one, bits, width, counts, shares_columns)
    }

    /// One CTA's share of an M x K `tile` of A, for an atom that reads it from tensor memory, as
    /// `((M, K) of one instruction, repeats along M, along K)`.
    ///
    /// Elements share columns. Those of 4 and 6 bits take a byte, except in the kinds `mxf4` and
    /// `mxf4nvf4`, and the zeros of a sparse A are left out. A dense pair with M = 128 needs each row
    /// twice, so its rows are `(64, 2 copies)`.
    ///
    /// # Errors
    /// If the atom's form is not `TS`, or the tile is not whole instructions or does not fit.
    #[doc(alias = "make_fragment_A")]
    pub const fn operand_a(atom: &MmaAtom, tile: [usize; 2]) -> Result<Self, HardwareError> {
        const WIDTH: i64 = 8;
        if !matches!(atom.storage(Operand::A), Storage::TensorMemory) {
            refuse!(WrongAtom { expected: "tcgen05.mma with A in tensor memory (TS)" });
        }
        let counts = [tri!(repeats("M", tile[0], atom.m())), tri!(repeats("K", tile[1], atom.k()))];
        let depth = atom.stored_k() as i64;
        let bits = WIDTH * COLUMN_BITS / depth;
        let (lane, path) = (LANE_BITS / bits, DataPath::of(atom));
        let rows = match path {
            DataPath::Twice => Layout::flat(&[64, 2], &[lane, 64 * lane]),
            _ => path.rows(lane),
        };
        let one = step!(Layout::from_modes(&[step!(rows), step!(Layout::strided(depth, 1))]));
        Self::repeated(&one, bits as u32, WIDTH, counts, false)
    }

    /// Copies of `one`, which is `width` columns wide, side by side. With `shares_columns`, each
    /// second one lies 16 lanes below the one before.
    const fn repeated(
        one: &Layout,
        bits: u32,
        width: i64,
        counts: [i64; 2],
        shares_columns: bool,
    ) -> Result<Self, HardwareError> {
        let (layers, bits) = (1 + shares_columns as i64, bits as i64);
        let columns = (counts[0].saturating_mul(counts[1]) / layers).saturating_mul(width);
        if columns > COLUMNS as i64 {
            refuse!(Full { columns: columns as u64 });
        }
        let strides = [16 * LANE_BITS / bits, width * COLUMN_BITS / bits];
        let places = step!(Layout::flat(&[layers, columns / width], &strides));
        let mut all = step!(Layout::from_modes(&[*one]));
        each!(mode in 0, 2 => {
            let numbers = step!(Layout::strided(counts[mode], [1, counts[0]][mode]));
            all = step!(all.append(&step!(places.composition(&numbers)).coalesce()));
        });
        Self::new(&all, bits as u32)
    }

    /// `count` of these side by side, with a last mode to choose among them.
    ///
    /// # Errors
    /// If `count` is 0, or they do not fit.
    pub const fn staged(&self, count: usize) -> Result<Self, HardwareError> {
        let (count, width) = (tri!(repeats("number of stages", count, 1)), self.columns as i64);
        if count.saturating_mul(width) > COLUMNS as i64 {
            refuse!(Full { columns: count.saturating_mul(width) as u64 });
        }
        let stages = step!(Layout::strided(count, width * COLUMN_BITS / self.element_bits as i64));
        Self::new(&step!(self.layout.append(&stages)), self.element_bits)
    }

    /// An [accumulator](Self::accumulator) or an [A](Self::operand_a) as `(row, column, stage..)`.
    ///
    /// # Errors
    /// If the layout does not have their form.
    pub const fn matrix(&self) -> Result<Self, HardwareError> {
        let (rank, one) = (self.layout.rank(), step!(self.layout.mode(0)));
        if rank < 3 || one.rank() != 2 {
            refuse!(NotFragment { rank });
        }
        let mut layout = step!(self.layout.take(1, rank));
        each!(mode in 0, 2 => {
            let both = step!(Layout::from_modes(&[step!(one.mode(mode)), step!(layout.mode(mode))]));
            layout = step!(layout.replace(&both.coalesce(), mode));
        });
        Ok(Self { layout, ..*self })
    }

    /// From `(repeat, repeat, stage..)` of an [accumulator](Self::accumulator) or an
    /// [A](Self::operand_a) to the address that `tcgen05.mma` takes.
    ///
    /// # Errors
    /// If the layout does not have their form.
    pub const fn steps(&self) -> Result<Layout, HardwareError> {
        tri!(self.matrix());
        self.as_addresses(&step!(self.layout.take(1, self.layout.rank())), 16)
    }

    /// Places `tensors` one after the other, each on a multiple of 4 columns.
    ///
    /// ```
    /// # use layout_dsl::hardware::TmemLayout;
    /// let tensor = TmemLayout::new(&"(128,80):(65536,1)".parse()?, 32)?;
    /// let both = TmemLayout::allocate([&tensor, &tensor])?;
    /// assert_eq!((both.columns, both.starts), (256, [0, 80]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If together they need more than 512 columns.
    pub const fn allocate<const N: usize>(
        tensors: [&Self; N],
    ) -> Result<TmemAllocation<N>, HardwareError> {
        let (mut starts, mut columns) = ([0; N], 0);
        each!(i in 0, N => {
            starts[i] = columns as u32;
            columns += tensors[i].columns.next_multiple_of(4) as u64;
        });
        if columns > COLUMNS as u64 {
            refuse!(Full { columns });
        }
        let columns = if columns < 32 { 32 } else { columns.next_power_of_two() as u32 };
        Ok(TmemAllocation { columns, starts })
    }

    /// The layout, in elements.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The room of one element.
    pub const fn element_bits(&self) -> u32 {
        self.element_bits
    }

    /// The columns that it spans. [`allocate`](Self::allocate) gives the number to ask for.
    pub const fn columns(&self) -> u32 {
        self.columns
    }

    /// Where the element at `coordinate` is.
    ///
    /// # Errors
    /// If the coordinate has another rank, or lies outside.
    pub const fn at<const RANK: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> Result<TmemAddress, HardwareError> {
        let offset = step!(self.layout.try_at(coordinate));
        each!(mode in 0, RANK => {
            tri!(require_index("coordinate", coordinate[mode], mode_size(&self.layout, mode)));
        });
        Ok(self.address(offset as i64))
    }

    /// The place of one of the layout's offsets.
    pub(crate) const fn address(&self, offset: i64) -> TmemAddress {
        let bits = offset * self.element_bits as i64;
        let (lane, column) = ((bits / LANE_BITS) as u32, (bits % LANE_BITS / COLUMN_BITS) as u32);
        TmemAddress { lane, column, bit: (bits % COLUMN_BITS) as u32 }
    }

    /// `starts`, a part of the layout, as the addresses of instructions that span so many `lanes`.
    pub(crate) const fn as_addresses(
        &self,
        starts: &Layout,
        lanes: u32,
    ) -> Result<Layout, HardwareError> {
        let (mut strides, count) = ([0; MAX_LEAVES], starts.leaf_count());
        each!(i in 0, count => {
            if let Some(leaf) = starts.leaf(i) && leaf.extent > 1 {
                let place = self.address(leaf.stride);
                if place.bit != 0 || !place.lane.is_multiple_of(lanes) {
                    let bit = (place.column * COLUMN_BITS as u32 + place.bit) as u64;
                    refuse!(Start { lane: place.lane as u64, bit });
                }
                strides[i] = place.bits() as i64;
            }
        });
        let (shape, strides) = (starts.shape(), step!(IntTuple::flat(strides.split_at(count).0)));
        Ok(step!(Layout::new(&shape, &step!(strides.unflatten(&shape)))))
    }

    /// The 1-D coordinates of the elements of `block`, which gives places in bits. The layout must
    /// be made of whole blocks.
    pub(crate) const fn locate(&self, block: &Layout) -> Result<Layout, HardwareError> {
        // A block that took the end of one mode and the start of the next would be no tile.
        let (mut own, width) = (self.layout, self.element_bits as i64);
        each!(mode in 0, own.rank() => {
            own = step!(own.replace(&step!(own.mode(mode)).coalesce(), mode));
        });
        let (wanted, mut i) = (step!(block.upcast(width)), 0);
        let (mut extents, mut strides, mut count) = ([1; MAX_LEAVES], [0; MAX_LEAVES], 1);
        while let Some(leaf) = wanted.leaf(i) {
            let (mut extent, mut stride) = (leaf.extent, leaf.stride);
            while extent > 1 {
                let Some((taken, index)) = run(&own, extent, stride) else {
                    let bits = (stride * width) as u64;
                    refuse!(NotInTensor { lanes: bits / LANE_BITS as u64, bits });
                };
                (extents[count], strides[count], count) = (taken, index, count + 1);
                (extent, stride) = (extent / taken, stride * taken);
            }
            i += 1;
        }
        Ok(step!(Layout::flat(extents.split_at(count).0, strides.split_at(count).0)).coalesce())
    }
}

/// How many of `extent` steps of `stride` one leaf of `layout` takes a whole number of times, and the
/// step of the 1-D coordinate for each.
const fn run(layout: &Layout, extent: i64, stride: i64) -> Option<(i64, i64)> {
    let (mut weight, mut i) = (1, 0);
    while let Some(leaf) = layout.leaf(i) {
        if leaf.stride != 0 && stride % leaf.stride == 0 {
            let skip = stride / leaf.stride;
            if leaf.extent % skip == 0 && gcd(extent, leaf.extent / skip) > 1 {
                return Some((gcd(extent, leaf.extent / skip), skip * weight));
            }
        }
        (weight, i) = (weight * leaf.extent, i + 1);
    }
    None
}

impl fmt::Display for TmemLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}
