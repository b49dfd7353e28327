//! Text in the notation that names atoms' layouts, or values of the caller's.

use core::cell::{Cell, OnceCell};
use core::fmt;
use core::ops::Range;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use layout_core::notation::{Dialect, Lookup, Name, Source, TiledCall, read_from};

use super::catalogue::{self, Atom};
use super::{AtomError, MmaAtom, Operand, ownership::mode_size};
use crate::{Error, ErrorKind, FromNotation, Layout, Tool, Value};

/// Evaluates the notation with names as operands: those that were [defined](Self::define), and the
/// layouts of the catalogue's atoms.
///
/// | written | is |
/// |---|---|
/// | `SM80_16x8x16_F32F16F16F32_TN.a`, `.b`, `.c`, `.thread_ids` | a layout of an MMA atom |
/// | `SM75_U32x4_LDSM_N.src<16>`, `.dst<16>`, `.ref<16>`, `.thread_ids` | a layout of a copy atom, in elements of 16 bits |
/// | `Layout_K_SW128_Atom<16>` | a shared-memory atom of such elements |
/// | `get_layoutS_TV(make_tiled_copy(UniversalCopy_128b<16>, threads, values))` | a layout of a [tiled](crate::tiled) copy or MMA: CuTe's member functions, with the object first |
/// | `TiledLayout_TV(copy)`, `Tiler_MN(copy)`, `tile_shape(mma)` | more of those. `make_tiled_from_tv(ATOM<16>, tv, tile)` is a copy with that thread-value layout |
/// | `partition_A(get_slice(make_tiled_mma(ATOM, atoms, tile), 5), L)` | thread 5's part of `L`, with its origin. Without `get_slice` it is that of all, as (thread, values) |
///
/// ```
/// # #[cfg(feature = "nvidia")] {
/// let mut names = layout_dsl::atoms::Names::new(None);
/// names.define("tile", "(16,8):(8,1)".parse()?);
/// let stores: layout_dsl::Layout = names.evaluate("tile o SM80_16x8x16_F32F16F16F32_TN.c")?;
/// assert_eq!(stores.to_string(), "((4,8),(2,2)):((2,8),(1,64))");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// Shared, so that a copy which reads text in another way costs nothing.
    defined: Option<Arc<BTreeMap<String, Value>>>,
    source: Source,
}

/// Why text with names was refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameError {
    /// The text is no expression, or an operation in it was refused.
    Notation(Box<Error>),
    /// These bytes of the text name no layout of an atom that serves.
    Atom(Box<AtomError>, Range<usize>),
    /// A tiled copy or MMA was refused, for this reason.
    Tiled(String),
}

impl Names {
    /// The atoms alone. `element_bits` stands in for a missing `<16>`.
    pub const fn new(element_bits: Option<u32>) -> Self {
        Self { defined: None, source: Source { tool: None, element_bits } }
    }

    /// Reads text as [`Tool::read`] does. `element_bits` then also serves a tile of the CuTe DSL
    /// whose swizzle is meant for addresses.
    #[must_use]
    pub const fn read_as(mut self, tool: Tool) -> Self {
        self.source.tool = Some(tool);
        self
    }

    /// The same names, with other `element_bits` than [`new`](Self::new) got.
    #[must_use]
    pub const fn with_element_bits(mut self, element_bits: Option<u32>) -> Self {
        self.source.element_bits = element_bits;
        self
    }

    /// The tool whose text it reads.
    pub const fn tool(&self) -> Option<Tool> {
        self.source.tool
    }

    /// Lets the identifier `name` stand for `value`, in place of any earlier value or atom.
    #[inline]
    pub fn define(&mut self, name: &str, value: Value) {
        Arc::make_mut(self.defined.get_or_insert_default()).insert(name.into(), value);
    }

