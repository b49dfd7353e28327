//! How many elements can move at once.

use super::pattern::{Leaves, Pattern};
use super::{Work, at_coordinate, max, min};
use crate::base::error::Blame;
use crate::layout::to_usize;
use crate::tree::{Shown, Slot, Tree};
use crate::{Error, ErrorKind, Layout, Swizzle};

/// The widest access that any instruction makes: a 256-bit load from global memory.
pub(super) const WIDEST_GLOBAL_BITS: u32 = 256;

/// The most elements of `layout` that one access can move everywhere: the largest power of two `n`
/// for which, by rising stride, each `n` offsets are consecutive and start at a multiple of `n`.
///
/// ```
/// # use layout_core::analysis::vector_width;
/// assert_eq!(vector_width(&"(32,32):(36,1)".parse()?)?, 4);
/// assert_eq!(vector_width(&"(32,32):(33,1)".parse()?)?, 1);
/// assert_eq!(vector_width(&"Sw<3,3,3> o (8,64):(64,1)".parse()?)?, 8);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn vector_width(layout: &Layout) -> Result<usize, Error> {
    let width = match by_rising_stride(layout) {
        Ok(order) => width(layout, &order),
        Err(error) => Err(error),
    };
    during!("vector_width"(layout.shown()), width)
}

/// The most values that each thread of `tv` can move to or from `tile` with one access: the largest
/// power of two `n` for which each `n` values lie at consecutive offsets from a multiple of `n`.
///
/// ```
/// # use layout_core::analysis::thread_vector_width;
/// let tile = "(32,32):(36,1)".parse()?;
/// assert_eq!(thread_vector_width(&tile, &"(32,32):(1,32)".parse()?)?, 4);
/// assert_eq!(thread_vector_width(&tile, &"(32,32):(32,1)".parse()?)?, 1);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// On coordinate strides, or if `tv` reaches outside the tile.
pub const fn thread_vector_width(tile: &Layout, tv: &Layout) -> Result<usize, Error> {
    during!("vector_width"(tile.shown(), tv.shown()), width(tile, tv))
}

const fn width(tile: &Layout, tv: &Layout) -> Result<usize, Error> {
    let pattern = tri!(Pattern::new(tile, tv));
    to_usize(tri!(pattern.widest(tile.element_swizzle(), 1, 1 << 62)))
}

/// One thread that owns all of `layout`, by rising stride. Leaves that do not move come last.
pub(super) const fn by_rising_stride(layout: &Layout) -> Result<Layout, Error> {
    let (compact, order) =
        (tri!(Layout::column_major(&layout.shape())), layout.tree.order_by_stride());
    let mut tree = Tree::EMPTY;
    tree.open();
    tree.push(Slot::UNIT);
    each!(step in 0, layout.tree.len => {
        if layout.tree.slots[order[step]].moves() {
            tree.push_merged(1, compact.tree.slots[order[step]]);
        }
    });
    tree.close();
    Layout::from_tree(&tree, None)
}

/// How many of the first 1-D coordinates have consecutive offsets. For one mode or one slice, ask
/// of [`Layout::mode`] or [`Layout::slice`].
///
/// ```
/// # use layout_core::{Layout, analysis::contiguity};
/// let rows: Layout = "(4,8):(8,1)".parse()?;
/// assert_eq!(contiguity(&rows)?, 1);
/// assert_eq!(contiguity(&rows.mode(1)?)?, 8);
/// assert_eq!(contiguity(&rows.slice(&"(2,_)".parse()?)?)?, 8);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn contiguity(layout: &Layout) -> Result<usize, Error> {
    during!("contiguity"(layout.shown()), first_run(layout))
}

const fn first_run(layout: &Layout) -> Result<usize, Error> {
    tri!(layout.tree.root().require_offsets());
    let (leaves, swizzle, origin) =
        (Leaves::of(layout), layout.element_swizzle(), layout.swizzle_offset());
    let run = if leaves.list[0].1 == 1 { leaves.list[0].0 } else { 1 };
    let (mut length, mut work) = (0, Work(0));
    while length < leaves.size {
        let inner = origin + leaves.at(length);
        if swizzle.apply(inner) as i128 != swizzle.apply(origin) as i128 + length as i128 {
            break;
        }
        // Nothing changes before the run ends, or a bit that the swizzle reads or is flipping does.
        let watched = swizzle.source_mask() | (swizzle.apply(inner) ^ inner) | 1 << 62;
        let block = 1 << watched.trailing_zeros();
        length += min(run - length % run, block - (inner & (block - 1)));
        tri!(work.spend(1));
    }
    to_usize(length)
}

