//! `assert_conflict_free!` and its siblings, each a call of the operation of that name.

use layout_core::notation::Scope;
use proc_macro::{Delimiter, Group, TokenTree};

use crate::lower::{Form, Unknowns, lower};
use crate::output::Crate;
use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::source::Source;

/// The first token is the operation's name, and the others are its operands.
pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> Result<Tokens, Refusal> {
    let source = call(tokens)?;
    source.parse(|expr| {
        let unknowns = Unknowns::of(expr);
        if unknowns.none() {
            return Scope::EMPTY.result(expr).map(|_| Tokens::new());
        }
        if unknowns.integers {
            let message = "a run-time integer has no value while compiling; check this layout with \
                           the functions in `analysis`";
            return Ok(Refusal::between(source.whole(), message).into_compile_error());
        }
        let (node, _) = lower(krate, &source, expr, Form::Constant)?;
        let (start, end) = krate.between(source.whole());
        let proof = quote_spanned!(end=> #start::proved(&#node));
        // An item, so that `cargo check` evaluates it. The analysis has a work limit of its own.
        Ok(quote!(#[allow(long_running_const_eval)] const _: () = #proof;))
    })
}

/// `name(operands)`, placed at the operands.
fn call(tokens: &[TokenTree]) -> Result<Source, Refusal> {
    let [name, operands @ ..] = tokens else { return Source::read(tokens) };
    if let Source::Text(text, span) = Source::read(operands)? {
        return Ok(Source::Text(format!("{name}({text})"), span));
    }
    let mut name = name.clone();
    let mut list = Group::new(Delimiter::Parenthesis, operands.iter().cloned().collect());
    if let (Some(first), Some(last)) = (operands.first(), operands.last()) {
        name.set_span(first.span());
        list.set_span(last.span());
    }
    Source::read(&[name, list.into()])
}
