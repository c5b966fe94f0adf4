//! The code for one field's rule.
//!
//! A call spelt `<Type as Rule>::method` puts a missing trait's error on the user's type, in the
//! words of that rule, and mentions nothing of ours.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Member};

use super::place::{assign, member, path, place, probe, span, under_allowed_lints};
use super::start::is_probed;
use super::{bytes, clear};
use crate::common::spans::{ends, macro_span};
use crate::common::tokens::{contains, is_punct, is_word, local};
use crate::poolable::bounds::{Trait, is_generic, needs};
use crate::poolable::model::{Item, ResetField, Rule};
use crate::poolable::spelt::{as_nested, is_plain_data, tuple_parts};
use crate::poolable::words;

/// The field's statements in `reset`.
pub(super) fn reset(item: &Item<'_>, field: &ResetField<'_>) -> TokenStream {
    let (ty, place) = (&field.ty, place(field));
    let code = match &field.rule {
        Rule::Keep | Rule::Dropped => TokenStream::new(),
        // Only reached if the user's scope has a `compile_error!` that swallows ours.
        Rule::Refused => quote!(__pool::already_reported::<()>();),
        Rule::Value(value) | Rule::Computed(value) => assign(field, rule_value(item, field, value)),
        Rule::Plain => plain(item, field),
        Rule::Text(text) if item.is_packed() => {
            assign(field, quote!(<#ty as __pool::TextRule>::from_text(#text)))
        }
        Rule::Text(text) => quote!(<#ty as __pool::TextRule>::set_text(&mut #place, #text);),
        Rule::Template => {
            let check = (!is_plain_data(ty)).then(|| probe(ty, "forbid_sharing", quote!()));
            let (check, reset) = (check.into_iter(), with_template(item, field, &place));
            quote!(#(#check;)* #reset)
        }
        Rule::Nested { max_bytes } => {
            let check = field.required.is_none().then(|| forbid_arguments(field));
            let reset = with_template(item, field, &place);
            let limit = max_bytes
                .as_ref()
                .map(|max| bytes::limit(field, max, &reset));
            quote!(#check #reset #limit)
        }
        Rule::With(function) => call(function, &place),
        Rule::Clear { word, limit } => clear::reset(field, word, limit.as_ref()),
    };
    under_allowed_lints(field, code)
}

/// Plain `#[reset]`, and `required` between lives.
fn plain(item: &Item<'_>, field: &ResetField<'_>) -> TokenStream {
    let (ty, place) = (&field.ty, place(field));
    // A `required` tuple passes, since each life gets the value that its spawn gave.
    let parts = match field.required {
        Some(_) => Vec::new(),
        None => tuple_parts(ty),
    };
    let check = |part| probe(part, "forbid_rules_in_tuple", quote!());
    let (checks, reset) = (
        parts.into_iter().map(check),
        probe(ty, "plain_reset", quote!()),
    );
    // A packed field cannot be borrowed, so it is replaced. The reset only checks its type.
    let reset = if item.is_packed() {
        let replace = assign(field, probe(ty, "checked_default", quote!()));
        quote!(let _ = #reset; #replace)
    } else {
        quote!(#reset(&mut #place);)
    };
    quote!(#(#checks;)* #reset)
}

/// The field's value in a new object, for which its rule runs once.
///
/// `in_reset` is for a variant that a reset builds, where the template is at hand.
pub(super) fn initialize(item: &Item<'_>, field: &ResetField<'_>, in_reset: bool) -> TokenStream {
    let (ty, start) = (&field.ty, starting_value(item, field));
    let local = local("field").into_token_stream();
    let then = |rule: TokenStream| quote!({ let mut #local = #start; #rule #local });
    match &field.rule {
        Rule::Refused | Rule::Dropped => quote!(__pool::already_reported()),
        Rule::Value(value) | Rule::Computed(value) => rule_value(item, field, value),
        Rule::Text(text) => quote!(<#ty as __pool::TextRule>::from_text(#text)),
        Rule::Template | Rule::Nested { .. } if in_reset => {
            then(with_template(item, field, &local))
        }
        Rule::Keep | Rule::Plain | Rule::Template => start,
        Rule::Nested { .. } => {
            let reset = reset_as_new(item, field, &local);
            then(quote!(#reset;))
        }
        Rule::With(function) => then(call(function, &local)),
        Rule::Clear { word, .. } => then(clear::call(word, &local)),
    }
}

/// The default of the field's type.
fn starting_value(item: &Item<'_>, field: &ResetField<'_>) -> TokenStream {
    let ty = &field.ty;
    if needs(&field.rule).contains(&Trait::Default) && !is_generic(item, ty) {
        // `reset` already reports a missing `Default` on this field.
        probe(ty, "checked_default", quote!())
    } else {
        quote!(<#ty as __pool::StartDefault>::value())
    }
}

/// A value may stand elsewhere than in an assignment: where the type is built from its rules, and
/// where a starting value is compared. Giving it the same setting in each makes a type error the same
/// in each, and rustc shows it once.
pub(super) fn rule_value(item: &Item<'_>, field: &ResetField<'_>, value: &Expr) -> TokenStream {
    let (ty, local) = (&field.ty, local("field"));
    let builds = item.options.default.is_some() || item.start_variant().is_some();
    let is_repeated = builds || is_probed(field, value);
    let value = with_word_in_scope(contained(value, ty));
    if is_repeated {
        quote_spanned!(local.span()=> { let #local: #ty = #value; #local })
    } else {
        value
    }
}

/// `Clear` is a value, if the user has one of that name. If not, this makes rustc suggest `clear`.
fn with_word_in_scope(value: TokenStream) -> TokenStream {
    let mut tokens = value.clone().into_iter();
    let (Some(TokenTree::Ident(name)), None) = (tokens.next(), tokens.next()) else {
        return value;
    };
    match words::miscased(&name) {
        Some(word) => {
            let word = Ident::new(word, Span::call_site());
            quote!({ const fn #word() {} #value })
        }
        None => value,
    }
}

/// Resets a `template` or `nested` field, from the template's same field if there is one.
fn with_template(item: &Item<'_>, field: &ResetField<'_>, place: &TokenStream) -> TokenStream {
    let (ty, member, template) = (&field.ty, member(field), local("template"));
    let is_nested = matches!(field.rule, Rule::Nested { .. });
    let rule = if is_nested {
        as_nested(ty)
    } else {
        quote!(<#ty as __pool::TemplateRule>)
    };
    // A start variant must come out the same whether it is reset in place or built.
    let otherwise = if is_nested && item.start_variant().is_some() {
        reset_as_new(item, field, place)
    } else {
        quote!(#rule::reset(&mut #place))
    };
    match field.variant {
        None => quote! {
            match #template {
                __pool::Some(#template) => #rule::reset_from(&mut #place, &#template.#member),
                __pool::None => #otherwise,
            }
        },
        Some(_) => {
            let variant = path(field.variant);
            quote! {
                match #template {
                    __pool::Some(#variant { #member: #template, .. }) => #rule::reset_from(&mut #place, #template),
                    _ => #otherwise,
                }
            }
        }
    }
}

/// Resets a nested field as a pool of its defaults would, which keeps its `template` fields.
fn reset_as_new(item: &Item<'_>, field: &ResetField<'_>, place: &TokenStream) -> TokenStream {
    let (nested, start) = (as_nested(&field.ty), starting_value(item, field));
    quote!(#nested::reset_as_new(&mut #place, || #start))
}

/// Stops the build if plain `nested` would begin a life without its arguments.
fn forbid_arguments(field: &ResetField<'_>) -> TokenStream {
    let (nested, name) = (as_nested(&field.ty), field.member.to_token_stream());
    let fix = match (field.variant, &field.member) {
        (None, Member::Named(_)) => "write `#[reset(required, nested)]`",
        _ => "move it to a struct's named field with `#[reset(required, nested)]`",
    };
    let message = format!(
        "field `{name}` holds a type with `#[reset(required)]` fields, which plain `nested` would leave unset; \
         {fix}, or hold the objects in a `PoolVec`, whose `push_from` takes their arguments"
    );
    quote_spanned! {span(field)=>
        const { __pool::assert!(!#nested::NEEDS_ARGS, #message) };
    }
}

/// The result must be `()`: a function that returns the new value has reset nothing.
fn call(function: &Expr, place: &TokenStream) -> TokenStream {
    let span = macro_span(ends(function).0);
    match function {
        // A direct call lets `&mut Vec<u8>` coerce to `&mut [u8]`.
        Expr::Path(_) => call_path(function, &quote!(&mut #place), None),
        // The helper tells a closure the type of its parameter.
        Expr::Closure(_) => quote_spanned!(span=> __pool::with(&mut #place, #function);),
        _ => {
            let function = contained(function, quote!(_));
            quote_spanned!(span=> __pool::with(&mut #place, #function);)
        }
    }
}

/// Calls a hook or a `with` function.
///
/// For a wrong signature rustc suggests changes to the call, which make no sense in an attribute.
/// It drops those that fall on the derive, so only the callee and the result are located at `path`.
///
/// The branch with `never_run` keeps a function that returns `!` from making code unreachable.
pub(super) fn call_path(
    path: &Expr,
    argument: &TokenStream,
    never_run: Option<TokenStream>,
) -> TokenStream {
    let span = macro_span(ends(path).0);
    let (function, result) = (quote_spanned!(span=> &#path), Ident::new("__result", span));
    quote!({
        let #result = __pool::returns(if true {
            (#function)(#argument)
        } else {
            #never_run
            __pool::already_reported()
        });
        let _: __pool::Returns<()> = #result;
    })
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
