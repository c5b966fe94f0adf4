//! The inside of `#[reset(...)]`: one rule and its modifiers, in any order.

use proc_macro2::Ident;
use syn::{Expr, MetaList};

use super::value;
use crate::common::errors::{Errors, given_twice, mistake};
use crate::common::spelling::{as_written, closest, listed, suggest};
use crate::common::words::Words;
use crate::poolable::arguments::{Argument, arguments};
use crate::poolable::model::{Limit, Required, Rule};
use crate::poolable::words::{self, Modifier, RuleWord};

pub(super) fn rule(list: &MetaList, errors: &mut Errors) -> (Rule, Option<Required>) {
    let errors_before = errors.count();
    if list.tokens.is_empty() {
        errors.add(
            list,
            "this rule is empty",
            "write `#[reset]` for the default, or put a value in the parentheses",
        );
    }
    let mut arguments = arguments(list, errors);
    if arguments.len() > 1 {
        arguments.iter_mut().for_each(read_as_word);
    }
    let mut parts = Parts::default();
    for argument in &arguments {
        errors.take(parts.add(argument));
    }
    // After a mistake, whatever seems to be missing may be the word that was meant.
    let rule = (errors.count() == errors_before).then(|| parts.combine());
    let rule = rule.and_then(|rule| errors.take(rule));
    (rule.unwrap_or(Rule::Refused), required(&arguments))
}

/// A value stands alone in its list. So among other entries, `Clear` can only be a misspelt word.
fn read_as_word(argument: &mut Argument) {
    if let Argument::Value(Expr::Path(value)) = argument {
        let name = value.path.get_ident();
        if let Some(name) = name.filter(|name| words::miscased(name).is_some()) {
            *argument = Argument::Named(name.clone(), None);
        }
    }
}

/// What a spawn gives. Misspelt words count too, so that the spawns add no errors of their own.
fn required(arguments: &[Argument]) -> Option<Required> {
    let known = words::in_reset();
    let meant = Vec::from_iter(arguments.iter().filter_map(|argument| match argument {
        Argument::Named(word, _) => closest(&word.to_string(), &known),
        Argument::Value(_) => None,
    }));
    let has = |word: &str| meant.contains(&word);
    let is_required = has(RuleWord::Required.name());
    if has(Modifier::ByRef.name()) {
        Some(Required::ByRef)
    } else if is_required && has(RuleWord::Nested.name()) {
        Some(Required::Nested)
    } else {
        (is_required || has(Modifier::Parked.name())).then_some(Required::Value)
    }
}

