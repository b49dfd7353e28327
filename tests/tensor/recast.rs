//! A recast tensor has just the bytes of the original.

use fastrand::Rng;
use layout_dsl::numeric::Float16;
use layout_dsl::tensor::{Plain, Storage, Tensor, TensorError, TensorRef};
use layout_dsl::{AnyLayout, layout};

use crate::floor::assert_floors;
use crate::random::{numbered, parse, small_distinct, wild};

fn bytes<S: Storage, L: AnyLayout>(tensor: &Tensor<S, L>) -> Vec<usize> {
    let starts = tensor.iter().map(|element| std::ptr::from_ref(element).addr());
    let mut bytes: Vec<usize> =
        starts.flat_map(|start| start..start + size_of::<S::Element>()).collect();
    bytes.sort_unstable();
    bytes
}

fn keeps_bytes<U: Plain>(tensor: TensorRef<'_, u32>) -> usize {
    let Ok(recast) = tensor.recast::<U>() else { return 0 };
    assert_eq!(bytes(&recast), bytes(&tensor), "{tensor:?} to {} bytes", size_of::<U>());
    assert!(recast.iter().all(|element| std::ptr::from_ref(element).is_aligned()));
    1
}

#[test]
fn random_layouts_at_random_offsets() {
    let mut rng = Rng::with_seed(1);
    let (data, mut given) = (vec![0_u32; 4096], [0; 5]);
    for _ in 0..3000 {
        let layout = if rng.bool() { wild(&mut rng) } else { small_distinct(&mut rng) };
        let tensor =
            Tensor::with_offset(&data, layout, 2048 + rng.usize(..3) * rng.usize(..4)).unwrap();
        given[0] += keeps_bytes::<u8>(tensor);
        given[1] += keeps_bytes::<f32>(tensor);
        given[2] += keeps_bytes::<u64>(tensor);
        given[3] += keeps_bytes::<[u32; 4]>(tensor);
        given[4] += keeps_bytes::<[u16; 3]>(tensor);
        assert_eq!(keeps_bytes::<[u8; 0]>(tensor), 0);
    }
    assert_floors(given, [1300, 3000, 550, 370, 130]);
}

#[test]
fn partial_and_misaligned_elements_are_refused() {
    let odd = numbered(parse("(3,2):(1,4)"));
    assert_eq!(
        odd.view().recast::<[u32; 2]>().unwrap_err(),
        TensorError::PartialElement { run: 12, needed: 8 }
    );
    let words = Tensor::new(&[0_u64; 4], layout!(4:1)).unwrap();
    let shifted = words.recast::<u8>().unwrap().narrow(0, 3..19).unwrap();
    assert_eq!(
        shifted.recast::<u32>().unwrap_err(),
        TensorError::Misaligned { excess: 3, alignment: 4 }
    );
}

#[test]
fn a_static_swizzled_tile_is_written_through_wide_elements() {
    let mut halves =
        Tensor::new([Float16::from_bits(0); 512], layout!(Sw<3,3,3> o (8,64):(64,1))).unwrap();
    let mut vectors = halves.view_mut().recast::<[u16; 8]>().unwrap();
    assert_eq!(*vectors.layout(), layout!(Sw<3,0,3> o (8,8):(8,1)));
    assert_eq!(size_of_val(vectors.layout()), 0);
    vectors[[3, 2]] = [1, 2, 3, 4, 5, 6, 7, 8];
    assert_eq!(halves[[3, 21]].to_bits(), 6);
}
