//! FlashAttention: the scores of one product become the A operand of the next, without leaving
//! their registers. Every layout here is worked out, and the claim proved, while compiling.

use layout_dsl::atoms::{Operand, SM80_16x8x16_F32F16F16F32_TN as ATOM};
use layout_dsl::tiled::{Partition, TiledMma};
use layout_dsl::{Layout, assert_functionally_equal, layout, unwrap};

layout! {
    /// Four warps, stacked along M.
    type Warps = (4,1,1);
    /// The tile of scores, which is (M, N) for the first product and (M, K) for the second.
    type Scores = (128,64);
}

const MMA: TiledMma = unwrap!(TiledMma::new(ATOM.atom(), Warps::LAYOUT));
const AS_RESULT: Partition = unwrap!(MMA.partition(Operand::C, Scores::LAYOUT));
const AS_OPERAND: Partition = unwrap!(MMA.partition(Operand::A, Scores::LAYOUT));
const ACCUMULATORS: Layout = unwrap!(MMA.fragment(Operand::C, Scores::LAYOUT));

layout! {
    /// From (value of one atom, repeat in M, repeat in N) to a register.
    type Accumulators = &ACCUMULATORS;
    /// The same registers by (row, column), for the softmax.
    type RowsAndColumns = make_layout(
        make_layout(get(Accumulators, 0, 1), get(Accumulators, 1)),
        make_layout(get(Accumulators, 0, 0), get(Accumulators, 2)),
    );
    /// The atom's A is two of its C side by side, so the repeats in N go in pairs ...
    type Paired = logical_divide(Accumulators, <_,_,2:1>);
    /// ... and a pair joins the values of one atom.
    type NextOperand = make_layout(
        make_layout(get(Paired, 0), get(Paired, 2, 0)),
        get(Paired, 1),
        get(Paired, 2, 1),
    );

    /// From (thread, register) to the score that the first product leaves there.
    type Held = composition(&AS_RESULT_TV, <_, right_inverse(Accumulators)>);
}

const AS_RESULT_TV: Layout = *AS_RESULT.layout();
const AS_OPERAND_TV: Layout = *AS_OPERAND.layout();

// For all 128 threads and 64 values, the chosen register holds the score that the A operand expects.
assert_functionally_equal!(composition(Held, <_, NextOperand>), &AS_OPERAND_TV);

#[cfg_attr(test, test)]
fn main() {
    println!("the atom's C:      {}", ATOM.atom().c());
    println!("the atom's A:      {}", ATOM.atom().a());
    println!("accumulators:      {}", Accumulators::new());
    println!("by (row, column):  {}", RowsAndColumns::new());
    println!("repeats in pairs:  {}", Paired::new());
    println!("as the next A:     {}", NextOperand::new());

    // Static layouts size arrays, and index them at no cost.
    let registers: [usize; Accumulators::SIZE] = std::array::from_fn(|r| Held::new().at([5, r]));
    for row in 0..layout!(size(RowsAndColumns, 0)) {
        let columns = 0..layout!(size(RowsAndColumns, 1));
        let scores: Vec<_> =
            columns.map(|c| registers[RowsAndColumns::new().at([row, c])]).collect();
        assert!(scores.iter().all(|score| score % 128 == scores[0] % 128));
        let columns: Vec<_> = scores.iter().map(|score| score / 128).collect();
        println!("thread 5 has row {:2} at columns {columns:?}", scores[0] % 128);
    }
}
