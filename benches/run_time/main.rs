//! Tensors of run-time sizes beside the same loops with plain indices:
//! `cargo bench -p layout-benches --bench run_time`.

#[allow(dead_code, reason = "its `main` is for the example")]
#[path = "../../examples/blocked_sgemm.rs"]
mod blocked_sgemm;
mod plain;
mod tensors;

use std::fmt::Debug;
use std::hint::black_box;
use std::process::Command;

use cpu_time::ThreadTime;

/// Prints the least CPU time of each. They take turns, so that load hits both alike.
fn race<T: PartialEq + Debug>(name: &str, ours: impl Fn() -> T, plain: impl Fn() -> T) {
    assert!(ours() == plain(), "{name}: the results differ");
    let mut least = [f64::INFINITY; 2];
    for _ in 0..60 {
        for (job, least) in [&ours as &dyn Fn() -> T, &plain].into_iter().zip(&mut least) {
            let start = ThreadTime::now();
            black_box(job());
            *least = least.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    println!("| {name} | {:.3} ms | {:.3} ms | {:.2} |", least[0], least[1], least[0] / least[1]);
}

/// The instructions, calls and bytes of one of this program's functions, its ways out included.
fn code_of(function: &str) -> Option<[usize; 3]> {
    let mut objdump = Command::new("objdump");
    objdump.args(["-C", "--no-show-raw-insn", &format!("--disassemble={function}")]);
    let text = String::from_utf8(objdump.arg(std::env::current_exe().ok()?).output().ok()?.stdout);
    let text = text.ok()?;
    let lines: Vec<_> = text.lines().filter_map(|line| line.trim().split_once(":\t")).collect();
    let address = |line: &(&str, &str)| usize::from_str_radix(line.0, 16).ok();
    let calls = lines.iter().filter(|line| line.1.starts_with("call")).count();
    Some([lines.len(), calls, address(lines.last()?)? - address(&lines[0])?])
}

fn main() {
    let numbers = |len: usize| Vec::from_iter((0..len).map(|i| (i % 251) as u32));
    let floats = |len: usize| Vec::from_iter((0..len).map(|i| (i % 7) as f32));
    println!("| work | tensors | plain indices | ratio |\n|---|---|---|---|");
    macro_rules! race {
        ($name:literal, $function:ident $(::<$($size:literal),*>)? ($($argument:expr),*)) => {
            race(
                $name,
                || tensors::$function $(::<$($size),*>)? ($(black_box($argument)),*).unwrap(),
                || plain::$function $(::<$($size),*>)? ($(black_box($argument)),*),
            )
        };
    }
    let matrix = &numbers(1000 * 3001)[..];
    race!("summing 1000 x 3001 by 8 x 8 tiles", sum_by_tiles::<8, 8>(matrix, 1000, 3001));
    race!("the same by 128 x 64 tiles", sum_by_tiles::<128, 64>(matrix, 1000, 3001));
    race!("indexing a batch of 16 x 3 x 224 x 224", brightness(matrix, 16, 224, 224));
    race(
        "the same, where the plain loop slices each row first",
        || tensors::brightness(black_box(matrix), 16, black_box(224), black_box(224)).unwrap(),
        || plain::brightness_by_rows(black_box(matrix), 16, black_box(224), black_box(224)),
    );
    let (a, b) = (&floats(1 << 18)[..], &floats(1 << 18)[..]);
    race!("an owned 6 x 16 accumulator", outer_products(a, b));
    race!("the blocked SGEMM, 500 x 500 x 500", sgemm(a, b, [500; 3]));

    let arguments = (matrix, [1000, 3001], [3, 7], 77, [5, 1]);
    let (data, sizes, tile, thread, element) = black_box(arguments);
    let found = tensors::one_element(data, sizes, tile, thread, element);
    assert!(found.is_some() && found == plain::one_element(data, sizes, tile, thread, element));
    println!("\n| from sizes to one element | instructions | calls | bytes |\n|---|---|---|---|");
    for module in ["tensors", "plain"] {
        match code_of(&format!("run_time::{module}::one_element")) {
            Some([count, calls, bytes]) => println!("| {module} | {count} | {calls} | {bytes} |"),
            None => println!("| {module} | objdump is absent | | |"),
        }
    }
}
