//! Rewrites what C has no syntax for: launches and inline PTX. Lines keep their numbers.

use std::format;
use std::prelude::rust_2024::*;

use super::ShimError;
use crate::emit::print::names::is_word;

/// `text` as C. The `models` are searched for the instructions that it uses.
pub(super) fn as_c(text: &str, models: &str) -> Result<String, ShimError> {
    // The shim declares these itself.
    let is_ours = |line: &str| {
        line.contains("extern __shared__")
            || ["#include <cuda", "#include <hip/"].iter().any(|start| line.starts_with(start))
    };
    let text: Vec<_> = text.lines().map(|line| if is_ours(line) { "" } else { line }).collect();
    let text = each(&text.join("\n"), "__global__", kernel)?;
    let text = each(&text, "<<<", launch)?;
    each(&text, "asm", |before, rest| assembly(before, rest, models))
}

/// The parameters in the definition of the function `name`.
pub(super) fn parameters<'a>(text: &'a str, name: &str) -> Option<Vec<&'a str>> {
    text.match_indices(name).find_map(|(at, _)| {
        let (list, rest) = bracketed(&text[at + name.len()..])?;
        let is_definition = !text[..at].ends_with(is_word) && rest.trim_start().starts_with('{');
        is_definition.then(|| split(list, ',').into_iter().filter(|&one| one != "void").collect())
    })
}

/// Lets `rewrite` add to what is done, and take from what follows, at each `marker` outside a comment.
fn each(
    mut text: &str,
    marker: &str,
    rewrite: impl for<'a> Fn(&mut String, &'a str) -> Option<Result<&'a str, ShimError>>,
) -> Result<String, ShimError> {
    let mut done = String::new();
    while let Some(at) = text.find(marker) {
        done += &text[..at];
        let (rest, line) = (&text[at + marker.len()..], done.rsplit('\n').next().unwrap_or(""));
        let is_code =
            !(line.contains("//") || marker.starts_with(is_word) && line.ends_with(is_word));
        text = match is_code.then(|| rewrite(&mut done, rest)).flatten().transpose()? {
            Some(after) => {
                done.extend(rest[..rest.len() - after.len()].matches('\n'));
                after
            }
            None => {
                done += marker;
                rest
            }
        };
    }
    Ok(done + text)
}

/// Before a kernel go a struct of its parameters, and an entry that takes the struct.
fn kernel<'a>(done: &mut String, text: &'a str) -> Option<Result<&'a str, ShimError>> {
    let head = text[..text.find(['{', ';'])?].trim_end();
    let open = head.match_indices('(').map(|(at, _)| at);
    let open =
        open.clone().find(|&at| bracketed(&head[at..]).is_some_and(|(_, rest)| rest.is_empty()))?;
    let name = last_word(&head[..open]);
    let list = parameters(text, name)?;
    let fields: String = list.iter().map(|one| format!("{one}; ")).collect();
    let values: Vec<_> = list.iter().map(|one| format!("given->{}", last_word(one))).collect();
    *done += &format!(
        "{head}; struct {name}_arguments {{ {fields}}}; static void {name}_entry(void *all) \
         {{ struct {name}_arguments *given = all; {name}({}); }}",
        values.join(", ")
    )
    .replace('\n', " ");
    Some(Ok(text))
}

fn launch<'a>(done: &mut String, text: &'a str) -> Option<Result<&'a str, ShimError>> {
    let (sizes, rest) = text.split_once(">>>")?;
    let (sizes, (arguments, rest)) = (split(sizes, ','), bracketed(rest)?);
    let (blocks, threads, bytes) = (sizes.first()?, sizes.get(1)?, sizes.get(2).unwrap_or(&"0"));
    let name = done.split_off(done.trim_end_matches(is_word).len());
    let arguments = format!("&(struct {name}_arguments){{{arguments}}}");
    *done += &format!("shim_launch({name}_entry, {arguments}, {blocks}, {threads}, {bytes})")
        .replace('\n', " ");
    Some(Ok(rest))
}

