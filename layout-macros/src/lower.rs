//! Spelling an expression for rustc to evaluate. Whatever the macro can evaluate, it does.

use layout_core::limits::{MAX_LEAVES, MAX_NAMED_NESTING};
use layout_core::notation::{Expr, Foreign, Gives, Node, Op, Promise, Scope};
use layout_core::{Error, ErrorKind, Value};
use proc_macro::{Delimiter, Ident, TokenTree};

use crate::output::{Crate, Output};
use crate::quote::Tokens;
use crate::source::Source;

/// How the expression is spelled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// As a type. A run-time integer is a `usize`.
    Type,
    /// As a value of that type, which holds the run-time operands.
    Value,
    /// As an `Expr` in a constant, where generic parameters can take arithmetic.
    Constant,
}

/// What an expression has in it that the macro cannot evaluate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Unknowns {
    /// Names or constants.
    pub(crate) names: bool,
    pub(crate) values: bool,
    pub(crate) integers: bool,
}

impl Unknowns {
    pub(crate) fn of(expr: &Expr<'_>) -> Self {
        let mut found = Self::default();
        visit(expr, &mut |part| match part.node {
            Node::Foreign(Foreign::Value) => found.values = true,
            Node::Foreign(_) => found.names = true,
            Node::Input(..) => found.integers = true,
            _ => {}
        });
        found
    }

    pub(crate) fn none(self) -> bool {
        !(self.names || self.values || self.integers)
    }
}

/// Calls `f` on `expr` and on everything in it.
pub(crate) fn visit(expr: &Expr<'_>, f: &mut impl FnMut(&Expr<'_>)) {
    f(expr);
    if let Node::Tuple(parts) | Node::Angle(parts) | Node::Call(_, parts) = expr.node {
        for part in parts {
            visit(part, f);
        }
    }
}

/// Whether `expr` or anything in it passes `test`.
pub(crate) fn has(expr: &Expr<'_>, test: impl Fn(&Expr<'_>) -> bool) -> bool {
    let mut found = false;
    visit(expr, &mut |part| found |= test(part));
    found
}

/// Whether a name at `index` in a tuple, tiler or call is a layout type, and not a constant.
pub(crate) fn wants_layout(list: &Expr<'_>, index: usize) -> bool {
    match list.node {
        Node::Call(op, _) => op.signature().wants(index).takes_layout_names(),
        node => matches!(node, Node::Angle(_)),
    }
}

/// Spells `expr`, and lists the single names that it takes as layout types.
pub(crate) fn lower(
    krate: &Crate,
    source: &Source,
    expr: &Expr<'_>,
    form: Form,
) -> Result<(Tokens, Vec<Ident>), Error> {
    let unknowns = Unknowns::of(expr);
    let is_map = matches!(expr.node, Node::Call(Op::ToMap, _));
    if unknowns.integers && !unknowns.names && !unknowns.values && !is_map {
        expr.check()?;
    }
    let compares =
        has(expr, |part| matches!(part.node, Node::Call(Op::Coalesce | Op::Complement, _)));
    let stored = (compares && !unknowns.values).then(Vec::new);
    let (mut lowering, mut out) =
        (Lowering { source, form, layout_names: Vec::new(), stored, depth: 0 }, Output::new(krate));
    lowering.expr(&mut out, expr, true)?;
    Ok((out.finish(), lowering.layout_names))
}

struct Lowering<'a> {
    source: &'a Source,
    form: Form,
    layout_names: Vec<Ident>,
    /// The numbers of the run-time integers so far, where a repeated one is to be stored once. That
    /// is only where the result's form rests on it: otherwise `(?m,?n):(?n,1)` and `(?m,?n):(?ld,1)`
    /// are one type.
    stored: Option<Vec<u8>>,
    /// The calls around the one being spelled.
    depth: usize,
}

