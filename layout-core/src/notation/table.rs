//! The macro that turns the table of operations into an enum, signatures and a dispatcher.

/// Each row is `Variant "name" "synonym".. (operands; optional operands) -> Gives = result;`.
///
/// The result is a `Result`, in which the operands are bound by name, the optional ones as
/// `Option`s, and the name before the rows is the table of run-time integers. Each row becomes a function of its own, since rustc's const evaluator pays for the
/// whole body of a function that it enters.
macro_rules! operations {
    ($symbols:ident; $(
        $variant:ident $name:literal $($synonym:literal)*
        ($first:ident: $first_kind:ident $(, $operand:ident: $kind:tt)* $(; $($optional:ident: $optional_kind:tt),+)?)
        -> $gives:ident = $result:expr;
    )*) => {
        /// An operation of the notation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        /// The operations as types, by which a recorded call names them.
        pub mod op {
            /// An operation as a type.
            pub trait Named: super::Sealed + Copy + Send + Sync {
                /// Which one.
                const OP: super::Op;
                /// The one value of the type.
                const NEW: Self;
            }

            $(
                #[doc = concat!("`", $name, "`.")]
                #[derive(Clone, Copy, Debug)]
                pub struct $variant;

                impl super::Sealed for $variant {}

                impl Named for $variant {
                    const OP: super::Op = super::Op::$variant;
                    const NEW: Self = Self;
                }
            )*
        }

        impl Op {
            /// Every operation, by number.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its names, operands and result.
            pub const fn signature(self) -> &'static Signature {
                static SIGNATURES: &[Signature] = &[$(Signature {
                    names: &[$name $(, $synonym)*],
                    usage: concat!(
                        $name, "(", stringify!($first), ellipsis!($first_kind),
                        $(", ", stringify!($operand), ellipsis!($kind),)*
                        $($("[, ", stringify!($optional), ellipsis!($optional_kind), "]",)+)?
                        ")"
                    ),
                    operands: &[wants!($first_kind) $(, wants!($kind))* $($(, wants!($optional_kind))+)?],
                    required: [stringify!($first) $(, stringify!($operand))*].len(),
                    gives: gives!($gives),
                }),*];
                &SIGNATURES[self as usize]
            }

            pub(super) const fn apply(self, operands: &Operands<'_>) -> Result<Evaluated, Error> {
                match self {$(
                    Self::$variant => {
                        const fn apply(operands: &Operands<'_>) -> Result<Evaluated, Error> {
                            #[allow(unused_variables)]
                            let (_index, $symbols) = (0, operands.scope.symbols);
                            let $first = tri!(read!(operands, _index, $first_kind));
                            $(
                                let _index = _index + 1;
                                let $operand = tri!(read!(operands, _index, $kind));
                            )*
                            $($(
                                let _index = _index + 1;
                                let $optional = if _index < operands.exprs.len() {
                                    Some(tri!(read!(operands, _index, $optional_kind)))
                                } else {
                                    None
                                };
                            )+)?
                            let result: Result<_, Error> = $result;
                            Ok(wrap!($gives, tri!(result)))
                        }
                        apply(operands)
                    }
                )*}
            }
        }
    };
}

/// A kind is a variant of `Wants`, or `[CONSTANT]` for a `Wants::Keyword`.
macro_rules! wants {
    ([$keyword:path]) => {
        $keyword
    };
    ($kind:ident) => {
        Wants::$kind
    };
}

macro_rules! ellipsis {
    (Counts) => {
        ".."
    };
    (Rest) => {
        ".."
    };
    (Accesses) => {
        ", access_bits, hardware[, tv, access_bits, hardware].."
    };
    ($kind:tt) => {
        ""
    };
}

macro_rules! read {
    ($operands:ident, $index:ident, Layout) => {
        $operands.layout($index)
    };
    ($operands:ident, $index:ident, SymbolicLayout) => {
        $operands.symbolic_layout($index)
    };
    ($operands:ident, $index:ident, SymbolicTiler) => {
        $operands.symbolic_tiler($index)
    };
    ($operands:ident, $index:ident, Tuple) => {
        $operands.tuple($index)
    };
    ($operands:ident, $index:ident, SymbolicTuple) => {
        $operands.symbolic_tuple($index)
    };
    ($operands:ident, $index:ident, SymbolicCoord) => {
        $operands.symbolic_coord($index)
    };
    ($operands:ident, $index:ident, Int) => {
        $operands.int($index)
    };
    ($operands:ident, $index:ident, Count) => {
        $operands.count($index)
    };
    ($operands:ident, $index:ident, Counts) => {
        $operands.counts($index)
    };
    ($operands:ident, $index:ident, Accesses) => {
        $operands.accesses($index)
    };
    ($operands:ident, $index:ident, Rest) => {
        Ok::<_, Error>($operands)
    };
    ($operands:ident, $index:ident, Swizzle) => {
        $operands.swizzle($index)
    };
    ($operands:ident, $index:ident, [$keyword:path]) => {
        $operands.count($index)
    };
}

/// A kind is a variant of `Gives`, or `Size` for a count that may be a run-time integer.
macro_rules! gives {
    (Size) => {
        Gives::Count
    };
    ($kind:ident) => {
        Gives::$kind
    };
}

macro_rules! wrap {
    (Size, $size:expr) => {
        Evaluated::of_tuple(IntTuple::of($size))
    };
    (Count, $count:expr) => {{
        let count: usize = $count;
        Evaluated::Int(count as i64)
    }};
    (Tuple, $tuple:expr) => {
        Evaluated::of_tuple($tuple)
    };
    ($kind:ident, $value:expr) => {
        Evaluated::$kind($value)
    };
}
