//! A field that a message leaves out gets what its rule gives, in every format and build.

use std::marker::PhantomData;

use pool_core::{PoolVec, Poolable};
use serde::Deserialize;

use crate::{from_json, from_postcard};

#[derive(Debug, PartialEq, Poolable, Deserialize)]
#[poolable(default)]
#[serde(default)]
struct Post {
    #[reset]
    id: u8,
    #[reset = 3]
    #[serde(skip)]
    retries: u8,
    #[reset(nested)]
    #[serde(skip)]
    route: Route,
    #[reset(nested)]
    parts: PoolVec<Part>,
}

#[derive(Debug, Default, PartialEq, Poolable, Deserialize)]
struct Part {
    #[reset]
    id: u8,
    #[reset(nested)]
    #[serde(skip)]
    route: Route,
    #[reset(limit())]
    #[serde(skip, default = "limit")]
    limit: u8,
}

const fn limit() -> u8 {
    9
}

/// Its `Default` ignores its rule, and it has no `on_spawn_loaded`.
#[derive(Debug, Default, PartialEq, Poolable)]
#[poolable(on_spawn = Self::begin)]
struct Route {
    #[reset = 8]
    hops: u8,
}

impl Route {
    fn begin(&mut self) {
        self.hops *= 2;
    }
}

#[test]
fn a_skipped_field_starts_as_in_a_spawn() {
    let mut post = Post::default();
    for is_json in [true, false, true, true, false] {
        match is_json {
            true => from_json(&mut post, br#"{"id": 1, "parts": [{"id": 2}]}"#).unwrap(),
            false => from_postcard(&mut post, &[1, 1, 2]).unwrap(),
        }
        let part = &mut post.parts[0];
        assert_eq!((post.id, post.retries, post.route.hops), (1, 3, 16));
        assert_eq!((part.id, part.limit, part.route.hops), (2, 9, 16));
        (post.retries, post.route.hops, part.limit, part.route.hops) = (0, 0, 0, 0);
    }
}

#[test]
fn what_is_beside_the_message_is_left_alone() {
    #[derive(Poolable)]
    struct Request {
        #[keep]
        shard: u8,
        #[reset(nested)]
        post: Post,
    }

    let mut request = Request {
        shard: 7,
        post: Post::default(),
    };
    from_postcard(&mut request.post, &[1, 0]).unwrap();
    assert_eq!((request.shard, request.post.id), (7, 1));
}

#[test]
fn a_default_that_agrees_with_its_rule_is_accepted() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Buffer(#[keep] u8);

    #[derive(Debug, PartialEq, Poolable, Deserialize)]
    #[poolable(default)]
    struct Agrees {
        #[reset = 0]
        #[serde(default)]
        count: u8,
        #[reset(0.0_f32)]
        #[serde(skip)]
        speed: f32,
        #[reset = false]
        #[serde(skip, default)]
        hidden: bool,
        #[reset = ""]
        #[serde(default)]
        text: String,
        #[reset(None)]
        #[serde(skip)]
        user: Option<u8>,
        #[reset(Default::default())]
        #[serde(skip)]
        list: Vec<u8>,
        #[reset = 9]
        #[serde(default = "limit")]
        limit: u8,
        #[keep]
        #[serde(skip)]
        marker: PhantomData<u8>,
        #[reset(nested)]
        #[serde(skip)]
        buffers: PoolVec<Buffer>,
    }

    let mut message = Agrees::default();
    from_json(&mut message, b"{}").unwrap();
    assert_eq!(message, Agrees::default());
}
