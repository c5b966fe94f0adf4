//! The files in `v2` were written once, by another process, and every release must open them.

use pool_core::{Policy, Pool, PoolHandle, SideTable, SpawnRate, Stats};
use serde::{Deserialize, Serialize};

use crate::version_1::{self, assert_opens, assert_whole};
use crate::world::{self, Enemy, Save};

/// The same game with ids and without, and the other things that a game stores.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    rates: [SpawnRate; 2],
    threat: SideTable<Enemy, u8>,
    /// `to_u64` of each enemy in `ordinary`, in halves.
    numbers: Vec<(u32, u32)>,
    stable: Save,
    ordinary: Save,
    /// An old save, after a game that had dropped its ids loaded it and spawned.
    mixed: pool_core::Snapshot<Enemy>,
}

pub const JSON: &str = include_str!("v2/world.json");
pub const POSTCARD: &[u8] = include_bytes!("v2/world.postcard");
const TOML: &str = include_str!("v2/world.toml");
const RON: &str = include_str!("v2/world.ron");

fn rates() -> [SpawnRate; 2] {
    [
        SpawnRate::new(7.3, 2),
        SpawnRate::new(f32::INFINITY, usize::MAX),
    ]
    .map(|mut rate| {
        _ = rate.tick(0.9);
        rate
    })
}

fn halves(handle: PoolHandle<Enemy>) -> (u32, u32) {
    ((handle.to_u64() >> 32) as u32, handle.to_u64() as u32)
}

pub fn sample() -> Sample {
    let ordinary = world::play_with(Policy::new(), Policy::new());
    let (mut threat, mut mixed) = (SideTable::new(), Pool::<Enemy>::default());
    for (level, (handle, _)) in (1..).zip(ordinary.enemies.iter()) {
        threat.insert(handle, level);
    }
    let old: Save = serde_json::from_str(version_1::JSON).unwrap();
    mixed.restore(&old.enemies).unwrap();
    mixed.spawn_with(|it| it.name.push_str("recruit")).unwrap();
    Sample {
        rates: rates(),
        threat,
        numbers: Vec::from_iter(ordinary.enemies.iter().map(|life| halves(life.0))),
        stable: world::play(),
        ordinary,
        mixed: mixed.snapshot(),
    }
}

#[test]
fn the_saves_open_whole() {
    let samples: [Sample; 4] = [
        serde_json::from_str(JSON).unwrap(),
        postcard::from_bytes(POSTCARD).unwrap(),
        toml::from_str(TOML).unwrap(),
        ron::from_str(RON).unwrap(),
    ];
    for sample in &samples {
        assert_eq!((sample, &sample.rates), (&samples[0], &rates()));
        assert_opens(&sample.stable);
        assert_whole(&sample.ordinary, Policy::new().ordered(true));
        let handles = sample.ordinary.enemies.iter().map(|life| life.0);
        assert!(handles.clone().map(|it| sample.threat[it]).eq(1..=3));
        assert_eq!(Vec::from_iter(handles.map(halves)), sample.numbers);

        let mut pool: Pool<Enemy> = Pool::new("mixed", Policy::new().ordered(true)).unwrap();
        pool.restore(&sample.mixed).unwrap();
        pool.spawn().unwrap();
        let names = pool
            .oldest_first()
            .unwrap()
            .map(|life| life.1.name.as_str());
        assert!(names.eq(["grunt", "grunt", "chief", "recruit", ""]));
    }
}

#[test]
fn a_save_is_written_back_as_it_was() {
    let sample: Sample = postcard::from_bytes(POSTCARD).unwrap();
    // Only its two binary policies change: from version 1 to 2, with no `max_idle_bytes`.
    let old = [1, 1, 2, 2, 3, 1, 200, 1, 0, 0, 0, 1, 1];
    let mut expected = POSTCARD.to_vec();
    for _ in 0..2 {
        let start = expected
            .windows(old.len())
            .position(|it| it == old)
            .unwrap();
        expected[start] = 2;
        expected.insert(start + old.len(), 0);
    }
    assert_eq!(postcard::to_allocvec(&sample).unwrap(), expected);
    assert_eq!(serde_json::to_string(&sample).unwrap(), JSON.trim_end());

    let mut pool = Pool::default();
    pool.restore(&sample.mixed).unwrap();
    let [saved, again] = [&sample.mixed, &pool.snapshot()].map(postcard::to_allocvec);
    assert_eq!(saved, again);
}

/// `.ci/portability` expects the same bytes of wasm32.
#[test]
fn with_ids_the_same_calls_write_the_same_bytes_whatever_other_pools_exist() {
    let mut other = Pool::<String>::default();
    other.spawn().unwrap();
    let bytes = postcard::to_allocvec(&world::play()).unwrap();
    assert_eq!(bytes, include_bytes!("v2/stable_policy_2.postcard"));
    let with_policy_1 = postcard::from_bytes::<Save>(include_bytes!("v2/stable.postcard"));
    assert_eq!(
        postcard::to_allocvec(&with_policy_1.unwrap()).unwrap(),
        bytes
    );
}

#[test]
fn javascript_reads_every_number_exactly() {
    let last = PoolHandle::<()>::from_bits((u128::from(u64::MAX) >> 1) << 32).unwrap();
    let json = serde_json::to_string(&(sample(), last)).unwrap();
    let numbers = json
        .split(|it: char| !it.is_ascii_digit())
        .flat_map(str::parse::<u128>);
    assert!(numbers.max().unwrap() < 1 << 53);
}

#[test]
fn a_save_with_no_id_suits_no_pool_that_has_one() {
    let sample: Sample = serde_json::from_str(JSON).unwrap();
    let mut pool: Pool<Enemy> = Pool::new("enemies", world::ENEMIES).unwrap();
    let error = pool
        .restore(&sample.ordinary.enemies)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("has `stable_id` 1; remove that id"),
        "{error}"
    );
}

#[test]
fn stats_survive_a_round_trip() {
    let mut pool = Pool::<String>::default();
    _ = pool.spawn_many(200, |_, _, _| {});
    let json = serde_json::to_string(&pool.stats()).unwrap();
    assert_eq!(serde_json::from_str::<Stats>(&json).unwrap(), pool.stats());
}
