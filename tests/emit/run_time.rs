//! What is promised or assumed of run-time integers is used, stated and held to.

use layout_dsl::SymbolicLayout;
use layout_dsl::emit::{Code, EmitError, Expr, Indexer, IntType, Language};

use crate::text::indexer;

/// Layouts whose integers pass 64 bits if each is taken alone, with values for them.
pub(crate) const DERIVED: [(&str, &[i64]); 8] = [
    ("row_major((?b,?m,?n))", &[3, 5, 7]),
    ("row_major((?a,?b,?c,?d))", &[3, 2, 5, 4]),
    ("tile_to_shape(((32,4),(16,4)):((16,4),(0,1)), (?m,?k), (2,1))", &[256, 192]),
    ("(?a,?b,?c,?d):(?p,-1*?q,?r,-1*?s)", &[3, 2, 5, 4, 100, 7, 1000, 33]),
    ("Sw<2,1,2> o 8 o row_major((?b,?m,?n))", &[3, 5, 7]),
    ("logical_divide(?n{div=8}:3, 8)", &[40]),
    ("(?m,?n{div=8}):(?ld{div=4},1)", &[3, 16, 20]),
    ("(?m{min=0},?n{min=0}):(?n,1)", &[3, 5]),
];

#[test]
fn derived_integers_give_the_bound_layout_with_default_ranges() {
    for (text, values) in DERIVED {
        let layout: SymbolicLayout = text.parse().unwrap();
        let inputs = Vec::from_iter(layout.inputs().zip(values.iter().copied()));
        let bound = layout.bind(&inputs).unwrap();
        for indexer in [Indexer::new(layout), Indexer::new(layout).assume_32_bits()] {
            let names = &["i0", "i1", "i2", "i3"][..layout.rank()];
            let coordinate = indexer.variables(names).unwrap();
            let offset = indexer.at(&coordinate).unwrap();
            for i in (0..bound.size()).step_by(1 + bound.size() / 150) {
                let entries = bound.modes().scan(i, |rest, mode| {
                    Some((std::mem::replace(rest, *rest / mode.size()) % mode.size()) as i64)
                });
                let given =
                    Vec::from_iter(names.iter().copied().zip(entries).chain(inputs.clone()));
                assert_eq!(offset.evaluate(&given), Ok(bound.signed_at_index(i)), "{text}");
            }
            let code = Code::new().value("at", offset);
            code.predicate("live", &indexer.contains(&coordinate).unwrap())
                .to_statements(Language::C)
                .unwrap();
        }
        for language in [Language::C, Language::Rust, Language::Wgsl, Language::Triton] {
            indexer(text)
                .to_function("f", language)
                .unwrap_or_else(|error| panic!("{text}: {error}"));
        }
        let narrow = indexer(text).assume_32_bits().to_function("f", Language::C).unwrap();
        assert!(!narrow.contains("long"), "{narrow}");
    }
}

#[test]
fn a_function_states_its_preconditions() {
    let source = indexer("(?m,8):(?ld{div=8},1)").assume_32_bits().to_function("f", Language::C);
    assert!(source.unwrap().starts_with(
        "// For 0 <= i <= 2147483646, 1 <= m <= 2147483647, 0 <= ld <= 2147483640, ld % 8 == 0.\n\
         // Sizes, strides and offsets must be below 2^31, past a layout's edge too.\n"
    ));
    assert!(indexer("(?m,8):(?ld,1)").to_function("f", Language::Wgsl).unwrap().contains("2^31"));
    assert!(
        indexer("row_major((?b,?m,?n))").to_function("f", Language::C).unwrap().contains("2^63")
    );
}

