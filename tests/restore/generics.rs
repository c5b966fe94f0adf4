//! The struct's own bounds suffice, and the snapshot has only the parameters that it needs.

use std::fmt::Debug;

use pool_core::restorable::Restorable;
use pool_core::{Policy, Pool, Poolable, pool};
use serde::{Deserialize, Serialize};

#[test]
fn a_generic_snapshot_can_be_cloned_and_stored() {
    #[derive(Restorable)]
    #[restore(derive(Clone, Debug, PartialEq, Serialize, Deserialize))]
    #[restore(attr(serde(bound = "T: Serialize + serde::de::DeserializeOwned")))]
    struct World<T: Poolable + Clone, const N: usize = 1> {
        #[restore(nested)]
        teams: [Pool<T>; N],
    }

    let mut world = World {
        teams: [pool!(<String> { stable_id: 1 })],
    };
    let empty: WorldSnapshot<String> = world.snapshot();
    world.teams[0].spawn().unwrap();
    let bytes = postcard::to_allocvec(&empty.clone()).unwrap();
    world
        .restore(&postcard::from_bytes(&bytes).unwrap())
        .unwrap();
    assert_eq!(world.snapshot(), empty);
}

#[test]
fn the_parameters_of_skipped_fields_are_left_out_with_their_bounds() {
    #[derive(Restorable)]
    #[restore(derive(Debug))]
    struct World<'a, 'b, T, Audio: ?Sized + Debug, const VOICES: usize>
    where
        T: Clone + PartialEq<Audio> + 'b,
        Self: Sized,
    {
        #[restore(skip)]
        audio: [&'a Audio; VOICES],
        #[restore(nested)]
        lists: Pool<Vec<&'b T>>,
    }

    let (name, lists) = (
        String::from("orc"),
        Pool::new("lists", Policy::new()).unwrap(),
    );
    let mut world = World::<String, str, 1> {
        audio: ["orc"],
        lists,
    };
    world.lists.spawn_with(|list| list.push(&name)).unwrap();
    let saved: WorldSnapshot<'_, String> = world.snapshot();
    assert_eq!(saved.lists.iter().next().unwrap().1[0], world.audio[0]);
}

#[test]
fn a_field_may_be_a_parameter_or_its_associated_type() {
    #[derive(Restorable)]
    struct Holder<R: Restorable + ?Sized, I: Iterator<Item: Clone>> {
        #[restore(nested)]
        inner: Box<R>,
        #[restore(clone)]
        last: Option<I::Item>,
    }

    let inner: Box<dyn Restorable<Snapshot = _>> = Box::new(pool!(<String>));
    let mut holder = Holder::<_, std::ops::Range<u8>> {
        inner,
        last: Some(1),
    };
    let saved = holder.snapshot();
    holder.last = None;
    holder.restore(&saved).unwrap();
    assert_eq!((saved.inner.len(), holder.last), (0, Some(1)));
}

#[test]
fn a_struct_may_hold_itself() {
    #[derive(Restorable)]
    #[restore(derive(Clone, Debug, PartialEq, Serialize))]
    struct Room {
        #[restore(clone)]
        light: u8,
        #[restore(nested)]
        rooms: Vec<Self>,
    }
    #[derive(Restorable)]
    #[restore(derive(Clone))]
    struct Tree<T: Clone> {
        #[restore(clone)]
        value: T,
        #[restore(clone)]
        grow: fn(&mut Self),
        #[restore(nested)]
        children: Vec<Self>,
    }

    let room = |light, rooms| Room { light, rooms };
    let mut house = room(1, vec![room(2, vec![])]);
    house
        .restore(&room(3, vec![room(4, vec![])]).snapshot().clone())
        .unwrap();
    assert_eq!((house.light, house.rooms[0].light), (3, 4));

    let tree = |children| Tree {
        value: 1,
        grow: |tree| tree.value += 1,
        children,
    };
    let mut root = tree(vec![tree(vec![])]);
    (root.snapshot().clone().children[0].grow)(&mut root);
    assert_eq!(root.value, 2);
}
