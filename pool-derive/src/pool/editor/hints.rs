//! Hints for a pool's head and options. `common::hints` explains them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Attribute;
use syn::parse::Parser;

use super::Outline;
use crate::common::attrs::conditions;
use crate::common::hints::{self, Entry, all, entries, unused};
use crate::common::words::Words;
use crate::pool::words::{Choices, FormWord, GROWTH, OVERFLOW, OptionWord};

/// A block, which exists if the pool does.
pub(in crate::pool) fn hints(pool: &Outline) -> TokenStream {
    // A name with nothing after it may be the start of `thread_local`.
    let unfinished = pool.name.as_ref().filter(|_| pool.object.is_none());
    let form = pool.thread_local.as_ref().or(unfinished);
    let form = form.map(|word| hints::word("forms", &all::<FormWord>(), Some(word)));
    let object = pool.object.iter();

    let entries = pool.options.clone().map(|tokens| entries(tokens, ':'));
    let entries = entries.unwrap_or_default();
    let krate = entries.iter().find(|entry| entry.is(OptionWord::Crate));
    let krate = krate.and_then(|entry| entry.value.clone());
    let krate = krate.unwrap_or(quote!(::pool_core));
    let options = entries.iter().enumerate().map(|(index, entry)| {
        let words = unused(all::<OptionWord>(), &entries, index);
        let word = hints::word("options", &words, entry.word.as_ref());
        let value = value(pool, entry, &krate);
        quote!(#word #value)
    });

    let attrs = Attribute::parse_outer.parse2(pool.attrs.clone());
    let conditions = conditions(&attrs.unwrap_or_default());
    quote!(#conditions { #form #({ let _: &(#object); };)* #(#options)* };)
}

fn value(pool: &Outline, entry: &Entry, krate: &TokenStream) -> Option<TokenStream> {
    let (value, object) = (entry.value.as_ref()?, &pool.object);
    let option = OptionWord::named(&entry.word.as_ref()?.to_string())?;
    let ident = |name| Ident::new(name, Span::call_site());
    let set = || {
        let setter = ident(option.name());
        quote!(let _ = #krate::Policy::new().#setter(#value);)
    };
    let choose = |choices: Choices| {
        let (owner, set) = (ident(choices.owner), set());
        let variants = choices.variants.iter().copied().map(ident);
        quote!(use #krate::{#owner, #owner::{#(#variants),*}}; #set)
    };
    let code = match option {
        OptionWord::Prewarm | OptionWord::Max | OptionWord::MaxIdle | OptionWord::MaxIdleBytes => {
            set()
        }
        OptionWord::Ordered | OptionWord::StableId => set(),
        OptionWord::Growth => choose(GROWTH),
        OptionWord::Overflow => choose(OVERFLOW),
        OptionWord::Template => quote!(let _: #object = #value;),
        OptionWord::Factory => quote!(let _: &dyn ::core::ops::Fn() -> (#object) = &(#value);),
        OptionWord::Name => quote!(let _ = #value;),
        OptionWord::Crate => return None,
    };
    Some(quote!({ #code };))
}
