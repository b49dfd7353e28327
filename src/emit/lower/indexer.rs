//! A layout applied to expressions.

use core::ops;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use layout_core::{Stage, gcd};

use crate::emit::expr::divisor::companions;
use crate::emit::expr::range::Range;
use crate::emit::expr::sum::{Kind, Promise, Sum};
use crate::emit::expr::value::multiples;
use crate::emit::print::listing::Input;
use crate::emit::{Code, EmitError, Expr, Language, Predicate, Target};
use crate::{AnyMap, Basis, DerivedInt, SymbolicInt, SymbolicLayout, SymbolicLeaf};

/// A layout that takes expressions for coordinates, and gives expressions for its values.
///
/// Each run-time integer `?n` is the variable `n`, from 0 (as an extent, 1) to 2^31 - 1, until
/// [`with_input`](Self::with_input) says otherwise. A bare `?` is `p` and its number: `p0`, `p1`.
/// `?n{div=8}` and `safe_div(?n,8)` make it a [multiple](Expr::multiple) of 8, and `?n{min=0}` may be 0 as an extent too.
/// Whatever the run-time integers could be one by one, the layout's sizes, strides and offsets are
/// taken to fit 64 bits.
///
/// # Laws
/// For all values of the variables, `at` and `at_index` evaluate to what
/// [`Layout::signed_at`](crate::Layout::signed_at) and `signed_at_index` give for a coordinate of
/// the layout. Past the end of a mode, its last leaf extends.
///
/// ```
/// # use layout_dsl::{SymbolicLayout, emit::{Expr, Indexer, Language}};
/// // 128 threads copy a 128 x 64 tile, 8 elements at a time.
/// let partition = "composition((128,64):(?ld,1), ((8,16),8):((1024,1),16))";
/// let ld = Expr::variable("ld", 64..=65_536)?;
/// let tile = Indexer::new(partition.parse::<SymbolicLayout>()?).with_input("ld", ld)?;
/// let offset = tile.at(tile.variables(&["thread", "step"])?)?;
/// assert_eq!(
///     offset.to_source(Language::C)?,
///     "(step * 16 + (thread >> 3)) * ld + (thread & 7) * 8"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexer {
    layout: SymbolicLayout,
    leaves: Vec<SymbolicLeaf>,
    inputs: Vec<(String, Expr)>,
    /// What follows the sum over the leaves, each after its offset.
    stages: Vec<(i64, Stage)>,
    /// For a map of coordinates that is no layout, each axis and what gives the entry along it.
    entries: Vec<(Basis, Self)>,
    /// The width of the signed integer that a run-time layout's own integers are assumed to fit.
    bits: u32,
}

/// The names that code has for the run-time integers of `layout`.
pub(crate) fn input_names(layout: &SymbolicLayout) -> Vec<String> {
    let name = |(number, name): (usize, &str)| {
        let mut fresh = format!("p{number}");
        while layout.inputs().any(|taken| taken == fresh) {
            fresh.push('_');
        }
        if name.is_empty() { fresh } else { name.into() }
    };
    layout.inputs().enumerate().map(name).collect()
}

/// The integers that `layout` divides exactly, each with its divisor.
fn exact_divisions(layout: &SymbolicLayout) -> impl Iterator<Item = (SymbolicInt, i64)> {
    (0..).map_while(|index| layout.derived(index)).filter_map(|derived| match derived {
        DerivedInt::ExactDiv(dividend, divisor) => Some((dividend, divisor)),
        _ => None,
    })
}

/// What a run-time integer must be a multiple of, by its promise or since it is divided exactly.
pub(crate) fn input_multiple(layout: &SymbolicLayout, number: usize) -> i64 {
    exact_divisions(layout).fold(layout.multiple(number), |all, division| match division {
        (SymbolicInt::Scaled { input, factor }, divisor) if input == number => {
            let needed = divisor / gcd(factor % divisor, divisor);
            all.saturating_mul(needed / gcd(all, needed))
        }
        _ => all,
    })
}

