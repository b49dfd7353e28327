//! Seeded layouts of every kind that the emitter takes.

use fastrand::Rng;
use layout_dsl::{Layout, SymbolicLayout};

/// How far strides reach.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strides {
    Small,
    Signed,
    /// Offsets on either side of 2^31 and 2^32, and far beyond.
    Huge,
}

fn mode(rng: &mut Rng, leaves: &mut impl Iterator<Item = (String, String)>) -> (String, String) {
    let count = rng.usize(1..=3);
    let (extents, strides): (Vec<_>, Vec<_>) = leaves.take(count).unzip();
    match extents.len() {
        1 if rng.u8(..8) > 0 => (extents.concat(), strides.concat()),
        _ => (format!("({})", extents.join(",")), format!("({})", strides.join(","))),
    }
}

fn nest(rng: &mut Rng, leaves: Vec<(String, String)>) -> String {
    let (mut leaves, mut modes) = (leaves.into_iter(), Vec::new());
    while leaves.len() > 0 {
        modes.push(mode(rng, &mut leaves));
    }
    let (shape, stride): (Vec<_>, Vec<_>) = modes.into_iter().unzip();
    let swizzle = match rng.u8(..3) {
        0 => {
            let (bits, sign) = (rng.i32(1..=3), if rng.u8(..4) == 0 { -1 } else { 1 });
            let base = if rng.u8(..8) == 0 { rng.i32(24..34) } else { rng.i32(0..=3) };
            let offset = *rng.choice(&[0, 0, 0, 0, 8, 37, 64, -5]).unwrap();
            format!("Sw<{bits},{base},{}> o {offset} o ", sign * (bits + rng.i32(0..=2)))
        }
        _ => String::new(),
    };
    format!("{swizzle}({}):({})", shape.join(","), stride.join(","))
}

/// At most 512 coordinates. Half have strides that fit together, which is what simplifies.
fn leaves(rng: &mut Rng, strides: Strides) -> Vec<(i64, i64)> {
    let choices: &[i64] = if rng.bool() { &[1, 2, 2, 4, 4, 8] } else { &[1, 2, 3, 4, 5, 6, 8, 12] };
    let (mut leaves, mut size) = (Vec::new(), 1);
    for _ in 0..rng.usize(1..=7) {
        let extent = *rng.choice(choices).unwrap();
        if size * extent <= 512 {
            size *= extent;
            leaves.push((extent, rng.i64(0..40)));
        }
    }
    if rng.bool() {
        let (mut order, mut stride) = (Vec::from_iter(0..leaves.len()), 1);
        if rng.bool() {
            rng.shuffle(&mut order);
        }
        for leaf in order {
            stride *= *rng.choice(&[1, 1, 1, 1, 2, 3]).unwrap();
            leaves[leaf].1 = if rng.u8(..8) == 0 { 0 } else { stride };
            stride *= leaves[leaf].0;
        }
    }
    for (_, stride) in &mut leaves {
        if strides == Strides::Huge && rng.u8(..3) == 0 {
            *stride = (*stride << *rng.choice(&[22, 25, 27, 40]).unwrap()) + rng.i64(0..2);
        }
        if strides != Strides::Small && rng.u8(..5) == 0 {
            *stride = -*stride;
        }
    }
    leaves
}

pub(crate) fn layout(rng: &mut Rng, strides: Strides) -> Layout {
    let leaves = leaves(rng, strides).into_iter().map(|(n, d)| (n.to_string(), d.to_string()));
    nest(rng, leaves.collect()).parse().unwrap()
}

/// A layout with the run-time extents `?m` and `?n` and the stride `?ld`, or some of them.
pub(crate) fn symbolic(rng: &mut Rng) -> SymbolicLayout {
    let leaves = leaves(rng, Strides::Signed).into_iter().take(4).map(|(extent, stride)| {
        let extents = ["?m", "?n", "ceil_div(?m,4)", "ceil_div(?n,3)"];
        let extent = extents.get(rng.usize(..10)).map_or(extent.to_string(), |&text| text.into());
        let input = ["*?ld", "*?ld", "*?m"].get(rng.usize(..7)).unwrap_or(&"");
        (extent, format!("{stride}{input}"))
    });
    let leaves = leaves.collect();
    nest(rng, leaves).parse().unwrap()
}

pub(crate) fn any_strides(rng: &mut Rng) -> Strides {
    *rng.choice(&[Strides::Small, Strides::Signed, Strides::Huge]).unwrap()
}
