//! The steps of a plan, and what each of them does.

use core::fmt;
use std::prelude::rust_2024::*;
use std::vec;

use super::span::combination;

/// The number of a 32-bit register of a [`Program`], which is written once.
pub type Word = usize;

/// The steps that every thread of a block takes.
///
/// A thread's elements are packed into the first words, in order and from the lowest byte. The
/// words that each step gives get the next numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The number of words that the source fills.
    pub inputs: usize,
    /// The steps in order.
    pub steps: Vec<Step>,
    /// The words that hold the target, packed in the same way.
    pub outputs: Vec<Word>,
}

/// A number that each thread works out from its own: `first`, XOR a column for each bit that is set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PerThread {
    /// The number of thread 0.
    pub first: u64,
    /// What each bit of a thread changes, from the lowest.
    pub columns: Vec<u64>,
}

impl PerThread {
    /// Its value in this `thread`.
    pub fn at(&self, thread: usize) -> u64 {
        self.first ^ combination(&self.columns, thread as u64)
    }
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Step {
    /// Gives a word of these `bytes`, each a word and a place in it.
    Permute { bytes: [(Word, u8); 4] },
    /// Gives the first of the `words` where the `choice` is 0, and the second where it is 1.
    Select { choice: PerThread, words: [Word; 2] },
    /// Gives the `word` that the thread `from` has, which is in the same warp.
    Shuffle { word: Word, from: PerThread },
    /// Stores `words` at a byte `address` of the scratch memory, in threads whose `skip` is 0.
    Store { access: Access, address: PerThread, words: Vec<Word>, skip: PerThread },
    /// Gives the words at a byte `address`.
    Load { access: Access, address: PerThread },
    /// Waits for the threads of the block, or only of the warp.
    Barrier { is_for_warp: bool },
    /// Gives the reduction's operation on each element in `left` and the same one in `right`. Each
    /// is one word, or two for an element of 64 bits.
    Combine { left: Vec<Word>, right: Vec<Word> },
}

/// The form of a store or a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Access {
    /// Each thread moves 1 to 16 `bytes` at its own address. A part of a word is its low end.
    Vector { bytes: usize },
    /// `ldmatrix` or `stmatrix`, with a word for each of 1, 2 or 4 matrices. Eight lanes in a row
    /// give the addresses of one matrix's rows.
    Matrices { count: usize, is_transposed: bool },
}

impl Access {
    /// The number of words that a thread gives or gets.
    pub fn words(self) -> usize {
        match self {
            Self::Vector { bytes } => bytes.div_ceil(4),
            Self::Matrices { count, .. } => count,
        }
    }

    /// The address of each byte that a `thread` moves, in the order of its words.
    fn places(self, address: &PerThread, thread: usize) -> Vec<usize> {
        let (warp, lane) = (thread & !31, thread % 32);
        let row = |byte: usize, row: usize| address.at(warp + byte / 4 * 8 + row) as usize;
        let place = |byte: usize| match self {
            Self::Vector { .. } => address.at(thread) as usize + byte,
            Self::Matrices { is_transposed: false, .. } => {
                row(byte, lane / 4) + lane % 4 * 4 + byte % 4
            }
            Self::Matrices { .. } => {
                row(byte, lane % 4 * 2 + byte / 2 % 2) + lane / 4 * 2 + byte % 2
            }
        };
        let count = if let Self::Vector { bytes } = self { bytes } else { 4 * self.words() };
        (0..count).map(place).collect()
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vector { bytes } => write!(f, "{} bits", 8 * bytes),
            Self::Matrices { count, is_transposed: false } => write!(f, "matrix.x{count}"),
            Self::Matrices { count, .. } => write!(f, "matrix.x{count}.trans"),
        }
    }
}

impl Program {
    /// All threads take each step together. Each starts with the bytes of its source.
    pub(super) fn run(
        &self,
        mut threads: Vec<Vec<u8>>,
        scratch_bytes: usize,
        combine: impl Fn(&[u8], &[u8]) -> Vec<u8>,
    ) -> Vec<Vec<u8>> {
        let read = |own: &[u8], words: &[Word]| -> Vec<u8> {
            words.iter().flat_map(|word| &own[4 * word..][..4]).copied().collect()
        };
        // A word that is not full repeats its bytes, so that `combine` sees only real elements.
        let append = |own: &mut Vec<u8>, bytes: Vec<u8>| {
            own.extend(bytes.iter().cycle().take(bytes.len().next_multiple_of(4)));
        };
        for own in &mut threads {
            let bytes = core::mem::take(own);
            append(own, bytes);
        }
        let mut scratch = vec![0; scratch_bytes];
        for step in &self.steps {
            for thread in 0..threads.len() {
                let own = &threads[thread];
                let given = match step {
                    Step::Permute { bytes } => {
                        bytes.map(|(word, place)| own[4 * word + usize::from(place)]).into()
                    }
                    Step::Select { choice, words } => {
                        read(own, &[words[choice.at(thread) as usize]])
                    }
                    Step::Shuffle { word, from } => {
                        read(&threads[from.at(thread) as usize], &[*word])
                    }
                    Step::Store { access, address, words, skip } if skip.at(thread) == 0 => {
                        for (place, byte) in
                            access.places(address, thread).into_iter().zip(read(own, words))
                        {
                            scratch[place] = byte;
                        }
                        continue;
                    }
                    Step::Load { access, address } => access
                        .places(address, thread)
                        .into_iter()
                        .map(|place| scratch[place])
                        .collect(),
                    Step::Store { .. } | Step::Barrier { .. } => continue,
                    Step::Combine { left, right } => combine(&read(own, left), &read(own, right)),
                };
                append(&mut threads[thread], given);
            }
        }
        threads.iter().map(|own| read(own, &self.outputs)).collect()
    }
}
