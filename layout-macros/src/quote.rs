//! Templates of tokens. The `quote` and `syn` crates would be a fifth of every user's clean build,
//! for the little of them that these macros need.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenTree};

/// Not a `TokenStream`, since each step on one of those is a call into rustc.
pub(crate) type Tokens = Vec<TokenTree>;

/// The tokens as written, with each `#variable` spliced in.
macro_rules! quote {
    ($($template:tt)*) => {
        quote_spanned!(proc_macro::Span::call_site()=> $($template)*)
    };
}

/// The same, with the template's own tokens at `span`.
macro_rules! quote_spanned {
    ($span:expr=> $($template:tt)*) => {{
        #[allow(unused_imports)]
        use $crate::quote::Splice as _;
        let mut out = $crate::quote::Template { tokens: Vec::new(), span: $span };
        template!(out $($template)*);
        out.tokens
    }};
}

macro_rules! template {
    ($out:ident) => {};
    ($out:ident # $variable:ident $($rest:tt)*) => {
        $variable.append_to(&mut $out.tokens);
        template!($out $($rest)*)
    };
    ($out:ident ($($inner:tt)*) $($rest:tt)*) => { template!(@ Parenthesis $out [$($inner)*] $($rest)*) };
    ($out:ident [$($inner:tt)*] $($rest:tt)*) => { template!(@ Bracket $out [$($inner)*] $($rest)*) };
    ($out:ident {$($inner:tt)*} $($rest:tt)*) => { template!(@ Brace $out [$($inner)*] $($rest)*) };
    ($out:ident $token:tt $($rest:tt)*) => {
        $out.token(stringify!($token));
        template!($out $($rest)*)
    };
    (@ $delimiter:ident $out:ident [$($inner:tt)*] $($rest:tt)*) => {
        let mark = $out.tokens.len();
        template!($out $($inner)*);
        $crate::quote::enclose(&mut $out.tokens, mark, proc_macro::Delimiter::$delimiter, $out.span);
        template!($out $($rest)*)
    };
}

/// A template being filled in.
pub(crate) struct Template {
    pub(crate) tokens: Tokens,
    pub(crate) span: Span,
}

impl Template {
    /// Appends an identifier, a lifetime, a digit or an operator.
    pub(crate) fn token(&mut self, text: &str) {
        let (mut token, rest): (TokenTree, _) = match *text.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Ident::new(text, self.span).into(), ""),
            [digit @ b'0'..=b'9'] => (Literal::u8_unsuffixed(digit - b'0').into(), ""),
            [symbol] => (Punct::new(symbol.into(), Spacing::Alone).into(), ""),
            [symbol, ..] => (Punct::new(symbol.into(), Spacing::Joint).into(), &text[1..]),
            [] => return,
        };
        token.set_span(self.span);
        self.tokens.push(token);
        self.token(rest);
    }
}

/// Puts brackets around the tokens from `mark` on.
pub(crate) fn enclose(tokens: &mut Tokens, mark: usize, delimiter: Delimiter, span: Span) {
    let mut group = Group::new(delimiter, tokens.split_off(mark).into_iter().collect());
    group.set_span(span);
    tokens.push(group.into());
}

/// What can stand after `#` in a template.
pub(crate) trait Splice {
    fn append_to(&self, out: &mut Tokens);
}

impl Splice for [TokenTree] {
    fn append_to(&self, out: &mut Tokens) {
        out.extend_from_slice(self);
    }
}

macro_rules! splice_as_one_token {
    ($($value:ident: $type:ty => $token:expr;)*) => {$(
        impl Splice for $type {
            fn append_to(&self, out: &mut Tokens) {
                let $value = self;
                out.push($token.into());
            }
        }
    )*};
}

splice_as_one_token! {
    name: Ident => name.clone();
    literal: Literal => literal.clone();
    text: str => Literal::string(text);
    value: i64 => Literal::i64_unsuffixed(*value);
    truth: bool => Ident::new(if *truth { "true" } else { "false" }, Span::call_site());
}
