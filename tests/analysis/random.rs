//! Seeded layouts.

use fastrand::Rng;
use layout_dsl::analysis::{Access, Hardware};
use layout_dsl::{Layout, Swizzle};

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub(crate) fn swizzle(rng: &mut Rng) -> Swizzle {
    let bits = rng.u32(0..4);
    let shift = rng.i32(0..3) + bits as i32;
    Swizzle::new(bits, rng.u32(0..4), if rng.u8(..6) == 0 { -shift } else { shift }).unwrap()
}

/// A small layout that may be compact, gapped, interleaved, reversed, broadcast or swizzled.
pub(crate) fn layout(rng: &mut Rng) -> Layout {
    let extents: Vec<_> =
        (0..rng.usize(1..5)).map(|_| pick(rng, &[1, 2, 2, 3, 4, 4, 5, 8])).collect();
    let mut order: Vec<_> = (0..extents.len()).collect();
    rng.shuffle(&mut order);
    let (mut strides, mut next, odd) = (vec![0_i64; extents.len()], 1, rng.u8(..4));
    for leaf in order {
        strides[leaf] = match rng.u8(..4) < odd {
            true => pick(rng, &[0, -next, 2 * next, next + 1, next - 1, 2, 3, 5, 7, 12]),
            false => next,
        };
        next = strides[leaf].abs().max(1) * extents[leaf];
    }
    let plain = Layout::flat(&extents, &strides).unwrap();
    match rng.u8(..3) {
        0 => plain.swizzled(swizzle(rng), pick(rng, &[0, 0, 0, 1, 4, 16, -3])).unwrap(),
        _ => plain,
    }
}

/// The prime factors of `number`.
fn factors(mut number: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let largest = number;
    for prime in 2..=largest {
        while number % prime == 0 {
            found.push(prime);
            number /= prime;
        }
    }
    found
}

/// A row-major tile of `rows` by `columns` and its element width.
pub(crate) struct Tile {
    pub(crate) rows: i64,
    pub(crate) columns: i64,
    pub(crate) element_bits: u32,
}

impl Tile {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let (rows, columns) = (pick(rng, &[8, 12, 16, 32]), pick(rng, &[16, 24, 32, 40, 64]));
        Self { rows, columns, element_bits: pick(rng, &[4, 8, 16, 16, 32, 32, 64]) }
    }

    pub(crate) fn padded(&self, padding: i64) -> Layout {
        Layout::flat(&[self.rows, self.columns], &[self.columns + padding, 1]).unwrap()
    }

    /// Vectors along the rows, with the other factors of the tile dealt to threads and values.
    pub(crate) fn access(&self, rng: &mut Rng) -> Access {
        let bits = pick(rng, &[8, 16, 32, 32, 64, 128, 128])
            .clamp(self.element_bits, 8 * self.element_bits);
        let length = i64::from(bits / self.element_bits);
        let mut leaves = Vec::new();
        for (size, mut stride) in [(self.rows, 1), (self.columns / length, self.rows * length)] {
            let mut extents = factors(size);
            rng.shuffle(&mut extents);
            for extent in extents {
                leaves.push((extent, if rng.u8(..16) == 0 { 0 } else { stride }));
                stride *= extent;
            }
        }
        if rng.bool() {
            rng.shuffle(&mut leaves);
        }
        let (threads, values) = leaves.split_at(rng.usize(leaves.len() / 2..=leaves.len()));
        let mode = |leaves: &[(i64, i64)]| {
            let (extents, strides): (Vec<_>, Vec<_>) = leaves.iter().copied().unzip();
            Layout::flat(&extents, &strides).unwrap()
        };
        let values = [&[(length, self.rows)], values].concat();
        let tv = Layout::from_modes(&[mode(threads), mode(&values)]).unwrap();
        let hardware = match pick(rng, Hardware::ALL) {
            Hardware::Cdna3Write if bits < 128 => Hardware::Nvidia,
            hardware => hardware,
        };
        Access::new(&tv, bits, hardware)
    }
}
