//! Sizes as types: bounds that `cargo check` enforces, and an array sized by a layout parameter.
//!
//! Stable Rust cannot write `[f32; L::SIZE]` or `where A::SIZE == B::SIZE` for a generic layout.

use layout_dsl::typenum::{B0, B1, PowerOfTwo, U2, U32, UInt, UTerm};
use layout_dsl::{SizedLayout, layout};

/// An array with as many `T` as a typenum number says, built from its bits.
trait Length<T> {
    type Array: Default;
}

impl<T> Length<T> for UTerm {
    type Array = ();
}

impl<T, High: Length<T>> Length<T> for UInt<High, B0> {
    type Array = [High::Array; 2];
}

impl<T: Default, High: Length<T>> Length<T> for UInt<High, B1> {
    type Array = ([High::Array; 2], T);
}

/// One register for each coordinate of `L`, on the stack.
fn registers<L: SizedLayout<Size: Length<f32>>>(_: L) -> <L::Size as Length<f32>>::Array {
    Default::default()
}

/// Where each lane of a warp reads and writes. It compiles only for two layouts of 32 lanes.
fn shuffle<From, To>(from: From, to: To) -> [(usize, usize); 32]
where
    From: SizedLayout<Size = U32, Rank = U2>,
    To: SizedLayout<Size = From::Size>,
{
    std::array::from_fn(|lane| (from.at_index(lane), to.at_index(lane)))
}

/// The steps of a butterfly reduction, which needs a power of two.
fn butterfly_steps<L: SizedLayout<Size: PowerOfTwo>>(_: L) -> u32 {
    L::SIZE.ilog2()
}

const STAGES: usize = 3;

layout! {
    type Fragment = (2,2,STAGES):(1,2,4);
}

#[cfg_attr(test, test)]
fn main() {
    assert_eq!(size_of_val(&registers(Fragment::new())), 12 * size_of::<f32>());
    assert_eq!(shuffle(layout!((4,8):(8,1)), layout!(32:2))[5], (9, 10));
    assert_eq!(butterfly_steps(layout!((4, 8))), 5);
    // `butterfly_steps(Fragment::new())` fails under `cargo check`: 12 is no power of two.
    println!("{} has {} registers", Fragment::new(), Fragment::SIZE);
}
