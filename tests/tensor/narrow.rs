//! Offsets in 32 bits: a part has the positions that it has in 64, or is refused.

use layout_dsl::tensor::{Tensor, TensorError, TensorRef, TileShape};
use layout_dsl::{AnyLayout, ErrorKind, Mixed, layout};

/// Zero-sized elements, so that positions past 32 bits exist.
const VAST: &[()] = &[(); usize::MAX];

#[test]
fn what_a_part_could_uncover_is_refused() -> Result<(), layout_dsl::Error> {
    let (rows, none, back, far) = (8_usize, 0_usize, -5_i32, 1_usize << 30);
    let too_far = ErrorKind::Beyond32Bits { value: 7 << 30 };

    // A flip would take away the minus that the type shows, and leave the one that it does not.
    let twice_negative = layout!(?rows:-1*?back)?.with_u32_offsets();
    assert_eq!(twice_negative.unwrap_err().kind(), ErrorKind::NegativeStride { stride: -5 });
    // The starts of tiles have no swizzle, and one mode alone is not empty.
    let moved_back = layout!(Sw<1,0,1> o -8589934592 o ?rows:?far)?.with_u32_offsets();
    assert_eq!(moved_back.unwrap_err().kind(), too_far);
    let empty = layout!((?none{min=0},?rows):(1,?far))?.with_u32_offsets();
    assert_eq!(empty.unwrap_err().kind(), too_far);
    Ok(())
}

#[test]
fn a_narrow_tiler_does_not_wrap_a_wide_tensor() -> Result<(), TensorError> {
    layout! { type Pair = 2:1; }
    let pair = Mixed::<Pair>::new([])?.with_u32_offsets()?;
    let Err(TensorError::Layout(error)) = Tensor::new(VAST, layout!(8:1073741824))?.tile(pair, 3)
    else {
        panic!("the tile starts beyond 32 bits")
    };
    assert_eq!(error.kind(), ErrorKind::Beyond32Bits { value: 6 << 30 });
    Ok(())
}

#[test]
fn a_flipped_matrix_has_all_its_parts() -> Result<(), TensorError> {
    let (data, m, n) = (Vec::from_iter(0..35_u32), 5_usize, 7_usize);
    let flipped = Tensor::new(&data, layout!((?m,?n):(?n,1))?.with_u32_offsets()?)?.flip::<0>()?;
    let corner = flipped.masked_tile(TileShape::<4, 4>, [1, 1])?;
    assert_eq!((corner.get([0, 2]), corner.get([1, 2])), (Some(&6), None));
    assert!(flipped.tile([2, 2], [1, 1])?.iter().eq(&[16, 9, 17, 10]));
    assert_eq!(flipped.flip::<0>()?.position([4, 6])?, 34);
    Ok(())
}

#[test]
fn a_flipped_part_must_fit_when_flipped_back() -> Result<(), TensorError> {
    let (m, ld) = (2_usize, 1_usize << 31);
    let matrix = Tensor::new(VAST, layout!((?m,2):(?ld,1))?.with_u32_offsets()?)?;
    assert!(matrix.flip::<0>()?.masked_tile(TileShape::<2, 2>, [0, 0]).is_ok());
    assert!(matrix.flip::<0>()?.masked_tile(TileShape::<4, 2>, [0, 0]).is_err());
    Ok(())
}

#[test]
fn an_empty_tensor_refuses_tiles_whose_offsets_overflow() -> Result<(), TensorError> {
    fn check(empty: TensorRef<(), impl AnyLayout>, kind: ErrorKind) -> Result<(), TensorError> {
        let kind_of =
            |error| if let TensorError::Layout(error) = error { Some(error.kind()) } else { None };
        assert_eq!(empty.tile(TileShape::<4, 1>, (.., 0)).err().and_then(kind_of), Some(kind));
        assert_eq!(empty.partition(layout!((4,1):(1,0)), 3).err().and_then(kind_of), Some(kind));
        assert_eq!(empty.tile(TileShape::<2, 1>, (.., 0))?.flip::<0>()?.size(), 0);
        assert_eq!(empty.partition(layout!((2,1):(1,0)), 1)?.size(), 0);
        Ok(())
    }
    layout! { type Rows = (?m{min=0},2):(?ld,1); }
    let narrow = Rows::new([0, 1 << 31])?.with_u32_offsets()?;
    check(Tensor::new(VAST, narrow)?, ErrorKind::Beyond32Bits { value: 3 << 31 })?;
    let wide = Rows::new([0, 3 << 60])?;
    check(Tensor::new(VAST, wide)?, ErrorKind::ProductOverflow { left: 3, right: 3 << 60 })
}
