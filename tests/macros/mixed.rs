//! Layouts with run-time integers, against the same expressions with the values written out.

use layout_dsl::{AnyLayout, Error, ErrorKind, Layout, layout};

#[test]
fn only_run_time_integers_are_stored() {
    layout! { type Matrix = (?m,?n):(?ld,1); }
    let (m, n, ld) = (1000, 300, 304);
    let matrix: Matrix = layout!((?m,?n):(?ld,1)).unwrap();
    assert_eq!((size_of::<Matrix>(), matrix.at([2, 3])), (3 * size_of::<usize>(), 611));
    let ld = 304_u16;
    assert_eq!(size_of_val(&layout!((128,64):(?ld,1)).unwrap()), 2);
}

#[test]
fn a_static_tile_of_a_run_time_matrix_stays_in_the_type() {
    fn static_size<L: AnyLayout>(_: L) -> Option<usize> {
        L::STATIC_SIZE
    }
    let (m, n): (usize, usize) = (1000, 300);
    let tiles = layout!(zipped_divide((?m,?n):(?n,1), <128:1,64:1>)).unwrap();
    assert_eq!(tiles.to_string(), "((128,64),(8,5)):((300,1),(38400,64))");
    assert_eq!(tiles.at([0, 7 + 8 * 4]), 269056);

    let threads = layout!(get(&tiles, 0) o ((8,16),(8,8)):((1024,1),(128,16))).unwrap();
    assert_eq!(threads.to_symbolic().unwrap().to_string(), "((8,16),(8,8)):((8,?),(1,?))");
    assert_eq!((static_size(threads), static_size(tiles)), (Some(8192), None));

    let positions = layout!(zipped_divide(make_identity_layout((?m,?n)), <128,64>)).unwrap();
    assert_eq!(positions.to_string(), "((128,64),(8,5)):((1@0,1@1),(128@0,64@1))");
    let live = |index: &usize| matches!(positions.coord_at([*index, 39]), [row, column] if row < m && column < n);
    assert_eq!((0..8192).filter(live).count(), 4576);
}

#[test]
fn bad_values_are_errors() {
    let kind = |m: i128, ld: u64| layout!((?m,4):(?ld,1)).unwrap_err().kind();
    assert_eq!(kind(0, 4), ErrorKind::BadExtent { extent: 0 });
    assert_eq!(kind(-3, 4), ErrorKind::BadExtent { extent: -3 });
    assert_eq!(kind(1 << 64, 4), ErrorKind::IntegerRange);
    assert_eq!(kind(2, u64::MAX), ErrorKind::IntegerRange);
    assert_eq!(
        kind(1 << 40, 1 << 40),
        ErrorKind::ProductOverflow { left: (1 << 40) - 1, right: 1 << 40 }
    );
}

#[test]
#[should_panic(expected = "use signed_at")]
fn at_refuses_a_negative_run_time_stride() {
    let step = -4;
    layout!((4,4):(?step,1)).unwrap().at([0, 1]);
}

/// Both are refused, or both have the same offsets by every route.
fn assert_agrees<L: AnyLayout>(mixed: Result<L, Error>, text: &str) -> bool {
    let (mixed, known) = match (mixed, text.parse::<Layout>()) {
        (Ok(mixed), Ok(known)) => (mixed, known),
        (Err(_), Err(_)) => return false,
        (mixed, known) => panic!("{text}: {mixed:?} with `?`, but {known:?} written out"),
    };
    assert_eq!((mixed.size(), mixed.rank()), (known.size(), known.rank()), "{text}");
    assert!(mixed.to_layout().offsets().unwrap().eq(known.offsets().unwrap()), "{text}");
    let rows = known.mode(0).unwrap().size();
    for (index, offset) in known.offsets().unwrap().enumerate() {
        assert_eq!(mixed.signed_at_index(index), offset, "{text} at {index}");
        assert_eq!(mixed.signed_at([index % rows, index / rows]), offset, "{text} at {index}");
    }
    true
}

