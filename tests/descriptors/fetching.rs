//! Each element is fetched from where its layout says.

use fastrand::Rng;
use layout_dsl::Layout;
use layout_dsl::hardware::Architecture::{Sm90, Sm100};
use layout_dsl::hardware::{
    Descriptors, HardwareError, Major, MatrixDescriptor, OperandFormat, SwizzleMode,
};

use crate::model::Reader;
use crate::{cases, layout};

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) tile: Layout,
    pub(crate) format: OperandFormat,
    pub(crate) rows: usize,
    pub(crate) address: u32,
}

impl Case {
    /// A tile of atoms in any order, with gaps, and now and then with a stride or an address amiss.
    fn random(rng: &mut Rng) -> Self {
        let (architecture, major) =
            ([Sm90, Sm100][rng.usize(..2)], [Major::K, Major::Mn][rng.usize(..2)]);
        let bits = [4, 8, 16, 16, 16, 32][rng.usize(..6)];
        let (swizzle, span, group) = match (major, bits) {
            (Major::Mn, 32) => ("2,5,2", 128, 4),
            _ => [("0,4,3", 16, 8), ("1,4,3", 32, 8), ("2,4,3", 64, 8), ("3,4,3", 128, 8)]
                [rng.usize(..4)],
        };
        let (row, depth, rows) = (span * 8 / bits, 256 / bits, 8 << rng.u32(..4));
        let (mut extents, mut strides) = ([group, 1, row, 1, rng.i64(1..3)], [row, 0, 1, 0, 0]);
        if major == Major::Mn {
            extents.swap(0, 2);
            strides.swap(0, 2);
        }
        extents[1] = (rows / extents[0]).max(1) * rng.i64(1..3);
        extents[3] = (depth / extents[2]).max(1) * rng.i64(1..3);
        let (mut order, mut next) = ([1, 3, 4], group * row);
        rng.shuffle(&mut order);
        for leaf in order {
            strides[leaf] = next;
            next = next * extents[leaf] + group * row * rng.i64(0..2);
        }
        if rng.u8(..4) == 0 {
            strides[rng.usize(..5)] += [1, -1, 128 / bits, row, 1024 / bits][rng.usize(..5)];
        }
        let address = rng.u32(..64) * 1024 + if rng.u8(..6) == 0 { rng.u32(..64) * 8 } else { 0 };
        let ([a, b, c, d, e], [p, q, r, s, t]) = (extents, strides);
        let tile = format!(
            "Sw<{swizzle}> o smem_ptr[{bits}b] o (({a},{b}),({c},{d}),{e}):(({p},{q}),({r},{s}),{t})"
        );
        let format = OperandFormat::new(architecture, major, bits as u32);
        Self { tile: layout(&tile), format, rows: rows as usize, address }
    }

    fn descriptors(&self) -> Result<Descriptors, HardwareError> {
        Descriptors::new(&self.tile, self.format, self.rows, self.address)
    }

    /// Whether `descriptor` makes instruction `[m, k, stage]` fetch its part of the tile.
    pub(crate) fn fetches(&self, descriptor: u64, [m, k, stage]: [usize; 3]) -> bool {
        let (bits, depth) =
            (i64::from(self.format.element_bits), 256 / self.format.element_bits as usize);
        let (is_blackwell, is_k_major) =
            (self.format.architecture == Sm100, self.format.major == Major::K);
        let (reader, plain) = (Reader { is_blackwell, is_k_major, bits }, self.tile.unswizzled());
        let [rows, columns] = [0, 1].map(|mode| plain.mode(mode).unwrap());
        let start = plain.mode(2).map_or(0, |stages| stages.signed_at_index(stage))
            + self.tile.swizzle_offset()
            + i64::from(self.address) * 8 / bits;
        let columns = Vec::from_iter((0..depth).map(|c| columns.signed_at_index(k * depth + c)));
        (0..self.rows).all(|r| {
            let start = start + rows.signed_at_index(m * self.rows + r);
            (0..).zip(&columns).all(|(c, offset)| {
                reader.fetch(descriptor, r as i64, c)
                    == Some(self.tile.element_swizzle().apply(start + offset) * bits)
            })
        })
    }

