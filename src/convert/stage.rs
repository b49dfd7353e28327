//! The parts of a plan, and what they cost.

use core::fmt;
use std::prelude::rust_2024::*;

use super::holding::Holding;
use super::shuffles::Shuffles;
use super::trip::Trip;

/// The instructions of one thread that pass data between threads, and the memory that they use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cost {
    /// Shuffles, of 32 bits each.
    pub shuffles: usize,
    /// Stores to shared memory of any width, `stmatrix` included.
    pub stores: usize,
    /// Loads from it, `ldmatrix` included.
    pub loads: usize,
    /// Barriers, for the block or for a warp.
    pub barriers: usize,
    /// The scratch memory of the block.
    pub shared_bytes: usize,
}

impl Cost {
    /// The shuffles, stores, loads and barriers together, which planning minimises.
    pub fn instructions(&self) -> usize {
        self.shuffles + self.stores + self.loads + self.barriers
    }

    pub(super) fn of<'a>(stages: impl IntoIterator<Item = &'a Stage>) -> Self {
        let mut cost = Self::default();
        for stage in stages {
            match stage {
                Stage::Shuffles(shuffles) => cost.shuffles += shuffles.count(),
                Stage::Fold(fold) if fold.lane != 0 => cost.shuffles += fold.kept.words(),
                Stage::Fold(_) => {}
                // A plan has at most one.
                Stage::Trip(trip) => {
                    [cost.stores, cost.loads, cost.barriers] = trip.counts();
                    cost.shared_bytes = 1 << trip.address_bits;
                }
            }
        }
        cost
    }
}

/// Each stage first picks what it needs from the registers of its own thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Shuffles(Shuffles),
    Trip(Box<Trip>),
    Fold(Fold),
}

/// Halves an axis. Each `kept` element is combined with the one that is `partner` registers and
/// `lane` lanes away, by XOR. The `result` calls the two by one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fold {
    pub(super) kept: Holding,
    pub(super) partner: u64,
    pub(super) lane: u64,
    pub(super) result: Holding,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cost { shuffles, stores, loads, shared_bytes, .. } = Cost::of([self]);
        match self {
            Self::Shuffles(own) => {
                let (words, bits) = (1 << own.from_rounds.len(), 8 << own.packed);
                write!(
                    f,
                    "shuffle {shuffles} of {words} words within each warp, with {bits} bits in each"
                )
            }
            Self::Trip(trip) => {
                let (store, load) = (trip.stores.access(), trip.loads.access());
                write!(
                    f,
                    "store {stores} x {store} and load {loads} x {load}, through {shared_bytes} bytes"
                )?;
                if trip.rounds() > 1 {
                    write!(f, " in {} rounds", trip.rounds())?;
                }
                f.write_str(if trip.stores.idle == 0 {
                    ""
                } else {
                    "; threads with copies store nothing"
                })
            }
            Self::Fold(Fold { lane: 0, .. }) => f.write_str("combine pairs of registers"),
            Self::Fold(Fold { lane, .. }) => {
                write!(f, "shuffle {shuffles} from lane ^ {lane}, and combine")
            }
        }
    }
}
