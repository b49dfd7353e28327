//! Layouts with some run-time integers.

use core::fmt;
use core::hash::{Hash, Hasher};

use layout_core::limits::MAX_INPUTS;
use layout_core::lower::{Pattern, Plan, Values};
use layout_core::notation::Expr;

use super::finish::with_scope;
use super::forward::{by_run_time_value, forward_methods};
use super::recorded::{FormKnown, Node, inputs_of};
use crate::{AnyLayout, Error, Layout, SymbolicLayout};

/// A layout whose type holds what is known while compiling, and whose value holds only the run-time
/// integers. [`layout!`](crate::layout) makes one from `?name`, or from another one.
///
/// Regrouping, slicing, swizzling, by-mode divides and composition over known extents are worked out
/// while compiling, so the offset methods are as short as the arithmetic written out.
///
/// ```
/// use layout_dsl::layout;
///
/// let (m, n): (usize, usize) = (1000, 300);
/// let matrix = layout!((?m,?n):(?n,1))?;
/// let tiles = layout!(zipped_divide(&matrix, <128,64>))?;
/// assert_eq!(tiles.to_string(), "((128,64),(8,5)):((300,1),(38400,64))");
/// assert_eq!(tiles.to_symbolic().unwrap().to_string(), "((128,64),(?,?)):((?,1),(?,64))");
/// assert_eq!(size_of_val(&tiles), 3 * size_of::<usize>());
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// A declaration names the type, for a field or a signature. Its run-time integers are `usize`, and
/// the same expression makes its values:
///
/// ```
/// # use layout_dsl::layout;
/// layout! { type Rows = (?m,8):(?ld,1); }
/// fn rows(m: usize, ld: usize) -> Result<Rows, layout_dsl::Error> {
///     layout!((?m,8):(?ld,1))
/// }
/// assert_eq!(rows(4, 9)?.at([2, 3]), 21);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// Where even the form of the result depends on the values, as for `coalesce`, there is no
/// [symbolic](Self::to_symbolic) form and every method evaluates the expression again. Take
/// [`to_layout`](Self::to_layout) once before a loop over such a layout.
///
/// # Laws
/// It is refused when the same expression with the values written out is, and otherwise has that
/// layout's offsets. It can have more leaves, since a run-time stride merges with no other. A
/// run-time extent of 1 keeps its stride where a known one gets 0: that shows only past the end of
/// its mode, or as a refusal if the stride overflows.
#[derive(Clone, Copy)]
pub struct Mixed<N>(N);

