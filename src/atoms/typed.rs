//! Atoms as types.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Deref;

use super::spec::{CopySpec, Listed, MmaSpec};
use super::{CopyAtom, MmaAtom, Operand};
use crate::StaticLayout;
use crate::numeric::Numeric;

mod sealed {
    pub trait Sealed {}
}

/// What one value of an MMA fragment is: a number, or the parts of a complex one. It is sealed.
pub trait AtomElement: sealed::Sealed + Copy + fmt::Debug + Default + PartialEq + 'static {
    /// The type of each part.
    type Part: Numeric;
    /// 1 for a number, 2 for `[re, im]`, and 3 for Gauss's sums.
    const PARTS: usize;

    /// The parts of all of `values`, in order.
    fn parts(values: &[Self]) -> &[Self::Part];

    /// The parts of all of `values`, to change.
    fn parts_mut(values: &mut [Self]) -> &mut [Self::Part];
}

impl<T: Numeric> sealed::Sealed for T {}

impl<T: Numeric> AtomElement for T {
    type Part = T;
    const PARTS: usize = 1;

    fn parts(values: &[T]) -> &[T] {
        values
    }

    fn parts_mut(values: &mut [T]) -> &mut [T] {
        values
    }
}

macro_rules! complex {
    ($($parts:literal)*) => {$(
        impl sealed::Sealed for [f64; $parts] {}

        impl AtomElement for [f64; $parts] {
            type Part = f64;
            const PARTS: usize = $parts;

            fn parts(values: &[Self]) -> &[f64] {
                values.as_flattened()
            }

            fn parts_mut(values: &mut [Self]) -> &mut [f64] {
                values.as_flattened_mut()
            }
        }
    )*};
}

complex!(2 3);

/// Any [`Mma`]: the bound for code that is generic over atoms. It is sealed.
///
/// ```
/// use layout_dsl::atoms::StaticMma;
/// use layout_dsl::layout;
///
/// /// The (row, column) of C that a thread's value accumulates.
/// fn place<T: StaticMma>(_: T, thread: usize, value: usize) -> (usize, usize) {
///     let index = layout!(<T as StaticMma>::CLayout).at([thread, value]);
///     (index % T::M, index / T::M)
/// }
/// # #[cfg(feature = "nvidia")]
/// assert_eq!(place(layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN, 5, 2), (9, 2));
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not an MMA atom")]
pub trait StaticMma:
    sealed::Sealed + Copy + Default + fmt::Debug + Deref<Target = MmaAtom> + Send + Sync + 'static
{
    /// The atom as a value.
    const ATOM: &'static MmaAtom;
    /// See [`MmaAtom::m`].
    const M: usize = Self::ATOM.m();
    /// See [`MmaAtom::n`].
    const N: usize = Self::ATOM.n();
    /// See [`MmaAtom::k`].
    const K: usize = Self::ATOM.k();
    /// See [`MmaAtom::threads`].
    const THREADS: usize = Self::ATOM.threads();
    /// The length of a thread's fragment of A.
    const A_VALUES: usize = Self::ATOM.values(Operand::A);
    /// The length of a thread's fragment of B.
    const B_VALUES: usize = Self::ATOM.values(Operand::B);
    /// The length of a thread's fragment of C.
    const C_VALUES: usize = Self::ATOM.values(Operand::C);

    /// An element of A.
    type A: AtomElement;
    /// An element of B.
    type B: AtomElement;
    /// An element of C and of D.
    type C: AtomElement;
    /// See [`MmaAtom::thread_ids`].
    type ThreadIds: StaticLayout;
    /// See [`MmaAtom::a`].
    type ALayout: StaticLayout;
    /// See [`MmaAtom::b`].
    type BLayout: StaticLayout;
    /// See [`MmaAtom::c`].
    type CLayout: StaticLayout;
}

/// Any [`Copier`]: the bound for code that is generic over copy atoms. It is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a copy atom")]
pub trait StaticCopy:
    sealed::Sealed + Copy + Default + fmt::Debug + Deref<Target = CopyAtom> + Send + Sync + 'static
{
    /// The atom as a value.
    const ATOM: &'static CopyAtom;
    /// See [`CopyAtom::threads`].
    const THREADS: usize = Self::ATOM.threads();

    /// See [`CopyAtom::thread_ids`].
    type ThreadIds: StaticLayout;
    /// See [`CopyAtom::source`].
    type Source: StaticLayout;
    /// See [`CopyAtom::destination`].
    type Destination: StaticLayout;
    /// See [`CopyAtom::reference`].
    type Reference: StaticLayout;
}

/// An MMA atom that is known while compiling, and takes no space.
///
/// Each constant of the vendors' modules is one, and its name also serves as its type. It
/// dereferences to its [`MmaAtom`]; in a constant, call [`atom`](Self::atom) for that. What `S`
/// looks like is not supported API: take any of them through [`StaticMma`].
pub struct Mma<S: Listed>(PhantomData<fn() -> S>);

/// A copy atom that is known while compiling, and takes no space: what [`Mma`] is to an MMA atom.
pub struct Copier<S: Listed>(PhantomData<fn() -> S>);

/// What both wrappers have: their element types, and each layout's method and type.
macro_rules! wrapper {
    ($wrapper:ident: $spec:ident, $public:ident, $atom:ident, [$($element:ident)*],
        $($method:ident -> $layout:ident),*
    ) => {
        impl<S: Listed> $wrapper<S> {
            /// The one value of the type.
            pub const fn new() -> Self {
                Self(PhantomData)
            }
        }

        impl<S: Listed<Is: $spec>> $wrapper<S> {
            /// The atom as a value.
            pub const fn atom(self) -> &'static $atom {
                <S::Is>::ATOM
            }

            $(
                #[doc = concat!("[`", stringify!($atom), "::", stringify!($method), "`] as a static layout.")]
                pub const fn $method(self) -> <Self as $public>::$layout {
                    StaticLayout::NEW
                }
            )*
        }

        impl<S: Listed> sealed::Sealed for $wrapper<S> {}

        impl<S: Listed<Is: $spec>> $public for $wrapper<S> {
            const ATOM: &'static $atom = <S::Is>::ATOM;
            $(type $element = <S::Is as $spec>::$element;)*
            $(type $layout = <S::Is as $spec>::$layout;)*
        }

        impl<S: Listed<Is: $spec>> Deref for $wrapper<S> {
            type Target = $atom;

            fn deref(&self) -> &$atom {
                self.atom()
            }
        }

        impl<S: Listed<Is: $spec>> fmt::Debug for $wrapper<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl<S: Listed<Is: $spec>> fmt::Display for $wrapper<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.atom().fmt(f)
            }
        }

        impl<S: Listed> Clone for $wrapper<S> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S: Listed> Copy for $wrapper<S> {}

        impl<S: Listed> Default for $wrapper<S> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<S: Listed> PartialEq for $wrapper<S> {
            fn eq(&self, _: &Self) -> bool {
                true
            }
        }

        impl<S: Listed> Eq for $wrapper<S> {}

        impl<S: Listed> Hash for $wrapper<S> {
            fn hash<H: Hasher>(&self, _: &mut H) {}
        }
    };
}

wrapper!(Mma: MmaSpec, StaticMma, MmaAtom, [A B C],
    thread_ids -> ThreadIds, a -> ALayout, b -> BLayout, c -> CLayout);
wrapper!(Copier: CopySpec, StaticCopy, CopyAtom, [],
    thread_ids -> ThreadIds, source -> Source, destination -> Destination, reference -> Reference);
