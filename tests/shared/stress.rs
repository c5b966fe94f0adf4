//! More threads than cores, for a bounded number of rounds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use pool_core::{Growth, Policy, Poolable, Pooled, SharedPool};

use crate::guard_pools::hold;
use crate::support::{doubling, fixed, inject_panic, panicked};

const ROUNDS: usize = 2000;

/// Only relaxed counters, since a lock would order the threads and hide the pool's own faults.
#[derive(Default)]
struct Census {
    objects: AtomicUsize,
    most_objects: AtomicUsize,
}

struct Token {
    holder: Option<usize>,
    census: Arc<Census>,
}

impl Poolable for Token {
    fn reset(&mut self) {
        self.holder = None;
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        self.census.objects.fetch_sub(1, Relaxed);
    }
}

fn threads() -> usize {
    4 * thread::available_parallelism()
        .map_or(1, usize::from)
        .min(16)
}

/// Runs `round` on every thread, and checks that `max` held and that no object was lost.
fn stress(
    policy: Policy,
    round: impl Fn(&Arc<SharedPool<Token>>, usize, usize) + Sync,
    finish: impl FnOnce(),
) {
    let census = Arc::new(Census::default());
    let shared = Arc::clone(&census);
    let factory = move || {
        let objects = shared.objects.fetch_add(1, Relaxed) + 1;
        shared.most_objects.fetch_max(objects, Relaxed);
        let census = Arc::clone(&shared);
        Token {
            holder: None,
            census,
        }
    };
    let pool = Arc::new(SharedPool::from_fn("tokens", policy, factory).unwrap());
    thread::scope(|scope| {
        for me in 0..threads() {
            let (pool, round) = (&pool, &round);
            scope.spawn(move || (0..ROUNDS).for_each(|number| round(pool, me, number)));
        }
    });
    finish();
    assert_eq!(pool.in_use(), 0);
    hold(&pool, pool.max());
    assert_eq!(census.most_objects.load(Relaxed), pool.max());
    drop(pool);
    assert_eq!(census.objects.load(Relaxed), 0);
}

/// Checks that the token is clean, and stays this thread's alone.
fn claim(token: &mut Token, me: usize, round: usize) {
    assert_eq!(token.holder.replace(me), None);
    if round % 64 == 0 {
        thread::yield_now();
    }
    assert_eq!(std::hint::black_box(token).holder, Some(me));
}

#[test]
fn nothing_is_refused_within_max() {
    let max = 2 * threads();
    for policy in [
        fixed(max),
        doubling(0, max),
        doubling(1, max).growth(Growth::Step(1)),
        doubling(0, max).max_idle(0),
        doubling(1, max).max_idle(1),
    ] {
        // A thread's guards and running calls are never more than two.
        let round = |pool: &Arc<SharedPool<Token>>, me: usize, round: usize| {
            let mut first = pool.acquire().unwrap();
            claim(&mut first, me, round);
            match (round + me) % 16 {
                0 => _ = pool.trim(),
                1 => pool.reserve(max).unwrap(),
                2 => assert!(panicked(|| pool.acquire_with(|_| inject_panic()))),
                3 => assert!(pool.stats().in_use <= max),
                4 => Pooled::discard(pool.acquire().unwrap()),
                _ => claim(&mut pool.acquire().unwrap(), me, round),
            }
        };
        stress(policy, round, || {});
    }
}

#[test]
fn a_scarce_pool_never_exceeds_max_as_guards_change_threads() {
    for policy in [fixed(1), doubling(0, 3), doubling(0, 3).max_idle(1)] {
        let mailbox = Mutex::new(None);
        let round = |pool: &Arc<SharedPool<Token>>, me: usize, round: usize| {
            let passed_on = pool
                .acquire_owned_with(|token| claim(token, me, round))
                .ok();
            let _received = std::mem::replace(&mut *mailbox.lock().unwrap(), passed_on);
            if round % 16 == 0 {
                pool.trim();
            }
        };
        stress(policy, round, || drop(mailbox.lock().unwrap().take()));
    }
}

#[test]
fn detached_objects_are_replaced_under_contention() {
    let round = |pool: &Arc<SharedPool<Token>>, me: usize, round: usize| {
        let guard = pool.acquire_with(|token| claim(token, me, round)).unwrap();
        if round % 4 == 0 {
            // It stops counting as the pool's before its place is free.
            guard.census.objects.fetch_sub(1, Relaxed);
            Pooled::detach(guard).census = Arc::default();
        }
    };
    stress(fixed(threads()), round, || {});
}
