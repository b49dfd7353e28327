//! Maps, zips, reductions, comparisons and conversions through any layouts.

use std::cell::Cell;

use fastrand::Rng;
use layout_dsl::numeric::{Conversion, Float16, Numeric, NumericError};
use layout_dsl::tensor::{Storage, Tensor};
use layout_dsl::{AnyMap, ComposedLayout, Layout, Swizzle, layout};

use crate::random::{digits, distinct, numbered, parse};

/// A step that shows any change of order, and any element left out or taken twice.
pub(crate) fn mix(state: &mut u32, x: &u32) {
    *state = state.wrapping_mul(31).wrapping_add(*x ^ 0x55).rotate_left(3);
}

/// The tensor with the same layout whose storage is `f` of this one's.
fn mapped<T>(tensor: &Tensor<Vec<u32>>, f: impl Fn(u32) -> T) -> Tensor<Vec<T>> {
    let data = Vec::from_iter(tensor.data().iter().map(|&x| f(x)));
    Tensor::with_offset(data, *tensor.layout(), tensor.offset() as usize).unwrap()
}

/// Every operation that pairs coordinates, on storage that it must otherwise leave alone.
#[track_caller]
pub(crate) fn check_pairs<R, M, L>(x: &Tensor<R, M>, y: &Tensor<Vec<u32>, L>)
where
    R: Storage<Element = u32>,
    M: AnyMap,
    L: AnyMap,
{
    type Step<'a, L> = &'a dyn Fn(&mut Tensor<Vec<u32>, L>);
    let check = |name: &str, bulk: Step<L>, each: &dyn Fn(&mut u32, &u32)| {
        let (mut actual, mut wanted) = (y.clone(), y.clone());
        bulk(&mut actual);
        wanted.iter_mut().zip(x).for_each(|(y, x)| each(y, x));
        assert!(actual.data() == wanted.data(), "{name}: {} to {}", x.layout(), y.layout());
    };
    check("zip", &|y| y.zip_with(x, mix).unwrap(), &mix);
    check("copy", &|y| y.copy_from(x).unwrap(), &|y, x| *y = *x);
    check("axpby", &|y| y.axpby(3, x, 7).unwrap(), &|y, x| *y = 3 * x + 7 * *y);
    check("in place", &|y| y.map_in_place(|y| mix(y, &1)), &|y, _| mix(y, &1));
    let square = |sum: u32, x: &u32| sum.wrapping_add(x.wrapping_mul(*x));
    assert_eq!(x.fold(5, square), x.iter().fold(5, square), "{}", x.layout());
}

#[track_caller]
pub(crate) fn check_reduction<R, M, L>(x: &Tensor<R, M>, y: &Tensor<Vec<u32>, L>)
where
    R: Storage<Element = u32>,
    M: AnyMap,
    L: AnyMap,
{
    let [shape, kept] = [
        Vec::from_iter((0..x.rank()).flat_map(|mode| x.extent(mode))),
        Vec::from_iter((0..y.rank()).flat_map(|mode| y.extent(mode))),
    ];
    let (mut actual, mut wanted) = (y.clone(), y.clone());
    actual.reduce_from(x, mix).unwrap();
    for (index, x) in x.iter().enumerate() {
        let at = digits(index, &shape).into_iter().zip(&kept).rev();
        mix(&mut wanted[at.fold(0, |index, (digit, extent)| index * extent + digit % extent)], x);
    }
    assert!(actual.data() == wanted.data(), "{} to {}", x.layout(), y.layout());
}

#[test]
fn random_pairs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let [from, to] = crate::pair(&mut rng);
        check_pairs(&numbered(from), &numbered(to));
    }
}

#[test]
fn sources_that_broadcast_overlap_or_interleave() {
    let data = Vec::from_iter(0..9000);
    for strides in ["(0,1)", "(1,0)", "(0,0)", "(1,1)", "(100,2)", "(150,3)", "(200,4)"] {
        let source = Tensor::new(&data, parse(&format!("(40,50):{strides}"))).unwrap();
        for to in ["(40,50):(50,1)", "(40,50):(1,40)"] {
            let mut target = numbered(parse(to));
            check_pairs(&source, &target);
            target.copy_from(&source).unwrap();
            assert_eq!((target == source, source == target), (true, true));
        }
    }
}

#[test]
fn each_result_of_a_reduction_gets_its_sources_in_order() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let from = distinct(&crate::extents(9000, &mut rng), &mut rng);
        let kept = from.modes().map(|mode| if rng.bool() { mode.size() as i64 } else { 1 });
        let to = distinct(&Vec::from_iter(kept), &mut rng).flatten();
        check_reduction(&numbered(from), &numbered(to));
    }
    check_reduction(&numbered(parse("(6,9):(9,1)")), &numbered(parse("((2,3),1):((3,1),0)")));
}

#[test]
fn one_different_element_makes_tensors_unequal() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let extents = crate::extents(9000, &mut rng);
        let [a, mut b] = [(); 2].map(|()| numbered(distinct(&extents, &mut rng).flatten()));
        b.iter_mut().zip(&a).for_each(|(b, a)| *b = *a);
        assert!(a == b);
        b[rng.usize(..a.size())] ^= 1;
        assert!(a != b, "{} and {}", a.layout(), b.layout());
    }
    let nan = Tensor::filled(parse("(9,9):(9,1)"), f32::NAN).unwrap();
    assert!(nan != nan.view());
}

