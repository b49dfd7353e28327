//! Access patterns, gathers, casts and the text of patterns, which the vectors do not cover.

use fastrand::Rng;
use layout_dsl::numeric::DType;
use layout_dsl::unwrap;
use layout_dsl::view::{Buffer, Indirect, ViewErrorKind as Kind};

use crate::chain::View;
use crate::floor::assert_floors;
use crate::model::{Model, coordinates};

#[test]
fn a_chain_runs_in_a_constant() {
    const PATCHES: View = unwrap!(
        View::new(&[4, 4])?
            .rearrange("(a b) (c d) -> (a c) (b d)", &[("b", 2), ("d", 2)])?
            .slice(0, 1, 4, 2)
    );
    const SIZES: [usize; 2] = [PATCHES.size(), PATCHES.at(&[1, 3])];
    assert_eq!(SIZES, [8, 15]);
    assert!(PATCHES.offsets().eq([2, 3, 6, 7, 10, 11, 14, 15]));
}

#[test]
fn the_access_pattern_names_the_base_dimension_of_a_dynamic_index() {
    let base = View::in_buffer(Buffer::Sbuf, &[128, 24, 64]).unwrap().with_dtype(DType::Float16);
    let pattern = base
        .reshape_dim(1, &[4, 6])
        .unwrap()
        .dynamic_select(1, 3)
        .unwrap()
        .slice(2, 8, 16, 1)
        .unwrap()
        .get_view();
    assert_eq!(pattern.pairs(), [(1536, 128), (64, 6), (1, 8)]);
    assert_eq!((pattern.offset(), pattern.dtype()), (8, Some(DType::Float16)));
    assert!(matches!(
        pattern.indirect(),
        Some(Indirect::Scalar { index: 3, stride: 384, base_dim: 1, factor: 6, .. })
    ));
    assert!(base.is_sbuf() && !base.is_hbm() && base.get_view().indirect().is_none());
}

#[test]
fn a_dynamic_index_splits_dimension_0_only_off_chip() {
    let select = |buffer| {
        View::in_buffer(buffer, &[8, 4]).unwrap().slice(0, 0, 8, 2).unwrap().dynamic_select(0, 1)
    };
    assert_eq!(select(Buffer::Hbm).unwrap().start(), 8);
    for buffer in [Buffer::Sbuf, Buffer::Psum] {
        assert_eq!(select(buffer).unwrap_err().kind(), Kind::NoBaseDim { dim: 0, stride: 8 });
    }
}

#[test]
fn a_gather_picks_rows_and_then_holds_dimension_0() {
    let indices = &[3, 0, 3, 1, 2];
    let view = View::new(&[6, 2, 3])
        .unwrap()
        .slice(0, 1, 6, 1)
        .unwrap()
        .vector_select(0, indices)
        .unwrap();
    let moved =
        view.permute(&[0, 2, 1]).unwrap().reshape(&[5, 6]).unwrap().slice(1, 1, 6, 2).unwrap();
    let model = Model::new(&[6, 2, 3]).pick(0, &[4, 1, 4, 2, 3]).permute(&[0, 2, 1]);
    let model = model.regroup(1, 3, &[6]).pick(1, &[1, 3, 5]);
    assert_eq!(moved.offsets().len(), 15);
    assert_eq!(moved.offsets().collect::<Vec<_>>(), model.addresses);
    assert!(coordinates(moved.shape()).map(|c| moved.at(&c)).eq(model.addresses));
    assert!(!view.has_dynamic_access());
    let indirect = view.get_view().indirect();
    assert!(matches!(indirect, Some(Indirect::Vector { indices: [3, 0, 3, 1, 2], .. })));
    let changes = [
        view.slice(0, 0, 2, 1),
        view.permute(&[1, 0, 2]),
        view.reshape_dim(0, &[1, 5]),
        view.flatten_dims(0, 1),
        view.expand_dim(0),
        view.select(0, 0),
        view.reshape(&[10, 3]),
        view.rearrange("a b c -> (a b) c", &[]),
        View::new(&[4, 2]).unwrap().vector_select(0, &[2]).unwrap().broadcast(0, 2),
        View::new(&[4, 2]).unwrap().vector_select(0, &[2]).unwrap().squeeze_dim(0),
    ];
    assert_eq!(changes.map(|result| result.unwrap_err().kind()), [Kind::GatheredDim; 10]);
    assert_eq!(view.dynamic_select(1, 0).unwrap_err().kind(), Kind::HasIndirect);
    assert_eq!(view.to_layout().unwrap_err().kind(), Kind::GatherHasNoLayout);
}

