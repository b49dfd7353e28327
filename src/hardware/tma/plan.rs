//! From two layouts and a tile to a box, its dimensions and its repeats.

use layout_core::{each, gcd, tri};

use super::error::refuse;
use super::{BOX_ALIGNMENT, Dimension, GlobalLeaf, List, MAX_RANK, Repeat, Tma, TmaOptions};
use crate::SymbolicInt::Known;
use crate::atoms::ownership::mode_size;
use crate::hardware::error::step;
use crate::hardware::{CHUNK_BYTES, HardwareError, SHARED_BYTES, SwizzleMode, TileFlaw, clamped};
use crate::limits::MAX_LEAVES;
use crate::{IntTuple, Layout};

const MAX_BOX_EXTENT: i64 = 256;
const MAX_CTAS: usize = 16;

type Leaves = List<GlobalLeaf, MAX_LEAVES>;

/// A part of the tile that has one stride in each memory: `extent` elements, which are `step` apart
/// along a global `leaf` and `stride` apart in shared memory.
#[derive(Clone, Copy)]
struct Piece {
    extent: i64,
    leaf: usize,
    step: i64,
    stride: i64,
}

impl Tma {
    /// `nesting` says how the global `leaves` are grouped.
    pub(super) const fn plan(
        leaves: &Leaves,
        nesting: &IntTuple,
        shared: &Layout,
        tile: &IntTuple,
        options: TmaOptions,
    ) -> Result<Self, HardwareError> {
        let mut tma = Self {
            options,
            data_type: tri!(options.data_type()),
            mode: tri!(SwizzleMode::of(shared, options.element_bits)),
            shared: *shared,
            symbolic: None,
            leaves: *leaves,
            dimensions: List::new(Dimension {
                extent: Known(1),
                stride: Known(0),
                box_extent: 1,
                leaf: 0,
            }),
            box_extents: [0; MAX_RANK],
            repeats: List::new(Repeat { count: 1, dimension: 0, step: 0, bytes: 0 }),
            start: 0,
            tile_size: step!(Layout::column_major(tile)).size(),
        };
        tma.start = tri!(tma.box_start(shared.swizzle_offset()));
        tri!(cut(&mut tma.leaves, 0, nesting, tile));
        let pieces = tri!(pieces(&tma.leaves, &tri!(tma.one_stage(tile))));
        let pieces = pieces.as_slice();

        let (mut boxed, mut size) = (0, 1);
        while boxed < pieces.len() && pieces[boxed].stride == size && pieces[boxed].step == 1 {
            size *= pieces[boxed].extent;
            boxed += 1;
        }
        if boxed == 0 {
            refuse!(NoBox);
        }
        // A smaller box leaves more dimensions free to fold.
        let uncut = tma;
        while let Err(error) = tma.choose_dimensions(pieces.split_at(boxed).0) {
            if boxed < MAX_RANK {
                return Err(error);
            }
            (tma, boxed) = (uncut, boxed - 1);
        }
        tri!(tma.share_box());
        tri!(tma.settle_box());
        tri!(tma.checked_map());
        each!(i in boxed, pieces.len() => {
            let (dimension, step) = tma.moved(pieces[i].leaf, pieces[i].step);
            let bytes = tri!(tma.box_start(pieces[i].stride));
            tma.repeats.push(Repeat { count: pieces[i].extent as usize, dimension, step, bytes });
        });
        tri!(tma.instruction(tma.instructions() - 1, tma.ctas() - 1));
        Ok(tma)
    }

    /// The shared layout without its swizzle and its stages, which are checked here.
    const fn one_stage(&self, tile: &IntTuple) -> Result<Layout, HardwareError> {
        let (plain, rank, tile_size) = (self.shared.unswizzled(), tile.rank(), self.tile_size);
        let has_stages = plain.rank() > rank && plain.size() != tile_size;
        if has_stages || plain.rank() == rank {
            each!(mode in 0, rank => {
                let (shared, tile) = (mode_size(&plain, mode), step!(step!(tile.mode(mode)).product()) as usize);
                if shared != tile {
                    refuse!(SharedShape { shared, tile });
                }
            });
        } else if plain.size() != tile_size {
            refuse!(SharedShape { shared: plain.size(), tile: tile_size });
        }
        let end = step!(plain.offset_range()).1 as i128 + self.shared.swizzle_offset() as i128;
        let byte = end * self.element_bits() as i128 / 8;
        if byte >= SHARED_BYTES as i128 {
            return Err(TileFlaw::OutOfReach { byte: clamped(byte) }.alone());
        } else if !step!(layout_core::analysis::is_injective(&plain)) {
            refuse!(SharedOverlap);
        } else if !has_stages {
            return Ok(plain);
        }
        let (stages, mut i) = (step!(plain.take(rank, plain.rank())).coalesce(), 0);
        while let Some(leaf) = stages.leaf(i) {
            tri!(self.box_start(leaf.stride));
            i += 1;
        }
        Ok(step!(plain.take(0, rank)))
    }

