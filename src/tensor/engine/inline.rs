//! Typed tiles, whose order is chosen while compiling. What is left is the loop that one would write.

#![allow(unsafe_code)]

use layout_core::lower::Strides;
use layout_core::{each, gcd};

use super::{Mode, Pair, Visitor};
use crate::tensor::Storage;
use crate::typed::expression::Node;
use crate::{AnyLayout, AnyMap};

/// Up to this size no plan repays its making, whatever the strides.
const SMALL: usize = 256;

/// Up to this size a tile is in cache, so that it needs no plan if it has long contiguous runs.
const CACHED: usize = 8192;

/// The leaves, if the type tells each extent. A stride that it does not tell counts as a long one.
const fn leaves<L: AnyMap>() -> Option<Strides> {
    match (L::Inner::STATIC, L::Inner::FORM, L::Inner::STATIC_SIZE) {
        (Some(layout), ..) => Some(Strides::of(layout)),
        (_, Some(form), Some(_)) => Some(form.factors()),
        _ => None,
    }
}

pub(super) const fn is_small<L: AnyMap>() -> bool {
    matches!(L::Inner::STATIC_SIZE, Some(..=SMALL))
}

/// Whether two tensors of these types are zipped without a plan.
pub(super) const fn serves<M: AnyMap, L: AnyMap>() -> bool {
    match (Runs::of::<M, L>(), L::Inner::STATIC_SIZE) {
        (Some(_), Some(..=SMALL)) => true,
        (Some(runs), _) => {
            runs.are_contiguous && runs.extent >= 8 && !is_swizzled::<M>() && !is_swizzled::<L>()
        }
        _ => false,
    }
}

const fn is_swizzled<L: AnyMap>() -> bool {
    match (L::Inner::STATIC, L::Inner::FORM) {
        (Some(layout), _) => layout.element_swizzle().bits() > 0,
        (_, Some(form)) => form.symbolic().element_swizzle().bits() > 0,
        _ => true,
    }
}

/// The 1-D coordinates as runs of `extent`, `step` apart, along which both tensors have one stride.
#[derive(Clone, Copy)]
struct Runs {
    extent: usize,
    step: usize,
    are_contiguous: bool,
    /// Whether both layouts are one and the same permutation, and so one run.
    are_one: bool,
}

impl Runs {
    const SINGLE: Self = Self { extent: 1, step: 1, are_contiguous: false, are_one: false };

    /// Along the destination's least stride, as far as the source follows.
    #[inline]
    const fn along_leaf(src: &Strides, dst: &Strides) -> Self {
        let (mut runs, mut least, mut size) = (Self::SINGLE, 0i64, 1);
        each!(i in 0, dst.len => {
            let (extent, stride) = (dst.extent[i], dst.stride[i]);
            if extent > 1 && (least == 0 || stride != 0 && stride.abs() < least.abs()) {
                (runs.extent, runs.step, least) = (extent as usize, size as usize, stride);
            }
            size *= extent;
        });
        let (step, mut start) = (runs.step as i64, 1);
        each!(i in 0, src.len => {
            let end = start * src.extent[i];
            if end > step && step % start == 0 && end % step == 0 {
                runs.extent = gcd(runs.extent as i64, end / step) as usize;
                runs.are_contiguous = least == 1 && src.stride[i] == 1 && start == step;
                return runs;
            } else if end > step {
                break;
            }
            start = end;
        });
        Self::SINGLE
    }

    const fn of<M: AnyMap, L: AnyMap>() -> Option<Self> {
        let (Some(src), Some(dst), Some(size @ ..=CACHED)) =
            (leaves::<M>(), leaves::<L>(), L::Inner::STATIC_SIZE)
        else {
            return None;
        };
        let mut same = src.len == dst.len;
        each!(i in 0, dst.len => {
            same &= dst.extent[i] == src.extent[i] && dst.stride[i] == src.stride[i];
            same &= 0 <= dst.stride[i] && dst.stride[i] <= size as i64;
        });
        Some(if same && dst.range().1 == size as i64 - 1 && dst.are_spread() {
            Self { extent: size, step: 1, are_contiguous: true, are_one: true }
        } else {
            Self::along_leaf(&src, &dst)
        })
    }

    /// Calls `visit` with the first 1-D coordinate of each run, in rising order.
    #[inline(always)]
    fn for_each(self, size: usize, mut visit: impl FnMut(usize)) {
        let span = self.step * self.extent;
        each!(high in 0, size / span => {
            each!(low in 0, self.step => { visit(high * span + low) });
        });
    }
}

impl<R: Storage, M: AnyMap, S: Storage, L: AnyMap> Pair<'_, R, M, S, L> {
    /// # Safety
    /// As for [`zip`](Self::zip).
    #[inline(always)]
    pub(super) unsafe fn zip_inline<V: Visitor<Source = R::Element>>(&self, visitor: &mut V) {
        let runs = const { if let Some(runs) = Runs::of::<M, L>() { runs } else { Runs::SINGLE } };
        let [src, dst] = match runs {
            Runs { are_one: true, .. } | Runs { extent: 1, .. } => [1, 1],
            Runs { step, .. } => self.sums(step, step),
        };
        let along = Mode { extent: runs.extent, src: src as isize, dst: dst as isize };
        // SAFETY: the runs partition the coordinates.
        runs.for_each(self.dst.size(), |first| unsafe {
            self.visit_run(self.sums(first, first), along, visitor);
        });
    }

    /// # Safety
    /// As for [`reduce`](Self::reduce).
    #[inline(always)]
    pub(super) unsafe fn reduce_inline<V: Visitor<Source = R::Element>>(&self, visitor: &mut V) {
        let own = const {
            if let Some(src) = leaves::<M>() { Runs::along_leaf(&src, &src) } else { Runs::SINGLE }
        };
        // A run may go first if it is kept, or if it is the first that is folded.
        let is_kept = self.folded(own.step) != 0;
        let runs =
            if is_kept || self.folded(own.step - 1) == own.step - 1 { own } else { Runs::SINGLE };
        // SAFETY: the runs partition the coordinates, and keep each destination's order.
        runs.for_each(self.src.size(), |first| unsafe {
            each!(i in 0, runs.extent => {
                let index = first + i * runs.step;
                self.visit_one(self.sums(index, self.folded(index)), visitor);
            });
        });
    }

    /// # Safety
    /// The run that starts at these sums is due.
    #[inline(always)]
    unsafe fn visit_run<V>(&self, [src, dst]: [i64; 2], along: Mode, visitor: &mut V)
    where
        V: Visitor<Source = R::Element>,
    {
        // SAFETY: the caller vouches for the run.
        unsafe {
            if const { !is_swizzled::<M>() && !is_swizzled::<L>() } {
                return visitor.run(self.src.as_ptr(), self.positions([src, dst]), along);
            }
            each!(i in 0, along.extent => {
                let [down, across] = along.moved([0, 0], i);
                self.visit_one([src + down as i64, dst + across as i64], visitor);
            });
        }
    }
}
