//! Summaries of a layout's offsets, which never list them.

use std::collections::BTreeMap;

use layout_core::analysis::Subject;

use super::Analysis;
use super::repeats::{Repeats, merged_steps, steps};
use crate::{Error, Layout};

/// The result of [`footprint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Footprint {
    /// The number of coordinates.
    pub size: u64,
    /// The number of different offsets.
    pub distinct: u64,
    /// The lowest offset.
    pub lowest: i64,
    /// The highest offset.
    pub highest: i64,
}

impl Footprint {
    /// The number of offsets from the lowest to the highest.
    #[inline]
    pub const fn span(&self) -> u64 {
        self.highest.abs_diff(self.lowest) + 1
    }

    /// The offsets within the span that no coordinate has.
    #[inline]
    pub const fn holes(&self) -> u64 {
        self.span() - self.distinct
    }

    /// The mean number of coordinates behind an offset. 1 is no aliasing.
    #[inline]
    pub fn reuse(&self) -> f64 {
        self.size as f64 / self.distinct as f64
    }
}

/// The result of [`gap_profile`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GapProfile {
    /// For each length, how many runs of consecutive offsets have it.
    pub runs: BTreeMap<u64, u64>,
    /// For each length, how many gaps between two runs have it.
    pub gaps: BTreeMap<u64, u64>,
}

impl GapProfile {
    /// The number of runs.
    #[inline]
    pub fn run_count(&self) -> u64 {
        self.runs.values().sum()
    }

    /// The length of the longest gap, or 0.
    #[inline]
    pub fn largest_gap(&self) -> u64 {
        self.gaps.keys().last().copied().unwrap_or(0)
    }
}

/// The result of [`aliasing_profile`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AliasingProfile {
    /// For each number of coordinates, how many offsets have that many.
    pub ways: BTreeMap<u64, u64>,
}

impl AliasingProfile {
    /// The most coordinates that share an offset. 1 is no aliasing.
    #[inline]
    pub fn worst(&self) -> u64 {
        self.ways.keys().last().copied().unwrap_or(1)
    }

    /// The number of offsets that have several coordinates.
    #[inline]
    pub fn aliased_offsets(&self) -> u64 {
        self.ways.range(2..).map(|(_, offsets)| offsets).sum()
    }
}

questions! {
    /// How far the offsets reach, and how many of those in between are used.
    ///
    /// ```
    /// let padded = layout_dsl::analysis::footprint(&"(128,64):(72,1)".parse()?)?;
    /// assert_eq!((padded.span(), padded.holes(), padded.reuse()), (9208, 1016, 1.0));
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    fn footprint(subject) -> Result<Footprint, Error> {
        let (lowest, highest) = subject.offset_range()?;
        let distinct = Repeats::ways(subject, &merged_steps(subject.1))?.values().sum();
        let size = subject.1.innermost().leaves().map(|leaf| leaf.extent as u64).product();
        Ok(Footprint { size, distinct, lowest, highest })
    }

    /// The runs of used offsets and the gaps between them, counted by length.
    ///
    /// ```
    /// let padded = layout_dsl::analysis::gap_profile(&"(1000000000,64):(72,1)".parse()?)?;
    /// assert_eq!((padded.runs[&64], padded.gaps[&8]), (1_000_000_000, 999_999_999));
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    fn gap_profile(subject) -> Result<GapProfile, Error> {
        gaps_within(subject, Analysis(*subject.1).footprint().ok())
    }

    /// The offsets, counted by how many coordinates share each.
    ///
    /// ```
    /// let windows = layout_dsl::analysis::aliasing_profile(&"(3,8):(1,1)".parse()?)?;
    /// assert_eq!(windows.ways, [(1, 2), (2, 2), (3, 6)].into());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    fn aliasing_profile(subject) -> Result<AliasingProfile, Error> {
        subject.offset_range()?;
        let still = subject.1.innermost().leaves().filter(|leaf| leaf.stride == 0);
        let copies: u64 = still.map(|leaf| leaf.extent as u64).product();
        let ways = Repeats::ways(subject, &steps(subject.1))?.into_iter();
        Ok(AliasingProfile { ways: ways.map(|(ways, offsets)| (ways * copies, offsets)).collect() })
    }
}

/// The profile of a subject whose footprint, if it has one, is `whole`.
#[inline]
fn gaps_within(subject: Subject<'_>, whole: Option<Footprint>) -> Result<GapProfile, Error> {
    subject.offset_range()?;
    let (mut runs, mut gaps) = (BTreeMap::new(), BTreeMap::new());
    if let Some(whole) = whole.filter(|whole| whole.holes() == 0) {
        return Ok(GapProfile { runs: [(whole.distinct, 1)].into(), gaps });
    }
    let Repeats { mut block, outer } = Repeats::new(subject, subject.1, &merged_steps(subject.1))?;
    block.dedup();
    let (mut first, mut last) = (0, 0);
    for run in block.chunk_by(|a, b| a + 1 == *b) {
        last = run.len() as u64;
        first = if first == 0 { last } else { first };
        *runs.entry(last).or_default() += 1;
    }
    for gap in block.windows(2).map(|pair| pair[1].abs_diff(pair[0]) - 1).filter(|&gap| gap > 0) {
        *gaps.entry(gap).or_default() += 1;
    }
    let mut span = block[block.len() - 1].abs_diff(block[0]) + 1;
    for (extent, stride) in outer {
        let (seams, stride) = (extent as u64 - 1, stride as u64);
        runs.values_mut().chain(gaps.values_mut()).for_each(|count| *count *= seams + 1);
        if stride > span {
            *gaps.entry(stride - span).or_default() += seams;
        } else if gaps.is_empty() {
            (first, last) = (first * (seams + 1), last * (seams + 1));
            runs = [(first, 1)].into();
        } else {
            // At each seam one copy's last run joins the next copy's first.
            *runs.entry(first).or_default() -= seams;
            *runs.entry(last).or_default() -= seams;
            *runs.entry(first + last).or_default() += seams;
        }
        span += seams * stride;
    }
    Ok(GapProfile { runs, gaps })
}

#[cfg(feature = "commands")]
impl Analysis {
    /// All three reports, with at most one enumeration before the last swizzle and one behind it.
    #[allow(clippy::type_complexity, reason = "each can be refused alone")]
    pub(crate) fn profiles(
        &self,
    ) -> (Result<Footprint, Error>, Result<AliasingProfile, Error>, Result<GapProfile, Error>) {
        let (aliasing, size) = (self.aliasing_profile(), self.0.size() as u64);
        let whole = match (&aliasing, self.0.offset_range()) {
            (Ok(AliasingProfile { ways }), Ok((lowest, highest))) => {
                Ok(Footprint { size, distinct: ways.values().sum(), lowest, highest })
            }
            _ => self.footprint(),
        };
        (whole, aliasing, gaps_within(self.subject(&"gap_profile"), whole.ok()))
    }
}