    /// The names that were defined, in alphabetical order, with their values.
    #[inline]
    pub fn defined(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.defined.iter().flat_map(|all| all.iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// What `text.parse()` would give, if it knew the names.
    ///
    /// # Errors
    /// Where parsing fails, or a name is neither defined nor one layout of an atom.
    pub fn evaluate<T: FromNotation>(&self, text: &str) -> Result<T, NameError> {
        let is_unknown = |error: &Error| matches!(error.kind(), ErrorKind::UnknownName { .. });
        let (kept, refusal, tiling) = Default::default();
        let mut reading = Reading { names: self, has_atoms: false, kept, refusal, tiling };
        let mut result = read_from(text, self.source, Dialect::Named(&reading), T::from_parsed);
        // Searching the catalogue for each word of pasted text would be slow, so it comes second.
        if result.as_ref().is_err_and(is_unknown) {
            reading.has_atoms = true;
            result = read_from(text, self.source, Dialect::Named(&reading), T::from_parsed);
        }
        result.map_err(|error| match reading.refusal.take().zip(error.span()) {
            Some((cause, span)) if is_unknown(&error) => NameError::Atom(cause.into(), span),
            _ => reading.tiling.take().map_or(error.into(), NameError::Tiled),
        })
    }

    /// [`evaluate`](Self::evaluate) for a thread-value layout over `tile`.
    ///
    /// # Errors
    /// Also for an MMA's operand alone, if `tile` has other rows: its 1-D coordinates would land on
    /// other elements than the instruction takes.
    pub fn thread_values<T: FromNotation>(
        &self,
        text: &str,
        tile: &Layout,
    ) -> Result<T, NameError> {
        let tv = self.evaluate(text)?;
        if let Some((atom, operand)) = Self::operand(text)
            && let (shape, rows, 2..) =
                (atom.operand_shape(operand), mode_size(tile, 0), tile.rank())
            && shape[0] != rows
        {
            let cause = AtomError::OtherRows { operand, shape, rows };
            return Err(NameError::Atom(cause.into(), 0..text.len()));
        }
        Ok(tv)
    }

    /// The MMA and its operand, if `text` names just that.
    #[inline]
    pub(crate) fn operand(text: &str) -> Option<(MmaAtom, Operand)> {
        let (name, part) = text.rsplit_once('.')?;
        let is_part = |operand: &Operand| operand.name().eq_ignore_ascii_case(part.trim());
        let operand = Operand::ALL.into_iter().find(is_part)?;
        Some((name.parse().ok()?, operand))
    }
}

/// The lookup for one expression.
struct Reading<'a> {
    names: &'a Names,
    has_atoms: bool,
    kept: Kept,
    /// What was wrong with the latest name, if it was meant as an atom.
    refusal: Cell<Option<AtomError>>,
    /// What was wrong with the latest tiled copy or MMA.
    tiling: Cell<Option<String>>,
}

/// A list that grows while its values are borrowed.
#[derive(Default)]
struct Kept(OnceCell<Box<(Value, Kept)>>);

impl Lookup for Reading<'_> {
    #[inline]
    fn value(&self, name: Name<'_>) -> Option<Value> {
        let is_bare = name.part.is_empty() && name.width.is_none();
        let defined = self.names.defined.as_ref().and_then(|all| all.get(name.word));
        defined.filter(|_| is_bare).copied().or_else(|| {
            let layout = self.has_atoms.then(|| layout_of(name, self.names.source.element_bits))?;
            // `tile.shape` and `Kernel_traits::Smem` were hardly meant as atoms.
            let has_size =
                name.word.contains(|c: char| c.is_ascii_digit()) && name.word.contains('_');
            let is_like_atom = !is_bare && (has_size || name.word.starts_with("Layout_"));
            let is_no_atom = !is_like_atom && matches!(layout, Err(AtomError::Unknown { .. }));
            self.refusal.set(layout.err().filter(|_| !is_no_atom));
            layout.ok().map(Value::Layout)
        })
    }

    #[inline]
    fn tiled(&self, calls: &[TiledCall<'_>]) -> Option<Value> {
        let value = Names::tiled(calls, self.names.source.element_bits);
        self.tiling.set(value.as_ref().err().map(ToString::to_string));
        value.ok()
    }

    #[inline]
    fn keep(&self, value: Value) -> &Value {
        let mut rest = &self.kept;
        while let Some(link) = rest.0.get() {
            rest = &link.1;
        }
        &rest.0.get_or_init(|| (value, Kept::default()).into()).0
    }
}

#[inline]
fn layout_of(name: Name<'_>, element_bits: Option<u32>) -> Result<Layout, AtomError> {
    let found = catalogue::find(name.word)?;
    let (atom, bits) = (found.atom(), name.width.or(element_bits));
    let part = atom.parts().find(|part| part.0.eq_ignore_ascii_case(name.part));
    let in_bits = matches!(part, Some(("src" | "dst" | "ref", _)));
    let (layout, bits) = match (&atom, part, bits) {
        (_, Some((_, layout)), Some(bits)) if in_bits => (layout.upcast(bits.into()), bits),
        (_, Some((_, layout)), _) if !in_bits && name.width.is_none() => return Ok(*layout),
        (Atom::Smem(atom), _, Some(bits)) if name.part.is_empty() => (atom.layout(bits), bits),
        _ => return Err(AtomError::NoLayoutNamed { found }),
    };
    layout.map_err(|_| AtomError::ElementWidth { found, bits })
}

impl NameError {
    /// The message, and under it the guilty part of `source`, as [`Error::marked`] has them.
    #[inline]
    pub fn marked<'a>(&'a self, source: &'a str) -> impl fmt::Display {
        Error::mark(self, self.span(), source)
    }

    /// The guilty bytes of the text, where they are known.
    #[inline]
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Notation(error) => error.span(),
            Self::Atom(_, span) => Some(span.clone()),
            Self::Tiled(_) => None,
        }
    }
}

impl From<Error> for NameError {
    #[inline]
    fn from(error: Error) -> Self {
        Self::Notation(error.into())
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Notation(error) => error.fmt(f),
            Self::Atom(error, _) => error.fmt(f),
            Self::Tiled(reason) => reason.fmt(f),
        }
    }
}

impl core::error::Error for NameError {}
