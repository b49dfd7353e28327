use layout_dsl::{assert_conflict_free, layout};

layout! {
    type Smem = Sw<2,3,4> o (256,128):(128,1);
    type Ldmatrix = ((16,2,8),(8,2,8)):((1,2048,16),(256,128,4096));
}

assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia);

fn main() {}
