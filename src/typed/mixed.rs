//! Layouts with some run-time integers.

use core::fmt;
use core::hash::{Hash, Hasher};

use layout_core::limits::MAX_LEAVES;
use layout_core::lower::{Form, Integers, OffsetPlan, Outline, Returns, Strides};
use layout_core::notation::{Expr, Node as Syntax};

use super::addressing::{Addressing, is_inside};
use super::call_site::keep_call_site;
use super::device::accepted;
use super::expression::age::Older;
use super::expression::operands::Narrow;
use super::expression::result::{evaluate, integers};
use super::expression::{FormKnown, FromIntegers, Node, Vouched, inputs_of};
use super::forward::{by_run_time_value, forward_methods};
use super::{fail, formless};
use crate::{AnyLayout, Error, Layout, Swizzle, SymbolicLayout, unwrap};

/// A layout whose type holds what is known while compiling, and whose value holds only the run-time
/// integers. [`layout!`](crate::layout) makes one from `?name`, or from another one.
///
/// The expression is worked out while compiling. Making a value takes a few comparisons, and the
/// offset methods are as short as the arithmetic written out.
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
/// A declaration names the type, for a field or a signature. Its run-time integers are `usize`.
/// [`new`](Self::new) makes its values, and so does the same expression:
///
/// ```
/// # use layout_dsl::layout;
/// layout! { type Rows = (?m,8):(?ld,1); }
/// let (m, ld): (usize, usize) = (4, 9);
/// let rows: Rows = layout!((?m,8):(?ld,1))?;
/// assert_eq!(rows, Rows::new([4, 9])?);
/// assert_eq!(rows.at([2, 3]), 21);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// Where even the form of the result depends on the values, as for `right_inverse`, there is no
/// [symbolic](Self::to_symbolic) form. The expression is then evaluated at run time, each thread
/// remembers its latest results, and an access costs little more than that of a [`Layout`].
///
/// # Laws
/// It is refused when the same expression with the values written out is, and otherwise has that
/// layout's offsets. It can have more leaves, since a run-time stride merges with no other. A
/// run-time extent of 1 keeps its stride where a known one gets 0: that shows only past the end of
/// its mode, or as a refusal if the stride overflows.
// The invariant: the expression is accepted for these integers, so no size or offset overflows.
#[derive(Clone, Copy)]
pub struct Mixed<N>(N);

/// The plan of `Self`, as a constant, if it has a form.
macro_rules! planned {
    ($rank:expr, $($returns:tt)+) => {
        const { &OffsetPlan::of_form(Self::FORM, $rank, Returns::$($returns)+) }
    };
}

impl<N: FromIntegers> Mixed<N> {
    /// The layout of a declared type, from one integer for each `?` in the declaration. Another
    /// number of them does not compile.
    ///
    /// # Errors
    /// Where the expression is refused for these values.
    #[inline(always)]
    pub fn new<const INTEGERS: usize>(integers: [usize; INTEGERS]) -> Result<Self, Error> {
        keep_call_site!();
        const {
            if INTEGERS != N::INPUTS {
                let mut text = layout_core::text::Text::new();
                let template = "this layout takes {} integers, one for each `?`, but is given {}";
                layout_core::say!(text, template, N::INPUTS, INTEGERS);
                text.panic()
            }
            unwrap!(N::EXPR.form(N::INPUTS));
        }
        Self::checked(N::from_integers(&integers))
    }
}

impl<N: Node> Mixed<N> {
    /// The strides that can be negative.
    const SIGNED_STRIDES: u64 =
        if let Some(form) = Self::FORM { form.signed_strides(N::SIGNED) } else { 0 };
    /// Whether the values can change its rank.
    const MAY_SHRINK: bool = if let Some(form) = Self::FORM { form.may_shrink() } else { true };
    /// The rank of its form.
    const RANK: usize = if let Some(form) = Self::FORM { form.symbolic().rank() } else { 0 };

    #[inline(always)]
    pub(crate) fn checked(node: N) -> Result<Self, Error> {
        let Some(form) = Self::FORM else { return evaluate(&node).map(|_| Self(node)) };
        let checked =
            form.check(&integers(&node, false), integers(&node, true), Self::SIGNED_STRIDES);
        if N::IS_NARROW && checked.is_ok() {
            return accepted(form.check_narrow_parts(&Self(node).values(form)), Self(node));
        }
        accepted(checked, Self(node))
    }

    #[inline(always)]
    pub(super) fn vouched(node: N, _: Vouched) -> Self {
        Self(node)
    }

