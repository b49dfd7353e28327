//! The text of each cause of refusal.

use layout_core::text::Text;
use layout_core::{say, wording};

use super::{Buffer, MAX_RANK, ViewErrorKind};

impl ViewErrorKind {
    pub(super) const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            NoSuchDim { dim, rank: 0 } => "there is no dimension {dim}, nor any other";
            NoSuchDim { dim, rank } =>
                "there is no dimension {dim}; they run from 0 to {}", rank - 1;
            NoSuchPlace { dim, rank } => "a new dimension can be number 0 to {rank}, not {dim}";
            RankMismatch { found, rank } =>
                "it needs one entry for each dimension, so {rank}, and has {found}";
            RepeatedDim { dim } => "dimension {dim} is named twice; name each once";
            BadRange { start_dim, end_dim } =>
                "the first dimension, {start_dim}, must be below the last, {end_dim}";
            BadIndex { dim, index, extent } =>
                "index {index} is outside dimension {dim}, whose extent is {extent}";
            BadExtent { extent } => "an extent must be at least 1, not {extent}";
            EmptySlice { dim, start, end, extent } =>
                "{start}..{end} holds no element of dimension {dim}; the start must be below the \
                 end, and below the extent {extent}";
            ZeroStep { dim } => "the step along dimension {dim} is 0; the least is 1";
            NotUnit { dim, extent } => "dimension {dim} has extent {extent}, and only 1 is allowed";
            SizeMismatch { size, product } =>
                "the new extents multiply to {product}, but must hold {size} elements";
            NotDivisible { size, product } =>
                "{size} elements do not divide by {product}, the product of the extents given";
            TwoInferred { first, second } =>
                "entries {first} and {second} are both -1; only one can be inferred";
            UnevenSplit { cut, run } =>
                "no layout has the result: it cuts every {cut} elements, the stride changes every \
                 {run}, and neither divides the other; copy the view first";
            UnevenSlice { start, step, count, run } =>
                "no layout has the {count} elements from {start} in steps of {step}, because the \
                 stride of that dimension changes every {run}; slice before flattening, or copy \
                 the view first";
            PartitionDim { buffer } => {
                say!(text, "dimension 0 is the partition dimension of {}", buffer.name());
                match buffer {
                    Buffer::Sbuf => text.push(", which must stay first and whole"),
                    _ => text.push(", which must keep its extent"),
                }
            };
            Syntax { expected, found, column } => {
                write_syntax(expected, found, column, text);
            };
            RepeatedName { name } =>
                "`{name}` is given twice; a name stands once on each side and has one size";
            UnmatchedName { name } =>
                "`{name}` is on only one side of the pattern; both need the same names";
            UnusedSize { name } => "a size is given for `{name}`, which is not in the pattern";
            MissingSize { dim, name } =>
                "`{name}` has no size, and only one name in the group for dimension {dim} may lack \
                 one";
            HasIndirect => "it already has the run-time index of a dynamic_select or vector_select";
            NestedDim { dim, leaves } =>
                "dimension {dim} has {leaves} strides, and a run-time index needs a single one";
            NoBaseDim { dim, stride } =>
                "the stride {stride} of dimension {dim} must be a stride of the base, or one times \
                 a factor of its extent (on chip, not of dimension 0)";
            GatherNotFirst { dim } => "it gathers along dimension 0, not {dim}";
            GatherNotOutermost { stride, larger } =>
                "dimension 0 must have the largest stride, but has {stride} beside {larger}";
            GatheredDim => "dimension 0 cannot change after a vector_select";
            GatherHasNoLayout =>
                "no layout expresses a vector_select; use `offsets`, `read` or `write`";
            NoDType => "its element type is not known; give it with `with_dtype`";
            NotContiguous { stride } =>
                "another element width needs a last stride of 1, not {stride}";
            UnevenCast { what, value, from_bits, to_bits } =>
                "the {what} of {value} elements of {from_bits} bits is no whole number of \
                 {to_bits} bits";
            ShortBase { len, size } => "the storage has {len} elements, and the base needs {size}";
            WrongLength { len, size } =>
                "the other slice has {len} elements, and must have the view's {size}";
            ElementSize { bytes, dtype: element } =>
                "its elements are {}, of size {}, and those of the storage have size {bytes}",
                element.name(), element.bytes();
            Repeats { dim, copies } =>
                "dimension {dim} holds each element {copies} times, so the view can only be read";
            PossibleOverlap =>
                "its strides interleave too finely to rule out writing an element twice";
            TooManyLeaves =>
                "it needs more than {} dimensions, parts of nested ones included", MAX_RANK;
            Overflow { left, right } => "{left} times {right} is past the limit of {}", isize::MAX;
            SpanOverflow => "its offsets would span more than {}", i64::MAX;
            TooMuchWork { limit } =>
                "comparing {limit} elements did not settle whether a layout has the result; slice \
                 before flattening";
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
