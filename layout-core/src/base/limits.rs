//! The limits of size and nesting. Past each comes an error that names it.

/// The most leaves in a layout, tuple or tiler, and in an intermediate result.
pub const MAX_LEAVES: usize = 32;

/// The deepest nesting of a layout, tuple or tiler.
pub const MAX_DEPTH: usize = 32;

/// The most `@` in one coordinate stride.
pub const MAX_BASIS_DEPTH: usize = 10;

/// The most swizzles and outer layouts in one [`Map`](crate::Map). Those layouts have
/// [`MAX_LEAVES`] between them.
pub const MAX_STAGES: usize = 8;

/// The most bits in all inputs of a linear layout, and in all its outputs.
pub const MAX_LINEAR_BITS: usize = 63;

/// The most tensor dimensions of a linear layout.
pub const MAX_LINEAR_DIMS: usize = 8;

/// The most run-time integers (`?m`) behind one layout.
pub const MAX_INPUTS: usize = 32;

/// The most bytes in the names of those integers, with one more between each two.
pub const MAX_INPUT_NAMES: usize = 191;

/// The most products and quotients of run-time integers that one expression works out.
pub const MAX_DERIVED: usize = 64;

/// The longest expression, in bytes.
pub const MAX_TEXT: usize = u16::MAX as usize;

/// The most tokens in one expression.
pub const MAX_TOKENS: usize = 2048;

/// The deepest nesting of brackets, calls and `o` in one expression.
pub const MAX_NESTING: usize = 64;

/// The most calls, one inside the other, around a name or a run-time operand in `layout!`. A static
/// declaration may have [`MAX_NESTING`].
pub const MAX_NAMED_NESTING: usize = 30;

/// The most entries in a table from `offsets!`.
pub const MAX_TABLE_ENTRIES: usize = 1 << 22;

/// The most steps spent finding the largest offset of a swizzled layout, a left inverse of strides
/// that do not nest, or the one layout that has the values of a composed one.
pub const MAX_SEARCH_STEPS: usize = 1 << 17;

/// The most values that are looked at to decide a composition that the no-carry rule does not.
pub const MAX_EXACT_STEPS: usize = 1 << 14;

/// The most steps of one analysis that the structure of its layouts does not settle, and the most
/// entries in a list that it returns.
pub const MAX_ANALYSIS_STEPS: usize = 1 << 22;

/// The most accesses in one search for a swizzle.
pub const MAX_ACCESSES: usize = 16;
