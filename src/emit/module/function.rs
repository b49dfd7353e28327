//! A function's parameters and buffers.

use core::ops::RangeBounds;
use std::format;
use std::prelude::rust_2024::*;

use super::launch::{Launcher, Refusal};
use super::pointer::Buffer;
use super::scope::Scope;
use super::statements::Counter;
use super::value::Form;
use super::{Dialect, ModuleError, Pointer, Result, Space, Value};
use crate::emit::{Divisor, Expr, Language, Predicate};
use crate::numeric::DType;

/// The most shared memory that any card gives one block.
const MAX_SHARED_BYTES: usize = 227 << 10;

/// Far more than a thread has, and small enough for any compiler.
const MAX_REGISTER_BYTES: usize = 16 << 10;

/// A kernel or a device function that is being written. [`Module::add`](super::Module::add) takes
/// it when it is done.
///
/// A parameter has exactly the name it is given. Any other name gets a number if it is taken.
#[derive(Clone, Debug)]
#[must_use = "a function is printed only once it is added to its module"]
pub struct Function {
    pub(super) name: String,
    pub(super) threads: usize,
    pub(super) scope: Scope,
    /// Each declaration, and what a launcher passes for it.
    pub(super) parameters: Vec<(String, String)>,
    /// A device function has none.
    pub(super) launcher: Option<Launcher>,
    /// What WGSL declares before the kernel, and in the struct of its scalars.
    pub(super) globals: Vec<String>,
    pub(super) fields: Vec<String>,
    pub(super) shared_bytes: usize,
    pub(super) body: String,
    pub(super) depth: usize,
    /// The variables that can be assigned to.
    pub(super) counters: Vec<Counter>,
}

#[allow(clippy::missing_errors_doc, reason = "`ModuleError` lists the checks, which all share")]
impl Function {
    pub(super) fn new(
        dialect: Dialect,
        name: &str,
        threads: usize,
        is_kernel: bool,
    ) -> Result<Self> {
        if !(1..=1024).contains(&threads) {
            return Err(ModuleError::number("the number of threads", threads, "from 1 to 1024"));
        }
        let mut scope = Scope::new(dialect);
        for name in ["thread", "block", name, &format!("{name}_kernel")] {
            scope.declare(name)?;
        }
        Ok(Self {
            name: name.into(),
            threads,
            scope,
            parameters: Vec::new(),
            launcher: is_kernel.then(|| Launcher::new(dialect)),
            globals: Vec::new(),
            fields: Vec::new(),
            shared_bytes: 0,
            body: String::new(),
            depth: 1,
            counters: Vec::new(),
        })
    }

    /// The number of this thread in its block.
    pub fn thread(&self) -> Expr {
        Expr::variable("thread", 0..self.threads as i64).unwrap_or_else(|_| unreachable!())
    }

    /// A parameter that points to global memory to read. The launcher checks its `alignment` in bytes.
    pub fn input(&mut self, name: &str, element: DType, alignment: usize) -> Result<Pointer> {
        self.buffer(name, element, alignment, Space::Global, false)
    }

    /// [`input`](Self::input) for memory to write too. It must overlap no other parameter's.
    pub fn output(&mut self, name: &str, element: DType, alignment: usize) -> Result<Pointer> {
        self.buffer(name, element, alignment, Space::Global, true)
    }

    /// A device function's parameter that points into any `space`. Without an `element` type it is
    /// `void *`, and gives a pointer to bytes.
    pub fn reference(
        &mut self,
        name: &str,
        element: Option<DType>,
        alignment: usize,
        space: Space,
        is_writable: bool,
    ) -> Result<Pointer> {
        let dialect = self.scope.dialect;
        if self.launcher.is_some() {
            return Err(dialect.lacks("a reference as a kernel's parameter"));
        }
        let type_name = element.map_or(Ok("void"), |element| dialect.type_name(element))?;
        let constant = if is_writable { "" } else { "const " };
        self.parameter(name, &format!("{constant}{type_name} *{name}"))?;
        let (name, declared) = (name.into(), element);
        let buffer = Buffer { name, space, declared, alignment, bytes: None, is_writable };
        Pointer::new(buffer, element.unwrap_or(DType::Uint8))
    }

