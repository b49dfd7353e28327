//! `offsets!`.

use layout_core::lower::Blocks;
use layout_core::notation::Scope;
use proc_macro::{Delimiter, Span, TokenTree};

use crate::lower::{Form, Unknowns, lower};
use crate::output::{Crate, Output};
use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::source::Source;
use crate::tokens::{inside, is, path_length};

pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> Result<Tokens, Refusal> {
    let usage = "expected an integer type and a layout, as in `offsets!(u16, (4,8):(8,1))`";
    let comma = tokens
        .iter()
        .position(|token| is(Some(token), ','))
        .ok_or(Refusal::at(Span::call_site(), usage))?;
    let (entry, length) =
        entry_and_length(&tokens[..comma]).ok_or_else(|| Refusal::at(tokens[0].span(), usage))?;
    let source = Source::read(&tokens[comma + 1..])?;
    let layout = source.parse(|expr| {
        let unknowns = Unknowns::of(expr);
        if unknowns.values || unknowns.integers {
            return Ok(None);
        }
        if unknowns.names {
            let (node, _) = lower(krate, &source, expr.ungrouped(), Form::Type)?;
            return Ok(Some(quote!(#krate::Static<#krate::Computed<#node>>)));
        }
        let (layout, (min, max)) = (Scope::EMPTY.layout(expr)?, range(&entry));
        Blocks::check(&layout, layout.size(), min, max)?;
        Ok(Some(Output::new(krate).written(&layout).finish()))
    })?;
    let rule =
        "a table needs a layout that is written out or named by its type, without `&` or `?`";
    let layout = layout.ok_or_else(|| Refusal::between(source.whole(), rule))?;
    let length = length.unwrap_or_else(|| quote!(<#layout>::SIZE));
    let (start, end) = krate.between(source.whole());
    Ok(
        quote_spanned!(end=> const { #start::Table::<#entry>::of::<{ #length }>(<#layout>::LAYOUT) }),
    )
}

/// The parts of `u16` or of `[u16; N]`.
fn entry_and_length(tokens: &[TokenTree]) -> Option<(Tokens, Option<Tokens>)> {
    let [TokenTree::Group(group)] = tokens else {
        let is_path = !tokens.is_empty() && path_length(tokens) == tokens.len();
        return is_path.then(|| (tokens.into(), None));
    };
    let inner = inside(group);
    if group.delimiter() != Delimiter::Bracket {
        return entry_and_length(&inner);
    }
    let semicolon = inner.iter().position(|token| is(Some(token), ';'))?;
    Some((inner[..semicolon].into(), Some(inner[semicolon + 1..].into())))
}

/// The values of a type that the macro knows by name. For any other, rustc checks.
fn range(entry: &[TokenTree]) -> (i64, i64) {
    let entry = if let [name] = entry { &name.to_string() } else { "" };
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
