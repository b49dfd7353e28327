//! Whole functions, as source files that compile alone.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::listing::{Listing, Naming};
use super::names::check_name;
use crate::emit::expr::range::Range;
use crate::emit::expr::sum::{Atom, Kind};
use crate::emit::{Code, EmitError, Expr, IntType, Language, Target};

/// Plain C gets a definition to link against, and a GPU compiler one for a header.
const ON_HOST_AND_DEVICE: [&str; 3] =
    ["#if defined(__CUDACC__) || defined(__HIPCC__)", "__host__ __device__ inline", "#endif"];

struct Parameter {
    name: String,
    range: Range,
    int_type: IntType,
}

struct Function<'a> {
    name: &'a str,
    parameters: Vec<Parameter>,
    results: Vec<&'a str>,
    listing: Listing,
    language: Language,
}

impl Code {
    /// A source file that compiles alone and defines the function `name` of these variables. One
    /// result is returned as it is. Several are a tuple in Rust and Python, and in C and WGSL the
    /// fields of a struct, whose name is the function's and `_result`.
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
    /// a variable, or a variable is not a parameter.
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
        check_name(name, language)?;
        let results: Vec<&str> = code.outputs.iter().map(|(name, _)| name.as_str()).collect();
        let struct_name = format!("{name}_result");
        let (mut parameters, mut taken) = (Vec::new(), vec![struct_name.as_str()]);
        match results.len() {
            0 => return Err(EmitError::NoResult),
            1 => {}
            _ => taken.extend(&results),
        }
        for (position, variable) in variables.iter().enumerate() {
            let Some(&Atom { kind: Kind::Variable { ref name, .. }, range, .. }) =
                variable.sum()?.as_atom()
            else {
                return Err(EmitError::NotVariable { position });
            };
            check_name(name, language)?;
            if taken.contains(&name.as_str()) {
                return Err(EmitError::DuplicateName { name: name.clone() });
            }
            taken.push(name);
            let int_type = target.holding(range, &[])?;
            parameters.push(Parameter { name: name.clone(), range, int_type });
        }
        let outputs = code.outputs.iter();
        let outputs: Vec<_> = outputs
            .map(|(name, output)| ((results.len() > 1).then_some(&**name), output))
            .collect();
        let listing =
            Listing::new(&outputs, Naming::Shared { prefix: "t", taken: &taken }, target)?;
        for (name, range) in listing.variables.iter().cloned() {
            match parameters.iter().find(|parameter| parameter.name == name) {
                Some(parameter) if parameter.range == range => {}
                Some(_) => return Err(EmitError::DuplicateName { name }),
                None => return Err(EmitError::MissingVariable { name }),
            }
        }
        Ok(Self { name, parameters, results, listing, language })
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
        lines.extend(self.domain());
        braced(lines, &format!("fn {name}({}) -> {result}", self.parameters(typed)), &body)
    }

    fn in_python(&self) -> Vec<String> {
        let mut lines = self.domain();
        if let Some(widest) = self.listing.widest.filter(|&widest| widest != IntType::I32) {
            let name = widest.name(self.language);
            lines
                .push(self.language.comment(&format!("In Triton, every argument must be {name}.")));
        }
        lines.push(format!("def {}({}):", self.name, self.parameters(|name, _| name.into())));
        lines.extend(self.listing.statements.iter().map(|statement| format!("    {statement}")));
        lines.push(format!("    return {}", self.values()));
        lines
    }

    /// The comment that says for which arguments the function is right.
    fn domain(&self) -> Vec<String> {
        let bounds = self.parameters.iter().map(|Parameter { name, range, .. }| {
            format!("{} <= {name} <= {}", range.low, range.high)
        });
        let bounds = bounds.collect::<Vec<_>>().join(", ");
        let comment = self.language.comment(&format!("For {bounds}."));
        if bounds.is_empty() { Vec::new() } else { vec![comment] }
    }

    /// The statements, after one for each parameter that nothing reads.
    fn body(&self, discard: impl Fn(&str) -> String) -> Vec<String> {
        let names = self.parameters.iter().map(|parameter| parameter.name.as_str());
        let unused = names.filter(|name| self.listing.variables.iter().all(|read| read.0 != *name));
        unused.map(discard).chain(self.listing.statements.iter().cloned()).collect()
    }

    fn parameters(&self, write: impl Fn(&str, &str) -> String) -> String {
        let each = |known: &Parameter| write(&known.name, known.int_type.name(self.language));
        self.parameters.iter().map(each).collect::<Vec<_>>().join(", ")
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
