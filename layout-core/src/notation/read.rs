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
    dialect: Dialect<'_>,
    read: impl FnOnce(&Parsed<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    // Behind `dyn`, the reader is compiled once and not again for each caller.
    let (mut read, mut result) = (Some(read), None);
    with_parsed(text, dialect, &mut |parsed| {
        result = read.take().map(|read| read(parsed).map_err(|error| error.at(parsed.expr.span)));
    })?;
    result.expect("an expression is read once")
}

type Reader<'r> = &'r mut dyn FnMut(&Parsed<'_>);

/// Calls `read` once, or gives the reason why the text is no expression.
fn with_parsed(text: &str, dialect: Dialect<'_>, read: Reader<'_>) -> Result<(), Error> {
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
    fn read(text: &str, dialect: Dialect<'_>, read: Reader<'_>) -> Result<(), Error> {
        let mut buffer = [Token::BLANK; TOKENS];
        let count = tokenize(text, &mut buffer)?.len();
        let tokens = &mut buffer[..count];
        // The plain notation never meets the paste reader. A macro's names do, since a pasted word
        // such as `SW_3_0_3` looks like one.
        Self::parse(tokens, if let Dialect::Rust = dialect { Dialect::Text } else { dialect }, read)
            .or_else(|_| Self::read_pasted(text, tokens, dialect, read))
    }

    #[cold]
    #[inline(never)]
    fn read_pasted<'t>(
        text: &'t str,
        tokens: &mut [Token<'t>],
        dialect: Dialect<'_>,
        read: Reader<'_>,
    ) -> Result<(), Error> {
        let mut plain = [Token::BLANK; TOKENS];
        Self::parse(rewrite(text, tokens, dialect, &mut plain)?, dialect, read)
    }

    #[inline(never)]
    fn parse(tokens: &[Token<'_>], dialect: Dialect<'_>, read: Reader<'_>) -> Result<(), Error> {
        let mut nodes = [Expr::BLANK; NODES];
        read(&parse(tokens, dialect, &mut nodes)?);
        Ok(())
    }
}
