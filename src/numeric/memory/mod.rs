//! Elements in byte memory, where those of 4 and 6 bits are packed, lowest bits first.

mod access;
mod pointer;
pub mod space;

pub use pointer::Pointer;

/// The bits of the bytes that an element touches, from bit `shift` on.
#[inline]
pub(crate) fn read_bits(bytes: &[u8], shift: u32) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)) >> shift
}

/// Replaces `width` bits of the bytes that an element touches, from bit `shift` on.
#[inline]
pub(crate) fn merge_bits(bytes: &mut [u8], shift: u32, width: u32, code: u128) {
    let mask = u128::MAX >> (128 - width) << shift;
    let merged = read_bits(bytes, 0) & !mask | code << shift;
    bytes.copy_from_slice(&merged.to_le_bytes()[..bytes.len()]);
}
