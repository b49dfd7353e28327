//! The text around a function's body, and the host function that launches a kernel.

use std::format;
use std::prelude::rust_2024::*;

use super::scope::Scope;
use super::{Dialect, Function, ModuleError, Result};
use crate::emit::Expr;

/// Why a launcher refuses its arguments, in the order of its tests. Each relies on those before it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    Range,
    Misaligned,
    Relation,
}

#[derive(Clone, Debug)]
pub(super) struct Launcher {
    pub(super) scope: Scope,
    parameters: Vec<String>,
    refusals: [Vec<String>; 3],
    statements: String,
    grid: Option<Vec<String>>,
}

impl Launcher {
    pub(super) fn new(dialect: Dialect) -> Self {
        let (scope, refusals) = (Scope::new(dialect), Default::default());
        Self { scope, parameters: Vec::new(), refusals, statements: String::new(), grid: None }
    }

    pub(super) fn parameter(&mut self, name: &str, declaration: String) -> Result {
        self.scope.declare(name).map(|()| self.parameters.push(declaration))
    }

    pub(super) fn refuse(&mut self, refusal: Refusal, condition: String) {
        self.refusals[refusal as usize].push(condition);
    }

    pub(super) fn prepare(&mut self, name: &str, statements: &str) -> Result {
        self.scope.declare(name)?;
        self.statements.extend(statements.lines().map(|line| format!("    {line}\n")));
        Ok(())
    }

    pub(super) fn grid(&mut self, extents: &[Expr]) -> Result {
        if self.grid.is_some() {
            return Err(ModuleError::operands("grid", "a kernel has only one"));
        }
        let mut texts = Vec::new();
        for extent in extents {
            let low = *extent.range()?.start();
            if low < 1 {
                return Err(ModuleError::number("the least extent of the grid", low, "at least 1"));
            }
            texts.push(self.scope.index(extent)?);
        }
        self.grid = Some(texts);
        Ok(())
    }

    fn text(&self, function: &Function) -> String {
        let Function { name, threads, shared_bytes, .. } = function;
        let is_cuda = self.scope.dialect == Dialect::Cuda;
        let (api, misaligned) =
            if is_cuda { ("cuda", "MisalignedAddress") } else { ("hip", "InvalidValue") };
        let parameters: String = self.parameters.iter().map(|one| format!("{one}, ")).collect();
        let mut text = format!("{api}Error_t {name}({parameters}{api}Stream_t stream) {{\n");
        for (tests, error) in self.refusals.iter().zip(["InvalidValue", misaligned, "InvalidValue"])
        {
            if !tests.is_empty() {
                text += &format!("    if ({}) return {api}Error{error};\n", tests.join(" || "));
            }
        }
        // A double cannot overflow here, and is exact up to the limit.
        let extents = self.grid.iter().flatten().map(|extent| format!(" * ({extent})"));
        text += &format!(
            "    const double blocks = 1.0{};\n    if (blocks > 0x7fffffff) return {api}ErrorInvalidValue;\n{}",
            String::from_iter(extents),
            self.statements
        );
        if is_cuda && *shared_bytes > 48 << 10 {
            text += &format!(
                "    const cudaError_t status = cudaFuncSetAttribute({name}_kernel, \
                 cudaFuncAttributeMaxDynamicSharedMemorySize, {shared_bytes});\n    \
                 if (status != cudaSuccess) return status;\n"
            );
        }
        let arguments: Vec<_> =
            function.parameters.iter().map(|(_, argument)| &**argument).collect();
        format!(
            "{text}    {name}_kernel<<<(unsigned)blocks, {threads}, {shared_bytes}, stream>>>({});\n    \
             return {api}GetLastError();\n}}\n",
            arguments.join(", ")
        )
    }
}

impl Function {
    pub(super) fn definition(&self) -> String {
        let Self { name, threads, body, .. } = self;
        let declarations: Vec<_> =
            self.parameters.iter().map(|(declaration, _)| &**declaration).collect();
        if self.scope.dialect == Dialect::Wgsl {
            let mut globals: String = declarations.iter().map(|line| format!("{line}\n")).collect();
            if !self.fields.is_empty() {
                globals += &format!(
                    "struct Parameters {{ {} }}\n@group(0) @binding({}) var<uniform> parameters: Parameters;\n",
                    self.fields.join(", "),
                    declarations.len()
                );
            }
            globals.extend(self.globals.iter().map(|line| format!("{line}\n")));
            return format!(
                "{globals}\n@compute @workgroup_size({threads})\nfn {name}(@builtin(local_invocation_index) \
                 thread: u32, @builtin(workgroup_id) block: vec3<u32>) {{\n{body}}}\n"
            );
        }
        let parameters =
            if declarations.is_empty() { "void".into() } else { declarations.join(", ") };
        let mut start = String::new();
        if self.shared_bytes > 0 {
            start += "    extern __shared__ __align__(1024) unsigned char dynamic_shared[];\n";
        }
        for word in ["thread", "block"] {
            if body
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .flat_map(|line| {
                    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                })
                .any(|used| used == word)
            {
                start += &format!("    const int {word} = {word}Idx.x;\n");
            }
        }
        match &self.launcher {
            None => format!(
                "__device__ __forceinline__ void {name}({parameters}) {{\n{start}{body}}}\n"
            ),
            Some(launcher) => format!(
                "__global__ void __launch_bounds__({threads}) {name}_kernel({parameters}) {{\n{start}{body}}}\n\n{}",
                launcher.text(self)
            ),
        }
    }
}
