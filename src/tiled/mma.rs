//! An MMA atom repeated over threads and values.

use layout_core::{each, tri};

use super::steps::{divide, require_one_to_one, require_rank, require_whole_tiles, step, tuple};
use super::{Partition, TiledError};
use crate::atoms::{MmaAtom, Operand, ownership::mode_size};
#[cfg(feature = "nvidia")]
use crate::hardware::SharedOperand;
use crate::{Layout, Tiler};

/// An MMA atom repeated over more threads, and over more values of each: CuTe's `make_tiled_mma`.
///
/// The *atom layout* maps a position (m, n, k) among the atoms to an atom's number, and so to its
/// threads. The *tile* is the M x N x K that all threads cover with one fragment each.
///
/// ```
/// # #[cfg(feature = "nvidia")] {
/// use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
/// use layout_dsl::tiled::TiledMma;
///
/// let mma = TiledMma::with_tile(ATOM.atom(), &"(2,2)".parse()?, [32, 32, 16])?;
/// assert_eq!(mma.threads(), 128);
/// let a = mma.partition(Operand::A, &"(128,64):(64,1)".parse()?)?;
/// assert_eq!(a.slice(101)?.to_string(), "((2,2,2),4,4):((1,512,8),2048,16)");
/// assert_eq!(a.slice_offset(101)?.as_int(), Some(1090));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_tiled_mma")]
pub struct TiledMma {
    atom_shape: [usize; 3],
    /// The atom's thread-value layouts of A, B and C.
    atom_tv: [Layout; 3],
    thread_layout: Layout,
    /// From a thread to its 1-D coordinate in `thread_layout`.
    thread_coordinate: Layout,
    permutation: [Layout; 3],
    /// The operands that the atom reads through a descriptor.
    #[cfg(feature = "nvidia")]
    shared: [Option<SharedOperand>; 3],
}

/// One value of one thread, at its place in an operand's tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GridCell {
    /// M for A and C, N for B.
    pub row: usize,
    /// K for A and B, N for C.
    pub column: usize,
    /// The thread, as the hardware numbers it.
    pub thread: usize,
    /// The position among that thread's values of the tile.
    pub value: usize,
}

/// For A, B and C, which of M, N and K its two modes run along.
const AXES: [[usize; 2]; 3] = [[0, 2], [1, 2], [0, 1]];

impl TiledMma {
    /// `atom` repeated as `atom_layout` says, whose missing modes count as 1. The tile is as large
    /// as those atoms together.
    ///
    /// # Errors
    /// If `atom_layout` has more than three modes or does not number the atoms from 0 without gaps,
    /// or if the atom does several independent products (AMD's blocks).
    pub const fn new(atom: &MmaAtom, atom_layout: &Layout) -> Result<Self, TiledError> {
        Self::with_permutation(atom, atom_layout, [None; 3])
    }

    /// [`new`](Self::new) with a larger tile, which gives each thread more values.
    ///
    /// # Errors
    /// Also if an extent of `tile` is no multiple of what the atoms cover along it.
    pub const fn with_tile(
        atom: &MmaAtom,
        atom_layout: &Layout,
        tile: [usize; 3],
    ) -> Result<Self, TiledError> {
        let mut mma = tri!(Self::new(atom, atom_layout));
        each!(axis in 0, 3 => {
            tri!(mma.require_whole_atoms(axis, tile[axis]));
            if tile[axis] > isize::MAX as usize {
                return Err(TiledError::HugeTile { tile: tile[axis] });
            }
            mma.permutation[axis] = step!(Layout::strided(tile[axis] as i64, 1));
        });
        Ok(mma)
    }

    /// [`with_tile`](Self::with_tile) with the rows along M, N or K reordered: the atoms see row
    /// `permutation(i)` as their row `i`. A permutation's size is the tile's extent; `None` is CuTe's `_`.
    ///
    /// # Errors
    /// Also if a permutation does not give each number below its size once.
    pub const fn with_permutation(
        atom: &MmaAtom,
        atom_layout: &Layout,
        permutation: [Option<&Layout>; 3],
    ) -> Result<Self, TiledError> {
        let atom_shape = atom.shape();
        if atom.blocks() > 1 {
            return Err(TiledError::Blocks { blocks: atom.blocks() });
        }
        tri!(require_rank("atom layout", atom_layout, 0, 3));
        tri!(require_one_to_one("atom layout", atom_layout));
        let atom_layout = step!(atom_layout.append_to_rank(&step!(Layout::strided(1, 0)), 3));
        let thread_layout = step!(atom.thread_ids().tiled_product(&atom_layout));
        let Ok(Some(thread_coordinate)) = invert(&thread_layout) else {
            let (atoms, threads) = (atom_layout.size(), atom.thread_ids().size());
            return Err(TiledError::ThreadGaps { atoms, threads });
        };
        let mut mma = Self {
            atom_shape,
            atom_tv: [*atom.a(), *atom.b(), *atom.c()],
            thread_layout,
            thread_coordinate,
            permutation: [Layout::EMPTY; 3],
            #[cfg(feature = "nvidia")]
            shared: [
                SharedOperand::of(atom, Operand::A),
                SharedOperand::of(atom, Operand::B),
                None,
            ],
        };
        each!(axis in 0, 3 => {
            mma.permutation[axis] = if let Some(order) = permutation[axis] {
                tri!(require_one_to_one("permutation", order));
                tri!(mma.require_whole_atoms(axis, order.size()));
                *order
            } else {
                step!(Layout::column_major(&tri!(tuple(&[atom_shape[axis], mma.atoms(axis)]))))
                    .coalesce()
            };
        });
        Ok(mma)
    }

