//! The module `matrix`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use layout_dsl::Layout;
use layout_dsl::matrix::{ColumnMajor, ColumnMajorInterleaved, GeneralMatrix, MatrixError, MatrixOrder, RowMajor,
    RowMajorInterleaved};
use crate::api::Auto;

fn alias(this: ColumnMajor) -> ColumnMajorInterleaved<1> { this }
fn alias_2(this: RowMajor) -> RowMajorInterleaved<1> { this }

each!(MatrixError {
    fn variants(this: This) {
        match this {
            This::ZeroInterleave => {}
            This::ZeroLdm { offset } => { let _: usize = offset; }
            This::Empty { rows, columns } => { let _: (usize, usize) = (rows, columns); }
            This::Overlap { rows, columns, ldm, needed } => { let _: (usize, usize, usize, usize) = (rows, columns, ldm, needed); }
            This::Overflow { quantity, at, interleave } => { let _: (&'static str, [usize; 2], usize) = (quantity, at, interleave); }
            This::InverseOverflow { offset, ldm, interleave } => { let _: (usize, usize, usize) = (offset, ldm, interleave); }
            _ => {}
        }
    }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Error + Auto { this }
});

// ColumnMajorInterleaved
const _: () = {
    const fn RANK<const INTERLEAVE: usize>() -> usize { <ColumnMajorInterleaved<INTERLEAVE>>::RANK }
    const fn STRIDE_RANK<const INTERLEAVE: usize>() -> usize { <ColumnMajorInterleaved<INTERLEAVE>>::STRIDE_RANK }
    const fn new<const INTERLEAVE: usize>(ldm: usize) -> ColumnMajorInterleaved<INTERLEAVE> {
        <ColumnMajorInterleaved<INTERLEAVE>>::new(ldm)
    }
    const fn packed<const INTERLEAVE: usize>(extent: [usize; 2])
            -> Result<ColumnMajorInterleaved<INTERLEAVE>, MatrixError> {
        <ColumnMajorInterleaved<INTERLEAVE>>::packed(extent)
    }
    const fn stride<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>) -> usize { this.stride() }
    const fn stride_mut<const INTERLEAVE: usize>(this: &mut ColumnMajorInterleaved<INTERLEAVE>) -> &mut usize {
        this.stride_mut()
    }
    const fn to_general<const INTERLEAVE: usize>(this: ColumnMajorInterleaved<INTERLEAVE>) -> GeneralMatrix {
        this.to_general()
    }
    const fn at<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, coordinate: [usize; 2]) -> usize {
        this.at(coordinate)
    }
    const fn try_at<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, coordinate: [usize; 2])
            -> Result<usize, MatrixError> {
        this.try_at(coordinate)
    }
    const fn inverse<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, offset: usize) -> [usize; 2] {
        this.inverse(offset)
    }
    const fn try_inverse<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, offset: usize)
            -> Result<[usize; 2], MatrixError> {
        this.try_inverse(offset)
    }
    const fn capacity<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, extent: [usize; 2]) -> usize {
        this.capacity(extent)
    }
    const fn try_capacity<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, extent: [usize; 2])
            -> Result<usize, MatrixError> {
        this.try_capacity(extent)
    }
    const fn to_layout<const INTERLEAVE: usize>(this: &ColumnMajorInterleaved<INTERLEAVE>, extent: [usize; 2])
            -> Result<Layout, MatrixError> {
        this.to_layout(extent)
    }
    fn traits<const INTERLEAVE: usize>(this: ColumnMajorInterleaved<INTERLEAVE>) -> impl Clone + Copy + Debug
            + PartialEq + Eq + Hash + Default + Auto {
        this
    }
};

