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

    assert_eq!(G0::<4>::new().at([1, 1]), 5);
}

/// Declares each name from the next, in a call of its own.
macro_rules! chains {
    ($last:ident) => {
        layout! { pub type $last<const N: usize> = (N,8):(1,N); }
    };
    ($first:ident $next:ident $($rest:ident)*) => {
        layout! { pub type $first<const N: usize> = flatten($next<N>); }
        chains!($next $($rest)*);
    };
}

chains! {
    G0 G1 G2 G3 G4 G5 G6 G7 G8 G9 G10 G11 G12 G13 G14 G15 G16 G17 G18 G19
    G20 G21 G22 G23 G24 G25 G26 G27 G28 G29 G30 G31 G32 G33 G34 G35 G36 G37 G38 G39
    G40 G41 G42 G43 G44 G45 G46 G47 G48 G49 G50 G51 G52 G53 G54 G55 G56 G57 G58 G59
    G60
}
