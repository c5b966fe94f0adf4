//! The methods that `Vec` and `Option` lead people to expect.

use pool_core::{PoolOption, PoolVec, Poolable};

use crate::element::{CLEAN, Call, Element, NEW, record};

fn list(values: &[u32]) -> PoolVec<Element> {
    let mut list = PoolVec::<Element>::new();
    for value in values {
        list.push_from(value);
    }
    list
}

#[test]
fn reserve_builds_and_resets_until_enough_are_parked() {
    let mut list = list(&[1, 2]);
    list.pop();
    let build = [Call::Build, Call::Reset(NEW)];
    assert_eq!(record(|| list.reserve(3)), [build, build].concat());
    assert_eq!(record(|| list.reserve(3)), []);
    assert_eq!((list.len(), list[0].0, list.capacity()), (1, 1, 4));

    let pushes = record(|| (0..3).for_each(|_| _ = list.push_with(|_| {})));
    assert_eq!(pushes, [Call::Spawn(CLEAN); 3]);
}

#[test]
fn reserved_elements_are_reset_from_their_template() {
    #[derive(Poolable)]
    struct Ammo(#[reset(template)] u32);
    impl Default for Ammo {
        fn default() -> Self {
            Self(12)
        }
    }
    let mut list = PoolVec::<Ammo>::new();
    list.reserve(2);
    let (rounds, usage) = heap_meter::measure(|| list.push_with(|_| {}).0);
    assert_eq!((rounds, usage.allocations), (12, 0));
}

#[test]
fn retain_ends_the_lives_that_it_rejects() {
    let mut list = list(&[1, 2, 3]);
    let calls = record(|| list.retain(|element| element.0 != 2));
    assert_eq!(calls, [Call::Despawn(2), Call::Reset(2)]);
    assert!(list.iter().map(|element| element.0).eq([1, 3]));
}

#[test]
fn as_ref_and_as_mut_give_the_live_elements() {
    let mut list = list(&[1, 2]);
    list.pop();
    AsMut::<[Element]>::as_mut(&mut list)[0].0 = 5;
    assert!(matches!(AsRef::<[Element]>::as_ref(&list), [Element(5)]));
}

#[test]
fn get_or_insert_with_begins_a_life_only_if_there_is_none() {
    let mut option = PoolOption::<Element>::new();
    option.insert_from(&1);
    let get = |option: &mut PoolOption<Element>, expected| {
        record(|| {
            assert_eq!(
                option.get_or_insert_with(|new| new.configure(2)).0,
                expected
            )
        })
    };
    assert_eq!(get(&mut option, 1), []);
    option.clear();
    assert_eq!(
        get(&mut option, 2),
        [Call::Configure(CLEAN), Call::Spawn(2)]
    );
}
