//! The hardware as the PTX ISA and the driver's manual describe it. It uses nothing of the library,
//! and counts addresses in bits.

/// The swizzles, by the bytes of a row and of the chunks that trade places within it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub(crate) row: i64,
    pub(crate) chunk: i64,
}

impl Pattern {
    /// In the order of `CUtensorMapSwizzle`.
    pub(crate) fn numbered(number: usize) -> Self {
        let (row, chunk) = [(16, 16), (32, 16), (64, 16), (128, 16), (128, 32)][number];
        Self { row, chunk }
    }

    /// Each line of 128 bytes has its chunks XORed with its number, as far as a row has chunks.
    fn apply(self, bit: i64) -> i64 {
        let line = bit / 8 / 128 % (self.row / self.chunk);
        bit ^ (line * self.chunk * 8)
    }
}

/// What an MMA instruction says of an operand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader {
    pub(crate) is_blackwell: bool,
    pub(crate) is_k_major: bool,
    pub(crate) bits: i64,
}

impl Reader {
    /// Where element (`mn`, `k`) is fetched from, unless the descriptor is malformed.
    pub(crate) fn fetch(self, descriptor: u64, mn: i64, k: i64) -> Option<i64> {
        let field = |low: u32, width: u32| (descriptor >> low) as i64 & ((1 << width) - 1);
        let [start, leading, stride] = [0, 16, 32].map(|low| field(low, 14) * 16 * 8);
        let pattern = Pattern::numbered(match (self.is_blackwell, field(46, 3)) {
            (false, 0) => [0, 3, 2, 1][field(62, 2) as usize],
            (true, 1) => [Some(0), Some(4), Some(3), None, Some(2), None, Some(1), None]
                [field(61, 3) as usize]?,
            _ => return None,
        });
        let (row, is_plain) = (pattern.row * 8, pattern.row == 16);
        let offset = if self.is_k_major {
            // Core matrices of 8 rows. A swizzled row holds all of K.
            let along = k * self.bits;
            let along = if is_plain { along / row * leading + along % row } else { along };
            mn / 8 * stride + mn % 8 * row + along
        } else {
            let (along, rows) = (mn * self.bits, if pattern.chunk == 32 { 4 } else { 8 });
            let (next_mn, next_k) = if is_plain { (stride, leading) } else { (leading, stride) };
            along / row * next_mn + along % row + k / rows * next_k + k % rows * row
        };
        let base = field(49, 3) * 128 * 8;
        Some(pattern.apply(start + offset + 8192 - base) + base - 8192)
    }
}

/// The arguments of `cuTensorMapEncodeTiled`.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) bits: i64,
    pub(crate) dims: Vec<i64>,
    pub(crate) strides: Vec<i64>,
    pub(crate) boxed: Vec<i64>,
    pub(crate) pattern: Pattern,
}

impl Map {
    /// The rules in `cuda.h`.
    pub(crate) fn is_accepted(&self) -> bool {
        let row = self.boxed[0] * self.bits;
        (1..=5).contains(&self.dims.len())
            && self.dims.iter().all(|dim| (1..=1 << 32).contains(dim))
            && self.strides.iter().all(|stride| stride % 16 == 0 && (0..1 << 40).contains(stride))
            && self.boxed.iter().all(|extent| (1..=256).contains(extent))
            && row % 128 == 0
            && (self.pattern.row == 16 || row <= self.pattern.row * 8)
            && (self.bits > 4 || self.dims[0] % 2 == 0)
    }

    /// For each value of the box at `coordinates`: its place in shared memory, and that in global
    /// memory unless it is out of bounds. None if the instruction faults.
    pub(crate) fn moves(
        &self,
        coordinates: &[i64],
        address: i64,
    ) -> Option<Vec<(i64, Option<i64>)>> {
        // Under a swizzle, a row takes the swizzle's whole width.
        let pitch = (self.boxed[0] * self.bits).max(self.pattern.row * 8);
        let one = |number: i64| {
            let (mut rest, mut global) = (number, Some(0));
            for (i, (extent, dim)) in self.boxed.iter().zip(&self.dims).enumerate() {
                let (at, stride) = (
                    coordinates[i] + rest % extent,
                    if i == 0 { self.bits } else { self.strides[i - 1] * 8 },
                );
                global = global.filter(|_| (0..*dim).contains(&at)).map(|sum| sum + at * stride);
                rest /= extent;
            }
            let dense = number / self.boxed[0] * pitch + number % self.boxed[0] * self.bits;
            (self.pattern.apply(address * 8 + dense), global)
        };
        (self.is_accepted() && address % 128 == 0)
            .then(|| (0..self.boxed.iter().product()).map(one).collect())
    }
}
