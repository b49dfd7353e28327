//! The features `half`, `bytemuck` and `num-traits`.

#![cfg(any(feature = "half", feature = "bytemuck", feature = "num-traits"))]

use layout_dsl::numeric::*;

#[cfg(feature = "half")]
#[test]
fn half_has_the_same_bits() {
    for bits in 0..=u16::MAX {
        let (f16, bf16) = (half::f16::from_bits(bits), half::bf16::from_bits(bits));
        assert_eq!(Float16::from(f16).to_f32().to_bits(), f16.to_f32().to_bits());
        assert_eq!(BFloat16::from(bf16).to_f32().to_bits(), bf16.to_f32().to_bits());
        assert_eq!(half::f16::from(Float16::from(f16)).to_bits(), bits);
        assert_eq!(half::bf16::from(BFloat16::from(bf16)).to_bits(), bits);
    }
}

#[cfg(feature = "bytemuck")]
#[test]
fn any_bytes_are_values() {
    assert_eq!(bytemuck::cast_slice::<u8, Int4>(&[0xf1, 0x0f]), [Int4::new(1), Int4::new(-1)]);
    assert_eq!(bytemuck::cast::<u8, Float4E2M1FN>(0xf7).to_bits(), 7);
    assert_eq!(bytemuck::cast::<Float16, u16>(Float16::ONE), 0x3c00);
    assert_eq!(bytemuck::bytes_of(&Boolean::TRUE), [1]);
}

#[cfg(feature = "num-traits")]
#[test]
fn generic_code_takes_the_types() {
    use num_traits::{Num, NumCast, ToPrimitive, cast};

    fn mean<T: Num + NumCast + Copy>(values: &[T]) -> T {
        values.iter().fold(T::zero(), |sum, &x| sum + x) / cast(values.len()).unwrap()
    }
    assert_eq!(mean(&[1.0, 2.0].map(Float8E4M3FN::from_f32)).to_f32(), 1.5);
    assert_eq!((cast::<_, Int4>(7.9), cast::<_, Int4>(8)), (Some(Int4::MAX), None));
    assert_eq!((Float16::NAN.to_i32(), Int4::MIN.to_u8()), (None, None));
    let above_a_tie = (1_u64 << 60) + (1 << 52) + 1;
    assert_eq!(cast::<_, BFloat16>(above_a_tie).unwrap().to::<u64>(), (1 << 60) + (1 << 53));
    assert!(Float16::from_str_radix("10", 16).is_err());
}
