//! Turns the parsed type into a model, reporting every mistake on the way.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Attribute, Data, DataStruct, DeriveInput, Expr, Fields, Member};

use super::model::{Item, Options, RestoreField, Rule};
use super::parse::{Entry, attributes, entries, traits};
use super::words::{ATTRIBUTE, FieldWord, OptionWord};
use crate::common::arguments::Argument;
use crate::common::attrs::{is_packed, named};
use crate::common::errors::{Errors, mistake};
use crate::common::fields::{no_rule, second_rule};
use crate::common::generics::{UserType, without_attributes, without_self};
use crate::common::options::{self, all_options, known_option};
use crate::common::precedence::without_trailing_plus;
use crate::common::spelling::{as_written, closest, suggest};
use crate::common::words::Words;

const RULES: &str = "write `#[restore(nested)]` for a pool or another `Restorable`, or `#[restore(clone)]` to copy it\n\
                     or write `#[restore(skip)]` if it should be left alone on purpose";

pub(super) fn item<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Item<'a> {
    let options = options(&input.attrs, errors);
    let (generics, on_parameters) = without_attributes(&input.generics);
    for attr in named(&on_parameters, &[ATTRIBUTE]) {
        errors.add(
            &attr.meta,
            "`#[restore(...)]` belongs on the struct or on a field",
            "move it there",
        );
    }
    let packed = is_packed(&input.attrs);
    let user = UserType {
        name: &input.ident,
        generics: &generics,
    };
    let fields = errors.take(named_fields(input)).map(|fields| {
        let fields = fields.iter().enumerate();
        Vec::from_iter(fields.filter_map(|(index, each)| field(user, index, each, packed, errors)))
    });
    Item {
        name: &input.ident,
        vis: &input.vis,
        generics,
        attrs: &input.attrs,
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
    let (mut options, mut seen) = (Options::default(), Vec::new());
    for entry in entries(attrs, &all_options::<OptionWord>(), errors) {
        let outcome = set_option(&mut options, entry, &mut seen, errors);
        errors.take(outcome);
    }
    options
}

fn set_option(
    options: &mut Options,
    entry: Entry,
    seen: &mut Vec<OptionWord>,
    errors: &mut Errors,
) -> syn::Result<()> {
    if let Some(word) = misplaced::<FieldWord, OptionWord>(&entry) {
        let problem = format!("`{word}` is a rule, and belongs on a field");
        return Err(mistake(
            word,
            problem,
            "move it to each field that it is meant for",
        ));
    }
    match entry {
        // These may be repeated, as under a `cfg_attr`.
        Entry::List(word, list) => match known_option(&word)? {
            OptionWord::Derive => options.derives.extend(traits(list, errors)),
            OptionWord::Attr => options.attrs.extend(attributes(list, errors)),
            option @ (OptionWord::Snapshot | OptionWord::Crate) => {
                return Err(wrong_form(&word, option));
            }
        },
        Entry::Other(Argument::Value(Expr::Path(name)))
            if closest(&as_written(&name), OptionWord::NAMES).is_none() =>
        {
            let fix = format!(
                "to derive it for the snapshot, write `derive({})`",
                as_written(&name)
            );
            return Err(mistake(name, "expected an option", fix));
        }
        Entry::Other(argument) => {
            let entry = options::entry(argument, seen)?;
            match entry.option {
                OptionWord::Snapshot => options.snapshot = Some(entry.name()?),
                OptionWord::Crate => options.krate = Some(entry.module()?),
                OptionWord::Derive | OptionWord::Attr => {
                    return Err(wrong_form(&entry.word, entry.option));
                }
            }
        }
    }
    Ok(())
}

fn field<'a>(
    user: UserType<'_>,
    index: usize,
    field: &'a syn::Field,
    packed: bool,
    errors: &mut Errors,
) -> Option<RestoreField<'a>> {
    let name = field.ident.as_ref()?;
    let (member, errors_before) = (Member::Named(name.clone()), errors.count());
    // Each rule, with the word that gave it. A misspelt one counts, so that the uses of the
    // snapshot's field add no errors of their own.
    let mut rules = Vec::new();
    let (mut snapshot_attrs, mut attr_word) = (Vec::new(), None);
    for entry in entries(&field.attrs, RULES, errors) {
        let is_right = errors.take(check_on_field(&entry)).is_some();
        let Some(word) = entry.word().cloned() else {
            continue;
        };
        match (
            closest(&word.to_string(), FieldWord::NAMES).and_then(FieldWord::named),
            entry,
        ) {
            (Some(FieldWord::Nested), _) => rules.push((Some(Rule::Nested), word)),
            (Some(FieldWord::Clone), _) => rules.push((Some(Rule::Clone), word)),
            (Some(FieldWord::Skip), _) => rules.push((None, word)),
            (Some(FieldWord::Attr), Entry::List(_, list)) if is_right => {
                snapshot_attrs.extend(attributes(list, errors));
                attr_word = Some(word);
            }
            (Some(FieldWord::Attr) | None, _) => {}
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

fn check_on_field(entry: &Entry) -> syn::Result<()> {
    if let Some(word) = misplaced::<OptionWord, FieldWord>(entry) {
        let problem = format!("`{word}` is an option, and belongs on the struct");
        return Err(mistake(word, problem, "move it there, below the derive"));
    }
    let (word, is_list, is_bare) = match entry {
        Entry::List(word, _) => (word, true, false),
        Entry::Other(Argument::Named(word, value)) => (word, false, value.is_none()),
        Entry::Other(Argument::Value(value)) => {
            let text = value.to_token_stream().to_string();
            let fix = suggest(text.trim_matches('"'), FieldWord::NAMES, RULES);
            return Err(mistake(value, "expected a rule", fix));
        }
    };
    let name = word.to_string();
    match FieldWord::named(&name) {
        Some(FieldWord::Attr) if is_list => Ok(()),
        Some(FieldWord::Nested | FieldWord::Clone | FieldWord::Skip) if is_bare => Ok(()),
        Some(known) => Err(wrong_form(word, known)),
        None => {
            let fix = suggest(&name, FieldWord::NAMES, RULES);
            Err(mistake(word, format!("unknown rule `{name}`"), fix))
        }
    }
}

/// The entry's word, if it is one of `Theirs` and not of `Ours`.
fn misplaced<Theirs: Words, Ours: Words>(entry: &Entry) -> Option<&Ident> {
    let is_in = |word: &Ident, names: &[&str]| names.iter().any(|name| word == name);
    (entry.word()).filter(|word| is_in(word, Theirs::NAMES) && !is_in(word, Ours::NAMES))
}

fn wrong_form(word: &Ident, meant: impl Words) -> syn::Error {
    let takes = match meant.value() {
        None => "no value",
        Some(list) if list.starts_with('(') => "a list in parentheses",
        Some(_) => "its value after `=`",
    };
    mistake(
        word,
        format!("`{word}` takes {takes}"),
        format!("write `{}`", meant.example()),
    )
}
