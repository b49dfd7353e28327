//! The same offset functions in each form that is compared.

use std::collections::HashSet;
use std::fmt::Write;

use layout_dsl::Layout;

/// Two operands and their composition.
pub(crate) struct Case([Layout; 3]);

/// Different compositions of four-leaf layouts, with power-of-two extents and permuted strides.
pub(crate) fn cases(count: usize) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut layout = || {
        let (extents, mut order) = ([(); 4].map(|()| 2 << random.u32(0..4)), [0, 1, 2, 3]);
        random.shuffle(&mut order);
        Layout::ordered(&extents.into(), &order.into()).unwrap()
    };
    let mut seen = HashSet::new();
    std::iter::repeat_with(|| (layout(), layout()))
        .filter(|(a, b)| b.size() <= a.size())
        .filter_map(|(a, b)| Some(Case([a, b, a.composition(&b).ok()?])))
        .filter(|case| seen.insert(case.0[2].coalesce()))
        .take(count)
        .collect()
}

/// A Rust source with `items` and an exported function of `i` for each case.
fn rust(
    cases: &[Case],
    items_and_body: impl Fn(usize, &[Layout; 3]) -> (String, String),
) -> String {
    cases.iter().enumerate().fold(String::new(), |mut source, (n, case)| {
        let (items, body) = items_and_body(n, &case.0);
        writeln!(
            source,
            "{items}\n#[unsafe(no_mangle)] pub fn f{n}(i: usize) -> usize {{ {body} }}"
        )
        .unwrap();
        source
    })
}

/// The arithmetic as one would write it, leaf by leaf.
pub(crate) fn plain(cases: &[Case]) -> String {
    rust(cases, |_, [.., result]| {
        let (mut terms, mut weight) = (Vec::new(), 1);
        for (position, leaf) in result.leaves().enumerate() {
            let modulo = if position + 1 < result.leaf_count() {
                format!(" % {}", leaf.extent)
            } else {
                String::new()
            };
            terms.push(format!("i / {weight}{modulo} * {}", leaf.stride));
            weight *= leaf.extent;
        }
        (String::new(), terms.join(" + "))
    })
}

pub(crate) fn written(cases: &[Case]) -> String {
    rust(cases, |_, [a, b, _]| {
        (String::new(), format!("layout_dsl::layout!(composition({a}, {b})).at_index(i)"))
    })
}

pub(crate) fn named(cases: &[Case]) -> String {
    rust(cases, |n, [a, b, _]| {
        let items = format!("layout_dsl::layout! {{ type A{n} = {a}; type B{n} = {b}; }}");
        (items, format!("layout_dsl::layout!(composition(A{n}, B{n})).at_index(i)"))
    })
}

pub(crate) fn declared(cases: &[Case]) -> String {
    rust(cases, |n, [a, b, _]| {
        let items =
            format!("type A{n} = {a}; type B{n} = {b}; type C{n} = composition(A{n}, B{n});");
        (format!("layout_dsl::layout! {{ {items} }}"), format!("C{n}::new().at_index(i)"))
    })
}

/// The same from a second macro call, which cannot see the operands.
pub(crate) fn declared_apart(cases: &[Case]) -> String {
    declared(cases).replace("; type C", "; } layout_dsl::layout! { type C")
}

pub(crate) fn cute(cases: &[Case]) -> String {
    let cute_type = |layout: &Layout| {
        let list = |tuple: layout_dsl::IntTuple| {
            tuple.leaves().map(|n| format!("Int<{n}>")).collect::<Vec<_>>().join(",")
        };
        format!("Layout<Shape<{}>,Stride<{}>>{{}}", list(layout.shape()), list(layout.stride()))
    };
    let mut source = String::from("#include <cute/layout.hpp>\nusing namespace cute;\n");
    for (n, Case([a, b, _])) in cases.iter().enumerate() {
        let (a, b) = (cute_type(a), cute_type(b));
        writeln!(
            source,
            "extern \"C\" size_t f{n}(size_t i) {{ return composition({a}, {b})(i); }}"
        )
        .unwrap();
    }
    source
}

/// A swizzled table of `rows` x 1024 offsets.
pub(crate) fn table(rows: usize) -> String {
    format!(
        "layout_dsl::layout! {{ pub type T = tile_to_shape(Sw<3,3,3> o (8,64):(64,1), ({rows},1024)); }}\n\
         pub static TABLE: [u32; T::SIZE] = layout_dsl::offsets!(u32, T);\n"
    )
}

/// Offsets in a run-time matrix under a static tile, through `layout!` and as one would write them.
pub(crate) const MIXED: [(&str, &str); 2] = [
    (
        "by hand",
        "#[unsafe(no_mangle)] pub fn matrix(v: &[usize; 3], r: usize, c: usize) -> usize { r * v[2] + c }
        #[unsafe(no_mangle)] pub fn tiles(v: &[usize; 3], r: usize, c: usize, i: usize, j: usize) -> usize {
            (i * 128 + r) * v[2] + j * 64 + c
        }
        #[unsafe(no_mangle)] pub fn threads(v: &[usize; 3], t: usize, k: usize) -> usize {
            (t / 8 + k / 8 * 16) * v[2] + t % 8 * 8 + k % 8
        }",
    ),
    (
        "layout!",
        "layout_dsl::layout! {
            type Matrix = (?m,?n):(?ld,1);
            type Tiles = flat_divide((?m,?n):(?ld,1), <128,64>);
            type Threads = get(zipped_divide((?m,?n):(?ld,1), <128,64>), 0) o ((8,16),(8,8)):((1024,1),(128,16));
        }
        #[unsafe(no_mangle)] pub fn matrix(v: &Matrix, r: usize, c: usize) -> usize { v.at([r, c]) }
        #[unsafe(no_mangle)] pub fn tiles(v: &Tiles, r: usize, c: usize, i: usize, j: usize) -> usize {
            v.at([r, c, i, j])
        }
        #[unsafe(no_mangle)] pub fn threads(v: &Threads, t: usize, k: usize) -> usize { v.at([t, k]) }",
    ),
];
