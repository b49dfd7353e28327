//! Early returns for `const fn`, which cannot use `?`.
//!
//! Arithmetic widens to `i128` instead of calling `checked_mul`, because a call is the slowest
//! thing that rustc's const evaluator does. `i64::MIN` counts as overflow, so negation is safe.

/// `?` for a `const fn`.
#[macro_export]
#[doc(hidden)]
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Returns an error of the given kind, optionally blaming a part of an operand.
macro_rules! refuse {
    ($kind:ident $({ $($fields:tt)* })? $(, $blame:expr)?) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind $({ $($fields)* })?)$(.blame($blame))?)
    };
}

/// [`refuse!`] for code that is inlined into a kernel. The error is only stores, so it vanishes
/// where nobody reads it.
macro_rules! refuse_inline {
    ($kind:ident $({ $($fields:tt)* })?) => {{
        $crate::cold_path();
        return Err($crate::Error::inline($crate::ErrorKind::$kind $({ $($fields)* })?));
    }};
}

/// [`mul!`] for such code, by the processor's overflow flag.
macro_rules! mul_inline {
    ($left:expr, $right:expr) => {{
        let (left, right): (i64, i64) = ($left, $right);
        match left.checked_mul(right) {
            Some(product) if product != i64::MIN => product,
            _ => refuse_inline!(ProductOverflow { left, right }),
        }
    }};
}

/// Tells the optimiser that its branch is seldom taken.
#[cold]
#[inline(always)]
pub const fn cold_path() {}

/// `left * right` in `i64`, or an early overflow error.
macro_rules! mul {
    ($left:expr, $right:expr) => {
        narrow!($left, *, $right, ProductOverflow)
    };
}

/// `left + right` in `i64`, or an early overflow error.
macro_rules! add {
    ($left:expr, $right:expr) => {
        narrow!($left, +, $right, SumOverflow)
    };
}

macro_rules! narrow {
    ($left:expr, $operator:tt, $right:expr, $kind:ident) => {{
        let (left, right): (i64, i64) = ($left, $right);
        match left as i128 $operator right as i128 {
            wide @ -0x7fff_ffff_ffff_ffff..=0x7fff_ffff_ffff_ffff => wide as i64,
            _ => refuse!($kind { left, right }),
        }
    }};
}

/// Runs `body` for each `index` of a range.
#[macro_export]
#[doc(hidden)]
macro_rules! each {
    ($index:ident in $start:expr, $end:expr => $body:block) => {{
        let (mut next, end): (usize, usize) = ($start, $end);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
}

/// Names the public operation and its operands in the error of `result`.
macro_rules! during {
    ($name:literal($($operand:expr),*), $result:expr) => {
        {
            // In place, so that a large value is not copied.
            let mut result: Result<_, $crate::Error> = $result;
            if let Err(error) = &mut result {
                *error = error.during(&$name, &[$($operand),*]);
            }
            result
        }
    };
}

/// The quotient of two positive numbers, rounded up.
pub(crate) const fn ceil_div(dividend: i64, divisor: i64) -> i64 {
    (dividend - 1) / divisor + 1
}

/// The greatest common divisor of two numbers that are not negative. That of `a` and 0 is `a`.
#[inline]
pub const fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
