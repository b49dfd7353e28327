//! How much of what global memory moves was asked for.

use layout_core::analysis::{Subject, ThreadOffsets, Transfer};

use super::{Analysis, afford};
use crate::{AnyMap, Error, ErrorKind, Layout};

const MAX_LANES: usize = 64;

/// How global memory serves a warp: in whole sectors, which lie in cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GlobalMemory {
    /// The threads in a warp: a power of two up to 64.
    pub lanes: u32,
    /// The least that is moved: a power of two.
    pub sector_bytes: u32,
    /// A cache line: a power of two, no less than a sector.
    pub line_bytes: u32,
}

impl GlobalMemory {
    /// Warps of 32, sectors of 32 bytes and lines of 128.
    pub const NVIDIA: Self = Self::new(32, 32, 128);

    /// Any other memory.
    #[inline]
    pub const fn new(lanes: u32, sector_bytes: u32, line_bytes: u32) -> Self {
        Self { lanes, sector_bytes, line_bytes }
    }
}

/// One instruction of one warp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Request {
    /// The warp.
    pub warp: u64,
    /// The first of the values that it moves for each thread.
    pub value: u64,
    /// The sectors that it touches.
    pub sectors: u64,
    /// The cache lines that it touches.
    pub lines: u64,
    /// The distinct bytes that its lanes ask for.
    pub bytes_requested: u64,
    /// The bytes in its sectors.
    pub bytes_moved: u64,
}

impl Request {
    /// The fraction of the moved bytes that was asked for. 1 is fully coalesced.
    #[inline]
    pub fn efficiency(&self) -> f64 {
        self.bytes_requested as f64 / self.bytes_moved as f64
    }
}

/// The result of [`coalescing`]: the sums over every [`Request`], and the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Coalescing {
    /// The number of requests.
    pub requests: u64,
    /// The sectors touched.
    pub sectors: u64,
    /// The cache lines touched.
    pub lines: u64,
    /// The bytes asked for.
    pub bytes_requested: u64,
    /// The bytes moved.
    pub bytes_moved: u64,
    /// The first request of the lowest efficiency.
    pub worst: Request,
}

impl Coalescing {
    /// The fraction of the moved bytes that was asked for. 1 is fully coalesced.
    #[inline]
    pub fn efficiency(&self) -> f64 {
        self.bytes_requested as f64 / self.bytes_moved as f64
    }

    #[inline]
    fn plus(self, request: Request, copies: u64) -> Option<Self> {
        let add = |sum: u64, each: u64| sum.checked_add(each.checked_mul(copies)?);
        let worse = request.bytes_requested * self.worst.bytes_moved
            < self.worst.bytes_requested * request.bytes_moved;
        Some(Self {
            requests: add(self.requests, 1)?,
            sectors: add(self.sectors, request.sectors)?,
            lines: add(self.lines, request.lines)?,
            bytes_requested: add(self.bytes_requested, request.bytes_requested)?,
            bytes_moved: add(self.bytes_moved, request.bytes_moved)?,
            worst: if worse { request } else { self.worst },
        })
    }
}

/// The traffic when the threads of `tv` access `tile` in global memory, over every warp and
/// instruction. Offset 0 starts a cache line, and nothing is kept from one request to the next.
///
/// The operands are those of [`bank_conflicts`](super::bank_conflicts), with accesses of up to 256
/// bits.
///
/// ```
/// use layout_dsl::analysis::{GlobalMemory, coalescing};
///
/// let matrix = "(32,32):(4096,1)".parse()?;
/// let along_rows = coalescing(&matrix, &"(32,32):(32,1)".parse()?, 32, 32, GlobalMemory::NVIDIA)?;
/// assert_eq!((along_rows.worst.sectors, along_rows.efficiency()), (4, 1.0));
/// let down_columns = coalescing(&matrix, &"(32,32):(1,32)".parse()?, 32, 32, GlobalMemory::NVIDIA)?;
/// assert_eq!((down_columns.worst.sectors, down_columns.efficiency()), (32, 0.125));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the offsets of an instruction are not consecutive, ascending and aligned to the access, if
/// `tv` reaches outside the tile, or if `memory` is not as its fields say.
#[inline]
pub fn coalescing(
    tile: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    memory: GlobalMemory,
) -> Result<Coalescing, Error> {
    total(&Transfer::new(tile, tv, element_bits, access_bits), memory)
}

