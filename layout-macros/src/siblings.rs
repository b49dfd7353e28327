//! Names that are declared in the same `layout!`. The macro knows their layouts, and works
//! with them many times as fast as rustc's const evaluator would.

use std::collections::HashMap;

use layout_core::Layout;
use layout_core::notation::{Expr, Foreign, Node, Scope};
use proc_macro::{Ident, TokenTree};

use crate::lower::{visit, wants_layout};
use crate::source::Source;
use crate::tokens::is_word;

/// The numbers of the `declarations`, each after those whose names it has in it, but for a cycle.
pub(crate) fn in_order_of_use(declarations: &[&[TokenTree]]) -> Vec<usize> {
    let name = |(number, tokens): (usize, &&[TokenTree])| {
        Some((
            tokens.iter().skip_while(|token| !is_word(token, "type")).nth(1)?.to_string(),
            number,
        ))
    };
    let numbers: HashMap<_, _> = declarations.iter().enumerate().filter_map(name).collect();
    let (mut order, mut is_started) = (Vec::new(), vec![false; declarations.len()]);
    // A declaration comes up twice: to stack those that it uses, and when they are done.
    let mut stack = Vec::from_iter((0..declarations.len()).rev().map(|number| (number, false)));
    while let Some((number, is_ready)) = stack.pop() {
        if is_ready {
            order.push(number);
        } else if !std::mem::replace(&mut is_started[number], true) {
            stack.push((number, true));
            each_word(declarations[number], &mut |word| {
                stack.extend(numbers.get(word).map(|&used| (used, false)))
            });
        }
    }
    order
}

fn each_word(tokens: &[TokenTree], f: &mut dyn FnMut(&str)) {
    for token in tokens {
        match token {
            TokenTree::Ident(word) => f(&word.to_string()),
            TokenTree::Group(group) => each_word(&Vec::from_iter(group.stream()), f),
            _ => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Siblings(Vec<(String, Layout)>);

impl Siblings {
    pub(crate) fn add(&mut self, name: &Ident, layout: &Layout) {
        self.0.push((name.to_string(), *layout));
    }

    /// The layout of `expr` and the names in it, if all are siblings and nothing is refused.
    pub(crate) fn evaluate(
        &self,
        source: &Source,
        expr: &Expr<'_>,
    ) -> Option<(Layout, Vec<Ident>)> {
        let mut count = 0;
        visit(expr, &mut |_| count += 1);
        let mut nodes = vec![Expr::BLANK; count];
        let mut resolver = Resolver { siblings: self, source, free: &mut nodes, names: Vec::new() };
        let layout = Scope::EMPTY.layout(&resolver.resolve(expr, true)?).ok()?;
        Some((layout, resolver.names))
    }
}

struct Resolver<'a> {
    siblings: &'a Siblings,
    source: &'a Source,
    /// Room for the nodes of the new tree.
    free: &'a mut [Expr<'a>],
    names: Vec<Ident>,
}

impl<'a> Resolver<'a> {
    /// `expr` with each name replaced by its layout.
    fn resolve(&mut self, expr: &Expr<'a>, layout_wanted: bool) -> Option<Expr<'a>> {
        let node = match expr.node {
            Node::Foreign(Foreign::Name) if layout_wanted => {
                let [TokenTree::Ident(name)] = &self.source.code(expr.span)[..] else {
                    return None;
                };
                self.names.push(name.clone());
                let name = name.to_string();
                Node::Layout(&self.siblings.0.iter().rfind(|(known, _)| *known == name)?.1)
            }
            Node::Foreign(_) | Node::Input(..) => return None,
            Node::Tuple(parts) => Node::Tuple(self.parts(expr, parts)?),
            Node::Angle(parts) => Node::Angle(self.parts(expr, parts)?),
            Node::Call(op, parts) => Node::Call(op, self.parts(expr, parts)?),
            node => node,
        };
        Some(Expr { node, ..*expr })
    }

    fn parts(&mut self, list: &Expr<'a>, parts: &[Expr<'a>]) -> Option<&'a [Expr<'a>]> {
        let resolved = self.free.split_off_mut(..parts.len())?;
        for index in 0..parts.len() {
            resolved[index] = self.resolve(&parts[index], wants_layout(list, index))?;
        }
        Some(resolved)
    }
}
