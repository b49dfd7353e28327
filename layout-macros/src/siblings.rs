//! Names that were declared earlier in the same `layout!`. The macro knows their layouts, and works
//! with them many times as fast as rustc's const evaluator would.

use layout_core::Layout;
use layout_core::notation::{Expr, Foreign, Node, Scope};
use proc_macro::{Ident, TokenTree};

use crate::lower::{visit, wants_layout};
use crate::source::Source;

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
