//! Whole kernels in CUDA, HIP and WGSL: a printer with checks, and no optimiser.
//!
//! Indices are [`Expr`](super::Expr)s, whose ranges prove their types and the alignment of every
//! vector. Data are [`Value`]s. A kernel comes with a host function of its name, which refuses
//! arguments that break what the kernel relies on, and then launches it.
//!
//! ```
//! use layout_dsl::emit::module::{Dialect, Module};
//! use layout_dsl::numeric::DType::Float32;
//!
//! let mut module = Module::new(Dialect::Cuda, "Scales a vector.");
//! let mut f = module.kernel("scale", 128)?;
//! let (x, by) = (f.output("x", Float32, 4)?, f.scalar("by", Float32)?);
//! let n = f.integer("n", 1..1 << 30)?;
//! let [block] = f.grid([n.ceil_div(128)])?;
//! let i = f.define("i", block * 128 + f.thread())?;
//! f.when(&i.less_than(&n), |f| f.set(&x.at(&i), x.at(&i) * by))?;
//! module.add(f)?;
//! assert!(module.to_string().contains("cudaError_t scale(float *x, float by, int n, cudaStream_t stream)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
#[cfg(feature = "atoms")]
mod copy;
mod dialect;
mod error;
mod function;
mod launch;
#[cfg(feature = "atoms")]
mod multiply;
mod plan;
mod pointer;
mod scope;
mod statements;
#[cfg(feature = "atoms")]
mod tile;
mod value;

use core::fmt;
use std::format;
use std::prelude::rust_2024::*;

pub use assembly::Bind;
#[cfg(feature = "atoms")]
pub use copy::Copier;
pub use dialect::Dialect;
pub use error::ModuleError;
pub use function::Function;
pub use pointer::{Pointer, Space};
#[cfg(feature = "atoms")]
pub use tile::{Matrix, Tile};
pub use value::Value;

use super::EmitError;

type Result<T = ()> = core::result::Result<T, ModuleError>;

/// A source file. `to_string` gives its text.
#[derive(Clone, Debug)]
pub struct Module {
    dialect: Dialect,
    title: String,
    items: String,
    names: Vec<String>,
}

impl Module {
    /// An empty file, which starts with `title` as a comment.
    pub fn new(dialect: Dialect, title: &str) -> Self {
        Self { dialect, title: comment(title), items: String::new(), names: Vec::new() }
    }

    /// Starts a kernel for blocks of so many `threads`. In CUDA and HIP it is `name_kernel`, and
    /// `name` is its launcher, which takes its parameters and a stream.
    ///
    /// # Errors
    /// For a name that the language does not allow, or unless there are 1 to 1,024 threads.
    pub fn kernel(&self, name: &str, threads: usize) -> Result<Function> {
        Function::new(self.dialect, name, threads, true)
    }

    /// Starts an inlined device function without a result, for blocks of so many `threads`.
    ///
    /// # Errors
    /// As for [`kernel`](Self::kernel), and in WGSL.
    pub fn function(&self, name: &str, threads: usize) -> Result<Function> {
        self.dialect.require_c("a device function")?;
        Function::new(self.dialect, name, threads, false)
    }

    /// Adds a finished function.
    ///
    /// # Errors
    /// If its name is taken, it is of another dialect, or it is a second kernel in WGSL.
    pub fn add(&mut self, function: Function) -> Result {
        if function.scope.dialect != self.dialect {
            return Err(self.dialect.lacks(format!("a {} function", function.scope.dialect)));
        }
        if self.names.contains(&function.name) {
            return Err(EmitError::DuplicateName { name: function.name }.into());
        }
        if !self.names.is_empty() {
            self.dialect.require_c("a second kernel")?;
        }
        self.text(&function.definition());
        self.names.push(function.name);
        Ok(())
    }

    /// Adds raw text, after what is there so far.
    pub fn text(&mut self, text: &str) {
        self.items += &format!("\n{}\n", text.trim_end());
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}// Generated with layout-dsl.", self.title)?;
        let is_hip = self.dialect == Dialect::Hip;
        if is_hip {
            writeln!(f, "#include <hip/hip_runtime.h>")?;
            // The operands of MFMAs.
            for (name, element, bytes) in [("f16", "_Float16", 2), ("f32", "float", 4)] {
                for count in [4, 8, 16, 32]
                    .into_iter()
                    .filter(|n| self.items.contains(&format!("{name}x{n}_")))
                {
                    let attributes =
                        format!("vector_size({}), aligned(4), may_alias", count * bytes);
                    writeln!(
                        f,
                        "typedef {element} {name}x{count}_ __attribute__(({attributes}));"
                    )?;
                }
            }
        }
        for (signature, bodies) in dialect::CONVERSIONS {
            let name = signature.split(' ').find_map(|word| Some(word.split_once('(')?.0));
            if name.is_some_and(|name| self.items.contains(name)) {
                let body = bodies[usize::from(is_hip)];
                writeln!(f, "static __device__ __forceinline__ {signature} {{ {body} }}")?;
            }
        }
        f.write_str(&self.items)
    }
}

/// `text` as comment lines. A line break ends a comment, and a last backslash would extend it.
fn comment(text: &str) -> String {
    let is_break =
        |letter: char| letter.is_control() && letter != '\t' || "\u{2028}\u{2029}".contains(letter);
    let lines = text.split(is_break).map(str::trim_end).filter(|line| !line.is_empty());
    let end = |line: &str| if line.ends_with('\\') || line.ends_with("??/") { " ." } else { "" };
    lines.map(|line| format!("// {line}{}\n", end(line))).collect()
}