#[inline]
fn total(transfer: &Transfer, memory: GlobalMemory) -> Result<Coalescing, Error> {
    let subject = Subject(&"coalescing", &transfer.tile);
    let traffic = Traffic::new(transfer, memory)?;
    let line = 8 * i64::from(memory.line_bytes) / i64::from(transfer.element_bits);
    let period = line.max(traffic.places.period());
    let warps = traffic.places.sample_threads(memory.lanes.into(), period);
    let values = traffic.places.sample_values(traffic.length, period);
    afford(subject, i128::from(warps.count() * values.count()) * i128::from(memory.lanes))?;

    let worst = traffic.request(0, 0);
    let mut sum =
        Coalescing { requests: 0, sectors: 0, lines: 0, bytes_requested: 0, bytes_moved: 0, worst };
    for warp in 0..warps.count() {
        for value in 0..values.count() {
            let request = traffic.request(warps.first(warp), values.first(value));
            let copies = (warps.copies(warp) * values.copies(value)) as u64;
            sum =
                sum.plus(request, copies).ok_or_else(|| subject.refuse(ErrorKind::IntegerRange))?;
        }
    }
    Ok(sum)
}

/// Every instruction of every warp, in that nesting, for the operands of [`coalescing`].
///
/// ```
/// use layout_dsl::analysis::{GlobalMemory, global_requests};
///
/// // The second row starts in the middle of a sector.
/// let (rows, tv) = ("(32,2):(1,33)".parse()?, "64:1".parse()?);
/// let requests = global_requests(&rows, &tv, 32, 32, GlobalMemory::NVIDIA)?;
/// assert!(requests.map(|request| request.sectors).eq([4, 5]));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// As for [`coalescing`].
#[inline]
pub fn global_requests(
    tile: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    memory: GlobalMemory,
) -> Result<impl Iterator<Item = Request> + use<>, Error> {
    Ok(Traffic::new(&Transfer::new(tile, tv, element_bits, access_bits), memory)?.requests())
}

#[allow(clippy::missing_errors_doc, reason = "the links have them")]
impl Analysis {
    /// See [`coalescing`].
    pub fn coalescing(
        &self,
        tv: impl AnyMap,
        element_bits: u32,
        access_bits: u32,
        memory: GlobalMemory,
    ) -> Result<Coalescing, Error> {
        total(&self.transfer(tv, element_bits, access_bits)?, memory)
    }

    /// See [`global_requests`].
    pub fn global_requests<M: AnyMap>(
        &self,
        tv: M,
        element_bits: u32,
        access_bits: u32,
        memory: GlobalMemory,
    ) -> Result<impl Iterator<Item = Request> + use<M>, Error> {
        Ok(Traffic::new(&self.transfer(tv, element_bits, access_bits)?, memory)?.requests())
    }
}

/// A legal access.
struct Traffic {
    places: ThreadOffsets,
    /// The elements in one access, and its bytes.
    length: i64,
    bytes: u32,
    memory: GlobalMemory,
}

impl Traffic {
    #[inline]
    fn new(transfer: &Transfer, memory: GlobalMemory) -> Result<Self, Error> {
        let GlobalMemory { lanes, sector_bytes, line_bytes } = memory;
        let powers = [lanes, sector_bytes, line_bytes].iter().all(|size| size.is_power_of_two());
        if !powers || lanes as usize > MAX_LANES || line_bytes < sector_bytes {
            let kind = ErrorKind::BadGlobalMemory { lanes, sector_bytes, line_bytes };
            return Err(Subject(&"coalescing", &transfer.tile).refuse(kind));
        }
        let (places, length) = transfer.whole_vectors(&"coalescing")?;
        Ok(Self { places, length, bytes: transfer.access_bits / 8, memory })
    }

    #[inline]
    fn requests(self) -> impl Iterator<Item = Request> {
        let (lanes, instructions) =
            (i64::from(self.memory.lanes), self.places.value_count() / self.length);
        let warps = (self.places.thread_count() - 1) / lanes + 1;
        (0..warps * instructions).map(move |number| {
            self.request(number / instructions * lanes, number % instructions * self.length)
        })
    }

    /// The request of the warp that starts at `thread`.
    #[inline]
    fn request(&self, thread: i64, value: i64) -> Request {
        let lanes = i64::from(self.memory.lanes);
        let mut accesses = [0; MAX_LANES];
        let accesses = &mut accesses[..lanes.min(self.places.thread_count() - thread) as usize];
        for (access, thread) in accesses.iter_mut().zip(thread..) {
            *access = self.places.at(thread, value) / self.length;
        }
        accesses.sort_unstable();
        // An access is aligned, so it lies within one block or is made of whole ones.
        let blocks = |bytes: u32| {
            let shift = (bytes / self.bytes).max(1).ilog2();
            let touched = accesses.chunk_by(|a, b| a >> shift == b >> shift).count();
            touched as u64 * u64::from((self.bytes / bytes).max(1))
        };
        let sectors = blocks(self.memory.sector_bytes);
        Request {
            warp: (thread / lanes) as u64,
            value: value as u64,
            sectors,
            lines: blocks(self.memory.line_bytes),
            bytes_requested: blocks(1),
            bytes_moved: sectors * u64::from(self.memory.sector_bytes),
        }
    }
}
