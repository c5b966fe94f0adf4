//! The `rayon` methods.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::support::{Call, fixed};
use crate::{by_age, fill, probes, values};

#[test]
fn par_values_mut_reaches_each_live_object_once() {
    let (mut pool, _) = probes(fixed(400));
    assert_eq!(pool.par_values_mut().count(), 0);
    fill(&mut pool, 321);
    pool.retain(|_, probe| probe.value % 5 == 0);
    pool.par_values_mut()
        .for_each(|probe| probe.value = probe.visit() + 1);
    assert_eq!(values(&pool), Vec::from_iter((1..=321).step_by(5)));
}

#[test]
fn par_retain_visits_each_live_object_once_and_releases_in_slot_order() {
    let (mut pool, lab) = probes(fixed(400).ordered(true));
    let handles = fill(&mut pool, 321);
    let mut live = Vec::from_iter(0..321);
    for divisor in [7, 2, 1] {
        let visited = Mutex::new(Vec::new());
        let calls = lab.record(|| {
            pool.par_retain(|handle, probe| {
                assert_eq!(handle, handles[probe.id]);
                visited.lock().unwrap().push(probe.value);
                probe.value % divisor != 0
            });
        });
        let mut visited = visited.into_inner().unwrap();
        visited.sort_unstable();
        assert_eq!(visited, live);

        let done = live.iter().filter(|&id| id % divisor == 0);
        let expected = done.flat_map(|&id| [(Call::Despawn, id), (Call::Reset, id)]);
        assert_eq!(calls, Vec::from_iter(expected));
        live.retain(|id| id % divisor != 0);
        assert_eq!(by_age(&pool), live);
    }
}

#[test]
fn par_retain_leaves_deferred_releases_to_the_flush() {
    let (mut pool, _) = probes(fixed(3));
    let handles = fill(&mut pool, 3);
    pool.release_later(handles[0]);
    pool.par_retain(|_, probe| probe.value != 1);
    assert_eq!(values(&pool), [0, 2]);
    assert_eq!(pool.flush(), 1);
}
