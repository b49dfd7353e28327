//! Packed tensors, and vectors loaded from and stored to tensors.

use layout_dsl::numeric::*;
use layout_dsl::tensor::{Tensor, TensorError, TileShape};
use layout_dsl::{Layout, layout};

fn parse(text: &str) -> Layout {
    text.parse().unwrap()
}

/// Packs one element to a byte into a stream, a bit at a time.
fn pack<T: Element>(elements: &[T], background: u8) -> Vec<u8> {
    let width = T::DTYPE.width() as usize;
    let mut bytes = vec![background; (elements.len() * width).div_ceil(8)];
    for bit in 0..elements.len() * width {
        let value = (elements[bit / width].to_code() >> (bit % width) & 1) as u8;
        bytes[bit / 8] = bytes[bit / 8] & !(1 << (bit % 8)) | value << (bit % 8);
    }
    bytes
}

/// Two or three leaves in a random order, with gaps and random signs, and the offset that makes room.
fn random_layout(random: &mut fastrand::Rng) -> (Layout, usize) {
    let (mut leaves, mut stride, mut offset) = (Vec::new(), 1, 0);
    for _ in 0..3 {
        let (extent, backward) = (random.i64(1..5), random.bool());
        stride += random.i64(0..2);
        leaves.push((extent, if backward { -stride } else { stride }));
        offset += if backward { stride * (extent - 1) } else { 0 };
        stride *= extent;
    }
    random.shuffle(&mut leaves);
    let [(a, x), (b, y), (c, z)] = leaves[..] else { unreachable!() };
    let swizzle = if offset == 0 || random.bool() { "" } else { "Sw<2,0,2> o " };
    let text = format!("{swizzle}{offset} o (({a},{b}),{c}):(({x},{y}),{z})");
    if swizzle.is_empty() {
        (parse(text.split_once(" o ").unwrap().1), offset as usize)
    } else {
        (parse(&text), 0)
    }
}

#[test]
fn packed_tensors_equal_plain_ones_through_any_layout() {
    fn check<T: Element>() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..100 {
            let (layout, offset) = random_layout(&mut random);
            let mut any =
                |len| -> Vec<T> { (0..len).map(|_| T::from_code(random.u128(..))).collect() };
            let (mut plain, values) = (any(131), any(layout.size()));
            let mut packed =
                PackedTensor::<T, _>::with_offset(pack(&plain, 0xa5), layout, offset).unwrap();
            let codes =
                |values: &mut dyn Iterator<Item = T>| values.map(T::to_code).collect::<Vec<_>>();
            let mut tensor = Tensor::with_offset(&mut plain, layout, offset).unwrap();
            assert_eq!(codes(&mut packed.iter()), codes(&mut tensor.iter().copied()), "{layout}");

            let source = Tensor::new(&values, parse(&format!("{}:1", values.len()))).unwrap();
            packed.copy_from(&source).unwrap();
            tensor.copy_from(&source).unwrap();
            packed.set([0, 0], T::default()).unwrap();
            tensor[[0, 0]] = T::default();
            let mut unpacked = Tensor::zeros(*source.layout()).unwrap();
            packed.copy_to(&mut unpacked).unwrap();
            for i in 0..layout.size() {
                assert_eq!(
                    [packed.get(i).unwrap(), unpacked[i]].map(T::to_code),
                    [tensor[i].to_code(); 2]
                );
            }
            assert_eq!(packed.into_bytes(), pack(&plain, 0xa5), "{layout}");
        }
    }
    each!(T in [Boolean Int4 Float4E2M1FN Float6E2M3FN Float16] => check::<T>());
}

