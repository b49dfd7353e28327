//! Random chains against the model: a step succeeds exactly when a layout has its result.

use fastrand::Rng;
use layout_dsl::IntTuple;
use layout_dsl::view::{Buffer, ViewErrorKind as Kind};

use crate::chain::{Step, View};
use crate::floor::assert_floors;
use crate::model::{Model, coordinates, is_layout};

/// `count` extents whose product is `size`.
fn factors(rng: &mut Rng, mut size: usize, count: usize) -> Vec<usize> {
    let mut extents = vec![1; count];
    while let Some(prime) = (2..=size).find(|prime| size.is_multiple_of(*prime)) {
        extents[rng.usize(..count)] *= prime;
        size /= prime;
    }
    extents
}

fn shuffled(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut order);
    order
}

fn rearrangement(rng: &mut Rng, model: &Model) -> (Step, Model) {
    let group = |names: &[usize]| {
        let text = names.iter().map(|name| format!("n{name}")).collect::<Vec<_>>().join(" ");
        if names.len() > 1 { format!("({text}) ") } else { format!("{text} ") }
    };
    let (mut pattern, mut extents, mut sizes) = (String::new(), vec![], vec![]);
    for &extent in &model.shape {
        let count = rng.usize(1..=3);
        let names: Vec<usize> = (extents.len()..extents.len() + count).collect();
        extents.extend(factors(rng, extent, count));
        let unknown = names[rng.usize(..count)];
        let known = names.iter().filter(|&&name| name != unknown);
        sizes.extend(known.map(|&name| (format!("n{name}"), extents[name])));
        pattern += &group(&names);
    }
    let mut order = shuffled(rng, extents.len());
    if rng.bool() {
        // Most neighbours stay neighbours.
        order.sort();
        order.rotate_left(rng.usize(..extents.len()));
    }
    let mut result = model.regroup(0, model.shape.len(), &extents).permute(&order);
    let groups: Vec<&[usize]> = order.chunk_by(|_, _| rng.u8(..3) > 0).collect();
    result.shape =
        groups.iter().map(|names| names.iter().map(|&name| extents[name]).product()).collect();
    pattern += "-> ";
    pattern.extend(groups.into_iter().map(group));
    (Step::Rearrange(pattern, sizes), result)
}

/// A step with valid arguments, and what it does to the elements.
fn valid_step(rng: &mut Rng, model: &Model) -> (Step, Model) {
    let (rank, size) = (model.shape.len(), model.addresses.len());
    if rank == 0 {
        return (Step::Expand(0), model.regroup(0, 0, &[1]));
    }
    loop {
        let (dim, count) = (rng.usize(..rank), rng.usize(1..=3));
        let extent = model.shape[dim];
        return match rng.u8(..14) {
            0..=2 => {
                let (start, step) = (rng.usize(..extent) / count, 1 + rng.usize(..4) / count);
                let end = rng.usize(start + 1..=extent * 3);
                let indices: Vec<usize> = (start..end.min(extent)).step_by(step).collect();
                (Step::Slice { dim, start, end, step }, model.pick(dim, &indices))
            }
            3 | 4 => {
                let dims = shuffled(rng, rank);
                (Step::Permute(dims.clone()), model.permute(&dims))
            }
            5 if extent == 1 && size < 200 => {
                (Step::Broadcast(dim, count), model.pick(dim, &vec![0; count]))
            }
            6 if rank < 6 => {
                let extents = factors(rng, extent, count);
                let mut shape: Vec<isize> = extents.iter().map(|&extent| extent as isize).collect();
                if rng.bool() {
                    shape[rng.usize(..count)] = -1;
                }
                (Step::ReshapeDim(dim, shape), model.regroup(dim, dim + 1, &extents))
            }
            7 | 8 if dim + 1 < rank => {
                let last = rng.usize(dim + 1..rank);
                let merged = model.shape[dim..=last].iter().product();
                (Step::Flatten(dim, last), model.regroup(dim, last + 1, &[merged]))
            }
            9 if extent == 1 => (Step::Squeeze(dim), model.regroup(dim, dim + 1, &[])),
            9 => {
                let dim = rng.usize(..=rank);
                (Step::Expand(dim), model.regroup(dim, dim, &[1]))
            }
            10 if count == 1 => {
                let index = rng.usize(..extent);
                let step = if rng.bool() { Step::Select } else { Step::DynamicSelect };
                (step(dim, index), model.pick(dim, &[index]).regroup(dim, dim + 1, &[]))
            }
            11 | 12 => {
                let shape = factors(rng, size, count);
                (Step::Reshape(shape.clone()), model.regroup(0, rank, &shape))
            }
            13 if rank < 6 => rearrangement(rng, model),
            _ => continue,
        };
    }
}

