use layout_dsl::Layout;
use layout_dsl::draw::{Detail, DrawError, Grid, OffsetColors};

use crate::{Svg, layout, random_mode, rows};

fn refusal(grid: Grid<'_>) -> String {
    grid.draw().unwrap_err().to_string()
}

#[test]
fn every_cell_shows_its_offset_in_text_and_in_svg() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..60 {
        let modes = [(); 2].map(|()| random_mode(&mut rng, 2, &[-7, 0, 1, 2, 5, 16, 1000]));
        let mut layout = Layout::from_modes(&modes).unwrap();
        if case % 3 == 0 {
            layout = layout.swizzled("Sw<2,1,2>".parse().unwrap(), 3).unwrap();
        }
        let [height, width] = modes.map(|mode| mode.size());
        let at = |row, column| layout.signed_at([row, column]).to_string();
        let wanted =
            Vec::from_iter((0..height).map(|r| Vec::from_iter((0..width).map(|c| at(r, c)))));
        for grid in [Grid::new(&layout), Grid::new(&layout).nested()] {
            let picture = grid.draw().unwrap();
            assert_eq!(rows(&picture), wanted, "{layout}");
            let svg = Svg::of(&picture);
            let shown = Vec::from_iter(svg.cells().iter().take(layout.size()).map(|cell| cell.0));
            assert_eq!(shown, wanted.concat(), "{layout}");
            let inside = |(x, y, _): &(i64, i64, String)| {
                (1..svg.size[0]).contains(x) && (1..svg.size[1]).contains(y)
            };
            assert!(svg.texts.iter().all(inside), "{layout}");
        }
        let turned =
            Vec::from_iter((0..width).map(|c| Vec::from_iter((0..height).map(|r| at(r, c)))));
        assert_eq!(rows(&Grid::new(&layout).transposed().draw().unwrap()), turned, "{layout}");
    }
}

#[test]
fn low_ranks_and_coordinate_strides() {
    let drawn = |text| rows(&Grid::new(&layout(text)).draw().unwrap());
    assert_eq!(drawn("():()"), [["0"]]);
    assert_eq!(drawn("3:2"), [["0", "2", "4"]]);
    assert_eq!(drawn("(2,2):(1@0,3@1)"), [["(0,0)", "(0,3)"], ["(1,0)", "(1,3)"]]);
    assert_eq!(rows(&Grid::new(&layout("2:5")).transposed().draw().unwrap()), [["0"], ["5"]]);
}

#[test]
fn further_modes_are_panels_until_there_are_too_many() {
    let text = Grid::new(&layout("(1,2,2):(0,1,10)")).draw().unwrap().to_string();
    assert_eq!(
        text,
        "(1,2,2):(0,1,10)
(_,_,0)      (_,_,1)
      0  1         0  1
   ┌──────      ┌──────
 0 │  0  1    0 │ 10 11
"
    );
    let folded = Grid::new(&layout("(1,2,17):(0,1,10)")).draw().unwrap();
    assert_eq!(rows(&folded)[0][..4], ["0", "1", "10", "11"]);
    assert!(Svg::of(&folded).has("modes 1 to 2"));
}

#[test]
fn the_nested_view_has_coordinates_for_each_level() {
    let picture = Grid::new(&layout("((2,2),(2,2)):((1,4),(2,8))")).nested().draw().unwrap();
    assert_eq!(
        picture.to_string(),
        "((2,2),(2,2)):((1,4),(2,8))
        0       1      mode 1.1 = 2:8
        0  1    0  1   mode 1.0 = 2:2
     ┌───────┬──────
 0 0 │  0  2 │  8 10
   1 │  1  3 │  9 11
     ├───────┼──────
 1 0 │  4  6 │ 12 14
   1 │  5  7 │ 13 15
rows: mode 0.1 = 2:4, mode 0.0 = 2:1
"
    );
}

#[test]
fn a_slice_marks_exactly_its_elements() {
    let whole = layout("((2,3),(2,1,4)):((1,8),(100,0,2))");
    for text in ["_", "7", "(_,3)", "(4,_)", "((_,1),(1,_,_))", "((1,_),(_,0,3))", "(5,7)"] {
        let coordinate = text.parse().unwrap();
        let cells = rows(&Grid::new(&whole).slice(&coordinate).draw().unwrap()).concat();
        let marked = cells.iter().filter_map(|cell| cell.strip_prefix('[')?.strip_suffix(']'));
        let mut marked = Vec::from_iter(marked.map(|offset| offset.parse::<i64>().unwrap()));
        let start = whole.slice_offset(&coordinate).unwrap().as_int().unwrap();
        let mut wanted =
            Vec::from_iter(whole.slice(&coordinate).unwrap().offsets().unwrap().map(|o| o + start));
        marked.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(marked, wanted, "{text}");
    }
    for text in ["48", "(6,_)", "(-1,_)", "(_,(_,1,_))", "((2,_),_)"] {
        let drawn = Grid::new(&whole).slice(&text.parse().unwrap()).draw();
        assert!(matches!(drawn, Err(DrawError::SliceOutside { .. })), "{text}");
    }
}

