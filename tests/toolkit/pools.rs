use std::hash::{BuildHasher, Hash, RandomState};
use std::rc::Rc;

use pool_core::{Error, Policy, Pool, PoolId, Pools, pool};

use crate::panic_message;
use crate::tracked::{self, Tracked};

fn text_pool(pools: &mut Pools, name: &str) -> PoolId<String> {
    pools.create(name, Policy::new(), String::new()).unwrap()
}

fn byte_pool(pools: &mut Pools, name: &str) -> PoolId<Vec<u8>> {
    pools.create(name, Policy::new(), Vec::new()).unwrap()
}

fn in_use(pools: &Pools) -> Vec<(&str, usize)> {
    let rows = pools.stats().map(|(name, stats)| (name, stats.in_use));
    rows.collect()
}

#[test]
fn a_persisted_pool_keeps_its_objects_and_handles_over_every_unload() {
    let mut pools = Pools::new();
    let chat = text_pool(&mut pools, "chat");
    let line = pools[chat].spawn_with(|line| line.push_str("gg")).unwrap();
    assert!(pools.persist(chat));
    assert!(pools.persist(chat), "twice does no harm");
    for _ in 0..2 {
        byte_pool(&mut pools, "packets");
        pools.unload_scene();
        assert_eq!(in_use(&pools), [("chat", 1)]);
        assert_eq!(pools[chat][line], "gg");
    }
}

#[test]
fn other_ids_and_handles_go_dead_even_when_the_name_returns() {
    let mut pools = Pools::new();
    let old = text_pool(&mut pools, "labels");
    let old_label = pools[old].spawn().unwrap();
    pools.unload_scene();
    let new = text_pool(&mut pools, "labels");
    let new_label = pools[new].spawn().unwrap();

    assert_ne!(old, new);
    assert!(!pools.contains(old) && !pools.persist(old));
    assert!(pools.get(old).is_none() && pools.get_mut(old).is_none());
    assert!(pools.remove(old).is_none());
    assert!(!pools[new].release(old_label));
    assert!(pools[new].contains(new_label));
}

#[test]
fn an_id_reaches_nothing_in_another_registry() {
    let (mut ours, mut theirs) = (Pools::new(), Pools::default());
    let id = text_pool(&mut ours, "labels");
    text_pool(&mut theirs, "labels");
    assert!(ours.contains(id) && !theirs.contains(id));
}

#[test]
fn an_unload_in_mid_burst_ends_each_live_object_once() {
    tracked::restart();
    let mut pools = Pools::new();
    let policy = Policy::new().prewarm(4);
    let id = pools.create("a", policy, Tracked::<'a'>::new()).unwrap();
    let mut burst = Vec::new();
    _ = pools[id].spawn_many(10, |_, handle, _| burst.push(handle));
    pools[id].release(burst[0]);
    pools[id].release_later(burst[1]);
    assert_eq!(tracked::counts().despawns, 1);

    pools.unload_scene();
    let counts = tracked::counts();
    assert_eq!((counts.spawns, counts.despawns), (10, 10));
    assert_eq!((counts.builds, counts.drops), (17, 17));
}

#[test]
fn creating_a_name_again_gives_the_pool_as_it_is() {
    let mut pools = Pools::new();
    let id = text_pool(&mut pools, "labels");
    pools[id].spawn().unwrap();
    let again = pools.create("labels", Policy::new(), String::new());
    assert_eq!((again, pools.find("labels")), (Ok(id), Ok(id)));
    assert_eq!((pools[id].in_use(), pools[id].max()), (1, 256));
}

#[test]
fn a_bad_policy_creates_nothing() {
    let mut pools = Pools::new();
    let created = pools.create("labels", Policy::new().max(0), String::new());
    assert!(matches!(created, Err(Error::InvalidPolicy { .. })));
    assert_eq!(pools.stats().len(), 0);
}

#[test]
fn a_missing_name_is_an_error_that_says_which() {
    let mut pools = Pools::new();
    text_pool(&mut pools, "labels");
    assert_eq!(
        pools.find::<String>("label").unwrap_err().to_string(),
        "there is no pool named `label`; create it first, or `persist` it if it must outlast its \
         scene"
    );
}

