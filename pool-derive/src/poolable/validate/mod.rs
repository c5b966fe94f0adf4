//! Turns the parsed type into a model, reporting every mistake on the way.

mod calls;
mod enums;
mod list;
mod options;
mod rule;
mod serde;
mod value;

use syn::{Attribute, Data, DataStruct, DeriveInput, Fields, Variant};

pub(super) use self::options::options;
use self::rule::Owner;
use super::model::{Body, Item, Options, ResetField, Rule, Struct};
use super::words::AttributeWord;
use crate::common::attrs::{allowed_lints, is_packed, named};
use crate::common::errors::Errors;
use crate::common::input::Input;
use crate::common::precedence::without_trailing_plus;
use crate::common::words::Words;

pub(super) fn item<'a>(read: &'a Input, errors: &mut Errors) -> Item<'a> {
    let input = &read.user;
    refuse_misplaced_rules(&input.attrs, errors);
    let options = options(&input.attrs, errors);
    refuse_misplaced_rules(&read.on_parameters, errors);
    refuse_misplaced_options(&read.on_parameters, errors);
    let body = match &input.data {
        Data::Struct(data) => struct_body(input, data, &options, errors),
        Data::Enum(data) => enums::body(input, data, &options, errors),
        Data::Union(data) => {
            errors.add(
                data.union_token,
                "`Poolable` cannot be derived for a union: it has no fixed set of fields to reset",
                format!(
                    "derive it on the struct that holds the `{}`, and give that field a rule such as `#[reset(VALUE)]`",
                    input.ident
                ),
            );
            Body::Refused
        }
    };
    let mut item = Item {
        user: input,
        options,
        body,
    };
    check_args_name(&item, errors);
    serde::check(&mut item, errors);
    item
}

fn struct_body<'a>(
    input: &DeriveInput,
    data: &'a DataStruct,
    options: &Options,
    errors: &mut Errors,
) -> Body<'a> {
    if let Some(word) = &options.keep_variant {
        errors.add(
            word,
            "`keep_variant` is for enums, and this is a struct",
            "remove it; a field that should survive takes `#[keep]`",
        );
    }
    let packed = is_packed(&input.attrs);
    let fields = fields(&data.fields, None, Owner::Struct { packed }, errors);
    Body::Struct(Struct { fields, packed })
}

fn fields<'a>(
    fields: &'a Fields,
    variant: Option<&'a Variant>,
    owner: Owner<'_>,
    errors: &mut Errors,
) -> Vec<ResetField<'a>> {
    let members = fields.iter().zip(fields.members()).enumerate();
    let fields = members.map(|(index, (field, member))| {
        refuse_misplaced_options(&field.attrs, errors);
        let (rule, required) = rule::rule(field, &member, owner, errors);
        let mut allowed = allowed_lints(variant.map_or(&[], |variant| &variant.attrs));
        allowed.extend(allowed_lints(&field.attrs));
        ResetField {
            variant: variant.map(|variant| &variant.ident),
            index,
            member,
            ty: without_trailing_plus(&field.ty),
            attrs: &field.attrs,
            allowed,
            rule,
            required,
            skipped: None,
        }
    });
    fields.collect()
}

fn check_args_name(item: &Item<'_>, errors: &mut Errors) {
    // A refused rule may have been meant as `required`.
    let may_need_args =
        |field: &ResetField<'_>| field.required.is_some() || matches!(field.rule, Rule::Refused);
    match &item.options.args {
        Some(name) if !item.fields().any(may_need_args) => errors.add(
            name,
            format!(
                "`{}` has no `#[reset(required)]` field, so there are no arguments to name",
                item.user.ident
            ),
            "remove `args`, or put `#[reset(required)]` on the fields that each life must be given",
        ),
        _ => {}
    }
}

fn rules(attrs: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    named(attrs, AttributeWord::NAMES)
}

fn refuse_misplaced_rules(attrs: &[Attribute], errors: &mut Errors) {
    for attr in rules(attrs) {
        errors.add(
            &attr.meta,
            "a rule belongs on a field",
            "move it to each field that it is meant for",
        );
    }
}

fn refuse_misplaced_options(attrs: &[Attribute], errors: &mut Errors) {
    for attr in named(attrs, &["poolable"]) {
        errors.add(
            &attr.meta,
            "`#[poolable(...)]` belongs on the type",
            "move it above the struct or enum; a field takes `#[reset]`, `#[reset(...)]` or `#[keep]`",
        );
    }
}