#[test]
fn colours_follow_what_was_asked() {
    // Each cell's colour, numbered by first appearance.
    let classes = |colors| {
        let svg = Svg::of(&Grid::new(&layout("(2,3):(3,1)")).colors(colors).draw().unwrap());
        let fills = Vec::from_iter(svg.cells().iter().take(6).map(|cell| cell.1));
        Vec::from_iter(
            fills.iter().map(|fill| fills.iter().position(|other| other == fill).unwrap()),
        )
    };
    assert_eq!(classes(OffsetColors::Auto), [0, 1, 2, 3, 4, 5]);
    assert_eq!(classes(OffsetColors::Row), [0, 0, 0, 3, 3, 3]);
    assert_eq!(classes(OffsetColors::Column), [0, 1, 2, 0, 1, 2]);
    assert_eq!(classes(OffsetColors::Modulo(2)), [0, 1, 0, 1, 0, 1]);
    assert_eq!(classes(OffsetColors::Layout(layout("(2,3):(1,1)").into())), [0, 1, 2, 1, 2, 5]);
    assert_eq!(classes(OffsetColors::Plain), [0; 6]);
}

#[test]
fn values_go_by_offset_and_labels_by_index() {
    let matrix = layout("(2,2):(2,1)");
    let values = Grid::new(&matrix).values(&[0.5, 1.5, 2.5, 3.5]).draw().unwrap();
    assert_eq!(rows(&values), [["0.5", "1.5"], ["2.5", "3.5"]]);
    let labels = Grid::new(&matrix).labels(|index| format!("i{index}")).draw().unwrap();
    assert_eq!(rows(&labels), [["i0", "i2"], ["i1", "i3"]]);
    assert_eq!(
        refusal(Grid::new(&matrix).values(&[1, 2, 3])),
        "cannot draw the value at offset 3: there are values for 0..3 only"
    );
}

#[test]
fn a_swizzle_is_compared_run_by_run() {
    let compared = |text| rows(&Grid::new(&layout(text)).before_and_after().draw().unwrap());
    // Each line has a row of both panels, with the second's row number between them.
    assert_eq!(compared("Sw<1,2,1> o (2,8):(8,1)")[1], ["8", "12", "1", "12", "8"]);
    assert_eq!(compared("Sw<1,2,1> o (8,2):(1,8)")[1], ["4", "12", "4", "4", "8"]);
    // An offset of 1 breaks the runs, so every element has its cell.
    assert_eq!(compared("Sw<1,1,1> o 1 o 4:1")[0], ["1", "2", "3", "4", "0", "1", "2", "3", "6"]);
    assert!(refusal(Grid::new(&layout("8:1")).before_and_after()).contains("has no swizzle"));
}

#[test]
fn a_product_has_b_turned_above_c() {
    let [a, b, c] =
        ["(2,3):(3,1)", "(1,3):(0,10)", "(2,1):(7,0)"].map(|text| Grid::new(&layout(text)));
    let lines = rows(&Grid::gemm(&a, &b, &c).unwrap());
    assert_eq!(lines[..3], [["0"], ["10"], ["20"]]);
    assert_eq!(lines[4], ["3", "4", "5", "1", "7"]);
    let mismatch = DrawError::OperandMismatch { dimension: 'N', first: 2, second: 1 };
    assert_eq!(Grid::gemm(&a, &a, &c), Err(mismatch));
}

#[test]
fn a_huge_layout_gets_an_overview_and_any_window() {
    let huge = layout("(1048576,1048576):(1048576,1)");
    let svg = Svg::of(&Grid::new(&huge).draw().unwrap());
    assert!(svg.has("overview") && svg.has("mode 0 (1 in 4096)") && svg.has("15728655"));
    assert!(svg.size[0] < 2000 && svg.size[1] < 800);
    let window = Detail::Window { rows: Some(1048575..1048576), columns: Some(1..3) };
    assert_eq!(
        rows(&Grid::new(&huge).detail(window).draw().unwrap()),
        [["1099510579201", "1099510579202"]]
    );
    let full = Grid::new(&huge).detail(Detail::Full).draw();
    assert_eq!(full, Err(DrawError::TooManyCells { cells: 1 << 40 }));
    let far = Grid::new(&huge).slice(&"(_,99999)".parse().unwrap()).draw().unwrap();
    assert_eq!(rows(&far)[0][15], "[99999]");

    for text in [
        "9223372036854775807:0",
        "(2,4611686018427387903):(1,-2)",
        "Sw<1,60,1> o 4611686018427387904:1",
    ] {
        assert!(Svg::of(&Grid::new(&layout(text)).draw().unwrap()).has("overview"), "{text}");
    }
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let grid = || Grid::new(&layout("(4,8)"));
    assert_eq!(
        refusal(grid().detail(Detail::Window { rows: None, columns: Some(6..9) })),
        "cannot draw the columns 6..9: a window holds at least one of 0..8, and no others"
    );
    assert_eq!(
        refusal(grid().colors(OffsetColors::Modulo(0))),
        "cannot draw in 0 colours: there are 1 to 64"
    );
    assert_eq!(
        refusal(grid().colors(OffsetColors::Layout(layout("8").into()))),
        "cannot colour 32 elements by a layout of 8: the sizes must be equal"
    );
}