/// The entries of the list, each valid on its own.
#[derive(Default)]
struct Parts<'a> {
    required: bool,
    /// Any rule but `required`, and where it stands.
    rule: Option<(Rule, &'a Argument)>,
    modifiers: Vec<(Modifier, &'a Ident)>,
    limit: Option<Limit>,
    parked: Option<Rule>,
}

impl<'a> Parts<'a> {
    fn add(&mut self, argument: &'a Argument) -> syn::Result<()> {
        let (word, value) = match argument {
            Argument::Named(word, value) => (word, value.as_ref()),
            Argument::Value(value) => return self.set_rule(value::rule(value)?, argument),
        };
        let name = word.to_string();
        if let Some(modifier) = Modifier::named(&name) {
            return self.add_modifier(modifier, word, value);
        }
        let rule_word = RuleWord::named(&name).ok_or_else(|| unknown(word, value))?;
        let rule = match rule_word {
            RuleWord::With => {
                let function = value::code(word, needs_value(word, value, rule_word)?)?;
                return self.set_rule(Rule::With(function), argument);
            }
            RuleWord::Required if self.required => return Err(given_twice(word)),
            RuleWord::Required => {
                self.required = true;
                return takes_no_value(word, value, rule_word);
            }
            RuleWord::Template => Rule::Template,
            RuleWord::Nested => Rule::Nested { max_bytes: None },
            RuleWord::Clear => Rule::Clear {
                word: word.clone(),
                limit: None,
            },
        };
        takes_no_value(word, value, rule_word)?;
        self.set_rule(rule, argument)
    }

    fn set_rule(&mut self, rule: Rule, argument: &'a Argument) -> syn::Result<()> {
        match self.rule.replace((rule, argument)) {
            Some(_) => Err(mistake(
                argument,
                "a field takes one rule, and this is a second",
                "remove one; `with = ...` can do several things to a field",
            )),
            None => Ok(()),
        }
    }

    fn add_modifier(
        &mut self,
        modifier: Modifier,
        word: &'a Ident,
        value: Option<&Expr>,
    ) -> syn::Result<()> {
        if self.modifiers.iter().any(|(seen, _)| *seen == modifier) {
            return Err(given_twice(word));
        }
        self.modifiers.push((modifier, word));
        let code = || value::code(word, needs_value(word, value, modifier)?);
        let limit = match modifier {
            Modifier::ByRef => return takes_no_value(word, value, modifier),
            Modifier::Parked => {
                self.parked = Some(value::parked(needs_value(word, value, modifier)?)?);
                return Ok(());
            }
            Modifier::MaxCapacity => Limit::MaxCapacity(code()?),
            Modifier::MaxBytes => Limit::MaxBytes(code()?),
            Modifier::ShrinkTo => Limit::ShrinkTo(word.clone(), code()?),
        };
        match self.limit.replace(limit) {
            Some(_) => Err(mistake(
                word,
                "a field takes one limit, and this is a second",
                "keep `shrink_to` to cut a large buffer down to the limit, or `max_capacity` to free all of it\n\
                 or keep `max_bytes`, which also counts what the elements hold",
            )),
            None => Ok(()),
        }
    }

    fn has(&self, word: RuleWord) -> bool {
        match &self.rule {
            _ if word == RuleWord::Required => self.required,
            Some((_, Argument::Named(name, _))) => RuleWord::named(&name.to_string()) == Some(word),
            Some((_, Argument::Value(_))) | None => false,
        }
    }

    fn check_modifier(&self, modifier: Modifier, word: &Ident) -> syn::Result<()> {
        let (rules, is_nested) = (modifier.rules(), self.has(RuleWord::Nested));
        if !rules.iter().any(|&rule| self.has(rule)) {
            let names = Vec::from_iter(rules.iter().map(|rule| format!("`{}`", rule.example())));
            let mut fix = format!("write `{}`", modifier.usage());
            if is_nested && rules == [RuleWord::Clear] {
                fix += &format!("\nor `{}`", Modifier::MaxBytes.usage());
            }
            let problem = format!("`{word}` only goes with {}", names.join(" or "));
            return Err(mistake(word, problem, fix));
        }
        if is_nested && !rules.contains(&RuleWord::Nested) {
            return Err(mistake(
                word,
                format!(
                    "`{word}` does not go with `nested`, which leaves that to the nested type's own rules"
                ),
                "remove one of them",
            ));
        }
        Ok(())
    }

    fn combine(self) -> syn::Result<Rule> {
        for &(modifier, word) in &self.modifiers {
            self.check_modifier(modifier, word)?;
        }
        match (self.required, self.rule) {
            (_, Some((Rule::Nested { .. }, _))) => Ok(Rule::Nested {
                max_bytes: match self.limit {
                    Some(Limit::MaxBytes(limit)) => Some(limit),
                    Some(Limit::MaxCapacity(_) | Limit::ShrinkTo(..)) | None => None,
                },
            }),
            (false, Some((Rule::Clear { word, .. }, _))) => Ok(Rule::Clear {
                word,
                limit: self.limit,
            }),
            (false, Some((rule, _))) => Ok(rule),
            (_, None) => Ok(self.parked.unwrap_or(Rule::Plain)),
            (true, Some((_, Argument::Value(value)))) => Err(mistake(
                value,
                "a `required` field gets its value from each spawn",
                format!(
                    "for its value between lives, write `parked = {}`",
                    as_written(value)
                ),
            )),
            (true, Some((_, Argument::Named(word, _)))) => Err(mistake(
                word,
                format!("`{word}` does not go with `required`"),
                "remove one of them; `required` goes with `by_ref`, `parked = VALUE` or `nested`",
            )),
        }
    }
}

fn needs_value<'a>(
    word: &Ident,
    value: Option<&'a Expr>,
    meant: impl Words,
) -> syn::Result<&'a Expr> {
    let fix = || format!("write `{}`", meant.usage());
    value.ok_or_else(|| mistake(word, format!("`{word}` needs a value"), fix()))
}

fn takes_no_value(word: &Ident, value: Option<&Expr>, meant: impl Words) -> syn::Result<()> {
    value.map_or(Ok(()), |value| {
        let fix = format!("write `{}`", meant.usage());
        Err(mistake(value, format!("`{word}` takes no value"), fix))
    })
}

fn unknown(word: &Ident, value: Option<&Expr>) -> syn::Error {
    let name = word.to_string();
    let fix = match (name.as_str(), value) {
        ("default", None) => "write plain `#[reset]` for the type's default".to_owned(),
        ("keep" | "skip" | "ignore", None) => "write `#[keep]` to leave the field alone".to_owned(),
        ("default" | "value" | "to", Some(value)) => {
            format!("write `#[reset({})]`", as_written(value))
        }
        _ => {
            let rules = Vec::from_iter(RuleWord::ALL.iter().map(|rule| rule.example()));
            let mut known = format!("the rules are {}", listed(&rules));
            if value.is_none() {
                known +=
                    &format!("\nif `{name}` is a value, add parentheses: `#[reset(({name}))]`");
            }
            suggest(&name, &words::in_reset(), &known)
        }
    };
    mistake(word, format!("unknown rule `{name}`"), fix)
}