#[test]
fn a_wrong_type_is_an_error_that_says_what_the_name_holds() {
    let mut pools = Pools::new();
    byte_pool(&mut pools, "packets");
    let error = pools.find::<String>("packets").unwrap_err();
    assert_eq!(
        error.to_string(),
        "pool `packets` holds `alloc::vec::Vec<u8>`, not `alloc::string::String`; ask for that \
         type, or use another name"
    );
    let created = pools.create("packets", Policy::new(), String::new());
    assert_eq!(created, Err(error));
}

#[test]
fn inserting_under_a_taken_name_is_an_error_that_spares_the_first_pool() {
    let mut pools = Pools::new();
    let first = byte_pool(&mut pools, "packets");
    let second: Pool<String> = Pool::new("packets", Policy::new()).unwrap();
    assert_eq!(
        pools.insert(second).unwrap_err().to_string(),
        "there is already a pool named `packets`, which holds `alloc::vec::Vec<u8>`; `remove` it \
         first, or use another name"
    );
    assert_eq!(pools.find("packets"), Ok(first));
}

#[test]
fn a_pool_keeps_its_handles_through_insert_and_remove() {
    pool! { Labels<String> { max: 4 } }
    let mut labels = Labels::new();
    let label = labels.spawn_with(|label| label.push('a')).unwrap();

    let mut pools = Pools::new();
    let id = pools.insert(labels).unwrap();
    assert_eq!(pools.find("Labels"), Ok(id));
    pools.persist(id);
    let removed = pools.remove(id).unwrap();
    assert_eq!(removed[label], "a");

    let again = pools.insert(removed).unwrap();
    assert_eq!(pools[again][label], "a");
    assert!(!pools.contains(id));
    pools.unload_scene();
    assert!(!pools.contains(again), "persistence went with the old id");
}

#[test]
fn a_pair_is_two_different_living_pools_in_the_order_asked() {
    let mut pools = Pools::new();
    let [a, b, gone] = ["a", "b", "gone"].map(|name| text_pool(&mut pools, name));
    let bytes = byte_pool(&mut pools, "bytes");
    pools.remove(gone);

    let (first, second) = pools.get_pair_mut(b, a).unwrap();
    assert_eq!((first.name(), second.name()), ("b", "a"));
    let (first, second) = pools.get_pair_mut(a, bytes).unwrap();
    assert_eq!((first.name(), second.name()), ("a", "bytes"));
    for (first, second) in [(a, a), (a, gone), (gone, a)] {
        assert!(pools.get_pair_mut(first, second).is_none());
    }
}

#[test]
fn of_type_visits_that_types_pools_in_creation_order() {
    let mut pools = Pools::new();
    text_pool(&mut pools, "z");
    byte_pool(&mut pools, "m");
    text_pool(&mut pools, "a");
    for (index, pool) in pools.of_type_mut::<String>().enumerate() {
        _ = pool.spawn_many(index + 1, |_, _, _| {});
    }
    assert_eq!(in_use(&pools), [("z", 1), ("m", 0), ("a", 2)]);
    assert!(pools.of_type::<String>().map(Pool::name).eq(["z", "a"]));
    assert_eq!(pools.of_type::<Vec<u16>>().count(), 0);
}

#[test]
fn flush_and_release_all_cover_persisted_pools_too() {
    let mut pools = Pools::new();
    let [kept, other] = ["kept", "other"].map(|name| text_pool(&mut pools, name));
    pools.persist(kept);
    for (id, marks) in [(kept, 2), (other, 3)] {
        _ = pools[id].spawn_many(4, |_, _, _| {});
        for handle in pools[id].handles().take(marks) {
            pools[id].release_later(handle);
        }
    }
    assert_eq!(pools.flush(), 5);
    assert_eq!(in_use(&pools), [("kept", 2), ("other", 1)]);
    pools.release_all();
    assert_eq!(in_use(&pools), [("kept", 0), ("other", 0)]);
}

