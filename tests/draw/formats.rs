use std::fs;
use std::path::PathBuf;

use layout_dsl::draw::{DrawError, Grid, Picture};

use crate::{Svg, layout};

fn picture(text: &str) -> Picture {
    Grid::new(&layout(text)).draw().unwrap()
}

fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn a_users_text_stays_text() {
    let markup = "</text><b a='1'>&amp;]]>";
    let picture = Grid::new(&layout("2")).labels(|_| markup).draw().unwrap();
    let picture = picture.title("<i>\0\x1b[2J\u{ffff}\r\n").note(r"50% \input{x}_$&#^~");
    let svg = Svg::of(&picture);
    assert!(svg.has(markup) && svg.has("<i>\u{fffd}\u{fffd}[2J\u{fffd}"));
    assert!(!picture.to_string().contains(['\x1b', '\0', '\r']));
    let escaped = r"50\symbol{37} \symbol{92}input\symbol{123}x\symbol{125}\symbol{95}\symbol{36}\symbol{38}\symbol{35}\symbol{94}\symbol{126}";
    assert!(picture.to_latex().contains(escaped));
}

#[test]
fn a_long_title_wraps_and_loses_nothing() {
    for title in ["é".repeat(300), "界 ".repeat(100), "(1,2):".repeat(50)] {
        let svg = Svg::of(&picture("1").title(&title));
        let lines = svg.texts.iter().filter(|text| text.2.contains(['é', '界', '(', ',', ':']));
        assert_eq!(
            String::from_iter(lines.map(|text| &*text.2)).replace(' ', ""),
            title.replace(' ', "")
        );
        assert!(svg.size[0] < 500);
    }
}

#[test]
fn colours_add_nothing_to_the_table_but_a_legend() {
    let picture = picture("((2,2),3):((1,6),2)");
    let colored = picture.to_ansi();
    let parts = colored.split('\x1b').enumerate();
    let plain = String::from_iter(
        parts.map(|(i, part)| if i == 0 { part } else { part.split_once('m').unwrap().1 }),
    );
    assert!(plain.strip_prefix(&picture.to_string()).unwrap().starts_with("offset 0"));
    assert_eq!(colored.matches("48;2;").count(), colored.matches("\x1b[0m").count());
}

#[test]
fn composites_are_set_in_rows_and_share_a_legend() {
    let parts = || ["(2,3):(1,2)", "(2,3):(3,1)", "6:1"].map(picture);
    let places = |picture: Picture| {
        let svg = Svg::of(&picture);
        assert_eq!(svg.texts.iter().filter(|text| text.2 == "offset").count(), 1);
        let titles = Vec::from_iter(svg.texts.iter().filter(|text| text.2.contains(':')));
        Vec::from_iter(titles.iter().map(|title| [title.0 > titles[0].0, title.1 > titles[0].1]))
    };
    assert_eq!(places(Picture::row(parts()))[1..], [[true, false]; 2]);
    assert_eq!(places(Picture::column(parts()))[1..], [[false, true]; 2]);
    assert_eq!(places(Picture::rows_of(2, parts()))[1..], [[true, false], [false, true]]);
    assert!(Svg::of(&Picture::row([])).texts.is_empty());
}

#[test]
fn the_ending_chooses_the_format() {
    let picture = picture("(2,2)");
    for (name, contents) in
        [("a.svg", picture.to_svg()), ("a.TEX", picture.to_latex()), ("a.txt", picture.to_string())]
    {
        picture.save(scratch(name)).unwrap();
        assert_eq!(fs::read_to_string(scratch(name)).unwrap(), contents);
    }
    assert_eq!(
        picture.save(scratch("a.jpg")),
        Err(DrawError::UnknownFormat { path: scratch("a.jpg") })
    );
    let unwritable = picture.save(scratch("no/such/folder.svg"));
    assert!(matches!(unwritable, Err(DrawError::Write { kind: std::io::ErrorKind::NotFound, .. })));
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_digits_from_the_built_in_font() {
    let ink = |label: &'static str| {
        let picture = Grid::new(&layout("(2,2)")).labels(|_| label).draw().unwrap().title("");
        let image = resvg::tiny_skia::Pixmap::decode_png(&picture.to_png().unwrap()).unwrap();
        assert_eq!(i64::from(image.width()), 2 * Svg::of(&picture).size[0]);
        image.pixels().iter().filter(|pixel| pixel.green() < 60).count()
    };
    // A missing glyph would be the same box for both digits, or nothing.
    assert!(ink("") + 40 < ink("1") && ink("1") + 40 < ink("8"));
}

#[cfg(feature = "png")]
#[test]
fn a_refused_png_leaves_the_file_as_it_was() {
    fs::write(scratch("kept.png"), "old").unwrap();
    for scale in [1e3, 0.0, -1.0, f32::NAN, f32::INFINITY] {
        let saved = picture("(2,2)").png_scale(scale).save(scratch("kept.png"));
        assert!(matches!(saved, Err(DrawError::BadImageSize { .. })), "{scale}");
    }
    assert_eq!(fs::read_to_string(scratch("kept.png")).unwrap(), "old");
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_shows_each_text_of_the_svg_or_names_what_its_font_lacks() {
    let picture = picture("((2,2),3):((1,6),2)").title(r"2) Tj (\ text");
    let pdf = String::from_utf8_lossy(&picture.to_pdf().unwrap()).into_owned();
    let shown = pdf.lines().filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"));
    let shown = shown.map(|text| text.replace(r"\)", ")").replace(r"\(", "(").replace(r"\\", r"\"));
    assert!(shown.eq(Svg::of(&picture).texts.into_iter().map(|text| text.2)));
    assert_eq!(picture.title("2×界").to_pdf(), Err(DrawError::NotInFont { character: '界' }));
}