fn check_conversion<U: Numeric, T: Numeric>([from, to]: [Layout; 2]) {
    let x = mapped(&numbered(from), |at| ((at * 37 % 251) as f32 / 2.0).to::<U>());
    let mut wanted = Tensor::filled(to, T::MAX).unwrap();
    let (mut converted, mut through_map) = (wanted.clone(), wanted.clone());
    wanted.iter_mut().zip(&x).for_each(|(y, x)| *y = x.to());
    converted.convert_from(&x, Conversion::PLAIN).unwrap();
    through_map.map_from(&x, U::to).unwrap();
    assert!(
        converted.data() == wanted.data() && through_map.data() == wanted.data(),
        "{from} to {to}"
    );
}

#[test]
fn conversions_and_maps_into_another_type() {
    let mut rng = Rng::with_seed(4);
    let crossing = [
        ["(150,270):(270,1)", "(150,270):(1,150)"],
        ["(150,270):(270,-1)", "(150,270):(1,153)"],
        ["(3,9000):(1,3)", "(3,9000):(9000,1)"],
        ["(3,9000):(9000,1)", "(3,9000):(1,3)"],
    ];
    let fixed = crossing.iter().flat_map(|pair| [pair.map(parse); 4]);
    for (round, pair) in fixed.chain((0..200).map(|_| crate::pair(&mut rng))).enumerate() {
        match round % 4 {
            0 => check_conversion::<f32, Float16>(pair),
            1 => check_conversion::<u8, f32>(pair),
            2 => check_conversion::<Float16, i8>(pair),
            _ => check_conversion::<f64, u16>(pair),
        }
    }
}

#[test]
fn a_conversion_large_enough_to_go_round_the_cache() {
    let (rows, columns) = (1064, 1483);
    let x = Tensor::new(Vec::from_iter(0..rows * columns), parse("(1064,1483):(1483,1)")).unwrap();
    let mut data = vec![0_i64; x.size() + 2];
    let mut y = Tensor::with_offset(&mut data, parse("(1064,1483):(1,1064)"), 1).unwrap();
    y.convert_from::<i64, _, _>(&x, Conversion::PLAIN).unwrap();
    let wanted = (0..rows * columns).map(|at| at % rows * columns + at / rows);
    assert!(data.into_iter().eq([0].into_iter().chain(wanted).chain([0])));
}

#[test]
fn a_refused_conversion_writes_nothing() {
    let mut x = Tensor::filled(parse("(90,90):(90,1)"), 1.0_f32).unwrap();
    let mut y = Tensor::filled(parse("(90,90):(1,90)"), 7_i8).unwrap();
    x[[89, 80]] = 128.0;
    let error = y.convert_from(&x, Conversion::PLAIN).unwrap_err();
    assert!(matches!(error, NumericError::OutOfRange { value: 128.0, .. }));
    let error = y.convert_from(&numbered(parse("9:1")), Conversion::PLAIN);
    assert_eq!(error, Err(NumericError::WrongLength { expected: 9, found: 8100 }));
    assert!(y.data().iter().all(|&y| y == 7));
}

#[test]
fn a_zip_sees_the_elements_themselves_and_drops_what_it_replaces() {
    let x = Tensor::filled(parse("(70,70):(70,1)"), Cell::new(0_u32)).unwrap();
    let mut y = Tensor::filled(parse("(70,70):(1,70)"), String::from("old")).unwrap();
    y.zip_with(&x, |y, x| *y = x.replace(x.get() + 1).to_string()).unwrap();
    assert!(x.iter().all(|x| x.get() == 1) && y.iter().all(|y| y == "0"));
}

#[test]
fn composed_maps() {
    let inner = parse("Sw<2,0,3> o (32,16):(16,1)");
    let twice = ComposedLayout { outer: Swizzle::new(2, 1, -3).unwrap(), offset: 0, inner };
    let composed = Tensor::new(Vec::from_iter(0..512), twice).unwrap();
    let plain = numbered(parse("(32,16):(1,32)"));
    check_pairs(&composed, &plain);
    check_pairs(&plain, &composed);
    check_reduction(&composed, &numbered(parse("(32,1):(1,0)")));
    check_reduction(&numbered(parse("(32,16):(16,1)")), &composed);
}

#[test]
fn empty_tensors() {
    let n: usize = 0;
    let empty = Tensor::<Vec<u32>, _>::zeros(layout!((?n{min=0},40):(40,1)).unwrap()).unwrap();
    check_pairs(&empty, &empty);
    check_reduction(&empty, &numbered(parse("(1,40):(0,1)")));
    check_reduction(&empty, &empty);
    let mut floats = Tensor::<Vec<f32>, _>::zeros(*empty.layout()).unwrap();
    floats.convert_from(&empty, Conversion::PLAIN).unwrap();
    floats.fill(1.0);
    assert!(floats == floats.view());
}
