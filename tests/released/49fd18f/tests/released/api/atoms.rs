//! The module `atoms`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use layout_dsl::{Error, Layout, StaticLayout};
use layout_dsl::atoms::{Arithmetic, AtomElement, AtomError, AtomName, BlockScale, CopyAtom, Coverage, Evidence, MmaAtom,
    Operand, RS, SS, Saturate, Scaled, SmemAtom, Sparse, StaticCopy, StaticMma, TS, TwoCtas, catalogue};
use layout_dsl::atoms::catalogue::{Atom, Entry, Kind, Query};
use layout_dsl::numeric::{DType, Element, Numeric};
use crate::api::{Auto, SomeCopy, SomeMma};

fn find(text: &str) -> Result<Entry, AtomError> { catalogue::find(text) }
fn entries() -> impl Iterator<Item = Entry> { catalogue::entries() }

each!(Atom {
    fn variants(this: This) {
        match this {
            This::Mma(a) => { let _: MmaAtom = a; }
            This::Copy(a) => { let _: CopyAtom = a; }
            This::Smem(a) => { let _: SmemAtom = a; }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Auto { this }
});

each!(Entry {
    fn family(this: This) -> impl Iterator<Item = This> { this.family() }
    const fn kind(this: This) -> Kind { this.kind() }
    const fn name(this: This) -> AtomName { this.name() }
    fn instruction(this: This) -> Option<impl Display + AsRef<str>> { this.instruction() }
    const fn architectures(this: This) -> &'static [&'static str] { this.architectures() }
    const fn shape(this: This) -> Option<[usize; 3]> { this.shape() }
    const fn element(this: This, operand: Operand) -> Option<DType> { this.element(operand) }
    const fn atom(this: This) -> Atom { this.atom() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Kind {
    fn variants(this: This) {
        match this {
            This::Mma | This::Copy | This::Smem => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

// Query
const _: () = {
    fn new<'a>() -> Query<'a> { <Query<'a>>::new() }
    const fn kind<'a>(this: Query<'a>, kind: Kind) -> Query<'a> { this.kind(kind) }
    const fn architecture<'a>(this: Query<'a>, target: &'a str) -> Query<'a> { this.architecture(target) }
    const fn name<'a>(this: Query<'a>, part: &'a str) -> Query<'a> { this.name(part) }
    const fn instruction<'a>(this: Query<'a>, part: &'a str) -> Query<'a> { this.instruction(part) }
    const fn m<'a>(this: Query<'a>, m: usize) -> Query<'a> { this.m(m) }
    const fn n<'a>(this: Query<'a>, n: usize) -> Query<'a> { this.n(n) }
    const fn k<'a>(this: Query<'a>, k: usize) -> Query<'a> { this.k(k) }
    const fn element<'a>(this: Query<'a>, operand: Operand, dtype: DType) -> Query<'a> { this.element(operand, dtype) }
    fn entries<'a>(this: Query<'a>) -> impl Iterator<Item = Entry> + use<'a> { this.entries() }
    fn traits<'a>(this: Query<'a>) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Auto { this }
};

each!(RS {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(SS {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(Saturate {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

// Scaled
const _: () = {
    fn traits<T: Debug, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl Debug { this }
    fn traits_2<T, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl Send where T: Send { this }
    fn traits_3<T, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl Sync where T: Sync { this }
    fn traits_4<T, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl Unpin where T: Unpin { this }
    fn traits_5<T, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl UnwindSafe where T: UnwindSafe { this }
    fn traits_6<T, const SPAN: usize>(this: Scaled<T, SPAN>) -> impl RefUnwindSafe where T: RefUnwindSafe { this }
};

each!(Sparse {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(TS {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(TwoCtas {
    fn variants(this: This) { match this {} }
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(CopyAtom {
    const fn new(name: &str, instruction: &str, thread_ids: &Layout, layouts: [&Layout; 3]) -> Result<This, AtomError> {
        This::new(name, instruction, thread_ids, layouts)
    }
    const fn universal(bits: u32) -> Result<This, AtomError> { This::universal(bits) }
    const fn name(this: &This) -> &str { this.name() }
    const fn instruction(this: &This) -> &str { this.instruction() }
    const fn architectures(this: &This) -> &'static [&'static str] { this.architectures() }
    const fn evidence(this: &This) -> Evidence { this.evidence() }
    const fn note(this: &This) -> Option<&'static str> { this.note() }
    const fn thread_ids(this: &This) -> &Layout { this.thread_ids() }
    const fn threads(this: &This) -> usize { this.threads() }
    const fn bits(this: &This) -> usize { this.bits() }
    const fn source(this: &This) -> &Layout { this.source() }
    const fn destination(this: &This) -> &Layout { this.destination() }
    const fn reference(this: &This) -> &Layout { this.reference() }
    fn run<T: Element>(this: &This, source: &[T], destination: &mut [T]) -> Result<(), AtomError> {
        this.run::<T>(source, destination)
    }
    fn traits(this: This) -> impl FromStr<Err = AtomError> + Clone + Copy + Debug + PartialEq + Eq + Hash + Display
            + Auto {
        this
    }
});

each!(Coverage {
    fn fields(this: This) -> (usize, usize, usize, Vec<usize>, Vec<i64>) {
        let Coverage { elements, accesses, distinct, missing, outside, .. } = this; (elements, accesses, distinct, missing, outside)
    }
    fn new(layout: &Layout, elements: usize) -> Result<This, AtomError> { This::new(layout, elements) }
    fn is_complete(this: &This) -> bool { this.is_complete() }
    fn duplicates(this: &This) -> usize { this.duplicates() }
    fn utilization(this: &This) -> f64 { this.utilization() }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(AtomError {
    fn variants(this: This) {
        match this {
            This::CoordinateStrides => {}
            This::TooLong { what, bytes, limit } => { let _: (&'static str, usize, usize) = (what, bytes, limit); }
            This::Shape { m, n, k } => { let _: (usize, usize, usize) = (m, n, k); }
            This::NotThreadValue { operand } => { let _: &'static str = operand; }
            This::Threads { operand, found, expected } => { let _: (&'static str, usize, usize) = (operand, found, expected); }
            This::Gaps { operand, distinct } => { let _: (&'static str, usize) = (operand, distinct); }
            This::Coverage { operand, found, expected } => { let _: (&'static str, usize, usize) = (operand, found, expected); }
            This::Types { a, b, c } => { let _: (DType, DType, DType) = (a, b, c); }
            This::TooLarge { size, limit } => { let _: (usize, usize) = (size, limit); }
            This::Unknown { name, nearest } => { let _: (AtomName, Option<Entry>) = (name, nearest); }
            This::NoInstruction { name, reason, nearest } => { let _: (&'static str, &'static str, &'static str) = (name, reason, nearest); }
            This::Ambiguous { count, first } => { let _: (usize, Entry) = (count, first); }
            This::WrongKind { found, expected } => { let _: (Entry, Kind) = (found, expected); }
            This::ElementType { operand, found, expected } => { let _: (&'static str, (DType, usize), (DType, usize)) = (operand, found, expected); }
            This::FragmentSize { operand, found, threads, values } => { let _: (&'static str, usize, usize, usize) = (operand, found, threads, values); }
            This::FragmentShape { operand, found, expected } => { let _: (Operand, [usize; 2], [usize; 2]) = (operand, found, expected); }
            This::SplitElement { bits, width } => { let _: (usize, usize) = (bits, width); }
            This::CopiesDiffer { operand, row, column, thread, other } => { let _: (Operand, usize, usize, usize, usize) = (operand, row, column, thread, other); }
            This::NotSparse { row, column, group } => { let _: (usize, usize, usize) = (row, column, group); }
            This::Scales { has_scales } => { let _: bool = has_scales; }
            This::ScaleCount { operand, found, rows, per_row } => { let _: (Operand, usize, usize, usize) = (operand, found, rows, per_row); }
            _ => {}
        }
    }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + std::error::Error + Auto {
        this
    }
});

each!(Evidence {
    fn variants(this: This) {
        match this {
            This::VendorTool | This::Manual | This::User => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(AtomName {
    const fn as_str(this: &This) -> &str { this.as_str() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Deref<Target = str> + Display + Auto {
        this
    }
});

each!(Arithmetic {
    fn variants(this: This) {
        match this {
            This::Plain | This::Saturating | This::XorPopcount | This::AndPopcount | This::Complex
            | This::GaussianComplex => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(BlockScale {
    fn fields(this: This) -> (DType, usize, Option<Layout>, Option<Layout>) {
        let BlockScale { element, span, a, b, .. } = this; (element, span, a, b)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(MmaAtom {
    fn coverage(this: &This, operand: Operand) -> Coverage { this.coverage(operand) }
    const fn new(name: &str, instruction: &str, shape: [usize; 3], types: [DType; 3], thread_ids: &Layout,
            layouts: [&Layout; 3]) -> Result<This, AtomError> {
        This::new(name, instruction, shape, types, thread_ids, layouts)
    }
    const fn name(this: &This) -> &str { this.name() }
    const fn instruction(this: &This) -> &str { this.instruction() }
    const fn architectures(this: &This) -> &'static [&'static str] { this.architectures() }
    const fn evidence(this: &This) -> Evidence { this.evidence() }
    const fn note(this: &This) -> Option<&'static str> { this.note() }
    const fn shape(this: &This) -> [usize; 3] { this.shape() }
    const fn m(this: &This) -> usize { this.m() }
    const fn n(this: &This) -> usize { this.n() }
    const fn k(this: &This) -> usize { this.k() }
    const fn blocks(this: &This) -> usize { this.blocks() }
    const fn operand_shape(this: &This, operand: Operand) -> [usize; 2] { this.operand_shape(operand) }
    const fn element(this: &This, operand: Operand) -> DType { this.element(operand) }
    const fn arithmetic(this: &This) -> Arithmetic { this.arithmetic() }
    const fn thread_ids(this: &This) -> &Layout { this.thread_ids() }
    const fn threads(this: &This) -> usize { this.threads() }
    const fn layout(this: &This, operand: Operand) -> &Layout { this.layout(operand) }
    const fn a(this: &This) -> &Layout { this.a() }
    const fn b(this: &This) -> &Layout { this.b() }
    const fn c(this: &This) -> &Layout { this.c() }
    const fn values(this: &This, operand: Operand) -> usize { this.values(operand) }
    const fn is_sparse(this: &This) -> bool { this.is_sparse() }
    const fn metadata(this: &This) -> Option<&Layout> { this.metadata() }
    const fn block_scale(this: &This) -> Option<&BlockScale> { this.block_scale() }
    fn run<A: AtomElement, B: AtomElement, C: AtomElement>(this: &This, a: &[A], b: &[B], c: &mut [C])
            -> Result<(), AtomError> {
        this.run::<A, B, C>(a, b, c)
    }
    fn run_scaled<A: AtomElement, B: AtomElement, C: AtomElement, S: Numeric>(this: &This, a: &[A], b: &[B],
            c: &mut [C], scale_a: &[S], scale_b: &[S]) -> Result<(), AtomError> {
        this.run_scaled::<A, B, C, S>(a, b, c, scale_a, scale_b)
    }
    const fn copies(this: &This, operand: Operand) -> usize { this.copies(operand) }
    fn traits(this: This) -> impl FromStr<Err = AtomError> + Clone + Copy + Debug + PartialEq + Eq + Hash + Display
            + Auto {
        this
    }
});

each!(Operand {
    fn variants(this: This) {
        match this {
            This::A | This::B | This::C => {}
        }
    }
    const fn ALL() -> [This; 3] { This::ALL }
    const fn name(this: This) -> &'static str { this.name() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Auto { this }
});

each!(SmemAtom {
    const fn name(this: &This) -> &'static str { this.name() }
    const fn architectures(this: &This) -> &'static [&'static str] { this.architectures() }
    const fn is_k_major(this: &This) -> bool { this.is_k_major() }
    const fn layout(this: &This, element_bits: u32) -> Result<Layout, Error> { this.layout(element_bits) }
    fn traits(this: This) -> impl FromStr<Err = AtomError> + Clone + Copy + Debug + PartialEq + Eq + Hash + Display
            + Auto {
        this
    }
});

// AtomElement
const _: () = {
    fn supertraits<This: AtomElement>(this: This) -> impl Copy + Debug + Default + PartialEq + 'static { this }
    fn Part<This: AtomElement>(this: This::Part) -> impl Numeric { this }
    const fn PARTS<This: AtomElement>() -> usize { This::PARTS }
    fn parts<This: AtomElement>(values: &[This]) -> &[This::Part] { This::parts(values) }
    fn parts_mut<This: AtomElement>(values: &mut [This]) -> &mut [This::Part] { This::parts_mut(values) }
    fn traits<T: Numeric>(this: T) -> impl AtomElement<Part = T> { this }
    fn traits_2(this: [f64; 2]) -> impl AtomElement<Part = f64> { this }
    fn traits_3(this: [f64; 3]) -> impl AtomElement<Part = f64> { this }
};

// StaticCopy
const _: () = {
    fn supertraits<This: StaticCopy>(this: This) -> impl Copy + Default + Debug + Deref<Target = CopyAtom> + Send
            + Sync + 'static {
        this
    }
    const fn ATOM<This: StaticCopy>() -> &'static CopyAtom { This::ATOM }
    const fn THREADS<This: StaticCopy>() -> usize { This::THREADS }
    fn ThreadIds<This: StaticCopy>(this: This::ThreadIds) -> impl StaticLayout { this }
    fn Source<This: StaticCopy>(this: This::Source) -> impl StaticLayout { this }
    fn Destination<This: StaticCopy>(this: This::Destination) -> impl StaticLayout { this }
    fn Reference<This: StaticCopy>(this: This::Reference) -> impl StaticLayout { this }
};

// StaticMma
const _: () = {
    fn supertraits<This: StaticMma>(this: This) -> impl Copy + Default + Debug + Deref<Target = MmaAtom> + Send + Sync
            + 'static {
        this
    }
    const fn ATOM<This: StaticMma>() -> &'static MmaAtom { This::ATOM }
    const fn M<This: StaticMma>() -> usize { This::M }
    const fn N<This: StaticMma>() -> usize { This::N }
    const fn K<This: StaticMma>() -> usize { This::K }
    const fn THREADS<This: StaticMma>() -> usize { This::THREADS }
    const fn A_VALUES<This: StaticMma>() -> usize { This::A_VALUES }
    const fn B_VALUES<This: StaticMma>() -> usize { This::B_VALUES }
    const fn C_VALUES<This: StaticMma>() -> usize { This::C_VALUES }
    fn A<This: StaticMma>(this: This::A) -> impl AtomElement { this }
    fn B<This: StaticMma>(this: This::B) -> impl AtomElement { this }
    fn C<This: StaticMma>(this: This::C) -> impl AtomElement { this }
    fn ThreadIds<This: StaticMma>(this: This::ThreadIds) -> impl StaticLayout { this }
    fn ALayout<This: StaticMma>(this: This::ALayout) -> impl StaticLayout { this }
    fn BLayout<This: StaticMma>(this: This::BLayout) -> impl StaticLayout { this }
    fn CLayout<This: StaticMma>(this: This::CLayout) -> impl StaticLayout { this }
};

each!(SomeMma {
    fn run<const A_THREADS: usize, const A_VALUES: usize, const B_THREADS: usize, const B_VALUES: usize, const C_THREADS: usize, const C_VALUES: usize>(this: This,
            a: &[[<This as StaticMma>::A; A_VALUES]; A_THREADS], b: &[[<This as StaticMma>::B; B_VALUES]; B_THREADS],
            c: &mut [[<This as StaticMma>::C; C_VALUES]; C_THREADS]) -> Result<(), AtomError> {
        this.run::<A_THREADS, A_VALUES, B_THREADS, B_VALUES, C_THREADS, C_VALUES>(a, b, c)
    }
    const fn new() -> This { This::new() }
    const fn atom(this: This) -> &'static MmaAtom { this.atom() }
    const fn thread_ids(this: This) -> <This as StaticMma>::ThreadIds { this.thread_ids() }
    const fn a(this: This) -> <This as StaticMma>::ALayout { this.a() }
    const fn b(this: This) -> <This as StaticMma>::BLayout { this.b() }
    const fn c(this: This) -> <This as StaticMma>::CLayout { this.c() }
    fn traits(this: This) -> impl StaticMma + Deref<Target = MmaAtom> + Debug + Display + Clone + Copy + Default
            + PartialEq + Eq + Hash + Auto {
        this
    }
});

each!(SomeCopy {
    const fn new() -> This { This::new() }
    const fn atom(this: This) -> &'static CopyAtom { this.atom() }
    const fn thread_ids(this: This) -> <This as StaticCopy>::ThreadIds { this.thread_ids() }
    const fn source(this: This) -> <This as StaticCopy>::Source { this.source() }
    const fn destination(this: This) -> <This as StaticCopy>::Destination { this.destination() }
    const fn reference(this: This) -> <This as StaticCopy>::Reference { this.reference() }
    fn traits(this: This) -> impl StaticCopy + Deref<Target = CopyAtom> + Debug + Display + Clone + Copy + Default
            + PartialEq + Eq + Hash + Auto {
        this
    }
});
