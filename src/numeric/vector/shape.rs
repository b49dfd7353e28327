//! The shapes of vectors, as types.

use core::fmt::Debug;

use layout_core::text::Text;
use layout_core::{each, say};

use crate::numeric::Element;
use crate::numeric::traits::sealed::Private;

/// The extents of a [`Vector`](super::Vector): [`Shape1`], [`Shape2`] or [`Shape3`].
pub trait VectorShape: Private + Copy + Debug + 'static {
    /// The extents, slowest first.
    const EXTENTS: &[usize];

    /// The number of lanes. A shape with an extent of 0 stops the build here.
    const NUMEL: usize = {
        let mut product = 1;
        each!(dim in 0, Self::EXTENTS.len() => { product *= Self::EXTENTS[dim] });
        assert!(product > 0, "a vector cannot have an extent of 0");
        product
    };

    /// Nested arrays of this shape.
    type Array<T: Element>: Copy + Debug + PartialEq + Send + Sync;

    #[doc(hidden)]
    fn flat<T: Element>(array: &Self::Array<T>) -> &[T];

    #[doc(hidden)]
    fn build<T: Element>(lane: impl FnMut(usize) -> T) -> Self::Array<T>;
}

/// Nested arrays, from which a vector's type can be inferred.
#[allow(unreachable_pub, reason = "bounds a public function")]
pub trait Lanes {
    type Element;
    type Shape;
}

/// Rank 1: `N` lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape1<const N: usize>;

/// Rank 2: `M` rows of `N` lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape2<const M: usize, const N: usize>;

/// Rank 3: `L` planes of `M` rows of `N` lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape3<const L: usize, const M: usize, const N: usize>;

macro_rules! shapes {
    ($($shape:ident<$($extent:ident),*> = $array:ty, |$lanes:ident| $flat:expr, |$lane:ident| $build:expr;)*) => {$(
        impl<$(const $extent: usize),*> Private for $shape<$($extent),*> {}

        impl<$(const $extent: usize),*> VectorShape for $shape<$($extent),*> {
            const EXTENTS: &[usize] = &[$($extent),*];
            type Array<T: Element> = $array;

            #[inline]
            fn flat<T: Element>($lanes: &$array) -> &[T] {
                $flat
            }

            #[inline]
            fn build<T: Element>(mut $lane: impl FnMut(usize) -> T) -> $array {
                use core::array::from_fn;
                $build
            }
        }

        impl<T: Element, $(const $extent: usize),*> Lanes for $array {
            type Element = T;
            type Shape = $shape<$($extent),*>;
        }
    )*};
}

shapes! {
    Shape1<N> = [T; N], |lanes| lanes, |lane| from_fn(&mut lane);
    Shape2<M, N> = [[T; N]; M], |lanes| lanes.as_flattened(),
        |lane| from_fn(|i| from_fn(|j| lane(i * N + j)));
    Shape3<L, M, N> = [[[T; N]; M]; L], |lanes| lanes.as_flattened().as_flattened(),
        |lane| from_fn(|i| from_fn(|j| from_fn(|k| lane((i * M + j) * N + k))));
}

/// The extents with leading ones added up to rank 3, so that one loop serves every rank.
pub(super) const fn padded<S: VectorShape>() -> [usize; 3] {
    match *S::EXTENTS {
        [l, m, n] => [l, m, n],
        [m, n] => [1, m, n],
        _ => [1, 1, S::NUMEL],
    }
}

/// The padded coordinate of a lane.
#[inline]
pub(super) const fn coordinate<S: VectorShape>(lane: usize) -> [usize; 3] {
    let [_, m, n] = const { padded::<S>() };
    [lane / n / m, lane / n % m, lane % n]
}

/// The lane at a padded coordinate. An extent of 1 takes any coordinate, which is broadcasting.
#[inline]
pub(super) const fn lane_at<S: VectorShape>([i, j, k]: [usize; 3]) -> usize {
    let [l, m, n] = const { padded::<S>() };
    (i % l * m + j % m) * n + k % n
}

/// Stops the build with "cannot `verb` a vector of shape (..) to (..): `rule`".
pub(super) const fn refuse<S: VectorShape, R: VectorShape>(verb: &str, rule: &str) -> ! {
    const fn push_shape(text: &mut Text, extents: &[usize]) {
        each!(dim in 0, extents.len() => {
            say!(text, if dim == 0 { "({}" } else { ",{}" }, extents[dim]);
        });
        text.push(")");
    }
    let mut text = Text::new();
    say!(text, "cannot {} a vector of shape ", verb);
    push_shape(&mut text, S::EXTENTS);
    text.push(" to ");
    push_shape(&mut text, R::EXTENTS);
    say!(text, ": {}", rule);
    text.panic()
}
