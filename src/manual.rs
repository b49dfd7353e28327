//! Runs every Rust snippet of the README and the manual as a doctest.

macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

pages! {
    algebra analysis atoms blackwell comparison conversions design device emission errors glossary hopper jobs kernels limits linear math matrix notation numeric
    pasting performance pictures program tensors tiling views
}

macro_rules! chapters {
    ($($chapter:ident $number:literal)*) => {$(
        #[doc = include_str!(concat!("../docs/tutorial/", $number, "-", stringify!($chapter), ".md"))]
        mod $chapter {}
    )*};
}

mod tutorial {
    chapters! { layouts 1 nesting 2 tiles 3 composition 4 threads 5 swizzles 6 atoms 7 generator 8 kernel 9 }
}

#[doc = include_str!("../README.md")]
mod readme {}
