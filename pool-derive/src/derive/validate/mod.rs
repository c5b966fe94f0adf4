//! Turns the parsed type into a model, reporting every mistake on the way.

mod options;
mod rule;

use quote::ToTokens;
use syn::{Attribute, Data, DeriveInput, GenericParam, Generics};

pub(super) use self::options::options;
use super::model::{Field, Item};
use crate::common::attrs::is_attr;
use crate::common::errors::Errors;
use crate::common::precedence::without_trailing_plus;
use crate::common::tokens::{contains, is_word};

pub(super) fn item<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Item<'a> {
    refuse_misplaced_rules(&input.attrs, errors);
    let options = options(&input.attrs, errors);
    let generics = bare_generics(&input.generics, errors);
    let packed = input.attrs.iter().any(|attr| {
        is_attr(attr.path(), "repr") && contains(attr, &|token| is_word(token, "packed"))
    });
    let fields = match &input.data {
        Data::Struct(data) => {
            let fields = data.fields.iter().zip(data.fields.members());
            let fields = fields.map(|(field, member)| {
                refuse_misplaced_options(&field.attrs, errors);
                let rule = rule::rule(field, &member, packed, errors);
                Field {
                    member,
                    ty: without_trailing_plus(&field.ty),
                    attrs: &field.attrs,
                    rule,
                }
            });
            Some(fields.collect())
        }
        Data::Enum(data) => {
            refuse_kind(data.enum_token, "an enum", input, errors);
            None
        }
        Data::Union(data) => {
            refuse_kind(data.union_token, "a union", input, errors);
            None
        }
    };
    Item {
        name: &input.ident,
        generics,
        attrs: &input.attrs,
        options,
        packed,
        fields,
    }
}

/// The parameters without their attributes, which would mean nothing on an impl.
fn bare_generics(generics: &Generics, errors: &mut Errors) -> Generics {
    let mut generics = generics.clone();
    for parameter in &mut generics.params {
        let attrs = std::mem::take(match parameter {
            GenericParam::Lifetime(parameter) => &mut parameter.attrs,
            GenericParam::Type(parameter) => &mut parameter.attrs,
            GenericParam::Const(parameter) => &mut parameter.attrs,
        });
        refuse_misplaced_rules(&attrs, errors);
        refuse_misplaced_options(&attrs, errors);
    }
    generics
}

fn refuse_kind(keyword: impl ToTokens, kind: &str, input: &DeriveInput, errors: &mut Errors) {
    errors.add(
        keyword,
        format!("`Poolable` cannot be derived for {kind}: it has no fixed set of fields to reset"),
        format!(
            "derive it on the struct that holds the `{}`, and give that field a rule such as `#[reset(VALUE)]`",
            input.ident
        ),
    );
}

fn is_rule(attr: &Attribute) -> bool {
    is_attr(attr.path(), "reset") || is_attr(attr.path(), "keep")
}

fn refuse_misplaced_rules(attrs: &[Attribute], errors: &mut Errors) {
    for attr in attrs.iter().filter(|attr| is_rule(attr)) {
        errors.add(
            &attr.meta,
            "a rule belongs on a field",
            "move it to each field that it is meant for",
        );
    }
}

fn refuse_misplaced_options(attrs: &[Attribute], errors: &mut Errors) {
    for attr in attrs.iter().filter(|attr| is_attr(attr.path(), "poolable")) {
        errors.add(
            &attr.meta,
            "`#[poolable(...)]` belongs on the struct",
            "move it above the struct; a field takes `#[reset]`, `#[reset(...)]` or `#[keep]`",
        );
    }
}
