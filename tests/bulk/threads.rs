//! Shared-out operations give what one thread gives.

use std::sync::atomic::{AtomicBool, Ordering};

use layout_dsl::numeric::Conversion;
use layout_dsl::tensor::Tensor;

use crate::elementwise::mix;
use crate::random::{numbered, parse};

fn pool(threads: usize) -> rayon_core::ThreadPool {
    rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn three_threads_agree_with_one() {
    for (from, to, sums) in [
        ("(701,803):(803,1)", "(701,803):(1,-701)", "(701,1):(1,0)"),
        ("(3,180001):(1,3)", "Sw<2,2,3> o (3,180001):(180001,1)", "(3,1):(1,0)"),
        ("(701,803):(803,1)", "(701,803):(803,1)", "(1,803):(0,1)"),
    ] {
        let x = numbered(parse(from));
        let run = || {
            let [mut y, mut sums] = [to, sums].map(|layout| numbered(parse(layout)));
            let mut floats = Tensor::<Vec<f32>>::zeros(parse(to)).unwrap();
            floats.convert_from(&x, Conversion::PLAIN).unwrap();
            y.copy_from(&x).unwrap();
            y.par_zip_with(&x, mix).unwrap();
            y.par_map_in_place(|y| mix(y, &1));
            sums.par_reduce_from(&x, mix).unwrap();
            (y.into_data(), sums.into_data(), floats.into_data())
        };
        assert!(pool(3).install(run) == pool(1).install(run), "{from} to {to}");
    }
}

#[test]
fn work_leaves_the_calling_thread() {
    let (mut y, in_pool) = (numbered(parse("600000:1")), AtomicBool::new(false));
    y.par_map_in_place(|_| {
        in_pool.store(rayon_core::current_thread_index().is_some(), Ordering::Relaxed)
    });
    assert_eq!(in_pool.into_inner(), rayon_core::current_num_threads() > 1);
}