fn assembly<'a>(
    done: &mut String,
    text: &'a str,
    models: &str,
) -> Option<Result<&'a str, ShimError>> {
    let (inside, rest) = bracketed(text.trim_start().trim_start_matches("volatile"))?;
    let sections = split(inside, ':');
    let template: String = sections.first()?.split('"').skip(1).step_by(2).collect();
    let operands = sections.iter().skip(1).take(2).flat_map(|section| split(section, ','));
    let block = operands.map(operand).collect::<Result<Vec<_>, _>>().and_then(|operands| {
        let template = template.replace("\\n", " ").replace("\\t", " ");
        let (mut labels, mut body) = (String::new(), String::new());
        for text in template.split(';') {
            body += &statement(text, &operands, models, &mut labels)?;
        }
        Ok(format!("({{ {labels}{body}(void)0; }})").replace('\n', " "))
    });
    Some(block.map(|block| {
        *done += &block;
        rest
    }))
}

/// A pointer to the operand `"r"(value)`.
fn operand(text: &str) -> Result<String, ShimError> {
    let (constraint, value) = text.trim_start_matches('"').split_once('"').unwrap_or_default();
    let name = match constraint {
        _ if constraint.starts_with(['=', '+']) => return Ok(format!("&{value}")),
        "h" => "uint16_t",
        "r" => "uint32_t",
        "l" | "n" => "uint64_t",
        "f" => "float",
        "d" => "double",
        _ => return Err(ShimError::NoModel { what: format!("the operand {text}") }),
    };
    Ok(format!("&({name}){{({name}){value}}}"))
}

/// One statement of PTX: a declaration, a branch or a call of a model, after any label and guard.
fn statement(
    text: &str,
    operands: &[String],
    models: &str,
    labels: &mut String,
) -> Result<String, ShimError> {
    let mut words = text.split([' ', ',', '|', '{', '}', '[', ']']).filter(|word| !word.is_empty());
    let mut c = String::new();
    while let Some(word) = words.next() {
        if let Some(label) = word.strip_suffix(':') {
            *labels += &format!("__label__ {label}; ");
            c += &format!("{label}:; ");
        } else if let Some(guard) = word.strip_prefix('@') {
            c += &format!("if ({guard}) ");
        } else if word == ".reg" {
            c.extend(words.by_ref().skip(1).map(|name| format!("uint64_t {name} = 0; ")));
        } else if word == "bra" || word == "bra.uni" {
            c.extend(words.by_ref().map(|label| format!("goto {label}; ")));
        } else {
            let missing = |what: &str| ShimError::NoModel { what: format!("`{what}`") };
            let pointer = |word: &str| match (word.strip_prefix('%'), word) {
                (Some(number), _) => {
                    let operand = number.parse().ok().and_then(|n: usize| operands.get(n));
                    operand.cloned().ok_or_else(|| missing(word))
                }
                (_, "_") => Ok("&(uint64_t){0}".into()),
                _ if word.starts_with(char::is_alphabetic) => Ok(format!("&{word}")),
                _ => Ok(format!("&(uint64_t){{{word}}}")),
            };
            let pointers = words.by_ref().map(pointer).collect::<Result<Vec<_>, _>>()?;
            let name = word.replace("::", "_").replace('.', "_");
            let ends = [name.len()].into_iter().chain(name.rmatch_indices('_').map(|(at, _)| at));
            let mut starts = ends.map(|end| &name[..end]);
            let model = starts.find(|start| models.contains(&format!("PTX({start})")));
            let (model, count) = (model.ok_or_else(|| missing(word))?, pointers.len());
            c += &format!(
                "ptx_{model}(\"{word}\", (void *[]){{{}}}, {count}); ",
                pointers.join(", ")
            );
        }
    }
    Ok(c)
}

fn last_word(text: &str) -> &str {
    text.trim_end().rsplit(|letter| !is_word(letter)).next().unwrap_or("")
}

/// Each character outside quotes, with its position and the number of brackets open after it.
fn nesting(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    let (mut depth, mut is_quoted) = (0, false);
    text.char_indices().filter_map(move |(at, letter)| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        (!is_quoted).then_some((at, letter, depth))
    })
}

/// What is within the parentheses that `text` starts with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('(')?;
    let (end, ..) = nesting(text).find(|&(.., depth)| depth < 0)?;
    Some((&text[..end], &text[end + 1..]))
}

/// The parts between the `separator`s that are in no brackets, trimmed.
fn split(text: &str, separator: char) -> Vec<&str> {
    let cuts = nesting(text).filter(|&(_, letter, depth)| letter == separator && depth == 0);
    let ends = cuts.map(|(at, ..)| at).chain((!text.trim().is_empty()).then_some(text.len()));
    ends.scan(0, |start, end| Some(text[core::mem::replace(start, end + 1)..end].trim())).collect()
}
