//! What people read: tables, errors and panics.

use layout_dsl::tensor::{Tensor, gemm};

use crate::random::{numbered, parse};

#[test]
fn tables() {
    let floats = Tensor::new([0.5, -12.25, 3.0, 4.0], parse("(2,2):(2,1)")).unwrap();
    assert_eq!(format!("{floats:.1}"), "(2,2):(2,1)\n  0.5 -12.2\n  3.0   4.0");
    assert_eq!(
        numbered(parse("(1,2,2):(0,1,2)")).to_string(),
        "(1,2,2):(0,1,2)\n(_,_,0)\n0 1\n(_,_,1)\n2 3"
    );
    let wide = numbered(parse("(1,100):(0,1)"));
    assert_eq!(wide.to_string(), "(1,100):(0,1)\n 0  1  2  3 ... 96 97 98 99");
    assert_eq!(format!("{wide:#}").split_whitespace().count(), 101);
    let broadcast = Tensor::new(&[1], parse("(1000000,1000000,1000000):(0,0,0)")).unwrap();
    assert!(broadcast.to_string().len() + format!("{broadcast:?}").len() < 2000);
}

#[test]
fn errors_name_their_numbers() {
    let matrix = numbered(parse("(10,7):(7,1)"));
    let (view, mut square) = (matrix.view(), numbered(parse("(10,10):(10,1)")));
    let cases = [
        (
            Tensor::new(&[0; 31], parse("(4,8):(1,4)")).err(),
            "the storage is too short: the layout reaches element 31, so it needs 32 elements, but there are 31",
        ),
        (
            Tensor::new(&[0; 4], parse("4:-1")).err(),
            "the layout reaches element -3, before the start of the storage; `Tensor::with_offset` with an offset of 3 or more makes room",
        ),
        (
            Tensor::new([0; 8], parse("(4,2):(1,3)")).err(),
            "cannot write through this layout: the 1-D coordinates 3 and 4 are the same element; only a shared tensor may broadcast or overlap",
        ),
        (
            view.slice((usize::MAX, ..)).err(),
            "coordinate 18446744073709551615 is outside mode 0, whose extent is 10",
        ),
        (
            view.narrow(1, 5..9).err(),
            "cannot take 5..9 of mode 1: it must be a non-empty part of 0..7",
        ),
        (view.narrow(2, ..).err(), "there is no mode 2 in a tensor of rank 2"),
        (
            view.chunks([0]).err(),
            "cannot take 0..0 of mode 0: it must be a non-empty part of 0..10",
        ),
        (
            view.tiles([4, 7]).err(),
            "the tiler does not divide the tensor evenly: its tiles hold 84 elements, and the tensor 70; `chunks` clips the tiles at the edges",
        ),
        (
            view.local_partition(parse("(2,7):(7,1)"), 14).err(),
            "thread 14 is not among the 14 of the thread layout",
        ),
        (
            gemm(&view, &view.select(&[1, 0]).unwrap(), &mut square).err(),
            "cannot multiply: K is 7 in A but 10 in B; the matrix form is A(M,K) B(N,K) C(M,N)",
        ),
    ];
    for (error, wanted) in cases {
        assert_eq!(error.unwrap().to_string(), wanted);
    }
}

#[test]
#[should_panic = "cannot index a tensor of layout (10,7):(7,1): coordinate 7 is outside mode 1, whose extent is 7"]
fn indexing_past_a_mode_panics_although_the_offset_is_inside() {
    let _ = numbered(parse("(10,7):(7,1)"))[[0, 7]];
}
