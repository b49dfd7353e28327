//! Expressions and chains at the stated limits.

use layout_dsl::layout;

layout! { type A = (4,8):(1,4); }

macro_rules! five_times {
    ($($statement:tt)*) => { $($statement)* $($statement)* $($statement)* $($statement)* $($statement)* };
}

fn main() {
    let nested = layout!(
        flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(
        A
        ))))))))))))))))))))))))))))))
    );
    assert_eq!(nested.at([1, 1]), 5);

    let m = 3_usize;
    let l = layout!((?m,8):(8,1)).unwrap();
    five_times! { five_times! { let l = layout!(select(&l, 1, 0)).unwrap(); } let l = layout!(select(&l, 1, 0)).unwrap(); }
    let l = layout!(select(&l, 1, 0)).unwrap();
    assert_eq!(l.at([7, 2]), 23);
}
