//! The modules `draw` and `explain`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use layout_dsl::{Coord, Error, Layout, Value, explain};
use layout_dsl::analysis::Hardware;
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::draw::{Banks, Detail, DrawError, Grid, MAX_CELLS, MAX_OWNERS, MAX_PIXELS, OffsetColors, Picture,
    ThreadColors, Threads};
use layout_dsl::explain::Explanation;
use layout_dsl::tiled::{TiledCopy, TiledError, TiledMma};
use crate::api::Auto;

const _: usize = MAX_CELLS;
const _: () = assert!(MAX_CELLS >= 65_536);
const _: usize = MAX_OWNERS;
const _: () = assert!(MAX_OWNERS >= 4_194_304);
const _: usize = MAX_PIXELS;
const _: () = assert!(MAX_PIXELS >= 67_108_864);
fn explain(expression: &str) -> Result<Explanation, Error> { explain::explain(expression) }

each!(DrawError {
    fn variants(this: This) {
        match this {
            This::EmptyWarp | This::NoSwizzle => {}
            This::Layout(a) => { let _: Box<Error> = a; }
            This::Tiled(a) => { let _: Box<TiledError> = a; }
            This::TooManyCells { cells } => { let _: u128 = cells; }
            This::TooManyOwners { elements } => { let _: usize = elements; }
            This::BadImageSize { width, height } => { let _: (u64, u64) = (width, height); }
            This::NotInFont { character } => { let _: char = character; }
            This::BadWindow { axis, start, end, extent } => { let _: (&'static str, usize, usize, usize) = (axis, start, end, extent); }
            This::BadColorCount { count } => { let _: usize = count; }
            This::ColorLayoutSize { found, expected } => { let _: (usize, usize) = (found, expected); }
            This::SliceOutside { coordinate, shape } => { let _: (String, String) = (coordinate, shape); }
            This::MissingValue { offset, length } => { let _: (i64, usize) = (offset, length); }
            This::NotAMatrix { rank } => { let _: usize = rank; }
            This::OutsideTile { thread, value, offset } => { let _: (usize, usize, i64) = (thread, value, offset); }
            This::TileOverlap { offset } => { let _: usize = offset; }
            This::ThreadIdCount { found, threads } => { let _: (usize, usize) = (found, threads); }
            This::OperandMismatch { dimension, first, second } => { let _: (char, usize, usize) = (dimension, first, second); }
            This::NoSuchOperand { operand } => { let _: Operand = operand; }
            This::SplitElement { element_bits } => { let _: u32 = element_bits; }
            This::BadElementWidth { element_bits } => { let _: u32 = element_bits; }
            This::ElementWidthMismatch { element_bits, layout_bits } => { let _: (u32, u32) = (element_bits, layout_bits); }
            This::UnknownFormat { path } => { let _: PathBuf = path; }
            This::Write { path, kind, reason } => { let _: (PathBuf, ErrorKind, String) = (path, kind, reason); }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Display + std::error::Error
            + From<TiledError> + From<Error> + Auto {
        this
    }
});

each!(Picture {
    fn row(pictures: impl IntoIterator<Item = This>) -> This { This::row(pictures) }
    fn column(pictures: impl IntoIterator<Item = This>) -> This { This::column(pictures) }
    fn rows_of(count: usize, pictures: impl IntoIterator<Item = This>) -> This { This::rows_of(count, pictures) }
    fn title(this: This, title: &str) -> This { this.title(title) }
    fn note(this: This, note: &str) -> This { this.note(note) }
    fn to_svg(this: &This) -> String { this.to_svg() }
    fn png_scale(this: This, scale: f32) -> This { this.png_scale(scale) }
    fn to_png(this: &This) -> Result<Vec<u8>, DrawError> { this.to_png() }
    fn to_pdf(this: &This) -> Result<Vec<u8>, DrawError> { this.to_pdf() }
    fn evcxr_display(this: &This) -> () { this.evcxr_display() }
    fn to_latex(this: &This) -> String { this.to_latex() }
    fn to_ansi(this: &This) -> String { this.to_ansi() }
    fn save(this: &This, path: impl AsRef<Path>) -> Result<(), DrawError> { this.save(path) }
    fn traits(this: This) -> impl Clone + PartialEq + Display + Debug + Auto { this }
});

each!(Detail {
    fn variants(this: This) {
        match this {
            This::Auto | This::Full => {}
            This::Window { rows, columns } => { let _: (Option<Range<usize>>, Option<Range<usize>>) = (rows, columns); }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Debug + Default + PartialEq + Eq + Hash + Auto { this }
});

each!(Banks {
    fn new(layout: &Layout, element_bits: u32, hardware: Hardware) -> This { This::new(layout, element_bits, hardware) }
    fn access(this: This, thread_values: &Layout, access_bits: u32) -> This { this.access(thread_values, access_bits) }
    fn before_and_after(this: This) -> This { this.before_and_after() }
    fn detail(this: This, detail: Detail) -> This { this.detail(detail) }
    fn draw(this: &This) -> Result<Picture, DrawError> { this.draw() }
    fn traits(this: This) -> impl Clone + Debug + Auto { this }
});

// Grid
const _: () = {
    fn new<'a>(layout: &Layout) -> Grid<'a> { <Grid<'a>>::new(layout) }
    fn colors<'a>(this: Grid<'a>, colors: OffsetColors) -> Grid<'a> { this.colors(colors) }
    fn detail<'a>(this: Grid<'a>, detail: Detail) -> Grid<'a> { this.detail(detail) }
    fn values<'a>(this: Grid<'a>, values: &'a [impl Display]) -> Grid<'a> { this.values(values) }
    fn precision<'a>(this: Grid<'a>, digits: u8) -> Grid<'a> { this.precision(digits) }
    fn labels<'a, T: Display>(this: Grid<'a>, label: impl Fn(usize) -> T + 'a) -> Grid<'a> { this.labels::<T>(label) }
    fn slice<'a>(this: Grid<'a>, coordinate: &Coord) -> Grid<'a> { this.slice(coordinate) }
    fn highlight<'a>(this: Grid<'a>, color: [u8; 3]) -> Grid<'a> { this.highlight(color) }
    fn background<'a>(this: Grid<'a>, color: [u8; 3]) -> Grid<'a> { this.background(color) }
    fn nested<'a>(this: Grid<'a>) -> Grid<'a> { this.nested() }
    fn transposed<'a>(this: Grid<'a>) -> Grid<'a> { this.transposed() }
    fn before_and_after<'a>(this: Grid<'a>) -> Grid<'a> { this.before_and_after() }
    fn draw<'a>(this: &Grid<'a>) -> Result<Picture, DrawError> { this.draw() }
    fn gemm<'a>(a: &Grid<'_>, b: &Grid<'_>, c: &Grid<'_>) -> Result<Picture, DrawError> { <Grid<'a>>::gemm(a, b, c) }
    fn traits<'e>(this: Grid<'e>) -> impl Debug { this }
    fn traits_2<'a>(this: Grid<'a>) -> impl Unpin { this }
};

