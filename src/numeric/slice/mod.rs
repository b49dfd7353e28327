//! Conversion of whole slices: the scalar formulas, in loops compiled for the processor at hand.

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "neon.rs")]
#[cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))),
    path = "portable.rs"
)]
mod processor;
mod threads;

use super::RoundingMode::{self, NearestEven};
use super::bits::{retype, retype_mut};
use super::convert::{can_fail, convert, try_convert};
use super::quick::{self, whole};
use super::{Conversion, DType, Float, Float4E2M1FN, Float4E2M1FNx2, Numeric, NumericError};

/// Converts each element of `source` into `destination`, bit for bit as [`Numeric::to_with`] does.
///
/// It is vectorised between types of up to 64 bits. There are two exceptions: `f64` to E8M0, and
/// rounding other than to nearest even from `f64` or an integer of 32 or 64 bits to a float. With
/// the feature `rayon`, slices of 2 MiB or more are shared among the threads of the current pool.
///
/// # Errors
/// If the lengths differ, or an element [does not convert](Numeric::try_to_with). Nothing is
/// written then.
///
/// ```
/// use layout_dsl::numeric::{Conversion, Float8E4M3FN, convert_slice};
///
/// let weights = [0.1_f32, -3.3, 1e6];
/// let mut quantised = [Float8E4M3FN::default(); 3];
/// convert_slice(&weights, &mut quantised, Conversion::SATURATING)?;
/// assert_eq!(quantised.map(f32::from), [0.1015625, -3.25, 448.0]);
/// # Ok::<(), layout_dsl::numeric::NumericError>(())
/// ```
pub fn convert_slice<T: Numeric, U: Numeric>(
    source: &[T],
    destination: &mut [U],
    how: Conversion,
) -> Result<(), NumericError> {
    check_length(source.len(), destination.len())?;
    if const { can_fail::<T, U>() } {
        threads::share(source, destination, &|from, _| check_all::<T, U>(from, how))?;
    }
    threads::share(source, destination, &|from, to| {
        convert_all(from, to, how);
        Ok(())
    })
}

/// The error of the first float that does not convert to the integer `U`.
fn check_all<T: Numeric, U: Numeric>(source: &[T], how: Conversion) -> Result<(), NumericError> {
    // Counting is vectorised, where a search or a conjunction is not.
    #[inline(always)]
    fn refused<T: Numeric, U: Numeric>(block: &[T], mode: RoundingMode, saturating: bool) -> u32 {
        let mut count = 0;
        for &value in block {
            count += u32::from(!whole::accepts::<T, U>(value, mode, saturating));
        }
        count
    }
    let is_accepted = |block| {
        processor::vectorised(
            #[inline(always)]
            move || match how.mode::<U>() {
                _ if how.saturating => refused::<T, U>(block, RoundingMode::Zero, true) == 0,
                RoundingMode::Zero => refused::<T, U>(block, RoundingMode::Zero, false) == 0,
                mode => refused::<T, U>(block, mode, false) == 0,
            },
        )
    };
    // From the end, so that the conversion finds the start of a large slice still in cache.
    if const { quick::serves::<T, U>() } && source.rchunks(1 << 16).all(is_accepted) {
        return Ok(());
    }
    source.iter().try_for_each(|&value| try_convert::<T, U>(value, how).map(drop))
}

/// Converts elements that are known to convert.
fn convert_all<T: Numeric, U: Numeric>(source: &[T], destination: &mut [U], how: Conversion) {
    let (mode, saturating) = (how.mode::<U>(), how.saturating);
    let is_copy = const { T::DTYPE.is(U::DTYPE) } && !saturating;
    let is_served = const { quick::serves_every_mode::<T, U>() } || mode == NearestEven;
    if const { quick::serves::<T, U>() } && is_served && !is_copy {
        let done = if mode == NearestEven { by_instruction(source, destination, how) } else { 0 };
        let (source, destination) = (&source[done..], &mut destination[done..]);
        // The common conversions get loops of their own, in which the mode is a constant.
        let usual = const { Conversion::PLAIN.mode::<U>() };
        processor::vectorised(
            #[inline(always)]
            move || {
                if const { !quick::serves_every_mode::<T, U>() } {
                    by_formula(source, destination, NearestEven, saturating);
                } else if mode == usual && (!saturating || const { can_fail::<T, U>() }) {
                    by_formula(source, destination, usual, false);
                } else if mode == NearestEven {
                    by_formula(source, destination, NearestEven, saturating);
                } else {
                    by_formula(source, destination, mode, saturating);
                }
            },
        );
    } else if is_copy {
        for (to, from) in destination.iter_mut().zip(source) {
            *to = U::from_code(from.to_code());
        }
    } else {
        for (to, &from) in destination.iter_mut().zip(source) {
            *to = convert(from, how);
        }
    }
}

