//! Keeps a property test that skips refused cases from passing by skipping them all.

/// Fails if a count of accepted cases is below its floor, which is the count that was measured for
/// the test's seed, rounded down. The failure gives the counts, for when a generator changes.
#[track_caller]
pub(crate) fn assert_floors<const N: usize>(counts: [usize; N], floors: [usize; N]) {
    let holds = counts.iter().zip(floors).all(|(&count, floor)| count >= floor);
    assert!(holds, "{counts:?} cases were accepted, below the floors {floors:?}");
}
