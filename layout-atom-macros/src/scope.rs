//! Runs a table's statements, and fills in its templates.

use proc_macro2::Ident;

use crate::syntax::Statement;

/// What is wrong with a row.
pub(crate) type Fault = String;

/// Far more than any table nests its keys: reaching it means that a key refers to itself.
const MAX_DEPTH: usize = 32;

/// The keys and maps in force at a row. A template reads them where it is used, not where it is
/// written, so a shared layout is stated once above the rows that give it numbers.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    keys: Vec<(&'a str, &'a str)>,
    maps: Vec<(&'a str, &'a [(String, String)])>,
}

impl<'a> Scope<'a> {
    /// Calls `add` for every row, once for each combination of options.
    pub(crate) fn run(
        &mut self,
        statements: &'a [Statement],
        add: &mut dyn FnMut(&Ident, &Self) -> Result<(), Fault>,
    ) -> syn::Result<()> {
        let (keys_before, maps_before) = (self.keys.len(), self.maps.len());
        for (i, statement) in statements.iter().enumerate() {
            match statement {
                Statement::Set { keys, options } => {
                    let before = self.keys.len();
                    for option in options {
                        self.keys.extend(keys.iter().zip(option).map(|(k, v)| (&**k, &**v)));
                        self.run(&statements[i + 1..], add)?;
                        self.keys.truncate(before);
                    }
                    break;
                }
                Statement::Map { name, entries } => self.maps.push((name, entries)),
                Statement::Block(block) => self.run(block, add)?,
                Statement::Row(kind) => {
                    add(kind, self).map_err(|fault| syn::Error::new(kind.span(), fault))?;
                }
            }
        }
        self.keys.truncate(keys_before);
        self.maps.truncate(maps_before);
        Ok(())
    }

    /// The template of `key`, not filled in.
    pub(crate) fn template(&self, key: &str) -> Option<&'a str> {
        let mut i = self.keys.len();
        // An iterator chain here is most of a debug-built macro's time.
        while i > 0 {
            i -= 1;
            if self.keys[i].0 == key {
                return Some(self.keys[i].1);
            }
        }
        None
    }

    pub(crate) fn text(&self, key: &str) -> Result<String, Fault> {
        self.lookup(key, 0)
    }

    /// The text of `key`, or `default` if it is not bound.
    pub(crate) fn or(&self, key: &str, default: &str) -> Result<String, Fault> {
        self.fill(self.template(key).unwrap_or(default), 0)
    }

    /// The numbers in the text of `key`, such as `8 16 32..=256/16`.
    pub(crate) fn numbers(&self, key: &str) -> Result<Vec<usize>, Fault> {
        let mut numbers = Vec::new();
        for item in self.text(key)?.split_whitespace() {
            let (range, step) = item.split_once('/').unwrap_or((item, "1"));
            let (first, last) = range.split_once("..=").unwrap_or((range, range));
            numbers.extend((number(first)?..=number(last)?).step_by(number(step)?.max(1)));
        }
        Ok(numbers)
    }

    fn fill(&self, template: &str, depth: usize) -> Result<String, Fault> {
        if depth > MAX_DEPTH {
            return Err(format!("`{template}` refers to itself"));
        }
        let (mut text, bytes, mut done, mut i) = (String::new(), template.as_bytes(), 0, 0);
        while i < bytes.len() {
            if bytes[i] == b'{' {
                text.push_str(&template[done..i]);
                done = i + 1;
            } else if bytes[i] == b'}' {
                text.push_str(&self.placeholder(&template[done..i], depth + 1)?);
                done = i + 1;
            }
            i += 1;
        }
        text.push_str(&template[done..]);
        Ok(text)
    }

    /// One key, or a product and quotient of keys and numbers. A family's M and N stay as they are.
    fn placeholder(&self, expression: &str, depth: usize) -> Result<String, Fault> {
        if !expression.contains(['*', '/']) {
            return self.lookup(expression, depth);
        }
        let (mut above, mut below, mut open, mut divides) = (1, 1, None, false);
        for piece in expression.split_inclusive(['*', '/']) {
            let factor = piece.trim_end_matches(['*', '/']);
            match &*number(factor)
                .map_or_else(|_| self.lookup(factor, depth), |_| Ok(factor.into()))?
            {
                "{M}" | "{N}" if open.is_none() && !divides => open = Some(factor),
                text if divides => below *= number(text)?,
                text => above *= number(text)?,
            }
            divides = piece.ends_with('/');
        }
        match open {
            Some(open) if above != 0 && below % above == 0 => {
                Ok(format!("{{{open}/{}}}", below / above))
            }
            _ if above == 0 => Ok("0".into()),
            None if below != 0 && above % below == 0 => Ok((above / below).to_string()),
            None => Err(format!("`{expression}` is {above}/{below}, which is not whole")),
            Some(open) => Err(format!("`{expression}`: a family's {open} can only be divided")),
        }
    }

    /// A key's text, sent through the maps that follow it: `A:spelling:upper`.
    fn lookup(&self, path: &str, depth: usize) -> Result<String, Fault> {
        let Some((path, filter)) = path.rsplit_once(':') else {
            if matches!(path, "M" | "N") && self.template("family").is_some() {
                return Ok(format!("{{{path}}}"));
            }
            let template = self.template(path).ok_or_else(|| format!("`{path}` is not set"))?;
            return self.fill(template, depth);
        };
        let text = self.lookup(path, depth)?;
        if filter == "upper" {
            return Ok(text.to_ascii_uppercase());
        }
        let map = self.maps.iter().rev().find(|(name, _)| *name == filter);
        let (_, entries) = map.ok_or_else(|| format!("there is no map `{filter}`"))?;
        match entries.iter().find(|(key, _)| *key == text || key == "_") {
            Some((_, template)) => self.fill(template, depth + 1),
            None => Ok(text),
        }
    }
}

pub(crate) fn number(text: &str) -> Result<usize, Fault> {
    text.parse().map_err(|_| format!("expected a number, found `{text}`"))
}

/// A family's template for one member: `{M}`, `{N/8}` and the like become numbers.
pub(crate) fn member(template: &str, m: usize, n: usize) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut text = String::from(pieces.next().unwrap_or(""));
    while let (Some(open), Some(after)) = (pieces.next(), pieces.next()) {
        let divisor = open.get(2..).and_then(|digits| digits.parse().ok()).unwrap_or(1);
        text += &(if open.starts_with('M') { m } else { n } / divisor).to_string();
        text += after;
    }
    text
}
