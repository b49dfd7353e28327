//! From coordinates to offsets and back, and slices.

use layout_dsl::{Coord, ErrorKind, IntTuple, Layout};

use super::model::{
    Value, below, image, indices, linear, offset, prefixed, size, sum, value, value_of,
};
use super::random::{Random, check};

#[test]
fn every_form_of_a_coordinate_gives_the_same_value() {
    check([100, 100], |random| {
        let a = random.any();
        let (shape, sizes) = (a.shape(), a.shape().product_each().unwrap());
        let index = IntTuple::int(random.index(&a));
        let expected = value(&a, index.as_int().unwrap().into());
        let by_mode = if a.depth() == 0 { index } else { index.idx2crd(&sizes).unwrap() };
        for coordinate in [index, by_mode, index.idx2crd(&shape).unwrap()] {
            assert_eq!(value_of(&a.crd2idx(&coordinate).unwrap()), expected, "at {coordinate}");
            assert_eq!(coordinate.crd2flat(&shape).ok(), index.as_int());
        }
        for (i, (_, got)) in a.iter().take(20).enumerate() {
            assert_eq!(value_of(&got), value(&a, i as i128));
        }
        assert_eq!(a.offsets().is_err(), a.has_coordinate_strides());
        if let Ok(offsets) = a.offsets() {
            assert_eq!(offsets.len(), a.size());
            assert!(offsets.take(600).zip(0..).all(|(got, i)| i128::from(got) == offset(&a, i)));
        }
        Some(())
    });
}

/// Whether it has a number below 0, for which offsets as `usize` are refused.
fn is_signed(layout: &Layout) -> bool {
    layout.swizzle_offset() < 0 || layout.leaves().any(|leaf| leaf.stride < 0)
}

#[test]
fn past_the_end_a_layout_extends_or_reports_overflow() {
    check([100, 100], |random| {
        let (a, index) = (random.with_offsets(), random.int(&[0, 5, 100, 1000]));
        let expected = offset(&a, index.into());
        match a.try_at_index(index as usize) {
            Ok(got) => assert_eq!(got as i128, expected),
            Err(_) if random.extreme => {}
            Err(error) => assert!(is_signed(&a), "{error}"),
        }
        match a.try_signed_at_index(index as usize) {
            Ok(got) => assert_eq!(i128::from(got), expected),
            Err(error) => assert!(random.extreme && i128::from(index) >= size(&a), "{error}"),
        }
        Some(())
    });
}

#[test]
fn offset2crd_finds_exactly_the_offsets_that_there_are() {
    check([84, 64], |random| {
        let a = random.with_offsets();
        for x in indices(&a).into_iter().take(40).map(|i| offset(&a, i) as i64) {
            let coordinate = a
                .offset2crd(x)
                .inspect_err(|error| {
                    assert!(matches!(error.kind(), ErrorKind::Overlap { .. }), "{error}")
                })
                .ok()?;
            assert!(
                coordinate.elem_less(&a.shape()).unwrap()
                    && coordinate.leaves().all(|entry| entry >= 0)
            );
            assert_eq!(a.crd2idx(&coordinate).unwrap(), x);
        }
        let image = image(&a)?;
        for x in (-9..30).chain([i64::MIN, i64::MAX]) {
            assert_eq!(a.offset2crd(x).is_ok(), image.contains(&x.into()), "{x}");
        }
        Some(())
    });
}

/// A coordinate of `layout` with some modes free, which go to `free`. It returns the fixed part's value.
fn partial(random: &mut Random, layout: &Layout, free: &mut Vec<Layout>) -> (String, Value) {
    if layout.depth() > 0 && !random.one_in(4) {
        let (texts, values): (Vec<_>, Vec<_>) =
            layout.modes().map(|mode| partial(random, &mode, free)).unzip();
        return (format!("({})", texts.join(",")), values.into_iter().fold(Value::default(), sum));
    }
    if random.one_in(2) {
        free.push(*layout);
        return ("_".into(), Value::default());
    }
    let index = random.index(layout);
    (index.to_string(), linear(layout, index.into()))
}

#[test]
fn a_slice_and_its_offset_add_up_to_the_whole() {
    check([100, 100], |random| {
        let (a, mut free) = (random.any(), vec![]);
        let (text, fixed) = partial(random, &a.unswizzled(), &mut free);
        let coordinate: Coord = random.read(text)?;
        let (slice, start) = (a.slice(&coordinate).unwrap(), a.slice_offset(&coordinate).unwrap());
        assert_eq!(slice.size() * a.dice(&coordinate).unwrap().size(), a.size());
        for i in below(free.iter().map(size).product()) {
            let (mut expected, mut rest) = (fixed, i);
            for mode in &free {
                (expected, rest) =
                    (sum(expected, linear(mode, rest % size(mode))), rest / size(mode));
            }
            expected[0] = prefixed(&a, expected[0]);
            assert_eq!(sum(value_of(&start), value(&slice, i)), expected, "{slice} at {i}");
        }
        Some(())
    });
}

#[test]
fn domain_offset_moves_the_origin() {
    check([100, 98], |random| {
        let a = random.any();
        let [origin, step] =
            [(); 2].map(|()| IntTuple::int(random.index(&a)).idx2crd(&a.shape()).unwrap());
        let (moved, start) = a.domain_offset(&origin).ok()?;
        let both = origin
            .zip_map(&step, i64::saturating_add)
            .ok()
            .filter(|both| both.leaves().all(|entry| entry < i64::MAX))?;
        let got = sum(value_of(&start), value_of(&moved.crd2idx(&step).unwrap()));
        let wanted = random.unless_extreme(a.crd2idx(&both))?;
        assert_eq!(got, value_of(&wanted));
        Some(())
    });
}

#[test]
fn components_and_the_coshape_follow_the_values() {
    check([98, 94], |random| {
        let a = random.on_bases(&["@0", "@1"]);
        let coshape = a.coshape().ok().filter(|_| a.has_coordinate_strides())?;
        assert!(a.coprofile().unwrap().congruent(&coshape));
        for (axis, extent) in coshape.leaves().enumerate() {
            let component = a.component(axis).unwrap();
            assert_eq!(component.cosize() as i64, extent);
            assert!(indices(&a).iter().all(|&i| offset(&component, i) == value(&a, i)[1 + axis]));
        }
        let index = random.index(&a);
        match a.try_coord_at_index::<2>(index as usize) {
            Ok(got) => assert_eq!(got.map(|entry| entry as i128), value(&a, index.into())[1..3]),
            Err(error) => assert!(is_signed(&a), "{error}"),
        }
        Some(())
    });
}

#[test]
fn the_identity_layout_gives_each_coordinate() {
    check([100, 76], |random| {
        let identity =
            Layout::identity(&random.shape()).ok().filter(|identity| identity.rank() > 0)?;
        assert!(
            identity.iter().take(30).all(|(coordinate, value)| coordinate == value),
            "{identity}"
        );
        Some(())
    });
}

#[test]
fn a_layout_whose_values_have_too_many_entries_is_refused() {
    let error = "2:1@31@31".parse::<Layout>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManyLeaves);
}
