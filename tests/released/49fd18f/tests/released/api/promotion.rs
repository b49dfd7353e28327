//! The common type of each pair of different number types.

use layout_dsl::numeric::*;

/// With any of the left types, the types in each further list have the common type after it.
macro_rules! common {
    ($($left:ty),+ { $([$($right:ty),+] => $common:ty,)+ }) => {
        each!($($left),+ {
            fn common(this: This) -> impl Sized $($(+ Promote<$right, Common = $common>)+)+ { this }
        });
    };
}

common!(u128 {
    [i128, u64, i64, u32, i32, u16, i16, u8, i8, Uint4, Int4, Boolean] => u128,
});

common!(i128 {
    [u128] => u128, [u64, i64, u32, i32, u16, i16, u8, i8, Uint4, Int4, Boolean] => i128,
});

common!(u64 {
    [u128] => u128, [i128] => i128, [i64, u32, i32, u16, i16, u8, i8, Uint4, Int4, Boolean] => u64, [f64, f32, TFloat32,
    Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
    Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN] => f64,
});

common!(i64 {
    [u128] => u128, [i128] => i128, [u64] => u64, [u32, i32, u16, i16, u8, i8, Uint4, Int4, Boolean] => i64, [f64, f32,
    TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
    Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN] => f64,
});

common!(u32 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [i32, u16, i16, u8, i8, Uint4, Int4, Boolean] => u32,
    [f64] => f64, [f32, TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN,
    Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN] => f32,
});

common!(i32 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [u16, i16, u8, i8, Uint4, Int4,
    Boolean] => i32, [f64] => f64, [f32, TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3,
    Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN,
    Float4E2M1FN] => f32,
});

common!(u16 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [i16, u8, i8, Uint4, Int4,
    Boolean] => u16, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32, [Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ,
    Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN,
    Float6E2M3FN, Float4E2M1FN] => Float16,
});

common!(i16 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [u8, i8,
    Uint4, Int4, Boolean] => i16, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32, [Float16, BFloat16, Float8E5M2,
    Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU,
    Float6E3M2FN, Float6E2M3FN, Float4E2M1FN] => Float16,
});

common!(u8 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [i16] => i16,
    [i8, Uint4, Int4, Boolean] => u8, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32, [Float16] => Float16,
    [BFloat16] => BFloat16,
});

common!(i8 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [i16] => i16,
    [u8] => u8, [Uint4, Int4, Boolean] => i8, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32, [Float16] => Float16,
    [BFloat16] => BFloat16,
});

common!(Uint4 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [i16] => i16,
    [u8] => u8, [i8] => i8, [Int4, Boolean] => Uint4, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32,
    [Float16] => Float16, [BFloat16] => BFloat16,
});

common!(Int4 {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [i16] => i16,
    [u8] => u8, [i8] => i8, [Uint4] => Uint4, [Boolean] => Int4, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32,
    [Float16] => Float16, [BFloat16] => BFloat16,
});

common!(Boolean {
    [u128] => u128, [i128] => i128, [u64] => u64, [i64] => i64, [u32] => u32, [i32] => i32, [u16] => u16, [i16] => i16,
    [u8] => u8, [i8] => i8, [Uint4] => Uint4, [Int4] => Int4, [f64] => f64, [f32] => f32, [TFloat32] => TFloat32,
    [Float16] => Float16, [BFloat16] => BFloat16,
});

common!(f64 {
    [f32, TFloat32, Float16, BFloat16, u8, i8, Uint4, Int4, Boolean, Float8E5M2, Float8E5M2FNUZ, Float8E4M3,
    Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN,
    Float4E2M1FN, u32, i32, u16, i16, u64, i64] => f64,
});

common!(f32 {
    [f64, u64, i64] => f64, [TFloat32, Float16, BFloat16, u8, i8, Uint4, Int4, Boolean, Float8E5M2, Float8E5M2FNUZ,
    Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN,
    Float6E2M3FN, Float4E2M1FN, u16, i16, u32, i32] => f32,
});

common!(TFloat32 {
    [f64, u64, i64] => f64, [f32, u32, i32] => f32, [Float16, BFloat16, u8, i8, Uint4, Int4, Boolean, Float8E5M2,
    Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU,
    Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, u16, i16] => TFloat32,
});

common!(Float16 {
    [f64, u64, i64] => f64, [f32, u32, i32] => f32, [TFloat32] => TFloat32, [BFloat16, u8, i8, Uint4, Int4, Boolean,
    Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ,
    Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, u16, i16] => Float16,
});

common!(BFloat16 {
    [f64, u64, i64] => f64, [f32, u32, i32] => f32, [TFloat32] => TFloat32, [Float16, u16, i16] => Float16, [u8, i8,
    Uint4, Int4, Boolean, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
    Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN] => BFloat16,
});

common!(Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ,
        Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN {
    [f64, u64, i64] => f64, [f32, u32, i32] => f32, [TFloat32] => TFloat32, [Float16, u16, i16] => Float16,
    [BFloat16] => BFloat16,
});
