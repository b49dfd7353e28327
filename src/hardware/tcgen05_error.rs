//! The rules of tensor memory, of `tcgen05.mma` and of block scales.

use layout_core::causes;

use super::HardwareError;
use super::tensor_memory::{COLUMNS, LANES};
use crate::atoms::Operand;
use crate::numeric::DType;

causes! {
    /// A broken rule of tensor memory, of the instruction descriptor or of block scales.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Tcgen05Error, const fn write(text) {
        WrongAtom { expected: &'static str } => "this needs an atom of {expected}";
        ElementWidth { bits: u32 } =>
            "tensor memory holds elements of 4, 8, 16 or 32 bits, and these have {bits}";
        NotPlain =>
            "a layout in tensor memory has no swizzle, and strides that are numbers from 0 up";
        Outside { lane: u64, column: u64 } =>
            "this reaches lane {lane} and column {column}, and tensor memory has {} lanes of {} \
             columns", LANES, COLUMNS;
        Full { columns: u64 } => "this needs {columns} columns, and tensor memory has {}", COLUMNS;
        Uneven { axis: &'static str, extent: usize, unit: usize } =>
            "the tile's {axis} is {extent}, and must be a positive multiple of {unit}";
        NotFragment { rank: usize } =>
            "this needs a layout of the form ((rows, columns), repeats, repeats, ..), and that of \
             rank {rank} is not one";
        /// The atom moves a block whose cells are `lanes` or `bits` apart, and the tensor lacks them.
        NotInTensor { lanes: u64, bits: u64 }
            if lanes > 0 =>
                "the atom moves cells that are {lanes} lanes apart, and the tensor is not made of \
                 such blocks; each warp needs a quarter of it, and M = 64 an atom of 16 lanes (16dp)";
            if bits < 32 =>
                "the atom moves whole columns, and the tensor has no element at bit {bits} of one; \
                 16-bit accumulators need an atom that ends in _16b";
            else =>
                "the atom moves cells that are {} columns apart, and the tensor is not made of such \
                 blocks; use an atom whose columns divide the tensor's", bits / 32;
        Start { lane: u64, bit: u64 } =>
            "an instruction would start at lane {lane} and at bit {bit} of a lane, and must start \
             on a whole column of the first of the atom's lanes";
        Shapes { shared: usize, tensor_memory: usize } =>
            "the layout in shared memory has {shared} elements, and that in tensor memory \
             {tensor_memory}";
        Repeats =>
            "the layout in shared memory needs a stride of 0 along the copies that the atom makes, \
             and wherever the layout in tensor memory has one";
        Transposed { operand: Operand as name, bits: u32 } =>
            "{operand} must be K-major: its elements have {bits} bits, and MN-major ones need 8 or more";
        TransposedInTmem => "A must be K-major, since it is in tensor memory";
        Negated { operand: Operand as name, element: DType as name } =>
            "cannot negate {operand} of {element}: tcgen05.mma negates only an A or a B of floats";
        ScaleId { id: u32, step: u32 } =>
            "a scale id is the byte of a column at which an instruction's scales start: here a \
             multiple of {step} below 4, which {id} is not";
        Selector { selector: u32, count: u32 } =>
            "the sparsity selector is {selector}, and for this atom it must be below {count}";
        UnknownScales { what: &'static str } =>
            "the layout of scales in tensor memory is not provided for {what}";
        MatrixRank { rank: usize } =>
            "cannot quantise a tensor of rank {rank}: it must be (rows, K) or (rows, K, batches)";
        NotFinite { row: usize, column: usize, batch: usize } =>
            "cannot quantise: element ({row},{column}) of batch {batch} is NaN, or is beyond f32";
        TensorScale => "cannot quantise: the tensor's scale must be positive and finite";
        Memory { elements: usize } => "cannot quantise: there is no memory for {elements} elements";
    }
}

layout_core::error_by_write!(Tcgen05Error);

/// Returns a [`Tcgen05Error`] as a [`HardwareError`].
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err($crate::hardware::HardwareError::Tcgen05($crate::hardware::Tcgen05Error::$($cause)+))
    };
}

pub(super) use refuse;

impl From<Tcgen05Error> for HardwareError {
    fn from(error: Tcgen05Error) -> Self {
        Self::Tcgen05(error)
    }
}

/// How many times `unit` fits `extent`, which it must fill.
pub(super) const fn repeats(
    axis: &'static str,
    extent: usize,
    unit: usize,
) -> Result<i64, HardwareError> {
    if extent == 0 || extent > isize::MAX as usize || !extent.is_multiple_of(unit) {
        refuse!(Uneven { axis, extent, unit });
    }
    Ok((extent / unit) as i64)
}
