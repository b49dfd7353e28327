//! The steps of conversion and reduction plans, as statements.

use std::collections::HashMap;
use std::prelude::rust_2024::*;
use std::{format, vec};

use super::{Bind, Dialect, Function, Module, ModuleError, Pointer, Result, Space, Value};
use crate::convert::{Access, Conversion, PerThread, Plan, Reduction, Step, Word};
use crate::emit::{Expr, Indexer};
use crate::numeric::DType::{self, Float32, Float64, Uint8, Uint16, Uint32, Uint64};
use crate::{IntTuple, Map};

type Combine<'a> = &'a dyn Fn(Value, Value) -> Value;

impl Module {
    /// Adds the device function `name(const T *from, T *to, void *scratch)`, which is
    /// [`Function::convert`] on unsigned integers.
    ///
    /// # Errors
    /// As there, and as for [`function`](Self::function) and [`add`](Self::add).
    pub fn conversion(&mut self, name: &str, plan: &Conversion) -> Result {
        self.planned(name, plan, unsigned(plan.element_bits()), &|value, _| value)
    }

    /// The same for [`Function::reduce`], with `element` as `T`.
    ///
    /// # Errors
    /// The same.
    pub fn reduction(
        &mut self,
        name: &str,
        plan: &Reduction,
        element: DType,
        combine: impl Fn(Value, Value) -> Value,
    ) -> Result {
        self.planned(name, plan, element, &combine)
    }

    fn planned(&mut self, name: &str, plan: &Plan, element: DType, combine: Combine<'_>) -> Result {
        let (mut f, alignment) = (self.function(name, plan.threads())?, element.bytes());
        let from = f.reference("from", Some(element), alignment, Space::Registers, false)?;
        let to = f.reference("to", Some(element), alignment, Space::Registers, true)?;
        let scratch = f.reference("scratch", None, 16, Space::Shared, true)?;
        f.follow(plan, [&from, &to], Some(&scratch), combine)?;
        self.add(f)
    }
}

impl Function {
    /// Moves a tile from the registers `from` to the registers `to`, which may be the same.
    ///
    /// Every thread of the block must get here. `scratch` is shared memory of the plan's size, if it
    /// has any. No barrier comes before its first store or after its last load, so put one between
    /// this and any other use of that memory.
    ///
    /// # Errors
    /// If the plan is for another dialect, block or width of elements, or a buffer is too small, not
    /// writable or in another space. `scratch` must be aligned to 16 bytes.
    pub fn convert(
        &mut self,
        plan: &Conversion,
        from: &Pointer,
        to: &Pointer,
        scratch: Option<&Pointer>,
    ) -> Result {
        self.follow(plan, [from, to], scratch, &|value, _| value)
    }

    /// As [`convert`](Self::convert), for a reduction by the operation `combine`.
    ///
    /// # Errors
    /// The same, or if `combine` gives another type than it takes.
    pub fn reduce(
        &mut self,
        plan: &Reduction,
        from: &Pointer,
        to: &Pointer,
        scratch: Option<&Pointer>,
        combine: impl Fn(Value, Value) -> Value,
    ) -> Result {
        self.follow(plan, [from, to], scratch, &combine)
    }

    fn follow(
        &mut self,
        plan: &Plan,
        [from, to]: [&Pointer; 2],
        scratch: Option<&Pointer>,
        combine: Combine<'_>,
    ) -> Result {
        let scratch = self.check(plan, [from, to], scratch)?;
        let ([taken, given], program, element) = (plan.registers(), plan.program(), from.element);
        self.comment(&plan.to_string());
        let (from, taken) = as_words(from, taken);
        let inputs = pack(self, &Vec::from_iter((0..taken).map(|register| from.at(register))))?;
        let words = inputs.into_iter().map(|value| (value, false)).collect();
        let mut writer = Writer { function: self, scratch, words, indices: HashMap::new() };
        for step in &program.steps {
            for value in writer.step(step, element, combine)? {
                writer.words.push((value, true));
            }
        }
        let (outputs, (to, given)) = (writer.words(&program.outputs)?, as_words(to, given));
        for (register, value) in
            unpack(self, &outputs, to.element)?.into_iter().take(given).enumerate()
        {
            self.set(&to.at(register), value)?;
        }
        Ok(())
    }

