//! Row-major views of a tensor, with the operations of the AWS NKI Library's `TensorView`.
//!
//! A [`TensorView`] is a [`Layout`] with one mode for each dimension, and an offset. Each operation
//! gives a new view and moves no data.
//!
//! ```
//! use layout_dsl::unwrap;
//! use layout_dsl::view::TensorView;
//!
//! // A bad chain in a `const` does not compile.
//! const HEADS: TensorView = unwrap!(
//!     TensorView::new(&[128, 16, 1536])?
//!         .reshape_dim(2, &[3, 8, -1])?
//!         .select(2, 1)?
//!         .permute(&[0, 2, 1, 3])
//! );
//! assert_eq!(HEADS.to_layout()?.to_string(), "(128,8,16,64):(24576,64,1536,1)");
//! assert_eq!(HEADS.offset(), 512);
//!
//! let error = HEADS.reshape_dim(3, &[5, -1]).unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "cannot apply reshape_dim to shape (128,8,16,64): 64 elements do not divide by 5, \
//!      the product of the extents given"
//! );
//! # Ok::<(), layout_dsl::view::ViewError>(())
//! ```

/// Returns an error of the given kind from a function whose error is the bare kind.
macro_rules! refuse {
    ($($kind:tt)*) => {
        return Err($crate::view::ViewErrorKind::$($kind)*)
    };
}

/// The value of a call of the algebra that can fail only at its limits.
macro_rules! within_limits {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err($crate::view::ViewErrorKind::of_limit(&error)),
        }
    };
}

