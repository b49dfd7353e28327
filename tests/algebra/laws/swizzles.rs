//! Swizzles, their units, and how far swizzled offsets reach.

use layout_dsl::Swizzle;

use super::model::{assert_same_function, image, indices, offset, swizzled};
use super::random::check;

/// A swizzle is linear over bits, so single bits decide whether two are equal.
fn columns(function: impl Fn(i64) -> i64) -> Vec<i64> {
    (0..63).map(|bit| function(1 << bit)).collect()
}

#[test]
fn a_swizzle_is_an_involution_within_its_period() {
    check([100, 100], |random| {
        let (swizzle, x) = (random.swizzle(), random.rng.i64(..) >> random.rng.u8(..63));
        let y = swizzle.apply(x);
        assert_eq!((i128::from(y), swizzle.apply(y)), (swizzled(swizzle, x.into()), x));
        assert_eq!(y.div_euclid(swizzle.period()), x.div_euclid(swizzle.period()));
        let rebuilt = Swizzle::from_masks(swizzle.source_mask(), swizzle.target_mask()).unwrap();
        assert_eq!(rebuilt, if swizzle.bits() == 0 { Swizzle::IDENTITY } else { swizzle });
        Some(())
    });
}

#[test]
fn swizzles_compose_exactly_when_one_swizzle_equals_both() {
    let fields = (0..=3).flat_map(|bits| (0..=4).map(move |base| (bits, base)));
    let all = fields.flat_map(|(bits, base)| {
        (-4..=4).filter_map(move |shift| Swizzle::new(bits, base, shift).ok())
    });
    let all: Vec<Swizzle> = all.collect();
    for (outer, inner) in all.iter().flat_map(|&outer| all.iter().map(move |&inner| (outer, inner)))
    {
        let both = columns(|x| outer.apply(inner.apply(x)));
        let moved = both
            .iter()
            .enumerate()
            .map(|(bit, y)| (1 << bit, y ^ 1 << bit))
            .filter(|pair| pair.1 != 0);
        let (source, target) =
            moved.fold((0, 0), |masks, pair| (masks.0 | pair.0, masks.1 | pair.1));
        let one = Swizzle::from_masks(source, target)
            .ok()
            .filter(|one| columns(|x| one.apply(x)) == both);
        assert_eq!(outer.composition(inner).ok(), one, "{outer} after {inner}");
    }
}

#[test]
fn the_range_and_the_cosize_are_exact() {
    check([100, 98], |random| {
        let a = random.swizzled(true);
        let (lowest, highest) = a.offset_range().ok()?;
        let range = i128::from(lowest)..=highest.into();
        assert!(indices(&a).iter().all(|&i| range.contains(&offset(&a, i))), "{range:?}");
        if let Some(image) = image(&a) {
            assert_eq!((image.first(), image.last()), (Some(range.start()), Some(range.end())));
        }
        let span: i128 = a
            .leaves()
            .map(|leaf| i128::from(leaf.extent - 1) * i128::from(leaf.stride.abs()))
            .sum();
        let cosize = i64::try_from(span.max(highest.into()) + 1).ok();
        assert_eq!(a.try_cosize().ok(), cosize.map(|cosize| cosize as usize));
        Some(())
    });
}

#[test]
fn a_swizzle_is_the_same_function_in_either_unit() {
    check([72, 64], |random| {
        let (a, bits) = (random.swizzled(true), random.pick(&[0, 1, 4, 6, 8, 16, 128, 1 << 31]));
        let on_elements = a.as_position_independent_swizzle_layout();
        assert_eq!(
            (on_elements.swizzle_element_bits(), on_elements.swizzle_alignment()),
            (None, 1)
        );
        assert_same_function(&on_elements, &a);
        let on_bytes = a.as_byte_swizzle_layout(bits).ok()?;
        assert_eq!(on_bytes.swizzle_element_bits(), Some(bits));
        assert_same_function(&on_bytes, &a);
        Some(())
    });
}
