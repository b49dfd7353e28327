//! Names as operands of the notation.

use layout_dsl::atoms::{AtomError, NameError, Names, SM80_16x8x16_F32F16F16F32_TN as ATOM};
use layout_dsl::{Layout, SymbolicLayout, Value};

#[test]
fn a_generator_evaluates_text_that_names_an_atom() {
    let inverse = Names::default().evaluate("right_inverse(SM80_16x8x16_F32F16F16F32_TN.a)");
    assert_eq!(inverse, Ok(ATOM.atom().a().right_inverse().unwrap()));
    let [written, implied] = ["Layout_K_SW64_Atom<16>", "(Layout_K_SW64_Atom)"];
    assert_eq!(
        Names::new(Some(16)).evaluate::<Value>(implied),
        Ok(Names::new(Some(8)).evaluate(written).unwrap())
    );
}

#[test]
fn an_error_marks_the_text_as_it_was_written() {
    let a = "SM80_16x8x16_F32F16F16F32_TN.a";
    for (text, guilty) in [
        (format!("make_layout({a}, (4,-8):(1,4))"), "-8"),
        (format!("{a} o rows"), "rows"),
        (format!("Sw<{a},3,3>"), a),
        (format!("{a} o SM75_U32x4_LDSM_N . src<48> o 4:1"), "SM75_U32x4_LDSM_N . src<48>"),
        (format!("size({a}<16>)"), &format!("{a}<16>")),
    ] {
        let error = Names::default().evaluate::<Value>(&text).unwrap_err();
        let marks =
            format!("{}{}", " ".repeat(text.find(guilty).unwrap()), "^".repeat(guilty.len()));
        assert_eq!(error.marked(&text).to_string(), format!("{error}\n  {text}\n  {marks}"));
    }
    let error = Names::default().evaluate::<Layout>("size(SM80_16x8x16_F32F16F16F32_NT.a)");
    let Err(NameError::Atom(cause, span)) = error else { panic!("{error:?}") };
    assert!(matches!(*cause, AtomError::Unknown { nearest: Some(_), .. }) && span == (5..35));
}

#[test]
fn a_defined_name_gives_what_its_value_gives_when_written_out() {
    for (value, uses) in [
        ("8", &["($,4):(1,$)", "Sw<1,0,1> o $ o 4:1", "-$", "Layout(($, 4), (1, $))"][..]),
        ("0", &["(4,8):(8,1) o $ o 4:2"]),
        ("(4,8)", &["$:(8,1)", "select($, 1, 0)", "append($, 2)", "zipped_divide((8,16), $)"]),
        ("(_,2)", &["slice($, (4,8):(8,1))"]),
        ("Sw<3,3,3>", &["$ o (8,64):(64,1)", "composition($, (8,64):(64,1))"]),
        ("<4,2:2>", &["(8,8):(8,1) o $", "(8,8):(8,1) o ($)"]),
        ("(8,8):(8,1)", &["($) o 4:2", "Sw<1,0,1> o $", "make_layout($, $)", "(64,64) o <$,2>"]),
        ("(?m,?n):(?n,1)", &["zipped_divide($, <4,2>)", "make_layout(?n:?k, $, 2:?m)"]),
    ] {
        let mut names = Names::default();
        names.define("it", value.parse().unwrap());
        for text in uses {
            let expected: Value = text.replace('$', value).parse().unwrap();
            assert_eq!(names.evaluate(&text.replace('$', "it")), Ok(expected), "{text}");
        }
    }
}

#[test]
fn a_layout_with_run_time_integers_shares_them_by_name() {
    let mut names = Names::default();
    names.define("row", "?n:?step".parse().unwrap());
    let matrix: SymbolicLayout = names.evaluate("make_layout(?m:?n, row)").unwrap();
    assert_eq!(matrix.bind(&[("m", 3), ("n", 5), ("step", 2)]), "(3,5):(5,2)".parse());
    assert!(names.evaluate::<Layout>("row").is_err() && names.evaluate::<Value>("row.a").is_err());
}
