//! The order of the hooks, and what becomes of the fields that no input sets.

use std::cell::RefCell;

use pool_core::{PoolVec, Poolable, pool};
use serde::{Deserialize, Deserializer};

use crate::support::{inject_panic, panicked};
use crate::{IN_PLACE, from_json, from_postcard};

thread_local! {
    static HOOKS: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Default, Poolable, Deserialize)]
#[poolable(on_spawn = Self::begin, on_despawn = Self::end)]
struct Tree(#[reset] Id, #[reset(nested)] PoolVec<Self>);

/// Reading a 9 panics.
#[derive(Default)]
struct Id(u8);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u8::deserialize(from)? {
            9 => inject_panic(),
            id => Ok(Self(id)),
        }
    }
}

impl Tree {
    fn begin(&mut self) {
        HOOKS.with_borrow_mut(|hooks| *hooks += &format!("+{}", self.0.0));
    }

    fn end(&mut self) {
        HOOKS.with_borrow_mut(|hooks| *hooks += &format!("-{}", self.0.0));
    }
}

#[test]
fn the_old_life_ends_and_one_begins_however_the_input_goes() {
    let mut tree = Tree::default();
    let mut hooks = |json: &str| {
        let mut succeeded = None;
        let _ = panicked(|| succeeded = Some(from_json(&mut tree, json.as_bytes()).is_ok()));
        (succeeded, HOOKS.take(), tree.1.len())
    };
    let good = "[1, [[2, [[3, []]]], [4, []]]]";
    for (bad, succeeded) in [("[5, [[6, [[7", Some(false)), ("[5, [[6, [[9", None)] {
        assert_eq!(hooks(good), (Some(true), "-0+3+2+4+1".into(), 2));
        assert_eq!(hooks(bad), (succeeded, "-1-2-3-4+0".into(), 0));
    }
}

#[derive(Debug, PartialEq, Poolable, Deserialize)]
struct Skipping {
    #[reset]
    id: u8,
    #[reset(template)]
    #[serde(skip)]
    kind: u8,
    #[keep]
    #[serde(skip)]
    uses: u8,
}

impl Default for Skipping {
    fn default() -> Self {
        Self {
            id: 0,
            kind: 5,
            uses: 0,
        }
    }
}

#[test]
fn a_skipped_template_field_gets_its_types_default_at_any_depth() {
    let mut objects = pool!(<Skipping>);
    let object = objects.spawn().unwrap();
    assert_eq!(objects[object].kind, 5);
    from_json(&mut objects[object], br#"{"id": 1}"#).unwrap();
    assert_eq!(objects[object].kind, 0);

    let mut list = PoolVec::<Skipping>::new();
    list.reserve(2);
    from_json(&mut list, br#"[{"id": 1}]"#).unwrap();
    assert_eq!((list[0].kind, list.push_with(|_| {}).kind), (0, 5));
}

#[test]
fn a_skipped_kept_field_survives_only_a_json_object_that_is_read_in_place() {
    let mut object = Skipping {
        uses: 3,
        ..Skipping::default()
    };
    from_json(&mut object, br#"{"id": 1}"#).unwrap();
    assert_eq!(object.uses, if IN_PLACE { 3 } else { 0 });
    from_postcard(&mut object, &[2]).unwrap();
    assert_eq!((object.id, object.uses), (2, 0));
}

#[test]
fn required_fields_come_from_the_message() {
    #[derive(Default, Poolable, Deserialize)]
    struct Login {
        #[reset(required)]
        user: u8,
    }
    let mut logins = pool!(<Login>);
    let login = logins.spawn_from(LoginArgs { user: 1 }).unwrap();
    from_json(&mut logins[login], br#"{"user": 2}"#).unwrap();
    assert_eq!(logins[login].user, 2);
}
