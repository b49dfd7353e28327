//! Operations on whole tensors beside the loop that one would write and `ndarray`'s `Zip`:
//! `cargo bench -p layout-benches --bench bulk [-- PART_OF_A_NAME]`.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ThreadTime;
use layout_dsl::numeric::{Conversion, Float4E2M1FN, Float16, Numeric, convert_slice};
use layout_dsl::tensor::{PackedTensor, Tensor, TensorMut, TensorRef, TileShape};
use layout_dsl::{Layout, layout};
use ndarray::{ArrayView2, ArrayView4, ArrayViewMut1, ArrayViewMut2, ArrayViewMut4, Zip, s};

type Job<'a, U, T> = &'a (dyn Fn(&[U], &mut [T]) + Sync);

const SIDE: usize = 2048;

fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).all(|part| part.starts_with('-') || name.contains(&part))
}

/// Prints our least CPU time, which is the first job's, and its ratio to each other's. The jobs take
/// turns, so that load hits all alike, and must first agree on their result.
fn race<U, T: Copy + PartialEq>(name: &str, source: &[U], blank: &[T], jobs: &[Job<U, T>]) {
    if !is_wanted(name) {
        return;
    }
    let mut target = blank.to_vec();
    jobs[0](source, &mut target);
    assert!(target != blank, "{name}");
    for job in &jobs[1..] {
        let mut other = blank.to_vec();
        job(source, &mut other);
        assert!(other == target, "{name}");
    }
    let mut least = vec![f64::INFINITY; jobs.len()];
    for _ in 0..12 {
        for (job, least) in jobs.iter().zip(&mut least) {
            // Twice, so that one run finds the caches as the job itself leaves them.
            for _ in 0..2 {
                let start = ThreadTime::now();
                job(black_box(source), black_box(&mut target));
                *least = least.min(start.elapsed().as_secs_f64());
            }
        }
    }
    let ratios = least[1..].iter().map(|peer| format!(" {:.2} |", least[0] / peer));
    println!("| {name} | {:.3} |{}", least[0] * 1e3, String::from_iter(ratios));
}

fn parse(text: &str) -> Layout {
    text.parse().unwrap()
}

/// Making the tensors and planning are part of the time.
fn tensors<'a, U, T>(
    (source, from): (&'a [U], Layout),
    (target, to): (&'a mut [T], Layout),
) -> (TensorRef<'a, U>, TensorMut<'a, T>) {
    (Tensor::new(source, from).unwrap(), Tensor::new(target, to).unwrap())
}

fn square<T>(data: &[T]) -> ArrayView2<'_, T> {
    ArrayView2::from_shape((SIDE, SIDE), data).unwrap()
}

fn square_mut<T>(data: &mut [T]) -> ArrayViewMut2<'_, T> {
    ArrayViewMut2::from_shape((SIDE, SIDE), data).unwrap()
}

fn floats(count: usize) -> Vec<f32> {
    (0..count).map(|i| (i % 1021) as f32 - 300.5).collect()
}

fn bytes(count: usize) -> Vec<u8> {
    std::iter::repeat_with(|| fastrand::u8(..)).take(count).collect()
}