    fn buffer(
        &mut self,
        name: &str,
        element: DType,
        alignment: usize,
        space: Space,
        is_writable: bool,
    ) -> Result<Pointer> {
        let Some(launcher) = &mut self.launcher else {
            return self.reference(name, Some(element), alignment, space, is_writable);
        };
        let (type_name, declared) = (self.scope.dialect.type_name(element)?, Some(element));
        let buffer =
            Buffer { name: name.into(), space, declared, alignment, bytes: None, is_writable };
        let pointer = Pointer::new(buffer, element)?;
        self.scope.declare(name)?;
        if self.scope.dialect == Dialect::Wgsl {
            let (binding, access) =
                (self.parameters.len(), ["read", "read_write"][usize::from(is_writable)]);
            let declaration = format!("var<storage, {access}> {name}: array<{type_name}>;");
            self.parameters
                .push((format!("@group(0) @binding({binding}) {declaration}"), name.into()));
            return Ok(pointer);
        }
        let constant = if is_writable { "" } else { "const " };
        // A caller has its own type for what C holds as bits.
        let (outside, argument) = match super::dialect::is_native(element) {
            true => (type_name, name.into()),
            false => ("void", format!("({constant}{type_name} *){name}")),
        };
        launcher.parameter(name, format!("{constant}{outside} *{name}"))?;
        launcher.refuse(Refusal::Misaligned, format!("(unsigned long long){name} % {alignment}"));
        self.parameters.push((format!("{constant}{type_name} *__restrict__ {name}"), argument));
        Ok(pointer)
    }

    /// An integer parameter for indices. The launcher refuses any but these `values`.
    pub fn integer(&mut self, name: &str, values: impl RangeBounds<i64>) -> Result<Expr> {
        self.index_parameter(name, Expr::variable(name, values)?)
    }

    fn index_parameter(&mut self, name: &str, variable: Expr) -> Result<Expr> {
        self.scalar_parameter(name, self.scope.index_type(&variable)?)?;
        let (low, high) = variable.range()?.into_inner();
        let is_wide = i32::try_from(low).is_err() || i32::try_from(high).is_err();
        let most = if is_wide { i64::MAX } else { i32::MAX.into() };
        if let Some(launcher) = &mut self.launcher {
            launcher.refuse(Refusal::Range, format!("{name} < {low}"));
            if high < most {
                launcher.refuse(Refusal::Range, format!("{name} > {high}"));
            }
        }
        Ok(variable)
    }

    /// An [`integer`](Self::integer) that is a multiple of `factor`, such as the stride of aligned rows.
    pub fn multiple(
        &mut self,
        name: &str,
        factor: usize,
        values: impl RangeBounds<i64>,
    ) -> Result<Expr> {
        let multiple = Expr::multiple(name, values, factor.try_into().unwrap_or(i64::MAX))?;
        let multiple = self.index_parameter(name, multiple)?;
        if let Some(launcher) = &mut self.launcher {
            launcher.refuse(Refusal::Misaligned, format!("{name} % {factor}"));
        }
        Ok(multiple)
    }

    /// An [`integer`](Self::integer) to divide by, whose multiplier the launcher prepares. See [`Divisor`].
    pub fn divisor(&mut self, name: &str, values: impl RangeBounds<i64>) -> Result<Expr> {
        let divisor = Divisor::new(name, values)?;
        let value = self.index_parameter(name, divisor.value().clone())?;
        let steps = divisor.preparation().to_statements(Language::C)?.join(" ");
        let both = format!(
            "int {name}_multiplier, {name}_shift;\n\
             {{ {steps} {name}_multiplier = multiplier; {name}_shift = shift; }}"
        );
        self.prepared(&format!("{name}_multiplier"), &format!("int {name}_multiplier"), &both)?;
        self.prepared(&format!("{name}_shift"), &format!("int {name}_shift"), "").map(|()| value)
    }

    /// A parameter for data, such as a scale.
    pub fn scalar(&mut self, name: &str, element: DType) -> Result<Value> {
        self.scalar_parameter(name, self.scope.dialect.type_name(element)?)?;
        Ok(Value::new(element, Form::Text { text: name.into(), is_variable: false }))
    }

    fn scalar_parameter(&mut self, name: &str, type_name: &str) -> Result {
        if self.scope.dialect != Dialect::Wgsl {
            return self.parameter(name, &format!("{type_name} {name}"));
        }
        self.scope.declare(name)?;
        self.launcher()?.parameter(name, String::new())?;
        self.fields.push(format!("{name}: {type_name}"));
        self.text(&format!("let {name} = parameters.{name};"));
        Ok(())
    }

    /// The parameter `name`, with a raw `declaration`. A launcher takes it and hands it on.
    pub fn parameter(&mut self, name: &str, declaration: &str) -> Result {
        self.scope.dialect.require_c("a raw parameter")?;
        self.scope.declare(name)?;
        self.parameters.push((declaration.into(), name.into()));
        self.launcher
            .as_mut()
            .map_or(Ok(()), |launcher| launcher.parameter(name, declaration.into()))
    }

    /// A kernel's parameter `name` that the launcher makes, such as a tensor map. After its checks
    /// it runs the raw `statements`, which must define the name and may return an error.
    pub fn prepared(&mut self, name: &str, declaration: &str, statements: &str) -> Result {
        self.scope.dialect.require_c("a launcher")?;
        self.launcher()?.prepare(name, statements)?;
        self.scope.declare(name)?;
        self.parameters.push((declaration.into(), name.into()));
        Ok(())
    }

