//! The `mma` rows of a table.

use crate::scope::{Fault, Scope, member, number};
use crate::{Output, documentation, source};

/// The tables' name for a number type, its `DType`, and its Rust type if that is named otherwise.
const TYPES: &[(&str, &str, &str)] = &[
    ("b1", "Boolean", ""),
    ("s4", "Int4", ""),
    ("u4", "Uint4", ""),
    ("s8", "Int8", "i8"),
    ("u8", "Uint8", "u8"),
    ("s16", "Int16", "i16"),
    ("s32", "Int32", "i32"),
    ("e2m1", "Float4E2M1FN", ""),
    ("e2m3", "Float6E2M3FN", ""),
    ("e3m2", "Float6E3M2FN", ""),
    ("e4m3", "Float8E4M3FN", ""),
    ("e5m2", "Float8E5M2", ""),
    ("e4m3fnuz", "Float8E4M3FNUZ", ""),
    ("e5m2fnuz", "Float8E5M2FNUZ", ""),
    ("ue4m3", "Float8E4M3FNU", ""),
    ("ue8m0", "Float8E8M0FNU", ""),
    ("f16", "Float16", ""),
    ("bf16", "BFloat16", ""),
    ("tf32", "TFloat32", ""),
    ("f32", "Float32", "f32"),
    ("f64", "Float64", "f64"),
    ("c64", "Float64", "[f64; 2]"),
    ("gc64", "Float64", "[f64; 3]"),
];

/// The keys of an atom's layouts: the thread ids, the operands, and those that few atoms have.
const LAYOUTS: [&str; 7] = ["threads", "a", "b", "c", "metadata", "scale_a", "scale_b"];

#[derive(Clone, Copy)]
struct Type {
    dtype: &'static str,
    rust: &'static str,
}

fn element(scope: &Scope<'_>, key: &str) -> Result<Type, Fault> {
    let name = scope.text(key)?;
    let Some(&(_, dtype, rust)) = TYPES.iter().find(|row| row.0 == name) else {
        let known: Vec<_> = TYPES.iter().map(|row| row.0).collect();
        return Err(format!("`{name}` is no element type: write one of {}", known.join(", ")));
    };
    Ok(Type { dtype, rust: if rust.is_empty() { dtype } else { rust } })
}

/// What the atoms of a row share with those that differ only in their types.
struct Rule {
    ms: Vec<usize>,
    ns: Vec<usize>,
    k: usize,
    blocks: usize,
    /// In the order of `LAYOUTS`, and empty where the atom has none.
    layouts: Vec<String>,
    scale: Option<(Type, usize)>,
}

impl Output {
    pub(crate) fn mma(&mut self, scope: &Scope<'_>) -> Result<(), Fault> {
        let (name, instruction) = (scope.text("name")?, scope.text("instruction")?);
        let types = [element(scope, "A")?, element(scope, "B")?, element(scope, "D")?];
        let family = scope.or("family", "")?;
        let rule = self.rule(scope, !family.is_empty())?;
        let id = self.rule_id(scope, &rule).map_err(|fault| format!("{name}: {fault}"))?;
        let (row, [a, b, d]) = (self.mma_rows.len(), types.map(|of| of.rust));
        let dtypes = types.map(|of| of.dtype).join(", DType::");
        self.mma_rows.push(format!(
            "MmaRow {{ name: {name:?}, instruction: {instruction:?}, rule: &R{id}, \
             types: [DType::{dtypes}] }}"
        ));
        let mut named = rule.ns.clone();
        if !family.is_empty() {
            let ms = self.extents(scope, "Ms", &rule.ms)?;
            let ns = self.extents(scope, "Ns", &rule.ns)?;
            let (k, form) = (rule.k, scope.text("form")?);
            let form = if form.contains(',') { format!("({form})") } else { form };
            self.hidden += &format!(
                "impl Variant<{k}, {d}, {a}, {b}, {form}> for {family} {{ \
                 type Is = Rule<This, {row}, {ms}, {ns}>; }}"
            );
            let wanted = scope.numbers("constants")?;
            named.retain(|n| wanted.contains(n));
        }
        for (&m, &n) in rule.ms.iter().flat_map(|m| named.iter().map(move |n| (m, n))) {
            let layouts: Vec<_> = rule.layouts.iter().map(|text| member(text, m, n)).collect();
            let aliases = self.layouts.tuple(&layouts[..4]);
            let facts = format!("MmaFacts<This, {row}, {m}, {n}, ({a}, {b}, {d}), {aliases}>");
            let table = table(&rule, [m, n], types, &layouts);
            let doc = documentation(scope, &member(&instruction, m, n), &table)?;
            self.constant(&member(&name, m, n), "Mma", &facts, &doc);
        }
        Ok(())
    }