#[test]
fn it_agrees_with_the_written_out_answer() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..150 {
        let (m, n, d) = (random.i64(0..14), random.i64(1..10), random.i64(-3..14));
        macro_rules! agree {
            ($($tokens:tt)*) => {
                let text = stringify!($($tokens)*).replace("? ", "?");
                let text = [("?m", m), ("?n", n), ("?d", d)]
                    .iter()
                    .fold(text, |text, (name, value)| text.replace(name, &value.to_string()));
                accepted += usize::from(assert_agrees(layout!($($tokens)*), &text.replace("--", "")));
            };
        }
        agree!((?m,?n):(?d,1));
        agree!(((?m,3),(2,?n)):((1,?d),(50,-?d)));
        agree!(zipped_divide((?m,?n):(?d,1), <4,3>));
        agree!(logical_divide((?m,?n):(1,?d), <(2,2):(4,1),1>));
        agree!(logical_divide((?m,?n):(1,?d), <(2,2):(1,3)>));
        agree!(logical_divide((?m,?n):(1,?d), 4));
        agree!(logical_divide(get(zipped_divide((?m,?n):(?d,1), <4,3>), 1), <2,2>));
        agree!(get(zipped_divide((?m,?n):(?d,1), <4,6>), 0) o ((2,3),(2,2)):((2,4),(1,12)));
        agree!((4,6):(1,?d) o (3,4):(2,3));
        agree!((6,?n):(?d,2) o (?m,2):(6,1));
        agree!(Sw<2,0,2> o 1 o zipped_divide((?m,8):(?d,1), <4,4>));
        agree!(slice((_,(?n,_)), Sw<2,0,2> o (4,(10,3)):(1,(?d,4))));
        agree!(make_layout(coalesce((4,?m):(1,?d)), complement(?n:2, 40)));
        agree!(select(flatten((4,?n):(1,?d) o (8,2):(1,8)), 0, 1));
        agree!(select(flatten((4,6):(?d,8) o (8,2):(1,8)), 0, 1));
        agree!(select(flatten(logical_divide(?m:?d, 2:3)), 0, 1));
        agree!(row_major((?m,(2,?n))));
    }
    assert!(accepted >= 2000, "{accepted} of 2550 were accepted");
}

#[test]
fn every_kind_of_layout_answers_the_same_queries() {
    fn queries(layout: impl AnyLayout) -> String {
        let offsets = Vec::from_iter(layout.offsets().unwrap());
        assert_eq!((layout.try_signed_at([3, 1]), offsets[7]), (Ok(-26), -26));
        assert!(layout.try_at_index(1).is_err() && layout.try_coord_at_index::<2>(1).is_err());
        format!(
            "{:?}",
            (layout.depth(), layout.shape(), layout.stride(), layout.try_cosize(), offsets)
        )
    }
    let (rows, stride) = (4, -9);
    let mixed = layout!((?rows,(2,4)):(?stride,(1,2))).unwrap();
    let fixed = layout!((4,(2,4)):(-9,(1,2)));
    assert_eq!(queries(mixed), queries(fixed));
    assert_eq!(queries(mixed), queries(fixed.to_layout()));
    assert_eq!((mixed.depth(), mixed.try_signed_at_index(7)), (2, fixed.try_signed_at_index(7)));
}

#[test]
fn products_and_multiples_keep_their_form() -> Result<(), Error> {
    let (b, m, n) = (2_usize, 256_usize, 192_usize);
    let batch = layout!(row_major((?b, ?m, ?n)))?;
    assert_eq!((batch.at([1, 2, 3]), size_of_val(&batch)), (256 * 192 + 2 * 192 + 3, 24));
    let scales = layout!(tile_to_shape(((32,4),(16,4)):((16,4),(0,1)), (?m,?n), (2,1)))?;
    let known = layout!(tile_to_shape(((32,4),(16,4)):((16,4),(0,1)), (256,192), (2,1)));
    assert!((0..known.size()).all(|index| scales.at_index(index) == known.at_index(index)));
    let (flat, gaps) = (layout!(coalesce((?m,?n):(1,?m)))?, layout!(complement(4:2, ?n))?);
    assert_eq!((flat.to_string(), gaps.to_string()), ("49152:1".into(), "(2,24):(1,8)".into()));
    for form in [batch.to_symbolic(), scales.to_symbolic(), flat.to_symbolic(), gaps.to_symbolic()]
    {
        assert!(form.is_some());
    }
    let rows = layout!((128,64):(8*?n,1))?;
    assert_eq!(rows.to_symbolic().unwrap().vector_width()?, 8); // for any value
    assert_eq!(layout!(vector_width(&rows))?, 64); // for this one
    Ok(())
}