    /// The launcher refuses parameters for which the `condition` fails. WGSL has no launcher.
    pub fn require(&mut self, condition: &Predicate) -> Result {
        self.scope.dialect.require_c("a launcher")?;
        let launcher = self.launcher()?;
        let text = launcher.scope.condition(condition)?;
        launcher.refuse(Refusal::Relation, format!("!({text})"));
        Ok(())
    }

    /// Launches a block for each coordinate within `extents`, the first fastest, and gives this
    /// block's. Without it there is one block. In WGSL the caller dispatches these extents.
    pub fn grid<const N: usize>(&mut self, extents: [Expr; N]) -> Result<[Expr; N]> {
        let is_wgsl = self.scope.dialect == Dialect::Wgsl;
        self.launcher()?.grid(&extents)?;
        let (mut rest, mut coordinate) =
            (Expr::variable("block", 0..i32::MAX.into())?, extents.clone());
        for (axis, extent) in extents.iter().enumerate() {
            let text = match ["block.x", "block.y", "block.z"].get(axis) {
                Some(&text) if is_wgsl => text.into(),
                None if is_wgsl => {
                    return Err(ModuleError::number("the grid's rank", N, "at most 3"));
                }
                _ => self.scope.index(&if axis + 1 < N { &rest % extent } else { rest.clone() })?,
            };
            let values = 0..(*extent.range()?.end()).min(i32::MAX.into());
            coordinate[axis] = self.name_index(&format!("block_{axis}"), values, &text)?;
            rest = rest / extent;
        }
        Ok(coordinate)
    }

    fn launcher(&mut self) -> Result<&mut Launcher> {
        let dialect = self.scope.dialect;
        self.launcher.as_mut().ok_or_else(|| dialect.lacks("a launcher for a device function"))
    }

    /// `count` elements of the kernel's shared memory, with this `alignment` in bytes.
    pub fn shared(
        &mut self,
        name: &str,
        element: DType,
        count: usize,
        alignment: usize,
    ) -> Result<Pointer> {
        self.launcher()?;
        let pointer = self.local(name, element, count, alignment, Space::Shared)?;
        let (name, type_name) = (&pointer.buffer.name, self.scope.dialect.type_name(element)?);
        let start = self.shared_bytes.next_multiple_of(alignment);
        let end = start.saturating_add(count.saturating_mul(element.bytes()));
        if end > MAX_SHARED_BYTES {
            let rule = format!("at most {MAX_SHARED_BYTES}");
            return Err(ModuleError::number("the size of shared memory in bytes", end, rule));
        }
        self.shared_bytes = end;
        if self.scope.dialect == Dialect::Wgsl {
            self.globals.push(format!("var<workgroup> {name}: array<{type_name}, {count}>;"));
        } else {
            self.text(&format!(
                "{type_name} *const {name} = ({type_name} *)(dynamic_shared + {start});"
            ));
        }
        Ok(pointer)
    }

    /// `count` elements in this thread's registers, which start as 0.
    pub fn registers(&mut self, name: &str, element: DType, count: usize) -> Result<Pointer> {
        if count.saturating_mul(element.bytes()) > MAX_REGISTER_BYTES {
            let rule = format!("at most {}", MAX_REGISTER_BYTES / element.bytes());
            return Err(ModuleError::number(&format!("the length of `{name}`"), count, rule));
        }
        let (dialect, pointer) =
            (self.scope.dialect, self.local(name, element, count, 16, Space::Registers)?);
        let (name, word) = (&pointer.buffer.name, pointer.buffer.declared.unwrap_or(element));
        let (type_name, words) =
            (dialect.type_name(word)?, (count * element.bytes()).div_ceil(word.bytes()));
        self.text(&match dialect {
            Dialect::Wgsl => format!("var {name} = array<{type_name}, {words}>();"),
            _ => format!("__align__(16) {type_name} {name}[{words}] = {{0}};"),
        });
        Ok(pointer)
    }

    fn local(
        &mut self,
        name: &str,
        element: DType,
        count: usize,
        alignment: usize,
        space: Space,
    ) -> Result<Pointer> {
        self.scope.dialect.type_name(element)?;
        ModuleError::require_some(&format!("the length of `{name}`"), count)?;
        // Instructions take narrow elements packed into words.
        let is_packed = space == Space::Registers && element.width() < 32;
        let declared = Some(if is_packed { DType::Uint32 } else { element });
        let (name, bytes) = (self.scope.fresh(name)?, Some(count.saturating_mul(element.bytes())));
        Pointer::new(Buffer { name, space, declared, alignment, bytes, is_writable: true }, element)
    }
}
