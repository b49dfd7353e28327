//! Fills, sums, reductions and products, against loops written out.

use fastrand::Rng;
use layout_dsl::Layout;
use layout_dsl::tensor::{Tensor, TensorError, gemm};

use crate::random::{distinct, elements, numbered, parse};

/// A random layout with just these modes.
fn shaped(extents: &[usize], rng: &mut Rng) -> Layout {
    distinct(&extents.iter().map(|&extent| extent as i64).collect::<Vec<_>>(), rng).flatten()
}

#[test]
fn fill_sets_the_elements_and_nothing_between_them() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let mut tensor =
            numbered(shaped(&[rng.usize(1..20), rng.usize(1..20), rng.usize(1..5)], &mut rng));
        let mut wanted = tensor.data().to_vec();
        elements(&tensor).into_iter().for_each(|at| wanted[at as usize] = u32::MAX);
        tensor.fill(u32::MAX);
        assert_eq!(tensor.data(), wanted);
        tensor.clear();
        assert!(tensor.iter().all(|&element| element == 0));
    }
}

#[test]
fn axpby_pairs_coordinates_and_ignores_old_values_under_a_zero_beta() {
    let mut rng = Rng::with_seed(2);
    let (x, mut y) = (numbered(shaped(&[5, 6], &mut rng)), numbered(shaped(&[5, 6], &mut rng)));
    let wanted: Vec<u32> = x.iter().zip(&y).map(|(x, y)| 3 * x + 7 * y).collect();
    y.axpby(3, &x, 7).unwrap();
    assert_eq!(y.to_vec(), wanted);
    assert!(y.axpby(3, &numbered(parse("31:1")), 7).is_err());
    assert_eq!(y.to_vec(), wanted);

    let mut stale = Tensor::filled(parse("2:1"), f32::NAN).unwrap();
    stale.axpby(2.0, &Tensor::new([1.0, 2.0], parse("2:1")).unwrap(), 0.0).unwrap();
    assert_eq!(stale.data(), [2.0, 4.0]);
}

#[test]
fn reductions_along_any_modes() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let shape = [(); 3].map(|()| rng.usize(1..5));
        let kept = shape.map(|extent| if rng.bool() { extent } else { 1 });
        let source = numbered(shaped(&shape, &mut rng));
        let mut sums = numbered(shaped(&kept, &mut rng));
        let mut wanted = sums.clone();
        for index in 0..source.size() {
            let at = crate::random::digits(index, &shape);
            wanted[[0, 1, 2].map(|mode| at[mode] % kept[mode])] += source[index];
        }
        sums.reduce_from(&source, |sum, x| *sum += x).unwrap();
        assert_eq!(sums.data(), wanted.data());
    }
    let error = numbered(parse("(4,2):(1,4)"))
        .reduce_from(&numbered(parse("(4,6):(1,4)")), |_, _| panic!());
    assert_eq!(error, Err(TensorError::ExtentMismatch { mode: 1, source: 6, destination: 2 }));
}

#[test]
fn gemm_in_each_of_its_forms() {
    let mut rng = Rng::with_seed(4);
    let forms = [
        ["v", "v", "v"],
        ["m", "n", "mn"],
        ["mk", "nk", "mn"],
        ["vm", "vn", "vmn"],
        ["vmk", "vnk", "vmn"],
    ];
    for form in forms.iter().cycle().take(100) {
        let sizes = ['v', 'm', 'n', 'k']
            .map(|name| if form.concat().contains(name) { rng.usize(1..5) } else { 1 });
        let [a, b, mut c] = form.map(|names| {
            let extents: Vec<_> =
                names.chars().map(|name| sizes["vmnk".find(name).unwrap()]).collect();
            numbered(shaped(&extents, &mut rng))
        });
        let ([batch, rows, columns, _], mut wanted) = (sizes, c.clone());
        for index in 0..sizes.iter().product() {
            let [v, m, n, k] = crate::random::digits(index, &sizes)[..] else { unreachable!() };
            wanted[v + batch * (m + rows * n)] +=
                a[v + batch * (m + rows * k)] * b[v + batch * (n + columns * k)];
        }
        gemm(&a, &b, &mut c).unwrap();
        assert_eq!(c.data(), wanted.data(), "{form:?}");
    }
}
