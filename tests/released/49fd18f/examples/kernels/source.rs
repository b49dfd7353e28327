//! A source file under construction: constants, emitted index functions, and fixed text.

use layout_dsl::Layout;
use layout_dsl::emit::{Code, Expr, Indexer, Language};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) struct Source {
    parts: Vec<String>,
    language: Language,
}

impl Source {
    pub(crate) fn new(language: Language, title: &str) -> Self {
        Self { parts: vec![format!("// {title}\n// Generated with layout-dsl.\n")], language }
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.parts.push(text.into());
    }

    pub(crate) fn constants(&mut self, constants: &[(&str, usize)]) {
        let line = |&(name, value): &(&str, usize)| match self.language {
            Language::Wgsl => format!("const {name} = {value}u;\n"),
            _ => format!("enum {{ {name} = {value} }};\n"),
        };
        self.parts.push(constants.iter().map(line).collect());
    }

    /// Defines `name` as the function that `layout` is, with one parameter for each mode, or with
    /// one for all.
    pub(crate) fn index(&mut self, name: &str, parameters: &[&str], layout: Layout) -> Result<()> {
        let indexer = Indexer::new(layout);
        let variables = indexer.variables(parameters)?;
        self.function(name, &variables, &layout.to_string(), &indexer.code(&variables)?)
    }

    pub(crate) fn function(
        &mut self,
        name: &str,
        parameters: &[Expr],
        comment: &str,
        code: &Code,
    ) -> Result<()> {
        let function = code.to_function(name, parameters, self.language)?;
        self.parts.push(format!("// {comment}\n{function}"));
        Ok(())
    }

    pub(crate) fn finish(self) -> String {
        self.parts.join("\n")
    }
}
