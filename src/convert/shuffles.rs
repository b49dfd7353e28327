//! A conversion within each warp. In each round every lane offers one word and takes one.

use std::prelude::rust_2024::*;

use super::holding::{Holding, Meeting, WORD};
use super::span::{Span, combination, intersection, numbers, untagged};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shuffles {
    /// The bases of threads under which all lanes offer the same register.
    pub(super) sent: Vec<u64>,
    /// The first `packed` registers share a word, and the others number the rounds.
    pub(super) received: Holding,
    pub(super) packed: usize,
    /// The thread that each bit of a thread reads from, and the lane that each bit of a round adds.
    pub(super) from_threads: Vec<u64>,
    pub(super) from_rounds: Vec<u64>,
}

impl Shuffles {
    /// The `source` must cover the `target` within each warp.
    pub(super) fn new(source: &Holding, target: &Holding, lane_bits: usize) -> Self {
        let (offering, taking) = (&source.threads[..lane_bits], &target.threads[..lane_bits]);
        let mut registers = target.registers.clone();
        let meeting = Meeting::new(&registers, &source.registers);
        let units = Vec::from_iter((0..lane_bits).map(|bit| 1 << bit));

        // Pairs of a lane that takes and the lane that it reads, on a basis of the former.
        let keeps_lanes = taking.iter().zip(offering).all(|(&a, &b)| meeting.at(a, b).is_some());
        let pairs = match keeps_lanes {
            true => units.iter().map(|&lane| (lane, lane)).collect(),
            false => pair_lanes(source, &mut registers, taking, &units),
        };
        let meeting = Meeting::new(&registers, &source.registers);
        let passed = Vec::from_iter(pairs.iter().map(|&(to, from)| match from {
            0 => 0,
            _ => meeting.at(combination(taking, to), combination(offering, from)).unwrap_or(0),
        }));
        let on_units = |span: Span| Vec::from_iter(units.iter().map(|&lane| span.tag(lane)));
        let senders = pairs.iter().map(|pair| pair.1).zip(passed.iter().copied());
        let others = units.iter().copied().zip(offering.iter().copied());
        let mut sent = on_units(Span::tagged(senders.chain(others)));
        let mut threads = on_units(Span::tagged(pairs.iter().map(|pair| pair.0).zip(passed)));
        let mut from_threads = on_units(Span::tagged(pairs));

        let lane_of = Span::tagged(untagged(&source.registers).chain(numbers(&sent)));
        for bit in lane_bits..source.threads.len() {
            let (own, wanted) = (source.threads[bit], target.threads[bit]);
            let wanted = meeting.at(wanted, own).unwrap_or(wanted);
            let lane = lane_of.tag(wanted ^ own);
            sent.push(wanted ^ combination(&sent, lane));
            threads.push(wanted);
            from_threads.push(1 << bit | lane);
        }

        let mut word = intersection(&registers, &source.registers);
        word.truncate(WORD);
        let rounds = Span::of(&[&word]).extend(&registers);
        let from_rounds = rounds.iter().map(|&round| lane_of.tag(round)).collect();
        let (packed, registers) = (word.len(), [word, rounds].concat());
        Self { sent, received: Holding { registers, threads }, packed, from_threads, from_rounds }
    }

    /// Whether a round that adds no lane leaves every word where it is.
    pub(super) fn keeps_lanes(&self) -> bool {
        numbers(&self.from_threads).all(|(from, own)| from == own)
    }

    pub(super) fn count(&self) -> usize {
        let rounds = 1 << self.from_rounds.len();
        let idle = rounds >> Span::basis(&self.from_rounds).len();
        if self.keeps_lanes() { rounds - idle } else { rounds }
    }
}

/// Two lanes may read the same one only if they take the same word. Where too few lanes hold what
/// is wanted, all take all of it into further `registers`, and choose afterwards.
fn pair_lanes(
    source: &Holding,
    registers: &mut Vec<u64>,
    taking: &[u64],
    units: &[u64],
) -> Vec<(u64, u64)> {
    let (offering, either) =
        (&source.threads[..units.len()], [&source.registers[..], registers].concat());
    let lanes_within = |lanes: &[u64], space: &[u64]| {
        let earlier = Span::tagged(untagged(space).chain(numbers(lanes)));
        let idle = numbers(lanes).map(|(column, lane)| lane ^ earlier.tag(column));
        Vec::from_iter(idle.filter(|&lane| lane != 0))
    };
    let alike = lanes_within(taking, registers);
    let (mut paired, mut spare) =
        (Span::of(&[&alike]), lanes_within(offering, &either).into_iter());
    let mut pairs = Vec::from_iter(untagged(&alike));
    for lane in paired.extend(&lanes_within(taking, &either)) {
        let from = spare.next();
        registers.extend(from.is_none().then(|| combination(taking, lane)));
        pairs.push((lane, from.unwrap_or(0)));
    }
    let lane_of = Span::tagged(untagged(&either).chain(numbers(offering)));
    let rest = paired.extend(units).into_iter();
    pairs.extend(rest.map(|lane| (lane, lane_of.tag(combination(taking, lane)))));
    pairs
}
