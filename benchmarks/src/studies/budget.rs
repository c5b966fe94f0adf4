//! What `max_idle_bytes` costs: a life under the default policy, which measures its object, against
//! one in a pool with a `max`, which does not.

use std::collections::HashMap;
use std::hint::black_box;

use pool_core::{Policy, PoolVec, Poolable, SharedPool};

use crate::harness::{Contender, Role, Round, Table, Workload, size};

const LIVES: usize = size(1 << 17);

#[derive(Default, Poolable)]
struct Context {
    #[reset]
    user: String,
    #[reset]
    headers: HashMap<u32, u32>,
    #[reset(nested)]
    tags: PoolVec<String>,
}

pub fn table() -> Table {
    Table {
        title: "A request's context, with a `HashMap` and a `PoolVec`: ns per life",
        workloads: vec![workload::<1, 4>(), workload::<0, 4>(), workload::<8, 30>()],
    }
}

fn workload<const HEADERS: u32, const TAGS: usize>() -> Workload {
    let contender = |name, role, policy| {
        Contender::new(name, role, move || {
            let pool = SharedPool::new("contexts", policy).expect("the policy is valid");
            move || {
                Round::time(LIVES, || {
                    (0..LIVES).map(|_| life::<HEADERS, TAGS>(&pool)).sum()
                })
            }
        })
    };
    Workload {
        name: format!("budget/headers-{HEADERS}/tags-{TAGS}"),
        label: format!("{HEADERS} in the map, {TAGS} in the list"),
        target: Some(0.85),
        contenders: vec![
            contender("measured", Role::Ours, Policy::new()),
            contender("not measured", Role::Peer, Policy::new().max(256)),
        ],
    }
}

#[inline(never)]
fn life<const HEADERS: u32, const TAGS: usize>(pool: &SharedPool<Context>) -> u64 {
    let mut context = pool.acquire().expect("the pool has room");
    context.user.push_str("a reader");
    context.headers.extend((0..HEADERS).map(|name| (name, 1)));
    for _ in 0..TAGS {
        context.tags.push_with(|tag| tag.push_str("a tag"));
    }
    let context = black_box(&*context);
    (context.user.len() + context.headers.len() + context.tags.len()) as u64
}
