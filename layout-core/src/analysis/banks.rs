//! Bank conflicts in shared memory.

use core::iter::FusedIterator;

use super::schedule::{Schedule, WIDEST_BITS};
use super::thread_offsets::ThreadOffsets;
use super::{Hardware, Lanes, Transfer, Work, max, min};
use crate::base::hardware::{MAX_LANES, WORD_BITS};
use crate::layout::to_usize;
use crate::{Error, Layout, Swizzle};

/// The result of [`bank_conflicts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BankConflicts {
    /// The most distinct words that one bank must serve in one phase. 1 is conflict-free.
    pub degree: usize,
    /// The first phase that has this degree.
    pub worst: Phase,
    /// The widest access in bits, up to 128, that keeps these threads' vectors whole.
    pub widest_access_bits: u32,
}

/// The lanes of one warp that are served together in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Phase {
    /// The warp. Its lane `l` is thread `warp * hardware.lanes() + l`.
    pub warp: usize,
    /// The first of the values that the instruction moves for each thread.
    pub value: usize,
    /// The lanes of the phase.
    pub lanes: Lanes,
    /// The most distinct words that one bank must serve.
    pub degree: usize,
    /// The lowest bank that serves so many.
    pub bank: usize,
    /// The lanes that touch that bank.
    pub at_bank: Lanes,
    /// The lanes that touch any bank that must serve two words or more.
    pub colliding: Lanes,
}

/// The worst bank conflict when the threads of `tv` access `smem`, over every warp, instruction and
/// phase.
///
/// `tv` maps (thread, value) to a 1-D coordinate of `smem`, whose offsets count elements from an
/// aligned base. Threads form warps in order, and each `access_bits / element_bits` values are one
/// instruction. Lanes that touch the same word do not conflict. For `ldmatrix`, `tv` gives the
/// 16-byte row that each lane addresses.
///
/// ```
/// # use layout_core::{Layout, analysis::{Hardware, bank_conflicts}};
/// let ldmatrix: Layout = "((16,2),(8,8,4)):((1,1024),(128,16,2048))".parse()?;
/// let plain = bank_conflicts(&"(128,64):(64,1)".parse()?, &ldmatrix, 16, 128, Hardware::Nvidia)?;
/// assert_eq!((plain.degree, plain.worst.colliding.to_string()), (8, "0-7".into()));
///
/// let swizzled = "Sw<3,3,3> o (128,64):(64,1)".parse()?;
/// assert_eq!(bank_conflicts(&swizzled, &ldmatrix, 16, 128, Hardware::Nvidia)?.degree, 1);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If the offsets of an instruction are not consecutive, ascending and aligned to the access; if
/// the [`Hardware`] has no such access; or if `tv` reaches outside the tile.
pub const fn bank_conflicts(
    smem: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    hardware: Hardware,
) -> Result<BankConflicts, Error> {
    Transfer::new(smem, tv, element_bits, access_bits).bank_conflicts(hardware)
}

/// Every phase of every instruction of every warp, in that nesting, for the operands of
/// [`bank_conflicts`].
///
/// ```
/// # use layout_core::analysis::{Hardware, bank_phases};
/// let (tile, columns) = ("(32,32):(32,1)".parse()?, "(32,32):(1,32)".parse()?);
/// let cycles: usize = bank_phases(&tile, &columns, 32, 32, Hardware::Nvidia)?.map(|p| p.degree).sum();
/// assert_eq!(cycles, 32 * 32);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// As for [`bank_conflicts`].
pub const fn bank_phases(
    smem: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    hardware: Hardware,
) -> Result<Phases, Error> {
    Transfer::new(smem, tv, element_bits, access_bits).bank_phases(hardware)
}

#[allow(clippy::missing_errors_doc, reason = "the links have them")]
impl Transfer {
    /// See [`bank_conflicts`].
    pub const fn bank_conflicts(&self, hardware: Hardware) -> Result<BankConflicts, Error> {
        match self.report(hardware) {
            Err(error) => Err(self.during(error, &"bank_conflicts")),
            report => report,
        }
    }

    const fn report(&self, hardware: Hardware) -> Result<BankConflicts, Error> {
        let (traffic, limit) =
            (tri!(Traffic::new(self, hardware)), WIDEST_BITS / self.element_bits);
        let worst = tri!(traffic.worst(traffic.places.swizzle, usize::MAX, &mut Work(0)));
        let widest = tri!(traffic.places.widest(traffic.length, limit as i64)) as u32;
        Ok(BankConflicts {
            degree: worst.degree,
            worst,
            widest_access_bits: widest * self.element_bits,
        })
    }

    /// See [`bank_phases`].
    pub const fn bank_phases(&self, hardware: Hardware) -> Result<Phases, Error> {
        match Traffic::new(self, hardware) {
            Ok(traffic) => Ok(Phases { traffic, warp: traffic.first_warp, value: 0, place: 0 }),
            Err(error) => Err(self.during(error, &"bank_conflicts")),
        }
    }
}

/// The iterator of [`bank_phases`].
#[derive(Clone, Debug)]
pub struct Phases {
    traffic: Traffic,
    warp: Warp,
    value: i64,
    place: usize,
}

impl Iterator for Phases {
    type Item = Phase;

    fn next(&mut self) -> Option<Phase> {
        let traffic = &self.traffic;
        while self.warp.active > 0 {
            let phase = traffic.phase(traffic.places.swizzle, &self.warp, self.value, self.place);
            self.place += traffic.schedule.length;
            if self.place == traffic.lanes {
                (self.place, self.value) = (0, self.value + traffic.length);
            }
            if self.value == traffic.places.values.size {
                let next = self.warp.first + self.warp.active as i64;
                (self.value, self.warp) = (0, Warp::new(&traffic.places, next, traffic.lanes));
            }
            if !phase.lanes.is_empty() {
                return Some(phase);
            }
        }
        None
    }
}