#[test]
fn nothing_is_assumed_against_what_is_known() {
    for text in ["(2,2):(4294967296,1)", "(2,2):(4294967296,-4294967296)"] {
        let offset = indexer(text).assume_32_bits().at_index(Expr::variable("i", 0..4).unwrap());
        assert_eq!(offset.unwrap().int_type(Language::C), Ok(IntType::I64));
    }
    let wide = indexer("64:?ld").with_range("ld", 1..=1 << 30).unwrap();
    assert!(matches!(wide.to_function("f", Language::Wgsl), Err(EmitError::DoesNotFit { .. })));
}

#[test]
fn a_value_must_be_shown_to_keep_the_promise() {
    let (rows, n) = (indexer("(?m{min=0},8):(?ld{div=8},1)"), Expr::variable("n", 0..99).unwrap());
    let refusal = EmitError::NotMultiple { name: "ld".into(), multiple: 8 };
    for value in [n.clone(), &n * 4, &n * 8 + 4, 12.into()] {
        assert_eq!(rows.clone().with_input("ld", value), Err(refusal.clone()));
    }
    for value in [&n * 24, n.ceil_div(8) * 8, 16.into(), Expr::multiple("n", 0..99, 16).unwrap()] {
        let offset = rows.clone().with_input("ld", value).unwrap().at([&n, &3.into()]);
        assert_eq!(offset.unwrap() % 8, 3.into());
    }
    assert_eq!(rows.at([1, 0]).unwrap().evaluate(&[("ld", 12)]), Err(refusal));
    assert!(rows.clone().with_input("m", &n).is_ok());
    assert_eq!(
        rows.with_input("m", n - 1),
        Err(EmitError::BadExtent { name: "m".into(), low: -1 })
    );
}

/// The statements for a thread's accesses at its first row and column plus each of the `steps`.
fn unrolled(indexer: &Indexer, steps: &[(i64, i64)]) -> Vec<String> {
    let lane = Expr::variable("lane", 0..32).unwrap();
    let code = steps.iter().enumerate().fold(Code::new(), |code, (n, &(down, right))| {
        let offset = indexer.at([&lane % 16 + down, &lane / 16 * 8 + right]).unwrap();
        code.value(&format!("a{n}"), offset)
    });
    code.to_statements(Language::C).unwrap().iter().map(|line| line.replace("const ", "")).collect()
}

#[test]
fn unrolled_accesses_are_one_base_and_steps() {
    let steps = [(0, 0), (16, 0), (0, 16), (16, 48)];
    assert_eq!(
        unrolled(&indexer("(128,64):(?ld,1)"), &steps),
        [
            "long long a0 = (long long)(lane & 15) * ld + (lane >> 4) * 8;",
            "long long a2 = a0 + 16;",
            "long long a1 = a0 + (long long)ld * 16;",
            "long long a3 = a1 + 48;",
        ]
    );
    assert_eq!(
        unrolled(&indexer("Sw<3,3,3> o (128,64):(64,1)"), &steps),
        [
            "int a0_0 = ((lane >> 4) << 3) ^ ((lane & 7) << 3);",
            "int a0_1 = (lane & 15) * 64;",
            "int a0 = a0_1 + a0_0;",
            "int a1 = a0 + 1024;",
            "int a2 = a0_1 + (a0_0 ^ 16);",
            "int a3 = a0_1 + (a0_0 ^ 48) + 1024;",
        ]
    );
}

#[test]
fn an_exact_quotient_is_a_promise_too() {
    let scales = indexer(DERIVED[2].0);
    let source = scales.to_function("f", Language::C).unwrap();
    assert!(source.contains("m % 128 == 0") && source.contains("k % 64 == 0"), "{source}");
    let refusal = EmitError::NotMultiple { name: "m".into(), multiple: 128 };
    assert_eq!(scales.with_input("m", 130), Err(refusal));
    let area = indexer("safe_div(?m*?n,4):1");
    assert!(area.to_function("f", Language::C).unwrap().contains(" must be a multiple of 4.\n"));
    let area = area.with_input("m", 2).unwrap();
    assert!(area.clone().with_input("n", 6).is_ok() && area.with_input("n", 3).is_err());
}
