//! Inverses, the nullspace, common vectors and alignment.

use super::model::{image, indices, offset, size, value};
use super::random::check;

#[test]
fn a_right_inverse_finds_the_offsets_from_0() {
    check([100, 100], |random| {
        let a = random.plain();
        let inverse = a.right_inverse().unwrap();
        for i in indices(&inverse) {
            assert!(offset(&inverse, i) < size(&a), "{inverse}");
            assert_eq!(offset(&a, offset(&inverse, i)), i, "{inverse}");
        }
        if image(&a).is_some_and(|image| image.into_iter().eq(0..size(&a))) {
            assert_eq!(inverse.size(), a.size());
        }
        Some(())
    });
}

#[test]
fn a_left_inverse_finds_a_coordinate_of_each_offset() {
    check([59, 61], |random| {
        let a = random.plain();
        let inverse = a.left_inverse().ok()?;
        for i in indices(&a) {
            let back = offset(&inverse, offset(&a, i));
            assert!((0..size(&a)).contains(&back), "{inverse}");
            assert_eq!(offset(&a, back), offset(&a, i), "{inverse}");
        }
        Some(())
    });
}

#[test]
fn the_nullspace_is_what_filter_drops() {
    check([100, 100], |random| {
        let a = random.any();
        let null = a.nullspace();
        assert!(
            indices(&null).iter().all(|&i| value(&a, offset(&null, i)) == value(&a, 0)),
            "{null}"
        );
        assert_eq!(null.size() * a.filter().size(), a.size());
        assert!(image(&null).is_none_or(|image| image.len() == null.size()));
        Some(())
    });
}

#[test]
fn a_common_vector_counts_up_in_both_layouts() {
    check([75, 71], |random| {
        let a = random.with_offsets();
        let b = if random.one_in(2) { random.with_offsets() } else { a.compact_like().unwrap() };
        let (a, b) = if random.one_in(2) { (a, b) } else { (b, a) };
        let run = a.max_common_layout(&b).ok()?;
        assert_eq!(a.max_common_vector(&b), Ok(run.size()));
        for i in indices(&run) {
            let at = offset(&run, i);
            assert!(at < size(&a).min(size(&b)), "{run}");
            assert_eq!([offset(&a, at), offset(&b, at)], [i; 2], "{run}");
        }
        Some(())
    });
}

#[test]
fn the_offsets_form_aligned_runs_of_the_alignment() {
    check([100, 75], |random| {
        let a = random.with_offsets();
        let alignment = a.max_alignment().unwrap() as i128;
        let offsets: Vec<i128> = image(&a)?.into_iter().collect();
        for run in offsets.chunks(alignment as usize) {
            let start = run[0] - run[0].rem_euclid(alignment);
            assert!(run.iter().copied().eq(start..start + alignment), "alignment {alignment}");
        }
        if a.swizzle().is_none() && offsets.iter().copied().eq(0..size(&a)) {
            assert_eq!(alignment, size(&a));
        }
        Some(())
    });
}
