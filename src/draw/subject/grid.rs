//! A layout as a grid of its offsets.

use std::fmt::{self, Display};
use std::format;
use std::prelude::rust_2024::*;

use super::offset_cells::OffsetCells;
use super::{matrix_shape, mode_of_runs};
use crate::draw::model::{Level, Nesting};
use crate::draw::sheet::{Sheet, Side, is_small, tables};
use crate::draw::{Detail, DrawError, Picture};
use crate::{AnyMap, Coord, IntTuple, Layout, Map};

/// The most panels for the slices of a layout of rank 3 or more.
const MAX_SLICES: usize = 16;

/// What the colours of a [`Grid`] tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OffsetColors {
    /// The bits that the swizzle changes, or `Offset` if there is none.
    #[default]
    Auto,
    /// The offset, from light to dark.
    Offset,
    /// The offset modulo a count from 1 to 64.
    Modulo(usize),
    /// The offset modulo the length of a list of 1 to 64 colours, each as red, green and blue.
    Palette(Vec<[u8; 3]>),
    /// The row, modulo 8.
    Row,
    /// The column, modulo 8.
    Column,
    /// The value, modulo 8, of another layout of the same size at the same 1-D coordinate.
    Layout(Box<Layout>),
    /// Nothing: every cell is light grey.
    Plain,
}

/// The text of the value at an offset, to so many digits if any are given.
type ValueText<'a> = dyn Fn(usize, Option<usize>) -> String + 'a;

pub(super) enum Labels<'a> {
    Offsets,
    /// The text of each offset below `length`.
    Values {
        length: usize,
        text: Box<ValueText<'a>>,
    },
    ByIndex(Box<dyn Fn(usize) -> String + 'a>),
}

/// Draws a layout with mode 0 down and mode 1 across, and each offset in its cell.
///
/// Rank 1 is a row. Further modes make a panel for each slice, or join mode 1 if that would be
/// too many or too large.
///
/// ```
/// # use layout_dsl::draw::Grid;
/// let picture = Grid::new(&"(2,4):(4,1)".parse()?).draw()?;
/// assert_eq!(picture.to_string(), "\
/// (2,4):(4,1)
///      0 1 2 3
///    ┌────────
///  0 │ 0 1 2 3
///  1 │ 4 5 6 7
/// ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Grid<'a> {
    pub(super) map: Map,
    pub(super) colors: OffsetColors,
    pub(super) labels: Labels<'a>,
    pub(super) slice: Option<Coord>,
    pub(super) highlight: Option<[u8; 3]>,
    pub(super) background: Option<[u8; 3]>,
    pub(super) precision: Option<u8>,
    detail: Detail,
    is_nested: bool,
    is_transposed: bool,
    compares_swizzle: bool,
}

impl<'a> Grid<'a> {
    /// The plain grid of `layout`.
    pub fn new(layout: &Layout) -> Self {
        Self::plain(Map::new(layout))
    }

    /// The plain grid of any map, such as a [`ComposedLayout`](crate::ComposedLayout).
    ///
    /// # Errors
    /// Where [`AnyMap::to_map`] fails.
    pub fn of(map: impl AnyMap) -> Result<Self, DrawError> {
        Ok(Self::plain(map.to_map()?))
    }

    fn plain(map: Map) -> Self {
        Self {
            map,
            colors: OffsetColors::Auto,
            labels: Labels::Offsets,
            slice: None,
            highlight: None,
            background: None,
            precision: None,
            detail: Detail::Auto,
            is_nested: false,
            is_transposed: false,
            compares_swizzle: false,
        }
    }

    /// Chooses the colours.
    pub fn colors(self, colors: OffsetColors) -> Self {
        Self { colors, ..self }
    }

    /// Chooses how much of a large layout is drawn with its numbers.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Shows `values[offset]` in place of each offset: the contents of a tensor.
    pub fn values(self, values: &'a [impl Display]) -> Self {
        let text = Box::new(|offset: usize, precision| match precision {
            Some(digits) => format!("{:.digits$}", values[offset]),
            None => values[offset].to_string(),
        });
        Self { labels: Labels::Values { length: values.len(), text }, ..self }
    }

    /// Shows [`values`](Self::values) with so many digits after the point, as `{:.digits$}` does.
    pub fn precision(self, digits: u8) -> Self {
        Self { precision: Some(digits), ..self }
    }

    /// Shows `label(i)` in the cell whose 1-D coordinate is `i`, cut short after 32 characters.
    pub fn labels<T: Display>(self, label: impl Fn(usize) -> T + 'a) -> Self {
        Self { labels: Labels::ByIndex(Box::new(move |index| label(index).to_string())), ..self }
    }

    /// Marks the cells of a slice, such as `(_,2)`.
    pub fn slice(self, coordinate: &Coord) -> Self {
        Self { slice: Some(*coordinate), ..self }
    }

    /// Fills the cells of the [`slice`](Self::slice) with this red, green and blue.
    pub fn highlight(self, color: [u8; 3]) -> Self {
        Self { highlight: Some(color), ..self }
    }

