//! Binding the inputs of a symbolic result, against the answer with the values written in.

use layout_dsl::{ErrorKind, Layout, SymbolicLayout};

use super::model::assert_same_function;
use super::random::{Random, check};

const INPUTS: [&str; 4] = ["?m", "?n", "?p", "?q"];

/// An operation on a matrix or a stack of them, with some integers left to run time.
fn expression(random: &mut Random) -> String {
    let mut text = random
        .pick(&[
            "(?m,?n):(?p,1)",
            "(?m,?n):(1,?m)",
            "(?m,?n):(?p,?q)",
            "(4,?n):(?p,1)",
            "(4,6):(?p,2*?q)",
            "((2,?m),?n):((1,?p),2)",
            "((?m,2),4):((1,?p),?q)",
            "(?m,4,?n):(?p,1,-3*?q)",
            "((2,2),?n):((?p,2*?p),0)",
            "(?m,?n):(1@0,1@1)",
            "((4,8),(2,3)):((1,10),(100,7))",
            "Sw<1,1,2> o (?m,8):(8,1)",
        ])
        .to_owned();
    for step in 0..random.rng.u8(1..=3) {
        let mut entry = || match random.rng.u8(..6) {
            0 => "_".into(),
            1 | 2 => random.tile().to_string(),
            _ => random.number(&[1, 2, 2, 3, 4]).to_string(),
        };
        let (first, second) = (entry(), entry());
        let tiler = random.pick(&["<A>", "<A,B>", "<A,B>", "A", "<<A>,B>", "<_,<A,B>>"]);
        let tiler = tiler.replace('A', &first).replace('B', &second);
        let call = random.pick(&[
            "composition(L, T)",
            "composition(L, T)",
            "logical_divide(L, T)",
            "zipped_divide(L, T)",
            "tiled_divide(L, T)",
            "flat_divide(L, T)",
            "composition(L, <?m>)",
            "composition(L, (2,?n):(1,2))",
            "slice((_,0), L)",
            "select(L, 1, 0)",
            "composition(L, <?n:-5>)",
            "composition(L, (2,?m):(-1,-6))",
            "composition(L, (?m):(4))",
            if step == 0 { "flatten(L)" } else { "L" },
            "make_layout(get(L, 1, 0))",
            "group(L, 0, 2)",
            "append(L, ?q:?m)",
        ]);
        text = call.replace('T', &tiler).replace('L', &text);
        if call.contains('T') && !tiler.starts_with('<') {
            text = format!("make_layout({text})");
        }
    }
    text
}

#[test]
fn binding_gives_the_function_that_the_known_values_give() {
    check([40, 27], |random| {
        let mut text = expression(random);
        let symbolic: SymbolicLayout = random.read(text.clone())?;
        let values = INPUTS.map(|_| random.int(&[1, 1, 2, 3, 4, 6, 8]));
        let of = |name: &str| values[INPUTS.iter().position(|input| input[1..] == *name).unwrap()];
        let bound = symbolic
            .bind(&symbolic.inputs().map(|name| (name, of(name))).collect::<Vec<_>>())
            .ok()?;
        for (input, value) in INPUTS.iter().zip(values) {
            for (written, factor) in [("2*", 2), ("-3*", -3), ("", 1)] {
                let product = i128::from(value) * factor;
                text = text.replace(&format!("{written}{input}"), &product.to_string());
            }
        }
        // With huge values an operand can overflow although the result does not.
        let known = text
            .parse::<Layout>()
            .inspect_err(|error| assert!(random.extreme, "{bound}, but {error}"))
            .ok()?;
        assert_same_function(&bound, &known);
        assert_eq!(
            bound.shape().product_each(),
            known.shape().product_each(),
            "{bound} and {known}"
        );
        Some(())
    });
}

#[test]
fn a_symbolic_layout_reads_back_from_its_text() {
    check([40, 38], |random| {
        let text = expression(random);
        let printed = random.read::<SymbolicLayout>(text)?.to_string();
        assert_eq!(printed.parse::<SymbolicLayout>().map(|back| back.to_string()), Ok(printed));
        Some(())
    });
}

#[test]
fn a_run_time_count_of_uneven_steps_needs_its_value() {
    let error = "composition((4,8):(1,10), ?n:-5)".parse::<SymbolicLayout>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NeedsValue);
}

#[test]
fn the_divisors_of_run_time_extents_are_no_boundaries() {
    let text = "composition(zipped_divide((?m,?n):(?p,1), <4294967296,2>), 2)";
    assert_eq!(text.parse::<SymbolicLayout>().unwrap().to_string(), "2:?p");
}

#[test]
fn what_the_values_could_regroup_is_not_looked_into() {
    let tiles = "tiled_divide((?m,4,?n):(?p,1,-3*?q), <(4,3):(2,8)>)";
    let unit = "tiled_divide(make_layout(composition((4,6):(?p,2*?q), 1)), <(1,4):(2,1)>)";
    for text in [format!("flat_divide({tiles}, <1,_>)"), format!("composition({unit}, <3:3>)")] {
        assert_eq!(
            text.parse::<SymbolicLayout>().unwrap_err().kind(),
            ErrorKind::NeedsValue,
            "{text}"
        );
    }
    for text in [format!("logical_divide({tiles}, <1,_>)"), format!("select({tiles}, 1, 0)")] {
        assert!(text.parse::<SymbolicLayout>().is_ok(), "{text}");
    }
}
