//! Compile errors at the user's tokens.

use proc_macro::Span;

use crate::quote::Tokens;

/// A message that marks the tokens from `first` to `last`.
pub(crate) struct Refusal {
    first: Span,
    last: Span,
    message: String,
}

impl Refusal {
    pub(crate) fn at(span: Span, message: &str) -> Self {
        Self::between((span, span), message)
    }

    pub(crate) fn between((first, last): (Span, Span), message: &str) -> Self {
        Self { first, last, message: message.into() }
    }

    pub(crate) fn into_compile_error(self) -> Tokens {
        let (call, message) = (quote_spanned!(self.first=> ::core::compile_error!), self.message);
        quote_spanned!(self.last=> #call { #message })
    }
}
