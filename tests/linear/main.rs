//! Linear layouts: their laws by enumeration, CuTe's forms of them, and Triton's layouts.

mod cute;
#[path = "../support/floor.rs"]
mod floor;
mod laws;
mod macros;
mod swizzles;
mod triton;
#[path = "../support/vectors.rs"]
mod vectors;

use fastrand::Rng;
use layout_dsl::LinearLayout;
use layout_dsl::linear::{Axes, Axis};

const HARDWARE: [Axis; 3] = [Axis::Register, Axis::Lane, Axis::Warp];
const DIMS: [Axis; 2] = [Axis::Dim(0), Axis::Dim(1)];

fn linear(text: &str) -> LinearLayout {
    text.parse().unwrap()
}

/// Most of `names`, each with up to two bits.
fn axes(random: &mut Rng, names: &[Axis]) -> Axes {
    let mut extents = Vec::new();
    for &axis in names {
        if random.u8(..6) > 0 {
            extents.push((axis, 1 << random.u8(..3)));
        }
    }
    Axes::new(&extents).unwrap()
}

fn between(random: &mut Rng, inputs: Axes, outputs: Axes) -> LinearLayout {
    let columns = Vec::from_iter((0..inputs.total_bits()).map(|_| random.u64(..outputs.size())));
    LinearLayout::from_columns(inputs, outputs, &columns).unwrap()
}

fn any(random: &mut Rng) -> LinearLayout {
    let (inputs, outputs) = (axes(random, &HARDWARE), axes(random, &DIMS));
    between(random, inputs, outputs)
}

/// Every value, from the definition alone.
fn values(layout: &LinearLayout) -> Vec<u64> {
    let doubled = |all: Vec<u64>, column| {
        Vec::from_iter([0, column].iter().flat_map(|own| all.iter().map(move |value| value ^ own)))
    };
    layout.columns().iter().copied().fold(vec![0], doubled)
}

fn for_cases(count: usize, mut check: impl FnMut(&mut Rng)) {
    let mut random = Rng::with_seed(18);
    (0..count).for_each(|_| check(&mut random));
}
