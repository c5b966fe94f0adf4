//! The structs that people write, and the places where they write them.

use pool_core::restorable::Restorable;
use pool_core::{Pool, Poolable, pool};

mod game {
    use super::*;

    #[derive(Clone, Default, Poolable)]
    struct Secret;

    #[derive(Default, Poolable)]
    pub struct NotClone;

    pool! {
        Secrets<Secret>;
        pub Names<String>;
        pub Sounds<NotClone>;
    }

    #[derive(Default, Restorable)]
    #[restore(snapshot = Save)]
    pub struct Game {
        #[restore(nested)]
        secrets: Secrets,
        #[restore(nested)]
        pub(super) names: Names,
        #[restore(clone)]
        pub r#type: u8,
        #[restore(skip)]
        pub sounds: Sounds,
    }
}

#[test]
fn the_snapshot_has_a_name_of_its_own_and_the_fields_visibility() {
    let mut game = game::Game::default();
    let mut save: game::Save = game.snapshot();
    game.names.spawn().unwrap();
    game.sounds.spawn().unwrap();
    save.r#type = 7;
    game.restore(&save).unwrap();
    assert_eq!((save.names.len(), game.names.len()), (0, 0));
    assert_eq!((game.r#type, game.sounds.len()), (7, 1));
}

#[test]
fn a_field_that_is_configured_out_needs_no_rule() {
    #[derive(Restorable)]
    struct World {
        #[cfg(any())]
        absent: Missing,
        #[cfg(test)]
        #[cfg_attr(test, restore(clone))]
        #[cfg_attr(any(), restore(skip))]
        present: u8,
    }

    let WorldSnapshot { present } = World { present: 1 }.snapshot();
    assert_eq!(present, 1);
}

#[test]
fn a_struct_may_be_empty_or_packed() {
    #[derive(Restorable)]
    struct Empty {}
    #[derive(Restorable)]
    #[repr(C, packed)]
    struct Packed {
        #[restore(skip)]
        tag: u8,
        #[restore(clone)]
        score: u64,
    }

    assert_eq!(Empty {}.restore(&EmptySnapshot {}), Ok(()));
    let (mut packed, mut saved) = (Packed { tag: 1, score: 2 }, PackedSnapshot { score: 0 });
    Packed { tag: 3, score: 4 }.snapshot_into(&mut saved);
    packed.restore(&saved).unwrap();
    assert_eq!((packed.tag, packed.snapshot().score), (1, 4));
}

#[test]
fn a_macro_may_supply_any_part() {
    macro_rules! pool_of {
        ($object:ty) => { Pool<$object> };
    }
    macro_rules! world {
        ($vis:vis $name:ident $save:ident, $derive:path, $attr:meta, $($rule:ident $field:ident: $ty:ty),+) => {
            #[derive(Restorable)]
            #[restore(derive($derive), snapshot = $save, attr($attr))]
            $vis struct $name { $(#[restore($rule, attr(doc = " A field."))] $vis $field: $ty),+ }
        };
    }
    world!(pub World Save, Clone, derive(Debug), nested names: pool_of!(String), clone frame: u8);

    let saved: Save = World {
        names: pool!(<String>),
        frame: 9,
    }
    .snapshot()
    .clone();
    assert!(format!("{saved:?}").ends_with("frame: 9 }"));
}

#[test]
fn both_derives_may_share_a_struct() {
    #[derive(Default, Poolable, Restorable)]
    struct Match {
        #[reset]
        #[restore(clone)]
        score: u8,
    }

    let mut current = Match { score: 3 };
    let saved = current.snapshot();
    current.reset();
    current.restore(&saved).unwrap();
    assert_eq!(current.score, 3);
}

#[test]
fn what_the_user_allows_is_allowed_in_the_copies() {
    #[deprecated]
    #[derive(Clone)]
    struct Old;
    #[derive(Restorable)]
    #[deprecated]
    #[allow(non_snake_case)]
    struct World {
        #[restore(clone)]
        #[deprecated]
        Frame: u8,
        #[restore(nested)]
        #[expect(deprecated)]
        old: Vec<Pool<Vec<Old>>>,
    }

    #[expect(deprecated)]
    let world = World {
        Frame: 1,
        old: Vec::new(),
    };
    assert_eq!(world.snapshot().Frame, 1);
}

#[test]
#[should_panic = "a macro reported a compile error"]
fn a_field_without_a_rule_is_not_skipped_even_if_the_error_is_swallowed() {
    macro_rules! compile_error {
        ($message:literal) => {};
    }
    #[derive(Restorable)]
    struct Forgetful {
        _frame: u8,
    }
    _ = Forgetful { _frame: 0 }.restore(&ForgetfulSnapshot {});
}
