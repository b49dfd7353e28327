//! Why an operation on a view was refused.

use core::fmt;

use layout_core::in_place::Label;
use layout_core::text::Text;
use layout_core::{each, say};

use super::ViewErrorKind;

const SHAPE_BYTES: usize = 47;

/// A refused operation on a view: which one, on what shape, and the numbers that clash. Its text is
/// the same in a compile error and at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ViewError {
    operation: &'static str,
    kind: ViewErrorKind,
    /// The extents as text, ending in `...` if they do not fit.
    shape: Label<SHAPE_BYTES>,
}

impl ViewError {
    #[cold]
    pub(super) const fn new(
        operation: &'static str,
        extents: &[usize],
        kind: ViewErrorKind,
    ) -> Self {
        let mut text = Text::new();
        each!(dim in 0, extents.len() => {
            let mut extent = Text::new();
            say!(extent, if dim == 0 { "{}" } else { ",{}" }, extents[dim]);
            if text.as_str().len() + extent.as_str().len() + ",...".len() > SHAPE_BYTES {
                text.push(",...");
                break;
            }
            text.push(extent.as_str());
        });
        Self { operation, kind, shape: Label::new(text.as_str()) }
    }

    /// The name of the method.
    pub const fn operation(&self) -> &'static str {
        self.operation
    }

    /// The cause, with its numbers.
    pub const fn kind(&self) -> ViewErrorKind {
        self.kind
    }

    const fn write(&self, text: &mut Text) {
        say!(text, "cannot apply {} to shape ({}): ", self.operation, self.shape.as_str());
        self.kind.write(text);
    }
}

layout_core::error_by_write!(ViewError);

impl fmt::Debug for ViewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = format_args!("{self}");
        f.debug_struct("ViewError").field("kind", &self.kind).field("message", &message).finish()
    }
}

impl crate::typed::expansion::Converted<Result<crate::Layout, ViewError>> {
    /// The layout. A refusal is a compile error at the call.
    #[track_caller]
    pub const fn layout(self) -> crate::Layout {
        crate::unwrap!(self.0)
    }
}
