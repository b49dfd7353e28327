//! The languages of kernels, and their words for types.

use core::fmt;
use std::format;
use std::prelude::rust_2024::*;

use super::{ModuleError, Result};
use crate::emit::Language;
use crate::numeric::DType;

/// A language of kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// CUDA. The text includes no header.
    Cuda,
    /// HIP.
    Hip,
    /// WGSL, for one kernel on 32-bit elements, without vectors or instructions. Its buffers are
    /// the bindings of group 0 in order, followed by a uniform struct of its other parameters.
    Wgsl,
}

/// Each conversion of 16-bit floats, with its body in CUDA and in HIP. A module has those it calls.
pub(super) const CONVERSIONS: [(&str, [&str; 2]); 4] = [
    (
        "float f16_to_f32(unsigned short x)",
        [
            r#"float y; asm("cvt.f32.f16 %0, %1;" : "=f"(y) : "h"(x)); return y;"#,
            "union { unsigned short bits; _Float16 value; } y = {x}; return y.value;",
        ],
    ),
    (
        "unsigned short f32_to_f16(float x)",
        [
            r#"unsigned short y; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(y) : "f"(x)); return y;"#,
            "union { _Float16 value; unsigned short bits; } y = {(_Float16)x}; return y.bits;",
        ],
    ),
    (
        "float bf16_to_f32(unsigned short x)",
        ["union { unsigned bits; float value; } y = {(unsigned)x << 16}; return y.value;"; 2],
    ),
    (
        "unsigned short f32_to_bf16(float x)",
        [
            r#"unsigned short y; asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(y) : "f"(x)); return y;"#,
            "union { float value; unsigned bits; } y = {x}; \
             return x != x ? 0x7fff : (y.bits + 0x7fff + (y.bits >> 16 & 1)) >> 16;",
        ],
    ),
];

/// Whether C computes with this type. The others are held as their bits.
pub(super) fn is_native(element: DType) -> bool {
    matches!(element, DType::Float32 | DType::Float64)
        || element.is_integer() && (8..=64).contains(&element.width())
}

impl Dialect {
    pub(super) fn language(self) -> Language {
        if self == Self::Wgsl { Language::Wgsl } else { Language::C }
    }

    pub(super) fn lacks(self, feature: impl Into<String>) -> ModuleError {
        ModuleError::Unsupported { dialect: self, feature: feature.into() }
    }

    /// Refuses a `feature` that only CUDA and HIP have.
    pub(super) fn require_c(self, feature: &str) -> Result {
        if self == Self::Wgsl { Err(self.lacks(feature)) } else { Ok(()) }
    }

    pub(super) fn type_name(self, element: DType) -> Result<&'static str> {
        let is_signed = element.is_integer() && element.is_signed();
        Ok(match (self, element, element.width()) {
            (Self::Wgsl, DType::Float32, _) => "f32",
            (Self::Wgsl, DType::Int32, _) => "i32",
            (Self::Wgsl, DType::Uint32, _) => "u32",
            (Self::Wgsl, ..) => return Err(self.lacks(format!("values of {element}"))),
            (_, DType::Float32, _) => "float",
            (_, DType::Float64, _) => "double",
            (.., 8) => ["unsigned char", "signed char"][usize::from(is_signed)],
            (.., 16) => ["unsigned short", "short"][usize::from(is_signed)],
            (.., 32) => ["unsigned", "int"][usize::from(is_signed)],
            (.., 64) => ["unsigned long long", "long long"][usize::from(is_signed)],
            _ => return Err(self.lacks(format!("values of {element}, other than as bytes,"))),
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cuda => "CUDA",
            Self::Hip => "HIP",
            Self::Wgsl => "WGSL",
        })
    }
}
