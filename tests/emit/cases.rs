//! The functions that every language must get right, with their results by other means.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use layout_dsl::emit::{Code, Divisor, EmitError, Expr, Indexer, IntType, Language, Target};
use layout_dsl::{IntTuple, Layout, SymbolicLayout};

use crate::laws::{VARIABLES, formula};
use crate::run_time::DERIVED;
use crate::{operators, random};

pub(crate) struct Case {
    pub(crate) what: String,
    code: Code,
    pub(crate) parameters: Vec<Expr>,
    int_type: Option<IntType>,
    pub(crate) results: &'static [&'static str],
    /// The arguments to try, of which the first varies fastest.
    pub(crate) domain: Vec<Range<i64>>,
    /// Whether [`operators::TABLE`] is one more argument.
    pub(crate) has_table: bool,
    /// Every result at every point.
    pub(crate) wanted: Vec<i64>,
}

impl Case {
    fn new(
        what: String,
        (code, results): (Code, &'static [&'static str]),
        parameters: Vec<Expr>,
        domain: Vec<Range<i64>>,
        wanted: impl Fn(&[i64]) -> Vec<i64>,
    ) -> Self {
        let wanted = points(&domain).iter().flat_map(|point| wanted(point)).collect();
        Self { what, code, parameters, int_type: None, results, domain, has_table: false, wanted }
    }

    pub(crate) fn points(&self) -> usize {
        self.wanted.len() / self.results.len()
    }

    /// A point is the 1-D coordinate of a box. Each argument has a step, a count and a first value.
    pub(crate) fn axes(&self) -> impl Iterator<Item = (i64, i64, i64)> {
        self.domain.iter().scan(1, |step, values| {
            let count = values.end - values.start;
            Some((std::mem::replace(step, *step * count), count, values.start))
        })
    }

    pub(crate) fn target(&self, language: Language) -> Target {
        self.int_type.map_or(language.into(), |only| Target::only(language, only))
    }

    pub(crate) fn source(&self, number: usize, language: Language) -> Result<String, EmitError> {
        self.code.to_function(&format!("f{number}"), &self.parameters, self.target(language))
    }
}

pub(crate) fn points(domain: &[Range<i64>]) -> Vec<Vec<i64>> {
    domain.iter().fold(vec![Vec::new()], |points, values| {
        values.clone().flat_map(|v| points.iter().map(move |p| [&p[..], &[v]].concat())).collect()
    })
}

fn whole(variables: &[Expr]) -> Vec<Range<i64>> {
    variables.iter().map(|v| v.range().unwrap()).map(|all| *all.start()..all.end() + 1).collect()
}

fn of_layout(layout: Layout, by_mode: bool) -> Case {
    let indexer = Indexer::new(layout);
    let names =
        &["a", "B", "t0", "offset", "e", "f", "g"][..if by_mode { layout.rank() } else { 1 }];
    let variables = indexer.variables(names).unwrap();
    let (code, domain) = (indexer.code(&variables).unwrap(), whole(&variables));
    Case::new(layout.to_string(), (code, &["offset"]), variables, domain, |point| {
        let coordinate =
            if by_mode { IntTuple::flat(point).unwrap() } else { IntTuple::int(point[0]) };
        vec![layout.crd2idx(&coordinate).unwrap().as_int().unwrap()]
    })
}

/// The domain for one value of each run-time integer, of the many that the code allows.
fn of_symbolic(layout: SymbolicLayout, rng: &mut Rng) -> Case {
    let (mut indexer, mut values) = (Indexer::new(layout), Vec::new());
    for name in layout.inputs() {
        let most = if name == "ld" { *rng.choice(&[9, 1 << 30]).unwrap() } else { 6 };
        indexer = indexer.with_input(name, Expr::variable(name, 1..=most).unwrap()).unwrap();
        values.push(most - rng.i64(0..6));
    }
    of_bound(layout, &indexer, &values)
}

