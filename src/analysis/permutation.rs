//! A bijective layout as a permutation.

use std::vec::Vec;

use layout_core::analysis::assert_bijective;

use super::Analysis;
use super::lists::listed;
use crate::{Error, ErrorKind, Layout};

/// The cycles in which a bijective layout moves its 1-D coordinates: what an in-place transposition
/// follows. Negative offsets are shifted to start at 0.
///
/// ```
/// let transpose = layout_dsl::analysis::Permutation::new(&"(2,3):(3,1)".parse()?)?;
/// assert!(transpose.cycles().eq([&[0][..], &[1, 3, 4, 2], &[5]]));
/// assert_eq!((transpose.order(), transpose.is_even()), (Some(4), false));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation {
    /// Cycle after cycle.
    members: Vec<usize>,
    /// Where each cycle starts, and then where the last ends.
    bounds: Vec<usize>,
}

impl Permutation {
    /// The permutation that sends each 1-D coordinate to its offset.
    ///
    /// # Errors
    /// If the layout is not [bijective](super::is_bijective), or too large to list.
    #[inline]
    pub fn new(layout: &Layout) -> Result<Self, Error> {
        Analysis::new(layout).permutation()
    }

    /// Each cycle from its lowest member, those of length 1 included.
    #[inline]
    pub fn cycles(&self) -> impl ExactSizeIterator<Item = &[usize]> + Clone {
        self.bounds.windows(2).map(|ends| &self.members[ends[0]..ends[1]])
    }

    /// How often it must be applied for everything to return, if that fits.
    #[inline]
    pub fn order(&self) -> Option<u128> {
        self.cycles().try_fold(1_u128, |order, cycle| {
            let length = cycle.len() as u128;
            (1..=length).map_while(|times| order.checked_mul(times)).find(|n| n % length == 0)
        })
    }

    /// Whether it takes an even number of swaps.
    #[inline]
    pub fn is_even(&self) -> bool {
        (self.members.len() - self.cycles().len()).is_multiple_of(2)
    }
}

#[allow(clippy::missing_errors_doc, reason = "the link has them")]
impl Analysis {
    /// See [`Permutation::new`].
    #[inline]
    pub fn permutation(&self) -> Result<Permutation, Error> {
        let subject = self.subject(&"permutation");
        if let Some(layout) = self.0.as_layout() {
            assert_bijective(subject.0, layout)?;
        } else if !self.is_bijective()? {
            // So few offsets cannot repeat or reach further without leaving a hole among the first.
            let image = self.image()?;
            let hole = (image[0].min(0)..).find(|offset| image.binary_search(offset).is_err());
            return Err(
                subject.refuse(ErrorKind::NoCoordinate { offset: hole.unwrap_or_default() })
            );
        }
        let (lowest, _) = subject.offset_range()?;
        let mut next: Vec<_> =
            listed(subject)?.map(|offset| Some((offset - lowest) as usize)).collect();
        let (mut members, mut bounds) = (Vec::with_capacity(next.len()), std::vec![0]);
        for start in 0..next.len() {
            let mut at = start;
            while let Some(target) = next[at].take() {
                members.push(at);
                at = target;
            }
            if bounds.last() != Some(&members.len()) {
                bounds.push(members.len());
            }
        }
        Ok(Permutation { members, bounds })
    }
}
