//! The element type, and reading the same bits as another.

use layout_core::{each, tri};

use super::{List, TensorView, ViewErrorKind, first_stride, list_of, try_push};
use crate::Layout;
use crate::numeric::DType;

impl TensorView<'_> {
    /// This view of a base whose elements have this type. Nothing else changes.
    #[must_use]
    pub const fn with_dtype(&self, dtype: DType) -> Self {
        Self { dtype: Some(dtype), ..*self }
    }

    /// The element type, if [`with_dtype`](Self::with_dtype) gave one.
    pub const fn dtype(&self) -> Option<DType> {
        self.dtype
    }

    operations! {
        /// The same bits as elements of another type. The last extent, the other strides and the
        /// offset scale by the ratio of the widths.
        ///
        /// ```
        /// # use layout_dsl::{numeric::DType, view::TensorView};
        /// let words = TensorView::new(&[4, 8])?.with_dtype(DType::Float32).slice(1, 2, 6, 1)?;
        /// let halves = words.reinterpret_cast(DType::BFloat16)?;
        /// assert_eq!((halves.to_layout()?.to_string(), halves.offset()), ("(4,8):(16,1)".into(), 4));
        /// assert_eq!(halves.reinterpret_cast(DType::Float32)?, words);
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the view has no [`dtype`](Self::dtype). For another width, also if the last stride is
        /// not 1, if something does not scale to a whole number, or if the view has an
        /// [`Indirect`](super::Indirect) index.
        reinterpret_cast / cast(&self, dtype: DType) {
            let Some(old) = self.dtype else { refuse!(NoDType) };
            let ratio = Ratio { from_bits: old.width(), to_bits: dtype.width() };
            if ratio.from_bits == ratio.to_bits {
                return Ok(self.with_dtype(dtype));
            }
            if self.indirect.is_some() {
                refuse!(HasIndirect);
            }
            let last = self.get_dim().saturating_sub(1);
            let stride = first_stride(&tri!(self.mode(last)));
            if stride != 1 {
                refuse!(NotContiguous { stride });
            }
            tri!(self.require_movable(last));
            let mut layout = Layout::EMPTY;
            each!(dim in 0, last + 1 => {
                let mode = tri!(ratio.scale_mode(&tri!(self.mode(dim)), dim == last));
                layout = within_limits!(layout.append(&mode));
            });
            let offset = tri!(ratio.scale("offset", self.offset as i64)) as usize;
            let base = tri!(ratio.scale_base(self.base_shape()));
            Self { offset, base, dtype: Some(dtype), ..*self }.with_layout(&layout)
        }
    }
}

#[derive(Clone, Copy)]
struct Ratio {
    from_bits: u32,
    to_bits: u32,
}

impl Ratio {
    /// A number of old elements, as a whole number of new ones.
    const fn scale(self, what: &'static str, value: i64) -> Result<i64, ViewErrorKind> {
        let Self { from_bits, to_bits } = self;
        if value as i128 * from_bits as i128 % to_bits as i128 != 0 {
            refuse!(UnevenCast { what, value, from_bits, to_bits });
        }
        self.scale_down(value)
    }

    /// [`scale`](Self::scale), dropping a partial element.
    const fn scale_down(self, value: i64) -> Result<i64, ViewErrorKind> {
        let scaled = value as i128 * self.from_bits as i128 / self.to_bits as i128;
        if scaled.abs() > isize::MAX as i128 {
            let (left, right) =
                (value.unsigned_abs() as usize, self.from_bits.div_ceil(self.to_bits));
            refuse!(Overflow { left, right: right as usize });
        }
        Ok(scaled as i64)
    }

    const fn scale_mode(self, mode: &Layout, is_last: bool) -> Result<Layout, ViewErrorKind> {
        let (mut scaled, mut leaves) = (Layout::EMPTY, 0);
        while let Some(leaf) = mode.leaf(leaves) {
            let (extent, stride) = match leaf.extent {
                extent if is_last && leaves == 0 => (tri!(self.scale("last extent", extent)), 1),
                1 => (1, tri!(self.scale_down(leaf.stride))),
                extent => (extent, tri!(self.scale("stride", leaf.stride))),
            };
            scaled =
                within_limits!(scaled.append(&within_limits!(Layout::strided(extent, stride))));
            leaves += 1;
        }
        Ok(if scaled.size() == 1 { within_limits!(scaled.mode(0)) } else { scaled.coalesce() })
    }

    /// The shape of the base, whose last dimensions merge until they hold whole elements.
    const fn scale_base(self, mut shape: &[usize]) -> Result<List<usize>, ViewErrorKind> {
        let mut last = 1;
        while let [rest @ .., extent] = shape {
            (shape, last) = (rest, last * *extent as i64);
            if self.scale("extent", last).is_ok() {
                break;
            }
        }
        let mut base = tri!(list_of(shape));
        tri!(try_push(&mut base, tri!(self.scale_down(last)) as usize));
        tri!(super::reshape::product(base.as_slice()));
        Ok(base)
    }
}
