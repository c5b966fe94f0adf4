//! The life that a message begins: its hooks and its arguments.

use std::cell::RefCell;

use pool_core::{PoolVec, Poolable, pool};
use serde::{Deserialize, Deserializer};

use crate::from_json;
use crate::support::{inject_panic, panicked};

thread_local! {
    static HOOKS: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Default, Poolable, Deserialize)]
#[poolable(on_spawn = Self::begin, on_spawn_loaded = Self::begin, on_despawn = Self::end)]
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
