//! The const-generic families, and the markers that choose a member's form.

use core::marker::PhantomData;

use crate::atoms::Mma;
use crate::atoms::spec::Member;

/// Any `wgmma` instruction of Hopper. The arguments follow the order of the atom's name.
///
/// | D | A, B | K | N |
/// |---|---|---|---|
/// | `Float16`, `f32` | `Float16` | 16 | 8, 16, .. 256 |
/// | `f32` | `BFloat16` | 16 | 8, 16, .. 256 |
/// | `f32` | `TFloat32` | 8 | 8, 16, .. 256 |
/// | `Float16`, `f32` | any pair of `Float8E4M3FN`, `Float8E5M2` | 32 | 8, 16, .. 256 |
/// | `i32` | any pair of `i8`, `u8` | 32 | 8, 16, 24, 32, 48, .. 256 |
/// | `i32` | `Boolean` (dense, and not saturating) | 256 | 8, 16, 24, 32, 48, .. 256 |
///
/// M is 64. `Form` is [`SS`] or [`RS`], or a tuple that adds [`Saturate`] and then [`Sparse`], which
/// doubles K. Anything else does not compile.
///
/// ```
/// use layout_dsl::atoms::nvidia::{RS, Sparse, Wgmma};
/// use layout_dsl::numeric::BFloat16;
///
/// let atom = Wgmma::<64, 200, 32, f32, BFloat16, BFloat16, (RS, Sparse)>::new();
/// assert_eq!(atom.name(), "SM90_64x200x32_F32BF16BF16_RS_SPARSE");
/// assert_eq!(atom.c().to_string(), "((4,8,4),(2,2,25)):((128,1,16),(64,8,512))");
/// ```
pub type Wgmma<const M: usize, const N: usize, const K: usize, D, A, B, Form = SS> =
    Mma<Member<WgmmaFamily, M, N, K, D, A, B, Form>>;

/// Any `tcgen05.mma` instruction of Blackwell. The arguments follow the order of the atom's name.
///
/// | D | A, B | scale per span | K | one CTA: M; N step | two CTAs: M; N step |
/// |---|---|---|---|---|---|
/// | `Float16`, `f32` | `Float16` | | 16 | 64, 128; 8 | 128, 256; 16 |
/// | `f32` | `BFloat16` | | 16 | 64, 128; 8 | 128, 256; 16 |
/// | `f32` | `TFloat32` | | 8 | 64, 128; 8 | 128, 256; 16 |
/// | `Float16`, `f32` | any pair of e4m3, e5m2, e3m2, e2m3, e2m1 | | 32 | 64, 128; 8 | 128, 256; 16 |
/// | `i32` | any pair of `i8`, `u8` | | 32 | 64, 128; 8 up to 32, then 16 | 128, 256; 32 |
/// | `f32` | any pair of those five | ue8m0 per 32 | 32 | 128; 8 | 128 (dense), 256; 16 |
/// | `f32` | e2m1 | ue8m0 per 32 or 16, ue4m3 per 16 | 64 | 128; 8 | 128 (dense), 256; 16 |
/// | `f32` | e2m1 (SM103: dense, `SS`) | the same | 96 | 128; 16 | 128, 256; 16 |
///
/// N runs from its step to 256. `Form` is [`SS`] or [`TS`], or a tuple in the order [`Scaled`],
/// [`TwoCtas`], `SS` or `TS`, [`Sparse`]. A sparse atom doubles K and the span. Anything else does
/// not compile.
///
/// ```
/// use layout_dsl::atoms::nvidia::{SS, Scaled, Tcgen05, TwoCtas};
/// use layout_dsl::numeric::{Float4E2M1FN as F4, Float8E8M0FNU};
///
/// type Form = (Scaled<Float8E8M0FNU, 32>, TwoCtas, SS);
/// let atom = Tcgen05::<256, 192, 64, f32, F4, F4, Form>::new();
/// assert_eq!(atom.name(), "SM100_256x192x64_F32E2M1E2M1_UE8M0_VS32_2x1SM_SS");
/// ```
pub type Tcgen05<const M: usize, const N: usize, const K: usize, D, A, B, Form = SS> =
    Mma<Member<Tcgen05Family, M, N, K, D, A, B, Form>>;

pub enum WgmmaFamily {}
pub enum Tcgen05Family {}

/// A and B are in shared memory.
#[derive(Debug)]
pub enum SS {}

/// A is in registers, and B in shared memory.
#[derive(Debug)]
pub enum RS {}

/// A is in tensor memory, and B in shared memory.
#[derive(Debug)]
pub enum TS {}

/// An integer result stops at the accumulator's limits.
#[derive(Debug)]
pub enum Saturate {}

/// Half of A is zero.
#[derive(Debug)]
pub enum Sparse {}

/// A pair of CTAs shares the work: CuTe's `2x1SM`.
#[derive(Debug)]
pub enum TwoCtas {}

/// Each `SPAN` neighbours along K share a factor of type `T`.
#[derive(Debug)]
pub struct Scaled<T, const SPAN: usize>(PhantomData<T>);
