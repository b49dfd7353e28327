//! Static and mixed layouts, and their traits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;
use layout_dsl::{Error, IntTuple, Layout, Offsets, SizedLayout, Swizzle, SymbolicLayout};
use layout_dsl::typenum::Unsigned;
use crate::api::{Auto, Matrix, Ragged};

// AnyLayout
const _: () = {
    fn supertraits<This: layout_dsl::AnyLayout>(this: This) -> impl Debug + Display { this }
    const fn STATIC<This: layout_dsl::AnyLayout>() -> Option<&'static Layout> { This::STATIC }
    const fn STATIC_SIZE<This: layout_dsl::AnyLayout>() -> Option<usize> { This::STATIC_SIZE }
    fn to_layout<This: layout_dsl::AnyLayout>(this: &This) -> Layout { this.to_layout() }
    fn size<This: layout_dsl::AnyLayout>(this: &This) -> usize { this.size() }
    fn cosize<This: layout_dsl::AnyLayout>(this: &This) -> usize { this.cosize() }
    fn rank<This: layout_dsl::AnyLayout>(this: &This) -> usize { this.rank() }
    fn at<This: layout_dsl::AnyLayout, const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> usize {
        this.at::<RANK>(coordinate)
    }
    fn at_index<This: layout_dsl::AnyLayout>(this: &This, index: usize) -> usize { this.at_index(index) }
    fn signed_at<This: layout_dsl::AnyLayout, const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> i64 {
        this.signed_at::<RANK>(coordinate)
    }
    fn signed_at_index<This: layout_dsl::AnyLayout>(this: &This, index: usize) -> i64 { this.signed_at_index(index) }
    fn coord_at<This: layout_dsl::AnyLayout, const RANK: usize, const N: usize>(this: &This,
            coordinate: [usize; RANK]) -> [usize; N] {
        this.coord_at::<RANK, N>(coordinate)
    }
    fn coord_at_index<This: layout_dsl::AnyLayout, const N: usize>(this: &This, index: usize) -> [usize; N] {
        this.coord_at_index::<N>(index)
    }
    fn element_swizzle<This: layout_dsl::AnyLayout>(this: &This) -> Swizzle { this.element_swizzle() }
    fn depth<This: layout_dsl::AnyLayout>(this: &This) -> usize { this.depth() }
    fn shape<This: layout_dsl::AnyLayout>(this: &This) -> IntTuple { this.shape() }
    fn stride<This: layout_dsl::AnyLayout>(this: &This) -> IntTuple { this.stride() }
    fn offsets<This: layout_dsl::AnyLayout>(this: &This) -> Result<Offsets, Error> { this.offsets() }
    fn try_cosize<This: layout_dsl::AnyLayout>(this: &This) -> Result<usize, Error> { this.try_cosize() }
    fn try_at<This: layout_dsl::AnyLayout, const RANK: usize>(this: &This, coordinate: [usize; RANK])
            -> Result<usize, Error> {
        this.try_at::<RANK>(coordinate)
    }
    fn try_at_index<This: layout_dsl::AnyLayout>(this: &This, index: usize) -> Result<usize, Error> {
        this.try_at_index(index)
    }
    fn try_signed_at<This: layout_dsl::AnyLayout, const RANK: usize>(this: &This, coordinate: [usize; RANK])
            -> Result<i64, Error> {
        this.try_signed_at::<RANK>(coordinate)
    }
    fn try_signed_at_index<This: layout_dsl::AnyLayout>(this: &This, index: usize) -> Result<i64, Error> {
        this.try_signed_at_index(index)
    }
    fn try_coord_at<This: layout_dsl::AnyLayout, const RANK: usize, const AXES: usize>(this: &This,
            coordinate: [usize; RANK]) -> Result<[usize; AXES], Error> {
        this.try_coord_at::<RANK, AXES>(coordinate)
    }
    fn try_coord_at_index<This: layout_dsl::AnyLayout, const AXES: usize>(this: &This, index: usize)
            -> Result<[usize; AXES], Error> {
        this.try_coord_at_index::<AXES>(index)
    }
    fn traits<'e, L: layout_dsl::AnyLayout>(this: &'e L) -> impl layout_dsl::AnyLayout { this }
};

// SizedLayout
const _: () = {
    fn supertraits<This: SizedLayout>(this: This) -> impl layout_dsl::StaticLayout { this }
    fn Size<This: SizedLayout>(this: This::Size) -> impl Unsigned { this }
    fn Rank<This: SizedLayout>(this: This::Rank) -> impl Unsigned { this }
};

// StaticLayout
const _: () = {
    fn supertraits<This: layout_dsl::StaticLayout>(this: This) -> impl layout_dsl::AnyLayout + Default
            + Deref<Target = Layout> {
        this
    }
    const fn LAYOUT<This: layout_dsl::StaticLayout>() -> &'static Layout { This::LAYOUT }
    const fn SIZE<This: layout_dsl::StaticLayout>() -> usize { This::SIZE }
    const fn COSIZE<This: layout_dsl::StaticLayout>() -> usize { This::COSIZE }
    const fn RANK<This: layout_dsl::StaticLayout>() -> usize { This::RANK }
    const fn NEW<This: layout_dsl::StaticLayout>() -> This { This::NEW }
};

