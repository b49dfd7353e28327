//! CuTe's shared-memory layout atoms.

use core::marker::PhantomData;

use crate::__private::{Expr, Spec, Syntax, Uncounted};
use crate::Static;
use crate::atoms::SmemAtom;
use crate::numeric::Element;

/// Tile number `INDEX` for elements of `T`.
pub struct SmemTile<const INDEX: usize, T>(PhantomData<T>);

impl<const INDEX: usize, T: Element> Spec for SmemTile<INDEX, T> {
    const EXPR: Expr<'static> = Expr {
        node: Syntax::Layout(&match TILES[INDEX].layout(T::DTYPE.width()) {
            Ok(layout) => layout,
            Err(error) => error.panic(),
        }),
        ..Expr::BLANK
    };
    type Counts = Uncounted;
    type Age = crate::typed::expansion::New;
}

macro_rules! tiles {
    ($($index:literal $name:ident: $major:ident, $rows:literal x $bytes:literal,
        Sw<$b:literal, $m:literal, $s:literal>, $architectures:expr;
    )*) => {
        pub(in crate::atoms) static TILES: &[SmemAtom] = &[$(SmemAtom {
            name: stringify!($name),
            architectures: $architectures,
            is_k_major: stringify!($major).len() == 1,
            swizzle: [$b, $m, $s],
            rows: $rows,
            row_bits: 8 * $bytes,
        }),*];

        $(
            #[doc = concat!(
                "The static layout of ", $rows, " rows of ", $bytes, " bytes of `T` along ",
                stringify!($major), ", with `Sw<", $b, ",", $m, ",", $s, ">` on byte addresses. ",
                "See [`SmemAtom`].",
            )]
            pub type $name<T> = Static<SmemTile<$index, T>>;
        )*
    };
}

const BOTH: &[&str] = &["sm_90a", "sm_100a"];

tiles! {
    0 Layout_K_INTER_Atom: K, 8 x 16, Sw<0, 4, 3>, BOTH;
    1 Layout_K_SW32_Atom: K, 8 x 32, Sw<1, 4, 3>, BOTH;
    2 Layout_K_SW64_Atom: K, 8 x 64, Sw<2, 4, 3>, BOTH;
    3 Layout_K_SW128_Atom: K, 8 x 128, Sw<3, 4, 3>, BOTH;
    4 Layout_MN_INTER_Atom: MN, 8 x 16, Sw<0, 4, 3>, BOTH;
    5 Layout_MN_SW32_Atom: MN, 8 x 32, Sw<1, 4, 3>, BOTH;
    6 Layout_MN_SW64_Atom: MN, 8 x 64, Sw<2, 4, 3>, BOTH;
    7 Layout_MN_SW128_Atom: MN, 8 x 128, Sw<3, 4, 3>, BOTH;
    8 Layout_MN_SW128_32B_Atom: MN, 4 x 128, Sw<2, 5, 2>, &["sm_100a"];
}
