//! What cannot be proved right is refused, with the reason.

use layout_dsl::Layout;
use layout_dsl::emit::{
    Code, Divisor, EmitError, Expr, IntType, Language, MAX_EXPR_DEPTH, Peer, Target,
};

use crate::text::indexer;

fn variable(name: &str, end: i64) -> Expr {
    Expr::variable(name, 0..end).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, EmitError>, wanted: &str) {
    assert_eq!(result.unwrap_err().to_string(), wanted);
}

#[test]
fn names_must_be_identifiers_that_the_language_leaves_free() {
    for name in ["", "2x", "a b", "f();", "x*/", "é", "threadIdx.x", "a\n"] {
        let refusal = Err(EmitError::NotIdentifier { name: name.into() });
        assert_eq!(Expr::variable(name, 0..4).map(drop), refusal);
        assert_eq!(indexer("4:1").to_function(name, Language::C).map(drop), refusal);
        assert_eq!(Code::new().value(name, 1).to_statements(Language::C).map(drop), refusal);
    }
    for (name, language) in [
        ("class", Language::C),
        ("__x", Language::C),
        ("gen", Language::Rust),
        ("_", Language::Rust),
        ("layout", Language::Wgsl),
        ("lambda", Language::Python),
    ] {
        let wanted = format!("cannot use `{name}` as a name: it is reserved in {language}");
        assert_refused(indexer("4:1").to_function(name, language), &wanted);
        assert_refused(indexer(&format!("4:?{name}")).to_function("f", language), &wanted);
    }
}

#[test]
fn a_message_has_the_whole_of_a_long_name() {
    let name = "n".repeat(10_000);
    let message = EmitError::DuplicateName { name: name.clone() }.to_string();
    assert_eq!(message, format!("cannot use the name `{name}` for two different things"));
}

#[test]
fn a_name_stands_for_one_thing() {
    let (i, wanted) = (variable("i", 4), "cannot use the name `i` for two different things");
    assert_refused((&i + variable("i", 8)).to_source(Language::C), wanted);
    assert_refused(Code::new().value("i", &i + 1).to_statements(Language::C), wanted);
    assert_refused(Code::new().value("i", 1).value("i", 2).to_statements(Language::C), wanted);
    let code = Code::new().value("next", &i + 1);
    assert_refused(code.to_function("f", [&i, &i], Language::C), wanted);
    assert_refused(code.to_function("f", [variable("i", 8)], Language::C), wanted);
}

#[test]
fn a_function_needs_its_variables_and_a_result() {
    let (i, j) = (variable("i", 4), variable("j", 4));
    let code = Code::new().value("sum", &i + &j);
    let missing = "the expression needs the variable `j`, which was not given";
    assert_refused(code.to_function("f", [&i], Language::C), missing);
    assert_refused((&i + &j).evaluate(&[("i", 0)]), missing);
    assert_refused(i.evaluate(&[("i", 4)]), "`i` cannot be 4: its range is 0..=3");
    assert_refused(
        code.to_function("f", [i, j + 1], Language::C),
        "parameter 1 is a constant or a formula, and must be a variable",
    );
    assert_eq!(Code::new().to_function("f", [0; 0], Language::C), Err(EmitError::NoResult));
    assert_refused(Expr::variable("i", 0..0), "the range of `i` holds no value");
}

#[test]
fn values_must_fit() {
    let rows = indexer("536870913:4");
    assert_refused(
        rows.to_function("f", Target::only(Language::C, IntType::I32)),
        "cannot compute with values from 0 to 2147483648 in C: they do not fit i32",
    );
    assert_refused(
        indexer("2:4294967296").to_function("f", Language::Wgsl),
        "cannot compute with values from 0 to 4294967296 in WGSL: its integers have 32 bits",
    );
    assert_refused(
        rows.to_function("f", Target::only(Language::Wgsl, IntType::I64)),
        "WGSL has no type i64: its integers have 32 bits",
    );
    let huge = variable("i", 3) * i64::MAX;
    let overflow = Err(EmitError::Overflow { value: 2 * i128::from(i64::MAX) });
    assert_eq!((&huge - &huge).to_source(Language::Python), overflow);
    assert_eq!(huge.less_than(1).and(&true.into()).to_source(Language::Python), overflow);
}

#[test]
fn division_must_mean_the_same_in_every_language() {
    let i = variable("i", 8);
    assert_refused(
        (&i % 0).range(),
        "cannot divide by a value that can be 0: it must be at least 1",
    );
    assert_eq!((&i / &i).range(), Err(EmitError::BadDivisor { low: 0 }));
    assert_eq!(
        indexer("(2,4):(4,1)").at_index(i - 1),
        Err(EmitError::NegativeDividend { low: -1 })
    );
}

