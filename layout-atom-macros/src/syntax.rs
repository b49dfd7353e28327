//! Reads a table into statements. Every value becomes a template: text with `{..}` placeholders.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::{Error, Result};

pub(crate) enum Statement {
    /// Runs the rest of the block once for each option, with `keys` bound to its templates.
    Set {
        keys: Vec<String>,
        options: Vec<Vec<String>>,
    },
    /// A look-up for `{key:name}`, from text to a template. The key `_` matches all.
    Map {
        name: String,
        entries: Vec<(String, String)>,
    },
    Block(Vec<Statement>),
    /// Adds a row of this kind, made of whatever is bound.
    Row(Ident),
}

pub(crate) fn read(tokens: TokenStream, columns: &[String]) -> Result<Vec<Statement>> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut rest, mut columns, mut statements) = (&tokens[..], columns.to_vec(), Vec::new());
    while let Some(first) = rest.first() {
        let length = match rest {
            [TokenTree::Group(block), ..] if block.delimiter() == Delimiter::Brace => {
                statements.push(Statement::Block(read(block.stream(), &columns)?));
                1
            }
            [TokenTree::Ident(word), TokenTree::Ident(name), TokenTree::Group(body), ..]
                if word == "map" =>
            {
                let entries = map_entries(body.stream())?;
                statements.push(Statement::Map { name: name.to_string(), entries });
                3
            }
            _ => {
                let end = rest.iter().position(|token| is(token, ';'));
                let end = end.ok_or_else(|| Error::new(first.span(), "this lacks its `;`"))?;
                match &rest[..end] {
                    [_, equals, ..] if is(equals, '=') => statements.push(set(&rest[..end])?),
                    [TokenTree::Ident(word), names @ ..] if word == "columns" => {
                        columns = split(names, ',').map(raw).collect();
                    }
                    [TokenTree::Ident(kind), cells @ ..] => {
                        statements.push(row(kind, cells, &columns)?);
                    }
                    _ => return Err(Error::new(first.span(), "expected `key = value` or a row")),
                }
                end + 1
            }
        };
        rest = &rest[length..];
    }
    Ok(statements)
}

/// `key = a | b`, or `(key, key) = (a, b) | (c, d)`.
fn set(tokens: &[TokenTree]) -> Result<Statement> {
    let TokenTree::Group(_) = &tokens[0] else {
        return Ok(column(raw(&tokens[..1]), &tokens[2..]));
    };
    let keys = tuple(&tokens[..1], raw);
    let options: Vec<_> = split(&tokens[2..], '|').map(|option| tuple(option, template)).collect();
    if options.iter().any(|option| option.len() != keys.len()) {
        let message = format!("each option needs {} values in parentheses", keys.len());
        return Err(Error::new(tokens[0].span(), message));
    }
    Ok(Statement::Set { keys, options })
}

fn column(key: String, cell: &[TokenTree]) -> Statement {
    let options = split(cell, '|').map(|option| vec![template(option)]).collect();
    Statement::Set { keys: vec![key], options }
}

/// A cell for each column, and then any `key = value` of its own.
fn row(kind: &Ident, cells: &[TokenTree], columns: &[String]) -> Result<Statement> {
    let (own, cells): (Vec<_>, Vec<_>) =
        split(cells, ',').partition(|cell| cell.get(1).is_some_and(|token| is(token, '=')));
    if cells.len() != columns.len() {
        let (found, names) = (cells.len(), columns.join(", "));
        let message = format!("this row has {found} cells, but the columns are {names}");
        return Err(Error::new(kind.span(), message));
    }
    let cells = columns.iter().zip(cells).map(|(key, cell)| Ok(column(key.clone(), cell)));
    let all = cells.chain(own.into_iter().map(set)).chain([Ok(Statement::Row(kind.clone()))]);
    all.collect::<Result<_>>().map(Statement::Block)
}

/// `a | b => template, ..`.
fn map_entries(tokens: TokenStream) -> Result<Vec<(String, String)>> {
    let (tokens, mut entries): (Vec<_>, _) = (tokens.into_iter().collect(), Vec::new());
    for entry in split(&tokens, ',').filter(|entry| !entry.is_empty()) {
        let arrow = entry.windows(2).position(|pair| is(&pair[0], '=') && is(&pair[1], '>'));
        let arrow = arrow.ok_or_else(|| Error::new(span(entry), "expected `key => value`"))?;
        let value = template(&entry[arrow + 2..]);
        entries.extend(split(&entry[..arrow], '|').map(|key| (raw(key), value.clone())));
    }
    Ok(entries)
}

fn tuple(tokens: &[TokenTree], text: fn(&[TokenTree]) -> String) -> Vec<String> {
    let [TokenTree::Group(group)] = tokens else { return Vec::new() };
    split(&group.stream().into_iter().collect::<Vec<_>>(), ',').map(text).collect()
}

/// A string's contents, or tokens in which a lone capital letter stands for that key.
fn template(tokens: &[TokenTree]) -> String {
    let piece = |token: &TokenTree| match token {
        TokenTree::Group(group) => {
            let inner: Vec<_> = group.stream().into_iter().collect();
            match group.delimiter() {
                Delimiter::Brace => format!("{{{}}}", raw(&inner)),
                _ => format!("({})", template(&inner)),
            }
        }
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => text.value(),
            _ => literal.to_string(),
        },
        _ => match token.to_string() {
            key if matches!(key.as_bytes(), [b'A'..=b'Z']) => format!("{{{key}}}"),
            text => text,
        },
    };
    tokens.iter().map(piece).collect()
}

fn raw(tokens: &[TokenTree]) -> String {
    tokens.iter().map(TokenTree::to_string).collect()
}

fn split(tokens: &[TokenTree], separator: char) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split(move |token| is(token, separator))
}

fn is(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn span(tokens: &[TokenTree]) -> Span {
    tokens.first().map_or_else(Span::call_site, TokenTree::span)
}
