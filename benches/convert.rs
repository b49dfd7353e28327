//! Slice conversion beside the `half` and `float8` crates: `cargo bench -p layout-benches --bench convert`.

use std::hint::black_box;
use std::time::Instant;

use float8::{F8E4M3, F8E5M2};
use half::slice::HalfFloatSliceExt;
use layout_dsl::numeric::*;

/// The least time of each job in nanoseconds per element, taking turns so that load hits all alike.
fn race<const N: usize>(len: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for _ in 0..((1 << 24) / len).max(7) {
        for (job, least) in jobs.iter_mut().zip(&mut least) {
            let start = Instant::now();
            job();
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / len as f64);
        }
    }
    least
}

/// Times both directions for one format.
fn compare<T: Default + Clone, P: Default + Clone>(
    (name, peer): (&str, &str),
    weights: &[f32],
    per_element: usize,
    (encode, decode): (impl Fn(&[f32], &mut [T]), impl Fn(&[T], &mut [f32])),
    (peer_encode, peer_decode): (impl Fn(&[f32], &mut [P]), impl Fn(&[P], &mut [f32])),
) {
    let len = weights.len();
    let (mut ours, mut theirs) = (vec![T::default(); len / per_element], vec![P::default(); len]);
    let narrowing = race(
        len,
        [&mut || encode(black_box(weights), black_box(&mut ours)), &mut || {
            peer_encode(black_box(weights), black_box(&mut theirs))
        }],
    );
    let (mut our_floats, mut their_floats) = (vec![0.0; len], vec![0.0; len]);
    let widening = race(
        len,
        [&mut || decode(black_box(&ours), black_box(&mut our_floats)), &mut || {
            peer_decode(black_box(&theirs), black_box(&mut their_floats))
        }],
    );
    for (direction, [ours, theirs]) in [("to", narrowing), ("from", widening)] {
        let job = format!("f32 {direction} {name}");
        println!("{job:<24} {ours:6.3} ns  {peer:<12} {theirs:6.3} ns  {:6.2} x", theirs / ours);
    }
}

fn plain<T: Numeric, U: Numeric>(from: &[T], to: &mut [U]) {
    convert_slice(from, to, Conversion::PLAIN).unwrap();
}

/// `float8` always saturates.
fn saturating<U: Numeric>(from: &[f32], to: &mut [U]) {
    convert_slice(from, to, Conversion::SATURATING).unwrap();
}

fn each<T: Copy, U>(convert: impl Fn(T) -> U + Copy) -> impl Fn(&[T], &mut [U]) + Copy {
    move |from, to| to.iter_mut().zip(from).for_each(|(to, &from)| *to = convert(from))
}

type Loop<T, U> = fn(&[T], &mut [U]);

fn by_half<P>() -> (Loop<f32, P>, Loop<P, f32>)
where
    [P]: HalfFloatSliceExt,
{
    (|from, to| to.convert_from_f32_slice(from), |from, to| from.convert_to_f32_slice(to))
}

fn main() {
    let mut random = fastrand::Rng::with_seed(4);
    for len in [1 << 14, 1 << 24] {
        println!("\n{len} elements, roughly normal; time per element, and how many times as fast");
        let bell = |_| (0..4).map(|_| random.f32() - 0.5).sum::<f32>() * 2.0;
        let w: &[f32] = &(0..len).map(bell).collect::<Vec<_>>();
        let e4m3 = (each(F8E4M3::from_f32), each(|x: F8E4M3| x.to_f32()));
        let e5m2 = (each(F8E5M2::from_f32), each(|x: F8E5M2| x.to_f32()));
        let pairs = (
            |from: &[f32], to: &mut _| Float4E2M1FNx2::pack(from, to, Conversion::PLAIN).unwrap(),
            |from: &_, to: &mut [f32]| Float4E2M1FNx2::unpack(from, to).unwrap(),
        );
        compare::<Float16, half::f16>(("f16", "half"), w, 1, (plain, plain), by_half());
        compare::<BFloat16, half::bf16>(("bf16", "half"), w, 1, (plain, plain), by_half());
        compare::<Float8E4M3FN, _>(("E4M3FN", "float8"), w, 1, (saturating, plain), e4m3);
        compare::<Float8E5M2, _>(("E5M2", "float8"), w, 1, (saturating, plain), e5m2);
        // Neither crate has FP4, so the nearest job stands in.
        compare::<Float4E2M1FN, _>(("FP4", "float8 E4M3"), w, 1, (plain, plain), e4m3);
        compare(("FP4 pairs", "float8 E4M3"), w, 2, pairs, e4m3);
        let scalar = (each(Float8E4M3FN::from_f32), each(Float8E4M3FN::to_f32));
        compare(("E4M3FN, scalar", "float8"), w, 1, scalar, e4m3);
    }
}
