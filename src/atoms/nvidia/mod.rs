//! NVIDIA's atoms, from SM50 to SM120, under the names of C++ CuTe.
//!
//! Each constant's name is also its type. Of `wgmma` and `tcgen05.mma`, the usual sizes have
//! constants; [`Wgmma`], [`Tcgen05`] and the [catalogue](super::catalogue) have every member.

#![allow(non_camel_case_types, non_upper_case_globals, reason = "the vendor's names")]

pub(super) mod copies;
mod family;
pub(super) mod tcgen05;
pub(super) mod tensor_memory;
pub(super) mod tiles;
pub(super) mod warp;
pub(super) mod wgmma;

pub use copies::*;
pub use family::{RS, SS, Saturate, Scaled, Sparse, TS, Tcgen05, TwoCtas, Wgmma};
pub use tcgen05::*;
pub use tensor_memory::*;
pub use tiles::{
    Layout_K_INTER_Atom, Layout_K_SW32_Atom, Layout_K_SW64_Atom, Layout_K_SW128_Atom,
    Layout_MN_INTER_Atom, Layout_MN_SW32_Atom, Layout_MN_SW64_Atom, Layout_MN_SW128_32B_Atom,
    Layout_MN_SW128_Atom,
};
pub use warp::*;
pub use wgmma::*;
