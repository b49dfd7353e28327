//! The options of math functions, and a trait for each set of functions that take the same ones.
//!
//! Options are one value or a tuple. `Option<_>` of an option switches it at run time, and is
//! checked as if it were on.

use super::RoundingMode;
use crate::numeric::Numeric;

/// Lets a GPU compiler reorder and approximate. The host still gives its accurate result.
///
/// It cannot be combined with [`Approx`], [`Full`], a [`RoundingMode`] or [`Ftz`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fastmath;

/// Selects PTX's `.approx` instruction, whose bits are unspecified. The host rounds to nearest
/// even, which is within its bounds, and ignores a rounding mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Approx;

/// Selects PTX's `div.full`, which is within 2 ulp. The host treats it as [`Approx`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Full;

/// Flush to zero: each subnormal operand, and then a subnormal result, becomes a zero of its sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ftz;

/// Makes `min`, `max` and `clamp` give NaN if any operand is NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PropagateNan;

/// Options, ready to be used with any function that takes them. Made by [`with`].
#[derive(Clone, Copy, Debug)]
pub struct With<O>(O);

/// Starts a call with options: one of them, or a tuple.
///
/// ```
/// use layout_dsl::math::{self, Ftz, RoundingMode};
///
/// let flush = false;
/// let unit = math::with((RoundingMode::Down, flush.then_some(Ftz)));
/// assert_eq!(unit.div(1.0_f32, 3.0), 0.3333333);
/// assert!(unit.sub(1.0_f32, 1.0).is_sign_negative());
/// ```
#[inline]
pub const fn with<O: Options>(options: O) -> With<O> {
    With(options)
}

mod sealed {
    /// The options as values.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Settings {
        pub(super) rounding: super::RoundingMode,
        pub(super) approximate: bool,
        pub(super) ftz: bool,
        pub(in crate::math) propagate_nan: bool,
    }

    pub trait Sealed: Copy {
        fn set(self, settings: &mut Settings);
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be combined with `{B}`",
        label = "conflicting options",
        note = "`Fastmath` excludes `Approx`, `Full`, `Ftz` and a `RoundingMode`, and no option can be given twice"
    )]
    pub trait CombinesWith<B> {}

    /// One option, perhaps inside an `Option`.
    #[diagnostic::on_unimplemented(message = "`{Self}` is not an option of a math function")]
    pub trait Single: Sealed {
        type Kind;
    }
}

pub(super) use sealed::Settings;
use sealed::{CombinesWith, Sealed, Single};

impl Settings {
    #[inline]
    pub(super) fn rounding(self) -> RoundingMode {
        if self.approximate { RoundingMode::NearestEven } else { self.rounding }
    }

    /// Runs `f` between the two flushes of [`Ftz`].
    #[inline]
    pub(super) fn flushing<T: Numeric, const N: usize>(
        self,
        operands: [T; N],
        f: impl FnOnce([T; N]) -> T,
    ) -> T {
        let Some(format) = const { T::DTYPE.format() }.filter(|_| self.ftz) else {
            return f(operands);
        };
        let flush = |value: T| match value.to::<f64>() {
            exact if exact.abs() < format.min_normal() => 0_f64.copysign(exact).to(),
            _ => value,
        };
        flush(f(operands.map(flush)))
    }
}

impl<O> With<O> {
    #[inline]
    pub(super) fn settings(self) -> Settings
    where
        O: Sealed,
    {
        let mut settings = Settings::default();
        self.0.set(&mut settings);
        settings
    }
}

/// One option, or a tuple of up to four that do not conflict.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an option of a math function, or a tuple of them",
    note = "the options are a `RoundingMode`, `Ftz`, `PropagateNan`, `Fastmath`, `Approx` and `Full`"
)]
pub trait Options: Sealed {}

macro_rules! singles {
    ($($option:ident: |$value:pat_param, $settings:pat_param| $set:expr, with [$($other:ident)*];)*) => {$(
        impl Sealed for $option {
            #[inline]
            fn set(self, $settings: &mut Settings) {
                let $value = self;
                $set;
            }
        }

        impl Single for $option {
            type Kind = Self;
        }

        impl Options for $option {}

        $(
            #[diagnostic::do_not_recommend]
            impl CombinesWith<$other> for $option {}
        )*
    )*};
}