    /// Gives the scratch memory as bytes, if the plan has any.
    fn check(
        &self,
        plan: &Plan,
        ends: [&Pointer; 2],
        scratch: Option<&Pointer>,
    ) -> Result<Option<Pointer>> {
        let (dialect, gpu, bytes) = (self.scope.dialect, plan.gpu(), plan.cost().shared_bytes);
        let refuse = |rule: String| Err(ModuleError::operands("the plan", rule));
        if dialect != if gpu.is_nvidia() { Dialect::Cuda } else { Dialect::Hip } {
            return Err(dialect.lacks(format!("a plan for {gpu}")));
        }
        if self.threads != plan.threads() {
            return refuse(format!(
                "it has {} threads, and the block {}",
                plan.threads(),
                self.threads
            ));
        }
        let (element, bits) = (ends[0].element, plan.element_bits());
        if element.width() != bits {
            return refuse(format!("it is for elements of {bits} bits, and not for {element}"));
        }
        ends[1].at(0).require(element).map(drop).and(ends[1].require_writable())?;
        for (end, count) in ends.into_iter().zip(plan.registers()) {
            if end.buffer.space != Space::Registers {
                return refuse(format!("`{}` must be registers", end.buffer.name));
            }
            end.require_inside(count)?;
        }
        match scratch.filter(|scratch| scratch.buffer.space == Space::Shared) {
            _ if bytes == 0 => Ok(None),
            None => refuse(format!("it needs {bytes} bytes of shared memory")),
            Some(scratch) => {
                let scratch = scratch.cast(Uint8)?;
                scratch.require_writable().and(scratch.require_aligned(16))?;
                scratch.require_inside(bytes).map(|()| Some(scratch))
            }
        }
    }
}

fn unsigned(bits: u32) -> DType {
    [Uint8, Uint16, Uint32].into_iter().find(|element| element.width() == bits).unwrap_or(Uint64)
}

/// Narrow elements as the words that they are kept in, if they fill those.
fn as_words(pointer: &Pointer, count: usize) -> (Pointer, usize) {
    let bytes = count * pointer.element.bytes();
    match pointer.cast(Uint32) {
        Ok(words) if pointer.buffer.declared == Some(Uint32) && bytes >= 4 => (words, bytes / 4),
        _ => (pointer.clone(), count),
    }
}

/// The words that hold the bits of these `elements`.
fn pack(function: &Function, elements: &[Value]) -> Result<Vec<Value>> {
    let (element, mut pieces) = (elements[0].element(), Vec::new());
    let width = element.width() as usize;
    for (number, value) in elements.iter().enumerate() {
        let text = function.source(value)?;
        let bits = match element {
            Float32 => format!("__float_as_uint({text})"),
            Float64 => format!("(unsigned long long)__double_as_longlong({text})"),
            Uint8 | Uint16 | Uint32 | Uint64 => text,
            _ => {
                format!("({}){text}", function.scope.dialect.type_name(unsigned(element.width()))?)
            }
        };
        pieces.extend(match (width, number * width % 32) {
            (64, _) => vec![format!("(unsigned){bits}"), format!("(unsigned)({bits} >> 32)")],
            (_, 0) => vec![bits],
            (_, shift) => vec![format!("(unsigned){bits} << {shift}")],
        });
    }
    Ok(pieces
        .chunks((32 / width).max(1))
        .map(|parts| Value::raw(Uint32, &parts.join(" | ")))
        .collect())
}

/// The elements in these `words`.
fn unpack(function: &Function, words: &[Value], element: DType) -> Result<Vec<Value>> {
    let words = words.iter().map(|word| function.source(word)).collect::<Result<Vec<_>>>()?;
    let (width, name) = (element.width() as usize, function.scope.dialect.type_name(element)?);
    let bits = |number: usize| match (width, number * width % 32) {
        (64, _) => {
            format!("{} | (unsigned long long){} << 32", words[2 * number], words[2 * number + 1])
        }
        (_, 0) => words[number * width / 32].clone(),
        (_, shift) => format!("{} >> {shift}", words[number * width / 32]),
    };
    let value = |bits: String| match element {
        Float32 => Value::raw(element, &format!("__uint_as_float({bits})")),
        Float64 => Value::raw(element, &format!("__longlong_as_double({bits})")),
        Uint32 => Value::raw(element, &bits),
        _ => Value::raw(element, &format!("({name})({bits})")),
    };
    Ok((0..words.len() * 32 / width).map(bits).map(value).collect())
}