/// Defines each public method `$name` from its body, which gives the bare kind of an error. The
/// method adds its name and the view's shape. Other operations call the body as `$bare`.
macro_rules! operations {
    ($(
        $(#[$doc:meta])*
        $name:ident / $bare:ident(&$self:ident $(, $argument:ident: $type:ty)*) $body:block
    )*) => {$(
        $(#[$doc])*
        pub const fn $name(&$self $(, $argument: $type)*) -> Result<Self, $crate::view::ViewError> {
            $self.during(stringify!($name), $self.$bare($($argument),*))
        }

        pub(super) const fn $bare(&$self $(, $argument: $type)*) -> Result<Self, ViewErrorKind>
        $body
    )*};
}

mod access;
mod buffer;
mod cast;
mod causes;
mod dims;
mod elements;
mod error;
mod indirect;
mod list;
mod pattern;
mod progression;
mod rearrange;
mod reshape;

use core::fmt;

use layout_core::limits::MAX_LEAVES;
use layout_core::{each, tri};

pub use access::{AccessPattern, ViewOffsets};
pub use buffer::Buffer;
pub use causes::ViewErrorKind;
pub use error::ViewError;
pub use indirect::Indirect;
use list::{List, list_of, try_push};

use crate::Layout;
use crate::numeric::DType;

/// A view of a contiguous row-major base tensor: a shape, and where in the base each element is.
///
/// It is plain data that describes the base without borrowing it. The lifetime is that of the
/// indices of a [`vector_select`](Self::vector_select), and `'static` without one.
///
/// Dimensions count from 0, and all splitting and merging is row-major. A dimension that has no
/// single stride, as after flattening a transpose, is a nested mode of the [layout](Self::to_layout).
///
/// Besides the causes that each lists, an operation fails on a dimension that does not exist, on
/// one that the [`Buffer`] or a `vector_select` holds in place, and past 32 leaves or 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TensorView<'a> {
    /// A tuple. Each mode is a bare leaf, or coalesced leaves of which the first is the fastest.
    layout: Layout,
    /// The size of each mode.
    shape: List<usize>,
    /// The stride of each mode, if all are bare.
    strides: Option<List<i64>>,
    offset: usize,
    base: List<usize>,
    buffer: Buffer,
    dtype: Option<DType>,
    indirect: Option<Indirect<'a>>,
}

impl<'a> TensorView<'a> {
    /// The whole of a base of this shape in device memory, where no dimension is special.
    ///
    /// # Errors
    /// If an extent is 0.
    pub const fn new(shape: &[usize]) -> Result<Self, ViewError> {
        Self::in_buffer(Buffer::Hbm, shape)
    }

    /// The whole of a base of this shape in `buffer`.
    ///
    /// # Errors
    /// If an extent is 0.
    pub const fn in_buffer(buffer: Buffer, shape: &[usize]) -> Result<Self, ViewError> {
        match Self::whole(buffer, shape) {
            Ok(view) => Ok(view),
            Err(kind) => Err(ViewError::new("new", shape, kind)),
        }
    }

    const fn whole(buffer: Buffer, shape: &[usize]) -> Result<Self, ViewErrorKind> {
        let scalar = Self {
            layout: Layout::EMPTY,
            shape: List::new(0),
            strides: None,
            offset: 0,
            base: tri!(list_of(shape)),
            buffer,
            dtype: None,
            indirect: None,
        };
        scalar.with_layout(&tri!(reshape::row_major(shape)))
    }

    /// The strides of a contiguous row-major tensor of this shape.
    ///
    /// ```
    /// # use layout_dsl::view::TensorView;
    /// assert_eq!(TensorView::get_trivial_strides([2, 1, 4]), Ok([4, 4, 1]));
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub const fn get_trivial_strides<const RANK: usize>(
        shape: [usize; RANK],
    ) -> Result<[i64; RANK], ViewError> {
        let (view, mut strides) = (tri!(Self::new(&shape)), [0; RANK]);
        if let Some(found) = view.strides() {
            strides.copy_from_slice(found);
        }
        Ok(strides)
    }

    /// The extent of each dimension.
    pub const fn shape(&self) -> &[usize] {
        self.shape.as_slice()
    }

    /// The stride of each dimension in elements, or `None` if one of them is nested.
    pub const fn strides(&self) -> Option<&[i64]> {
        if let Some(strides) = &self.strides { Some(strides.as_slice()) } else { None }
    }

    /// Where the first element is in the base, before any [`Indirect`] index is added.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// The number of dimensions.
    #[doc(alias = "rank")]
    pub const fn get_dim(&self) -> usize {
        self.shape().len()
    }

    /// The number of elements.
    pub const fn size(&self) -> usize {
        self.layout.size()
    }

    /// The shape of the base, in elements of the view's type.
    pub const fn base_shape(&self) -> &[usize] {
        self.base.as_slice()
    }

    /// The memory that the base is in.
    pub const fn buffer(&self) -> Buffer {
        self.buffer
    }

    /// Whether the base is in [`Buffer::Sbuf`].
    pub const fn is_sbuf(&self) -> bool {
        matches!(self.buffer, Buffer::Sbuf)
    }

    /// Whether the base is in [`Buffer::Hbm`].
    pub const fn is_hbm(&self) -> bool {
        matches!(self.buffer, Buffer::Hbm)
    }

    /// This view with the modes of another tuple as its dimensions.
    const fn with_layout(&self, layout: &Layout) -> Result<Self, ViewErrorKind> {
        let (mut shape, mut strides) = (List::new(0), List::new(0));
        each!(dim in 0, layout.rank() => {
            let mode = within_limits!(layout.mode(dim));
            tri!(try_push(&mut shape, mode.size()));
            tri!(try_push(&mut strides, first_stride(&mode)));
        });
        let strides = if layout.leaf_count() == layout.rank() { Some(strides) } else { None };
        Ok(Self { layout: *layout, shape, strides, ..*self })
    }

    /// This view with the modes of `new` in place of the dimensions `begin..end`.
    const fn splice(&self, begin: usize, end: usize, new: &Layout) -> Result<Self, ViewErrorKind> {
        let mut layout = within_limits!(self.layout.take(0, begin));
        each!(mode in 0, new.rank() => {
            layout = within_limits!(layout.append(&within_limits!(new.mode(mode))));
        });
        each!(dim in end, self.get_dim() => {
            layout = within_limits!(layout.append(&tri!(self.mode(dim))));
        });
        self.with_layout(&layout)
    }

    /// The layout of one dimension.
    const fn mode(&self, dim: usize) -> Result<Layout, ViewErrorKind> {
        match self.layout.mode(dim) {
            Ok(mode) => Ok(mode),
            Err(_) => refuse!(NoSuchDim { dim, rank: self.get_dim() }),
        }
    }

    /// Names the operation and this view's shape in the error of `result`.
    const fn during<T: Copy>(
        &self,
        operation: &'static str,
        result: Result<T, ViewErrorKind>,
    ) -> Result<T, ViewError> {
        match result {
            Ok(value) => Ok(value),
            Err(kind) => Err(ViewError::new(operation, self.shape(), kind)),
        }
    }
}

/// The most dimensions of a view, and the most names in a pattern.
const MAX_RANK: usize = MAX_LEAVES;

/// The stride of a mode's fastest leaf.
const fn first_stride(mode: &Layout) -> i64 {
    if let Some(leaf) = mode.leaf(0) { leaf.stride } else { 1 }
}

impl fmt::Debug for TensorView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TensorView")
            .field("layout", &self.layout)
            .field("offset", &self.offset)
            .field("base_shape", &self.base_shape())
            .field("buffer", &self.buffer)
            .field("dtype", &self.dtype)
            .field("indirect", &self.indirect)
            .finish()
    }
}
