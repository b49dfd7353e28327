use layout_dsl::{Layout, layout, offsets};

fn assert_offsets<T: Copy + Into<i64>>(table: &[T], layout: &Layout) {
    assert!(table.iter().map(|&offset| offset.into()).eq(layout.offsets().unwrap()), "{layout}");
}

#[test]
fn tables_hold_every_offset() {
    layout! {
        type Smem = tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64));
        type Long = (5003,3):(2,-1);
        type Ragged = Sw<2,1,-3> o 7 o (7,1,601,3):(601,5,1,5000);
    }
    static SMEM: [u16; Smem::SIZE] = offsets!(u16, Smem);
    static LONG: [i16; Long::SIZE] = offsets!(i16, Long);
    static RAGGED: [u32; Ragged::SIZE] = offsets!(u32, Ragged);
    assert_offsets(&SMEM, Smem::LAYOUT);
    assert_offsets(&LONG, Long::LAYOUT);
    assert_offsets(&RAGGED, Ragged::LAYOUT);
    assert_eq!(offsets!(u8, get(Smem, 0, 0) o 3:1), [0, 72, 144]);
}

#[test]
fn the_extremes_of_a_type_fit() {
    assert_eq!(offsets!(u8, 2:255), [0, 255]);
    assert_eq!(offsets!(i8, (2,2):(-128,127)), [0, -128, 127, -1]);
    assert_eq!(offsets!(u64, 2:9223372036854775806), [0, 9223372036854775806]);
    assert_eq!(offsets!(usize, ()), [0]);
}

#[test]
fn a_generic_size_comes_from_the_array_type() {
    const fn evens<const N: usize>() -> [u8; N] {
        offsets!([u8; N], N:2)
    }
    assert_eq!(evens::<3>(), [0, 2, 4]);
}
