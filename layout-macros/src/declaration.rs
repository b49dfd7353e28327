//! `layout!` as a list of type declarations.

use layout_core::notation::{Expr, Foreign, Gives, Node, Scope};
use layout_core::{Error, Layout};
use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, GenericParam, Generics, Token, Visibility, parse_quote};

use crate::lower::{Form, Unknowns, lower};
use crate::output::{Crate, Output};
use crate::source::Source;
use crate::tokens::{error_between, is};

/// The bytes of a declared layout's size that become a typenum type. Each costs rustc a constant.
const SIZE_BYTES: u32 = 5;

/// What stands before the `=`.
struct Header {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    generics: Generics,
}

pub(crate) fn is_declaration(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "type"))
}

pub(crate) fn expand(krate: &Crate, tokens: &[TokenTree]) -> syn::Result<TokenStream> {
    let declarations =
        tokens.split(|token| is(Some(token), ';')).filter(|tokens| !tokens.is_empty());
    Ok(declarations
        .map(|tokens| expand_one(krate, tokens).unwrap_or_else(syn::Error::into_compile_error))
        .collect())
}

fn expand_one(krate: &Crate, tokens: &[TokenTree]) -> syn::Result<TokenStream> {
    let mut depth = 0;
    let equals = tokens.iter().position(|token| {
        depth += i32::from(is(Some(token), '<')) - i32::from(is(Some(token), '>'));
        depth == 0 && is(Some(token), '=')
    });
    let equals = equals
        .ok_or_else(|| syn::Error::new(tokens[0].span(), "expected `type Name = layout;`"))?;
    let header = parse_header.parse2(tokens[..equals].iter().cloned().collect())?;
    let body = Source::read(&tokens[equals + 1..])
        .and_then(|source| source.parse(|expr| header.define(krate, &source, expr)));
    Ok(body.unwrap_or_else(|error| header.refused(krate, error)))
}

fn parse_header(input: ParseStream<'_>) -> syn::Result<Header> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    input.parse::<Token![type]>()?;
    let (name, mut generics): (_, Generics) = (input.parse()?, input.parse()?);
    generics.where_clause = input.parse()?;
    Ok(Header { attributes, visibility, name, generics })
}

impl Header {
    fn define(
        &self,
        krate: &Crate,
        source: &Source,
        expr: &Expr<'_>,
    ) -> Result<TokenStream, Error> {
        let (expr, unknowns) = (expr.ungrouped(), Unknowns::of(expr));
        if let Node::Angle(entries) = expr.node {
            return self.tile_shape(krate, source, expr, entries);
        }
        if expr.gives() == Some(Gives::Tuple) {
            let message = "this gives a tuple, which has no type; declare a tile as `<128,64>`, \
                           or the tuple's layout as `column_major(..)`";
            return Ok(self.refused_whole(krate, source, message));
        }
        if unknowns.none() && self.generics.params.is_empty() {
            return Ok(self.written(krate, &Scope::EMPTY.layout(expr)?));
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
    ) -> Result<TokenStream, Error> {
        if Unknowns::of(tiler).none() {
            Scope::EMPTY.evaluate(tiler)?;
        }
        let extent = |entry: &Expr<'_>| match entry.node {
            Node::Int(extent) => Some(Literal::i64_unsuffixed(extent).into_token_stream()),
            Node::Foreign(Foreign::Constant) => {
                let code = source.code(entry.span);
                Some(quote!({ #(#code)* }))
            }
            _ => None,
        };
        Ok(match entries.iter().map(extent).collect::<Option<Vec<_>>>() {
            Some(extents) if matches!(extents.len(), 1..=4) => {
                self.alias(&quote!(#krate::TileShape<#(#extents),*>))
            }
            _ => {
                let message = "a declared tiler has one to four extents, such as `<128, {BN}>`; \
                               for any other, declare its modes and write `<A, B>` where it is used";
                self.refused_whole(krate, source, message)
            }
        })
    }

    fn written(&self, krate: &Crate, layout: &Layout) -> TokenStream {
        let mut out = Output::new(krate);
        out.written(layout);
        self.alias(&out.finish())
    }

    /// A layout that rustc evaluates, and refuses at the user's tokens.
    fn computed(
        &self,
        krate: &Crate,
        source: &Source,
        expr: &Expr<'_>,
    ) -> Result<TokenStream, Error> {
        let (node, layout_names) = lower(krate, source, expr, Form::Constant)?;
        let (start, end) = krate.between(source.whole());
        let layout = quote_spanned!(end=> #start::declared(&#node));
        let value =
            quote!(#krate::Expr { node: #krate::Syntax::Layout(&#layout), ..#krate::Expr::BLANK });
        Ok(self.with_spec(krate, &value, &layout_names))
    }

    /// A layout whose value is the error, so that rustc is quiet about each use of it.
    fn refused(&self, krate: &Crate, error: syn::Error) -> TokenStream {
        self.with_spec(krate, &error.into_compile_error(), &[])
    }

    fn refused_whole(&self, krate: &Crate, source: &Source, message: &str) -> TokenStream {
        let (first, last) = source.whole();
        self.refused(krate, error_between(first, last, message))
    }

    /// The alias, and a hidden type that has `value` as its layout.
    fn with_spec(&self, krate: &Crate, value: &TokenStream, layout_names: &[Ident]) -> TokenStream {
        let (visibility, spec) =
            (&self.visibility, format_ident!("__{}", self.name, span = Span::call_site()));
        let conditions: Vec<_> =
            self.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
        let conditions = quote!(#(#conditions)*);

        let mut bounded = self.generics.clone();
        let types: Vec<_> = self.generics.type_params().map(|parameter| &parameter.ident).collect();
        for name in types.iter().filter(|name| layout_names.contains(name)) {
            bounded.make_where_clause().predicates.push(parse_quote!(#name: #krate::StaticLayout));
        }
        let (parameters, arguments, bounds) = bounded.split_for_impl();

        // rustc evaluates these constants under `cargo check`, and with them the layout.
        let counts = if self.generics.params.is_empty() {
            let layout = quote!(<#spec as #krate::Spec>::EXPR);
            let size = (0..SIZE_BYTES).rev().fold(quote!(()), |higher, index| {
                let last = index + 1 == SIZE_BYTES;
                quote!(#krate::Byte<{ #krate::size_byte(&#layout, #index, #last) }, #higher>)
            });
            quote!(#krate::Counts<{ #krate::declared_rank(&#layout) }, #size>)
        } else {
            quote!(#krate::Uncounted)
        };
        let (plain, alias) =
            (self.unbounded(), self.alias(&quote!(#krate::Static<#spec #arguments>)));
        quote! {
            #conditions
            #[doc(hidden)]
            #visibility struct #spec #plain(#krate::PhantomData<(#(#types,)*)>);

            #conditions
            impl #parameters #krate::Spec for #spec #arguments #bounds {
                #[allow(long_running_const_eval)]
                const EXPR: #krate::Expr<'static> = #value;
                type Counts = #counts;
                type Age = #krate::New;
            }

            #alias
        }
    }

    /// The parameters without bounds, which an alias does not check.
    fn unbounded(&self) -> Generics {
        let mut generics = self.generics.clone();
        for parameter in &mut generics.params {
            if let GenericParam::Type(parameter) = parameter {
                parameter.bounds.clear();
            }
        }
        generics
    }

    fn alias(&self, target: &TokenStream) -> TokenStream {
        let (Self { attributes, visibility, name, .. }, parameters) = (self, self.unbounded());
        quote!(#(#attributes)* #visibility type #name #parameters = #target;)
    }
}
