//! `layout!` as an expression.

use layout_core::notation::{Expr, Foreign, Gives, Node, Op, Scope};
use layout_core::{Error, Value};
use proc_macro::{Ident, Literal, Span, TokenTree};

use crate::lower::{Form, Unknowns, has, lower, wants_layout};
use crate::output::{Crate, Output};
use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::source::Source;

pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> Result<Tokens, Refusal> {
    let source = Source::read(tokens)?;
    source.parse(|expr| {
        if let Some(error) = bare_variable(&source, expr, true) {
            return Ok(error.into_compile_error());
        }
        let (expr, unknowns) = (expr.ungrouped(), Unknowns::of(expr));
        if unknowns.none() {
            return evaluated(krate, &source, expr);
        }
        if let Source::Text(text, _) = &source
            && has(expr, |part| {
                matches!(part.node, Node::Input(..)) && source.is_nameless(part.span)
            })
        {
            text.parse::<layout_core::SymbolicLayout>()?;
            return Ok(quote!(#krate::symbolic(#text)));
        }
        let kind = match (expr.gives(), expr.node) {
            (Some(Gives::Count), _) => "count",
            (Some(Gives::Bool), _) => "bool",
            (Some(Gives::Tuple), _) => "tuple",
            (Some(Gives::Swizzle), _) => "swizzle",
            (_, Node::Angle(_)) => "tiler",
            (_, Node::Call(Op::ToMap, _)) => "map",
            _ => "layout",
        };
        if !unknowns.values && !unknowns.integers {
            return computed(krate, &source, expr, kind);
        }
        let (node, _) = lower(krate, &source, expr, Form::Value)?;
        let method = Ident::new(kind, Span::call_site());
        Ok(quote!(#krate::finish(#node, #krate::Checked::NOW).#method()))
    })
}

/// The result of an expression that is all written out.
fn evaluated(krate: &Crate, source: &Source, expr: &Expr<'_>) -> Result<Tokens, Error> {
    let layout = match (Scope::EMPTY.value(expr)?, expr.gives()) {
        _ if matches!(expr.node, Node::Call(Op::ToMap, _)) => {
            return computed(krate, source, expr, "map");
        }
        (Value::Layout(layout), _) => layout,
        (Value::Int(count), Some(Gives::Count)) => {
            return Ok(vec![Literal::usize_suffixed(count as usize).into()]);
        }
        (Value::Int(value), Some(_)) => return Ok(integer(value)),
        (Value::Bool(truth), _) => return Ok(quote!(#truth)),
        (Value::Tuple(_), Some(_)) => return computed(krate, source, expr, "tuple"),
        (Value::Swizzle(_), _) => return computed(krate, source, expr, "swizzle"),
        (Value::Tiler(_), _) => return computed(krate, source, expr, "tiler"),
        (Value::Coord(_), _) => return computed(krate, source, expr, "coord"),
        (Value::Map(_), _) => return computed(krate, source, expr, "map"),
        (Value::Placed(_), _) => return computed(krate, source, expr, "placed"),
        _ => Scope::EMPTY.layout(expr)?,
    };
    Ok(Output::new(krate).written(&layout).finish())
}

/// A literal that takes the type its place wants. One past `i32` needs a type to fall back on.
fn integer(value: i64) -> Tokens {
    let magnitude = match (i32::try_from(value), usize::try_from(value)) {
        (Ok(_), _) => Literal::u64_unsuffixed(value.unsigned_abs()),
        (_, Ok(value)) => Literal::usize_suffixed(value),
        _ => Literal::i64_suffixed(value.abs()),
    };
    if value < 0 { quote!((-#magnitude)) } else { quote!(#magnitude) }
}

/// A constant that rustc evaluates. It stands at the user's tokens, which a refusal then names.
fn computed(krate: &Crate, source: &Source, expr: &Expr<'_>, kind: &str) -> Result<Tokens, Error> {
    let (node, _) = lower(krate, source, expr, Form::Type)?;
    let (start, end) = krate.between(source.whole());
    if kind == "layout" {
        let layout = quote!(#krate::Static<#krate::Computed<#node>>);
        let open = quote_spanned!(start.span()=> <);
        return Ok(quote_spanned!(end=> #open #layout as #krate::StaticLayout>::NEW));
    }
    let constant = Ident::new(&kind.to_uppercase(), end);
    Ok(quote_spanned!(end=> #start::Computed::<#node>::#constant))
}

/// Refuses a name that is spelled like a variable. rustc would advise making it a `const`.
fn bare_variable(source: &Source, expr: &Expr<'_>, layout_wanted: bool) -> Option<Refusal> {
    match expr.node {
        Node::Tuple(parts) | Node::Angle(parts) | Node::Call(_, parts) => {
            let mut parts = parts.iter().enumerate();
            parts.find_map(|(index, part)| bare_variable(source, part, wants_layout(expr, index)))
        }
        Node::Foreign(Foreign::Name) => {
            let [TokenTree::Ident(ident)] = &source.code(expr.span)[..] else { return None };
            let name = ident.to_string();
            let advice = match layout_wanted {
                _ if name.contains(char::is_uppercase) || !name.contains(char::is_lowercase) => {
                    None
                }
                true => Some(format!("write `&{name}` for a layout, or `?{name}` for an integer")),
                false => Some(format!("write `?{name}`, or `{{{name}}}` if it is a constant")),
            };
            Some(Refusal::at(ident.span(), &format!("`{name}` looks like a variable: {}", advice?)))
        }
        _ => None,
    }
}
