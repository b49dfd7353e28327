//! Expressions that are easy to mean otherwise.

use layout_dsl::{ErrorKind, SymbolicLayout, Value};

fn evaluated(text: &str) -> String {
    text.parse::<Value>().map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn a_regrouped_tuple_is_a_tuple() {
    for (text, expected) in [
        ("select((128,64,32), 0, 2)", "(128,32)"),
        ("get<1>(stride((4,8):(8,2)))", "2"),
        ("flatten(stride(((2,2),8):((8,-16),0)))", "(8,-16,0)"),
        ("take((2,(3,4),5), 1, 3)", "((3,4),5)"),
        ("group((2,3,4), 0, 2)", "((2,3),4)"),
        ("unflatten((2,3,4), (1,(1,1)))", "(2,(3,4))"),
        ("zip(((1,2),(3,4)))", "((1,3),(2,4))"),
        ("replace((2,3), (4,5), 0)", "((4,5),3)"),
        ("prepend(4, 1, 3)", "(1,1,4)"),
        ("slice((_,0,_), (2,3,4))", "(2,4)"),
        ("dice((_,0,_), (2,3,4))", "(3)"),
        ("make_layout(append((4,8), 2))", "(4,8,2):(1,4,32)"),
        ("select((?m,?n), 1, 0):select((?n,1), 1, 0)", "(?n,?m):(1,?n)"),
        ("select((4611686018427387904,4), 0, 0)", "(4611686018427387904,4611686018427387904)"),
        (
            "zipped_divide((256,256):(256,1), select<0,1>(Shape<_128,_64,_32>{}))",
            "((128,64),(2,4)):((256,1),(32768,64))",
        ),
        (
            "get((4,8), 2)",
            "cannot evaluate get((4,8)): there is no mode 2 at rank 2; modes count from 0",
        ),
        // Beside a layout, a shape is one too.
        ("append((4,8), 2:32)", "(4,8,2):(1,4,32)"),
    ] {
        assert_eq!(evaluated(text), expected, "{text}");
    }
}

#[test]
fn the_integer_of_a_pasted_append_is_a_rank() {
    assert_eq!(evaluated("append<3>(Layout<Shape<_4,_8>>{})"), "(4,8,1):(1,4,0)");
    assert_eq!(evaluated("prepend<3>(4:1)"), "(1,1,4):(0,0,1)");
    assert_eq!(evaluated("layout<1,0>((4,(2,3)):(1,(8,16)))"), "2:8");
}

#[test]
fn a_tuple_is_asked_as_a_tuple() {
    assert_eq!(evaluated("rank(stride((4,1):(1,0)))"), "2");
    assert_eq!(evaluated("depth((-1,(0,2)), 1)"), "1");
    // As a layout, the extent 1 would have the stride 0.
    assert_eq!(evaluated("crd2idx((3,1), (1,8))"), "4");
    assert!(evaluated("inner_product((1,2), 3)").ends_with("of 2 and 1 integers, must nest alike"));
}

#[test]
fn pasted_calls_keep_the_meaning_of_their_language() {
    for (text, expected) in [
        ("crd2crd((1,2), (8,2,2), (4,8))", "(1,1,0)"),
        ("crd2crd(make_coord(1,2), Shape<_4,_8>{}, Shape<_8,_2,_2>{})", "(1,1,0)"),
        ("Layout((16), (2))", "16:2"),
        ("Layout((16,), (2,))", "(16):(2)"),
        ("Layout(((4,(16))), (1,((4))))", "(4,16):(1,4)"),
        ("cute.make_layout((16), stride=(2))", "16:2"),
        ("cute.make_layout(((m + 7) // 8, 2), stride=(2, 1))", "(ceil_div(?m,8),2):(2,1)"),
        ("Layout<Shape<Int<(4)>, _2>>", "(4,2):(1,4)"),
        ("logical_divide(Layout<Shape<_8,_6>>, (4))", "((4,2),6):((1,4),8)"),
        (r#"!cute.shape<"((4),2)">"#, "((4),2)"),
        ("make_swizzle<56,7>()", "Sw<3,0,3>"),
        ("slice(Coord<X,_1>{}, (4,8):(1,4))", "(4):(1)"),
        ("append(Shape<_4,_8>{}, _2{})", "(4,8,2)"),
        ("append(Layout<Shape<_4,_8>>{}, Layout<_2,_32>{})", "(4,8,2):(1,4,32)"),
    ] {
        assert_eq!(evaluated(text), expected, "{text}");
    }
    for text in [
        "append(Shape<_4,_8>{}, Layout<_2,_32>{})",
        "replace<0>(make_shape(4, 8), make_layout(2, 32))",
        "coalesce(Shape<_2,_4>{})",
    ] {
        assert!(evaluated(text).contains("for a tuple C++ gives a tuple or a tiler"), "{text}");
    }
}

#[test]
fn a_layout_is_no_order_or_divisor() {
    for text in [
        "ceil_div((8,8), 4:2)",
        "make_ordered_layout((2,3), (2,3):(3,1))",
        "tile_to_shape((2,2):(1,2), (4,4), (1,2):(2,1))",
    ] {
        assert!(evaluated(text).ends_with("expected a tuple, found a layout"), "{text}");
    }
}

#[test]
fn a_layout_is_no_coordinate() {
    for operation in ["crd2idx", "idx2crd", "crd2flat", "elem_less"] {
        let text = format!("{operation}((8,64):(64,1), (1,1))");
        assert!(evaluated(&text).ends_with("expected a coordinate first, found a layout"));
    }
}

#[test]
fn run_time_integers_are_bound_by_name_whatever_their_order() {
    let made: SymbolicLayout = "select((?m,?n):(?n,1), 1, 0)".parse().unwrap();
    let stored: SymbolicLayout = made.to_string().parse().unwrap();
    for layout in [made, stored] {
        assert_eq!(layout.bind(&[("m", 2), ("n", 3)]).unwrap().to_string(), "(3,2):(1,3)");
    }
    let refusal = |values| made.bind(values).unwrap_err();
    assert_eq!(refusal(&[("m", 2)]).to_string(), "no value is given for `?n`");
    assert!(matches!(refusal(&[("m", 2), ("m", 3)]).kind(), ErrorKind::SpareValue { .. }));
    let nameless: SymbolicLayout = "(?,?):(?k,1)".parse().unwrap();
    assert_eq!(nameless.bind(&[("", 2), ("k", 9), ("", 3)]).unwrap().to_string(), "(2,3):(9,1)");
}
