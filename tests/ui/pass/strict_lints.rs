//! The expansions are clean without `std`, under strict lints and a renamed dependency.

#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, trivial_numeric_casts, unused_qualifications)]

extern crate layout_dsl as cute;
extern crate std as runtime_only;

const ROWS: usize = 16;

cute::layout! {
    /// Written out.
    pub type Atom = Sw<3,3,3> o (8,64):(64,1);
    /// Named.
    pub type Smem = tile_to_shape(Atom, (ROWS, { 64 }));
    /// Generic.
    pub type Column<L, const J: usize> = slice((_,J), L);
}

cute::assert_bijective!(Smem);

static TABLE: [u16; Smem::SIZE] = cute::offsets!(u16, Smem);

fn main() {
    let (smem, step) = (Smem::new(), 3_usize);
    ::core::assert_eq!(TABLE[1], 72);
    ::core::assert_eq!(Column::<Smem, 0>::new().at_index(1), 72);
    ::core::assert_eq!(cute::layout!(&smem o 4:1).at_index(1), 72);
    ::core::assert_eq!(cute::layout!(Smem o { ROWS }:1).at_index(1), 72);
    ::core::assert_eq!(cute::layout!(4:?(step + 1)).unwrap().at_index(2), 8);
}
