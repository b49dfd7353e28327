//! The text of each cause of refusal.

use layout_core::text::Text;

use super::{Buffer, MAX_RANK, ViewErrorKind};

impl ViewErrorKind {
    pub(super) const fn write(&self, text: &mut Text) {
        let (template, numbers): (&str, &[usize]) = match *self {
            Self::NoSuchDim { dim, rank: 0 } => ("there is no dimension {}, nor any other", &[dim]),
            Self::NoSuchDim { dim, rank } => {
                ("there is no dimension {}; they run from 0 to {}", &[dim, rank - 1])
            }
            Self::NoSuchPlace { dim, rank } => {
                ("a new dimension can be number 0 to {}, not {}", &[rank, dim])
            }
            Self::RankMismatch { found, rank } => {
                ("it needs one entry for each dimension, so {}, and has {}", &[rank, found])
            }
            Self::RepeatedDim { dim } => ("dimension {} is named twice; name each once", &[dim]),
            Self::BadRange { start_dim, end_dim } => {
                ("the first dimension, {}, must be below the last, {}", &[start_dim, end_dim])
            }
            Self::BadIndex { dim, index, extent } => {
                ("index {} is outside dimension {}, whose extent is {}", &[index, dim, extent])
            }
            Self::BadExtent { extent } => {
                return text.format("an extent must be at least 1, not {}", &[extent as i64]);
            }
            Self::EmptySlice { dim, start, end, extent } => (
                "{}..{} holds no element of dimension {}; the start must be below the end, and \
                 below the extent {}",
                &[start, end, dim, extent],
            ),
            Self::ZeroStep { dim } => ("the step along dimension {} is 0; the least is 1", &[dim]),
            Self::NotUnit { dim, extent } => {
                ("dimension {} has extent {}, and only 1 is allowed", &[dim, extent])
            }
            Self::SizeMismatch { size, product } => {
                ("the new extents multiply to {}, but must hold {} elements", &[product, size])
            }
            Self::NotDivisible { size, product } => (
                "{} elements do not divide by {}, the product of the extents given",
                &[size, product],
            ),
            Self::TwoInferred { first, second } => {
                ("entries {} and {} are both -1; only one can be inferred", &[first, second])
            }
            Self::UnevenSplit { cut, run } => (
                "no layout has the result: it cuts every {} elements, the stride changes every \
                 {}, and neither divides the other; copy the view first",
                &[cut, run],
            ),
            Self::UnevenSlice { start, step, count, run } => (
                "no layout has the {} elements from {} in steps of {}, because the stride of that \
                 dimension changes every {}; slice before flattening, or copy the view first",
                &[count, start, step, run],
            ),
            Self::PartitionDim { buffer } => {
                text.push("dimension 0 is the partition dimension of ");
                text.push(buffer.name());
                match buffer {
                    Buffer::Sbuf => (", which must stay first and whole", &[]),
                    _ => (", which must keep its extent", &[]),
                }
            }
            Self::Syntax { expected, found, column } => {
                return write_syntax(expected, found, column, text);
            }
            Self::RepeatedName { name } => {
                text.quote("", name.as_str());
                (" is given twice; a name stands once on each side and has one size", &[])
            }
            Self::UnmatchedName { name } => {
                text.quote("", name.as_str());
                (" is on only one side of the pattern; both need the same names", &[])
            }
            Self::UnusedSize { name } => {
                text.quote("a size is given for ", name.as_str());
                (", which is not in the pattern", &[])
            }
            Self::MissingSize { dim, name } => {
                text.quote("", name.as_str());
                (
                    " has no size, and only one name in the group for dimension {} may lack one",
                    &[dim],
                )
            }
            Self::HasIndirect => {
                ("it already has the run-time index of a dynamic_select or vector_select", &[])
            }
            Self::NestedDim { dim, leaves } => (
                "dimension {} has {} strides, and a run-time index needs a single one",
                &[dim, leaves],
            ),
            Self::NoBaseDim { dim, stride } => {
                return text.format(
                    "the stride {} of dimension {} must be a stride of the base, or one times a \
                     factor of its extent (on chip, not of dimension 0)",
                    &[stride, dim as i64],
                );
            }
            Self::GatherNotFirst { dim } => ("it gathers along dimension 0, not {}", &[dim]),
            Self::GatherNotOutermost { stride, larger } => {
                let template = "dimension 0 must have the largest stride, but has {} beside {}";
                return text.format(template, &[stride, larger]);
            }
            Self::GatheredDim => ("dimension 0 cannot change after a vector_select", &[]),
            Self::GatherHasNoLayout => {
                ("no layout expresses a vector_select; use `offsets`, `read` or `write`", &[])
            }
            Self::NoDType => ("its element type is not known; give it with `with_dtype`", &[]),
            Self::NotContiguous { stride } => {
                let template = "another element width needs a last stride of 1, not {}";
                return text.format(template, &[stride]);
            }
            Self::UnevenCast { what, value, from_bits, to_bits } => {
                text.push("the ");
                text.push(what);
                let template = " of {} elements of {} bits is no whole number of {} bits";
                return text.format(template, &[value, from_bits as i64, to_bits as i64]);
            }
            Self::ShortBase { len, size } => {
                ("the storage has {} elements, and the base needs {}", &[len, size])
            }
            Self::WrongLength { len, size } => {
                ("the other slice has {} elements, and must have the view's {}", &[len, size])
            }
            Self::ElementSize { bytes, dtype } => {
                text.push("its elements are ");
                text.push(dtype.name());
                (", of size {}, and those of the storage have size {}", &[dtype.bytes(), bytes])
            }
            Self::Repeats { dim, copies } => (
                "dimension {} holds each element {} times, so the view can only be read",
                &[dim, copies],
            ),
            Self::PossibleOverlap => {
                ("its strides interleave too finely to rule out writing an element twice", &[])
            }
            Self::TooManyLeaves => {
                ("it needs more than {} dimensions, parts of nested ones included", &[MAX_RANK])
            }
            Self::Overflow { left, right } => {
                ("{} times {} is past the limit of {}", &[left, right, isize::MAX as usize])
            }
            Self::SpanOverflow => ("its offsets would span more than {}", &[i64::MAX as usize]),
            Self::TooMuchWork { limit } => (
                "comparing {} elements did not settle whether a layout has the result; slice \
                 before flattening",
                &[limit],
            ),
        };
        text.format_unsigned(template, numbers);
    }
}

const fn write_syntax(expected: &str, found: Option<char>, column: usize, text: &mut Text) {
    text.push("the pattern needs ");
    text.push(expected);
    text.format_unsigned(" at character {}, ", &[column]);
    match found {
        None => text.push("where it ends"),
        Some(found) if (found as u32) < 0xa0 && !found.is_ascii_graphic() => {
            text.format("but has the control character {}", &[found as i64]);
        }
        Some(found) => text.quote("but has ", found.encode_utf8(&mut [0; 4])),
    }
    if let Some('.' | '…' | '0'..='9') = found {
        text.push("; there is no ellipsis and no literal size, so name each dimension");
    }
}
