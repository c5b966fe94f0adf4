//! The rules on `PoolVec` and `PoolOption`.

use std::cell::Cell;

use pool_core::{Policy, Pool, PoolOption, PoolVec, Poolable, pool};

thread_local!(static HOOKS: Cell<(u32, u32)> = const { Cell::new((0, 0)) });

#[derive(Clone, Default, Poolable)]
#[poolable(on_spawn = begin, on_despawn = end)]
struct Buff(#[reset] String);

fn begin(_: &mut Buff) {
    let (spawns, despawns) = HOOKS.get();
    HOOKS.set((spawns + 1, despawns));
}

fn end(buff: &mut Buff) {
    assert_eq!(buff.0, "haste", "the hook came after the reset");
    let (spawns, despawns) = HOOKS.get();
    HOOKS.set((spawns, despawns + 1));
}

fn haste(buff: &mut Buff) {
    assert_eq!(buff.0, "");
    buff.0.push_str("haste");
}

#[derive(Default, Poolable)]
#[poolable(clone)]
struct Enemy {
    #[reset(nested)]
    nested: PoolVec<Buff>,
    #[reset(clear)]
    cleared: PoolVec<Buff>,
    #[reset(clear, max_capacity = 2)]
    capped: PoolVec<Buff>,
    #[reset(clear, shrink_to = 2)]
    shrunk: PoolVec<Buff>,
    #[reset(clear)]
    boxed: Box<PoolVec<Buff>>,
    #[reset(nested)]
    nested_option: PoolOption<Buff>,
    #[reset(clear)]
    cleared_option: PoolOption<Buff>,
}

impl Enemy {
    /// Begins `5 * each + 2` lives.
    fn fill(&mut self, each: usize) {
        let Self {
            nested,
            cleared,
            capped,
            shrunk,
            boxed,
            ..
        } = self;
        for list in [nested, cleared, capped, shrunk, boxed] {
            assert!(list.is_empty());
            for _ in 0..each {
                list.push_with(haste);
            }
        }
        for option in [&mut self.nested_option, &mut self.cleared_option] {
            assert!(option.is_none());
            option.insert_with(haste);
        }
    }
}

#[test]
fn each_hook_runs_once_when_the_owner_is_released_or_its_pool_is_dropped() {
    let mut enemies = pool!(<Enemy> { max: 1 });
    let first = enemies.spawn_with(|enemy| enemy.fill(3)).unwrap();
    assert_eq!(HOOKS.get(), (17, 0));
    enemies.release(first);
    assert_eq!(HOOKS.take(), (17, 17));
    enemies.spawn_with(|enemy| enemy.fill(3)).unwrap();
    drop(enemies);
    assert_eq!(HOOKS.take(), (17, 17));
}

#[test]
fn elements_copied_from_a_template_never_lived_and_get_no_hooks() {
    let mut template = Enemy::default();
    template.fill(3);
    HOOKS.take();
    let mut enemies = Pool::from_template("enemies", Policy::new(), template).unwrap();
    let enemy = enemies.spawn().unwrap();
    assert!(enemies[enemy].cleared.is_empty());
    drop(enemies);
    assert_eq!(HOOKS.take(), (0, 0));
}

#[test]
fn a_warm_life_allocates_nothing() {
    let mut enemies = pool!(<Enemy> { max: 1 });
    let mut live = || {
        let enemy = enemies.spawn_with(|enemy| enemy.fill(2)).unwrap();
        enemies.release(enemy);
    };
    live();
    assert_eq!(heap_meter::measure(live).1.allocations, 0);
}

#[test]
fn limits_count_the_objects_built() {
    let mut enemy = Enemy::default();
    enemy.fill(3);
    enemy.on_despawn();
    let Enemy {
        cleared,
        capped,
        shrunk,
        ..
    } = crate::reset(enemy);
    assert_eq!(
        [cleared, capped, shrunk].map(|list| list.capacity()),
        [3, 0, 2]
    );
}

#[test]
fn a_container_in_an_enum() {
    #[derive(Poolable)]
    #[poolable(keep_variant)]
    enum Aura {
        Cleared(#[reset(clear)] PoolVec<Buff>),
        Nested(#[reset(nested)] PoolVec<Buff>),
    }
    for variant in [Aura::Cleared, Aura::Nested] {
        let mut buffs = PoolVec::new();
        buffs.push_with(haste);
        variant(buffs).on_despawn();
        assert_eq!(HOOKS.take(), (1, 1));
    }
}

#[test]
fn a_tree_reuses_all_its_nodes() {
    #[derive(Poolable)]
    #[poolable(default, clone)]
    struct Node<T: Default> {
        #[reset]
        value: T,
        #[reset(nested)]
        children: PoolVec<Self>,
        #[reset(nested)]
        next: PoolOption<Node<T>>,
    }
    fn grow(node: &mut Node<u8>, depth: u8) {
        assert!(node.value == 0 && node.children.is_empty() && node.next.is_none());
        node.value = depth + 1;
        if let Some(depth) = depth.checked_sub(1) {
            node.children.push_with(|child| grow(child, depth));
            node.next.insert_with(|next| grow(next, depth));
        }
    }
    let mut trees = pool!(<Node<u8>> { max: 1 });
    let mut saved = Node::default();
    let mut live = || {
        let root = trees.spawn_with(|root| grow(root, 3)).unwrap();
        saved.clone_from(&trees[root]);
        trees.release(root);
    };
    live();
    assert_eq!(heap_meter::measure(live).1.allocations, 0);
    assert_eq!(saved.children[0].children[0].value, 2);
}

#[test]
fn types_that_hold_each_other() {
    #[derive(Default, Poolable)]
    struct Room(#[reset(nested)] PoolVec<Door>);
    #[derive(Default, Poolable)]
    struct Door(
        #[reset(nested)] PoolOption<Room>,
        #[reset(nested)] Box<[Room]>,
    );
    let mut rooms = pool!(<Room> { max: 1 });
    let room = rooms.spawn().unwrap();
    rooms[room]
        .0
        .push_with(|door| _ = door.0.insert_with(|_| {}));
    rooms.release(room);
    let room = rooms.spawn().unwrap();
    assert!(rooms[room].0.push_with(|_| {}).0.is_none());
}

#[test]
fn generic_types_that_hold_each_other_clear_one_side() {
    #[derive(Default, Poolable)]
    struct Room<T: Default>(#[reset(nested)] PoolVec<Door<T>>, #[reset] T);
    #[derive(Default, Poolable)]
    struct Door<T: Default>(#[reset(clear)] PoolOption<Room<T>>);
    let mut room = Room::default();
    room.0
        .push_with(|door| _ = door.0.insert_with(|room| room.1 = 7));
    let mut room = crate::reset(room);
    assert_eq!(room.0.push_with(|_| {}).0.insert_with(|_| {}).1, 0);
}

#[test]
fn elements_may_need_arguments_that_their_owner_does_not() {
    #[derive(Default, Poolable)]
    struct Branch {
        #[reset(required, by_ref)]
        name: String,
        #[reset(nested)]
        branches: PoolVec<Self>,
    }
    #[derive(Default, Poolable)]
    struct Tree(#[reset(nested)] PoolOption<Branch>);
    let mut trees = pool!(<Tree>);
    let tree = trees.spawn().unwrap();
    let trunk = trees[tree].0.insert_from(BranchArgs { name: "trunk" });
    assert_eq!(
        trunk.branches.push_from(BranchArgs { name: "twig" }).name,
        "twig"
    );
}
