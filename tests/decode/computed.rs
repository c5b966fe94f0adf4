//! A computed value that the message leaves alone belongs to this life.

use std::cell::Cell;

use pool_core::{PoolOption, PoolVec, Poolable};
use serde::{Deserialize, Deserializer};

use crate::from_json;

thread_local! {
    static USER: Cell<&'static str> = const { Cell::new("nobody") };
}

#[derive(Default, Poolable)]
struct Note {
    #[reset]
    number: u8,
    #[reset(USER.get())]
    user: &'static str,
}

/// By hand, so that it is in place in both builds.
impl<'de> Deserialize<'de> for Note {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let user = USER.get();
        u8::deserialize(from).map(|number| Self { number, user })
    }

    fn deserialize_in_place<D: Deserializer<'de>>(
        from: D,
        note: &mut Self,
    ) -> Result<(), D::Error> {
        u8::deserialize(from).map(|number| note.number = number)
    }
}

#[test]
fn each_reused_element_is_computed_again() {
    let mut notes = PoolVec::<(Note, PoolOption<Note>)>::new();
    for (user, json) in [
        ("first", "[[1, 1], [2, 2]]"),
        ("second", "[[1, null]]"),
        ("third", "[[1, 1], [2, 2], [3, 3]]"),
    ] {
        USER.set(user);
        from_json(&mut notes, json.as_bytes()).unwrap();
        for (note, reply) in &notes {
            assert_eq!(note.user, user);
            assert!(reply.as_ref().is_none_or(|reply| reply.user == user));
        }
    }
    assert_eq!(notes.len(), 3);
}

#[test]
fn the_object_is_prepared_after_each_reset() {
    #[derive(Default)]
    struct Steps(String);
    impl Poolable for Steps {
        fn reset(&mut self) {
            self.0 += "reset ";
        }
        fn before_spawn(&mut self) {
            self.0 += "before ";
        }
        fn on_spawn(&mut self) {
            self.0 += "spawn";
        }
    }
    impl<'de> Deserialize<'de> for Steps {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            u8::deserialize(from).map(|_| Self::default())
        }
        fn deserialize_in_place<D: Deserializer<'de>>(
            from: D,
            it: &mut Self,
        ) -> Result<(), D::Error> {
            it.0 += "read ";
            u8::deserialize(from).map(drop)
        }
    }

    let (mut good, mut bad) = (Steps::default(), Steps::default());
    from_json(&mut good, b"1").unwrap();
    from_json(&mut bad, b"?").unwrap_err();
    assert_eq!(good.0, "reset before read spawn");
    assert_eq!(bad.0, "reset before read reset before spawn");
}
