//! From text to an expression, with buffers on the stack. Each has a frame of its own, so that
//! none is held longer than it is needed.

use super::pasted::{is_printed_form, rewrite};
use super::{Dialect, Expr, NODE_SLACK, Parsed, Token, Tool, parse, tokenize};
use crate::limits::{MAX_TEXT, MAX_TOKENS};
use crate::{Error, ErrorKind};

/// What the caller knows of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Where it is from.
    pub tool: Option<Tool>,
    /// The width of its elements.
    pub element_bits: Option<u32>,
}

/// Parses `text` and hands the expression to `read`, whose errors get the whole text as their place.
///
/// # Errors
/// If it is neither the notation nor a pasted form, or `read` fails.
pub fn read_text<T>(
    text: &str,
    dialect: Dialect<'_>,
    read: impl FnOnce(&Parsed<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    read_from(text, Source::default(), dialect, read)
}

/// [`read_text`] for text from a known `source`.
///
/// # Errors
/// As there.
pub fn read_from<T>(
    text: &str,
    source: Source,
    dialect: Dialect<'_>,
    read: impl FnOnce(&Parsed<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    // Behind `dyn`, the reader is compiled once and not again for each caller.
    let (mut read, mut result) = (Some(read), None);
    with_parsed(text, source, dialect, &mut |parsed| {
        result = read.take().map(|read| read(parsed).map_err(|error| error.at(parsed.expr.span)));
    })?;
    result.expect("an expression is read once")
}

type Reader<'r> = &'r mut dyn FnMut(&Parsed<'_>);

/// Calls `read` once, or gives the reason why the text is no expression.
// Optimising the readers takes long, so a release build leaves them to those who read text. A debug
// build compiles them here, once for the macro and for the user.
#[cfg_attr(not(debug_assertions), inline)]
fn with_parsed(
    text: &str,
    source: Source,
    dialect: Dialect<'_>,
    read: Reader<'_>,
) -> Result<(), Error> {
    // Most texts are short, and clearing the full buffers would take longer than parsing them.
    const SHORT: usize = 256;
    if text.len() > MAX_TEXT {
        refuse!(TextTooLong);
    }
    if text.len() < SHORT {
        match Room::<SHORT, { SHORT + NODE_SLACK }>::read(text, source, dialect, read) {
            // Pasted text can grow.
            Err(error) if matches!(error.kind(), ErrorKind::TextTooLong) => {}
            result => return result,
        }
    }
    Room::<MAX_TOKENS, { MAX_TOKENS + NODE_SLACK }>::read(text, source, dialect, read)
}

struct Room<const TOKENS: usize, const NODES: usize>;

impl<const TOKENS: usize, const NODES: usize> Room<TOKENS, NODES> {
    #[inline(never)]
    fn read(
        text: &str,
        source: Source,
        dialect: Dialect<'_>,
        read: Reader<'_>,
    ) -> Result<(), Error> {
        let mut buffer = [Token::BLANK; TOKENS];
        // The plain notation never meets the paste reader. A macro's names do, since a pasted word
        // such as `SW_3_0_3` looks like one.
        let plain = if let Dialect::Rust = dialect { Dialect::Text } else { dialect };
        if source.tool.is_none()
            && let Ok(tokens) = tokenize(text, &mut buffer)
            && !is_printed_form(tokens)
            && Self::parse(tokens, plain, read).is_ok()
        {
            return Ok(());
        }
        Self::read_pasted(text, source, &mut buffer, &mut [[0; 4]; TOKENS], dialect, read)
    }

    #[cold]
    #[inline(never)]
    fn read_pasted<'t>(
        text: &'t str,
        source: Source,
        buffer: &mut [Token<'t>],
        spare: &'t mut [[u8; 4]; TOKENS],
        dialect: Dialect<'_>,
        read: Reader<'_>,
    ) -> Result<(), Error> {
        let (mut plain, spare) = ([Token::BLANK; TOKENS], spare.as_flattened_mut());
        Self::parse(rewrite(text, source, dialect, buffer, spare, &mut plain)?, dialect, read)
    }

    #[inline(never)]
    fn parse(tokens: &[Token<'_>], dialect: Dialect<'_>, read: Reader<'_>) -> Result<(), Error> {
        let mut nodes = [Expr::BLANK; NODES];
        read(&parse(tokens, dialect, &mut nodes)?);
        Ok(())
    }
}
