use crate::{layout, layout_with_input};

#[test]
fn prints_the_canonical_result() {
    let run = layout(&["eval", "zipped_divide((_8, _6):(_6, _1), <4,3>)"]);
    assert_eq!((run.status, &*run.stdout), (0, "((4,3),(2,2)):((6,1),(24,3))\n"));
}

#[test]
fn a_refusal_marks_the_guilty_text() {
    let run = layout(&["eval", "composition((4,6):(1,10), (2,5):(1,5))"]);
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert_eq!(
        run.stderr,
        "error: cannot evaluate composition((4,6):(1,10), (2,5):(1,5)): at coordinate (0,4), a \
         step of 5 passes over a mode of extent 4, and is not a multiple of it, so that the values \
         break off where no layout can\n  \
         composition((4,6):(1,10), (2,5):(1,5))\n                                     ^\n"
    );
}

#[test]
fn a_wrong_call_has_status_2() {
    assert_eq!(layout(&["eval"]).status, 2);
    assert_eq!(layout(&["evaluate", "4:1"]).status, 2);
}

#[test]
fn each_line_gets_one_answer() {
    let long = "(".repeat(200_000);
    let input = format!("\u{feff}# sizes\r\n size(4:2) \r\n\r\nsize(\r\n{long}\n\tcosize(4:2)");
    let run = layout_with_input(&["eval", "-"], &[b"\xff\n", input.as_bytes()].concat());
    let lines: Vec<_> = run.stdout.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(lines, ["error", "4", "error", "error", "7"]);
    assert_eq!((run.status, &*run.stderr), (1, "error: 3 of 5 expressions were refused\n"));
}

#[test]
fn reads_every_pasted_form() {
    let rows = crate::vectors::rows("pasted.tsv");
    let input: String = rows.iter().map(|row| row[0].clone() + "\r\n").collect();
    let run = layout_with_input(&["eval", "-"], input.as_bytes());
    let answers =
        run.stdout.lines().map(|line| if line.starts_with("error: ") { "error" } else { line });
    assert_eq!(answers.collect::<Vec<_>>(), rows.iter().map(|row| &row[1]).collect::<Vec<_>>());
}

#[test]
fn a_carriage_return_alone_ends_a_line() {
    let run = layout_with_input(&["eval", "-"], b"# sizes\rsize((4,8))\r\r8:1\r");
    assert_eq!((run.status, &*run.stdout), (0, "32\n8:1\n"));
}

#[test]
fn every_command_takes_a_composed_layout() {
    let composed = "(6,2):(1,7) o 0 o (3,2):(2,3)";
    let bank = ["(3,2):(1,3)", "-e", "32", "-a", "32", "--hardware", "nvidia"];
    for (command, options, shown) in [
        ("eval", &[][..], composed),
        ("explain", &[], composed),
        ("info", &[], "6 from 0 to 8, with 3 holes"),
        ("banks", &bank, "conflict-free"),
        ("swizzle", &["-e", "32", "--access", "(3,2):(1,3)", "32", "nvidia"], composed),
        ("draw", &[], composed),
        ("emit", &["--lang", "c"], "% 6"),
        ("emit", &["--lang", "cute"], "ComposedLayout"),
    ] {
        let output = layout(&[&[command, composed], options].concat()).stdout;
        assert!(output.contains(shown), "{command}: {output}");
    }
}

#[test]
fn the_commands_take_a_tuple_origin_and_strides_along_several_axes() {
    let sheared = "origin(0,10) o (4,3):(1@0,1@0+1@1)";
    for (command, options, shown) in [
        ("info", &[][..], "coshape    (6,13)"),
        ("draw", &["--slice", "(_,1)"], "slice (_,1) = origin(1,11) o (4):(1@0)"),
        ("draw", &[], "(3,10) (4,11) (5,12)"),
        ("emit", &["--coords", "r,c"], "c1 = c + 10"),
    ] {
        let output = layout(&[&[command, sheared], options].concat()).stdout;
        assert!(output.contains(shown), "{command}: {output}");
    }
}

#[test]
fn a_swizzle_is_found_for_a_composed_tile_and_a_composed_access() {
    let twice = |layout: &str| format!("Sw<1,0,3> o Sw<1,1,4> o {layout}");
    let (tile, tv) = (twice("(32,32):(32,1)"), twice("(32,32):(1,32)"));
    let found = layout(&["swizzle", &tile, "-e", "32", "--access", &tv, "32", "nvidia"]).stdout;
    let best = found.lines().next().unwrap().trim_start_matches("layout").trim();
    let degree =
        |tile| layout(&["banks", tile, &tv, "-e", "32", "-a", "32", "--hardware", "nvidia"]).stdout;
    assert!(degree(&tile).contains("16-way") && degree(best).contains("conflict-free"), "{found}");
}