    /// Fills the cells outside the [`slice`](Self::slice), and those that have no colour.
    pub fn background(self, color: [u8; 3]) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Gives each leaf of a nested mode its own coordinates and borders.
    pub fn nested(self) -> Self {
        Self { is_nested: true, ..self }
    }

    /// Puts mode 0 across and mode 1 down, which stands a layout of rank 1 upright.
    pub fn transposed(self) -> Self {
        Self { is_transposed: true, ..self }
    }

    /// Draws a swizzled layout without its swizzle and with it. A run that the swizzle moves
    /// whole is one cell.
    pub fn before_and_after(self) -> Self {
        Self { compares_swizzle: true, ..self }
    }

    /// The picture, with the layout as its title.
    ///
    /// # Errors
    /// If an option does not fit the layout, or past [`MAX_CELLS`](crate::draw::MAX_CELLS).
    pub fn draw(&self) -> Result<Picture, DrawError> {
        let (after, shape) = (OffsetCells::new(self, self.map)?, self.map.innermost());
        if self.compares_swizzle {
            return self.draw_comparison(&after);
        }
        let (sheets, per_row) = match self.slice_count()? {
            1 => (Vec::from([Some(self.sheet(&after, shape, 0)?)]), 1),
            count => {
                let (front, back) = (shape.take(0, 2)?, shape.take(2, shape.rank())?);
                let sheet = |slice: usize| {
                    let sizes = back.shape().product_each()?;
                    let fixed = IntTuple::int(slice as i64).idx2crd(&sizes)?;
                    let fixed = String::from_iter(fixed.leaves().map(|entry| format!(",{entry}")));
                    let sheet = self.sheet(&after, &front, slice * front.size())?;
                    Ok(Some(Sheet { title: format!("(_,_{fixed})"), ..sheet }))
                };
                let sheets: Result<Vec<_>, DrawError> = (0..count).map(sheet).collect();
                let fitting =
                    (32 / front.mode(usize::from(!self.is_transposed))?.size()).clamp(1, 4);
                (sheets?, count.div_ceil(count.div_ceil(fitting)))
            }
        };
        self.picture(&after, &sheets, per_row)
    }

    /// Draws the operands of `C = A B`, with A left of C and B above it so that M and N line up.
    /// A is (M,K), B is (N,K) and C is (M,N). The detail is that of `c`.
    ///
    /// # Errors
    /// If their shapes do not agree, and as for [`draw`](Self::draw).
    pub fn gemm(a: &Grid<'_>, b: &Grid<'_>, c: &Grid<'_>) -> Result<Picture, DrawError> {
        let shape = |grid: &Grid<'_>| matrix_shape(grid.map.innermost());
        let ([m, k], [n, b_k], [c_m, c_n]) = (shape(a)?, shape(b)?, shape(c)?);
        for (dimension, first, second) in [('M', m, c_m), ('N', n, c_n), ('K', k, b_k)] {
            if first != second {
                return Err(DrawError::OperandMismatch { dimension, first, second });
            }
        }
        let operands = [("B", b), ("A", a), ("C", c)];
        let cells = operands.iter().map(|(_, grid)| OffsetCells::new(grid, grid.map));
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        let (m, n, k) =
            (Side::new("M", m, Some(0)), Side::new("N", n, Some(1)), Side::new("K", k, None));
        let sides =
            [([&k, &n], [n.extent, 1]), ([&m, &k], [1, m.extent]), ([&m, &n], [1, m.extent])];
        let (mut sheets, mut legend) = (Vec::from([None]), Vec::new());
        for (((name, grid), cells), ([rows, columns], weights)) in
            operands.iter().zip(&cells).zip(sides)
        {
            legend
                .extend(cells.legend(&format!("offset in {name}"), [rows.extent, columns.extent]));
            sheets.push(Some(Sheet {
                title: format!("{name} {}", grid.map),
                rows: rows.clone(),
                columns: columns.clone(),
                cell: Box::new(move |row, column, labelled| {
                    cells.cell(row * weights[0] + column * weights[1], [row, column], labelled)
                }),
            }));
        }
        let title = format!("{}×{}×{} product", m.extent, n.extent, k.extent);
        Ok(Picture::new(title, tables(&sheets, 2, &c.detail)?, 2, legend))
    }

    /// The number of panels.
    fn slice_count(&self) -> Result<usize, DrawError> {
        if self.map.rank() < 3 {
            return Ok(1);
        }
        let [rows, columns] = matrix_shape(&self.map.innermost().take(0, 2)?)?;
        let count = self.map.size() / rows / columns;
        let is_whole = match self.detail {
            Detail::Auto => {
                is_small(rows, columns) && is_small(1, count) && rows * columns * count <= 4096
            }
            Detail::Full => true,
            Detail::Window { .. } => false,
        };
        Ok(if is_whole && count <= MAX_SLICES { count } else { 1 })
    }

