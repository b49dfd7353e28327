//! The public macros. Each hands `$crate` to a procedural one, so the dependency can have any name.

/// Evaluates CuTe notation while compiling, and refuses to compile what would be wrong.
///
/// # As an expression
///
/// ```
/// use layout_dsl::layout;
///
/// let matrix = layout!((4,8):(1,4));
/// assert_eq!(matrix.at([2, 3]), 14);
/// assert_eq!(layout!(logical_divide(&matrix, <2,4>)).to_string(), "((2,2),(4,2)):((1,2),(4,16))");
/// const CELLS: usize = layout!(size((4,8):(1,4)));
/// assert_eq!(CELLS, 32);
/// ```
///
/// A written-out layout also serves as a type, and equal ones are the same type.
///
/// # As declarations
///
/// ```
/// use layout_dsl::layout;
///
/// const BM: usize = 128;
/// layout! {
///     /// Attributes and doc comments pass through.
///     pub type Atom = Sw<3,3,3> o (8,64):(64,1);
///     pub type Smem = tile_to_shape(Atom, (BM, 64));
///     pub type Padded<const M: usize, const N: usize> = (M,N):({ N + 1 },1);
///     pub type Transposed<L> = select(L, 1, 0);
/// }
/// assert_eq!(Smem::COSIZE, 8192);
/// assert_eq!(Transposed::<Padded<4, 8>>::new().to_string(), "(8,4):(1,9)");
/// ```
///
/// `type Block = <128,64>` declares a [`TileShape`](crate::tensor::TileShape), which tiles mode by
/// mode. `type Block = (128,64)` is a column-major layout, which would tile the 1-D index. With `?m`
/// in it, a declaration names a [`Mixed`](crate::Mixed) type.
///
/// # Operands from Rust
///
/// | written | is |
/// |---|---|
/// | a name or path where an integer, shape or stride is wanted | a `usize` constant or const parameter |
/// | a name or path where a layout is wanted, or inside `<..>` | a layout type, declared tiler or type parameter |
/// | `{ expr }` | a constant of any integer type |
/// | `&value` | a layout or a [`Map`](crate::Map): a variable, constant or field |
/// | `?name`, `?(expr)` | a run-time integer |
/// | `?name{div=8}`, `?name{min=0}` | one that is a multiple of 8, and an extent that may be 0 |
///
/// One string literal may hold the whole expression, for text that Rust's lexer rejects.
///
/// # What it gives
///
/// | operands | a layout is | `size(..)` is |
/// |---|---|---|
/// | all known while compiling | [`Static`](crate::Static) | `usize`, a constant |
/// | with run-time integers | `Result<`[`Mixed`](crate::Mixed)`, Error>` | `Result<usize, Error>` |
/// | with a run-time [`Layout`](crate::Layout) | `Result<Layout, Error>` | `Result<usize, Error>` |
///
/// `to_map(..)` around the whole expression gives a [`Map`](crate::Map) in place of each kind of layout.
/// The text of a [`LinearLayout`](crate::LinearLayout), such as `layout!(lane=[[0,1],[1,1]])`, gives
/// that as a constant.
///
/// # Refusals
///
/// Written-out expressions and declarations without generic parameters fail under `cargo check`.
/// Other expressions fail at `cargo build`.
///
/// ```compile_fail
/// // CuTe gives (3,2):(2,3), which is wrong at the last index.
/// layout_dsl::layout!(composition((6,2):(1,7), (3,2):(2,3)));
/// ```
#[macro_export]
macro_rules! layout {
    // `type` would pass for the name of an axis.
    (type = $($tokens:tt)*) => {
        $crate::__private::layout! { $crate type = $($tokens)* }
    };
    ($input:ident = $($bases:tt)*) => {{
        // An item, which `cargo check` evaluates.
        const LINEAR: $crate::LinearLayout =
            $crate::unwrap!($crate::LinearLayout::parse(::core::stringify!($input = $($bases)*)));
        LINEAR
    }};
    ($($tokens:tt)*) => {
        $crate::__private::layout! { $crate $($tokens)* }
    };
}

/// The offsets of a static layout as a constant array, by rising 1-D coordinate.
///
/// The first argument is the integer type of the entries, and the second an expression as in
/// [`layout!`]. An offset that does not fit the type does not compile. Where the size depends on a
/// generic parameter, give the array's type instead: `offsets!([u16; N], N:2)`.
///
/// ```
/// use layout_dsl::{layout, offsets};
///
/// layout! { type Rows = (2,3):(3,1); }
/// static TABLE: [u8; Rows::SIZE] = offsets!(u8, Rows);
/// assert_eq!(TABLE, [0, 3, 1, 4, 2, 5]);
/// assert_eq!(offsets!(i8, 3:-2), [0, -2, -4]);
/// ```
///
/// For a [`LinearLayout`](crate::LinearLayout), write its text or `linear(CONSTANT)`. The table then has
/// the [index](crate::linear::Axes) of the output for each index of the input.
///
/// ```
/// assert_eq!(layout_dsl::offsets!(u8, lane=[[3],[1]]), [0, 3, 1, 2]);
/// ```
#[macro_export]
macro_rules! offsets {
    ($entry:ident, $input:ident = $($bases:tt)*) => {
        $crate::offsets!($entry, linear($crate::layout!($input = $($bases)*)))
    };
    ($entry:ident, linear($layout:expr) $(,)?) => {
        const {
            $crate::__private::Table::<$entry>::of_linear::<{ $crate::__private::table_length(&$layout) }>(&$layout)
        }
    };
    ($($tokens:tt)*) => {
        $crate::__private::offsets! { $crate $($tokens)* }
    };
}
