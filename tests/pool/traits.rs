//! What the types implement, and what they ask of `T`.

use std::cell::Cell;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::thread;

use pool_core::{Exhausted, Policy, Pool, PoolHandle, Stats, iter};

use crate::probes;
use crate::support::fixed;

/// Implements nothing, and is neither `Send` nor `Sync`.
#[allow(dead_code, reason = "only its traits matter")]
struct Opaque(Rc<()>);

/// Checked by the compiler.
const _: () = {
    const fn handle<T: Copy + Ord + Hash + Debug + Send + Sync + Unpin>() {}
    const fn thread_safe<T: Send + Sync + Debug>() {}
    const fn send<T: Send>() {}
    const fn debug<T: Debug>() {}
    const fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    const fn plain_data<T: Copy + Default + Eq + Debug + Send + Sync>() {}
    const fn display<T: Display>() {}
    const fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

    handle::<PoolHandle<Opaque>>();
    debug::<Pool<Opaque>>();
    thread_safe::<Pool<String>>();
    thread_safe::<iter::Iter<'_, String>>();
    thread_safe::<iter::ValuesMut<'_, String>>();
    thread_safe::<iter::OldestFirst<'_, String>>();
    send::<Pool<Cell<u8>>>();
    unwind_safe::<Pool<String>>();
    plain_data::<Policy>();
    plain_data::<Stats>();
    display::<Stats>();
    error::<Exhausted>();
    error::<pool_core::Error>();
};

#[test]
fn debug_shows_the_name_and_the_counters() {
    let (pool, _) = probes(fixed(2));
    let expected = format!("Pool {{ name: \"probes\", stats: {:?}, .. }}", pool.stats());
    assert_eq!(format!("{pool:?}"), expected);
}

#[test]
fn objects_may_borrow() {
    let text = String::from("two words");
    let words = || text.split(' ').collect::<Vec<_>>();
    for pool in [
        Pool::new("words", fixed(1)),
        Pool::from_template("words", fixed(1), Vec::new()),
        Pool::from_fn("words", fixed(1), || Vec::with_capacity(2)),
    ] {
        let mut pool = pool.unwrap();
        let line = pool.spawn_with(|line| line.extend(words())).unwrap();
        assert_eq!(pool[line], ["two", "words"]);
    }
}

#[test]
fn objects_need_not_be_send() {
    let texture = Rc::new(());
    let mut pool = Pool::from_template("sprites", fixed(2), Vec::new()).unwrap();
    pool.spawn_with(|sprite| sprite.push(Rc::clone(&texture)))
        .unwrap();
    assert_eq!(Rc::strong_count(&texture), 2);
    drop(pool);
    assert_eq!(Rc::strong_count(&texture), 1);
}

#[test]
fn a_pool_and_its_handles_move_to_another_thread() {
    let mut pool: Pool<String> = Pool::new("names", fixed(1)).unwrap();
    let name = pool.spawn_with(|name| name.push('a')).unwrap();
    assert_eq!(
        thread::spawn(move || pool[name].clone()).join().unwrap(),
        "a"
    );
}

#[test]
fn a_default_pool_is_named_after_its_type() {
    #[derive(Default)]
    struct World {
        names: Pool<String>,
    }

    let World { names } = World::default();
    assert_eq!(names.name(), std::any::type_name::<String>());
    assert_eq!((names.policy(), names.capacity()), (Policy::new(), 16));
}
