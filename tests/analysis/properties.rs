use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use layout_dsl::analysis::{
    contiguity, functionally_equal, is_bijective, is_injective, is_surjective, is_surjective_onto,
    vector_width,
};
use layout_dsl::{ErrorKind, Layout, Swizzle, Value};

use crate::banks::are_whole;
use crate::floor::assert_floors;
use crate::{eval, offsets, parse, random};

fn counterexample(call: String) -> Option<ErrorKind> {
    call.parse::<Value>().err().map(|error| error.kind())
}

#[test]
fn properties_and_counterexamples_agree_with_enumeration() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..4000 {
        let layout = random::layout(&mut rng);
        let all = offsets(&layout);
        let image: BTreeSet<_> = all.iter().copied().collect();
        let (lowest, highest) = (*image.first().unwrap(), *image.last().unwrap());
        let injective = image.len() == all.len();
        let surjective = image.len() as i64 == highest - lowest.min(0) + 1;
        assert_eq!(is_injective(&layout), Ok(injective), "{layout}");
        assert_eq!(is_surjective(&layout), Ok(surjective), "{layout}");
        assert_eq!(is_bijective(&layout), Ok(injective && surjective), "{layout}");
        assert_eq!(is_surjective_onto(&layout, image.len()), Ok(surjective && lowest == 0));
        let run = all.iter().zip(all[0]..).take_while(|(offset, next)| *offset == next).count();
        assert_eq!(contiguity(&layout), Ok(run), "{layout}");

        match counterexample(format!("assert_bijective({layout})")) {
            None => assert!(injective && surjective, "{layout}"),
            Some(ErrorKind::Collision { first, second, offset }) => {
                let values = [first, second].map(|index| Some(all[index as usize]));
                assert!(first < second && values == [offset; 2], "{layout}");
            }
            Some(ErrorKind::NoCoordinate { offset }) => {
                assert!((lowest.min(0)..highest).contains(&offset) && !image.contains(&offset));
            }
            Some(kind) => panic!("{layout}: {kind:?}"),
        }
    }
}

#[test]
fn coordinate_strides_collide_just_when_those_of_one_entry_do() {
    let (mut rng, mut outcomes) = (Rng::with_seed(11), [0; 2]);
    for _ in 0..500 {
        let strides = [(); 4].map(|()| format!("{}@{}", rng.i64(1..6), rng.usize(..2)));
        let layout = parse(&format!("(2,3,2,2):({})", strides.join(",")));
        let values: HashSet<_> = layout.iter().map(|(_, value)| value).collect();
        let injective = values.len() == layout.size();
        assert_eq!(is_injective(&layout), Ok(injective), "{layout}");
        outcomes[usize::from(injective)] += 1;
    }
    assert_floors(outcomes, [340, 150]);
}

#[test]
fn a_swizzle_that_moves_the_holes_of_a_tiny_layout_is_followed() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..4000 {
        let extents = [rng.i64(1..4), rng.i64(1..3)];
        let plain = Layout::flat(&extents, &[2 * rng.i64(0..3), rng.i64(1..5)]).unwrap();
        let swizzle = Swizzle::new(rng.u32(1..3), 0, random::pick(&mut rng, &[2, -2, 3, -3]));
        let layout = plain.swizzled(swizzle.unwrap(), rng.i64(-12..=0)).unwrap();
        let image: BTreeSet<_> = offsets(&layout).into_iter().collect();
        let (lowest, highest) = (*image.first().unwrap(), *image.last().unwrap());
        let surjective = image.len() as i64 == highest - lowest.min(0) + 1;
        assert_eq!(is_surjective(&layout), Ok(surjective), "{layout}");
    }
}

#[test]
fn the_vector_width_holds_everywhere_and_twice_it_does_not() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..2000 {
        let layout = random::layout(&mut rng);
        let sorted = [offsets(&layout.filter().sort().unwrap())];
        let width = vector_width(&layout).unwrap();
        assert!(are_whole(&sorted, width) && !are_whole(&sorted, 2 * width), "{layout}: {width}");
        let proof = counterexample(format!("assert_vectorizable({layout}, 32, 128)"));
        assert_eq!(proof.is_none(), width >= 4, "{layout}");
    }
}

