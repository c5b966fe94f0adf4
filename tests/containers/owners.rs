//! Containers as the fields of pooled objects.

use std::rc::Rc;

use pool_core::{Policy, Pool, PoolOption, PoolVec, Poolable, SharedPool, pool};

use crate::element::Call::{Despawn, Drop, Reset, Spawn};
use crate::element::{Call, Element, record};
use crate::support::Enemy;

#[derive(Clone, Default, Poolable)]
struct Owner {
    #[reset(nested)]
    list: PoolVec<Element>,
    #[reset(nested)]
    extra: PoolOption<Element>,
}

impl Owner {
    fn fill(&mut self) {
        self.list.push_from(&1);
        self.list.push_from(&2);
        self.extra.insert_from(&3);
    }
}

fn hooks(work: impl FnOnce()) -> Vec<Call> {
    let mut calls = record(work);
    calls.retain(|call| matches!(call, Spawn(_) | Despawn(_)));
    calls
}

const ONE_LIFE: [Call; 6] = [
    Spawn(1),
    Spawn(2),
    Spawn(3),
    Despawn(1),
    Despawn(2),
    Despawn(3),
];

#[test]
fn each_hook_runs_once_however_the_owners_life_ends() {
    let mut owners = pool!(<Owner> { max: 1 });
    let released = hooks(|| {
        let owner = owners.spawn_with(Owner::fill).unwrap();
        owners.release(owner);
    });
    assert_eq!(released, ONE_LIFE);

    let pool_dropped = hooks(move || {
        owners.spawn_with(Owner::fill).unwrap();
    });
    assert_eq!(pool_dropped, ONE_LIFE);

    let shared: SharedPool<Owner> = SharedPool::new("owners", Policy::new()).unwrap();
    assert_eq!(hooks(|| drop(shared.acquire_with(Owner::fill))), ONE_LIFE);
}

#[test]
fn dropping_cloning_and_deserialising_run_no_hook() {
    let mut owner = Owner::default();
    owner.fill();
    let calls = hooks(|| {
        drop(owner.clone());
        drop(serde_json::from_str::<(PoolVec<Element>, PoolOption<Element>)>("[[1], 2]").unwrap());
    });
    assert_eq!(calls, []);

    owner.list.pop();
    assert_eq!(record(|| drop(owner)), [Drop(1), Drop(0), Drop(3)]);
}

#[test]
fn the_elements_of_a_pools_template_are_parked_without_a_life() {
    let mut template = Owner::default();
    template.list.push_from(&7);
    let mut owners =
        Pool::from_template("owners", Policy::new().prewarm(0).max(1), template).unwrap();
    let calls = record(|| {
        let owner = owners.spawn().unwrap();
        assert_eq!(
            (owners[owner].list.len(), owners[owner].list.capacity()),
            (0, 1)
        );
    });
    assert_eq!(calls, [Call::Clone(7), Reset(7)]);
}

#[test]
fn a_removed_element_lets_go_of_what_it_held_at_once() {
    let texture = Rc::new(());
    let mut sprites = PoolVec::<Vec<Rc<()>>>::new();
    sprites.push_with(|sprite| sprite.push(Rc::clone(&texture)));
    sprites.pop();
    assert_eq!(Rc::strong_count(&texture), 1);
}

#[test]
fn template_fields_come_from_the_elements_default() {
    let mut squad = PoolVec::<Enemy>::new();
    for _life in 0..2 {
        assert_eq!(squad.push_with(|_| {}).health, Enemy::default().health);
        squad[0].health = 1;
        squad.clear();
    }
    assert_eq!(squad.capacity(), 1);

    // A clone has parked this element before any push could build its template.
    squad.push_with(|enemy| enemy.health = 1);
    let mut copy = squad.clone();
    copy.clear();
    assert_eq!(copy.push_with(|_| {}).health, Enemy::default().health);
    assert_eq!(copy.capacity(), 1);
}

#[derive(Default, Poolable)]
struct Node {
    #[reset]
    name: String,
    #[reset(template)]
    weight: u32,
    #[reset(nested)]
    children: PoolVec<Self>,
    #[reset(nested)]
    next: PoolOption<Node>,
}

fn grow(node: &mut Node, depth: usize) {
    assert!(node.name.is_empty() && node.children.is_empty() && node.next.is_none());
    node.name.push_str("branch");
    if let Some(depth) = depth.checked_sub(1) {
        for _ in 0..3 {
            node.children.push_with(|child| grow(child, depth));
        }
        node.next.insert_with(|next| grow(next, depth));
    }
}

#[test]
fn a_warm_tree_allocates_nothing() {
    let mut trees = pool!(<Node> { max: 1 });
    let mut life = || {
        let tree = trees.spawn_with(|root| grow(root, 3)).unwrap();
        trees.release(tree);
    };
    assert!(heap_meter::measure(&mut life).1.allocations > 64);
    assert_eq!(heap_meter::measure(&mut life).1.allocations, 0);
}

#[test]
fn shrinking_gives_the_memory_back() {
    let (_list, usage) = heap_meter::measure(|| {
        let mut list = PoolVec::<String>::new();
        for _ in 0..100 {
            list.push_with(|text| text.push_str("buffer"));
        }
        list.clear();
        list.shrink_to(0);
        list
    });
    assert_eq!(usage.bytes, 0);
}

#[test]
fn a_large_element_fits_a_default_threads_stack() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Chunk(#[reset([0; 512 * 1024])] [u8; 512 * 1024]);

    let push = || PoolVec::<Chunk>::new().push_with(|_| {}).0[0];
    assert_eq!(std::thread::spawn(push).join().unwrap(), 0);
}