fn of_bound(layout: SymbolicLayout, indexer: &Indexer, values: &[i64]) -> Case {
    let (bound, mut parameters) = (
        layout.bind(&Vec::from_iter(layout.inputs().zip(values.to_vec()))).unwrap(),
        indexer.variables(&["i"]).unwrap(),
    );
    let code = indexer.code(&parameters).unwrap();
    parameters.extend(indexer.inputs().map(|(_, value)| value.clone()));
    let mut domain: Vec<_> = values.iter().map(|&value| value..value + 1).collect();
    domain.insert(0, (bound.size() as i64 - 512).max(0)..bound.size() as i64);
    Case::new(
        format!("{layout} for {values:?}"),
        (code, &["offset"]),
        parameters,
        domain,
        |point| vec![bound.signed_at_index(point[0] as usize)],
    )
}

/// The rows around the lower edge of an `m` x `n` matrix in 128 x 64 tiles.
fn of_edge(m: i64, n: i64, most: i64) -> Case {
    let variable = |name, values| Expr::variable(name, values).unwrap();
    let (tile_rows, tile_columns) = ((m + 127) / 128, (n + 63) / 64);
    let names = [("r", 0..128), ("c", 0..64), ("y", 0..tile_rows), ("x", 0..tile_columns)];
    let [r, c, y, x] = names.map(|(name, values)| variable(name, values));
    let (rows, columns) = (variable("m", 1..most + 1), variable("n", 1..most + 1));
    let matrix = Indexer::new("(?m,?n):(?n,1)".parse::<SymbolicLayout>().unwrap());
    let matrix = matrix.with_input("m", &rows).unwrap().with_input("n", &columns).unwrap();
    let element = [&y * 128 + &r, &x * 64 + &c];
    let code =
        matrix.code(&element).unwrap().predicate("live", &matrix.contains(&element).unwrap());
    let last = (m - 1) % 128;
    let domain = [last..last + 2, 0..64, tile_rows - 1..tile_rows, 0..tile_columns];
    let domain = domain.into_iter().chain([m..m + 1, n..n + 1]).collect();
    let parameters = vec![r, c, y, x, rows, columns];
    Case::new(format!("{m} x {n}"), (code, &["offset", "live"]), parameters, domain, |point| {
        let (row, column) = (point[2] * 128 + point[0], point[3] * 64 + point[1]);
        vec![row * n + column, (row < m && column < n).into()]
    })
}

fn of_formulas(rng: &mut Rng) -> Case {
    let variables = VARIABLES.map(|(name, low, high)| Expr::variable(name, low..=high).unwrap());
    let domain = vec![5..8, 93..96, -2..2, 5..7];
    let points: Vec<[i64; 4]> = points(&domain).iter().map(|p| p[..].try_into().unwrap()).collect();
    let ((x, xs), (y, ys)) = (formula(rng, 4, &points), formula(rng, 3, &points));
    let between = x.at_least(2).and(&x.less_than(&y)).and(&y.less_than(99));
    let code = Code::new().value("x", &x).predicate("between", &between).value("y", &y);
    let results = (code.value("again", &x), &["x", "between", "y", "again"][..]);
    Case::new(format!("{x:?}, {y:?}"), results, variables.into(), domain, |point| {
        let at = points.iter().position(|known| known == point).unwrap();
        let (x, y) = (xs[at], ys[at]);
        vec![x, (2 <= x && x < y && y < 99).into(), y, x]
    })
}

fn of_operators(rng: &mut Rng) -> Case {
    let domain = vec![0..8, -2..2, 12..13, 3..5, 1..3];
    let points = points(&domain);
    let [(u, us), (v, vs)] = [4, 2].map(|depth| operators::formula(rng, depth, &points));
    let (test, holds) = operators::condition(rng, 2, &points);
    let code = Code::new().value("u", &u).predicate("test", &test).value("v", &v);
    let parameters = [&operators::VARIABLES[..], &[operators::table(0.into())]].concat();
    let what = format!("{u:?}, {test:?}, {v:?}");
    let case = Case::new(what, (code, &["u", "test", "v"]), parameters, domain, |point| {
        let at = points.iter().position(|known| known == point).unwrap();
        vec![us[at], holds[at].into(), vs[at]]
    });
    Case { has_table: true, ..case }
}

