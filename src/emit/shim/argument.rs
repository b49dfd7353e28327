//! What a launcher is called with.

use core::fmt;
use std::prelude::rust_2024::*;

use crate::numeric::Element;

/// An argument of [`Program::run`](super::Program::run). Numbers and slices convert into it.
/// The kernel may write only to a mutable slice. Elements narrower than a byte take one each.
pub struct Argument<'a>(pub(super) Given<'a>);

type WriteBack<'a> = Box<dyn FnOnce(&[u8]) + 'a>;

pub(super) enum Given<'a> {
    Integer(i128),
    Real(f64),
    Buffer(Vec<u8>, Option<WriteBack<'a>>),
}

impl fmt::Debug for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Given::Integer(value) => value.fmt(f),
            Given::Real(value) => value.fmt(f),
            Given::Buffer(bytes, _) => write!(f, "[{} bytes]", bytes.len()),
        }
    }
}

macro_rules! from_numbers {
    ($kind:ident: $($type:ty)*) => {$(
        impl From<$type> for Argument<'_> {
            fn from(value: $type) -> Self {
                Self(Given::$kind(value as _))
            }
        }
    )*};
}

from_numbers!(Integer: i32 u32 i64 u64 usize);
from_numbers!(Real: f32 f64);

fn bytes<T: Element>(values: &[T]) -> Vec<u8> {
    values.iter().flat_map(|x| x.to_code().to_le_bytes().into_iter().take(size_of::<T>())).collect()
}

impl<T: Element> From<&[T]> for Argument<'_> {
    fn from(values: &[T]) -> Self {
        Self(Given::Buffer(bytes(values), None))
    }
}

impl<'a, T: Element> From<&'a mut [T]> for Argument<'a> {
    fn from(values: &'a mut [T]) -> Self {
        let before = bytes(values);
        let write_back = move |after: &[u8]| {
            for (value, bytes) in values.iter_mut().zip(after.chunks(size_of::<T>())) {
                *value = T::from_code(bytes.iter().rfold(0, |code, &b| code << 8 | u128::from(b)));
            }
        };
        Self(Given::Buffer(before, Some(Box::new(write_back))))
    }
}

impl<T: Element> From<&Vec<T>> for Argument<'_> {
    fn from(values: &Vec<T>) -> Self {
        values.as_slice().into()
    }
}

impl<'a, T: Element> From<&'a mut Vec<T>> for Argument<'a> {
    fn from(values: &'a mut Vec<T>) -> Self {
        values.as_mut_slice().into()
    }
}