impl Indexer {
    /// The indexer of a [`Static`](crate::Static) layout, a [`Layout`](crate::Layout) or a
    /// [`SymbolicLayout`].
    pub fn new(layout: impl Into<SymbolicLayout>) -> Self {
        let layout = layout.into();
        let (leaves, stages) = (layout.leaves().collect(), layout.stages().collect());
        let mut indexer =
            Self { layout, leaves, inputs: Vec::new(), stages, entries: Vec::new(), bits: 64 };
        for (number, name) in input_names(&layout).into_iter().enumerate() {
            let value = indexer.default_input(number, &name);
            indexer.inputs.push((name, value));
        }
        indexer
    }

    fn default_input(&self, number: usize, name: &str) -> Expr {
        let (low, multiple) =
            (self.layout.minimum(number).unwrap_or(0), input_multiple(&self.layout, number));
        let range = Range::new(low.into(), multiple.max(i32::MAX.into()).into());
        Expr::new(Sum::variable(name, multiples(range, multiple), Vec::new()))
    }

    /// The indexer of any map, such as a [`ComposedLayout`](crate::ComposedLayout).
    ///
    /// # Errors
    /// Where [`AnyMap::to_map`] fails.
    pub fn of(map: impl AnyMap) -> Result<Self, EmitError> {
        let map = map.to_map()?;
        if map.has_coordinate_strides() && map.as_layout().is_none() {
            let entries = map.axes()?.map(|axis| Ok((axis, Self::of(map.entry(axis)?)?)));
            let entries = entries.collect::<Result<_, EmitError>>()?;
            return Ok(Self { entries, ..Self::new(map.innermost()) });
        } else if map.stages().any(|(_, stage)| matches!(stage, Stage::Xor(_))) {
            // XOR strides give a negative index no value.
            map.bounds()?;
        }
        Ok(Self { stages: map.stages().collect(), ..Self::new(map.innermost()) })
    }

    /// Gives the run-time integer `name` a value: a variable with its own range, a constant, or
    /// any other expression.
    ///
    /// # Errors
    /// If there is none of that name, it is an extent and the value can be below 1 (or 0, for
    /// `?n{min=0}`), or it is `?n{div=8}` and the value is not proved to be a multiple of 8.
    pub fn with_input(mut self, name: &str, value: impl Into<Expr>) -> Result<Self, EmitError> {
        let (number, value) = (self.number_of(name)?, value.into());
        let low = *value.range()?.start();
        if self.layout.minimum(number).is_some_and(|least| low < least) {
            return Err(EmitError::BadExtent { name: name.into(), low });
        }
        let multiple = input_multiple(&self.layout, number);
        if !value.is_multiple_of(multiple) {
            return Err(EmitError::NotMultiple { name: name.into(), multiple });
        }
        self.inputs[number].1 = value;
        if let Some((name, multiple, _)) = self.open_divisions().find(|&(.., is_known)| is_known) {
            return Err(EmitError::NotMultiple { name, multiple });
        }
        Ok(self)
    }

    /// Keeps the run-time integer `name` a variable, with those of these `values` that its promise
    /// to be a multiple allows.
    ///
    /// # Errors
    /// As for [`with_input`](Self::with_input), or if no value is left.
    pub fn with_range(
        self,
        name: &str,
        values: impl ops::RangeBounds<i64>,
    ) -> Result<Self, EmitError> {
        let multiple = input_multiple(&self.layout, self.number_of(name)?);
        self.with_input(name, Expr::multiple(name, values, multiple)?)
    }

