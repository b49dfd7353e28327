//! What the program says of text that may not mean what it is read as.

use std::prelude::rust_2024::*;
use std::{fmt, format, vec};

use layout_core::notation::TokenKind::{Int, Symbol, Word};
use layout_core::notation::{Token, tokenize};

use crate::atoms::Names;
use crate::limits::MAX_TOKENS;
use crate::{FromNotation, Swizzle, Tool};

/// The warnings for evaluating `text` as a `T`: each other result that it has if a tool printed it,
/// and each alignment that it is taken to have.
///
/// ```
/// use layout_dsl::{Value, atoms::Names, commands::warnings};
///
/// let found = warnings::<Value>(&Names::default(), "((3, 5):(-1, 1))");
/// assert!(found[0].contains("<(3,5):(-1,1)>") && found[0].contains("(3,5):(?,1)"));
/// ```
pub fn warnings<T: FromNotation + fmt::Display>(names: &Names, text: &str) -> Vec<String> {
    let (suspects, loose) = marks(text);
    let read = |names: &Names| names.evaluate::<T>(text).ok().map(|value| value.to_string());
    let other = |tool: Tool| {
        let (ours, theirs) = (read(names), read(&names.clone().read_as(tool))?);
        let first = match ours {
            Some(ours) if ours == theirs => return None,
            Some(ours) => format!("this is read as {ours}"),
            None => "this is refused".into(),
        };
        Some(format!("{first}, but with `--from {tool}` it is {theirs}"))
    };
    let others = suspects.into_iter().filter(|_| names.tool().is_none()).filter_map(other);
    let assumed = loose.filter(|_| read(names).is_some()).map(|[bytes, period]| {
        format!(
            "the pointer is aligned to {bytes} bytes, and is taken to start at a multiple of its \
             swizzle's period, {period}; a whole tile does, but a slice need not"
        )
    });
    others.chain(assumed).collect()
}

/// The tools whose prints look like `text`, and an alignment with the longer period of its swizzle.
fn marks(text: &str) -> (Vec<Tool>, Option<[i64; 2]>) {
    let mut buffer = vec![Token::BLANK; MAX_TOKENS.min(text.len() + 1)];
    let tokens = tokenize(text, &mut buffer).unwrap_or_default();
    let kinds = Vec::from_iter(tokens.iter().map(|token| token.kind));
    // For each open parenthesis, whether it has a colon and a comma of its own.
    let (mut open, mut is_wrapped) = (Vec::<[bool; 2]>::new(), false);
    for (at, kind) in kinds.iter().enumerate() {
        match (kind, open.last_mut()) {
            (Symbol('('), _) => open.push([false, at > 0 && matches!(kinds[at - 1], Word(_))]),
            (Symbol(')'), _) => is_wrapped |= open.pop() == Some([true, false]),
            (Symbol(':'), Some([colon, _])) => *colon = true,
            (Symbol(','), Some([_, comma])) => *comma = true,
            _ => {}
        }
    }
    let is_chain = kinds.contains(&Word("o"));
    let suspects = [
        (Tool::Mojo, is_wrapped && !is_chain),
        (Tool::CuteDsl, is_chain || kinds.contains(&Word("make_swizzle"))),
    ];
    let loose = kinds.windows(13).find_map(|kinds| {
        let [
            Word("align"),
            _,
            Int(bytes),
            _,
            _,
            Word("S"),
            _,
            Int(b @ 1..),
            _,
            Int(m),
            _,
            Int(s),
            _,
        ] = *kinds
        else {
            return None;
        };
        let swizzle = Swizzle::new(b.try_into().ok()?, m.try_into().ok()?, s.try_into().ok()?);
        Some([bytes, swizzle.ok()?.period()]).filter(|[bytes, period]| bytes % period != 0)
    });
    (suspects.into_iter().filter_map(|(tool, fits)| fits.then_some(tool)).collect(), loose)
}
