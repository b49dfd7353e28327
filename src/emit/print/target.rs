//! Languages and their integer types.

use core::fmt;

use crate::emit::EmitError;
use crate::emit::expr::range::Range;

/// A language to write code in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C99, which is valid as C++, CUDA and HIP too. It computes in `int`, or else `long long`.
    C,
    /// Rust. It computes in `u32`, or else `i32`, `u64` or `i64`.
    Rust,
    /// WGSL. It computes in `u32`, or else `i32`.
    Wgsl,
    /// Python, whose integers have no width. For a Triton kernel use [`Triton`](Self::Triton).
    Python,
    /// Triton, after `import triton.language as tl`. It computes in `int32`, or else `int64`.
    Triton,
}

/// An integer type of emitted code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntType {
    /// `int`, `i32`.
    I32,
    /// `unsigned`, `u32`.
    U32,
    /// `long long`, `i64`.
    I64,
    /// `unsigned long long`, `u64`.
    U64,
}

/// A language, and perhaps the one integer type to compute in. A [`Language`] converts into it.
///
/// ```
/// # use layout_dsl::emit::{Expr, IntType, Language, Target};
/// let offset = Expr::variable("row", 0..536_870_913)? * 4;
/// assert_eq!(offset.to_source(Language::C)?, "(long long)row * 4");
/// assert_eq!(offset.to_source(Target::only(Language::C, IntType::U32))?, "row * 4u");
/// assert!(offset.to_source(Target::only(Language::C, IntType::I32)).is_err());
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub(crate) language: Language,
    chosen: Option<IntType>,
}

impl Target {
    /// Every variable and every value has `int_type`. What does not fit is refused.
    pub const fn only(language: Language, int_type: IntType) -> Self {
        Self { language, chosen: Some(int_type) }
    }

    /// The first type that holds `range`: of the `preferred`, and then of the language's.
    pub(crate) fn holding(self, range: Range, preferred: &[IntType]) -> Result<IntType, EmitError> {
        use IntType::{I32, I64, U32, U64};
        let Self { language, chosen } = self;
        let allowed = match (language, &chosen) {
            (Language::Wgsl, &Some(int_type @ (I64 | U64))) => {
                return Err(EmitError::NoSuchType { language, int_type });
            }
            (_, Some(chosen)) => core::slice::from_ref(chosen),
            (Language::C | Language::Python | Language::Triton, None) => &[I32, I64],
            (Language::Rust, None) => &[U32, I32, U64, I64],
            (Language::Wgsl, None) => &[U32, I32],
        };
        let mut types = preferred.iter().chain(allowed).copied();
        let refusal = EmitError::DoesNotFit { low: range.low, high: range.high, language, chosen };
        types.find(|int_type| range.within(int_type.range())).ok_or(refusal)
    }
}

impl From<Language> for Target {
    fn from(language: Language) -> Self {
        Self { language, chosen: None }
    }
}

impl IntType {
    /// Its name in `language`. For Python that is Triton's, such as `tl.int32`.
    pub const fn name(self, language: Language) -> &'static str {
        let names = match language {
            Language::C => ["int", "unsigned", "long long", "unsigned long long"],
            Language::Rust | Language::Wgsl => ["i32", "u32", "i64", "u64"],
            Language::Python | Language::Triton => {
                ["tl.int32", "tl.uint32", "tl.int64", "tl.uint64"]
            }
        };
        names[self as usize]
    }

    pub(crate) const fn is_wide(self) -> bool {
        matches!(self, Self::I64 | Self::U64)
    }

    const fn range(self) -> Range {
        match self {
            Self::I32 => Range::new(i32::MIN as i128, i32::MAX as i128),
            Self::U32 => Range::new(0, u32::MAX as i128),
            Self::I64 => Range::new(i64::MIN as i128, i64::MAX as i128),
            Self::U64 => Range::new(0, u64::MAX as i128),
        }
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name(Language::Rust))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::C => "C",
            Self::Rust => "Rust",
            Self::Wgsl => "WGSL",
            Self::Python => "Python",
            Self::Triton => "Triton",
        })
    }
}
