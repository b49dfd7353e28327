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
