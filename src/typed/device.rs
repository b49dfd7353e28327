//! Code that a kernel may contain, and that must therefore need no stack frame on a GPU.

/// Whether this is compiled for a GPU. Errors are then not worded, and slow checks are refusals.
pub(crate) const ON_GPU: bool = cfg!(any(target_arch = "nvptx64", target_arch = "amdgpu"));

/// `panic!`, but on a GPU without the text.
macro_rules! fail {
    ($($message:tt)*) => {
        if $crate::typed::ON_GPU { panic!() } else { panic!($($message)*) }
    };
}

pub(crate) use fail;
