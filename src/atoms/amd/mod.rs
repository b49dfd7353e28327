//! AMD's dense MFMA and WMMA atoms. Each constant's name is also its type.
//!
//! `CDNA_` is gfx908 and gfx90a, `CDNA3_` gfx942, and `CDNA3P_` what gfx950 adds. `F8` and `BF8` are
//! FNUZ on gfx942, and OCP elsewhere. RDNA atoms are for waves of 32 unless they end in `_W64`.

#![allow(non_camel_case_types, non_upper_case_globals, reason = "the names in use elsewhere")]

pub(super) mod mfma;
pub(super) mod wmma;

pub use mfma::*;
pub use wmma::*;
