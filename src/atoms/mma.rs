//! The description of one matrix multiply-accumulate instruction.

use core::fmt;

use layout_core::tri;

use super::identity::{Identity, identity_getters};
use super::ownership::{covered, is_broadcast, mode_size, require_cover};
use super::storage::Place;
use super::{AtomError, Packing, Storage};
use crate::Layout;
use crate::numeric::DType;

/// An operand of `D = A B + C`. D has the type and the layout of C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The M x K matrix.
    A,
    /// The N x K matrix.
    B,
    /// The M x N accumulator.
    C,
}

impl Operand {
    /// A, B and C.
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// `"A"`, `"B"` or `"C"`.
    pub const fn name(self) -> &'static str {
        ["A", "B", "C"][self as usize]
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How an instruction combines its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arithmetic {
    /// Products and sums. Integer sums wrap.
    Plain,
    /// An integer result stops at the accumulator's limits.
    Saturating,
    /// Counts the k at which the bits of A and B differ.
    XorPopcount,
    /// Counts the k at which the bits of A and B are both set.
    AndPopcount,
    /// Every element is `[re, im]`.
    Complex,
    /// A and B are `[re, im]`, and C is Gauss's three sums `[t0, t1, t2]`, which stand for
    /// `[t0 - t1, t2 - t0 - t1]`.
    GaussianComplex,
}

/// The scale factors of a block-scaled instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlockScale {
    /// The type of a factor.
    pub element: DType,
    /// How many neighbours along K share one factor.
    pub span: usize,
    /// From (thread, value) to the element of A whose factor that is, if threads hold the factors.
    pub a: Option<Layout>,
    /// The same for B.
    pub b: Option<Layout>,
}

/// A matrix multiply-accumulate instruction, `D = A B + C`, as plain data.
///
/// Each operand's layout sends (thread, value) to a column-major index in (M,K), (N,K) or (M,N).
/// Values count from the low bits of a thread's first register.
///
/// ```
/// use layout_dsl::atoms::{MmaAtom, Operand};
/// use layout_dsl::numeric::DType::Float32;
///
/// // Four threads compute a 2 x 2 outer product.
/// let (a, b) = ("((2,2),1):((1,0),0)".parse()?, "((2,2),1):((0,1),0)".parse()?);
/// let (threads, c) = ("4:1".parse()?, "(4,1):(1,0)".parse()?);
/// let atom = MmaAtom::new("outer", "fma", [2, 2, 1], [Float32; 3], &threads, [&a, &b, &c])?;
/// assert_eq!((atom.threads(), atom.values(Operand::C)), (4, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MmaAtom {
    pub(super) identity: Identity,
    pub(super) shape: [usize; 3],
    pub(super) blocks: usize,
    pub(super) types: [DType; 3],
    pub(super) arithmetic: Arithmetic,
    pub(super) thread_ids: Layout,
    pub(super) layouts: [Layout; 3],
    pub(super) places: [Place; 3],
    pub(super) is_sparse: bool,
    pub(super) metadata: Option<Layout>,
    pub(super) scale: Option<BlockScale>,
    /// Whether a stride of 0 marks lanes that are not read, rather than copies that must agree.
    pub(super) ignores_copies: bool,
}

impl MmaAtom {
    /// An atom that the tables lack, from `[M, N, K]` and the types and layouts of `[A, B, C]`.
    /// An operand that several threads all see whole lies in shared memory, and any other is packed
    /// into registers.
    ///
    /// # Errors
    /// Unless each layout has the threads of `thread_ids` and reaches exactly its operand, in as many
    /// [blocks](Self::blocks) as C has. Also if the types are neither all floats nor all integers
    /// of at most 32 bits, or the name passes 64 bytes or the instruction 128.
    pub const fn new(
        name: &str,
        instruction: &str,
        shape: [usize; 3],
        types: [DType; 3],
        thread_ids: &Layout,
        layouts: [&Layout; 3],
    ) -> Result<Self, AtomError> {
        let ([m, n, k], [a, b, c], threads) = (shape, layouts, thread_ids.size());
        if !can_multiply(types) {
            return Err(AtomError::Types { a: types[0], b: types[1], c: types[2] });
        }
        let Some(c_size @ 1..) = m.checked_mul(n) else { return Err(AtomError::Shape { m, n, k }) };
        let blocks = tri!(covered("C", c, threads)).div_ceil(c_size);
        let (Some(a_size @ 1..), Some(b_size)) =
            (k.checked_mul(m * blocks), k.checked_mul(n * blocks))
        else {
            return Err(AtomError::Shape { m, n, k });
        };
        tri!(require_cover("C", c, threads, c_size * blocks));
        tri!(require_cover("A", a, threads, a_size));
        tri!(require_cover("B", b, threads, b_size));
        Ok(Self {
            identity: tri!(Identity::of_user(name, instruction)),
            shape,
            blocks,
            types,
            arithmetic: Arithmetic::Plain,
            thread_ids: *thread_ids,
            layouts: [*a, *b, *c],
            places: [place(a), place(b), place(c)],
            is_sparse: false,
            metadata: None,
            scale: None,
            ignores_copies: false,
        })
    }