#[test]
fn a_promise_is_checked_when_the_value_is_made() {
    layout! { type Rows = (?m{min=0},8):(?ld{div=8},1); }
    assert_eq!(Rows::new([3, 16]).unwrap().at([2, 1]), 33);
    let broken = Rows::new([3, 12]).unwrap_err().kind();
    assert_eq!(broken, ErrorKind::NotDivisible { dividend: 12, divisor: 8 });
    assert_eq!(Rows::new([usize::MAX, 8]).unwrap_err().kind(), ErrorKind::IntegerRange);
    assert_eq!(Rows::new([1, usize::MAX - 7]).unwrap_err().kind(), ErrorKind::IntegerRange);
    let empty = Rows::new([0, 8]).unwrap();
    assert_eq!((empty.size(), empty.cosize(), empty.to_string()), (0, 0, "(0,8):(8,1)".into()));
    assert!(empty.try_to_layout().is_err());
    assert_eq!(empty, Rows::new([0, 8]).unwrap());
    assert_ne!(empty, Rows::new([0, 16]).unwrap());
    assert_ne!(empty, Rows::new([1, 8]).unwrap());
}

#[test]
fn offsets_in_32_bits_are_the_same_or_refused() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let (m, n) = (random.u64(1..70_000), random.u64(1..140_000));
        let wide = layout!(zipped_divide((?m,?n):(?n,1), <8,4>)).unwrap();
        let (narrow, index) = (wide.with_u32_offsets(), random.usize(..wide.size()));
        assert_eq!(narrow.is_ok(), (wide.cosize() - 1).max(wide.size()) <= u32::MAX as usize);
        assert!(narrow.iter().all(|narrow| narrow.at_index(index) == wide.at_index(index)));
    }
}

#[test]
fn layouts_without_a_form_keep_their_own_values() {
    let inverse = |m: usize| layout!(right_inverse((?m,3):(3,1))).unwrap();
    assert!(inverse(2).to_symbolic().is_none());
    // More of them in turn than a thread remembers.
    let all = Vec::from_iter((2..60).map(inverse));
    for _ in 0..3 {
        assert!(all.iter().zip(2..).all(|(layout, m)| layout.at_index(4) == m + 1));
    }
}

#[test]
fn counts_are_those_of_the_values() -> Result<(), Error> {
    for (m, ld) in [(1_usize, 4_usize), (3, 3), (3, 5)] {
        let (nested, merged) =
            (layout!(((?m,2),4):((1,?ld),100))?, layout!(coalesce((?m,2):(1,?ld)))?);
        assert_eq!((layout!(rank(&nested))?, layout!(depth(&nested))?), (2, 2));
        assert_eq!(layout!(size(&nested, 0))?, 2 * m);
        assert_eq!(layout!(rank(&merged))?, merged.to_layout().rank());
        assert_eq!(layout!(depth(&merged))?, merged.to_layout().depth());
    }
    Ok(())
}

#[test]
fn a_stride_that_takes_no_step_may_be_out_of_range() {
    use layout_dsl::tensor::{Tensor, TileShape};

    let (none, four, ld) = (0_usize, 4_usize, 1_usize << 61);
    let empty = layout!(zipped_divide(?none{min=0}:?ld, <4>)).unwrap();
    assert_eq!(empty.to_string(), "((4),(0)):((2305843009213693952),(0))");
    let column = Tensor::new(&[(); usize::MAX][..], layout!((?four,1):(?ld,1)).unwrap()).unwrap();
    let flipped = *column.tile(TileShape::<4, 1>, (.., 0)).unwrap().flip::<2>().unwrap().layout();
    assert!(Tensor::new(&mut [(); usize::MAX][..], flipped).is_ok());
}

#[test]
fn variables_that_only_hygiene_tells_apart_are_two_integers() -> Result<(), Error> {
    macro_rules! four_rows {
        ($pitch:ident) => {{
            let n = 4_usize;
            layout!(coalesce((?n,8):(1,?$pitch)))
        }};
    }
    let n = 9_usize;
    assert_eq!(four_rows!(n)?.to_string(), "(4,8):(1,9)");
    assert_eq!(size_of_val(&layout!(coalesce((?n,8):(1,?n)))?), size_of::<usize>());
    Ok(())
}