/// Checks every way to read the addresses from a view.
fn assert_agrees(view: &View, model: &Model, chain: &str) {
    assert_eq!(view.shape(), model.shape, "{chain}");
    assert_eq!(view.offsets().collect::<Vec<_>>(), model.addresses, "{chain}");
    crate::elements::assert_reads_and_writes(view, &model.addresses);
    let (pattern, layout) = (view.get_view(), view.to_layout().unwrap());
    let (strides, extents): (Vec<i64>, Vec<usize>) = pattern.pairs().iter().copied().unzip();
    let pairs = coordinates(&model.shape).zip(coordinates(&extents));
    for ((coordinate, digits), &address) in pairs.zip(&model.addresses).step_by(7) {
        assert_eq!(view.at(&coordinate), address, "{chain}");
        let from_start = address as i64 - view.start() as i64;
        let by_pattern: i64 =
            digits.iter().zip(&strides).map(|(&i, stride)| i as i64 * stride).sum();
        assert_eq!(by_pattern, from_start, "{chain}");
        let coordinate: Vec<i64> = coordinate.iter().map(|&index| index as i64).collect();
        let by_layout = layout.crd2idx(&IntTuple::flat(&coordinate).unwrap());
        assert_eq!(by_layout.unwrap(), from_start, "{chain}");
    }
}