/// The addresses of a view's bits, in order.
fn bits(view: &View) -> Vec<usize> {
    let width = view.dtype().unwrap().width() as usize;
    view.offsets().flat_map(|offset| offset * width..(offset + 1) * width).collect()
}

#[test]
fn a_cast_names_the_same_bits_in_the_same_order() {
    use DType::{Float6E2M3FN, Float16, Float32, Int4, Int16, Uint8};
    let types = [Int4, Float6E2M3FN, Uint8, Float16, Int16, Float32];
    let (mut rng, mut cast) = (Rng::with_seed(4), 0);
    for _ in 0..1500 {
        let base =
            View::new(&[3, 2, rng.usize(2..=12)]).unwrap().with_dtype(rng.choice(types).unwrap());
        let view = base.slice(2, rng.usize(..2) * rng.usize(..2), rng.usize(2..16), 1).unwrap();
        let view = if rng.bool() { view } else { view.rearrange("a b c -> b (a c)", &[]).unwrap() };
        let dtype = rng.choice(types).unwrap();
        match view.reinterpret_cast(dtype) {
            Ok(result) => {
                assert_eq!(bits(&result), bits(&view), "{view:?} as {dtype}");
                assert!(
                    result.offsets().all(|offset| offset < result.base_shape().iter().product())
                );
                cast += 1;
            }
            Err(error) => assert!(
                matches!(error.kind(), Kind::UnevenCast { .. } | Kind::NotContiguous { .. }),
                "{error}"
            ),
        }
    }
    assert_floors([cast], [870]);
}

#[test]
fn a_dynamic_index_after_a_cast_steps_along_the_recast_base() {
    let bytes = View::new(&[3, 5])
        .unwrap()
        .with_dtype(DType::Float32)
        .reinterpret_cast(DType::Uint8)
        .unwrap();
    assert_eq!(bytes.base_shape(), [3, 20]);
    assert_eq!(bytes.dynamic_select(0, 2).unwrap().start(), 40);
}

#[test]
fn a_pattern_reads_the_same_however_it_is_typed() {
    let view = View::new(&[2, 12]).unwrap();
    let expected = view.rearrange("p (h w) -> p w h", &[("h", 3)]).unwrap();
    for (pattern, name) in [
        ("p(h w)->p w h", "h"),
        ("\u{feff} p\t( h\u{a0}w )\r\n→ p w (h)\n", "h"),
        ("part (高 w_2) -> part w_2 高", "高"),
    ] {
        assert_eq!(view.rearrange(pattern, &[(name, 3)]).unwrap(), expected, "{pattern}");
    }
    assert_eq!(view.rearrange("p (h w) -> p w h", &[("h", 3), ("p", 99)]).unwrap(), expected);
    assert_eq!(View::new(&[]).unwrap().rearrange("->", &[]).unwrap(), View::new(&[]).unwrap());
}

#[test]
fn a_stride_that_addresses_nothing_cannot_overflow() {
    let wide = View::new(&[(1 << 62) + 1]).unwrap().slice(0, 0, usize::MAX, 1 << 62).unwrap();
    for view in [
        wide.expand_dim(0).unwrap(),
        wide.reshape(&[1, 1, 2]).unwrap(),
        wide.reshape_dim(0, &[1, 1, 2]).unwrap(),
    ] {
        assert!(view.offsets().eq([0, 1 << 62]));
    }
    assert!(wide.slice(0, 1, 2, usize::MAX).unwrap().offsets().eq([1 << 62]));
}
