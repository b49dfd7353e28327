//! Conversions beside hand loops, `ndarray`, `half` and `float8`:
//! `cargo bench -p layout-benches --bench convert`.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::Instant;

use float8::{F8E4M3, F8E5M2};
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use layout_dsl::numeric::*;
use ndarray::Zip;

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

/// Times `convert_slice` beside a loop over `by_hand`, and beside `ndarray`'s `Zip` over the same.
fn beside_loops<T: Numeric, U: Numeric>(
    values: &[f32],
    how: Conversion,
    by_hand: impl Fn(T) -> U + Copy,
) {
    let from: Vec<T> = values.iter().map(|value| value.to_with(Conversion::SATURATING)).collect();
    // One destination for all, since its place in memory changes the time.
    let to = RefCell::new(vec![U::ONE; from.len()]);
    let timed =
        |job: &dyn Fn(&[T], &mut [U])| job(black_box(&from), black_box(&mut to.borrow_mut()));
    let [ours, hand, zip] = race(
        from.len(),
        [
            &mut || timed(&|from, to| convert_slice(from, to, how).unwrap()),
            &mut || timed(&each(by_hand)),
            &mut || timed(&|from, to| Zip::from(to).and(from).for_each(|to, &x| *to = by_hand(x))),
        ],
    );
    let job = format!("{} to {}", T::DTYPE, U::DTYPE);
    let note = if how == Conversion::PLAIN { "" } else { "  (rounded and saturated)" };
    println!(
        "{job:<26} {ours:6.3} ns  {:5.2} of the loop  {:5.2} of Zip{note}",
        ours / hand,
        ours / zip
    );
}

fn slices_beside_loops(w: &[f32]) {
    let how = Conversion::PLAIN;
    macro_rules! casts {
        ($($from:ident $to:ident),*) => { $(beside_loops(w, how, |x: $from| x as $to);)* };
    }
    casts!(u8 f32, i16 f32, i32 f32, i64 f32, i32 f64, u64 f64, f32 f64, f64 f32);
    casts!(f32 i8, f32 i16, f32 i32, f32 i64, f64 i32, f64 i64, i32 i8, u8 i32);
    let quantise = Conversion::SATURATING.rounding(RoundingMode::NearestEven);
    beside_loops(w, quantise, |x: f32| x.round_ties_even() as i8);
    beside_loops(w, quantise, |x: i32| x.clamp(-128, 127) as i8);
    let half = |x: Float16| f16::from_bits(x.to_bits()).to_f32();
    let brain = |x: BFloat16| bf16::from_bits(x.to_bits()).to_f32();
    beside_loops(w, how, |x: u8| Float16::from_bits(f16::from_f32(x.into()).to_bits()));
    beside_loops(w, how, |x: f64| Float16::from_bits(f16::from_f64(x).to_bits()));
    beside_loops(w, how, |x: i32| BFloat16::from_bits(bf16::from_f32(x as f32).to_bits()));
    beside_loops(w, how, |x| BFloat16::from_bits(bf16::from_f32(half(x)).to_bits()));
    beside_loops(w, how, |x| Float8E4M3FN::from_bits(F8E4M3::from_f32(brain(x)).to_bits()));
    beside_loops(w, how, |x| half(x) as i8);
    beside_loops(w, how, |x| f64::from(brain(x)));
}

/// Times a scalar conversion beside the peer's, in a plain loop and with vectorising ruled out.
fn scalar<T: Copy, U: Copy, P: Copy, Q: Copy>(
    name: &str,
    (from, ours): (&[T], impl Fn(T) -> U + Copy),
    (peer_from, peer): (&[P], impl Fn(P) -> Q + Copy),
) {
    fn singly<T: Copy, U>(from: &[T], convert: impl Fn(T) -> U) {
        from.iter().for_each(|&value| _ = black_box(convert(value)));
    }
    let (mut to, mut peer_to) =
        (vec![ours(from[0]); from.len()], vec![peer(peer_from[0]); from.len()]);
    let [looped, peer_looped, single, peer_single] = race(
        from.len(),
        [
            &mut || each(ours)(black_box(from), black_box(&mut to)),
            &mut || each(peer)(black_box(peer_from), black_box(&mut peer_to)),
            &mut || singly(from, ours),
            &mut || singly(peer_from, peer),
        ],
    );
    println!(
        "{name:<26} in a loop {looped:6.3} ns  {:5.2} of the peer   singly {single:6.3} ns  {:5.2}",
        looped / peer_looped,
        single / peer_single
    );
}

fn scalars(w: &[f32]) {
    let wide: Vec<f64> = w.iter().map(|&x| x.into()).collect();
    macro_rules! formats {
        ($($ours:ident $peer:ident),*) => {$(
            let name = |method| format!("{}::{method}", $ours::DTYPE);
            let ours: Vec<_> = w.iter().map(|&x| $ours::from_f32(x)).collect();
            let peer: Vec<_> = w.iter().map(|&x| $peer::from_f32(x)).collect();
            scalar(&name("from_f32"), (w, $ours::from_f32), (w, $peer::from_f32));
            scalar(&name("from_f64"), (&wide, $ours::from_f64), (&wide, $peer::from_f64));
            scalar(&name("to_f32"), (&ours, $ours::to_f32), (&peer, |x: $peer| x.to_f32()));
            scalar(&name("to_f64"), (&ours, $ours::to_f64), (&peer, |x: $peer| x.to_f64()));
        )*};
    }
    formats!(Float16 f16, BFloat16 bf16, Float8E4M3FN F8E4M3);
}

fn main() {
    // The peers have one thread.
    rayon_core::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .unwrap();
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
        println!("\nTime per element, and as a multiple of the peer's");
        slices_beside_loops(&w.iter().map(|x| x * 30.0).collect::<Vec<_>>());
        if len < 1 << 20 {
            scalars(w);
        }
    }
}
