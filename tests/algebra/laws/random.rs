//! Random operands, and the loop that tries a law on them.

use std::str::FromStr;

use fastrand::Rng;
use layout_dsl::{Error, IntTuple, Layout, Swizzle, Tiler};

const HUGE: [i64; 9] = [
    (1 << 31) - 1,
    1 << 31,
    1 << 32,
    3_037_000_499,
    1 << 61,
    (1 << 62) - 1,
    1 << 62,
    i64::MAX - 1,
    i64::MAX,
];

pub(super) struct Random {
    pub(super) rng: Rng,
    /// Whether to give numbers near 2^63, empty tuples and 32 leaves.
    pub(super) extreme: bool,
    /// The operands of the current case.
    given: Vec<String>,
}

/// The cases of a usual run. Longer runs start with the same ones.
const CASES: usize = 400;

/// Tries `law`, which gives `None` where the operation refuses, on small and on extreme operands.
///
/// `floors` are the percentages of the first [`CASES`] that are accepted, as measured and rounded
/// down. Each case has a seed of its own, so an operation that accepts more never lowers them.
#[track_caller]
pub(super) fn check(floors: [usize; 2], law: impl Fn(&mut Random) -> Option<()>) {
    let cases = std::env::var("LAYOUT_LAW_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let rates = [false, true].map(|extreme| {
        let (mut seeds, mut refused) = (Rng::with_seed(7), 0);
        for case in 0..cases {
            let held = law(&mut Random { rng: seeds.fork(), extreme, given: vec![] });
            refused += usize::from(held.is_none() && case < CASES);
        }
        (CASES - refused) * 100 / CASES
    });
    assert!(
        rates.iter().zip(floors).all(|(&rate, floor)| rate >= floor),
        "{rates:?} percent of the cases were accepted, below the floors {floors:?}"
    );
}

impl Drop for Random {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("operands: {}", self.given.join("   "));
        }
    }
}

impl Random {
    pub(super) fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Reads `text`, and notes it for the report of a failure.
    pub(super) fn read<T: FromStr>(&mut self, text: String) -> Option<T> {
        self.given.push(text);
        let value = self.given.last()?.parse().ok();
        if value.is_none() {
            self.given.pop();
        }
        value
    }

    /// The result of what only a limit can refuse, and so never does for small operands.
    #[track_caller]
    pub(super) fn unless_extreme<T>(&self, result: Result<T, Error>) -> Option<T> {
        if self.extreme { result.ok() } else { Some(result.unwrap()) }
    }

    /// One of `usual`, or now and then in an extreme run a huge number.
    pub(super) fn number(&mut self, usual: &[i64]) -> i64 {
        if self.extreme && self.one_in(5) { self.pick(&HUGE) } else { self.pick(usual) }
    }

    /// [`number`](Self::number), as an operand of its own.
    pub(super) fn int(&mut self, usual: &[i64]) -> i64 {
        let number = self.number(usual);
        self.given.push(number.to_string());
        number
    }

    /// A nesting of `count` leaves, each written `#`.
    fn nesting(&mut self, count: usize) -> String {
        if count == 1 && !self.one_in(6) {
            return "#".into();
        }
        let (mut modes, mut left) = (vec![], count);
        while left > 0 {
            let taken = if self.one_in(3) { self.rng.usize(1..=left) } else { 1 };
            modes.push(self.nesting(taken));
            left -= taken;
        }
        format!("({})", modes.join(","))
    }

    fn extents(&mut self) -> Vec<i64> {
        match self.rng.u8(..24) {
            0 if self.extreme => vec![],
            1 | 2 if self.extreme => {
                (0..self.rng.u8(29..=32)).map(|_| self.pick(&[1, 2, 2, 4])).collect()
            }
            _ => (0..self.pick(&[1, 2, 2, 3, 3, 4]))
                .map(|_| self.number(&[1, 2, 2, 2, 3, 4, 4, 6]))
                .collect(),
        }
    }

    /// Tiny strides, or those of a compact layout in any order, with a few gaps, zeros and signs.
    fn strides(&mut self, extents: &[i64], signed: bool) -> Vec<i64> {
        let (mut order, mut strides): (Vec<_>, _) =
            ((0..extents.len()).collect(), extents.to_vec());
        self.rng.shuffle(&mut order);
        let (tiny, mut span) = (self.one_in(3), 1_i64);
        for i in order {
            strides[i] = match self.rng.u8(..12) {
                _ if tiny => self.number(&[0, 1, 1, 2, 2, 3, 4, 5, 6, 8]),
                0 => 0,
                1 => span.saturating_add(1),
                2 => span.saturating_mul(self.number(&[2, 3])),
                _ => span,
            };
            span = span.max(strides[i].saturating_mul(extents[i]));
            if signed && self.one_in(8) {
                strides[i] = -strides[i];
            }
        }
        strides
    }