    const fn atoms(&self, axis: usize) -> usize {
        mode_size(&self.thread_layout, axis + 1)
    }

    const fn require_whole_atoms(&self, axis: usize, tile: usize) -> Result<(), TiledError> {
        let (atom, atoms) = (self.atom_shape[axis], self.atoms(axis));
        if tile == 0 || !tile.is_multiple_of(atom) || !(tile / atom).is_multiple_of(atoms) {
            return Err(TiledError::UnevenTile { axis: ['M', 'N', 'K'][axis], tile, atom, atoms });
        }
        Ok(())
    }

    /// The tile's M, N and K.
    pub const fn tile(&self) -> [usize; 3] {
        let [m, n, k] = &self.permutation;
        [m.size(), n.size(), k.size()]
    }

    /// The two extents of an operand's tile: (M, K) for A, (N, K) for B, (M, N) for C.
    pub const fn operand_tile(&self, operand: Operand) -> [usize; 2] {
        let ([row, column], tile) = (AXES[operand as usize], self.tile());
        [tile[row], tile[column]]
    }

    /// The number of threads to launch. Where Volta's quad pairs leave lanes of a warp unused, those
    /// count too, and repeat the work of the others.
    pub const fn threads(&self) -> usize {
        self.thread_coordinate.size()
    }

    /// From (thread of the atom, atom along M, along N, along K) to a thread.
    #[doc(alias = "thr_layout_vmnk")]
    pub const fn thread_layout(&self) -> &Layout {
        &self.thread_layout
    }

    /// From (thread, value) to the column-major index in the operand's tile.
    ///
    /// # Errors
    /// If a permutation does not split evenly among the atoms.
    #[doc(alias = "get_layoutA_TV", alias = "get_layoutB_TV", alias = "get_layoutC_TV")]
    pub const fn tv(&self, operand: Operand) -> Result<Layout, TiledError> {
        let tile = step!(Layout::column_major(&tri!(tuple(&self.operand_tile(operand)))));
        let partition = tri!(self.partition(operand, &tile));
        let values = step!(partition.value_layout().group(1, 3));
        Ok(step!(Layout::from_modes(&[*partition.thread_layout(), values])))
    }

    /// Deals out an operand: `tensor` has its two modes first, and any others after them.
    ///
    /// # Laws
    /// Take the first mode of values of an atom's threads, at equal repeats along shared axes. Then
    /// the rows and columns of A, B and C meet as the instruction pairs them, and over all atoms and
    /// repeats each (m, n, k) comes up once.
    ///
    /// # Errors
    /// If the tensor is not made of whole tiles, or its own modes do not split evenly among them.
    ///
    /// Also if `wgmma` or `tcgen05.mma` reads the operand from shared memory, and no descriptor
    /// expresses its part of the tensor. Tensors that serve to find places are exempt: coordinates,
    /// and without a swizzle, a compact layout, one too large for shared memory, and for
    /// `tcgen05.mma` one whose strides TMA could load. `hardware::Descriptors` exempts nothing.
    #[doc(alias = "partition_A", alias = "partition_B", alias = "partition_C")]
    pub const fn partition(
        &self,
        operand: Operand,
        tensor: &Layout,
    ) -> Result<Partition, TiledError> {
        tri!(require_whole_tiles(tensor, &self.operand_tile(operand)));
        let [row, column] = AXES[operand as usize];
        let order = [
            step!(Tiler::layout(&self.permutation[row])),
            step!(Tiler::layout(&self.permutation[column])),
        ];
        let permuted = step!(tensor.unswizzled().logical_divide_by(&step!(Tiler::by_mode(&order))));
        // (one atom, its repeats); then (thread, value) of the first, (atoms, repeats) of the second.
        let by_atom = tri!(divide(&permuted, &[self.atom_shape[row], self.atom_shape[column]]));
        let atom = step!(step!(by_atom.mode(0)).composition(&self.atom_tv[operand as usize]));
        let rest = tri!(divide(&step!(by_atom.mode(1)), &[self.atoms(row), self.atoms(column)]));

        // Atoms along the third axis all have the same elements.
        let shared = 3 - row - column;
        let mut threads = [step!(atom.mode(0)); 4];
        threads[1 + row] = step!(rest.get(&[0, 0]));
        threads[1 + column] = step!(rest.get(&[0, 1]));
        threads[1 + shared] = step!(Layout::strided(self.atoms(shared) as i64, 0));
        let threads =
            step!(step!(Layout::from_modes(&threads)).composition(&self.thread_coordinate));
        let values = step!(step!(rest.mode(1)).prepend(&step!(atom.mode(1))));
        #[cfg(feature = "nvidia")]
        if let Some(shared) = self.shared[operand as usize] {
            let starts = step!(values.replace(&threads, 0));
            let one = step!(tensor.restrided(&step!(atom.mode(1))));
            if let Err(error) = shared.check_partition(tensor, &one, &starts) {
                return Err(TiledError::Operand(error));
            }
        }
        Partition::new(&threads, &values, tensor)
    }