each!(OffsetColors {
    fn variants(this: This) {
        match this {
            This::Auto | This::Offset | This::Row | This::Column | This::Plain => {}
            This::Modulo(a) => { let _: usize = a; }
            This::Palette(a) => { let _: Vec<[u8; 3]> = a; }
            This::Layout(a) => { let _: Box<Layout> = a; }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Debug + Default + PartialEq + Eq + Hash + Auto { this }
});

each!(ThreadColors {
    fn variants(this: This) {
        match this {
            This::Thread | This::Value => {}
            This::Warp { lanes } => { let _: usize = lanes; }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Threads {
    fn mma_atom(atom: &MmaAtom) -> Result<This, DrawError> { This::mma_atom(atom) }
    fn copy_atom(atom: &CopyAtom, element_bits: u32) -> Result<This, DrawError> { This::copy_atom(atom, element_bits) }
    fn tiled_mma(mma: &TiledMma) -> Result<This, DrawError> { This::tiled_mma(mma) }
    fn tiled_copy(copy: &TiledCopy) -> Result<This, DrawError> { This::tiled_copy(copy) }
    fn new(thread_values: &Layout, tile: &Layout) -> This { This::new(thread_values, tile) }
    fn copy(source: &Layout, destination: &Layout, tile: &Layout) -> This { This::copy(source, destination, tile) }
    fn colors(this: This, colors: ThreadColors) -> This { this.colors(colors) }
    fn detail(this: This, detail: Detail) -> This { this.detail(detail) }
    fn thread_ids(this: This, ids: &Layout) -> This { this.thread_ids(ids) }
    fn operand(this: This, operand: Operand) -> This { this.operand(operand) }
    fn draw(this: &This) -> Result<Picture, DrawError> { this.draw() }
    fn traits(this: This) -> impl Clone + Debug + Auto { this }
});

each!(Explanation {
    fn steps(this: &This) -> &str { this.steps() }
    fn result(this: &This) -> Result<Value, Error> { this.result() }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Display + Auto { this }
});
