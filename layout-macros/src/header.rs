//! What stands before the `=` of a declaration. It is only cut into parts, which rustc then checks.

use proc_macro::{Delimiter, Ident, Span, TokenTree};

use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::tokens::{angle_length, inside, is, is_word, outside_angles};

pub(crate) struct Header {
    /// Each is `#` and its brackets.
    pub(crate) attributes: Tokens,
    pub(crate) visibility: Tokens,
    pub(crate) name: Ident,
    pub(crate) generics: Generics,
}

/// The generic parameters as each place wants them, every one with a comma after it.
#[derive(Default)]
pub(crate) struct Generics {
    /// Without bounds, which an alias does not check.
    pub(crate) unbounded: Tokens,
    /// Without defaults, which an `impl` cannot have.
    pub(crate) bounded: Tokens,
    pub(crate) arguments: Tokens,
    pub(crate) types: Vec<Ident>,
    /// What follows `where`.
    pub(crate) predicates: Tokens,
}

impl Header {
    /// Reads the `tokens` before the `=` at `equals`.
    pub(crate) fn read(tokens: &[TokenTree], equals: Span) -> Result<Self, Refusal> {
        let expected = |rest: &[TokenTree], what: &str| {
            Refusal::at(rest.first().map_or(equals, TokenTree::span), &format!("expected {what}"))
        };
        let (attributes, rest) = split_attributes(tokens);
        let (visibility, rest) = rest.split_at(match rest {
            [word, TokenTree::Group(_), ..] if is_word(word, "pub") => 2,
            [word, ..] if is_word(word, "pub") => 1,
            [TokenTree::Group(fragment), ..] if fragment.delimiter() == Delimiter::None => 1,
            _ => 0,
        });
        let rest = match rest {
            [word, rest @ ..] if is_word(word, "type") => rest,
            _ => return Err(expected(rest, "`type`")),
        };
        let name = rest.first().and_then(identifier).ok_or_else(|| expected(rest, "a name"))?;
        let (list, rest) = rest[1..].split_at(angle_length(&rest[1..]));
        let mut generics = Generics::default();
        let mut list = if let [_, list @ .., _] = list { list } else { list };
        while !list.is_empty() {
            let (parameter, others) = split_before(list, ',');
            generics.add(parameter).ok_or_else(|| expected(list, "a generic parameter"))?;
            list = others.get(1..).unwrap_or(others);
        }
        match rest {
            [] => {}
            [word, predicates @ ..] if is_word(word, "where") => {
                generics.predicates = predicates.into()
            }
            _ => return Err(expected(rest, "`=`")),
        }
        Ok(Self { attributes: attributes.into(), visibility: visibility.into(), name, generics })
    }

    /// The attributes whose name is one of `names`.
    pub(crate) fn attributes_named(&self, names: &[&str]) -> Tokens {
        let mut found = Tokens::new();
        for attribute in self.attributes.chunks(2) {
            if let TokenTree::Group(brackets) = &attribute[1]
                && let Some(name) = inside(brackets).first()
                && names.iter().any(|wanted| is_word(name, wanted))
            {
                found.extend_from_slice(attribute);
            }
        }
        found
    }
}

impl Generics {
    pub(crate) fn is_empty(&self) -> bool {
        self.arguments.is_empty()
    }

    fn add(&mut self, parameter: &[TokenTree]) -> Option<()> {
        let (bounded, default) = split_before(parameter, '=');
        let (attributes, bare) = split_attributes(bounded);
        let (argument, unbounded) = match bare {
            [word, name, ..] if is_word(word, "const") => (vec![name.clone()], parameter.into()),
            [tick, _, ..] if is(Some(tick), '\'') => (bare[..2].into(), parameter.into()),
            _ => {
                let name = identifier(bare.first()?)?;
                self.types.push(name.clone());
                (quote!(#name), quote!(#attributes #name #default))
            }
        };
        self.unbounded.extend(quote!(#unbounded,));
        self.bounded.extend(quote!(#bounded,));
        self.arguments.extend(quote!(#argument,));
        Some(())
    }
}

fn split_attributes(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    let mut length = 0;
    while is(tokens.get(length), '#') && matches!(tokens.get(length + 1), Some(TokenTree::Group(_)))
    {
        length += 2;
    }
    tokens.split_at(length)
}

fn split_before(tokens: &[TokenTree], symbol: char) -> (&[TokenTree], &[TokenTree]) {
    tokens.split_at(outside_angles(tokens, symbol).unwrap_or(tokens.len()))
}

/// An identifier, which a `macro_rules!` fragment may hold.
fn identifier(token: &TokenTree) -> Option<Ident> {
    match token {
        TokenTree::Ident(name) => Some(name.clone()),
        TokenTree::Group(fragment) if fragment.delimiter() == Delimiter::None => {
            if let [only] = &inside(fragment)[..] { identifier(only) } else { None }
        }
        _ => None,
    }
}
