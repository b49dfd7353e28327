//! The swizzle that is any bit matrix, for accesses that no `Sw<B,M,S>` frees of conflicts.

use std::vec::Vec;

use layout_core::analysis::Subject;

use super::{Access, Analysis, afford, bank_phases};
use crate::linear::Axis;
use crate::linear::span::Span;
use crate::{ComposedLayout, Error, Layout, LinearLayout, Map};

/// `tile` with its offsets permuted by a bit matrix that makes every access conflict-free, if one
/// is found. Ask [`best_swizzle`](super::best_swizzle) first, whose answer is cheaper to compute in
/// a kernel.
///
/// # Laws
/// Every access to the result has degree 1. If the tile and the accesses are
/// [linear](crate::LinearLayout), it is found whenever there is such a matrix that acts only on
/// whole words and whole vectors. The offsets stay below the tile's next power of two.
///
/// ```
/// use layout_dsl::analysis::{Access, Analysis, Hardware, best_swizzle, linear_swizzle};
///
/// let tile = "(32,32):(32,1)".parse()?;
/// // Each warp reads a row, a column, or 4 rows of every fourth element.
/// let accesses = ["(32,32):(32,1)", "(32,32):(1,32)", "((8,4),(4,8)):((128,8),(32,1))"]
///     .map(|tv| Access::new(&tv.parse().unwrap(), 32, Hardware::Nvidia));
/// assert!(best_swizzle(&tile, 32, &accesses)?.degree > 1);
/// let smem = Analysis::of(linear_swizzle(&tile, 32, &accesses)?.unwrap())?;
/// assert_eq!(smem.bank_conflicts(accesses[2].tv, 32, 32, Hardware::Nvidia)?.degree, 1);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If [`bank_conflicts`](super::bank_conflicts) refuses an access to the plain tile, or the search
/// takes more than [`MAX_ANALYSIS_STEPS`](crate::limits::MAX_ANALYSIS_STEPS).
#[inline]
pub fn linear_swizzle(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<Option<Map>, Error> {
    let plain = Map::new(tile);
    let subject = Subject(&"linear_swizzle", &plain);
    let phases = accesses.iter().map(|access| Phase::of(tile, element_bits, access));
    let (phases, (lowest, highest)) =
        (phases.collect::<Result<Vec<_>, _>>()?, subject.offset_range()?);
    if lowest < 0 {
        return Ok(None);
    }
    let bits = i64::BITS - highest.leading_zeros();
    let kept = phases.iter().map(|phase| phase.unit_bits).max().unwrap_or(0).min(bits);
    let mut search = Search { subject, bits, kept, columns: Vec::new(), steps: 0 };
    if phases.iter().any(|phase| phase.is_hopeless(kept))
        || !search.extend(&phases, &Span::EMPTY)?
    {
        return Ok(None);
    }
    let swizzle = search.matrix()?.inverse()?;
    let map = match LinearLayout::of_indices(subject) {
        Ok(tile) => Map::from_columns(swizzle.compose(&tile)?.columns(), &plain.shape())?,
        Err(_) => ComposedLayout { outer: swizzle.to_map()?, offset: 0, inner: plain }.to_map()?,
    };
    // Only the first phase was looked at, which stands for all if the access is linear.
    let analysis = Analysis::of(map)?;
    let is_free = |access: &Access| {
        let found = analysis.bank_conflicts(access.tv, element_bits, access.bits, access.hardware);
        found.is_ok_and(|found| found.degree == 1)
    };
    Ok(accesses.iter().all(is_free).then_some(map))
}

/// The lanes of an access that are served together.
#[derive(Clone)]
struct Phase {
    /// The span of the XORs of any two offsets that they touch.
    touched: Span,
    /// The bits of an offset within a word or a vector, and within a row of banks.
    unit_bits: u32,
    row_bits: u32,
}

impl Phase {
    #[inline]
    fn of(tile: &Layout, element_bits: u32, access: &Access) -> Result<Self, Error> {
        let first =
            bank_phases(tile, &access.tv, element_bits, access.bits, access.hardware)?.next();
        let unit_bits = (access.bits.max(32) / element_bits).ilog2();
        let row_bits = (32 * access.hardware.banks() as u32 / element_bits).ilog2();
        let (mut touched, mut origin) = (Span::EMPTY, None);
        (0..unit_bits).for_each(|bit| _ = touched.insert(1 << bit));
        for lane in first.iter().flat_map(|phase| phase.lanes.iter()) {
            let offset = tile.try_signed_at_index(access.tv.try_signed_at_index(lane)? as usize)?;
            touched.insert((offset ^ *origin.get_or_insert(offset)) as u64);
        }
        Ok(Self { touched, unit_bits, row_bits })
    }

    /// Whether more of its offsets agree in their `kept` bits than the other bits have banks for.
    #[inline]
    fn is_hopeless(&self, kept: u32) -> bool {
        let low = Vec::from_iter(self.touched.vectors().map(|vector| vector % (1 << kept)));
        (low.len() - Span::basis(&low).len()) as u32 + kept > self.row_bits
    }
}

/// Chooses which plain offset goes to each power of two, from the highest down to a row of banks.
/// Those and their XORs all land in bank 0, so no phase may touch two offsets that differ by one.
struct Search<'a> {
    subject: Subject<'a>,
    bits: u32,
    /// The low bits, which stay as they are.
    kept: u32,
    columns: Vec<u64>,
    steps: i128,
}

impl Search<'_> {
    /// Whether the columns so far can be completed. Their span is `chosen`, and is in each phase too.
    #[inline]
    fn extend(&mut self, phases: &[Phase], chosen: &Span) -> Result<bool, Error> {
        let above = self.bits - self.columns.len() as u32;
        if phases.iter().all(|phase| above <= phase.row_bits) {
            return Ok(true);
        }
        // The first to be tried XOR a bit into the banks and move nothing else, as a swizzle does.
        for flips in 0..1_u64 << (self.bits - self.kept) {
            self.steps += phases.len() as i128;
            afford(self.subject, self.steps)?;
            let column = 1 << (above - 1) ^ flips << self.kept;
            let is_touched =
                |phase: &Phase| above > phase.row_bits && phase.touched.contains(column);
            if column == 0 || chosen.reduce(column).0 != column || phases.iter().any(is_touched) {
                continue;
            }
            let (mut phases, mut chosen) = (phases.to_vec(), chosen.clone());
            phases.iter_mut().for_each(|phase| _ = phase.touched.insert(column));
            chosen.insert(column);
            self.columns.push(column);
            if self.extend(&phases, &chosen)? {
                return Ok(true);
            }
            self.columns.pop();
        }
        Ok(false)
    }

    /// From the new offset to the plain one. The lowest bits that are left select the bank.
    #[inline]
    fn matrix(&self) -> Result<LinearLayout, Error> {
        let units = Vec::from_iter((0..self.bits).map(|bit| 1 << bit));
        let mut columns = Span::of(&[&self.columns]).extend(&units);
        columns.extend(self.columns.iter().rev());
        let offsets = crate::linear::Axes::new(&[(Axis::Offset, 1 << self.bits)])?;
        LinearLayout::from_columns(offsets, offsets, &columns)
    }
}
