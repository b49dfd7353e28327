//! What a tensor can be tiled by.

use layout_core::notation::Expr;
use layout_core::{each, tri};

use super::TensorError;
use super::cut::thread_tiler;
use super::error::{algebra, expect};
use crate::limits::MAX_LEAVES;
use crate::typed::expansion::{angle_expr, count_expr};
use crate::typed::{AllKnown, Kind, Named, Node, Unknown};
use crate::{AnyLayout, IntTuple, Tiler};
use sealed::Tiling;

/// A [`TileShape`], an array of run-time extents, a [`Tiler`], or any layout. A layout tiles the 1-D
/// coordinate, as in CuTe; the others go mode by mode. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tiler",
    note = "write `TileShape::<128, 64>` for constant extents, or `[rows, columns]` for run-time ones"
)]
pub trait AnyTiler: Tiling {}

pub(super) mod sealed {
    use super::{Kind, TensorError, Tiler};

    pub trait Tiling {
        /// `AllKnown` just when there is a `STATIC_TILER`.
        type Kind: Kind;
        const STATIC_TILER: Option<&'static Tiler> = None;
        fn to_tiler(&self) -> Result<Tiler, TensorError>;
    }
}

const ABSENT: usize = usize::MAX;

/// The tiler `<A,B,C,D>` as a type, with one to four extents. The tiles of a static tensor under
/// it are static. In [`layout!`](crate::layout), `type Block = <128,64>;` declares one, and its name
/// is a tiler.
///
/// ```
/// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
/// let matrix = Tensor::new(&[0.0; 48], layout!((8,6):(6,1)))?;
/// let tile = matrix.local_tile(TileShape::<4, 3>, [1, 1])?;
/// assert_eq!(size_of_val(tile.layout()), 0);
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileShape<
    const A: usize,
    const B: usize = ABSENT,
    const C: usize = ABSENT,
    const D: usize = ABSENT,
>;

impl<const A: usize, const B: usize, const C: usize, const D: usize> TileShape<A, B, C, D> {
    const RANK: usize = match [B, C, D] {
        [ABSENT, ABSENT, ABSENT] => 1,
        [_, ABSENT, ABSENT] => 2,
        [_, _, ABSENT] => 3,
        _ => 4,
    };
    const TILER: &'static Tiler = &expect(by_extents([A, B, C, D].split_at(Self::RANK).0));
    const ENTRIES: &'static [Expr<'static>; 4] = &{
        let (extents, mut entries) = ([A, B, C, D], [Expr::BLANK; 4]);
        each!(i in 0, Self::RANK => { entries[i] = count_expr(extents[i]) });
        entries
    };

    /// The one value of the type, for a type that has a name.
    pub const fn new() -> Self {
        Self
    }
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> Node
    for TileShape<A, B, C, D>
{
    type Kind = AllKnown;
    const EXPR: Expr<'static> = angle_expr(Self::ENTRIES.split_at(Self::RANK).0);
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> Named
    for TileShape<A, B, C, D>
{
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> AnyTiler
    for TileShape<A, B, C, D>
{
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> Tiling
    for TileShape<A, B, C, D>
{
    type Kind = AllKnown;
    const STATIC_TILER: Option<&'static Tiler> = Some(Self::TILER);

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        Ok(*Self::TILER)
    }
}

impl<const RANK: usize> AnyTiler for [usize; RANK] {}

impl<const RANK: usize> Tiling for [usize; RANK] {
    type Kind = Unknown;

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        by_extents(self)
    }
}

impl AnyTiler for Tiler {}

impl Tiling for Tiler {
    type Kind = Unknown;

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        Ok(*self)
    }
}

impl AnyTiler for &Tiler {}

impl Tiling for &Tiler {
    type Kind = Unknown;

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        Ok(**self)
    }
}

impl<L: AnyLayout> AnyTiler for L {}

impl<L: AnyLayout> Tiling for L {
    type Kind = L::Kind;
    const STATIC_TILER: Option<&'static Tiler> = const {
        &match L::STATIC {
            Some(layout) => match Tiler::layout(layout) {
                Ok(tiler) => Some(tiler),
                Err(error) => error.panic(),
            },
            None => None,
        }
    }
    .as_ref();

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        Ok(Tiler::layout(&self.to_layout())?)
    }
}

/// The tiler that has the mode sizes of a thread layout.
#[derive(Debug)]
pub struct Threads<L>(pub(super) L);

impl<L: AnyLayout> AnyTiler for Threads<L> {}

impl<L: AnyLayout> Tiling for Threads<L> {
    type Kind = L::Kind;
    const STATIC_TILER: Option<&'static Tiler> = const {
        &match L::STATIC {
            Some(threads) => Some(expect(thread_tiler(threads))),
            None => None,
        }
    }
    .as_ref();

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        thread_tiler(&self.0.to_layout())
    }
}

const fn by_extents(extents: &[usize]) -> Result<Tiler, TensorError> {
    Ok(algebra!(Tiler::shape(&tri!(tuple(extents)))))
}

/// A flat tuple, if the integers fit.
pub(super) const fn tuple(integers: &[usize]) -> Result<IntTuple, TensorError> {
    // One entry too many is enough for the algebra to name its limit.
    let (mut entries, mut len) = ([0; MAX_LEAVES + 1], 0);
    while len < integers.len() && len < entries.len() {
        if integers[len] as u64 > i64::MAX as u64 {
            return Err(TensorError::TooLarge { value: integers[len] });
        }
        entries[len] = integers[len] as i64;
        len += 1;
    }
    Ok(algebra!(IntTuple::flat(entries.split_at(len).0)))
}
