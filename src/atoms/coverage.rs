//! How a thread-value layout covers an operand.

use std::vec;
use std::vec::Vec;

use super::{AtomError, MmaAtom, Operand};
use crate::Layout;

/// The most coordinates or elements that [`Coverage`] enumerates.
const MAX_ELEMENTS: usize = 1 << 24;

/// Which elements of an operand a layout reaches, and how often.
///
/// An [`MmaAtom`] always covers its operands, so this is most useful on the draft of a new one.
///
/// ```
/// use layout_dsl::atoms::Coverage;
///
/// // Two lanes hold the same half of a 2 x 2 operand.
/// let coverage = Coverage::new(&"(2,2):(0,1)".parse()?, 4)?;
/// assert_eq!((coverage.duplicates(), coverage.is_complete()), (2, false));
/// assert_eq!(coverage.missing, [2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Coverage {
    /// The size of the operand.
    pub elements: usize,
    /// Threads times values.
    pub accesses: usize,
    /// The number of different indices reached.
    pub distinct: usize,
    /// The indices of the operand that no thread holds, in order.
    pub missing: Vec<usize>,
    /// The indices reached outside the operand, in order.
    pub outside: Vec<i64>,
}

impl Coverage {
    /// Enumerates `layout` against an operand of `elements` elements.
    ///
    /// # Errors
    /// If the layout has coordinate strides, or it or the operand is larger than 2^24.
    pub fn new(layout: &Layout, elements: usize) -> Result<Self, AtomError> {
        let (accesses, limit) = (layout.size(), MAX_ELEMENTS);
        if accesses.max(elements) > limit {
            return Err(AtomError::TooLarge { size: accesses.max(elements), limit });
        }
        let offsets = layout.offsets().map_err(|_| AtomError::CoordinateStrides)?;
        let (mut reached, mut outside) = (vec![false; elements], Vec::new());
        for offset in offsets {
            match usize::try_from(offset).ok().and_then(|index| reached.get_mut(index)) {
                Some(reached) => *reached = true,
                None => outside.push(offset),
            }
        }
        outside.sort_unstable();
        outside.dedup();
        let missing: Vec<_> = (0..elements).filter(|&index| !reached[index]).collect();
        let distinct = elements - missing.len() + outside.len();
        Ok(Self { elements, accesses, distinct, missing, outside })
    }

    /// Whether it reaches every element, and nothing else.
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty() && self.outside.is_empty()
    }

    /// The accesses that repeat an earlier one.
    pub fn duplicates(&self) -> usize {
        self.accesses - self.distinct
    }

    /// The share of accesses that repeat no earlier one.
    pub fn utilization(&self) -> f64 {
        self.distinct as f64 / self.accesses as f64
    }
}

impl MmaAtom {
    /// How the operand's layout covers it, over all blocks.
    pub fn coverage(&self, operand: Operand) -> Coverage {
        // The constructors have proved that nothing is missing or outside.
        let accesses = self.layout(operand).size();
        let elements = accesses / self.copies(operand);
        let (missing, outside) = (Vec::new(), Vec::new());
        Coverage { elements, accesses, distinct: elements, missing, outside }
    }
}
