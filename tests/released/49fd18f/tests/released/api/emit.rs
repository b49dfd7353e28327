//! The module `emit`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, BitXor, Div, Mul, Neg, RangeBounds, RangeInclusive, Rem, Sub};
use layout_dsl::{Swizzle, SymbolicLayout};
use layout_dsl::emit::{Code, EmitError, Expr, Indexer, IntType, Language, MAX_EXPR_DEPTH, MAX_EXPR_SIZE, Peer,
    Predicate, Target};
use crate::api::Auto;

const _: usize = MAX_EXPR_DEPTH;
const _: () = assert!(MAX_EXPR_DEPTH >= 128);
const _: usize = MAX_EXPR_SIZE;
const _: () = assert!(MAX_EXPR_SIZE >= 16_384);

each!(Code {
    fn new() -> This { This::new() }
    fn value(this: This, name: &str, value: impl Into<Expr>) -> This { this.value(name, value) }
    fn predicate(this: This, name: &str, predicate: &Predicate) -> This { this.predicate(name, predicate) }
    fn to_statements(this: &This, target: impl Into<Target>) -> Result<Vec<String>, EmitError> {
        this.to_statements(target)
    }
    fn to_function(this: &This, name: &str, parameters: impl IntoIterator<Item: Into<Expr>>,
            target: impl Into<Target>) -> Result<String, EmitError> {
        this.to_function(name, parameters, target)
    }
    fn traits(this: This) -> impl Clone + Debug + Default + PartialEq + Eq + Auto { this }
});

