//! Runs CUDA and HIP kernels on the CPU, to test them without a GPU. It needs Unix and a C compiler.
//!
//! The text must be C apart from its launches and inline PTX, as that of a
//! [`Module`](super::module::Module) is. Grids and blocks have one dimension.
//!
//! ```
//! use layout_dsl::emit::shim::Program;
//!
//! let text = "
//!     __global__ void spread(float *x) { x[threadIdx.x] = __shfl_sync(~0u, x[threadIdx.x], 5); }
//!     cudaError_t launch(float *x) { spread<<<1, 32>>>(x); return cudaGetLastError(); }";
//! let mut x: Vec<f32> = (0..32).map(|lane| lane as f32).collect();
//! # #[cfg(unix)] {
//! Program::cuda(text, "launch")?.run([(&mut x).into()])?;
//! assert_eq!(x, [5.0; 32]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod argument;
mod error;
mod rewrite;

use std::path::PathBuf;
use std::prelude::rust_2024::*;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, format, fs, io};

pub use argument::Argument;
use argument::Given;
pub use error::ShimError;

/// Threads and memory. Each vendor's models follow them.
const MACHINE: &str = concat!(include_str!("c/device.h"), include_str!("c/host.h"));
const CUDA_MODELS: &str =
    concat!(include_str!("c/cuda.h"), include_str!("c/hopper.h"), include_str!("c/blackwell.h"));
const CUDA: Vendor = Vendor { lanes: 32, shared_kib: 48, models: CUDA_MODELS };
const HIP: Vendor = Vendor { lanes: 64, shared_kib: 64, models: include_str!("c/hip.h") };

struct Vendor {
    lanes: usize,
    /// What a block gets without asking.
    shared_kib: usize,
    models: &'static str,
}

/// A host function and its kernels, compiled for the CPU. Each run is a process of its own.
#[derive(Debug)]
pub struct Program {
    folder: Folder,
    /// The declarations, without that of a stream.
    parameters: Vec<String>,
}

/// What a run showed, besides what it wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// What it printed.
    pub output: String,
    /// The rows of `ldmatrix`, `stmatrix` and 16-byte `cp.async` that met another in their banks.
    pub bank_conflicts: usize,
}

impl Program {
    /// Compiles CUDA `text`, in order to call its host `function`, which returns a status.
    ///
    /// # Errors
    /// Without a C compiler, if the text is not C or lacks the function, or if an instruction has
    /// no model.
    pub fn cuda(text: &str, function: &str) -> Result<Self, ShimError> {
        Self::with_models(text, function, "")
    }

    /// [`cuda`](Self::cuda) for HIP text, with waves of 64 lanes.
    ///
    /// # Errors
    /// The same.
    pub fn hip(text: &str, function: &str) -> Result<Self, ShimError> {
        Self::compile(&HIP, text, function, "")
    }

    /// [`cuda`](Self::cuda) with more `models` of instructions, in C. `PTX(brev) { .. }` defines
    /// the model of each instruction whose name starts with `brev`. The manual's page on kernels
    /// lists what a model can use.
    ///
    /// # Errors
    /// The same.
    pub fn with_models(text: &str, function: &str, models: &str) -> Result<Self, ShimError> {
        Self::compile(&CUDA, text, function, models)
    }

    fn compile(vendor: &Vendor, text: &str, function: &str, more: &str) -> Result<Self, ShimError> {
        let declared = rewrite::parameters(text, function);
        let declared = declared.ok_or_else(|| ShimError::NoFunction { name: function.into() })?;
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for declaration in declared {
            let number = parameters.len();
            let word = format!("shim_words[{}]", number + 1);
            arguments.push(match Kind::of(declaration) {
                Kind::Stream => "NULL".into(),
                Kind::Buffer => format!("shim_buffer({number}, {word})"),
                Kind::Real => format!("strtod({word}, NULL)"),
                Kind::Integer { .. } => format!("strtoull({word}, NULL, 10)"),
            });
            parameters.extend((Kind::of(declaration) != Kind::Stream).then(|| declaration.into()));
        }
        let (Vendor { lanes, shared_kib, .. }, models) = (vendor, [vendor.models, more].concat());
        let (text, arguments) = (rewrite::as_c(text, &models)?, arguments.join(", "));
        let source = format!(
            "#define SHIM_LANES {lanes}\nstatic unsigned shim_shared_allowed = {shared_kib} << 10;\n\
             {MACHINE}{models}\n#line 1 \"kernel\"\n{text}\n\
             static int shim_call(char **shim_words) {{ return {function}({arguments}); }}\n\
             #undef main\n\
             int main(int count, char **words) {{ shim_begin(); return shim_end(shim_call(words)); }}\n"
        );
        let folder = Folder::new()?;
        fs::write(folder.0.join("program.c"), source)?;
        // Unrolled kernels take longer to optimise than to run.
        let output = Command::new(env::var_os("CC").unwrap_or("cc".into()))
            .args(["-std=gnu11", "-O0", "-Werror=implicit-function-declaration"])
            .args(["-fsanitize=alignment", "-fsanitize-undefined-trap-on-error"])
            .args([folder.0.join("program.c"), "-lm".into(), "-o".into(), folder.0.join("program")])
            .output()?;
        if !output.status.success() {
            return Err(ShimError::NotC { log: String::from_utf8_lossy(&output.stderr).into() });
        }
        Ok(Self { folder, parameters })
    }

