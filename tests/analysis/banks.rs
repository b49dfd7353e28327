use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use layout_dsl::analysis::{Access, Hardware, bank_conflicts, bank_phases, thread_vector_width};
use layout_dsl::{ErrorKind, Layout, Value};

use crate::floor::assert_floors;
use crate::random::{self, Tile, pick};
use crate::{eval, offsets, parse, vectors};

/// The phases as the vendors list them.
fn published(hardware: Hardware, bits: u32) -> Vec<Vec<usize>> {
    let consecutive = |lanes: usize, length| -> Vec<Vec<usize>> {
        (0..lanes).step_by(length).map(|first| (first..first + length).collect()).collect()
    };
    let in_fours = |phases: &[&[usize]]| -> Vec<Vec<usize>> {
        let lanes =
            |half, firsts: &[usize]| firsts.iter().flat_map(|f| half + f..half + f + 4).collect();
        [0, 32].into_iter().flat_map(|half| phases.iter().map(move |p| lanes(half, p))).collect()
    };
    match (hardware, bits) {
        (Hardware::Rdna3Read, 128) => {
            in_fours(&[&[0, 20], &[4, 16], &[8, 28], &[12, 24]])[..4].into()
        }
        (Hardware::Nvidia | Hardware::Rdna3Read | Hardware::Rdna4Read, _) => {
            consecutive(32, 1024 / bits.max(32) as usize)
        }
        (Hardware::Cdna3Read, 128) => in_fours(&[&[0, 20], &[4, 16], &[8, 28], &[12, 24]]),
        (Hardware::Cdna4Read, 128) => in_fours(&[&[0, 12, 20, 24], &[4, 8, 16, 28]]),
        (Hardware::Cdna4Read, _) => consecutive(64, 2048 / bits.max(32) as usize),
        _ => consecutive(64, 1024 / bits.max(32) as usize),
    }
}

/// Each thread's offsets.
pub(crate) fn by_thread(smem: &Layout, tv: &Layout) -> Vec<Vec<i64>> {
    let (table, indices, threads) = (offsets(smem), offsets(tv), tv.mode(0).unwrap().size());
    let own =
        |thread| indices.iter().skip(thread).step_by(threads).map(|&i| table[i as usize]).collect();
    (0..threads).map(own).collect()
}

pub(crate) fn are_whole(threads: &[Vec<i64>], length: usize) -> bool {
    threads.iter().flat_map(|values| values.chunks(length)).all(|vector| {
        vector[0] % length as i64 == 0
            && vector.iter().copied().eq(vector[0]..vector[0] + length as i64)
    })
}

/// Whether `kind` says truly where the threads' values are not whole vectors of `length`.
fn breaks_a_vector(threads: &[Vec<i64>], length: usize, kind: ErrorKind) -> bool {
    let (at, length) = (|thread, value| threads[thread as usize][value as usize], length as i64);
    match kind {
        ErrorKind::PartialVector { values, .. } => {
            values == threads[0].len() as i64 && values % length != 0
        }
        ErrorKind::MisalignedVector { thread, value, offset, .. } => {
            offset == at(thread, value) && value % length == 0 && offset % length != 0
        }
        ErrorKind::SplitVector { thread, value, offset, wanted } => {
            let in_place = at(thread, value - value % length) + value % length;
            (offset, wanted) == (at(thread, value), in_place) && offset != wanted
        }
        _ => false,
    }
}

/// The warp, value, degree, bank, lanes at that bank and colliding lanes of a phase.
type Found = (usize, usize, usize, usize, Vec<usize>, Vec<usize>);

/// Every phase, word by word, unless a vector is broken.
fn enumerate(smem: &Layout, element_bits: u32, access: &Access) -> Option<Vec<Found>> {
    let (threads, length) = (by_thread(smem, &access.tv), (access.bits / element_bits) as usize);
    if !are_whole(&threads, length) {
        return None;
    }
    let (phases, mut found) = (published(access.hardware, access.bits), Vec::new());
    for (warp, lanes) in threads.chunks(access.hardware.lanes()).enumerate() {
        for value in (0..lanes[0].len()).step_by(length) {
            for phase in &phases {
                let mut banks = BTreeMap::<usize, (BTreeSet<i64>, BTreeSet<usize>)>::new();
                for &lane in phase.iter().filter(|&&lane| lane < lanes.len()) {
                    let first = (lanes[lane][value] * i64::from(element_bits)).div_euclid(32);
                    for word in first..first + i64::from(access.bits.div_ceil(32)) {
                        let bank = word.rem_euclid(access.hardware.banks() as i64) as usize;
                        banks.entry(bank).or_default().0.insert(word);
                        banks.entry(bank).or_default().1.insert(lane);
                    }
                }
                let busy = banks.values().filter(|bank| bank.0.len() > 1);
                let colliding: BTreeSet<_> = busy.flat_map(|bank| bank.1.clone()).collect();
                if let Some((&bank, (words, at))) = banks.iter().rev().max_by_key(|b| b.1.0.len()) {
                    let (at, colliding) =
                        (at.iter().copied().collect(), colliding.into_iter().collect());
                    found.push((warp, value, words.len(), bank, at, colliding));
                }
            }
        }
    }
    Some(found)
}