#[rustfmt::skip]
fn row_major() {
    let (x, ones) = (floats(SIDE * SIDE), vec![1.0_f32; SIDE * SIDE]);
    let [rows, columns] = ["(2048,2048):(2048,1)", "(2048,2048):(1,2048)"].map(parse);
    let (a, b) = black_box((2.0_f32, 0.5_f32));
    race("`axpby`", &x, &ones, &[
        &|x, y| { let (x, mut y) = tensors((x, rows), (y, rows)); y.axpby(a, &x, b).unwrap() },
        &|x, y| y.iter_mut().zip(x).for_each(|(y, x)| *y = a * x + b * *y),
        &|x, y| Zip::from(square_mut(y)).and(square(x)).for_each(|y, x| *y = a * x + b * *y),
    ]);
    race("`map_in_place`", &x, &ones, &[
        &|_, y| Tensor::new(y, rows).unwrap().map_in_place(|y| *y = a + b * *y),
        &|_, y| y.iter_mut().for_each(|y| *y = a + b * *y),
        &|_, y| Zip::from(square_mut(y)).for_each(|y| *y = a + b * *y),
    ]);
    race("`fill`", &x, &ones, &[
        &|_, y| Tensor::new(y, rows).unwrap().fill(a),
        &|_, y| y.fill(a),
        &|_, y| Zip::from(square_mut(y)).for_each(|y| *y = a),
    ]);
    let [per_row, per_column] = ["(2048,1):(1,0)", "(1,2048):(0,1)"].map(parse);
    race("`reduce_from`, sums of rows", &x, &ones[..SIDE], &[
        &|x, y| { let (x, mut y) = tensors((x, rows), (y, per_row)); y.reduce_from(&x, |y, x| *y += x).unwrap() },
        &|x, y| y.iter_mut().zip(x.chunks(SIDE)).for_each(|(y, row)| *y = row.iter().fold(*y, |y, x| y + x)),
        &|x, y| Zip::from(y).and(square(x).rows()).for_each(|y, row| *y = row.fold(*y, |y, x| y + x)),
    ]);
    race("`reduce_from`, sums of columns", &x, &ones[..SIDE], &[
        &|x, y| { let (x, mut y) = tensors((x, rows), (y, per_column)); y.reduce_from(&x, |y, x| *y += x).unwrap() },
        &|x, y| x.chunks(SIDE).for_each(|row| y.iter_mut().zip(row).for_each(|(y, x)| *y += x)),
        &|x, y| for row in square(x).rows() { Zip::from(ArrayViewMut1::from(&mut *y)).and(row).for_each(|y, x| *y += x) },
    ]);
    let same = x.clone();
    race("`==`", &x, &[false], &[
        &|x, y| y[0] = Tensor::new(x, rows).unwrap() == Tensor::new(&same, rows).unwrap(),
        &|x, y| y[0] = x == same,
        &|x, y| y[0] = Zip::from(square(x)).and(square(&same)).all(|a, b| a == b),
    ]);
    let crossed = |x: &[f32], y: &mut [f32]| for (i, row) in y.chunks_mut(SIDE).enumerate() {
        row.iter_mut().enumerate().for_each(|(j, y)| *y = a * x[j * SIDE + i] + b * *y);
    };
    let zipped = |x: &[f32], y: &mut [f32]| Zip::from(square_mut(y)).and(square(x).t()).for_each(|y, x| *y = a * x + b * *y);
    race("`axpby` from a transpose", &x, &ones, &[
        &|x, y| { let (x, mut y) = tensors((x, columns), (y, rows)); y.axpby(a, &x, b).unwrap() },
        &crossed, &zipped,
    ]);
    race("`zip_with` from a transpose", &x, &ones, &[
        &|x, y| { let (x, mut y) = tensors((x, columns), (y, rows)); y.zip_with(&x, |y, x| *y = a * x + b * *y).unwrap() },
        &crossed, &zipped,
    ]);

    let flipped = |layout: &str, offset| {
        let layout = parse(layout);
        move |x: &[f32], y: &mut [f32]| {
            Tensor::new(y, rows).unwrap().copy_from(&Tensor::with_offset(x, layout, offset).unwrap()).unwrap();
        }
    };
    race("`copy_from`, each row flipped", &x, &ones, &[
        &flipped("(2048,2048):(2048,-1)", SIDE - 1),
        &|x, y| for (y, x) in y.chunks_mut(SIDE).zip(x.chunks(SIDE)) { y.iter_mut().zip(x.iter().rev()).for_each(|(y, x)| *y = *x) },
        &|x, y| Zip::from(square_mut(y)).and(square(x).slice(s![.., ..;-1])).for_each(|y, x| *y = *x),
    ]);
    race("`copy_from`, the order of rows flipped", &x, &ones, &[
        &flipped("(2048,2048):(-2048,1)", SIDE * (SIDE - 1)),
        &|x, y| y.chunks_mut(SIDE).zip(x.chunks(SIDE).rev()).for_each(|(y, x)| y.copy_from_slice(x)),
        &|x, y| Zip::from(square_mut(y)).and(square(x).slice(s![..;-1, ..])).for_each(|y, x| *y = *x),
    ]);
}