    fn rule(&mut self, scope: &Scope<'_>, is_family: bool) -> Result<Rule, Fault> {
        let [ms, ns] = if is_family { ["Ms:extents", "Ns:extents"] } else { ["M", "N"] };
        let mut layouts = Vec::new();
        for (i, key) in LAYOUTS.into_iter().enumerate() {
            let text = if i < 4 { scope.text(key)? } else { scope.or(key, "")? };
            let is_open = text.is_empty() || text.contains('{');
            layouts.push(if is_open { text } else { self.layouts.get(&text)?.text.clone() });
        }
        Ok(Rule {
            ms: scope.numbers(ms)?,
            ns: scope.numbers(ns)?,
            k: number(&scope.text("K")?)?,
            blocks: number(&scope.or("blocks", "1")?)?,
            layouts,
            scale: match scope.template("scale") {
                Some(_) => Some((element(scope, "scale")?, number(&scope.text("span")?)?)),
                None => None,
            },
        })
    }

    /// The number of the rule's `static`. A new rule is checked for every M and N.
    fn rule_id(&mut self, scope: &Scope<'_>, rule: &Rule) -> Result<usize, Fault> {
        let Rule { ms, ns, k, blocks, layouts, scale } = rule;
        let scale = scale.map(|(of, span)| format!("Some((DType::{}, {span}))", of.dtype));
        let code = format!(
            "MmaRule {{ source: {}, ms: &{ms:?}, ns: &{ns:?}, k: {k}, blocks: {blocks}, \
             layouts: {layouts:?}, places: {{ use {{Place::*, Storage::*}}; [{}] }}, \
             arithmetic: Arithmetic::{}, is_sparse: {}, scale: {}, ignores_copies: {} }}",
            source(scope)?,
            scope.or("places", "Packed; 3")?,
            scope.or("arithmetic", "Plain")?,
            scope.or("sparse", "false")?,
            scale.as_deref().unwrap_or("None"),
            scope.or("ignores_copies", "false")?,
        );
        if let Some(&id) = self.rules.get(&code) {
            return Ok(id);
        }
        let threads = self.layouts.get(&layouts[0])?.layout.size();
        let (m, n, k) = (&ms[..], &ns[..], &[*k][..]);
        let operands = [(m, k), (n, k), (m, n), (m, k), (m, k), (n, k)];
        for ((key, template), (rows, columns)) in LAYOUTS.iter().zip(layouts).skip(1).zip(operands)
        {
            let case = format!("{template} {threads} {rows:?} {columns:?} {blocks}");
            if template.is_empty() || !self.checked.insert(case) {
                continue;
            }
            for (&row, &column) in rows.iter().flat_map(|r| columns.iter().map(move |c| (r, c))) {
                let text = member(template, row, if *key == "c" { column } else { row });
                let known = self.layouts.get(&text)?;
                known.require(key, threads, row * column * blocks)?;
                if known.text != text {
                    return Err(format!("`{key}` depends on M or N, so it must be `shape:stride`"));
                }
            }
        }
        let id = self.rules.len();
        self.hidden += &format!("static R{id}: MmaRule = {code};");
        self.rules.insert(code, id);
        Ok(id)
    }

    /// The marker type for a family's values of M or N, declared on first use.
    fn extents(&mut self, scope: &Scope<'_>, key: &str, values: &[usize]) -> Result<String, Fault> {
        let name = scope.text(key)?;
        if self.checked.insert(name.clone()) {
            self.hidden += &format!("pub enum {name} {{}}");
            for value in values {
                self.hidden += &format!("impl Has{}<{value}> for {name} {{}}", &key[..1]);
            }
        }
        Ok(name)
    }
}

fn table(rule: &Rule, [m, n]: [usize; 2], types: [Type; 3], layouts: &[String]) -> String {
    let ([a, b, d], k) = (types.map(|of| of.rust), rule.k);
    let blocks = if rule.blocks > 1 { format!(" x {} blocks", rule.blocks) } else { String::new() };
    let scale = rule.scale.map(|(of, span)| format!("a `{}` per {span} along K", of.rust));
    let rows = [
        ("thread ids", String::new()),
        ("A", format!("{m} x {k}{blocks} of `{a}`")),
        ("B", format!("{n} x {k}{blocks} of `{b}`")),
        ("C, D", format!("{m} x {n}{blocks} of `{d}`")),
        ("metadata", String::new()),
        ("scales of A", scale.clone().unwrap_or_default()),
        ("scales of B", scale.unwrap_or_default()),
    ];
    let mut table = String::from("| | elements | layout |\n|---|---|---|\n");
    for ((part, elements), layout) in rows.iter().zip(layouts) {
        if !layout.is_empty() {
            table += &format!("| {part} | {elements} | `{layout}` |\n");
        } else if !elements.is_empty() {
            table += &format!("| {part} | {elements} | in tensor memory |\n");
        }
    }
    table
}