    identity_getters!();

    /// `[M, N, K]`. A sparse atom's K counts the zeros too.
    pub const fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The rows of A and C.
    pub const fn m(&self) -> usize {
        self.shape[0]
    }

    /// The rows of B, and the columns of C.
    pub const fn n(&self) -> usize {
        self.shape[1]
    }

    /// The columns of A and B.
    pub const fn k(&self) -> usize {
        self.shape[2]
    }

    /// How many independent products one instruction computes: 1, except in some of AMD's. The
    /// block is a third, slowest mode of each operand's index.
    pub const fn blocks(&self) -> usize {
        self.blocks
    }

    /// The operand's rows and columns in one block: `[M, K]`, `[N, K]` or `[M, N]`.
    pub const fn operand_shape(&self, operand: Operand) -> [usize; 2] {
        let [m, n, k] = self.shape;
        [[m, k], [n, k], [m, n]][operand as usize]
    }

    /// The operand's number type. In a complex atom it is the type of each part.
    pub const fn element(&self, operand: Operand) -> DType {
        self.types[operand as usize]
    }

    /// How it combines its elements.
    pub const fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    /// Whether it takes subnormal elements as zeros and returns none, as the f16 and bf16
    /// instructions of gfx90a do. gfx908 has some of the same and keeps them: see [`on`](Self::on).
    #[inline]
    pub fn flushes_subnormals(&self) -> bool {
        matches!(self.element(Operand::A), DType::Float16 | DType::BFloat16)
            && self.architectures().contains(&"gfx90a")
    }

    /// The atom for only this one of its [`architectures`](Self::architectures), if it is one.
    #[inline]
    pub fn on(&self, architecture: &str) -> Option<Self> {
        let (all, mut atom) = (self.identity.source.architectures, *self);
        atom.identity.source.architectures = all.chunks(1).find(|own| *own == [architecture])?;
        Some(atom)
    }

    /// From a logical thread to its lane, or for tcgen05 to its CTA.
    #[doc(alias = "ThrID", alias = "thr_id")]
    pub const fn thread_ids(&self) -> &Layout {
        &self.thread_ids
    }

    /// The number of logical threads.
    pub const fn threads(&self) -> usize {
        self.thread_ids.size()
    }

    /// From (thread, value) to the operand's column-major index.
    pub const fn layout(&self, operand: Operand) -> &Layout {
        &self.layouts[operand as usize]
    }

    /// From (thread, value) to `m + M k`.
    pub const fn a(&self) -> &Layout {
        self.layout(Operand::A)
    }

    /// From (thread, value) to `n + N k`.
    pub const fn b(&self) -> &Layout {
        self.layout(Operand::B)
    }

    /// From (thread, value) to `m + M n`, for C and D.
    pub const fn c(&self) -> &Layout {
        self.layout(Operand::C)
    }

    /// How many of the operand's elements each thread holds.
    pub const fn values(&self, operand: Operand) -> usize {
        mode_size(self.layout(operand), 1)
    }

    /// Where the operand lives. With C in tensor memory, the atom's threads are CTAs.
    pub const fn storage(&self, operand: Operand) -> Storage {
        if let Place::In(storage) = self.places[operand as usize] {
            storage
        } else {
            Storage::Registers
        }
    }

    /// How the operand's values lie in registers, if it lives there.
    pub const fn packing(&self, operand: Operand) -> Option<Packing> {
        self.places[operand as usize].packing(self.element(operand).width())
    }

    /// Whether half of A must be zero, in a fixed pattern along K.
    pub const fn is_sparse(&self) -> bool {
        self.is_sparse
    }

    /// The columns of A that are stored, which leaves out the zeros of a sparse one.
    pub(crate) const fn stored_k(&self) -> usize {
        self.k() >> self.is_sparse as u32
    }

    /// From (thread, value) to the element of A that this part of the sparsity metadata describes,
    /// if threads hold the metadata.
    pub const fn metadata(&self) -> Option<&Layout> {
        self.metadata.as_ref()
    }

    /// The scale factors, if it is block-scaled.
    pub const fn block_scale(&self) -> Option<&BlockScale> {
        self.scale.as_ref()
    }
}

const fn place(layout: &Layout) -> Place {
    let is_shared = mode_size(layout, 0) > 1 && is_broadcast(layout);
    if is_shared { Place::In(Storage::SharedMemory) } else { Place::Packed }
}

const fn can_multiply([a, b, c]: [DType; 3]) -> bool {
    let are_floats = a.format().is_some() && b.format().is_some() && c.format().is_some();
    let are_small = a.width() <= 32 && b.width() <= 32 && c.width() <= 32;
    are_floats || are_small && a.is_integer() && b.is_integer() && c.is_integer()
}
