//! What a tensor can be tiled by.

use layout_core::notation::{Expr, Input, Node as Syntax, Promise, op};
use layout_core::{each, tri};

use super::cut::thread_tiler;
use crate::limits::MAX_LEAVES;
use crate::tensor::TensorError;
use crate::tensor::error::algebra;
use crate::typed::TileShape;
use crate::typed::expression::age::New;
use crate::typed::expression::operands::{AsIs, Integer, Named};
use crate::typed::expression::syntax::Call;
use crate::typed::expression::{FormKnown, Node, Unknown};
use crate::{AnyLayout, IntTuple, Tiler};
use sealed::Tiling;

/// A [`TileShape`], an array of run-time extents, a [`Tiler`], or any layout. A layout tiles the 1-D
/// coordinate, as in CuTe; the others go mode by mode. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tiler",
    note = "write `TileShape::<128, 64>` for constant extents, or `[rows, columns]` for run-time ones"
)]
pub trait AnyTiler: Tiling {}

/// Any [`TileShape`]. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `TileShape`",
    note = "a masked tile has constant extents, such as `TileShape::<128, 64>`; `chunks` takes run-time ones"
)]
pub trait StaticTiler: AnyTiler + Tiling<Node = Self> + Named {
    /// The number of extents.
    const RANK: usize;
}

pub(crate) mod sealed {
    use super::{Node, TensorError, Tiler};

    pub trait Tiling {
        /// The tiler in an expression.
        type Node: Node;
        /// Whether it is one plain extent for each mode, so that a few comparisons find an overhang.
        const IS_BLOCKS: bool = false;

        fn node(&self) -> Self::Node;
        fn to_tiler(&self) -> Result<Tiler, TensorError>;

        /// The number of those extents.
        #[inline(always)]
        fn block_count(&self) -> usize {
            0
        }

        /// One of them.
        #[inline(always)]
        fn block(&self, _mode: usize) -> usize {
            1
        }
    }
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> AnyTiler
    for TileShape<A, B, C, D>
{
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> StaticTiler
    for TileShape<A, B, C, D>
{
    const RANK: usize = Self::RANK;
}

impl<const A: usize, const B: usize, const C: usize, const D: usize> Tiling
    for TileShape<A, B, C, D>
{
    type Node = Self;
    const IS_BLOCKS: bool = true;

    #[inline(always)]
    fn node(&self) -> Self {
        Self
    }

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        by_extents(&[A, B, C, D][..Self::RANK])
    }

    #[inline(always)]
    fn block_count(&self) -> usize {
        Self::RANK
    }

    #[inline(always)]
    fn block(&self, mode: usize) -> usize {
        [A, B, C, D][mode]
    }
}

impl<const RANK: usize> AnyTiler for [usize; RANK] {}

impl<const RANK: usize> Tiling for [usize; RANK] {
    type Node = Extents<RANK>;
    const IS_BLOCKS: bool = true;

    #[inline(always)]
    fn node(&self) -> Extents<RANK> {
        Extents(*self)
    }

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        by_extents(self)
    }

    #[inline(always)]
    fn block_count(&self) -> usize {
        RANK
    }

    #[inline(always)]
    fn block(&self, mode: usize) -> usize {
        self[mode]
    }
}

/// `<?a,?b,..>`.
#[derive(Clone, Copy, Debug)]
pub struct Extents<const RANK: usize>([usize; RANK]);

impl<const RANK: usize> Extents<RANK> {
    const ENTRIES: &'static [Expr<'static>; RANK] = &{
        let mut entries = [Expr::BLANK; RANK];
        each!(i in 0, RANK => { entries[i] = Expr::new(Syntax::Input(i as u8, Promise::NONE)) });
        entries
    };
}

impl<const RANK: usize> Node for Extents<RANK> {
    type Kind = FormKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Angle(Self::ENTRIES));
    const INPUTS: usize = RANK;

    fn write_inputs<'a>(&'a self, out: &mut [Input<'a>]) {
        out.iter_mut().zip(self.0).for_each(|(out, extent)| *out = Input::Int(extent.checked()));
    }

    #[inline(always)]
    fn write_integers(&self, out: &mut [i64], fit: bool) {
        each!(i in 0, RANK => { out[i] = if fit { self.0[i].unchecked() } else { self.0[i].checked() } });
    }
}

/// A tiler that only run time knows. No expression with it is ever evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Opaque;

impl Node for Opaque {
    type Kind = Unknown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::BLANK;
}

macro_rules! run_time_tilers {
    ($($type:ty),*) => {$(
        impl AnyTiler for $type {}

        impl Tiling for $type {
            type Node = Opaque;

            fn node(&self) -> Opaque {
                Opaque
            }

            fn to_tiler(&self) -> Result<Tiler, TensorError> {
                Ok(Tiler::clone(self))
            }
        }
    )*};
}

run_time_tilers!(Tiler, &Tiler);

#[diagnostic::do_not_recommend]
impl<L: AnyLayout> AnyTiler for L {}

impl<L: AnyLayout> Tiling for L {
    type Node = AsIs<L>;

    #[inline(always)]
    fn node(&self) -> AsIs<L> {
        AsIs(*self)
    }

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        Ok(Tiler::layout(&self.try_to_layout()?)?)
    }
}

/// The tiler that has the mode sizes of a thread layout.
#[derive(Clone, Copy, Debug)]
pub struct Threads<L>(pub(super) L);

impl<L: AnyLayout> AnyTiler for Threads<L> {}

impl<L: AnyLayout> Tiling for Threads<L> {
    type Node = Call<op::ProductEach, (AsIs<L>,)>;
    const IS_BLOCKS: bool = true;

    #[inline(always)]
    fn node(&self) -> Self::Node {
        Call(op::ProductEach, (AsIs(self.0),))
    }

    fn to_tiler(&self) -> Result<Tiler, TensorError> {
        thread_tiler(&self.0.try_to_layout()?)
    }

    #[inline(always)]
    fn block_count(&self) -> usize {
        self.0.rank()
    }

    #[inline(always)]
    fn block(&self, mode: usize) -> usize {
        self.0.mode_sizes()[mode]
    }
}

const fn by_extents(extents: &[usize]) -> Result<Tiler, TensorError> {
    Ok(algebra!(Tiler::shape(&tri!(tuple(extents)))))
}

/// A flat tuple, if the integers fit.
pub(crate) const fn tuple(integers: &[usize]) -> Result<IntTuple, TensorError> {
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
