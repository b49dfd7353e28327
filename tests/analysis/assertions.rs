//! That this file compiles is most of its test. `tests/ui` has the assertions that fail.

use layout_dsl::analysis::{Hardware, bank_conflicts};
use layout_dsl::{
    Layout, StaticLayout, assert_bijective, assert_conflict_free, assert_functionally_equal,
    assert_injective, assert_vectorizable, layout,
};

const BM: usize = 256;
const BITS: usize = 16;

layout! {
    type Fill = ((16,16),(8,16)):((2048,1),(256,16));
    type Ldmatrix = ((16,2,8),(8,2,8)):((1,2048,16),(256,128,4096));
    type Smem = conflict_free((BM,128):(128,1), BITS, Fill, 128, nvidia, Ldmatrix, 128, nvidia);
    type Padded = (BM,128):(136,1);
    type Columns<const N: usize> = conflict_free((32,N):(N,1), 32, (32,N), 32, nvidia);
}

assert_conflict_free!(Smem, Fill, BITS, 128, nvidia);
assert_conflict_free!(Smem, Ldmatrix, BITS, { 2 * 64 }, nvidia,);
assert_conflict_free!(Padded, Ldmatrix, BITS, 128, nvidia);
assert_conflict_free!(Sw<5,0,7> o (BM,128):(128,1), (256,128), 32, 32, cdna3_read);
assert_conflict_free!((BM,128):(129,1), (256,128), 32, 32, cdna4_read);
assert_conflict_free!("Sw<3,3,4> ∘ (256,128):(128,1), Ldmatrix, 16, 128, nvidia");
assert_vectorizable!(Smem, BITS, 128);
assert_vectorizable!(Padded, BITS, 128, Fill);
assert_injective!(Padded);
assert_bijective!(Smem);
assert_bijective!(Ldmatrix);
assert_functionally_equal!(Smem, Sw<3,4,4> o smem_ptr[16b] o ((8,32),128):((128,1024),1));

const VALUE: Layout = *Padded::LAYOUT;
assert_injective!(&VALUE);

// The same without a name, which the macro evaluates itself.
assert_conflict_free!(Sw<3,3,4> o (256,128):(128,1), ((16,2,8),(8,2,8)):((1,2048,16),(256,128,4096)), 16, 128, nvidia);
assert_bijective!(Sw<3,3,4> o (256,128):(128,1));

#[test]
fn a_layout_is_declared_by_what_it_must_achieve() {
    assert_eq!(Smem::new().to_string(), "Sw<3,3,4> o 0 o (256,128):(128,1)");
    assert_eq!(Columns::<32>::new().to_string(), "Sw<5,0,5> o 0 o (32,32):(32,1)");
    assert_eq!(Columns::<4>::new().to_string(), "Sw<2,0,5> o 0 o (32,4):(4,1)");
}

#[test]
fn generic_code_and_constants_run_the_same_analysis() {
    fn degree<L: StaticLayout>() -> usize {
        assert_vectorizable!(Padded, 16, 128);
        layout!(assert_injective(L));
        layout!(bank_conflicts(L, Ldmatrix, 16, 128, nvidia))
    }
    assert_eq!((degree::<Smem>(), degree::<layout!((256,128):(128,1))>()), (1, 8));

    const WIDEST: u32 = match bank_conflicts(&VALUE, Fill::LAYOUT, 16, 32, Hardware::Nvidia) {
        Ok(report) => report.widest_access_bits,
        Err(error) => error.panic(),
    };
    assert_eq!(WIDEST, 128);
}
