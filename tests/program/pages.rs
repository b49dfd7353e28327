//! Every command in the tutorial, `docs/jobs.md` and `docs/program.md` prints and draws what its page shows.
//! `LAYOUT_PAGES=overwrite` rewrites the pages and the tutorial's pictures instead.

use std::fs;
use std::path::Path;

use crate::layout;

/// The words of a command. The page quotes only whole words, and only with `'`.
fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('\'').enumerate();
    pieces
        .flat_map(|(place, piece)| match place % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece],
        })
        .collect()
}

/// Requires `file` to hold `text`.
fn assert_holds(file: &Path, text: &str) {
    if std::env::var("LAYOUT_PAGES").is_ok_and(|mode| mode == "overwrite") {
        return fs::write(file, text).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap();
    let differing = stored.lines().zip(text.lines()).find(|(stored, new)| stored != new);
    assert!(stored.lines().eq(text.lines()), "{} is out of date: {differing:?}", file.display());
}

/// What a command of `page` prints. A picture that the page shows must be the one that it draws.
fn run(command: &str, page: &str, folder: &Path) -> String {
    let command = command.replace("\\\n", "");
    let mut arguments = words(&command);
    let name = arguments.iter().position(|&word| word == "-o").map(|flag| arguments[flag + 1]);
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.unwrap_or_default());
    arguments
        .iter_mut()
        .filter(|word| Some(**word) == name)
        .for_each(|word| *word = file.to_str().unwrap());
    let run = layout(&arguments);
    assert_eq!(run.status, i32::from(run.stderr.starts_with("error")), "{command}: {}", run.stderr);
    if let Some(name) = name {
        let picture = fs::read_to_string(&file).unwrap();
        assert!(picture.contains("</svg>"), "{command}");
        if page.contains(&format!("]({name})")) {
            assert_holds(&folder.join(name), &picture);
        }
    }
    run.stdout + &run.stderr
}

#[test]
fn the_commands_print_what_the_pages_show() {
    let chapters = fs::read_dir("docs/tutorial").unwrap().map(|entry| entry.unwrap().path());
    let chapters = chapters.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut commands = 0;
    for path in chapters.chain(["docs/jobs.md".into(), "docs/program.md".into()]) {
        let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let mut pieces = page.split("```console\n");
        let mut fresh = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (block, after) = piece.split_once("```").unwrap();
            fresh += "```console\n";
            for entry in block.split("$ layout ").skip(1) {
                let mut ends = entry.match_indices('\n').map(|(at, _)| at);
                let command = &entry[..ends.find(|&at| !entry[..at].ends_with('\\')).unwrap()];
                fresh +=
                    &format!("$ layout {command}\n{}", run(command, &page, path.parent().unwrap()));
                commands += 1;
            }
            fresh += &format!("```{after}");
        }
        assert_holds(&path, &fresh);
    }
    assert!(commands >= 50, "only {commands} commands were found");
}
