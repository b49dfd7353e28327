//! `layout` alone at a terminal.

use std::env;
use std::io::Write;
use std::path::PathBuf;

use clap::{CommandFactory, Parser};
use layout_dsl::atoms::catalogue;
use layout_dsl::{Value, commands};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor};

use crate::failure::{self, Result};
use crate::{Command, print, script, session};

const HELP: &str = "\
EXPR            print a result, as for zipped_divide((8,6):(6,1), <4,3>)
NAME = EXPR     name a value
draw EXPR       draw a layout; every other command works too, and needs no quotes
explain EXPR    show the steps of an operation
run FILE        run a script, and keep its names
names           list the names
help WORD       describe an operation, a command or an atom
quit            leave, as Ctrl-D does

Tab completes a word, the arrow keys and Ctrl-R find earlier lines, and Ctrl-C drops this one.
";

/// A line that starts with a command.
#[derive(Parser)]
#[command(name = "layout", multicall = true, disable_help_subcommand = true)]
enum Line {
    #[command(flatten)]
    Command(Command),
    /// Describe an operation or a command
    Help { word: Option<String> },
    /// List the names
    Names,
    /// Leave the prompt
    #[command(alias = "exit")]
    Quit,
}

pub(crate) fn run(out: &mut impl Write) -> Result {
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?;
    let mut editor = Editor::with_config(config.auto_add_history(true).build())?;
    editor.set_helper(Some(Assistant));
    let history = env::var_os("LAYOUT_HISTORY").map(PathBuf::from);
    let history = history.or_else(|| Some(env::home_dir()?.join(".layout_history")));
    // The prompt works without a history, and at first there is none.
    let history = history.unwrap_or_default();
    let _ = editor.load_history(&history);
    writeln!(
        out,
        "layout {}. Type `help` for help, and `quit` to leave.",
        env!("CARGO_PKG_VERSION")
    )?;
    loop {
        out.flush()?;
        let line = match editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => Err(format!("cannot read the terminal: {error}"))?,
        };
        let _ = editor.append_history(&history);
        let result = match command(&line).map(Line::try_parse_from) {
            None => script::run_text(&line, |_| String::new(), out),
            Some(Err(error)) => Err(error.into()),
            Some(Ok(Line::Command(command))) => command.run(out),
            Some(Ok(Line::Help { word })) => help(word.as_deref(), out),
            Some(Ok(Line::Names)) => names(out),
            Some(Ok(Line::Quit)) => return Ok(()),
        };
        out.flush()?;
        result.unwrap_or_else(|error| _ = failure::report(error));
    }
}

/// The words of `line` if it is a command. A value may have a command's name, such as `atom`.
fn command(line: &str) -> Option<Vec<String>> {
    let (all, mut words, names) = (Line::command(), commands::arguments(line), session());
    let is_command = |word: &String| all.find_subcommand(word).is_some();
    // As the manual writes it.
    if matches!(&words[..], [first, second, ..] if first == "layout" && is_command(second)) {
        return Some(words.split_off(1));
    }
    // `atom o tile` is one word.
    let first = words.first().filter(|word| is_command(word))?;
    let is_definition = words.get(1).is_some_and(|word| word.starts_with('='));
    let is_value =
        names.defined().any(|(name, _)| name == first) && names.evaluate::<Value>(line).is_ok();
    (!is_definition && !is_value).then_some(words)
}

fn help(word: Option<&str>, out: &mut impl Write) -> Result {
    let mut all = Line::command();
    let Some(word) = word else {
        writeln!(out, "{HELP}\nCommands:")?;
        list(all.get_subcommands().map(clap::Command::get_name), out)?;
        writeln!(out, "\nOperations:")?;
        return list(commands::operations(), out);
    };
    match all.find_subcommand_mut(word) {
        Some(command) => Ok(write!(out, "{}", command.render_help())?),
        None => match (commands::help(word), catalogue::find(word)) {
            (Err(_), Ok(atom)) => print(commands::atom(atom), false, out),
            (text, _) => Ok(write!(out, "{}", text?)?),
        },
    }
}

/// Writes the words in lines of 80 columns.
fn list<'a>(words: impl Iterator<Item = &'a str>, out: &mut impl Write) -> Result {
    let mut line = String::new();
    for word in words {
        if line.len() + 2 + word.len() > 80 {
            writeln!(out, "{}", std::mem::take(&mut line))?;
        }
        line = line + "  " + word;
    }
    Ok(writeln!(out, "{line}")?)
}

fn names(out: &mut impl Write) -> Result {
    Ok(session().defined().try_for_each(|(name, value)| writeln!(out, "{name} = {value}"))?)
}

/// Completes words, and keeps a statement open until it is whole.
struct Assistant;

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (line, all) = (&line[..cursor], Line::command());
        let last = line.rsplit(char::is_whitespace).next().unwrap_or_default();
        let command = line.split_whitespace().next().and_then(|word| all.find_subcommand(word));
        if let Some(command) = command.filter(|_| last.starts_with("--")) {
            let options =
                command.get_arguments().filter_map(|one| Some(format!("--{}", one.get_long()?)));
            return Ok((
                cursor - last.len(),
                options.filter(|name| name.starts_with(last)).collect(),
            ));
        }
        let (start, mut words) = commands::completions(&session(), line);
        if matches!(line[..start].trim(), "" | "help") {
            let commands = all.get_subcommands().map(|command| command.get_name().to_owned());
            words.extend(commands.filter(|name| name.starts_with(&line[start..])));
        }
        Ok((start, words))
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let text = context.input();
        // An empty line ends any statement, so that its error shows.
        let is_ended = text.ends_with('\n') || text.starts_with("help ");
        let is_open = !is_ended && commands::is_unfinished(&session(), text);
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl rustyline::Helper for Assistant {}

impl rustyline::highlight::Highlighter for Assistant {}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}
