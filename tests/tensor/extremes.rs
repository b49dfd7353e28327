//! Offsets and strides at the ends of `i64`, against positions worked out in `i128`.

use fastrand::Rng;
use layout_dsl::numeric::Int4;
use layout_dsl::tensor::{PackedTensor, Tensor, TensorError, TensorRef};
use layout_dsl::{Layout, Swizzle, layout};

use crate::floor::assert_floors;
use crate::random::parse;

const MAX: i64 = i64::MAX;

/// Storage that has every position.
const ENDLESS: &[()] = &[(); usize::MAX];

/// A number near 0, or near a quarter, a half or the whole of the range.
fn extreme(rng: &mut Rng) -> i64 {
    [0, 0, MAX / 4, MAX / 2, MAX - 4][rng.usize(..5)] + rng.i64(0..=4)
}

fn signed_extreme(rng: &mut Rng) -> i64 {
    extreme(rng) * [1, 1, -1][rng.usize(..3)]
}

/// `None` unless each position fits `i64` before the swizzle and is not negative.
fn positions(layout: &Layout, offset: i64) -> Option<Vec<usize>> {
    let start = i128::from(layout.swizzle_offset()) + i128::from(offset);
    let place = |inner: i64| {
        let sum = i64::try_from(start + i128::from(inner)).ok()?;
        usize::try_from(layout.element_swizzle().apply(sum)).ok()
    };
    layout.unswizzled().offsets().unwrap().map(place).collect()
}

fn own_positions(tensor: &TensorRef<()>) -> Vec<usize> {
    assert_eq!(tensor.iter().count(), tensor.size());
    (0..tensor.size()).map(|index| tensor.position(index).unwrap()).collect()
}

#[test]
fn a_sum_past_the_limit_is_refused() {
    let refusal = Err(TensorError::PositionOverflow { offset: 4, reach: MAX });
    let run_time = parse("Sw<1,0,1> o 9223372036854775807 o 1:0");
    let fixed = layout!(Sw<1,0,1> o 9223372036854775807 o 1:0);
    assert_eq!(Tensor::with_offset(ENDLESS, run_time, 4).map(drop), refusal);
    assert_eq!(Tensor::with_offset(ENDLESS, fixed, 4).map(drop), refusal);
    assert_eq!(Tensor::with_offset(&mut [(); usize::MAX], run_time, 4).map(drop), refusal);
    assert_eq!(PackedTensor::<Int4, _>::with_offset([0], run_time, 4).map(drop), refusal);
    assert_eq!(
        Tensor::with_offset(&[0], parse("2:1"), MAX as usize).unwrap_err().to_string(),
        format!(
            "the layout reaches element 1, and with the offset {MAX} that passes {MAX}, the limit"
        )
    );
}

#[test]
fn tensors_and_their_parts_have_their_exact_positions_or_are_refused() {
    let (mut rng, mut accepted, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..6000 {
        let strides = [signed_extreme(&mut rng), rng.i64(-3..=3)];
        let swizzle = Swizzle::new(rng.u32(..2), rng.u32(..2), [1, -1, 59, -59][rng.usize(..4)]);
        let layout = Layout::flat(&[2, 3], &strides).and_then(|plain| match rng.u8(..4) {
            0 => Ok(plain),
            _ => plain.swizzled(swizzle?, signed_extreme(&mut rng)),
        });
        let (Ok(layout), offset) = (layout, extreme(&mut rng)) else { continue };
        let len = [usize::MAX, extreme(&mut rng) as usize][rng.usize(..2)];
        let wanted = positions(&layout, offset).filter(|all| all.iter().all(|&at| at < len));
        let tensor = Tensor::with_offset(&ENDLESS[..len], layout, offset as usize).ok();
        assert_eq!(tensor.as_ref().map(own_positions), wanted, "{layout} at {offset} in {len}");
        let (Some(tensor), Some(wanted)) = (tensor, wanted) else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let row = tensor.slice((1, ..)).unwrap();
        assert_eq!(own_positions(&row), [wanted[1], wanted[3], wanted[5]], "{layout} at {offset}");
        assert_eq!(own_positions(&tensor.narrow(1, 1..).unwrap()), wanted[2..]);
        let start = signed_extreme(&mut rng);
        if let Ok(other) = layout.unswizzled().swizzled(layout.element_swizzle(), start) {
            assert_eq!(own_positions(&tensor.with_layout(other).unwrap()), wanted);
        }
    }
    assert_floors([accepted, refused], [1500, 2900]);
}

/// The second row's offset is past `i64::MAX`, and the swizzle's own offset undoes it.
#[test]
fn a_part_whose_offset_wraps_reads_its_own_elements() {
    let data = Vec::from_iter(0..=255_u8);
    let row = |swizzle: &str| {
        let layout = parse(&format!("{swizzle} o -{} o (2,128):(128,1)", MAX - 127));
        Tensor::with_offset(&data, layout, MAX as usize - 127).unwrap().slice((1, ..)).unwrap()
    };
    let wanted = Vec::from_iter((128..=255).map(|x| x ^ (x & 8) >> 1));
    let swizzled = row("Sw<1,2,1>");
    assert!(swizzled.iter().eq(&wanted));

    let mut copy = Tensor::new([0; 128], parse("128:1")).unwrap();
    copy.copy_from(&swizzled).unwrap();
    assert_eq!(copy.data(), wanted);

    let pairs = swizzled.recast::<[u8; 2]>().unwrap();
    assert_eq!(pairs.position(0), Ok(64));
    assert!(pairs.iter().flatten().eq(&wanted));

    #[cfg(feature = "ndarray")]
    assert!(ndarray::ArrayView1::try_from(row("Sw<0,0,0>")).unwrap().iter().eq(&data[128..]));
}

/// The swizzle brings an offset whose bytes pass `i64` back into two elements.
#[test]
fn a_copy_follows_a_swizzle_from_far_outside_the_storage() {
    let far = parse(&format!("Sw<1,0,-60> o 2:{}", (1_i64 << 60) + 1));
    let mut copy = Tensor::new([0_u128; 2], far).unwrap();
    copy.copy_from(&Tensor::new(&[7, 9], far).unwrap()).unwrap();
    assert_eq!(copy.data(), [7, 9]);
}
