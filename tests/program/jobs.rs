//! Every command in `docs/jobs.md` prints what the page shows.

use std::{env, fs, process};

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

#[test]
fn the_commands_print_what_the_page_shows() {
    let page = include_str!("../../docs/jobs.md").replace("\r\n", "\n").replace("\\\n", "");
    let folder = env::temp_dir().join(format!("layout-jobs-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();

    let jobs: Vec<_> = page.split("```console\n").skip(1).collect();
    assert_eq!(jobs.len(), 6);
    for job in jobs {
        let (block, _) = job.split_once("```").unwrap();
        for entry in block.strip_prefix("$ layout ").unwrap().split("$ layout ") {
            let (command, shown) = entry.split_once('\n').unwrap();
            let mut arguments = words(command);
            let file = arguments.iter().position(|&word| word == "-o").map(|flag| {
                let name = arguments.drain(flag..flag + 2).next_back().unwrap();
                folder.join(name)
            });
            arguments.extend(file.iter().flat_map(|file| ["-o", file.to_str().unwrap()]));

            let run = layout(&arguments);
            assert_eq!((run.status, &*run.stderr, &*run.stdout), (0, "", shown), "{command}");
            if let Some(file) = &file {
                assert!(fs::read_to_string(file).unwrap().contains("</svg>"), "{command}");
            }
        }
    }
    fs::remove_dir_all(folder).unwrap();
}
