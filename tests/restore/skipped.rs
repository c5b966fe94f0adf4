//! A field that serde skips is not in a save, so a load leaves it to the pool.

use std::cell::RefCell;

use pool_core::restorable::Restorable;
use pool_core::{Policy, Pool, PoolVec, Poolable, Snapshot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const POLICY: Policy = Policy::new().prewarm(0).stable_id(1);

fn stored<T: Clone + Serialize + DeserializeOwned>(pool: &Pool<T>) -> Snapshot<T> {
    ron::from_str(&ron::to_string(&pool.snapshot()).unwrap()).unwrap()
}

fn pool_of<T: Poolable + Clone>(template: T) -> Pool<T> {
    Pool::from_template("test", POLICY, template).unwrap()
}

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
#[poolable(clone)]
struct Sprite {
    #[reset]
    name: String,
    #[keep]
    #[serde(skip)]
    texture: u32,
    #[reset(template)]
    #[serde(skip_deserializing)]
    layer: u32,
    #[reset]
    #[serde(skip)]
    cache: Vec<u8>,
}

fn sprite(texture: u32) -> Sprite {
    Sprite {
        texture,
        layer: 5,
        ..Sprite::default()
    }
}

#[test]
fn a_load_leaves_each_as_in_a_parked_object_and_keeps_the_buffers() {
    let mut sprites = pool_of(sprite(0));
    let handles = [41, 42, 43].map(|texture| {
        let handle = sprites.spawn().unwrap();
        sprites[handle].texture = texture;
        sprites[handle].name.push_str("orc");
        handle
    });
    let save = stored(&sprites);

    for restore in [Pool::restore, Pool::restore_with_hooks] {
        for sprite in sprites.values_mut() {
            sprite.layer = 9;
            sprite.cache.resize(100, 1);
            sprite.name.push_str(&"!".repeat(100));
        }
        sprites.release(handles[1]);
        restore(&mut sprites, &save.clone().map(|same| same)).unwrap();
        for (handle, texture) in handles.into_iter().zip(41..) {
            let (loaded, name) = (&sprites[handle], "orc".into());
            assert_eq!(
                *loaded,
                Sprite {
                    name,
                    ..sprite(texture)
                }
            );
            assert!(loaded.cache.capacity() >= 100 && loaded.name.capacity() >= 100);
        }
    }

    let mut next_run = pool_of(sprite(7));
    next_run.restore(&save).unwrap();
    assert!(next_run.values().all(|it| (it.texture, it.layer) == (7, 5)));
}

#[test]
fn a_snapshot_that_was_never_stored_brings_them_back() {
    let mut sprites = pool_of(sprite(1));
    let handle = sprites.spawn_with(|it| it.cache.push(3)).unwrap();
    let mut snapshot = stored(&sprites);
    sprites.snapshot_into(&mut snapshot);
    for restore in [Pool::restore, Pool::restore_with_hooks] {
        sprites[handle] = sprite(2);
        restore(&mut sprites, &snapshot).unwrap();
        assert_eq!((sprites[handle].texture, sprites[handle].cache[0]), (1, 3));
    }
}

#[test]
fn it_reaches_through_nested_fields_but_not_into_a_container() {
    #[derive(Clone, Poolable, Serialize, Deserialize)]
    struct Holder<T> {
        #[reset(nested)]
        wrapped: (Box<T>, [T; 1], RefCell<T>),
        #[reset(nested)]
        slice: Box<[Sprite]>,
        #[reset(nested)]
        list: PoolVec<Sprite>,
    }

    let mut holders = pool_of(Holder {
        wrapped: (Box::new(sprite(1)), [sprite(2)], RefCell::new(sprite(3))),
        slice: Box::new([sprite(4)]),
        list: PoolVec::new(),
    });
    let handle = holders.spawn().unwrap();
    holders[handle].list.push_with(|it| it.texture = 5);
    holders.restore(&stored(&holders)).unwrap();

    let Holder {
        wrapped: (boxed, array, cell),
        slice,
        list,
    } = &mut holders[handle];
    let sprites = [boxed, &array[0], cell.get_mut(), &slice[0], &list[0]];
    assert_eq!(sprites.map(|it: &Sprite| it.texture), [1, 2, 3, 4, 0]);
}

#[test]
fn only_the_same_variant_keeps_its_fields() {
    #[derive(Clone, Debug, PartialEq, Poolable, Serialize, Deserialize)]
    #[poolable(keep_variant)]
    enum Shape {
        Flat(
            #[keep]
            #[serde(skip)]
            u32,
            #[reset] u8,
        ),
        Solid(
            #[keep]
            #[serde(skip)]
            u32,
            #[reset] u8,
        ),
    }
    use Shape::{Flat, Solid};

    let mut shapes = pool_of(Flat(0, 0));
    let mut set = |to: [Shape; 4]| {
        shapes.release_all();
        _ = to.map(|shape| shapes.spawn_with(|it| *it = shape).unwrap());
        stored(&shapes)
    };
    let save = set([Flat(0, 1), Solid(0, 2), Solid(0, 3), Flat(0, 4)]);
    set([Flat(11, 0), Flat(12, 0), Solid(13, 0), Flat(14, 0)]);
    shapes.restore(&save).unwrap();
    assert!(
        shapes
            .values()
            .eq(&[Flat(11, 1), Solid(0, 2), Solid(13, 3), Flat(14, 4)])
    );
}

#[test]
fn a_packed_struct_keeps_them_too() {
    #[derive(Clone, Copy, Default)]
    struct Texture(u32);
    #[derive(Clone, Poolable, Serialize, Deserialize)]
    #[repr(C, packed)]
    struct Packed<T: Copy + Default>(
        #[reset] u8,
        #[keep]
        #[serde(skip)]
        T,
    );
    #[derive(Poolable, Deserialize)]
    #[repr(C, packed)]
    struct Borrows<'a>(
        #[reset]
        #[serde(skip)]
        &'a str,
        #[reset]
        #[serde(skip)]
        &'static str,
    );
    #[derive(Poolable, Deserialize)]
    #[repr(C, packed)]
    struct NotCopy(
        #[reset] u8,
        #[reset]
        #[serde(skip)]
        String,
    );

    NotCopy(0, String::new()).reset();
    Borrows("a", "b").reset();
    let mut pool = pool_of(Packed(0, Texture(42)));
    let handle = pool.spawn_with(|it| it.0 = 1).unwrap();
    pool.restore(&stored(&pool)).unwrap();
    assert_eq!((pool[handle].0, { pool[handle].1 }.0), (1, 42));
}

