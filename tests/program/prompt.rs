//! The prompt, on a pseudo-terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// The editor turns bracketed paste on when it starts to read a line, and off when it has one.
const READING: &str = "\x1b[?2004h";
const READ: &str = "\x1b[?2004l";

struct Terminal {
    program: Child,
    keys: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn open(history: &Path) -> Self {
        let pair = nix::pty::openpty(None, None).unwrap();
        let (keys, end) = (File::from(pair.master), || pair.slave.try_clone().unwrap());
        let program = Command::new(env!("CARGO_BIN_EXE_layout"))
            .envs([("TERM", "xterm"), ("NO_COLOR", "1")])
            .env("LAYOUT_HISTORY", history)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        let (output, (sender, screen)) = (keys.try_clone().unwrap(), mpsc::channel());
        let mut bytes = std::io::BufReader::new(output).bytes().map_while(Result::ok);
        thread::spawn(move || bytes.try_for_each(|byte| sender.send(byte)));
        let terminal = Self { program, keys, screen };
        terminal.until(READING);
        terminal
    }

    fn until(&self, mark: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(mark.as_bytes()) {
            let byte = self.screen.recv_timeout(Duration::from_secs(60));
            shown.push(byte.unwrap_or_else(|_| panic!("stuck at {}", shown.escape_ascii())));
        }
        String::from_utf8_lossy(&shown).replace(mark, "").replace('\r', "")
    }

    /// What the program prints for these keys.
    fn answer(&mut self, keys: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.until(READ);
        self.until(READING).trim().to_owned()
    }

    fn leave(mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.until(READ);
        assert!(self.program.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
    }
}

#[test]
fn a_session_has_names_completion_commands_and_a_history() {
    let history = Path::new(env!("CARGO_TARGET_TMPDIR")).join("history");
    let _ = fs::remove_file(&history);
    let mut terminal = Terminal::open(&history);
    let printed = |arguments: &[&str]| crate::layout(arguments).stdout.trim().to_owned();
    for (keys, answer) in [
        ("matrix = (8,6):(6,1)\r", ""),
        ("zipped_d\t(matr\t,\r<4,3>)\r", "((4,3),(2,2)):((6,1),(24,3))"),
        ("size(sm80_16x8x16_F32F16F16F32_T\t.thr\t)\r", "32"),
        ("size(4\x03", ""),
        ("atom = 4:2\r", ""),
        ("atom\r", "4:2"),
        ("atom o 2:2\r", "2:4"),
        ("nam\t\r", "atom = 4:2\nmatrix = (8,6):(6,1)"),
        ("draw matrix o <2, 3> --transp\t\r", &printed(&["draw", "(2,3):(6,1)", "--transpose"])),
        ("layout explain '8:2 o 2:4'\r", &printed(&["explain", "8:2 o 2:4"])),
    ] {
        assert_eq!(terminal.answer(keys), answer, "{keys:?}");
    }
    for (keys, part) in [
        ("size(\r\r", "error: expected the bracket"),
        ("draw matrix --wrong\r", "unexpected argument"),
        ("atom SM75_U32x4_LDSM_N\r", "ldmatrix"),
        ("help\r", "zipped_divide"),
        ("help o\r", "composition(layout, tiler)"),
        ("help SM75_U32x4_LDSM_N\r", "ldmatrix"),
        ("help draw\r", "--transpose"),
        ("help colaesce\r", "coalesce"),
        ("size((5,7))\r", "35"),
    ] {
        let answer = terminal.answer(keys);
        assert!(answer.contains(part), "{keys:?}: {answer}");
    }
    terminal.leave("\x04");

    let mut terminal = Terminal::open(&history);
    assert_eq!(terminal.answer("\x1b[A\r"), "35");
    terminal.leave("quit\r");
}
