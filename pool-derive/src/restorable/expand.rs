//! Writes the snapshot and the impl. Nothing here can fail.
//!
//! Users name the snapshot, so it stands outside the block that imports `__pool`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{DeriveInput, Generics, Member, parse_quote};

use super::model::{Item, RestoreField, Rule};
use super::nested;
use crate::common::attrs::allowed_lints;
use crate::common::fields::exhaustive_pattern;
use crate::common::generated_struct::{self, docs, field_docs, visibility};
use crate::common::generics::Subset;
use crate::common::spans::{macro_ident, macro_span};
use crate::common::tokens::{local, receiver, unused_name};

pub(super) fn item(item: &Item<'_>) -> TokenStream {
    let default_name = || generated_struct::name(&item.user.ident, "Snapshot");
    let name = item.options.snapshot.clone().unwrap_or_else(default_name);
    let types = item.saved().map(|(field, _)| field.ty.clone());
    let generics = Subset::named_by(item.user, types.collect());

    let krate = &item.options.krate;
    let mut allowed = allowed_lints(&item.user.attrs);
    allowed.extend(item.saved().map(|(field, _)| allowed_lints(field.attrs)));
    let snapshot = declare(item, &name, &generics, &allowed);
    let restorable = implement(item, &macro_ident(&name), &generics);
    let checks = item
        .saved()
        .filter_map(|(field, _)| nested::check(item, field));
    quote! {
        #(#allowed #checks)*
        #snapshot
        #allowed
        const _: () = {
            use #krate::__private as __pool;
            #restorable
        };
    }
}

fn declare(item: &Item<'_>, name: &Ident, generics: &Subset, allowed: &TokenStream) -> TokenStream {
    let owner = &item.user.ident;
    let summary = format!("The state of a [`{owner}`], for a save or a rollback.");
    let docs = docs(item.user, &summary);
    let (derives, attrs) = (&item.options.derives, &item.options.attrs);
    let derives = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
    let (parameters, predicates) = (&generics.parameters, &generics.predicates);
    let vis = visibility(&item.user.vis);
    let fields = item
        .saved()
        .map(|(field, rule)| declare_field(item, field, rule));
    quote! {
        #docs
        #allowed
        #derives
        #(#[#attrs])*
        #vis struct #name<#(#parameters),*> where #(#predicates,)* { #(#fields,)* }
    }
}