struct Writer<'a> {
    function: &'a mut Function,
    scratch: Option<Pointer>,
    /// Each word, and whether it is a variable yet. An input that nothing reads never is.
    words: Vec<(Value, bool)>,
    /// The XORs of a thread's bits that have a name.
    indices: HashMap<Vec<u64>, Expr>,
}

impl Writer<'_> {
    fn words(&mut self, words: &[Word]) -> Result<Vec<Value>> {
        let mut named = |word: Word| {
            if let (value, false) = &self.words[word] {
                self.words[word] = (self.function.variable("word", value)?, true);
            }
            Ok(self.words[word].0.clone())
        };
        words.iter().map(|&word| named(word)).collect()
    }

    /// `number`, which is a multiple of `unit`. What can be added is, so that it becomes an immediate.
    fn index(&mut self, name: &str, number: &PerThread, unit: u64) -> Result<Expr> {
        let columns = Vec::from_iter(number.columns.iter().map(|column| column / unit));
        let (first, varying) = (
            (number.first / unit) as i64,
            columns.iter().fold(0, |all, &column| all | column as i64),
        );
        let base = match self.indices.get(&columns) {
            Some(base) => base.clone(),
            None => {
                let map = Map::from_columns(&columns, &IntTuple::int(1 << columns.len()))?;
                let base = Indexer::of(map)?.at_index(self.function.thread())?;
                let base = self.function.define(name, base)?;
                self.indices.entry(columns).or_insert(base).clone()
            }
        };
        Ok(((base ^ (first & varying)) + (first & !varying)) * unit as i64)
    }

    fn place(&mut self, access: Access, address: &PerThread) -> Result<Pointer> {
        let unit = if let Access::Vector { bytes } = access { bytes } else { 16 };
        let offset = self.index("place", address, unit as u64)?;
        let scratch =
            self.scratch.as_ref().unwrap_or_else(|| unreachable!("a plan that stores has some"));
        Ok(scratch.offset(offset))
    }

    /// Writes a step, and gives the variables that hold its words.
    fn step(&mut self, step: &Step, element: DType, combine: Combine<'_>) -> Result<Vec<Value>> {
        let is_cuda = self.function.scope.dialect == Dialect::Cuda;
        let values = match step {
            Step::Permute { bytes } => vec![self.permuted(bytes)?],
            Step::Select { choice, words } => {
                let (choice, words) = (self.index("choice", choice, 1)?, self.words(words)?);
                vec![Value::select(&choice.equals(0), &words[0], &words[1])]
            }
            Step::Shuffle { word, from } => {
                let is_xor =
                    from.columns.iter().enumerate().all(|(bit, &column)| column == 1 << bit);
                let (name, lane) = match is_xor {
                    true => ("__shfl_xor", Expr::from(from.first as i64)),
                    false => ("__shfl", self.index("lane", from, 1)?),
                };
                let mask = is_cuda.then(|| Value::raw(Uint32, "0xffffffffu"));
                let arguments = mask.into_iter().chain(self.words(&[*word])?).chain([lane.into()]);
                vec![Value::call(
                    Uint32,
                    &format!("{name}{}", if is_cuda { "_sync" } else { "" }),
                    arguments,
                )]
            }
            Step::Store { access, address, words, skip } => {
                let (place, words) = (self.place(*access, address)?, self.words(words)?);
                let is_active = self.index("skip", skip, 1)?.equals(0);
                self.function
                    .when(&is_active, |function| store(function, *access, &place, words))?;
                vec![]
            }
            Step::Load { access, address } => {
                let place = self.place(*access, address)?;
                return load(self.function, *access, &place);
            }
            Step::Barrier { is_for_warp } => {
                if *is_for_warp {
                    self.function.text("__syncwarp();")
                } else {
                    self.function.barrier()
                }
                vec![]
            }
            Step::Combine { left, right } => {
                let (left, right, function) =
                    (self.words(left)?, self.words(right)?, &mut *self.function);
                let pairs = unpack(function, &left, element)?
                    .into_iter()
                    .zip(unpack(function, &right, element)?);
                let results = pairs.map(|(left, right)| {
                    function.variable("both", combine(left, right).require(element)?)
                });
                let results = results.collect::<Result<Vec<_>>>()?;
                pack(function, &results)?
            }
        };
        values.into_iter().map(|value| self.function.variable("word", value)).collect()
    }

    /// One permute takes bytes from two words.
    fn permuted(&mut self, bytes: &[(Word, u8)]) -> Result<Value> {
        let call = |words: Vec<Value>, selector: u32| {
            let selector = Value::raw(Uint32, &format!("{selector:#06x}"));
            Value::call(Uint32, "__byte_perm", words.into_iter().chain([selector]))
        };
        let first = bytes[0].0;
        let second = bytes.iter().map(|byte| byte.0).find(|&word| word != first).unwrap_or(first);
        if bytes.iter().any(|byte| byte.0 != first && byte.0 != second) {
            return Ok(call(
                vec![self.permuted(&bytes[..2])?, self.permuted(&bytes[2..])?],
                0x5410,
            ));
        }
        let digit =
            |&(word, place): &(Word, u8)| u32::from(place) + if word == first { 0 } else { 4 };
        Ok(call(
            self.words(&[first, second])?,
            bytes.iter().rfold(0, |all, byte| all << 4 | digit(byte)),
        ))
    }
}