#[rustfmt::skip]
fn images() {
    const PLANE: usize = 224 * 224;
    let (x, blank) = (bytes(32 * 3 * PLANE), vec![9.0_f32; 32 * 3 * PLANE]);
    let [nhwc, nchw] = ["(32,3,224,224):(150528,1,672,3)", "(32,3,224,224):(150528,50176,224,1)"].map(parse);
    let (mean, scale) = black_box((114.0_f32, 1.0 / 57.0_f32));
    let normal = |byte: u8| (f32::from(byte) - mean) * scale;
    let by_hand = |x: &[u8], y: &mut [f32]| for (plane, y) in y.chunks_mut(PLANE).enumerate() {
        let pixels = x[plane / 3 * 3 * PLANE..].as_chunks::<3>().0;
        y.iter_mut().zip(pixels).for_each(|(y, pixel)| *y = normal(pixel[plane % 3]));
    };
    let zipped = |x: &[u8], y: &mut [f32]| {
        let x = ArrayView4::from_shape((32, 224, 224, 3), x).unwrap().permuted_axes([0, 3, 1, 2]);
        Zip::from(ArrayViewMut4::from_shape((32, 3, 224, 224), y).unwrap()).and(x).for_each(|y, &x| *y = normal(x));
    };
    race("`zip_with`, `u8` NHWC to `f32` NCHW", &x, &blank, &[
        &|x, y| { let (x, mut y) = tensors((x, nhwc), (y, nchw)); y.zip_with(&x, |y, &x| *y = normal(x)).unwrap() },
        &by_hand, &zipped,
    ]);
    race("`map_from`, the same NHWC to NCHW", &x, &blank, &[
        &|x, y| { let (x, mut y) = tensors((x, nhwc), (y, nchw)); y.map_from(&x, normal).unwrap() },
        &by_hand, &zipped,
    ]);
}

/// 4096 x 4096 FP4. `ndarray` has no packed elements, so it gets words of eight.
#[rustfmt::skip]
fn packed() {
    let (x, blank) = (bytes(4096 * 2048), vec![0_u8; 4096 * 2048]);
    let repack = |from: &str, to: &str| {
        let (from, to) = (parse(from), parse(to));
        move |x: &[u8], y: &mut [u8]| {
            let x = PackedTensor::<Float4E2M1FN, _, _>::new(x, from).unwrap();
            PackedTensor::new(y, to).unwrap().copy_from_packed(&x).unwrap();
        }
    };
    // Tiles of 16 x 64, in which each of 32 threads has the four registers of its A fragment.
    race("packed FP4 to fragment order", &x, &blank, &[
        &repack("(4096,4096):(4096,1)", "((8,2,256),(8,4,2,64)):((128,8,65536),(1,32,16,1024))"),
        &|x, y| for (tile, y) in y.as_chunks_mut::<512>().0.iter_mut().enumerate() {
            let x = &x.as_chunks::<4>().0[tile / 64 * 16 * 512 + tile % 64 * 8..][..15 * 512 + 8];
            for (thread, y) in y.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let first = thread / 4 * 512 + thread % 4;
                y.copy_from_slice([x[first], x[first + 8 * 512], x[first + 4], x[first + 8 * 512 + 4]].as_flattened());
            }
        },
        &|x, y| {
            let x = ndarray::ArrayView6::from_shape((256, 2, 8, 64, 2, 4), x.as_chunks::<4>().0).unwrap();
            let y = ndarray::ArrayViewMut6::from_shape((256, 64, 8, 4, 2, 2), y.as_chunks_mut::<4>().0).unwrap();
            Zip::from(y).and(x.permuted_axes([0, 3, 2, 5, 4, 1])).for_each(|y, x| *y = *x);
        },
    ]);
    let evens_first = |word: &[u8; 4]| {
        let word = u32::from_le_bytes(*word);
        let swap = |word: u32, shift: u32, mask: u32| { let t = (word ^ word >> shift) & mask; word ^ t ^ t << shift };
        swap(swap(word, 4, 0x00f0_00f0), 8, 0x0000_ff00).to_le_bytes()
    };
    race("packed FP4, the nibbles of each word interleaved", &x, &blank, &[
        &repack("16777216:1", "(2,4,2097152):(4,1,8)"),
        &|x, y| y.as_chunks_mut().0.iter_mut().zip(x.as_chunks().0).for_each(|(y, x)| *y = evens_first(x)),
        &|x, y| Zip::from(y.as_chunks_mut().0).and(x.as_chunks().0).for_each(|y, x| *y = evens_first(x)),
    ]);
}

