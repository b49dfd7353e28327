//! Folders depend one way, in the order of the tables in `docs/design.md`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path, or of a module's place in its crate.
type Segments = Vec<String>;

/// What one file names and defines. Comments and strings are no tokens, so they do not count.
#[derive(Default)]
struct Names {
    /// Each path from `crate` or `super`, counted from the crate root.
    paths: Vec<Segments>,
    /// Each name that a `use` makes, with its path, both counted from the crate root.
    imports: Vec<(Segments, Segments)>,
    macros: Vec<String>,
}

impl Names {
    fn of(source: &str, module: &[String]) -> Self {
        let mut names = Self::default();
        names.read(source.parse().unwrap(), module);
        names
    }

    fn read(&mut self, stream: TokenStream, module: &[String]) {
        let tokens = Vec::from_iter(stream);
        let word = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(_)) | None => String::new(),
            Some(token) => token.to_string(),
        };
        let mut at = 0;
        while at < tokens.len() {
            let is_import = word(at) == "use" && word(at + 1) != "<";
            if is_import || matches!(&*word(at), "crate" | "super") && word(at + 1) == ":" {
                let (leaves, length) = path_tree(&tokens[at + usize::from(is_import)..]);
                for (path, name) in leaves {
                    let absolute = from_root(&path, module);
                    if matches!(&*path[0], "crate" | "super") {
                        self.paths.push(absolute.clone());
                    }
                    if is_import {
                        self.imports.push(([module, &[name]].concat(), absolute));
                    }
                }
                at += length + usize::from(is_import);
                continue;
            }
            if word(at) == "macro_rules" {
                self.macros.push(word(at + 2));
            }
            match &tokens[at] {
                TokenTree::Group(body) if at > 1 && word(at - 2) == "mod" => {
                    self.read(body.stream(), &[module, &[word(at - 1)]].concat());
                }
                TokenTree::Group(group) => self.read(group.stream(), module),
                _ => {}
            }
            at += 1;
        }
    }
}

/// The paths of the tree that `tokens` start with, each with the name it is given, and its length.
fn path_tree(tokens: &[TokenTree]) -> (Vec<(Segments, String)>, usize) {
    let is = |token: &TokenTree, text| matches!(token, TokenTree::Punct(p) if p.as_char() == text);
    let (mut path, mut at) = (Segments::new(), 0);
    loop {
        match &tokens[at..] {
            [first, ..] if path.is_empty() && (is(first, ':') || is(first, '$')) => at += 1,
            [TokenTree::Group(list), ..] if list.delimiter() == Delimiter::Brace => {
                let list = Vec::from_iter(list.stream());
                let branches =
                    list.split(|token| is(token, ',')).flat_map(|part| path_tree(part).0);
                let leaves = branches.map(|(rest, name)| ([&path[..], &rest].concat(), name));
                return (leaves.collect(), at + 1);
            }
            [TokenTree::Ident(name), a, b, ..] if is(a, ':') && is(b, ':') => {
                path.push(name.to_string());
                at += 3;
            }
            [last, rest @ ..] => {
                path.push(last.to_string());
                let name = match rest {
                    [TokenTree::Ident(word), name, ..] if word == "as" => name,
                    _ => last,
                };
                return (vec![(path, name.to_string())], at + 1);
            }
            [] => return (Vec::new(), at),
        }
    }
}

fn from_root(path: &[String], module: &[String]) -> Segments {
    path.iter().fold(module.to_vec(), |mut absolute, segment| {
        match &**segment {
            "crate" => absolute.clear(),
            "super" => drop(absolute.pop()),
            "self" => {}
            _ => absolute.push(segment.clone()),
        }
        absolute
    })
}