/// In CUDA each access is PTX, which the compiler neither splits nor merges. Gives the instruction,
/// and its `words` as a list if it takes one.
fn instruction(verb: &str, access: Access, mut words: Bind) -> (String, Bind) {
    let name = match access {
        Access::Vector { bytes: bytes @ ..=4 } => {
            words.is_list = false;
            format!("{verb}.shared.b{}", 8 * bytes)
        }
        Access::Vector { bytes } => format!("{verb}.shared.v{}.b32", bytes / 4),
        Access::Matrices { count, is_transposed } => {
            let transposed = if is_transposed { ".trans" } else { "" };
            format!("{verb}matrix.sync.aligned.m8n8.x{count}{transposed}.shared.b16")
        }
    };
    (name, words)
}

/// In HIP an access is a copy between `place` and new registers, both as elements of one type.
fn staged(function: &mut Function, access: Access, place: &Pointer) -> Result<[Pointer; 2]> {
    let element = if let Access::Vector { bytes: bytes @ ..4 } = access {
        unsigned(8 * bytes as u32)
    } else {
        Uint32
    };
    Ok([function.registers("vector", element, access.words())?, place.cast(element)?])
}

fn store(function: &mut Function, access: Access, place: &Pointer, words: Vec<Value>) -> Result {
    if function.scope.dialect == Dialect::Cuda {
        let (name, words) = instruction("st", access, Bind::read_all(words));
        return function.asm(&format!("{name} [%0], %1;"), [Bind::read(place.address()), words]);
    }
    let [vector, place] = staged(function, access, place)?;
    for (number, word) in words.iter().enumerate() {
        function.set(&vector.at(number), word.to(vector.element))?;
    }
    function.copy_vector(&vector, &place, words.len())
}

fn load(function: &mut Function, access: Access, place: &Pointer) -> Result<Vec<Value>> {
    let count = access.words();
    if function.scope.dialect != Dialect::Cuda {
        let [vector, place] = staged(function, access, place)?;
        function.copy_vector(&place, &vector, count)?;
        return (0..count)
            .map(|number| function.variable("word", vector.at(number).to(Uint32)))
            .collect();
    }
    let words = (0..count)
        .map(|_| function.variable("word", Value::zero(Uint32)))
        .collect::<Result<Vec<_>>>()?;
    let (name, written) = instruction("ld", access, Bind::write_all(words.clone()));
    function.asm(&format!("{name} %0, [%1];"), [written, Bind::read(place.address())])?;
    Ok(words)
}