/// Every 8 x 8 tile of a run-time matrix that is in cache, and arrays of 96.
#[rustfmt::skip]
fn small() {
    let (n, a, b): (usize, f32, f32) = black_box((192, 2.0, 0.5));
    let (x, ones) = (floats(n * n), vec![1.0_f32; n * n]);
    let corners = || (0..40).flat_map(move |_| (0..n / 8).flat_map(move |i| (0..n / 8).map(move |j| [i, j])));
    race("`axpby` on typed 8 x 8 tiles", &x, &ones, &[
        &|x, y| {
            let rows = layout!((?n,?n):(?n,1)).unwrap();
            let (x, mut y) = (Tensor::new(x, rows).unwrap(), Tensor::new(y, rows).unwrap());
            corners().for_each(|at| {
                let x = x.tile(TileShape::<8, 8>, at).unwrap();
                y.view_mut().tile(TileShape::<8, 8>, at).unwrap().axpby(a, &x, b).unwrap();
            });
        },
        &|x, y| corners().for_each(|[i, j]| for start in (0..8).map(|row| (8 * i + row) * n + 8 * j) {
            y[start..][..8].iter_mut().zip(&x[start..][..8]).for_each(|(y, x)| *y = a * x + b * *y);
        }),
    ]);
    race("`reduce_from` on typed 8 x 8 tiles", &x, &ones[..8], &[
        &|x, y| {
            let x = Tensor::new(x, layout!((?n,?n):(?n,1)).unwrap()).unwrap();
            let mut sums = Tensor::from_array([0.0; 8], layout!((1,8):(0,1)));
            corners().for_each(|at| sums.reduce_from(&x.tile(TileShape::<8, 8>, at).unwrap(), |y, x| *y += x).unwrap());
            y.copy_from_slice(sums.data());
        },
        &|x, y| {
            let mut sums = [0.0; 8];
            corners().for_each(|[i, j]| for start in (0..8).map(|row| (8 * i + row) * n + 8 * j) {
                sums.iter_mut().zip(&x[start..][..8]).for_each(|(y, x)| *y += x);
            });
            y.copy_from_slice(&sums);
        },
    ]);
    let arrays = |x: &[f32], y: &mut [f32], f: fn(&[f32; 96], &mut [f32; 96], f32, f32)| for _ in 0..40 {
        y.as_chunks_mut().0.iter_mut().zip(x.as_chunks().0).for_each(|(y, x)| black_box(f)(x, y, a, b));
    };
    race("`axpby` on typed `[f32; 96]`", &x, &ones, &[
        &|x, y| arrays(x, y, |x, y, a, b| {
            let rows = layout!((32,3):(3,1));
            Tensor::new(y, rows).unwrap().axpby(a, &Tensor::new(x, rows).unwrap(), b).unwrap();
        }),
        &|x, y| arrays(x, y, |x, y, a, b| y.iter_mut().zip(x).for_each(|(y, x)| *y = a * x + b * *y)),
    ]);
}

