//! Moving a copy atom's bits.

use std::vec;

use super::{owners, require_length};
use crate::atoms::ownership::mode_size;
use crate::atoms::{AtomError, CopyAtom, Storage};
use crate::numeric::Element;

impl CopyAtom {
    /// Computes what each thread receives from what each supplies.
    ///
    /// Each slice holds the threads' fragments one after the other, the first element in the
    /// lowest bits. On the side that is memory, a thread's fragment is the row that it addresses.
    /// Threads that the instruction does not use are neither read nor written.
    ///
    /// ```
    /// # #[cfg(feature = "nvidia")] {
    /// // Lanes 0 to 7 address the rows of an 8 x 8 matrix, and lane 5 gets two of column 1.
    /// let rows: Vec<u16> = (0..32 * 8).collect();
    /// let mut registers = [0; 32 * 2];
    /// layout_dsl::atoms::SM75_U16x2_LDSM_T.run(&rows, &mut registers)?;
    /// assert_eq!(registers[5 * 2..][..2], [17, 25]);
    /// # }
    /// # Ok::<(), layout_dsl::atoms::AtomError>(())
    /// ```
    ///
    /// # Errors
    /// If a slice has the wrong length, or a thread's bits are no whole number of elements. Also for
    /// `tcgen05.cp`, which has no fragments.
    pub fn run<T: Element>(&self, source: &[T], destination: &mut [T]) -> Result<(), AtomError> {
        if self.storage == Some([Storage::SharedMemory, Storage::TensorMemory]) {
            return Err(AtomError::NoFragments);
        }
        let (width, threads) = (T::DTYPE.width() as usize, self.threads());
        let (supplied, received) = (mode_size(self.source(), 1), mode_size(self.destination(), 1));
        for (operand, bits, found) in [
            ("the source", supplied, source.len()),
            ("the destination", received, destination.len()),
        ] {
            if bits % width != 0 {
                return Err(AtomError::SplitElement { bits, width });
            }
            require_length(operand, found, threads, bits / width)?;
        }
        let mut block = vec![None; self.bits];
        for (thread, bit, index) in owners(self.source(), threads) {
            let at = thread * supplied + bit;
            block[index].get_or_insert(source[at / width].to_code() >> (at % width) & 1);
        }
        let mut codes: vec::Vec<_> = destination.iter().map(|element| element.to_code()).collect();
        let mut done = vec![false; self.bits];
        for (thread, bit, index) in owners(&self.delivered, threads) {
            if !core::mem::replace(&mut done[index], true) {
                let value = self.supplier(index).and_then(|index| block[index]).unwrap_or(0);
                let (at, shift) = ((thread * received + bit) / width, bit % width);
                codes[at] = codes[at] & !(1 << shift) | value << shift;
            }
        }
        for (element, code) in destination.iter_mut().zip(codes) {
            *element = T::from_code(code);
        }
        Ok(())
    }

    /// The source's bit for this bit of the block, or none for the zeros that widening adds.
    #[inline]
    fn supplier(&self, index: usize) -> Option<usize> {
        if self.packed == 0 {
            return Some(index);
        }
        let (row, byte, bit) = (index / 128, index % 128 / 8, index % 8);
        (bit < self.packed).then_some(128 * row + self.packed * byte + bit)
    }
}
