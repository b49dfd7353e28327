//! Copies of 4-bit elements that part the two halves of a byte, as the interleaves of quantised weights do.
//!
//! Each lane of the destination is put together from a few lanes of the source by byte shuffles, whose
//! indices are worked out once.

#![allow(unsafe_code)]

use super::instructions::Instructions;
use super::modes::{LANE, Mode, Step};
use super::nest::{Nest, Starts};

/// The most lanes of the source that one of the destination may need.
const MAX_WINDOWS: usize = 4;

type Lane = [u8; LANE];

/// An index that shuffles in a zero.
const NOTHING: u8 = 0x80;

/// What one lane of the source gives to one of the destination.
#[derive(Clone, Copy)]
struct Window {
    /// In bytes, from the byte of the destination's first element.
    offset: isize,
    /// For each half of a byte of the destination, and each half of one of the source, which byte it is.
    indices: [[Lane; 2]; 2],
}

/// The windows of a lane, and the mode `along` which it repeats, in bytes.
#[derive(Clone, Copy)]
struct Shuffles {
    windows: [Window; MAX_WINDOWS],
    along: Mode,
}

/// Copies a nest of 4-bit elements without a swizzle, and says so, if its lanes all follow one pattern.
#[cfg_attr(debug_assertions, inline)]
pub(crate) fn shuffle_nibbles(mut nest: Nest, src: &[u8], dst: &mut [u8]) -> bool {
    let block = nest.modes.take_block(1, 2 * LANE);
    let along = nest.modes.take_nearest(Step::Smaller);
    nest.close();
    let steps = nest.src.loops.stride_bits() | nest.dst.loops.stride_bits();
    if block.size() != 2 * LANE
        || (steps as isize | along.src | along.dst | nest.dst.start) & 1 != 0
    {
        return false;
    }
    let mut table = [0; 2 * LANE];
    block.tabulate(&mut table);
    let table = table.map(|nibble| nibble + (nest.src.start & 1));

    let mut windows = [Window { offset: 0, indices: [[[NOTHING; LANE]; 2]; 2] }; MAX_WINDOWS];
    let (mut count, mut covered) = (0, isize::MIN);
    while let Some(offset) =
        table.iter().map(|nibble| nibble >> 1).filter(|&byte| byte >= covered).min()
    {
        let Some(window) = windows.get_mut(count) else { return false };
        (window.offset, covered, count) = (offset, offset + LANE as isize, count + 1);
        for (to, from) in table.iter().enumerate() {
            if (offset..covered).contains(&(from >> 1)) {
                window.indices[to & 1][*from as usize & 1][to / 2] = ((from >> 1) - offset) as u8;
            }
        }
    }

    let shuffles =
        Shuffles { windows, along: Mode { src: along.src / 2, dst: along.dst / 2, ..along } };
    let kernel = kernel(count, Instructions::detect());
    for at in Starts::new(&nest.src, &nest.dst) {
        // SAFETY: the processor has the kernel's instructions.
        unsafe { kernel(&shuffles, src, dst, at.map(|nibble| nibble >> 1)) };
    }
    true
}

type Kernel = unsafe fn(&Shuffles, &[u8], &mut [u8], [isize; 2]);

#[cfg_attr(debug_assertions, inline)]
fn kernel(count: usize, instructions: Instructions) -> Kernel {
    macro_rules! counted {
        ($kernel:ident) => {
            [$kernel::<1>, $kernel::<2>, $kernel::<3>, $kernel::<4>][count - 1]
        };
    }
    match instructions {
        Instructions::Portable => counted!(portable),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        Instructions::Avx2 | Instructions::Avx512 => counted!(avx2),
        #[cfg(all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little",
            not(miri)
        ))]
        Instructions::Neon => counted!(neon),
    }
}

/// Writes the lanes along the mode from the bytes `at`. `merge` adds one window's part to a lane.
#[inline(always)]
fn lanes<const COUNT: usize>(
    &Shuffles { windows, along }: &Shuffles,
    src: &[u8],
    dst: &mut [u8],
    at: [isize; 2],
    merge: impl Fn(Lane, Lane, &[[Lane; 2]; 2]) -> Lane,
) {
    for step in 0..along.extent {
        let ([from, to], mut lane) = (along.moved(at, step), [0; LANE]);
        for window in &windows[..COUNT] {
            let rest = &src[(from + window.offset) as usize..];
            let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            lane = merge(lane, bytes, &window.indices);
        }
        dst[to as usize..][..LANE].copy_from_slice(&lane);
    }
}

/// A window may reach past the last byte that it needs, and so past the storage.
#[cold]
#[inline]
fn padded(rest: &[u8]) -> Lane {
    core::array::from_fn(|byte| rest.get(byte).copied().unwrap_or(0))
}

fn portable<const COUNT: usize>(shuffles: &Shuffles, src: &[u8], dst: &mut [u8], at: [isize; 2]) {
    lanes::<COUNT>(shuffles, src, dst, at, |lane, bytes, indices| {
        core::array::from_fn(|i| {
            let byte = |indices: &Lane| bytes.get(usize::from(indices[i])).copied().unwrap_or(0);
            let [low, high] =
                indices.each_ref().map(|[low, high]| byte(low) & 15 | byte(high) >> 4);
            lane[i] | low | high << 4
        })
    });
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
#[target_feature(enable = "avx2")]
fn avx2<const COUNT: usize>(shuffles: &Shuffles, src: &[u8], dst: &mut [u8], at: [isize; 2]) {
    use core::arch::x86_64::*;
    use core::mem::transmute;
    // SAFETY: arrays of bytes and registers of their length hold any bits.
    lanes::<COUNT>(shuffles, src, dst, at, |lane, bytes, indices| unsafe {
        // The register's first lane has the low halves, and its second the high ones.
        let both = _mm256_broadcastsi128_si256(transmute::<Lane, __m128i>(bytes));
        let halves = _mm256_srlv_epi64(both, _mm256_setr_epi64x(0, 0, 4, 4));
        let halves = _mm256_and_si256(halves, _mm256_set1_epi8(15));
        let [low, high] = transmute::<[[Lane; 2]; 2], [__m256i; 2]>(*indices);
        let high = _mm256_slli_epi64::<4>(_mm256_shuffle_epi8(halves, high));
        let parts = _mm256_or_si256(_mm256_shuffle_epi8(halves, low), high);
        let part =
            _mm_or_si128(_mm256_castsi256_si128(parts), _mm256_extracti128_si256::<1>(parts));
        transmute::<__m128i, Lane>(_mm_or_si128(transmute::<Lane, __m128i>(lane), part))
    });
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)))]
fn neon<const COUNT: usize>(shuffles: &Shuffles, src: &[u8], dst: &mut [u8], at: [isize; 2]) {
    use core::arch::aarch64::*;
    use core::mem::transmute;
    // SAFETY: the target has NEON, and a lane and a register hold any bits.
    lanes::<COUNT>(shuffles, src, dst, at, |lane, bytes, indices| unsafe {
        let load = |lane: Lane| transmute::<Lane, uint8x16_t>(lane);
        let halves = [vandq_u8(load(bytes), vdupq_n_u8(15)), vshrq_n_u8::<4>(load(bytes))];
        let [low, high] = indices.map(|[low, high]| {
            vorrq_u8(vqtbl1q_u8(halves[0], load(low)), vqtbl1q_u8(halves[1], load(high)))
        });
        transmute::<uint8x16_t, Lane>(vorrq_u8(load(lane), vsliq_n_u8::<4>(low, high)))
    });
}
