//! Tensor memory as the PTX ISA describes it. It knows instructions by their text, and no layouts.

use std::collections::HashMap;

/// A lane, a column, and a bit of the column.
pub(crate) type Place = (usize, usize, usize);

fn split(address: usize) -> (usize, usize) {
    (address >> 16, address & 0xffff)
}

/// Where `tcgen05.mma` with `m` x `n` over `ctas` leaves one CTA's element, for the address of D.
pub(crate) fn result(
    shape: [usize; 2],
    ctas: usize,
    is_sparse: bool,
    address: usize,
    at: [usize; 2],
) -> Option<Place> {
    let ([m, n], [row, column], (lane, first)) = (shape, at, split(address));
    let (alignments, down, across): (&[_], _, _) = match (m, ctas, is_sparse) {
        (256, 2, _) | (128, 1, _) => (&[0], row, column),
        (128, 2, false) => (&[0], row + column / (n / 2) * 64, column % (n / 2)),
        _ => (&[0, 16], row / 16 * 32 + row % 16, column),
    };
    (alignments.contains(&lane) && first + across < 512).then_some((lane + down, first + across, 0))
}

/// What a `tcgen05.ld` or `tcgen05.st` pairs with one bit of a thread's registers, unless that is out
/// of its warp's reach.
pub(crate) fn register(
    text: &str,
    half_split: usize,
    address: usize,
    thread: usize,
    bit: usize,
) -> Option<Place> {
    let (t, r, (lane, first)) = (thread % 32, bit / 32, split(address));
    let shape = text.split('.').nth(4).unwrap();
    let (down, across) = match shape {
        "32x32b" => (t, r),
        "16x32bx2" => (t % 16, r),
        "16x64b" => (t / 4 + 8 * (t % 2), t / 2 % 2 + 2 * r),
        "16x128b" => (t / 4 + 8 * (r % 2), t % 4 + 4 * (r / 2)),
        "16x256b" => (t / 4 + 8 * (r / 2 % 2), r % 2 + 2 * (t % 4) + 8 * (r / 4)),
        _ => panic!("{text}"),
    };
    let (across, bit) = match text.contains("pack::16b") {
        true => (2 * across + bit % 32 / 16, bit % 16),
        false => (across, bit % 32),
    };
    let (lane, column) = (lane + down, first + across + half_split * (t / 16));
    (lane / 32 == thread / 32 % 4 && column < 512).then_some((lane, column, bit))
}

/// Runs a `tcgen05.cp`, and records for each byte written the address that it came from.
pub(crate) fn copy(
    text: &str,
    descriptor: u64,
    address: usize,
    memory: &mut HashMap<Place, usize>,
) {
    let field = |bit: u32| (descriptor >> bit & 0x3fff) as usize * 16;
    let (start, leading, stride) = (field(0), field(16), field(32));
    let span = [16, 0, 128, 0, 64, 0, 32][(descriptor >> 61) as usize];
    let (shape, (first_lane, first)) = (text.splitn(4, '.').nth(3).unwrap(), split(address));
    for warp in 0..4 {
        let (group, bytes) = match shape {
            "128x256b" => (warp, 32),
            "128x128b" => (warp, 16),
            "64x128b.warpx2::02_13" => (warp % 2, 16),
            "64x128b.warpx2::01_23" => (warp / 2, 16),
            "32x128b.warpx4" => (0, 16),
            _ => panic!("{text}"),
        };
        for (lane, byte) in (0..32).flat_map(|lane| (0..bytes).map(move |byte| (lane, byte))) {
            let row = 32 * group + lane;
            let along = if span == 16 { byte / 16 * leading + byte % 16 } else { byte };
            let from = start + row / 8 * stride + row % 8 * span + along;
            let place = (first_lane + 32 * warp + lane, first + byte / 4, byte % 4 * 8);
            let before = memory.insert(place, from ^ (from >> 3 & (span - 16)));
            assert_eq!(before, None, "{place:?} is written twice");
        }
    }
}

/// Where the threads of `warp` find the `index`th scale of a row, for a scale address and id.
pub(crate) fn scale(address: usize, id: usize, warp: usize, row: usize, index: usize) -> Place {
    (32 * warp + row % 32, split(address).1 + row / 32, 8 * (id + index))
}
