use layout_dsl::{assert_bijective, assert_functionally_equal, assert_injective, assert_vectorizable};

layout_dsl::layout! {
    type Rows<const PITCH: usize> = (256,128):(PITCH,1);
    type Padded = Rows<129>;
    type Overlapping = Rows<127>;
}

assert_vectorizable!(Padded, 32, 128);
assert_injective!(Overlapping);
assert_bijective!(Padded);
assert_functionally_equal!(Padded, Overlapping);

fn main() {}
