//! What each store is asked to do. The timed part of each workload is a function of its own.

use std::hint::black_box;
use std::ops::RangeInclusive;

use super::stores::Store;
use crate::harness::random::Tape;
use crate::harness::{Round, size, time};
use crate::objects::Object;

pub const LIVE: usize = size(10_000);
/// Passes over the live objects in a round: enough that the first, on cold caches, is lost in them.
const PASSES: usize = 50;
const UNITS: usize = LIVE * PASSES;

pub trait Job: Clone + 'static {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static;
}

/// Refill, then `retain` with an update. Holds how many frames an object lives.
#[derive(Clone)]
pub struct Frame(pub RangeInclusive<u16>);

impl Job for Frame {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let mut store = S::with_capacity(LIVE);
        let mut lives = Tape::new(self.0);
        // The first objects are all born at once. Let their deaths spread out.
        for _ in 0..4 {
            frames(&mut store, &mut lives);
        }
        move || {
            let elapsed = time(|| frames(&mut store, &mut lives));
            Round::new(elapsed, UNITS, store.checksum())
        }
    }
}

#[inline(never)]
fn frames<T: Object>(store: &mut impl Store<T>, lives: &mut Tape) {
    for _ in 0..PASSES {
        frame(store, lives, LIVE);
    }
}

/// Refills the store to `live` objects, and updates them.
#[inline(always)]
pub fn frame<T: Object>(store: &mut impl Store<T>, lives: &mut Tape, live: usize) {
    for (id, life) in lives.draw(live.saturating_sub(store.len())) {
        store.spawn(id, life);
    }
    store.retain(T::update);
}

/// A burst fills the store once. After it, frames refill a tenth of the store, update and draw.
#[derive(Clone)]
pub struct AfterBurst;

impl Job for AfterBurst {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let mut store = S::with_capacity(LIVE);
        let mut lives = Tape::new(10..=110);
        frame(&mut store, &mut lives, LIVE);
        // The burst dies out.
        quiet_frames(&mut store, &mut lives);
        move || Round::time(UNITS, || quiet_frames(&mut store, &mut lives))
    }
}

#[inline(never)]
fn quiet_frames<T: Object>(store: &mut impl Store<T>, lives: &mut Tape) -> u64 {
    let draw = |_| {
        frame(store, lives, LIVE / 10);
        iterate(store)
    };
    (0..PASSES * 10).map(draw).sum()
}

/// What a game does in a frame: refill, update, end and look up some recent objects, then draw.
#[derive(Clone)]
pub struct GameFrame;

/// How many of the latest keys the game remembers. Some have gone stale.
const RECENT: usize = 4096;
const RELEASES: usize = 200;
const LOOKUPS: usize = 1000;

struct Game<T: Object, S: Store<T>> {
    store: S,
    /// Each key with its object's id.
    recent: Box<[(S::Key, u32); RECENT]>,
    lives: Tape,
    picks: Tape,
}

impl Job for GameFrame {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let mut store = S::with_capacity(LIVE);
        let first = (store.spawn(u32::MAX, 1), u32::MAX);
        let mut game = Game {
            store,
            recent: Box::new([first; RECENT]),
            lives: Tape::new(10..=110),
            picks: Tape::new(0..=RECENT as u16 - 1),
        };
        // As in `Frame`.
        for _ in 0..4 {
            game.frames();
        }
        move || Round::time(UNITS, || game.frames())
    }
}

impl<T: Object, S: Store<T>> Game<T, S> {
    #[inline(never)]
    fn frames(&mut self) -> u64 {
        let store = &mut self.store;
        // A slab's key can reach a later object, so its user compares ids.
        let is_own = |object: &T, id| S::CHECKS_KEYS || object.id() == id;
        let mut sum = 0;
        for _ in 0..PASSES {
            for (id, life) in self.lives.draw(LIVE - store.len()) {
                self.recent[id as usize % RECENT] = (store.spawn(id, life), id);
            }
            store.retain(T::update);
            for (_, pick) in self.picks.draw(RELEASES) {
                let (key, id) = self.recent[usize::from(pick) % RECENT];
                if S::CHECKS_KEYS || store.get(key).is_some_and(|object| is_own(object, id)) {
                    store.release(key);
                }
            }
            for (_, pick) in self.picks.draw(LOOKUPS) {
                let (key, id) = self.recent[usize::from(pick) % RECENT];
                if let Some(object) = store.get(key).filter(|object| is_own(object, id)) {
                    sum += u64::from(object.id());
                }
            }
            sum += iterate(store);
        }
        sum
    }
}

