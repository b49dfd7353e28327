//! Stored text opens with its old meaning, and expressions keep their results.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use layout_dsl::{Coord, IntTuple, Layout, Swizzle, SymbolicLayout, Tiler, Value};

fn rows(file: &str) -> Vec<Vec<&str>> {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect()).collect()
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(' ').map(|pair| pair.split_once('=').unwrap())
}

fn open<T: FromStr<Err: Debug> + Display>(text: &str) -> T {
    let value: T = text.parse().expect(text);
    assert_eq!(value.to_string(), text);
    assert_eq!(text.parse::<Value>().expect(text).to_string(), text);
    value
}

fn check_layout(layout: Layout, shape: &str, values: &str) {
    assert_eq!(layout.shape().to_string(), shape);
    for (index, value) in pairs(values) {
        assert_eq!(layout.crd2idx(&open(index)).unwrap().to_string(), value, "{layout} at {index}");
    }
}

#[test]
fn stored_text_opens_whole() {
    let (rows, probe) = (rows(include_str!("../../text/stored.txt")), open::<Layout>("(8,(4,6)):(24,(6,1))"));
    assert_eq!(rows.len(), 82);
    for row in rows {
        println!("{row:?}");
        match row[..] {
            ["layout", text, shape, values] => check_layout(open(text), shape, values),
            ["symbolic", text, inputs, shape, values] => {
                let inputs = Vec::from_iter(pairs(inputs).map(|(name, value)| (name, value.parse().unwrap())));
                let layout: SymbolicLayout = open(text);
                assert!(layout.inputs().eq(inputs.iter().map(|input| input.0)));
                check_layout(layout.bind(&inputs).unwrap(), shape, values);
            }
            ["swizzle", text, values] => {
                for (offset, swizzled) in pairs(values) {
                    assert_eq!(open::<Swizzle>(text).apply(offset.parse().unwrap()).to_string(), swizzled);
                }
            }
            ["tuple", text, rank, leaves] => {
                let tuple: IntTuple = open(text);
                assert_eq!(tuple.rank().to_string(), rank);
                assert!(tuple.leaves().eq(leaves.split_whitespace().map(|leaf| leaf.parse::<i64>().unwrap())));
            }
            ["stride", text, shape, values] => {
                check_layout(Layout::new(&open(shape), &open(text)).unwrap(), shape, values);
            }
            ["coord", text, slice, offset] => {
                let coordinate: Coord = open(text);
                assert_eq!(probe.slice(&coordinate).unwrap().to_string(), slice);
                assert_eq!(probe.slice_offset(&coordinate).unwrap().to_string(), offset);
            }
            ["tiler", text, tiles] => {
                assert_eq!(probe.logical_divide_by(&open::<Tiler>(text)).unwrap().to_string(), tiles);
            }
            _ => panic!("no such kind of row"),
        }
    }
}

#[test]
fn expressions_keep_their_results() {
    let rows = rows(include_str!("../../text/expressions.txt"));
    assert_eq!(rows.len(), 196);
    for row in rows {
        assert_eq!(row[0].parse::<Value>().expect(row[0]).to_string(), row[1], "{}", row[0]);
    }
}
