//! `layout run`, `--names`, shell completions, and how pictures are written.

use std::fs;
use std::path::Path;

use layout_dsl::commands;

use crate::{layout, layout_with_input};

const SCRIPT: &str = "\
#1 A tile (and its threads
rows = 2 * 4; matrix = (rows,6):(6,1)  # it's row-major
tiles = zipped_divide(
    matrix,  // the whole

    <4,3>
)
/* The first
 * of them. */
tile = tiles
    # only mode 0
    o 12:1
tiles
<2,3>
8:1
size(tile) * \\
    2
";
const PRINTED: &str = "((4,3),(2,2)):((6,1),(24,3))\n<2,3>\n8:1\n24\n";

fn file(name: &str, contents: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", SCRIPT.trim_end().replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let latin1 = [b"# gr\xf6\xdfe\n", SCRIPT.as_bytes()].concat();
    let others = [SCRIPT.replace('\n', "\r"), SCRIPT.replace('\n', " \t\n\n"), SCRIPT.into()];
    for bytes in [windows.into(), utf16, latin1].into_iter().chain(others.map(Vec::from)) {
        let run = layout_with_input(&["run", "-"], &bytes);
        assert_eq!((run.status, &*run.stderr, &*run.stdout), (0, "", PRINTED));
    }
}

#[test]
fn every_pasted_form_is_a_line_and_a_value() {
    let mut rows = crate::vectors::rows("pasted.tsv");
    // A tensor's heading goes on in the next line, with its elements.
    rows.retain(|row| row[1] != "error" && !row[0].trim_end().ends_with(['=', ':']));
    let script: String = rows.iter().map(|row| format!("x = {}\nx\n", row[0])).collect();
    let run = layout_with_input(&["run", "-"], script.as_bytes());
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(run.stdout.lines().eq(rows.iter().map(|row| &row[1])), "{}", run.stdout);
}

#[test]
fn a_name_may_be_defined_again_and_from_source_code() {
    let script = "import cutlass.cute as cute\nconstexpr int M = 64;\nM: int = M // 2\n\
                  using A = Layout<Shape<Int<M>,_2>>;\nA\n\
                  b = cute.make_layout(\n  (M, 2),\n  stride=(2, 1),\n)\nb\n\
                  rows = (?m,?n):(?n,1)\nget(rows, 0)";
    let run = layout_with_input(&["run", "-"], script.as_bytes());
    assert_eq!((&*run.stderr, &*run.stdout), ("", "(32,2):(1,32)\n(32,2):(2,1)\n?m:?n\n"));
}

#[test]
fn a_pasted_program_prints_what_it_would() {
    for script in [
        "@cute.jit\ndef show():\n  M, N = 4, 8\n  l = cute.make_layout((M, N))\n  \
         print(f\"l = {l}\")\n  cute.printf(\"size {}\", cute.size(l))\nshow()",
        "using namespace cute;\nint main() {\n  auto l = Layout<Shape<_4,_8>>{};\n  \
         print(\"l: \"); print(l); print(\"\\n\");\n  std::cout << size(l) << std::endl;\n}",
    ] {
        let run = layout_with_input(&["run", "-"], script.as_bytes());
        assert_eq!((&*run.stderr, &*run.stdout), ("", "(4,8):(1,4)\n32\n"), "{script}");
    }
}

#[test]
fn it_stops_at_the_first_mistake_with_its_line() {
    let run = layout_with_input(&["run", "-"], b"4:1\r\n\r\nsize(\r\n  tlie)\r\n8:1\r\n");
    assert_eq!((run.status, &*run.stdout), (1, "4:1\n"));
    assert!(run.stderr.starts_with("error: standard input, line 4: "), "{}", run.stderr);
    assert!(run.stderr.ends_with("\n    tlie)\n    ^^^^\n"), "{}", run.stderr);

    let long = format!("\n({}", "1,\n".repeat(2000));
    for (script, line, cause) in [
        ("a = 4\nb = size((a,\nc = 2\n", 2, "the bracket that closes"),
        ("a = 4\nb =\n", 2, "the rest of the statement"),
        ("a =\nb = 4:1\n", 2, "no other definition"),
        ("a = (4,8):\nb = 4:1\n", 2, "no other definition"),
        ("8:1 o\nb = 4:1\n", 2, "no other definition"),
        ("a = b = 4:1", 1, "no other definition"),
        ("a = ;", 1, "an expression"),
        ("\n/* open\n4:1", 2, "`*/`"),
        ("größe = 4:1", 1, "a name is"),
        ("2x = 4:1", 1, "a name is"),
        ("_4 = 8:1", 1, "a name is"),
        ("a, b = 4:1", 1, "a value for each"),
        ("t = cute.make_identity_tensor((4, 8))\nt[1]", 2, "`get(L, i)` for a mode"),
        ("a = 1; b = 2; a, b = b, a", 1, "uses none of them"),
        ("4:1\no = 4:1", 2, "a name is"),
        (&long, 2, "2048"),
    ] {
        let run = layout_with_input(&["run", "-"], script.as_bytes());
        let is_named = run.stderr.contains(&format!("line {line}: ")) && run.stderr.contains(cause);
        assert!(run.status == 1 && is_named, "{script:.40}: {}", run.stderr);
    }
    let run = layout_with_input(&["run", "-"], &vec![b' '; (1 << 20) + 1]);
    assert!(run.status == 1 && run.stderr.contains("1048576 bytes"), "{}", run.stderr);
    assert!(layout(&["run", "no-such.layout"]).stderr.contains("cannot read no-such.layout"));
}

