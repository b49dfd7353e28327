//! Runs every Rust snippet of the README and the manual as a doctest.

macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

pages! {
    algebra analysis atoms comparison design device emission errors jobs kernels limits math matrix notation numeric
    pasting performance pictures tensors tiling views
}

#[doc = include_str!("../README.md")]
mod readme {}
