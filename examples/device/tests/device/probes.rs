//! Small kernels that use what the three examples do not. They are compiled, and never run.

#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx))]
#![no_std]
#![cfg(target_arch = "nvptx64")]
#![allow(unsafe_code, reason = "a kernel is exported by name")]

use device_kernels::gemm::Mma;
use layout_dsl::layout;
use layout_dsl::numeric::*;
use layout_dsl::tensor::{Tensor, TensorError, TileShape};

/// Each kernel gets some memory and four integers, and unwraps the result of its body.
macro_rules! kernels {
    (|$data:ident, $m:ident, $n:ident, $i:ident, $j:ident| $(fn $name:ident $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_variables, reason = "all have one signature")]
        extern "ptx-kernel" fn $name($data: &mut [f32; 4096], $m: usize, $n: usize, $i: usize, $j: usize) {
            #[inline(always)]
            fn body($data: &mut [f32; 4096], $m: usize, $n: usize, $i: usize, $j: usize) -> Result<f32, TensorError> {
                Ok($body)
            }
            $data[0] = body($data, $m, $n, $i, $j).unwrap();
        }
    )*};
}

kernels! { |data, m, n, i, j|
    fn static_offsets { data[layout!(Sw<3,3,3> o (8,64):(64,1)).at([i, j]) + layout!((3,5):(5,1)).at_index(m)] }
    fn static_element { Tensor::new(data, layout!((64,64):(64,1)))?[[i, j]] }
    fn static_released_parts {
        let tile = Tensor::new(data, layout!((64,64):(64,1)))?.local_tile(TileShape::<32, 32>, [m, n])?;
        tile.local_partition(layout!((4,8):(8,1)), i)?.slice((j, ..))?.iter().sum()
    }
    fn static_tiles { Tensor::new(data, layout!((64,64):(64,1)))?.tiles(TileShape::<8, 8>)?.map(|tile| tile[[i, j]]).sum() }
    fn with_offset { Tensor::with_offset(data, layout!(Sw<3,3,3> o (8,64):(64,1)), m)?[[i, j]] }
    fn mixed_offsets {
        let layout = layout!(zipped_divide((?m,?n):(?n,1), <8,8>))?;
        data[layout.at([i, j]) + layout.size() + layout.cosize()]
    }
    fn mixed_products { Tensor::new(data, layout!(row_major((?m,3,?n,?n)))?)?[[i, 1, j, j]] }
    fn mixed_unwrap { Tensor::new(data, layout!((?m,?n):(?n,1)).unwrap()).expect("it fits")[[i, j]] }
    fn mixed_let_else {
        let Ok(layout) = layout!((?m,?n):(?n,1)) else { return Ok(0.0) };
        let Ok(matrix) = Tensor::new(data, layout) else { return Ok(1.0) };
        matrix.get([i, j]).copied().unwrap_or(2.0)
    }
    fn mixed_parts {
        let matrix = Tensor::new(data, layout!((?m,?n):(?n,1))?.with_u32_offsets()?)?;
        matrix.tile(TileShape::<16, 16>, [i, j])?.partition(layout!((4,8):(8,1)), i)?.iter().sum()
    }
    fn mixed_modes {
        let matrix = Tensor::new(data, layout!((?m,?n):(?n,1))?)?;
        matrix.transpose()?.flip::<0>()?.range::<1>(i..j)?.split::<0>(i)?.1.fix((j, ..))?.iter().sum()
    }
    fn mixed_cast { Tensor::new(data, layout!((?m,?n{div=4}):(?n,1))?)?.cast::<[f32; 4]>()?[[i, j]][3] }
    fn mixed_cover {
        let matrix = Tensor::new(data, layout!((?m,?n):(?n,1))?)?;
        matrix.cover(TileShape::<8, 8>)?.filter_map(|tile| tile.get([i, j]).copied()).sum()
    }
    fn fill {
        Tensor::new(data, layout!((?m,?n):(?n,1))?)?.fill(1.0);
        0.0
    }
    fn axpby {
        let ones = Tensor::from_array([1.0; 4], layout!(4:1));
        Tensor::new(data, layout!(4:?n)?)?.axpby(2.0, &ones, 3.0)?;
        0.0
    }
    fn bulk_tile {
        let tile = Tensor::new(&*data, layout!((?m,?n):(?n,1))?)?.tile(TileShape::<4, 4>, [i, j])?;
        let mut own = Tensor::from_array([0.0; 16], layout!((4,4):(1,4)));
        let mut sums = Tensor::from_array([0.0; 4], layout!((4,1):(1,0)));
        own.map_from(&tile, f32::abs)?;
        sums.reduce_from(&own, |sum, x| *sum += x)?;
        sums.fold(f32::from(own == tile), |sum, x| sum + x)
    }
    fn bulk_mixed {
        let (mut x, y) = Tensor::new(data, layout!((?m,?n):(?n,1))?)?.split::<0>(i)?;
        x.copy_from(&y)?;
        x.reduce_from(&y, |sum, y| *sum += y)?;
        f32::from(x == y)
    }
    fn atom { data[Mma::new().c().at([i, j])] }
    fn floats {
        let half = data[i].to::<Float16>() * Float16::from_f32(data[j]);
        let small = data[m].to_with::<Float8E4M3FN>(Conversion::SATURATING);
        half.to_f32() + small.to::<BFloat16>().to_f32() + data[n].to::<Float4E2M1FN>().to_f32()
    }
    fn integers { (data[i].to::<Int4>().to::<i32>() + data[j].to::<i32>()).to::<Float16>().to_f32() }
    fn wide_integers { (data[i].to::<i128>() + 1).to::<f32>() }
    fn vectors {
        let vector = Vector::<_, Shape1<4>>::load(&Tensor::new(data, layout!(4:?n)?)?).unwrap();
        (vector * 2.0).to::<Int4>().to::<f32>()[3]
    }
}
