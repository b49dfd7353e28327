//! Constructors, coalescing, and the operations that only move brackets and modes.

use layout_dsl::{IntTuple, Layout};

use super::model::{assert_same_function, image, indices, offset, size, sorted_leaves, value};
use super::random::check;

#[test]
fn coalescing_keeps_the_function_in_the_fewest_leaves() {
    check([100, 100], |random| {
        let a = random.any();
        let (flat, extending) = (a.coalesce(), a.coalesce_x());
        assert_same_function(&flat, &a);
        assert_same_function(&extending, &a);
        assert!(
            (0..9).all(|past| value(&extending, size(&a) + past) == value(&a, size(&a) + past)),
            "{extending}"
        );
        assert!(flat.depth() <= 1 && flat.coalesce() == flat, "{flat}");
        let by_mode = a.coalesce_by(&IntTuple::flat(&vec![1; a.rank()]).unwrap()).unwrap();
        assert!(by_mode.modes().eq(a.modes().map(|mode| mode.coalesce())), "{by_mode}");
        Some(())
    });
}

#[test]
fn filtering_and_sorting_keep_the_offsets() {
    check([100, 75], |random| {
        let a = random.with_offsets();
        let sorted = a.sort().unwrap();
        assert!(sorted.leaves().is_sorted_by_key(|leaf| leaf.stride.abs()));
        assert_eq!(sorted_leaves(&sorted), sorted_leaves(&a));
        assert_same_function(&a.filter(), &a.filter_zeros());
        assert!(a.filter_zeros().shape().congruent(&a.shape()));
        let offsets = image(&a)?;
        assert_eq!(image(&a.filter()), Some(offsets));
        Some(())
    });
}

#[test]
fn brackets_do_not_change_the_function() {
    check([25, 25], |random| {
        let a = random.any();
        assert_eq!(a.flatten().unflatten(&a.shape()), Ok(a));
        assert_eq!(Layout::new(&a.shape(), &a.stride()), Ok(a.unswizzled()));
        assert_same_function(&a.squeeze(), &a);
        let (begin, end) = (random.rng.usize(..=a.rank()), random.rng.usize(..=a.rank() + 1));
        let grouped = a.group(begin, end).ok()?;
        assert_same_function(&grouped, &a);
        assert_eq!(grouped.mode(begin), a.take(begin, end));
        assert_eq!(a.select(&(begin..end).collect::<Vec<_>>()), a.take(begin, end));
        Some(())
    });
}

#[test]
fn modes_are_added_and_replaced_in_place() {
    check([65, 51], |random| {
        let (a, new) = (random.plain(), random.plain());
        let (mut modes, place): (Vec<Layout>, _) =
            (a.modes().collect(), random.rng.usize(..=a.rank()));
        assert_eq!(a.append(&new).ok(), Layout::from_modes(&[&modes[..], &[new]].concat()).ok());
        assert_eq!(a.prepend(&new).ok(), Layout::from_modes(&[&[new], &modes[..]].concat()).ok());
        assert!(a.append_to_rank(&new, usize::MAX).is_err());
        let replaced = a.replace(&new, place).ok()?;
        modes[place] = new;
        assert_eq!(
            replaced,
            if a.depth() == 0 { new } else { Layout::from_modes(&modes).unwrap() }
        );
        Some(())
    });
}

#[track_caller]
fn assert_compact(layout: &Layout) {
    assert_eq!(layout.cosize(), layout.filter().size(), "{layout}");
    assert!(image(layout).is_none_or(|image| image.len() == layout.cosize()), "{layout}");
}

#[test]
fn compact_layouts_leave_no_gaps() {
    check([100, 100], |random| {
        let a = random.with_offsets();
        let (shape, like) = (a.shape(), a.compact_like().unwrap());
        let columns = Layout::column_major(&shape).unwrap();
        assert!(indices(&a).iter().all(|&i| offset(&columns, i) == i));
        let mut order: Vec<i64> = (0..a.leaf_count() as i64).collect();
        random.rng.shuffle(&mut order);
        let order = IntTuple::flat(&order).unwrap().unflatten(&shape).unwrap();
        let (rows, ordered) =
            (Layout::row_major(&shape).unwrap(), Layout::ordered(&shape, &order).unwrap());
        for layout in [like, a.fragment_like().unwrap(), rows, ordered] {
            assert_eq!(layout.shape(), shape);
            assert_compact(&layout);
        }
        let ranks: [(Layout, Vec<i64>); 3] = [
            (like, a.leaves().map(|leaf| leaf.stride.abs()).collect()),
            (rows, (0..a.leaf_count() as i64).rev().collect()),
            (ordered, order.leaves().collect()),
        ];
        for (layout, ranks) in ranks {
            let mut moving: Vec<_> =
                layout.leaves().zip(ranks).filter(|(leaf, _)| leaf.stride != 0).collect();
            moving.sort_by_key(|(leaf, _)| leaf.stride);
            assert!(moving.is_sorted_by_key(|(_, rank)| *rank), "{layout}");
        }
        Some(())
    });
}
