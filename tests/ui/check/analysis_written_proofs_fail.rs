use layout_dsl::{assert_bijective, assert_functionally_equal, assert_injective, assert_vectorizable};

assert_vectorizable!((32,32):(33,1), 32, 128);
assert_vectorizable!(Sw<5,0,5> o (32,32):(32,1), 32, 128, (32,32):(1,32));
assert_injective!((256,128):(127,1));
assert_bijective!((256,128):(136,1));
assert_functionally_equal!(Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1), Sw<3,4,3> o (8,64):(64,1));

fn main() {}
