//! `layout!` as a list of type declarations.

use layout_core::notation::{Expr, Foreign, Gives, Node, Scope};
use layout_core::{Error, Layout};
use proc_macro::{Ident, Span, TokenTree};

use crate::header::{Generics, Header};
use crate::lower::{Form, Unknowns, lower};
use crate::output::{Crate, Output};
use crate::quote::Tokens;
use crate::refusal::Refusal;
use crate::siblings::{Siblings, in_order_of_use};
use crate::source::Source;
use crate::tokens::{is, is_word, outside_angles};

/// The bytes of a declared layout's size that become a typenum type. Each costs rustc a constant.
const SIZE_BYTES: i64 = 5;

pub(crate) fn is_declaration(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| is_word(token, "type"))
}

pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> Tokens {
    let mut all = Vec::from_iter(tokens.split(|token| is(Some(token), ';')));
    all.retain(|tokens| !tokens.is_empty());
    let (mut items, mut siblings) = (vec![Tokens::new(); all.len()], Siblings::default());
    for number in in_order_of_use(&all) {
        items[number] = expand_one(krate, all[number], &mut siblings)
            .unwrap_or_else(Refusal::into_compile_error);
    }
    items.concat()
}

fn expand_one(
    krate: &Crate,
    tokens: &[TokenTree],
    siblings: &mut Siblings,
) -> Result<Tokens, Refusal> {
    let equals = outside_angles(tokens, '=')
        .ok_or_else(|| Refusal::at(tokens[0].span(), "expected `type Name = layout;`"))?;
    let header = Header::read(&tokens[..equals], tokens[equals].span())?;
    let body = Source::read(&tokens[equals + 1..])
        .and_then(|source| source.parse(|expr| header.define(krate, &source, expr, siblings)));
    Ok(body.unwrap_or_else(|error| header.refused(krate, error)))
}

