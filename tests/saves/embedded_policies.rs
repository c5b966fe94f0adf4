//! A policy inside a type that serde reads through a buffer.

use pool_core::{Growth, Policy};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const TYPED: &str = "max = '6_4'\ngrowth = 'step(8)'\nordered = 'true'";
const MEANT: Policy = Policy::new().max(64).growth(Growth::Step(8)).ordered(true);

#[derive(Debug, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    policy: Policy,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Strict {
    #[serde(flatten)]
    policy: Policy,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Policy(Policy),
    Preset { preset: String },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Policy(Policy),
}

fn toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| error.message().to_owned())
}

#[test]
fn each_shape_takes_the_usual_spellings() {
    assert_eq!(toml::<Flat>(TYPED).unwrap().policy, MEANT);
    assert_eq!(toml::<Strict>(TYPED).unwrap().policy, MEANT);
    assert_eq!(toml(TYPED), Ok(Untagged::Policy(MEANT)));
    let tagged = format!("kind = 'Policy'\n{TYPED}");
    assert_eq!(toml(&tagged), Ok(Tagged::Policy(MEANT)));
}

#[test]
fn a_flattened_policy_misses_a_misspelt_key_unless_its_owner_denies_it() {
    assert_eq!(toml::<Flat>("maxx = 64").unwrap().policy, Policy::new());
    assert!(toml::<Strict>("maxx = 64").unwrap_err().contains("`maxx`"));
    assert!(toml::<Flat>("max = 0").unwrap_err().contains("`max` is 0"));
}

#[test]
fn an_untagged_enum_hides_the_cause_and_tries_the_next_variant() {
    let error = toml::<Untagged>("max = 0").unwrap_err();
    assert!(error.contains("did not match any variant"), "{error}");
    let preset = "small".to_owned();
    let next = toml("max = 0\npreset = 'small'");
    assert_eq!(next, Ok(Untagged::Preset { preset }));
    assert_eq!(toml(""), Ok(Untagged::Policy(Policy::new())));
}

#[test]
fn postcard_refuses_each_shape() {
    fn round_trips<T: Serialize + DeserializeOwned>(value: T) -> bool {
        postcard::to_allocvec(&value).is_ok_and(|bytes| postcard::from_bytes::<T>(&bytes).is_ok())
    }
    assert!(round_trips(MEANT));
    assert!(!round_trips(Flat { policy: MEANT }));
    assert!(!round_trips(Untagged::Policy(MEANT)));
    assert!(!round_trips(Tagged::Policy(MEANT)));
}
