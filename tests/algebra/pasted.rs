//! Layouts as other tools print them.

use fastrand::Rng;
use layout_core::notation::{Dialect, Token, read_text, statements};
use layout_dsl::{Error, ErrorKind, Layout, Tool, Value};

use crate::causes::names_flaw;
use crate::vectors;

/// Texts and what is expected of them: the vectors, and then the forms beside this file.
fn rows() -> Vec<(String, String)> {
    let more = include_str!("pasted.tsv").lines().filter(|line| !line.starts_with('#'));
    let more = more.map(|line| line.split('\t').map(String::from).collect());
    let (vectors, pair) =
        (vectors::rows("pasted.tsv"), |row: Vec<String>| (row[0].clone(), row[1].clone()));
    assert!(!vectors.is_empty());
    vectors.into_iter().chain(more).map(pair).collect()
}

fn canonical(text: &str) -> Result<String, Error> {
    text.parse::<Value>().map(|value| value.to_string())
}

fn is_expected(text: &str, expected: &str) -> bool {
    match (canonical(text), expected.strip_prefix("error")) {
        (Ok(got), None) => got == expected,
        (Err(error), Some(detail)) => {
            let marked = &text[error.span().unwrap()];
            match detail.strip_prefix(": ").and_then(|detail| detail.split_once(" @")) {
                Some((reason, place)) => {
                    error.to_string().contains(reason) && marked == place.trim()
                }
                None => names_flaw(text, error.kind()) != Some(false),
            }
        }
        _ => false,
    }
}

#[test]
fn every_form_is_read_or_is_refused_at_its_place() {
    let failure = |(text, expected): (String, String)| {
        let got = canonical(&text).unwrap_or_else(|error| error.marked(&text).to_string());
        (!is_expected(&text, &expected))
            .then(|| format!("{text}\n  expected {expected}\n  got {got}"))
    };
    let failures: Vec<_> = rows().into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} rows fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn the_macro_reads_every_vector_alike() {
    for row in vectors::rows("pasted.tsv") {
        let value = read_text(&row[0], Dialect::Rust, |parsed| parsed.value());
        let kind = |result: Result<String, Error>| result.map_err(|error| error.kind());
        let got = value.map(|value| value.to_string());
        assert_eq!(kind(got), kind(canonical(&row[0])), "{}", row[0]);
    }
}

#[test]
fn spaces_quotes_labels_and_endings_change_nothing() {
    for (text, expected) in rows().into_iter().filter(|row| !row.1.starts_with("error")) {
        let mut variants = vec![
            text.replace(',', " ,\r\n\t").replace('<', " < ").replace('>', " > "),
            text.replace(", ", ",").replace(" >", ">"),
            format!("\u{feff}\u{a0}{text} \r\n"),
        ];
        // No space or line break may split these.
        if ["<< ", ">> 2", "->", "// tCsA"].iter().any(|symbol| text.contains(symbol)) {
            variants.drain(..2);
        }
        // These end with what follows a layout, or start with what precedes one.
        if !text.ends_with([':', '=', ';', ',', '.', '&']) && !text.contains("//") {
            variants.extend([format!("`{text}`"), format!("“{text}”."), format!("{text};")]);
        }
        if !text.starts_with([' ', 't']) && !text.contains(" = ") && !text.contains("// t") {
            variants.push(format!("auto tile = {text}"));
        }
        for variant in variants {
            assert_eq!(canonical(&variant).as_ref(), Ok(&expected), "{variant}");
        }
    }
}

