//! The trait's defaults, and its implementations for standard types.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::rc::Rc;

use pool_core::Poolable;

use crate::support::{Call, Enemy, Lab};

fn reset<T: Poolable>(mut object: T) -> T {
    assert!(!T::USES_TEMPLATE);
    object.reset();
    object
}

#[test]
fn collections_drop_their_elements() {
    let element = Rc::new(1);
    let one = || [Rc::clone(&element)];
    let pair = || [(0, Rc::clone(&element))];
    let emptied = (
        reset(Vec::from(one())),
        reset(VecDeque::from(one())),
        reset(LinkedList::from(one())),
        reset(BinaryHeap::from(one())),
        reset(BTreeSet::from(one())),
        reset(HashSet::from(one())),
        reset(BTreeMap::from(pair())),
        reset(HashMap::from(pair())),
    );
    assert_eq!(Rc::strong_count(&element), 1, "{emptied:?}");
    assert_eq!(reset(String::from("old")), "");
}

#[test]
fn collections_keep_their_allocations() {
    assert!(reset("a".repeat(9)).capacity() >= 9);
    assert!(reset(Vec::from_iter(0..9)).capacity() >= 9);
    assert!(reset(VecDeque::from_iter(0..9)).capacity() >= 9);
    assert!(reset(BinaryHeap::from_iter(0..9)).capacity() >= 9);
    assert!(reset(HashSet::<_>::from_iter(0..9)).capacity() >= 9);
    assert!(reset(HashMap::<_, _>::from_iter((0..9).zip(0..9))).capacity() >= 9);
}

#[test]
fn reset_from_defaults_to_reset() {
    let mut name = String::from("old");
    name.reset_from(&String::from("template"));
    assert_eq!(name, "");
}

#[test]
fn boxes_and_arrays_forward_the_reset_and_the_hooks() {
    let lab = Lab::default();
    let build = lab.factory();
    let mut pair = Box::new([build(), build()]);
    let calls = lab.record(|| {
        Poolable::reset(&mut pair);
        Poolable::on_spawn(&mut pair);
        Poolable::on_despawn(&mut pair);
    });
    let expected = [Call::Reset, Call::Spawn, Call::Despawn].map(|call| [(call, 0), (call, 1)]);
    assert_eq!(calls, expected.concat());
}

#[test]
fn boxes_and_arrays_forward_the_template() {
    const { assert!(<Box<[Enemy; 2]>>::USES_TEMPLATE && !<Box<[String; 2]>>::USES_TEMPLATE) };
    let mut squad = Box::new([Enemy::new(1, 1), Enemy::new(2, 2)]);
    Poolable::reset_from(
        &mut squad,
        &Box::new([Enemy::new(30, 0), Enemy::new(40, 0)]),
    );
    assert_eq!(*squad, [Enemy::new(30, 1), Enemy::new(40, 2)]);
}
