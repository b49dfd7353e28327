//! The commands of the `layout` program, with their flags and JSON keys.

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::empty_folder;

/// Runs the program that cargo built beside this package's own. Words in single quotes stay together.
fn layout(arguments: &str, input: &str, folder: &Path) -> Output {
    let program = Path::new(env!("CARGO_BIN_EXE_gallery-49fd18f")).with_file_name(format!("layout{EXE_SUFFIX}"));
    let words = arguments.split('\'').enumerate().flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    let mut child = Command::new(program)
        .args(words)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("`.ci/run released` and `cargo test --workspace --all-features` build the program first");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// Whether a reader of `old`, the value under `key`, finds the same in `new`.
fn keeps(key: &str, old: &Value, new: &Value) -> bool {
    match (key, old, new) {
        ("note", ..) => new.is_string() || new.is_null(),
        (_, Value::Object(old), _) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(key, old, new))),
        ("" | "architectures", Value::Array(old), Value::Array(new)) => {
            old.iter().all(|old| new.iter().any(|new| keeps(key, old, new)))
        }
        (_, Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(key, old, new))
        }
        _ => old == new,
    }
}

fn has_words(text: &str, words: &str) -> bool {
    let mut from = 0;
    words.split(' ').all(|word| {
        let is_whole = |&start: &usize| {
            let touch = |left: &str, right: &str| {
                left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
            };
            !touch(&text[..start], word) && !touch(word, &text[start + word.len()..])
        };
        let found = text[from..].match_indices(word).map(|(start, _)| from + start).find(is_whole);
        found.map(|start| from = start + word.len()).is_some()
    })
}

#[test]
fn commands_give_the_same_answers() {
    let cases = Vec::from_iter(include_str!("../../text/commands.txt").split("\n$ layout ").skip(1));
    assert_eq!(cases.len(), 93);
    for case in cases {
        let (arguments, rest) = case.split_once('\n').unwrap();
        let marked = |mark| rest.lines().filter_map(move |line| line.strip_prefix(mark));
        let folder = empty_folder("commands");
        let output = layout(arguments, &String::from_iter(marked("< ").flat_map(|line| [line, "\n"])), &folder);
        let file = std::fs::read_dir(&folder).unwrap().next().map(|file| std::fs::read(file.unwrap().path()).unwrap());
        let text = String::from_utf8_lossy(file.as_ref().unwrap_or(&output.stdout));
        let context = format!("layout {case}\ngave\n{text}{}", String::from_utf8_lossy(&output.stderr));

        let status = marked("status ").next().unwrap_or("0");
        assert_eq!(output.status.code(), status.parse().ok(), "{context}");
        assert!(status == "0" || !output.stderr.is_empty(), "{context}");
        assert_eq!(file.is_some(), arguments.contains(" out."), "{context}");
        assert!(marked("~ ").all(|words| has_words(&text, words)), "{context}");
        assert!(marked("= ").count() == 0 || text.lines().eq(marked("= ")), "{context}");
        if marked("json ").count() > 0 {
            let json = |text| serde_json::from_str::<Value>(text).expect(&context);
            assert_eq!(marked("json ").count(), text.lines().count(), "{context}");
            assert!(marked("json ").zip(text.lines()).all(|(old, new)| keeps("", &json(old), &json(new))), "{context}");
        }
    }
}

/// Emitted code may get simpler, so it is compiled into a caller instead of compared.
#[test]
fn callers_of_emitted_code_still_work() {
    let folder = empty_folder("emitted");
    let [plain, coordinates, tiled, expression, statements] = [
        "'(4,8):(8,1)'",
        "'(4,8):(1@1,1@0)' --name place",
        "'(?m,?n):(?ld,1)' --tile 128,64 --coords r,c --range m=1..=4096 --range n=300 --range ld=1..512 --name tiled",
        "'Sw<3,3,3> o (128,64):(64,1)' --coords r,c --inline",
        "'(?m,64):(64,1)' --tile 16,16 --coords r,c --range m=1..=100 --inline",
    ]
    .map(|arguments| String::from_utf8(layout(&format!("emit {arguments}"), "", &folder).stdout).unwrap());
    let source = format!(
        "#include <assert.h>
        {plain}{coordinates}{tiled}
        int main(void) {{
            assert(offset(14) == 19);
            assert(place(14).c0 == 3 && place(14).c1 == 2);
            struct tiled_result last = tiled(103, 43, 7, 4, 1000, 304);
            assert(last.offset == 999 * 304 + 299 && last.live);
            assert(!tiled(104, 43, 7, 4, 1000, 304).live && !tiled(103, 44, 7, 4, 1000, 304).live);
            const int r = 9, c = 13, tile0 = 2, tile1 = 1, m = 41;
            assert(({expression}) == 581);
            {statements}
            assert(offset == 41 * 64 + 29 && !live);
        }}\n"
    );
    std::fs::write(folder.join("caller.c"), &source).unwrap();
    let built = Command::new("cc").args(["caller.c", "-o", "caller"]).current_dir(&folder).status().unwrap();
    assert!(built.success() && Command::new(folder.join("caller")).status().unwrap().success(), "{source}");
}
