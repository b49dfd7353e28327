//! Unrolls the stages of a plan into steps.

use std::collections::HashMap;
use std::prelude::rust_2024::*;

use super::holding::{Holding, WORD};
use super::shuffles::Shuffles;
use super::span::{Span, combination, numbers, untagged};
use super::stage::{Fold, Stage};
use super::trip::{Pass, Trip};
use super::{PerThread, Planner, Program, Step, Word};

struct Writer {
    steps: Vec<Step>,
    words: usize,
    /// What the latest stage left, and the word and place of each of its registers.
    held: Holding,
    bytes: Vec<(Word, u8)>,
}

/// Reads what is held as if the threads had other bases. Where that changes which register a thread
/// needs, it selects, with one level for each independent change.
struct View {
    registers: Span,
    /// The registers that each level exchanges, by XOR, and the threads in which it does.
    levels: Vec<(usize, PerThread)>,
    known: HashMap<(usize, Vec<usize>), Word>,
}

pub(super) fn unroll(
    planner: Planner,
    source: Holding,
    stages: &[Stage],
    ending: &Holding,
) -> Program {
    let inputs = source.words();
    let mut writer =
        Writer { steps: Vec::new(), words: inputs, held: source.clone(), bytes: Vec::new() };
    writer.hold(&source, WORD, 0..inputs);
    for stage in stages {
        match stage {
            Stage::Shuffles(shuffles) => writer.shuffle(shuffles),
            Stage::Trip(trip) => {
                let gpu = planner.gpu;
                writer.travel(trip, gpu.is_nvidia() && trip.is_within_warps(gpu.lane_bits()));
            }
            Stage::Fold(fold) => writer.fold(fold, if planner.element_bits == 64 { 2 } else { 1 }),
        }
    }
    let outputs = writer.words(&mut writer.view(&ending.threads), &ending.registers, 0);
    Program { inputs, steps: writer.steps, outputs }
}

fn per_thread(first: u64, columns: impl IntoIterator<Item = u64>) -> PerThread {
    PerThread { first, columns: columns.into_iter().collect() }
}

/// Every XOR of the `columns`, in the order of their numbers.
fn all(columns: &[u64]) -> impl Iterator<Item = u64> {
    (0..1 << columns.len()).map(|index| combination(columns, index))
}

impl Writer {
    /// Adds a step that gives `count` words.
    fn push(&mut self, step: Step, count: usize) -> core::ops::Range<Word> {
        self.steps.push(step);
        self.words += count;
        self.words - count..self.words
    }

    /// From now on the threads have `held`, in `words` that each have `packed` bits of its registers.
    fn hold(&mut self, held: &Holding, packed: usize, words: impl IntoIterator<Item = Word>) {
        let places = 0..1 << packed.min(WORD);
        self.bytes = words
            .into_iter()
            .flat_map(|word| places.clone().map(move |place| (word, place)))
            .collect();
        self.held = held.clone();
    }

    fn view(&self, threads: &[u64]) -> View {
        let registers = Span::numbered(&self.held.registers);
        let changes = Vec::from_iter(
            self.held.differences(threads).into_iter().map(|byte| registers.tag(byte)),
        );
        let basis = Span::basis(&changes);
        let parts = Span::numbered(&basis);
        let level = |(change, bit): (u64, u64)| {
            (
                change as usize,
                per_thread(0, changes.iter().map(|&own| u64::from(parts.tag(own) & bit != 0))),
            )
        };
        View { levels: numbers(&basis).map(level).collect(), registers, known: HashMap::new() }
    }

    /// The words with the bytes that `registers` reach from `first`.
    fn words(&mut self, view: &mut View, registers: &[u64], first: u64) -> Vec<Word> {
        let all =
            Vec::from_iter(all(registers).map(|byte| view.registers.tag(first ^ byte) as usize));
        all.chunks(4).map(|registers| self.word(view, view.levels.len(), registers)).collect()
    }