    /// Assumes that the layout's sizes, strides and offsets are below 2^31, as when a tensor's
    /// cosize is, so that code needs no 64-bit arithmetic. That must hold wherever an offset is
    /// computed, also at a coordinate past the edge which a predicate then rejects. A function
    /// states it in its comment. A layout whose integers are all known assumes nothing.
    ///
    /// ```
    /// # use layout_dsl::{SymbolicLayout, emit::{Indexer, Language}};
    /// let matrix = Indexer::new("(?m,?n):(?n,1)".parse::<SymbolicLayout>()?);
    /// let element = matrix.variables(&["r", "c"])?;
    /// assert_eq!(matrix.at(&element)?.to_source(Language::C)?, "(long long)r * n + c");
    /// assert_eq!(matrix.assume_32_bits().at(&element)?.to_source(Language::C)?, "r * n + c");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn assume_32_bits(self) -> Self {
        Self { bits: 32, ..self }
    }

    /// What `write` makes of it. WGSL cannot index past 32 bits at all, so where a run-time integer
    /// was left its default range, that is assumed rather than refused.
    pub(crate) fn written<T>(
        &self,
        language: Language,
        write: impl Fn(&Self) -> Result<T, EmitError>,
    ) -> Result<T, EmitError> {
        let mut inputs = self.inputs().enumerate();
        let is_open =
            inputs.any(|(number, (name, value))| *value == self.default_input(number, name));
        match write(self) {
            Err(EmitError::DoesNotFit { .. }) if is_open && language == Language::Wgsl => {
                write(&self.clone().assume_32_bits())
            }
            written => written,
        }
    }

    /// Each dividend that is not proved to be a multiple of its exact divisor, as a product need
    /// not be: its text, the divisor, and whether it is a constant and so surely is none.
    fn open_divisions(&self) -> impl Iterator<Item = (String, i64, bool)> {
        exact_divisions(&self.layout).filter_map(|(dividend, divisor)| {
            let dividend = self.integer(dividend);
            let text = dividend.to_source(Language::Python).ok()?;
            let is_known = dividend.sum().ok()?.as_constant().is_some();
            (!dividend.is_multiple_of(divisor)).then_some((text, divisor, is_known))
        })
    }

    fn number_of(&self, name: &str) -> Result<usize, EmitError> {
        let number = self.inputs.iter().position(|(known, _)| known == name);
        number.ok_or_else(|| EmitError::UnknownInput { name: name.into() })
    }

    /// The names and values of the run-time integers, in order of first appearance.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, &Expr)> {
        self.inputs.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The size of each mode.
    pub fn mode_sizes(&self) -> Vec<Expr> {
        self.modes().into_iter().map(|mode| self.size(mode)).collect()
    }

    /// Variables that range over the layout's coordinates: one for each mode, or with a single
    /// name the 1-D coordinate.
    ///
    /// # Errors
    /// If a name is no identifier, or their number is neither 1 nor the rank.
    pub fn variables(&self, names: &[&str]) -> Result<Vec<Expr>, EmitError> {
        let variable = |(name, leaves): (&&str, ops::Range<usize>)| {
            let extents = self.extent_sums(leaves)?;
            let most = |size: i128, extent: &Sum| size.saturating_mul(extent.range().high);
            let is_static = extents.iter().all(|extent| extent.as_constant().is_some());
            // No layout is larger than this, whatever its extents could be one by one.
            let bits = if is_static { 64 } else { self.bits };
            let size = extents.iter().fold(1, most).min((1 << (bits - 1)) - 1);
            let extents = if is_static { Vec::new() } else { extents };
            Expr::named(name, Range::new(0, size - 1).into(), extents)
        };
        names.iter().zip(self.parts(names.len(), true)?).map(variable).collect()
    }

    /// The offset of a coordinate with one entry for each mode. To index within a nested mode,
    /// give `i + n * j` for `(i,j)`, where `n` is the extent of `i`: that is taken apart for free.
    ///
    /// # Errors
    /// On a wrong rank, for coordinate strides, or for an error in an [`Expr`] on the way.
    pub fn at(&self, coordinate: impl IntoIterator<Item: Into<Expr>>) -> Result<Expr, EmitError> {
        self.offset(&self.digits(&entries(coordinate), false)?)
    }

    /// The offset of a 1-D coordinate.
    ///
    /// # Errors
    /// As for [`at`](Self::at).
    pub fn at_index(&self, index: impl Into<Expr>) -> Result<Expr, EmitError> {
        self.offset(&self.digits(&[index.into()], true)?)
    }

    /// [`at`](Self::at) for a layout with coordinate strides, such as a tiled identity layout.
    ///
    /// # Errors
    /// On a wrong rank, unless every stride is 0 or `n@i` with `i < N`, or for an error in an
    /// [`Expr`] on the way.
    pub fn coord_at<const N: usize>(
        &self,
        coordinate: impl IntoIterator<Item: Into<Expr>>,
    ) -> Result<[Expr; N], EmitError> {
        self.axes(&self.digits(&entries(coordinate), false)?)
    }

    /// [`coord_at`](Self::coord_at) for a 1-D coordinate.
    ///
    /// # Errors
    /// As there.
    pub fn coord_at_index<const N: usize>(
        &self,
        index: impl Into<Expr>,
    ) -> Result<[Expr; N], EmitError> {
        self.axes(&self.digits(&[index.into()], true)?)
    }

    /// The edge predicate: whether each entry of `coordinate` lies within its mode.
    ///
    /// # Errors
    /// On a wrong rank, or for an error in an [`Expr`] on the way.
    pub fn contains(
        &self,
        coordinate: impl IntoIterator<Item: Into<Expr>>,
    ) -> Result<Predicate, EmitError> {
        let coordinate = entries(coordinate);
        self.parts(coordinate.len(), false)?;
        let tests = coordinate.iter().zip(self.mode_sizes());
        let all = tests.fold(Predicate::from(true), |all, (entry, size)| {
            all.and(&entry.at_least(0)).and(&entry.less_than(size))
        });
        all.checked()
    }

    /// The layout's value as code, at a coordinate with one entry for each mode or a single 1-D
    /// entry. That is `offset`, or for coordinate strides `c0`, `c1` and, if they nest, `c0_1`.
    ///
    /// # Errors
    /// On a wrong rank, or for an error in an [`Expr`] on the way.
    pub fn code(&self, coordinate: impl IntoIterator<Item: Into<Expr>>) -> Result<Code, EmitError> {
        let digits = self.digits(&entries(coordinate), true)?;
        let mut code = Code::new();
        let note = |(text, divisor, _)| format!("{text} must be a multiple of {divisor}.");
        code.preconditions.extend(self.open_divisions().map(note));
        if self.paths().next().is_none() {
            return Ok(code.value("offset", self.offset(&digits)?));
        }
        self.push_entry(code, &[], &digits)
    }

    /// A source file that defines `name(i, ..)`: the value at the 1-D coordinate `i`, followed by
    /// the variables in the run-time integers.
    ///
    /// # Errors
    /// As for [`Code::to_function`].
    pub fn to_function(&self, name: &str, target: impl Into<Target>) -> Result<String, EmitError> {
        let target = target.into();
        self.written(target.language, |indexer| {
            let index = indexer.variables(&[&indexer.unused_name("i")])?;
            let (code, mut parameters) = (indexer.code(&index)?, index);
            for (_, value) in indexer.inputs() {
                push_parameters(value.sum()?, &mut parameters);
            }
            code.to_function(name, parameters, target)
        })
    }

    /// `name`, with as many `_` after it as it takes to differ from the run-time integers.
    pub(crate) fn unused_name(&self, name: &str) -> String {
        let is_taken = self.inputs().any(|(taken, _)| taken == name);
        if is_taken { self.unused_name(&format!("{name}_")) } else { name.into() }
    }

    /// Whether there is anything to assume: the ranges of a known layout are exact.
    fn is_run_time(&self) -> bool {
        self.inputs().any(|(_, value)| value.sum().is_ok_and(|sum| sum.as_constant().is_none()))
    }

    /// A product that is a size, a stride or an offset of the layout.
    fn product(&self, a: &Expr, b: &Expr) -> Expr {
        if self.is_run_time() { a.combine(b, |a, b| a.times(b).assumed(self.bits)) } else { a * b }
    }

    /// The sum of two parts of an offset. Each is an offset too, with the other's digits at 0.
    fn total(&self, a: &Expr, b: &Expr) -> Expr {
        if self.is_run_time() { a.combine(b, |a, b| a.plus_within(b, self.bits)) } else { a + b }
    }

    /// An extent or a stride, over the values of the inputs.
    fn integer(&self, value: SymbolicInt) -> Expr {
        let (whole, factor) = match value {
            SymbolicInt::Divided { input, divisor } => (self.inputs[input].1.ceil_div(divisor), 1),
            SymbolicInt::Scaled { input, factor } => (self.inputs[input].1.clone(), factor),
            SymbolicInt::Derived { index, factor } => {
                let whole = match self.layout.derived(index) {
                    Some(DerivedInt::Product(left, right)) => {
                        self.product(&self.integer(left), &self.integer(right))
                    }
                    Some(DerivedInt::CeilDiv(left, right)) => {
                        self.integer(left).ceil_div(self.integer(right).max(1))
                    }
                    Some(DerivedInt::ExactDiv(left, right)) => self.integer(left) / right,
                    _ => unreachable!("{OTHER_KINDS}"),
                };
                (whole, factor)
            }
            known => return Expr::from(split(known).0),
        };
        if factor == 1 { whole } else { self.product(&whole, &factor.into()) }
    }

    fn size(&self, leaves: ops::Range<usize>) -> Expr {
        self.extents(leaves).fold(Expr::from(1), |size, extent| self.product(&size, &extent))
    }

    fn extents(&self, leaves: ops::Range<usize>) -> impl Iterator<Item = Expr> {
        self.leaves[leaves].iter().map(|leaf| self.integer(leaf.extent))
    }

    fn extent_sums(&self, leaves: ops::Range<usize>) -> Result<Vec<Sum>, EmitError> {
        self.extents(leaves).map(|extent| extent.sum().cloned()).collect()
    }

    /// The leaves of each mode.
    fn modes(&self) -> Vec<ops::Range<usize>> {
        let modes = (0..self.layout.rank()).flat_map(|mode| self.layout.mode(mode));
        let ranges = modes.scan(0, |end, mode| {
            let start = core::mem::replace(end, *end + mode.leaves().len());
            Some(start..*end)
        });
        ranges.collect()
    }

    /// The leaves under each of `found` entries, of which one alone may be the 1-D coordinate.
    fn parts(&self, found: usize, or_index: bool) -> Result<Vec<ops::Range<usize>>, EmitError> {
        match self.layout.rank() {
            _ if or_index && found == 1 => Ok(vec![0..self.leaves.len(); 1]),
            expected if expected == found => Ok(self.modes()),
            expected => Err(EmitError::RankMismatch { found, expected }),
        }
    }

    /// The coordinate along each leaf.
    fn digits(&self, coordinate: &[Expr], or_index: bool) -> Result<Vec<Expr>, EmitError> {
        let mut digits = Vec::new();
        for (entry, leaves) in coordinate.iter().zip(self.parts(coordinate.len(), or_index)?) {
            let all = self.extent_sums(leaves)?;
            let Some((last, earlier)) = all.split_last() else { continue };
            let mut rest = entry.clone();
            // An empty layout has no coordinates, but code under a predicate must not divide by 0.
            for extent in earlier.iter().map(|extent| Expr::new(extent.clone()).max(1)) {
                digits.push(&rest % &extent);
                rest = rest / extent;
            }
            // Ranges alone cannot tell that `i / m` is below `n` when `i` is below `m * n`.
            let kind = entry.sum()?.as_atom().map(|atom| &atom.kind);
            if matches!(kind, Some(Kind::Variable { extents, .. }) if *extents == all) {
                rest = Expr::new(rest.sum()?.clone().at_most(last.range().high - 1));
            }
            digits.push(rest);
        }
        Ok(digits)
    }

    /// The sum over the leaves that count along `path`, with one product for each run-time stride.
    fn component(&self, path: &[usize], digits: &[Expr]) -> Result<Expr, EmitError> {
        let units = (0..self.inputs.len()).map(|input| SymbolicInt::Scaled { input, factor: 1 });
        let mut sums = Vec::from_iter(
            [SymbolicInt::Known(1)].into_iter().chain(units).map(|unit| (unit, Expr::from(0))),
        );
        for (leaf, digit) in self.leaves.iter().zip(digits) {
            if path_of(leaf.basis) == path {
                let (factor, unit) = split(leaf.stride);
                let term = self.product(digit, &factor.into());
                match sums.iter_mut().find(|(known, _)| *known == unit) {
                    Some((_, sum)) => *sum = self.total(sum, &term),
                    None => sums.push((unit, term)),
                }
            }
        }
        // Unrolled accesses differ by constants, which are kept apart so that they share a base.
        let (mut base, mut steps) = (Expr::from(0), Expr::from(0));
        for (unit, count) in sums {
            let (step, unit) = (Expr::new(Sum::constant(count.sum()?.step())), self.integer(unit));
            base = self.total(&base, &self.product(&(count - &step), &unit));
            steps = self.total(&steps, &self.product(&step, &unit));
        }
        self.total(&base, &steps).checked()
    }

    fn offset(&self, digits: &[Expr]) -> Result<Expr, EmitError> {
        if self.paths().next().is_some() {
            return Err(EmitError::CoordinateStrides);
        }
        self.stages.iter().try_fold(self.component(&[], digits)?, |value, (offset, stage)| {
            let value = self.total(&value, &(*offset).into());
            match stage {
                Stage::Swizzle(swizzle) => value.swizzled(*swizzle).checked(),
                Stage::Layout(layout) => Self::new(layout).at_index(value),
                Stage::Xor(strides) => super::xor::value_at(strides, &value),
                Stage::Axes => Err(EmitError::CoordinateStrides),
            }
        })
    }

    /// The axes of its values, as indices from the outermost. Integers have none.
    fn paths(&self) -> impl Iterator<Item = Vec<usize>> {
        let own = self.leaves.iter().map(|leaf| leaf.basis).filter(|_| self.entries.is_empty());
        own.chain(self.entries.iter().map(|entry| entry.0))
            .map(path_of)
            .filter(|path| !path.is_empty())
    }

    /// The integer that the value has at `path`.
    fn entry(&self, path: &[usize], digits: &[Expr]) -> Result<Expr, EmitError> {
        match self.entries.iter().find(|(axis, _)| path_of(*axis) == path) {
            Some((_, entry)) => entry.offset(digits),
            None if self.entries.is_empty() => self.component(path, digits),
            None => Ok(0.into()),
        }
    }

    fn axes<const N: usize>(&self, digits: &[Expr]) -> Result<[Expr; N], EmitError> {
        let mut axes = core::array::from_fn(|_| Expr::from(0));
        let is_integer = |leaf: &SymbolicLeaf| {
            leaf.basis == Basis::OFFSET && leaf.stride != SymbolicInt::Known(0)
        };
        if self.paths().any(|path| !matches!(path[..], [axis] if axis < N))
            || self.entries.is_empty() && self.leaves.iter().any(is_integer)
        {
            return Err(EmitError::NotCoordinates { entries: N });
        }
        for (axis, value) in axes.iter_mut().enumerate() {
            *value = self.entry(&[axis], digits)?;
        }
        Ok(axes)
    }

    /// Adds the entry at `path` of the layout's value to `code`, or the entries within it.
    fn push_entry(&self, code: Code, path: &[usize], digits: &[Expr]) -> Result<Code, EmitError> {
        let inner = |own: Vec<usize>| own.strip_prefix(path)?.first().copied();
        let Some(last) = self.paths().filter_map(inner).max() else {
            let name: Vec<String> = path.iter().map(|index| format!("{index}")).collect();
            return Ok(code.value(&format!("c{}", name.join("_")), self.entry(path, digits)?));
        };
        (0..=last)
            .try_fold(code, |code, index| self.push_entry(code, &[path, &[index]].concat(), digits))
    }
}

