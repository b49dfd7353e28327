//! Operations on whole tensors, against loops over their elements.

mod copy;
mod elementwise;
mod packed;
#[allow(dead_code, reason = "the tests of tensors use the rest")]
#[path = "../tensor/random.rs"]
mod random;
#[cfg(feature = "rayon")]
mod threads;
mod typed;

use fastrand::Rng;
use layout_dsl::Layout;

/// Extents whose product is at most `limit`, and that cut tiles and runs in many ways.
fn extents(limit: i64, rng: &mut Rng) -> Vec<i64> {
    const EXTENTS: [i64; 14] = [1, 2, 2, 3, 4, 4, 8, 8, 17, 32, 70, 130, 300, 4200];
    let mut extents = Vec::from_iter((0..rng.usize(1..7)).map(|_| rng.choice(EXTENTS).unwrap()));
    while extents.iter().product::<i64>() > limit {
        extents.remove(0);
    }
    extents
}

/// Two one-to-one layouts of one size, which mostly have the same leaves.
fn pair(rng: &mut Rng) -> [Layout; 2] {
    let mut extents = extents(if rng.u8(..8) == 0 { 25_000 } else { 4200 }, rng);
    let from = random::distinct(&extents, rng);
    if rng.u8(..8) == 0 {
        rng.shuffle(&mut extents);
    }
    [from, if rng.u8(..8) == 0 { from } else { random::distinct(&extents, rng) }]
}
