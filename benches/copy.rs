//! Copies between layouts beside a plain copy, `ndarray`, `transpose` and `strided-perm`:
//! `cargo bench -p layout-benches --bench copy [-- PART_OF_A_NAME]`.

use std::hint::black_box;

use cpu_time::ThreadTime;
use layout_dsl::Layout;
use layout_dsl::tensor::Tensor;
use ndarray::{ArrayView, ArrayViewMut, Dimension, ShapeBuilder};
use strided_view::{StridedView, StridedViewMut};

trait Element: Copy + PartialEq + From<u16> + Send + Sync + 'static {}

impl<T: Copy + PartialEq + From<u16> + Send + Sync + 'static> Element for T {}

type Job<'a, T> = Box<dyn Fn(&[T], &mut [T]) + 'a>;

/// A copy as the peers take it: extents, and the strides of both sides.
struct Strided<const RANK: usize> {
    extents: [usize; RANK],
    from: [usize; RANK],
    to: [usize; RANK],
}

impl<const RANK: usize> Strided<RANK> {
    fn layout(&self, strides: [usize; RANK]) -> Layout {
        Layout::flat(&self.extents.map(|n| n as i64), &strides.map(|n| n as i64)).unwrap()
    }

    /// With the rank in the type, as `ndarray` is fastest.
    fn ndarray<T: Element, D: Dimension>(&self) -> Job<'_, T> {
        let dimension = |numbers: &[usize; RANK]| {
            let mut dimension = D::zeros(RANK);
            (0..RANK).for_each(|axis| dimension[axis] = numbers[axis]);
            dimension
        };
        Box::new(move |source, target| {
            let shape = |strides| dimension(&self.extents).strides(dimension(strides));
            let source = ArrayView::from_shape(shape(&self.from), source).unwrap();
            ArrayViewMut::from_shape(shape(&self.to), target).unwrap().assign(&source);
        })
    }

    fn strided_perm<T: Element>(&self) -> Job<'_, T> {
        Box::new(|source, target| {
            let [from, to] = [self.from, self.to].map(|strides| strides.map(|n| n as isize));
            let source = StridedView::new(source, &self.extents, &from, 0).unwrap();
            let mut target = StridedViewMut::new(target, &self.extents, &to, 0).unwrap();
            strided_perm::copy_into(&mut target, &source, threadteam::Exec::serial()).unwrap();
        })
    }
}

/// Making the tensors and planning are part of the time, as they are for the peers.
fn ours<'a, T: Element>(from: Layout, to: Layout) -> Job<'a, T> {
    Box::new(move |source, target| {
        let source = Tensor::new(source, from).unwrap();
        Tensor::new(target, to).unwrap().copy_from(&source).unwrap();
    })
}

/// Prints each job's least CPU time as a multiple of a plain copy's. The jobs take turns, so that load
/// hits all alike. Each must first give what the element-by-element copy to its layout gives.
fn race<T: Element>(name: &str, from: Layout, jobs: [Option<(Layout, Job<'_, T>)>; 4]) {
    if std::env::args().skip(1).any(|part| !part.starts_with('-') && !name.contains(&part)) {
        return;
    }
    let source: Vec<T> = (0..from.size()).map(|i| T::from((i % 65521) as u16)).collect();
    let mut target = source.clone();
    for (to, job) in jobs.iter().flatten() {
        target.fill(T::from(u16::MAX));
        job(&source, &mut target);
        let mut pairs = from.offsets().unwrap().zip(to.offsets().unwrap());
        assert!(pairs.all(|(from, to)| source[from as usize] == target[to as usize]), "{name}");
    }

    let plain: Job<'_, T> = Box::new(|source, target| target.copy_from_slice(source));
    let mut least = [f64::INFINITY; 5];
    let repeats = ((1 << 19) / source.len()).max(1);
    for _ in 0..((1 << 26) / source.len()).clamp(5, 40) {
        let all =
            [Some(&plain)].into_iter().chain(jobs.iter().map(|job| job.as_ref().map(|job| &job.1)));
        for (job, least) in all.zip(&mut least) {
            // Twice, so that one run finds the caches as the job itself leaves them.
            for job in [job; 2].into_iter().flatten() {
                let start = ThreadTime::now();
                (0..repeats).for_each(|_| job(black_box(&source), black_box(&mut target)));
                *least = least.min(start.elapsed().as_secs_f64() / repeats as f64);
            }
        }
    }
    let [plain, ours, peers @ ..] = least;
    print!(
        "| {name} | {:.1} | {:.2} |",
        size_of_val(&source[..]) as f64 / plain / 1e9,
        ours / plain
    );
    for peer in peers {
        if peer.is_finite() { print!(" {:.2} |", peer / plain) } else { print!(" - |") }
    }
    println!(" {:.1} |", peers.into_iter().fold(f64::INFINITY, f64::min) / ours);
}

/// Transposes `batch` row-major matrices. With channels as rows, that is NCHW to NHWC.
fn transposes<T: Element>(name: &str, batch: usize, rows: usize, columns: usize) {
    let size = rows * columns;
    let copy =
        Strided { extents: [batch, rows, columns], from: [size, columns, 1], to: [size, 1, rows] };
    let (from, to) = (copy.layout(copy.from), copy.layout(copy.to));
    let by_matrix: Job<'_, T> = Box::new(|source, target| {
        for (source, target) in source.chunks(size).zip(target.chunks_mut(size)) {
            transpose::transpose(source, target, columns, rows);
        }
    });
    let jobs = [ours(from, to), copy.ndarray::<T, ndarray::Ix3>(), by_matrix, copy.strided_perm()];
    race(name, from, jobs.map(|job| Some((to, job))));
}

/// Row-major 16-bit elements to 128 x 64 tiles with the 128-byte swizzle. No peer can swizzle, so
/// they get the easier job of making the same tiles without it.
fn tiles(name: &str, side: usize) {
    let copy = Strided {
        extents: [128, side / 128, 64, side / 64],
        from: [side, 128 * side, 1, 64],
        to: [64, 128 * 64, 1, side * 64],
    };
    let (from, plain) = (copy.layout(copy.from), copy.layout(copy.to));
    let swizzled: Layout = format!("Sw<3,3,3> o {plain}").parse().unwrap();
    let ndarray = (plain, copy.ndarray::<u16, ndarray::Ix4>());
    race(
        name,
        from,
        [
            Some((swizzled, ours(from, swizzled))),
            Some(ndarray),
            None,
            Some((plain, copy.strided_perm())),
        ],
    );
}

fn main() {
    rayon_core::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .unwrap();
    println!(
        "| case | plain copy, GB/s | ours | ndarray | transpose | strided-perm | best peer / ours |"
    );
    println!("|---|---|---|---|---|---|---|");
    transposes::<f32>("f32 128 x 128", 1, 128, 128);
    transposes::<f32>("f32 1024 x 1024", 1, 1024, 1024);
    transposes::<f32>("f32 4096 x 4096", 1, 4096, 4096);
    transposes::<f32>("f32 1000 x 3001", 1, 1000, 3001);
    transposes::<u16>("u16 2048 x 2048", 1, 2048, 2048);
    transposes::<u16>("u16 4096 x 4096", 1, 4096, 4096);
    transposes::<f32>("f32 NCHW to NHWC, 32 x 64 x 56 x 56", 32, 64, 56 * 56);
    transposes::<f32>("f32 NCHW to NHWC, 32 x 3 x 224 x 224", 32, 3, 224 * 224);
    tiles("u16 4096 x 4096 to swizzled tiles", 4096);
}
