//! The address spaces of a GPU, as types for [`Pointer`](crate::numeric::Pointer).

use core::fmt::{self, Debug};

use crate::numeric::traits::sealed::Private;

/// An address space as a type.
pub trait Space: Private + Copy + Debug + Eq + core::hash::Hash + 'static {
    /// The same as a value.
    const SPACE: AddressSpace;
}

/// Holds where a pointer can change from this space to `R`: only to or from [`Generic`].
#[diagnostic::on_unimplemented(
    message = "a pointer cannot go from `{Self}` to `{R}`",
    note = "an address space changes only to or from `Generic`"
)]
pub trait CastsTo<R: Space>: Space {}

#[diagnostic::do_not_recommend]
impl<S: Space> CastsTo<S> for S {}

/// A space whose addresses count bytes: all but [`Tmem`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not addressed in bytes",
    note = "a tensor-memory address is a lane and a column, which only `tcgen05` instructions read"
)]
pub trait ByteAddressed: Space {}

macro_rules! spaces {
    ($($(#[$doc:meta])* $name:ident = $number:literal, $text:literal;)*) => {
        /// An address space. `as u32` gives its number in NVVM.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AddressSpace {
            $($(#[$doc])* $name = $number,)*
        }

        impl AddressSpace {
            /// The name in the CuTe DSL, such as `"smem"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name;

            impl Private for $name {}

            impl Space for $name {
                const SPACE: AddressSpace = AddressSpace::$name;
            }
        )*
    };
}

spaces! {
    /// Any of the others.
    Generic = 0, "generic";
    /// Global memory.
    Gmem = 1, "gmem";
    /// Shared memory.
    Smem = 3, "smem";
    /// Constant memory.
    Cmem = 4, "cmem";
    /// Registers, and a thread's local memory.
    Rmem = 5, "rmem";
    /// Blackwell's tensor memory.
    Tmem = 6, "tmem";
    /// Shared memory across a cluster.
    Dsmem = 7, "dsmem";
}

macro_rules! relations {
    (casts: $($specific:ident)*; bytes: $($bytes:ident)*) => {
        $(
            #[diagnostic::do_not_recommend]
            impl CastsTo<Generic> for $specific {}
            #[diagnostic::do_not_recommend]
            impl CastsTo<$specific> for Generic {}
        )*
        $(impl ByteAddressed for $bytes {})*
    };
}

relations!(casts: Gmem Smem Cmem Rmem Tmem Dsmem; bytes: Generic Gmem Smem Cmem Rmem Dsmem);

impl fmt::Display for AddressSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
