//! Answers that list offsets or coordinates, and so are as long as the layout.

use std::collections::{BTreeMap, BTreeSet};
use std::vec::Vec;

use layout_core::analysis::{Subject, ThreadOffsets};

use super::repeats::{enumerate, merged_steps};
use super::{Analysis, afford};
use crate::{AnyMap, Error, ErrorKind, Layout};

questions! {
    /// The different offsets, sorted.
    ///
    /// ```
    /// let image = layout_dsl::analysis::image(&"(2,1000,2):(1,0,4)".parse()?)?;
    /// assert_eq!(image, [0, 1, 4, 5]);
    /// let runs: Vec<_> = image.chunk_by(|a, b| a + 1 == *b).collect();
    /// assert_eq!(runs, [[0, 1], [4, 5]]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides, or the list would be too long.
    fn image(subject) -> Result<Vec<i64>, Error> {
        subject.offset_range()?;
        let mut image = enumerate(subject, subject.1, &merged_steps(subject.1))?;
        image.dedup();
        Ok(image)
    }

    /// For each offset, the 1-D coordinates that have it, in rising order.
    ///
    /// ```
    /// let table = layout_dsl::analysis::offset_table(&"(2,2):(0,5)".parse()?)?;
    /// assert_eq!(table, [(0, vec![0, 1]), (5, vec![2, 3])].into());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides, or the list would be too long.
    fn offset_table(subject) -> Result<BTreeMap<i64, Vec<usize>>, Error> {
        let mut table = BTreeMap::<_, Vec<_>>::new();
        for (index, offset) in listed(subject)?.enumerate() {
            table.entry(offset).or_default().push(index);
        }
        Ok(table)
    }

    /// The 1-D coordinates that equal their offset.
    ///
    /// ```
    /// assert_eq!(layout_dsl::analysis::fixed_points(&"(3,3):(3,1)".parse()?)?, [0, 4, 8]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides, or too many coordinates to list.
    fn fixed_points(subject) -> Result<Vec<usize>, Error> {
        let fixed = listed(subject)?.enumerate().filter(|&(index, offset)| index as i64 == offset);
        Ok(fixed.map(|(index, _)| index).collect())
    }
}

/// For each value of `tv`, the different steps in offset from one thread to the next.
///
/// ```
/// let (tile, tv) = ("(8,8):(8,1)".parse()?, "((2,4),2):((8,1),16)".parse()?);
/// let strides = layout_dsl::analysis::thread_strides(&tile, &tv)?;
/// assert_eq!(strides, [[1, 7].into(), [1, 7].into()]);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// On coordinate strides, or if `tv` reaches outside the tile or is too large to list.
#[inline]
pub fn thread_strides(tile: &Layout, tv: &Layout) -> Result<Vec<BTreeSet<i64>>, Error> {
    Analysis::new(tile).thread_strides(tv)
}

/// Every offset, if there are few enough.
#[inline]
pub(super) fn listed(subject: Subject<'_>) -> Result<impl Iterator<Item = i64>, Error> {
    let offsets = subject.1.offsets().map_err(|error| subject.refuse(error.kind()))?;
    afford(subject, offsets.len() as i128)?;
    Ok(offsets)
}

#[allow(clippy::missing_errors_doc, reason = "the link has them")]
impl Analysis {
    /// See [`thread_strides`].
    #[inline]
    pub fn thread_strides(&self, tv: impl AnyMap) -> Result<Vec<BTreeSet<i64>>, Error> {
        let subject = self.subject(&"thread_strides");
        let places = ThreadOffsets::new(&self.0, &tv.to_map()?)
            .map_err(|error| subject.refuse(error.kind()))?;
        afford(subject, (places.thread_count() * places.value_count()).into())?;
        let step = |thread, value| {
            places
                .at(thread, value)
                .checked_sub(places.at(thread - 1, value))
                .ok_or_else(|| subject.refuse(ErrorKind::IntegerRange))
        };
        (0..places.value_count())
            .map(|value| (1..places.thread_count()).map(|thread| step(thread, value)).collect())
            .collect()
    }
}
