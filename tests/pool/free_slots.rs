//! Which slot a spawn gets. Replays depend on it, so the model test holds the pool to [`FreeSlots`].

use pool_core::{Policy, Pool};

/// The plainest form of the order in which slots are reused.
#[derive(Clone, Default)]
pub struct FreeSlots {
    stack: Vec<usize>,
}

impl FreeSlots {
    pub fn take(&mut self, is_live: impl Fn(usize) -> bool) -> usize {
        let lowest = || (0..usize::MAX).find(|&slot| !is_live(slot));
        self.stack.pop().or_else(lowest).unwrap()
    }

    pub fn release(&mut self, slot: usize) {
        self.stack.push(slot);
    }

    /// A `retain` or `flush` has freed these slots, of as many as `lives`.
    pub fn sweep(&mut self, mut slots: Vec<usize>, lives: usize) {
        slots.sort_unstable();
        match slots.last() {
            Some(&highest) if highest > lives + lives / 4 + 64 => self.sort(),
            _ => self.stack.extend(slots.into_iter().rev()),
        }
    }

    pub fn sort(&mut self) {
        self.stack.clear();
    }
}

#[test]
fn after_a_burst_the_lives_gather_in_the_low_slots() {
    type Sweep = fn(&mut Pool<Vec<u8>>);
    let sweeps: [Sweep; 3] = [
        |pool| pool.retain(|_, frames| frames.pop().is_some()),
        |pool| pool.par_retain(|_, frames| frames.pop().is_some()),
        |pool| {
            pool.for_each_handle(|pool, handle| {
                if pool[handle].pop().is_none() {
                    pool.release_later(handle);
                }
            });
            pool.flush();
        },
    ];
    for sweep in sweeps {
        let mut pool: Pool<Vec<u8>> = Pool::new("sparks", Policy::new().max(5000)).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for lives in [5000].into_iter().chain([200_usize; 60]) {
            let missing = lives.saturating_sub(pool.in_use());
            _ = pool.spawn_many(missing, |_, _, frames| frames.resize(rng.usize(5..20), 0));
            sweep(&mut pool);
        }
        pool.trim();
        assert!(pool.capacity() <= 315, "{}", pool.capacity());
    }
}

#[test]
fn a_slot_is_high_from_the_same_number_on_every_target() {
    // With 100 lives, it is above 189.
    for (highest, next) in [(189, 189), (190, 99)] {
        let mut pool: Pool<String> = Pool::new("lines", Policy::new()).unwrap();
        _ = pool.spawn_many(highest + 1, |_, _, _| {});
        for handle in Vec::from_iter(pool.handles().take(highest).skip(99)) {
            pool.release(handle);
        }
        pool.retain(|handle, _| handle.slot() != highest);
        assert_eq!(pool.spawn().unwrap().slot(), next);
    }
}
