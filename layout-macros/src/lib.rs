//! The procedural macros behind [`layout-dsl`](https://docs.rs/layout-dsl), which wraps and
//! documents them. The first token of each input is that crate's `$crate`.

#![forbid(unsafe_code)]

#[macro_use]
mod quote;

mod assertion;
mod declaration;
mod expression;
mod header;
mod literal;
mod lower;
mod offsets;
mod output;
mod refusal;
mod siblings;
mod source;
mod spelling;
mod tokens;

use output::Crate;
use proc_macro::{TokenStream, TokenTree};
use quote::Tokens;
use refusal::Refusal;

/// See `layout_dsl::layout!`.
#[proc_macro]
pub fn layout(input: TokenStream) -> TokenStream {
    run(input, |krate, tokens| {
        if declaration::is_declaration(tokens) {
            Ok(declaration::expand(krate, tokens))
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
    expand: fn(&Crate, &[TokenTree]) -> Result<Tokens, Refusal>,
) -> TokenStream {
    let tokens: Tokens = input.into_iter().collect();
    let Some((krate, tokens)) = tokens.split_first() else { return TokenStream::new() };
    let output = expand(&Crate::new(krate.clone()), tokens);
    output.unwrap_or_else(Refusal::into_compile_error).into_iter().collect()
}
