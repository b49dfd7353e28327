//! Device addresses and their arithmetic.

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, BitAnd, Sub};

use crate::typed::or_fail;
use layout_core::Swizzle;

use super::space::AddressSpace;
use super::space::{ByteAddressed, CastsTo, Generic, Space};
use crate::numeric::traits::sealed::Offset;
use crate::numeric::{DType, Element, NumericError};

/// A device address with an element type and an address space.
///
/// It is a number, never a host pointer: loads and stores take a byte slice that stands for the
/// space, starting at address 0. `+` and `-` count elements, so a pointer to 4 or 6-bit elements
/// can lie inside a byte; in [`Tmem`](super::space::Tmem) they count raw address units.
///
/// ```
/// use layout_dsl::numeric::space::Smem;
/// use layout_dsl::numeric::{Float16, Numeric, Pointer};
///
/// let mut shared = [0_u8; 64];
/// let p = Pointer::<Float16, Smem>::new(16)? + 4;
/// assert_eq!(p.address(), 24);
/// p.write(&mut shared, Float16::ONE)?;
/// assert_eq!(shared[24..26], [0x00, 0x3c]);
/// # Ok::<(), layout_dsl::numeric::NumericError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Pointer<T: Element = i8, S: Space = Generic> {
    address: u64,
    bit: u8,
    types: PhantomData<(T, S)>,
}

impl<T: Element, S: Space> Pointer<T, S> {
    const IN_TMEM: bool = matches!(S::SPACE, AddressSpace::Tmem);

    /// The bits from one element to the next. A `Boolean` takes a byte.
    pub(super) const STRIDE: u32 =
        if Self::IN_TMEM || T::DTYPE.is(DType::Boolean) { 8 } else { T::DTYPE.width() };

    /// The pointer to `address`: the DSL's `inttoptr`.
    ///
    /// # Errors
    /// If the address is not a multiple of the alignment, or in tensor memory exceeds 32 bits.
    pub const fn new(address: u64) -> Result<Self, NumericError> {
        Self::at(address, 0)
    }

    const fn at(address: u64, bit: u8) -> Result<Self, NumericError> {
        if Self::IN_TMEM && address > u32::MAX as u64 {
            Err(NumericError::AddressOverflow { address, elements: 0, bits: 32 })
        } else if !Self::is_aligned(address, bit) {
            Err(NumericError::Misaligned { address, bit, dtype: T::DTYPE })
        } else {
            Ok(Self { address, bit, types: PhantomData })
        }
    }

    const fn is_aligned(address: u64, bit: u8) -> bool {
        (address as u128 * 8 + bit as u128).trailing_zeros() >= Self::STRIDE.trailing_zeros()
    }

    /// The address of the byte where the element starts: the DSL's `toint`.
    pub const fn address(self) -> u64 {
        self.address
    }

    /// The bit of that byte where the element starts. It is 0 for elements of whole bytes.
    pub const fn bit_offset(self) -> u32 {
        self.bit as u32
    }

    /// The element type.
    pub const fn dtype(self) -> DType {
        T::DTYPE
    }

    /// The address space.
    pub const fn space(self) -> AddressSpace {
        S::SPACE
    }

    /// The bytes of an element, and at least 1. Outside tensor memory it divides the address.
    pub const fn alignment(self) -> usize {
        T::DTYPE.bytes()
    }

    /// The checked form of `self + elements`.
    ///
    /// # Errors
    /// If the address would be negative or exceed 64 bits, or 32 in tensor memory.
    pub const fn try_offset(self, elements: i64) -> Result<Self, NumericError> {
        self.moved(elements as i128)
    }

    const fn moved(self, elements: i128) -> Result<Self, NumericError> {
        let bits = if Self::IN_TMEM { 32 } else { 64 };
        let place = self.address as i128 * 8 + self.bit as i128 + elements * Self::STRIDE as i128;
        if place >> (bits + 3) != 0 {
            return Err(NumericError::AddressOverflow { address: self.address, elements, bits });
        }
        Ok(Self { address: (place / 8) as u64, bit: (place % 8) as u8, types: PhantomData })
    }

    /// The same address with another element type.
    ///
    /// # Errors
    /// If it is not aligned for `U`.
    pub const fn cast<U: Element>(self) -> Result<Pointer<U, S>, NumericError> {
        Pointer::at(self.address, self.bit)
    }

    /// The same address in another space, which must be from or to `Generic`. A device would also
    /// move it by the base of the space's window, which is not known here.
    ///
    /// # Errors
    /// If the address is not valid there, which only tensor memory's other units can cause.
    pub const fn to_space<R: Space>(self) -> Result<Pointer<T, R>, NumericError>
    where
        S: CastsTo<R>,
    {
        Pointer::at(self.address, self.bit)
    }
}

impl<T: Element, S: ByteAddressed> Pointer<T, S> {
    /// The pointer whose **byte** address is swizzled, as the hardware does in shared memory.
    ///
    /// # Errors
    /// If the swizzle would move parts of an element apart.
    ///
    /// ```
    /// use layout_dsl::Swizzle;
    /// use layout_dsl::numeric::{Float16, Pointer, space::Smem};
    ///
    /// let second_row = Pointer::<Float16, Smem>::new(0)? + 64;
    /// assert_eq!(second_row.apply_swizzle(Swizzle::new(3, 4, 3)?)?.address(), 128 + 16);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn apply_swizzle(self, swizzle: Swizzle) -> Result<Self, NumericError> {
        let last = self.address.wrapping_add((self.bit as u32 + Self::STRIDE - 1) as u64 / 8);
        if swizzle.bits() > 0 && self.address >> swizzle.base() != last >> swizzle.base() {
            let (address, dtype) = (self.address, T::DTYPE);
            return Err(NumericError::SwizzleSplitsElement {
                address,
                run: 1 << swizzle.base(),
                dtype,
            });
        }
        Ok(Self { address: swizzle.apply(self.address as i64) as u64, ..self })
    }
}

impl<T: Element, S: Space, I: Offset> Add<I> for Pointer<T, S> {
    type Output = Self;

    #[track_caller]
    fn add(self, elements: I) -> Self {
        or_fail!(self.moved(elements.exact()))
    }
}

impl<T: Element, S: Space, I: Offset> Sub<I> for Pointer<T, S> {
    type Output = Self;

    #[track_caller]
    fn sub(self, elements: I) -> Self {
        or_fail!(self.moved(-elements.exact()))
    }
}

/// Masks the address. The result is at the start of its byte.
impl<T: Element, S: Space> BitAnd<u64> for Pointer<T, S> {
    type Output = Self;

    fn bitand(self, mask: u64) -> Self {
        Self { address: self.address & mask, bit: 0, ..self }
    }
}

impl<T: Element, S: Space> PartialEq for Pointer<T, S> {
    fn eq(&self, other: &Self) -> bool {
        (self.address, self.bit) == (other.address, other.bit)
    }
}

impl<T: Element, S: Space> Eq for Pointer<T, S> {}

impl<T: Element, S: Space> core::hash::Hash for Pointer<T, S> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        (self.address, self.bit).hash(state);
    }
}

/// As CuTe prints it: `smem_ptr[16b](0x400)`, with the bit after a dot if it is not 0.
impl<T: Element, S: Space> fmt::Display for Pointer<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_ptr[{}b]({:#x}", S::SPACE, T::DTYPE.width(), self.address)?;
        if self.bit == 0 { f.write_str(")") } else { write!(f, ".{})", self.bit) }
    }
}

impl<T: Element, S: Space> fmt::Debug for Pointer<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
