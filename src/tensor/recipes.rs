//! Operations recorded as types, so that rustc works out their results where it can.

use core::marker::PhantomData;

use super::cut::{Cut, Half, compose_inside, divide_evenly, thread_places};
use super::error::expect;
use super::recast::recast_whole;
use super::{AnyTiler, Selector, TensorError};
use crate::typed::Kind;
use crate::typed::expansion::{Spec, Uncounted};
use crate::{AnyLayout, Layout};

/// An operation that gives a layout.
pub trait Recipe {
    /// `AllKnown` just when the result is `KNOWN`.
    type Kind: Kind;
    const KNOWN: Option<&'static Layout>;
}

/// The result of a recipe that is known while compiling.
#[derive(Debug)]
pub struct Known<R>(PhantomData<R>);

impl<R: Recipe> Spec for Known<R> {
    const LAYOUT: &'static Layout = R::KNOWN.unwrap();
    type Counts = Uncounted;
}

/// The type of a recipe's result.
pub(super) type Derived<R> = <<R as Recipe>::Kind as Kind>::Layout<Known<R>>;

/// The recipe's result: a constant, or else that of `at_run_time`.
#[inline]
pub(super) fn derive<R: Recipe>(
    at_run_time: impl FnOnce() -> Result<Layout, TensorError>,
) -> Result<Derived<R>, TensorError> {
    Ok(match R::KNOWN {
        Some(layout) => R::Kind::layout(layout),
        None => R::Kind::layout(&at_run_time()?),
    })
}

/// An operation that gives a [`Cut`].
pub trait Cutting {
    /// `AllKnown` just when there is a `CUT`.
    type Kind: Kind;
    const CUT: &'static Option<Cut>;
}

#[derive(Debug)]
pub struct Kept<C>(PhantomData<C>);

impl<C: Cutting> Recipe for Kept<C> {
    type Kind = C::Kind;
    const KNOWN: Option<&'static Layout> =
        if let Some(cut) = C::CUT { Some(&cut.kept) } else { None };
}

#[derive(Debug)]
pub(super) struct Starts<C>(PhantomData<C>);

impl<C: Cutting> Recipe for Starts<C> {
    type Kind = C::Kind;
    const KNOWN: Option<&'static Layout> =
        if let Some(cut) = C::CUT { Some(&cut.starts) } else { None };
}

/// A [`Cut`] whose layouts have their own types.
pub(super) struct TypedCut<C: Cutting> {
    pub(super) kept: Derived<Kept<C>>,
    pub(super) starts: Derived<Starts<C>>,
    pub(super) exact: bool,
}

impl<C: Cutting> TypedCut<C> {
    /// The constant, or else the result of `at_run_time`.
    #[inline]
    pub(super) fn new(
        at_run_time: impl FnOnce() -> Result<Cut, TensorError>,
    ) -> Result<Self, TensorError> {
        let typed = |cut: &Cut| Self {
            kept: C::Kind::layout(&cut.kept),
            starts: C::Kind::layout(&cut.starts),
            exact: cut.exact,
        };
        Ok(match C::CUT {
            Some(cut) => typed(cut),
            None => typed(&at_run_time()?),
        })
    }
}

#[derive(Debug)]
pub struct Sliced<L, P>(PhantomData<(L, P)>);

impl<L: AnyLayout, P: Selector> Cutting for Sliced<L, P> {
    type Kind = L::Kind;
    const CUT: &'static Option<Cut> = &match L::STATIC {
        Some(layout) => Some(expect(Cut::slice(layout, P::FREE))),
        None => None,
    };
}

#[derive(Debug)]
pub struct Partitioned<L, T, P, const INNER: bool>(PhantomData<(L, T, P)>);

pub(super) type Inner<L, T, P> = Partitioned<L, T, P, true>;
pub(super) type Outer<L, T, P> = Partitioned<L, T, P, false>;

impl<L, T, P, const INNER: bool> Partitioned<L, T, P, INNER> {
    pub(super) const HALF: Half = if INNER { Half::Rest } else { Half::Tile };
}

impl<L: AnyLayout, T: AnyTiler, P: Selector, const INNER: bool> Cutting
    for Partitioned<L, T, P, INNER>
{
    type Kind = <L::Kind as Kind>::With<T::Kind>;
    const CUT: &'static Option<Cut> = &match (L::STATIC, T::STATIC_TILER) {
        (Some(layout), Some(tiler)) => {
            Some(expect(Cut::partition(layout, tiler, Self::HALF, P::FREE)))
        }
        _ => None,
    };
}

#[derive(Debug)]
pub struct Divided<L, T>(PhantomData<(L, T)>);

impl<L: AnyLayout, T: AnyTiler> Recipe for Divided<L, T> {
    type Kind = <L::Kind as Kind>::With<T::Kind>;
    const KNOWN: Option<&'static Layout> = const {
        &match (L::STATIC, T::STATIC_TILER) {
            (Some(layout), Some(tiler)) => Some(expect(divide_evenly(layout, tiler))),
            _ => None,
        }
    }
    .as_ref();
}

#[derive(Debug)]
pub struct Composed<L, M>(PhantomData<(L, M)>);

impl<L: AnyLayout, M: AnyLayout> Recipe for Composed<L, M> {
    type Kind = <L::Kind as Kind>::With<M::Kind>;
    const KNOWN: Option<&'static Layout> = const {
        &match (L::STATIC, M::STATIC) {
            (Some(layout), Some(inner)) => Some(expect(compose_inside(layout, inner))),
            _ => None,
        }
    }
    .as_ref();
}

#[derive(Debug)]
pub struct Recast<L, T, U>(PhantomData<(L, T, U)>);

impl<L: AnyLayout, T, U> Recipe for Recast<L, T, U> {
    type Kind = L::Kind;
    const KNOWN: Option<&'static Layout> = const {
        &match L::STATIC {
            Some(layout) => Some(expect(recast_whole(layout, size_of::<T>(), size_of::<U>()))),
            None => None,
        }
    }
    .as_ref();
}

/// From thread numbers to their places, so that a static partition needs no search.
pub(super) struct Places<M>(PhantomData<M>);

impl<M: AnyLayout> Recipe for Places<M> {
    type Kind = M::Kind;
    const KNOWN: Option<&'static Layout> = const {
        &match M::STATIC {
            Some(threads) => Some(expect(thread_places(threads))),
            None => None,
        }
    }
    .as_ref();
}
