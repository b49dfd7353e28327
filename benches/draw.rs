//! SVG pictures beside tensor-layouts: `cargo bench -p layout-benches --bench draw`.
//!
//! `PYTHON` names an interpreter that has tensor-layouts and matplotlib.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use layout_dsl::Layout;
use layout_dsl::draw::{Detail, Grid};
use wait4::Wait4;

/// The side at which the peer takes seconds.
const PEER_SIDE: i64 = 32;

/// Prints the CPU seconds of one picture, after a small one has loaded the fonts.
const PEER: &str = "
import sys, time
from tensor_layouts import Layout
from tensor_layouts.viz import draw_layout
side, path = int(sys.argv[1]), sys.argv[2]
draw_layout(Layout((2, 2), (2, 1)), path)
start = time.process_time()
draw_layout(Layout((side, side), (side, 1)), path)
print(time.process_time() - start)
";

/// The pictures that one child process draws.
const REPEATS: u32 = 10;

/// The least CPU seconds to draw and save a row-major square, and the bytes of its file.
fn ours(side: i64, detail: &str, path: &Path) -> Result<(f64, u64), Box<dyn Error>> {
    let mut least = f64::MAX;
    for _ in 0..5 {
        let mut child = Command::new(std::env::current_exe()?);
        let used = child.args([&side.to_string(), detail]).arg(path).spawn()?.wait4()?;
        assert!(used.status.success());
        least = least.min(((used.rusage.utime + used.rusage.stime) / REPEATS).as_secs_f64());
    }
    Ok((least, path.metadata()?.len()))
}

fn child(side: i64, detail: &str, path: &str) -> Result<(), Box<dyn Error>> {
    let layout = Layout::row_major(&[side, side].into())?;
    for _ in 0..REPEATS {
        let detail = if detail == "full" { Detail::Full } else { Detail::Auto };
        Grid::new(&layout).detail(detail).draw()?.save(path)?;
    }
    Ok(())
}

fn peer(path: &Path) -> Option<(f64, u64)> {
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    let output = python.args(["-c", PEER, &PEER_SIDE.to_string()]).arg(path).output().ok()?;
    Some((String::from_utf8(output.stdout).ok()?.trim().parse().ok()?, path.metadata().ok()?.len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, side, detail, path] = &Vec::from_iter(std::env::args())[..] {
        return child(side.parse()?, detail, path);
    }
    let path = std::env::temp_dir().join(format!("layout-draw-{}.svg", std::process::id()));
    let report = |job: String, (seconds, bytes): (f64, u64)| {
        println!("{job:<40} {:10.2} ms {:8} kB", seconds * 1e3, bytes / 1000);
    };
    let small = ours(PEER_SIDE, "full", &path)?;
    report(format!("{PEER_SIDE} x {PEER_SIDE}, every cell"), small);
    match peer(&path) {
        Some(theirs) => {
            report(format!("{PEER_SIDE} x {PEER_SIDE}, tensor-layouts"), theirs);
            println!("{:.0} times as fast", theirs.0 / small.0);
        }
        None => {
            println!("no peer: set PYTHON to an interpreter with tensor-layouts and matplotlib")
        }
    }
    // From 80 to 256 is ten times the cells.
    for side in [80, 128, 256] {
        report(format!("{side} x {side}, every cell"), ours(side, "full", &path)?);
    }
    for side in [128, 1 << 20] {
        report(format!("{side} x {side}, overview"), ours(side, "auto", &path)?);
    }
    Ok(std::fs::remove_file(path)?)
}
