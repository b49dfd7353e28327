//! The unrolled offset code of static layouts, against the run-time value's.

use layout_dsl::{StaticLayout, layout};

/// Compares them over the shape, and past its end where the last leaves extend.
fn check_signed<L: StaticLayout>(layout: L) {
    for index in 0..(3 * L::SIZE).min(5000) {
        assert_eq!(
            layout.signed_at_index(index),
            L::LAYOUT.signed_at_index(index),
            "{layout} at {index}"
        );
        let coordinate = [index % 61, index / 61];
        assert_eq!(
            layout.signed_at(coordinate),
            L::LAYOUT.signed_at(coordinate),
            "{layout} at {coordinate:?}"
        );
    }
}

fn check<L: StaticLayout>(layout: L) {
    check_signed(layout);
    for index in 0..(3 * L::SIZE).min(5000) {
        assert_eq!(layout.at_index(index), L::LAYOUT.at_index(index), "{layout} at {index}");
        let coordinate = [index % 61, index / 61];
        assert_eq!(layout.at(coordinate), L::LAYOUT.at(coordinate), "{layout} at {coordinate:?}");
    }
}

#[test]
fn merged_fields_keep_their_values() {
    check(layout!(((2,4),(2,8)):((1,64),(8,2))));
    check(layout!(((2,2,2),(2,2)):((3,100,12),(7,48))));
    check(layout!(((2,3,2),(4,2)):((1,100,6),(500,48))));
    check(layout!(((3,2,2),(2,4)):((1,3,100),(12,0))));
    check(layout!(((3,4),(2,2)):((1,100),(12,24))));
    check(layout!(((4,1),(8,1)):((1,77),(4,5))));
    check(layout!((1,1):(0,9)));
    check_signed(layout!(((2,4),(2,8)):((-1,64),(-8,-2))));
}

#[test]
fn swizzles_apply_after_the_offset() {
    check(layout!(Sw<3,3,3> o (8,64):(64,1)));
    check(layout!(Sw<2,1,-3> o 5 o (8,12):(12,1)));
    check(layout!(Sw<3,4,3> o smem_ptr[16b] o 64 o (8,64):(64,1)));
    check_signed(layout!(Sw<2,0,2> o -3 o (8,12):(-12,1)));
}

#[test]
fn coordinate_strides_give_positions() {
    let tiles = layout!(zipped_divide(make_identity_layout((10,7)), <4,3>));
    for index in 0..tiles.size() {
        let expected = tiles.crd2idx(&(index as i64).into()).unwrap();
        let [row, column] = tiles.coord_at_index(index);
        assert_eq!(expected, layout_dsl::IntTuple::from([row as i64, column as i64]));
        assert_eq!(tiles.coord_at([index % 12, index / 12]), [row, column]);
    }
}

#[test]
fn checked_forms_report_overflow() {
    let layout = layout!((4,2):(1,1000));
    assert_eq!(layout.try_at([1, 5]), Ok(5001));
    assert!(layout.try_at([0, usize::MAX / 2]).is_err());
    assert!(layout.try_at_index(usize::MAX).is_err());
}
