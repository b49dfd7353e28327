//! From the threads' fragments to whole matrices, and back.

use std::vec;
use std::vec::Vec;

use super::product::Matrices;
use super::{owners, require_length};
use crate::atoms::ownership::is_broadcast;
use crate::atoms::spec::{Listed, MmaSpec};
use crate::atoms::{Arithmetic, AtomElement, AtomError, Mma, MmaAtom, Operand, StaticMma};
use crate::numeric::{DType, Element, Numeric};

impl MmaAtom {
    /// Computes what the instruction returns, and puts it in place of `c`.
    ///
    /// Each slice holds the threads' fragments one after the other. For an operand that every
    /// thread sees whole, such as one in shared memory, one fragment is enough. A sparse A is given
    /// with its zeros.
    ///
    /// # Arithmetic
    /// Each sum starts from C and takes k in rising order.
    ///
    /// - Inputs of `f32` and `f64` use one fused multiply-add per k, in the accumulator's type.
    /// - Narrower floats have exact products, which are summed in `f64` and rounded once to the
    ///   accumulator's type, to nearest even. Subnormals are kept, unless the atom
    ///   [flushes them](Self::flushes_subnormals).
    /// - Integers are summed exactly, and then wrap or saturate.
    ///
    /// Hardware sums narrow floats with fewer bits and in its own order, so its last bits can
    /// differ. Where every partial sum is exact, the results are equal.
    ///
    /// # Errors
    /// If a slice has the wrong element type or length, threads that must hold the same element
    /// disagree, a sparse A has too few zeros, or the atom is block-scaled. Then `c` is unchanged.
    pub fn run<A: AtomElement, B: AtomElement, C: AtomElement>(
        &self,
        a: &[A],
        b: &[B],
        c: &mut [C],
    ) -> Result<(), AtomError> {
        if self.scale.is_some() {
            return Err(AtomError::Scales { has_scales: true });
        }
        self.compute([widen(a), widen(b), widen(c)], None).map(|result| narrow(&result, c))
    }

    /// [`run`](Self::run) for a block-scaled atom. `scale_a` is the M x (K / span) matrix of A's
    /// factors and `scale_b` the N x (K / span) matrix of B's, both column-major.
    ///
    /// # Errors
    /// As for `run`; or if the atom has no scales, or the factors' type or number is wrong.
    pub fn run_scaled<A: AtomElement, B: AtomElement, C: AtomElement, S: Numeric>(
        &self,
        a: &[A],
        b: &[B],
        c: &mut [C],
        scale_a: &[S],
        scale_b: &[S],
    ) -> Result<(), AtomError> {
        let scales = Some([widen(scale_a), widen(scale_b)]);
        self.compute([widen(a), widen(b), widen(c)], scales).map(|result| narrow(&result, c))
    }

    /// The new fragments of C. It is not generic, so that it is compiled once.
    #[inline]
    fn compute(
        &self,
        [a, b, c]: [Wide; 3],
        scales: Option<[Wide; 2]>,
    ) -> Result<Vec<f64>, AtomError> {
        let mut matrices = Matrices {
            a: self.gather(Operand::A, &a)?,
            b: self.gather(Operand::B, &b)?,
            c: self.gather(Operand::C, &c)?,
        };
        if self.is_sparse {
            self.require_sparse(&matrices.a)?;
        }
        if let Some([a, b]) = scales {
            self.apply_scales(Operand::A, &mut matrices.a, &a)?;
            self.apply_scales(Operand::B, &mut matrices.b, &b)?;
        }
        self.flush(Operand::A, &mut matrices.a);
        self.flush(Operand::B, &mut matrices.b);
        self.flush(Operand::C, &mut matrices.c);
        matrices.multiply(self);
        self.flush(Operand::C, &mut matrices.c);
        let (mut result, values, parts) = (c.parts, self.values(Operand::C), c.element.1);
        for (thread, value, index) in owners(self.c(), self.threads()) {
            if let Some(place) = result.chunks_exact_mut(parts).nth(thread * values + value) {
                place.copy_from_slice(&matrices.c[index * parts..][..parts]);
            }
        }
        Ok(result)
    }

    /// Turns subnormals into zeros of their sign, if the hardware does. Its sums are `f32`.
    #[inline]
    fn flush(&self, operand: Operand, matrix: &mut [f64]) {
        let format = self.element(operand).format().filter(|_| self.flushes_subnormals());
        let least = format.map_or(0.0, |format| format.min_normal() as f32);
        for element in matrix.iter_mut().filter(|element| (element.abs() as f32) < least) {
            *element = 0.0_f64.copysign(*element);
        }
    }

    /// The operand as a column-major matrix of its elements' parts.
    #[inline]
    fn gather(&self, operand: Operand, given: &Wide) -> Result<Vec<f64>, AtomError> {
        let parts = match (self.arithmetic, operand) {
            (Arithmetic::GaussianComplex, Operand::C) => 3,
            (Arithmetic::Complex | Arithmetic::GaussianComplex, _) => 2,
            _ => 1,
        };
        let (found, expected) = (given.element, (self.element(operand), parts));
        if found != expected {
            return Err(AtomError::ElementType { operand: operand.name(), found, expected });
        }
        let (values, length) = (self.values(operand), given.parts.len() / parts);
        let (mut layout, mut threads) = (*self.layout(operand), self.threads());
        if length == values && is_broadcast(&layout) {
            (layout, threads) = (layout.mode(1).expect("it has two modes"), 1);
        }
        require_length(operand.name(), length, threads, values)?;
        let ([rows, columns], blocks) = (self.operand_shape(operand), self.blocks);
        let mut holders = vec![None; rows * columns * blocks];
        let mut matrix = vec![0.0; holders.len() * parts];
        let differ = |(left, right): (&f64, &f64)| left.to_bits() != right.to_bits();
        for (other, value, index) in owners(&layout, threads) {
            let own = &given.parts[(other * values + value) * parts..][..parts];
            let place = &mut matrix[index * parts..][..parts];
            match holders[index] {
                None => {
                    holders[index] = Some(other);
                    place.copy_from_slice(own);
                }
                Some(thread) if !self.ignores_copies && place.iter().zip(own).any(differ) => {
                    let (row, column) = (index % rows, index / rows);
                    return Err(AtomError::CopiesDiffer { operand, row, column, thread, other });
                }
                Some(_) => {}
            }
        }
        Ok(matrix)
    }

