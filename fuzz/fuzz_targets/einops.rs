//! Any pattern. One that is accepted only reorders the elements.

#![no_main]

use layout_dsl::view::TensorView;

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    let sizes = [("h", 2), ("w", 3), ("c", usize::MAX), ("p", 0)];
    for shape in [&[][..], &[6], &[4, 6], &[2, 6, 1], &[2, 3, 2, 4]] {
        for named in 0..=sizes.len() {
            match TensorView::new(shape).unwrap().rearrange(pattern, &sizes[..named]) {
                Ok(view) => {
                    let mut offsets: Vec<usize> = view.offsets().collect();
                    offsets.sort_unstable();
                    assert!(offsets.into_iter().eq(0..shape.iter().product()), "{pattern:?}");
                }
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
});
