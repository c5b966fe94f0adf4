//! The code for one field's rule.
//!
//! A call spelt `<Type as Rule>::method` puts a missing trait's error on the user's type, in the
//! words of that rule, and mentions nothing of ours.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Index, Member, Type};

use super::template;
use crate::common::attrs::allowed_lints;
use crate::common::tokens::{contains, ends, generated, generated_at, is_punct, is_word};
use crate::derive::bounds::{Trait, is_generic, needs};
use crate::derive::model::{Field, Item, Rule};

/// The field's statement in `reset`.
pub(super) fn reset(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let (ty, place) = (&field.ty, place(field));
    let code = match &field.rule {
        Rule::Keep => return TokenStream::new(),
        // Only reached if the user's scope has a `compile_error!` that swallows ours.
        Rule::Refused => quote!(__pool::already_reported::<()>();),
        Rule::Value(value) => assign(field, typed_value(item, value, ty)),
        // A packed field cannot be borrowed, so it is replaced.
        Rule::Plain if item.packed => assign(field, probe(ty, "plain_default")),
        Rule::Text(text) if item.packed => {
            assign(field, quote!(<#ty as __pool::TextRule>::from_text(#text)))
        }
        Rule::Plain => {
            let reset = probe(ty, "plain_reset");
            quote!(#reset(&mut #place);)
        }
        Rule::Text(text) => quote!(<#ty as __pool::TextRule>::set_text(&mut #place, #text);),
        Rule::Template => with_template(field, quote!(TemplateRule)),
        Rule::Nested => with_template(field, quote!(NestedRule)),
        Rule::With(function) => call(function, &place),
        Rule::Clear {
            word,
            max_capacity: None,
        } => clear(word, &place),
        Rule::Clear {
            word,
            max_capacity: Some(limit),
        } => {
            let capacity = Ident::new("capacity", word.span());
            let replace = assign(
                field,
                quote!(<#ty as __pool::MaxCapacityRule>::unallocated()),
            );
            let clear = clear(word, &place);
            quote_spanned! {generated_at(word.span())=>
                if __pool::exceeds((&#place).#capacity(), const { (#limit) }) { #replace } else { #clear }
            }
        }
    };
    under_allowed_lints(field, code)
}

/// `name: value` in `default`. Each rule runs once, in declaration order.
pub(super) fn initialize(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let ty = &field.ty;
    let start = if needs(&field.rule).contains(&Trait::Default) && !is_generic(item, ty) {
        // `reset` already reports a missing `Default` on this field.
        probe(ty, "checked_default")
    } else {
        quote!(<#ty as __pool::DefaultOption>::starting_value())
    };
    let local = quote_spanned!(Span::mixed_site()=> __field);
    let then = |rule: TokenStream| quote!({ let mut #local = #start; #rule #local });
    let value = match &field.rule {
        Rule::Refused => quote!(__pool::already_reported()),
        Rule::Value(value) => typed_value(item, value, ty),
        Rule::Text(text) => quote!(<#ty as __pool::TextRule>::from_text(#text)),
        Rule::Keep | Rule::Plain | Rule::Template => start,
        Rule::Nested => then(quote!(<#ty as __pool::NestedRule>::reset(&mut #local);)),
        Rule::With(function) => then(call(function, &local)),
        Rule::Clear { word, .. } => then(clear(word, &local)),
    };
    let (allowed, member) = (allowed_lints(field.attrs), member(field));
    quote!(#allowed #member: #value)
}

/// Runs the hook `name` of a nested field.
pub(super) fn forward_hook(field: &Field<'_>, name: &TokenStream) -> TokenStream {
    let (ty, place) = (&field.ty, place(field));
    under_allowed_lints(
        field,
        quote!(<#ty as __pool::NestedRule>::#name(&mut #place);),
    )
}

/// Calls the `method` that suits the type. See `Field` in `pool_core::__private`.
fn probe(ty: &Type, method: &str) -> TokenStream {
    let span = ends(ty).0;
    let method = Ident::new(method, span);
    quote_spanned!(span=> __pool::Field::<#ty>::#method())
}

/// With the `default` option a value stands in two places. Giving it the same setting in both
/// makes a type error the same in both, and rustc shows it once.
fn typed_value(item: &Item<'_>, value: &Expr, ty: &Type) -> TokenStream {
    let value = contained(value, ty);
    if item.options.default {
        quote_spanned!(Span::mixed_site()=> { let __field: #ty = #value; __field })
    } else {
        value
    }
}

fn under_allowed_lints(field: &Field<'_>, code: TokenStream) -> TokenStream {
    let allowed = allowed_lints(field.attrs);
    if allowed.is_empty() {
        code
    } else {
        quote!(#allowed { #code })
    }
}

pub(super) fn member(field: &Field<'_>) -> Member {
    match &field.member {
        Member::Named(name) => Member::Named(generated(name)),
        Member::Unnamed(index) => Member::Unnamed(Index {
            index: index.index,
            span: generated_at(location(field)),
        }),
    }
}

fn location(field: &Field<'_>) -> Span {
    match &field.member {
        Member::Named(name) => name.span(),
        Member::Unnamed(_) => ends(&field.ty).0,
    }
}

/// `self.field`, which errors show at the field's declaration.
fn place(field: &Field<'_>) -> TokenStream {
    let member = member(field);
    quote_spanned!(generated_at(location(field))=> self.#member)
}

fn assign(field: &Field<'_>, value: TokenStream) -> TokenStream {
    let place = place(field);
    quote_spanned!(generated_at(location(field))=> #place = #value;)
}

fn with_template(field: &Field<'_>, rule: TokenStream) -> TokenStream {
    let (ty, place, member, template) = (&field.ty, place(field), member(field), template());
    quote! {
        match #template {
            __pool::Some(#template) => <#ty as __pool::#rule>::reset_from(&mut #place, &#template.#member),
            __pool::None => <#ty as __pool::#rule>::reset(&mut #place),
        }
    }
}

/// The explicit `&mut` lets the type's own `clear` outrank an imported trait's `clear(&self)`.
/// The result must be `()`: a `clear` that returns an empty copy has emptied nothing.
fn clear(word: &Ident, place: &TokenStream) -> TokenStream {
    quote_spanned!(generated_at(word.span())=> let _: () = (&mut #place).#word();)
}

/// The result must be `()`: a function that returns the new value has reset nothing.
fn call(function: &Expr, place: &TokenStream) -> TokenStream {
    let span = generated_at(ends(function).0);
    match function {
        // A direct call lets `&mut Vec<u8>` coerce to `&mut [u8]`.
        Expr::Path(_) => quote_spanned!(span=> let _: () = #function(&mut #place);),
        // The helper tells a closure the type of its parameter.
        Expr::Closure(_) => quote_spanned!(span=> __pool::with(&mut #place, #function);),
        _ => {
            let function = contained(function, quote!(_));
            quote_spanned!(span=> __pool::with(&mut #place, #function);)
        }
    }
}

/// `value`, in a closure if it might `return` and so skip the rules after it.
fn contained(value: &Expr, ty: impl ToTokens) -> TokenStream {
    // A macro, called with `!` or applied with `#`, may expand to `return`.
    let may_return = |token: &TokenTree| {
        is_word(token, "return") || is_punct(token, '!') || is_punct(token, '#')
    };
    if contains(value, &may_return) {
        quote!(__pool::evaluate::<#ty>(|| #value))
    } else {
        value.to_token_stream()
    }
}
