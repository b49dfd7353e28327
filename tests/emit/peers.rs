//! What is written for another library reads back as the same function.

use fastrand::Rng;
use layout_dsl::emit::Peer;
use layout_dsl::{Layout, SymbolicLayout};

use crate::random;

const PEERS: [Peer; 3] = [Peer::Cute, Peer::CuteDsl, Peer::TensorLayouts];

#[test]
fn static_layouts_come_back_equal() {
    let mut rng = Rng::with_seed(7);
    let special = ["8:-1", "():()", "(8):(1)", "Sw<0,0,0> o 8:1"].map(|text| text.parse().unwrap());
    let random = std::iter::repeat_with(|| random::layout(&mut rng, random::Strides::Huge));
    for layout in special.into_iter().chain(random.take(200)) {
        for peer in PEERS {
            let text = peer.write(layout).unwrap();
            assert_eq!(text.parse(), Ok(layout), "{text}");
        }
    }
}

#[test]
fn coordinates_and_byte_swizzles_come_back_as_the_same_function() {
    let coordinates: Layout = "((2,3),4):((2@1@0,1@0@0),-3@1)".parse().unwrap();
    for peer in [Peer::Cute, Peer::CuteDsl] {
        assert_eq!(peer.write(coordinates).unwrap().parse(), Ok(coordinates));
    }
    for text in ["Sw<3,4,3> o smem_ptr[16b] o 512:1", "Sw<3,4,3> o smem_ptr[8b] o 40 o 512:1"] {
        let layout: Layout = text.parse().unwrap();
        for peer in PEERS {
            let back: Layout = peer.write(layout).unwrap().parse().unwrap();
            assert!((0..512).all(|i| back.at_index(i) == layout.at_index(i)), "{back}");
        }
    }
}

#[test]
fn run_time_integers_come_back_by_name_from_python() {
    let mut rng = Rng::with_seed(8);
    for layout in std::iter::repeat_with(|| random::symbolic(&mut rng)).take(200) {
        for peer in [Peer::CuteDsl, Peer::TensorLayouts] {
            let text = peer.write(layout).unwrap();
            assert_eq!(text.parse::<SymbolicLayout>().unwrap().to_string(), layout.to_string());
        }
    }
}
