//! Tensors whose elements are packed bit to bit.

mod bulk;

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
#[cfg(feature = "std")]
use std::vec::Vec;

use super::validity::check_distinct;
use super::{Coordinate, Tensor, TensorError, TensorRef};
use crate::numeric::{Element, NumericError, Vector, VectorShape, merge_bits, read_bits};
use crate::{AnyLayout, Layout};

/// A tensor over bytes `B` in which each element takes just its width: two FP4 or `Int4` values to a
/// byte, four FP6 values to three bytes, eight `Boolean`s to a byte, lowest bits first.
///
/// The layout counts elements, and may be any that a [`Tensor`] takes. Part of a byte cannot be
/// borrowed, so elements are read and written by value.
///
/// ```
/// use layout_dsl::layout;
/// use layout_dsl::numeric::Int4;
/// use layout_dsl::tensor::PackedTensor;
///
/// let mut matrix = PackedTensor::<Int4, _, _>::new([0; 3], layout!((2,3):(3,1)))?;
/// matrix.set([1, 0], Int4::new(-1))?;
/// matrix.part_mut(|places| places.slice((.., 2)))?.fill(Int4::new(5));
/// assert_eq!(matrix.bytes(), [0x00, 0xf5, 0x50]);
/// assert_eq!(matrix.get([0, 2]), Some(Int4::new(5)));
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
#[derive(Clone, Copy)]
pub struct PackedTensor<T, B, L = Layout> {
    bytes: B,
    /// How many bytes the places were checked against.
    len: usize,
    /// A tensor of nothing, which does all the checking and addressing.
    places: TensorRef<'static, Place, L>,
    element: PhantomData<T>,
}

/// An element of a [`PackedTensor`], without its value. See [`PackedTensor::part`].
#[derive(Debug)]
pub struct Place(());

/// The bytes that the element at `position` touches, and the bit where it starts in the first.
#[inline]
fn locate<T: Element>(position: usize) -> (Range<usize>, u32) {
    let width = T::DTYPE.width() as usize;
    // Eight elements fill whole bytes. Counting by those cannot overflow.
    let bit = position % 8 * width;
    let start = position / 8 * width + bit / 8;
    // Where the length is a constant, reading and writing need no loop.
    let len = if 8 % width == 0 { 1 } else { (bit % 8 + width).div_ceil(8) };
    (start..start + len, (bit % 8) as u32)
}

#[inline]
fn read<T: Element>(bytes: &[u8], position: usize) -> T {
    let (touched, shift) = locate::<T>(position);
    T::from_code(read_bits(&bytes[touched], shift))
}

#[inline]
fn write<T: Element>(bytes: &mut [u8], position: usize, value: T) {
    let (touched, shift) = locate::<T>(position);
    merge_bits(&mut bytes[touched], shift, T::DTYPE.width(), value.to_code());
}

impl<T: Element, B: AsRef<[u8]>, L: AnyLayout> PackedTensor<T, B, L> {
    /// The tensor whose element at `c` starts at bit `layout(c) * width` of `bytes`, which may be
    /// owned or borrowed.
    ///
    /// # Errors
    /// If an offset is negative or past the last whole element, or the layout has coordinate strides.
    pub fn new(bytes: B, layout: L) -> Result<Self, TensorError> {
        Self::with_offset(bytes, layout, 0)
    }

    /// [`new`](Self::new), with an `offset` in elements as in [`Tensor::with_offset`].
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_offset(bytes: B, layout: L, offset: usize) -> Result<Self, TensorError> {
        const NOTHING: &[Place] = &[const { Place(()) }; isize::MAX as usize];
        let len = bytes.as_ref().len();
        let capacity = len as u128 * 8 / u128::from(T::DTYPE.width());
        let room = &NOTHING[..capacity.min(NOTHING.len() as u128) as usize];
        Ok(Self {
            bytes,
            len,
            places: Tensor::with_offset(room, layout, offset)?,
            element: PhantomData,
        })
    }

    /// The layout.
    pub fn layout(&self) -> &L {
        self.places.layout()
    }

    /// The number of coordinates.
    pub fn size(&self) -> usize {
        self.places.size()
    }

    /// The whole storage.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Gives the storage back.
    pub fn into_bytes(self) -> B {
        self.bytes
    }

