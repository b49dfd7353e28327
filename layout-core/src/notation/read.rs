//! From text to an expression, with buffers on the stack. Each has a frame of its own, so that
//! none is held longer than it is needed.

use super::pasted::rewrite;
use super::{Dialect, Expr, NODE_SLACK, Parsed, Token, parse, tokenize};
use crate::Error;
use crate::limits::MAX_TOKENS;

/// Parses `text` and hands the expression to `read`, whose errors get the whole text as their place.
///
/// # Errors
/// If it is neither the notation nor a pasted form, or `read` fails.
pub fn read_text<T>(
    text: &str,
    dialect: Dialect,
    read: impl FnOnce(&Parsed<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    // Most texts are short, and clearing the full buffers would take longer than parsing them.
    const SHORT: usize = 256;
    if text.len() < SHORT {
        Room::<SHORT, { SHORT + NODE_SLACK }>::read(text, dialect, read)
    } else {
        Room::<MAX_TOKENS, { MAX_TOKENS + NODE_SLACK }>::read(text, dialect, read)
    }
}

struct Room<const TOKENS: usize, const NODES: usize>;

impl<const TOKENS: usize, const NODES: usize> Room<TOKENS, NODES> {
    #[inline(never)]
    fn read<T, F>(text: &str, dialect: Dialect, read: F) -> Result<T, Error>
    where
        F: FnOnce(&Parsed<'_>) -> Result<T, Error>,
    {
        let mut buffer = [Token::BLANK; TOKENS];
        let count = tokenize(text, &mut buffer)?.len();
        let (tokens, mut read) = (&mut buffer[..count], Some(read));
        // The plain notation never meets the paste reader. A macro's names do, since a pasted word
        // such as `SW_3_0_3` looks like one.
        let result = Self::parse(tokens, Dialect::Text, &mut read);
        if read.is_some() { Self::read_pasted(text, tokens, dialect, &mut read) } else { result }
    }

    #[cold]
    #[inline(never)]
    fn read_pasted<'t, T>(
        text: &'t str,
        tokens: &mut [Token<'t>],
        dialect: Dialect,
        read: &mut Option<impl FnOnce(&Parsed<'_>) -> Result<T, Error>>,
    ) -> Result<T, Error> {
        let mut plain = [Token::BLANK; TOKENS];
        Self::parse(rewrite(text, tokens, dialect, &mut plain)?, dialect, read)
    }

    /// Takes `read` only if the tokens are an expression.
    #[inline(never)]
    fn parse<T>(
        tokens: &[Token<'_>],
        dialect: Dialect,
        read: &mut Option<impl FnOnce(&Parsed<'_>) -> Result<T, Error>>,
    ) -> Result<T, Error> {
        let mut nodes = [Expr::BLANK; NODES];
        let parsed = parse(tokens, dialect, &mut nodes)?;
        let read = read.take().expect("an expression is read once");
        read(&parsed).map_err(|error| error.at(parsed.expr.span))
    }
}