#[test]
fn every_vector_passes() {
    let rows = vectors::rows("banks.tsv");
    assert!(!rows.is_empty());
    for row in rows {
        match format!("bank_conflicts({})", row[..5].join(", ")).parse::<Value>() {
            Ok(degree) => assert_eq!(degree.to_string(), row[5], "{row:?}"),
            Err(error) => {
                let [element_bits, bits] = [2, 3].map(|at| row[at].parse::<usize>().unwrap());
                let threads = by_thread(&parse(&row[0]), &parse(&row[1]));
                let is_true = breaks_a_vector(&threads, bits / element_bits, error.kind());
                assert!(row[5] == "error" && is_true, "{row:?}: {error}");
            }
        }
    }
}

#[test]
fn every_phase_agrees_with_enumeration() {
    let (mut rng, mut legal, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..700 {
        let tile = Tile::new(&mut rng);
        let mut access = tile.access(&mut rng);
        let mut smem = tile.padded(pick(&mut rng, &[0, 0, 0, 1, 4, 8, 8, -128]));
        if rng.bool() {
            smem =
                smem.swizzled(random::swizzle(&mut rng), pick(&mut rng, &[0, 0, 8, 24])).unwrap();
        }
        // Neither of these composes with the tile.
        match rng.u8(..10) {
            0 => access.tv = access.tv.swizzled("Sw<1,0,1>".parse().unwrap(), 0).unwrap(),
            1 if access.bits == tile.element_bits => access.tv = parse("(37,3):(3,5)"),
            _ => {}
        }
        let Access { tv, bits, hardware, .. } = access;
        let case = format!("{smem}, {tv}, {}, {bits}, {hardware}", tile.element_bits);
        let report = bank_conflicts(&smem, &tv, tile.element_bits, bits, hardware);
        let Some(expected) = enumerate(&smem, tile.element_bits, &access) else {
            let (error, length) = (report.unwrap_err(), (bits / tile.element_bits) as usize);
            assert!(
                breaks_a_vector(&by_thread(&smem, &tv), length, error.kind()),
                "{case}: {error}"
            );
            refused += 1;
            continue;
        };
        legal += 1;
        let phases: Vec<_> =
            bank_phases(&smem, &tv, tile.element_bits, bits, hardware).unwrap().collect();
        let found = phases.iter().map(|p| {
            (
                p.warp,
                p.value,
                p.degree,
                p.bank,
                p.at_bank.iter().collect(),
                p.colliding.iter().collect(),
            )
        });
        assert_eq!(found.collect::<Vec<Found>>(), expected, "{case}");
        let report = report.unwrap();
        assert_eq!(Some(&report.worst), phases.iter().rev().max_by_key(|p| p.degree), "{case}");

        let threads = by_thread(&smem, &tv);
        let width = (0..12).map(|n| 1 << n).take_while(|&n| are_whole(&threads, n)).last().unwrap();
        assert_eq!(thread_vector_width(&smem, &tv), Ok(width), "{case}");
        assert_eq!(
            report.widest_access_bits,
            (width as u32 * tile.element_bits).min(128),
            "{case}"
        );
    }
    assert_floors([legal, refused], [550, 140]);
}

#[test]
fn huge_patterns_are_decided_by_one_period() {
    let tv = "((32,1048576),(4,1024)):((1,32),(33554432,134217728))";
    for (smem, degree) in [
        ("(33554432,4096):(4096,1)", "8"),
        ("(33554432,4096):(4100,1)", "1"),
        ("Sw<3,2,10> o (33554432,4096):(4096,1)", "1"),
        ("Sw<1,2,3> o (33554432,4096):(4112,1)", "2"),
    ] {
        assert_eq!(
            eval(&format!("bank_conflicts({smem}, {tv}, 32, 128, nvidia)")),
            degree,
            "{smem}"
        );
    }
}

#[test]
fn refusals_name_their_cause() {
    for (operands, cause) in [
        (
            "(32,32):(33,1), (32,4):(1,32), 32, 128, nvidia",
            "at coordinate (1,0), value 0 of thread 1 starts a vector at offset 33, which is not a multiple of its length 4; use a narrower access",
        ),
        (
            "(32,32):(32,1), (32,4):(32,1), 32, 128, nvidia",
            "at coordinate (1,0), value 1 of thread 0 lies at offset 32, but its vector needs it at 1; use a narrower access",
        ),
        (
            "64:1, (32,4):(4,1), 32, 32, nvidia",
            "the threads reach the 1-D coordinate 127, outside a tile of 64 elements",
        ),
        (
            "96:1, (32,3):(3,1), 32, 64, nvidia",
            "an access moves 2 values, which does not divide each thread's count of 3",
        ),
        (
            "64:1, 32:1, 32, 96, nvidia",
            "no access is 96 bits wide; the widths are the powers of two from 8 to 128 bits",
        ),
        ("64:1, 32:1, 6, 32, nvidia", "an access of 32 bits is no whole number of 6-bit elements"),
        (
            "64:1, 32:1, 32, 32, cdna3-write",
            "the phases of `cdna3_write` are published for 128 bits only, not for 32",
        ),
        (
            "Sw<3,4,3> o smem_ptr[16b] o 64:1, 32:1, 32, 32, nvidia",
            "the layout says smem_ptr[16b], but the elements are given as 32 bits",
        ),
        (
            "64:1, 32:1, 32, 32, rdna",
            "expected the hardware: nvidia, cdna3_read, cdna3_write, cdna4_read, rdna3_read or rdna4_read, found `rdna`",
        ),
    ] {
        let message = eval(&format!("bank_conflicts({operands})"));
        assert!(message.ends_with(cause), "{message}");
    }
}
