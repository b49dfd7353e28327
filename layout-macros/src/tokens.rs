//! From Rust's tokens to the notation's. Rust code among them becomes one token, kept aside.

use layout_core::limits::{MAX_NESTING, MAX_TOKENS};
use layout_core::notation::{Foreign, TokenKind};
use proc_macro::{Delimiter, Group, Literal, Punct, Spacing, Span, TokenTree};

use crate::output::separator;
use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::spelling;

/// A token of the notation, and the Rust tokens that it stands for.
pub(crate) struct SourceToken {
    /// With the text of a word left out, since that is `word`.
    pub(crate) kind: TokenKind<'static>,
    pub(crate) word: String,
    pub(crate) first: Span,
    pub(crate) last: Span,
    pub(crate) code: Vec<TokenTree>,
}

#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) tokens: Vec<SourceToken>,
    depth: usize,
    /// The variables and fields that have stood after a `?`.
    integers: Vec<String>,
}

impl Reader {
    pub(crate) fn read(&mut self, mut tokens: &[TokenTree]) -> Result<(), Refusal> {
        while let [first, ..] = tokens {
            if self.tokens.len() + 1 >= MAX_TOKENS || self.depth > MAX_NESTING {
                let message = format!(
                    "the expression is past the limit of {MAX_TOKENS} tokens or {MAX_NESTING} levels of nesting"
                );
                return Err(Refusal::at(first.span(), &message));
            }
            tokens = &tokens[self.read_one(tokens)?..];
        }
        Ok(())
    }

    /// Reads from the front, and says how many tokens that took.
    fn read_one(&mut self, tokens: &[TokenTree]) -> Result<usize, Refusal> {
        match &tokens[0] {
            TokenTree::Group(group) => self.group(group)?,
            TokenTree::Literal(literal) => self.literal(literal)?,
            TokenTree::Ident(ident) => {
                let word = ident.to_string();
                let reserved = matches!(&*word, "o" | "_")
                    || matches!(&*word, "Sw" | "S" | "Swizzle") && is(tokens.get(1), '<');
                let length = if reserved { 1 } else { path_length(tokens) };
                if length > 1 {
                    return Ok(self.path(&tokens[..length]));
                }
                match word.strip_prefix('_').and_then(|digits| digits.parse().ok()) {
                    Some(value) => self.push(TokenKind::Int(value), ident.span()),
                    None => {
                        self.code(TokenKind::Word(""), &tokens[..1], tokens[..1].to_vec()).word =
                            word
                    }
                }
            }
            TokenTree::Punct(punct) => match (punct.as_char(), path_length(tokens)) {
                ('&' | '?', _) => return self.place(punct, tokens),
                (symbol, 0) => self.push(TokenKind::Symbol(symbol), punct.span()),
                (_, length) => return Ok(self.path(&tokens[..length])),
            },
        }
        Ok(1)
    }

    fn push(&mut self, kind: TokenKind<'static>, span: Span) {
        self.tokens.push(SourceToken {
            kind,
            word: String::new(),
            first: span,
            last: span,
            code: Vec::new(),
        });
    }

    fn code(
        &mut self,
        kind: TokenKind<'static>,
        source: &[TokenTree],
        code: Vec<TokenTree>,
    ) -> &mut SourceToken {
        let (first, last) = (source[0].span(), source[source.len() - 1].span());
        self.tokens.push(SourceToken { kind, word: String::new(), first, last, code });
        self.tokens.last_mut().unwrap()
    }

    fn group(&mut self, group: &Group) -> Result<(), Refusal> {
        let inner: Tokens = group.stream().into_iter().collect();
        let brackets = match group.delimiter() {
            Delimiter::Parenthesis => Some(('(', ')')),
            Delimiter::Bracket => Some(('[', ']')),
            // A fragment from the user's `macro_rules!` reads as if it were written here.
            Delimiter::None if !is_arithmetic(&inner) => None,
            Delimiter::None | Delimiter::Brace => {
                self.code(TokenKind::Foreign(Foreign::Constant), &[group.clone().into()], inner);
                return Ok(());
            }
        };
        if let Some((open, _)) = brackets {
            self.push(TokenKind::Symbol(open), group.span_open());
        }
        self.depth += 1;
        self.read(&inner)?;
        self.depth -= 1;
        if let Some((_, close)) = brackets {
            self.push(TokenKind::Symbol(close), group.span_close());
        }
        Ok(())
    }

    fn literal(&mut self, literal: &Literal) -> Result<(), Refusal> {
        let (span, text) = (literal.span(), literal.to_string());
        if let Ok(value @ 0..) = text.parse() {
            self.push(TokenKind::Int(value), span);
            return Ok(());
        }
        let magnitude = text.strip_prefix('-').inspect(|_| self.push(TokenKind::Symbol('-'), span));
        let Some((value, suffix)) = spelling::integer(magnitude.unwrap_or(&text)) else {
            return Err(Refusal::at(
                span,
                "expected an integer; a string must be the whole expression",
            ));
        };
        let too_large = format!("an integer overflows: the limit is {} in magnitude", i64::MAX);
        self.push(TokenKind::Int(value.ok_or(Refusal::at(span, &too_large))?), span);
        // The `b` of `16b` is notation, and any other suffix is left for the parser to refuse.
        if !matches!(suffix.as_bytes(), [] | [b'i' | b'u', ..]) {
            self.code(TokenKind::Word(""), &[literal.clone().into()], Vec::new()).word =
                suffix.into();
        }
        Ok(())
    }