#[test]
fn parts_reach_the_same_bits() {
    let mut matrix = PackedTensor::<Uint4, _, _>::zeros(layout!(Sw<2,1,2> o (4,8):(8,1))).unwrap();
    assert_eq!(matrix.bytes().len(), 16);
    let mut tile = matrix.part_mut(|places| places.local_tile(TileShape::<2, 2>, [1, 3])).unwrap();
    tile.store(Vector::new([[1, 2], [3, 4]]).to()).unwrap();
    let row = matrix.part(|places| places.slice((3, ..))).unwrap();
    assert_eq!(row.load::<Shape1<8>>().unwrap().to_string(), "[0, 0, 0, 0, 0, 0, 3, 4]");
    assert_eq!((matrix.bytes()[9], matrix.bytes()[12]), (0x21, 0x43));

    let mut reversed = PackedTensor::<Float6E2M3FN, _>::zeros(parse("3:-1")).unwrap();
    reversed.fill(Float6E2M3FN::MIN);
    assert_eq!(reversed.bytes(), [0xff, 0xff, 0x03]);
    assert_eq!(format!("{reversed:?}"), "PackedTensor<Float6E2M3FN> 3:-1 [-7.5, -7.5, -7.5]");
}

#[test]
fn packed_tensors_refuse_what_plain_ones_do() {
    let short = PackedTensor::<Float6E3M2FN, _>::new([0; 2], parse("3:1"));
    assert_eq!(short.unwrap_err(), TensorError::ShortStorage { highest: 2, len: 2 });
    assert!(PackedTensor::<Int4, _>::zeros(parse("4611686018427387904:1")).is_err());

    let mut broadcast = PackedTensor::<Int4, _>::new([0x21], parse("(2,2):(1,0)")).unwrap();
    assert!(broadcast.iter().map(Int4::get).eq([1, 2, 1, 2]));
    assert!(broadcast.get([2, 0]).is_none() && broadcast.set(4, Int4::MAX).is_err());
    let source = Tensor::new([Int4::MAX; 4], layout!(4:1)).unwrap();
    assert_eq!(broadcast.copy_from(&source), Err(TensorError::Overlap { first: 0, second: 2 }));
    assert_eq!(
        broadcast.store(Vector::new([Int4::MAX; 4])),
        Err(NumericError::Overlap { coordinates: Some([0, 2]) })
    );
    assert!(broadcast.copy_to(&mut Tensor::zeros(parse("3:1")).unwrap()).is_err());
    assert_eq!(broadcast.bytes(), [0x21]);
}

#[test]
fn vectors_keep_the_coordinates_of_tensors() {
    let data: Vec<i32> = (0..64).collect();
    let tensor = Tensor::new(&data, parse("(2,3,(2,2)):(1,20,(2,8))")).unwrap();
    let cube = Vector::<_, Shape3<2, 3, 4>>::load(&tensor).unwrap();
    let mut copy = Tensor::new([0; 24], layout!((2,3,4):(12,4,1))).unwrap();
    cube.store(&mut copy).unwrap();
    assert_eq!((copy.data(), copy == tensor), (cube.to_elements(), true));
    let flat = Vector::<_, Shape1<24>>::load(&tensor).unwrap();
    assert!(flat.to_elements().iter().eq(tensor.iter()));
    (-flat).store(&mut copy).unwrap();
    assert_eq!(Vector::load(&copy), Ok(-cube));

    let message = |error: NumericError| error.to_string();
    assert_eq!(
        message(Vector::<_, Shape3<2, 4, 3>>::load(&tensor).unwrap_err()),
        "cannot pair a vector with a tensor: dimension 1 has 4 lanes, and mode 1 has 3 elements"
    );
    assert_eq!(
        message(Vector::<_, Shape2<6, 4>>::load(&tensor).unwrap_err()),
        "cannot pair a vector of rank 2 with a tensor of rank 3: they must be equal, or the vector's 1"
    );
    assert!(Vector::<_, Shape1<23>>::load(&tensor).is_err());
}

#[test]
fn an_empty_tensor_fits_no_vector() {
    let (rows, lanes) = (0_usize, Vector::new([[1_u8, 2], [3, 4]]));
    let empty = layout!((?rows{min=0},2):(2,1)).unwrap();
    let refusal = NumericError::WrongExtent { dim: 0, vector: 2, tensor: 0 };
    let mut tensor = Tensor::zeros(empty).unwrap();
    assert_eq!(Vector::<u8, Shape2<2, 2>>::load(&tensor), Err(refusal));
    assert_eq!(lanes.store(&mut tensor), Err(refusal));
    let mut packed = PackedTensor::zeros(empty).unwrap();
    assert_eq!(packed.load::<Shape2<2, 2>>(), Err(refusal));
    assert_eq!(packed.store(lanes), Err(refusal));
}