    /// So many elements in bytes, if a box can start there.
    const fn box_start(&self, elements: i64) -> Result<u32, HardwareError> {
        let bits = elements as i128 * self.element_bits() as i128;
        if bits < 0 || bits % (8 * BOX_ALIGNMENT as i128) != 0 {
            refuse!(BoxStart { bits: clamped(bits) });
        }
        Ok((bits / 8) as u32)
    }

    /// Gives a dimension to each piece of the box, and then to each other leaf that needs one.
    const fn choose_dimensions(&mut self, boxed: &[Piece]) -> Result<(), HardwareError> {
        match self.leaves.items[boxed[0].leaf].stride {
            Known(1) => {}
            Known(stride) => refuse!(InnerStride { stride: Some(stride) }),
            _ => refuse!(InnerStride { stride: None }),
        }
        each!(i in 0, boxed.len() => {
            let follows_whole = i > 0 && boxed[i - 1].extent == self.leaves.items[boxed[i - 1].leaf].tile;
            if !(follows_whole && self.merge(boxed[i])) {
                self.add_dimension(boxed[i].leaf, boxed[i].extent);
            }
        });
        each!(i in 0, self.leaves.len => {
            let GlobalLeaf { extent, stride, tile, place, .. } = self.leaves.items[i];
            if place.is_none() && (tile > 1 || !matches!((extent, stride), (Known(1), _) | (_, Known(0)))) {
                self.add_dimension(i, 1);
            }
        });
        if self.dimensions.len > MAX_RANK && !self.fold() {
            refuse!(Rank { found: self.dimensions.len });
        }
        Ok(())
    }

    const fn add_dimension(&mut self, leaf: usize, box_extent: i64) {
        let GlobalLeaf { extent, stride, .. } = self.leaves.items[leaf];
        self.leaves.items[leaf].place = Some((self.dimensions.len, 1));
        self.dimensions.push(Dimension { extent, stride, box_extent, leaf });
    }

    /// Joins `piece` to the last dimension, if the box spans that exactly and the piece goes on
    /// where it ends. Otherwise padding would count as data.
    const fn merge(&mut self, piece: Piece) -> bool {
        let (index, next) = (self.dimensions.len - 1, self.leaves.items[piece.leaf]);
        let last = self.dimensions.items[index];
        let (Known(extent), Known(stride), Known(next_extent), Known(next_stride)) =
            (last.extent, last.stride, next.extent, next.stride)
        else {
            return false;
        };
        let box_extent = last.box_extent * piece.extent;
        let passes_swizzle = index == 0
            && !matches!(self.mode, SwizzleMode::None)
            && box_extent * self.element_bits() as i64 > 8 * self.mode.span() as i64;
        if last.box_extent != extent
            || next_stride as i128 != extent as i128 * stride as i128
            || box_extent > MAX_BOX_EXTENT
            || passes_swizzle
            || next_extent > super::tensor_map::MAX_EXTENT / extent
        {
            return false;
        }
        self.leaves.items[piece.leaf].place = Some((index, extent));
        self.dimensions.items[index] =
            Dimension { extent: Known(extent * next_extent), box_extent, ..last };
        true
    }

    /// Makes one dimension of the fifth and all later ones, in steps of their strides' gcd. That
    /// loses their bounds, so no tile may overhang them.
    const fn fold(&mut self) -> bool {
        const LAST: usize = MAX_RANK - 1;
        let (mut unit, mut reach) = (0, 0);
        each!(i in LAST, self.dimensions.len => {
            let Dimension { extent: Known(extent), stride: Known(stride @ 1..), box_extent, .. } = self.dimensions.items[i] else {
                return false;
            };
            if i > LAST && box_extent > 1 {
                return false;
            }
            (unit, reach) = (gcd(unit, stride), reach + (extent - 1) * stride);
        });
        let last = self.dimensions.items[LAST];
        if last.box_extent > 1 && !matches!(last.stride, Known(stride) if stride == unit) {
            return false;
        }
        each!(i in 0, self.leaves.len => {
            if let GlobalLeaf { extent: Known(extent), stride: Known(stride), tile, place: Some((LAST.., _)), .. } = self.leaves.items[i] {
                if extent % tile != 0 {
                    return false;
                }
                self.leaves.items[i].place = Some((LAST, stride / unit));
            }
        });
        self.dimensions.items[LAST] =
            Dimension { extent: Known(reach / unit + 1), stride: Known(unit), ..last };
        self.dimensions.len = MAX_RANK;
        true
    }

