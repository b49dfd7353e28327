//! An expression in a macro call, as tokens or as one string, and the way back from the notation's
//! spans to the user's.

use layout_core::Error;
use layout_core::notation::{self, Dialect, Expr, NODE_SLACK, Token, TokenKind};
use proc_macro::{Delimiter, Ident, Span, TokenTree};

use crate::refusal::Refusal;
use crate::spelling;
use crate::tokens::{Reader, SourceToken};

pub(crate) enum Source {
    /// A span counts these.
    Tokens(Vec<SourceToken>),
    /// A span counts bytes.
    Text(String, Span),
}

impl Source {
    pub(crate) fn read(tokens: &[TokenTree]) -> Result<Self, Refusal> {
        match tokens {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                if let [_] = inner[..] {
                    return Self::read(&inner);
                }
            }
            [TokenTree::Literal(literal)] => {
                if let Some(text) = spelling::string(&literal.to_string()) {
                    return Ok(Self::Text(text, literal.span()));
                }
            }
            [expression @ .., last] if crate::tokens::is(Some(last), ',') => {
                return Self::read(expression);
            }
            _ => {}
        }
        let mut reader = Reader::default();
        reader.read(tokens)?;
        Ok(Self::Tokens(reader.tokens))
    }

    /// Parses the expression and hands it to `then`, whose errors are placed in the user's code.
    pub(crate) fn parse<T>(
        &self,
        then: impl FnOnce(&Expr<'_>) -> Result<T, Error>,
    ) -> Result<T, Refusal> {
        let result = match self {
            Self::Text(text, _) => {
                notation::read_text(text, Dialect::Rust, |parsed| then(&parsed.expr))
            }
            Self::Tokens(written) => {
                let mut tokens = Vec::with_capacity(written.len() + 1);
                for token in written {
                    let kind = match token.kind {
                        TokenKind::Word(_) => TokenKind::Word(&token.word),
                        TokenKind::Unknown(_) => TokenKind::Unknown(&token.word),
                        kind => kind,
                    };
                    tokens.push(Token {
                        kind,
                        span: notation::Span::new(tokens.len(), tokens.len() + 1),
                    });
                }
                let last = notation::Span::new(written.len().saturating_sub(1), written.len());
                tokens.push(Token { kind: TokenKind::End, span: last });
                let mut nodes = vec![Expr::BLANK; tokens.len() + NODE_SLACK];
                notation::parse(&tokens, Dialect::Rust, &mut nodes).and_then(|parsed| {
                    then(&parsed.expr).map_err(|error| error.at(parsed.expr.span))
                })
            }
        };
        result.map_err(|error| match self {
            Self::Text(text, span) => Refusal::at(*span, &error.marked(text).to_string()),
            Self::Tokens(_) => Refusal::between(
                self.ends(error.span().unwrap_or(0..usize::MAX)),
                &error.to_string(),
            ),
        })
    }

    /// The user's first and last token in `range`.
    fn ends(&self, range: std::ops::Range<usize>) -> (Span, Span) {
        match self {
            Self::Text(_, span) => (*span, *span),
            Self::Tokens(written) => match written.get(range.start..range.end.min(written.len())) {
                Some([first, .., last]) => (first.first, last.last),
                Some([only]) => (only.first, only.last),
                _ => (Span::call_site(), Span::call_site()),
            },
        }
    }

    /// The user's first and last token.
    pub(crate) fn whole(&self) -> (Span, Span) {
        self.ends(0..usize::MAX)
    }

    /// Whether a run-time integer is a bare `?`, or the `int` of a pasted C++ type.
    pub(crate) fn is_nameless(&self, span: notation::Span) -> bool {
        matches!(self, Self::Text(text, _) if !text[span.start.into()..].starts_with('?'))
            || self.code(span).is_empty()
    }

    /// The Rust code of a name, constant, value or run-time integer. A bare `?` has none.
    pub(crate) fn code(&self, span: notation::Span) -> Vec<TokenTree> {
        match self {
            Self::Tokens(written) => written[usize::from(span.start)].code.clone(),
            Self::Text(text, literal) => {
                let name = text[span.start.into()..span.end.into()].trim_start_matches('?');
                let name = name.split('{').next().unwrap_or(name).trim();
                if spelling::is_identifier(name) {
                    vec![Ident::new(name, *literal).into()]
                } else {
                    Vec::new()
                }
            }
        }
    }
}
