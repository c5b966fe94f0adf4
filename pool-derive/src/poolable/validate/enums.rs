//! The two forms of an enum: one `#[reset]` variant, or `keep_variant`.

use syn::{Attribute, DataEnum, DeriveInput, Meta};

use super::rule::Owner;
use super::{fields, refuse_misplaced_options, rules};
use crate::common::attrs::is_attr;
use crate::common::errors::Errors;
use crate::poolable::model::{Body, Enum, Options, Variant};

pub(super) fn body<'a>(
    input: &DeriveInput,
    data: &'a DataEnum,
    options: &Options,
    errors: &mut Errors,
) -> Body<'a> {
    let errors_before = errors.count();
    let marks = marks(data, errors);
    let start = match (&options.keep_variant, &marks[..]) {
        // Until the form is settled, nothing says which fields need rules.
        _ if errors.count() > errors_before => return Body::Refused,
        (None, [(index, _)]) => Some(*index),
        (Some(_), []) => None,
        (None, []) => {
            errors.add(
                &input.ident,
                format!("enum `{}` does not say which variant a life starts in", input.ident),
                "put `#[reset]` on the variant that every life starts in\n\
                 or add `#[poolable(keep_variant)]` to stay in the last life's variant, and reset its fields",
            );
            return Body::Refused;
        }
        (None, [(first, _), (_, second), ..]) => {
            errors.add(
                &second.meta,
                format!("lives already start in `{}`", data.variants[*first].ident),
                "keep `#[reset]` on one variant\n\
                 or remove it from all, and add `#[poolable(keep_variant)]` to stay in the last life's variant",
            );
            return Body::Refused;
        }
        (Some(_), [(_, mark), ..]) => {
            errors.add(
                &mark.meta,
                "lives cannot start in this variant, since `keep_variant` keeps the last life's",
                "remove either this `#[reset]` or `keep_variant`",
            );
            return Body::Refused;
        }
    };
    if let (Some(default), None) = (&options.default, start) {
        errors.add(
            default,
            "`default` does not go with `keep_variant`: no variant is the one to build",
            "remove `default`, and derive or implement `Default`, or give the pool a template or factory",
        );
    }

    let variants = data.variants.iter().enumerate().map(|(index, variant)| {
        refuse_misplaced_options(&variant.attrs, errors);
        let owner = match start {
            None => Owner::KeptVariant,
            Some(start) if start == index => Owner::StartVariant,
            Some(start) => Owner::DroppedVariant {
                start: &data.variants[start].ident,
            },
        };
        Variant {
            name: &variant.ident,
            fields: fields(&variant.fields, Some(variant), owner, errors),
        }
    });
    let variants = variants.collect();
    Body::Enum(Enum { variants, start })
}

/// Each `#[reset]` on a variant, with that variant's index.
fn marks<'a>(data: &'a DataEnum, errors: &mut Errors) -> Vec<(usize, &'a Attribute)> {
    let mut marks = Vec::new();
    for (index, variant) in data.variants.iter().enumerate() {
        for attr in rules(&variant.attrs) {
            match &attr.meta {
                meta if is_attr(attr.path(), "keep") => errors.add(
                    meta,
                    "a variant cannot be kept on its own",
                    "remove this, and put `#[poolable(keep_variant)]` on the enum to keep whichever variant a life ends in",
                ),
                Meta::Path(_) => marks.push((index, attr)),
                meta => errors.add(
                    meta,
                    "on a variant, `#[reset]` takes no arguments",
                    "write `#[reset]` to start every life in this variant, and put the rules on its fields",
                ),
            }
        }
    }
    marks
}
