//! Writing tokens one by one, for what has no fixed template.

use proc_macro::{Delimiter, Ident, Literal, Punct, Spacing, Span, TokenTree};

use crate::quote::{Splice, Tokens, enclose};

/// The user's name for `layout-dsl`. As tokens, the path of its hidden module.
#[derive(Clone)]
pub(crate) struct Crate([TokenTree; 4]);

impl Crate {
    pub(crate) fn new(name: TokenTree) -> Self {
        let [first, second] = separator();
        Self([name, first, second, Ident::new("__private", Span::call_site()).into()])
    }

    pub(crate) fn span(&self) -> Span {
        self.0[0].span()
    }

    /// The same path and a span to end it with, between which diagnostics mark the user's tokens
    /// from `first` to `last`.
    pub(crate) fn between(&self, (first, last): (Span, Span)) -> (Self, Span) {
        let origin = self.span();
        let start = self.0.clone().map(|mut token| {
            token.set_span(origin.located_at(first));
            token
        });
        (Self(start), origin.located_at(last))
    }
}

impl Splice for Crate {
    fn append_to(&self, out: &mut Tokens) {
        self.0.append_to(out);
    }
}

/// `::`.
pub(crate) fn separator() -> [TokenTree; 2] {
    [Punct::new(':', Spacing::Joint).into(), Punct::new(':', Spacing::Alone).into()]
}

/// Tokens being written.
pub(crate) struct Output<'a> {
    pub(crate) krate: &'a Crate,
    tokens: Tokens,
}

impl<'a> Output<'a> {
    pub(crate) fn new(krate: &'a Crate) -> Self {
        Self { krate, tokens: Vec::with_capacity(256) }
    }

    /// An item of the hidden module.
    pub(crate) fn item(&mut self, name: &str) -> &mut Self {
        self.tokens.extend_from_slice(&self.krate.0);
        self.member(name)
    }

    /// `::name`.
    pub(crate) fn member(&mut self, name: &str) -> &mut Self {
        self.tokens.extend_from_slice(&separator());
        self.push(Ident::new(name, Span::call_site()))
    }

    /// `item::<`, which is right in a type and in an expression.
    pub(crate) fn generic(&mut self, name: &str) -> &mut Self {
        self.item(name).tokens.extend_from_slice(&separator());
        self.punct('<')
    }

    pub(crate) fn punct(&mut self, symbol: char) -> &mut Self {
        self.push(Punct::new(symbol, Spacing::Alone))
    }

    pub(crate) fn int(&mut self, value: i64) -> &mut Self {
        if value < 0 {
            self.punct('-');
        }
        self.push(Literal::u64_unsuffixed(value.unsigned_abs()))
    }

    pub(crate) fn push(&mut self, token: impl Into<TokenTree>) -> &mut Self {
        self.tokens.push(token.into());
        self
    }

    pub(crate) fn extend(&mut self, tokens: Tokens) -> &mut Self {
        self.tokens.extend(tokens);
        self
    }

    /// Where a group will start.
    pub(crate) fn mark(&self) -> usize {
        self.tokens.len()
    }

    /// Puts brackets around what was written since `mark`.
    pub(crate) fn group(&mut self, mark: usize, delimiter: Delimiter) -> &mut Self {
        enclose(&mut self.tokens, mark, delimiter, Span::call_site());
        self
    }

    /// A tuple, as a type or a value. The library has impls for short tuples, and
    /// a longer one is a `Chain` of them.
    pub(crate) fn tuple<E>(
        &mut self,
        entries: std::ops::Range<usize>,
        as_value: bool,
        write: &mut dyn FnMut(&mut Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        const LONGEST: usize = 8;
        if entries.len() <= LONGEST {
            let mark = self.mark();
            for index in entries {
                write(self, index)?;
                self.punct(',');
            }
            self.group(mark, Delimiter::Parenthesis);
            return Ok(());
        }
        let mark = if as_value { self.item("Chain") } else { self.generic("Chain") }.mark();
        self.tuple(entries.start..entries.start + LONGEST, as_value, write)?;
        self.punct(',').tuple(entries.start + LONGEST..entries.end, as_value, write)?;
        if as_value {
            self.group(mark, Delimiter::Parenthesis)
        } else {
            self.punct('>')
        };
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> Tokens {
        std::mem::take(&mut self.tokens)
    }
}
