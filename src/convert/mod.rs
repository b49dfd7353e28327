//! Plans that move a tile from one layout in registers to another, or reduce it along an axis.
//!
//! A [`Planner`] takes the way with the fewest shuffles, stores, loads and barriers. Its [`Plan`]
//! prints as an explanation, lists its [steps](Plan::program), and runs on the CPU.
//! `emit::module` writes it in CUDA or HIP.
//!
//! ```
//! use layout_dsl::convert::{Gpu, Planner};
//!
//! let sums = "register=[[0,1],[8,0]];lane=[[0,2],[0,4],[1,0],[2,0],[4,0]]".parse()?;
//! let rows = "register=[[0,1],[0,2]];lane=[[8,0],[0,4],[1,0],[2,0],[4,0]]".parse()?;
//! let plan = Planner::new(Gpu::Sm90, 32).convert(&sums, &rows)?;
//! assert_eq!((plan.cost().shuffles, plan.cost().shared_bytes), (2, 0));
//!
//! let held: Vec<u32> = (0..128).map(|index| sums.apply(index) as u32).collect();
//! assert!(plan.run(&held)?.into_iter().eq((0..128).map(|index| rows.apply(index) as u32)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
// Planning is linear algebra on the numbers of a tile's bytes (`span`, `holding`). It gives stages
// (`shuffles`, `trip`, `reduce`), which `lower` unrolls into a `program` only when one is asked for.

mod error;
mod holding;
mod lower;
mod plan;
mod planner;
mod program;
mod reduce;
mod shuffles;
mod span;
mod stage;
mod trip;

pub use error::PlanError;
pub use plan::{Conversion, Plan, Reduction};
pub use planner::{Gpu, MAX_INSTRUCTIONS, MAX_REGISTER_BYTES, Planner};
pub use program::{Access, PerThread, Program, Step, Word};
pub use stage::Cost;
