//! Whole functions, as source files that compile alone.

use std::collections::{HashMap, HashSet};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::listing::{Input, Listing, Naming};
use super::names::{check_global_name, check_name};
use super::syntax::Written;
use crate::emit::expr::range::Range;
use crate::emit::{Code, EmitError, Expr, IntType, Language, Target};

/// Plain C gets a definition to link against, and a GPU compiler one for a header.
const ON_HOST_AND_DEVICE: [&str; 3] =
    ["#if defined(__CUDACC__) || defined(__HIPCC__)", "__host__ __device__ inline", "#endif"];

struct Parameter {
    name: String,
    input: Input,
    int_type: IntType,
}

impl Parameter {
    fn is_table(&self) -> bool {
        matches!(self.input, Input::Table(_))
    }
}

struct Function<'a> {
    name: &'a str,
    parameters: Vec<Parameter>,
    results: Vec<&'a str>,
    listing: Listing,
    preconditions: &'a [String],
    language: Language,
}

impl Code {
    /// A source file that compiles alone and defines the function `name` of these variables. One
    /// result is returned as it is. Several are a tuple in Rust and Python, and in C and WGSL the
    /// fields of a struct, whose name is the function's and `_result`. A
    /// [table](Expr::load) is a pointer or a slice; in WGSL it is a storage buffer of group 0, and
    /// these are bound in the order of the parameters. A comment states the preconditions.
    ///
    /// ```
    /// # use layout_dsl::emit::{Code, Expr, Language};
    /// let lane = Expr::variable("lane", 0..32)?;
    /// let source = Code::new().value("row", &lane / 4).to_function("row", [&lane], Language::Wgsl)?;
    /// assert!(source.ends_with("fn row(lane: u32) -> u32 {\n    return lane >> 2u;\n}\n"));
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_statements`](Self::to_statements), or if there is no result, a parameter is not
    /// a variable, a variable is not a parameter, or the language's library has this `name`.
    pub fn to_function(
        &self,
        name: &str,
        parameters: impl IntoIterator<Item: Into<Expr>>,
        target: impl Into<Target>,
    ) -> Result<String, EmitError> {
        let parameters: Vec<Expr> = parameters.into_iter().map(Into::into).collect();
        let function = Function::new(self, name, &parameters, target.into())?;
        let lines = match function.language {
            Language::C => function.in_c(),
            Language::Rust => function.in_rust(),
            Language::Wgsl => function.in_wgsl(),
            Language::Python => function.in_python(),
            Language::Triton => function.in_triton(),
        };
        Ok(lines.join("\n") + "\n")
    }
}

impl<'a> Function<'a> {
    fn new(
        code: &'a Code,
        name: &'a str,
        variables: &[Expr],
        target: Target,
    ) -> Result<Self, EmitError> {
        let language = target.language;
        check_global_name(name, language)?;
        let results: Vec<&str> = code.outputs.iter().map(|(name, _)| name.as_str()).collect();
        let struct_name = format!("{name}_result");
        let (mut parameters, mut taken) = (Vec::new(), vec![struct_name.as_str()]);
        match results.len() {
            0 => return Err(EmitError::NoResult),
            1 => {}
            _ => taken.extend(&results),
        }
        let mut declared = HashMap::new();
        let fields: HashSet<&str> = taken.iter().copied().collect();
        for (position, variable) in variables.iter().enumerate() {
            let known = variable.sum()?.as_atom().and_then(Input::of);
            let (own, input) = known.ok_or(EmitError::NotVariable { position })?;
            let is_global = language == Language::Wgsl && matches!(input, Input::Table(_));
            if is_global { check_global_name(own, language) } else { check_name(own, language) }?;
            if declared.insert(own, input.clone()).is_some()
                || fields.contains(own)
                || is_global && own == name
            {
                return Err(EmitError::DuplicateName { name: own.into() });
            }
            taken.push(own);
            let int_type = target.holding(input.range(), &[])?;
            parameters.push(Parameter { name: own.into(), input, int_type });
        }
        let outputs = code.outputs.iter();
        let outputs: Vec<_> = outputs
            .map(|(name, output)| ((results.len() > 1).then_some(&**name), output))
            .collect();
        let listing =
            Listing::new(&outputs, Naming::Shared { prefix: "t", taken: &taken }, target)?;
        for (name, input) in listing.inputs.iter().cloned() {
            match declared.get(&*name) {
                Some(parameter) if *parameter == input => {}
                Some(_) => return Err(EmitError::DuplicateName { name }),
                None => return Err(EmitError::MissingVariable { name }),
            }
        }
        Ok(Self {
            name,
            parameters,
            results,
            listing,
            preconditions: &code.preconditions,
            language,
        })
    }

    fn in_c(&self) -> Vec<String> {
        let (name, values) = (self.name, self.values());
        let (mut lines, mut body) = (Vec::new(), self.body(|unused| format!("(void){unused};")));
        let result = if let Some(result) = self.only_result() {
            body.push(format!("return {values};"));
            result.into()
        } else {
            let fields = self.fields(|name, type_name| format!("{type_name} {name};")).join(" ");
            lines.push(format!("struct {name}_result {{ {fields} }};\n"));
            body.push(format!("const struct {name}_result {name}_result = {{{values}}};"));
            body.push(format!("return {name}_result;"));
            format!("struct {name}_result")
        };
        let parameters = self.parameters(|name, type_name| format!("{type_name} {name}"));
        let parameters = if parameters.is_empty() { "void" } else { &parameters };
        lines.extend(self.domain());
        lines.extend(ON_HOST_AND_DEVICE.map(String::from));
        braced(lines, &format!("{result} {name}({parameters})"), &body)
    }

    fn in_rust(&self) -> Vec<String> {
        let (mut lines, mut body) = (self.domain(), self.body(|name| format!("let _ = {name};")));
        let result = if let Some(result) = self.only_result() {
            body.push(self.values());
            result.into()
        } else {
            body.push(format!("({})", self.values()));
            format!("({})", self.fields(|_, type_name| type_name.into()).join(", "))
        };
        let parameters = self.parameters(|name, type_name| format!("{name}: {type_name}"));
        let names = [self.name, &parameters, &self.results.concat()].concat();
        if names.contains(|letter: char| letter.is_ascii_uppercase()) || names.contains("__") {
            lines.push("#[allow(non_snake_case)]".into());
        }
        braced(lines, &format!("pub const fn {}({parameters}) -> {result}", self.name), &body)
    }

    fn in_wgsl(&self) -> Vec<String> {
        let (name, values) = (self.name, self.values());
        let (mut lines, mut body) = (Vec::new(), self.listing.statements.clone());
        let typed = |name: &str, type_name: &str| format!("{name}: {type_name}");
        let result = if let Some(result) = self.only_result() {
            body.push(format!("return {values};"));
            result.into()
        } else {
            lines.push(format!("struct {name}_result {{ {} }}\n", self.fields(typed).join(", ")));
            body.push(format!("return {name}_result({values});"));
            format!("{name}_result")
        };
        for (binding, table) in self.parameters.iter().filter(|known| known.is_table()).enumerate()
        {
            let array = typed(&table.name, &format!("array<{}>", table.int_type));
            lines.push(format!("@group(0) @binding({binding}) var<storage, read> {array};\n"));
        }
        lines.extend(self.domain());
        braced(lines, &format!("fn {name}({}) -> {result}", self.parameters(typed)), &body)
    }

    fn in_python(&self) -> Vec<String> {
        [self.domain(), self.definition(Vec::new())].concat()
    }

    /// Each argument is cast, since nothing in a signature says which type a caller must pass.
    fn in_triton(&self) -> Vec<String> {
        let variables = self.parameters.iter().filter(|known| !known.is_table());
        let casts = variables.map(|Parameter { name, int_type, .. }| {
            self.language
                .definition(name, &self.language.cast(Written::name(name, None), *int_type))
        });
        let imports = vec!["import triton\nimport triton.language as tl\n\n".into()];
        [imports, self.domain(), vec!["@triton.jit".into()], self.definition(casts.collect())]
            .concat()
    }

    fn definition(&self, mut body: Vec<String>) -> Vec<String> {
        body.extend(self.listing.statements.iter().cloned());
        body.push(format!("return {}", self.values()));
        let head = format!("def {}({}):", self.name, self.parameters(|name, _| name.into()));
        [head].into_iter().chain(body.iter().map(|statement| format!("    {statement}"))).collect()
    }

    /// The comments that say for which arguments the function is right.
    fn domain(&self) -> Vec<String> {
        let (mut facts, mut lines) = (Vec::new(), Vec::new());
        for Parameter { name, input, .. } in &self.parameters {
            let Range { low, high } = input.range();
            let Input::Variable(promise) = input else {
                facts.push(format!("{low} <= each entry of {name} <= {high}"));
                continue;
            };
            facts.push(format!("{low} <= {name} <= {high}"));
            facts.extend(
                (promise.multiple > 1).then(|| format!("{name} % {} == 0", promise.multiple)),
            );
            if let Some(bound) = promise.below.clone().map(Expr::new) {
                let bound =
                    bound.to_source(Language::C).or_else(|_| bound.to_source(Language::Python));
                facts.push(format!("{name} < ({})", bound.as_deref().unwrap_or("its bound")));
            }
            lines.extend(promise.prepared.then(|| {
                format!("{name}_multiplier and {name}_shift must be prepared for {name}.")
            }));
        }
        lines.extend(self.listing.assumed_bits.map(|bits| {
            format!(
                "Sizes, strides and offsets must be below 2^{}, past a layout's edge too.",
                bits - 1
            )
        }));
        let first = (!facts.is_empty()).then(|| format!("For {}.", facts.join(", ")));
        first
            .iter()
            .chain(&lines)
            .chain(self.preconditions)
            .map(|line| self.language.comment(line))
            .collect()
    }

    /// The statements, after one for each parameter that nothing reads.
    fn body(&self, discard: impl Fn(&str) -> String) -> Vec<String> {
        let names = self.parameters.iter().map(|parameter| parameter.name.as_str());
        let read: HashSet<&str> = self.listing.inputs.iter().map(|(name, _)| &**name).collect();
        let unused = names.filter(|name| !read.contains(name));
        unused.map(discard).chain(self.listing.statements.iter().cloned()).collect()
    }

    fn parameters(&self, write: impl Fn(&str, &str) -> String) -> String {
        let each = |known: &Parameter| {
            let (name, type_name) = (&known.name, known.int_type.name(self.language));
            Some(match (known.is_table(), self.language) {
                (true, Language::C) => write(&format!("*{name}"), &format!("const {type_name}")),
                (true, Language::Rust) => write(name, &format!("&[{type_name}]")),
                (true, Language::Wgsl) => return None,
                _ => write(name, type_name),
            })
        };
        self.parameters.iter().filter_map(each).collect::<Vec<_>>().join(", ")
    }

    fn fields(&self, write: impl Fn(&str, &str) -> String) -> Vec<String> {
        let types =
            self.listing.results.iter().map(|value| self.language.type_name(value.int_type));
        self.results.iter().zip(types).map(|(name, type_name)| write(name, type_name)).collect()
    }

    fn values(&self) -> String {
        self.listing.results.iter().map(|value| &*value.text).collect::<Vec<_>>().join(", ")
    }

    /// The type of the result, if there is only one.
    fn only_result(&self) -> Option<&'static str> {
        let [only] = &self.listing.results[..] else { return None };
        Some(self.language.type_name(only.int_type))
    }
}

fn braced(mut lines: Vec<String>, signature: &str, body: &[String]) -> Vec<String> {
    lines.push(format!("{signature} {{"));
    lines.extend(body.iter().map(|statement| format!("    {statement}")));
    lines.push("}".into());
    lines
}