// RowMajorInterleaved
const _: () = {
    const fn RANK<const INTERLEAVE: usize>() -> usize { <RowMajorInterleaved<INTERLEAVE>>::RANK }
    const fn STRIDE_RANK<const INTERLEAVE: usize>() -> usize { <RowMajorInterleaved<INTERLEAVE>>::STRIDE_RANK }
    const fn new<const INTERLEAVE: usize>(ldm: usize) -> RowMajorInterleaved<INTERLEAVE> {
        <RowMajorInterleaved<INTERLEAVE>>::new(ldm)
    }
    const fn packed<const INTERLEAVE: usize>(extent: [usize; 2])
            -> Result<RowMajorInterleaved<INTERLEAVE>, MatrixError> {
        <RowMajorInterleaved<INTERLEAVE>>::packed(extent)
    }
    const fn stride<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>) -> usize { this.stride() }
    const fn stride_mut<const INTERLEAVE: usize>(this: &mut RowMajorInterleaved<INTERLEAVE>) -> &mut usize {
        this.stride_mut()
    }
    const fn to_general<const INTERLEAVE: usize>(this: RowMajorInterleaved<INTERLEAVE>) -> GeneralMatrix {
        this.to_general()
    }
    const fn at<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, coordinate: [usize; 2]) -> usize {
        this.at(coordinate)
    }
    const fn try_at<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, coordinate: [usize; 2])
            -> Result<usize, MatrixError> {
        this.try_at(coordinate)
    }
    const fn inverse<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, offset: usize) -> [usize; 2] {
        this.inverse(offset)
    }
    const fn try_inverse<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, offset: usize)
            -> Result<[usize; 2], MatrixError> {
        this.try_inverse(offset)
    }
    const fn capacity<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, extent: [usize; 2]) -> usize {
        this.capacity(extent)
    }
    const fn try_capacity<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, extent: [usize; 2])
            -> Result<usize, MatrixError> {
        this.try_capacity(extent)
    }
    const fn to_layout<const INTERLEAVE: usize>(this: &RowMajorInterleaved<INTERLEAVE>, extent: [usize; 2])
            -> Result<Layout, MatrixError> {
        this.to_layout(extent)
    }
    fn traits<const INTERLEAVE: usize>(this: RowMajorInterleaved<INTERLEAVE>) -> impl Clone + Copy + Debug + PartialEq
            + Eq + Hash + Default + Auto {
        this
    }
};

each!(GeneralMatrix {
    const fn RANK() -> usize { This::RANK }
    const fn STRIDE_RANK() -> usize { This::STRIDE_RANK }
    const fn new(layout_id: MatrixOrder, ldm: usize, interleave: usize) -> Result<This, MatrixError> {
        This::new(layout_id, ldm, interleave)
    }
    const fn packed(extent: [usize; 2], layout_id: MatrixOrder, interleave: usize) -> Result<This, MatrixError> {
        This::packed(extent, layout_id, interleave)
    }
    const fn layout_id(this: &This) -> MatrixOrder { this.layout_id() }
    const fn layout_id_mut(this: &mut This) -> &mut MatrixOrder { this.layout_id_mut() }
    const fn stride(this: &This) -> [usize; 2] { this.stride() }
    const fn stride_mut(this: &mut This) -> (&mut usize, &mut NonZeroUsize) { this.stride_mut() }
    const fn at(this: &This, coordinate: [usize; 2]) -> usize { this.at(coordinate) }
    const fn try_at(this: &This, coordinate: [usize; 2]) -> Result<usize, MatrixError> { this.try_at(coordinate) }
    const fn inverse(this: &This, offset: usize) -> [usize; 2] { this.inverse(offset) }
    const fn try_inverse(this: &This, offset: usize) -> Result<[usize; 2], MatrixError> { this.try_inverse(offset) }
    const fn capacity(this: &This, extent: [usize; 2]) -> usize { this.capacity(extent) }
    const fn try_capacity(this: &This, extent: [usize; 2]) -> Result<usize, MatrixError> { this.try_capacity(extent) }
    const fn to_layout(this: &This, extent: [usize; 2]) -> Result<Layout, MatrixError> { this.to_layout(extent) }
    fn traits<const INTERLEAVE: usize>(this: This) -> impl From<RowMajorInterleaved<INTERLEAVE>>
            + From<ColumnMajorInterleaved<INTERLEAVE>> {
        this
    }
    fn traits_2(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Default + Auto { this }
});

each!(MatrixOrder {
    fn variants(this: This) {
        match this {
            This::ColumnMajor | This::RowMajor => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Auto { this }
});
