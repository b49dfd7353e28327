//! The procedural macros behind [`layout-dsl`](https://docs.rs/layout-dsl), which wraps and
//! documents them. The first token of each input is that crate's `$crate`.

#![forbid(unsafe_code)]

mod assertion;
mod declaration;
mod expression;
mod literal;
mod lower;
mod offsets;
mod output;
mod source;
mod tokens;

use output::Crate;
use proc_macro::TokenStream;
use proc_macro2::TokenTree;

/// See `layout_dsl::layout!`.
#[proc_macro]
pub fn layout(input: TokenStream) -> TokenStream {
    run(input, |krate, tokens| {
        if declaration::is_declaration(tokens) {
            declaration::expand(krate, tokens)
        } else {
            expression::expand(krate, tokens)
        }
    })
}

/// See `layout_dsl::offsets!`.
#[proc_macro]
pub fn offsets(input: TokenStream) -> TokenStream {
    run(input, offsets::expand)
}

/// See `layout_dsl::assert_conflict_free!`.
#[proc_macro]
pub fn assertion(input: TokenStream) -> TokenStream {
    run(input, assertion::expand)
}

fn run(
    input: TokenStream,
    expand: impl FnOnce(&Crate, &[TokenTree]) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let tokens: Vec<_> = proc_macro2::TokenStream::from(input).into_iter().collect();
    let Some((krate, tokens)) = tokens.split_first() else { return TokenStream::new() };
    expand(&Crate::new(krate.clone()), tokens).unwrap_or_else(syn::Error::into_compile_error).into()
}
