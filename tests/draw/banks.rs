use layout_dsl::analysis::{Hardware, bank_conflicts};
use layout_dsl::draw::{Banks, DrawError};

use crate::{layout, rows, vectors};

#[test]
fn a_cell_is_the_widest_whole_access_and_names_its_banks() {
    let drawn =
        |text, bits| rows(&Banks::new(&layout(text), bits, Hardware::Nvidia).draw().unwrap());
    assert_eq!(drawn("(2,16):(72,1)", 16), [["0-3", "4-7"], ["4-7", "8-11"]]);
    assert_eq!(drawn("(2,3):(33,1)", 32), [["0", "1", "2"], ["1", "2", "3"]]);
    assert_eq!(drawn("(4,2):(1,34)", 32), [["0-1", "2-3"], ["2-3", "4-5"]]);
    assert_eq!(drawn("3:1", 16), [["0", "0", "1"]]);
}

#[test]
fn colliding_threads_are_marked_and_queued() {
    let banks = Banks::new(&layout("(3,2):(16,1)"), 32, Hardware::Nvidia)
        .access(&layout("(3,2):(1,3)"), 32);
    let picture = banks.draw().unwrap();
    let lines = rows(&picture);
    assert_eq!(lines[..3], [["!T0!", "1"], ["[T1]", "17"], ["!T2!", "1"]]);
    assert_eq!(lines[3..], [vec!["!T0!", "[T1]"], vec!["!T2!"]]);
    assert!(picture.to_string().starts_with("(3,2):(16,1): 2-way conflict\n32-bit elements"));
}

#[test]
fn the_queues_are_as_deep_as_the_degree_of_every_vector() {
    let cases = vectors::rows("banks.tsv");
    assert!(!cases.is_empty());
    for case in cases {
        let (tile, threads, hardware) =
            (layout(&case[0]), layout(&case[1]), case[4].parse().unwrap());
        let [element_bits, bits] = [2, 3].map(|column| case[column].parse().unwrap());
        let drawn = Banks::new(&tile, element_bits, hardware).access(&threads, bits).draw();
        let Ok(degree) = case[5].parse::<usize>() else {
            // The tests of the analysis check its cause.
            let cause = bank_conflicts(&tile, &threads, element_bits, bits, hardware).unwrap_err();
            let is_it =
                matches!(drawn, Err(DrawError::Layout(error)) if error.kind() == cause.kind());
            assert!(is_it, "{case:?}");
            continue;
        };
        let text = drawn.unwrap().to_string();
        let queues = text.split_once("\nwarp ").unwrap().1.lines();
        let busy = queues.filter(|line| line.contains('│') && line.contains('T')).count();
        assert_eq!(busy, degree.min(8), "{text}");
        assert_eq!(text.contains("!T"), degree > 1, "{text}");
    }
}

#[test]
fn an_element_width_that_cannot_be_right_is_refused() {
    let drawn = |text, bits| Banks::new(&layout(text), bits, Hardware::Nvidia).draw();
    assert_eq!(drawn("8", 0), Err(DrawError::BadElementWidth { element_bits: 0 }));
    assert_eq!(drawn("8", 256), Err(DrawError::BadElementWidth { element_bits: 256 }));
    assert_eq!(
        drawn("Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)", 32),
        Err(DrawError::ElementWidthMismatch { element_bits: 32, layout_bits: 16 })
    );
}
