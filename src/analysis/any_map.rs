//! The one way to ask each question of any map.

use layout_core::analysis::{Subject, Transfer, map_collision, map_swizzle, map_vector_width};

use super::{Access, BankConflicts, Hardware, Phases, afford};
use crate::limits::MAX_ANALYSIS_STEPS;
use crate::{AnyMap, Error, Map};

/// The analyses of any map, such as a [`ComposedLayout`](crate::ComposedLayout).
///
/// Each method is the [function](super) of the same name, with its errors. Where the strides do not
/// settle a question about a composed layout it is enumerated, within [`MAX_ANALYSIS_STEPS`].
///
/// ```
/// use layout_dsl::analysis::{Analysis, Hardware};
/// use layout_dsl::{ComposedLayout, Layout, layout};
///
/// // Rows of 33 elements, read in the order of a swizzle: no single layout.
/// let (outer, inner): (Layout, Layout) = ("(32,32):(1,33)".parse()?, "Sw<1,0,5> o (32,32):(32,1)".parse()?);
/// let tile = Analysis::of(ComposedLayout { outer, offset: 0, inner })?;
/// assert!(tile.is_injective()? && !tile.is_bijective()?);
/// assert_eq!(tile.bank_conflicts(layout!((32,32):(1,32)), 32, 32, Hardware::Nvidia)?.degree, 2);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Analysis(pub(super) Map);

impl Analysis {
    /// The analyses of `map`.
    ///
    /// # Errors
    /// Where [`AnyMap::to_map`] fails.
    pub fn of(map: impl AnyMap) -> Result<Self, Error> {
        map.to_map().map(Self)
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(super) fn new(layout: &crate::Layout) -> Self {
        Self(Map::new(layout))
    }

    #[inline]
    pub(super) fn subject(&self, name: &'static &'static str) -> Subject<'_> {
        Subject(name, &self.0)
    }

    pub(super) fn transfer(
        &self,
        tv: impl AnyMap,
        element_bits: u32,
        access_bits: u32,
    ) -> Result<Transfer, Error> {
        Ok(Transfer { tile: self.0, tv: tv.to_map()?, element_bits, access_bits })
    }
}

#[allow(clippy::missing_errors_doc, reason = "the links have them")]
impl Analysis {
    /// See [`bank_conflicts`](super::bank_conflicts).
    pub fn bank_conflicts(
        &self,
        tv: impl AnyMap,
        element_bits: u32,
        access_bits: u32,
        hardware: Hardware,
    ) -> Result<BankConflicts, Error> {
        self.transfer(tv, element_bits, access_bits)?.bank_conflicts(hardware)
    }

    /// See [`bank_phases`](super::bank_phases).
    pub fn bank_phases(
        &self,
        tv: impl AnyMap,
        element_bits: u32,
        access_bits: u32,
        hardware: Hardware,
    ) -> Result<Phases, Error> {
        self.transfer(tv, element_bits, access_bits)?.bank_phases(hardware)
    }

    /// The map under its [`best_swizzle`](super::best_swizzle), which takes the place of a swizzle that
    /// is applied last.
    ///
    /// ```
    /// # use layout_dsl::analysis::{Access, Analysis, Hardware};
    /// # use layout_dsl::{Map, layout};
    /// let tile: Map = layout!(Sw<1,0,3> o Sw<1,1,4> o (32,32):(32,1));
    /// let columns = Access::of(&"(32,32):(1,32)".parse()?, 32, Hardware::Nvidia);
    /// let best = Analysis::of(tile)?.best_swizzle(32, &[columns])?;
    /// assert_eq!(best.to_string(), "Sw<5,0,5> o 0 o Sw<1,1,4> o 0 o (32,32):(32,1)");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub fn best_swizzle(&self, element_bits: u32, accesses: &[Access<Map>]) -> Result<Map, Error> {
        map_swizzle(&self.0, element_bits, accesses)
    }

    /// See [`vector_width`](super::vector_width). The strides are those of the innermost layout.
    #[inline]
    pub fn vector_width(&self) -> Result<usize, Error> {
        map_vector_width(&self.0, None)
    }

    /// See [`thread_vector_width`](super::thread_vector_width).
    pub fn thread_vector_width(&self, tv: impl AnyMap) -> Result<usize, Error> {
        map_vector_width(&self.0, Some(&tv.to_map()?))
    }

    /// See [`contiguity`](super::contiguity).
    #[inline]
    pub fn contiguity(&self) -> Result<usize, Error> {
        if let Some(layout) = self.0.as_layout() {
            return super::contiguity(layout);
        }
        let first = self.0.try_signed_at_index(0)?;
        self.agreeing(&"contiguity", first..=i64::MAX)
    }

    /// See [`functionally_equal`](super::functionally_equal).
    pub fn functionally_equal(&self, other: impl AnyMap) -> Result<bool, Error> {
        let other = other.to_map()?;
        match (self.0.as_layout(), other.as_layout()) {
            (Some(first), Some(second)) => super::functionally_equal(first, second),
            _ if self.0 == other => Ok(true),
            _ if self.0.size() != other.size() => Ok(false),
            _ if self.0.has_coordinate_strides() != other.has_coordinate_strides() => Ok(false),
            _ if other.has_coordinate_strides() => self.has_entries_of(&other),
            _ => Ok(self.agreeing(&"functionally_equal", other.offsets()?)? == other.size()),
        }
    }

    /// Whether two maps of coordinates agree along each axis of either.
    #[inline]
    fn has_entries_of(&self, other: &Map) -> Result<bool, Error> {
        for axis in self.0.axes()?.chain(other.axes()?) {
            if !Self(self.0.entry(axis)?).functionally_equal(other.entry(axis)?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How many of the first offsets are the `wanted` ones.
    fn agreeing(
        &self,
        name: &'static &'static str,
        wanted: impl Iterator<Item = i64>,
    ) -> Result<usize, Error> {
        let pairs = self.0.offsets()?.zip(wanted).take(MAX_ANALYSIS_STEPS + 1);
        let count = pairs.take_while(|(offset, wanted)| offset == wanted).count();
        afford(self.subject(name), count as i128).map(|()| count)
    }

    /// See [`is_injective`](super::is_injective).
    #[inline]
    pub fn is_injective(&self) -> Result<bool, Error> {
        match self.0.as_layout() {
            Some(layout) => super::is_injective(layout),
            None => Ok(map_collision(&self.0)?.is_none()),
        }
    }

    /// See [`is_bijective`](super::is_bijective).
    #[inline]
    pub fn is_bijective(&self) -> Result<bool, Error> {
        if let Some(layout) = self.0.as_layout() {
            return super::is_bijective(layout);
        }
        let (lowest, highest) = self.subject(&"is_bijective").offset_range()?;
        Ok(highest.abs_diff(lowest.min(0)) == self.0.size() as u64 - 1 && self.is_injective()?)
    }

    /// See [`is_surjective`](super::is_surjective).
    #[cfg(feature = "std")]
    #[inline]
    pub fn is_surjective(&self) -> Result<bool, Error> {
        match self.0.as_layout() {
            Some(layout) => super::is_surjective(layout),
            None => self.footprint().map(|all| all.lowest <= 0 && all.holes() == 0),
        }
    }
}
