//! Tensors as tables.

use core::fmt::{self, Display, Write};

use super::{Storage, Tensor};
use crate::AnyMap;

/// A longer mode shows only its first and last `EDGE` coordinates.
const LONGEST_MODE: usize = 64;
const EDGE: usize = 4;

/// The layout, then a table with mode 0 down and mode 1 across; further modes make one table each.
/// A precision, as in `{:.2}`, applies to the elements. Modes longer than 64 are shortened, except
/// by `{:#}`.
///
/// ```
/// # use layout_dsl::{layout, tensor::Tensor};
/// let tensor = Tensor::new([1, 2, 3, 40, 5, 6], layout!((2,3):(3,1)))?;
/// assert_eq!(tensor.to_string(), "(2,3):(3,1)\n 1  2  3\n40  5  6");
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
impl<S: Storage<Element: Display>, L: AnyMap> Display for Tensor<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = |mode| self.extent(mode).unwrap_or(1);
        let (rows, columns) = (extent(0), extent(1));
        let tables = self.size().checked_div(rows * columns).unwrap_or(0);
        let (precision, whole) = (f.precision(), f.alternate());
        let cell = |out: &mut dyn Write, table: usize, row: usize, column: usize| {
            let element = &self[row + rows * (column + columns * table)];
            match precision {
                Some(precision) => write!(out, "{element:.precision$}"),
                None => write!(out, "{element}"),
            }
        };
        let length = |table, row, column| {
            let mut counter = Counter(0);
            cell(&mut counter, table, row, column).map(|()| counter.0)
        };

        let mut width = f.width().unwrap_or(0);
        for table in shown(tables, whole).flatten() {
            for row in shown(rows, whole).flatten() {
                for column in shown(columns, whole).flatten() {
                    width = width.max(length(table, row, column)?);
                }
            }
        }

        write!(f, "{}", self.layout())?;
        for table in shown(tables, whole) {
            let Some(table) = table else {
                f.write_str("\n...")?;
                continue;
            };
            if self.rank() > 2 {
                f.write_str("\n(_,_")?;
                let mut rest = table;
                for mode in 2..self.rank() {
                    write!(f, ",{}", rest % extent(mode))?;
                    rest /= extent(mode);
                }
                f.write_str(")")?;
            }
            for row in shown(rows, whole) {
                f.write_str("\n")?;
                let Some(row) = row else {
                    f.write_str("...")?;
                    continue;
                };
                for column in shown(columns, whole) {
                    let Some(column) = column else {
                        f.write_str(" ...")?;
                        continue;
                    };
                    let padding =
                        usize::from(column > 0) + width.saturating_sub(length(table, row, column)?);
                    (0..padding).try_for_each(|_| f.write_char(' '))?;
                    cell(f, table, row, column)?;
                }
            }
        }
        Ok(())
    }
}

impl<S: Storage<Element: fmt::Debug>, L: AnyMap> fmt::Debug for Tensor<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Elements<'a, S, L>(&'a Tensor<S, L>);
        impl<S: Storage<Element: fmt::Debug>, L: AnyMap> fmt::Debug for Elements<'_, S, L> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut list = f.debug_list();
                for index in shown(self.0.size(), false) {
                    match index {
                        Some(index) => list.entry(&self.0[index]),
                        None => list.entry(&format_args!("...")),
                    };
                }
                list.finish()
            }
        }
        f.debug_struct("Tensor")
            .field("layout", &format_args!("{}", self.layout()))
            .field("offset", &self.offset())
            .field("elements", &Elements(self))
            .finish()
    }
}

/// The coordinates to print, with `None` for the gap.
fn shown(extent: usize, whole: bool) -> impl Iterator<Item = Option<usize>> {
    let cut = !whole && extent > LONGEST_MODE;
    let (head, tail) = if cut { (EDGE, extent - EDGE) } else { (extent, extent) };
    (0..head).map(Some).chain(cut.then_some(None)).chain((tail..extent).map(Some))
}

/// Counts characters, to align columns without allocating.
struct Counter(usize);

impl Write for Counter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
