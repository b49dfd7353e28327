//! A conversion through shared memory.
//!
//! An address is a basis of the tile's bytes. From its low bits to its high ones these are the *row*
//! of up to 16 bytes that an instruction keeps together, the other bits of the bank, the lines of
//! 128 bytes, and the rounds. Each part is built so that it suits both the stores and the loads.

use std::prelude::rust_2024::*;

use super::holding::{Holding, Meeting, WORD};
use super::span::{Span, avoid_both, combination, intersection};
use super::{Access, Gpu};

/// The bits that number a byte within the widest row, and within a line of all banks.
const ROW: usize = 4;
const LINE: usize = 7;

const STORE: usize = 0;
const LOAD: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Vector,
    Matrix,
    Transposed,
}

impl Form {
    /// The bit of a lane that chooses along this bit of a row. The others lie within a thread.
    fn lane_at(self, bit: usize) -> Option<usize> {
        match (self, bit) {
            (Self::Matrix, 2..ROW) => Some(bit - 2),
            (Self::Transposed, 1..ROW) => Some(bit + 1),
            _ => None,
        }
    }

    fn lanes(self) -> impl Iterator<Item = usize> {
        (0..ROW).filter_map(move |bit| self.lane_at(bit))
    }
}

/// The stores or the loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pass {
    form: Form,
    /// Its registers are those of one instruction, of the others in a round, and of the rounds.
    pub(super) holding: Holding,
    pub(super) per_instruction: usize,
    pub(super) per_round: usize,
    /// A thread with any of these bits has only copies, and stores nothing.
    pub(super) idle: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trip {
    pub(super) stores: Pass,
    pub(super) loads: Pass,
    /// The byte at each bit of an address, and then of a round.
    pub(super) basis: Vec<u64>,
    pub(super) address_bits: usize,
}

/// What all candidates share.
struct Search<'a> {
    sides: [&'a Holding; 2],
    gpu: Gpu,
    /// A basis of the tile, and one of the registers that both sides have.
    tile: Vec<u64>,
    common: Vec<u64>,
    meeting: Meeting,
    address_bits: usize,
}

/// The bytes of a row, of which each side's instructions take so many bits.
struct Row {
    bytes: Vec<u64>,
    widths: [usize; 2],
}

impl Trip {
    /// The trip with the fewest instructions, and then the fewest selects, that has no bank conflict.
    /// Two vectors always give one.
    pub(super) fn best(source: &Holding, target: &Holding, gpu: Gpu, bytes: usize) -> Option<Self> {
        let tile = Span::basis(&[&source.threads[..], &source.registers].concat());
        let search = Search {
            sides: [source, target],
            gpu,
            address_bits: tile.len().min(bytes.checked_ilog2()? as usize),
            tile,
            common: intersection(&target.registers, &source.registers),
            meeting: Meeting::new(&source.registers, &target.registers),
        };
        let forms = |side: usize, has_matrices: bool| {
            let matrices = [Form::Matrix, Form::Transposed].into_iter();
            let matrices = matrices.filter(|&form| has_matrices && search.fits(side, form));
            Vec::from_iter([Form::Vector].into_iter().chain(matrices))
        };
        let loads = forms(LOAD, matches!(gpu, Gpu::Sm80 | Gpu::Sm90));
        let mut best: Option<((usize, usize), Self)> = None;
        for store in forms(STORE, gpu == Gpu::Sm90) {
            for &load in &loads {
                let leaders: &[usize] = match (store, load) {
                    (Form::Vector, Form::Vector) => &[LOAD, STORE],
                    (Form::Vector, _) => &[LOAD],
                    _ => &[STORE],
                };
                for &leader in leaders {
                    let Some(row) = search.row([store, load], leader) else { continue };
                    let least = (search.least([store, load], &row), 0);
                    if best.as_ref().is_some_and(|(score, _)| *score <= least) {
                        continue;
                    }
                    let Some(trip) = search.around([store, load], leader, &row) else { continue };
                    let selects = source.selects(&trip.stores.holding.threads) * source.words()
                        + target.selects(&trip.loads.holding.threads) * target.words();
                    let score = (trip.counts().iter().sum(), selects);
                    if best.as_ref().is_none_or(|(best, _)| score < *best) {
                        best = Some((score, trip));
                    }
                }
            }
        }
        best.map(|(_, trip)| trip)
    }