impl FusedIterator for Phases {}

/// The threads' part of the offsets of one warp.
#[derive(Clone, Copy, Debug)]
struct Warp {
    first: i64,
    active: usize,
    offsets: [i64; MAX_LANES],
}

impl Warp {
    const fn new(places: &ThreadOffsets, first: i64, lanes: usize) -> Self {
        let active = min(lanes as i64, places.threads.size - first) as usize;
        let mut offsets = [0; MAX_LANES];
        each!(lane in 0, active => { offsets[lane] = places.threads.at(first + lane as i64) });
        Self { first, active, offsets }
    }
}

/// A legal access to a tile, ready to be tried under many swizzles.
///
/// Accesses are aligned, so two wide ones share all of their banks or none. They are counted in
/// units of one access or one word, whichever is wider, and in slots of that many banks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traffic {
    pub(super) places: ThreadOffsets,
    /// The elements in an access.
    pub(super) length: i64,
    /// The logarithm of the elements in a unit.
    pub(super) unit_shift: u32,
    pub(super) slots: usize,
    banks: usize,
    lanes: usize,
    schedule: Schedule,
    first_warp: Warp,
}

impl Traffic {
    pub(super) const fn new(transfer: &Transfer, hardware: Hardware) -> Result<Self, Error> {
        let Transfer { element_bits, access_bits, .. } = *transfer;
        let (places, length) = tri!(transfer.legal(WIDEST_BITS));
        tri!(to_usize(max(places.threads.size, places.values.size)));
        let unit_bits = if access_bits > WORD_BITS { access_bits } else { WORD_BITS };
        let (banks, lanes) = (hardware.banks(), hardware.lanes());
        Ok(Self {
            places,
            length,
            unit_shift: (unit_bits / element_bits).ilog2(),
            slots: banks / (unit_bits / WORD_BITS) as usize,
            banks,
            lanes,
            schedule: tri!(hardware.schedule(access_bits)),
            first_warp: Warp::new(&places, 0, lanes),
        })
    }

    /// The first phase of the highest degree, or the first whose degree is `enough`.
    pub(super) const fn worst(
        &self,
        swizzle: Swizzle,
        enough: usize,
        work: &mut Work,
    ) -> Result<Phase, Error> {
        let Schedule { length: together, .. } = self.schedule;
        let mut worst = self.phase(swizzle, &self.first_warp, 0, 0);
        if worst.degree >= enough {
            return Ok(worst);
        }
        // XORing one number into every offset only renames the banks.
        let period =
            if self.places.carry_free { 1 } else { max(swizzle.period(), 1 << self.unit_shift) };
        let warps = self.places.sample_threads(self.lanes as i64, period);
        let instructions = self.places.sample_values(self.length, period);
        let (mut warp, mut number) = (self.first_warp, 0);
        loop {
            let mut instruction = 0;
            while instruction < instructions.count() {
                tri!(work.spend(self.lanes));
                let value = instructions.first(instruction);
                each!(phase in 0, self.lanes / together => {
                    let phase = self.phase(swizzle, &warp, value, phase * together);
                    if phase.degree > worst.degree {
                        worst = phase;
                    }
                    if worst.degree >= enough || worst.degree == together {
                        return Ok(worst);
                    }
                });
                instruction += 1;
            }
            number += 1;
            if number == warps.count() {
                return Ok(worst);
            }
            warp = Warp::new(&self.places, warps.first(number), self.lanes);
        }
    }

    /// The phase that starts at `place` in the schedule.
    const fn phase(&self, swizzle: Swizzle, warp: &Warp, value: i64, place: usize) -> Phase {
        const END: u8 = u8::MAX;
        // The distinct units of each slot form a list, from `latest` through `earlier`.
        let (mut latest, mut earlier) = ([END; MAX_LANES], [END; MAX_LANES]);
        let (mut units, mut members) = ([0; MAX_LANES], [0_u64; MAX_LANES]);
        let (mut counts, mut fullest, mut lanes, mut colliding) = ([0; MAX_LANES], 0, 0, 0);
        let shared = self.places.values.at(value);
        each!(place in place, place + self.schedule.length => {
            let lane = self.schedule.order[place] as usize;
            if lane >= warp.active {
                continue;
            }
            let unit = swizzle.apply(self.places.place(warp.offsets[lane] + shared)) >> self.unit_shift;
            let slot = unit as usize & (self.slots - 1);
            let mut other = latest[slot];
            while other != END && units[other as usize] != unit {
                other = earlier[other as usize];
            }
            if other == END {
                (units[lane], earlier[lane], latest[slot]) = (unit, latest[slot], lane as u8);
                counts[slot] += 1;
                if counts[slot] > counts[fullest] || counts[slot] == counts[fullest] && slot < fullest {
                    fullest = slot;
                }
            }
            members[slot] |= 1 << lane;
            lanes |= 1 << lane;
            if counts[slot] > 1 {
                colliding |= members[slot];
            }
        });
        Phase {
            warp: warp.first as usize / self.lanes,
            value: value as usize,
            lanes: Lanes(lanes),
            degree: counts[fullest],
            bank: fullest * (self.banks / self.slots),
            at_bank: Lanes(members[fullest]),
            colliding: Lanes(colliding),
        }
    }
}