    /// Divides the box among the CTAs from its last dimension, so that each share is contiguous.
    const fn share_box(&mut self) -> Result<(), HardwareError> {
        let ctas = self.ctas();
        if ctas == 0 || ctas > MAX_CTAS {
            refuse!(Multicast { ctas });
        }
        let (mut parts, mut rest) = ([1; MAX_RANK], ctas as i64);
        each!(back in 0, self.dimensions.len => {
            let dimension = self.dimensions.len - 1 - back;
            let extent = self.dimensions.items[dimension].box_extent;
            parts[dimension] = if extent % rest == 0 {
                rest
            } else if rest % extent == 0 && dimension > 0 {
                extent
            } else {
                refuse!(UnevenMulticast { ctas, dimension, extent });
            };
            rest /= parts[dimension];
            self.dimensions.items[dimension].box_extent /= parts[dimension];
        });
        // A row that is too short is the likelier mistake, and would also misplace the shares.
        tri!(self.require_row());
        let mut size = 1;
        each!(dimension in 0, self.dimensions.len => {
            let extent = self.dimensions.items[dimension].box_extent;
            size *= extent;
            if parts[dimension] > 1 {
                let (count, step) = (parts[dimension] as usize, extent / self.extent_units(dimension).1);
                self.repeats.push(Repeat { count, dimension, step, bytes: tri!(self.box_start(size)) });
            }
            size *= parts[dimension];
        });
        Ok(())
    }

    const fn require_row(&self) -> Result<(), HardwareError> {
        let (bits, span) =
            (self.dimensions.items[0].box_extent * self.element_bits() as i64, self.mode.span());
        if bits % (8 * CHUNK_BYTES) != 0 {
            refuse!(InnerBox { bits });
        } else if !matches!(self.mode, SwizzleMode::None) && bits / 8 != span as i64 {
            refuse!(SwizzleSpan { bytes: bits / 8, span });
        }
        Ok(())
    }

    /// Counts the box in values of the data type.
    const fn settle_box(&mut self) -> Result<(), HardwareError> {
        each!(dimension in 0, self.dimensions.len => {
            let extent = self.dimensions.items[dimension].box_extent / self.extent_units(dimension).1;
            if extent > MAX_BOX_EXTENT {
                refuse!(BoxExtent { dimension, extent });
            }
            self.box_extents[dimension] = extent as u32;
        });
        Ok(())
    }
}

/// Notes what `tile` has of each leaf of a mode, which has this `nesting` and starts at leaf `first`.
const fn cut(
    leaves: &mut Leaves,
    mut first: usize,
    nesting: &IntTuple,
    tile: &IntTuple,
) -> Result<(), HardwareError> {
    let Some(mut rest) = tile.as_int() else {
        if tile.rank() > nesting.rank() {
            refuse!(TileRank { tile: tile.rank(), global: nesting.rank() });
        }
        each!(mode in 0, tile.rank() => {
            let part = step!(nesting.mode(mode));
            tri!(cut(leaves, first, &part, &step!(tile.mode(mode))));
            first += part.flatten().rank();
        });
        return Ok(());
    };
    let mut end = first + nesting.flatten().rank();
    while end > first + 1 && matches!(leaves.items[end - 1].extent, Known(1)) {
        end -= 1;
    }
    each!(i in first, end => {
        let leaf = &mut leaves.items[i];
        leaf.is_inner = i + 1 < end;
        leaf.tile = match leaf.extent {
            Known(extent) if leaf.is_inner && rest % extent == 0 => extent,
            Known(extent) if leaf.is_inner && extent % rest != 0 => refuse!(UnevenTile { tile: rest, extent }),
            _ => rest,
        };
        rest /= leaf.tile;
    });
    Ok(())
}

/// The pieces of the tile, by rising stride in `shared`.
const fn pieces(
    leaves: &Leaves,
    shared: &Layout,
) -> Result<List<Piece, MAX_LEAVES>, HardwareError> {
    let mut extents = [1; MAX_LEAVES];
    each!(i in 0, leaves.len => { extents[i] = leaves.items[i].tile });
    let by_leaf =
        step!(Layout::column_major(&step!(IntTuple::flat(extents.split_at(leaves.len).0))));
    let by_leaf = step!(shared.composition(&by_leaf));
    let mut pieces = List::new(Piece { extent: 1, leaf: 0, step: 1, stride: 0 });
    each!(leaf in 0, leaves.len => {
        let (line, mut i, mut step) = (step!(by_leaf.mode(leaf)).coalesce(), 0, 1);
        while let Some(crate::Leaf { extent: extent @ 2.., stride, .. }) = line.leaf(i) {
            let (piece, mut place) = (Piece { extent, leaf, step, stride }, pieces.len);
            pieces.push(piece);
            while place > 0 && pieces.items[place - 1].stride > stride {
                pieces.items.swap(place - 1, place);
                place -= 1;
            }
            (i, step) = (i + 1, step * extent);
        }
    });
    Ok(pieces)
}