    pub(super) fn rounds(&self) -> usize {
        1 << (self.loads.holding.registers.len() - self.loads.per_round)
    }

    /// The stores, loads and barriers.
    pub(super) fn counts(&self) -> [usize; 3] {
        let count = |pass: &Pass| self.rounds() << (pass.per_round - pass.per_instruction);
        [count(&self.stores), count(&self.loads), 2 * self.rounds() - 1]
    }

    /// Whether each warp keeps to addresses of its own.
    pub(super) fn is_within_warps(&self, lane_bits: usize) -> bool {
        let (place, [stored, loaded]) =
            (Span::numbered(&self.basis), [&self.stores.holding, &self.loads.holding]);
        let addresses = |bytes: &[u64]| {
            Vec::from_iter(bytes.iter().map(|&byte| place.tag(byte) % (1 << self.address_bits)))
        };
        let (lanes, warps) = stored.threads.split_at(lane_bits);
        let own =
            [&stored.registers, &loaded.registers, lanes, &stored.differences(&loaded.threads)];
        Span::of(&[&addresses(&own.concat())]).extend(&addresses(warps)).len() == warps.len()
    }
}

impl Pass {
    pub(super) fn access(&self) -> Access {
        match self.form {
            Form::Vector => Access::Vector { bytes: 1 << self.per_instruction },
            form => Access::Matrices {
                count: 1 << (self.per_instruction - WORD),
                is_transposed: form == Form::Transposed,
            },
        }
    }

    /// The byte whose address each bit of a thread gives. For matrices, that starts a row.
    pub(super) fn pointers(&self) -> Vec<u64> {
        let Holding { registers, threads } = &self.holding;
        let matrix = |bit: usize| if bit < self.per_instruction { registers[bit] } else { 0 };
        let rows = match self.form {
            Form::Vector => return threads.clone(),
            Form::Matrix => [threads[2], threads[3], threads[4]],
            Form::Transposed => [registers[1], threads[0], threads[1]],
        };
        [&rows[..], &[matrix(WORD), matrix(WORD + 1)], &threads[5..]].concat()
    }
}

