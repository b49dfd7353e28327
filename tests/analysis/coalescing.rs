use std::collections::BTreeSet;

use fastrand::Rng;
use layout_dsl::analysis::{GlobalMemory, Request, coalescing, global_requests};

use crate::banks::{are_whole, by_thread};
use crate::floor::assert_floors;
use crate::parse;
use crate::random::{self, Tile, pick};

#[test]
fn requests_and_their_sums_agree_with_counting_bytes() {
    let (mut rng, mut legal) = (Rng::with_seed(6), 0);
    for _ in 0..400 {
        let tile = Tile::new(&mut rng);
        let (access, bits) = (tile.access(&mut rng), tile.element_bits);
        let mut gmem = tile.padded(pick(&mut rng, &[0, 0, 1, 8, 8, 1000, -128]));
        if rng.u8(..4) == 0 {
            gmem = gmem.swizzled(random::swizzle(&mut rng), pick(&mut rng, &[0, 8])).unwrap();
        }
        let memory = GlobalMemory::new(
            pick(&mut rng, &[8, 32, 64]),
            pick(&mut rng, &[4, 32]),
            pick(&mut rng, &[32, 128]),
        );
        let case = format!("{gmem} {bits} {access:?} {memory:?}");
        let (threads, length) = (by_thread(&gmem, &access.tv), (access.bits / bits) as usize);
        let report = coalescing(&gmem, &access.tv, bits, access.bits, memory);
        assert_eq!(report.is_ok(), are_whole(&threads, length), "{case}");
        let Ok(report) = report else { continue };
        legal += 1;

        let requests: Vec<_> =
            global_requests(&gmem, &access.tv, bits, access.bits, memory).unwrap().collect();
        let warps: Vec<_> = threads.chunks(memory.lanes as usize).collect();
        assert_eq!(requests.len(), warps.len() * threads[0].len() / length, "{case}");
        for request in &requests {
            let starts = warps[request.warp as usize]
                .iter()
                .map(|values| values[request.value as usize] * i64::from(bits) / 8);
            let bytes: Vec<_> =
                starts.flat_map(|start| start..start + i64::from(access.bits / 8)).collect();
            let blocks = |size: u32| {
                bytes.iter().map(|byte| byte.div_euclid(size.into())).collect::<BTreeSet<_>>().len()
                    as u64
            };
            assert_eq!(
                [request.bytes_requested, request.sectors, request.lines],
                [1, memory.sector_bytes, memory.line_bytes].map(blocks),
                "{case}"
            );
        }
        let sum = |part: fn(&Request) -> u64| requests.iter().map(part).sum::<u64>();
        assert_eq!(
            [
                report.requests,
                report.sectors,
                report.lines,
                report.bytes_requested,
                report.bytes_moved
            ],
            [
                sum(|_| 1),
                sum(|r| r.sectors),
                sum(|r| r.lines),
                sum(|r| r.bytes_requested),
                sum(|r| r.bytes_moved)
            ],
            "{case}"
        );
        let worst = requests.iter().min_by(|a, b| a.efficiency().total_cmp(&b.efficiency()));
        assert_eq!(Some(&report.worst), worst, "{case}");
    }
    assert_floors([legal], [340]);
}

#[test]
fn a_huge_matrix_is_summed_from_one_period() {
    let (matrix, tv) = (parse("(1048576,1048576):(1,1048577)"), parse("(1048576,1048576)"));
    let report = coalescing(&matrix, &tv, 32, 32, GlobalMemory::NVIDIA).unwrap();
    // One column in eight starts on a sector, and the others' requests each touch a fifth.
    assert_eq!((report.requests, report.sectors), (1 << 35, (4 + 7 * 5) << 32));
}

#[test]
fn an_impossible_memory_is_refused() {
    for memory in [(0, 32, 128), (128, 32, 128), (32, 48, 128), (32, 64, 32)] {
        let memory = GlobalMemory::new(memory.0, memory.1, memory.2);
        let error = coalescing(&parse("32:1"), &parse("32:1"), 32, 32, memory).unwrap_err();
        assert!(error.to_string().contains("must all be powers of two"), "{error}");
    }
}
