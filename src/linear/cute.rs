//! From CuTe's layouts and maps, and back.

use layout_core::analysis::Subject;
use layout_core::{Stage, each, tri};

use super::layout::bit_length;
use super::{Axes, Axis, LinearLayout};
use crate::limits::{MAX_LEAVES, MAX_LINEAR_BITS};
use crate::{Error, IntTuple, Layout, Map};

impl LinearLayout {
    /// The same function, from a dimension for each mode to `offset`. Triton's shared layouts are
    /// the [`inverse`](Self::inverse) of this.
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let tile = "Sw<2,0,2> o (4,4):(4,1)".parse()?;
    /// let linear = LinearLayout::from_layout(&tile)?;
    /// assert_eq!(linear.to_string(), "dim0=[[5],[10]];dim1=[[1],[2]]->(offset=16)");
    /// assert_eq!(linear.to_layout()?, tile);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not linear: an extent is no power of two, strides carry when they are added, or the
    /// first offset is not 0. Also on negative or coordinate strides.
    #[inline]
    pub const fn from_layout(layout: &Layout) -> Result<Self, Error> {
        Self::from_map(&Map::new(layout))
    }

    /// [`from_layout`](Self::from_layout) for any number of swizzles, outer layouts and XOR strides.
    ///
    /// # Errors
    /// As there, for each of its stages.
    #[inline]
    pub const fn from_map(map: &Map) -> Result<Self, Error> {
        let whole = tri!(Self::of_indices(Subject(&"linear", map)));
        whole.reshape(tri!(Axes::of_shape(&map.innermost().shape())), whole.outputs)
    }

    /// The layout in registers of a thread-value layout `tv` over a tile of this `shape`, with so
    /// many `lanes` to a warp. Threads that are too few for a warp all become lanes.
    ///
    /// # Errors
    /// As for [`from_map`](Self::from_map), unless `tv` has two modes, or if it leaves the tile.
    #[inline]
    pub const fn from_thread_values(tv: &Map, shape: &IntTuple, lanes: u64) -> Result<Self, Error> {
        let (whole, outputs) = (tri!(Self::from_map(tv)), tri!(Axes::of_shape(shape)));
        if whole.inputs.count() != 2 {
            refuse!(WrongOperand {
                expected: "the two modes (thread, value)",
                found: "another rank"
            });
        }
        let lane_bits = tri!(Axes::NONE.and(Axis::Lane, lanes)).total_bits() as usize;
        let inputs = tri!(Axes::new(&[(Axis::Register, 1), (Axis::Lane, 1), (Axis::Warp, 1)]));
        let (mut layout, threads) =
            (Self::zero(inputs, outputs), whole.inputs.bits(Axis::Dim(0)) as usize);
        each!(bit in 0, whole.len() => {
            if whole.columns[bit] >= outputs.size() {
                refuse!(OutsideTile { index: whole.columns[bit] as i64, size: outputs.size() as i64 });
            }
            let input = if bit >= threads { Axis::Register } else if bit < lane_bits { Axis::Lane } else { Axis::Warp };
            tri!(layout.push_column(input, whole.columns[bit]));
        });
        Ok(layout)
    }

    /// The same function with a mode for each input, and the [index](Axes) of the outputs as its
    /// value. It [is a layout](Map::as_layout) if any plain or swizzled one is that function, and
    /// else has XOR strides. Tensors, pictures, analyses and the emitter take it.
    ///
    /// # Errors
    /// Past the [limits](crate::limits) of a layout.
    #[inline]
    pub const fn to_map(&self) -> Result<Map, Error> {
        let (mut extents, mut rank) = ([1; MAX_LEAVES], 0);
        while let Some(input) = self.inputs.get(rank) {
            (extents[rank], rank) = (tri!(signed(self.inputs.extent(input))), rank + 1);
        }
        let shape = if rank > 1 {
            tri!(IntTuple::flat(extents.split_at(rank).0))
        } else {
            IntTuple::int(extents[0])
        };
        Map::from_columns(self.columns(), &shape)
    }

    /// [`to_map`](Self::to_map) as a plain layout, or else with the swizzle of the fewest bits.
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub const fn to_layout(&self) -> Result<Layout, Error> {
        match tri!(self.to_map()).as_layout() {
            Some(layout) => Ok(*layout),
            None => refuse!("to_layout", NoLayoutForMatrix),
        }
    }

    /// The thread-value layout of a layout in registers: from (thread, value) to the 1-D coordinate
    /// of the tensor. Threads count through the lanes, then the warps, then the blocks.
    ///
    /// # Errors
    /// If it has another input, or as for [`to_map`](Self::to_map).
    #[inline]
    pub const fn to_thread_values(&self) -> Result<Map, Error> {
        if !self.is_distributed() {
            refuse!(WrongOperand {
                expected: "a layout from register, lane, warp and block",
                found: "another input"
            });
        }
        let (values, mut columns) = (self.inputs.bits(Axis::Register) as usize, self.columns);
        each!(bit in 0, self.len() => { columns[bit] = self.columns[(bit + values) % self.len()] });
        let extents = [tri!(signed(1 << (self.len() - values))), tri!(signed(1 << values))];
        Map::from_columns(columns.split_at(self.len()).0, &tri!(IntTuple::flat(&extents)))
    }

