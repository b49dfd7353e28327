//! Spaces of bit vectors, by Gaussian elimination. Inverses, swizzles and conversions all use it.

#[cfg(feature = "std")]
use std::vec::Vec;

/// All XORs of some vectors. Each may carry a tag, which makes this a linear function too.
///
/// It keeps a basis, filed by the highest bit of each vector.
#[derive(Clone)]
pub(crate) struct Span(pub(super) [(u64, u64); u64::BITS as usize]);

impl Span {
    pub(crate) const EMPTY: Self = Self([(0, 0); u64::BITS as usize]);

    /// What no vector here can take from `vector`, and the XOR of the tags of those that were taken.
    #[inline]
    pub(crate) const fn reduce(&self, mut vector: u64) -> (u64, u64) {
        let (mut rest, mut tag) = (0, 0);
        while vector != 0 {
            match self.0[vector.ilog2() as usize] {
                (0, _) => {
                    (rest, vector) = (rest | 1 << vector.ilog2(), vector ^ 1 << vector.ilog2())
                }
                (own, own_tag) => (vector, tag) = (vector ^ own, tag ^ own_tag),
            }
        }
        (rest, tag)
    }

    /// Adds `vector`, or if the space holds it already gives the XOR of its two tags.
    #[inline]
    pub(crate) const fn insert_tagged(&mut self, vector: u64, tag: u64) -> Option<u64> {
        match self.reduce(vector) {
            (0, same) => return Some(tag ^ same),
            (rest, taken) => self.0[rest.ilog2() as usize] = (rest, tag ^ taken),
        }
        None
    }

    /// Adds `vector`, and says whether it was new.
    #[inline]
    pub(crate) const fn insert(&mut self, vector: u64) -> bool {
        self.insert_tagged(vector, 0).is_none()
    }
}

#[cfg(feature = "std")]
impl Span {
    #[inline]
    pub(crate) fn of(lists: &[&[u64]]) -> Self {
        let mut span = Self::EMPTY;
        lists.iter().copied().flatten().for_each(|&vector| _ = span.insert(vector));
        span
    }

    /// The vectors of `pool` that those before them do not span.
    #[inline]
    pub(crate) fn basis(pool: &[u64]) -> Vec<u64> {
        Self::of(&[]).extend(pool)
    }

    #[inline]
    pub(crate) fn contains(&self, vector: u64) -> bool {
        self.reduce(vector).0 == 0
    }

    /// Adds the vectors of `pool` in order, and gives those that were new.
    #[inline]
    pub(crate) fn extend(&mut self, pool: &[u64]) -> Vec<u64> {
        pool.iter().copied().filter(|&vector| self.insert(vector)).collect()
    }

    #[inline]
    pub(crate) fn vectors(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|&(vector, _)| vector).filter(|&vector| vector != 0)
    }
}

/// The XOR of the `columns` that the bits of `index` choose. There are fewer than 64.
#[inline]
pub(crate) const fn combination(columns: &[u64], index: u64) -> u64 {
    let (mut value, mut rest) = (0, index & ((1 << columns.len()) - 1));
    while rest != 0 {
        (value, rest) = (value ^ columns[rest.trailing_zeros() as usize], rest & (rest - 1));
    }
    value
}