    fn assert_fetched(&self, all: &Descriptors) {
        let counts = [0, 1, 2].map(|mode| all.steps().mode(mode).map_or(1, |mode| mode.size()));
        assert_eq!(
            counts.iter().product::<usize>() * self.rows * 256,
            self.tile.size() * self.format.element_bits as usize
        );
        for index in 0..all.steps().size() {
            let at =
                [index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]];
            let bits = all.first().bits() + all.steps().at_index(index) as u64;
            assert!(self.fetches(bits, at), "{self:?} at {at:?}");
            assert!(all.steps().rank() != 3 || all.at(at).unwrap().bits() == bits);
        }
    }
}

#[test]
fn every_instruction_fetches_its_part_or_the_tile_is_refused_with_one_that_does() {
    let (mut accepted, mut mended) = (0, 0);
    for seed in 0..cases() {
        let case = Case::random(&mut Rng::with_seed(seed));
        match case.descriptors() {
            Ok(all) => {
                case.assert_fetched(&all);
                accepted += 1;
            }
            Err(HardwareError::Tile(error)) => {
                let Some(tile) = error.nearest() else { continue };
                let (mut format, major) = (case.format, Major::of(&tile));
                format.major = major;
                let least = if (major, format.element_bits) == (Major::Mn, 8) { 16 } else { 8 };
                let nearest = Case { tile, format, rows: case.rows.max(least), address: 0 };
                nearest.assert_fetched(&nearest.descriptors().unwrap());
                mended += 1;
            }
            Err(error) => panic!("{case:?}: {error}"),
        }
    }
    assert!(
        accepted * 3 > cases() && mended * 10 > cases(),
        "{accepted} accepted, {mended} mended"
    );
}

#[test]
fn a_wrong_field_fetches_other_elements() {
    let mut planted = [0; 5];
    for seed in 0..cases() {
        let case = Case::random(&mut Rng::with_seed(seed));
        let Ok(first) = case.descriptors().map(|all| all.first()) else { continue };
        let is_swizzled = first.swizzle_mode() != SwizzleMode::None;
        let uses_leading =
            first.leading_offset() != 0 && !(is_swizzled && case.format.major == Major::K);
        let fields = [
            (0, true),
            (16, uses_leading),
            (32, first.stride_offset() != 0),
            (49, is_swizzled),
            (62, true),
        ];
        for (count, (bit, is_used)) in planted.iter_mut().zip(fields) {
            assert_eq!(
                case.fetches(first.bits() ^ 1 << bit, [0; 3]),
                !is_used,
                "{case:?}, bit {bit}"
            );
            *count += u64::from(is_used);
        }
    }
    assert!(planted.iter().all(|&count| count * 40 > cases()), "{planted:?}");
}

#[test]
fn any_descriptor_reads_back_as_the_layout_that_it_fetches() {
    let mut read = 0;
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let Case { format, rows, .. } = Case::random(rng);
        let fixed = if format.architecture == Sm100 { 1 << 46 | rng.u64(..2) << 61 } else { 0 };
        let bits = rng.u64(..) & 0xc00e_00ff_00ff_0fff | 0x1000 | fixed;
        let descriptor = MatrixDescriptor::from_bits(format.architecture, bits);
        let Ok((tile, address)) =
            descriptor.and_then(|own| own.layout(format.major, format.element_bits, rows))
        else {
            continue;
        };
        let reader = Reader {
            is_blackwell: format.architecture == Sm100,
            is_k_major: format.major == Major::K,
            bits: format.element_bits.into(),
        };
        for (index, offset) in tile.offsets().unwrap().enumerate() {
            let fetched = reader.fetch(bits, (index % rows) as i64, (index / rows) as i64);
            assert_eq!(fetched, Some(address * 8 + offset * reader.bits), "{bits:x} as {tile}");
        }
        read += 1;
    }
    assert!(read * 3 > cases(), "{read}");
}
