//! The common type of two operands.

use layout_dsl::numeric::*;

use crate::types::table;

#[test]
fn promotion_vectors() {
    for row in table("numeric/promote.tsv") {
        let [a, b] = [0, 1].map(|column| row[column].parse::<DType>().unwrap());
        for (left, right) in [(a, b), (b, a)] {
            let wanted = match row[2].as_str() {
                "error" => Err(NumericError::NoCommonType { left, right }),
                name => Ok(name),
            };
            assert_eq!(left.promote(right).map(DType::name), wanted, "{row:?}");
        }
    }
}

/// `Pair::<A, B>::COMMON` is the inherent constant where `Promote` holds, and the trait's otherwise.
struct Pair<A, B>(A, B);

impl<A: Promote<B>, B: Numeric> Pair<A, B> {
    const COMMON: Option<DType> = Some(A::Common::DTYPE);
}

trait Unrelated {
    const COMMON: Option<DType> = None;
}

impl<A, B> Unrelated for Pair<A, B> {}

#[test]
fn types_promote_as_their_values_do() {
    macro_rules! pairs {
        ($($a:ident)*) => { pairs!([$($a)*] with [$($a)*]) };
        ([$($a:ident)*] with $all:tt) => { [$(pairs!($a and $all)),*] };
        ($a:ident and [$($b:ident)*]) => {
            const { [$(($a::DTYPE, $b::DTYPE, Pair::<$a, $b>::COMMON)),*] }
        };
    }
    let pairs = pairs!(
        Boolean Int4 Uint4 i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 f64 f32 TFloat32 Float16 BFloat16
        Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNU Float8E4M3FNUZ
        Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
    );
    for &(a, b, common) in pairs.as_flattened() {
        assert_eq!(common, a.promote(b).ok(), "{a} with {b}");
    }
    assert_eq!((-1_i8).promote(1_u8), (255, 1));
    assert_eq!(
        DType::Float8E5M2.promote(DType::Int8).unwrap_err().to_string(),
        "Float8E5M2 and Int8 have no common type: convert one of them with `to`"
    );
}