impl Search<'_> {
    /// The lanes of a side that lie along a row, and everything else that it has.
    fn split(&self, side: usize, form: Form) -> [Vec<u64>; 2] {
        let Holding { registers, threads } = self.sides[side];
        let others = (0..threads.len()).filter(|&bit| form.lanes().all(|lane| lane != bit));
        let others = others.map(|bit| threads[bit]).chain(registers.iter().copied());
        [form.lanes().map(|lane| threads[lane]).collect(), others.collect()]
    }

    fn fits(&self, side: usize, form: Form) -> bool {
        let [along, others] = self.split(side, form);
        self.address_bits >= ROW && Span::of(&[&others]).extend(&along) == along
    }

    /// The row goes on for both sides while it can, and then for the `leader` alone.
    fn row(&self, forms: [Form; 2], leader: usize) -> Option<Row> {
        let (mut bytes, mut widths, mut taken) = (Vec::new(), [0; 2], Span::EMPTY);
        let (own, follower) = (&self.sides[leader].registers, 1 - leader);
        // Registers that are the other side's threads spare it selects.
        let preferred = [&intersection(&self.sides[follower].threads, own)[..], own].concat();
        for bit in 0..ROW.min(self.address_bits) {
            let lanes =
                [STORE, LOAD].map(|side| Some(self.sides[side].threads[forms[side].lane_at(bit)?]));
            let shared = match lanes {
                _ if widths[follower] < bit => None,
                [None, None] => taken.first_outside(&self.common),
                [store, load] => self.meeting.at(store.unwrap_or(0), load.unwrap_or(0)),
            };
            let Some(byte) = shared.or(lanes[leader]).or_else(|| taken.first_outside(&preferred))
            else {
                break;
            };
            widths[leader] += 1;
            widths[follower] += usize::from(shared.is_some());
            bytes.push(taken.insert(byte).then_some(byte)?);
        }
        while bytes.len() < WORD.min(self.address_bits) {
            bytes.push(taken.first_outside(&self.tile)?);
            taken.insert(*bytes.last()?);
        }
        let is_whole = |side: usize| forms[side] == Form::Vector || widths[side] == ROW;
        (is_whole(STORE) && is_whole(LOAD)).then_some(Row { bytes, widths })
    }

    /// No trip with this `row` has fewer instructions, if its loads fetch the whole tile.
    fn least(&self, forms: [Form; 2], row: &Row) -> usize {
        let stored = self.tile.len().saturating_sub(self.sides[STORE].threads.len());
        let count = |side: usize, bits: usize| {
            1 << bits.saturating_sub(if forms[side] == Form::Vector {
                row.widths[side]
            } else {
                ROW
            })
        };
        let barriers = (2 << (self.tile.len() - self.address_bits)) - 1;
        count(STORE, stored) + count(LOAD, self.sides[LOAD].registers.len()) + barriers
    }

    /// Completes the address, unless every way to do so has a bank conflict.
    fn around(&self, forms: [Form; 2], leader: usize, row: &Row) -> Option<Trip> {
        // A matrix instruction cannot reorder its row, so only its own lanes may move along that.
        let mut allowed = self.tile.clone();
        for side in [STORE, LOAD].into_iter().filter(|&side| forms[side] != Form::Vector) {
            let [along, mut others] = self.split(side, forms[side]);
            others.extend(Span::of(&[&along, &others]).extend(&self.tile));
            allowed = intersection(&allowed, &others);
        }
        let projection = Span::tagged(
            allowed.iter().map(|&byte| (byte, byte)).chain(row.bytes.iter().map(|&byte| (byte, 0))),
        );
        if !projection.contains_all(&self.tile) {
            return None;
        }
        // Threads come first: one that is off the rows and the rounds needs no selects.
        let [first, second] = [leader, 1 - leader].map(|side| self.sides[side]);
        let pool = [&first.threads[..], &second.threads, &first.registers, &second.registers];
        let pool = Vec::from_iter(pool.concat().into_iter().map(|byte| projection.tag(byte)));
        let pool = Span::of(&[&row.bytes]).extend(&pool);
        let inside = self.first_round(&row.bytes, &pool);
        let round = [&row.bytes[..], &inside].concat();
        let mut passes = [
            self.pass(STORE, forms[STORE], row, &round)?,
            self.pass(LOAD, forms[LOAD], row, &round)?,
        ];

        // No two bytes that a phase moves may be whole lines apart.
        let mut phases = [STORE, LOAD].map(|side| {
            let (pointers, width) = (passes[side].pointers(), row.widths[side].max(WORD));
            let lanes = self.gpu.phase(side == STORE, 8 << width);
            let lanes = Vec::from_iter(lanes.map(|lane| combination(&pointers, lane)));
            Span::of(&[&lanes, &row.bytes[..width.min(row.bytes.len())]])
        });
        let (wider, mut lines) =
            ([&inside[..], &intersection(&row.bytes, &allowed)].concat(), Vec::new());
        for _ in LINE..self.address_bits {
            lines.push(
                avoid_both(&mut phases, &inside).or_else(|| avoid_both(&mut phases, &wider))?,
            );
        }
        let mut taken = Span::of(&[&row.bytes, &lines]);
        let basis = [row.bytes.clone(), taken.extend(&inside), lines, taken.extend(&pool)].concat();

        // Each instruction starts at the start of its vector.
        let place = Span::numbered(&basis);
        for (side, pass) in passes.iter_mut().enumerate() {
            let within =
                (0..row.widths[side]).filter(|&bit| forms[side].lane_at(bit).is_none()).count();
            let Holding { registers, threads } = &mut pass.holding;
            for byte in registers[within..].iter_mut().chain(threads) {
                *byte ^= combination(&row.bytes[..within], place.tag(*byte));
            }
        }
        let [stores, loads] = passes;
        Some(Trip { stores, loads, basis, address_bits: self.address_bits })
    }

    /// What a round has besides the `row`. As far as it can, it leaves out only registers of both
    /// sides, so that every thread has a share of every round.
    fn first_round(&self, row: &[u64], pool: &[u64]) -> Vec<u64> {
        let count = self.address_bits - row.len();
        if count == pool.len() {
            return pool.to_vec();
        }
        let mut sides = self.sides.map(|side| Span::of(&[row, &side.registers]));
        let mut chosen = Vec::from_iter(core::iter::from_fn(|| avoid_both(&mut sides, pool)));
        chosen.extend(sides.iter_mut().flat_map(|side| side.extend(pool)));
        let chosen = &Span::of(&[row]).extend(&[&chosen, pool].concat())[..count];
        Span::of(&[row]).extend(&[&intersection(pool, chosen), chosen].concat())
    }

    fn pass(&self, side: usize, form: Form, row: &Row, round: &[u64]) -> Option<Pass> {
        let Holding { registers, mut threads } = self.sides[side].clone();
        let mut within = Vec::new();
        for (bit, &byte) in row.bytes[..row.widths[side]].iter().enumerate() {
            match form.lane_at(bit) {
                Some(lane) => threads[lane] = byte,
                None => within.push(byte),
            }
        }
        let mut taken = Span::of(&[&within]);
        let mut others = taken.extend(&intersection(&registers, round));
        let mut rounds = taken.extend(&registers);
        let (mut idle, mut across) = (0, Span::projection(round, &rounds));
        let lane_bits = self.gpu.lane_bits();
        for (bit, byte) in threads.iter_mut().enumerate() {
            *byte ^= across.tag(*byte);
            if !across.contains(*byte) && side == LOAD {
                // It loads in every round, and chooses afterwards.
                rounds.push(core::mem::take(byte));
                across = Span::projection(round, &rounds);
            } else if !across.contains(*byte) && form != Form::Vector && bit < lane_bits {
                return None;
            }
        }
        // Threads that hold the same bytes each store a part of them, while there are parts.
        let order = form
            .lanes()
            .chain((0..threads.len()).filter(|&bit| form.lanes().all(|lane| lane != bit)));
        let mut earlier = Vec::new();
        for bit in order.filter(|_| side == STORE) {
            let is_copy = |others: &[u64]| {
                Span::of(&[&within, others, &rounds, &earlier]).contains(threads[bit])
            };
            if is_copy(&others) {
                let must_store = form != Form::Vector && bit < lane_bits;
                let least = match form {
                    Form::Vector => 0,
                    _ if must_store => WORD,
                    _ => ROW,
                };
                match if within.len() + others.len() > least { others.pop() } else { None } {
                    Some(part) if is_copy(&others) => threads[bit] ^= part,
                    Some(_) => {}
                    None if must_store => return None,
                    None => (threads[bit], idle) = (0, idle | 1 << bit),
                }
            }
            earlier.push(threads[bit]);
        }
        let per_round = within.len() + others.len();
        let per_instruction = match form {
            Form::Vector => within.len(),
            _ if per_round < WORD => return None,
            _ => per_round.min(ROW),
        };
        let holding = Holding { registers: [within, others, rounds].concat(), threads };
        Some(Pass { form, holding, per_instruction, per_round, idle })
    }
}
