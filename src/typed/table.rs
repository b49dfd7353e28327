//! Filling the array of `offsets!`.

use core::marker::PhantomData;

use layout_core::lower::Blocks;

use crate::limits::MAX_TABLE_ENTRIES;
use crate::{Error, ErrorKind, Layout, LinearLayout};

/// The tables whose entries are `T`. A `const fn` cannot be generic over a cast, so each integer
/// type has its own.
#[derive(Debug)]
pub struct Table<T>(PhantomData<T>);

/// Runs `body` for each `index` below `len`, four to a turn of the loop: rustc counts the turns.
macro_rules! four_at_a_time {
    ($index:ident < $len:ident => $body:expr) => {{
        let mut $index = 0;
        while $index + 4 <= $len {
            $body;
            $index += 1;
            $body;
            $index += 1;
            $body;
            $index += 1;
            $body;
            $index += 1;
        }
        while $index < $len {
            $body;
            $index += 1;
        }
    }};
}

/// The number of entries in the table of `layout`.
#[inline]
#[track_caller]
pub const fn table_length(layout: &LinearLayout) -> usize {
    match layout.inputs().size() {
        size if size <= MAX_TABLE_ENTRIES as u64 => size as usize,
        size => Error::new(ErrorKind::TableTooLong { size: size as usize }).panic(),
    }
}

/// `column`, if the entry type holds it. It then holds every XOR of such columns.
#[inline]
#[track_caller]
const fn entry(column: u64, min: i64, max: u128) -> u64 {
    if column as u128 > max {
        Error::new(ErrorKind::OutsideEntryType { offset: column as i64, min, max: max as i64 })
            .panic();
    }
    column
}

macro_rules! tables {
    ($($int:ty)*) => {$(
        impl Table<$int> {
            /// The offsets by rising 1-D coordinate.
            #[track_caller]
            pub const fn of<const N: usize>(layout: &Layout) -> [$int; N] {
                let min = if <$int>::BITS > 64 && <$int>::MIN != 0 { i64::MIN } else { <$int>::MIN as i64 };
                let max = if <$int>::BITS >= 64 { i64::MAX } else { <$int>::MAX as i64 };
                if let Err(error) = Blocks::check(layout, N, min, max) {
                    error.panic();
                }
                let (blocks, swizzle) = (Blocks::new(layout), layout.element_swizzle());
                let (low, mask, shift) = (blocks.low, swizzle.source_mask(), swizzle.shift());
                let (down, up) = (if shift > 0 { shift } else { 0 }, if shift < 0 { -shift } else { 0 });
                let (mut table, mut done) = ([0; N], 0);
                while done < N {
                    let (base, len) = blocks.block(done);
                    let block = table.split_at_mut(done).1;
                    if mask == 0 {
                        four_at_a_time!(i < len => block[i] = (base + low[i]) as $int);
                    } else {
                        four_at_a_time!(i < len => block[i] = {
                            let offset = base + low[i];
                            (offset ^ (offset & mask) >> down << up) as $int
                        });
                    }
                    done += len;
                }
                table
            }

            /// The outputs by rising index of the input. Each bit doubles the table.
            #[track_caller]
            pub const fn of_linear<const N: usize>(layout: &LinearLayout) -> [$int; N] {
                let (mut table, mut len) = ([0; N], 1);
                while len < N {
                    let column = entry(layout.apply(len as u64), <$int>::MIN as i64, <$int>::MAX as u128) as $int;
                    four_at_a_time!(i < len => table[len + i] = table[i] ^ column);
                    len *= 2;
                }
                table
            }
        }
    )*};
}

tables!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
