//! Every atom of the enabled vendors, for programs that choose one at run time.
//!
//! ```
//! # #[cfg(feature = "amd")] {
//! use layout_dsl::atoms::catalogue::{self, Query};
//! use layout_dsl::atoms::{MmaAtom, Operand};
//! use layout_dsl::numeric::DType;
//!
//! let atom: MmaAtom = "cdna3_32x32x8_f32f16f16_mfma".parse()?;
//! assert_eq!(catalogue::find("v_mfma_f32_32x32x8_f16")?.name().as_str(), atom.name());
//!
//! let query = Query::new().architecture("gfx942").m(32).k(8).element(Operand::A, DType::Float16);
//! assert_eq!(query.entries().count(), 1);
//! # }
//! # Ok::<(), layout_dsl::atoms::AtomError>(())
//! ```

mod entry;
mod find;
mod query;

pub use entry::{Atom, Entry, Kind};
pub use find::find;
pub use query::Query;

use super::table::Table;
use entry::Row;

static TABLES: &[&Table] = &[
    #[cfg(feature = "nvidia")]
    &super::nvidia::warp::TABLE,
    #[cfg(feature = "nvidia")]
    &super::nvidia::wgmma::TABLE,
    #[cfg(feature = "nvidia")]
    &super::nvidia::tcgen05::TABLE,
    #[cfg(feature = "nvidia")]
    &super::nvidia::copies::TABLE,
    #[cfg(feature = "nvidia")]
    &super::nvidia::tensor_memory::TABLE,
    #[cfg(feature = "amd")]
    &super::amd::mfma::TABLE,
    #[cfg(feature = "amd")]
    &super::amd::wmma::TABLE,
    #[cfg(feature = "intel")]
    &super::intel::TABLE,
];

#[cfg(feature = "nvidia")]
use super::nvidia::tiles::TILES;
#[cfg(not(feature = "nvidia"))]
static TILES: &[super::SmemAtom] = &[];

/// Every atom, each member of a family included.
#[inline]
pub fn entries() -> impl Iterator<Item = Entry> {
    rows().flat_map(Entry::family)
}

/// The first atom of each row of the tables.
#[inline]
fn rows() -> impl Iterator<Item = Entry> {
    let of_table = |table: &&'static Table| {
        table.mma.iter().map(Row::Mma).chain(table.copy.iter().map(Row::Copy))
    };
    TABLES.iter().flat_map(of_table).chain(TILES.iter().map(Row::Smem)).map(Entry::first)
}