#[test]
fn a_skipped_nested_field_is_spawned_unless_it_was_copied() {
    #[derive(Clone, Default, Poolable)]
    #[poolable(on_spawn = Self::open, on_spawn_loaded = Self::reopen)]
    struct Voice(#[reset] &'static str);
    impl Voice {
        fn open(&mut self) {
            self.0 = "spawned";
        }
        fn reopen(&mut self) {
            self.0 = "loaded";
        }
    }
    /// No save holds it, so it needs no `on_spawn_loaded`.
    #[derive(Clone, Default, Poolable)]
    #[poolable(on_spawn = Self::switch_on)]
    struct Light(#[reset] bool);
    impl Light {
        fn switch_on(&mut self) {
            self.0 = true;
        }
    }
    #[derive(Clone, Default, Poolable, Serialize, Deserialize)]
    struct Singer {
        #[reset(nested)]
        #[serde(skip)]
        voice: Voice,
        #[reset(nested)]
        #[serde(skip)]
        light: Light,
        #[reset(nested)]
        choir: PoolVec<Self>,
    }

    let mut singers = pool_of(Singer::default());
    let lead = singers.spawn().unwrap();
    singers[lead].choir.push_with(|_| {});
    singers[lead].light.0 = false;
    for (snapshot, hook) in [
        (singers.snapshot(), "loaded"),
        (stored(&singers), "spawned"),
    ] {
        singers.restore_with_hooks(&snapshot).unwrap();
        let lead = &singers[lead];
        assert_eq!([lead.voice.0, lead.choir[0].voice.0], [hook; 2]);
        assert!(lead.light.0);
    }
}