    /// Keeps a path, with `::<` for `<` so that it is right as a constant too.
    fn path(&mut self, tokens: &[TokenTree]) -> usize {
        let (mut code, mut depth) = (Vec::new(), 0);
        for token in tokens {
            if depth == 0
                && is(Some(token), '<')
                && matches!(code.last(), Some(TokenTree::Ident(_)))
            {
                code.extend(separator());
            }
            depth += i32::from(is(Some(token), '<')) - i32::from(is(Some(token), '>'));
            code.push(token.clone());
        }
        self.code(TokenKind::Foreign(Foreign::Name), tokens, code);
        tokens.len()
    }

    /// `&` or `?`, and the variable, field, element or call after it.
    fn place(&mut self, sigil: &Punct, tokens: &[TokenTree]) -> Result<usize, Refusal> {
        let mut end = 1 + tokens[1..].iter().take_while(|token| is(Some(token), '*')).count();
        end += match tokens.get(end) {
            Some(TokenTree::Group(_) | TokenTree::Literal(_)) => 1,
            _ if path_length(&tokens[end..]) > 0 => path_length(&tokens[end..]),
            _ if sigil.as_char() == '&' => {
                return Err(Refusal::at(
                    sigil.span(),
                    "expected a layout value after `&`, as in `&tile`",
                ));
            }
            _ => {
                let message =
                    "expected a run-time integer after `?`, as in `?rows` or `?(rows + 1)`";
                return Err(Refusal::at(sigil.span(), message));
            }
        };
        loop {
            end += match &tokens[end..] {
                [TokenTree::Group(group), ..] if group.delimiter() != Delimiter::Brace => 1,
                [dot, _, ..] if is(Some(dot), '.') => 2,
                _ => break,
            };
        }
        let code = match &tokens[1..end] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                vec![Group::new(Delimiter::Parenthesis, group.stream()).into()]
            }
            code => code.to_vec(),
        };
        if sigil.as_char() == '&' {
            self.code(TokenKind::Foreign(Foreign::Value), &tokens[..end], code);
            return Ok(end);
        }
        let mut word = self.integer_name(&code);
        if let Some(TokenTree::Group(promise)) = tokens.get(end)
            && promise.delimiter() == Delimiter::Brace
        {
            (word, end) = (format!("{word}{{{}}}", promise.stream()), end + 1);
        }
        self.code(TokenKind::Unknown(""), &tokens[..end], code).word = word;
        Ok(end)
    }

    /// A short name that each mention of one variable or field shares. Other code could give another
    /// value each time.
    fn integer_name(&mut self, code: &[TokenTree]) -> String {
        let is_place = !code.iter().any(|token| matches!(token, TokenTree::Group(_)));
        let mut text: String = code.iter().map(TokenTree::to_string).collect();
        // Under `macro_rules!` two variables can be spelled alike. Only a span's text shows its hygiene.
        if let Some(variable) = code.iter().find(|token| matches!(token, TokenTree::Ident(_))) {
            text += &format!("{:?}", Span::call_site().resolved_at(variable.span()));
        }
        let known = self.integers.iter().position(|known| is_place && *known == text);
        let number = known.unwrap_or_else(|| {
            self.integers.push(text);
            self.integers.len() - 1
        });
        format!("i{number}")
    }
}

pub(crate) fn is(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub(crate) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == word)
}

/// What a group holds. If that is one `macro_rules!` fragment, what that holds.
pub(crate) fn inside(group: &Group) -> Tokens {
    let tokens: Tokens = group.stream().into_iter().collect();
    match &tokens[..] {
        [TokenTree::Group(fragment)] if fragment.delimiter() == Delimiter::None => inside(fragment),
        _ => tokens,
    }
}

/// Where `symbol` first stands outside any `<..>`.
pub(crate) fn outside_angles(tokens: &[TokenTree], symbol: char) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(is(Some(token), '<')) - i32::from(is(Some(token), '>'));
        depth == 0 && is(Some(token), symbol)
    })
}

fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(Some(second), ':'))
}

/// The length of the `<..>` at the front, or 0.
pub(crate) fn angle_length(tokens: &[TokenTree]) -> usize {
    if is(tokens.first(), '<') { outside_angles(tokens, '>').map_or(0, |last| last + 1) } else { 0 }
}

/// The length of the path or macro call at the front, or 0. A `<..>` alone is a tiler.
pub(crate) fn path_length(tokens: &[TokenTree]) -> usize {
    let mut end = match tokens.first() {
        Some(TokenTree::Ident(_)) => 1 + angle_length(&tokens[1..]),
        _ if is_separator(&tokens[angle_length(tokens)..]) => angle_length(tokens),
        _ => return 0,
    };
    while is_separator(&tokens[end..]) {
        let named = usize::from(matches!(tokens.get(end + 2), Some(TokenTree::Ident(_))));
        match named + angle_length(&tokens[end + 2 + named..]) {
            0 => break,
            segment => end += 2 + segment,
        }
    }
    let called = end > 0
        && is(tokens.get(end), '!')
        && matches!(tokens.get(end + 1), Some(TokenTree::Group(_)));
    if called { end + 2 } else { end }
}

/// Whether a `macro_rules!` fragment is an expression such as `4 * N`, and no notation.
fn is_arithmetic(tokens: &[TokenTree]) -> bool {
    let notation = match tokens {
        [] | [_] => true,
        [first, TokenTree::Literal(_)] if is(Some(first), '-') => true,
        [first, ..] => is(Some(first), '&') || path_length(tokens) == tokens.len(),
    };
    !notation
}
