//! `Pointer`.

use layout_dsl::Swizzle;
use layout_dsl::numeric::space::{Generic, Gmem, Smem, Tmem};
use layout_dsl::numeric::*;

#[test]
fn arithmetic_counts_elements() {
    let p = Pointer::<f32, Gmem>::new(0x100).unwrap();
    assert_eq!(
        [p + 3, p - 3_usize, p + -1, (p + 7) & !15].map(Pointer::address),
        [0x10c, 0xf4, 0xfc, 0x110]
    );
    assert_eq!((p.dtype(), p.space() as u32, p.alignment()), (DType::Float32, 1, 4));
    assert_eq!(p.to_space::<Generic>().unwrap().to_string(), "generic_ptr[32b](0x100)");
    assert_eq!((Pointer::<f32, Tmem>::new(0x1_0001).unwrap() + 3).address(), 0x1_0004);
    assert_eq!((Pointer::<Boolean>::new(0).unwrap() + 3).address(), 3);
    let six = Pointer::<Float6E2M3FN, Smem>::new(16).unwrap() + 3;
    assert_eq!((six.to_string().as_str(), six.alignment()), ("smem_ptr[6b](0x12.2)", 1));
    assert_eq!(six - 3, Pointer::new(16).unwrap());
}

#[test]
fn bad_addresses_are_refused() {
    let message = |error: NumericError| error.to_string();
    assert_eq!(
        message(Pointer::<f32>::new(6).unwrap_err()),
        "cannot point to Float32 at address 6: it must be a multiple of 4"
    );
    assert_eq!(
        message((Pointer::<Int4>::new(0).unwrap() + 1).cast::<u8>().unwrap_err()),
        "cannot point to Uint8 at bit 4 of address 0: no such element starts there"
    );
    assert_eq!(
        message(Pointer::<u16>::new(2).unwrap().try_offset(-2).unwrap_err()),
        "cannot move a pointer by -2 elements from address 2: addresses run from 0 to below 2^64"
    );
    assert_eq!(
        message(Pointer::<f64>::new(8).unwrap().read(&[0; 15]).unwrap_err()),
        "cannot reach the Float64 at address 8: the memory has 15 bytes"
    );
    assert!(Pointer::<u128>::new(0).unwrap().try_offset(i64::MAX).is_err());
    assert!(Pointer::<u8>::new(u64::MAX).unwrap().read(&[0]).is_err());
    assert!(Pointer::<f32, Tmem>::new(1 << 32).is_err());
    assert!(Pointer::<f32, Tmem>::new(u32::MAX.into()).unwrap().try_offset(1).is_err());
    assert!(Pointer::<f32>::new(8).unwrap().apply_swizzle(Swizzle::new(2, 1, 2).unwrap()).is_err());
}

#[test]
fn a_write_changes_the_bits_of_its_element_only() {
    fn check<T: Element>() {
        let mut random = fastrand::Rng::with_seed(7);
        let width = T::DTYPE.width() as usize;
        let mut memory: Vec<u8> = (0..width).map(|_| random.u8(..)).collect();
        let bits = |memory: &[u8]| -> Vec<bool> {
            (0..8 * width).map(|i| memory[i / 8] >> (i % 8) & 1 == 1).collect()
        };
        for index in [3, 0, 7, 2, 1, 6, 5, 4] {
            let (p, code) =
                (Pointer::<T>::new(0).unwrap() + index, T::from_code(random.u128(..)).to_code());
            let mut expected = bits(&memory);
            (0..width).for_each(|i| expected[index * width + i] = code >> i & 1 == 1);
            p.write(&mut memory, T::from_code(code)).unwrap();
            assert_eq!(bits(&memory), expected);
            assert_eq!(p.read(&memory).unwrap().to_code(), code);
        }
    }
    each!(T in [Int4 Float6E3M2FN Float4E2M1FNx2 BFloat16 f32 u128] => check::<T>());
    assert_eq!(Pointer::<Boolean>::new(0).unwrap().read(&[2]), Ok(Boolean::TRUE));
}

#[test]
fn masks_guard_the_edge_and_failed_stores_write_nothing() {
    let (p, mut memory) = (Pointer::<u8>::new(1).unwrap(), [0, 1, 2, 3]);
    let mask = Vector::<Boolean, Shape1<4>>::create_mask(3);
    assert_eq!(p.masked_load(&memory, mask, 9), Ok(Vector::new([1, 2, 3, 9])));
    let offsets = Vector::new([2, -1, 0, 1000]);
    assert_eq!(p.masked_gather(&memory, offsets, mask, 9), Ok(Vector::new([3, 0, 1, 9])));
    assert!(p.load::<Shape1<4>>(&memory).is_err());
    assert!(p.store(&mut memory, Vector::new([7; 4])).is_err());
    assert_eq!(memory, [0, 1, 2, 3]);
    p.masked_store(&mut memory, mask, Vector::new([7; 4])).unwrap();
    assert_eq!(memory, [0, 7, 7, 7]);
}

/// The 128-byte swizzle XORs the row number into the number of the 16-byte chunk.
#[test]
fn swizzles_act_on_byte_addresses() {
    let (swizzle, mut memory) = (Swizzle::new(3, 4, 3).unwrap(), [0; 1024]);
    let base = Pointer::<u16, Smem>::new(0).unwrap();
    for row in 0..8 {
        let lanes = Vector::<u16, Shape1<64>>::from_fn(|column| (row * 64 + column) as u16);
        (base + row * 64).store_swizzled(&mut memory, swizzle, lanes).unwrap();
        assert_eq!((base + row * 64).load_swizzled(&memory, swizzle), Ok(lanes));
    }
    for (row, column) in (0..512).map(|i| (i / 64, i % 64)) {
        let at = base + row * 64 + ((column / 8) ^ row) * 8 + column % 8;
        assert_eq!(at.read(&memory), Ok((row * 64 + column) as u16));
        assert_eq!((base + row * 64 + column).apply_swizzle(swizzle), Ok(at));
    }
}