each!(Matrix {
    const fn LAYOUT() -> &'static Layout { This::LAYOUT }
    const fn SIZE() -> usize { This::SIZE }
    const fn COSIZE() -> usize { This::COSIZE }
    const fn RANK() -> usize { This::RANK }
    const fn new() -> This { This::new() }
    const fn to_layout(this: This) -> Layout { this.to_layout() }
    const fn size(this: This) -> usize { this.size() }
    const fn cosize(this: This) -> usize { this.cosize() }
    const fn rank(this: This) -> usize { this.rank() }
    const fn at(this: This, coordinate: [usize; 2]) -> usize { this.at::<2>(coordinate) }
    const fn at_index(this: This, index: usize) -> usize { this.at_index(index) }
    const fn signed_at(this: This, coordinate: [usize; 2]) -> i64 { this.signed_at::<2>(coordinate) }
    const fn signed_at_index(this: This, index: usize) -> i64 { this.signed_at_index(index) }
    const fn coord_at<const N: usize>(this: This, coordinate: [usize; 2]) -> [usize; N] {
        this.coord_at::<2, N>(coordinate)
    }
    const fn coord_at_index<const N: usize>(this: This, index: usize) -> [usize; N] { this.coord_at_index::<N>(index) }
    const fn depth(this: &This) -> usize { this.depth() }
    const fn shape(this: &This) -> IntTuple { this.shape() }
    const fn stride(this: &This) -> IntTuple { this.stride() }
    const fn offsets(this: &This) -> Result<Offsets, Error> { this.offsets() }
    const fn try_cosize(this: &This) -> Result<usize, Error> { this.try_cosize() }
    const fn try_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<usize, Error> {
        this.try_at::<RANK>(coordinate)
    }
    const fn try_at_index(this: &This, index: usize) -> Result<usize, Error> { this.try_at_index(index) }
    const fn try_signed_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<i64, Error> {
        this.try_signed_at::<RANK>(coordinate)
    }
    const fn try_signed_at_index(this: &This, index: usize) -> Result<i64, Error> { this.try_signed_at_index(index) }
    const fn try_coord_at<const RANK: usize, const AXES: usize>(this: &This, coordinate: [usize; RANK])
            -> Result<[usize; AXES], Error> {
        this.try_coord_at::<RANK, AXES>(coordinate)
    }
    const fn try_coord_at_index<const AXES: usize>(this: &This, index: usize) -> Result<[usize; AXES], Error> {
        this.try_coord_at_index::<AXES>(index)
    }
    fn traits(this: This) -> impl SizedLayout + layout_dsl::StaticLayout + layout_dsl::AnyLayout + Clone + Copy
            + Default + Deref<Target = Layout> + Eq + Hash + Display + Debug + Auto {
        this
    }
    fn traits_2<Other: layout_dsl::AnyLayout>(this: This) -> impl PartialEq<Other> { this }
});

each!(Ragged {
    fn to_layout(this: &This) -> Layout { this.to_layout() }
    fn to_symbolic(this: &This) -> Option<SymbolicLayout> { this.to_symbolic() }
    fn size(this: &This) -> usize { this.size() }
    fn cosize(this: &This) -> usize { this.cosize() }
    fn rank(this: &This) -> usize { this.rank() }
    fn at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> usize { this.at::<RANK>(coordinate) }
    fn at_index(this: &This, index: usize) -> usize { this.at_index(index) }
    fn signed_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> i64 {
        this.signed_at::<RANK>(coordinate)
    }
    fn signed_at_index(this: &This, index: usize) -> i64 { this.signed_at_index(index) }
    fn coord_at<const RANK: usize, const AXES: usize>(this: &This, coordinate: [usize; RANK]) -> [usize; AXES] {
        this.coord_at::<RANK, AXES>(coordinate)
    }
    fn coord_at_index<const AXES: usize>(this: &This, index: usize) -> [usize; AXES] {
        this.coord_at_index::<AXES>(index)
    }
    fn depth(this: &This) -> usize { this.depth() }
    fn shape(this: &This) -> IntTuple { this.shape() }
    fn stride(this: &This) -> IntTuple { this.stride() }
    fn offsets(this: &This) -> Result<Offsets, Error> { this.offsets() }
    fn try_cosize(this: &This) -> Result<usize, Error> { this.try_cosize() }
    fn try_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<usize, Error> {
        this.try_at::<RANK>(coordinate)
    }
    fn try_at_index(this: &This, index: usize) -> Result<usize, Error> { this.try_at_index(index) }
    fn try_signed_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<i64, Error> {
        this.try_signed_at::<RANK>(coordinate)
    }
    fn try_signed_at_index(this: &This, index: usize) -> Result<i64, Error> { this.try_signed_at_index(index) }
    fn try_coord_at<const RANK: usize, const AXES: usize>(this: &This, coordinate: [usize; RANK])
            -> Result<[usize; AXES], Error> {
        this.try_coord_at::<RANK, AXES>(coordinate)
    }
    fn try_coord_at_index<const AXES: usize>(this: &This, index: usize) -> Result<[usize; AXES], Error> {
        this.try_coord_at_index::<AXES>(index)
    }
    fn traits(this: This) -> impl Clone + Copy + layout_dsl::AnyLayout + Eq + Hash + Display + Debug + Auto { this }
    fn traits_2<Other: layout_dsl::AnyLayout>(this: This) -> impl PartialEq<Other> { this }
});
