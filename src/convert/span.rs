//! Spaces of bit vectors, and linear functions on them.

use std::prelude::rust_2024::*;

use crate::linear::Echelon;

/// All XORs of some vectors. Each may carry a tag, which makes this a linear function too.
#[derive(Clone)]
pub(super) struct Span(Echelon);

impl Span {
    pub(super) fn of(lists: &[&[u64]]) -> Self {
        Self::tagged(lists.iter().copied().flatten().map(|&vector| (vector, 0)))
    }

    /// A vector that depends on earlier ones keeps the tag that they give it.
    pub(super) fn tagged(pairs: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut echelon = Echelon::EMPTY;
        for (vector, tag) in pairs {
            echelon.insert(vector, tag);
        }
        Self(echelon)
    }

    /// The tag of a vector is its coordinates in `basis`.
    pub(super) fn numbered(basis: &[u64]) -> Self {
        Self::tagged(numbers(basis))
    }

    /// The tag of a vector is its part in `kept`. What both lists span counts as the first one's.
    pub(super) fn projection(dropped: &[u64], kept: &[u64]) -> Self {
        Self::tagged(untagged(dropped).chain(kept.iter().map(|&vector| (vector, vector))))
    }

    pub(super) fn contains(&self, vector: u64) -> bool {
        self.0.reduce(vector).0 == 0
    }

    pub(super) fn contains_all(&self, vectors: &[u64]) -> bool {
        vectors.iter().all(|&vector| self.contains(vector))
    }

    /// The tag of the part of `vector` that lies here.
    pub(super) fn tag(&self, vector: u64) -> u64 {
        self.0.reduce(vector).1
    }

    /// Adds `vector`, and says whether it was new.
    pub(super) fn insert(&mut self, vector: u64) -> bool {
        self.0.insert(vector, 0).is_none()
    }

    /// Adds the vectors of `pool` in order, and gives those that were new.
    pub(super) fn extend(&mut self, pool: &[u64]) -> Vec<u64> {
        pool.iter().copied().filter(|&vector| self.insert(vector)).collect()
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

/// The XOR of the `columns` that the bits of `index` choose.
pub(super) fn combination(columns: &[u64], index: u64) -> u64 {
    numbers(columns).filter(|(_, bit)| index & bit != 0).fold(0, |sum, (column, _)| sum ^ column)
}

/// A basis of what both lists span, which keeps the vectors of `first` where it can.
pub(super) fn intersection(first: &[u64], second: &[u64]) -> Vec<u64> {
    let mut both = Span::of(&[second]);
    let shared = Vec::from_iter(first.iter().filter_map(|&vector| both.0.insert(vector, vector)));
    Span::of(&[]).extend(&shared)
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
