//! Wider and narrower elements, under swizzles too.

use std::collections::BTreeSet;

use layout_dsl::Layout;

use super::model::{image, indices, offset, size};
use super::random::{Random, check};

fn operand(random: &mut Random, signed: bool) -> Layout {
    match random.one_in(2) {
        true => random.swizzled(signed),
        false if signed => random.plain(),
        false => random.unsigned(),
    }
}

#[test]
fn an_upcast_divides_the_offsets() {
    check([54, 43], |random| {
        let (a, factor) = (operand(random, true), random.int(&[1, 2, 2, 3, 4, 8]));
        let wide = a.upcast(factor).ok()?;
        assert_eq!(wide.rank(), a.rank());
        // A run that counts down from a multiple of the factor straddles two wide elements.
        if a.leaves().any(|leaf| leaf.extent > 1 && (1 - factor..0).contains(&leaf.stride)) {
            return None;
        }
        if let Some(narrow) = image(&a) {
            let divided: BTreeSet<i128> =
                narrow.iter().map(|x| x.div_euclid(factor.into())).collect();
            assert_eq!(image(&wide), Some(divided), "{wide}");
        }
        assert_eq!(
            offset(&wide, size(&wide) - 1),
            offset(&a, size(&a) - 1).div_euclid(factor.into()),
            "{wide}"
        );
        Some(())
    });
}

#[test]
fn a_downcast_splits_each_element() {
    check([51, 35], |random| {
        let (a, factor) = (operand(random, true), i128::from(random.int(&[1, 2, 2, 3, 4])));
        let narrow = a.downcast(factor as i64).ok()?;
        assert_eq!(size(&narrow), size(&a) * factor);
        let before = a.leaves().take_while(|leaf| leaf.stride != 1);
        let inner: i128 = before.map(|leaf| i128::from(leaf.extent)).product();
        for i in indices(&narrow) {
            let (whole, part) = (i / inner / factor * inner + i % inner, i / inner % factor);
            assert_eq!(offset(&narrow, i), offset(&a, whole) * factor + part, "{narrow} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_recast_holds_the_same_bits() {
    let bits = |offsets: BTreeSet<i128>, width: i64| -> BTreeSet<i128> {
        offsets.iter().flat_map(|x| x * i128::from(width)..(x + 1) * i128::from(width)).collect()
    };
    check([49, 23], |random| {
        let a = operand(random, false);
        let [from, to] = [(); 2].map(|()| random.int(&[1, 2, 3, 4, 6, 8]));
        let result = a
            .recast(from.try_into().ok()?, to.try_into().ok()?)
            .ok()
            .filter(|_| from.max(to) <= 8)?;
        let (before, after) = (image(&a)?, image(&result)?);
        let touched: BTreeSet<i128> =
            bits(before, from).iter().map(|bit| bit / i128::from(to)).collect();
        assert_eq!(after, touched, "{result}");
        Some(())
    });
}