    /// The same layout with its offsets, and those of its parts, worked out in `u32`. On a GPU that
    /// takes about half of the instructions and registers. A flipped part has 64 bits again, and a
    /// layout without a [symbolic](Self::to_symbolic) form keeps them.
    ///
    /// ```
    /// # use layout_dsl::layout;
    /// let (m, n): (u32, u32) = (1000, 300);
    /// assert_eq!(layout!((?m,?n):(?n,1))?.with_u32_offsets()?.at([2, 3]), 603);
    /// assert!(layout!((?m,?n):(5000000,1))?.with_u32_offsets().is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a stride or the run-time integer in it is negative, or the size or an offset does not fit
    /// `u32`. An extent of 0 counts as 1, and a swizzle's negative offset as 0.
    #[inline(always)]
    pub fn with_u32_offsets(self) -> Result<Mixed<Narrow<N>>, Error> {
        let Some(form) = Self::FORM else { return Ok(Mixed(Narrow(self.0))) };
        accepted(form.check_narrow(&self.values(form)), Mixed(Narrow(self.0)))
    }

    #[inline(always)]
    fn values(&self, form: &Form) -> Integers {
        let mut values = integers(&self.0, true);
        form.derive(&mut values);
        values
    }

    /// The form and its values, unless the layout itself must be asked about its modes.
    #[inline(always)]
    fn by_mode(&self) -> Option<(&'static Form, Integers)> {
        let form = Self::FORM?;
        let values = self.values(form);
        (!Self::MAY_SHRINK || form.keeps_leaves(&values)).then_some((form, values))
    }

    /// Reads the evaluated layout, which only one without a sure form needs.
    #[inline(always)]
    fn read<T>(&self, reader: impl Fn(&Layout) -> T) -> T {
        if Self::MAY_SHRINK { formless::read(&self.0, reader) } else { unreachable!() }
    }

    /// The run-time value.
    ///
    /// # Panics
    /// Where [`try_to_layout`](Self::try_to_layout) fails.
    #[track_caller]
    pub fn to_layout(&self) -> Layout {
        unwrap!(self.try_to_layout())
    }

    /// The run-time value.
    ///
    /// # Errors
    /// If it is empty, as only one with `?n{min=0}` can be. A `Layout` never is.
    pub fn try_to_layout(&self) -> Result<Layout, Error> {
        match self.by_mode() {
            Some((form, values)) => form.bind(&values),
            None => Ok(self.read(|layout| *layout)),
        }
    }

    fn outline(&self) -> Outline {
        match self.by_mode() {
            Some((form, values)) => unwrap!(form.outline(&values)),
            None => self.read(|layout| (*layout).into()),
        }
    }

    /// What is known while compiling, unless the form of the layout depends on the values.
    ///
    /// A type holds no names, so each `?` of the expression is an input of its own, without one. To
    /// emit code with names, parse the expression as a [`SymbolicLayout`].
    pub fn to_symbolic(&self) -> Option<SymbolicLayout> {
        Some(*Self::FORM?.symbolic())
    }

    /// See [`Layout::size`]. It is 0 if an extent is.
    #[inline(always)]
    pub fn size(&self) -> usize {
        match Self::FORM {
            Some(form) => form.sizes::<1>(&self.values(form))[0],
            None => self.read(Layout::size),
        }
    }

    /// See [`Layout::cosize`]. It is 0 if an extent is.
    #[inline(always)]
    #[track_caller]
    pub fn cosize(&self) -> usize {
        let is_plain = const {
            matches!(Self::FORM, Some(form) if form.symbolic().swizzle().is_none() && !form.has_coordinate_strides())
        };
        match self.leaf_strides() {
            _ if self.size() == 0 => 0,
            strides if is_plain => (strides.range().1 - strides.range().0) as usize + 1,
            _ => self.to_layout().cosize(),
        }
    }

    /// See [`Layout::rank`].
    #[inline(always)]
    pub fn rank(&self) -> usize {
        Self::STATIC_RANK.unwrap_or_else(|| self.outline().shape().rank())
    }

    /// See [`Layout::at`]. A wrong rank does not compile. Past the shape it overflows as Rust's
    /// operators do.
    ///
    /// # Panics
    /// If a run-time stride is negative.
    #[inline(always)]
    #[track_caller]
    pub fn at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> usize {
        keep_call_site!();
        match (planned!(Some(RANK), Unsigned), self.by_mode()) {
            (Some(plan), Some((_, values))) => {
                self.unsigned::<RANK, 1>(plan, coordinate, &values)[0]
            }
            _ => self.evaluated(|layout| layout.try_at(coordinate)),
        }
    }