singles! {
    RoundingMode: |mode, s| s.rounding = mode, with [Approx Full Ftz PropagateNan];
    Approx: |_, s| s.approximate = true, with [RoundingMode Full Ftz PropagateNan];
    Full: |_, s| s.approximate = true, with [RoundingMode Approx Ftz PropagateNan];
    Ftz: |_, s| s.ftz = true, with [RoundingMode Approx Full PropagateNan];
    PropagateNan: |_, s| s.propagate_nan = true, with [RoundingMode Approx Full Ftz Fastmath];
    Fastmath: |_, _| {}, with [PropagateNan];
}

impl<A: Single> Sealed for Option<A> {
    #[inline]
    fn set(self, settings: &mut Settings) {
        if let Some(option) = self {
            option.set(settings);
        }
    }
}

impl<A: Single> Single for Option<A> {
    type Kind = A::Kind;
}

impl<A: Single> Options for Option<A> {}

macro_rules! tuples {
    ($(($($type:ident $field:tt),*) where $($a:ident $b:ident),*;)*) => {$(
        impl<$($type: Single),*> Sealed for ($($type,)*) {
            #[inline]
            fn set(self, _settings: &mut Settings) {
                $(self.$field.set(_settings);)*
            }
        }

        impl<$($type: Single),*> Options for ($($type,)*) where $($a::Kind: CombinesWith<$b::Kind>),* {}
    )*};
}

tuples! {
    () where;
    (A 0, B 1) where A B;
    (A 0, B 1, C 2) where A B, A C, B C;
    (A 0, B 1, C 2, D 3) where A B, A C, A D, B C, B D, C D;
}

macro_rules! families {
    ($($name:ident: $rule:literal, [$($option:ty),*] $(or tuples of $($count:tt)and+)?;)*) => {$(
        #[doc = concat!("Holds for what a function may be given: ", $rule, ".")]
        #[diagnostic::on_unimplemented(
            message = "this function does not take `{Self}`",
            label = "not with this option",
            note = $rule
        )]
        pub trait $name: Sealed {}

        #[diagnostic::do_not_recommend]
        impl $name for () {}
        impl<A: Single + $name> $name for Option<A> {}
        $(
            #[diagnostic::do_not_recommend]
            impl $name for $option {}
        )*
        $($(families!(@tuple $name $count);)+)?
    )*};
    (@tuple $name:ident ($($type:ident)*)) => {
        impl<$($type: Single + $name),*> $name for ($($type,)*) {}
    };
}

families! {
    ForArithmetic: "`add`, `sub`, `mul` and `fma` take `Fastmath`, a `RoundingMode` and `Ftz`",
        [Fastmath, RoundingMode, Ftz] or tuples of (A B);
    ForDiv: "`div` takes `Fastmath`, `Approx`, `Full`, a `RoundingMode` and `Ftz`",
        [Fastmath, Approx, Full, RoundingMode, Ftz] or tuples of (A B) and (A B C) and (A B C D);
    ForSqrt: "`sqrt` and `rcp` take `Fastmath`, `Approx`, a `RoundingMode` and `Ftz`",
        [Fastmath, Approx, RoundingMode, Ftz] or tuples of (A B) and (A B C);
    ForSin: "`sin`, `cos`, `exp2`, `log2` and `rsqrt` take `Fastmath`, `Approx`, and `Ftz` only beside `Approx`",
        [Fastmath, Approx, (Approx, Ftz), (Ftz, Approx), (Approx, Option<Ftz>), (Option<Ftz>, Approx)];
    ForTanh: "`tanh` takes `Fastmath` or `Approx`", [Fastmath, Approx];
    ForAbs: "`abs` takes `Fastmath` or `Ftz`", [Fastmath, Ftz];
    ForMinMax: "`min` and `max` take `PropagateNan` and `Ftz`",
        [PropagateNan, Ftz] or tuples of (A B);
    ForClamp: "`clamp` takes `Fastmath`, `PropagateNan` and `Ftz`",
        [Fastmath, PropagateNan, Ftz] or tuples of (A B);
    ForOthers: "most functions take only `Fastmath`", [Fastmath];
}