/// The pattern of `tv` over `tile` and the number of elements in one access, which is shown to be
/// legal. Errors name the operation `name`.
///
/// # Errors
/// If it is not.
pub const fn whole_vectors(
    name: &'static &str,
    tile: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
) -> Result<(Pattern, i64), Error> {
    match legal(tile, tv, element_bits, access_bits, WIDEST_GLOBAL_BITS) {
        Err(error) => Err(during_access(error, name, tile, tv, element_bits, access_bits)),
        legal => legal,
    }
}

#[cold]
pub(super) const fn during_access(
    error: Error,
    name: &'static &str,
    tile: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
) -> Error {
    let (element, access) = (Shown::Int(element_bits as i64), Shown::Int(access_bits as i64));
    error.during(name, &[tile.shown(), tv.shown(), element, access])
}

/// The number of elements in one access.
pub(super) const fn vector_length(
    tile: &Layout,
    element_bits: u32,
    access_bits: u32,
    widest: u32,
) -> Result<i64, Error> {
    if !access_bits.is_power_of_two() || access_bits < 8 || access_bits > widest {
        refuse!(BadAccessWidth { access_bits, widest }, Blame::Operand(3));
    }
    if !element_bits.is_power_of_two() || element_bits > access_bits {
        refuse!(ElementsDoNotFill { element_bits, access_bits }, Blame::Operand(2));
    }
    match tile.swizzle_element_bits() {
        Some(declared) if declared != element_bits => {
            refuse!(OtherElementWidth { declared, element_bits }, Blame::Operand(2))
        }
        _ => Ok((access_bits / element_bits) as i64),
    }
}

/// [`whole_vectors`] for accesses up to `widest`. Errors blame the operands of `bank_conflicts`.
pub(super) const fn legal(
    tile: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    widest: u32,
) -> Result<(Pattern, i64), Error> {
    let length = tri!(vector_length(tile, element_bits, access_bits, widest));
    let pattern = tri!(Pattern::new(tile, tv));
    if pattern.values.size % length != 0 {
        refuse!(PartialVector { values: pattern.values.size, length }, Blame::Operand(1));
    }
    let Some(flaw) = tri!(pattern.flaw(tile.element_swizzle(), length, 1, &mut Work(0))) else {
        return Ok((pattern, length));
    };
    let Flaw { thread, value, offset, wanted } = flaw;
    let kind = match wanted {
        Some(wanted) => ErrorKind::SplitVector { thread, value, offset, wanted },
        None => ErrorKind::MisalignedVector { thread, value, offset, length },
    };
    let index = tri!(tv.by_index(thread + value * pattern.threads.size));
    Err(at_coordinate(Error::new(kind).blame(Blame::Operand(3)), tile, index))
}

/// A value that is not where its vector needs it.
pub(super) struct Flaw {
    pub(super) thread: i64,
    pub(super) value: i64,
    pub(super) offset: i64,
    /// Where it should be, unless it is the first of its vector, and misaligned.
    wanted: Option<i64>,
}

impl Pattern {
    /// The longest vectors up to `limit`, given that those of `length` are whole.
    pub(super) const fn widest(
        &self,
        swizzle: Swizzle,
        mut length: i64,
        limit: i64,
    ) -> Result<i64, Error> {
        let mut work = Work(0);
        while length < limit
            && self.values.size % (2 * length) == 0
            && tri!(self.flaw(swizzle, 2 * length, length, &mut work)).is_none()
        {
            length *= 2;
        }
        Ok(length)
    }

    /// What breaks a vector of `length`, given that those of `piece` are whole.
    pub(super) const fn flaw(
        &self,
        swizzle: Swizzle,
        length: i64,
        piece: i64,
        work: &mut Work,
    ) -> Result<Option<Flaw>, Error> {
        if length == 1 {
            return Ok(None);
        }
        let moves_whole = (swizzle.source_mask() | swizzle.target_mask()) & (length - 1) == 0;
        let (run, stride) = self.values.list[0];
        let consecutive = moves_whole && self.is_composed() && stride == 1 && run % length == 0;
        let period = if moves_whole { length } else { max(length, swizzle.period()) };
        let (threads, values) =
            (self.sample_threads(1, period), self.sample_values(length, period));
        each!(thread in 0, min(threads.count(), i32::MAX as i64) as usize => {
            let thread = threads.first(thread as i64);
            let (own, mut number) = (self.threads.at(thread), 0);
            while number < values.count() {
                let first = values.first(number);
                let start = swizzle.apply(self.place(own + self.values.at(first)));
                if start & (length - 1) != 0 {
                    return Ok(Some(Flaw { thread, value: first, offset: start, wanted: None }));
                }
                let mut step = if consecutive { length } else { piece };
                tri!(work.spend((length / step) as usize));
                while step < length {
                    let value = first + step;
                    let offset = swizzle.apply(self.place(own + self.values.at(value)));
                    if offset != start + step {
                        let wanted = Some(start + step);
                        return Ok(Some(Flaw { thread, value, offset, wanted }));
                    }
                    step += piece;
                }
                number += 1;
            }
        });
        Ok(None)
    }
}
