//! The law of a double-ended iterator.

use std::fmt::Debug;

/// However the calls at the two ends alternate, they give `expected`, and the length follows.
pub(crate) fn assert_from_both_ends<I>(new: impl Fn() -> I, expected: &[I::Item])
where
    I: DoubleEndedIterator<Item: PartialEq + Debug> + ExactSizeIterator,
{
    let mut random = fastrand::Rng::with_seed(expected.len() as u64);
    for from_back in [0.1, 0.5, 1.0] {
        let (mut found, mut expected) = (new(), expected.iter());
        for _ in 0..expected.len() + 2 {
            assert_eq!(found.len(), expected.len());
            if random.f32() < from_back {
                assert_eq!(found.next_back().as_ref(), expected.next_back());
            } else {
                assert_eq!(found.next().as_ref(), expected.next());
            }
        }
    }
}