each!(EmitError {
    fn variants(this: This) {
        match this {
            This::NoResult | This::CoordinateStrides | This::TooLarge => {}
            This::NotIdentifier { name } => { let _: String = name; }
            This::ReservedName { name, language } => { let _: (String, Language) = (name, language); }
            This::DuplicateName { name } => { let _: String = name; }
            This::EmptyRange { name } => { let _: String = name; }
            This::MissingVariable { name } => { let _: String = name; }
            This::OutOfRange { name, value, low, high } => { let _: (String, i64, i64, i64) = (name, value, low, high); }
            This::NotVariable { position } => { let _: usize = position; }
            This::UnknownInput { name } => { let _: String = name; }
            This::BadExtent { name, low } => { let _: (String, i64) = (name, low); }
            This::RankMismatch { found, expected } => { let _: (usize, usize) = (found, expected); }
            This::NotCoordinates { entries } => { let _: usize = entries; }
            This::NegativeDividend { low } => { let _: i64 = low; }
            This::BadDivisor { low } => { let _: i64 = low; }
            This::Overflow { value } => { let _: i128 = value; }
            This::DoesNotFit { low, high, language, chosen } => { let _: (i128, i128, Language, Option<IntType>) = (low, high, language, chosen); }
            This::NoSuchType { language, int_type } => { let _: (Language, IntType) = (language, int_type); }
            This::Unsupported { peer, feature } => { let _: (Peer, &'static str) = (peer, feature); }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Hash + Display + Error + Auto { this }
});

each!(Expr {
    fn variable(name: &str, values: impl RangeBounds<i64>) -> Result<This, EmitError> { This::variable(name, values) }
    fn range(this: &This) -> Result<RangeInclusive<i64>, EmitError> { this.range() }
    fn ceil_div(this: &This, divisor: impl Into<This>) -> This { this.ceil_div(divisor) }
    fn swizzled(this: &This, swizzle: Swizzle) -> This { this.swizzled(swizzle) }
    fn less_than(this: &This, bound: impl Into<This>) -> Predicate { this.less_than(bound) }
    fn at_least(this: &This, bound: impl Into<This>) -> Predicate { this.at_least(bound) }
    fn evaluate(this: &This, values: &[(&str, i64)]) -> Result<i64, EmitError> { this.evaluate(values) }
    fn to_source(this: &This, target: impl Into<Target>) -> Result<String, EmitError> { this.to_source(target) }
    fn int_type(this: &This, target: impl Into<Target>) -> Result<IntType, EmitError> { this.int_type(target) }
    fn traits(this: This) -> impl Clone + PartialEq + Eq + Hash + Debug + From<i32> + From<u32> + From<i64>
            + From<u64> + From<usize> + Neg<Output = This> + Auto {
        this
    }
    fn traits_2<'e>(this: This) -> impl From<&'e This> { this }
    fn traits_3<'e, T: Into<Expr>>(this: &'e Expr) -> impl Add<T, Output = Expr> + Sub<T, Output = Expr>
            + Mul<T, Output = Expr> + Div<T, Output = Expr> + Rem<T, Output = Expr> + BitXor<T, Output = Expr> {
        this
    }
    fn traits_4<T: Into<Expr>>(this: This) -> impl Add<T, Output = This> + Sub<T, Output = This>
            + Mul<T, Output = This> + Div<T, Output = This> + Rem<T, Output = This> + BitXor<T, Output = This> {
        this
    }
    fn traits_5<'e>(this: &'e Expr) -> impl Neg<Output = Expr> { this }
});

each!(Indexer {
    fn new(layout: impl Into<SymbolicLayout>) -> This { This::new(layout) }
    fn with_input(this: This, name: &str, value: impl Into<Expr>) -> Result<This, EmitError> {
        this.with_input(name, value)
    }
    fn inputs(this: &This) -> impl Iterator<Item = (&str, &Expr)> { this.inputs() }
    fn mode_sizes(this: &This) -> Vec<Expr> { this.mode_sizes() }
    fn variables(this: &This, names: &[&str]) -> Result<Vec<Expr>, EmitError> { this.variables(names) }
    fn at(this: &This, coordinate: impl IntoIterator<Item: Into<Expr>>) -> Result<Expr, EmitError> {
        this.at(coordinate)
    }
    fn at_index(this: &This, index: impl Into<Expr>) -> Result<Expr, EmitError> { this.at_index(index) }
    fn coord_at<const N: usize>(this: &This, coordinate: impl IntoIterator<Item: Into<Expr>>)
            -> Result<[Expr; N], EmitError> {
        this.coord_at::<N>(coordinate)
    }
    fn coord_at_index<const N: usize>(this: &This, index: impl Into<Expr>) -> Result<[Expr; N], EmitError> {
        this.coord_at_index::<N>(index)
    }
    fn contains(this: &This, coordinate: impl IntoIterator<Item: Into<Expr>>) -> Result<Predicate, EmitError> {
        this.contains(coordinate)
    }
    fn code(this: &This, coordinate: impl IntoIterator<Item: Into<Expr>>) -> Result<Code, EmitError> {
        this.code(coordinate)
    }
    fn to_function(this: &This, name: &str, target: impl Into<Target>) -> Result<String, EmitError> {
        this.to_function(name, target)
    }
    fn traits(this: This) -> impl Clone + Debug + PartialEq + Eq + Auto { this }
});

each!(Peer {
    fn variants(this: This) {
        match this {
            This::Cute | This::CuteDsl | This::TensorLayouts => {}
            _ => {}
        }
    }
    fn write(this: This, layout: impl Into<SymbolicLayout>) -> Result<String, EmitError> { this.write(layout) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Auto { this }
});

each!(Predicate {
    fn and(this: &This, other: &This) -> This { this.and(other) }
    fn as_bool(this: &This) -> Option<bool> { this.as_bool() }
    fn evaluate(this: &This, values: &[(&str, i64)]) -> Result<bool, EmitError> { this.evaluate(values) }
    fn to_source(this: &This, target: impl Into<Target>) -> Result<String, EmitError> { this.to_source(target) }
    fn traits(this: This) -> impl Clone + PartialEq + Eq + Hash + From<bool> + Debug + Auto { this }
});

each!(IntType {
    fn variants(this: This) {
        match this {
            This::I32 | This::U32 | This::I64 | This::U64 => {}
            _ => {}
        }
    }
    const fn name(this: This, language: Language) -> &'static str { this.name(language) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Auto { this }
});

each!(Language {
    fn variants(this: This) {
        match this {
            This::C | This::Rust | This::Wgsl | This::Python => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Auto { this }
});

each!(Target {
    const fn only(language: Language, int_type: IntType) -> This { This::only(language, int_type) }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + From<Language> + Auto { this }
});