impl Header {
    fn define(
        &self,
        krate: &Crate,
        source: &Source,
        expr: &Expr<'_>,
        siblings: &mut Siblings,
    ) -> Result<Tokens, Error> {
        let (expr, unknowns) = (expr.ungrouped(), Unknowns::of(expr));
        if let Node::Angle(entries) = expr.node {
            return self.tile_shape(krate, source, expr, entries);
        }
        if expr.gives() == Some(Gives::Tuple) {
            let message = "this gives a tuple, which has no type; declare a tile as `<128,64>`, \
                           or the tuple's layout as `column_major(..)`";
            return Ok(self.refused_whole(krate, source, message));
        }
        if self.generics.is_empty() {
            let known = if unknowns.none() {
                Some((Scope::EMPTY.layout(expr)?, Vec::new()))
            } else {
                siblings.evaluate(source, expr)
            };
            if let Some((layout, names)) = known {
                // Under any other attribute, such as `cfg`, the name might mean something else.
                if self.attributes_named(&["doc", "allow"]).len() == self.attributes.len() {
                    siblings.add(&self.name, &layout);
                }
                return Ok(self.known(krate, &layout, &names));
            }
        }
        if !unknowns.integers {
            return self.computed(krate, source, expr);
        }
        if unknowns.values {
            let message =
                "a type with run-time integers cannot take a `&value`; name that layout's type";
            return Ok(self.refused_whole(krate, source, message));
        }
        let (node, _) = lower(krate, source, expr, Form::Type)?;
        Ok(self.alias(&quote!(#krate::Mixed<#node>)))
    }

    fn tile_shape(
        &self,
        krate: &Crate,
        source: &Source,
        tiler: &Expr<'_>,
        entries: &[Expr<'_>],
    ) -> Result<Tokens, Error> {
        if Unknowns::of(tiler).none() {
            Scope::EMPTY.evaluate(tiler)?;
        }
        let extent = |entry: &Expr<'_>| match entry.node {
            Node::Int(extent) => Some(quote!(#extent,)),
            Node::Foreign(Foreign::Constant) => {
                let code = source.code(entry.span);
                Some(quote!({ #code },))
            }
            _ => None,
        };
        Ok(match entries.iter().map(extent).collect::<Option<Vec<_>>>() {
            Some(extents) if matches!(extents.len(), 1..=4) => {
                let extents = extents.concat();
                self.alias(&quote!(#krate::TileShape<#extents>))
            }
            _ => {
                let message = "a declared tiler has one to four extents, such as `<128, {BN}>`; \
                               for any other, declare its modes and write `<A, B>` where it is used";
                self.refused_whole(krate, source, message)
            }
        })
    }

    /// A layout that the macro has worked out from `names`. With any, it is a type of its own, just as
    /// when rustc works it out.
    fn known(&self, krate: &Crate, layout: &Layout, names: &[Ident]) -> Tokens {
        if names.is_empty() {
            return self.alias(&Output::new(krate).written(layout).finish());
        }
        let spec = Output::new(krate).spec(layout).finish();
        let counts = Output::new(krate).counts(layout).finish();
        self.with_spec(krate, &quote!(<#spec as #krate::Spec>::EXPR), &counts, names, &[])
    }

    /// A layout that rustc evaluates, and refuses at the user's tokens.
    fn computed(&self, krate: &Crate, source: &Source, expr: &Expr<'_>) -> Result<Tokens, Error> {
        let (node, layout_names) = lower(krate, source, expr, Form::Constant)?;
        let (start, end) = krate.between(source.whole());
        let layout = quote_spanned!(end=> #start::declared(&#node));
        // Through a variable, for the reason given at `Computed`.
        let node = quote!(#krate::Syntax::Layout(&{ let __layout = #layout; __layout }));
        let value = quote!(#krate::Expr { node: #node, ..#krate::Expr::BLANK });
        Ok(self.with_spec(krate, &value, &self.counts(krate), &self.generics.types, &layout_names))
    }

    /// A layout whose value is the error, so that rustc is quiet about each use of it.
    fn refused(&self, krate: &Crate, error: Refusal) -> Tokens {
        self.with_spec(
            krate,
            &error.into_compile_error(),
            &self.counts(krate),
            &self.generics.types,
            &[],
        )
    }

    fn refused_whole(&self, krate: &Crate, source: &Source, message: &str) -> Tokens {
        self.refused(krate, Refusal::between(source.whole(), message))
    }

    /// The rank and the size, as constants. rustc evaluates them under `cargo check`, and with them
    /// the layout.
    fn counts(&self, krate: &Crate) -> Tokens {
        if !self.generics.is_empty() {
            return quote!(#krate::Uncounted);
        }
        // By value, since rustc would check the whole layout again for each reference to it.
        let (spec, mut size) = (self.spec_name(), quote!(()));
        let layout = quote!(<#spec as #krate::Spec>::EXPR);
        for index in (0..SIZE_BYTES).rev() {
            let last = index + 1 == SIZE_BYTES;
            size = quote!(#krate::Byte<{ #krate::size_byte(#layout, #index, #last) }, #size>);
        }
        quote!(#krate::Counts<{ #krate::declared_rank(#layout) }, #size>)
    }

    fn spec_name(&self) -> Ident {
        let name = self.name.to_string();
        Ident::new(&format!("__{}", name.strip_prefix("r#").unwrap_or(&name)), Span::call_site())
    }

    /// The alias, and a hidden type that has `value` as its layout. It mentions the types that are
    /// `used`, so that rustc sees them as that.
    fn with_spec(
        &self,
        krate: &Crate,
        value: &[TokenTree],
        counts: &[TokenTree],
        used: &[Ident],
        layout_names: &[Ident],
    ) -> Tokens {
        let Generics { unbounded, bounded, arguments, types, predicates } = &self.generics;
        let (visibility, spec) = (&self.visibility, self.spec_name());
        let (mut mentions, mut bounds) = (Tokens::new(), Tokens::new());
        for name in used {
            mentions.extend(quote!(#name,));
        }
        for name in types {
            if layout_names.iter().any(|layout| layout.to_string() == name.to_string()) {
                bounds.extend(quote!(#name: #krate::StaticLayout,));
            }
        }
        let conditions = self.attributes_named(&["cfg"]);
        let alias = self.alias(&quote!(#krate::Static<#spec<#arguments>>));
        quote! {
            #conditions
            #[doc(hidden)]
            #visibility struct #spec<#unbounded>(#krate::PhantomData<(#mentions)>);

            #conditions
            impl<#bounded> #krate::Spec for #spec<#arguments> where #bounds #predicates {
                #[allow(long_running_const_eval)]
                const EXPR: #krate::Expr<'static> = #value;
                type Counts = #counts;
                type Age = #krate::New;
            }

            #alias
        }
    }

    fn alias(&self, target: &[TokenTree]) -> Tokens {
        let Self { attributes, visibility, name, generics: Generics { unbounded, .. } } = self;
        quote!(#attributes #visibility type #name<#unbounded> = #target;)
    }
}
