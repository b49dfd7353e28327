//! Colours and digits of the user's choosing.

use layout_dsl::draw::{DrawError, Grid, OffsetColors};
use layout_dsl::numeric::Float16;

use crate::{Svg, layout, rows};

#[test]
fn a_palette_repeats_over_the_offsets_and_a_dark_fill_gets_light_digits() {
    let colors = OffsetColors::Palette(vec![[0, 0, 64], [255, 255, 0], [1, 200, 3]]);
    let picture = Grid::new(&layout("4:-2")).colors(colors).draw().unwrap();
    let expected = [("0", "#000040"), ("-2", "#FFFF00"), ("-4", "#01C803"), ("-6", "#000040")];
    let svg = Svg::of(&picture);
    assert_eq!(svg.cells()[..4], expected);
    assert!(svg.has("offset mod 3"));
    assert!(picture.to_ansi().contains("38;2;255;255;255;48;2;0;0;64m"));
    let empty = Grid::new(&layout("4")).colors(OffsetColors::Palette(vec![])).draw();
    assert_eq!(empty.unwrap_err(), DrawError::BadColorCount { count: 0 });
}

#[test]
fn a_slice_and_the_rest_take_their_own_colours() {
    let grid = Grid::new(&layout("(2,2)")).slice(&"(_,1)".parse().unwrap());
    let svg = Svg::of(&grid.highlight([255, 0, 0]).background([255; 3]).draw().unwrap());
    let expected = [("0", "#FFFFFF"), ("2", "#FF0000"), ("1", "#FFFFFF"), ("3", "#FF0000")];
    assert_eq!(svg.cells()[..4], expected);
}

#[test]
fn values_are_rounded_to_the_precision() {
    let values = [0.126, -2.0].map(Float16::from_f32);
    let picture = Grid::new(&layout("2")).precision(2).values(&values).draw().unwrap();
    assert_eq!(rows(&picture), [["0.13", "-2.00"]]);
}
