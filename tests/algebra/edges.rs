//! Operands just inside and just outside what an operation takes.

use layout_dsl::{Error, ErrorKind as Kind, IntTuple, Layout, Value};

fn evaluated(text: &str) -> Result<String, Kind> {
    text.parse::<Value>().map(|value| value.to_string()).map_err(|error| error.kind())
}

fn kind<T>(result: Result<T, Error>) -> Option<Kind> {
    result.err().map(|error| error.kind())
}

#[test]
fn the_last_case_that_an_operation_takes_has_its_result() {
    for (text, result) in [
        ("downcast((2,2):(1,1), 1)", "(2,2):(1,1)"),
        ("recast_layout(4:2, 8, 16)", "4:1"),
        ("domain_distribute((3,4), 1)", "1:0"),
        ("domain_distribute((3,4), 4)", "4:3"),
        // The first hole of the tile is just past the end.
        ("logical_divide(2:1, (2,2):(1,3))", "((2,2),1):((1,3),0)"),
        // Steps in one mode do not count against the boundaries of another.
        ("composition(((4,2),(4,2)):((1,10),(100,1000)), (4,4):(1@0,1@1))", "(4,4):(1,100)"),
    ] {
        assert_eq!(evaluated(text), Ok(result.into()), "{text}");
    }
}

#[test]
fn the_first_case_that_it_does_not_take_has_its_cause() {
    let carry = |index| Kind::Carry { index, position: 7, got: 7, wanted: 8 };
    for (text, cause) in [
        ("downcast((2,2):(1,-1), 2)", Kind::UnitStrides { found: 2 }),
        ("domain_distribute((3,4), 0)", Kind::NotPositive { value: 0 }),
        ("composition(((6,2),4):((1,7),100), (3,2,2):(2@0,3@0,1@1))", carry(5)),
        ("composition((6,2,?n):(1,7,100), (3,2):(2,3))", carry(5)),
        ("composition((4,8):(1,10), 2:?d)", Kind::NeedsValue),
        ("tile_to_shape((2,2,2):(1,2,4), (4,4))", Kind::TooManyModes { found: 3, limit: 2 }),
    ] {
        assert_eq!(evaluated(text), Err(cause), "{text}");
    }
    let (layout, empty) = (Layout::strided(4, 1).unwrap(), IntTuple::flat(&[4, 0]).unwrap());
    for (from, to) in [(0, 8), (8, 0), (0, 0)] {
        assert_eq!(kind(layout.recast(from, to)), Some(Kind::NotPositive { value: 0 }));
    }
    assert_eq!(kind(layout.tile_to_shape(&empty)), Some(Kind::BadExtent { extent: 0 }));
    assert!(!empty.evenly_divides(&"<2>".parse().unwrap()));
}

#[test]
fn run_time_extents_do_not_wrap() {
    let (big, half) = (1 << 40, 1 << 39);
    for (text, cause) in [
        (format!("upcast((?a,?b,?c):(1,1,1), {})", i64::MAX), Kind::NeedsValue),
        (
            format!("composition(({big},?b{{div={big}}},2):(1,7,5), 2:1)"),
            Kind::ProductOverflow { left: big, right: big },
        ),
        (
            format!("composition((?a{{div={big}}},2):(1,7), ?n{{div={big}}}:{half})"),
            Kind::ProductOverflow { left: big - 1, right: half },
        ),
    ] {
        assert_eq!(evaluated(&text), Err(cause), "{text}");
    }
    assert!(evaluated(&format!("(?a{{div={big}}},4194304):(1,{big})")).is_ok());
}

#[test]
fn an_origin_does_not_become_a_swizzle() {
    for (text, result) in [
        ("upcast(origin(8) o 8:1, 2)", "origin(4) o 4:1"),
        ("downcast(origin(8) o 8:1, 2)", "origin(16) o 16:1"),
        ("as_position_independent_swizzle_layout(origin(8) o 8:1)", "origin(8) o 8:1"),
        ("as_byte_swizzle_layout(origin(8) o 8:1, 16)", "origin(8) o 8:1"),
    ] {
        assert_eq!(evaluated(text), Ok(result.into()), "{text}");
    }
}