    /// The form that CuTe gives a layout of its kind: the [thread-value](Self::to_thread_values)
    /// layout of one in registers, and for one in shared memory the tile, from each coordinate to
    /// its offset within its block. Any other is [`to_map`](Self::to_map).
    ///
    /// ```
    /// # use layout_dsl::LinearLayout;
    /// let shared: LinearLayout = "offset=[[0,1],[0,2],[1,1],[2,2]]".parse()?;
    /// assert_eq!(shared.to_cute()?.to_string(), "Sw<2,0,2> o 0 o (4,4):(4,1)");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an element of a tile has no offset, or as for [`to_map`](Self::to_map).
    #[inline]
    pub const fn to_cute(&self) -> Result<Map, Error> {
        if self.is_distributed() {
            return self.to_thread_values();
        }
        if !self.is_shared() {
            return self.to_map();
        }
        if !self.is_surjective() {
            return Err(self.not_invertible());
        }
        let mut tile = self.pseudo_inverse();
        each!(bit in 0, tile.len() => { tile.columns[bit] = self.inputs.value(tile.columns[bit], Axis::Offset) });
        tile.to_map()
    }

    /// Whether it is a layout in shared memory: it has the input `offset`, and no other but `block`.
    #[inline]
    pub const fn is_shared(&self) -> bool {
        self.inputs.contains(Axis::Offset)
            && self.inputs.count() == 1 + self.inputs.contains(Axis::Block) as usize
    }

    /// Whether it is a layout in registers: it has no inputs but `register`, `lane`, `warp` and `block`.
    #[inline]
    pub const fn is_distributed(&self) -> bool {
        let mut number = 0;
        while let Some(Axis::Register | Axis::Lane | Axis::Warp | Axis::Block) =
            self.inputs.get(number)
        {
            number += 1;
        }
        number == self.inputs.count()
    }

    /// The function of the 1-D coordinate, from `dim0` to `offset`.
    #[inline]
    pub(crate) const fn of_indices(subject: Subject<'_>) -> Result<Self, Error> {
        match Self::through_stages(subject.1) {
            Err(error) => Err(subject.refuse(error.kind())),
            layout => layout,
        }
    }

    #[inline]
    const fn through_stages(map: &Map) -> Result<Self, Error> {
        let (innermost, mut number, mut all) = (map.innermost(), 0, 0);
        tri!(map.bounds());
        while let Some(leaf) = innermost.leaf(number) {
            tri!(Axes::dims(&[leaf.extent as u64]));
            number += 1;
        }
        let mut layout = tri!(Self::identity(innermost.size() as u64, Axis::Dim(0), Axis::Offset));
        tri!(layout.pass_through(&innermost.unswizzled(), true));
        number = 0;
        while let Some((offset, stage)) = map.stage(number) {
            match stage {
                Stage::Swizzle(swizzle) if offset != 0 => {
                    refuse!(NonzeroOrigin { offset: swizzle.apply(offset) })
                }
                _ if offset != 0 => refuse!(NonzeroOrigin { offset }),
                Stage::Swizzle(swizzle) => each!(bit in 0, layout.len() => {
                    layout.columns[bit] = swizzle.apply(layout.columns[bit] as i64) as u64;
                }),
                Stage::Layout(outer) => tri!(layout.pass_through(&outer, true)),
                Stage::Xor(outer) => tri!(layout.pass_through(&outer, false)),
                Stage::Axes => refuse!(CoordinateStride),
            }
            number += 1;
        }
        each!(bit in 0, layout.len() => { all |= layout.columns[bit] });
        Ok(Self { outputs: tri!(Axes::NONE.with_bits(Axis::Offset, bit_length(all))), ..layout })
    }

    /// Takes each column as a 1-D coordinate of `strides`. If those are `added`, no sum may carry.
    #[inline]
    const fn pass_through(&mut self, strides: &Layout, added: bool) -> Result<(), Error> {
        let (mut used, mut steps, mut taken, mut number) = (0, Self::EMPTY, 0, 0);
        each!(bit in 0, self.len() => { used |= self.columns[bit] });
        let mut bit = 0;
        while let Some(leaf) = strides.leaf(number)
            && used >> bit != 0
        {
            number += 1;
            // The last leaf goes on for ever, and the values need not fill the one they end in.
            let is_last = number == strides.leaf_count() || used >> bit < leaf.extent as u64;
            let count = if is_last {
                bit_length(used >> bit)
            } else {
                tri!(Axes::dims(&[leaf.extent as u64])).total_bits()
            };
            each!(within in 0, count as usize => {
                if used >> (bit + within) & 1 == 1 {
                    let step = leaf.stride << within;
                    if step < 0 {
                        refuse!(NegativeStride { stride: leaf.stride });
                    }
                    if added && step & taken != 0 {
                        refuse!(NotLinear { bit: (bit + within) as u32, step });
                    }
                    (steps.columns[bit + within], taken) = (step as u64, taken | step);
                }
            });
            bit += count as usize;
        }
        each!(bit in 0, MAX_LINEAR_BITS => { self.columns[bit] = steps.apply(self.columns[bit]) });
        Ok(())
    }
}

impl Axes {
    /// A dimension for each mode of `shape`.
    ///
    /// # Errors
    /// As for [`dims`](Self::dims).
    #[inline]
    pub const fn of_shape(shape: &IntTuple) -> Result<Self, Error> {
        let (compact, mut axes) = (tri!(Layout::column_major(shape)), Self::NONE);
        each!(mode in 0, compact.rank() => {
            axes = tri!(axes.and(tri!(Axis::dim(mode)), tri!(compact.mode(mode)).size() as u64));
        });
        Ok(axes)
    }
}

#[inline]
const fn signed(extent: u64) -> Result<i64, Error> {
    if extent > i64::MAX as u64 { refuse!(IntegerRange) } else { Ok(extent as i64) }
}