/// The uses that go against `order`, among `files` given by their path under `src/` and their text.
fn faults(order: &[String], files: &[(String, String)]) -> BTreeSet<String> {
    let read = |(file, source): &(String, String)| {
        let parts = file.trim_end_matches(".rs").split('/');
        let module =
            Vec::from_iter(parts.filter(|&part| part != "mod" && part != "lib").map(String::from));
        (file.clone(), module.first().cloned(), Names::of(source, &module))
    };
    let files = Vec::from_iter(files.iter().map(read));
    let (mut exports, mut faults) = (HashMap::new(), BTreeSet::new());
    for (_, folder, names) in &files {
        match folder {
            None => exports.extend(names.imports.iter().cloned()),
            Some(folder) => {
                for name in names.macros.iter().filter(|name| !order.contains(name)) {
                    exports.entry(vec![name.clone()]).or_insert(vec![folder.clone()]);
                }
            }
        }
    }
    let place = |folder: &String| order.iter().position(|listed| listed == folder);
    for folder in order.iter().filter(|&f| files.iter().all(|file| file.1.as_ref() != Some(f))) {
        faults.insert(format!("{folder} is in the table, but does not exist"));
    }
    for (file, folder, names) in &files {
        let Some(folder) = folder else { continue };
        let Some(own) = place(folder) else {
            faults.insert(format!("{folder} is not in the table"));
            continue;
        };
        // The program is a crate of its own, which the library cannot name.
        for path in names.paths.iter().filter(|_| folder != "bin") {
            let export = (1..=path.len()).rev().find_map(|length| exports.get(&path[..length]));
            let Some(used) = export.unwrap_or(path).first() else { continue };
            if used == "*" || place(used).is_some_and(|used| used > own) {
                faults.insert(format!("{file} uses {}, from {used}", path.join("::")));
            }
        }
    }
    faults
}

/// The folders and files in the first column of the table whose heading is `root`.
fn stated_order(page: &str, root: &str) -> Vec<String> {
    let table = page.lines().skip_while(|line| !line.starts_with(&format!("| `{root}` |")));
    let cells = table.skip(2).map_while(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(|name| name.trim_end_matches('/').trim_end_matches(".rs").into()).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(project.join("docs/design.md")).unwrap();
    let found = ["layout-core/src/", "src/"].map(|root| {
        let files = sources(&project.join(root)).into_iter().map(|file| {
            let name = file.strip_prefix(project.join(root)).unwrap().to_str().unwrap();
            (name.replace('\\', "/"), fs::read_to_string(&file).unwrap())
        });
        let faults = faults(&stated_order(&page, root), &Vec::from_iter(files));
        String::from_iter(faults.iter().map(|fault| format!("\n{root}{fault}")))
    });
    assert!(found.concat().is_empty(), "against docs/design.md:{}", found.concat());
}

#[test]
fn a_use_of_a_later_folder_is_found_however_it_is_written() {
    let check = |file: &str, source: &str| {
        let root = "pub use high::{Top as Peak}; pub use low::Floor; mod low { pub use crate::high::Old; }";
        let files = [
            ("lib.rs", root),
            ("low/mod.rs", ""),
            ("high/mod.rs", "use crate::{Floor, low::X}; macro_rules! shout { () => {} }"),
            (file, source),
        ];
        let order =
            stated_order("| `src/` | holds |\n|---|---|\n| `low/`, `high/` | `x` |\n\n", "src/");
        faults(&order, &files.map(|(file, source)| (file.into(), source.into()))).len()
    };
    for source in [
        "use crate::high::Top;",
        "use crate::{Floor, {high::{self}}};",
        "use super::super::high;",
        "use crate::Peak;",
        "use crate::low::Old;",
        "use crate::*;",
        "fn f() { g(crate::Peak::<2>::new()) }",
        "fn f() { crate::shout!() }",
        "macro_rules! m { () => { $crate::high::f() } }",
        "mod inner { use super::super::super::Peak; }",
    ] {
        assert_eq!(check("low/file.rs", source), 1, "{source}");
    }
    let harmless =
        "/// crate::high\n pub(crate) use super::high; mod inner { use super::super::Peak; }";
    assert_eq!(check("low/file.rs", harmless), 0);
    assert_eq!(check("unlisted/mod.rs", ""), 1);
}
