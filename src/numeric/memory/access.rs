//! Loads and stores through a pointer, little-endian, on bytes that stand for its address space.

use core::ops::Range;

use layout_core::Swizzle;

use super::space::ByteAddressed;
use super::{Pointer, merge_bits, read_bits};
use crate::numeric::{Boolean, DType, Element, Integer, NumericError, Vector, VectorShape};

impl<T: Element, S: ByteAddressed> Pointer<T, S> {
    /// The bytes that the element touches, in a memory of `len`.
    fn bytes(self, len: usize) -> Result<Range<usize>, NumericError> {
        let (address, count) = (self.address(), (self.bit_offset() + Self::STRIDE).div_ceil(8));
        match address.checked_add(count.into()) {
            Some(end) if end <= len as u64 => Ok(address as usize..end as usize),
            _ => Err(NumericError::OutOfBounds { address, dtype: T::DTYPE, len }),
        }
    }

    /// The element here. The DSL's `p[i]` is `(p + i).read(memory)`.
    ///
    /// # Errors
    /// If it lies beyond `memory`.
    pub fn read(self, memory: &[u8]) -> Result<T, NumericError> {
        let code = read_bits(&memory[self.bytes(memory.len())?], self.bit_offset());
        Ok(T::from_code(if T::DTYPE == DType::Boolean { (code != 0).into() } else { code }))
    }

    /// Replaces the element here, and no other bit.
    ///
    /// # Errors
    /// If it lies beyond `memory`.
    pub fn write(self, memory: &mut [u8], value: T) -> Result<(), NumericError> {
        let bytes = self.bytes(memory.len())?;
        merge_bits(&mut memory[bytes], self.bit_offset(), Self::STRIDE, value.to_code());
        Ok(())
    }

    /// Consecutive elements, as the lanes of a vector in row-major order.
    ///
    /// # Errors
    /// If one lies beyond `memory`.
    ///
    /// ```
    /// use layout_dsl::numeric::{Int4, Pointer, Shape1};
    ///
    /// let lanes = (Pointer::<Int4>::new(0)? + 1).load::<Shape1<3>>(&[0x21, 0xf3])?;
    /// assert_eq!(lanes.to_string(), "[2, 3, -1]");
    /// # Ok::<(), layout_dsl::numeric::NumericError>(())
    /// ```
    pub fn load<R: VectorShape>(self, memory: &[u8]) -> Result<Vector<T, R>, NumericError> {
        self.load_swizzled(memory, Swizzle::IDENTITY)
    }

    /// Writes the lanes to consecutive elements.
    ///
    /// # Errors
    /// If one lies beyond `memory`. Like every store that fails, it then writes nothing.
    pub fn store<R: VectorShape>(
        self,
        memory: &mut [u8],
        lanes: Vector<T, R>,
    ) -> Result<(), NumericError> {
        self.store_swizzled(memory, Swizzle::IDENTITY, lanes)
    }

    /// [`load`](Self::load), with [`apply_swizzle`](Self::apply_swizzle) on each lane's address.
    ///
    /// # Errors
    /// Those of the two.
    pub fn load_swizzled<R: VectorShape>(
        self,
        memory: &[u8],
        swizzle: Swizzle,
    ) -> Result<Vector<T, R>, NumericError> {
        Vector::try_from_fn(|i| self.try_offset(i as i64)?.apply_swizzle(swizzle)?.read(memory))
    }

    /// [`store`](Self::store), with [`apply_swizzle`](Self::apply_swizzle) on each lane's address.
    ///
    /// # Errors
    /// Those of the two.
    pub fn store_swizzled<R: VectorShape>(
        self,
        memory: &mut [u8],
        swizzle: Swizzle,
        lanes: Vector<T, R>,
    ) -> Result<(), NumericError> {
        self.scatter(memory, swizzle, lanes.to_elements().iter().copied().enumerate())
    }

    /// [`load`](Self::load) where `mask` is true, and `otherwise`, a vector or scalar, elsewhere.
    ///
    /// # Errors
    /// If a lane whose mask is true lies beyond `memory`.
    pub fn masked_load<R: VectorShape>(
        self,
        memory: &[u8],
        mask: Vector<Boolean, R>,
        otherwise: impl Into<Vector<T, R>>,
    ) -> Result<Vector<T, R>, NumericError> {
        self.masked_gather(memory, Vector::from_fn(|i| i as i64), mask, otherwise)
    }

    /// [`masked_load`](Self::masked_load), with lane `i` taken from `self + offsets[i]`.
    ///
    /// # Errors
    /// If a lane whose mask is true lies outside `memory`.
    pub fn masked_gather<I: Integer, R: VectorShape>(
        self,
        memory: &[u8],
        offsets: Vector<I, R>,
        mask: Vector<Boolean, R>,
        otherwise: impl Into<Vector<T, R>>,
    ) -> Result<Vector<T, R>, NumericError> {
        let offsets = offsets.to_with::<i64>(crate::numeric::Conversion::SATURATING);
        let otherwise = otherwise.into();
        Vector::try_from_fn(|i| match mask.to_elements()[i].get() {
            true => self.try_offset(offsets.to_elements()[i])?.read(memory),
            false => Ok(otherwise.to_elements()[i]),
        })
    }

    /// [`store`](Self::store) of the lanes where `mask` is true.
    ///
    /// # Errors
    /// If one of those lies beyond `memory`.
    pub fn masked_store<R: VectorShape>(
        self,
        memory: &mut [u8],
        mask: Vector<Boolean, R>,
        lanes: Vector<T, R>,
    ) -> Result<(), NumericError> {
        let lanes = lanes.to_elements().iter().copied().enumerate();
        self.scatter(memory, Swizzle::IDENTITY, lanes.filter(|&(i, _)| mask.to_elements()[i].get()))
    }

    fn scatter(
        self,
        memory: &mut [u8],
        swizzle: Swizzle,
        mut lanes: impl Iterator<Item = (usize, T)> + Clone,
    ) -> Result<(), NumericError> {
        let place = |i: usize| self.try_offset(i as i64)?.apply_swizzle(swizzle);
        lanes.clone().try_for_each(|(i, _)| place(i)?.bytes(memory.len()).map(drop))?;
        lanes.try_for_each(|(i, value)| place(i)?.write(memory, value))
    }
}