#[test]
fn a_frame_allocates_nothing() {
    let mut pools = Pools::new();
    let (labels, packets) = (text_pool(&mut pools, "a"), byte_pool(&mut pools, "b"));
    let (counts, usage) = heap_meter::measure(|| {
        assert_eq!(pools.find("a"), Ok(labels));
        assert_eq!(text_pool(&mut pools, "a"), labels);
        let (labels, packets) = pools.get_pair_mut(labels, packets).unwrap();
        let label = labels.spawn().unwrap();
        labels.release_later(label);
        packets.spawn().unwrap();
        let flushed = pools.flush();
        pools.release_all();
        let texts = pools.of_type_mut::<String>().count();
        (flushed, texts, pools.stats().count())
    });
    assert_eq!((counts, usage.allocations), ((1, 1, 2), 0));
}

#[test]
fn indexing_with_a_dead_id_panics_naming_the_type_and_the_fix() {
    let mut pools = Pools::new();
    let id = text_pool(&mut pools, "labels");
    pools.unload_scene();
    let message = panic_message(|| pools[id].in_use());
    assert!(message.starts_with("there is no pool of `alloc::string::String` for PoolId("));
    assert!(message.contains("`persist`") && message.contains("`get`"));
    assert_eq!(panic_message(|| pools[id].spawn()), message);
}

#[test]
fn ids_are_small_plain_values_and_pools_cross_threads() {
    fn plain<T: Copy + Ord + Hash + Send + Sync + std::fmt::Debug>() {}
    struct Opaque(#[expect(dead_code, reason = "it only takes traits away")] Rc<()>);
    plain::<PoolId<Opaque>>();
    assert_eq!(size_of::<Option<PoolId<Opaque>>>(), 8);

    let mut pools = Pools::new();
    let [first, second] = ["z", "a"].map(|name| text_pool(&mut pools, name));
    assert!(first < second);
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(first), hasher.hash_one(second));
    std::thread::scope(|scope| drop(scope.spawn(|| assert!(pools.contains(first)))));
    std::thread::spawn(|| drop(pools)).join().unwrap();
}

#[test]
fn debug_lists_names_and_counters() {
    let mut pools = Pools::new();
    let id = text_pool(&mut pools, "labels");
    assert_eq!(
        format!("{pools:?}"),
        format!(r#"Pools {{"labels": {:?}}}"#, pools[id].stats())
    );
}

#[test]
fn no_two_pools_share_a_stable_id() {
    let policy = Policy::new().stable_id(4);
    let mut pools = Pools::new();
    pools.create("orcs", policy, String::new()).unwrap();
    pools.create("orcs", policy, String::new()).unwrap();
    assert!(pools.create("paths", policy, Vec::<u8>::new()).is_err());
    pools
        .create("elves", policy.stable_id(5), String::new())
        .unwrap();

    let created = pools.create("trolls", policy, String::new());
    let inserted = pools.insert(Pool::<String>::new("trolls", policy).unwrap());
    assert_eq!(created, inserted);
    assert_eq!(
        created.unwrap_err().to_string(),
        "pool `trolls` has `stable_id` 4, as pool `orcs` does, so their handles would mix; \
         give it another id",
    );
    pools.unload_scene();
    assert!(pools.create("trolls", policy, String::new()).is_ok());
}

#[test]
fn create_returns_an_existing_pool_only_if_its_policy_acts_alike() {
    let mut pools = Pools::new();
    let plain = Policy::new();
    let chat = text_pool(&mut pools, "chat");
    for same in [plain, plain.prewarm(16), plain.max(256).ordered(false)] {
        assert_eq!(pools.create("chat", same, String::new()), Ok(chat));
    }
    for other in [plain.max(999), plain.ordered(true), plain.stable_id(1)] {
        let error = pools.create("chat", other, String::new()).unwrap_err();
        assert!(matches!(error, Error::NameTaken { .. }));
        assert_eq!(
            error.to_string(),
            "there is already a pool named `chat`, with another policy; `find` it to use it as it \
             is, `remove` it first, or use another name"
        );
    }
    assert_eq!(pools[chat].policy(), plain);
}