/// The peers are `convert_slice` and `copy_from` through a buffer that is already there, in either order.
#[rustfmt::skip]
fn fused<U: Numeric, T: Numeric>(name: &str, side: usize) {
    if !is_wanted(name) {
        return;
    }
    let x = Vec::from_iter((0..side * side).map(|i| ((i % 127) as u8).to::<U>()));
    let blank = vec![T::ZERO; x.len()];
    let [rows, columns] = [[side as i64, 1], [1, side as i64]].map(|strides| Layout::flat(&[side as i64; 2], &strides).unwrap());
    let (like_x, like_y) = (std::sync::Mutex::new(x.clone()), std::sync::Mutex::new(blank.clone()));
    race(name, &x, &blank, &[
        &|x, y| { let (x, mut y) = tensors((x, rows), (y, columns)); y.convert_from(&x, Conversion::PLAIN).unwrap() },
        &|x, y| {
            let between = &mut like_y.lock().unwrap()[..];
            convert_slice(x, between, Conversion::PLAIN).unwrap();
            let (x, mut y) = tensors((between, rows), (y, columns));
            y.copy_from(&x).unwrap();
        },
        &|x, y| {
            let between = &mut like_x.lock().unwrap()[..];
            let (x, mut turned) = tensors((x, rows), (between, columns));
            turned.copy_from(&x).unwrap();
            convert_slice(between, y, Conversion::PLAIN).unwrap();
        },
    ]);
}

/// Prints how many times as fast all of the machine's threads are as one, by the least wall time.
fn threads(one: &rayon_core::ThreadPool) {
    let (x, mut y) = (floats(4096 * 4096), floats(4096 * 4096));
    let [rows, columns] = ["(4096,4096):(4096,1)", "(4096,4096):(1,4096)"].map(parse);
    let jobs: [(&str, Job<f32, f32>); 2] = [
        ("threads: a transposing `copy_from`", &|x, y| {
            let (x, mut y) = tensors((x, rows), (y, columns));
            y.copy_from(&x).unwrap();
        }),
        ("threads: `par_zip_with` of `exp`", &|x, y| {
            let (x, mut y) = tensors((x, rows), (y, rows));
            y.par_zip_with(&x, |y, x| *y = (x / 100.0).exp()).unwrap();
        }),
    ];
    for (name, job) in jobs.into_iter().filter(|(name, _)| is_wanted(name)) {
        let mut time = || {
            let start = Instant::now();
            job(&x, &mut y);
            start.elapsed()
        };
        let (alone, all): (Vec<_>, Vec<_>) =
            (0..8).map(|_| (one.install(&mut time), time())).unzip();
        let gain = alone.iter().min().unwrap().div_duration_f64(*all.iter().min().unwrap());
        println!("{name}: {gain:.2} times as fast on {}", rayon_core::current_num_threads());
    }
}

fn main() {
    let one = rayon_core::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one.install(|| {
        println!("| case | ours, ms | over the loop's time | over `Zip`'s |\n|---|---|---|---|");
        row_major();
        images();
        packed();
        small();
        println!("\n| case | ours, ms | over converting first | over transposing first |\n|---|---|---|---|");
        fused::<f32, Float16>("`convert_from`, `f32` to `Float16`, 4096 x 4096", 4096);
        fused::<Float16, f32>("`convert_from`, `Float16` to `f32`, 4096 x 4096", 4096);
        fused::<f32, Float16>("`convert_from`, `f32` to `Float16`, 2000 x 2000", 2000);
    });
    threads(&one);
}
