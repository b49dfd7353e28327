//! Typed tiles, whose order is chosen while compiling.

use layout_dsl::tensor::{Tensor, TileShape};
use layout_dsl::{AnyLayout, layout};

use crate::elementwise::{check_pairs, check_reduction};

fn numbered<L: AnyLayout>(layout: L) -> Tensor<Vec<u32>, L> {
    let mut tensor = Tensor::zeros(layout).unwrap();
    tensor.data_mut().iter_mut().zip(0..).for_each(|(element, position)| *element = position);
    tensor
}

#[test]
fn static_pairs() {
    macro_rules! check {
        ($([$($from:tt)*] [$($to:tt)*])*) => {$(
            check_pairs(&numbered(layout!($($from)*)), &numbered(layout!($($to)*)));
        )*};
    }
    check! {
        [(32,3):(3,1)] [(32,3):(3,1)]
        [(6,4):(1,6)] [(6,4):(-4,1)]
        [(2,3):(3,1)] [(3,2):(2,1)]
        [(2,(2,6)):(1,(12,2))] [(2,12):(13,-1)]
        [Sw<2,0,2> o (4,4):(4,1)] [Sw<1,1,1> o (4,4):(4,1)]
        [(3,40,16):(16,50,1)] [(3,40,16):(700,16,1)]
    }
    // Equal strides that reach the last position need not be a permutation.
    let repeats = Tensor::new(&[0, 1, 2, 3], layout!((2,2):(0,3))).unwrap();
    assert_eq!(repeats.fold(0, |counts, x| counts + (1 << (4 * x))), 0x2002);
    assert!(repeats == Tensor::new(&[0, 7, 7, 3], layout!((2,2):(0,3))).unwrap());
}

#[test]
fn static_reductions() {
    let x = numbered(layout!((4,(2,3),5):(30,(15,1),3)));
    check_reduction(&x, &numbered(layout!((1,1,1):(0,0,0))));
    check_reduction(&x, &numbered(layout!((4,1,5):(5,0,1))));
    check_reduction(&x, &numbered(layout!((1,6,1):(0,1,0))));
    let rows = numbered(layout!((8,8):(8,1)));
    check_reduction(&rows, &numbered(layout!((8,1):(1,0))));
    check_reduction(&rows, &numbered(layout!((1,1):(0,0))));
}

#[test]
fn tiles_of_a_run_time_matrix() {
    let n: usize = 24;
    let matrix = numbered(layout!((?n,?n):(?n,1)).unwrap());
    let tile = matrix.view().tile(TileShape::<8, 8>, [2, 1]).unwrap();
    check_pairs(&tile, &numbered(layout!((8,8):(?n,1)).unwrap()));
    check_pairs(&tile, &numbered(layout!((8,8):(1,?n)).unwrap()));
    check_reduction(&tile, &numbered(layout!((1,8):(0,1))));
}
