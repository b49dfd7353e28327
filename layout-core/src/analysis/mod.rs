//! The analyses that the notation and the compile-time assertions run, as `const fn`.
//! `layout_dsl::analysis` re-exports them beside the reports that allocate.

mod banks;
mod equality;
mod injective;
mod inverse;
mod onto;
mod padding;
pub(crate) mod proofs;
mod run_time_vectors;
mod schedule;
mod search;
mod thread_offsets;
mod transfer;
mod vectors;

pub use banks::{BankConflicts, Phase, Phases, bank_conflicts, bank_phases};
pub use equality::functionally_equal;
pub use injective::is_injective;
pub use onto::{is_bijective, is_surjective, is_surjective_onto};
pub use padding::Padding;
pub(crate) use run_time_vectors::sure_vector_width;
pub use search::{Access, SwizzleChoice, best_swizzle, conflict_free};
pub use vectors::{contiguity, thread_vector_width, vector_width};
#[doc(hidden)]
pub use {
    crate::layout::collision_within,
    equality::leaf_difference,
    injective::map_collision,
    proofs::assert_bijective,
    search::map_swizzle,
    thread_offsets::{Sample, ThreadOffsets},
    transfer::Transfer,
    vectors::map_vector_width,
};

use crate::base::Work;
pub use crate::base::hardware::Hardware;
pub use crate::base::lanes::Lanes;
use crate::tree::Shown;
use crate::{Error, ErrorKind, IntTuple, Layout, Map};

/// The name of a report that lives outside this crate and its map, for its errors to name.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a>(pub &'static &'static str, pub &'a Map);

impl Subject<'_> {
    /// The report's error of this `kind`.
    #[cold]
    pub const fn refuse(self, kind: ErrorKind) -> Error {
        Error::new(kind).during(self.0, &[Shown::Text(self.1.text().as_str())])
    }

    /// [`Map::offset_range`], which also refuses coordinate strides.
    ///
    /// # Errors
    /// Where that fails.
    pub fn offset_range(self) -> Result<(i64, i64), Error> {
        self.1.offset_range().map_err(|error| self.refuse(error.kind()))
    }
}

/// The 1-D coordinate `index` of `layout`, with one integer for each mode.
const fn coordinate(layout: &Layout, index: i64) -> Result<IntTuple, Error> {
    IntTuple::int(index).idx2crd(&tri!(layout.shape().product_each()))
}

/// `error`, naming the coordinate at which it happened.
#[cold]
const fn at_coordinate(error: Error, layout: &Layout, index: i64) -> Error {
    match coordinate(layout, index) {
        Ok(coordinate) => error.with_note(Shown::Tuple(coordinate.0.root())),
        Err(error) => error,
    }
}

const fn min(left: i64, right: i64) -> i64 {
    if left < right { left } else { right }
}

const fn max(left: i64, right: i64) -> i64 {
    if left > right { left } else { right }
}
