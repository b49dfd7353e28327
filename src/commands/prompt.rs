//! What the prompt knows of the notation: help, completion, and where an argument ends.

use std::collections::BTreeSet;
use std::prelude::rust_2024::*;
use std::{format, vec};

use layout_core::notation::Op;

use super::is_in_word;
use crate::Value;
use crate::atoms::catalogue;
use crate::atoms::{NameError, Names};

/// Each operation's name, what it gives, and the operands of an example.
const OPERATIONS: &str = include_str!("operations.tsv");

/// The name of each operation of the notation, without synonyms.
pub fn operations() -> impl Iterator<Item = &'static str> {
    BTreeSet::from_iter(Op::by_name().map(|op| op.signature().names[0])).into_iter()
}

/// How an operation is called, what it gives, and an example with its result.
///
/// ```
/// let help = layout_dsl::commands::help("coalesce")?;
/// assert!(help.starts_with("coalesce(layout[, profile])\n"));
/// # Ok::<(), layout_dsl::atoms::NameError>(())
/// ```
///
/// # Errors
/// If there is no such operation, with the nearest name.
pub fn help(operation: &str) -> Result<String, NameError> {
    let operation = if matches!(operation, "o" | "∘") { "composition" } else { operation };
    let op = Op::named(operation)?;
    let (names, mut text) = (op.signature().names, format!("{}\n", op.signature().usage));
    let mut rows = OPERATIONS.lines().filter_map(|row| row.split_once('\t'));
    let row = rows.find(|row| row.0 == names[0]).and_then(|row| row.1.split_once('\t'));
    if let Some((gives, operands)) = row {
        let example = format!("{}({operands})", names[0]);
        let result: Value = Names::default().evaluate(&example)?;
        text += &format!("{gives}\n\n  > {example}\n  {result}\n");
    }
    if let [_, synonyms @ ..] = names
        && !synonyms.is_empty()
    {
        text += &format!("\nIt is also called {}.\n", synonyms.join(" and "));
    }
    Ok(text)
}

/// Where the word at the end of `line` starts, and what it may become: a defined name, an operation,
/// an atom in any letter case, or after an atom and a `.` one of its layouts.
///
/// ```
/// use layout_dsl::{atoms::Names, commands::completions};
///
/// assert_eq!(completions(&Names::default(), "size(zipped_d"), (5, vec!["zipped_divide".into()]));
/// ```
pub fn completions(names: &Names, line: &str) -> (usize, Vec<String>) {
    let last_word = |text: &str| text.trim_end_matches(is_in_word).len();
    let (before, word) = line.split_at(last_word(line));
    let fits =
        |name: &String| name.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
    let all: BTreeSet<String> = if let Some(owner) = before.strip_suffix('.') {
        let atom = catalogue::find(&owner[last_word(owner)..]).ok().map(|entry| entry.atom());
        atom.iter().flat_map(|atom| atom.parts()).map(|part| part.0.to_owned()).collect()
    } else {
        let words = names.defined().map(|(name, _)| name).chain(operations().map(|name| name as _));
        // There are thousands of atoms, and their names start with few letters.
        let atoms = catalogue::entries().take_while(|_| word.len() > 1);
        words.map(String::from).chain(atoms.map(|entry| entry.name().to_string())).collect()
    };
    let (exact, others): (Vec<_>, _) =
        all.into_iter().filter(fits).partition(|name| name.starts_with(word));
    (before.len(), if exact.is_empty() { others } else { exact })
}

/// The arguments in a command that is typed without a shell. Spaces divide them, except inside
/// brackets or quotes and beside an operator, so an expression needs no quotes.
///
/// ```
/// let words = layout_dsl::commands::arguments("draw Sw<1,0,1> o (2, 2) --title 'My tile'");
/// assert_eq!(words, ["draw", "Sw<1,0,1> o (2, 2)", "--title", "My tile"]);
/// ```
pub fn arguments(line: &str) -> Vec<String> {
    let (mut pieces, mut depth, mut quote) = (vec![String::new()], 0_usize, None);
    let line = line.replace("\\\n", " ");
    for character in line.chars() {
        let piece = pieces.last_mut().expect("there is always one");
        match (character, quote) {
            (_, Some(open)) => quote = Some(open).filter(|&open| open != character),
            ('\'' | '"', _) if piece.is_empty() => quote = Some(character),
            ('(' | '<' | '[' | '{', _) => depth += 1,
            (')' | '>' | ']' | '}', _) => depth = depth.saturating_sub(1),
            _ if depth == 0 && character.is_whitespace() => {
                pieces.push(String::new());
                continue;
            }
            _ => {}
        }
        piece.push(character);
    }
    let (mut words, mut joins) = (Vec::<String>::new(), false);
    pieces.retain(|piece| !piece.is_empty());
    for (piece, later) in pieces.iter().zip((0..pieces.len()).rev()) {
        // The `o` of `help o` is no operator.
        let is_operator = later > 0 && matches!(&**piece, "o" | "∘" | "*" | "->");
        let unquoted = ['\'', '"'].iter().find_map(|&q| piece.strip_prefix(q)?.strip_suffix(q));
        match words.last_mut() {
            Some(word) if joins || is_operator || piece.starts_with(':') => {
                *word += &format!(" {piece}");
            }
            _ => words.push(unquoted.unwrap_or(piece).into()),
        }
        joins = is_operator || piece.ends_with([':', ',']);
    }
    words
}
