//! A value that calls something is computed as each life begins, however it begins.

use std::cell::{Cell, RefCell};
use std::io::Cursor;
use std::sync::{Arc, Mutex};

use pool_core::restorable::Restorable;
use pool_core::{LocalPool, Policy, PoolOption, PoolVec, Poolable, SharedPool, pool};

thread_local! {
    static NOW: Cell<u32> = const { Cell::new(0) };
}

fn now() -> u32 {
    NOW.get()
}

/// Moves the clock on, and checks that the life which `begin` then begins has read it.
#[track_caller]
fn assert_fresh(mut begin: impl FnMut() -> u32) {
    for _ in 0..3 {
        NOW.set(now() + 1);
        assert_eq!(begin(), now());
    }
}

#[derive(Clone, Debug, Default, Poolable)]
struct Timed {
    #[reset(now())]
    born: u32,
}

#[derive(Default, Poolable)]
struct Named {
    #[reset(required)]
    name: char,
    #[reset(now())]
    born: u32,
}

const ARGS: NamedArgs = NamedArgs { name: 'a' };

#[test]
fn by_every_spawn() {
    let mut timed = pool!(<Timed> { max: 1, overflow: RecycleOldest });
    assert_fresh(|| timed.spawn().map(|it| timed[it].born).unwrap());
    assert_fresh(|| {
        let mut seen = 0;
        assert_eq!(timed.spawn_many(1, |_, _, it| seen = it.born), 1);
        seen
    });
    let mut named = pool!(<Named> { prewarm: 1 });
    assert_fresh(|| named.spawn_from(ARGS).map(|it| named[it].born).unwrap());
}

#[test]
fn by_every_acquire() {
    pool! {
        static SHARED<Timed>;
        thread_local LOCAL<Named>;
    }
    let owned = Arc::new(SharedPool::<Named>::new("owned", Policy::new()).unwrap());
    let local = LocalPool::<Timed>::new("local", Policy::new()).unwrap();
    assert_fresh(|| SHARED.acquire().unwrap().born);
    assert_fresh(|| LOCAL.acquire_from(ARGS).unwrap().born);
    assert_fresh(|| owned.acquire_owned_from(ARGS).unwrap().born);
    assert_fresh(|| local.acquire_with(|_| {}).unwrap().born);
}

#[test]
fn by_the_containers() {
    let (mut list, mut option) = (PoolVec::<Timed>::new(), PoolOption::<Named>::new());
    list.reserve(3);
    assert_fresh(|| list.push_with(|_| {}).born);
    assert_fresh(|| option.insert_from(ARGS).born);
}

#[test]
fn through_nested_fields_and_variants() {
    #[derive(Default, Poolable)]
    enum Started {
        #[reset]
        Waiting(#[reset(now())] u32),
        #[default]
        Done,
    }
    #[derive(Poolable)]
    #[poolable(keep_variant)]
    enum Kept {
        Only(#[reset(nested)] Timed),
    }
    type Wrapped = (String, Box<[RefCell<Mutex<Cursor<Timed>>>; 1]>);
    #[derive(Poolable)]
    struct Whole(
        #[reset(nested)] Started,
        #[reset(nested)] Kept,
        #[reset(nested)] Wrapped,
        #[reset(nested)] Box<[Timed]>,
    );

    let (kept, slice) = (
        || Kept::Only(Timed::default()),
        || [Timed::default()].into(),
    );
    let new = move || Whole(Started::Done, kept(), Wrapped::default(), slice());
    let pool = LocalPool::from_fn("wholes", Policy::new(), new).unwrap();
    let readers: [fn(&mut Whole) -> u32; 4] = [
        |whole| match std::mem::take(&mut whole.0) {
            Started::Waiting(born) => born,
            Started::Done => 0,
        },
        |Whole(_, Kept::Only(timed), ..)| timed.born,
        |whole| whole.2.1[0].get_mut().get_mut().unwrap().get_ref().born,
        |whole| whole.3[0].born,
    ];
    for read in readers {
        assert_fresh(|| read(&mut pool.acquire().unwrap()));
    }
}

#[test]
fn before_the_closure_and_the_hook() {
    #[derive(Default, Poolable)]
    #[poolable(on_spawn = Self::double)]
    struct Doubled(#[reset(now())] u32);
    impl Doubled {
        fn double(&mut self) {
            self.0 *= 2;
        }
    }
    let mut pool = pool!(<Doubled>);
    NOW.set(10);
    let object = pool.spawn_with(|it| it.0 += 1).unwrap();
    assert_eq!(pool[object].0, 22);
}

#[test]
fn a_restore_computes_nothing() {
    let mut pool = pool!(<Timed>);
    NOW.set(1);
    let object = pool.spawn().unwrap();
    let saved = pool.snapshot();
    NOW.set(2);
    pool.release(object);
    pool.restore(&saved).unwrap();
    assert_eq!(pool[object].born, 1);
    pool.release(object);
    pool.restore_with_hooks(&saved).unwrap();
    assert_eq!(pool[object].born, 1);
}

#[test]
fn only_a_call_or_a_macro_is_computed_again() {
    struct Wrap(u32);
    const CLOCKS: [fn() -> u32; 1] = [now];
    const SEVEN: u32 = 7;
    macro_rules! clock {
        () => {
            now()
        };
    }
    /// Whether `before_spawn` writes a field with this value.
    macro_rules! computes {
        ($($value:expr),+) => {[$({
            #[derive(Poolable)]
            struct Object(#[reset($value)] u32);
            let mut object = Object(u32::MAX);
            object.before_spawn();
            object.0 != u32::MAX
        }),+]};
    }
    let calls = computes!(
        NOW.get(),
        clock!(),
        1 + Wrap(self::now()).0,
        "7".parse::<u32>().unwrap_or(0),
        size_of::<u8>() as u32,
        CLOCKS[0](),
        Default::default()
    );
    assert_eq!(calls, [true; 7]);
    let constants = computes!(
        SEVEN,
        Wrap(7).0,
        u32::BITS + 2 * (SEVEN - 1),
        if !(SEVEN > 1 && SEVEN != 3) { 1 } else { 2 },
        match (SEVEN, Some::<u8>(1)) {
            (7, Some(_)) => 1,
            _ => 2,
        }
    );
    assert_eq!(constants, [false; 5]);
}

#[test]
fn a_parked_value_is_not_computed_again() {
    #[derive(Poolable)]
    struct Deadline {
        #[reset(required, parked = now())]
        at: u32,
    }
    let mut deadline = Deadline { at: 9 };
    deadline.before_spawn();
    assert_eq!(deadline.at, 9);
}
