//! Which names emitted code can use.

use super::library::is_in_library;
use crate::emit::{EmitError, Language};

/// C, C++, and what CUDA, HIP and the compilers define unasked.
const C: &str = "NULL alignas alignof and and_eq asm auto bitand bitor blockDim blockIdx bool break \
    case catch char char16_t char32_t char8_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum explicit export extern false float for friend goto gridDim if inline int \
    linux long main mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires restrict return short signed sizeof static \
    static_assert static_cast struct switch template this threadIdx thread_local throw true try \
    typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile \
    warpSize wchar_t while xor xor_eq";

/// The keywords, and the prelude's variants, which a binding cannot shadow.
const RUST: &str = "Err None Ok Self Some abstract as async await become box break const continue \
    crate do dyn else enum extern false final fn for gen if impl in let loop macro match mod move \
    mut override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// The keywords, the words reserved for later, and the types that emitted code names.
const WGSL: &str = "NULL Self abstract active alias alignas alignof as asm asm_fragment async \
    attribute auto await become binding_array bool break case cast catch class co_await co_return \
    co_yield coherent column_major common compile compile_fragment concept const const_assert \
    const_cast consteval constexpr constinit continue continuing crate debugger decltype default \
    delete demote demote_to_helper diagnostic discard do dynamic_cast else enable enum explicit \
    export extends extern external fallthrough false filter final finally fn for friend from \
    fxgroup get goto groupshared highp i32 if impl implements import inline instanceof interface \
    layout let loop lowp macro macro_rules match mediump meta mod module move mut mutable namespace \
    new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr \
    of operator override package packoffset partition pass patch pixelfragment precise precision \
    premerge priv protected pub public readonly ref regardless register reinterpret_cast require \
    requires resource restrict return self set shared sizeof smooth snorm static static_assert \
    static_cast std struct subroutine super switch target template this thread_local throw trait \
    true try type typedef typeid typename typeof u32 union unless unorm unsafe unsized use using \
    var varying virtual volatile wgsl where while with writeonly yield";

const PYTHON: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield";

pub(crate) fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub(crate) fn check_identifier(name: &str) -> Result<(), EmitError> {
    let starts = name.starts_with(|first: char| !first.is_ascii_digit());
    if starts && name.chars().all(is_word) {
        Ok(())
    } else {
        Err(EmitError::NotIdentifier { name: name.into() })
    }
}

pub(crate) fn check_name(name: &str, language: Language) -> Result<(), EmitError> {
    check_identifier(name)?;
    let after_underscore = name.strip_prefix('_').map(|rest| rest.chars().next());
    let (words, reserved) = match (language, after_underscore) {
        (Language::C, next) => (C, matches!(next, Some(Some('_' | 'A'..='Z')))),
        (Language::Rust, next) => (RUST, next == Some(None)),
        (Language::Wgsl, next) => (WGSL, matches!(next, Some(None | Some('_')))),
        (Language::Python, _) => (PYTHON, name == "__debug__"),
        (Language::Triton, _) => (PYTHON, matches!(name, "__debug__" | "tl" | "triton")),
    };
    if reserved || words.split(' ').any(|word| word == name) {
        return Err(EmitError::ReservedName { name: name.into(), language });
    }
    Ok(())
}

/// For a function, or anything else that is declared beside the language's own library.
pub(crate) fn check_global_name(name: &str, language: Language) -> Result<(), EmitError> {
    if is_in_library(name, language) {
        return Err(EmitError::ReservedName { name: name.into(), language });
    }
    check_name(name, language)
}
