//! Compiles CUDA text with the `nvcc` on `PATH`, and reads the result with `cuobjdump`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use wait4::Wait4;

pub(crate) struct Compiled {
    pub(crate) file: PathBuf,
    /// What ptxas says of each kernel.
    report: String,
    /// Of nvcc and everything that it started.
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub(crate) cpu_time: Duration,
}

/// Runs nvcc on `text`, in files of the given `name`.
#[allow(clippy::zombie_processes, reason = "`wait4` waits")]
pub(crate) fn compile(name: &str, text: &str, architecture: &str, options: &[&str]) -> Compiled {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nvcc");
    let file = folder.join(format!("{name}_{architecture}"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(file.with_extension("cu"), text).unwrap();
    let log = file.with_extension("log");
    let mut nvcc = Command::new("nvcc")
        .args(["-std=c++17", "-Xptxas=-v", "-arch", architecture, "-o"])
        .args([&file, &file.with_extension("cu")])
        .args(options)
        .stderr(std::fs::File::create(&log).unwrap())
        .spawn()
        .expect("nvcc must be on PATH");
    let (usage, report) = (nvcc.wait4().unwrap(), std::fs::read_to_string(log).unwrap());
    assert!(usage.status.success(), "nvcc failed on {}:\n{report}", file.display());
    Compiled { file, report, cpu_time: usage.rusage.utime + usage.rusage.stime }
}

impl Compiled {
    /// Whether any kernel keeps a register or an array in local memory.
    pub(crate) fn spills(&self) -> bool {
        let frames: Vec<_> =
            self.report.lines().filter(|line| line.contains("stack frame")).collect();
        assert!(!frames.is_empty(), "ptxas reported no kernel:\n{}", self.report);
        frames.iter().any(|line| {
            line.trim() != "0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads"
        })
    }

    /// Whether ptxas has serialised `wgmma`, or put in a wait. Its remarks on those are numbered 75xx.
    pub(crate) fn is_serialised(&self) -> bool {
        self.report.contains("(C75") || self.report.contains("Performance Loss")
    }

    /// Each machine instruction, after its address.
    pub(crate) fn instructions(&self) -> Vec<(u64, String)> {
        instructions(&self.file, &[])
    }

    /// The instructions of the longest loop: from the target of a backward branch to that branch.
    pub(crate) fn main_loop(&self) -> Vec<String> {
        let all = self.instructions();
        let loops =
            all.iter().filter(|(_, text)| text.contains("BRA")).filter_map(|(end, text)| {
                Some(u64::from_str_radix(text.rsplit_once("0x")?.1, 16).ok()?..=*end)
            });
        let longest = loops.max_by_key(|range| range.end().saturating_sub(*range.start())).unwrap();
        all.iter()
            .filter(|(address, _)| longest.contains(address))
            .map(|(_, text)| text.clone())
            .collect()
    }
}

/// The machine instructions that `cuobjdump` finds in `file` with these options, after their addresses.
pub(crate) fn instructions(file: &Path, options: &[&str]) -> Vec<(u64, String)> {
    let output =
        Command::new("cuobjdump").arg("-sass").args(options).arg(file).output().expect("cuobjdump");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let instruction = |line: &str| {
        let (address, rest) = line.trim().strip_prefix("/*")?.split_once("*/")?;
        Some((u64::from_str_radix(address, 16).ok()?, rest.split_once(';')?.0.trim().to_string()))
    };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(instruction).collect()
}