#[test]
fn a_step_succeeds_exactly_when_a_layout_has_its_result() {
    let (mut rng, mut nested, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..2500 {
        let shape: Vec<usize> =
            (0..rng.usize(2..=3)).map(|_| [1, 2, 3, 4, 6, 6, 8][rng.usize(..7)]).collect();
        let (mut view, mut model) = (View::new(&shape).unwrap(), Model::new(&shape));
        let mut chain = format!("{shape:?}");
        for _ in 0..8 {
            let (step, next) = valid_step(&mut rng, &model);
            let longer = format!("{chain} | {step:?}");
            match step.apply(&view).map_err(|error| error.kind()) {
                Ok(result) => {
                    assert_agrees(&result, &next, &longer);
                    nested += usize::from(result.strides().is_none());
                    (view, model, chain) = (result, next, longer);
                }
                Err(Kind::UnevenSlice { .. } | Kind::UnevenSplit { .. }) => {
                    assert!(!next.has_layout(), "{longer} has a layout");
                    refused += 1;
                }
                Err(kind) => assert!(matches!(step, Step::DynamicSelect(..)), "{longer}: {kind:?}"),
            }
        }
    }
    assert_floors([nested, refused], [3000, 540]);
}

#[test]
fn every_slice_of_a_nested_dimension_is_decided_exactly() {
    // In those with a broadcast, carries across two boundaries can cancel.
    let views = [
        View::new(&[3, 4]).unwrap().permute(&[1, 0]).unwrap(),
        View::new(&[2, 3, 4]).unwrap().permute(&[1, 2, 0]).unwrap(),
        View::new(&[3, 2, 2, 3]).unwrap().permute(&[2, 0, 3, 1]).unwrap(),
        View::new(&[4, 1, 3]).unwrap().broadcast(1, 3).unwrap(),
        View::new(&[1, 3, 1]).unwrap().broadcast(0, 4).unwrap().broadcast(2, 2).unwrap(),
        View::new(&[6, 1, 2]).unwrap().broadcast(1, 2).unwrap(),
        View::new(&[5, 2, 4]).unwrap().slice(2, 0, 3, 1).unwrap().permute(&[1, 0, 2]).unwrap(),
    ];
    for view in views.map(|view| view.reshape(&[view.size()]).unwrap()) {
        let all: Vec<usize> = view.offsets().collect();
        for (start, step) in
            coordinates(&[all.len(), all.len() / 2]).map(|pair| (pair[0], pair[1] + 1))
        {
            for end in (start + 1..=all.len()).step_by(step) {
                let expected: Vec<usize> = all[start..end].iter().copied().step_by(step).collect();
                let got = view.slice(0, start, end, step).ok().map(|view| view.offsets().collect());
                let expected = is_layout(&expected).then_some(expected);
                assert_eq!(got, expected, "{view:?} {start}..{end} by {step}");
            }
        }
    }
}

#[test]
fn slices_of_a_huge_nested_dimension_need_no_enumeration() {
    const SIDE: usize = 1 << 30;
    let columns =
        View::new(&[SIDE, SIDE]).unwrap().permute(&[1, 0]).unwrap().flatten_dims(0, 1).unwrap();
    let odd = columns.slice(0, SIDE + 1, usize::MAX, 2).unwrap();
    assert_eq!(odd.to_layout().unwrap().to_string(), "((536870912,1073741823)):((2147483648,1))");
    let diagonal = columns.slice(0, 0, usize::MAX, SIDE + 1).unwrap();
    assert_eq!(diagonal.strides(), Some(&[SIDE as i64 + 1][..]));
    let error = columns.slice(0, 1, 5 * SIDE + 1, 1).unwrap_err();
    assert!(matches!(error.kind(), Kind::UnevenSlice { run: SIDE, .. }), "{error}");
}

#[test]
fn sbuf_keeps_each_element_in_its_partition() {
    let (mut rng, mut taken) = (Rng::with_seed(2), 0);
    for _ in 0..600 {
        let (shape, row) = ([4, 6, 2], 12);
        let (mut view, mut model) =
            (View::in_buffer(Buffer::Sbuf, &shape).unwrap(), Model::new(&shape));
        for _ in 0..6 {
            let (step, next) = valid_step(&mut rng, &model);
            if let (Ok(result), false) =
                (step.apply(&view), matches!(step, Step::DynamicSelect(0, _)))
            {
                (view, model, taken) = (result, next, taken + 1);
            }
        }
        let offsets: Vec<usize> = view.offsets().collect();
        assert_eq!(offsets, model.addresses);
        let partitions = offsets.chunks(offsets.len() / view.shape()[0]).map(|chunk| {
            assert!(chunk.iter().all(|offset| offset / row == chunk[0] / row), "{view:?}");
            chunk[0] / row
        });
        assert!(partitions.is_sorted_by(|a, b| a < b), "{view:?}");
    }
    assert_floors([taken], [1900]);
}

#[test]
fn wild_arguments_never_panic_or_leave_the_base() {
    const WILD: [usize; 10] = [0, 1, 1, 2, 3, 33, 1 << 31, 1 << 62, usize::MAX / 2, usize::MAX];
    let mut rng = Rng::with_seed(3);
    let mut wild = || WILD[if rng.bool() { rng.usize(..5) } else { rng.usize(..WILD.len()) }];
    let mut taken = 0;
    for _ in 0..2000 {
        let Ok(mut view) = View::new(&[wild(), wild(), wild()]) else { continue };
        let size = view.size();
        for step in (0..4).flat_map(|_| {
            [
                Step::Slice { dim: wild(), start: wild(), end: wild(), step: wild() },
                Step::Permute(vec![wild(), wild(), wild()]),
                Step::Broadcast(wild(), wild()),
                Step::ReshapeDim(wild(), vec![wild() as isize, wild() as isize]),
                Step::Flatten(wild(), wild()),
                Step::Expand(wild()),
                Step::Select(wild(), wild()),
                Step::DynamicSelect(wild(), wild()),
                Step::Reshape(vec![wild(), wild()]),
                Step::Rearrange("a (b c) -> (c a) b".into(), vec![("b".into(), wild())]),
            ]
        }) {
            if let Ok(result) = step.apply(&view) {
                (view, taken) = (result, taken + 1);
            }
        }
        let last: Vec<usize> = view.shape().iter().map(|extent| extent - 1).collect();
        assert!(view.at(&last) < size && view.offsets().take(9).all(|offset| offset < size));
    }
    assert_floors([taken], [4800]);
}
