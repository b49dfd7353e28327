//! `copy_from` against the element-by-element copy. Each kernel has its own tests beside it.

use std::fmt::Debug;

use fastrand::Rng;
use layout_dsl::Layout;
use layout_dsl::tensor::{Tensor, TensorError};

use crate::random::{distinct, numbered, parse};

fn check<T: Copy + PartialEq + Debug>(from: Layout, to: Layout, element: impl Fn(u32) -> T) {
    let (positions, blank) = (numbered(from), element(u32::MAX));
    let data: Vec<T> =
        positions.data().iter().map(|&at| element(at.wrapping_mul(2654435761) >> 7)).collect();
    let source = Tensor::with_offset(data, from, positions.offset() as usize).unwrap();
    let mut wanted = Tensor::filled(to, blank).unwrap();
    let mut actual = wanted.clone();
    wanted.iter_mut().zip(&source).for_each(|(to, from)| *to = *from);
    actual.copy_from(&source).unwrap();
    assert!(actual.data() == wanted.data(), "{from} to {to}, {} bytes", size_of::<T>());
}

fn check_all_types(from: Layout, to: Layout, choice: usize) {
    match choice % 8 {
        0 => check(from, to, |x| x as u8),
        1 => check(from, to, |x| x as u16),
        2 => check(from, to, |x| x as f32),
        3 => check(from, to, |x| u64::from(x) * 0x1_0000_0001),
        4 => check(from, to, |x| [x as u8, (x >> 8) as u8, (x >> 16) as u8]),
        5 => check(from, to, |x| u128::from(x) << 90 | 1),
        // These have padding, and pointers.
        6 => check(from, to, |x| (x as u8, x as u16)),
        _ => check(from, to, |x| &b"abcdefg"[x as usize % 7]),
    }
}

#[test]
fn random_layouts_and_element_types() {
    let mut rng = Rng::with_seed(1);
    for round in 0..1200 {
        let mut extents: Vec<i64> = (0..rng.usize(1..5))
            .map(|_| [1, 2, 3, 4, 8, 16, 17, 32, 45, 64][rng.usize(..10)])
            .collect();
        while extents.iter().product::<i64>() > 5000 {
            extents.pop();
        }
        let from = distinct(&extents, &mut rng);
        if rng.u8(..6) == 0 {
            rng.shuffle(&mut extents);
        }
        check_all_types(from, distinct(&extents, &mut rng), round);
    }
}

#[test]
fn everyday_layouts() {
    for (from, to) in [
        ("(131,301):(301,1)", "(131,301):(1,131)"),
        ("(2,24,9,7):(1512,63,7,1)", "(2,24,9,7):(1512,1,168,24)"),
        ("(2,3,9,7):(189,63,7,1)", "(2,3,9,7):(189,1,21,3)"),
        ("(9,67):(67,-1)", "(9,67):(67,1)"),
        ("(32,32):(32,1)", "((8,2,2),(2,4,2,2)):((32,2,512),(1,8,4,256))"),
        ("(32,128):(128,1)", "tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (32,128))"),
        ("(32,128):(1,32)", "tile_to_shape(Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1), (32,128))"),
    ] {
        for choice in 0..8 {
            check_all_types(parse(from), parse(to), choice);
            check_all_types(parse(to), parse(from), choice);
        }
    }
}

#[test]
fn a_source_may_broadcast_and_overlap() {
    let data: Vec<u32> = (0..100).collect();
    for from in ["(40,50):(0,1)", "(40,50):(1,0)", "(40,50):(1,1)", "2000:0"] {
        let source = Tensor::new(&data, parse(from)).unwrap();
        let mut target = Tensor::zeros(parse("(40,50):(50,1)")).unwrap();
        target.copy_from(&source).unwrap();
        assert!(target.iter().eq(&source), "{from}");
    }
}

#[test]
fn a_refused_copy_writes_nothing() {
    let mut target = Tensor::filled(parse("(4,8):(8,1)"), 7).unwrap();
    let error = target.copy_from(&numbered(parse("(4,9):(9,1)"))).unwrap_err();
    assert_eq!(error, TensorError::SizeMismatch { source: 36, destination: 32 });
    assert_eq!(target.data(), [7; 32]);
}
