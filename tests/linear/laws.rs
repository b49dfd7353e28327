use std::collections::BTreeSet;

use layout_dsl::LinearLayout;
use layout_dsl::linear::{Axes, Axis};

use crate::floor::assert_floors;
use crate::{DIMS, HARDWARE, any, axes, between, for_cases, linear, values};

fn point(axes: Axes, index: u64) -> Vec<(Axis, u64)> {
    axes.iter().map(|axis| (axis, axes.value(index, axis))).filter(|one| one.1 > 0).collect()
}

#[test]
fn composition_meets_axes_by_name() {
    let mut accepted = 0;
    for_cases(2000, |random| {
        let (inner, inputs, outputs) = (any(random), axes(random, &DIMS), axes(random, &HARDWARE));
        let outer = between(random, inputs, outputs);
        let through = |value| {
            Some(values(&outer)[inputs.index(&point(inner.outputs(), value)).ok()? as usize])
        };
        let wanted: Option<Vec<_>> = values(&inner).into_iter().map(through).collect();
        assert_eq!(outer.compose(&inner).ok().map(|both| values(&both)), wanted, "{outer} {inner}");
        accepted += usize::from(wanted.is_some());
    });
    assert_floors([accepted], [900]);
}

#[test]
fn a_product_stacks_bits_and_division_undoes_it() {
    let mut divided = 0;
    for_cases(500, |random| {
        let (tile, outer, other) = (any(random), any(random), any(random));
        let both = tile.product(&outer).unwrap();
        for index in (0..20).map(|_| random.u64(..both.inputs().size())) {
            let part = |of: &LinearLayout, pick: fn(u64, u64) -> u64| {
                let own = point(both.inputs(), index)
                    .into_iter()
                    .map(|(axis, value)| (axis, pick(value, tile.inputs().extent(axis))));
                of.apply(of.inputs().index(&Vec::from_iter(own)).unwrap())
            };
            let (low, high) =
                (part(&tile, |value, n| value % n), part(&outer, |value, n| value / n));
            for axis in DIMS {
                let wanted = tile.outputs().value(low, axis)
                    + tile.outputs().extent(axis) * outer.outputs().value(high, axis);
                assert_eq!(both.outputs().value(both.apply(index), axis), wanted, "{tile} {outer}");
            }
        }
        assert_eq!(both.divide_left(&tile).unwrap().columns(), outer.columns(), "{tile} {outer}");
        if let Ok(rest) = both.divide_left(&other) {
            assert_eq!(other.product(&rest).unwrap().columns(), both.columns(), "{both} {other}");
            divided += 1;
        }
    });
    assert_floors([divided], [15]);
}

#[test]
fn inverses_kernels_and_images_agree_with_enumeration() {
    let mut inverted = 0;
    for_cases(2000, |random| {
        let layout = any(random);
        let (all, back) = (values(&layout), layout.pseudo_inverse());
        let reached = Vec::from_iter(BTreeSet::from_iter(all.iter().copied()));
        let idle = Vec::from_iter((0..all.len() as u64).filter(|&index| all[index as usize] == 0));
        assert_eq!(
            (values(&layout.image()), values(&layout.kernel())),
            (reached.clone(), idle),
            "{layout}"
        );
        assert_eq!(1 << layout.rank(), reached.len());
        for &value in &reached {
            assert_eq!(
                all.iter().position(|&own| own == value),
                Some(back.apply(value) as usize),
                "{layout}"
            );
        }
        assert_eq!(back.compose(&layout).unwrap().compose(&back).unwrap(), back, "{layout}");
        let is_onto = reached.len() as u64 == layout.outputs().size();
        assert_eq!(
            (layout.is_injective(), layout.is_surjective()),
            (reached.len() == all.len(), is_onto)
        );
        assert_eq!(layout.inverse().ok(), (is_onto && reached.len() == all.len()).then_some(back));
        inverted += usize::from(layout.inverse().is_ok());
    });
    assert_floors([inverted], [150]);
}

#[test]
fn text_reads_back() {
    for_cases(1000, |random| {
        let layout = any(random);
        for layout in [layout, layout.pseudo_inverse(), layout.kernel()] {
            assert_eq!(linear(&layout.to_string()), layout);
        }
    });
    let pasted = "\u{feff} Lane = [ [0, 1], [1,\u{a0}1], ];\r\n register=[[2,0]]; -> (8, 2,)\n";
    assert_eq!(linear(pasted).to_string(), "register=[[2,0]];lane=[[0,1],[1,1]]->(8,2)");
    let widest = LinearLayout::identity(1 << 63, Axis::Offset, Axis::Dim(7)).unwrap();
    assert_eq!(linear(&widest.to_string()).inverse().unwrap().apply(u64::MAX), u64::MAX >> 1);
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (text, cause, place) in [
        ("", "expected register, lane", ""),
        ("thread=[[1]]", "found `thread`", "thread"),
        ("lane=[[1]];lane=[[2]]", "lane is given twice", "lane="),
        ("lane=[[1,0],[2]]", "length 1 does not match rank 2", "[2]"),
        ("lane=[[1],[-2]]", "expected an integer", "-"),
        ("lane=[[1] [2]]", "expected `,` or `]`", "["),
        ("lane=[[4]]->(4)", "the value 4 lies outside dim0, whose extent is 4", "[4]"),
        ("lane=[[1]]->(6)", "the extent 6 is not a power of two", "6"),
        ("dim0=[[1,0]]->(warp=2,lane=2)", "each output once, in the order", "lane"),
        ("lane=[[1]]，", "found `，`", "，"),
    ] {
        let error = text.parse::<LinearLayout>().unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text}");
    }
    let (twice, long) = (linear("lane=[[1],[1]]->(4)"), format!("lane=[{}]", "[0],".repeat(64)));
    for (error, cause) in [
        (twice.inverse(), "its 4 inputs reach 2 of 4 outputs"),
        (twice.compose(&twice), "compose: the value 1 lies outside dim0, whose extent is 1"),
        (twice.divide_left(&linear("lane=[[1]]")), "bit 1 of lane"),
        (long.parse(), "more than 63 bits"),
        (LinearLayout::identity(2, Axis::Lane, Axis::Dim(8)), "9 modes do not fit rank 8"),
    ] {
        assert!(error.unwrap_err().to_string().contains(cause), "{error:?}");
    }
}