    /// One of two columns for tf32, two of four pairs for packed e2m1, and else two of four.
    #[inline]
    fn require_sparse(&self, a: &[f64]) -> Result<(), AtomError> {
        let (unit, units) = match self.element(Operand::A) {
            DType::TFloat32 => (1, 2),
            _ if self.k() == 128 => (2, 4),
            _ => (1, 4),
        };
        let (m, group) = (self.m(), unit * units);
        for (row, column) in
            (0..m).flat_map(|row| (0..self.k()).step_by(group).map(move |k| (row, k)))
        {
            let in_use = |first: &usize| (0..unit).any(|k| a[row + m * (first + k)] != 0.0);
            if 2 * (column..column + group).step_by(unit).filter(in_use).count() > units {
                return Err(AtomError::NotSparse { row, column, group });
            }
        }
        Ok(())
    }

    #[inline]
    fn apply_scales(
        &self,
        operand: Operand,
        matrix: &mut [f64],
        given: &Wide,
    ) -> Result<(), AtomError> {
        let scale = self.scale.as_ref().ok_or(AtomError::Scales { has_scales: false })?;
        let (found, expected) = (given.element, (scale.element, 1));
        if found != expected {
            return Err(AtomError::ElementType { operand: "the scale factors", found, expected });
        }
        let (found, rows, per_row) =
            (given.parts.len(), self.operand_shape(operand)[0], self.k() / scale.span);
        if found != rows * per_row {
            return Err(AtomError::ScaleCount { operand, found, rows, per_row });
        }
        for (index, element) in matrix.iter_mut().enumerate() {
            *element *= given.parts[index % rows + rows * (index / rows / scale.span)];
        }
        Ok(())
    }

    /// Stops the build unless `found` is the operand's `[threads, values]`.
    #[track_caller]
    #[inline]
    const fn require_shape(&self, operand: Operand, found: [usize; 2]) {
        let expected = [self.threads(), self.values(operand)];
        let threads_fit =
            found[0] == expected[0] || (found[0] == 1 && is_broadcast(self.layout(operand)));
        if !threads_fit || found[1] != expected[1] {
            AtomError::FragmentShape { operand, found, expected }.panic();
        }
    }
}

impl<S: Listed<Is: MmaSpec>> Mma<S> {
    /// [`MmaAtom::run`] on an array with a fragment for each thread. A wrong element type does not
    /// pass `cargo check`, and a wrong size does not build.
    ///
    /// ```
    /// # #[cfg(feature = "nvidia")] {
    /// use layout_dsl::atoms::SM80_16x8x16_F32F16F16F32_TN as ATOM;
    /// use layout_dsl::numeric::{Float16, Numeric};
    ///
    /// let mut c = [[0.5; 4]; 32];
    /// ATOM.run(&[[Float16::ONE; 8]; 32], &[[Float16::ONE; 4]; 32], &mut c)?;
    /// assert_eq!(c, [[16.5; 4]; 32]);
    /// # }
    /// # Ok::<(), layout_dsl::atoms::AtomError>(())
    /// ```
    ///
    /// # Errors
    /// If threads that must hold the same element disagree, a sparse A has too few zeros, or the
    /// atom is block-scaled.
    pub fn run<
        const A_THREADS: usize,
        const A_VALUES: usize,
        const B_THREADS: usize,
        const B_VALUES: usize,
        const C_THREADS: usize,
        const C_VALUES: usize,
    >(
        self,
        a: &[[<Self as StaticMma>::A; A_VALUES]; A_THREADS],
        b: &[[<Self as StaticMma>::B; B_VALUES]; B_THREADS],
        c: &mut [[<Self as StaticMma>::C; C_VALUES]; C_THREADS],
    ) -> Result<(), AtomError> {
        const {
            Self::ATOM.require_shape(Operand::A, [A_THREADS, A_VALUES]);
            Self::ATOM.require_shape(Operand::B, [B_THREADS, B_VALUES]);
            Self::ATOM.require_shape(Operand::C, [C_THREADS, C_VALUES]);
        }
        Self::ATOM.run(a.as_flattened(), b.as_flattened(), c.as_flattened_mut())
    }
}

/// Elements as `f64`, which holds every value of the types that instructions take.
struct Wide {
    element: (DType, usize),
    parts: Vec<f64>,
}

fn widen<T: AtomElement>(values: &[T]) -> Wide {
    let parts = T::parts(values).iter().map(|&part| part.to()).collect();
    Wide { element: (T::Part::DTYPE, T::PARTS), parts }
}

fn narrow<T: AtomElement>(wide: &[f64], values: &mut [T]) {
    for (part, &wide) in T::parts_mut(values).iter_mut().zip(wide) {
        *part = wide.to();
    }
}
