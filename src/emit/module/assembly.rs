//! Inline PTX, with constraints that follow from the operands' types.

use std::prelude::rust_2024::*;
use std::{format, vec};

use super::{Dialect, Function, ModuleError, Result, Value};
use crate::numeric::DType;

/// An operand of [`Function::asm`]: one value, or with `_all` a list in braces.
#[derive(Clone, Debug)]
pub struct Bind {
    /// What precedes the constraint's letter: nothing, `=` or `+`.
    access: &'static str,
    values: Vec<Value>,
    pub(super) is_list: bool,
}

impl Bind {
    /// A value that the instruction reads, such as an [address](super::Pointer::address).
    pub fn read(value: impl Into<Value>) -> Self {
        Self { access: "", values: vec![value.into()], is_list: false }
    }

    /// A variable or an element that it writes.
    pub fn write(place: &Value) -> Self {
        Self { access: "=", ..Self::read(place) }
    }

    /// One that it reads and writes.
    pub fn update(place: &Value) -> Self {
        Self { access: "+", ..Self::read(place) }
    }

    /// A list that it reads.
    pub fn read_all(values: impl IntoIterator<Item = Value>) -> Self {
        Self { access: "", values: values.into_iter().collect(), is_list: true }
    }

    /// A list that it writes.
    pub fn write_all(places: impl IntoIterator<Item = Value>) -> Self {
        Self { access: "=", ..Self::read_all(places) }
    }

    /// A list that it reads and writes.
    pub fn update_all(places: impl IntoIterator<Item = Value>) -> Self {
        Self { access: "+", ..Self::read_all(places) }
    }
}

impl Function {
    /// Inline PTX, in which `%0`, `%1` and so on stand for the `operands`. It may touch any memory.
    ///
    /// ```
    /// # use layout_dsl::{emit::module::{Bind, Dialect, Module, Value}, numeric::DType};
    /// # let mut module = Module::new(Dialect::Cuda, "");
    /// # let mut f = module.kernel("example", 32)?;
    /// let (x, y) = (f.scalar("x", DType::Float32)?, f.variable("y", 0.0)?);
    /// f.asm("ex2.approx.f32 %1, %0;", [Bind::read(&x), Bind::write(&y)])?;
    /// # module.add(f)?;
    /// assert!(module.to_string().contains(r#"("ex2.approx.f32 %0, %1;" : "=f"(y) : "f"(x) : "memory");"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Outside CUDA; if an operand is missing or unused, has 8 bits, or is written and is no place.
    pub fn asm(&mut self, template: &str, operands: impl IntoIterator<Item = Bind>) -> Result {
        self.assemble(template, &Vec::from_iter(operands), " : \"memory\"")
    }

    pub(super) fn assemble(&mut self, template: &str, operands: &[Bind], clobbers: &str) -> Result {
        if self.scope.dialect != Dialect::Cuda {
            return Err(self.scope.dialect.lacks("inline PTX"));
        }
        let refuse = |rule: String| ModuleError::operands(template, rule);
        // C numbers the outputs first.
        let (mut lists, mut names) =
            ([Vec::new(), Vec::new()], vec![String::new(); operands.len()]);
        for is_input in [false, true] {
            for (bind, name) in operands
                .iter()
                .zip(&mut names)
                .filter(|(bind, _)| bind.access.is_empty() == is_input)
            {
                let mut numbers = Vec::new();
                for value in &bind.values {
                    let letter = match (value.element(), value.element().width()) {
                        (DType::Float32, _) => 'f',
                        (DType::Float64, _) => 'd',
                        (_, 16) => 'h',
                        (_, 32) => 'r',
                        (_, 64) => 'l',
                        (element, _) => return Err(refuse(format!("no register holds {element}"))),
                    };
                    let text =
                        if is_input { self.source(value)? } else { value.place(&self.scope)? };
                    numbers.push(format!("%{}", lists[0].len() + lists[1].len()));
                    lists[usize::from(is_input)]
                        .push(format!("\"{}{letter}\"({text})", bind.access));
                }
                *name = if bind.is_list {
                    format!("{{{}}}", numbers.join(", "))
                } else {
                    numbers.concat()
                };
            }
        }
        let (mut text, mut is_used, mut rest) = (String::new(), vec![false; names.len()], template);
        while let Some((before, after)) = rest.split_once('%') {
            text += before;
            rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            match after[..after.len() - rest.len()].parse::<usize>() {
                Ok(number) => {
                    text += names
                        .get(number)
                        .ok_or_else(|| refuse(format!("there is no operand {number}")))?;
                    is_used[number] = true;
                }
                // A special register, such as `%laneid`.
                Err(_) => (text, rest) = (text + "%%", after.strip_prefix('%').unwrap_or(after)),
            }
        }
        if let Some(number) = is_used.iter().position(|is_used| !is_used) {
            return Err(refuse(format!("it does not use operand {number}")));
        }
        let [outputs, inputs] = lists.map(|list| list.join(", "));
        self.text(&format!("asm volatile({:?} : {outputs} : {inputs}{clobbers});", text + rest));
        Ok(())
    }

    /// Ends a group of `cp.async` copies.
    ///
    /// # Errors
    /// Outside CUDA.
    pub fn commit_copies(&mut self) -> Result {
        self.asm("cp.async.commit_group;", [])
    }

    /// Waits until no more than the newest `pending` groups of this thread's copies are in flight.
    ///
    /// # Errors
    /// Outside CUDA.
    pub fn await_copies(&mut self, pending: usize) -> Result {
        self.asm(&format!("cp.async.wait_group {pending};"), [])
    }
}