#[test]
fn other_commands_load_the_names() {
    let (first, second) =
        (file("first.layout", SCRIPT), file("second.layout", "tv = (size(tile),1)"));
    let options = ["-e", "32", "-a", "32", "--hardware", "nvidia"];
    for (named, written) in [
        (&["eval", "tile"][..], &["eval", "(4,3):(6,1)"][..]),
        (&["emit", "matrix"], &["emit", "(8,6):(6,1)"]),
        (&["draw", "matrix"], &["draw", "(8,6):(6,1)"]),
        (&["info", "matrix", "--tv", "tv"], &["info", "(8,6):(6,1)", "--tv", "(12,1)"]),
        (&["banks", "matrix", "tv"], &["banks", "(8,6):(6,1)", "(12,1)"]),
    ] {
        let options = if named[0] == "banks" { &options[..] } else { &[] };
        let run = layout(&[named, options, &["--names", &first, "--names", &second]].concat());
        assert_eq!((run.status, &*run.stderr), (0, ""));
        assert_eq!(run.stdout, layout(&[written, options].concat()).stdout);
    }
    let run = layout(&["--names", &second, "eval", "8:1"]);
    assert!(run.status == 1 && run.stderr.contains("second.layout, line 1: "), "{}", run.stderr);
}

#[test]
fn every_operation_has_help_with_an_example_that_runs() {
    let lacks = |name: &&str| !commands::help(name).is_ok_and(|text| text.contains("\n  > "));
    let lacking = commands::operations().filter(lacks).map(|name| (name, commands::help(name)));
    assert_eq!(Vec::from_iter(lacking), []);
}

#[test]
fn shells_get_completions_and_a_pipe_gets_no_prompt() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = layout(&["completions", shell]);
        assert!(run.status == 0 && run.stdout.contains("element-bits"), "{shell}");
    }
    let run = layout(&[]);
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("Usage:"));
}

#[cfg(unix)]
#[test]
fn a_picture_replaces_a_file_whole_or_not_at_all() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replaced");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    let (picture, link) = (folder.join("picture.svg"), folder.join("link.svg"));
    fs::write(&picture, "old").unwrap();
    fs::set_permissions(&picture, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("picture.svg", &link).unwrap();
    let draw = ["draw", "(16,16)", "-o", link.to_str().unwrap()];

    // As on a full disk, the write fails part of the way through.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 1; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_layout"),
    ]);
    assert_eq!(limited.args(draw).output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(&picture).unwrap(), "old");

    assert_eq!(layout(&draw).status, 0);
    assert!(link.is_symlink() && fs::read_to_string(&picture).unwrap().contains("</svg>"));
    assert_eq!(picture.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn the_manual_shows_the_example_script() {
    let [page, script] =
        [include_str!("../../docs/program.md"), include_str!("../../examples/tile.layout")];
    assert!(page.contains(script));
}

#[test]
fn a_named_tuple_between_two_layouts_reads_as_if_it_were_written_out() {
    let script = b"T = (1,1)\n(8,8):(8,1) o T o (2,2):(1@0,1@1)";
    let printed = "origin(9) o (2,2):(8,1)\n";
    assert_eq!(layout_with_input(&["run", "-", "--from", "cute-dsl"], script).stdout, printed);
    assert!(layout_with_input(&["run", "-"], script).stderr.contains(printed));
}
