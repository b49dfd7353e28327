//! The types behind [`Mma`](super::Mma) and [`Copier`](super::Copier), which `atom_table!` names.
//!
//! A listed atom costs one `impl` with one associated type and no constant to check, which is what
//! keeps a thousand of them quick to compile.

use core::marker::PhantomData;

use super::table::{Table, layout};
use super::{AtomElement, CopyAtom, MmaAtom};
use crate::__private::{Expr, Spec, Syntax, Uncounted};
use crate::{Static, StaticLayout};

/// Implemented by each table's marker type.
pub trait HasTable: 'static {
    const TABLE: &'static Table;
}

pub trait MmaSpec: 'static {
    const ATOM: &'static MmaAtom;
    type A: AtomElement;
    type B: AtomElement;
    type C: AtomElement;
    type ThreadIds: StaticLayout;
    type ALayout: StaticLayout;
    type BLayout: StaticLayout;
    type CLayout: StaticLayout;
}

pub trait CopySpec: 'static {
    const ATOM: &'static CopyAtom;
    type ThreadIds: StaticLayout;
    type Source: StaticLayout;
    type Destination: StaticLayout;
    type Reference: StaticLayout;
}

/// Leads from an atom's name, or from a family's arguments, to its [`MmaFacts`] or [`CopyFacts`].
pub trait Listed: 'static {
    type Is;
}

/// A row and a shape; `Types` is `(A, B, C)`, and `Layouts` the thread ids and those operands'.
pub struct MmaFacts<T, const ROW: usize, const M: usize, const N: usize, Types, Layouts>(
    PhantomData<(T, Types, Layouts)>,
);

impl<T: HasTable, const ROW: usize, const M: usize, const N: usize, A, B, C, Ids, Al, Bl, Cl>
    MmaSpec for MmaFacts<T, ROW, M, N, (A, B, C), (Ids, Al, Bl, Cl)>
where
    A: AtomElement,
    B: AtomElement,
    C: AtomElement,
    Ids: StaticLayout + 'static,
    Al: StaticLayout + 'static,
    Bl: StaticLayout + 'static,
    Cl: StaticLayout + 'static,
{
    const ATOM: &'static MmaAtom = &T::TABLE.mma[ROW].atom(M, N);
    type A = A;
    type B = B;
    type C = C;
    type ThreadIds = Ids;
    type ALayout = Al;
    type BLayout = Bl;
    type CLayout = Cl;
}

/// A row, and its thread ids, source, destination and reference.
pub struct CopyFacts<T, const ROW: usize, Layouts>(PhantomData<(T, Layouts)>);

impl<T: HasTable, const ROW: usize, Ids, S, D, R> CopySpec for CopyFacts<T, ROW, (Ids, S, D, R)>
where
    Ids: StaticLayout + 'static,
    S: StaticLayout + 'static,
    D: StaticLayout + 'static,
    R: StaticLayout + 'static,
{
    const ATOM: &'static CopyAtom = &T::TABLE.copy[ROW].atom();
    type ThreadIds = Ids;
    type Source = S;
    type Destination = D;
    type Reference = R;
}

/// The K, types and form that a family has. The macro writes one `impl` for each.
#[diagnostic::on_unimplemented(
    message = "the hardware has no instruction with K = {K}, D = `{D}`, A = `{A}`, B = `{B}` and the form `{Form}`",
    label = "not in `{Self}`",
    note = "the family's documentation lists its types, its values of K and its forms"
)]
pub trait Variant<const K: usize, D, A, B, Form>: 'static {
    type Is: HasRule;
}

/// A family's row, with the marker types of its values of M and N.
pub struct Rule<T, const ROW: usize, Ms, Ns>(PhantomData<(T, Ms, Ns)>);

pub trait HasRule {
    type Ms;
    type Ns;
    type Facts<const M: usize, const N: usize, Types>;
}

impl<T, const ROW: usize, Ms, Ns> HasRule for Rule<T, ROW, Ms, Ns> {
    type Ms = Ms;
    type Ns = Ns;
    type Facts<const M: usize, const N: usize, Types> =
        MmaFacts<T, ROW, M, N, Types, Parts<T, ROW, M, N>>;
}

#[diagnostic::on_unimplemented(
    message = "the hardware has no such instruction with M = {M}",
    label = "with these types and this form, M is `{Self}`"
)]
pub trait HasM<const M: usize> {}

#[diagnostic::on_unimplemented(
    message = "the hardware has no such instruction with N = {N}",
    label = "with these types and this form, N is one of `{Self}`"
)]
pub trait HasN<const N: usize> {}

/// A member of a family.
pub struct Member<F, const M: usize, const N: usize, const K: usize, D, A, B, Form>(
    PhantomData<(F, D, A, B, Form)>,
);

impl<F, const M: usize, const N: usize, const K: usize, D, A, B, Form> Listed
    for Member<F, M, N, K, D, A, B, Form>
where
    F: Variant<K, D, A, B, Form>,
    <F::Is as HasRule>::Ms: HasM<M>,
    <F::Is as HasRule>::Ns: HasN<N>,
    (D, A, B, Form): 'static,
{
    type Is = <F::Is as HasRule>::Facts<M, N, (A, B, D)>;
}

type Parts<T, const ROW: usize, const M: usize, const N: usize> = (
    Static<MemberLayout<T, ROW, M, N, 0>>,
    Static<MemberLayout<T, ROW, M, N, 1>>,
    Static<MemberLayout<T, ROW, M, N, 2>>,
    Static<MemberLayout<T, ROW, M, N, 3>>,
);

/// A member's thread ids, or for `I` from 1 the layout of its A, B or C.
pub struct MemberLayout<T, const ROW: usize, const M: usize, const N: usize, const I: usize>(
    PhantomData<T>,
);

impl<T: HasTable, const ROW: usize, const M: usize, const N: usize, const I: usize> Spec
    for MemberLayout<T, ROW, M, N, I>
{
    const EXPR: Expr<'static> = Expr {
        node: Syntax::Layout(&layout(T::TABLE.mma[ROW].rule.layouts[I], M, N)),
        ..Expr::BLANK
    };
    type Counts = Uncounted;
    type Age = crate::typed::expansion::New;
}
