//! What the derive's forms for whole objects cost or save, over a life in our own pool.

use std::hint::black_box;

use pool_core::{Exhausted, Pool, PoolHandle, PoolOption, PoolVec, Poolable};

use crate::harness::{Contender, Role, Round, Table, Workload, size, time};
use crate::pool::stores::fixed;

const LIVES: usize = size(100_000);
const TEXT: &str = "greater haste";

#[derive(Default, Poolable)]
struct Buff {
    #[reset]
    label: String,
    #[reset]
    strength: u32,
}

impl Buff {
    #[inline]
    fn fill(&mut self, label: &str, strength: u32) {
        self.label.push_str(label);
        self.strength = strength;
    }
}

#[derive(Default, Poolable)]
struct Reusing {
    #[reset(nested)]
    buffs: PoolVec<Buff>,
    #[reset(nested)]
    title: PoolOption<String>,
}

#[derive(Default, Poolable)]
struct Dropping {
    #[reset]
    buffs: Vec<Buff>,
    #[reset]
    title: Option<String>,
}

/// The least that these buffers can cost: always three elements and a title, with no container.
#[derive(Default, Poolable)]
struct Inline {
    #[reset(nested)]
    buffs: [Buff; 3],
    #[reset]
    title: String,
}

#[derive(Default, Poolable)]
struct Required {
    #[reset(required)]
    position: (u32, u32),
    #[reset(required, by_ref)]
    text: String,
}

#[derive(Default, Poolable)]
struct Configured {
    #[reset]
    position: (u32, u32),
    #[reset]
    text: String,
}

pub fn containers() -> Table {
    Table {
        title: "Three elements that own a string, and an optional string: ns per life",
        workloads: vec![
            texts("literal", "100 alive, literal text", 100, || TEXT),
            texts("variable", "100 alive, text known at run time", 100, || {
                black_box(TEXT)
            }),
            texts(
                "many",
                "10,000 alive, text known at run time",
                size(10_000),
                || black_box(TEXT),
            ),
        ],
    }
}

fn texts(
    name: &str,
    label: &str,
    live: usize,
    text: impl Fn() -> &'static str + Copy + 'static,
) -> Workload {
    let reusing = move |pool: &mut Pool<Reusing>, id| {
        let text = text();
        pool.spawn_with(|object| {
            for strength in id..id + 3 {
                object.buffs.push_with(|buff| buff.fill(text, strength));
            }
            object.title.insert_with(|title| title.push_str(text));
        })
    };
    let dropping = move |pool: &mut Pool<Dropping>, id| {
        let text = text();
        pool.spawn_with(|object| {
            object.buffs.extend((id..id + 3).map(|strength| Buff {
                label: text.to_owned(),
                strength,
            }));
            object.title = Some(text.to_owned());
        })
    };
    let inline = move |pool: &mut Pool<Inline>, id| {
        let text = text();
        pool.spawn_with(|object| {
            for (buff, strength) in object.buffs.iter_mut().zip(id..) {
                buff.fill(text, strength);
            }
            object.title.push_str(text);
        })
    };
    Workload {
        name: format!("fields/containers/{name}"),
        label: label.to_owned(),
        target: Some(3.0),
        contenders: vec![
            contender("PoolVec, PoolOption", Role::Ours, live, reusing, |object| {
                read(&object.buffs, object.title.as_ref())
            }),
            contender("Vec, Option", Role::Peer, live, dropping, |object| {
                read(&object.buffs, object.title.as_ref())
            }),
            contender("array, String", Role::Baseline, live, inline, |object| {
                read(&object.buffs, Some(&object.title))
            }),
        ],
    }
}

fn read(buffs: &[Buff], title: Option<&String>) -> usize {
    let buffs = buffs
        .iter()
        .map(|buff| buff.label.len() + buff.strength as usize);
    buffs.sum::<usize>() + title.map_or(0, String::len)
}

pub fn arguments() -> Table {
    Table {
        title: "Required fields, a position and a string: ns per life",
        workloads: vec![
            required(
                "same",
                "The closure also uses `clone_into`",
                str::clone_into,
            ),
            required("push", "The closure uses `push_str`", |text, field| {
                field.push_str(text)
            }),
        ],
    }
}

/// `copy` is how the closure of `spawn_with` sets the string.
fn required(
    name: &str,
    label: &str,
    copy: impl Fn(&str, &mut String) + Copy + 'static,
) -> Workload {
    let from = |pool: &mut Pool<Required>, id| {
        let (position, text) = ((id, id), black_box(TEXT));
        pool.spawn_from(RequiredArgs { position, text })
    };
    let with = move |pool: &mut Pool<Configured>, id| {
        let text = black_box(TEXT);
        pool.spawn_with(|object| {
            object.position = (id, id);
            copy(text, &mut object.text);
        })
    };
    Workload {
        name: format!("fields/required/{name}"),
        label: label.to_owned(),
        target: Some(1.0),
        contenders: vec![
            contender("spawn_from", Role::Ours, 100, from, |object| {
                object.position.1 as usize + object.text.len()
            }),
            contender("spawn_with", Role::Peer, 100, with, |object| {
                object.position.1 as usize + object.text.len()
            }),
        ],
    }
}

/// Spawns `live` objects and releases them, over and over. The checksum `read`s one more, untimed.
fn contender<T: Poolable + Default + 'static>(
    name: &'static str,
    role: Role,
    live: usize,
    spawn: impl Fn(&mut Pool<T>, u32) -> Result<PoolHandle<T>, Exhausted> + Copy + 'static,
    read: fn(&T) -> usize,
) -> Contender {
    Contender::new(name, role, move || {
        let mut pool = Pool::new(name, fixed(live)).expect("the policy is valid");
        let mut handles = vec![PoolHandle::default(); live];
        move || {
            let elapsed = time(|| waves(&mut pool, &mut handles, spawn));
            let sample = spawn(&mut pool, 7).expect("the pool is empty");
            let checksum = read(&pool[sample]);
            pool.release(sample);
            Round::new(elapsed, LIVES, checksum as u64)
        }
    })
}

#[inline(never)]
fn waves<T: Poolable>(
    pool: &mut Pool<T>,
    handles: &mut [PoolHandle<T>],
    spawn: impl Fn(&mut Pool<T>, u32) -> Result<PoolHandle<T>, Exhausted>,
) {
    for _ in 0..LIVES / handles.len() {
        for (id, handle) in (0..).zip(&mut *handles) {
            *handle = spawn(pool, id).expect("the pool has room");
        }
        black_box(&mut *pool);
        for &handle in &*handles {
            pool.release(handle);
        }
    }
}
