//! Parts of static tensors are static, and agree with their run-time twins.

use layout_dsl::tensor::derived::TileLayout;
use layout_dsl::tensor::{Storage, Tensor, TensorError, TensorRef, TileShape};
use layout_dsl::{AnyLayout, layout};

use crate::random::elements;

layout! {
    type Smem = tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (32,64));
    type Rows = (10,7):(7,1);
}

#[track_caller]
fn same<S: Storage<Element = u32>, L: AnyLayout>(
    fixed: Result<Tensor<S, L>, TensorError>,
    dynamic: Result<TensorRef<'_, u32>, TensorError>,
) {
    assert!(L::STATIC.is_some() && size_of::<Tensor<S, L>>() <= 16);
    let describe = |layout, elements| (layout, elements);
    assert_eq!(
        fixed.map(|part| describe(part.layout().to_layout(), elements(&part))),
        dynamic.map(|part| describe(*part.layout(), elements(&part))),
    );
}

#[test]
fn parts_of_a_swizzled_tile() {
    let data: Vec<u32> = (0..2048).collect();
    let fixed = Tensor::new(&data, Smem::new()).unwrap();
    let dynamic = fixed.into_run_time();
    let (threads, values) = (layout!((4,8):(8,1)), layout!(((8,4),(8,8)):((256,1),(32,4))));
    for i in 0..34 {
        same(fixed.slice((i, ..)), dynamic.slice((i, ..)));
        same(fixed.local_tile(TileShape::<4, 16>, i), dynamic.local_tile([4, 16], i));
        same(fixed.local_tile(TileShape::<4, 16>, (.., i)), dynamic.local_tile([4, 16], (.., i)));
        same(fixed.local_tile(layout!(64:1), i), dynamic.local_tile(layout!(64:1), i));
        same(fixed.local_partition(threads, i), dynamic.local_partition(threads, i));
        same(
            fixed.composition(values).unwrap().slice((i, ..)),
            dynamic.composition(values).unwrap().slice((i, ..)),
        );
    }
    same(fixed.zipped_divide(TileShape::<8>), dynamic.zipped_divide([8]));
    for (tile, twin) in
        fixed.tiles(TileShape::<16, 8>).unwrap().rev().zip(dynamic.tiles([16, 8]).unwrap().rev())
    {
        same(tile.local_partition(threads, 13), twin.local_partition(threads, 13));
    }
    let tile = fixed.local_tile(TileShape::<4, 16>, [3, 2]).unwrap();
    assert_eq!(tile[[1, 9]], 13 * 64 + (41 ^ ((13 & 7) << 3)));
}

#[test]
fn ragged_tiles_and_thread_layouts_with_gaps() {
    let data: Vec<u32> = (0..70).collect();
    let fixed = Tensor::new(&data, Rows::new()).unwrap();
    let (dynamic, gaps) = (fixed.into_run_time(), layout!((2,7):(10,1)));
    for i in 0..18 {
        same(fixed.local_tile(TileShape::<4, 3>, i), dynamic.local_tile([4, 3], i));
        same(fixed.local_partition(gaps, i), dynamic.local_partition(gaps, i));
    }
    assert_eq!(fixed.local_partition(gaps, 12).unwrap()[0], 9);
    assert_eq!(TileLayout::<Rows, TileShape<4, 3>>::new(), layout!((4,3):(7,1)));
}

#[test]
fn static_copies_at_every_offset_under_a_swizzle() {
    let data: Vec<u32> = (0..4096).collect();
    for offset in 0..9 {
        let source = Tensor::with_offset(&data, Smem::new(), offset).unwrap();
        let mut rows = Tensor::new([0; 2048], layout!((32,64):(64,1))).unwrap();
        let mut columns =
            Tensor::with_offset([0; 2560], layout!(Sw<2,2,3> o (32,64):(1,32)), 8 - offset)
                .unwrap();
        rows.copy_from(&source).unwrap();
        columns.copy_from(&source).unwrap();
        assert!(rows == source && columns == source);

        let mut fragment = Tensor::new([0; 8], layout!((2,4):(4,1))).unwrap();
        let tile = source.local_tile(TileShape::<2, 4>, [5, 3]).unwrap();
        fragment.copy_from(&tile).unwrap();
        assert_eq!(fragment, tile);
    }
}