#[test]
fn what_needs_plain_offsets_does_not_ignore_a_swizzle_or_coordinates() {
    let [swizzled, coordinates, plain] = ["Sw<1,0,1> o -1 o 4:1", "(2,2):(1@0,2@1)", "4:1"]
        .map(|text| text.parse::<Layout>().unwrap());
    let kinds = [
        kind(swizzled.complement_to(&8.into())),
        kind(swizzled.right_inverse()),
        kind(swizzled.left_inverse()),
        kind(Layout::thread_value(&swizzled, &plain)),
        kind(Layout::thread_value(&plain, &swizzled)),
    ];
    assert_eq!(kinds, [Some(Kind::Swizzled); 5]);
    let kinds = [
        kind(coordinates.max_common_layout(&plain)),
        kind(coordinates.max_alignment()),
        kind(plain.max_common_layout(&coordinates)),
        kind(Layout::thread_value(&coordinates, &plain)),
        kind(Layout::thread_value(&plain, &coordinates)),
    ];
    assert_eq!(kinds, [Some(Kind::CoordinateStride); 5]);
    assert_eq!(kind(coordinates.logical_product(&plain)), Some(Kind::MixedStrides));
}

#[test]
fn a_result_may_have_32_leaves_and_no_more() {
    // The first mode gains a leaf, and so does one that `_` keeps in a zipped result.
    for (call, first, gained) in [
        ("logical_divide(L, <2>)", "4", 1),
        ("logical_divide(L, <2>)", "(4)", 1),
        ("zipped_divide(L, <2>)", "4", 1),
        ("zipped_divide(L, <2>)", "(4)", 1),
        ("flat_divide(L, <2,_>)", "4", 2),
        ("tiled_product(L, <2>)", "4", 1),
    ] {
        let leaves = |count: usize| {
            let text =
                call.replace('L', &format!("make_layout(({first}{}))", ",2".repeat(count - 1)));
            text.parse::<Layout>().map(|layout| layout.leaf_count()).map_err(|error| error.kind())
        };
        assert_eq!(
            (leaves(32 - gained), leaves(33 - gained)),
            (Ok(32), Err(Kind::TooManyLeaves)),
            "{call}"
        );
    }
}

#[test]
fn tiles_that_overhang_past_64_bits_are_refused() {
    for tile in ["3:1", "2:3"] {
        let result = evaluated(&format!("logical_divide((9223372036854775807,1):(0,1), {tile})"));
        assert!(matches!(result, Err(Kind::ProductOverflow { .. })), "{result:?}");
    }
}

#[test]
fn copies_that_start_just_past_the_gaps_are_placed_rightly_or_refused() {
    // The gaps of the block are at 0 and 1, so copy 2 starts after its span of 12.
    match evaluated("logical_product((2,2):(6,2), 2:2)") {
        Ok(result) => assert_eq!(result, "((2,2),2):((6,2),12)"),
        Err(cause) => assert!(matches!(cause, Kind::Carry { wanted: 12, .. }), "{cause:?}"),
    }
}

#[test]
fn a_by_mode_tiler_is_suggested_only_for_uneven_steps() {
    let suggests = |text: &str| text.parse::<Value>().unwrap_err().to_string().contains("<4>");
    assert!(suggests("logical_divide((10,3):(1,16), 4:1)"));
    assert!(!suggests("logical_divide((10,3):(1,16), 4:-1)"));
}

#[test]
fn the_deepest_expression_on_a_map_fits_a_thread_of_the_default_size() {
    let subject =
        "local_tile(origin(1,1) o (8,8):(1@0,1@0+1@1), <4,4>, (1,1)) o 0 o Sw<2,0,2> o 16:1";
    let nested =
        |call: &str, count| format!("{}{subject}{}", call.repeat(count), ")".repeat(count));
    let (deep, wide) = (nested("flatten(", 56), nested("make_layout(1:1@0+1@1, 1:1@0+1@1, ", 56));
    let size = |text: String| {
        text.parse::<layout_dsl::Map>().map(|map| map.size()).map_err(|error| error.kind())
    };
    let thread = std::thread::spawn(move || [size(deep), size(wide)]);
    assert_eq!(thread.join().unwrap(), [Ok(16), Err(layout_dsl::ErrorKind::TextTooDeep)]);
}