/// Adds the variables and tables of `sum` that are not among the `known` yet.
fn push_parameters(sum: &Sum, known: &mut Vec<Expr>) {
    fn input(value: &Expr) -> Option<(&str, Input)> {
        Input::of(value.sum().ok()?.as_atom()?)
    }
    sum.each_atom(&mut |atom| {
        let mut found = vec![Expr::new(Sum::term(atom, 1))];
        if let Some((name, Input::Variable(Promise { prepared: true, .. }))) = Input::of(atom) {
            found.extend(companions(name).map(Expr::new));
        }
        found
            .retain(|new| input(new).is_some() && known.iter().all(|old| input(old) != input(new)));
        known.extend(found);
    });
}

fn entries(coordinate: impl IntoIterator<Item: Into<Expr>>) -> Vec<Expr> {
    coordinate.into_iter().map(Into::into).collect()
}

/// The indices of a basis, outermost first.
pub(crate) fn path_of(basis: Basis) -> Vec<usize> {
    (0..basis.depth()).filter_map(|level| basis.index(level)).collect()
}

pub(crate) const OTHER_KINDS: &str =
    "the two crates are released together, and have only these kinds";

/// `value` as a known factor times the rest.
fn split(value: SymbolicInt) -> (i64, SymbolicInt) {
    match value {
        SymbolicInt::Known(value) => (value, SymbolicInt::Known(1)),
        SymbolicInt::Scaled { input, factor } => (factor, SymbolicInt::Scaled { input, factor: 1 }),
        SymbolicInt::Derived { index, factor } => {
            (factor, SymbolicInt::Derived { index, factor: 1 })
        }
        other => (1, other),
    }
}
