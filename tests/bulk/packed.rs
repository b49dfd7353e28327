//! Packed tensors against setting each element.

use fastrand::Rng;
use layout_dsl::numeric::{Boolean, Element, Float6E2M3FN, Uint4};
use layout_dsl::tensor::{PackedTensor, Tensor, TensorError};
use layout_dsl::{Layout, layout};

use crate::random::{numbered, parse};

/// Random bits, on just enough bytes for `layout` so many elements further on.
fn noise<T: Element>(layout: Layout, skip: usize, rng: &mut Rng) -> PackedTensor<T, Vec<u8>> {
    let (room, skip) = (numbered(layout), if layout.swizzle().is_some() { 0 } else { skip });
    let mut bytes = vec![0; ((room.data().len() + skip) * T::DTYPE.width() as usize).div_ceil(8)];
    rng.fill(&mut bytes);
    PackedTensor::with_offset(bytes, layout, room.offset() as usize + skip).unwrap()
}

fn check<T: Element>([from, to]: [Layout; 2], skips: [usize; 2], rng: &mut Rng) {
    let (x, blank) = (noise::<T>(from, skips[0], rng), noise::<T>(to, skips[1], rng));
    let [mut wanted, mut copied, mut packed] = [(); 3].map(|()| blank.clone());
    x.iter().enumerate().for_each(|(index, value)| wanted.set(index, value).unwrap());
    copied.copy_from_packed(&x).unwrap();
    assert!(copied.bytes() == wanted.bytes(), "{}: {from} to {to}, {skips:?}", T::DTYPE);

    let mut plain = Tensor::zeros(to).unwrap();
    x.copy_to(&mut plain).unwrap();
    packed.copy_from(&plain).unwrap();
    assert!(packed.bytes() == wanted.bytes(), "{}: {from} through {to}, {skips:?}", T::DTYPE);

    let value = T::from_code(0x2d);
    (0..to.size()).for_each(|index| wanted.set(index, value).unwrap());
    packed.fill(value);
    assert!(packed.bytes() == wanted.bytes(), "{}: filling {to}, {skips:?}", T::DTYPE);
}

fn check_width(choice: usize, pair: [Layout; 2], skips: [usize; 2], rng: &mut Rng) {
    match choice % 4 {
        0 => check::<Uint4>(pair, skips, rng),
        1 => check::<Float6E2M3FN>(pair, skips, rng),
        2 => check::<Boolean>(pair, skips, rng),
        _ => check::<u16>(pair, skips, rng),
    }
}

#[test]
fn random_layouts_and_widths() {
    let mut rng = Rng::with_seed(1);
    for round in 0..200 {
        let skips = [(); 2].map(|()| rng.choice([0, 0, 1, 4, 8]).unwrap());
        check_width(round, crate::pair(&mut rng), skips, &mut rng);
    }
}

#[test]
fn fragments_swizzles_and_interleaves() {
    let mut rng = Rng::with_seed(2);
    for pair in [
        ["(32,128):(128,1)", "((8,2,2),(8,4,2,2)):((128,8,2048),(1,32,16,1024))"],
        ["(16,64):(64,1)", "Sw<2,3,3> o (16,64):(64,1)"],
        ["(16,64):(64,1)", "Sw<2,0,3> o (16,64):(64,1)"],
        ["(16,64):(-64,-1)", "(16,64):(72,-1)"],
        ["(16,64):(64,1)", "(16,64):(64,-1)"],
        ["1024:1", "(2,4,128):(4,1,8)"],
        ["1024:1", "(16,2,32):(2,1,32)"],
        ["(3,128):(128,1)", "(3,128):(1,3)"],
        ["(4,64):(70,1)", "(4,64):(1,4)"],
    ] {
        let [a, b] = pair.map(parse);
        for (choice, skips) in
            [[0, 0], [0, 0], [0, 0], [0, 0], [1, 0], [0, 4], [8, 1], [2, 1], [0, 1]]
                .into_iter()
                .enumerate()
        {
            check_width(choice, [a, b], skips, &mut rng);
            check_width(choice, [b, a], skips, &mut rng);
        }
    }
}

#[test]
fn any_permutation_of_the_bits_of_a_nibbles_index() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let mut strides = [1, 2, 4, 8, 16, 32, 64, 128];
        let plain = Layout::flat(&[2; 8], &strides).unwrap();
        rng.shuffle(&mut strides);
        check::<Uint4>(
            [Layout::flat(&[2; 8], &strides).unwrap(), plain],
            [rng.usize(..3), 0],
            &mut rng,
        );
    }
}

#[test]
fn refusals_and_empty_tensors() {
    let x = PackedTensor::<Uint4, _, _>::new([0xff; 64], parse("128:1")).unwrap();
    let mut repeats = PackedTensor::new([0; 64], parse("(64,2):(1,0)")).unwrap();
    assert!(matches!(repeats.copy_from_packed(&x), Err(TensorError::Overlap { .. })));
    let mut short = PackedTensor::new([0; 64], parse("127:1")).unwrap();
    assert!(matches!(short.copy_from_packed(&x), Err(TensorError::SizeMismatch { .. })));
    assert_eq!([repeats.bytes(), short.bytes()], [[0; 64]; 2]);

    let n: usize = 0;
    let none = layout!((?n{min=0},40):(40,1)).unwrap();
    let (mut empty, mut plain) =
        (PackedTensor::<Uint4, _, _>::zeros(none).unwrap(), Tensor::zeros(none).unwrap());
    empty.fill(Uint4::new(1));
    assert_eq!(
        [
            empty.copy_from_packed(&empty.clone()),
            empty.copy_to(&mut plain),
            empty.copy_from(&plain)
        ],
        [Ok(()); 3]
    );
}