    /// The element at `coordinate`, unless that is outside the shape.
    #[inline]
    pub fn get(&self, coordinate: impl Coordinate) -> Option<T> {
        self.places.position(coordinate).ok().map(|position| read(self.bytes(), position))
    }

    /// The elements, by rising 1-D coordinate.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.places.positions().map(|position| read(self.bytes(), position))
    }

    /// The elements as a vector, as [`Vector::load`] reads a plain tensor.
    ///
    /// # Errors
    /// As there.
    pub fn load<S: VectorShape>(&self) -> Result<Vector<T, S>, NumericError> {
        Vector::gather(self.layout(), |index| {
            self.get(index).expect("the vector has the tensor's size")
        })
    }

    /// A slice, tile or partition. `select` gets a [`Tensor`] with this layout, and returns the
    /// part of it that is wanted.
    ///
    /// # Errors
    /// That of `select`.
    pub fn part<M: AnyLayout>(
        &self,
        select: impl FnOnce(TensorRef<Place, L>) -> Result<TensorRef<Place, M>, TensorError>,
    ) -> Result<PackedTensor<T, &[u8], M>, TensorError> {
        Ok(PackedTensor {
            places: select(self.places)?,
            bytes: self.bytes(),
            len: self.len,
            element: PhantomData,
        })
    }
}

impl<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout> PackedTensor<T, B, L> {
    /// Replaces the element at `coordinate`, and no other bit.
    ///
    /// # Errors
    /// If the coordinate is outside the shape.
    #[inline]
    pub fn set(&mut self, coordinate: impl Coordinate, value: T) -> Result<(), TensorError> {
        self.places.position(coordinate).map(|position| write(self.bytes.as_mut(), position, value))
    }

    /// Writes a vector, as [`Vector::store`] writes a plain tensor.
    ///
    /// # Errors
    /// As there, and if two coordinates here are one element. Nothing is written then.
    pub fn store<S: VectorShape>(&mut self, vector: Vector<T, S>) -> Result<(), NumericError> {
        let lanes = vector.in_order_of(self.layout())?;
        self.check_distinct().map_err(|error| NumericError::Overlap {
            coordinates: match error {
                TensorError::Overlap { first, second } => Some([first, second]),
                _ => None,
            },
        })?;
        let bytes = self.bytes.as_mut();
        self.places
            .positions()
            .zip(lanes)
            .for_each(|(position, lane)| write(bytes, position, lane));
        Ok(())
    }

    /// [`part`](Self::part), for writing.
    ///
    /// # Errors
    /// That of `select`.
    pub fn part_mut<M: AnyLayout>(
        &mut self,
        select: impl FnOnce(TensorRef<Place, L>) -> Result<TensorRef<Place, M>, TensorError>,
    ) -> Result<PackedTensor<T, &mut [u8], M>, TensorError> {
        let places = select(self.places)?;
        Ok(PackedTensor { places, bytes: self.bytes.as_mut(), len: self.len, element: PhantomData })
    }

    fn check_distinct(&self) -> Result<(), TensorError> {
        let known = const {
            if let Some(layout) = L::STATIC { Some(check_distinct(layout)) } else { None }
        };
        match known {
            Some(result) => result,
            None if self.size() == 0 || self.layout().leaf_strides().are_spread() => Ok(()),
            None => check_distinct(&self.layout().try_to_layout()?),
        }
    }
}

#[cfg(feature = "std")]
impl<T: Element, L: AnyLayout> PackedTensor<T, Vec<u8>, L> {
    /// A tensor that owns just enough zero bytes. Negative strides get the offset they need.
    ///
    /// # Errors
    /// As for [`Tensor::zeros`].
    pub fn zeros(layout: L) -> Result<Self, TensorError> {
        let (offset, elements) = super::allocate::room_for(&layout)?;
        let len = (elements as u128 * u128::from(T::DTYPE.width())).div_ceil(8);
        let bytes = super::allocate::copies(0, usize::try_from(len).unwrap_or(usize::MAX))?;
        Self::with_offset(bytes, layout, offset)
    }
}

impl<T: Element, B: AsRef<[u8]>, L: AnyLayout> fmt::Debug for PackedTensor<T, B, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackedTensor<{}> {} ", T::DTYPE, self.layout())?;
        f.debug_list().entries(self.iter()).finish()
    }
}
