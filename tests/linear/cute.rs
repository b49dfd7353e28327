use fastrand::Rng;
use layout_dsl::analysis::Analysis;
use layout_dsl::emit::{Expr, Indexer};
use layout_dsl::linear::{Axes, Axis};
use layout_dsl::{ComposedLayout, Layout, LinearLayout, Map, Swizzle};

use crate::floor::assert_floors;
use crate::{DIMS, HARDWARE, any, axes, between, for_cases, linear, values};

fn offsets(map: &Map) -> Vec<u64> {
    map.offsets().unwrap().map(|offset| offset as u64).collect()
}

fn swizzles() -> impl Iterator<Item = Swizzle> {
    let fields = (0..4).flat_map(|bits| {
        (0..6).flat_map(move |base| (-6..7).map(move |shift| (bits, base, shift)))
    });
    fields.filter_map(|(bits, base, shift)| Swizzle::new(bits, base, shift).ok())
}

fn strides(random: &mut Rng) -> Layout {
    let [extents, strides] = [&[1, 2, 2, 4, 4, 3][..], &[0, 1, 1, 2, 4, 8, 16, 32, 3, 5]]
        .map(|some| [0; 3].map(|_| some[random.usize(..some.len())]));
    Layout::flat(&extents, &strides).unwrap()
}

#[test]
fn a_map_converts_to_the_same_function() {
    let (swizzles, mut accepted, mut staged) = (Vec::from_iter(swizzles()), 0, 0);
    for_cases(3000, |random| {
        let (mut map, mut only_swizzles) = (Map::new(&strides(random)), true);
        for _ in 0..random.u8(..4) {
            let (swizzle, outer) = (swizzles[random.usize(..swizzles.len())], strides(random));
            let kind = random.u8(..4);
            only_swizzles &= kind > 1;
            map = match (kind, outer.xor()) {
                (0, Ok(outer)) => ComposedLayout { outer, offset: 0, inner: map }.to_map(),
                (0 | 1, _) => ComposedLayout { outer, offset: 0, inner: map }.to_map(),
                _ => ComposedLayout { outer: swizzle, offset: 0, inner: map }.to_map(),
            }
            .unwrap();
        }
        let all = offsets(&map);
        let is_linear = all.len().is_power_of_two()
            && (1..all.len()).all(|i| all[i] == all[i & (i - 1)] ^ all[1 << i.trailing_zeros()])
            && all[0] == 0;
        match LinearLayout::from_map(&map) {
            Ok(layout) => {
                assert_eq!(values(&layout), all, "{map}");
                (accepted, staged) = (accepted + 1, staged + usize::from(!only_swizzles));
            }
            Err(error) => assert!(!is_linear || !only_swizzles, "{error}"),
        }
    });
    assert_floors([accepted, staged], [600, 200]);
}

#[test]
fn the_way_back_is_a_layout_where_one_exists() {
    let mut kinds = [0; 3];
    for_cases(1000, |random| {
        let inputs = axes(random, &DIMS);
        let layout = between(random, inputs, Axes::new(&[(Axis::Offset, 32)]).unwrap());
        let map = layout.to_map().unwrap();
        assert_eq!(offsets(&map), values(&layout), "{layout}");
        let adds_up = |swizzle: &Swizzle| {
            let steps = layout.columns().iter().map(|&column| swizzle.apply(column as i64));
            steps.clone().sum::<i64>() == steps.fold(0, |all, step| all | step)
        };
        let fewest = swizzles().filter(adds_up).map(Swizzle::bits).min();
        assert_eq!(
            layout.to_layout().ok().map(|found| found.element_swizzle().bits()),
            fewest,
            "{layout}"
        );
        kinds[fewest.map_or(2, |bits| bits.min(1) as usize)] += 1;
    });
    assert_floors(kinds, [300, 100, 200]);
}

#[test]
fn xor_strides_serve_wherever_a_map_does() {
    let mut staged = 0;
    for_cases(300, |random| {
        let layout = any(random);
        let (map, all) = (layout.to_map().unwrap(), values(&layout));
        staged += usize::from(map.as_layout().is_none());
        assert_eq!(map.to_string().parse(), Ok(map));
        assert_eq!(
            Analysis::of(map).unwrap().is_injective().unwrap(),
            layout.is_injective(),
            "{map}"
        );
        assert_eq!(map.offset_range().unwrap(), (0, *all.iter().max().unwrap() as i64));
        let index = Expr::below("i", all.len() as i64).unwrap();
        let code = Indexer::of(map).unwrap().at_index(&index).unwrap();
        assert!(
            (0..).zip(&all).all(|(i, &value)| code.evaluate(&[("i", i)]) == Ok(value as i64)),
            "{map}"
        );

        if map.rank() == 2 {
            let rows = map.innermost().mode(0).unwrap().size();
            let last: Map =
                format!("slice_and_offset((_,{}), {map})", all.len() / rows - 1).parse().unwrap();
            assert_eq!(offsets(&last), all[all.len() - rows..], "{last}");
            assert_eq!(offsets(&last.to_string().parse().unwrap()), offsets(&last), "{last}");
        }
    });
    assert_floors([staged], [80]);
}

#[test]
fn thread_value_layouts_go_both_ways() {
    for_cases(300, |random| {
        let inputs = Axes::new(
            &HARDWARE.map(|axis| (axis, if axis == Axis::Lane { 4 } else { 1 << random.u8(..3) })),
        )
        .unwrap();
        let layout = between(random, inputs, Axes::dims(&[4, 8]).unwrap());
        let tv = layout.to_thread_values().unwrap();
        let [register, lane, warp] = HARDWARE.map(|axis| (axis, random.u64(..inputs.extent(axis))));
        let [row, column] = layout.at(&[register, lane, warp]).unwrap();
        assert_eq!(
            tv.signed_at([(lane.1 + 4 * warp.1) as usize, register.1 as usize]) as u64,
            row + 4 * column
        );
        assert_eq!(LinearLayout::from_thread_values(&tv, &[4, 8].into(), 4), Ok(layout));
    });
}

#[test]
fn pycute_strides_read_into_it() {
    let map: Map = "Layout((4, 4), (F2(7), F2(1)))".parse().unwrap();
    assert_eq!(
        LinearLayout::from_map(&map),
        Ok(linear("dim0=[[7],[14]];dim1=[[1],[2]]->(offset=16)"))
    );
    for (text, cause) in [
        ("xor((3,4):(1,3))", "the extent 3 is not a power of two"),
        ("xor(4:-1)", "the stride -1 is negative"),
        ("xor((4,4):(7,1)) o 0 o 4:-1", "linear(xor((4,4):(7,1)) o 0 o 4:-1): -3 is negative"),
        ("(2,2):(1,1)", "bit 1 of the coordinate adds 1, which can carry"),
        ("Sw<1,0,1> o 4 o 4:1", "it starts at offset 4"),
        ("(2,2):(1@0,1@1)", "coordinate strides"),
    ] {
        let error = text.parse().and_then(|map| LinearLayout::from_map(&map)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