    /// Whether the instruction reads `operand` from shared memory itself.
    #[cfg(feature = "std")]
    pub(super) const fn has_descriptor(&self, _operand: Operand) -> bool {
        #[cfg(feature = "nvidia")]
        return self.shared[_operand as usize].is_some();
        #[cfg(not(feature = "nvidia"))]
        false
    }

    /// The registers for a thread's share of `tensor`: a compact layout with the shape of its values.
    ///
    /// Each instruction's values are adjacent. The repeats of C follow in column-major order, and
    /// those of A and B in the order of the tensor's strides, so that loading them can be vectorised.
    ///
    /// # Errors
    /// As for [`partition`](Self::partition).
    #[doc(alias = "partition_fragment_A", alias = "partition_fragment_B")]
    #[doc(alias = "partition_fragment_C")]
    pub const fn fragment(&self, operand: Operand, tensor: &Layout) -> Result<Layout, TiledError> {
        let partition = tri!(self.partition(operand, tensor));
        let values = partition.value_layout();
        if !matches!(operand, Operand::C) && !values.has_coordinate_strides() {
            // An instruction needs a register for each value, even where the tensor broadcasts.
            let ordered = step!(values.fragment_like());
            if ordered.cosize() == ordered.size() {
                return Ok(ordered);
            }
        }
        Ok(step!(Layout::column_major(&values.shape())))
    }

    /// Who holds what in an operand's tile, by rising thread and then value. A cell comes up once for
    /// each thread that has it.
    ///
    /// ```
    /// # #[cfg(feature = "nvidia")] {
    /// # use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
    /// # use layout_dsl::tiled::TiledMma;
    /// let mma = TiledMma::new(ATOM.atom(), &"(2,2)".parse()?)?;
    /// let cell = mma.grid(Operand::C)?.find(|cell| (cell.row, cell.column) == (25, 11)).unwrap();
    /// assert_eq!((cell.thread, cell.value), (101, 3));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tv`](Self::tv).
    #[doc(alias = "tile_mma_grid")]
    pub fn grid(
        &self,
        operand: Operand,
    ) -> Result<impl Iterator<Item = GridCell> + use<>, TiledError> {
        let (tv, [rows, _]) = (self.tv(operand)?, self.operand_tile(operand));
        let (layout, coordinate) = (self.thread_layout, self.thread_coordinate);
        let values = mode_size(&tv, 1);
        let used =
            (0..self.threads()).filter(move |&t| layout.at_index(coordinate.at_index(t)) == t);
        Ok(used.flat_map(move |thread| {
            (0..values).map(move |value| {
                let index = tv.at([thread, value]);
                GridCell { row: index % rows, column: index / rows, thread, value }
            })
        }))
    }
}

/// From a thread to its coordinate in `threads`. One in a gap gets that of a thread outside it.
const fn invert(threads: &Layout) -> Result<Option<Layout>, crate::Error> {
    let gaps = tri!(threads.complement());
    let filled = tri!(Layout::from_modes(&[*threads, gaps]));
    let inverse = tri!(filled.right_inverse());
    let forget_gaps = tri!(Layout::flat(&[threads.size() as i64, gaps.size() as i64], &[1, 0]));
    let coordinate = tri!(forget_gaps.composition(&inverse));
    Ok(if inverse.size() == filled.size() { Some(coordinate) } else { None })
}