    fn layout_text(&mut self, signed: bool, bases: &[&str]) -> String {
        let extents = self.extents();
        let (nesting, strides) = (self.nesting(extents.len()), self.strides(&extents, signed));
        let strides = strides.iter().map(|stride| format!("{stride}{}", self.pick(bases)));
        format!("{}:{}", fill(&nesting, &extents), fill(&nesting, strides))
    }

    /// The first that parses.
    fn first<T: FromStr>(&mut self, text: impl Fn(&mut Self) -> String) -> T {
        loop {
            let text = text(self);
            if let Some(value) = self.read(text) {
                return value;
            }
        }
    }

    pub(super) fn shape(&mut self) -> IntTuple {
        self.first(|random| {
            let extents = random.extents();
            fill(&random.nesting(extents.len()), extents)
        })
    }

    /// Without negative strides.
    pub(super) fn unsigned(&mut self) -> Layout {
        self.first(|random| random.layout_text(false, &[""]))
    }

    pub(super) fn plain(&mut self) -> Layout {
        self.first(|random| random.layout_text(true, &[""]))
    }

    /// With strides on these bases, such as `@0`.
    pub(super) fn on_bases(&mut self, bases: &[&str]) -> Layout {
        self.first(|random| random.layout_text(true, bases))
    }

    fn swizzle_text(&mut self) -> String {
        let (bits, wide) = (self.rng.i32(0..=3), if self.extreme { 30 } else { 0 });
        let base = self.rng.i32(0..=3) + self.pick(&[0, 0, wide]);
        let shift = (bits + self.rng.i32(0..=2) + self.pick(&[0, 0, wide - wide / 6]))
            * self.pick(&[1, 1, -1]);
        format!("Sw<{bits},{base},{shift}>")
    }

    pub(super) fn swizzle(&mut self) -> Swizzle {
        self.first(Self::swizzle_text)
    }

    /// On elements or on bytes.
    pub(super) fn swizzled(&mut self, signed: bool) -> Layout {
        self.first(|random| {
            let unit = random.pick(&["", "", "", "smem_ptr[4b] o ", "smem_ptr[16b] o "]);
            let inner = random.number(&[0, 0, 0, 0, 3, 8, 40])
                * if signed { random.pick(&[1, 1, -1]) } else { 1 };
            format!(
                "{} o {unit}{inner} o {}",
                random.swizzle_text(),
                random.layout_text(signed, &[""])
            )
        })
    }

    /// Plain or swizzled.
    pub(super) fn with_offsets(&mut self) -> Layout {
        if self.one_in(3) { self.swizzled(true) } else { self.plain() }
    }

    pub(super) fn any(&mut self) -> Layout {
        if self.one_in(5) {
            self.on_bases(&["@0", "@1", "@0@2", "@1@2"])
        } else {
            self.with_offsets()
        }
    }

    /// A small layout that often tiles another.
    pub(super) fn tile(&mut self) -> Layout {
        if self.one_in(3) {
            return self.plain();
        }
        self.first(|random| {
            let [a, b] = [(); 2].map(|()| random.number(&[1, 2, 2, 3, 4]));
            let [s, t] = [random.number(&[1, 1, 1, 2, 3]), random.number(&[0, 1, 2, 4, 6, 8])];
            if random.one_in(3) { format!("({a},{b}):({s},{t})") } else { format!("{a}:{s}") }
        })
    }

    /// A tiler for some leading modes of `layout`, and its entries, with `None` for `_`.
    pub(super) fn tiler(&mut self, layout: &Layout) -> Option<(Tiler, Vec<Option<Layout>>)> {
        let count = self.rng.usize(1..=layout.rank().clamp(1, 3));
        let entries: Vec<_> = (0..count).map(|_| (!self.one_in(5)).then(|| self.tile())).collect();
        let texts = entries.iter().map(|entry| entry.map_or("_".into(), |tile| tile.to_string()));
        Some((self.read(format!("<{}>", texts.collect::<Vec<_>>().join(",")))?, entries))
    }

    /// A 1-D coordinate within `layout`.
    pub(super) fn index(&mut self, layout: &Layout) -> i64 {
        let index = self.rng.i64(0..layout.size() as i64);
        self.given.push(index.to_string());
        index
    }
}

/// `nesting` with an item in place of each `#`.
fn fill(nesting: &str, items: impl IntoIterator<Item: ToString>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).chain([String::new()]);
    nesting.split('#').zip(items).map(|(before, item)| before.to_owned() + &item).collect()
}