    fn draw_comparison(&self, after: &OffsetCells<'_>) -> Result<Picture, DrawError> {
        let (on_elements, before) = self.map.split_swizzle().ok_or(DrawError::NoSwizzle)?;
        let (before, shape) = (OffsetCells::new(self, before)?, self.map.innermost());
        let written = shape.swizzle().unwrap_or(on_elements);
        let (run, mut sheets) = (1 << on_elements.base(), Vec::new());
        let shows_offsets = matches!(self.labels, Labels::Offsets) && self.slice.is_none();
        let merged = mode_of_runs(&self.map, run).filter(|_| shows_offsets);
        for (title, cells) in [("before".into(), &before), (format!("after {written}"), after)] {
            let mut sheet = Sheet { title, ..self.sheet(cells, shape, 0)? };
            match merged.map(|mode| (mode == 0) != self.mode_0_is_across(shape)) {
                Some(true) => sheet.rows.run = run,
                Some(false) => sheet.columns.run = run,
                None => {}
            }
            sheets.push(Some(sheet));
        }
        let is_wide = sheets.iter().flatten().any(|s| s.columns.extent / s.columns.run > 32);
        let bits = |mask: i64| match (mask.trailing_zeros(), mask.ilog2()) {
            (low, high) if low == high => format!("bit {low}"),
            (low, high) => format!("bits {low}-{high}"),
        };
        let mut picture = self.picture(after, &sheets, if is_wide { 1 } else { 2 })?;
        if on_elements.bits() > 0 {
            let (source, target) =
                (bits(on_elements.source_mask()), bits(on_elements.target_mask()));
            picture =
                picture.note(&format!("The swizzle XORs {source} of an offset into {target}."));
        }
        if merged.is_some() {
            picture = picture.note(&format!(
                "A cell is {run} consecutive elements, and shows the first offset."
            ));
        }
        Ok(picture)
    }

    fn picture(
        &self,
        cells: &OffsetCells<'_>,
        sheets: &[Option<Sheet<'_>>],
        per_row: usize,
    ) -> Result<Picture, DrawError> {
        let shape =
            sheets[0].as_ref().map_or([1, 1], |sheet| [sheet.rows.extent, sheet.columns.extent]);
        let (parts, legend) =
            (tables(sheets, per_row, &self.detail)?, cells.legend("offset", shape));
        Ok(Picture::new(self.map.to_string(), parts, 2, legend))
    }

    fn mode_0_is_across(&self, part: &Layout) -> bool {
        (part.rank() < 2) != self.is_transposed
    }

    /// The sheet of the elements from the 1-D coordinate `start` on, in the shape of `part`.
    fn sheet<'s>(
        &self,
        cells: &'s OffsetCells<'s>,
        part: &Layout,
        start: usize,
    ) -> Result<Sheet<'s>, DrawError> {
        let (part, rank) = (part.unswizzled(), part.rank());
        let first = self.side(&part, 0..rank.min(1))?;
        let second = self.side(&part, rank.min(1)..rank)?;
        let (height, across) = (first.extent, self.mode_0_is_across(&part));
        let focus = cells.slice.as_ref().map_or(0, |slice| slice.first % part.size());
        let at = |side: Side, focus: usize| Side { focus: focus..focus + 1, ..side };
        let (first, second) = (at(first, focus % height), at(second, focus / height));
        let (rows, columns) = if across { (second, first) } else { (first, second) };
        Ok(Sheet {
            title: String::new(),
            rows: Side { follows: Some(0), ..rows },
            columns: Side { follows: Some(1), ..columns },
            cell: Box::new(move |row, column, labelled| {
                let index = if across { column + height * row } else { row + height * column };
                cells.cell(start + index, [row, column], labelled)
            }),
        })
    }

    /// The axis of some modes of `part`.
    fn side(&self, part: &Layout, modes: core::ops::Range<usize>) -> Result<Side, DrawError> {
        let mut levels = Vec::new();
        for number in modes.clone() {
            push_levels(&mut levels, &part.mode(number)?, &format!("mode {number}"));
        }
        let name = match modes.len() {
            0 => String::new(),
            1 => format!("mode {}", modes.start),
            _ => format!("modes {} to {}", modes.start, modes.end - 1),
        };
        let side = Side::new(&name, levels.iter().map(|level| level.extent).product(), None);
        Ok(match &levels[..] {
            [_, ..] if self.is_nested => {
                Side { name: String::new(), nesting: Nesting::Levels(levels), ..side }
            }
            [_, .., outermost] => Side { nesting: Nesting::Ruled(outermost.period), ..side },
            _ => side,
        })
    }
}

/// Appends the leaves of `mode` that have more than one coordinate, each named by its path.
fn push_levels(levels: &mut Vec<Level>, mode: &Layout, path: &str) {
    if mode.depth() > 0 {
        for (number, inner) in mode.modes().enumerate() {
            push_levels(levels, &inner, &format!("{path}.{number}"));
        }
    } else if mode.size() > 1 {
        let period = levels.last().map_or(1, |last| last.period * last.extent);
        levels.push(Level { name: format!("{path} = {mode}"), period, extent: mode.size() });
    }
}

impl fmt::Debug for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Grid");
        fields.field("layout", &self.map).field("colors", &self.colors);
        fields.field("detail", &self.detail).finish_non_exhaustive()
    }
}