    /// See [`Layout::at_index`] and [`at`](Self::at).
    #[inline(always)]
    #[track_caller]
    pub fn at_index(&self, index: usize) -> usize {
        match (planned!(None, Unsigned), Self::FORM) {
            (Some(plan), Some(form)) => self.unsigned::<1, 1>(plan, [index], &self.values(form))[0],
            _ => self.evaluated(|layout| layout.try_at_index(index)),
        }
    }

    /// See [`Layout::signed_at`].
    #[inline(always)]
    #[track_caller]
    pub fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        keep_call_site!();
        match (planned!(Some(RANK), Signed), self.by_mode()) {
            (Some(plan), Some((_, values))) => plan.signed_sums::<RANK, 1>(coordinate, &values)[0],
            _ => self.evaluated(|layout| layout.try_signed_at(coordinate)),
        }
    }

    /// See [`Layout::signed_at_index`].
    #[inline(always)]
    #[track_caller]
    pub fn signed_at_index(&self, index: usize) -> i64 {
        match (planned!(None, Signed), Self::FORM) {
            (Some(plan), Some(form)) => plan.signed_sums::<1, 1>([index], &self.values(form))[0],
            _ => self.evaluated(|layout| layout.try_signed_at_index(index)),
        }
    }

    /// See [`Layout::coord_at`].
    #[inline(always)]
    #[track_caller]
    pub fn coord_at<const RANK: usize, const AXES: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> [usize; AXES] {
        match (planned!(Some(RANK), Coordinates(AXES)), self.by_mode()) {
            (Some(plan), Some((_, values))) => self.unsigned(plan, coordinate, &values),
            _ => self.evaluated(|layout| layout.try_coord_at(coordinate)),
        }
    }

    /// See [`Layout::coord_at_index`].
    #[inline(always)]
    #[track_caller]
    pub fn coord_at_index<const AXES: usize>(&self, index: usize) -> [usize; AXES] {
        match (planned!(None, Coordinates(AXES)), Self::FORM) {
            (Some(plan), Some(form)) => self.unsigned(plan, [index], &self.values(form)),
            _ => self.evaluated(|layout| layout.try_coord_at_index(index)),
        }
    }

    #[inline(always)]
    #[track_caller]
    fn evaluated<T>(&self, query: impl Fn(&Layout) -> Result<T, Error>) -> T {
        if Self::MAY_SHRINK { unwrap!(self.read(query)) } else { unreachable!() }
    }

    #[inline(always)]
    #[track_caller]
    fn unsigned<const RANK: usize, const AXES: usize>(
        &self,
        plan: &OffsetPlan,
        coordinate: [usize; RANK],
        values: &Integers,
    ) -> [usize; AXES] {
        if const { Self::SIGNED_STRIDES != 0 && !N::IS_NARROW } {
            let Strides { len, stride, .. } = self.leaf_strides();
            layout_core::each!(leaf in 0, len => {
                if Self::SIGNED_STRIDES >> leaf & 1 == 1 && stride[leaf] < 0 {
                    fail!("the stride {} is negative, so offsets can be too: use signed_at", stride[leaf]);
                }
            });
        }
        if Self::IS_IN_U32 {
            return widened(plan.narrow_sums(narrowed(coordinate), values));
        }
        plan.unsigned_sums(coordinate, values)
    }

    /// A flipped part of a narrow layout has a negative stride again.
    const IS_IN_U32: bool =
        N::IS_NARROW && matches!(Self::FORM, Some(form) if form.has_narrow_constants());

    #[inline(always)]
    fn sum<const RANK: usize>(
        plan: &OffsetPlan,
        coordinate: [usize; RANK],
        values: &Integers,
    ) -> i64 {
        if Self::IS_IN_U32 {
            return plan.narrow_sums::<RANK, 1>(narrowed(coordinate), values)[0].into();
        }
        plan.signed_sums::<RANK, 1>(coordinate, values)[0]
    }

    by_run_time_value!([pub] layout => layout.try_to_layout()?);
    by_run_time_value!(outline: [pub] layout => layout.outline());
}

#[inline(always)]
pub(super) fn narrowed<const RANK: usize>(coordinate: [usize; RANK]) -> [u32; RANK] {
    let mut narrow = [0; RANK];
    layout_core::each!(mode in 0, RANK => { narrow[mode] = coordinate[mode] as u32 });
    narrow
}

#[inline(always)]
fn widened<const AXES: usize>(sums: [u32; AXES]) -> [usize; AXES] {
    let mut wide = [0; AXES];
    layout_core::each!(axis in 0, AXES => { wide[axis] = sums[axis] as usize });
    wide
}