#[test]
fn the_layout_must_suit_the_question() {
    let (matrix, identity) = (indexer("(?m,8):(8,1)"), indexer("(4,8):(1@0,1@1)"));
    assert_refused(matrix.at([1]), "cannot index a layout of rank 2 with a coordinate of rank 1");
    assert_eq!(matrix.contains([1, 2, 3]), Err(EmitError::RankMismatch { found: 3, expected: 2 }));
    assert_refused(matrix.clone().with_input("n", 1), "the layout has no run-time integer `?n`");
    assert_refused(
        matrix.clone().with_input("m", variable("m", 8)),
        "`?m` can be 0, but it is an extent and must be at least 1",
    );
    assert_eq!(matrix.coord_at::<2>([0, 0]), Err(EmitError::NotCoordinates { entries: 2 }));
    assert_eq!(identity.coord_at::<1>([0, 0]), Err(EmitError::NotCoordinates { entries: 1 }));
    assert_eq!(identity.at([0, 0]), Err(EmitError::CoordinateStrides));
    assert_refused(
        Peer::TensorLayouts.write("4:1@0".parse::<Layout>().unwrap()),
        "cannot write the layout for tensor-layouts, which has no coordinate strides",
    );
}

#[test]
fn depth_and_size_are_limited() {
    let (i, j) = (variable("i", 1000), Expr::variable("j", 1..1000).unwrap());
    let nested = |depth| (1..depth).fold(i.clone(), |inner, _| inner / &j);
    assert!(nested(MAX_EXPR_DEPTH).to_source(Language::C).is_ok());
    assert_eq!(nested(MAX_EXPR_DEPTH + 1).range(), Err(EmitError::TooLarge));
    let doubled = (0..60).fold(i.clone(), |inner, _| (&inner / &j) ^ (inner % &j));
    assert_eq!(doubled.range(), Err(EmitError::TooLarge));
}

#[test]
fn the_largest_layouts_are_within_the_limits() {
    let strides: Vec<i64> = (0..32).map(|leaf| 1 << (leaf * 7 % 32)).collect();
    let layout = Layout::flat(&[2; 32], &strides).unwrap();
    let twice = indexer(&format!("Sw<3,3,3> o {layout}"));
    let offset = twice.at_index(twice.at_index(variable("i", 1 << 32)).unwrap()).unwrap();
    let layout = layout.swizzled("Sw<3,3,3>".parse().unwrap(), 0).unwrap();
    let wanted = layout.signed_at_index(layout.at_index(0xdead_beef));
    assert_eq!(offset.evaluate(&[("i", 0xdead_beef)]), Ok(wanted));
}

#[test]
fn a_function_cannot_take_a_name_from_its_library() {
    for (language, names) in [
        (Language::C, &["abs", "ffs", "sqrtf", "floorf128", "index", "min", "exit"][..]),
        (Language::Rust, &["drop"]),
        (Language::Wgsl, &["abs", "select"]),
        (Language::Python, &["abs", "range"]),
        (Language::Triton, &["min", "tl", "triton"]),
    ] {
        for name in names {
            let wanted = format!("cannot use `{name}` as a name: it is reserved in {language}");
            assert_refused(indexer("4:1").to_function(name, language), &wanted);
        }
    }
    // A variable hides only what its own code calls.
    let hider = variable("min", 8);
    assert!(indexer("4:?index").to_function("f", Language::C).is_ok());
    assert!(hider.max(3).to_source(Language::Wgsl).is_ok());
    let wanted = "cannot use `min` as a name: it is reserved in WGSL";
    assert_refused(hider.min(3).to_source(Language::Wgsl), wanted);
}

#[test]
fn shifts_tables_and_divisors_are_checked() {
    let i = variable("i", 64);
    let shift = "cannot shift by a value that can be 63: it must be from 0 to 62";
    assert_refused((&i >> &i).range(), shift);
    assert_eq!((&i << -1).range(), Err(EmitError::BadShift { distance: -1 }));
    let index = "cannot read `pages` at an index that can be -1: it must be at least 0";
    assert_refused(Expr::load("pages", &i - 1, 0..4), index);
    let [small, large] = [4, 8].map(|end| Expr::load("pages", &i, 0..end).unwrap());
    let twice = "cannot use the name `pages` for two different things";
    assert_refused((&small + large).to_source(Language::C), twice);
    let code = Code::new().value("page", small);
    let missing = "the expression needs the variable `pages`, which was not given";
    assert_refused(code.to_function("f", [&i], Language::C), missing);
    assert_refused(Expr::multiple("n", 1..8, 8), "the range of `n` holds no value");
    assert_eq!(Divisor::new("n", 0..8), Err(EmitError::BadDivisor { low: 0 }));
    assert!(Divisor::new("n", 1..=1 << 31).is_err());
    assert_refused(
        Divisor::new("n", 1..8).unwrap().prepare(0),
        "`n` cannot be 0: its range is 1..=7",
    );
}

#[test]
fn a_long_sum_is_cut_into_statements_and_a_nest_of_minima_is_named() {
    let variables = Vec::from_iter((0..4000).map(|n| variable(&format!("x{n}"), 9)));
    let code = Code::new().value("sum", variables.iter().sum::<Expr>());
    let statements = code.to_statements(Language::Python).unwrap();
    assert!(statements.iter().all(|line| line.matches('+').count() <= 64));
    assert_eq!(statements.concat().matches('+').count(), 3999);
    let least = variables[..40].iter().fold(Expr::from(7), |least, next| least.min(next));
    assert_eq!(Code::new().value("least", &least).to_statements(Language::C).unwrap().len(), 40);
    assert_eq!(least.to_source(Language::C), Err(EmitError::TooLarge));
}
