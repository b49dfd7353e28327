//! The map itself: its values, its text and its limits.

use layout_dsl::{ComposedLayout, Coord, ErrorKind, Map, Swizzle};

use super::{for_cases, layout};

#[test]
fn a_map_has_the_values_range_and_slices_of_its_parts() {
    for_cases(100, |case, random| {
        let (map, values) = (case.map, &case.values);
        assert_eq!(&Vec::from_iter(map.offsets().unwrap()), values, "{map}");
        let (lowest, highest) = (*values.iter().min().unwrap(), *values.iter().max().unwrap());
        assert_eq!(map.offset_range(), Ok((lowest, highest)), "{map}");
        let (low, high) = map.bounds().unwrap();
        assert!(low <= lowest && highest <= high, "{map}");

        let ([rows, columns], row) = (case.shape, random.usize(..case.shape[0]));
        let slice = map.slice(&Coord::flat(&[Some(row as i64), None]).unwrap()).unwrap();
        for column in 0..columns {
            let wanted = values[row + rows * column];
            assert_eq!(map.signed_at([row, column]), wanted, "{map}");
            assert_eq!(case.nested.signed_at([row, column]), wanted, "{map}");
            assert_eq!(slice.signed_at_index(column), wanted, "{slice}");
        }
        true
    });
}

#[test]
fn the_text_does_not_depend_on_the_nesting() {
    let (a, b, c) =
        (layout("Sw<1,0,1> o ((2,2),2):((4,2),1)"), layout("8:3"), layout("(2,(2,1)):(1,(2,0))"));
    let right = ComposedLayout {
        outer: a,
        offset: 1,
        inner: ComposedLayout { outer: b, offset: 2, inner: c },
    };
    let left = ComposedLayout {
        outer: ComposedLayout { outer: a, offset: 1, inner: b },
        offset: 2,
        inner: c,
    };
    let map = left.to_map().unwrap();
    assert_eq!(right.to_map(), Ok(map));
    assert_eq!(
        map.to_string(),
        "Sw<1,0,1> o 0 o (2,2,2):(4,2,1) o 1 o 8:3 o 2 o (2,(2,1)):(1,(2,0))"
    );
}

#[test]
fn one_swizzle_is_a_layout_and_its_slice_carries_its_start() {
    let one =
        ComposedLayout { outer: Swizzle::new(1, 0, 2).unwrap(), offset: 4, inner: layout("8:1") };
    assert_eq!(one.to_map().unwrap().as_layout(), Some(&layout("Sw<1,0,2> o 4 o 8:1")));
    let row = Map::new(&layout("(2,4):(4,1)")).slice(&"(1,_)".parse().unwrap()).unwrap();
    assert!(row.offsets().unwrap().eq(4..8));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let after = |outer, inner| ComposedLayout { outer, offset: 0, inner }.to_map();
    let repeat = |text, count| {
        (0..count).try_fold(Map::new(&layout("4:1")), |map, _| after(layout(text), map))
    };
    assert!(repeat("4:1", 8).is_ok());
    assert_eq!(repeat("4:1", 9).unwrap_err().kind(), ErrorKind::TooManyStages);
    assert_eq!(repeat("(2,2,2,2,2):(1,2,4,8,16)", 7).unwrap_err().kind(), ErrorKind::TooManyLeaves);
    assert_eq!(repeat("4:1@0", 2).unwrap_err().kind(), ErrorKind::CoordinateStride);

    let huge = repeat("2:4000000000", 2).unwrap();
    assert_eq!(huge.try_signed_at_index(0), Ok(0));
    for error in
        [huge.offset_range().err(), huge.offsets().err(), huge.try_signed_at_index(1).err()]
    {
        assert!(matches!(error.unwrap().kind(), ErrorKind::ProductOverflow { .. }));
    }
}
