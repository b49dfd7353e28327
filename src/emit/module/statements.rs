//! Variables, loops, guards, barriers and moves.

use core::ops::RangeBounds;
use std::format;
use std::prelude::rust_2024::*;

use super::value::Form;
use super::{Dialect, Function, ModuleError, Pointer, Result, Value, comment};
use crate::emit::{Expr, Predicate};

#[allow(clippy::missing_errors_doc, reason = "`ModuleError` lists the checks, which all share")]
impl Function {
    /// Raw statements. [`source`](Self::source) gives the text of what they use.
    pub fn text(&mut self, text: &str) {
        for line in text.lines() {
            let indent = if line.starts_with('#') { 0 } else { 4 * self.depth };
            self.body += &format!("{:indent$}{line}\n", "");
        }
    }

    /// A comment.
    pub fn comment(&mut self, text: &str) {
        self.text(&comment(text));
    }

    /// The text of a value or an index, for raw statements.
    pub fn source(&self, value: impl Into<Value>) -> Result<String> {
        value.into().text(&self.scope)
    }

    /// Computes an index once, under a name. The name keeps its range, but not its factors.
    pub fn define(&mut self, name: &str, index: impl Into<Expr>) -> Result<Expr> {
        let index = index.into();
        let (range, text) = (index.range()?, self.scope.index(&index)?);
        if range.start() == range.end() { Ok(index) } else { self.name_index(name, range, &text) }
    }

    /// Reads an integer `value`, such as an entry of a table, as an index. The caller promises that
    /// it is among these `values`.
    pub fn index(
        &mut self,
        name: &str,
        value: impl Into<Value>,
        values: impl RangeBounds<i64>,
    ) -> Result<Expr> {
        let value = value.into();
        if !value.element().is_integer() {
            value.require(crate::numeric::DType::Int32)?;
        }
        self.name_index(name, values, &self.source(value)?)
    }

    /// An index that starts as `first` and can change, among `count` values: 0, `step`, twice `step`
    /// and so on. An expression that holds it reads it where the expression is used.
    pub fn counter(
        &mut self,
        name: &str,
        count: usize,
        step: usize,
        first: impl Into<Expr>,
    ) -> Result<Expr> {
        ModuleError::require_some(&format!("the count of `{name}`"), count)?;
        let (last, first) = (*(Expr::from(count - 1) * step).range()?.end(), first.into());
        let (name, step) = (self.scope.fresh(name)?, step.try_into().unwrap_or(i64::MAX));
        let counter = Counter { value: Expr::multiple(&name, 0..=last, step)?, name, step };
        let text = self.typed_as(&counter.value, &self.scope.index(counter.admit(&first)?)?)?;
        self.declaration(&counter.name, self.scope.index_type(&counter.value)?, &text, true);
        self.counters.push(counter.clone());
        Ok(counter.value)
    }

    /// Gives a [`counter`](Self::counter) a value, which must be proved to be one of its own.
    pub fn assign(&mut self, counter: &Expr, index: impl Into<Expr>) -> Result {
        let counter = self.find(counter)?;
        self.store(&counter, counter.admit(&index.into())?)
    }

    /// Moves a [`counter`](Self::counter) to its next value, and from its last to 0.
    pub fn rotate(&mut self, counter: &Expr) -> Result {
        let (found, last) = (self.find(counter)?, *counter.range()?.end());
        self.store(&found, &counter.less_than(last).select(counter + found.step, 0))
    }

    fn find(&self, counter: &Expr) -> Result<Counter> {
        let what = self.scope.index(counter)?;
        self.counters
            .iter()
            .find(|known| known.value == *counter)
            .cloned()
            .ok_or(ModuleError::ReadOnly { what })
    }

    fn store(&mut self, counter: &Counter, index: &Expr) -> Result {
        let text = self.typed_as(&counter.value, &self.scope.index(index)?)?;
        self.text(&format!("{} = {text};", counter.name));
        Ok(())
    }

