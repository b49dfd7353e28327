//! The text of each cause of refusal.

use layout_core::say;
use layout_core::text::Text;

use super::{Buffer, MAX_RANK, ViewErrorKind};

impl ViewErrorKind {
    pub(super) const fn write(&self, text: &mut Text) {
        match *self {
            Self::NoSuchDim { dim, rank: 0 } => {
                say!(text, "there is no dimension {}, nor any other", dim)
            }
            Self::NoSuchDim { dim, rank } => {
                say!(text, "there is no dimension {}; they run from 0 to {}", dim, rank - 1)
            }
            Self::NoSuchPlace { dim, rank } => {
                say!(text, "a new dimension can be number 0 to {}, not {}", rank, dim)
            }
            Self::RankMismatch { found, rank } => {
                say!(text, "it needs one entry for each dimension, so {}, and has {}", rank, found)
            }
            Self::RepeatedDim { dim } => {
                say!(text, "dimension {} is named twice; name each once", dim)
            }
            Self::BadRange { start_dim, end_dim } => {
                say!(
                    text,
                    "the first dimension, {}, must be below the last, {}",
                    start_dim,
                    end_dim
                )
            }
            Self::BadIndex { dim, index, extent } => {
                say!(
                    text,
                    "index {} is outside dimension {}, whose extent is {}",
                    index,
                    dim,
                    extent
                )
            }
            Self::BadExtent { extent } => {
                say!(text, "an extent must be at least 1, not {}", extent);
            }
            Self::EmptySlice { dim, start, end, extent } => say!(
                text,
                "{}..{} holds no element of dimension {}; the start must be below the end, and \
                 below the extent {}",
                start,
                end,
                dim,
                extent
            ),
            Self::ZeroStep { dim } => {
                say!(text, "the step along dimension {} is 0; the least is 1", dim)
            }
            Self::NotUnit { dim, extent } => {
                say!(text, "dimension {} has extent {}, and only 1 is allowed", dim, extent)
            }
            Self::SizeMismatch { size, product } => {
                say!(
                    text,
                    "the new extents multiply to {}, but must hold {} elements",
                    product,
                    size
                )
            }
            Self::NotDivisible { size, product } => say!(
                text,
                "{} elements do not divide by {}, the product of the extents given",
                size,
                product
            ),
            Self::TwoInferred { first, second } => {
                say!(text, "entries {} and {} are both -1; only one can be inferred", first, second)
            }
            Self::UnevenSplit { cut, run } => say!(
                text,
                "no layout has the result: it cuts every {} elements, the stride changes every \
                 {}, and neither divides the other; copy the view first",
                cut,
                run
            ),
            Self::UnevenSlice { start, step, count, run } => say!(
                text,
                "no layout has the {} elements from {} in steps of {}, because the stride of that \
                 dimension changes every {}; slice before flattening, or copy the view first",
                count,
                start,
                step,
                run
            ),
            Self::PartitionDim { buffer } => {
                say!(text, "dimension 0 is the partition dimension of {}", buffer.name());
                match buffer {
                    Buffer::Sbuf => text.push(", which must stay first and whole"),
                    _ => text.push(", which must keep its extent"),
                }
            }
            Self::Syntax { expected, found, column } => {
                write_syntax(expected, found, column, text);
            }
            Self::RepeatedName { name } => {
                say!(
                    text,
                    "`{}` is given twice; a name stands once on each side and has one size",
                    name.as_str()
                )
            }
            Self::UnmatchedName { name } => {
                say!(
                    text,
                    "`{}` is on only one side of the pattern; both need the same names",
                    name.as_str()
                )
            }
            Self::UnusedSize { name } => {
                say!(text, "a size is given for `{}`, which is not in the pattern", name.as_str())
            }
            Self::MissingSize { dim, name } => {
                say!(text, "`{}`", name.as_str());
                say!(
                    text,
                    " has no size, and only one name in the group for dimension {} may lack one",
                    dim
                )
            }
            Self::HasIndirect => {
                text.push("it already has the run-time index of a dynamic_select or vector_select")
            }
            Self::NestedDim { dim, leaves } => say!(
                text,
                "dimension {} has {} strides, and a run-time index needs a single one",
                dim,
                leaves
            ),
            Self::NoBaseDim { dim, stride } => {
                say!(
                    text,
                    "the stride {} of dimension {} must be a stride of the base, or one times a \
                     factor of its extent (on chip, not of dimension 0)",
                    stride,
                    dim
                );
            }
            Self::GatherNotFirst { dim } => say!(text, "it gathers along dimension 0, not {}", dim),
            Self::GatherNotOutermost { stride, larger } => {
                say!(
                    text,
                    "dimension 0 must have the largest stride, but has {} beside {}",
                    stride,
                    larger
                );
            }
            Self::GatheredDim => text.push("dimension 0 cannot change after a vector_select"),
            Self::GatherHasNoLayout => {
                text.push("no layout expresses a vector_select; use `offsets`, `read` or `write`")
            }
            Self::NoDType => text.push("its element type is not known; give it with `with_dtype`"),
            Self::NotContiguous { stride } => {
                say!(text, "another element width needs a last stride of 1, not {}", stride);
            }
            Self::UnevenCast { what, value, from_bits, to_bits } => {
                say!(text, "the {}", what);
                say!(
                    text,
                    " of {} elements of {} bits is no whole number of {} bits",
                    value,
                    from_bits,
                    to_bits
                );
            }
            Self::ShortBase { len, size } => {
                say!(text, "the storage has {} elements, and the base needs {}", len, size)
            }
            Self::WrongLength { len, size } => {
                say!(
                    text,
                    "the other slice has {} elements, and must have the view's {}",
                    len,
                    size
                )
            }
            Self::ElementSize { bytes, dtype } => {
                say!(text, "its elements are {}", dtype.name());
                say!(
                    text,
                    ", of size {}, and those of the storage have size {}",
                    dtype.bytes(),
                    bytes
                )
            }
            Self::Repeats { dim, copies } => say!(
                text,
                "dimension {} holds each element {} times, so the view can only be read",
                dim,
                copies
            ),
            Self::PossibleOverlap => {
                text.push("its strides interleave too finely to rule out writing an element twice")
            }
            Self::TooManyLeaves => {
                say!(
                    text,
                    "it needs more than {} dimensions, parts of nested ones included",
                    MAX_RANK
                )
            }
            Self::Overflow { left, right } => {
                say!(text, "{} times {} is past the limit of {}", left, right, isize::MAX)
            }
            Self::SpanOverflow => say!(text, "its offsets would span more than {}", i64::MAX),
            Self::TooMuchWork { limit } => say!(
                text,
                "comparing {} elements did not settle whether a layout has the result; slice \
                 before flattening",
                limit
            ),
        }
    }
}

const fn write_syntax(expected: &str, found: Option<char>, column: usize, text: &mut Text) {
    say!(text, "the pattern needs {} at character {}, ", expected, column);
    match found {
        None => text.push("where it ends"),
        Some(found) if (found as u32) < 0xa0 && !found.is_ascii_graphic() => {
            say!(text, "but has the control character {}", found as u32);
        }
        Some(found) => say!(text, "but has `{}`", found),
    }
    if let Some('.' | '…' | '0'..='9') = found {
        text.push("; there is no ellipsis and no literal size, so name each dimension");
    }
}