/// Inlined into each caller, to take on its instruction set.
#[inline(always)]
fn by_formula<T: Numeric, U: Numeric>(
    from: &[T],
    to: &mut [U],
    mode: RoundingMode,
    saturating: bool,
) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = if const { can_fail::<T, U>() } {
            whole::convert_lane(from, mode)
        } else {
            quick::convert(from, mode, saturating)
        };
    }
}

/// Rounds to nearest even as many leading elements as an instruction can, and says how many.
#[inline]
fn by_instruction<T: Numeric, U: Numeric>(from: &[T], to: &mut [U], how: Conversion) -> usize {
    const fn is_pair<T: Numeric, U: Numeric>(from: DType, to: DType) -> bool {
        T::DTYPE.is(from) && U::DTYPE.is(to)
    }
    use DType::{Float16, Float32, Float64};
    if const { is_pair::<T, U>(Float32, Float16) } {
        processor::to_halves(retype(from), retype_mut(to), how.saturating)
    } else if how.saturating {
        0
    } else if const { is_pair::<T, U>(Float16, Float32) } {
        processor::from_halves(retype(from), retype_mut(to))
    } else if const { processor::CASTS_KEEP_NAN && is_pair::<T, U>(Float64, Float32) } {
        cast_all(retype(from), retype_mut(to), |value: f64| value as f32)
    } else if const { processor::CASTS_KEEP_NAN && is_pair::<T, U>(Float32, Float64) } {
        cast_all(retype(from), retype_mut(to), |value: f32| value as f64)
    } else {
        0
    }
}

#[inline]
fn cast_all<T: Copy, U>(from: &[T], to: &mut [U], cast: impl Fn(T) -> U) -> usize {
    processor::vectorised(
        #[inline(always)]
        move || {
            for (to, &from) in to.iter_mut().zip(from) {
                *to = cast(from);
            }
        },
    );
    from.len()
}

pub(super) const fn check_length(expected: usize, found: usize) -> Result<(), NumericError> {
    if expected == found { Ok(()) } else { Err(NumericError::WrongLength { expected, found }) }
}

/// Pairs that are unpacked at a time, on the stack.
const BLOCK: usize = 1024;

impl Float4E2M1FNx2 {
    /// Converts `values` to FP4, two to a pair, at the speed of [`convert_slice`]. An odd last
    /// value is paired with zero.
    ///
    /// # Errors
    /// Unless there are half as many pairs as values, rounded up.
    ///
    /// ```
    /// use layout_dsl::numeric::{Conversion, Float4E2M1FNx2};
    ///
    /// let mut pairs = [Float4E2M1FNx2::default(); 2];
    /// Float4E2M1FNx2::pack(&[0.4_f32, -9.0, 2.5], &mut pairs, Conversion::PLAIN)?;
    /// assert_eq!(pairs.map(Float4E2M1FNx2::to_bits), [0xf1, 0x04]);
    ///
    /// let mut values = [0.0_f32; 3];
    /// Float4E2M1FNx2::unpack(&pairs, &mut values)?;
    /// assert_eq!(values, [0.5, -6.0, 2.0]);
    /// # Ok::<(), layout_dsl::numeric::NumericError>(())
    /// ```
    pub fn pack<T: Numeric>(
        values: &[T],
        pairs: &mut [Self],
        how: Conversion,
    ) -> Result<(), NumericError> {
        check_length(values.len().div_ceil(2), pairs.len())?;
        let mut block = [[Float4E2M1FN::ZERO; 2]; BLOCK];
        for (values, pairs) in values.chunks(2 * BLOCK).zip(pairs.chunks_mut(BLOCK)) {
            block[pairs.len() - 1][1] = Float4E2M1FN::ZERO;
            convert_all(values, &mut block.as_flattened_mut()[..values.len()], how);
            for (pair, &two) in pairs.iter_mut().zip(&block) {
                // `Self::new`, in a form that vectorises well.
                let spread = u16::from_le_bytes(two.map(Float4E2M1FN::to_bits));
                *pair = Self::from_bits((spread | spread >> 4) as u8);
            }
        }
        Ok(())
    }

    /// The reverse of [`pack`](Self::pack), converting as [`Numeric::to`] does.
    ///
    /// # Errors
    /// Unless there are half as many pairs as values, rounded up.
    pub fn unpack<U: Float>(pairs: &[Self], values: &mut [U]) -> Result<(), NumericError> {
        check_length(values.len().div_ceil(2), pairs.len())?;
        let mut block = [[Float4E2M1FN::ZERO; 2]; BLOCK];
        for (values, pairs) in values.chunks_mut(2 * BLOCK).zip(pairs.chunks(BLOCK)) {
            for (two, pair) in block.iter_mut().zip(pairs) {
                *two = pair.get();
            }
            convert_all(&block.as_flattened()[..values.len()], values, Conversion::PLAIN);
        }
        Ok(())
    }
}
