//! Code that a kernel may contain, and that must therefore need no stack frame on a GPU.

use crate::Error;

/// Whether this is compiled for a GPU. Errors are then not worded, and slow checks are refusals.
pub(crate) const ON_GPU: bool = cfg!(any(target_arch = "nvptx64", target_arch = "amdgpu"));

/// `value`, if it passed its `check`. On a GPU the error is a constant: LLVM threads few jumps there,
/// so an error's numbers would be mixed into the value, and the check be kept where it is not needed.
#[inline(always)]
pub(super) fn accepted<T>(check: Result<(), Error>, value: T) -> Result<T, Error> {
    match check {
        Ok(()) => Ok(value),
        Err(_) if ON_GPU => Err(Error::IN_KERNEL),
        Err(error) => Err(error),
    }
}

/// `panic!`, but on a GPU without the text.
macro_rules! fail {
    ($($message:tt)*) => {
        if $crate::typed::ON_GPU { panic!() } else { panic!($($message)*) }
    };
}

/// `unwrap!` at run time, but on a GPU without the text, whose buffer would be a stack frame.
macro_rules! or_fail {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(_) if $crate::typed::ON_GPU => panic!("refused: a build for the host says why"),
            Err(error) => error.panic(),
        }
    };
}

pub(crate) use {fail, or_fail};
