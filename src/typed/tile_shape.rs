//! A tiler as a type.

use layout_core::each;
use layout_core::notation::Expr;

use super::expression::age::New;
use super::expression::constant::{angle_expr, count_expr};
use super::expression::operands::Named;
use super::expression::{AllKnown, Node};

const ABSENT: usize = usize::MAX;

/// The tiler `<A,B,C,D>` as a type, with one to four extents. The extents of a tile under it are
/// static. In [`layout!`](crate::layout), `type Block = <128,64>;` declares one, and its name
/// is a tiler.
///
/// ```
/// # use layout_dsl::{layout, tensor::{Tensor, TileShape}};
/// let matrix = Tensor::new(&[0.0; 48], layout!((8,6):(6,1)))?;
/// let tile = matrix.tile(TileShape::<4, 3>, [1, 1])?;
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
    pub(crate) const RANK: usize = match [B, C, D] {
        [ABSENT, ABSENT, ABSENT] => 1,
        [_, ABSENT, ABSENT] => 2,
        [_, _, ABSENT] => 3,
        _ => 4,
    };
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
    type Age = New;
    const EXPR: Expr<'static> = angle_expr(Self::ENTRIES.split_at(Self::RANK).0);
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> Named
    for TileShape<A, B, C, D>
{
    type NamedSpec = Self;
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> super::static_layout::Spec
    for TileShape<A, B, C, D>
{
    const EXPR: Expr<'static> = <Self as Node>::EXPR;
    type Counts = super::counts::Uncounted;
    type Age = New;
}