#[test]
fn equality_agrees_with_enumeration() {
    let (mut rng, mut equal_under_other_swizzles) = (Rng::with_seed(5), 0);
    for _ in 0..4000 {
        let first = random::layout(&mut rng);
        let plain = match rng.u8(..3) {
            0 => Layout::row_major(&first.shape()).unwrap(),
            1 => first.unswizzled().sort().unwrap(),
            _ => first.unswizzled().coalesce(),
        };
        let second = plain.swizzled(random::swizzle(&mut rng), first.swizzle_offset()).unwrap();
        let (ours, theirs) = (offsets(&first), offsets(&second));
        assert_eq!(functionally_equal(&first, &second), Ok(ours == theirs), "{first} {second}");
        match counterexample(format!("assert_functionally_equal({first}, {second})")) {
            None => assert_eq!(ours, theirs),
            Some(ErrorKind::OffsetsDiffer { index, left, right }) => {
                assert_eq!((ours[index as usize], theirs[index as usize]), (left, right));
                assert_ne!(left, right, "{first} {second}");
            }
            Some(kind) => panic!("{first} {second}: {kind:?}"),
        }
        equal_under_other_swizzles +=
            usize::from(ours == theirs && second.element_swizzle().bits() > 0);
    }
    assert_floors([equal_under_other_swizzles], [930]);
}

#[test]
fn huge_layouts_are_decided_from_their_structure() {
    for (call, result) in [
        ("is_injective((1000000000,1000000000):(1000000007,1000000009))", "true"),
        ("is_injective((1000000010,1000000010):(1000000007,1000000009))", "false"),
        ("is_injective(make_identity_layout((1000000,1000000)))", "true"),
        ("is_injective((1000000,2):(1@0,7@0))", "false"),
        ("is_bijective(Sw<3,3,3> o (1000000000,64):(64,1))", "true"),
        ("is_surjective(Sw<3,3,3> o 1000000000100:1)", "false"),
        ("is_surjective((1000000000,1000000000):(1,7))", "true"),
        ("functionally_equal(Sw<3,3,50> o (1048576,1048576), 1099511627776)", "true"),
        ("functionally_equal(Sw<1,0,3> o (3,1000000000):(1,48), (3,1000000000):(1,48))", "true"),
        ("functionally_equal((4,8):(1@0,1@1), (4,8):(1@1,1@0))", "false"),
        ("contiguity(Sw<3,3,30> o 1099511627776:1)", "8589934592"),
        ("contiguity((8,1099511627776):(1099511627776,1), 1)", "1099511627776"),
        ("vector_width((1073741824,3):(1,4294967296))", "1073741824"),
        ("vector_width(Sw<3,4,20> o 1099511627776:1)", "16"),
    ] {
        assert_eq!(eval(call), result, "{call}");
    }
}

#[test]
fn a_failed_assertion_names_lanes_or_coordinates() {
    for (call, cause) in [
        (
            "assert_injective((4,2):(1,3))",
            "at coordinates (3,0) and (0,1), the offset is 3 both times",
        ),
        ("assert_bijective((4,2):(1,5))", "no coordinate has the offset 4"),
        (
            "assert_functionally_equal((4,2):(1,4), (4,2):(2,1))",
            "at coordinate (1,0), index 1, the first gives 1 and the second 2",
        ),
        ("assert_functionally_equal(4:1, 5:1)", "the sizes 4 and 5 differ"),
        (
            "assert_vectorizable((32,32):(34,1), 32, 128)",
            "at coordinate (1,0), the offset 34 limits aligned vectors to a length of 2, and the access needs 4",
        ),
    ] {
        assert_eq!(eval(call), format!("{call} fails: {cause}"));
    }
    let message =
        eval("assert_conflict_free((64,32):(32,1), ((16,4),8):((1,512),64), 16, 128, cdna3_read)");
    let cause = "a 2-way bank conflict: lanes 0, 2 of warp 0 ask bank 0 for 2 different words in the instruction that starts at value 0";
    assert!(message.ends_with(cause), "{message}");
}
