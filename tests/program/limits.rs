//! Large and hostile input works, or gets one short error that names a stated limit.

use crate::layout;

#[test]
#[cfg(target_os = "linux")]
#[allow(clippy::zombie_processes, reason = "`wait4` waits")]
fn info_takes_little_memory_for_many_lengths_of_gap() {
    use wait4::Wait4;
    let peak = |arguments: &[&str]| {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_layout"));
        program.arg("info").args(arguments).stdout(std::process::Stdio::null());
        let used = program.spawn().unwrap().wait4().unwrap();
        assert!(used.status.success());
        used.rusage.maxrss
    };
    let (small, offsets) = (peak(&["8:1"]), 1 << 19);
    let large = peak(&[&format!("Sw<20,0,20> o {offsets}:1000000007"), "--json"]);
    assert!(large < small + 64 * offsets, "{small} and {large} bytes");
}

#[test]
fn many_large_subjects_are_refused_before_all_are_drawn() {
    let run = layout(&[&["draw", "--full"][..], &["(256,256)"; 100]].concat());
    let reason = "1114112 cells of the first 17 subjects: the limit for one picture is 1048576";
    assert_eq!((run.status, run.stderr), (1, format!("error: cannot draw the {reason}\n")));
    assert_eq!(layout(&[&["draw", "--full"][..], &["(4,4)"; 100]].concat()).status, 0);
}

#[test]
fn long_names_and_many_names_meet_their_own_limits() {
    let name = |bytes| format!("4:?{}", "n".repeat(bytes));
    assert_eq!(layout(&["eval", &name(191)]).stdout.trim(), name(191));
    let two = format!("(4,4):(?{},?{})", "a".repeat(95), "b".repeat(96));
    for text in [name(192), two] {
        assert!(layout(&["eval", &text]).stderr.contains("more than 191 bytes, the limit"));
    }
    let many = format!("({})", ["?"; 33].join(","));
    assert!(layout(&["eval", &many]).stderr.contains("more than 32 run-time values"));
}

#[test]
fn no_error_echoes_a_control_character() {
    for line in [
        "$",
        "--$",
        "atom $",
        "atoms --arch $",
        "atoms --shape $",
        "atoms --kind $",
        "banks 32:1 32:1 -e 32 -a 32 --hardware $",
        "draw $",
        "draw 4 -o $",
        "draw 4 -o $/no/such/folder.svg",
        "draw 4 --rows $",
        "draw 4 --slice $",
        "emit 4 --name $",
        "emit 4 --coords $",
        "emit 4 --range $=4",
        "emit 4 --range n=$",
        "eval $",
        "eval 4 --$",
        "explain $.a",
        "info (4,4) --tv \u{b}SM80_16x8x16_F32F16F16F32_TN.a\r",
        "swizzle 32:1 -e 32 --access 32:1 $ nvidia",
        "swizzle 32:1 -e 32 --access 32:1 32 $",
    ] {
        let line = line.replace('$', "a\x1b[2J\u{9b}\x07\r\nforged");
        let run = layout(&Vec::from_iter(line.split(' ')));
        let is_clean = |line: &str| !line.contains(char::is_control) && !line.starts_with("forged");
        assert!(
            run.status != 0 && run.stderr.split('\n').all(is_clean),
            "{line:?}: {:?}",
            run.stderr
        );
    }
    let error =
        layout_dsl::view::TensorView::new(&[4]).unwrap().rearrange("a -> a", &[("\u{9b}\x1b", 2)]);
    assert!(error.unwrap_err().to_string().contains("`???`"));
}