impl Lowering<'_> {
    /// A name is a layout type where `layout_wanted`, and elsewhere a constant.
    fn expr(
        &mut self,
        out: &mut Output<'_>,
        expr: &Expr<'_>,
        layout_wanted: bool,
    ) -> Result<(), Error> {
        if matches!(expr.node, Node::Call(..) | Node::Angle(_))
            && Unknowns::of(expr).none()
            && !matches!(expr.node, Node::Call(Op::Sum, _))
            && let Value::Layout(layout) = Scope::EMPTY.value(expr)?
        {
            if self.form == Form::Constant {
                let mark = out.generic("name_expr").written(&layout).punct('>').mark();
                out.group(mark, Delimiter::Parenthesis);
            } else {
                out.written(&layout);
            }
            return Ok(());
        }
        match expr.node {
            Node::Call(_, operands) => self.call(out, expr, operands),
            Node::Tuple(entries) | Node::Angle(entries) => self.list(out, expr, entries),
            _ => {
                self.leaf(out, expr, layout_wanted);
                Ok(())
            }
        }
    }

    /// A call. rustc's const evaluator has frames for fewer than 30 of them, so one that lies deep is
    /// evaluated by itself.
    fn call(
        &mut self,
        out: &mut Output<'_>,
        call: &Expr<'_>,
        operands: &[Expr<'_>],
    ) -> Result<(), Error> {
        const APART: usize = 20;
        if self.depth == MAX_NAMED_NESTING && self.form != Form::Constant {
            return Err(Error::new(ErrorKind::TooDeepForType).at(call.span));
        }
        self.depth += 1;
        let mut inner = Output::new(out.krate);
        let is_apart = self.depth.is_multiple_of(APART)
            && call.gives() == Some(Gives::Layout)
            && self.stored.is_none();
        if is_apart {
            self.list(&mut inner, call, operands)
        } else {
            self.list(out, call, operands)
        }?;
        self.depth -= 1;
        if is_apart {
            let (krate, inner) = (out.krate, inner.finish());
            out.extend(match self.form {
                Form::Type => quote!(#krate::Settled<#inner>),
                Form::Value => quote!(#krate::Settled(#inner)),
                Form::Constant => quote!(#krate::layout_expr(&#krate::declared(&#inner))),
            });
        }
        Ok(())
    }

    /// A tuple, a tiler or a call.
    fn list(
        &mut self,
        out: &mut Output<'_>,
        list: &Expr<'_>,
        entries: &[Expr<'_>],
    ) -> Result<(), Error> {
        if entries.len() > MAX_LEAVES + 1 {
            return Err(Error::new(ErrorKind::TooManyLeaves).at(list.span));
        }
        let (form, all) = (self.form, 0..entries.len());
        let mut entry = |out: &mut Output<'_>, index: usize| {
            self.expr(out, &entries[index], wants_layout(list, index))
        };
        let (wrapper, function, op) = match list.node {
            Node::Call(op, _) => (Some("Call"), "call_expr", Some(format!("{op:?}"))),
            Node::Angle(_) => (Some("Angle"), "angle_expr", None),
            _ => (None, "tuple_expr", None),
        };
        let arguments = match (form, wrapper) {
            (Form::Constant, _) => out.item(function).mark(),
            (_, None) => return out.tuple(all, form == Form::Value, &mut entry),
            (Form::Type, Some(wrapper)) => out.generic(wrapper).mark(),
            (Form::Value, Some(wrapper)) => out.item(wrapper).mark(),
        };
        if let Some(op) = op {
            out.item(if form == Form::Constant { "Op" } else { "op" }).member(&op).punct(',');
        }
        if form == Form::Constant {
            let array = out.punct('&').mark();
            for index in all {
                entry(out, index)?;
                out.punct(',');
            }
            out.group(array, Delimiter::Bracket);
        } else {
            out.tuple(all, form == Form::Value, &mut entry)?;
        }
        if form == Form::Type {
            out.punct('>')
        } else {
            out.group(arguments, Delimiter::Parenthesis)
        };
        Ok(())
    }

    fn leaf(&mut self, out: &mut Output<'_>, expr: &Expr<'_>, layout_wanted: bool) {
        let (krate, constant) = (out.krate, self.form == Form::Constant);
        let code = match expr.node {
            Node::Int(value) if constant => {
                let mark = out.item("int_expr").mark();
                out.int(value).group(mark, Delimiter::Parenthesis);
                return;
            }
            Node::Int(value) => {
                out.generic("Int").int(value).punct('>');
                return;
            }
            Node::Free => {
                out.item(if constant { "FREE_EXPR" } else { "Free" });
                return;
            }
            _ => self.source.code(expr.span),
        };
        if let (Node::Foreign(Foreign::Name), true, [TokenTree::Ident(name)]) =
            (expr.node, layout_wanted, &code[..])
        {
            self.layout_names.push(name.clone());
        }
        out.extend(match (expr.node, self.form) {
            (Node::Foreign(Foreign::Name), form) if layout_wanted => match form {
                Form::Type => quote!(#krate::Name<#code>),
                Form::Value => quote!(#krate::Name::<#code>(#krate::PhantomData)),
                Form::Constant => quote!(#krate::name_expr::<#code>()),
            },
            (Node::Foreign(Foreign::Name), Form::Constant) => quote!(#krate::count_expr(#code)),
            (Node::Foreign(Foreign::Name), _) => quote!(#krate::Count::<{ #code }>),
            (Node::Foreign(Foreign::Constant), _) => {
                let value = quote!({
                    let __value = #krate::integer({ #code });
                    #krate::constant(__value as ::core::primitive::i128, __value > 0)
                });
                if constant {
                    quote!(#krate::int_expr(#value))
                } else {
                    quote!(#krate::Int::<#value>)
                }
            }
            (Node::Foreign(Foreign::Value), Form::Constant) => {
                quote!(#krate::layout_expr(&#krate::Converted((#code).to_layout()).layout()))
            }
            (Node::Foreign(Foreign::Value), _) => quote!({
                #[allow(unused_imports)]
                use #krate::TooOld as _;
                #krate::operand(&#code).get()
            }),
            (Node::Input(number, promise), _) => self.input(krate, number, promise, &code),
            _ => unreachable!("the parser gives a macro no other leaf"),
        });
    }

    fn input(&mut self, krate: &Crate, number: u8, promise: Promise, code: &[TokenTree]) -> Tokens {
        let back = self
            .stored
            .as_ref()
            .and_then(|stored| stored.iter().rev().position(|known| *known == number));
        if let (Some(stored), None) = (&mut self.stored, back) {
            stored.push(number);
        }
        let input = match (back.map(|back| back as i64 + 1), self.form) {
            (Some(back), _) => quote!(#krate::Again::<#back>),
            (None, Form::Value) => quote!(#krate::Input(#code)),
            (None, _) => quote!(#krate::Input<::core::primitive::usize>),
        };
        let Promise { multiple, may_be_zero } = promise;
        match self.form {
            _ if promise == Promise::NONE => input,
            Form::Value => quote!(#krate::Promised::<_, #multiple, #may_be_zero>(#input)),
            _ => quote!(#krate::Promised<#input, #multiple, #may_be_zero>),
        }
    }
}
