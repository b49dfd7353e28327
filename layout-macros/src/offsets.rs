//! `offsets!`.

use layout_core::lower::Blocks;
use layout_core::notation::Scope;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::lower::{Form, Unknowns, lower};
use crate::output::{Crate, Output};
use crate::source::Source;
use crate::tokens::{error_between, is};

pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> syn::Result<TokenStream> {
    let usage = "expected an integer type and a layout, as in `offsets!(u16, (4,8):(8,1))`";
    let comma = tokens
        .iter()
        .position(|token| is(Some(token), ','))
        .ok_or(syn::Error::new(Span::call_site(), usage))?;
    let (entry, length) = match syn::parse2(tokens[..comma].iter().cloned().collect()) {
        Ok(syn::Type::Array(array)) => {
            (array.elem.to_token_stream(), Some(array.len.to_token_stream()))
        }
        Ok(entry) => (entry.to_token_stream(), None),
        Err(error) => return Err(syn::Error::new(error.span(), usage)),
    };
    let source = Source::read(&tokens[comma + 1..])?;
    let (first, last) = source.whole();
    let layout = source.parse(|expr| {
        let unknowns = Unknowns::of(expr);
        if unknowns.values || unknowns.integers {
            return Ok(None);
        }
        if unknowns.names {
            let (node, _) = lower(krate, &source, expr.ungrouped(), Form::Type)?;
            return Ok(Some(quote!(#krate::Static<#krate::Computed<#node>>)));
        }
        let (layout, (min, max)) = (Scope::EMPTY.layout(expr)?, range(&entry.to_string()));
        Blocks::check(&layout, layout.size(), min, max)?;
        let mut out = Output::new(krate);
        out.written(&layout);
        Ok(Some(out.finish()))
    })?;
    let layout = layout.ok_or_else(|| {
        error_between(
            first,
            last,
            "a table needs a layout that is written out or named by its type, without `&` or `?`",
        )
    })?;
    let length = length.unwrap_or_else(|| quote!(<#layout>::SIZE));
    let (start, end) = krate.between((first, last));
    Ok(
        quote_spanned!(end=> const { #start::Table::<#entry>::of::<{ #length }>(<#layout>::LAYOUT) }),
    )
}

/// The values of a type that the macro knows by name. For any other, rustc checks.
fn range(entry: &str) -> (i64, i64) {
    let bits = entry
        .get(1..)
        .and_then(|bits| bits.parse::<u32>().ok())
        .filter(|bits| (8..64).contains(bits));
    match (entry.as_bytes().first(), bits) {
        (Some(b'u'), Some(bits)) => (0, (1 << bits) - 1),
        (Some(b'i'), Some(bits)) => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
        _ if matches!(entry, "u64" | "u128" | "usize") => (0, i64::MAX),
        _ => (i64::MIN, i64::MAX),
    }
}