    /// Calls the function, with an argument for each parameter but a stream. Mutable slices get
    /// what the kernels wrote, unless there is an error.
    ///
    /// # Errors
    /// If the arguments do not fit the parameters, the function returns a status other than 0, or
    /// a kernel deadlocks or makes an access that is misaligned or outside its buffers.
    pub fn run<'a>(
        &self,
        arguments: impl IntoIterator<Item = Argument<'a>>,
    ) -> Result<Run, ShimError> {
        let arguments: Vec<_> = arguments.into_iter().collect();
        let misfit = || ShimError::Arguments { parameters: self.parameters.join(", ") };
        if arguments.len() != self.parameters.len() {
            return Err(misfit());
        }
        let (files, mut outputs) = (Folder::new()?, Vec::new());
        let mut command = Command::new(self.folder.0.join("program"));
        for (number, (argument, parameter)) in
            arguments.into_iter().zip(&self.parameters).enumerate()
        {
            command.arg(match (argument.0, Kind::of(parameter)) {
                (Given::Integer(value), Kind::Integer { low, high })
                    if (low..=high).contains(&value) =>
                {
                    value.to_string()
                }
                (Given::Real(value), Kind::Real) => format!("{value:e}"),
                (Given::Buffer(bytes, write_back), Kind::Buffer) => {
                    let name = format!("{}{number}", if write_back.is_some() { 'w' } else { 'r' });
                    fs::write(files.0.join(&name), bytes)?;
                    outputs.extend(write_back.map(|write_back| (files.0.join(&name), write_back)));
                    name
                }
                _ => return Err(misfit()),
            });
        }
        let ended = command.current_dir(&files.0).output()?;
        let Some((status, run)) = Run::read(&ended.stdout).filter(|_| ended.status.success())
        else {
            let message = String::from_utf8_lossy(&ended.stderr).into_owned();
            let message = if message.is_empty() { ended.status.to_string() } else { message };
            return Err(ShimError::Fault { message });
        };
        if status != 0 {
            return Err(ShimError::Failed { status, output: run.output });
        }
        for (file, write_back) in outputs {
            write_back(&fs::read(file)?);
        }
        Ok(run)
    }
}

impl Run {
    /// The status and the figures are on the last line.
    fn read(printed: &[u8]) -> Option<(i32, Self)> {
        let printed = String::from_utf8_lossy(printed);
        let (output, last) = printed.rsplit_once('\n')?;
        let (status, conflicts) = last.split_once(' ')?;
        let run = Self { output: output.into(), bank_conflicts: conflicts.parse().ok()? };
        Some((status.parse().ok()?, run))
    }
}

#[derive(PartialEq)]
enum Kind {
    Buffer,
    Stream,
    Real,
    Integer { low: i128, high: i128 },
}

impl Kind {
    fn of(declaration: &str) -> Self {
        let has = |names: &[&str]| declaration.split_whitespace().any(|word| names.contains(&word));
        let bits = match () {
            () if declaration.contains('*') => return Self::Buffer,
            () if has(&["cudaStream_t", "hipStream_t"]) => return Self::Stream,
            () if has(&["float", "double"]) => return Self::Real,
            () if has(&["char", "int8_t", "uint8_t"]) => 8,
            () if has(&["short", "int16_t", "uint16_t"]) => 16,
            () if has(&["long", "int64_t", "uint64_t", "size_t"]) => 64,
            () if has(&["int", "unsigned", "int32_t", "uint32_t"]) => 32,
            // Only the C compiler knows what the text's own types hold.
            () => return Self::Integer { low: i64::MIN.into(), high: u64::MAX.into() },
        };
        let is_unsigned =
            has(&["unsigned", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t"]);
        let low = if is_unsigned { 0 } else { -1 << (bits - 1) };
        Self::Integer { low, high: low + (1 << bits) - 1 }
    }
}

/// A new temporary folder, which goes when this does.
#[derive(Debug)]
struct Folder(PathBuf);

impl Folder {
    fn new() -> io::Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (process, number) = (std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path =
            std::path::absolute(env::temp_dir())?.join(format!("layout-shim-{process}-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Self::new(),
            made => made.map(|()| Self(path)),
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
