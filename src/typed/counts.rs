//! Sizes and ranks as typenum types.
//!
//! Stable Rust turns a constant into a type only through a table of impls, and `typenum::U<N>` has
//! gaps. So the macro names a size byte by byte, and the bytes become bits here, on demand.

use core::marker::PhantomData;

use typenum::{B0, B1, UInt, UTerm, Unsigned};

use layout_core::notation::{Expr, Node};

use super::static_layout::Spec;
use crate::{Static, StaticLayout};

/// A static layout whose size and rank are [`typenum`] types, for `where` bounds that fail under
/// `cargo check`, and for arrays sized by a layout parameter.
///
/// Written-out layouts have it, and so do declared ones without generic parameters up to a size of
/// 2^40. The value of any other is known too late to be a type.
///
/// ```
/// use layout_dsl::typenum::{PowerOfTwo, U2};
/// use layout_dsl::{SizedLayout, layout};
///
/// fn same_size<A, B>(_: A, _: B)
/// where
///     A: SizedLayout<Rank = U2, Size: PowerOfTwo>,
///     B: SizedLayout<Size = A::Size>,
/// {
/// }
/// same_size(layout!((4,8):(8,1)), layout!(32:2));
/// ```
#[diagnostic::on_unimplemented(
    message = "the size of this layout is not known as a type",
    note = "only written-out layouts and declarations without generic parameters have one: declare it with `layout! {{ type Name = ..; }}`, and give a tensor's part that type by `.with_layout(Name::new())?`"
)]
pub trait SizedLayout: StaticLayout {
    /// The size.
    type Size: Unsigned;
    /// The number of modes.
    type Rank: Unsigned;
}

#[diagnostic::do_not_recommend]
impl<S: Spec<Counts: Counted>> SizedLayout for Static<S> {
    type Size = <S::Counts as Counted>::Size;
    type Rank = <S::Counts as Counted>::Rank;
}

/// [`Counts`] as typenum types.
pub trait Counted {
    type Size: Unsigned;
    type Rank: Unsigned;
}

impl<const RANK: usize, Size: Number> Counted for Counts<RANK, Size>
where
    Byte<RANK>: Number,
{
    type Size = Size::Type;
    type Rank = <Byte<RANK> as Number>::Type;
}

/// A rank, and a size as [`Byte`]s.
#[derive(Debug)]
pub struct Counts<const RANK: usize, Size>(PhantomData<Size>);

/// In place of [`Counts`], where they depend on generic parameters or values.
#[derive(Debug)]
pub struct Uncounted;

/// Lets `cargo check` refuse a coordinate of the wrong rank, where the rank is a type.
#[diagnostic::on_unimplemented(message = "this layout does not have rank {RANK}")]
pub trait AllowsRank<const RANK: usize> {}

impl<const RANK: usize, Size> AllowsRank<RANK> for Counts<RANK, Size> {}

impl<const RANK: usize> AllowsRank<RANK> for Uncounted {}

/// `LOW + 256 * High`.
#[derive(Debug)]
pub struct Byte<const LOW: usize, High = ()>(PhantomData<High>);

/// The rank of a declared layout.
pub const fn declared_rank(expr: Expr<'_>) -> usize {
    if let Node::Layout(layout) = expr.node { layout.rank() } else { 0 }
}

/// Byte `index` of its size. The last is not cut to 8 bits, so that a larger size is no `Number`.
pub const fn size_byte(expr: Expr<'_>, index: u32, last: bool) -> usize {
    let Node::Layout(layout) = expr.node else { return 0 };
    let rest = (layout.size() as u64 >> (8 * index)) as usize;
    if last { rest } else { rest % 256 }
}

/// A number that has a typenum form.
pub trait Number {
    type Type: Bits;
}

/// A typenum number, which can take one more bit on the right.
pub trait Bits: Unsigned {
    type Zero: Bits;
    type One: Bits;
}

impl Bits for UTerm {
    type Zero = Self;
    type One = UInt<Self, B1>;
}

impl<High: Unsigned, Low: typenum::Bit> Bits for UInt<High, Low> {
    type Zero = UInt<Self, B0>;
    type One = UInt<Self, B1>;
}

impl Number for () {
    type Type = UTerm;
}

/// `LOW + 16 * High`.
#[derive(Debug)]
pub struct Nibble<const LOW: usize, High>(PhantomData<High>);

macro_rules! nibbles {
    ($($digit:literal $a:ident $b:ident $c:ident $d:ident,)*) => {
        $(impl<High: Number> Number for Nibble<$digit, High> {
            type Type = <<<<High::Type as Bits>::$a as Bits>::$b as Bits>::$c as Bits>::$d;
        })*
    };
}

nibbles! {
    0 Zero Zero Zero Zero, 1 Zero Zero Zero One, 2 Zero Zero One Zero, 3 Zero Zero One One,
    4 Zero One Zero Zero, 5 Zero One Zero One, 6 Zero One One Zero, 7 Zero One One One,
    8 One Zero Zero Zero, 9 One Zero Zero One, 10 One Zero One Zero, 11 One Zero One One,
    12 One One Zero Zero, 13 One One Zero One, 14 One One One Zero, 15 One One One One,
}

/// Each row is a high nibble and its bytes. They are literals, because rustc takes half a second
/// to see that so many computed ones do not overlap.
macro_rules! bytes {
    ($($high:literal: $($byte:literal)*;)*) => {
        $(bytes!(@row $high [$($byte)*] [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]);)*
    };
    (@row $high:literal [$($byte:literal)*] [$($low:literal)*]) => {
        $(impl<High: Number> Number for Byte<$byte, High> {
            type Type = <Nibble<$low, Nibble<$high, High>> as Number>::Type;
        })*
    };
}

bytes! {
    0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
    1: 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31;
    2: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47;
    3: 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63;
    4: 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79;
    5: 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95;
    6: 96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111;
    7: 112 113 114 115 116 117 118 119 120 121 122 123 124 125 126 127;
    8: 128 129 130 131 132 133 134 135 136 137 138 139 140 141 142 143;
    9: 144 145 146 147 148 149 150 151 152 153 154 155 156 157 158 159;
    10: 160 161 162 163 164 165 166 167 168 169 170 171 172 173 174 175;
    11: 176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191;
    12: 192 193 194 195 196 197 198 199 200 201 202 203 204 205 206 207;
    13: 208 209 210 211 212 213 214 215 216 217 218 219 220 221 222 223;
    14: 224 225 226 227 228 229 230 231 232 233 234 235 236 237 238 239;
    15: 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255;
}
