//! Reads and writes the bits of any element in a `const fn`, where trait methods cannot be called.

#![allow(unsafe_code)]

use super::Element;

/// The low `T::DTYPE.width()` bits.
pub(super) const fn mask<T: Element>() -> u128 {
    const { u128::MAX >> (128 - T::DTYPE.width()) }
}

#[inline]
pub(super) const fn to_code<T: Element>(value: T) -> u128 {
    let at = &raw const value;
    // SAFETY: `Element` is sealed, and each type is a primitive or a transparent wrapper of one, so
    // it has the size and alignment of the unsigned integer read here, and no padding.
    let code = unsafe {
        match const { size_of::<T>() } {
            1 => *(at as *const u8) as u128,
            2 => *(at as *const u16) as u128,
            4 => *(at as *const u32) as u128,
            8 => *(at as *const u64) as u128,
            _ => *(at as *const u128),
        }
    };
    code & const { mask::<T>() }
}

#[inline]
pub(super) const fn from_code<T: Element>(code: u128) -> T {
    let code = code & const { mask::<T>() };
    // SAFETY: sizes and alignments match as in `to_code`, and every code within a type's width is a
    // value of that type; for `Boolean` those are 0 and 1.
    unsafe {
        match const { size_of::<T>() } {
            1 => *(&(code as u8) as *const u8 as *const T),
            2 => *(&(code as u16) as *const u16 as *const T),
            4 => *(&(code as u32) as *const u32 as *const T),
            8 => *(&(code as u64) as *const u64 as *const T),
            _ => *(&code as *const u128 as *const T),
        }
    }
}

/// A slice under the name that generic code has found its type to have.
#[inline]
pub(super) fn retype<T: Element, U: Element>(slice: &[T]) -> &[U] {
    assert!(const { T::DTYPE.is(U::DTYPE) });
    // SAFETY: `Element` is sealed, and no two of its types have one `DTYPE`.
    unsafe { &*(slice as *const [T] as *const [U]) }
}

/// [`retype`] for writing.
#[inline]
pub(super) fn retype_mut<T: Element, U: Element>(slice: &mut [T]) -> &mut [U] {
    assert!(const { T::DTYPE.is(U::DTYPE) });
    // SAFETY: as in `retype`.
    unsafe { &mut *(slice as *mut [T] as *mut [U]) }
}
