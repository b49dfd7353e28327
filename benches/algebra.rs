//! Run-time composition and divide on GEMM-size layouts, beside pycute.
//!
//! The peer needs a Python with PyPI's `nvidia-cutlass`, as `python3` or in `PYTHON`.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use layout_dsl::{Layout, Tiler};

/// An operation, its left operand, and the modes of its tiler; one mode stands for a plain layout.
const CASES: [(&str, &str, &[&str]); 5] = [
    ("composition", "(128,64):(64,1)", &["((16,2),(8,8,4)):((1,1024),(128,16,2048))"]),
    (
        "composition",
        "((8,16),(8,8)):((64,512),(1,8))",
        &["((4,8,4),(2,2,16)):((256,1,32),(128,8,1024))"],
    ),
    ("logical_divide", "(4096,4096):(4096,1)", &["128:1", "64:1"]),
    ("logical_divide", "(128,64):(64,1)", &["(16,8):(1,128)"]),
    ("zipped_divide", "(4096,4096,8):(4096,1,16777216)", &["128:1", "64:1"]),
];

/// The least time of one call, in nanoseconds.
fn time(operation: &str, left: &Layout, tiler: &Tiler) -> f64 {
    const CALLS: u32 = 2000;
    let call = match operation {
        "composition" => Layout::composition_by,
        "logical_divide" => Layout::logical_divide_by,
        _ => Layout::zipped_divide_by,
    };
    assert!(call(left, tiler).is_ok(), "{operation}({left}, {tiler}) is refused");
    let batch = |_| {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(&call(black_box(left), black_box(tiler)));
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
    };
    (0..200).map(batch).fold(f64::INFINITY, f64::min)
}

fn time_pycute(operation: &str, left: &str, modes: &[&str]) -> Option<f64> {
    let python = |layout: &str| format!("Layout({})", layout.replace(':', ","));
    let (left, right) =
        (python(left), modes.iter().map(|mode| python(mode)).collect::<Vec<_>>().join(","));
    let script = format!(
        "import timeit\nfrom pycute import *\na, b = {left}, ({right})\n\
         print(min(timeit.repeat(lambda: {operation}(a, b), number=10, repeat=200)) * 1e8)"
    );
    let output = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .args(["-c", &script])
        .output();
    String::from_utf8(output.ok()?.stdout).ok()?.trim().parse().ok()
}

fn main() {
    println!(" ours ns  pycute ns   ratio");
    for (operation, left, modes) in CASES {
        let tiler = if let [layout] = modes {
            layout.to_string()
        } else {
            format!("<{}>", modes.join(","))
        };
        let (parsed, parsed_tiler) = (left.parse().unwrap(), tiler.parse().unwrap());
        // In turns, since the machine's speed drifts.
        let (mut ours, mut peer) = (f64::INFINITY, Some(f64::INFINITY));
        for _ in 0..10 {
            ours = ours.min(time(operation, &parsed, &parsed_tiler));
            peer = peer.and_then(|best| Some(best.min(time_pycute(operation, left, modes)?)));
        }
        let peer = peer.map_or(" pycute is absent ".into(), |peer| {
            format!("{peer:>10.0} {:>7.0}", peer / ours)
        });
        println!("{ours:>8.0} {peer}  {operation}({left}, {tiler})");
    }
}
