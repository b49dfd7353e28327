//! Pictures and worked steps, read back from what they write.

mod atoms;
mod banks;
mod colors;
mod explain;
#[path = "../support/floor.rs"]
mod floor;
mod formats;
#[allow(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/gallery.rs"]
mod gallery;
mod grids;
mod threads;
#[path = "../support/vectors.rs"]
mod vectors;

use std::collections::BTreeMap;

use layout_dsl::Layout;
use layout_dsl::draw::Picture;

fn layout(text: &str) -> Layout {
    text.parse().unwrap()
}

/// Up to `leaves` leaves in one mode, with strides from `strides`.
fn random_mode(rng: &mut fastrand::Rng, leaves: usize, strides: &[i64]) -> Layout {
    let count = rng.usize(1..=leaves);
    let extents = Vec::from_iter((0..count).map(|_| rng.i64(1..=4)));
    let strides = Vec::from_iter((0..count).map(|_| *rng.choice(strides).unwrap()));
    Layout::flat(&extents, &strides).unwrap()
}

/// The cells of each row of a text table that has one panel to a line.
fn rows(picture: &Picture) -> Vec<Vec<String>> {
    let cells =
        |row: &str| row.split([' ', '│']).filter(|c| !c.is_empty()).map(String::from).collect();
    picture
        .to_string()
        .replace("][", "] [")
        .lines()
        .filter_map(|line| Some(cells(line.split_once('│')?.1)))
        .collect()
}

/// An SVG, as an XML parser reads it.
struct Svg {
    size: [i64; 2],
    /// x, y and the text.
    texts: Vec<(i64, i64, String)>,
    /// x, y, width, height and the colour.
    fills: Vec<([i64; 4], String)>,
}

impl Svg {
    fn of(picture: &Picture) -> Self {
        let source = picture.to_svg();
        let document = roxmltree::Document::parse(&source).unwrap();
        let number =
            |node: roxmltree::Node<'_, '_>, name| node.attribute(name).unwrap().parse().unwrap();
        let (mut texts, mut fills) = (Vec::new(), Vec::new());
        for node in document.descendants().filter(|node| node.is_element()) {
            match (node.tag_name().name(), node.attribute("fill")) {
                ("text", _) => {
                    texts.push((number(node, "x"), number(node, "y"), node.text().unwrap().into()))
                }
                ("path", Some(color)) if color != "none" => {
                    for rectangle in node.attribute("d").unwrap().split('M').skip(1) {
                        let mut numbers = rectangle.split([' ', 'h', 'v', 'H']);
                        fills.push((
                            [(); 4].map(|()| numbers.next().unwrap().parse().unwrap()),
                            color.into(),
                        ));
                    }
                }
                (name, _) => {
                    assert!(["svg", "title", "rect", "g", "path"].contains(&name), "{name}")
                }
            }
        }
        Self {
            size: ["width", "height"].map(|name| number(document.root_element(), name)),
            texts,
            fills,
        }
    }

    fn has(&self, text: &str) -> bool {
        self.texts.iter().any(|(.., found)| found == text)
    }

    /// Each text that stands on a fill, with its colour, in reading order.
    fn cells(&self) -> Vec<(&str, &str)> {
        let mut cells = BTreeMap::new();
        for (x, y, text) in &self.texts {
            let holds = |[left, top, width, height]: &[i64; 4]| {
                (*left..left + width).contains(x) && (*top..top + height).contains(y)
            };
            if let Some((_, color)) = self.fills.iter().find(|(rectangle, _)| holds(rectangle)) {
                cells.insert((y, x), (text.as_str(), color.as_str()));
            }
        }
        cells.into_values().collect()
    }
}
