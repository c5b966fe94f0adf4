//! Turns the parsed type into a model, reporting every mistake on the way.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Data, DataStruct, DeriveInput, Fields, Member, Meta, Path};

use super::model::{Item, Options, RestoreField, Rule};
use super::words::{ATTRIBUTE, FieldWord, OptionWord};
use crate::common::attrs::{is_packed, named};
use crate::common::errors::{Errors, mistake};
use crate::common::fields::{no_rule, second_rule};
use crate::common::generics::without_self;
use crate::common::input::Input;
use crate::common::list::parse_list;
use crate::common::options::{all_options, crate_path, in_attributes, module, unknown_word};
use crate::common::precedence::without_trailing_plus;
use crate::common::words::Words;

const RULES: &str = "write `#[restore(nested)]` for a pool or another `Restorable`, or `#[restore(clone)]` to copy it\n\
                     or write `#[restore(skip)]` if it should be left alone on purpose";

pub(super) fn item<'a>(input: &'a Input, errors: &mut Errors) -> Item<'a> {
    let user = &input.user;
    let options = options(&user.attrs, errors);
    for attr in named(&input.on_parameters, &[ATTRIBUTE]) {
        errors.add(
            &attr.meta,
            "`#[restore(...)]` belongs on the struct or on a field",
            "move it there",
        );
    }
    let packed = is_packed(&user.attrs);
    let fields = errors.take(named_fields(user)).map(|fields| {
        let fields = fields.iter().enumerate();
        Vec::from_iter(fields.filter_map(|(index, each)| field(user, index, each, packed, errors)))
    });
    Item {
        user,
        options,
        packed,
        has_mistake: errors.count() > 0,
        fields,
    }
}

fn named_fields(input: &DeriveInput) -> syn::Result<&Fields> {
    let fix = match &input.data {
        Data::Struct(DataStruct {
            fields: fields @ Fields::Named(_),
            ..
        }) => return Ok(fields),
        Data::Struct(_) => "name the fields, since the snapshot's fields take their names",
        Data::Enum(_) | Data::Union(_) => {
            "hold it in a struct's field with `#[restore(clone)]`, or implement `Restorable` by hand"
        }
    };
    let problem = "`Restorable` can only be derived for a struct with named fields";
    Err(mistake(&input.ident, problem, fix))
}

fn options(attrs: &[Attribute], errors: &mut Errors) -> Options {
    let mut krate = None;
    let (mut options, fix) = (Options::default(), all_options::<OptionWord>());
    for entry in in_attributes(named(attrs, &[ATTRIBUTE]), &fix, unknown_option, errors) {
        match entry.option {
            OptionWord::Derive => options.derives.extend(traits(entry.list, errors)),
            OptionWord::Attr => options.attrs.extend(attributes(entry.list, errors)),
            OptionWord::Snapshot => options.snapshot = entry.path("name", Ident::parse, errors),
            OptionWord::Crate => krate = entry.path("path", module, errors),
        }
    }
    options.krate = crate_path(krate);
    options
}

fn unknown_option(token: &TokenTree) -> syn::Error {
    let name = token.to_string();
    if FieldWord::named(&name).is_some() {
        let problem = format!("`{name}` is a rule, and belongs on a field");
        return mistake(token, problem, "move it to each field that it is meant for");
    }
    let fix = match name.starts_with(char::is_uppercase) {
        true => format!("to derive it for the snapshot, write `derive({name})`"),
        false => {
            all_options::<OptionWord>()
                + "\nto derive a trait for the snapshot, write `derive(Trait)`"
        }
    };
    unknown_word::<OptionWord>(token, "option", &fix)
}

fn field<'a>(
    user: &DeriveInput,
    index: usize,
    field: &'a syn::Field,
    packed: bool,
    errors: &mut Errors,
) -> Option<RestoreField<'a>> {
    let name = field.ident.as_ref()?;
    let (member, errors_before) = (Member::Named(name.clone()), errors.count());
    let mut rules = Vec::new();
    let (mut snapshot_attrs, mut attr_word) = (Vec::new(), None);
    for entry in in_attributes(
        named(&field.attrs, &[ATTRIBUTE]),
        RULES,
        unknown_rule,
        errors,
    ) {
        match entry.option {
            FieldWord::Nested => rules.push((Some(Rule::Nested), entry.word)),
            FieldWord::Clone => rules.push((Some(Rule::Clone), entry.word)),
            FieldWord::Skip => rules.push((None, entry.word)),
            FieldWord::Attr => {
                snapshot_attrs.extend(attributes(entry.list, errors));
                attr_word = Some(entry.word);
            }
        }
    }

    let rule = match (&rules[..], attr_word) {
        // After a mistake, the rule that seems to be missing may be the one that was meant.
        ([], _) if errors.count() > errors_before => Ok(None),
        ([], _) => {
            let harm = "it would be left out of every save and rollback";
            Err(no_rule(field, &member, "restore", harm, RULES))
        }
        ([_, (_, second), ..], _) => Err(second_rule(second, &member, "remove all but one")),
        ([(None, _)], Some(attr)) => Err(mistake(
            attr,
            format!("`attr` has nowhere to go: the snapshot has no field `{name}`"),
            "remove `attr`, or replace `skip` with `clone` or `nested`",
        )),
        ([(Some(Rule::Nested), word)], _) if packed => Err(mistake(
            word,
            format!("this rule borrows `{name}`, which `#[repr(packed)]` does not allow"),
            "remove `packed`, or use `#[restore(clone)]` or `#[restore(skip)]`",
        )),
        ([(rule, _)], _) => Ok(*rule),
    };
    Some(RestoreField {
        index,
        name,
        vis: &field.vis,
        ty: without_self(user, without_trailing_plus(&field.ty)),
        attrs: &field.attrs,
        rule: errors.take(rule).flatten(),
        snapshot_attrs,
    })
}

fn unknown_rule(token: &TokenTree) -> syn::Error {
    if OptionWord::named(&token.to_string()).is_some() {
        let problem = format!("`{token}` is an option, and belongs on the struct");
        return mistake(token, problem, "move it there, below the derive");
    }
    unknown_word::<FieldWord>(token, "rule", RULES)
}

/// The inside of `derive(...)`.
fn traits(list: TokenStream, errors: &mut Errors) -> Vec<Path> {
    let fix = "name it as in `#[derive(...)]`, without quotes";
    paths(list, Path::parse_mod_style, "expected a trait", fix, errors)
}

/// The inside of `attr(...)`.
fn attributes(list: TokenStream, errors: &mut Errors) -> Vec<Meta> {
    let fix = "write what goes inside `#[...]`, as in `attr(serde(default))`";
    paths(list, Meta::parse, "expected an attribute", fix, errors)
}

/// A list whose entries each begin with a path.
fn paths<T>(
    list: TokenStream,
    parse: fn(ParseStream<'_>) -> syn::Result<T>,
    problem: &str,
    fix: &str,
    errors: &mut Errors,
) -> Vec<T> {
    parse_list(list, errors, |input| {
        match Path::parse_mod_style(&input.fork()) {
            Ok(_) => parse(input),
            Err(_) => Err(mistake(input.parse::<TokenTree>()?, problem, fix)),
        }
    })
}