fn declare_field(item: &Item<'_>, field: &RestoreField<'_>, rule: Rule) -> TokenStream {
    let (name, vis, attrs) = (field.name, visibility(field.vis), &field.snapshot_attrs);
    let otherwise = format!("The state of `{name}`.");
    let docs = field_docs(&item.user.ident, field.attrs, &otherwise);
    let ty = match rule {
        Rule::Nested => nested::path(item, field, "Snapshot"),
        Rule::Clone => field.ty.clone(),
    };
    quote!(#docs #(#[#attrs])* #vis #name: #ty)
}

fn implement(item: &Item<'_>, snapshot: &Ident, generics: &Subset) -> TokenStream {
    let (name, arguments) = (macro_ident(&item.user.ident), &generics.arguments);
    let (_, own_arguments, _) = item.user.generics.split_for_impl();
    let on_demand = on_demand(item.user);
    let (parameters, _, bounds) = on_demand.split_for_impl();
    let (this, saved) = (receiver(), local("snapshot"));

    let take = item.saved().map(|(field, rule)| {
        let member = macro_ident(field.name);
        let value = step(item, field, rule, Method::Snapshot);
        quote!(#member: #value)
    });
    let [take_into, prepare, restore, restore_with_hooks] = [
        Method::SnapshotInto,
        Method::PrepareRestore,
        Method::Restore,
        Method::RestoreWithHooks,
    ]
    .map(|method| {
        let steps = item
            .saved()
            .map(|(field, rule)| step(item, field, rule, method));
        TokenStream::from_iter(steps)
    });

    let every_field = every_field(item).map(|pattern| quote!(let #pattern = *#this;));
    // Only reached if the user's scope has a `compile_error!` that swallows ours.
    let refusal = item
        .has_mistake
        .then(|| quote!(__pool::already_reported::<()>();));
    let signature =
        quote!((&mut #this, #saved: &Self::Snapshot) -> __pool::Result<(), __pool::Error>);
    let prepare_all = quote!(__pool::Restorable::prepare_restore(#this, #saved)?;);
    quote! {
        #[automatically_derived]
        impl #parameters __pool::Restorable for #name #own_arguments #bounds {
            type Snapshot = #snapshot<#(#arguments),*>;
            fn snapshot(&#this) -> Self::Snapshot {
                #every_field
                #snapshot { #(#take,)* }
            }
            fn snapshot_into(&#this, #saved: &mut Self::Snapshot) { #take_into }
            fn prepare_restore #signature { #refusal #prepare __pool::Ok(()) }
            fn restore #signature { #prepare_all #restore __pool::Ok(()) }
            fn restore_with_hooks #signature { #prepare_all #restore_with_hooks __pool::Ok(()) }
        }
    }
}

/// Adds the parameter that `pool_core::__private::OnDemand` explains.
fn on_demand(user: &DeriveInput) -> Generics {
    let mut generics = user.generics.clone();
    // Users read it in their rustdoc.
    let name = unused_name("Deferred", &user.to_token_stream());
    generics.params.push(parse_quote!(#name));
    let bound = parse_quote!((): __pool::OnDemand<Parameter = #name>);
    generics.make_where_clause().predicates.push(bound);
    generics
}

#[derive(Clone, Copy)]
enum Method {
    Snapshot,
    SnapshotInto,
    PrepareRestore,
    Restore,
    RestoreWithHooks,
}

/// The field's value in `snapshot`, or its statement in another `method`.
fn step(item: &Item<'_>, field: &RestoreField<'_>, rule: Rule, method: Method) -> TokenStream {
    let (ty, member, saved) = (&field.ty, macro_ident(field.name), local("snapshot"));
    let span = macro_span(field.name.span());
    let own = quote_spanned!(span=> self.#member);
    let copy = quote_spanned!(span=> #saved.#member);

    let nested = |name, arguments| nested::call(item, field, name, arguments);
    let restore_nested = |name| {
        let result = nested(name, quote!(&mut #own, &#copy));
        quote!(#result?;)
    };
    let clone = quote!(<#ty as __pool::CloneField>);
    // A packed field cannot be borrowed, so it is copied out and assigned.
    let (original, put_back) = if item.packed {
        (quote!({ #own }), quote!(#own = #clone::copy(&#copy);))
    } else {
        (own.clone(), quote!(#clone::copy_from(&mut #own, &#copy);))
    };
    match (rule, method) {
        (Rule::Nested, Method::Snapshot) => nested("snapshot", quote!(&#own)),
        (Rule::Nested, Method::SnapshotInto) => {
            let call = nested("snapshot_into", quote!(&#own, &mut #copy));
            quote!(#call;)
        }
        (Rule::Nested, Method::PrepareRestore) => restore_nested("prepare_restore"),
        (Rule::Nested, Method::Restore) => restore_nested("restore"),
        (Rule::Nested, Method::RestoreWithHooks) => restore_nested("restore_with_hooks"),
        (Rule::Clone, Method::Snapshot) => quote!(#clone::copy(&#original)),
        (Rule::Clone, Method::SnapshotInto) => quote!(#clone::copy_from(&mut #copy, &#original);),
        (Rule::Clone, Method::PrepareRestore) => TokenStream::new(),
        (Rule::Clone, Method::Restore | Method::RestoreWithHooks) => put_back,
    }
}

fn every_field(item: &Item<'_>) -> Option<TokenStream> {
    let members = item
        .fields
        .as_ref()?
        .iter()
        .map(|field| Member::Named(field.name.clone()));
    Some(exhaustive_pattern(&item.user.ident, members))
}