/// The largest dividends over `n`, and what the host prepares for it.
fn of_divisor(n: i64) -> [Case; 2] {
    let (x, divisor) =
        (Expr::variable("x", 0..1 << 31).unwrap(), Divisor::new("n", 1..1 << 31).unwrap());
    let code = Code::new().value("q", &x / divisor.value()).value("r", &x % divisor.value());
    let [multiplier, shift] = divisor.prepare(n).unwrap();
    let domain = [n, multiplier, shift].map(|value| value..value + 1);
    let host = (divisor.preparation(), &["multiplier", "shift"][..]);
    [
        Case::new(
            format!("for {n}"),
            host,
            vec![divisor.value().clone()],
            domain[..1].into(),
            |_| vec![multiplier, shift],
        ),
        Case::new(
            format!("over {n}"),
            (code, &["q", "r"]),
            [x].into_iter().chain(divisor.parameters()).collect(),
            std::iter::once((1 << 31) - 20..1 << 31).chain(domain).collect(),
            |point| vec![point[0] / n, point[0] % n],
        ),
    ]
}

pub(crate) fn cases() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        let mut rng = Rng::with_seed(5);
        let edges = [
            "1:0",
            "():()",
            "2:2147483647",
            "2:2147483648",
            "2:4294967295",
            "2:4294967296",
            "2:-2147483647",
            "2:-2147483649",
            "(2,2):(2147483647,1)",
            "(2,2):(2147483647,-2147483647)",
            "2:9223372036854775806",
            "(32,64):(100000000,1)",
            "Sw<1,31,-1> o (2,2):(1,2147483648)",
            "Sw<2,3,40> o -9 o 16:1",
            "Sw<3,4,3> o smem_ptr[16b] o 24 o (8,64):(64,1)",
        ];
        let mut cases = Vec::from(edges.map(|text| of_layout(text.parse().unwrap(), false)));
        for round in 0..240 {
            let strides = random::any_strides(&mut rng);
            let mut case = of_layout(random::layout(&mut rng, strides), round % 2 == 0);
            case.int_type = match round % 20 {
                0 | 1 => Some(IntType::I64),
                2..6 if strides == random::Strides::Small => Some(IntType::I32),
                _ => None,
            };
            cases.push(case);
        }
        for (text, int_type) in [("3:2147483647", IntType::U32), ("(3,3):(1,4)", IntType::U64)] {
            cases
                .push(Case { int_type: Some(int_type), ..of_layout(text.parse().unwrap(), false) });
        }
        for _ in 0..50 {
            cases
                .extend([of_symbolic(random::symbolic(&mut rng), &mut rng), of_formulas(&mut rng)]);
        }
        cases.extend([of_edge(1000, 300, 4096), of_edge(536_870_913, 4, i32::MAX.into())]);
        cases.extend((0..60).map(|_| of_operators(&mut rng)));
        cases.extend([1, 7, (1 << 31) - 1].into_iter().flat_map(of_divisor));
        for (text, values) in DERIVED {
            let layout = text.parse().unwrap();
            let indexers = [Indexer::new(layout), Indexer::new(layout).assume_32_bits()];
            cases.extend(indexers.map(|indexer| of_bound(layout, &indexer, values)));
        }
        let batch = DERIVED[0].0.parse().unwrap();
        cases.push(of_bound(batch, &Indexer::new(batch), &[2_000_000, 2_000_001, 2_000_002]));
        cases.push(of_bound(batch, &Indexer::new(batch).assume_32_bits(), &[1289, 1290, 1291]));
        cases
    });
    &CASES
}