    /// WGSL converts no integer by itself.
    fn typed_as(&self, variable: &Expr, text: &str) -> Result<String> {
        let type_name = self.scope.index_type(variable)?;
        Ok(if self.scope.dialect == Dialect::Wgsl {
            format!("{type_name}({text})")
        } else {
            text.into()
        })
    }

    pub(super) fn name_index(
        &mut self,
        name: &str,
        values: impl RangeBounds<i64>,
        text: &str,
    ) -> Result<Expr> {
        let name = self.scope.fresh(name)?;
        let variable = Expr::variable(&name, values)?;
        let text = self.typed_as(&variable, text)?;
        self.declaration(&name, self.scope.index_type(&variable)?, &text, false);
        Ok(variable)
    }

    fn declaration(&mut self, name: &str, type_name: &str, text: &str, is_mutable: bool) {
        self.text(&match (self.scope.dialect, is_mutable) {
            (Dialect::Wgsl, true) => format!("var {name}: {type_name} = {text};"),
            (Dialect::Wgsl, false) => format!("let {name}: {type_name} = {text};"),
            (_, true) => format!("{type_name} {name} = {text};"),
            (_, false) => format!("const {type_name} {name} = {text};"),
        });
    }

    /// A variable for data, which starts as `value`.
    pub fn variable(&mut self, name: &str, value: impl Into<Value>) -> Result<Value> {
        let value = value.into();
        let (text, type_name) =
            (self.source(&value)?, self.scope.dialect.type_name(value.element())?);
        let name = self.scope.fresh(name)?;
        self.declaration(&name, type_name, &text, true);
        Ok(Value::new(value.element(), Form::Text { text: name, is_variable: true }))
    }

    /// Writes `value` to a [`variable`](Self::variable) or to an [element](Pointer::at) of its type.
    pub fn set(&mut self, place: &Value, value: impl Into<Value>) -> Result {
        let text = self.source(value.into().require(place.element())?)?;
        self.text(&format!("{} = {text};", place.place(&self.scope)?));
        Ok(())
    }

    /// Copies `count` elements with one load and one store of up to 16 bytes, proved to be aligned.
    pub fn copy_vector(&mut self, from: &Pointer, to: &Pointer, count: usize) -> Result {
        let bytes = count.saturating_mul(from.element.bytes());
        vector_type(bytes)?;
        from.require_aligned(bytes).and(to.require_aligned(bytes))?;
        self.move_vector(Some(from), to, count)
    }

    /// Without a source it stores zeros. The caller has proved the alignment.
    pub(super) fn move_vector(
        &mut self,
        from: Option<&Pointer>,
        to: &Pointer,
        count: usize,
    ) -> Result {
        let first = from.map_or(Value::zero(to.element), |from| from.at(0));
        if count == 1 {
            return self.set(&to.at(0), first);
        }
        let name = vector_type(count * to.element.bytes())?;
        first.require(to.element)?;
        to.require_writable().and(to.require_inside(count))?;
        let target = format!("*({name} *){}", self.scope.pointer(to)?);
        self.text(&match from {
            None => format!("{{ const {name} zero_ = {{0}}; {target} = zero_; }}"),
            Some(from) => {
                from.require_inside(count)?;
                format!("{target} = *(const {name} *){};", self.scope.pointer(from)?)
            }
        });
        Ok(())
    }

    /// Calls a device function with these `pointers` and then these `values`.
    pub fn call(&mut self, name: &str, pointers: &[&Pointer], values: &[Value]) -> Result {
        let pointers = pointers.iter().map(|pointer| self.scope.pointer(pointer));
        let texts = pointers.chain(values.iter().map(|value| self.source(value)));
        self.text(&format!("{name}({});", texts.collect::<Result<Vec<_>>>()?.join(", ")));
        Ok(())
    }