impl<N: Node> Mixed<N> {
    const PATTERN: &'static Option<Pattern> = &match Pattern::of(&N::EXPR) {
        Ok(pattern) => pattern,
        Err(error) => error.panic(),
    };

    /// The strides that are run-time integers of a signed type.
    const SIGNED_STRIDES: u64 = match Self::PATTERN {
        Some(pattern) => pattern.stride_inputs() & N::SIGNED,
        None => 0,
    };

    pub(super) fn checked(node: N) -> Result<Self, Error> {
        with_scope(&node, |scope| scope.layout(&N::EXPR))?;
        Self(node).evaluate()?;
        Ok(Self(node))
    }

    fn evaluate(&self) -> Result<Layout, Error> {
        match Self::PATTERN {
            Some(pattern) => pattern.bind(&self.integers()),
            None => with_scope(&self.0, |scope| scope.layout(&N::EXPR)),
        }
    }

    #[inline(always)]
    fn integers(&self) -> [i64; MAX_INPUTS] {
        let mut integers = [0; MAX_INPUTS];
        self.0.write_integers(&mut integers);
        integers
    }

    /// Whether a run-time stride is negative, which an unsigned one cannot be.
    #[inline(always)]
    fn has_negative_stride(&self) -> bool {
        let integers = self.integers();
        Self::SIGNED_STRIDES != 0
            && (0..N::INPUTS).any(|i| Self::SIGNED_STRIDES >> i & 1 == 1 && integers[i] < 0)
    }

    /// The run-time value.
    pub fn to_layout(&self) -> Layout {
        // It was evaluated once already, when it was made.
        self.evaluate().unwrap_or_else(|error| error.panic())
    }

    /// What is known while compiling, unless the form of the layout depends on the values.
    ///
    /// A type holds no names, so each `?` of the expression is an input of its own, without one. To
    /// emit code with names, parse the expression as a [`SymbolicLayout`].
    pub fn to_symbolic(&self) -> Option<SymbolicLayout> {
        Self::PATTERN.as_ref()?.to_symbolic(N::INPUTS).ok()
    }

    /// See [`Layout::size`].
    #[inline]
    pub fn size(&self) -> usize {
        match const {
            &if let Some(pattern) = Self::PATTERN { Some(pattern.bounds::<1>()) } else { None }
        } {
            Some(bounds) => bounds.sizes(&self.integers())[0],
            None => self.to_layout().size(),
        }
    }

    /// See [`Layout::cosize`].
    #[track_caller]
    pub fn cosize(&self) -> usize {
        self.to_layout().cosize()
    }

    /// See [`Layout::rank`].
    pub fn rank(&self) -> usize {
        Self::PATTERN.as_ref().map_or_else(|| self.to_layout().rank(), Pattern::rank)
    }

    /// See [`Layout::at`]. A wrong rank does not compile. Past the shape it overflows as Rust's
    /// operators do.
    ///
    /// # Panics
    /// If a run-time stride is negative.
    #[inline(always)]
    #[track_caller]
    pub fn at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> usize {
        match const { &Plan::of_pattern(Self::PATTERN, Some(RANK), Values::Unsigned) } {
            Some(plan) if !self.has_negative_stride() => {
                plan.mixed_unsigned(coordinate, &self.integers(), N::INPUTS)
            }
            _ => self.to_layout().at(coordinate),
        }
    }

    /// See [`Layout::at_index`] and [`at`](Self::at).
    #[inline(always)]
    #[track_caller]
    pub fn at_index(&self, index: usize) -> usize {
        match const { &Plan::of_pattern(Self::PATTERN, None, Values::Unsigned) } {
            Some(plan) if !self.has_negative_stride() => {
                plan.mixed_unsigned([index], &self.integers(), N::INPUTS)
            }
            _ => self.to_layout().at_index(index),
        }
    }

    /// See [`Layout::signed_at`].
    #[inline(always)]
    #[track_caller]
    pub fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        match const { &Plan::of_pattern(Self::PATTERN, Some(RANK), Values::Signed) } {
            Some(plan) => plan.mixed_signed(coordinate, &self.integers(), N::INPUTS),
            None => self.to_layout().signed_at(coordinate),
        }
    }

    /// See [`Layout::signed_at_index`].
    #[inline(always)]
    #[track_caller]
    pub fn signed_at_index(&self, index: usize) -> i64 {
        match const { &Plan::of_pattern(Self::PATTERN, None, Values::Signed) } {
            Some(plan) => plan.mixed_signed([index], &self.integers(), N::INPUTS),
            None => self.to_layout().signed_at_index(index),
        }
    }

    /// See [`Layout::coord_at`].
    #[inline(always)]
    #[track_caller]
    pub fn coord_at<const RANK: usize, const AXES: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> [usize; AXES] {
        match const { &Plan::of_pattern(Self::PATTERN, Some(RANK), Values::Coordinates(AXES)) } {
            Some(plan) => plan.unsigned_sums(coordinate, &self.integers()),
            None => self.to_layout().coord_at(coordinate),
        }
    }

    /// See [`Layout::coord_at_index`].
    #[inline(always)]
    #[track_caller]
    pub fn coord_at_index<const AXES: usize>(&self, index: usize) -> [usize; AXES] {
        match const { &Plan::of_pattern(Self::PATTERN, None, Values::Coordinates(AXES)) } {
            Some(plan) => plan.unsigned_sums([index], &self.integers()),
            None => self.to_layout().coord_at_index(index),
        }
    }

    by_run_time_value!([pub] layout => layout.to_layout());
}

impl<M: Node> AnyLayout for Mixed<M> {
    const STATIC: Option<&'static Layout> = None;
    const STATIC_SIZE: Option<usize> = match Self::PATTERN {
        Some(pattern) => pattern.size(),
        None => None,
    };

    fn to_layout(&self) -> Layout {
        Self::to_layout(self)
    }

    #[inline]
    fn element_swizzle(&self) -> crate::Swizzle {
        let known = const {
            if let Some(pattern) = Self::PATTERN { Some(pattern.element_swizzle()) } else { None }
        };
        known.unwrap_or_else(|| self.to_layout().element_swizzle())
    }

    #[inline(always)]
    fn offset_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64> {
        match const { &if let Some(pattern) = Self::PATTERN { Some(pattern.bounds()) } else { None } }
        {
            Some(bounds) if bounds.contains(coordinate, &self.integers()) => {
                Some(self.signed_at(coordinate))
            }
            Some(_) => None,
            None => self.to_layout().offset_inside(coordinate),
        }
    }

    forward_methods!(layout => layout);
}

impl<N: Node> Node for Mixed<N> {
    type Kind = FormKnown;
    const EXPR: Expr<'static> = N::EXPR;
    inputs_of!(layout => layout.0 => N);
}

impl<N: Node> From<Mixed<N>> for Layout {
    fn from(layout: Mixed<N>) -> Self {
        layout.to_layout()
    }
}

impl<N: Node, Other: AnyLayout> PartialEq<Other> for Mixed<N> {
    fn eq(&self, other: &Other) -> bool {
        self.to_layout() == other.to_layout()
    }
}

impl<N: Node> PartialEq<Mixed<N>> for Layout {
    fn eq(&self, other: &Mixed<N>) -> bool {
        *self == other.to_layout()
    }
}

impl<N: Node> Eq for Mixed<N> {}

impl<N: Node> Hash for Mixed<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_layout().hash(state);
    }
}

impl<N: Node> fmt::Display for Mixed<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_layout(), f)
    }
}

impl<N: Node> fmt::Debug for Mixed<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_layout(), f)
    }
}
