//! Run-time integers that are multiples or products, against the answer with the values written in.

use layout_dsl::{ErrorKind, Layout, SymbolicLayout, analysis};

use super::model::assert_same_function;
use super::random::{Random, check};

const INPUTS: [(&str, i64); 4] = [("b", 1), ("m", 8), ("n", 1), ("k", 4)];

/// Operations on a layout of several run-time extents. A capital stands for an input of [`INPUTS`].
fn expression(random: &mut Random) -> String {
    let mut text = random
        .pick(&[
            "row_major((B,M,N))",
            "make_layout((M,K,B))",
            "row_major((B,3,(K,2),N))",
            "make_ordered_layout((M,N,K), (1,2,0))",
            "(M,K):(K,1)",
            "(K,N):(1,M)",
            "(8,N):(1,K)",
            "tile_to_shape((2,(2,2)):(2,(1,4)), (M,K), (2,1))",
            "tile_to_shape((4,2):(2,1), (M,K,B))",
        ])
        .to_owned();
    for _ in 0..random.rng.u8(..3) {
        let call = random.pick(&[
            "make_layout(coalesce(X))",
            "make_layout(complement(get(X, 0), 4096))",
            "zipped_divide(X, <2,2>)",
            "logical_divide(X, <4>)",
            "make_layout(logical_divide(X, 4))",
            "make_layout(composition(X, (2,2):(2,1)))",
            "select(X, 1, 0)",
            "upcast(X, 2)",
            "downcast(X, 2)",
        ]);
        text = call.replace('X', &text);
    }
    text
}

fn spelled(text: &str, input: impl Fn(usize) -> String) -> String {
    let names = INPUTS.iter().enumerate();
    names.fold(text.into(), |text, (i, (name, _))| text.replace(&name.to_uppercase(), &input(i)))
}

fn symbolic(random: &mut Random, text: &str) -> Option<SymbolicLayout> {
    random.read(spelled(text, |i| format!("?{}{{div={}}}", INPUTS[i].0, INPUTS[i].1)))
}

fn bind(layout: &SymbolicLayout, values: [i64; 4]) -> Option<Layout> {
    let of = |name| values[INPUTS.iter().position(|input| input.0 == name).unwrap()];
    layout.bind(&Vec::from_iter(layout.inputs().map(|name| (name, of(name))))).ok()
}

/// None is 1: a compact layout keeps the stride of such a leaf, which shows past the end of its mode.
fn values(random: &mut Random) -> [i64; 4] {
    INPUTS.map(|(_, multiple)| (multiple * random.rng.i64(1..4)).max(2))
}

#[test]
fn binding_gives_the_function_that_the_known_values_give() {
    check([58, 58], |random| {
        let (text, values) = (expression(random), values(random));
        let bound = bind(&symbolic(random, &text)?, values)?;
        let known: Layout = spelled(&text, |i| values[i].to_string()).parse().unwrap();
        assert_same_function(&bound, &known);
        Some(())
    });
}

#[test]
fn the_text_keeps_the_function_and_the_promises() {
    check([58, 58], |random| {
        let (text, values) = (expression(random), values(random));
        let layout = symbolic(random, &text)?;
        let back: SymbolicLayout = layout.to_string().parse().unwrap();
        assert_eq!(back.to_string(), layout.to_string());
        assert_same_function(&bind(&layout, values)?, &bind(&back, values).unwrap());
        if back.inputs().any(|name| name == "m") {
            assert_eq!(bind(&back, [1, 12, 1, 4]), None, "{back}");
        }
        Some(())
    });
}

#[test]
fn the_vector_width_holds_for_every_value() {
    check([58, 58], |random| {
        let (text, values) = (expression(random), values(random));
        let layout = symbolic(random, &text)?;
        let width = analysis::vector_width(&bind(&layout, values)?).unwrap();
        assert!(width.is_multiple_of(layout.vector_width().unwrap()), "{layout} at {values:?}");
        Some(())
    });
}

#[test]
fn products_and_multiples_keep_their_form() {
    for (text, result) in [
        ("row_major((?b,?m,?n))", "(?b,?m,?n):(?m*?n,?n,1)"),
        ("coalesce((?m,?n):(1,?m))", "?m*?n:1"),
        ("logical_divide(?m{div=128}:4, 128)", "(128,safe_div(?m{div=128},128)):(4,512)"),
        (
            "tile_to_shape(((32,4),(16,4)):((16,4),(0,1)), (?m,?k), (2,1))",
            "(((32,4),safe_div(?m,128)),((16,4),safe_div(?k,64))):(((16,4),512*safe_div(?k,64)),((0,1),512))",
        ),
    ] {
        assert_eq!(text.parse::<SymbolicLayout>().unwrap().to_string(), result);
    }
    for (text, width) in
        [("(128,64):(8*?ld,1)", 8), ("(128,64):(?ld{div=4},1)", 4), ("(8,8):(?ld,1)", 1)]
    {
        assert_eq!(text.parse::<SymbolicLayout>().unwrap().vector_width(), Ok(width), "{text}");
    }
    let broken = "?n{div=8}:1".parse::<SymbolicLayout>().unwrap().bind(&[("n", 12)]);
    assert_eq!(broken.unwrap_err().kind(), ErrorKind::NotDivisible { dividend: 12, divisor: 8 });
}