    /// A loop that runs `body` for each index below `count`. It stays a loop: to unroll, loop in Rust.
    pub fn repeat(
        &mut self,
        name: &str,
        count: impl Into<Expr>,
        body: impl FnOnce(&mut Self, &Expr) -> Result,
    ) -> Result {
        let (count, mark) = (count.into(), self.scope.mark());
        let (most, end) = (*count.range()?.end(), self.scope.index(&count)?);
        if most < 1 {
            return Ok(());
        }
        let name = self.scope.fresh(name)?;
        let (index, last) = (Expr::variable(&name, 0..most)?, Expr::variable(&name, 0..=most)?);
        let type_name = self.scope.index_type(&last)?;
        let head = match self.scope.dialect {
            Dialect::Wgsl => {
                format!("for (var {name} = 0u; i32({name}) < i32({end}); {name}++) {{")
            }
            _ => format!(
                "#pragma unroll 1\nfor ({type_name} {name} = 0; {name} < ({end}); {name}++) {{"
            ),
        };
        if self.scope.dialect == Dialect::Wgsl && most > i32::MAX.into() {
            return Err(ModuleError::number("the count of a loop", most, "below 2^31"));
        }
        self.block(&head, mark, |function| body(function, &index))
    }

    /// A guard. If the ranges decide the `condition`, only the body or nothing is written.
    pub fn when(
        &mut self,
        condition: &Predicate,
        body: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        match condition.as_bool() {
            Some(true) => body(self),
            Some(false) => Ok(()),
            None => {
                let head = format!("if ({}) {{", self.scope.condition(condition)?);
                self.block(&head, self.scope.mark(), body)
            }
        }
    }

    /// [`when`](Self::when) with a second branch.
    pub fn either(
        &mut self,
        condition: &Predicate,
        then: impl FnOnce(&mut Self) -> Result,
        otherwise: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        self.when(condition, then)?;
        match condition.as_bool() {
            Some(true) => Ok(()),
            Some(false) => otherwise(self),
            None => self.block("else {", self.scope.mark(), otherwise),
        }
    }

    /// A block that fails leaves no text.
    fn block(&mut self, head: &str, mark: usize, body: impl FnOnce(&mut Self) -> Result) -> Result {
        let before = self.body.len();
        self.text(head);
        self.depth += 1;
        let result = body(self);
        self.depth -= 1;
        self.scope.close(mark);
        self.text("}");
        result.inspect_err(|_| self.body.truncate(before))
    }

    /// Waits for all threads of the block, and for their stores to shared memory.
    pub fn barrier(&mut self) {
        self.text(if self.scope.dialect == Dialect::Wgsl {
            "workgroupBarrier();"
        } else {
            "__syncthreads();"
        });
    }
}

/// The type that C moves so many `bytes` as.
fn vector_type(bytes: usize) -> Result<&'static str> {
    match bytes {
        1 => Ok("unsigned char"),
        2 => Ok("unsigned short"),
        4 => Ok("unsigned"),
        8 => Ok("uint2"),
        16 => Ok("uint4"),
        _ => Err(ModuleError::number("a vector's size in bytes", bytes, "1, 2, 4, 8 or 16")),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Counter {
    name: String,
    value: Expr,
    step: i64,
}

impl Counter {
    fn admit<'a>(&self, index: &'a Expr) -> Result<&'a Expr> {
        let (values, allowed, Self { name, step, .. }) =
            (index.range()?, self.value.range()?, self);
        if let Some(&end) =
            [values.start(), values.end()].into_iter().find(|end| !allowed.contains(end))
        {
            return Err(ModuleError::number(
                &format!("a value for `{name}`"),
                end,
                format!("in {allowed:?}"),
            ));
        }
        let rule = format!("the value is not proved to be a multiple of {step}");
        if index.is_multiple_of(*step) { Ok(index) } else { Err(ModuleError::operands(name, rule)) }
    }
}
