//! Conversion of whole slices, vectorised between the signed floats of up to 32 bits.

mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::convert::{convert, try_convert};
use super::{Conversion, Float, Float4E2M1FN, Float4E2M1FNx2, Numeric, NumericError, RoundingMode};

/// Converts each element of `source` into `destination`, bit for bit as [`Numeric::to_with`] does.
///
/// Rounding to nearest even, plain or saturating, is vectorised between any two of `f32`,
/// `Float16`, `BFloat16` and the signed FP8, FP6 and FP4 formats.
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
    if const { T::IS_FLOAT && U::IS_INTEGER } {
        source.iter().try_for_each(|&value| try_convert::<T, U>(value, how).map(drop))?;
    }
    convert_all(source, destination, how);
    Ok(())
}

fn convert_all<T: Numeric, U: Numeric>(source: &[T], destination: &mut [U], how: Conversion) {
    if const { lanes::serves(T::DTYPE) && lanes::serves(U::DTYPE) && !T::DTYPE.is(U::DTYPE) }
        && matches!(how.rounding, None | Some(RoundingMode::NearestEven))
    {
        #[cfg(target_arch = "x86_64")]
        if x86::convert(source, destination, how.saturating) {
            return;
        }
        return lanes::convert(source, destination, how.saturating);
    }
    for (to, &from) in destination.iter_mut().zip(source) {
        *to = convert(from, how);
    }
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