    fn word(&mut self, view: &mut View, levels: usize, registers: &[usize]) -> Word {
        let key = (levels, registers.to_vec());
        if let Some(&word) = view.known.get(&key) {
            return word;
        }
        let word = if let Some(level) = levels.checked_sub(1) {
            let (change, choice) = view.levels[level].clone();
            let exchanged = Vec::from_iter(registers.iter().map(|register| register ^ change));
            let words = [registers, &exchanged].map(|registers| self.word(view, level, registers));
            self.push(Step::Select { choice, words }, 1).start
        } else {
            let bytes: [_; 4] =
                core::array::from_fn(|place| self.bytes[registers[place % registers.len()]]);
            match (0..registers.len()).all(|place| bytes[place] == (bytes[0].0, place as u8)) {
                true => bytes[0].0,
                false => self.push(Step::Permute { bytes }, 1).start,
            }
        };
        view.known.insert(key, word);
        word
    }

    fn shuffle(&mut self, shuffles: &Shuffles) {
        let Shuffles { sent, received, packed, from_threads, from_rounds } = shuffles;
        let ((within, rounds), mut view) = (received.registers.split_at(*packed), self.view(sent));
        let mut words = Vec::new();
        for (round, lane) in all(rounds).zip(all(from_rounds)) {
            let word = self.words(&mut view, within, round ^ combination(sent, lane))[0];
            let from = per_thread(lane, from_threads.iter().copied());
            let stays = lane == 0 && shuffles.keeps_lanes();
            words.push(if stays { word } else { self.push(Step::Shuffle { word, from }, 1).start });
        }
        self.hold(received, *packed, words);
    }

    fn travel(&mut self, trip: &Trip, is_for_warp: bool) {
        let (Trip { stores, loads, address_bits, .. }, place) = (trip, Span::numbered(&trip.basis));
        let (address, round_of) =
            (|byte| place.tag(byte) % (1 << address_bits), |byte| place.tag(byte) >> address_bits);
        let parts = |pass: &Pass| {
            let (own, rounds) = pass.holding.registers.split_at(pass.per_round);
            let (within, others) = own.split_at(pass.per_instruction);
            [
                within.to_vec(),
                others.to_vec(),
                rounds.to_vec(),
                pass.pointers().into_iter().map(address).collect(),
            ]
        };
        let ([within, stored, store_rounds, to], [_, loaded, load_rounds, from]) =
            (parts(stores), parts(loads));
        // A thread stores in a round if that is its own, but for what its registers can reach.
        let threads = Vec::from_iter(stores.holding.threads.iter().map(|&byte| round_of(byte)));
        let by_registers = store_rounds.iter().map(|&byte| (round_of(byte), byte));
        let register_for = Span::tagged(by_registers.chain(untagged(&threads)));
        let idle_from = trip.basis.len() - address_bits;
        let skips = Vec::from_iter(
            numbers(&threads).map(|(round, bit)| round | (stores.idle & bit) << idle_from),
        );

        let (mut view, mut words) = (self.view(&stores.holding.threads), Vec::new());
        for (number, round) in all(&load_rounds).enumerate() {
            if number > 0 {
                self.push(Step::Barrier { is_for_warp }, 0);
            }
            let first = register_for.tag(round_of(round));
            for byte in all(&stored).map(|byte| byte ^ first) {
                let words = self.words(&mut view, &within, byte);
                let (address, skip) = (
                    per_thread(address(byte), to.clone()),
                    per_thread(round_of(round ^ first), skips.clone()),
                );
                self.push(Step::Store { access: stores.access(), address, words, skip }, 0);
            }
            self.push(Step::Barrier { is_for_warp }, 0);
            for byte in all(&loaded) {
                let (access, address) =
                    (loads.access(), per_thread(address(byte ^ round), from.clone()));
                words.extend(self.push(Step::Load { access, address }, access.words()));
            }
        }
        self.hold(&loads.holding, loads.per_instruction, words);
    }

    /// An element is within so many words, its `width`.
    fn fold(&mut self, Fold { kept, partner, lane, result }: &Fold, width: usize) {
        let mut view = self.view(&kept.threads);
        let [own, mut others] =
            [0, *partner].map(|first| self.words(&mut view, &kept.registers, first));
        for word in others.iter_mut().filter(|_| *lane != 0) {
            let from = per_thread(*lane, numbers(&kept.threads).map(|(_, bit)| bit));
            *word = self.push(Step::Shuffle { word: *word, from }, 1).start;
        }
        let mut words = Vec::new();
        for (left, right) in own.chunks(width).zip(others.chunks(width)) {
            words
                .extend(self.push(Step::Combine { left: left.into(), right: right.into() }, width));
        }
        self.hold(result, WORD, words);
    }
}
