//! `atom_table!`: compact rows become typed constants and the catalogue's data. It serves
//! `layout_dsl::atoms` alone, and is a crate of its own so that it builds beside the other macros.
//!
//! The code is assembled as text and lexed once, which in a debug-built macro is several times
//! faster than `quote!`.

#![forbid(unsafe_code)]

mod layouts;
mod mma;
mod scope;
mod syntax;

use std::collections::{HashMap, HashSet};

use layouts::Layouts;
use proc_macro2::TokenStream;
use scope::{Fault, Scope};

/// Turns a table of atoms into constants and catalogue rows.
#[proc_macro]
pub fn atom_table(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(tokens: TokenStream) -> syn::Result<TokenStream> {
    let (statements, mut output) = (syntax::read(tokens, &[])?, Output::default());
    Scope::default().run(&statements, &mut |kind, scope| match &*kind.to_string() {
        "mma" => output.mma(scope),
        "copy" => output.copy(scope),
        "alias" => output.other_name(scope, true),
        "absent" => output.other_name(scope, false),
        _ => Err("a row starts with `mma`, `copy`, `alias` or `absent`".into()),
    })?;
    Ok(output.finish().parse()?)
}

#[derive(Default)]
struct Output {
    layouts: Layouts,
    /// The constants.
    public: String,
    /// The items of the private module behind them.
    hidden: String,
    mma_rows: Vec<String>,
    copy_rows: Vec<String>,
    other_names: String,
    rules: HashMap<String, usize>,
    /// Work that need not be repeated.
    checked: HashSet<String>,
}

impl Output {
    fn copy(&mut self, scope: &Scope<'_>) -> Result<(), Fault> {
        let (name, instruction) = (scope.text("name")?, scope.text("instruction")?);
        let keys = ["threads", "source", "destination", "reference", "delivered"];
        let mut layouts = Vec::new();
        for key in keys {
            layouts.push(self.layouts.get(&scope.text(key)?)?.text.clone());
        }
        let threads = self.layouts.get(&layouts[0])?.layout.size();
        let mut bits = self.layouts.get(&layouts[1])?.cover.map_or(0, |(_, bits)| bits);
        if scope.template("moved").is_some() {
            bits = scope::number(&scope.text("moved")?)?;
        } else {
            for (key, layout) in keys.iter().zip(&layouts).skip(1) {
                self.layouts.get(layout)?.require(key, threads, bits)?;
            }
        }
        let tensor_memory = match scope.template("tensor_memory") {
            Some(_) => self.layouts.get(&scope.text("tensor_memory")?)?.text.clone(),
            None => String::new(),
        };
        let half_split = scope.or("half_split", "0")?;
        let (packed, types) = (scope.text("packed")?, self.layouts.tuple(&layouts[..4]));
        let facts = format!("CopyFacts<This, {}, {types}>", self.copy_rows.len());
        let rows =
            keys.iter().zip(&layouts[..4]).map(|(key, text)| format!("| {key} | `{text}` |\n"));
        let table = format!("| | layout, in bits |\n|---|---|\n{}", String::from_iter(rows));
        self.constant(&name, "Copier", &facts, &documentation(scope, &instruction, &table)?);
        self.copy_rows.push(format!(
            "CopyRow {{ name: {name:?}, instruction: {instruction:?}, source: {}, \
             layouts: {layouts:?}, bits: {bits}, packed: {packed}, \
             tensor_memory: {tensor_memory:?}, half_split: {half_split}, \
             storage: {{ use Storage::*; {} }} }}",
            source(scope)?,
            scope.template("places").map_or("None".into(), |both| format!("Some([{both}])")),
        ));
        Ok(())
    }

    /// A second name for an atom, or a name in circulation that denotes no instruction.
    fn other_name(&mut self, scope: &Scope<'_>, is_real: bool) -> Result<(), Fault> {
        let (name, target) = (scope.text("name")?, scope.text("target")?);
        let reason = if is_real { None } else { Some(scope.text("reason")?) };
        if is_real {
            self.public += &format!("pub use self::{target} as {name};");
        }
        self.other_names +=
            &format!("OtherName {{ name: {name:?}, target: {target:?}, absent: {reason:?} }},");
        Ok(())
    }

    /// A constant, and a type of the same name.
    fn constant(&mut self, name: &str, wrapper: &str, facts: &str, doc: &str) {
        self.hidden +=
            &format!("pub enum {name} {{}} impl Listed for {name} {{ type Is = {facts}; }}");
        self.public += &format!(
            "#[doc(hidden)] pub type {name} = {wrapper}<rows::{name}>; \
             #[doc = {doc:?}] pub const {name}: {wrapper}<rows::{name}> = {wrapper}::new();"
        );
    }

    fn finish(self) -> String {
        let Self { public, hidden, other_names, layouts: Layouts { types, .. }, .. } = self;
        let (mma, copy) = (self.mma_rows.join(","), self.copy_rows.join(","));
        format!(
            "{public} pub(in crate::atoms) use rows::TABLE;
            #[allow(unused_imports)] use crate::atoms::{{Copier, Mma}};
            #[allow(unused_imports)] mod rows {{
                use crate::atoms::table::prelude::*;
                use super::*;
                pub enum This {{}}
                impl HasTable for This {{ const TABLE: &'static Table = &TABLE; }}
                pub(in crate::atoms) static TABLE: Table =
                    Table {{ mma: &[{mma}], copy: &[{copy}], other_names: &[{other_names}] }};
                crate::layout! {{ {types} }} {hidden}
            }}"
        )
    }
}

/// The code for where an atom runs, and how far its layouts can be trusted.
fn source(scope: &Scope<'_>) -> Result<String, Fault> {
    let (arch, note) = (scope.text("arch")?, scope.or("note", "")?);
    let (targets, evidence) = (Vec::from_iter(arch.split(' ')), scope.text("evidence")?);
    let origin = format!("architectures: &{targets:?}, evidence: Evidence::{evidence}");
    Ok(format!("Source {{ {origin}, note: {:?} }}", note.trim()))
}

fn documentation(scope: &Scope<'_>, instruction: &str, table: &str) -> Result<String, Fault> {
    let warning = "\n\n**These layouts were only read from a manual or a library's source: no vendor \
                   tool confirmed them.**";
    let warning = if scope.text("evidence")? == "Manual" { warning } else { "" };
    let (targets, note) = (scope.text("arch")?.replace(' ', "`, `"), scope.or("note", "")?);
    Ok(format!("`{instruction}` on `{targets}`.\n\n{table}\n{}{warning}", note.trim()))
}
