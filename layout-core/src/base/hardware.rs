//! The kinds of shared memory whose rules are published.

use core::fmt;
use core::str::FromStr;

use crate::{Error, Quote};

/// The most lanes in a warp, and the most banks.
pub(crate) const MAX_LANES: usize = 64;

/// The width of a bank.
pub(crate) const WORD_BITS: u32 = 32;

/// A GPU's shared memory, and the direction of the access where that matters.
///
/// An instruction is served in phases, each a fixed set of lanes, and only lanes of one phase can
/// collide. These are the lanes of a phase:
///
/// | | lanes | banks | up to 32 bits | 64 bits | 128 bits |
/// |---|---|---|---|---|---|
/// | `Nvidia` | 32 | 32 | 32 | 16 | 8 |
/// | `Cdna3Read` | 64 | 32 | 32 | 16 | 0-3 and 20-23, and so on |
/// | `Cdna3Write` | 64 | 32 | refused | refused | 8 |
/// | `Cdna4Read` | 64 | 64 | 64 | 32 | 0-3, 12-15 and 20-27, and so on |
/// | `Rdna3Read` | 32 | 32 | 32 | 16 | 0-3 and 20-23, and so on |
/// | `Rdna4Read` | 32 | 32 | 32 | 16 | 8 |
///
/// What the vendors have not published is refused, not guessed.
///
/// ```
/// # use layout_core::analysis::Hardware;
/// assert_eq!("cdna3-read".parse(), Ok(Hardware::Cdna3Read));
/// assert_eq!(Hardware::Nvidia.bank(72, 16), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Hardware {
    /// NVIDIA's shared memory, read or written, `ldmatrix` included.
    Nvidia,
    /// Reads from the LDS of AMD CDNA 3 (MI300).
    Cdna3Read,
    /// Writes to the LDS of AMD CDNA 3 (MI300).
    Cdna3Write,
    /// Reads from the LDS of AMD CDNA 4 (MI350).
    Cdna4Read,
    /// Reads from the LDS of AMD RDNA 3 (RX 7000), in waves of 32.
    Rdna3Read,
    /// Reads from the LDS of AMD RDNA 4 (RX 9000), in waves of 32.
    Rdna4Read,
}

pub(crate) const NAMES: &[&str] =
    &["nvidia", "cdna3_read", "cdna3_write", "cdna4_read", "rdna3_read", "rdna4_read"];
pub(crate) const EXPECTED: &str =
    "the hardware: nvidia, cdna3_read, cdna3_write, cdna4_read, rdna3_read or rdna4_read";

impl Hardware {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Nvidia,
        Self::Cdna3Read,
        Self::Cdna3Write,
        Self::Cdna4Read,
        Self::Rdna3Read,
        Self::Rdna4Read,
    ];

    /// The kind whose keyword has this number.
    pub(crate) const fn numbered(number: usize) -> Result<Self, Error> {
        if number >= Self::ALL.len() {
            refuse!(WrongOperand { expected: EXPECTED, found: "an integer" });
        }
        Ok(Self::ALL[number])
    }

    /// Its keyword in the notation.
    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The number of threads in a warp or wave.
    pub const fn lanes(self) -> usize {
        if let Self::Nvidia | Self::Rdna3Read | Self::Rdna4Read = self { 32 } else { 64 }
    }

    /// The number of banks, each 4 bytes wide.
    pub const fn banks(self) -> usize {
        if let Self::Cdna4Read = self { 64 } else { 32 }
    }

    /// The bank in which the element at `offset` starts.
    pub const fn bank(self, offset: i64, element_bits: u32) -> usize {
        let word = (offset as i128 * element_bits as i128).div_euclid(WORD_BITS as i128);
        word.rem_euclid(self.banks() as i128) as usize
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [`name`](Hardware::name) in either case, with `-` or `_`.
impl FromStr for Hardware {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
        match Self::ALL.iter().find(|kind| kind.name().bytes().eq(text.bytes().map(plain))) {
            Some(&kind) => Ok(kind),
            None => refuse!(Syntax { expected: EXPECTED, found: Quote::of(text) }),
        }
    }
}
