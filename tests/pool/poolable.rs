//! The trait's defaults, and its implementations for standard types.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Mutex, RwLock};

use pool_core::Poolable;

use crate::support::{Call, Enemy, Lab, Probe, inject_panic, panicked};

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
    assert_eq!(reset(OsString::from("old")), "");
    assert_eq!(reset(PathBuf::from("old")), PathBuf::new());
}

#[test]
fn collections_keep_their_allocations() {
    assert!(reset("a".repeat(9)).capacity() >= 9);
    assert!(reset(OsString::from("a".repeat(9))).capacity() >= 9);
    assert!(reset(PathBuf::from("a".repeat(9))).capacity() >= 9);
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

#[test]
fn tuples_cursors_cells_and_locks_forward_the_reset_and_the_hooks() {
    let lab = Lab::default();
    let build = lab.factory();
    let mut all = (
        Cursor::new(build()),
        RefCell::new(build()),
        Mutex::new(build()),
        RwLock::new(build()),
        (build(),),
        build(),
        build(),
        build(),
    );
    let calls = lab.record(|| {
        all.reset();
        all.on_spawn();
        all.on_despawn();
    });
    let steps = [Call::Reset, Call::Spawn, Call::Despawn].into_iter();
    let expected = steps.flat_map(|call| (0..8).map(move |probe| (call, probe)));
    assert_eq!(calls, Vec::from_iter(expected));
}

#[test]
fn tuples_cells_and_locks_forward_the_template() {
    type Wrapped<T> = (String, RefCell<Mutex<RwLock<T>>>);
    const { assert!(Wrapped::<Enemy>::USES_TEMPLATE && !Wrapped::<String>::USES_TEMPLATE) };
    let wrap = |enemy| {
        (
            "old".to_owned(),
            RefCell::new(Mutex::new(RwLock::new(enemy))),
        )
    };
    let mut wrapped = wrap(Enemy::new(1, 1));
    wrapped.reset_from(&wrap(Enemy::new(30, 0)));
    let enemy = wrapped.1.into_inner().into_inner().unwrap().into_inner();
    assert_eq!((&*wrapped.0, enemy.unwrap()), ("", Enemy::new(30, 1)));
}

#[test]
fn a_slice_longer_than_its_template_is_reset_to_its_end() {
    let mut squad = [Enemy::new(1, 1), Enemy::new(2, 2)];
    squad[..].reset_from(&[Enemy::new(30, 0)]);
    assert_eq!(squad, [Enemy::new(30, 1), Enemy::new(0, 2)]);
}

#[test]
fn types_may_hold_boxed_slices_of_each_other() {
    #[derive(Default, Poolable)]
    struct Room(#[reset(nested)] Box<[Door]>, #[reset = 1] u32);
    #[derive(Default, Poolable)]
    struct Door(#[reset(nested)] Box<[Room]>);

    let far = Room(Box::new([]), 9);
    let mut near = Room(Box::new([Door(Box::new([far]))]), 9);
    const { assert!(Room::USES_TEMPLATE) };
    near.reset();
    assert_eq!((near.1, near.0[0].0[0].1), (1, 1));
}

#[test]
fn a_boxed_slice_returns_to_its_templates_length() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Row(#[reset(template)] u32, #[keep] u32);
    let rows = |count, kept| Box::from_iter((1..=count).map(|row| Row(row * kept, kept)));

    for (count, expected) in [
        (0, [Row(1, 0), Row(2, 0)]),
        (1, [Row(1, 7), Row(2, 0)]),
        (2, [Row(1, 7), Row(2, 7)]),
        (9, [Row(1, 7), Row(2, 7)]),
    ] {
        let mut used = RefCell::new(rows(count, 7));
        used.reset_from(&RefCell::new(rows(2, 1)));
        assert_eq!(*used.into_inner(), expected);
    }
}

#[test]
fn a_boxed_slice_runs_the_hooks_and_resets_what_it_drops() {
    thread_local!(static LAB: Lab = Lab::default());
    #[derive(Poolable)]
    struct Row(#[reset(nested)] Probe);
    impl Default for Row {
        fn default() -> Self {
            Self(LAB.with(Lab::factory)())
        }
    }

    let mut rows: Box<[Row]> = [Row::default()].into();
    let calls = LAB.with(Lab::clone).record(|| {
        rows.reset();
        rows.on_spawn();
        rows.on_despawn();
        rows.reset_from(&Box::default());
    });
    let steps = [
        Call::Reset,
        Call::Spawn,
        Call::Despawn,
        Call::Reset,
        Call::Drop,
    ];
    assert_eq!(calls, steps.map(|call| (call, 0)));
}

#[test]
fn a_cursor_returns_to_its_start_and_keeps_its_buffer() {
    let mut cursor = Cursor::new(Vec::new());
    cursor.write_all(b"an old reply").unwrap();
    let mut cursor = reset(cursor);
    assert!(Poolable::retained_bytes(&mut cursor) >= 12);
    cursor.write_all(b"new").unwrap();
    assert_eq!(cursor.get_ref(), b"new");
    cursor.reset_from(&Cursor::default());
    assert_eq!((cursor.position(), cursor.get_ref().len()), (0, 0));
}

#[test]
fn a_reset_clears_poison() {
    let locks = || (Mutex::new(Enemy::new(5, 1)), RwLock::new(Enemy::new(5, 1)));
    let poisoned = || {
        let locks = locks();
        assert!(panicked(|| {
            let _guards = (locks.0.lock(), locks.1.write());
            inject_panic();
        }));
        assert!(locks.0.is_poisoned() && locks.1.is_poisoned());
        locks
    };
    let health = |(mutex, lock): &(Mutex<Enemy>, RwLock<Enemy>)| {
        (mutex.lock().unwrap().health, lock.read().unwrap().health)
    };

    let (mut plain, mut templated) = (poisoned(), poisoned());
    plain.on_despawn();
    plain.reset();
    templated.reset_from(&poisoned());
    assert_eq!((health(&plain), health(&templated)), ((0, 0), (5, 5)));
}

#[test]
fn a_template_that_is_not_needed_is_not_borrowed() {
    let template = RefCell::new(String::new());
    let _in_use = template.borrow_mut();
    let mut name = RefCell::new(String::from("old"));
    name.reset_from(&template);
    assert_eq!(name.into_inner(), "");
}

#[test]
fn no_wrapper_hides_that_a_type_needs_arguments() {
    #[derive(Default)]
    struct Named;
    impl Poolable for Named {
        const NEEDS_ARGS: bool = true;
        fn reset(&mut self) {}
    }

    type Wrapped<T> = (String, RefCell<Mutex<RwLock<Box<[[T; 2]]>>>>);
    const { assert!(Wrapped::<Named>::NEEDS_ARGS && !Wrapped::<String>::NEEDS_ARGS) };
}