/// Release a random object and spawn another.
#[derive(Clone)]
pub struct Churn;

impl Job for Churn {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        churning(S::with_capacity(LIVE))
    }
}

pub fn churning<T: Object, S: Store<T>>(mut store: S) -> impl FnMut() -> Round + 'static {
    let mut keys = fill(&mut store, LIVE);
    let mut picks = picks();
    move || {
        let elapsed = time(|| churn(&mut store, &mut keys, &mut picks));
        Round::new(elapsed, UNITS, store.checksum())
    }
}

#[inline(never)]
fn churn<T: Object, S: Store<T>>(store: &mut S, keys: &mut [S::Key], picks: &mut Tape) {
    for (id, pick) in picks.draw(UNITS) {
        let key = &mut keys[usize::from(pick)];
        store.release(*key);
        *key = store.spawn(id, 1);
    }
}

/// Spawn into a store that makes room by itself.
pub fn overflowing<T: Object, S: Store<T>>(mut store: S) -> impl FnMut() -> Round + 'static {
    move || {
        let elapsed = time(|| spawns(&mut store));
        Round::new(elapsed, UNITS, store.checksum())
    }
}

#[inline(never)]
fn spawns<T: Object>(store: &mut impl Store<T>) {
    for id in 0..UNITS as u32 {
        store.spawn(id, 1);
    }
}

/// Release many scattered objects, then spawn as many.
#[derive(Clone)]
pub struct Volley;

const VOLLEY: usize = 100;

impl Job for Volley {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let (mut store, mut keys) = filled::<T, S>(LIVE);
        let mut rng = fastrand::Rng::with_seed(4);
        move || {
            rng.shuffle(&mut keys);
            let elapsed = time(|| volleys(&mut store, &mut keys));
            Round::new(elapsed, UNITS, store.checksum())
        }
    }
}

#[inline(never)]
fn volleys<T: Object, S: Store<T>>(store: &mut S, keys: &mut [S::Key]) {
    for _ in 0..PASSES {
        for volley in keys.chunks_mut(VOLLEY) {
            volley.iter().for_each(|&key| store.release(key));
            for (id, key) in (0..).zip(volley) {
                *key = store.spawn(id, 1);
            }
        }
    }
}

/// Read a random object through its key.
#[derive(Clone)]
pub struct Lookup;

impl Job for Lookup {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let (store, mut keys) = filled::<T, S>(LIVE);
        fastrand::Rng::with_seed(2).shuffle(&mut keys);
        let mut picks = picks();
        move || Round::time(UNITS, || lookup(&store, &keys, &mut picks))
    }
}

#[inline(never)]
fn lookup<T: Object, S: Store<T>>(store: &S, keys: &[S::Key], picks: &mut Tape) -> u64 {
    let mut sum = 0;
    for (_, pick) in picks.draw(UNITS) {
        if let Some(object) = store.get(keys[usize::from(pick)]) {
            sum += u64::from(object.id());
        }
    }
    sum
}

/// Read every object, after a random nine in ten were released.
#[derive(Clone)]
pub struct Sparse;

impl Job for Sparse {
    fn prepare<T: Object, S: Store<T>>(self) -> impl FnMut() -> Round + 'static {
        let store = scattered::<T, S>(LIVE, LIVE * 10);
        move || {
            Round::time(UNITS, || {
                (0..PASSES).map(|_| iterate(black_box(&store))).sum()
            })
        }
    }
}

#[inline(never)]
pub fn iterate<T: Object>(store: &impl Store<T>) -> u64 {
    store.values().map(|object| u64::from(object.id())).sum()
}

pub fn scattered<T: Object, S: Store<T>>(live: usize, slots: usize) -> S {
    let (mut store, _) = filled::<T, S>(slots);
    let mut survives: Vec<_> = (0..slots).map(|i| i < live).collect();
    fastrand::Rng::with_seed(3).shuffle(&mut survives);
    store.retain(|object| survives[object.id() as usize]);
    store
}

pub fn filled<T: Object, S: Store<T>>(count: usize) -> (S, Vec<S::Key>) {
    let mut store = S::with_capacity(count);
    let keys = fill(&mut store, count);
    (store, keys)
}

fn fill<T: Object, S: Store<T>>(store: &mut S, count: usize) -> Vec<S::Key> {
    (0..count as u32).map(|id| store.spawn(id, 1)).collect()
}

fn picks() -> Tape {
    Tape::new(0..=LIVE as u16 - 1)
}