#[test]
fn forms_from_bug_reports() {
    let failure = |row: Vec<String>| {
        let got = canonical(&row[0]).unwrap_or_else(|error| error.marked(&row[0]).to_string());
        let is_right = row[1].split('|').any(|answer| is_expected(&row[0], answer));
        (!is_right).then(|| format!("{}\n  expected {}\n  got {got}", row[0], row[1]))
    };
    let rows = vectors::rows("reports-2.tsv");
    assert!(!rows.is_empty());
    // A tiled copy needs the atoms' names, so the program's tests have those rows.
    let rows = rows.into_iter().filter(|row| !row[0].contains("make_tiled"));
    let failures: Vec<_> = rows.filter_map(failure).collect();
    assert!(failures.is_empty(), "{} rows fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn a_named_tool_gives_text_its_own_meaning() {
    for (tool, text, expected) in [
        (Tool::Mojo, "((3, 5):(-1, 1))", "(3,5):(?,1)"),
        (Tool::Mojo, "zipped_divide(((4, 4):(4, 1)), (4:2))", "((2,2),(2,2)):((8,1),(4,2))"),
        (Tool::CuteDsl, "(64,32) o (8,4):(1@0,1@1)", "origin(64,32) o (8,4):(1@0,1@1)"),
        (Tool::Cute, "(_6,_7):(_1,_6) o (_1,_1) o (_3,_2):(_1@0,_1@1)", "origin(7) o (3,2):(1,6)"),
        (
            Tool::CuteDsl,
            "S<3,4,3> o 0 o (8,64):(64,1)",
            "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)",
        ),
        (
            Tool::CuteDsl,
            "S<2,5,2> o 0 o (32,4):(1,32)",
            "Sw<2,5,2> o smem_ptr[32b] o (32,4):(1,32)",
        ),
        (Tool::CuteDsl, "S<3,3,3> o 0 o (8,64):(64,1)", "Sw<3,3,3> o 0 o (8,64):(64,1)"),
        (Tool::CuteDsl, "ptr<f16, smem> o S<3,4,3> o 0 o 512:1", "Sw<3,4,3> o 0 o 512:1"),
        (Tool::CuteDsl, "recast_layout(32, 8, make_layout((16, 3)))", "(4,3):(1,4)"),
        (Tool::CuteDsl, "(16)", "(16)"),
        (Tool::CuteDsl, "5 o (4,8):(1,4)", "origin(5) o (4,8):(1,4)"),
        (Tool::TensorLayouts, "make_ordered_layout((2,3,4), (2,0,1))", "(2,3,4):(4,8,1)"),
        (Tool::PyCute, "5:(1, 1)", "5:1@0+1@1"),
        (Tool::FlyDsl, "(4,?):(1E0,?E1)", "(4,?):(1@0,?@1)"),
        (Tool::PyCute, "slice_((0, None), Layout((3, 5)))", "(5):(3)"),
    ] {
        assert_eq!(
            tool.read::<Value>(text).map(|value| value.to_string()).as_deref(),
            Ok(expected)
        );
    }
    // Nothing shows the width of these elements.
    assert!(Tool::CuteDsl.read::<Value>("S<3,4,3> o 0 o 512:1").is_err());
}

#[test]
fn comments_and_colours_of_several_lines_are_skipped() {
    for text in [
        "using L = Layout<Shape <_4, // 4 rows, the warp's\n _8>, /* 99999999999999999999 */\n Stride<_8,_1>>; // (M,N)",
        "import cutlass.cute as cute\nrows = 32 // 8  # it's 4\nl = cute.make_layout(\n  (rows, 8),  # (M, N)\n  stride=(8, 1),\n)\n",
        "/* tile:\n * (4,8):(8,1) */",
        "# tile: (4,8):\n#   (8,1)  # row-major",
        r"\033[1;32msA\033[0m: \x1b[0m(4,8):(8,1)",
        "```cpp\nLayout<Shape<_4,_8>, Stride<_8,_1>>\n```",
        "\x1b[32m[INFO]\x1b[0m \x1b[1m(4,8):(8,1)\x1b[m",
        &format!("ptr[32b](0x70) o (_4,_8):(_8,_1):\n{}", " 1.00e+00".repeat(4000)),
    ] {
        assert_eq!(canonical(text).as_deref(), Ok("(4,8):(8,1)"), "{text}");
    }
}

#[test]
fn a_whole_program_gives_the_last_value_that_it_shows_or_defines() {
    for text in [
        "#include <cute/tensor.hpp>\n#define ROWS 4\nusing namespace cute;\nint main()\n{\n  \
         auto l = make_layout(make_shape(ROWS, 8), LayoutRight{});\n  static_assert(ROWS == 4);\n  \
         std::cout << \"l: \" << l << std::endl;\n  return 0;\n}",
        "template <class T, int N = 2>\nstruct Traits {\n  static constexpr int K = 9 > 8 ? 8 : 9;\n  \
         using L = Layout<Shape<_4, Int<K>>, Stride<Int<K>, _1>>;\n};",
        "import cutlass.cute as cute\n\n@cute.jit\ndef show():\n    \"\"\"It's a tile.\"\"\"\n    \
         l = cute.make_layout((4, 8), stride=(8, 1))\n    print(f\"(#1) l = {l}!\")\n\n\
         if __name__ == '__main__':\n    show()",
        "l = cute.make_layout((8 // 2, 8), stride=(8, 1))\ncute.printf(\"l: {}\\n\", l)",
        "from tensor_layouts import *\nreplace(Layout((2, 8), (2, 1)), 0, Layout(4, 8))",
        "l = Layout((8, 4))\nprint(f\"{l}\")\nl = Layout((l[1].shape, 8), (8, 1))",
        ">>> rows = 4\n>>> Layout((rows, 8),\n...        (8, 1))",
        "%r = cute.coalesce(%l)\n  : (!cute.layout<\"8:1\">)\n  -> <\"(4,8):(8,1)\">",
        "-> !cute.layout<\"(4,8):(8,1)\">",
        "(_4,_8):(_8,_1)\n      0    1\n    +----+----+\n 0  |  0 |  1 |",
    ] {
        assert_eq!(canonical(text).as_deref(), Ok("(4,8):(8,1)"), "{text}");
    }
}

#[test]
fn a_program_is_refused_where_its_value_would_be_a_guess() {
    for (text, marked) in [
        ("m = 4\nif wide:\n  m = 8\nLayout(m)", "if"),
        ("m = 4\ntry:\n  m = 8\nexcept:\n  m = 2\nLayout(m)", "try"),
        ("m = 4\nwith context:\n  m = 8\nLayout(m)", "with"),
        ("m = 4\nm >>= 1\nLayout(m)", "m"),
        ("s = [4, 8]\ns[0] = 2\nLayout(s)", "s"),
        ("s = [4, 8]\ns.reverse()\nLayout(s)", "s"),
        ("b = 2\na = b = 4\nLayout(b)", "a"),
        ("m = 4\ndef f(m):\n  print(Layout(m))", "m"),
        ("m = 4\ndef f():\n  m = 8\nprint(Layout(m))", "m"),
        ("int m = 4;\n{\n  int m = 8;\n}\nmake_layout(m)", "m"),
        ("#define M 4\n#ifndef M\n#define M 8\n#endif\nmake_shape(M)", "M"),
        ("#if A\r\nint m = 4;\r\n#else\r\nint m = 8;\r\n#endif\r\nmake_shape(m)", "int"),
        ("#define N 4 + 4\nLayout<Int<N * 2>>", "N"),
        ("n = 7\nmake_layout(n / 2 * 2)", "n / 2"),
        ("m = 4\nassert m < 8\nm = 8\nassert m > 4\nLayout(m)", "assert"),
        ("int m = 4; bool a = m < 8; m = 8; bool b = m > 4; make_shape(m)", "bool"),
        ("n = 128\nm = n // k\nmake_layout(m)", "//"),
        ("k = 2\nm = 128 // (k * 2)\nmake_layout(m)", "//"),
    ] {
        let error = canonical(text).expect_err(text);
        assert_eq!(&text[error.span().unwrap()], marked, "{text}");
    }
}

#[test]
fn names_that_double_at_each_step_are_refused_at_once() {
    let text = format!("a = 1; {} make_shape(a)", "a = a * a; ".repeat(28));
    assert!(matches!(
        canonical(&text).unwrap_err().kind(),
        ErrorKind::TextTooLong | ErrorKind::TextTooDeep
    ));
}

#[test]
fn the_elements_after_a_heading_are_skipped() {
    for text in [
        "ptr[32b](0x7ffc5016) o (_2,_2):(_1,_2):\n  1.00e+00  -3.50e-01\n  nan  4.00e+00\n",
        "tensor(raw_ptr(0x0a5f1d50: f32, generic, align<4>) o (2,2):(1,2), data=\n [[ 1.0, 2.0, ],\n [ 3.0, 4.0, ]])",
    ] {
        assert_eq!(canonical(text).unwrap(), "(2,2):(1,2)");
    }
    assert_eq!(canonical("ptr[32b](0x7ffc5016) o (_2,_2):\n(_2,_1)").unwrap(), "(2,2):(2,1)");
}

#[test]
fn a_swizzled_pointer_keeps_the_address_bits_that_the_swizzle_reads() {
    let swizzle: layout_dsl::Swizzle = "Sw<3,4,3>".parse().unwrap();
    for address in (0x7f00_0000..0x7f00_0800).step_by(0x52) {
        let text = format!("Sw<3,4,3>_smem_ptr[16b]({address:#x}) o (_8,_64):(_64,_1)");
        let (layout, base) = (text.parse::<Layout>().unwrap(), address / 1024 * 1024);
        for (row, column) in [(0, 0), (1, 0), (3, 9), (7, 63)] {
            let wanted = swizzle.apply(address + 2 * (row * 64 + column));
            assert_eq!(base + 2 * layout.signed_at([row as usize, column as usize]), wanted);
        }
    }
}

#[test]
fn a_bare_unknown_prints_back_and_is_refused_where_its_value_is_needed() {
    let text = "cute::Layout<cute::tuple<int, cute::C<8>>, cute::tuple<cute::C<8>, cute::C<1>>>";
    assert_eq!(canonical(&format!("get<1>({text})")).unwrap(), "8:1");
    assert_eq!(canonical(&format!("size({text})")).unwrap_err().kind(), ErrorKind::NeedsValue);
    assert_eq!(text.parse::<Layout>().unwrap_err().kind(), ErrorKind::NeedsValue);
}

#[test]
fn text_that_is_cut_off_inside_brackets_is_refused() {
    for (text, _) in rows().into_iter().filter(|(text, _)| !text.contains("data=")) {
        for cut in text.char_indices().map(|(end, _)| &text[..end]) {
            let count = |brackets: [char; 4]| cut.matches(brackets).count();
            if count(['(', '<', '[', '{']) > count([')', '>', ']', '}']) {
                assert!(canonical(cut).is_err(), "{cut}");
            }
        }
    }
}

#[test]
fn mangled_text_gets_a_result_or_a_place() {
    let (rows, mut rng) = (rows(), Rng::with_seed(6));
    let pieces = |text: &str| -> Vec<String> {
        text.split_inclusive(|c: char| !c.is_alphanumeric()).map(String::from).collect()
    };
    for _ in 0..5000 {
        let [mut text, other] = [(); 2].map(|()| pieces(&rng.choice(&rows).unwrap().0));
        let (at, from) = (rng.usize(..text.len()), rng.usize(..other.len()));
        let (end, to) =
            (text.len().min(at + rng.usize(..4)), other.len().min(from + rng.usize(..4)));
        text.splice(at..end, other[from..to].iter().cloned());
        let text = text.concat();
        let named = rng.choice(Tool::ALL).unwrap().read::<Value>(&text).err();
        for error in canonical(&text).err().into_iter().chain(named) {
            assert!(error.span().is_some_and(|span| text.get(span).is_some()), "{text}: {error}");
        }
    }
}

#[test]
fn deep_nesting_is_refused_and_the_largest_type_is_read() {
    let deep = format!("{}_1{}", "Shape<".repeat(600), ">".repeat(600));
    assert_eq!(canonical(&deep).unwrap_err().kind(), ErrorKind::TextTooDeep);
    let tuple = format!("cute::tuple<{}>", ["cute::tuple<cute::C<2> >"; 32].join(", "));
    let layout: Layout = format!("cute::Layout<{tuple}, {tuple} >").parse().unwrap();
    assert_eq!((layout.rank(), layout.size()), (32, 1 << 32));
}

#[test]
fn source_of_any_depth_fits_the_stack_of_a_thread() {
    let forms = [
        ("max(", ", 1)"),
        ("print(", ")"),
        ("Layout(", ")"),
        ("size<0>(", ")"),
        ("cute.get((1,), mode=", ")"),
        ("sizeof(uint_bit_t<", ">)"),
        ("", ".layout()"),
        ("", "[-1]"),
    ];
    let read_all = move || {
        for (open, close) in forms {
            let nested =
                |depth| format!("{}Int<size(8:1) + 0>{}", open.repeat(depth), close.repeat(depth));
            for depth in [19, 38, 59] {
                let _ = canonical(&nested(depth));
            }
            assert_eq!(
                canonical(&nested(70)).unwrap_err().kind(),
                ErrorKind::TextTooDeep,
                "{open}{close}"
            );
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn a_script_refuses_a_definition_that_it_would_drop() {
    for text in ["if (wide) m = 8;", "if wide: m = 8", "else: m = 8", "s[0] = 2", "#else\n"] {
        let read = statements(text, None, &mut [Token::BLANK; 16], &mut |_| {});
        assert!(read.unwrap_err().to_string().contains("a plain definition"), "{text}");
    }
    let halved = statements("half = size(l) // k", None, &mut [Token::BLANK; 16], &mut |_| {});
    assert!(halved.unwrap_err().to_string().contains("may be either"));
}