impl<M: Node> AnyLayout for Mixed<M> {
    const STATIC: Option<&'static Layout> = None;
    const STATIC_SIZE: Option<usize> =
        if let Some(form) = Self::FORM { form.static_size() } else { None };

    fn try_to_layout(&self) -> Result<Layout, Error> {
        Self::try_to_layout(self)
    }

    forward_methods!(layout => layout);
}

impl<N: Node> Addressing for Mixed<N> {
    const STATIC_RANK: Option<usize> = if Self::MAY_SHRINK { None } else { Some(Self::RANK) };

    #[inline(always)]
    fn recheck(&self) -> Result<(), Error> {
        Self::checked(self.0).map(drop)
    }

    #[inline(always)]
    fn sum_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64> {
        match self.by_mode() {
            Some((form, values)) => {
                if RANK == Self::RANK && is_inside(coordinate, &form.sizes::<RANK>(&values)) {
                    return Some(self.sum_at(coordinate));
                }
                None
            }
            None => self.read(|layout| layout.sum_inside(coordinate)),
        }
    }

    #[inline(always)]
    fn sum_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        // A wrong rank is for the caller to report, so it must not fail here as well.
        let plan = const {
            let form = if RANK == Self::RANK { Self::FORM } else { None };
            &OffsetPlan::of_form(form, Some(RANK), Returns::Unswizzled)
        };
        match (plan, self.by_mode()) {
            (Some(plan), Some((_, values))) => Self::sum(plan, coordinate, &values),
            _ => self.read(|layout| layout.sum_at(coordinate)),
        }
    }

    #[inline(always)]
    fn sum_at_index(&self, index: usize) -> i64 {
        match (planned!(None, Unswizzled), Self::FORM) {
            (Some(plan), Some(form)) => Self::sum(plan, [index], &self.values(form)),
            _ => self.read(|layout| layout.sum_at_index(index)),
        }
    }

    #[inline(always)]
    fn swizzle_stage(&self) -> (Swizzle, i64) {
        let known = const {
            match Self::FORM {
                Some(form) => {
                    Some((form.symbolic().element_swizzle(), form.symbolic().swizzle_offset()))
                }
                None => None,
            }
        };
        if let Some(stage) = known { stage } else { self.read(Layout::swizzle_stage) }
    }

    #[inline(always)]
    fn mode_sizes(&self) -> [usize; MAX_LEAVES] {
        match self.by_mode() {
            Some((form, values)) => form.sizes(&values),
            None => self.read(Layout::mode_sizes),
        }
    }

    #[inline(always)]
    fn leaf_strides(&self) -> Strides {
        match Self::FORM {
            Some(form) => {
                Strides { signed: Self::SIGNED_STRIDES, ..form.strides(&self.values(form)) }
            }
            None => self.read(Strides::of),
        }
    }
}

impl<N: Node> Node for Mixed<N> {
    type Kind = FormKnown;
    type Age = Older<N::Age>;
    /// A later operation starts from the form, so a chain of them costs each only its own step.
    const EXPR: Expr<'static> = match Self::FORM {
        Some(form) if form.is_settled() => Expr::new(Syntax::Form(form)),
        _ => N::EXPR,
    };
    const FORM: Option<&'static Form> = const {
        // A refusal is reported where the layout is made.
        &if let Ok(form) = N::EXPR.form(N::INPUTS) { form } else { None }
    }
    .as_ref();
    inputs_of!(layout => layout.0 => N);
}

impl<N: Node> From<Mixed<N>> for Layout {
    fn from(layout: Mixed<N>) -> Self {
        layout.to_layout()
    }
}

impl<N: Node, Other: AnyLayout> PartialEq<Other> for Mixed<N> {
    fn eq(&self, other: &Other) -> bool {
        match (self.try_to_layout(), other.try_to_layout()) {
            // Both are empty.
            (Err(_), Err(_)) => {
                (self.shape(), self.stride(), self.swizzle_stage())
                    == (other.shape(), other.stride(), other.swizzle_stage())
            }
            (own, other) => own == other,
        }
    }
}

impl<N: Node> PartialEq<Mixed<N>> for Layout {
    fn eq(&self, other: &Mixed<N>) -> bool {
        other.try_to_layout().as_ref() == Ok(self)
    }
}

impl<N: Node> Eq for Mixed<N> {}

impl<N: Node> Hash for Mixed<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.try_to_layout().unwrap_or(Layout::EMPTY).hash(state);
    }
}

impl<N: Node> fmt::Display for Mixed<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.outline(), f)
    }
}

impl<N: Node> fmt::Debug for Mixed<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
