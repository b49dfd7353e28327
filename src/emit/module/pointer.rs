//! Places in global memory, shared memory and registers.

use core::ops::RangeBounds;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::value::{Form, Value};
use super::{ModuleError, Result};
use crate::emit::Expr;
use crate::numeric::DType;

/// Where a buffer lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// Global memory.
    Global,
    /// The block's shared memory.
    Shared,
    /// One thread's registers, which only constants can index.
    Registers,
}

#[derive(Debug)]
pub(super) struct Buffer {
    pub(super) name: String,
    pub(super) space: Space,
    /// What the name points to in the text, unless that is `void`.
    pub(super) declared: Option<DType>,
    pub(super) alignment: usize,
    pub(super) bytes: Option<usize>,
    pub(super) is_writable: bool,
}

/// An element of a buffer that a [`Function`](super::Function) declared. It knows its offset as an
/// expression, from which its alignment is proved.
#[derive(Clone, Debug)]
pub struct Pointer {
    pub(super) buffer: Arc<Buffer>,
    pub(super) element: DType,
    pub(super) offset: Expr,
}

impl Pointer {
    pub(super) fn new(buffer: Buffer, element: DType) -> Result<Self> {
        let (alignment, least) = (buffer.alignment, element.bytes());
        if !alignment.is_power_of_two() || !(least..=1024).contains(&alignment) {
            let what = std::format!("the alignment of `{}`", buffer.name);
            let rule = std::format!("a power of two from {least} to 1024");
            return Err(ModuleError::number(&what, alignment, rule));
        }
        Ok(Self { buffer: Arc::new(buffer), element, offset: 0.into() })
    }

    /// The type of its elements.
    pub fn element(&self) -> DType {
        self.element
    }

    /// The pointer so many `elements` further on.
    #[must_use]
    pub fn offset(&self, elements: impl Into<Expr>) -> Self {
        Self { offset: &self.offset + elements, ..self.clone() }
    }

    /// The element at `index`, to read or to [`set`](super::Function::set).
    pub fn at(&self, index: impl Into<Expr>) -> Value {
        Value::new(self.element, Form::Element(self.offset(index)))
    }

    /// The entry at `index` of an input of integers, as an index. The caller promises that all
    /// entries are among these `values`. See [`Expr::load`].
    ///
    /// # Errors
    /// As there, or unless the buffer is an input of the type that holds the values: `Int32`, or
    /// else `Int64`.
    pub fn load(&self, index: impl Into<Expr>, values: impl RangeBounds<i64>) -> Result<Expr> {
        let entry = Expr::load(&self.buffer.name, &self.offset + index, values)?;
        let (low, high) = entry.range()?.into_inner();
        let is_narrow = i32::try_from(low).and(i32::try_from(high)).is_ok();
        self.at(0).require(if is_narrow { DType::Int32 } else { DType::Int64 })?;
        if self.buffer.is_writable || self.buffer.declared != Some(self.element) {
            return Err(ModuleError::operands("load", "a table must be an input, without a cast"));
        }
        Ok(entry)
    }

    /// The same bytes as elements of another type.
    ///
    /// # Errors
    /// Unless it is proved to be aligned for them.
    pub fn cast(&self, element: DType) -> Result<Self> {
        self.require_aligned(element.bytes())?;
        let (old, new) = (self.element.bytes(), element.bytes());
        let offset =
            if old >= new { &self.offset * (old / new) } else { &self.offset / (new / old) };
        Ok(Self { buffer: self.buffer.clone(), element, offset })
    }

    /// The address as an instruction takes it: 32 bits in shared memory, and otherwise 64.
    pub fn address(&self) -> Value {
        let is_shared = self.buffer.space == Space::Shared;
        Value::new(
            if is_shared { DType::Uint32 } else { DType::Uint64 },
            Form::Address(self.clone()),
        )
    }

    pub(super) fn misaligned(&self, bytes: usize) -> ModuleError {
        ModuleError::Misaligned { buffer: self.buffer.name.clone(), bytes }
    }

    pub(super) fn require_aligned(&self, bytes: usize) -> Result {
        self.offset.range()?;
        let elements = bytes.div_ceil(self.element.bytes());
        let is_aligned =
            self.buffer.alignment >= bytes && self.offset.is_multiple_of(elements as i64);
        if is_aligned { Ok(()) } else { Err(self.misaligned(bytes)) }
    }

    pub(super) fn require_writable(&self) -> Result {
        let what = self.buffer.name.clone();
        if self.buffer.is_writable { Ok(()) } else { Err(ModuleError::ReadOnly { what }) }
    }

    /// Refuses `count` elements from here if they are sure to leave the buffer. A guard may keep
    /// the others inside.
    pub(super) fn require_inside(&self, count: usize) -> Result {
        let (range, buffer) = (self.offset.range()?, self.buffer.name.clone());
        if self.buffer.space == Space::Registers && range.start() != range.end() {
            return Err(ModuleError::VariableRegister { buffer });
        }
        let size = self.element.bytes() as i64;
        let last = range
            .start()
            .saturating_add_unsigned(count as u64)
            .saturating_mul(size)
            .saturating_sub(1);
        let byte = if *range.end() < 0 { range.end().saturating_mul(size) } else { last };
        match self.buffer.bytes {
            Some(bytes) if byte >= bytes as i64 || *range.end() < 0 => {
                Err(ModuleError::Outside { buffer, byte, bytes })
            }
            _ => Ok(()),
        }
    }
}
