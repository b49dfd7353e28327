//! What planning asks of spaces of bit vectors: linear functions on them, and how two of them meet.

use std::prelude::rust_2024::*;

pub(super) use crate::linear::span::{Span, combination};

impl Span {
    /// A vector that depends on earlier ones keeps the tag that they give it.
    pub(super) fn tagged(pairs: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut span = Self::EMPTY;
        pairs.into_iter().for_each(|(vector, tag)| _ = span.insert_tagged(vector, tag));
        span
    }

    /// The tag of a vector is its coordinates in `basis`.
    pub(super) fn numbered(basis: &[u64]) -> Self {
        Self::tagged(numbers(basis))
    }

    /// The tag of a vector is its part in `kept`. What both lists span counts as the first one's.
    pub(super) fn projection(dropped: &[u64], kept: &[u64]) -> Self {
        Self::tagged(untagged(dropped).chain(kept.iter().map(|&vector| (vector, vector))))
    }

    pub(super) fn contains_all(&self, vectors: &[u64]) -> bool {
        vectors.iter().all(|&vector| self.contains(vector))
    }

    /// The tag of the part of `vector` that lies here.
    pub(super) fn tag(&self, vector: u64) -> u64 {
        self.reduce(vector).1
    }

    pub(super) fn first_outside(&self, pool: &[u64]) -> Option<u64> {
        pool.iter().copied().find(|&vector| !self.contains(vector))
    }
}

pub(super) fn numbers(basis: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    basis.iter().enumerate().map(|(bit, &vector)| (vector, 1 << bit))
}

pub(super) fn untagged(vectors: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    vectors.iter().map(|&vector| (vector, 0))
}

/// A basis of what both lists span, which keeps the vectors of `first` where it can.
pub(super) fn intersection(first: &[u64], second: &[u64]) -> Vec<u64> {
    let mut both = Span::of(&[second]);
    let shared =
        Vec::from_iter(first.iter().filter_map(|&vector| both.insert_tagged(vector, vector)));
    Span::basis(&shared)
}

/// Adds to both spaces a vector of `pool`, or the XOR of two, that neither has. There is one unless
/// a space has the whole pool, so repeating this gives the largest space that meets neither.
pub(super) fn avoid_both(spaces: &mut [Span; 2], pool: &[u64]) -> Option<u64> {
    let is_free = |vector: &u64| spaces.iter().all(|space| !space.contains(*vector));
    let vector = match pool.iter().copied().find(is_free) {
        Some(vector) => vector,
        None => spaces[0].first_outside(pool)? ^ spaces[1].first_outside(pool)?,
    };
    for space in spaces {
        space.insert(vector);
    }
    Some(vector)
}
